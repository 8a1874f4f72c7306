"""Plugs an emulated Pico into this computer, as a serial port for the real commands."""

import mmap
import os
import select
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.rig.chip import parts
from tests.rig.chip.pico import Pico

_SLICE_US = 4000
_LONGEST_US = 120e6  # A test that takes longer is stuck.
_LAUNCHER = Path(__file__).with_name("on_chip_time.py")


class Cable:
    """While it is plugged in, the Pico runs as fast as it can, but no faster than a real one."""

    def __init__(self, pico: Pico, folder: Path) -> None:
        import tty

        self._pico = pico
        self._end, far = os.openpty()
        tty.setraw(far)
        self.port = os.ttyname(far)
        os.close(far)
        os.set_blocking(self._end, False)
        self._clock = folder / "chip-time"
        self._clock.write_bytes(bytes(8))
        self._commands: list[subprocess.Popen[str]] = []
        self._unplugged = threading.Event()
        self._carrier = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self) -> "Cable":
        self._carrier.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._unplugged.set()
        self._carrier.join()
        os.close(self._end)

    def start(self, *arguments: str, **variables: str) -> subprocess.Popen[str]:
        """Start `spinner ARGUMENTS --port PORT`, with its errors in its output."""
        command = subprocess.Popen(
            [sys.executable, "-P", _LAUNCHER, self._clock, *arguments, "--port", self.port],
            env=os.environ | {"PYTHONUNBUFFERED": "1"} | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._commands.append(command)
        return command

    def spinner(self, *arguments: str, **variables: str) -> str:
        """Run a command to its end, which must be a good one. Returns its output."""
        command = self.start(*arguments, **variables)
        output = command.communicate()[0]
        assert command.returncode == 0, output
        return output

    def _serve(self) -> None:
        try:
            self._carry()
        finally:  # Their clock has stopped, so they would wait for ever.
            for command in self._commands:
                command.kill()
                command.wait()

    def _carry(self) -> None:
        poller = select.poll()
        poller.register(self._end, select.POLLIN)
        unread = b""
        with self._clock.open("r+b") as file:
            seconds = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
        while not self._unplugged.is_set() and self._pico.us < _LONGEST_US:
            due = time.monotonic() + _SLICE_US / 1e6
            events = dict(poller.poll(0)).get(self._end, 0)
            sent = b""
            with suppress(OSError):  # Nothing has been written, or nobody has the port open.
                sent = os.read(self._end, 4096)
            opened = not events & select.POLLHUP
            unread += self._pico.run(_SLICE_US, sent, opened=opened, reading=not unread)
            with suppress(BlockingIOError):
                unread = unread[os.write(self._end, unread) :] if opened else b""
            seconds[0] = self._pico.us / 1e6
            time.sleep(max(0.0, due - time.monotonic()))


def flash_new_pico(flash: Path, **variables: str) -> None:
    """Run `spinner flash` on a Pico that has only MicroPython, and keep what its flash then holds."""
    with tempfile.TemporaryDirectory() as folder:
        new = Path(folder, "new.bin")
        new.write_bytes(parts.image())
        with Pico(new) as pico:
            pico.run(1e6)  # It formats its file system.
            with Cable(pico, Path(folder)) as cable:
                cable.spinner("flash", SPINNER_HOME=folder, **variables)
            pico.save(flash)
