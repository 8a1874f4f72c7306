"""The odds of a battle, and the throw that settles a whole one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, fsum
from random import Random
from typing import TypeVar

from spinner.dice import Distribution, Outcome, Pool, Throw

_N = TypeVar("_N", float, Fraction)


@lru_cache(maxsize=128)
def volley(attack_dice: int) -> Pool:
    """A d6 for each attack die, of which every 1 is a hit."""
    return Pool(attack_dice, 6, 1, low=True)


def margins(eloi: int, morlocks: int, hit: _N, scored: int | None = None) -> list[_N]:
    """The chance of each end, from the Morlocks keeping all their dice to the Eloi keeping all theirs.

    With `scored`, the Eloi have made so many hits in this volley and the Morlocks have yet to throw.

    Trying every pair of results in every state would take n^4 steps. This takes n^3 by throwing the Morlocks'
    dice one at a time: `falling[b][k]` is the chance of being, in the present row of Eloi strength, in the middle
    of a volley that leaves the Morlocks b, with k of their dice still to throw.
    """
    miss, none = 1 - hit, hit * 0
    misses = [miss**n for n in range(eloi + morlocks + 1)]
    falling = [[none] * (morlocks + 1) for _ in range(morlocks + 1)]
    if scored is None:
        falling[morlocks][0] += 1
    else:
        falling[max(0, morlocks - scored)][morlocks] += 1
    eloi_keep = []
    for a in range(eloi, 0, -1):
        hits = [comb(a, n) * hit**n * misses[a - n] for n in range(a + 1)] + [none] * morlocks
        at_least = list(accumulate(reversed(hits)))[::-1]
        volleys = [none] * (morlocks + 1)  # How many are fought at (a, b), on average.
        for b in range(morlocks, -1, -1):
            due, losses = falling[b], hits if b else at_least
            due[b:] = [
                was + fought * loss for was, fought, loss in zip(due[b:], volleys[b:], losses, strict=False)
            ]
            arrived = sum([chance * all_miss for chance, all_miss in zip(due, misses, strict=False)], none)
            if b:
                volleys[b] = arrived / (1 - misses[a + b])
                due[b] += volleys[b] * hits[0]
            else:
                eloi_keep.append(arrived)
            reaching = none
            for k in range(morlocks, -1, -1):
                reaching, due[k] = due[k] + miss * reaching, hit * reaching
    return [sum(due, none) for due in reversed(falling)] + eloi_keep[::-1]


@lru_cache(maxsize=512)
def _margins(eloi: int, morlocks: int, scored: int | None) -> list[float]:
    return margins(eloi, morlocks, 1 / 6, scored)


def chances(eloi: int, morlocks: int, first: tuple[int, int] | None = None) -> tuple[float, float, float]:
    """The chances that the Eloi win, that the Morlocks do, and that nobody does.

    In the middle of a volley, `first` is the seat that has thrown, and its hits.
    """
    seat, scored = first or (0, None)
    ends = _margins(morlocks, eloi, scored)[::-1] if seat else _margins(eloi, morlocks, scored)
    return fsum(ends[morlocks + 1 :]), fsum(ends[:morlocks]), ends[morlocks]


def _after(eloi: int, morlocks: int, dice: Sequence[int]) -> tuple[int, int]:
    """The strengths after a volley whose dice are the Eloi's and then the Morlocks'."""
    hits = volley(eloi).score(dice[:eloi]).value, volley(morlocks).score(dice[eloi:]).value
    return max(0, eloi - hits[1]), max(0, morlocks - hits[0])


@dataclass(frozen=True)
class WholeBattle(Throw):
    """Every volley's dice in turn. Its value is the Eloi's surviving attack dice less the Morlocks'."""

    eloi: int
    morlocks: int
    names: tuple[str, ...]

    def __str__(self) -> str:
        return f"battle {self.eloi} v {self.morlocks}"

    @property
    def by_hand(self) -> bool:
        return False

    def course(self, dice: Sequence[int]) -> Iterator[tuple[int, int]]:
        """The strengths at the start, and after each volley that `dice` complete."""
        strengths, start = (self.eloi, self.morlocks), 0
        yield strengths
        while all(strengths) and (end := start + sum(strengths)) <= len(dice):
            strengths, start = _after(*strengths, dice[start:end]), end
            yield strengths

    def next_die(self, thrown: Sequence[int]) -> int:
        *_, strengths = self.course(thrown)
        return 6 if all(strengths) else 0

    def score(self, dice: Sequence[int]) -> Outcome:
        *_, (eloi, morlocks) = self.course(dice)
        return Outcome(eloi - morlocks, eloi - morlocks, tuple(dice))

    def sample(self, rng: Random) -> Outcome:
        eloi, morlocks = self.eloi, self.morlocks
        dice: tuple[int, ...] = ()
        while eloi and morlocks:
            thrown = volley(eloi + morlocks).sample(rng).dice
            eloi, morlocks = _after(eloi, morlocks, thrown)
            dice += thrown
        return Outcome(eloi - morlocks, eloi - morlocks, dice)

    def ranks(self) -> Distribution:
        ends = _margins(self.eloi, self.morlocks, None)
        weights = [max(1, round(chance * 2**80)) for chance in ends]
        return Distribution(-self.morlocks, weights, sum(weights))

    def outcome_ranked(self, rank: int) -> Outcome:
        return Outcome(rank, rank, ())

    def caption(self, outcome: Outcome) -> str:
        margin = outcome.value
        return f"{self.names[margin < 0][:8]} +{abs(margin)}" if margin else "nobody"

    def written(self, dice: Sequence[int]) -> str:
        """The strengths volley by volley, less the volleys in which all missed."""
        return " → ".join(dict.fromkeys(f"{eloi}:{morlocks}" for eloi, morlocks in self.course(dice)))
