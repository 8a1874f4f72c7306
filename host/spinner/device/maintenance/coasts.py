"""The spins in a stream of raw readings, found by the firmware's own detector."""

from collections import deque
from collections.abc import Iterable, Iterator
from random import randint
from typing import NamedTuple

from spinner.device.events import Result, Void
from spinner.device.maintenance.curve import Point
from spinner.device.recording import Reading
from spinner.device.spins import last_spin
from spinner_firmware.compat import TICKS
from spinner_firmware.detector import Detector
from spinner_firmware.protocol import FAILED
from spinner_firmware.settings import Settings

_LONGEST_COAST = 30_000  # Readings: a minute.


class Coast(NamedTuple):
    spin: Result | Void
    decided_us: int
    points: list[Point]  # The raw readings since the spin before.


def coasts(console: str, readings: Iterable[Reading], settings: Settings) -> Iterator[Coast]:
    detector = Detector(randint)
    detector.turns_min, detector.turns_max = settings.turns_min, settings.turns_max
    detector.tracker.calibrate = settings.calibrate
    recent: deque[Point] = deque(maxlen=_LONGEST_COAST)
    for time, raw in readings:
        if raw is not None:
            recent.append((time, raw))
        if detector.feed(time & TICKS, FAILED if raw is None else raw):
            yield Coast(last_spin(console, detector, 0.0), time, list(recent))
            recent.clear()
