"""Every piece of a game's luck, in the order in which it fell. Entries are added, and never changed.

They are stored in saves and in records, so each one's fields are part of both formats.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from spinner.engine.codec import decode, encode
from spinner.play.table_rules import Method

By = Literal["spun", "typed", "app"]


@dataclass(frozen=True)
class NewSecret:
    """The luck that follows comes from the secret with this hash."""

    hash: str


@dataclass(frozen=True)
class Word:
    seat: int
    word: str


@dataclass(frozen=True)
class Sixths:
    """Where the odds of a shape of throw are cut into sixths. `plain` dice can be scored without their game."""

    shape: str
    edges: tuple[tuple[int, str, str], ...]
    low_is_good: bool
    plain: bool


@dataclass(frozen=True)
class Ticketed:
    stream: str
    turn: int


@dataclass(frozen=True)
class Dealt(Ticketed):
    """`tries` has the dice and the rank of every throw that was made to fill the six `panels`.

    Where a game makes its dice out of other numbers, `drawn` has those for each panel.
    """

    shape: str
    tries: str
    panels: tuple[tuple[int, ...], ...]
    drawn: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Drawn(Ticketed):
    shape: str
    index: int


@dataclass(frozen=True)
class Shuffled(Ticketed):
    shape: str
    order: tuple[int, ...]


@dataclass(frozen=True)
class Face(Ticketed):
    """A throw's `nth` face, from 0. A sealed one has the panel, 1-6, that lay on each face."""

    nth: int
    face: int
    by: By
    seal: tuple[int, ...]

    def __post_init__(self) -> None:
        if self.face not in range(1, 7) or sorted(self.seal) not in ([], [1, 2, 3, 4, 5, 6]):
            raise ValueError("a face or its seal is not of six panels")

    @property
    def pick(self) -> int:
        return self.seal[self.face - 1] if self.seal else self.face


@dataclass(frozen=True)
class MadeThrow(Ticketed):
    """A throw that was settled, as move number `move`. `picks` are its faces, after any seal.

    `worse` and `equal` are the chances of a lower rank and of the same, for the thrower. One that is `nobodys`
    luck has no good end, or is not known to be its seat's. `Match.throws_made` fills in `undone`.
    """

    shape: str
    method: Method
    picks: tuple[int, ...]
    dice: tuple[int, ...]
    move: int
    seat: int
    by: By
    prompt: str
    notation: str
    caption: str
    verdict: str
    worse: float
    equal: float
    for_the_table: bool
    nobodys: bool
    undone: bool = False


Entry = NewSecret | Word | Sixths | Dealt | Drawn | Shuffled | Face | MadeThrow

_CLASSES: Mapping[str, type[Entry]] = {
    "secret": NewSecret,
    "word": Word,
    "sixths": Sixths,
    "deal": Dealt,
    "draw": Drawn,
    "shuffle": Shuffled,
    "face": Face,
    "throw": MadeThrow,
}
KINDS = {kind: name for name, kind in _CLASSES.items()}


def to_json(entry: Entry) -> dict[str, Any]:
    return {"kind": KINDS[type(entry)], **encode(entry)}


def from_json(body: Any) -> Entry:
    if not isinstance(body, dict) or (kind := _CLASSES.get(str(body.get("kind")))) is None:
        raise ValueError("it is no known kind of luck")
    entry: Entry = decode(kind, {name: value for name, value in body.items() if name != "kind"})
    return entry
