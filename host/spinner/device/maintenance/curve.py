"""The sensor's nonlinearity, fitted from free coasts.

A coasting rotor's true angle is smooth in time, so whatever repeats with every turn is the sensor's error.
Each stretch of a coast gets its own cubic in time, and all share four harmonics of the raw angle.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import mul
from statistics import median

TURN = 4096
HARMONICS = 4
STRETCH_TURNS = 2
# Uneven friction and imbalance also repeat with every turn, but fall with the square of the speed.
LEAST_TURNS_A_SECOND = 3.0
_LEAST_READINGS = 24
_SPIKE = 60  # Counts. A reading this far from both neighbours' line is not the rotor.
_ROUGH = 3.0  # A stretch that fits this many times worse than the median was touched.

Point = tuple[int, int]  # Microseconds, and counts.
Vector = list[float]


@dataclass(frozen=True)
class Curve:
    """Cosine and sine weights for each harmonic in turn, in counts."""

    weights: Sequence[float]

    def error(self, raw: float) -> float:
        return _dot(self.weights, _waves(raw))

    @property
    def worst_degrees(self) -> float:
        return max(abs(self.error(raw)) for raw in range(0, TURN, 16)) * 360 / TURN


@dataclass(frozen=True)
class Stretch:
    """Two turns of a coast: its readings and each harmonic, less all that a cubic in time explains."""

    readings: Vector
    waves: list[Vector]

    def roughness(self, curve: Curve) -> float:
        fitted = (_dot(curve.weights, row) for row in zip(*self.waves, strict=True))
        misses = [reading - fit for reading, fit in zip(self.readings, fitted, strict=True)]
        return math.sqrt(_dot(misses, misses) / len(misses))


def shortest(counts: float) -> float:
    """The same change of angle, taken the short way round."""
    return (counts + TURN // 2) % TURN - TURN // 2


def stretches(coast: Sequence[Point]) -> list[Stretch]:
    """The parts of one spin's raw readings that are fast enough to fit, after the one with the flick."""
    return [_detrended(part) for part in _fast_parts(_unwrapped(coast))]


def fit(parts: Sequence[Stretch]) -> Curve:
    alone = [part.roughness(_least_squares([part])) for part in parts]
    limit = _ROUGH * median(alone)
    return _least_squares([part for part, rough in zip(parts, alone, strict=True) if rough <= limit])


def _unwrapped(coast: Sequence[Point]) -> list[Point]:
    points: list[Point] = []
    for (_, before), (time, raw), (_, after) in zip(coast, coast[1:], coast[2:], strict=False):
        if abs(shortest(raw - before) - shortest(after - raw)) < 2 * _SPIKE:
            last = points[-1][1] if points else raw
            points.append((time, last + int(shortest(raw - last))))
    return points


def _fast_parts(points: Sequence[Point]) -> Iterator[Sequence[Point]]:
    start = 0
    for end, (time, counts) in enumerate(points):
        if abs(counts - points[start][1]) >= STRETCH_TURNS * TURN:
            fast = time - points[start][0] <= 1e6 * STRETCH_TURNS / LEAST_TURNS_A_SECOND
            if start and fast and end - start >= _LEAST_READINGS:
                yield points[start:end]
            start = end


def _detrended(part: Sequence[Point]) -> Stretch:
    first, span = part[0][0], part[-1][0] - part[0][0]
    times = [2 * (time - first) / span - 1 for time, _ in part]
    cubic: list[Vector] = []
    for power in range(4):
        cubic.append(_without([time**power for time in times], cubic))
    waves = zip(*(_waves(counts) for _, counts in part), strict=True)
    return Stretch(_without([counts for _, counts in part], cubic), [_without(wave, cubic) for wave in waves])


def _least_squares(parts: Sequence[Stretch]) -> Curve:
    """By Gram-Schmidt, then back-substitution."""
    left = [reading for part in parts for reading in part.readings]
    columns = [[value for part in parts for value in part.waves[n]] for n in range(2 * HARMONICS)]
    axes: list[Vector] = []
    for column in columns:
        axes.append(_without(column, axes))
    weights: Vector = []
    for column, axis in zip(reversed(columns), reversed(axes), strict=True):
        weights.insert(0, _along(left, axis))
        left = [value - weights[0] * wave for value, wave in zip(left, column, strict=True)]
    return Curve(weights)


def _without(values: Sequence[float], axes: Sequence[Vector]) -> Vector:
    left = list(values)
    for axis in axes:
        weight = _along(left, axis)
        left = [value - weight * step for value, step in zip(left, axis, strict=True)]
    return left


def _along(values: Vector, axis: Vector) -> float:
    length = _dot(axis, axis)
    return _dot(values, axis) / length if length > 1e-9 else 0.0


def _waves(raw: float) -> Vector:
    phases = (math.tau * harmonic * raw / TURN for harmonic in range(1, HARMONICS + 1))
    return [wave(phase) for phase in phases for wave in (math.cos, math.sin)]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total
