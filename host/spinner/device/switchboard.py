"""The conversations under way and the threads that hold them: all that a transport needs of the hub."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from spinner.device.clock import now
from spinner.device.events import ConsoleEvent, Notice
from spinner.device.registry import Registry
from spinner.device.session import LinkError, Session, SilenceError
from spinner.device.streams import Stream

_READ_TIMEOUT = 0.05
_STOP_TIMEOUT = 0.2
_NOT_A_CONSOLE = "No console answers there. Unplug it and plug it in again, or run spinner flash."
_CUT = {
    "ble": "The radio link dropped. Bring the console closer, or check its battery.",
    "usb": "The cable was pulled, or the console lost power. Plug it in again.",
}


class Ending(NamedTuple):
    """How a conversation ended. `console` is empty if none ever answered."""

    console: str
    why: str
    silent: bool = False


class Switchboard:
    def __init__(self, on_event: Callable[[ConsoleEvent], None]) -> None:
        self._registry = Registry(on_event)
        self.stopped = self._registry.closed
        self.tell = self._registry.tell
        self._sessions: list[Session] = []
        self._threads: set[threading.Thread] = set()

    def stop(self) -> None:
        self.stopped.set()
        threads = self._threads.copy()
        if threading.current_thread() not in threads:
            deadline = now() + _STOP_TIMEOUT
            for thread in threads:
                thread.join(max(0.0, deadline - now()))

    def links(self) -> dict[str, list[str]]:
        """The consoles that are connected now, each with its ways in: usb, ble, network or virtual."""
        links: dict[str, list[str]] = {}
        for session in list(self._sessions):
            if console := session.console:
                links.setdefault(console, []).append(session.via)
        return links

    def converse(self, stream: Stream, via: str, *, key: bytes | None = None, shy: bool = False) -> Ending:
        """Talk over `stream` until it breaks, goes silent or the hub stops. See Session for `key` and `shy`."""
        session = Session(self._registry, via, stream.write, now(), key=key, shy=shy)
        self._sessions.append(session)
        why, silent = "Stopped.", False
        try:
            session.receive(b"", now())
            while not self.stopped.is_set():
                session.receive(stream.read(_READ_TIMEOUT), now())
        except LinkError as error:
            silent = isinstance(error, SilenceError)
            why = _NOT_A_CONSOLE if silent and not session.console else str(error)
        except OSError:
            why, silent = _CUT.get(via, "The connection was closed."), True
        finally:
            self._sessions.remove(session)
            console = session.console
            session.close(why)
        return Ending(console, why, silent)

    def spawn(self, work: Callable[..., object], *arguments: object) -> threading.Thread:
        """Run `work` on a thread that `stop` will wait a moment for."""
        thread = threading.Thread(target=work, args=arguments, daemon=True, name="spinner-hub")
        thread.start()
        self._threads -= {other for other in self._threads.copy() if not other.is_alive()}
        self._threads.add(thread)
        return thread


class Complaints:
    """Says each thing once, until the port has worked again."""

    def __init__(self, hub: Switchboard) -> None:
        self._hub = hub
        self.said: set[str] = set()

    def say(self, text: str) -> None:
        if text and text not in self.said:
            self.said.add(text)
            self._hub.tell(Notice(text))
