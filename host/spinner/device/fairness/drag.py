"""How the rotor's drag varies round the turn, fitted from free coasts.

The rotor slows by dry friction, by terms in its speed and its speed squared, and by waves in its angle, which
each direction has for itself. The readings are that slowing summed twice, plus the sensor's error, so one linear
fit gives them all. A wave of drag moves the angle less the faster the rotor turns and the sensor's waves do not,
which tells the two apart.

Angles are in radians, and a `way` of 1 is the sensor's own. A wave w stands for Re(w e^(ikθ)).
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise, repeat, takewhile, zip_longest
from operator import mul
from statistics import fmean, median

from spinner.device.fairness import noise
from spinner.device.maintenance import curve
from spinner.device.maintenance.coasts import Coast
from spinner.device.maintenance.curve import TURN, Curve, Point
from spinner.device.maintenance.least_squares import Fit, Stretch, Vector, dot
from spinner.errors import SpinnerError

_WAYS = (1, -1)
_HARMONICS = 8  # As many for the sensor as for drag, or its finer waves would pass for drag.
_GROWING = 3  # Harmonics that may grow with speed, as they do if a pad's whole drag is uneven...
_GROWTH = 0.5  # ...and how fast they are likely to, against the mean drag.
_AFTER_TOUCH = 0.5  # Turns. The detector can miss the end of a push.
_BEFORE_REST = 10  # Counts. From here on the rotor may stick, or rock back on its pad.
_STEP = 0.002  # Seconds.
_BLOCKS = 64  # A stretch lasts about as long as the last two turns, and is fitted as this many means.
_LEAST_BLOCKS = 16
_MOST_STRETCHES = 4
_ROUGH_CURVE_FROM = 6  # Of calibration's stretches.

Waves = Sequence[complex]  # From the first harmonic.


@dataclass(frozen=True)
class Drag:
    """The slowing in one direction, in rad/s². The waves grow by `growth` for each rad/s."""

    dry: float
    viscous: float
    air: float
    waves: Waves
    growth: Waves

    def unevenness(self, harmonic: int, speed: complex) -> complex:
        """One wave, as a part of the whole drag at that speed."""
        wave = self.waves[harmonic - 1] + (self.growth[harmonic - 1] * speed if harmonic <= _GROWING else 0)
        return wave / (self.dry + self.viscous * speed + self.air * speed**2)


@dataclass(frozen=True)
class Model:
    """The sensor's error is a rough curve, as calibration fits it, and the fine waves that this leaves."""

    rough: Curve
    fine: Waves
    drag: dict[int, Drag]

    def true_angle(self, raw: int) -> float:
        angle = (raw - self.rough.error(raw)) * math.tau / TURN
        return angle - height(self.fine, angle)


@dataclass(frozen=True)
class _Run:
    """One coast's stretches, from its end backwards. Each is the columns and then the readings."""

    way: int
    stretches: list[list[Vector]]

    def weighed(self, wanders: Iterable[float]) -> list[Stretch]:
        pairs = zip(self.stretches, wanders, strict=False)
        tables = ([noise.whitened(column, wander) for column in table] for table, wander in pairs)
        return [Stretch(readings, columns) for *columns, readings in tables]

    def misses(self, weights: Vector) -> list[Vector]:
        """What the weights leave of each stretch's readings: the mean friction's parabola, and noise."""
        own = [weight for weight, column in zip([*weights, -1], self.stretches[0], strict=True) if column]
        return [
            [-dot(own, row) for row in zip(*filter(None, table), strict=True)] for table in self.stretches
        ]


def height(waves: Waves, angle: float) -> float:
    return sum((wave * cmath.rect(1, harmonic * angle)).real for harmonic, wave in enumerate(waves, 1))


def add_waves(parts: Iterable[tuple[float, Waves]]) -> Waves:
    """Each set of waves times its weight."""
    weighted = ([weight * wave for wave in waves] for weight, waves in parts)
    return [sum(each) for each in zip(*weighted, strict=True)]


def way_of(coast: Sequence[Point]) -> int:
    """The direction in which its last turn was made."""
    turn = _last_turns(curve.unwrapped(coast), 1)
    return -1 if turn and turn[-1][1] < turn[0][1] else 1


