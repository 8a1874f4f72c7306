"""The card list, the galaxies and the numbers of the turn, as the data file gives them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from spinner.engine import FieldError, Option, Origin, check_name, check_range

EMPIRES = ("Eloi", "Morlocks")
MOST_ATTACK_DICE = 100
LONGEST_TITLE = 12
LOOK = "card"
"""The id of an option that is offered among the galaxies, whose ids are their names."""
_MOST_DRAWN = 20
MOST_IN_HAND = 2 * _MOST_DRAWN
_POWERS = {"take a galaxy": "take a galaxy now", "two galaxies": "two galaxies after a win"}


@dataclass(frozen=True)
class CardKind:
    """A fleet, which has attack dice, or a special card, which has a power."""

    name: str
    count: int
    attack_dice: int = 0
    power: Literal["take a galaxy", "two galaxies"] | None = None
    short: str = ""
    origin: Origin = "player"

    def __post_init__(self) -> None:
        check_name(self.name)
        check_name(self.title, "short")
        check_range(self, 0, 20, "count")
        if not self.power:
            check_range(self, 1, 12, "attack_dice")
        elif self.attack_dice:
            raise FieldError("a card has attack dice or a power. Leave one out.", "attack_dice")

    @property
    def title(self) -> str:
        """What the card's picture calls it."""
        return (self.short or self.name.split()[0])[:LONGEST_TITLE]

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """The card as an option at each place in a hand, made once: it is offered every turn."""
        detail = _POWERS[self.power] if self.power else f"{self.attack_dice} AD"
        numbers = map(str, range(1, MOST_IN_HAND + 1))
        return tuple(
            Option(number, self.name, detail, card=number, cost=self.attack_dice) for number in numbers
        )


@dataclass(frozen=True)
class Galaxy:
    name: str
    empire: Literal["Eloi", "Morlocks"]
    shape: Literal["spiral", "elliptical", "giant elliptical"] = "spiral"
    known_as: str = ""
    resources: int = 20
    origin: Origin = "player"

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.name == LOOK:
            raise FieldError(f"the word {LOOK} is taken. Give the galaxy another name.", "name")
        check_name(self.known_as or self.name, "known_as")
        check_range(self, 1, 100, "resources")

    @cached_property
    def option(self) -> Option:
        return Option(
            self.name, self.name, f"{self.known_as or self.shape}, {self.resources} resources", card=self.name
        )


@dataclass(frozen=True)
class TurnRules:
    first_draw: int
    draw: int
    hand_limit: int

    def __post_init__(self) -> None:
        check_range(self, 1, _MOST_DRAWN, "first_draw")
        check_range(self, 1, _MOST_DRAWN, "draw")
        check_range(self, 1, _MOST_DRAWN, "hand_limit")
