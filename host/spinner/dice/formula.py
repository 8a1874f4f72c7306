"""An expression tree as a throw: how it is ranked onto the panels, and thrown die by die."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from random import Random

from spinner.dice.die import Source
from spinner.dice.distribution import Distribution
from spinner.dice.effort import Effort
from spinner.dice.throws import Outcome, Pool, Sum, Throw, total_tally
from spinner.dice.tree import (
    Add,
    Binding,
    Dice,
    Fallen,
    Node,
    Repeat,
    Several,
    Term,
    Test,
    added,
    less_modifier,
)

# A simple sum that keeps dice, or mixes exploding dice with others, is never refused within these.
_SURE_GROUPS, _SURE_DICE, _SURE_FACES = 4, 100, 1000


@dataclass(frozen=True)
class Formula(Throw):
    """Ranked by its number. Of several throws that is the first's, and the others fall as they may.

    A test is worth 1 or 0. Its outcome's `natural` is the total that was tested, by which it is ranked.
    """

    tree: Node

    def __str__(self) -> str:
        return str(self.tree)

    @cached_property
    def bonus(self) -> int:
        return self.tree.bonus if isinstance(self.tree, Add) else 0

    @cached_property
    def _dice(self) -> Node:
        """The tree without its modifier."""
        return replace(self.tree, bonus=0) if isinstance(self.tree, Add) else self.tree

    @cached_property
    def _parts(self) -> Sequence[Node]:
        return self._dice.parts if isinstance(self._dice, Several) else (self._dice,)

    @cached_property
    def test(self) -> Test | None:
        return self._parts[0] if isinstance(self._parts[0], Test) else None

    @cached_property
    def _sign(self) -> int:
        return -1 if self.test and self.test.target.low else 1

    @property
    def key(self) -> str:
        """In kept luck, `d66` is the die with 66 sides."""
        return re.sub(r"d66(?![0-9])", "d6:6", str(self._dice)).replace("d066", "d66")

    @property
    def low_is_good(self) -> bool:
        lead = self._parts[0]
        target = self.test.target if self.test else lead.scoring.success if isinstance(lead, Dice) else None
        return target is not None and target.low

    @property
    def tally(self) -> str:
        if isinstance(self.tree, Several | Repeat):
            return ""
        if self.test:
            return "total with its modifier" if less_modifier(self.test.total)[1] else "total"
        return total_tally(self.bonus) if self.tree.binding >= Binding.SUM else "final count"

    def rank_of_tally(self, tally: int) -> int:
        return tally * self._sign

    def dice_due(self, thrown: Sequence[int]) -> list[Sequence[int]]:
        self._dice.roll(source := Source(thrown))
        return source.due

    def next_die(self, thrown: Sequence[int]) -> int:
        return len(due[0]) if (due := self.dice_due(thrown)) else 0

    def score(self, dice: Sequence[int]) -> Outcome:
        return self._outcome(Source(dice))

    def sample(self, rng: Random) -> Outcome:
        return self._outcome(Source(rng=rng))

    def _outcome(self, source: Source) -> Outcome:
        fallen = self._dice.roll(source)
        lead = fallen.parts[0] if isinstance(self.tree, Several) else fallen
        return Outcome(lead.value + self.bonus, _number(self._parts[0], lead), tuple(source.dice))

    def rank(self, outcome: Outcome) -> int:
        return outcome.natural * self._sign

    def outcome_ranked(self, rank: int) -> Outcome:
        natural = rank * self._sign
        return Outcome(int(natural in self.test.target) if self.test else natural + self.bonus, natural, ())

    def ranks(self) -> Distribution:
        return self._ranks

    @cached_property
    def _ranks(self) -> Distribution:
        effort = Effort(inf) if self.is_simple_sum else Effort()
        for other in self._parts[1:]:
            other.odds(effort)  # They are shown beside the first's, so they too must be within reach.
        odds = (self.test.total if self.test else self._parts[0]).odds(effort)
        return odds if self._sign > 0 else odds.negated()

    @property
    def is_simple_sum(self) -> bool:
        """Dice added up, each group of which may keep some or else explode, of a size that always has odds."""
        terms = self.tree.terms if isinstance(self.tree, Add) else (Term(False, self.tree),)
        dice = [node for minus, node in terms if isinstance(node, Dice) and _is_simple(node, minus)]
        if len(dice) < len(terms):
            return False
        return not any(each.scoring.cuts or (each.die.explode and len(dice) > 1) for each in dice) or (
            len(dice) <= _SURE_GROUPS
            and sum(each.count for each in dice) <= _SURE_DICE
            and sum(each.count * each.die.sides for each in dice) <= _SURE_FACES
        )

    def modified(self, by: int) -> "Formula | None":
        total = self.tree.total if isinstance(self.tree, Test) else self.tree
        if isinstance(total, Several | Repeat) or total.binding < Binding.SUM:
            return None
        total = added([Term(False, total)], by)
        return Formula(replace(self.tree, total=total) if isinstance(self.tree, Test) else total)

    def caption(self, outcome: Outcome) -> str:
        if isinstance(self.tree, Several) and outcome.dice:
            fallen = self.tree.roll(Source(outcome.dice))
            caption = ", ".join(map(str, map(_number, self._parts, fallen.parts)))
            if len(caption) <= 10:
                return caption
        return str(outcome.natural + self.bonus)

    def written(self, dice: Sequence[int]) -> str:
        return (self.tree.total if isinstance(self.tree, Test) else self._dice).roll(Source(dice)).text


def _number(node: Node, fallen: Fallen) -> int:
    return fallen.parts[0].value if isinstance(node, Test) else fallen.value


def _is_simple(dice: Dice, minus: bool) -> bool:
    if dice.scoring.success:
        return False
    if dice.scoring.cuts:
        return dice.die.plain and len(dice.scoring.cuts) == 1
    return dice.die.plain or (dice.die.simply_explodes and not minus)


def throw_of(tree: Node) -> Throw:
    """A `Sum` or a `Pool` where that says it all."""
    formula, (dice, bonus) = Formula(tree), less_modifier(tree)
    if not isinstance(dice, Dice):
        return formula
    die, target = dice.die, None if bonus else dice.scoring.only_target
    if dice.plain:
        return Sum(dice.count, die.sides, bonus)
    simple = die.plain or (die.simply_explodes and not die.compound)
    if simple and target and target.comparison != "=" and target.number in die.faces:
        return Pool(dice.count, die.sides, target.number, target.low, die.explode is not None)
    return formula
