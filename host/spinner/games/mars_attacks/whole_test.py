"""The throw that settles a whole test with one spin: both pools, and the nerve of those who would see a death."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from spinner.dice import D8, Distribution, Outcome, Pool, Throw


class Parts(NamedTuple):
    attack: Sequence[int]
    defence: Sequence[int]
    nerve: tuple[int, ...]


@lru_cache(maxsize=256)
def _margins(attack: Pool, defence: Pool) -> Distribution:
    return attack.ranks().plus(defence.ranks().negated())


@dataclass(frozen=True)
class WholeTest(Throw):
    """Its value is the attacker's successes less the defender's. The `nerve` dice count only after a death.

    The attacker's dice come last, so the parts can be told apart however many dice the table adds to them.
    """

    attack: Pool
    defence: Pool
    nerve: int = 0

    def __str__(self) -> str:
        return f"{self.attack} v {self.defence}"

    @property
    def key(self) -> str:
        return f"{self} and {self.nerve}d8"

    @property
    def by_hand(self) -> bool:
        return False

    def parts(self, dice: Sequence[int]) -> Parts:
        start, end = self.nerve, self.nerve + self.defence.count
        while exploded := dice[start:end].count(self.defence.sides):
            start, end = end, end + exploded
        return Parts(dice[end:], dice[self.nerve : end], tuple(dice[: self.nerve]))

    def next_die(self, thrown: Sequence[int]) -> int:
        parts = self.parts(thrown)
        return self.defence.next_die(parts.defence) or self.attack.next_die(parts.attack)

    def score(self, dice: Sequence[int]) -> Outcome:
        parts = self.parts(dice)
        margin = self.attack.score(parts.attack).value - self.defence.score(parts.defence).value
        return Outcome(margin, margin, tuple(dice))

    def sample(self, rng: Random) -> Outcome:
        nerve = tuple([D8.sample(rng).value for _ in range(self.nerve)]) if self.nerve else ()
        defence, attack = self.defence.sample(rng), self.attack.sample(rng)
        margin = attack.value - defence.value
        return Outcome(margin, margin, nerve + defence.dice + attack.dice)

    def ranks(self) -> Distribution:
        return _margins(self.attack, self.defence)

    def outcome_ranked(self, rank: int) -> Outcome:
        return Outcome(rank, rank, ())

    def modified(self, by: int) -> "WholeTest":
        return replace(self, attack=self.attack.modified(by))

    def written(self, dice: Sequence[int]) -> str:
        parts = self.parts(dice)
        return f"{self.attack.written(parts.attack)} v {self.defence.written(parts.defence)}"
