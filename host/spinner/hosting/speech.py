"""Results read aloud in the system's own voice. The words are one argument of a program, and no shell sees them."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from spinner.errors import SpinnerError
from spinner.hosting.events import Announced, Event, Voided

_VOICES: dict[str, list[tuple[str, ...]]] = {
    "darwin": [("say",)],
    "win32": [("cscript", "//nologo", "//E:JScript", str(Path(__file__).with_name("speak.js")))],
}
_OTHER_VOICES: list[tuple[str, ...]] = [("espeak-ng",), ("espeak",), ("spd-say", "--wait")]
_LONGEST_SECONDS = 15


def find_voice() -> Sequence[str]:
    for program, *arguments in _VOICES.get(sys.platform, _OTHER_VOICES):
        if path := shutil.which(program):
            return [path, *arguments]
    raise SpinnerError("--speak found no voice on this computer. On Linux, install espeak-ng.")


def spoken(text: str) -> str:
    """Only words and numbers, since voices obey brackets and tags, and a leading dash or slash is an option."""
    words = "".join(char if char.isalnum() or char in ",.:!?'+-" else " " for char in text).split()
    return " ".join(f"minus {word[1:]}" if word.startswith("-") else word for word in words)


class Speaker:
    """A listener for the journal. It never delays play, and skips to the latest result if it falls behind."""

    def __init__(self, voice: Sequence[str]) -> None:
        self._voice = voice
        self._waiting: SimpleQueue[str] = SimpleQueue()
        Thread(target=self._speak, daemon=True, name="spinner-speech").start()

    def __call__(self, event: Event) -> None:
        if isinstance(event, Announced | Voided):
            self._waiting.put(event.text if isinstance(event, Announced) else f"Void. {event.advice}")

    def _speak(self) -> None:
        while True:
            if (words := spoken(self._waiting.get())) and self._waiting.empty():
                with suppress(OSError, subprocess.TimeoutExpired):
                    subprocess.run(
                        [*self._voice, words], input=b"", capture_output=True, timeout=_LONGEST_SECONDS
                    )
