"""Lining the faces up with the pointer, and the console's other settings."""

import re
from dataclasses import dataclass

from spinner.device import history
from spinner.device.maintenance import curve
from spinner.device.maintenance.coasts import coasts
from spinner.device.maintenance.curve import TURN, Curve, shortest
from spinner.device.maintenance.guided import GuidedConsole, good, middle
from spinner.device.maintenance.least_squares import Stretch
from spinner.errors import SpinnerError
from spinner_firmware.settings import CURVE_LIMIT, CURVE_POINTS, DEFAULTS, Settings

SPINS = 3
PATIENCE = 120.0
_CALIBRATION = ("zero", "reverse", "curve")
_FACE = TURN / 6
_LINE_SLACK = 8 / 360 * TURN
_LINE_TRIES = 3
_OFF_CENTRE = "Centre the chip under the magnet with the gauge, and check that the magnet is diametric."
_TURNS = re.compile(r"(\d{1,3}(?:[.,]\d+)?)(?:\s*(?:-|–|to|\.\.|\s)\s*(\d{1,3}(?:[.,]\d+)?))?(?:\s*turns?)?")


@dataclass(frozen=True)
class Setup:
    """A console's settings as people think of them."""

    calibrated: bool
    zero_degrees: float
    reverse: bool
    correction_degrees: float
    errors_degrees: list[float]
    turns: tuple[float, float]

    def lines(self) -> list[tuple[str, str]]:
        way = "against" if self.reverse else "with"
        faces = f"face 1 starts at {self.zero_degrees:.1f}°, counting {way} the sensor"
        error = f"corrected by up to {self.correction_degrees:.2f}°"
        return [
            ("Faces", faces if self.calibrated else "not calibrated yet"),
            ("Sensor", error if self.correction_degrees else "not corrected"),
            ("Free turns", f"a spin needs {self.turns[0]:g} to {self.turns[1]:g}, drawn anew each time"),
        ]


def read_setup(guided: GuidedConsole) -> Setup:
    settings = guided.settings()
    values = settings.values
    errors = [round(int(point) * 360 / TURN, 2) for point in values["curve"].split(",")]
    return Setup(
        any(values[name] != DEFAULTS[name] for name in _CALIBRATION),
        round(int(values["zero"]) * 360 / TURN, 2),
        values["reverse"] == "1",
        max(map(abs, errors)),
        errors,
        (settings.turns_min / 10, settings.turns_max / 10),
    )


def calibrate(guided: GuidedConsole) -> Setup:
    """Nothing is stored until the last step, so it can be abandoned at any point."""
    guided.require_sensor()
    error = _fit_curve(guided)
    zero, reverse = _find_faces(guided, error)
    points = (round(error.error(point * TURN / CURVE_POINTS)) for point in range(CURVE_POINTS))
    table = ",".join(map(str, points))
    return _recalibrate(guided, {"zero": str(zero), "reverse": str(int(reverse)), "curve": table})


def reset(guided: GuidedConsole) -> Setup:
    return _recalibrate(guided, {name: DEFAULTS[name] for name in _CALIBRATION})


def parse_turns(text: str) -> tuple[int, int]:
    """A free-turn limit such as "2-4", in tenths. A lone number is the start of a range of two turns."""
    if match := _TURNS.fullmatch(text.strip().casefold()):
        least, most = (round(float(part.replace(",", ".")) * 10) if part else 0 for part in match.groups())
        most = most if match[2] else least + 20
        if least >= 10 and least + 10 <= most <= 500:
            return least, most
    raise SpinnerError(
        f"{text[:40]!r} is not a free-turn limit. Give a range such as 2-4, from 1 to 50 turns and at least "
        "one turn wide, so that nobody can aim at it."
    )


def set_turns(guided: GuidedConsole, tenths: tuple[int, int]) -> Setup:
    guided.ask(f"set turns_min={tenths[0]} turns_max={tenths[1]}")
    return read_setup(guided)


def _recalibrate(guided: GuidedConsole, values: dict[str, str]) -> Setup:
    guided.ask("set " + " ".join(f"{name}={value}" for name, value in values.items()))
    if not guided.hand:  # A virtual console forgets its calibration.
        try:
            history.mark_change(guided.console, "calibrated")
        except SpinnerError as error:
            guided.guide.say(str(error))
    return read_setup(guided)


def _fit_curve(guided: GuidedConsole) -> Curve:
    parts: list[Stretch] = []
    with guided.hub.record(guided.console) as recording:
        for number in range(1, SPINS + 1):
            step = f"Step 1 of 3, spin {number} of {SPINS}:"
            guided.ask_for_flick(f"{step} flick the rotor hard, and let it stop by itself.")
            for coast in coasts(guided.console, guided.readings(recording, PATIENCE), Settings({})):
                guided.require_sensor()
                # The verdict is no guide: the detector takes a large error in the sensor for a hand.
                if found := curve.stretches(coast.points):
                    parts += found
                    break
                guided.ask_for_flick(f"{step} that was too gentle. Spin harder.")
            else:
                raise SpinnerError(
                    f"No fast spin came, so nothing was changed. If you made one: {_OFF_CENTRE}"
                )
    fitted = curve.fit(parts)
    if fitted.worst_degrees > CURVE_LIMIT * 360 / TURN - 0.1:
        raise SpinnerError(
            f"The angle is out by up to {fitted.worst_degrees:.0f}°, too much to correct, so nothing was "
            f"changed. {_OFF_CENTRE}"
        )
    return fitted


def _find_faces(guided: GuidedConsole, error: Curve) -> tuple[int, bool]:
    """Where face 1 starts, as the mean of what its two edges say, and whether the faces run backwards."""
    for _ in range(_LINE_TRIES):
        start = _line(guided, error, 0, "Step 2 of 3: set the pointer exactly between panels 6 and 1.")
        end = _line(guided, error, 1, "Step 3 of 3: now set it exactly between panels 1 and 2.")
        width = shortest(end - start)
        if abs(abs(width) - _FACE) <= _LINE_SLACK:
            reverse = width < 0
            return round(start + (width - (-_FACE if reverse else _FACE)) / 2) % TURN, reverse
        guided.guide.say(f"Those two are {abs(width) * 360 / TURN:.0f}° apart, but a panel is 60° wide.")
    raise SpinnerError("The faces would not line up, so nothing was changed. Check that the magnet is glued.")


def _line(guided: GuidedConsole, error: Curve, line: int, instruction: str) -> float:
    guided.ask_for_line(line, instruction)
    if not (points := good(guided.at_rest(0.3))):
        raise SpinnerError("The sensor stopped answering, so nothing was changed. Run spinner doctor.")
    guided.require_sensor()
    raw = middle(points)
    return raw - error.error(raw)
