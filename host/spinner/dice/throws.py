"""What can be thrown, and how its dice are scored."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from spinner.dice import distribution
from spinner.dice.distribution import Distribution

MOST_DICE = 1000


class Outcome(NamedTuple):
    """`natural` is `value` before any modifier. In odds, which stand for many throws, `dice` may be empty."""

    value: int
    natural: int
    dice: tuple[int, ...]


class Throw(ABC):
    """Dice with their scoring. `str(throw)` is its notation, such as `d20+8`."""

    @property
    def low_is_good(self) -> bool:
        """Whether panel 1, rather than panel 6, holds the best sixth."""
        return False

    @property
    def by_hand(self) -> bool:
        """Whether it can be thrown die by die. If not, only the panels can settle it."""
        return True

    @property
    def tally(self) -> str:
        """What `rank` is called ("total"), if a player may type that in place of several dice."""
        return ""

    @property
    def key(self) -> str:
        """Throws with one key have the same dice and ranks, so a deal of one serves the other."""
        return str(self)

    @abstractmethod
    def next_die(self, thrown: Sequence[int]) -> int:
        """The sides of the die to throw after `thrown`, or 0 when there is none left."""

    @abstractmethod
    def score(self, dice: Sequence[int]) -> Outcome: ...

    @abstractmethod
    def ranks(self) -> Distribution:
        """The distribution of `rank`."""

    @abstractmethod
    def outcome_ranked(self, rank: int) -> Outcome:
        """An outcome that stands for all those of one rank."""

    def rank(self, outcome: Outcome) -> int:
        """How good an outcome is: higher is better."""
        return outcome.natural

    def rank_of_tally(self, tally: int) -> int:
        """The rank of a typed `tally`, and the tally of a rank: itself, or its negative where low is good."""
        return tally

    def dice_due(self, thrown: Sequence[int]) -> list[Sequence[int]]:
        """The numbers on the sides of each die that must follow `thrown`, if none brings another."""
        dice, due = list(thrown), list[Sequence[int]]()
        while len(due) < MOST_DICE and (sides := self.next_die(dice)):
            due.append(range(1, sides + 1))
            dice.append(1)
        return due

    def modified(self, by: int) -> "Throw | None":
        """This throw with the table's own modifier, or None if it can take none."""
        return None

    def rescored(self, outcome: Outcome) -> Outcome:
        """This throw's own outcome for one of any throw with the same `key`."""
        return self.score(outcome.dice) if outcome.dice else self.outcome_ranked(self.rank(outcome))

    def sample(self, rng: Random) -> Outcome:
        dice: list[int] = []
        while sides := self.next_die(dice):
            dice.append(rng.randrange(sides) + 1)
        return self.score(dice)

    def caption(self, outcome: Outcome) -> str:
        """An outcome in about ten characters at most, for a panel."""
        return str(outcome.value)

    def written(self, dice: Sequence[int]) -> str:
        """The dice as text, showing how they count."""
        return " ".join(map(str, dice))


def dice_line(throw: Throw, outcome: Outcome, width: int = 40) -> str:
    """An outcome's dice in at most `width` characters; nothing if it has none."""
    line = throw.written(outcome.dice) if outcome.dice else ""
    return line if len(line) <= width else line[: width - 1].rstrip("0123456789") + "…"


def working(throw: Throw, outcome: Outcome, width: int = 40) -> str:
    """`dice_line`, followed by any modifier that was added to the dice."""
    line, bonus = dice_line(throw, outcome, width), outcome.value - outcome.natural
    # A test's value is only 1 or 0, and its line has the modifier already.
    if line and bonus and throw.caption(outcome) == str(outcome.value):
        return f"{line} {'+' if bonus > 0 else '-'} {abs(bonus)}"
    return line


class DieByDie(Random):
    """A source whose every draw is to be one die, so that a record can show it."""


def throw_dice(rng: Random, count: int, sides: int, explode: bool = False) -> list[int]:
    """As a rule the dice are the digits of one random number, since each call on the secure source is slow."""
    if isinstance(rng, DieByDie):
        dice = [rng.randrange(sides) + 1 for _ in range(count)]
    else:
        dice, digits = [], rng.randrange(sides**count)
        for _ in range(count):
            dice.append(digits % sides + 1)
            digits //= sides
    if explode and (extra := dice.count(sides)):
        dice += throw_dice(rng, extra, sides, explode)
    return dice


@lru_cache(maxsize=1024)
def _lone_die(face: int, bonus: int) -> Outcome:
    return Outcome(face + bonus, face, (face,))


