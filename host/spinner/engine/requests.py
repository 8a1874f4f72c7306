"""What an engine can ask for. Requests are worked out from the state and never saved.

| Request   | Asked of          | Answer                                   |
|-----------|-------------------|------------------------------------------|
| Choice    | a player          | one option's id                          |
| Selection | a player          | a tuple of option ids                    |
| Number    | a player          | an int                                   |
| Text      | a player          | a str                                    |
| Roll      | a player's spin   | an `Outcome`                             |
| Draw      | the game's secret | an index into the weights                |
| Shuffle   | the game's secret | a tuple with `range(size)` in some order |
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple, Self

from spinner.dice import Judge, Outcome, Throw

Cell = tuple[int, int]
"""A square's column and row, from (0, 0) at the top left."""

Answer = str | int | tuple[str, ...] | tuple[int, ...] | Outcome

Tone = Literal["plain", "active", "good", "bad", "dim"]
"""Emphasis only: whatever a tone means must also be said in words or by a mark."""

WAY_OUT = "escape"
"""The `key` of an option that calls off what was begun."""
FUNCTION_KEYS = tuple(f"f{number}" for number in range(2, 10))
"""F1 is help, and terminals keep those from F10 on."""
NAMED_KEYS = {WAY_OUT: "Esc", **{key: key.upper() for key in FUNCTION_KEYS}}
"""The keys that are not spelled by their characters, and how each is shown."""


def cell_name(cell: Cell) -> str:
    """A square as the grid's rulers name it: a1 is (0, 0), and column aa follows z."""
    repeats, letter = divmod(cell[0], 26)
    return f"{chr(96 + repeats) if repeats else ''}{chr(97 + letter)}{cell[1] + 1}"


class Option(NamedTuple):
    """One thing that can be picked. `id` is short, since plain play accepts it as typed.

    `detail` follows the label. `cell` lets it be picked on the grid, where `area` (a path, a blast) is shown
    while it is pointed at; one that is not `listed` is on the grid alone. `card` ties it to a `Card` of the view.

    `key` is what is pressed to pick it, in place of its number in the list: a character or two, "f2" to "f9", or
    `WAY_OUT`. One that switches something on and off says by `ticked` how that stands. On the grid, a "dim" `tone`
    marks a square that costs more to reach. `seat` is the side of the figure that it stands for.
    """

    id: str
    label: str
    detail: str = ""
    cell: Cell | None = None
    area: tuple[Cell, ...] = ()
    listed: bool = True
    card: str = ""
    cost: int = 0
    key: str = ""
    ticked: bool | None = None
    tone: Tone = "plain"
    seat: int | None = None


