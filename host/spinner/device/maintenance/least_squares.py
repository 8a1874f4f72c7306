"""Least squares over stretches of a coast, which a stretch that was touched cannot spoil."""

from collections.abc import Mapping, Sequence
from operator import mul
from statistics import median

Vector = list[float]

_ROUNDS = 4
_DEPENDENT = 1e-9  # With less than this part of a column left, the columns before it have explained it.


class Stretch:
    """Readings, and the columns that may explain them, kept only as their products with each other.

    An empty column stands for zeros.
    """

    def __init__(self, readings: Vector, columns: Sequence[Vector]) -> None:
        every = [*columns, readings]
        self.count = len(readings)
        self.products = [[dot(one, other) for other in every[place:]] for place, one in enumerate(every)]

    def mean_square_miss(self, weights: Vector) -> float:
        signed = [*weights, -1.0]
        rows = enumerate(zip(signed, self.products, strict=True))
        total = sum(weight * (2 * dot(row, signed[n:]) - weight * row[0]) for n, (weight, row) in rows)
        return max(total / self.count, 1e-12)


class Fit:
    """The weight of each column. A stretch counts for less the worse it fits.

    `likely` gives the size expected of some weights, by column. Those stay near 0 unless the readings insist.
    """

    def __init__(self, stretches: Sequence[Stretch], likely: Mapping[int, float] | None = None) -> None:
        self.weights = [0.0] * (len(stretches[0].products) - 1)
        for _ in range(_ROUNDS):
            misses = [stretch.mean_square_miss(self.weights) for stretch in stretches]
            usual = median(misses)
            self._trust = {each: 2 / (usual + miss) for each, miss in zip(stretches, misses, strict=True)}
            self._products = self._sum(stretches)
            for column, size in (likely or {}).items():
                self._products[column][0] += 1 / (size * size + 1e-18)
            self.weights = _solve(self._products)

    def without(self, stretches: Sequence[Stretch]) -> Vector:
        """The weights that the other stretches alone would give."""
        rows = zip(self._products, self._sum(stretches), strict=True)
        return _solve([[whole - part for whole, part in zip(*row, strict=True)] for row in rows])

    def _sum(self, stretches: Sequence[Stretch]) -> list[Vector]:
        trust = [self._trust[stretch] for stretch in stretches]
        rows = zip(*(stretch.products for stretch in stretches), strict=True)
        return [[dot(trust, cell) for cell in zip(*row, strict=True)] for row in rows]


def dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def _solve(products: Sequence[Vector]) -> Vector:
    """Gauss's elimination on the upper triangle. A column that adds nothing gets no weight."""
    rows = list(products[:-1])
    for place, pivot in enumerate(rows):
        if pivot[0] <= _DEPENDENT * abs(products[place][0]):
            rows[place] = [1.0]
            continue
        for step, lead in enumerate(pivot[1:-1], 1):
            if ratio := lead / pivot[0]:
                pairs = zip(rows[place + step], pivot[step:], strict=True)
                rows[place + step] = [value - ratio * above for value, above in pairs]
    weights: Vector = []
    for first, *rest in reversed(rows):
        weights.insert(0, (rest[-1] - dot(rest, weights)) / first if rest else 0.0)
    return weights
