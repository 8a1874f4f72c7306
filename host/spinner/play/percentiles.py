"""How lucky a run of throws was, and whether that is evidence against the dice.

Lay a throw's outcomes along the line from 0 to 1, worst first, each as wide as its chance. A fair throw is then a
uniform point, whatever the dice and whatever came before, of which we see only the stretch that it fell in. So a d20
and a pool of 56 weigh the same, and their sum can be set against a sum of uniform points.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, comb, exp, expm1, factorial, floor, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

_REACH = NormalDist().inv_cdf(0.975)
_MOST_EXACT = 20
"""Beyond so many throws, the normal curve is within 0.2 of a percentile point."""
_TILTS = (-50, -12, -4, -1.5, -0.6, 0.6, 1.5, 4, 12, 50)
"""Loaded dice, with density in proportion to exp(tilt * point): from blatant to what takes 1,000 throws to see."""
_OVERWHELMING = 100.0


class Place(NamedTuple):
    """The chances of a worse outcome than the one thrown, and of an equal one."""

    worse: float
    equal: float

    @property
    def better(self) -> float:
        return max(0.0, 1 - self.worse - self.equal)

    def reversed(self) -> "Place":
        """As the opponent sees it."""
        return Place(self.better, self.equal)


@dataclass(frozen=True)
class Percentile:
    """The percentage of fair runs that are less lucky, with ties split evenly.

    Were the ties broken by lot, it would lie from `low` to `high` 19 times in 20.
    """

    value: float
    low: float
    high: float

    def words(self, noun: str = "") -> str:
        """Such as 82nd (74-88), with the range rounded outwards."""
        value = min(max(_rounded(self.value, round), 0.1), 99.9)
        ending = "th" if 10 < value < 14 else {"1": "st", "2": "nd", "3": "rd"}.get(f"{value:g}"[-1], "th")
        span = f"({min(_rounded(self.low, floor), value):g}-{max(_rounded(self.high, ceil), value):g})"
        return " ".join(filter(None, (f"{value:g}{ending}", noun, span)))


def _rounded(value: float, how: Callable[[float], int]) -> float:
    """To a whole number, or near the ends to a tenth."""
    steps = 1 if 1 <= value <= 99 else 10
    return how(round(value * steps, 6)) / steps


def percentiles(places: Sequence[Place], counts: Iterable[int]) -> list[Percentile]:
    """As they stood after each of these numbers of throws."""
    leads = list(accumulate(place.worse + (place.equal - 1) / 2 for place in places))
    ties = list(accumulate(place.equal**2 for place in places))
    widths = list(accumulate(place.equal for place in places))
    return [_percentile(n, leads[n - 1], ties[n - 1], widths[n - 1]) for n in counts]


def _percentile(count: int, lead: float, ties: float, width: float) -> Percentile:
    reach = min(_REACH * sqrt(ties / 12), width / 2)
    # The middles of wide stretches vary less than points do. A lone throw stays at its middle.
    stretched = lead / sqrt(1 - ties / count * (1 - 1 / count))
    value = min(max(stretched, lead - reach), lead + reach)
    return Percentile(*(100 * _share_below(count, each) for each in (value, lead - reach, lead + reach)))


def _share_below(count: int, lead: float) -> float:
    """The chance that `count` uniform points add up to less than `lead` over their mean (Irwin and Hall)."""
    if count > _MOST_EXACT:
        return NormalDist(0, sqrt(count / 12)).cdf(lead)
    total = max(0.0, count / 2 - abs(lead))
    terms = ((-1) ** k * comb(count, k) * (total - k) ** count for k in range(floor(total) + 1))
    tail = float(sum(terms)) / factorial(count)
    return tail if lead < 0 else 1 - tail


def evidence(places: Sequence[Place]) -> float:
    """How many times likelier the throws are with loaded dice than with fair ones.

    With fair dice this is a martingale, so it ever reaches N in at most one run of N (Ville's inequality). That holds
    with ties, with few throws, and however the run came to stop, which a test of the percentile would not: games end,
    and players concede or ask for a report, because of their luck.
    """
    logs = (sum(_log_ratio(place, tilt) for place in places) for tilt in _TILTS)
    return sum(exp(min(each, _OVERWHELMING)) for each in logs) / len(_TILTS)


def _log_ratio(place: Place, tilt: float) -> float:
    spread = tilt * place.equal
    return tilt * place.worse + log((expm1(spread) / spread if spread else 1) * tilt / expm1(tilt))