class Offers(Sequence[Option]):
    """Options that are worded only when someone reads them. They compare and print as a list.

    Bots and random play need just their `ids`, which in a subclass may stand in another order.
    """

    __slots__ = ("_entries", "ids")

    def __init__(self, options: Iterable[Option] = ()) -> None:
        self._entries: list[Any] = [*options]
        self.ids: list[str] = [option.id for option in self._entries] if options else []

    @classmethod
    def of(cls, ids: list[str], word: Callable[[str], Option]) -> Self:
        """New offers with just one `add`, made in half the time."""
        offers = object.__new__(cls)
        offers.ids, offers._entries = ids, [word] * len(ids)
        return offers

    def append(self, option: Option) -> None:
        self.ids.append(option.id)
        self._entries.append(option)

    def add(self, ids: Sequence[str], word: Callable[[str], Option]) -> None:
        """`word` makes the option that has one of these ids."""
        self.ids += ids
        self._entries += [word] * len(ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        if not isinstance(entry := self._entries[at], Option):
            entry = self._entries[at] = entry(self.ids[at])
        return entry

    def __iter__(self) -> Iterator[Option]:
        return map(self.__getitem__, range(len(self.ids)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


def option_ids(options: Sequence[Option]) -> Sequence[str]:
    """Only `Offers` have `ids`, and `isinstance` is slow with an abstract class."""
    return options.ids if hasattr(options, "ids") else [option.id for option in options]


def listed_options(options: Sequence[Option]) -> list[Option]:
    """Those that get a number. One with no square is listed whatever it says, or it could not be picked."""
    return [option for option in options if option.listed or option.cell is None]


@dataclass(slots=True)
class Request:
    """`id` tells open requests apart. A `secret` one is answered behind the curtain, seeing that seat's view.

    One that is `for_anyone` may be answered from any player's screen, since it says what happened on the table.
    """

    id: str
    seat: int
    prompt: str
    _: KW_ONLY
    secret: bool = False
    for_anyone: bool = False

    def refusal(self, answer: object) -> str:
        """Why this is no answer to the request, or an empty string if it is one."""
        raise NotImplementedError


@dataclass(slots=True)
class Choice(Request):
    """Pick one legal option. The `default`, or else the first, starts under the cursor.

    `barred` options are shown greyed, each with the reason as its detail; `why_not` explains any other square.
    """

    options: Sequence[Option]
    default: str = ""
    barred: Sequence[Option] = ()
    why_not: Callable[[Cell], str] | None = None

    def refusal(self, answer: object) -> str:
        if answer in option_ids(self.options):
            return ""
        reasons = (option.detail for option in self.barred if option.id == answer)
        return next(reasons, f"{answer!r} is not one of the choices.")


@dataclass(slots=True)
class Selection(Request):
    """Tick from `least` to `most` options whose costs fit the `budget`. The `default` must be a legal answer.

    `check` gives any further reason to refuse; `summary` is a line that follows the ticks, such as the odds.
    """

    options: Sequence[Option]
    default: tuple[str, ...] = ()
    least: int = 0
    most: int | None = None
    budget: int | None = None
    check: Callable[[tuple[str, ...]], str] | None = None
    summary: Callable[[tuple[str, ...]], str] | None = None

    def cost(self, ids: Sequence[str]) -> int:
        return sum(option.cost for option in self.options if option.id in ids)

    def refusal(self, answer: object) -> str:
        known = set(option_ids(self.options))
        if not isinstance(answer, tuple) or len(known.intersection(answer)) != len(answer):
            return "Pick from the list, each at most once."
        if len(answer) < self.least:
            return f"Pick {'' if self.least == self.most else 'at least '}{self.least}."
        if self.most is not None and len(answer) > self.most:
            return f"Pick {'only' if self.least == self.most else 'at most'} {self.most}."
        if self.budget is not None and self.cost(answer) > self.budget:
            return f"That costs {self.cost(answer)}, and the limit is {self.budget}."
        return self.check(answer) if self.check else ""


@dataclass(slots=True)
class Number(Request):
    """A whole number from `least` to `most`, such as the inches that a figure moved."""

    least: int
    most: int
    default: int
    summary: Callable[[int], str] | None = None

    def refusal(self, answer: object) -> str:
        if isinstance(answer, int) and self.least <= answer <= self.most:
            return ""
        return f"Give a whole number from {self.least} to {self.most}."


@dataclass(slots=True)
class Text(Request):
    """A typed line of at most 200 characters. `example` is a legal answer; `check` gives a reason to refuse.

    `summary` is a line that follows the typing, such as how it will be read.
    """

    example: str
    check: Callable[[str], str] | None = None
    summary: Callable[[str], str] | None = None

    def refusal(self, answer: object) -> str:
        if not isinstance(answer, str) or not answer.strip():
            return f"Type something, such as {self.example}."
        if len(answer) > 200:
            return f"Type up to 200 characters, such as {self.example}."
        return self.check(answer) if self.check else ""


@dataclass(slots=True)
class Roll(Request):
    """A throw, settled by one spin. The odds on screen come from `judge`, so make it the rule itself.

    The table may add a modifier to the throw: read the outcome's `value`, never `natural` plus your own bonus.
    One that decides for both sides is `for_the_table`: a person spins it, even if its seat is a bot's.
    One with no good end, such as a square's row, is `neutral`, and counts as nobody's luck.
    """

    throw: Throw
    judge: Judge | None = None
    for_the_table: bool = False
    neutral: bool = False

    def refusal(self, answer: object) -> str:
        return "" if isinstance(answer, Outcome) else "This needs a throw."


@dataclass(slots=True)
class Draw(Request):
    """A minor random pick, made without a spin. The prompt is never shown."""

    weights: Sequence[int]

    def refusal(self, answer: object) -> str:
        drawn = isinstance(answer, int) and 0 <= answer < len(self.weights) and self.weights[answer]
        return "" if drawn else "This needs the index of a weight."


@dataclass(slots=True)
class Shuffle(Request):
    """A random order for `size` things, made without a spin. The prompt is never shown."""

    size: int

    def refusal(self, answer: object) -> str:
        ordered = isinstance(answer, tuple) and sorted(answer) == list(range(self.size))
        return "" if ordered else "This needs an order."