def die_name(sides: int) -> str:
    """`d66` is tens and units, so the die with 66 sides is written with a nought."""
    return "d066" if sides == 66 else f"d{sides}"


def total_tally(bonus: int) -> str:
    return "total before the modifier" if bonus else "total"


@dataclass(frozen=True)
class Sum(Throw):
    """Dice added up, plus a modifier."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        dice = f"{self.count if self.count != 1 else ''}{die_name(self.sides)}"
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    @property
    def tally(self) -> str:
        return total_tally(self.bonus)

    @property
    def key(self) -> str:
        return f"{self.count if self.count != 1 else ''}d{self.sides}"

    def next_die(self, thrown: Sequence[int]) -> int:
        return self.sides if len(thrown) < self.count else 0

    def score(self, dice: Sequence[int]) -> Outcome:
        natural = sum(dice)
        return Outcome(natural + self.bonus, natural, tuple(dice))

    def ranks(self) -> Distribution:
        return distribution.of_sum((self.count, self.sides))

    def outcome_ranked(self, rank: int) -> Outcome:
        return Outcome(rank + self.bonus, rank, (rank,) if self.count == 1 else ())

    def modified(self, by: int) -> "Sum":
        return Sum(self.count, self.sides, self.bonus + by)

    def sample(self, rng: Random) -> Outcome:
        if self.count == 1:
            return _lone_die(rng.randrange(self.sides) + 1, self.bonus)
        return self.score(throw_dice(rng, self.count, self.sides))

    def written(self, dice: Sequence[int]) -> str:
        return "+".join(map(str, dice))


@dataclass(frozen=True)
class Pool(Throw):
    """Counts the dice at or over `target`, or with `low` at or under it. With `explode` a top face adds a die."""

    count: int
    sides: int
    target: int
    low: bool = False
    explode: bool = False

    def __str__(self) -> str:
        return self._spelled(die_name(self.sides))

    @property
    def key(self) -> str:
        return self._spelled(f"d{self.sides}")

    def _spelled(self, die: str) -> str:
        return f"{self.count}{die}{'!' * self.explode}{'<=' if self.low else '>='}{self.target}"

    @property
    def low_is_good(self) -> bool:
        return self.low

    @property
    def tally(self) -> str:
        if self.target == (1 if self.low else self.sides):
            return f"number of {self.target}s"
        return f"number of dice at {self.target} or {'under' if self.low else 'over'}"

    @property
    def _one_die(self) -> bool:
        """A lone die is ranked by its number, never by pass or fail."""
        return self.count == 1 and not self.explode

    def next_die(self, thrown: Sequence[int]) -> int:
        due = self.count + (thrown.count(self.sides) if self.explode else 0)
        return self.sides if len(thrown) < due else 0

    def _successes(self, dice: Sequence[int]) -> list[int]:
        target = self.target
        return [die for die in dice if die <= target] if self.low else [die for die in dice if die >= target]

    def score(self, dice: Sequence[int]) -> Outcome:
        one_face = self.target == (1 if self.low else self.sides)
        successes = dice.count(self.target) if one_face else len(self._successes(dice))
        return Outcome(successes, successes, tuple(dice))

    def rank(self, outcome: Outcome) -> int:
        if self._one_die:
            return self.sides + 1 - outcome.dice[0] if self.low else outcome.dice[0]
        return outcome.natural

    def ranks(self) -> Distribution:
        if self._one_die:
            return distribution.of_sum((1, self.sides))
        faces = self._successes(range(1, self.sides + 1))
        if self.explode and self.sides in faces:
            return distribution.of_exploding_pool(self.count, self.sides, len(faces))
        # A top face that explodes without succeeding is only a die thrown again.
        return distribution.of_pool(self.count, self.sides - self.explode, len(faces))

    def outcome_ranked(self, rank: int) -> Outcome:
        if self._one_die:
            return self.score((self.sides + 1 - rank if self.low else rank,))
        return Outcome(rank, rank, ())

    def modified(self, by: int) -> "Pool":
        return replace(self, count=min(max(0, self.count + by), MOST_DICE))

    def sample(self, rng: Random) -> Outcome:
        return self.score(throw_dice(rng, self.count, self.sides, self.explode))

    def written(self, dice: Sequence[int]) -> str:
        ordered = list(map(str, sorted(dice, reverse=not self.low)))
        if successes := len(self._successes(dice)):
            ordered[:successes] = [f"[{' '.join(ordered[:successes])}]"]
        return " ".join(ordered)


D6, D8, D20 = Sum(1, 6), Sum(1, 8), Sum(1, 20)
