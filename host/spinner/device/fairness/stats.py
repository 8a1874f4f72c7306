"""The few statistics that the report needs. Each test returns a p-value."""

import cmath
import math
from collections.abc import Callable, Sequence
from statistics import NormalDist


def chi_square_tail(statistic: float, degrees: int) -> float:
    """P(X > statistic), by the finite series for whole degrees of freedom."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = degrees % 2
    powers = (step + odd / 2 for step in range(degrees // 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, series + odd * math.erfc(math.sqrt(half)))


def equal_shares(counts: Sequence[int]) -> float:
    """Pearson's test that every outcome is equally likely."""
    expected = sum(counts) / len(counts)
    return chi_square_tail(sum((count - expected) ** 2 for count in counts) / expected, len(counts) - 1)


def independence(table: Sequence[Sequence[int]]) -> float:
    """Pearson's test that a table's column does not depend on its row. Empty rows and columns drop out."""
    rows = [row for row in table if any(row)]
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    if len(rows) < 2 or len(columns) < 2:
        return 1.0
    total = sum(map(sum, rows))
    statistic = 0.0
    for column in columns:
        for row, count in zip(rows, column, strict=True):
            expected = sum(row) * sum(column) / total
            statistic += (count - expected) ** 2 / expected
    return chi_square_tail(statistic, (len(rows) - 1) * (len(columns) - 1))


def even_round_the_circle(turns: Sequence[float]) -> float:
    """Rayleigh's test summed over two harmonics: a heavy side shows in one, a bent rotor in the other."""
    points = [cmath.rect(1, math.tau * turn) for turn in turns]
    power = abs(sum(points)) ** 2 + abs(sum(point * point for point in points)) ** 2
    return chi_square_tail(2 * power / len(points), 4)


def noncentrality(degrees: int, level: float, power: float) -> float:
    """How far from fair a chi-square statistic must be pushed to fail a test at `level` that often."""
    limit = _root(lambda statistic: level - chi_square_tail(statistic, degrees))

    def caught(push: float) -> float:
        # A noncentral chi-square is a Poisson mixture of central ones.
        weights = (math.exp(-push / 2) * (push / 2) ** n / math.factorial(n) for n in range(60))
        return sum(weight * chi_square_tail(limit, degrees + 2 * n) for n, weight in enumerate(weights))

    return _root(lambda push: caught(push) - power)


def jackknife_variance(without_each: Sequence[complex]) -> float:
    """Of an estimate, from its values with each sample left out in turn."""
    mean = sum(without_each) / len(without_each)
    return (1 - 1 / len(without_each)) * sum(abs(value - mean) ** 2 for value in without_each)


def student_limit(confidence: float, degrees: int) -> float:
    """The bound that Student's t stays within that often, either way, by Cornish and Fisher's series."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / degrees**power for power, term in enumerate(terms))


def _root(rising: Callable[[float], float]) -> float:
    low, high = 0.0, 50.0
    while high - low > 1e-4:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return high
