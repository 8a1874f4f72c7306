"""The card list, the galaxies and the numbers of the turn, as the data file gives them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from spinner.engine import DataFiles, FieldError, Option, Origin, SpinnerError, check_name, check_range

EMPIRES = ("Eloi", "Morlocks")
MOST_CARDS = 100
MOST_GALAXIES = 12
MOST_ATTACK_DICE = 100
LOOK = "card"
"""The id of an option that is offered among the galaxies, whose ids are their names."""
_MOST_DRAWN = 20
MOST_IN_HAND = 2 * _MOST_DRAWN
_FILE = "cards.toml"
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
        return (self.short or self.name.split()[0])[:12]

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


class Box(NamedTuple):
    """`kinds` has the strongest fleet first, then the capsules, and the two-galaxy cards last."""

    kinds: tuple[CardKind, ...]
    galaxies: tuple[Galaxy, ...]
    rules: TurnRules


def read(data: DataFiles) -> Box:
    listed = data.entries(_FILE, "card", CardKind).values()
    kinds = tuple(sorted(listed, key=lambda kind: (-kind.attack_dice, kind.power == "two galaxies")))
    galaxies = tuple(data.entries(_FILE, "galaxy", Galaxy).values())
    rules = data.record(_FILE, "turn", TurnRules)
    if problem := _unplayable(kinds, galaxies, rules):
        raise SpinnerError(f"Your {_FILE} for Battle for the Universe cannot be played: {problem}")
    return Box(kinds, galaxies, rules)


def _unplayable(kinds: tuple[CardKind, ...], galaxies: tuple[Galaxy, ...], rules: TurnRules) -> str:
    fleets = [kind.attack_dice for kind in kinds if kind.attack_dice for _ in range(kind.count)]
    if sum(kind.count for kind in kinds) > MOST_CARDS:
        return f"a deck has at most {MOST_CARDS} cards. Lower some counts."
    if len(galaxies) > MOST_GALAXIES:
        return f"there are at most {MOST_GALAXIES} galaxies. Remove some."
    if {galaxy.empire for galaxy in galaxies} != set(EMPIRES):
        return "each empire needs a galaxy. Give it one."
    if not fleets or fleets[-1] > min(galaxy.resources for galaxy in galaxies):
        return "every galaxy must be able to pay for some fleet. Add a small fleet, or raise the resources."
    if sum(fleets[: rules.hand_limit]) > MOST_ATTACK_DICE:
        return f"a hand can hold at most {MOST_ATTACK_DICE} attack dice. Lower the hand limit or the dice."
    return ""
