"""How several values become one: some are kept or dropped, and the rest are added up or counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spinner.dice.die import Condition
from spinner.dice.distribution import Distribution
from spinner.dice.effort import Effort, Kinds


class Cut(NamedTuple):
    """Keep (`kh`, `kl`) or drop (`dh`, `dl`) so many of the highest or the lowest."""

    how: str
    number: int

    def words(self) -> str:
        end = "highest" if self.how[1] == "h" else "lowest"
        return f"the {end}" + (f" {self.number}" if self.number > 1 else "")


@dataclass(frozen=True)
class Scoring:
    """`cuts` is none, one, or `dh` and then `dl`. With `success`, values are counted, less any `failure`s."""

    cuts: tuple[Cut, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None

    def __str__(self) -> str:
        cuts = "".join(f"{how}{number}" for how, number in self.cuts)
        return f"{cuts}{self.success or ''}{f'f{self.failure}' if self.failure else ''}"

    def words(self, things: str, *, lone: bool) -> str:
        if self.cuts:
            dropping = "all but " * (self.cuts[0].how[0] == "d")
            things = f"{dropping}{' and '.join(cut.words() for cut in self.cuts)} of {things}"
        if not self.success:
            return things if lone else f"{things} added up"
        if lone and not self.failure:
            return f"{things}: a success on {self.success.words()}"
        less = f", less those that show {self.failure.words()}" if self.failure else ""
        return f"how many of {things} show {self.success.words()}{less}"

    @property
    def low(self) -> bool:
        """Whether `window` counts from the lowest value."""
        return bool(self.cuts) and self.cuts[0].how in ("kl", "dh")

    @property
    def keeps(self) -> bool:
        """Whether just so many count, however many there are."""
        return bool(self.cuts) and self.cuts[0].how[0] == "k"

    @property
    def only_target(self) -> Condition | None:
        """`success`, if there is nothing more to it."""
        return None if self.cuts or self.failure else self.success

    def window(self, count: int) -> range:
        """The places of the values that count."""
        if self.keeps:
            return range(self.cuts[0].number)
        first, second, *_ = *(cut.number for cut in self.cuts), 0, 0
        return range(second, count - first)

    def worth(self, value: int) -> int:
        if not self.success:
            return value
        return 1 if value in self.success else -(value in (self.failure or ()))

    def odds(self, effort: Effort, kinds: Kinds) -> Distribution:
        kinds = [(one, count) for one, count in kinds if count]
        if self.cuts:
            return effort.kept(kinds, self.window(sum(n for _, n in kinds)), self.worth, low=self.low)
        return effort.added(effort.repeated(effort.mapped(one, self.worth), count) for one, count in kinds)

    def apply(self, values: Sequence[int], texts: Sequence[str], plus: str) -> tuple[int, str, Sequence[int]]:
        """The score, how it came about, and which values count. Successes stand in [], and the dropped in ()."""
        kept: Sequence[int] = range(len(values))
        dropped = ""
        if self.cuts:
            order = sorted(kept, key=values.__getitem__, reverse=not self.low)
            window = self.window(len(order))
            kept = order[window.start : window.stop]
            dropped = " ".join([texts[at] for at in order[: window.start] + order[window.stop :]])
            dropped = dropped and f"({dropped})"
        if not self.success:
            return sum([values[at] for at in kept]), plus.join([texts[at] for at in kept]) + dropped, kept
        kept = sorted(kept, key=values.__getitem__, reverse=not self.success.low)
        passed = " ".join(texts[at] for at in kept if values[at] in self.success)
        others = [texts[at] for at in kept if values[at] not in self.success]
        text = " ".join(filter(None, [passed and f"[{passed}]", *others, dropped]))
        return sum(self.worth(values[at]) for at in kept), text, kept
