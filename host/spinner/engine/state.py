"""A game's immutable state, and the stack of steps that says where in the rules it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from spinner.engine.codec import Tagged
from spinner.engine.references import Seat
from spinner.engine.requests import Request
from spinner.text import suggestion

_blank, _set = object.__new__, object.__setattr__

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(original, /, **changes):
        """`dataclasses.replace`, several times quicker. It skips `__post_init__` and needs a `__dict__`."""
        old = original.__dict__  # Unpacked, not copied: Python 3.11 reads a copy's attributes more slowly.
        copy, new = _blank(type(original)), {**old, **changes}
        if len(new) != len(old):
            _refuse_unknown(original, new.keys() - old.keys())
        _set(copy, "__dict__", new)
        return copy


def _refuse_unknown(original: object, names: set[str]) -> None:
    """A field that `__init__` leaves at its default is in no `__dict__`, and is no mistake."""
    fields = getattr(original, "__dataclass_fields__", {})
    if unknown := names - fields.keys():
        name = min(unknown)
        raise TypeError(f"{type(original).__name__} has no field {name!r}. {suggestion(name, fields)}")


T = TypeVar("T")
G = TypeVar("G", bound="Game")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with one of them changed."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Event(NamedTuple):
    """A line of the log, which everyone reads. Undoing one that `reveals` takes every player's consent."""

    text: str
    kind: Literal["plain", "heading", "result", "table"] = "plain"
    reveals: bool = False


_event = tuple.__new__
"""Makes an `Event` in a third of the time that its own constructor takes."""


class Log(list[Event]):
    """Collects the events of one answer.

    `large` is the outcome in a few words and numbers, such as "Dalek Sec wins, 8 to 7", shown in large letters.
    The last that a move sets is the one shown. It is never saved.
    """

    large: str = ""

    def say(self, text: str) -> None:
        self.append(_event(Event, (text, "plain", False)))

    def heading(self, text: str) -> None:
        """A new round, turn or battle."""
        self.append(_event(Event, (text, "heading", False)))

    def result(self, text: str, large: str = "") -> None:
        """What a throw decided. It is shown prominently."""
        self.append(_event(Event, (text, "result", False)))
        if large:
            self.large = large

    def announce(self, large: str) -> None:
        """Set `large` without a line of the log."""
        self.large = large

    def reveal(self, text: str) -> None:
        """Something hidden became known to someone: secrets shown, a card drawn, a counter turned."""
        self.append(_event(Event, (text, "plain", True)))


@dataclass(frozen=True)
class End:
    """`winners` is empty for a draw."""

    winners: tuple[Seat, ...]
    text: str


class Step(Tagged, Generic[G]):
    """One paragraph of the rules. Subclass it as a frozen dataclass with a `tag` that never changes.

    The step on top of the stack is asked for its requests. With none it is popped and `run`; otherwise it is
    popped when any of them is answered. To stay open, or to be resumed after an interruption, it pushes itself.
    """

    tag: ClassVar[str]

    def requests(self, game: G) -> Sequence[Request]:
        return ()

    def run(self, game: G, log: Log) -> G:
        return game

    def answer(self, game: G, request: Request, answer: Any, log: Log) -> G:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Game:
    """The base of every engine's state. It holds all the stats in play, so a save needs no data file.

    Fields may be None, bool, int, float, str, Literal, Enum, tuple, frozenset, Mapping, NamedTuple, a frozen
    dataclass, a Step, or a union of one of these with None.
    """

    names: tuple[str, ...]
    steps: tuple[Step[Any], ...] = ()
    end: End | None = None

    def push(self, *steps: Step[Any]) -> Self:
        """Put steps before all that are waiting; they run in the order given."""
        copy, fields = _blank(type(self)), {**self.__dict__}
        fields["steps"] = steps + self.steps
        _set_fields(copy, fields)
        return copy

    def with_steps(self, steps: tuple[Step[Any], ...]) -> Self:
        """As `replace(self, steps=steps)`, in half the time: every move does this several times."""
        copy, fields = _blank(type(self)), {**self.__dict__}
        fields["steps"] = steps
        _set_fields(copy, fields)
        return copy

    def finish(self, winners: tuple[int, ...], text: str) -> Self:
        return replace(self, steps=(), end=End(winners, text))


_set_fields = vars(Game)["__dict__"].__set__
"""Gives a blank game its fields, without the look-up that `object.__setattr__` makes."""
