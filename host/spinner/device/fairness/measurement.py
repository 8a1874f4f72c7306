"""Each face's share, and what makes it uneven, from the drag that a few coasts show."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from spinner.device.events import Result
from spinner.device.fairness import stats
from spinner.device.fairness.drag import DragFit, Model, Waves, add_waves
from spinner.device.fairness.report import CONFIDENCE
from spinner.device.fairness.rests import FAIR, Dial, drag_near_rest, rest_waves
from spinner.device.fairness.smoothing import smoothed
from spinner.device.maintenance.coasts import Coast
from spinner.errors import SpinnerError
from spinner.text import plural
from spinner_firmware.settings import Settings

SPINS = 30
LEAST_SPINS = 5
LEAST_EACH_WAY = 4
LEAST_TURNS = 3
MOST_SPINS = 300
HARMLESS = 0.01 * FAIR
"""Every console is uneven by something. One is called biased only if a face is surely out by more than this."""

# Felt drags the same both ways. A weight that must be lifted one way helps the rotor along the other.
_BOTH_WAYS = {"felt": {1: 0.5, -1: 0.5}, "tilt": {1: 0.5, -1: -0.5}}
# What leaving spins out cannot show, as it is the same in all: waves too fine for the fit, and laws of friction
# that it lacks. So much of a fair share, and so much of the bias found, chosen with tools/bench_fairness.py.
_UNSEEN, _UNSEEN_OF_BIAS = 0.001 * FAIR, 0.04
# Beyond this, gravity can roll a stopped rotor back, and drag no longer gives the shares.
_WILDEST = 0.7 * FAIR


@dataclass(frozen=True)
class Shares:
    """Faces 1 to 6, adding to 1. All six are within `margin` of the truth, at CONFIDENCE."""

    shares: list[float]
    margin: float

    @property
    def worst_face(self) -> int:
        return max(range(1, 7), key=lambda face: abs(self.shares[face - 1] - FAIR))

    @property
    def bias(self) -> float:
        return abs(self.shares[self.worst_face - 1] - FAIR)

    @property
    def uneven(self) -> bool:
        return self.bias - self.margin > HARMLESS


@dataclass(frozen=True)
class Direction:
    """`drag` has each sector's excess over the mean, as a part of it, from the start of face 1."""

    spins: int
    faces: Shares
    drag: list[float]


@dataclass(frozen=True)
class Measurement:
    """`faces` is for the directions in the mix that was spun. In `up` the pointer passes faces 1, 2, 3...

    `causes` has the shares that each would give alone: `sensor`, and either `felt` and `tilt` or, if only
    one direction was spun enough, `felt-or-tilt`.
    """

    spins: int
    left_out: int
    faces: Shares
    directions: dict[str, Direction]
    causes: dict[str, Shares]

    @property
    def biased(self) -> bool:
        """A tilt cancels out of an even mix of directions, but most players always spin the same way."""
        return self.faces.uneven or any(each.faces.uneven for each in self.directions.values())

    @property
    def blamed(self) -> list[str]:
        """The worst cause first. Several harmless ones can add up to a bias, and then the largest is named."""
        ranked = sorted(self.causes, key=lambda cause: self.causes[cause].margin - self.causes[cause].bias)
        return ([cause for cause in ranked if self.causes[cause].uneven] or ranked[:1]) if self.biased else []


def measure(spins: Sequence[Coast], settings: Settings) -> Measurement:
    """The faces are those that a console with these settings would give."""
    fit = DragFit([coast for coast in spins if isinstance(coast.spin, Result)][-MOST_SPINS:])
    total, dial = len(fit.ways), Dial(settings)
    if total < LEAST_SPINS:
        raise SpinnerError(
            f"Too few to measure: {total} of {plural(len(spins), 'spin')} ran down freely for {LEAST_TURNS} turns "
            f"or more. It takes at least {LEAST_SPINS}, and {SPINS} are best."
        )
    ways = Counter(fit.ways)
    model, *others = smoothed(fit.models(), {way: ways[way] / total for way in ways})
    known = [way for way in ways if ways[way] >= LEAST_EACH_WAY] or [ways.most_common(1)[0][0]]

    def estimate(shares: Callable[[Model], list[float]], count: int) -> Shares:
        return _with_margin(shares(model), [shares(other) for other in others], count)

    def spun(mix: Mapping[int, int]) -> Shares:
        count = sum(mix.values())
        parts = {way: mix[way] / count for way in mix}
        return estimate(lambda m: dial.shares(m, _blend(m, rest_waves, parts), dial.widths(m)), count)

    def caused_by(parts: Mapping[int, float]) -> Shares:
        count = len(known) * min(ways[way] for way in known)
        return estimate(lambda m: dial.shares(m, _blend(m, drag_near_rest, parts)), count)

    def direction(way: int) -> Direction:
        return Direction(ways[way], spun({way: ways[way]}), dial.sectors(model, drag_near_rest(model, way)))

    directions = {name: direction(way) for name, way in (("up", dial.up), ("down", -dial.up)) if way in known}
    if any(each.faces.bias > _WILDEST for each in directions.values()):
        raise SpinnerError(
            "The drag is too uneven to put a figure on, so this console is badly biased. Level the base, "
            "balance the rotor, and look for something that rubs."
        )
    blends = {"felt-or-tilt": {known[0]: 1.0}} if len(known) == 1 else _BOTH_WAYS
    causes = {cause: caused_by(parts) for cause, parts in blends.items()}
    causes["sensor"] = estimate(dial.widths, total)
    return Measurement(total, len(spins) - total, spun(ways), directions, causes)


def _blend(model: Model, waves_of: Callable[[Model, int], Waves], parts: Mapping[int, float]) -> Waves:
    return add_waves((part, waves_of(model, way)) for way, part in parts.items())


def _with_margin(shares: list[float], without_each: list[list[float]], spins: int) -> Shares:
    """By the jackknife over whole spins, which holds however the noise within a spin hangs together.

    The faces pool their variances, which are worth about three independent ones.
    """
    variance = fmean(map(stats.jackknife_variance, zip(*without_each, strict=True)))
    noise = stats.student_limit(1 - (1 - CONFIDENCE) / 6, 3 * (spins - 1)) * math.sqrt(variance)
    return Shares(shares, math.hypot(noise, _UNSEEN + _UNSEEN_OF_BIAS * Shares(shares, 0).bias))
