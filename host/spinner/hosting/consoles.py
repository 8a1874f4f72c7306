"""The consoles at the table: their links, their history, and the virtual one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spinner.device import history
from spinner.device.events import ConsoleEvent, LinkState, Notice, Result, Void
from spinner.device.hub import Hub
from spinner.errors import SpinnerError
from spinner.hosting.commands import ANYONE
from spinner.hosting.events import Told


@dataclass(frozen=True)
class Sources:
    """Where to look for consoles. `speed` and `seed` are the virtual console's."""

    ports: Sequence[str] = ()
    scan: bool = False
    ble: bool = False
    speed: float = 1.0
    seed: int | None = None


class Consoles:
    """`flicked` is set from a flick of the virtual console until its spin has been heard."""

    def __init__(self, sources: Sources, on_event: Callable[[ConsoleEvent], None]) -> None:
        """`on_event` is called from other threads; hand each event back to `hear` on the host's."""
        self.hub = Hub(on_event, ports=sources.ports, scan=sources.scan, ble=sources.ble)
        self.links: dict[str, LinkState] = {}
        self.flicked, self._flicked_for = False, ANYONE
        self._sources, self._history_fault = sources, ""

    @property
    def virtual(self) -> str:
        return self.hub.virtual.name if self.hub.virtual else ""

    @property
    def real(self) -> dict[str, LinkState]:
        return {key: link for key, link in self.links.items() if key != self.virtual}

    def standing_for(self, console: str) -> str | int:
        """A real console's id, or the seat that the virtual one was flicked for."""
        return self._flicked_for if console == self.virtual else console

    def flick(self, seat: int, face: int | None = None) -> None:
        """Flick the virtual console, which is started the first time. While it turns, this does nothing."""
        if not self.virtual:
            self.hub.add_virtual(self._sources.seed, self._sources.speed)
        if self.hub.flick(face):
            self.flicked, self._flicked_for = True, seat

    def hear(self, event: ConsoleEvent) -> Told | None:
        """Keep track of links and history. Returns any news for the players."""
        if isinstance(event, Result | Void) and event.console == self.virtual:
            self.flicked = False
        if isinstance(event, Result):
            return self._record(event)
        if isinstance(event, Notice):
            return Told(event.text)
        if not isinstance(event, LinkState):
            return None
        before, self.links[event.console] = self.links.get(event.console), event
        if event.console == self.virtual or before == event:
            return None
        if event.state == "ready":
            return Told(
                f"Console {event.console} is ready on {event.via}. {event.detail}".strip(), fault=False
            )
        return Told(f"Console {event.console}: {event.detail or event.state}")

    def _record(self, result: Result) -> Told | None:
        before, self._history_fault = self._history_fault, ""
        try:
            history.record(result)
        except SpinnerError as error:
            self._history_fault = str(error)
        return Told(self._history_fault) if self._history_fault and not before else None
