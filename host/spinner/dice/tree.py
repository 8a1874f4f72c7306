"""The expression tree. Each node can be thrown, gives its exact odds, and writes itself as notation and in words."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from math import comb
from operator import floordiv, mod, mul
from typing import NamedTuple

from spinner.dice.die import Condition, Die, Source, spoken
from spinner.dice.distribution import NEGLIGIBLE, Distribution
from spinner.dice.effort import Effort, NoOddsError, rounded
from spinner.dice.scoring import Scoring


class Binding(IntEnum):
    """How tightly a node's notation holds together. One that is looser than its place needs brackets."""

    CHAIN, TEST, SUM, PRODUCT, WHOLE = range(5)


class Fallen(NamedTuple):
    """`natural` is the face of the one d20 that counts, or 0. `parts` are those of a node made of whole throws."""

    value: int
    text: str
    natural: int = 0
    parts: tuple["Fallen", ...] = ()


class Node(ABC):
    @property
    def binding(self) -> Binding:
        return Binding.WHOLE

    @abstractmethod
    def roll(self, source: Source) -> Fallen: ...

    @abstractmethod
    def odds(self, effort: Effort) -> Distribution: ...

    @abstractmethod
    def words(self) -> str: ...

    def within(self, binding: Binding, text: str | None = None) -> str:
        """Its notation, or other `text` about it, fit to stand in a place that binds so tightly."""
        text = str(self) if text is None else text
        return f"({text})" if self.binding < binding else text


