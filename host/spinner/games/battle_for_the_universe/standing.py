"""How an empire stands between two battles. The chance that it wins the game is a logistic of its lead in `worth`."""

from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from spinner.games.battle_for_the_universe.guesses import likely_dice
from spinner.games.battle_for_the_universe.state import Universe

STANDARD = (0.16, 0.08, 2.04)
LONG_WAR = (2.06, 0.14, 0.36, 0.04, 1.02, 0.92)
"""The weights of `features`, as tools/fit_battle_bot.py prints them."""
_TURNS_AHEAD = 4
_DISCARDED = 0.55
"""How a card that is discarded to the hand limit compares with the mean one."""


class Realm(NamedTuple):
    """`score` is the battles won in the Long War, and otherwise the galaxies held. The rest come each turn."""

    score: int
    income: int
    draw: int


class Stock(NamedTuple):
    """Saved resources, and a hand: its attack dice, its size and its two-galaxy cards."""

    resources: int
    dice: float
    cards: float
    specials: int


def realm(game: Universe, seat: int) -> Realm:
    held = game.holdings(seat)
    if war := game.war:
        return Realm(war.won[seat], war.income(held), war.draw(held, war.won[1 - seat] - war.won[seat]))
    return Realm(len(held), game.resources(seat), game.rules.draw)


def stock(game: Universe, seat: int) -> Stock:
    hand = game.sides[seat].hand
    return Stock(game.resources(seat), game.attack_dice(hand), len(hand), len(game.two_galaxy_cards(hand)))


def public_stock(game: Universe, seat: int) -> Stock:
    """As the whole table would judge it, counting the fleets that are still in the battle."""
    side = game.sides[seat]
    afloat = tuple(card for card, left in zip(side.fleets, side.dice, strict=True) if left)
    dice = likely_dice(game, seat) + game.attack_dice(afloat)
    return Stock(game.resources(seat), dice, len(side.hand) + len(afloat), 0)


def features(game: Universe, realm: Realm, stock: Stock) -> tuple[float, ...]:
    (score, income, draw), (resources, dice, cards, specials) = realm, stock
    mean = game.cards.mean_dice
    ships = max(0, dice + mean * (draw - _DISCARDED * max(0, cards + draw - game.rules.hand_limit)))
    if not (war := game.war):
        return score * 6 / len(game.owners), specials, sqrt(min(ships, income))
    left = max(1, 2 * war.rules.battles - 1 - war.won[0] - war.won[1])
    resources = min(resources + income, war.rules.most_saved)
    later, nearness = min(left, _TURNS_AHEAD) - 1, left**-0.5
    all_resources, all_ships = resources + later * income, ships + later * draw * mean
    return (
        score * nearness,
        specials,
        sqrt(resources) * nearness,
        sqrt(ships) * nearness,
        sqrt(min(resources, ships)) * nearness,
        # Ships are of no use without resources, nor resources without ships.
        sqrt(all_resources * all_ships / (all_resources + all_ships)),
    )


def worth(game: Universe, realm: Realm, stock: Stock) -> float:
    return float(sum(map(mul, LONG_WAR if game.war else STANDARD, features(game, realm, stock))))


def evaluate(game: Universe, seat: int) -> float:
    """The fleets in a battle count for the attack dice that they have left."""

    def standing(each: int) -> float:
        own = stock(game, each)
        return worth(game, realm(game, each), own._replace(dice=own.dice + game.strengths()[each]))

    return 1 / (1 + exp(standing(1 - seat) - standing(seat)))
