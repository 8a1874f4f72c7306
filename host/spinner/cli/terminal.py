"""The terminal that a game is played in: its typed lines, wiping it, and ending when it does."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

_LONGEST_LINE = 10_000
_HUNG_UP = 129
_LOOK_EVERY = 0.25


def is_typed_at() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def typed_lines() -> Iterator[str]:
    """A terminal's lines are in its own encoding, and a script's in UTF-8. An overlong one is cut short."""
    if sys.stdin is None:
        return
    encoding = sys.stdin.encoding if is_typed_at() else "utf-8-sig"
    # A file of its own, since a thread that waits inside sys.stdin holds its lock when Python exits.
    with (
        suppress(OSError),
        open(sys.stdin.fileno(), encoding=encoding, errors="replace", closefd=False) as file,
    ):
        while line := file.readline(_LONGEST_LINE):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = file.readline(_LONGEST_LINE)
            yield line


def wipe() -> None:
    """Clear the screen and what has scrolled off it."""
    if not sys.stdout.isatty():
        return
    if sys.platform == "win32":
        os.system("cls")  # Its console prints escape codes instead of obeying them, unless it is asked to.
    else:
        print("\x1b[2J\x1b[3J\x1b[H", end="", flush=True)


@contextmanager
def on_termination(leave: Callable[[int], object]) -> Iterator[None]:
    """Call `leave`, with the exit status that shells expect, when the program is told to end."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {n: signal.getsignal(n) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    for number in before:
        signal.signal(number, lambda got, frame: leave(128 + got))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def end_with_terminal() -> None:
    """End the program at once if its terminal closes, even with SIGHUP ignored.

    Textual would read the dead terminal in a busy loop, and block for good on writing its farewell to it.
    Nothing is lost, since every step is saved whole.
    """
    descriptor = sys.stdin.fileno()

    def watch() -> None:
        while os.isatty(descriptor):
            time.sleep(_LOOK_EVERY)
        os._exit(_HUNG_UP)

    Thread(target=watch, daemon=True, name="spinner-terminal").start()
