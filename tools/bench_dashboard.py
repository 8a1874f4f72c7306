"""How quickly the dashboard starts and answers, in a real terminal, beside a bare Textual app.

    .venv/bin/python tools/bench_dashboard.py

Times are wall time, so run it on a quiet machine. It needs a pty, so not Windows.
"""

import fcntl
import os
import pty
import re
import select
import socket
import struct
import subprocess
import sys
import tempfile
import termios
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from spinner.device.virtual import VirtualConsole, VirtualStream

SPINNER = ("-m", "spinner")
BARE = (
    "-c",
    "from textual.app import App\nfrom textual.widgets import Static\n"
    "class Bare(App):\n"
    "    def compose(self): yield Static('Console')\n"
    "    def on_key(self, key): self.query_one(Static).update(str(key.time))\n"
    "Bare().run()",
)
_QUIET = 0.15


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self.descriptor, self.started = descriptor, time.perf_counter()

    def wait_for(self, pattern: bytes) -> float:
        """When the pattern was drawn."""
        drawn = b""
        while not re.search(pattern, drawn):
            if not select.select([self.descriptor], [], [], 20)[0]:
                sys.exit(f"{pattern!r} was never drawn.")
            drawn = drawn[-100:] + os.read(self.descriptor, 1 << 16)
        return time.perf_counter()

    def settle(self) -> tuple[float, bytes]:
        """When drawing ended, and what was drawn."""
        ended, drawn = 0.0, b""
        while select.select([self.descriptor], [], [], _QUIET)[0]:
            drawn += os.read(self.descriptor, 1 << 16)
            ended = time.perf_counter()
        return ended, drawn

    def press(self, key: bytes) -> tuple[float, bytes]:
        """Seconds until the answer was wholly drawn, and what was drawn."""
        pressed = time.perf_counter()
        os.write(self.descriptor, key)
        ended, drawn = self.settle()
        return ended - pressed, drawn


@contextmanager
def terminal(home: str, *arguments: str) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    environment = os.environ | {"SPINNER_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    screen = Terminal(ours)
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as app:
        try:
            yield screen
        finally:
            app.kill()
            os.close(ours)
            os.close(theirs)


def starts(home: str, *arguments: str) -> list[float]:
    times = []
    for _ in range(8):
        with terminal(home, *arguments) as screen:
            times.append(screen.wait_for(rb"m ?Console") - screen.started)
    return times[1:]  # The first writes bytecode.


def keys(home: str, *arguments: str) -> list[float]:
    """Play on with the first option, and a 4 for every throw. A key that draws nothing is left out."""
    with terminal(home, *arguments) as screen:
        screen.wait_for(rb"m ?Console")
        time.sleep(1)
        times, drawn = [], screen.settle()[1]
        for _ in range(120):
            seconds, drawn = screen.press(b"4" if b"to throw" in drawn else first_option(drawn))
            times.append(seconds)
    return [seconds for seconds in times if seconds > 0]


def first_option(drawn: bytes) -> bytes:
    """Its key, or Enter for a list to tick or a curtain."""
    return b"\r" if re.search(r"\[[✓ ]\]|Pass to", drawn.decode(errors="ignore")) else b"1"


def listings(home: str) -> list[float]:
    """Open the list of saved games, which are 500 copies of the one that is there."""
    saves = Path(home, "saves")
    saved = next(saves.glob("*.json")).read_bytes()
    for number in range(499):
        (saves / f"copy-{number}.json").write_bytes(saved)
    with terminal(home, *SPINNER, "--no-scan") as screen:
        screen.wait_for(rb"m ?Console")
        time.sleep(1)
        os.write(screen.descriptor, b"g")
        screen.wait_for(b"Saved games")
        times = []
        for _ in range(8):
            screen.press(b"\x1b[A")
            pressed = time.perf_counter()
            os.write(screen.descriptor, b"\r")
            times.append(screen.wait_for(b"go on with") - pressed)
            os.write(screen.descriptor, b"\x1b")
            screen.wait_for(b"shall we play")
    return times


class Wire:
    """A virtual console on a loopback socket, noting when each result's frame leaves."""

    def __init__(self) -> None:
        self.console = VirtualConsole("bench", seed=1, speed=2)
        self.stream, self.sent = VirtualStream(self.console), 0.0
        self.server = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self.server.getsockname()[1]}"
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self) -> None:
        link, _ = self.server.accept()
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            while True:
                if select.select([link], [], [], 0)[0]:
                    self.stream.write(link.recv(4096))
                data = self.stream.read(0.005)
                if re.search(rb"R bench ", data) and not self.sent:
                    self.sent = time.perf_counter()
                link.sendall(data)


def results(home: str) -> list[float]:
    wire, times = Wire(), []
    with terminal(home, *SPINNER, "play", "dnd-miniatures", "--port", wire.url) as screen:
        screen.wait_for(b"is ready")
        time.sleep(5)  # Until that notice has gone.
        drawn = b"to throw"
        while len(times) < 40:
            if b"to throw" not in drawn:
                drawn = screen.press(first_option(drawn))[1]
                continue
            screen.settle()
            wire.sent = 0.0
            wire.console.flick()
            times.append(screen.wait_for(rb"spun \d") - wire.sent)
            screen.settle()
            drawn = screen.press(b"b")[1] + screen.press(b"b")[1]
    return times


def report(what: str, times: Sequence[float], target: int | None = None) -> None:
    middle, high = 1000 * median(times), 1000 * sorted(times)[int(0.95 * len(times))]
    verdict = "" if target is None else f"target {target} ms: {'met' if high <= target else 'MISSED'}"
    print(f"{what:<44} median {middle:5.0f} ms   95% {high:5.0f} ms   {verdict}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        big_battle = ("play", "mars-attacks", "--no-scan", "--option", "scenario=100-points")
        report("First screen, bare Textual", starts(home, *BARE))
        report("First screen, game picker", starts(home, *SPINNER, "--no-scan"), 1000)
        report("Key to screen, bare Textual", keys(home, *BARE))
        report("Key to screen, Mars Attacks at 100 points", keys(home, *SPINNER, *big_battle), 50)
        report("First screen, resuming that game", starts(home, *SPINNER, "--no-scan"), 1000)
        report("Key to the list of 500 such saves", listings(home))
        report("Result's frame to screen, D&D Miniatures", results(home), 50)


if __name__ == "__main__":
    main()
