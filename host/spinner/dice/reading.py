"""How typed notation was read, and what its outcomes mean, in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from spinner.dice.die import Source
from spinner.dice.formula import throw_of
from spinner.dice.odds import Judge
from spinner.dice.throws import Outcome, Throw
from spinner.dice.tree import Chain, Dice, Fallen, Group, Node, Repeat, Several, Test, less_modifier
from spinner.dice.watched import Watched


@dataclass(frozen=True)
class Reading:
    """`others` are what else may have been meant, each as its purpose and its notation."""

    tree: Node
    label: str = ""
    others: tuple[tuple[str, str], ...] = ()

    @cached_property
    def throw(self) -> Throw:
        return throw_of(self.tree)

    @property
    def meaning(self) -> str:
        """How it was read, as a sentence."""
        words = self.tree.words() + (f', labelled "{self.label}"' if self.label else "")
        return f"{words[0].upper()}{words[1:]}."

    @property
    def words(self) -> str:
        """`meaning`, and how to type what else may have been meant."""
        return self.meaning + "".join(f" {purpose}, type {notation}." for purpose, notation in self.others)

    @property
    def judge(self) -> Judge | None:
        """Success or failure, if the throw or the first of several is a test."""
        lead = self.tree.parts[0] if isinstance(self.tree, Several) else self.tree
        return (lambda outcome: _verdict(outcome.value)) if isinstance(lead, Test) or _one_die(lead) else None

    @cached_property
    def parts(self) -> tuple["Reading", ...]:
        """All that has odds of its own: each of several throws, or each stage of a chain. Else just itself."""
        return tuple(
            self if node is self.tree else Reading(node) for node in dict.fromkeys(_parts(self.tree))
        )

    @cached_property
    def number(self) -> Throw:
        """The throw whose values to chart: for a test, the total that is tested."""
        return throw_of(self.tree.total) if isinstance(self.tree, Test) else self.throw

    def watching(self, face: int, least: int | None = None) -> Watched:
        """The throw, noting whether `least` of its dice, or else over half of them, show `face`."""
        return Watched.of(self.tree, face, least)

    def told(self, outcome: Outcome) -> str:
        """An outcome in words and numbers: `25, natural 20`, `3 successes`, `13 then 7 then 3`."""
        tree = self.tree
        if isinstance(tree, Several | Repeat | Chain) and outcome.dice:
            return _told(tree, tree.roll(Source(outcome.dice)))
        # The numbers are the outcome's own, since the table may have modified the throw.
        tested = outcome.natural if isinstance(tree, Test) else None
        if _one_die(tree) and len(outcome.dice) == 1:
            tested = outcome.dice[0]
        return ", ".join(_said(tree, outcome.value, tested, self._natural(outcome)))

    def numbers(self, outcome: Outcome) -> list[int]:
        """The number of each part, as `told` gives them."""
        return list(_numbers(self.tree, self.tree.roll(Source(outcome.dice))))

    def _natural(self, outcome: Outcome) -> int:
        if outcome.dice:
            return self.tree.roll(Source(outcome.dice)).natural
        # Only a total was typed.
        dice, bonus = less_modifier(self.tree.total if isinstance(self.tree, Test) else self.tree)
        if not isinstance(dice, Dice) or not dice.has_natural or _counts(dice):
            return 0
        return outcome.natural - bonus if isinstance(self.tree, Test) else outcome.natural


def _verdict(value: int) -> str:
    return "success" if value > 0 else "failure"


def _counts(node: Node) -> bool:
    return isinstance(node, Dice | Group) and node.scoring.success is not None


def _one_die(node: Node) -> bool:
    """A pool of one die, which is as good as a test."""
    return isinstance(node, Dice) and node.count == 1 and node.die.plain and bool(node.scoring.only_target)


def _parts(node: Node) -> Iterator[Node]:
    if isinstance(node, Several):
        for part in node.parts:
            yield from _parts(part)
        return
    if isinstance(node, Chain | Repeat):
        yield from _parts(node.first if isinstance(node, Chain) else node.each)
    yield node


def _numbers(node: Node, fallen: Fallen) -> Iterator[int]:
    if isinstance(node, Several | Repeat):
        for at, part in enumerate(fallen.parts):
            yield from _numbers(node.parts[at] if isinstance(node, Several) else node.each, part)
    else:
        yield from (part.value for part in fallen.parts or (fallen,))


def _told(node: Node, fallen: Fallen) -> str:
    if isinstance(node, Several):
        return ", ".join(map(_told, node.parts, fallen.parts))
    if isinstance(node, Repeat):
        return ", ".join(_told(node.each, part) for part in fallen.parts)
    if isinstance(node, Chain):
        return " then ".join(str(stage.value) for stage in fallen.parts)
    tested = fallen.parts[0].value if isinstance(node, Test) else None
    words = _said(node, fallen.value, tested, fallen.natural)
    return " ".join(
        f"({word})" if word.startswith("natural") else word for word in words
    )  # Or 20 joins the next.


def _said(node: Node, value: int, tested: int | None, natural: int) -> Iterator[str]:
    if tested is not None:
        yield from (str(tested), _verdict(value))
    else:
        yield f"{value} success{'es' * (value != 1)}" if _counts(node) else str(value)
    if natural in (1, 20):
        yield f"natural {natural}"
