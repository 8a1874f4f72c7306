"""The state: who holds the dice, each seat's throw, the favourites, and what fell lately."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from spinner import dice
from spinner.engine import Game, Seat, put, replace
from spinner.games.free_dice.hand import Hand

MOST_FAVOURITES = 50
_FIRST = Hand("", "d6")


class Fallen(NamedTuple):
    seat: Seat
    label: str
    result: str
    dice: str


@dataclass(frozen=True, kw_only=True)
class Tray(Game):
    """`seat` holds the dice. A seat's hand is None until it has had a throw; `last` is the latest made by anyone."""

    favourites: tuple[Hand, ...]
    take_turns: bool
    hands: tuple[Hand | None, ...]
    seat: Seat = 0
    last: Hand = _FIRST
    thrown: int = 0
    recent: tuple[Fallen, ...] = ()

    def hand(self, seat: int) -> Hand:
        return self.hands[seat] or _FIRST

    def holding(self, seat: int, hand: Hand) -> Self:
        return replace(self, hands=put(self.hands, seat, hand))

    @property
    def next_seat(self) -> int:
        return (self.seat + 1) % len(self.names)

    def passed_to(self, seat: int) -> Self:
        """A seat that has had no throw yet takes over the holder's."""
        return replace(
            self, seat=seat, hands=put(self.hands, seat, self.hands[seat] or self.hands[self.seat])
        )

    def favourite(self, name: str) -> Hand | None:
        wanted = " ".join(name.split()).casefold()
        return next((each for each in self.favourites if each.name.casefold() == wanted), None)

    def keeping(self, new: Hand) -> Self:
        """A name that is taken keeps its place. A new one goes before the systems, so that it gets a key."""
        if old := self.favourite(new.name):
            return replace(self, favourites=tuple(new if each is old else each for each in self.favourites))
        at = next(
            (at for at, each in enumerate(self.favourites) if each.origin == "public"), len(self.favourites)
        )
        return replace(self, favourites=(*self.favourites[:at], new, *self.favourites[at:]))


def from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """The table shared one throw, a result was a number, and a d66 had 66 sides."""
    state, holder = dict(saved), saved["seat"]
    hand = {"name": state.pop("name"), "throw": dice.with_66_sides(state.pop("throw"))}
    return state | {
        "last": hand,
        "hands": [hand if seat == holder else None for seat in range(len(saved["names"]))],
        "favourites": [each | {"throw": dice.with_66_sides(each["throw"])} for each in saved["favourites"]],
        "recent": [
            [seat, dice.with_66_sides(label), str(value), shown]
            for seat, label, value, shown in saved["recent"]
        ],
        "steps": [step if step["tag"] == "dice.menu" else step | {"seat": holder} for step in saved["steps"]],
    }
