"""Exact distributions over whole numbers, in integer weights."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count as counting
from itertools import islice
from math import comb, prod
from typing import NamedTuple

NEGLIGIBLE = 10**15
_Factor = tuple[int, Fraction, int]
"""(s, c, e) stands for (1 - c x^s)^e in a generating function."""


class Distribution(NamedTuple):
    """`weights[i] / total` is the exact chance of `lowest + i`.

    Exploding dice have no highest value: their weights stop where less than 1e-15 is left.
    """

    lowest: int
    weights: Sequence[int]
    total: int

    def weighted(self) -> Iterator[tuple[int, int]]:
        """Each possible value with its weight, lowest first."""
        return ((value, weight) for value, weight in enumerate(self.weights, self.lowest) if weight)

    def chances(self) -> dict[int, Fraction]:
        return {value: Fraction(weight, self.total) for value, weight in self.weighted()}

    def open_ends(self) -> tuple[bool, bool]:
        """Whether it may go on below its lowest value, and above its highest."""
        cut_short, faint = sum(self.weights) < self.total, self.total // 10**9
        return cut_short and self.weights[0] < faint, cut_short and self.weights[-1] < faint

    def shifted(self, by: int) -> "Distribution":
        return self._replace(lowest=self.lowest + by)

    def negated(self) -> "Distribution":
        return Distribution(1 - self.lowest - len(self.weights), self.weights[::-1], self.total)

    def plus(self, other: "Distribution") -> "Distribution":
        """The sum of two independent values. One long multiplication does the whole convolution."""
        total = self.total * other.total
        size, length = total.bit_length() // 8 + 1, len(self.weights) + len(other.weights) - 1
        packed = prod(
            int.from_bytes(b"".join(weight.to_bytes(size) for weight in each.weights))
            for each in (self, other)
        )
        return Distribution(self.lowest + other.lowest, unpacked(packed, size, length), total)


def unpacked(packed: int, size: int, length: int) -> list[int]:
    """The `length` weights that lie side by side in one number, `size` bytes each, the highest bytes first."""
    data = packed.to_bytes(size * length)
    return [int.from_bytes(data[at : at + size]) for at in range(0, len(data), size)]


def _series(first: int, factors: Sequence[_Factor]) -> Iterator[int]:
    """The coefficients of `first` times the factors, in a few operations each, however many the dice.

    With F the product, x F' = -sum(e s F c x^s / (1 - c x^s)), and each term is a running sum with stride s.
    """
    terms = [(deque([0] * s, s), c.numerator, c.denominator, -e * s) for s, c, e in factors]
    for k in counting():
        weight = sum(times * ahead[0] for ahead, _, _, times in terms) // k if k else first
        yield weight
        for ahead, over, under, _ in terms:
            ahead.append(weight + ahead[0] if over == under else (weight + ahead[0]) * over // under)


def _unbounded(
    lowest: int, factors: Sequence[_Factor], scale: Callable[[int], tuple[int, int]], length: int
) -> Distribution:
    """`scale(length)` gives a first weight and a total that keep so many weights whole."""
    while True:
        first, total = scale(length)
        weights, left, negligible = [], total, total // NEGLIGIBLE
        for weight in islice(_series(first, factors), length):
            weights.append(weight)
            if (left := left - weight) <= negligible:
                return Distribution(lowest, weights, total)
        length *= 2


@lru_cache(maxsize=16)
def of_sum(*dice: tuple[int, int]) -> Distribution:
    """The total of dice given as (count, sides)."""
    count, span = sum(n for n, _ in dice), sum(n * (sides - 1) for n, sides in dice)
    factors = [(1, Fraction(1), -count), *((sides, Fraction(1), n) for n, sides in dice)]
    half = list(islice(_series(1, factors), span // 2 + 1))
    return Distribution(count, half + half[: (span + 1) // 2][::-1], prod(sides**n for n, sides in dice))


@lru_cache(maxsize=4)
def of_exploding_sum(count: int, sides: int) -> Distribution:
    factors = [(1, Fraction(1), -count), (sides - 1, Fraction(1), count), (sides, Fraction(1, sides), -count)]

    def scale(length: int) -> tuple[int, int]:
        return sides ** (length // sides), sides ** (length // sides + count)

    return _unbounded(count, factors, scale, sides * (count * 2 // 3 + 6 + 50 // sides.bit_length()))


@lru_cache(maxsize=64)
def of_highest(count: int, sides: int, kept: int) -> Distribution:
    """The total of the highest dice, by the lowest die that is kept and how many lie above it."""
    weights = [0] * (kept * (sides - 1) + 1)
    for least in range(1, sides + 1):
        for above in range(kept if least < sides else 1):
            rest = count - above
            ways = sum(comb(rest, n) * (least - 1) ** (rest - n) for n in range(kept - above, rest + 1))
            ways *= comb(count, above)
            excess = of_sum((above, sides - least)).weighted() if above else [(0, 1)]
            for value, weight in excess:
                weights[kept * (least - 1) + value] += ways * weight
    return Distribution(kept, weights, sides**count)


@lru_cache(maxsize=256)
def of_pool(count: int, sides: int, successes: int) -> Distribution:
    failures = sides - successes
    weights = [comb(count, k) * successes**k * failures ** (count - k) for k in range(count + 1)]
    return Distribution(0, weights, sides**count)


@lru_cache(maxsize=256)
def of_exploding_pool(count: int, sides: int, successes: int) -> Distribution:
    """The top face is a success and adds a die, so each die ends on one of the other faces."""
    lowest, failures, plain = 0, sides - successes, successes - 1
    if not failures:
        lowest, failures, plain = count, plain, 0
    factors = [(1, Fraction(-plain, failures), count), (1, Fraction(1, sides), -count)]

    def scale(length: int) -> tuple[int, int]:
        return failures**count * sides**length, sides ** (count + length)

    return _unbounded(lowest, factors, scale, count + 32)
