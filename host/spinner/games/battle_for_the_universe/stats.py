"""The card list, the galaxies and the numbers of the turn, as the data file gives them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from spinner.engine import FieldError, Option, Origin, check_name, check_range, plural

EMPIRES = ("Eloi", "Morlocks")
MOST_ATTACK_DICE = 100
LONGEST_TITLE = 12
LOOK = "card"
"""The id of an option that is offered among the galaxies, whose ids are their names."""
MOST_DRAWN = 20
MOST_IN_HAND = 2 * MOST_DRAWN
NUMBERS = tuple(str(place + 1) for place in range(MOST_IN_HAND))
"""The id of the card at each place in a hand."""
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
        return tuple(
            Option(number, self.name, detail, card=number, cost=self.attack_dice) for number in NUMBERS
        )


@dataclass(frozen=True)
class Galaxy:
    """In the Long War it yields `war_resources` and `war_cards` each turn, in place of its `resources`."""

    name: str
    empire: Literal["Eloi", "Morlocks"]
    shape: Literal["spiral", "elliptical", "giant elliptical"] = "spiral"
    known_as: str = ""
    resources: int = 20
    origin: Origin = "player"
    war_resources: int = 1
    war_cards: int = 0

    def __post_init__(self) -> None:
        check_name(self.name)
        if self.name == LOOK:
            raise FieldError(f"the word {LOOK} is taken. Give the galaxy another name.", "name")
        check_name(self.known_as or self.name, "known_as")
        check_range(self, 1, 100, "resources")
        check_range(self, 0, 20, "war_resources")
        check_range(self, 0, 3, "war_cards")

    @cached_property
    def option(self) -> Option:
        return Option(
            self.name, self.name, f"{self.known_as or self.shape}, {self.resources} resources", card=self.name
        )

    @property
    def war_yield(self) -> str:
        amounts = ((self.war_resources, "resource"), (self.war_cards, "card"))
        return " and ".join(plural(amount, thing) for amount, thing in amounts if amount) or "nothing"

    @cached_property
    def war_option(self) -> Option:
        return self.option._replace(detail=f"{self.war_yield} a turn")


@dataclass(frozen=True)
class TurnRules:
    first_draw: int
    draw: int
    hand_limit: int

    def __post_init__(self) -> None:
        check_range(self, 1, MOST_DRAWN, "first_draw")
        check_range(self, 1, MOST_DRAWN, "draw")
        check_range(self, 1, MOST_DRAWN, "hand_limit")


@dataclass(frozen=True)
class WarRules:
    """The Long War's numbers: the `battles` that win it, and what a turn brings before any galaxy's yield."""

    battles: int
    resources: int
    cards: int
    most_saved: int

    def __post_init__(self) -> None:
        check_range(self, 1, 20, "battles")
        check_range(self, 1, MOST_ATTACK_DICE, "resources")
        check_range(self, 1, MOST_DRAWN, "cards")
        check_range(self, 1, MOST_ATTACK_DICE, "most_saved")
