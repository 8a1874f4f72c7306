"""The noise in a coast, and how to weigh it.

The sensor's noise is new in each reading, but friction also wanders, and the angle sums that twice. The first
hides quick changes of drag and the second slow ones. Taking the wander for a random walk, the third differences
of the angle have a covariance of four bands, and its Cholesky factor turns them into equal, independent errors.
The differences also remove the angle, the speed and the mean friction with which a stretch began.
"""

import math
from collections.abc import Sequence
from functools import cache
from operator import sub

from spinner.device.maintenance.least_squares import Vector, dot

USUAL_WANDER = 0.1  # The variance that friction's wander adds to a third difference, over that of one angle.

_WANDERS = [10 ** (power / 2) for power in range(-10, 5)]
_SENSOR_BANDS = (20, -15, 6, -1)


def whitened(angles: Vector, wander: float) -> Vector:
    """Three values fewer than `angles`, which are at even steps of time."""
    for _ in range(3):
        angles = list(map(sub, angles[1:], angles))
    errors = []
    last = second = third = 0.0
    for value, (own, one, two, three) in zip(angles, _factor(len(angles), wander), strict=True):
        last, second, third = (value - one * last - two * second - three * third) / own, last, second
        errors.append(last)
    return errors


def likeliest_wander(misses: Sequence[Vector]) -> float:
    """From what a fit left over in each stretch. Each has its own scale, so a touched one weighs no more."""

    def unlikeliness(wander: float) -> float:
        total = 0.0
        for errors in (whitened(angles, wander) for angles in misses):
            total += len(errors) / 2 * math.log(dot(errors, errors) + 1e-18)
            total += sum(math.log(row[0]) for row in _factor(len(errors), wander))
        return total

    return min(_WANDERS, key=unlikeliness)


@cache
def _factor(count: int, wander: float) -> list[Vector]:
    """Each row from its diagonal leftwards."""
    rows: list[Vector] = []
    for place in range(count):
        row = [0.0] * 4
        for back in range(min(place, 3), 0, -1):
            above = rows[place - back]
            row[back] = (_SENSOR_BANDS[back] - dot(row[back + 1 :], above[1:])) / above[0]
        row[0] = math.sqrt(_SENSOR_BANDS[0] + wander - dot(row, row))
        rows.append(row)
    return rows
