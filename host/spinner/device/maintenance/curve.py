"""The sensor's nonlinearity, fitted from free coasts.

A coasting rotor's true angle is smooth in time, so whatever repeats with every turn is the sensor's error.
Each stretch of a coast gets its own cubic in time, and all share four harmonics of the raw angle.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spinner.device.maintenance.least_squares import Fit, Stretch, Vector, dot

TURN = 4096
HARMONICS = 4
STRETCH_TURNS = 2
# Uneven friction and imbalance also repeat with every turn, but fall with the square of the speed.
LEAST_TURNS_A_SECOND = 3.0
_LEAST_READINGS = 24
_SPIKE = 60  # Counts. A reading this far from both neighbours' line is not the rotor.

Point = tuple[int, int]  # Microseconds, and counts.


@dataclass(frozen=True)
class Curve:
    """Cosine and sine weights for each harmonic in turn, in counts."""

    weights: Sequence[float]

    def error(self, raw: float) -> float:
        return dot(self.weights, _waves(raw))

    @property
    def worst_degrees(self) -> float:
        return max(abs(self.error(raw)) for raw in range(0, TURN, 16)) * 360 / TURN


def shortest(counts: float) -> float:
    """The same change of angle, taken the short way round."""
    return (counts + TURN // 2) % TURN - TURN // 2


def stretches(coast: Sequence[Point]) -> list[Stretch]:
    """The parts of one spin's raw readings that are fast enough to fit, after the one with the flick."""
    return [_detrended(part) for part in _fast_parts(unwrapped(coast))]


def fit(parts: Sequence[Stretch]) -> Curve:
    return Curve(Fit(parts).weights if parts else ())


def unwrapped(coast: Sequence[Point]) -> list[Point]:
    """The readings without their spikes, counting on past each whole turn."""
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
    """The readings and each harmonic, less all that a cubic in time explains."""
    first, span = part[0][0], part[-1][0] - part[0][0]
    times = [2 * (time - first) / span - 1 for time, _ in part]
    cubic: list[Vector] = []
    for power in range(4):
        cubic.append(_without([time**power for time in times], cubic))
    waves = zip(*(_waves(counts) for _, counts in part), strict=True)
    return Stretch(_without([counts for _, counts in part], cubic), [_without(wave, cubic) for wave in waves])


def _without(values: Sequence[float], axes: Sequence[Vector]) -> Vector:
    left = list(values)
    for axis in axes:
        weight = dot(left, axis) / (dot(axis, axis) or 1)
        left = [value - weight * step for value, step in zip(left, axis, strict=True)]
    return left


def _waves(raw: float) -> Vector:
    phases = (math.tau * harmonic * raw / TURN for harmonic in range(1, HARMONICS + 1))
    return [wave(phase) for phase in phases for wave in (math.cos, math.sin)]
