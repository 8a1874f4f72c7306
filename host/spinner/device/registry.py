"""What is known of each console across all its links, so that everything is reported once."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from spinner.device.events import ConsoleEvent, LinkState, Notice, Result, Turning, Void
from spinner.device.in_order import InOrder
from spinner.device.spins import FLOATING_DIR
from spinner_firmware.console import SENSOR_MIRRORED, SENSOR_MISSING, SENSOR_NO_MAGNET, SENSOR_OK

_FAULTS = {
    SENSOR_MISSING: "The sensor does not answer. Check its wires, then run spinner doctor.",
    SENSOR_NO_MAGNET: "No magnet found. Set it 1-2 mm above the sensor, then run spinner doctor.",
    SENSOR_MIRRORED: FLOATING_DIR,
}
_BOOTS_KEPT = 4  # A slow link can still carry frames from before a restart.


@dataclass
class _Known:
    links: dict[object, str] = field(default_factory=dict)  # To how each one is connected, oldest first.
    boots: dict[str, InOrder[Result | Void]] = field(default_factory=dict)
    joined: bool = False  # Its place among the spins is known, so any that it does not get are missed.
    sensor: str = SENSOR_OK
    told: LinkState | None = None


class Registry:
    """Safe to call from any thread. Events go out one at a time, and none after `closed` is set."""

    def __init__(self, on_event: Callable[[ConsoleEvent], None]) -> None:
        self.closed = threading.Event()
        self._on_event = on_event
        self._consoles: dict[str, _Known] = {}
        self._lock = threading.RLock()

    def tell(self, event: ConsoleEvent) -> None:
        with self._lock:
            if not self.closed.is_set():
                self._on_event(event)

    def heartbeat(self, link: object, via: str, console: str, boot: str, sensor: str) -> None:
        with self._lock:
            known = self._consoles.setdefault(console, _Known())
            known.links[link] = via
            known.sensor = sensor
            self._tell_state(console, known)
            self._spins(known, boot)

    def join(self, console: str, boot: str, done: int) -> None:
        """The first time only: the spins up to `done` went to programs that were there before this one."""
        with self._lock:
            known = self._consoles[console]
            if not known.joined:
                known.joined = True
                self._spins(known, boot).done = done

    def place(self, console: str, boot: str) -> int | None:
        """The last spin of this boot that has been dealt with, or None before joining."""
        with self._lock:
            known = self._consoles[console]
            return self._spins(known, boot).done if known.joined else None

    def spin(self, boot: str, seq: int, first: int, lost: int, spin: Result | Void) -> None:
        with self._lock:
            self.join(spin.console, boot, first - lost - 1)
            spins = self._spins(self._consoles[spin.console], boot)
            gone = spins.offer(seq, first, spin)
            if missed := min(lost, gone):
                self.tell(
                    Notice(
                        f"The console's memory overflowed while it was out of touch: {_were(missed)} lost."
                    )
                )
            if taken := gone - missed:
                remedy = "Close it, or update the console with spinner flash."
                self.tell(Notice(f"{_were(taken)} taken by another program. {remedy}"))
            ready = spins.ready()
            while not self.closed.is_set() and (event := next(ready, None)):
                self._on_event(event)

    def turning(self, link: object, console: str, angle: int) -> None:
        """Only the oldest link's angles are shown: two with different delays would make the pointer shake."""
        with self._lock:
            if next(iter(self._consoles[console].links), None) is link:
                self.tell(Turning(console, angle))

    def lost(self, link: object, console: str, why: str) -> None:
        with self._lock:
            known = self._consoles[console]
            via = known.links.pop(link)
            if known.links:
                self._tell_state(console, known)
            else:
                known.told = LinkState(console, "lost", via, why)
                self.tell(known.told)

    def _tell_state(self, console: str, known: _Known) -> None:
        via = next(iter(known.links.values()))
        state = LinkState(console, "ready", via)
        if known.sensor != SENSOR_OK:
            detail = _FAULTS.get(known.sensor, "The sensor has a fault. Run spinner doctor.")
            state = LinkState(console, "fault", via, detail)
        if state != known.told:
            known.told = state
            self.tell(state)

    def _spins(self, known: _Known, boot: str) -> InOrder[Result | Void]:
        if boot not in known.boots:
            if known.boots:
                self.tell(Notice("The console restarted. If a spin is missing, spin again."))
            if len(known.boots) == _BOOTS_KEPT:
                del known.boots[next(iter(known.boots))]
            known.boots[boot] = InOrder()
        return known.boots[boot]


def _were(count: int) -> str:
    return "1 spin was" if count == 1 else f"{count:,} spins were"
