"""The state of a game. A card is the index of its kind, so a sorted hand has its strongest fleet first."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from spinner.engine import Among, Game, Seat, replace
from spinner.games.battle_for_the_universe.stats import MOST_ATTACK_DICE, CardKind, Galaxy, TurnRules
from spinner.games.common.consistency import between

SEATS = (0, 1)
Pile = tuple[Annotated[int, Among("card", lambda game: range(len(game.kinds)))], ...]
GalaxyId = Annotated[int, Among("galaxy", lambda game: range(len(game.galaxies)))]
Dice = Annotated[int, between(0, MOST_ATTACK_DICE)]
Pace = Literal["ask", "volleys", "one-spin"]


@dataclass(frozen=True)
class Side:
    """One empire's cards.

    `discards` lie face up and `buried` face down. `seen` went back to the hand in plain sight. The secret
    `order` stays in the hand until both are shown; `fleets` are then in play, each with its `dice` left.
    """

    deck: Pile = ()
    hand: Pile = ()
    discards: Pile = ()
    buried: Pile = ()
    seen: Pile = ()
    order: Pile | None = None
    fleets: Pile = ()
    dice: tuple[Dice, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Universe(Game):
    """`standing_pace` is how each battle begins, and `pace` what holds for this one.

    A deck has `two_galaxy_copies` two-galaxy cards, which are the kinds from `first_two_galaxy` on.
    """

    kinds: tuple[CardKind, ...]
    galaxies: tuple[Galaxy, ...]
    rules: TurnRules
    first_two_galaxy: int
    two_galaxy_copies: int
    owners: tuple[Seat, ...]
    sides: tuple[Side, ...]
    standing_pace: Pace = "ask"
    pace: Pace = "ask"
    turn: int = 0
    volleys: int = 0

    def with_side(self, seat: int, **changes: Any) -> Self:
        eloi, morlocks = self.sides
        sides = (eloi, replace(morlocks, **changes)) if seat else (replace(eloi, **changes), morlocks)
        return replace(self, sides=sides)

    def at_pace(self, pace: Pace) -> Self:
        """For this battle and all that follow."""
        return replace(self, standing_pace=pace, pace=pace)

    def held_by(self, seat: int) -> tuple[int, ...]:
        return tuple([galaxy for galaxy, owner in enumerate(self.owners) if owner == seat])

    def resources(self, seat: int) -> int:
        return sum([self.galaxies[at].resources for at, owner in enumerate(self.owners) if owner == seat])

    def attack_dice(self, cards: Pile) -> int:
        return sum([self.kinds[card].attack_dice for card in cards])

    def deployable(self, hand: Pile) -> Pile:
        """The fleets and capsules, with which a hand begins."""
        return hand[: bisect_left(hand, self.first_two_galaxy)]

    def two_galaxy_cards(self, pile: Pile) -> Pile:
        return pile[bisect_left(pile, self.first_two_galaxy) :]

    def strengths(self) -> tuple[int, int]:
        """The attack dice that each side has left in the battle."""
        eloi, morlocks = self.sides
        return sum(eloi.dice), sum(morlocks.dice)


def without(pile: Pile, cards: Pile) -> Pile:
    """`pile` less one copy of each of `cards` that it has."""
    if not pile or not cards:
        return pile
    left = list(pile)
    for card in cards:
        if card in left:
            left.remove(card)
    return tuple(left)


def joined(pile: Pile, cards: Pile) -> Pile:
    """A sorted pile with more cards in it."""
    return tuple(sorted(pile + cards)) if cards else pile
