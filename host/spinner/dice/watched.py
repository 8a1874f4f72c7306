"""A throw that also notes whether enough of its dice show one face: two 6s, or more than half 1s."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb
from random import Random

from spinner.dice.distribution import Distribution
from spinner.dice.effort import Effort, NoOddsError
from spinner.dice.formula import throw_of
from spinner.dice.throws import Outcome, Throw
from spinner.dice.tree import Dice, Node, Term, added, less_modifier
from spinner.errors import SpinnerError


@dataclass(frozen=True)
class Watched(Throw):
    """Ranked by its score, and then by the watch: a high face is lucky to see, and a low one unlucky.

    An outcome that stands for a rank has, for its dice, just enough of the face if it was seen, or else none.
    """

    dice: Dice
    bonus: int
    face: int
    least: int

    @classmethod
    def of(cls, tree: Node, face: int, least: int | None) -> "Watched":
        dice, bonus = less_modifier(tree)
        if not (isinstance(dice, Dice) and dice.die.plain and dice.die.sides > 1 and face in dice.die.faces):
            raise SpinnerError(
                f"To watch for a {face}, throw one kind of plain dice that show it, as in 3d6kh1."
            )
        watched = cls(dice, bonus, face, dice.count // 2 + 1 if least is None else least)
        try:
            watched.ranks()
        except NoOddsError:
            raise SpinnerError("Its exact odds would take too long. Throw fewer dice.") from None
        return watched

    @cached_property
    def _plain(self) -> Throw:
        return throw_of(added([Term(False, self.dice)], self.bonus))

    def __str__(self) -> str:
        return str(self._plain)

    @property
    def key(self) -> str:
        return f"{self.dice} with {self.least} of {self.face}"

    @property
    def low_is_good(self) -> bool:
        return self._plain.low_is_good

    @property
    def _lucky(self) -> bool:
        return 2 * self.face > self.dice.die.sides

    def seen(self, outcome: Outcome) -> bool:
        return outcome.dice.count(self.face) >= self.least

    def _rank(self, score: int, showing: int) -> int:
        return 2 * score + ((showing >= self.least) == self._lucky)

    def rank(self, outcome: Outcome) -> int:
        return self._rank(outcome.natural, outcome.dice.count(self.face))

    def next_die(self, thrown: Sequence[int]) -> int:
        return self._plain.next_die(thrown)

    def score(self, dice: Sequence[int]) -> Outcome:
        return self._plain.score(dice)

    def sample(self, rng: Random) -> Outcome:
        return self._plain.sample(rng)

    def ranks(self) -> Distribution:
        return self._ranks

    @cached_property
    def _ranks(self) -> Distribution:
        effort, count, sides = Effort(), self.dice.count, self.dice.die.sides
        watched = Distribution(self.face, [1], 1)
        other = effort.tallied(Counter(face for face in self.dice.die.faces if face != self.face), sides - 1)
        cases = []
        for showing in range(count + 1):
            scores = self.dice.scoring.odds(effort, [(watched, showing), (other, count - showing)])
            chance = Fraction(comb(count, showing) * (sides - 1) ** (count - showing), sides**count)
            doubled = effort.mapped(scores, lambda score: 2 * score)
            cases.append((chance, doubled.shifted(self._rank(0, showing))))
        return effort.mixed(cases)

    def outcome_ranked(self, rank: int) -> Outcome:
        score, luckier = divmod(rank, 2)
        return Outcome(score + self.bonus, score, (self.face,) * self.least * (luckier == self._lucky))

    def written(self, dice: Sequence[int]) -> str:
        return self._plain.written(dice)
