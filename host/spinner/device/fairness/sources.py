"""The spins that a measurement is made from: asked of a person, or found in a recording."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from spinner.device.clock import now
from spinner.device.events import Result, Void
from spinner.device.fairness.drag import way_of
from spinner.device.fairness.measurement import LEAST_TURNS, SPINS, Measurement, measure
from spinner.device.maintenance.calibration import PATIENCE
from spinner.device.maintenance.coasts import Coast, coasts
from spinner.device.maintenance.guided import GuidedConsole
from spinner.device.recording import Reading, Recording
from spinner.device.spins import FLOATING_DIR
from spinner.device.trace import read_trace
from spinner.errors import SpinnerError
from spinner_firmware.compat import TICKS
from spinner_firmware.detector import GAP, MIRRORED
from spinner_firmware.settings import Settings

_VIRTUAL_HASTE = 5.0
_SLOW_LINK = "The link dropped readings. If that goes on, measure over USB."


def spins_in(readings: Iterable[Reading], settings: Settings) -> Iterator[Coast]:
    """With a fixed free-turn limit, so that the same readings always give the same measurement."""
    limit = dict.fromkeys(("turns_min", "turns_max"), str(10 * LEAST_TURNS))
    for coast in coasts("", readings, Settings(settings.values | limit)):
        if isinstance(coast.spin, Void) and coast.spin.reason == MIRRORED:
            raise SpinnerError(FLOATING_DIR)
        yield coast


def measure_trace(path: Path) -> Measurement:
    """For the faces of a console that has no calibration, as `spinner trace` gives them."""
    return measure(list(spins_in(_on_one_clock(read_trace(path)), Settings({}))), Settings({}))


def _on_one_clock(rows: Iterable[tuple[int, int]]) -> Iterator[Reading]:
    time = 0
    for (before, _), (after, raw) in pairwise(rows):
        time += (after - before) & TICKS
        yield time, None if raw < 0 else raw


class Sitting:
    """Asks for spins, half of them each way. Cut short, it can still measure those that it has."""

    def __init__(self, wanted: int = SPINS) -> None:
        self._wanted = wanted
        self._settings = Settings({})
        self._spins: list[Coast] = []
        self._ways: Counter[int] = Counter()
        self._deadline = 0.0

    @property
    def counted(self) -> int:
        return self._ways.total()

    def measurement(self) -> Measurement:
        return measure(self._spins, self._settings)

    def run(self, guided: GuidedConsole) -> Measurement:
        guided.require_sensor()
        self._settings = guided.settings()
        with guided.hub.record(guided.console) as recording:
            self._ask(guided, "flick the rotor hard, and let it stop by itself.", 1)
            try:
                for coast in spins_in(self._readings(guided, recording), self._settings):
                    self._take(guided, coast, gaps=bool(recording.missed))
                    if self.counted == self._wanted:
                        break
            except SpinnerError:  # The angle was mirrored, and may have been in any of them.
                self._ways.clear()
                raise
        return self.measurement()

    def _take(self, guided: GuidedConsole, coast: Coast, *, gaps: bool) -> None:
        self._spins.append(coast)
        if not isinstance(coast.spin, Result):
            lost = gaps and coast.spin.reason == GAP
            self._ask(guided, f"that one did not count. {_SLOW_LINK if lost else coast.spin.advice}", 1)
            return
        self._ways[way := way_of(coast.points)] += 1
        if self.counted == self._wanted:
            return
        if 2 * self._ways[way] >= self._wanted:
            self._ask(guided, "now flick it the other way round.", -way)
        else:
            self._ask(guided, "again, the same way round.", way)

    def _ask(self, guided: GuidedConsole, what: str, way: int) -> None:
        self._deadline = now() + PATIENCE
        guided.ask_for_flick(f"Spin {self.counted + 1} of {self._wanted}: {what}", way, _VIRTUAL_HASTE)

    def _readings(self, guided: GuidedConsole, recording: Recording) -> Iterator[Reading]:
        try:
            for reading in guided.readings(recording):
                if now() > self._deadline:
                    raise SpinnerError(f"No spin came for {PATIENCE:.0f} seconds.")
                yield reading
        except SpinnerError as error:
            guided.guide.say(str(error))
