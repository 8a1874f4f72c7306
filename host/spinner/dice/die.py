"""One kind of die, with what happens to it before it counts: rerolls, then explosions, then a floor or a cap."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil, log
from random import Random
from typing import Literal

from spinner.dice.distribution import NEGLIGIBLE, Distribution
from spinner.dice.effort import Effort, Worth
from spinner.dice.throws import die_name, throw_dice

_FUDGE = (-1, -1, 0, 0, 1, 1)
_TENS_AND_UNITS = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
_SHOWS = {"dF": "-1, 0 or +1", "d66": "two six-sided dice, read as 11 to 66", "d100": "1 to 100"}
_SPOKEN = {
    1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten",
    12: "twelve", 20: "twenty",
}  # fmt: skip


def spoken(number: int) -> str:
    return _SPOKEN.get(number, str(number))


@dataclass(frozen=True)
class Condition:
    comparison: Literal[">=", "<=", "="]
    number: int

    def __contains__(self, value: int) -> bool:
        if self.comparison == "=":
            return value == self.number
        return value >= self.number if self.comparison == ">=" else value <= self.number

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"

    @property
    def low(self) -> bool:
        return self.comparison == "<="

    @property
    def brief(self) -> str:
        """As it follows a letter: `r1`, `r<=2`."""
        return str(self) if self.number < 0 else str(self).removeprefix("=")

    @property
    def versus(self) -> str:
        return f"vs {str(self).removeprefix('>=')}"

    def words(self) -> str:
        return f"{self.number}{ {'>=': ' or more', '<=': ' or less', '=': ''}[self.comparison] }"

    def opposite(self) -> "Condition":
        return Condition(">=", self.number + 1) if self.low else Condition("<=", self.number - 1)


@dataclass(frozen=True)
class Die:
    """`sides` are those of the die that is really thrown: a dF is a marked d6, and a d66 is two of them."""

    sides: int
    kind: Literal["", "dF", "d66"] = ""
    reroll: Condition | None = None
    reroll_once: bool = False
    explode: Condition | None = None
    explode_once: bool = False
    compound: bool = False
    penetrate: bool = False
    least: int | None = None
    most: int | None = None

    def __str__(self) -> str:
        return self.spelled(bang=True)

    def spelled(self, *, bang: bool) -> str:
        """Without `bang`, even an explosion on the top face is written with an x."""
        text = self.kind or die_name(self.sides)
        if self.reroll:
            text += f"{'ro' if self.reroll_once else 'rr'}{self.reroll.brief}"
        if self.explode:
            on_top = bang and self.explode == self.top and not self.explode_once
            text += ("!" if on_top else "x") * (1 + self.compound) + "o" * self.explode_once
            text += "p" * self.penetrate + ("" if on_top else self.explode.brief)
        limits = (("min", self.least), ("max", self.most))
        return text + "".join(f"{word}{limit}" for word, limit in limits if limit is not None)

    def words(self, count: int) -> str:
        name = {"dF": "Fudge ", "d66": "tens-and-units "}.get(self.kind)
        name = name or f"{spoken(self.sides)}-sided "
        notes = [_SHOWS.get(self.kind or die_name(self.sides), "")]
        if self.reroll:
            how = "once" if self.reroll_once else "as often as it comes"
            notes.append(f"reroll {self.reroll.words()} {how}")
        if self.explode:
            extra = "another throw to the same die" if self.compound else "a separate die"
            how = ", less 1" * self.penetrate + ", but only once" * self.explode_once
            notes.append(f"{self.explode.words()} adds {extra}{how}")
        limits = (("under", self.least), ("over", self.most))
        notes += [f"anything {word} {limit} counts as {limit}" for word, limit in limits if limit is not None]
        remark = "; ".join(filter(None, notes))
        return f"{spoken(count)} {name}{'die' if count == 1 else 'dice'}{remark and f' ({remark})'}"

    @cached_property
    def faces(self) -> Sequence[int]:
        return {"dF": _FUDGE, "d66": _TENS_AND_UNITS}.get(self.kind, range(1, self.sides + 1))

    @property
    def top(self) -> Condition:
        return Condition("=", self.faces[-1])

    @cached_property
    def plain(self) -> bool:
        return self == Die(self.sides)

    @cached_property
    def simply_explodes(self) -> bool:
        return self == Die(self.sides, explode=self.top, compound=self.compound)

    @property
    def multiplies(self) -> bool:
        """Whether its explosions are dice of their own, to be kept or counted one by one."""
        return self.explode is not None and not self.compound

    @cached_property
    def quiet(self) -> int:
        """A face that brings no further throw, or at least none without end."""

        def unrest(face: int) -> tuple[int, int]:
            rerolled, explodes = face in (self.reroll or ()), face in (self.explode or ())
            return (rerolled > self.reroll_once) + (explodes > self.explode_once), rerolled + explodes

        return min(self.faces, key=unrest)

    def limited(self, value: int) -> int:
        value = value if self.least is None else max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def throw(self, source: "Source", count: int) -> tuple[list[int], list[str]]:
        """Each die's value, and how it came about. All the dice fall first, then each round of extra ones."""
        values, texts = self._rerolled(source, count)
        fresh = list(enumerate(values)) if self.explode else []
        while hot := [at for at, face in fresh if face in (self.explode or ())]:
            faces, more = self._rerolled(source, len(hot))
            fresh = []
            for at, face, text in zip(hot, faces, more, strict=True):
                text += f"→{face - 1}" * self.penetrate
                if self.compound:
                    values[at] += face - self.penetrate
                    texts[at] += f"!{text}"
                else:
                    at = len(values)
                    values.append(face - self.penetrate)
                    texts.append(text)
                fresh += [] if self.explode_once else [(at, face)]
        if self.least is not None or self.most is not None:
            for at, value in enumerate(values):
                values[at] = self.limited(value)
                texts[at] += f"→{values[at]}" * (values[at] != value)
        return values, texts

    def _rerolled(self, source: "Source", count: int) -> tuple[list[int], list[str]]:
        faces = source.draw(self, count)
        texts = (
            [f"{face:+}" if face else "0" for face in faces] if self.kind == "dF" else list(map(str, faces))
        )
        again: Sequence[int] = range(count)
        while self.reroll and (again := [at for at in again if faces[at] in self.reroll]):
            for at, face in zip(again, source.draw(self, len(again)), strict=True):
                faces[at] = face
                texts[at] += f"→{face}"
            if self.reroll_once:
                break
        return faces, texts

    @cached_property
    def landings(self) -> tuple[Counter[int], Counter[int]]:
        """The weight of each face after any rerolls: of those that do not explode, and of those that do."""
        rerolled = sum(face in (self.reroll or ()) for face in self.faces)
        cold, hot = Counter[int](), Counter[int]()
        for face in self.faces:
            stays = face not in (self.reroll or ())
            if weight := stays * len(self.faces) + rerolled if self.reroll_once else int(stays):
                (hot if face in (self.explode or ()) else cold)[face] += weight
        return cold, hot

    def mean_throws(self) -> float:
        """About how often one die is thrown on average."""
        cold, hot = (side.total() for side in self.landings)
        rerolls = 2 if self.reroll_once else len(self.faces) / (cold + hot)
        return rerolls * (2 if self.explode_once else 1 + hot / cold)

    def odds(self, effort: Effort, worth: Worth) -> Distribution:
        """The worth of one die, together with that of any that it adds."""
        if self.compound:
            return effort.mapped(self._with_extras(effort, int), lambda value: worth(self.limited(value)))
        return self._with_extras(effort, lambda value: worth(self.limited(value)))

    def _with_extras(self, effort: Effort, worth: Worth) -> Distribution:
        cold, hot = self.landings
        total = cold.total() + hot.total()
        depth = 1 if self.explode_once else ceil(log(NEGLIGIBLE, total / hot.total())) if hot else 0
        spread = max(map(worth, hot)) - min(map(worth, hot)) if hot else 0
        effort.spend((depth + 1) * len(self.faces) * (1 + depth * spread / 6) * (1 + depth / 300))
        going, done = Counter({0: 1}), Counter[int]()
        for level in range(depth + 1):
            so_far, going, scale = going, Counter(), total ** (depth - level)
            for face, weight in (cold + hot).items():
                gain = worth(face - (self.penetrate and level > 0))
                ends = face in cold or (self.explode_once and level > 0)
                into, weight = (done, weight * scale) if ends else (going, weight)
                for value, ways in so_far.items():
                    into[value + gain] += ways * weight
        return effort.tallied(done, total ** (depth + 1))


class Source:
    """Hands out `dice` in order. When they run out it throws more with `rng` or, with none, notes what is `due`."""

    def __init__(self, dice: Sequence[int] = (), rng: Random | None = None) -> None:
        self.dice, self._rng, self._used = list(dice), rng, 0
        self.due: list[Sequence[int]] = []

    def draw(self, die: Die, count: int) -> list[int]:
        wanted = count * (2 if die.kind == "d66" else 1)
        if self._rng:
            self.dice += throw_dice(self._rng, wanted, die.sides)
        faces = self.dice[self._used : self._used + wanted]
        self._used += wanted
        if missing := wanted - len(faces):
            self.due += [_FUDGE if die.kind == "dF" else range(1, die.sides + 1)] * missing
        if die.kind == "dF":
            faces = [_FUDGE[min(side, 6) - 1] for side in faces]
        elif die.kind == "d66":
            faces = [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=False)]
        return faces + [die.quiet] * (count - len(faces)) if missing else faces
