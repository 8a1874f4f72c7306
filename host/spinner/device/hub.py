"""Every console that the app can reach, behind one stream of events."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from spinner.device.clock import now
from spinner.device.events import ConsoleEvent
from spinner.device.recording import Recording
from spinner.device.serial_link import Scanner, keep_port
from spinner.device.session import Session
from spinner.device.switchboard import Switchboard
from spinner.device.virtual import VirtualConsole, VirtualStream
from spinner.errors import SpinnerError


class Hub(Switchboard):
    """`on_event` is called from background threads, one event at a time, and should return quickly.

    A spin is acknowledged only after `on_event` has had it. The callback may call `stop` and `flick`, but not
    `ask` or `record`, which wait for the thread that it runs on.
    """

    def __init__(
        self,
        on_event: Callable[[ConsoleEvent], None],
        *,
        ports: Sequence[str] = (),
        scan: bool = True,
        ble: bool = False,
    ) -> None:
        super().__init__(on_event)
        self.virtual: VirtualConsole | None = None  # The one added last.
        self._virtual_stream: VirtualStream | None = None
        self._virtuals = 0
        self._ports = tuple(dict.fromkeys(ports))
        self._scan = scan
        self._ble = ble
        self._radio_in_use = threading.Lock()

    def start(self) -> None:
        for url in self._ports:
            self.spawn(keep_port, self, url)
        if self._scan:
            self.spawn(Scanner(self, {*self._ports, *map(os.path.realpath, self._ports)}).run)
        if self._ble:
            self.join_paired()

    def join_paired(self) -> None:
        """Keep every paired console connected by radio until the hub stops. A second call does nothing."""
        if self._radio_in_use.acquire(blocking=False):
            self.spawn(self._serve_radio)

    def _serve_radio(self) -> None:
        try:
            from spinner.device.ble.central import serve  # bleak is slow to import.

            serve(self)
        finally:
            self._radio_in_use.release()

    def add_virtual(self, seed: int | None = None, speed: float = 1.0) -> str:
        self._virtuals += 1
        name = "virtual" if self._virtuals == 1 else f"virtual-{self._virtuals}"
        self.virtual = VirtualConsole(name, seed, speed)
        self._virtual_stream = VirtualStream(self.virtual)
        self.spawn(self.converse, self._virtual_stream, "virtual")
        return name

    def flick(self, face: int | None = None) -> bool:
        if not (self.virtual and self._virtual_stream and self.virtual.flick(face)):
            return False
        self._virtual_stream.wake()
        return True

    def ask(self, console: str, request: str, timeout: float = 3.0) -> dict[str, str]:
        """Send a request from docs/protocol.md, such as "set zero=100", and wait for its answer."""
        return self._session(console, timeout).ask(request, timeout)

    @contextmanager
    def record(self, console: str) -> Iterator[Recording]:
        """Raw readings for as long as the block lasts. Spins go on being reported."""
        session = self._session(console, 3.0)
        session.recording = recording = Recording()
        try:
            session.ask(f"record {recording.take}", 3.0)
            yield recording
        finally:
            with suppress(SpinnerError):  # A console that did not hear this stops by itself.
                session.ask("record 0", 1.0)
            session.recording = None

    def _session(self, console: str, timeout: float) -> Session:
        """A wired link if there is one, since it is quicker and allows everything."""
        deadline = now() + timeout
        while not (found := [session for session in list(self._sessions) if session.console == console]):
            if now() > deadline or self.stopped.is_set():
                raise SpinnerError(f"Console {console} is not connected. Plug it in or switch it on.")
            time.sleep(0.01)
        return min(found, key=lambda session: session.via == "ble")