class DragFit:
    """`ways` has the direction of each coast that could be used."""

    def __init__(self, coasts: Sequence[Coast]) -> None:
        fast = (stretch for coast in coasts for stretch in curve.stretches(coast.points))
        self._rough = curve.fit(list(islice(fast, _ROUGH_CURVE_FROM)))
        errors = [self._rough.error(raw) for raw in range(TURN)]
        frees = [free for coast in coasts if len(free := _free_part(coast)) > _LEAST_BLOCKS]
        ends = [end[-1][0] - end[0][0] for free in frees if (end := _last_turns(free, 2))]
        self._block = max(1, round(median(ends or [0]) / 1e6 / _STEP / _BLOCKS))
        runs = (self._run(_at_even_steps(free, errors)) for free in frees)
        self._runs = [run for run in runs if run.stretches]
        self.ways = [run.way for run in self._runs]

    def models(self) -> list[Model]:
        """From all the coasts, and then from all but each one in turn. A first fit shows how to weigh the second."""
        stretches = [stretch for run in self._runs for stretch in run.weighed(repeat(noise.USUAL_WANDER))]
        first = Fit(stretches, _likely_growth([0.0] * _GROWING)).weights
        by_speed = zip_longest(*(run.misses(first) for run in self._runs))
        wanders = [noise.likeliest_wander(list(filter(None, misses))) for misses in by_speed]
        drags = self._model(first, self._dry(first)).drag.values()
        share = _GROWTH * fmean(drag.viscous / drag.dry for drag in drags) / len(drags)
        sizes = [share * abs(sum(drag.waves[n] for drag in drags)) for n in range(_GROWING)]
        spins = [run.weighed(wanders) for run in self._runs]
        fit = Fit([stretch for spin in spins for stretch in spin], _likely_growth(sizes))
        dry = self._dry(fit.weights)
        return [self._model(weights, dry) for weights in (fit.weights, *map(fit.without, spins))]

    def _run(self, angles: Vector) -> _Run:
        way = 1 if angles[-1] > angles[0] else -1
        stretches = []
        for end in range(len(angles), 0, -_BLOCKS * self._block)[:_MOST_STRETCHES]:
            if (blocks := min(_BLOCKS, (end - 2) // self._block)) >= _LEAST_BLOCKS:
                stretches.append(_table(angles[end - blocks * self._block - 2 : end], way, self._block))
        return _Run(way, stretches)

    def _dry(self, weights: Vector) -> dict[int, float]:
        found: dict[int, Vector] = {way: [] for way in self.ways}
        for run in self._runs:
            parabola = run.misses(weights)[0]
            half = (len(parabola) - 1) // 2
            bend = parabola[0] - 2 * parabola[half] + parabola[2 * half]
            found[run.way].append(-run.way * bend / (half * self._block * _STEP) ** 2)
        dry = {way: median(each) for way, each in found.items()}
        if min(dry.values()) <= 0:
            raise SpinnerError("The rotor does not slow as friction would slow it. Run spinner doctor.")
        return dry

    def _model(self, weights: Vector, dry: dict[int, float]) -> Model:
        *pairs, viscous, air = weights
        waves = (complex(cosine, -sine) for cosine, sine in zip(pairs[::2], pairs[1::2], strict=True))
        growth, fine = list(islice(waves, _GROWING)), list(islice(waves, _HARMONICS))
        own = {way: list(islice(waves, _HARMONICS)) for way in _WAYS}
        return Model(self._rough, fine, {way: Drag(dry[way], viscous, air, own[way], growth) for way in dry})


def _likely_growth(sizes: Vector) -> dict[int, float]:
    return {column: sizes[column // 2] for column in range(2 * _GROWING)}


def _free_part(coast: Coast) -> Sequence[Point]:
    points = curve.unwrapped(coast.points)
    free = _last_turns(points, coast.spin.turns - _AFTER_TOUCH) or points
    way = way_of(coast.points)
    return list(takewhile(lambda point: way * (free[-1][1] - point[1]) > _BEFORE_REST, free))


def _last_turns(points: Sequence[Point], turns: float) -> Sequence[Point]:
    """Nothing, if the readings do not reach so far back."""
    for place in reversed(range(len(points))):
        if abs(points[place][1] - points[-1][1]) > turns * TURN:
            return points[place:]
    return []


def _at_even_steps(points: Sequence[Point], errors: Vector) -> Vector:
    """With `errors` taken off, and failed readings and stalls filled in."""
    known = (
        (time - points[0][0], (counts - errors[counts % TURN]) * math.tau / TURN) for time, counts in points
    )
    angles: Vector = []
    for (before, start), (after, end) in pairwise(known):
        while (time := len(angles) * _STEP * 1e6) < after:
            angles.append(start + (end - start) * (time - before) / (after - before))
    return angles


def _table(angles: Vector, way: int, block: int) -> list[Vector]:
    """The columns in the order in which `DragFit._model` reads their weights, and then the readings."""
    speeds = [way * (after - before) / (2 * _STEP) for before, after in zip(angles, angles[2:], strict=False)]
    angles = angles[1:-1]
    first = [cmath.rect(1, angle) for angle in angles]
    waves = list(accumulate([first] * _HARMONICS, lambda lower, wave: list(map(mul, lower, wave))))

    def means(values: Sequence[complex], scale: float = 1.0) -> list[Vector]:
        """Two columns: the real parts, and the imaginary."""
        blocks = [
            sum(values[start : start + block]) * scale / block for start in range(0, len(angles), block)
        ]
        return [[mean.real for mean in blocks], [mean.imag for mean in blocks]]

    def slowed_by(drag: Iterable[complex]) -> list[Vector]:
        return means(list(accumulate(accumulate(drag), initial=0j)), -way * _STEP**2)

    growth = [column for wave in waves[:_GROWING] for column in slowed_by(map(mul, wave, speeds))]
    sensor = [column for wave in waves for column in means(wave)]
    own = [column for wave in waves for column in slowed_by(wave)]
    drag = [column if each == way else [] for each in _WAYS for column in own]
    viscous, air = slowed_by(complex(speed, speed * speed) for speed in speeds)
    return [*growth, *sensor, *drag, viscous, air, means(angles)[0]]
