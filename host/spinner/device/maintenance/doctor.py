"""The checks of a finished build, each with its remedy."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, pstdev
from typing import Literal

from spinner.device.clock import now
from spinner.device.events import Result
from spinner.device.maintenance.calibration import read_setup
from spinner.device.maintenance.coasts import coasts
from spinner.device.maintenance.curve import TURN, shortest
from spinner.device.maintenance.guided import GuidedConsole, good, middle
from spinner.device.maintenance.magnet import Magnet
from spinner.device.recording import Reading
from spinner.device.spins import FLOATING_DIR
from spinner_firmware import VERSION
from spinner_firmware.boards import BOARDS
from spinner_firmware.console import SENSOR_MISSING
from spinner_firmware.settings import Settings

FLICK_SECONDS = 30.0
NAMES = {
    "link": "Link",
    "sensor": "Sensor",
    "magnet": "Magnet",
    "noise": "Noise",
    "rate": "Sample rate",
    "coast": "Coast",
    "calibration": "Calibration",
}
State = Literal["ok", "warning", "failed", "skipped"]
MARKS: dict[State, str] = {"ok": "✓", "warning": "!", "failed": "✗", "skipped": "-"}

_SLOW_ANSWER = 0.3
_SPIKE = 30  # Counts from the resting angle.
_NOISY, _TOO_NOISY = 1.5, 3.0  # Counts, RMS. The detector calls 2.5 between means of 8 a movement.
_FULL_RATE, _SLOW, _TOO_SLOW = 490, 450, 250  # Samples a second.
_QUIET_SECONDS = (0, 2.5, 6, 20)
_LONG_PAUSE_MS = 50  # Half of what voids a spin. The recording itself can cause shorter ones.
_NORMAL_FLICK = 65.0  # rad/s
_LONG_COAST = 7.0  # Seconds, for a normal flick.
_SPARE_TURNS = 0.5  # Beyond the free-turn limit, for a normal flick.
_BOARDS = {board.name: board for board in BOARDS.values()}


@dataclass(frozen=True)
class Check:
    key: str
    state: State
    found: str
    remedy: str = ""


def examine(guided: GuidedConsole, spin: bool = True) -> Iterator[Check]:
    """One check for each of NAMES, in that order."""
    status = guided.ask("status")
    yield _link(guided, status)
    guided.guide.say("Leave the rotor still for a moment.")
    began = now()
    rest = guided.at_rest(1.2)
    took = now() - began
    status = guided.ask("status")
    magnet = Magnet.from_status(status)
    floats = guided.dir_floats()
    yield _floating_dir("sensor") if floats else _sensor(status, rest, magnet)
    yield _magnet(magnet)
    sees = not floats and len(good(rest)) > len(rest) // 2
    yield _noise(rest) if sees else Check("noise", "skipped", "needs an angle")
    yield _rate(guided, rest, took) if sees else Check("rate", "skipped", "needs an angle")
    yield _coast(guided) if sees and spin else Check("coast", "skipped", "needs a spin")
    yield _calibration(guided)


def summary(checks: list[Check]) -> str:
    failed, warned = (sum(check.state == state for check in checks) for state in ("failed", "warning"))
    if failed:
        return f"{failed} to mend before you play."
    if warned:
        return f"It works, with {warned} to improve."
    return "Nothing wrong so far." if any(check.state == "skipped" for check in checks) else "All is well."


def _link(guided: GuidedConsole, status: dict[str, str]) -> Check:
    def round_trip() -> float:
        began = now()
        guided.ask("status")
        return now() - began

    trips = [round_trip() for _ in range(5)]
    board, firmware = status.get("board", "?"), status.get("firmware", "?")
    title = _BOARDS[board].title if board in _BOARDS else board
    found = f"{title}, firmware {firmware}, answers in {median(trips) * 1000:.0f} ms"
    if firmware != VERSION:
        return Check("link", "warning", found, f"This app comes with firmware {VERSION}. Run spinner flash.")
    if sum(trip > _SLOW_ANSWER for trip in trips) > 1:
        return Check("link", "warning", found, "Answers are slow. Try another cable, or move closer.")
    return Check("link", "ok", found)


def _floating_dir(key: str) -> Check:
    return Check(key, "failed", "the angle jumps to its mirror image", f"{FLOATING_DIR} Then calibrate it.")


def _sensor(status: dict[str, str], rest: list[Reading], magnet: Magnet) -> Check:
    if status.get("sensor") == SENSOR_MISSING or magnet.state == "unknown":
        board = _BOARDS.get(status.get("board", ""))  # Firmware 0.1 does not tell its pins.
        wiring = ({"sda": board.sda, "scl": board.scl} if board else {}) | status
        pins = "".join(f"{pin.upper()} to GPIO {wiring[pin]}, " for pin in ("sda", "scl") if pin in wiring)
        return Check("sensor", "failed", "no AS5600 answers", f"Wire {pins}VCC to 3.3 V, and GND to ground.")
    if magnet.state == "none":
        return Check("sensor", "ok", "the AS5600 answers")
    if failed := len(rest) - len(good(rest)):
        state: State = "failed" if failed > len(rest) // 20 else "warning"
        remedy = "Shorten the wires and resolder them. SDA and SCL each need a pull-up to 3.3 V."
        return Check("sensor", state, f"{failed} of {len(rest)} reads failed", remedy)
    return Check("sensor", "ok", f"{len(rest)} reads, none failed")


def _magnet(magnet: Magnet) -> Check:
    if magnet.state == "unknown":
        return Check("magnet", "skipped", "needs the sensor")
    return Check("magnet", magnet.verdict, magnet.words, magnet.advice)


def _noise(rest: list[Reading]) -> Check:
    points = good(rest)
    centre = middle(points)
    calm = [offset for _, raw in points if abs(offset := shortest(raw - centre)) <= _SPIKE]
    noise, spikes = pstdev(calm), len(points) - len(calm)
    found = f"{noise * 360 / TURN:.2f}° at rest" + f", and {spikes} wild readings" * (spikes > 1)
    if noise > _NOISY:
        remedy = "Bring the magnet closer, tie both supply pins to 3.3 V, and keep motors away."
        return Check("noise", "failed" if noise > _TOO_NOISY else "warning", found, remedy)
    if spikes > 1:
        state: State = "failed" if spikes > len(points) // 20 else "warning"
        return Check("noise", state, found, "Ground the sensor's DIR pin, and shorten the wires.")
    return Check("noise", "ok", found)


def _unburdened_rate(guided: GuidedConsole, took: float) -> int:
    """The console's own count for its last second. Recording slows its loop, and so does asking.

    It needs two quiet seconds of its own time, which an emulator stretches as it did the recording (`took`).
    """
    best = 0
    for quiet in _QUIET_SECONDS:
        until = now() + min(quiet, 2 * took)
        while now() < until:
            guided.pause(0.02)
        rate = guided.ask("status").get("rate", "")
        best = max(best, int(rate) if rate.isdigit() else 0)
        if best >= _FULL_RATE:
            break
    return best


def _rate(guided: GuidedConsole, rest: list[Reading], took: float) -> Check:
    rate = _unburdened_rate(guided, took)
    found, pause_ms = f"{rate} a second", 0.0
    if guided.hub.links().get(guided.console) != ["ble"]:  # The radio can drop readings taken on time.
        pause_ms = max(after[0] - before[0] for before, after in pairwise(rest)) / 1000
        found += f", longest pause {pause_ms:.0f} ms"
    if rate < _SLOW or pause_ms > _LONG_PAUSE_MS:
        remedy = "It should be 500. Check the sensor's wires, and remove other programs from boot.py."
        return Check("rate", "failed" if rate < _TOO_SLOW else "warning", found, remedy)
    return Check("rate", "ok", found)


def _coast(guided: GuidedConsole) -> Check:
    settings = guided.settings()
    lenient = Settings(settings.values | {"turns_min": "10", "turns_max": "10"})
    advice = ""
    with guided.hub.record(guided.console) as recording:
        guided.ask_for_flick("Now flick the rotor, and let it stop by itself.")
        for coast in coasts(guided.console, guided.readings(recording, FLICK_SECONDS), lenient):
            if guided.dir_floats():
                break
            if isinstance(coast.spin, Result):
                return _judge_coast(coast.spin, settings.turns_max / 10)
            advice = coast.spin.advice
            guided.ask_for_flick(advice)
    if guided.dir_floats():
        return _floating_dir("coast")
    if advice:
        remedy = "If you did not touch it, slide the brake back, check the bearing, and calibrate."
        return Check("coast", "failed", "no spin ran down freely", remedy)
    return Check("coast", "skipped", "no spin seen", "If you did flick it, the magnet is loose: glue it.")


def _judge_coast(spin: Result, limit: float) -> Check:
    """By what a normal flick would do against the same friction, however hard this one was."""
    slowing = 2 * spin.turns * math.tau / spin.coast**2
    seconds = _NORMAL_FLICK / slowing
    turns = _NORMAL_FLICK * seconds / 2 / math.tau
    found = f"{spin.turns:.1f} turns in {spin.coast:.1f} s"
    if turns < limit + _SPARE_TURNS:
        remedy = "Many spins will be void. Slide the brake back, or lower the free-turn limit."
        return Check("coast", "warning", found, remedy)
    if seconds > _LONG_COAST:
        remedy = f"A normal flick would last about {seconds:.0f} s. Slide the brake in towards the rotor."
        return Check("coast", "warning", found, remedy)
    return Check("coast", "ok", found)


def _calibration(guided: GuidedConsole) -> Check:
    setup = read_setup(guided)
    if setup.calibrated:
        return Check("calibration", "ok", setup.lines()[0][1])
    if guided.hand:
        return Check("calibration", "ok", "a virtual console needs none")
    return Check("calibration", "warning", "not done yet", "Run spinner calibrate to line the faces up.")
