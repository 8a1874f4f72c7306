"""What every procedure works with: a connected console, and a person to instruct.

Procedures block, so the dashboard runs them on a thread. They stop with Cancelled when the guide says so.
"""

import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from random import randint
from typing import Protocol

from spinner.device.clock import now
from spinner.device.hub import Hub
from spinner.device.maintenance.curve import TURN, Point, shortest
from spinner.device.recording import Reading, Recording
from spinner.device.simulator import COUNTS_PER_RADIAN, STEP
from spinner.device.spins import FLOATING_DIR
from spinner.device.virtual import VirtualConsole
from spinner.errors import SpinnerError
from spinner_firmware.compat import TICKS
from spinner_firmware.console import SENSOR_MIRRORED, SENSOR_OK
from spinner_firmware.detector import Detector
from spinner_firmware.protocol import FAILED
from spinner_firmware.settings import DEFAULTS, Settings

_DRIFT = 6  # Counts between one fifth of a rest and another, beyond which the rotor is moving.
_STILL_WITHIN = 25.0  # Seconds: an unbraked rotor can coast for 22.


class Cancelled(Exception):
    pass


class Guide(Protocol):
    cancelled: threading.Event

    def say(self, text: str) -> None:
        """Tell the person what is happening, or what to do now."""

    def confirm(self, text: str) -> None:
        """Ask for something to be done, and return once the person says that it is."""


@dataclass(frozen=True)
class Hand:
    """Does to a virtual console what a person is asked to do. Face 1 is printed from `first_line` on."""

    virtual: VirtualConsole
    first_line: float = 1000.0
    way: int = 1

    def flick(self, way: int = 1, haste: float = 1.0) -> None:
        self.virtual.play(self.virtual.honest_flick(way), haste * self.virtual.speed)

    def turn_to(self, line: int) -> None:
        """Bring the pointer slowly to the start of the face after `line`."""
        motion = self.virtual.motion()
        counts = shortest(self.first_line + self.way * line * TURN / 6 - motion.counts)
        seconds = 200 * STEP
        peak = counts / COUNTS_PER_RADIAN / seconds
        self.virtual.play(motion.push(peak, seconds).push(0, seconds), math.inf)


class GuidedConsole:
    def __init__(self, hub: Hub, console: str, guide: Guide) -> None:
        self.hub = hub
        self.console = console
        self.guide = guide
        self.hand = Hand(hub.virtual) if hub.virtual and hub.virtual.name == console else None
        self.saw_mirror = False  # In any readings. Firmware 0.1 does not look for a floating DIR pin itself.

    def ask(self, request: str) -> dict[str, str]:
        self.pause(0)
        return self.hub.ask(self.console, request)

    def pause(self, seconds: float) -> None:
        if self.guide.cancelled.wait(seconds) or self.hub.stopped.is_set():
            raise Cancelled

    def settings(self) -> Settings:
        try:
            return Settings({name: value for name, value in self.ask("get").items() if name in DEFAULTS})
        except ValueError as error:
            raise SpinnerError("The console's settings are not as expected. Run spinner flash.") from error

    def dir_floats(self) -> bool:
        return self.saw_mirror or self.ask("status").get("sensor") == SENSOR_MIRRORED

    def require_sensor(self) -> None:
        if self.dir_floats():
            raise SpinnerError(FLOATING_DIR)
        if self.ask("status").get("sensor") != SENSOR_OK:
            raise SpinnerError("The sensor gives no angle. Run spinner doctor to find out why.")

    def ask_for_flick(self, text: str, way: int = 1, haste: float = 1.0) -> None:
        """A virtual console flicks itself that `way`, and runs down `haste` times as fast as usual."""
        self.guide.say(text)
        if self.hand:
            self.hand.flick(way, haste)

    def ask_for_line(self, line: int, text: str) -> None:
        if self.hand:
            self.guide.say(text)
            self.hand.turn_to(line)
        else:
            self.guide.confirm(text)

    def readings(self, recording: Recording, seconds: float = math.inf) -> Iterator[Reading]:
        """Ends after `seconds` on this computer's clock."""
        deadline = now() + seconds
        detector = Detector(randint)
        while now() < deadline:
            self.pause(0)
            for time, raw in recording.read(0.1):
                detector.feed(time & TICKS, FAILED if raw is None else raw)
                self.saw_mirror |= detector.mirrored
                yield time, raw

    def at_rest(self, seconds: float) -> list[Reading]:
        """That many seconds of readings from a rotor that is standing still, unless DIR is seen to float."""
        while self.hand and self.hand.virtual.turning:
            self.pause(0.01)
        with self.hub.record(self.console) as recording:
            taken: list[Reading] = []
            for reading in self.readings(recording, _STILL_WITHIN):
                taken.append(reading)
                if reading[0] - taken[0][0] >= seconds * 1e6:
                    if self.saw_mirror or _is_still(good(taken)):
                        return taken
                    self.guide.say("The rotor is moving. Let it stand still.")
                    taken = []
        raise SpinnerError(
            "The angle never stood still. Stop the rotor; if it is still, ground the sensor's DIR pin."
        )


def good(readings: list[Reading]) -> list[Point]:
    return [(time, raw) for time, raw in readings if raw is not None]


def middle(points: list[Point]) -> float:
    """The median angle, which a spike does not move, wherever the readings lie on the circle."""
    near = sorted(raw for _, raw in points)[len(points) // 2]
    return (near + sorted(shortest(raw - near) for _, raw in points)[len(points) // 2]) % TURN


def _is_still(points: list[Point]) -> bool:
    size = len(points) // 5
    if not size:
        return True  # There is no angle to move; the caller sees the failed reads.
    first, *later = (middle(points[start : start + size]) for start in range(0, 5 * size, size))
    return all(abs(shortest(angle - first)) <= _DRIFT for angle in later)
