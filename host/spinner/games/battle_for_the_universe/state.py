"""The state of a game. A card is the index of its kind, so a sorted hand has its strongest fleet first."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, Self

from spinner.engine import Among, Game, Seat, Step, replace
from spinner.games.battle_for_the_universe.cards import CardList, card_list
from spinner.games.battle_for_the_universe.stats import (
    MOST_ATTACK_DICE,
    MOST_DRAWN,
    CardKind,
    Galaxy,
    TurnRules,
    WarRules,
)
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


@dataclass(frozen=True)
class War:
    """How a Long War stands: each seat's saved `resources`, and the battles that it has `won`."""

    rules: WarRules
    resources: tuple[Dice, ...] = (0, 0)
    won: tuple[Annotated[int, between(0, 20)], ...] = (0, 0)

    def income(self, galaxies: Iterable[Galaxy]) -> int:
        return self.rules.resources + sum([galaxy.war_resources for galaxy in galaxies])

    def draw(self, galaxies: Iterable[Galaxy], behind: int = 0) -> int:
        """Whoever trails rallies, with a card for each battle `behind`."""
        cards = self.rules.cards + sum([galaxy.war_cards for galaxy in galaxies]) + max(0, behind)
        return min(cards, MOST_DRAWN)


@dataclass(frozen=True, kw_only=True)
class Universe(Game):
    """`standing_pace` is how each battle begins, and `pace` what holds for this one.

    A deck has `two_galaxy_copies` two-galaxy cards, which are the kinds from `first_two_galaxy` on.
    There is a `war` only in our variant, the Long War.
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
    war: War | None = None

    @cached_property
    def cards(self) -> CardList:
        """Each next state inherits this, as `kinds` never changes."""
        return card_list(self.kinds)

    def with_side(self, seat: int, side: Side, *steps: Step[Any]) -> Self:
        """With any `steps` pushed."""
        sides = (self.sides[0], side) if seat else (side, self.sides[1])
        return replace(self, sides=sides, steps=steps + self.steps)

    def at_pace(self, pace: Pace) -> Self:
        """For this battle and all that follow."""
        return replace(self, standing_pace=pace, pace=pace)

    def held_by(self, seat: int) -> tuple[int, ...]:
        return _held_by(self.owners, seat)

    def holdings(self, seat: int) -> list[Galaxy]:
        return [self.galaxies[at] for at in _held_by(self.owners, seat)]

    def at_risk(self, seat: int) -> int:
        """How many galaxies a seat can lose. In the Long War its last is safe."""
        return max(0, self.owners.count(seat) - 1) if self.war else self.owners.count(seat)

    def resources(self, seat: int) -> int:
        if self.war:
            return self.war.resources[seat]
        resources = 0
        for at in _held_by(self.owners, seat):
            resources += self.galaxies[at].resources
        return resources

    def cards_due(self) -> tuple[int, int]:
        """What each seat draws this turn."""
        if self.turn == 1:
            return self.rules.first_draw, self.rules.first_draw
        if war := self.war:
            lead = war.won[0] - war.won[1]
            return war.draw(self.holdings(0), -lead), war.draw(self.holdings(1), lead)
        return self.rules.draw, self.rules.draw

    def attack_dice(self, cards: Pile) -> int:
        return sum(map(self.cards.dice.__getitem__, cards))

    def deployable(self, hand: Pile) -> Pile:
        """The fleets and capsules, with which a hand begins."""
        return hand[: bisect_left(hand, self.first_two_galaxy)]

    def two_galaxy_cards(self, pile: Pile) -> Pile:
        return pile[bisect_left(pile, self.first_two_galaxy) :]

    def strengths(self) -> tuple[int, int]:
        """The attack dice that each side has left in the battle."""
        eloi, morlocks = self.sides
        return sum(eloi.dice), sum(morlocks.dice)


@lru_cache(maxsize=1024)
def _held_by(owners: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([galaxy for galaxy, owner in enumerate(owners) if owner == seat])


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
