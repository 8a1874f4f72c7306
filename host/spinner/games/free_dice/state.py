"""The state: whose throw it is, the favourites, and what fell lately. Throws are kept as notation."""

from dataclasses import dataclass
from typing import NamedTuple

from spinner.dice import NotationError, parse
from spinner.engine import FieldError, Game, Origin, Seat, check_name

MOST_FAVOURITES = 40
NAME_LENGTH = 24


@dataclass(frozen=True)
class Favourite:
    name: str
    throw: str
    origin: Origin = "player"

    def __post_init__(self) -> None:
        check_name(self.name, "name", longest=NAME_LENGTH)
        try:
            parse(self.throw)
        except NotationError as error:
            raise FieldError(str(error), "throw") from None


class Fallen(NamedTuple):
    seat: Seat
    label: str
    value: int
    dice: str


@dataclass(frozen=True, kw_only=True)
class Tray(Game):
    """`throw` is the one in hand or last made, and `name` its name if it is a favourite."""

    favourites: tuple[Favourite, ...]
    take_turns: bool
    seat: Seat = 0
    throw: str = "d6"
    name: str = ""
    thrown: int = 0
    recent: tuple[Fallen, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.throw})" if self.name else self.throw

    @property
    def next_seat(self) -> int:
        return (self.seat + 1) % len(self.names)

    def favourite(self, name: str) -> Favourite | None:
        wanted = " ".join(name.split()).casefold()
        return next((each for each in self.favourites if each.name.casefold() == wanted), None)