@dataclass(frozen=True)
class Number(Node):
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, source: Source) -> Fallen:
        return Fallen(self.value, str(self))

    def odds(self, effort: Effort) -> Distribution:
        return Distribution(self.value, [1], 1)

    def words(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Dice(Node):
    """Dice of one kind: `4d6kh3`, `10d10!>=8`."""

    count: int
    die: Die
    scoring: Scoring = field(default_factory=Scoring)

    def __str__(self) -> str:
        die = self.die.spelled(bang=not str(self.scoring).startswith("="))  # != has two readings.
        return f"{self.count if self.count != 1 or self.scoring.success else ''}{die}{self.scoring}"

    @property
    def binding(self) -> Binding:
        return Binding.TEST if self.scoring.success else Binding.WHOLE

    @cached_property
    def lone(self) -> bool:
        """Whether just one die counts."""
        fixed = self.scoring.keeps or not self.die.multiplies
        return fixed and len(self.scoring.window(self.count)) == 1

    @cached_property
    def has_natural(self) -> bool:
        return self.lone and self.die.sides == 20 and not self.die.explode

    @property
    def plain(self) -> bool:
        return self.die.plain and self.scoring == Scoring()

    def words(self) -> str:
        lone = self.lone or (self.count == 1 and self.scoring == Scoring())
        return self.scoring.words(self.die.words(self.count), lone=lone)

    def roll(self, source: Source) -> Fallen:
        values, texts = self.die.throw(source, self.count)
        value, text, kept = self.scoring.apply(values, texts, " " if self.die.kind == "dF" else "+")
        return Fallen(value, text, values[kept[0]] if self.has_natural else 0)

    def odds(self, effort: Effort) -> Distribution:
        die, scoring, window = self.die, self.scoring, self.scoring.window(self.count)
        effort.throw(self.count * die.mean_throws())
        if self.plain:
            return effort.sum_of((self.count, die.sides))
        if die.simply_explodes and scoring == Scoring():
            return effort.exploding_sum(self.count, die.sides)
        if not scoring.cuts or (len(window) == self.count and not (die.multiplies or die.plain)):
            return effort.repeated(die.odds(effort, scoring.worth), self.count)
        if die.plain and not scoring.success and not window.start:
            totals = effort.highest(self.count, die.sides, len(window))
            return totals._replace(weights=totals.weights[::-1]) if scoring.low else totals
        if die.multiplies:
            return self._kept_among_extras(effort)
        return scoring.odds(effort, [(die.odds(effort, int), self.count)])

    def _kept_among_extras(self, effort: Effort) -> Distribution:
        """In the end `count` dice have not exploded, and any number have."""
        cold, hot = (
            effort.mapped(effort.tallied(side, side.total()), self.die.limited) for side in self.die.landings
        )
        heat = Fraction(hot.total, cold.total + hot.total)
        cases, left = list[tuple[Fraction, Distribution]](), Fraction(1)
        while left * NEGLIGIBLE > 1:
            extras = len(cases)
            effort.spend(20 + extras)
            chance = comb(self.count + extras - 1, extras) * heat**extras * (1 - heat) ** self.count
            cases.append((chance, self.scoring.odds(effort, [(cold, self.count), (hot, extras)])))
            left -= chance
        # Where just so many are kept, yet more explosions change nothing that could be seen.
        return effort.mixed([*cases, (left, cases[-1][1])] if self.scoring.keeps else cases)


@dataclass(frozen=True)
class Group(Node):
    """Whole throws that are kept, dropped or counted as dice are: `{d8!,d6!}kh1`."""

    members: tuple[Node, ...]
    scoring: Scoring

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{self.scoring}"

    @property
    def binding(self) -> Binding:
        return Binding.TEST if self.scoring.success else Binding.WHOLE

    @property
    def lone(self) -> bool:
        return len(self.scoring.window(len(self.members))) == 1

    def words(self) -> str:
        members = " and ".join(member.within(Binding.WHOLE, member.words()) for member in self.members)
        return self.scoring.words(members, lone=self.lone)

    def roll(self, source: Source) -> Fallen:
        fallen = [member.roll(source) for member in self.members]
        value, text, kept = self.scoring.apply(
            [f.value for f in fallen], [f"{{{f.text}}}" for f in fallen], "+"
        )
        return Fallen(value, text, _one_natural(fallen[at] for at in kept))

    def odds(self, effort: Effort) -> Distribution:
        return self.scoring.odds(
            effort, [(node.odds(effort), n) for node, n in Counter(self.members).items()]
        )


class Term(NamedTuple):
    minus: bool
    node: Node


@dataclass(frozen=True)
class Add(Node):
    """Terms added or taken away, and a modifier. Make one with `added`."""

    terms: tuple[Term, ...]
    bonus: int = 0

    def __str__(self) -> str:
        return self._joined(
            f"{'-' if minus else '+'}{node.within(Binding.PRODUCT)}" for minus, node in self.terms
        )

    def _joined(self, signed: Iterable[str]) -> str:
        return "".join(signed).removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def binding(self) -> Binding:
        return Binding.SUM

    def words(self) -> str:
        terms = [(minus, node.within(Binding.WHOLE, node.words())) for minus, node in self.terms]
        terms += [(self.bonus < 0, str(abs(self.bonus)))] * bool(self.bonus)
        return ", ".join(f"{'minus' if minus else 'plus'} {text}" for minus, text in terms).removeprefix(
            "plus "
        )

    def roll(self, source: Source) -> Fallen:
        value, texts, gained = self.bonus, list[str](), list[Fallen]()
        for minus, node in self.terms:
            fallen = node.roll(source)
            value += -fallen.value if minus else fallen.value
            gained += [] if minus else [fallen]
            if isinstance(node, Dice) and node.die.kind == "dF" and (minus or texts):
                texts.append(f"{'-' if minus else '+'}({fallen.text})")
            elif minus and isinstance(node, Dice) and not node.scoring.success:
                texts.append(f"+{fallen.text}".replace("+", "-"))
            else:
                texts.append(f"{'-' if minus else '+'}{node.within(Binding.PRODUCT, fallen.text)}")
        return Fallen(value, self._joined(texts), _one_natural(gained))

    def odds(self, effort: Effort) -> Distribution:
        parts, plain, taken = [], [], 0
        for minus, node in self.terms:
            if isinstance(node, Dice) and node.plain:
                effort.throw(node.count)
                plain.append((node.count, node.die.sides))
                # Taking a die away is adding one and taking away its sides + 1.
                taken += minus * node.count * (node.die.sides + 1)
            else:
                parts.append(node.odds(effort).negated() if minus else node.odds(effort))
        return effort.added([*parts, effort.sum_of(*plain)] if plain else parts).shifted(self.bonus - taken)


def added(terms: Iterable[Term], bonus: int = 0) -> Node:
    """The simplest node for a sum: sums within it are opened, and its numbers join the modifier."""
    flat: list[Term] = []
    for minus, node in terms:
        if isinstance(node, Number):
            node = Add((), node.value)
        if isinstance(node, Add):
            flat += [Term(minus != inner.minus, inner.node) for inner in node.terms]
            bonus += -node.bonus if minus else node.bonus
        else:
            flat.append(Term(minus, node))
    if not flat:
        return Number(bonus)
    return flat[0].node if len(flat) == 1 and not flat[0].minus and not bonus else Add(tuple(flat), bonus)


def less_modifier(node: Node) -> tuple[Node, int]:
    """A node without its modifier, and that modifier."""
    return (added(node.terms), node.bonus) if isinstance(node, Add) else (node, 0)


def _one_natural(counted: Iterable[Fallen]) -> int:
    naturals = [fallen.natural for fallen in counted if fallen.natural]
    return naturals[0] if len(naturals) == 1 else 0


class Operator(NamedTuple):
    notation: str
    words: str
    rule: Callable[[int, int], int]


TIMES = Operator("{}*{}", "{}, times {}", mul)
DOWN = Operator("{}/{}", "{}, divided by {} and rounded down", floordiv)
UP = Operator("ceil({}/{})", "{}, divided by {} and rounded up", lambda a, b: -(-a // b))
REMAINDER = Operator("{}%{}", "the remainder of {} divided by {}", mod)


@dataclass(frozen=True)
class Product(Node):
    left: Node
    operator: Operator
    right: Node

    def __str__(self) -> str:
        return self.operator.notation.format(
            self.left.within(Binding.PRODUCT), self.right.within(Binding.WHOLE)
        )

    @property
    def binding(self) -> Binding:
        return Binding.PRODUCT

    def words(self) -> str:
        return self.operator.words.format(
            *(n.within(Binding.WHOLE, n.words()) for n in (self.left, self.right))
        )

    def roll(self, source: Source) -> Fallen:
        left, right = self.left.roll(source), self.right.roll(source)
        texts = (side.text if side.text.isdecimal() else f"({side.text})" for side in (left, right))
        return Fallen(self.operator.rule(left.value, right.value), self.operator.notation.format(*texts))

    def odds(self, effort: Effort) -> Distribution:
        try:
            return effort.paired(self.left.odds(effort), self.right.odds(effort), self.operator.rule)
        except ZeroDivisionError:
            raise NoOddsError("it could divide by 0. Divide by something else, as in 8d6/2.") from None


@dataclass(frozen=True)
class Test(Node):
    """Worth 1 if a total meets its target, or else 0: `d20+5 vs 15`."""

    total: Node
    target: Condition

    def __str__(self) -> str:
        total = self.total.within(Binding.TEST if isinstance(self.total, Dice | Group) else Binding.SUM)
        return f"{total} {self.target.versus}"

    @property
    def binding(self) -> Binding:
        return Binding.TEST

    def words(self) -> str:
        return f"{self.total.words()}: a success if that comes to {self.target.words()}"

    def roll(self, source: Source) -> Fallen:
        total = self.total.roll(source)
        return Fallen(
            int(total.value in self.target), f"{total.text} {self.target.versus}", total.natural, (total,)
        )

    def odds(self, effort: Effort) -> Distribution:
        return effort.mapped(self.total.odds(effort), lambda total: int(total in self.target))


@dataclass(frozen=True)
class Chain(Node):
    """`each` is thrown once for every point of `first`. If it is a `save`, the dice that fail go on."""

    first: Node
    each: Node
    save: bool = False

    def __str__(self) -> str:
        each = self.each.within(Binding.TEST if isinstance(self.each, Dice) else Binding.SUM)
        return f"{self.first} then {'save ' * self.save}{each[1:] if each.startswith('1d') else each}"

    @property
    def binding(self) -> Binding:
        return Binding.CHAIN

    @cached_property
    def counted(self) -> Node:
        """`each`, as what it passes on."""
        each = self.each
        if self.save and isinstance(each, Dice) and each.scoring.success:
            return replace(each, scoring=Scoring(success=each.scoring.success.opposite()))
        return each

    def words(self) -> str:
        each = self.each
        if isinstance(each, Dice) and (target := each.scoring.only_target):
            verb = "fail to show" if self.save else "show"
            what = f"{each.die.words(each.count)}, counting those that {verb} {target.words()}"
        else:
            what = f"{each.words()}, with the results added up"
        return f"{self.first.words()}; then for each of those, {what}"

    def roll(self, source: Source) -> Fallen:
        first, each = self.first.roll(source), self.counted
        times = max(0, first.value)
        if times and isinstance(each, Dice) and not each.scoring.cuts:
            times, each = 1, replace(each, count=each.count * times)
        thrown = [each.roll(source) for _ in range(times)]
        last = Fallen(sum(f.value for f in thrown), ", ".join(f.text for f in thrown) or "none")
        stages: Sequence[Fallen] = first.parts if isinstance(self.first, Chain) else (first,)
        return Fallen(last.value, f"{first.text} then {last.text}", parts=(*stages, last))

    def odds(self, effort: Effort) -> Distribution:
        first = self.first.odds(effort)
        each = effort.of_each(self.counted.odds, max(1, first.lowest + len(first.weights) - 1))
        cases, total, times = [], Distribution(0, [1], 1), 0
        for value, chance in first.chances().items():
            if value > times:
                total, times = rounded(effort.plus(total, effort.repeated(each, value - times))), value
            cases.append((chance, total))
        return effort.mixed(cases)


@dataclass(frozen=True)
class Repeat(Node):
    """The same throw several times, worth their total: `6x4d6kh3`."""

    times: int
    each: Node

    def __str__(self) -> str:
        return f"{self.times}x{self.each}"

    def words(self) -> str:
        return f"{spoken(self.times)} separate throws, each of {self.each.words()}"

    def roll(self, source: Source) -> Fallen:
        parts = tuple(self.each.roll(source) for _ in range(self.times))
        return Fallen(sum(part.value for part in parts), ", ".join(part.text for part in parts), parts=parts)

    def odds(self, effort: Effort) -> Distribution:
        return effort.repeated(effort.of_each(self.each.odds, self.times), self.times)


@dataclass(frozen=True)
class Several(Node):
    """Different throws at once, worth what the first is: `d20+5, d8+3`."""

    parts: tuple[Node, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.parts))

    def words(self) -> str:
        return "; and separately, ".join(part.words() for part in self.parts)

    def roll(self, source: Source) -> Fallen:
        parts = tuple(part.roll(source) for part in self.parts)
        return Fallen(parts[0].value, ", ".join(part.text for part in parts), parts=parts)

    def odds(self, effort: Effort) -> Distribution:
        return self.parts[0].odds(effort)
