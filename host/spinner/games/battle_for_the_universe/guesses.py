"""What a player can tell of hidden cards, and of a battle's chances."""

from functools import lru_cache
from math import erf, sqrt
from random import Random

from spinner.engine import replace
from spinner.games.battle_for_the_universe.state import Pile, Side, Universe, joined, without
from spinner.games.battle_for_the_universe.turn import order_for, ticked, totals_of


def guess(game: Universe, seat: int | None, rng: Random) -> Universe:
    for each, side in enumerate(game.sides):
        if each == seat:
            game = game.with_side(
                each, replace(side, deck=tuple(rng.sample(sorted(side.deck), len(side.deck))))
            )
            continue
        game = game.with_side(each, dealt_again := redealt(side, rng))
        if side.order is not None:
            order = ticked(dealt_again.hand, order_for(game, each, max(totals_of(game, each))))
            game = game.with_side(each, replace(dealt_again, order=order))
    return game


def _unseen(side: Side) -> Pile:
    return without(joined((), side.deck + side.hand + side.buried), side.seen)


def redealt(side: Side, rng: Random) -> Side:
    """A side with its unseen cards dealt again. The fleets that were seen going back to its hand stay there."""
    held, buried, unseen = len(side.hand), len(side.hand) + len(side.buried), _unseen(side)
    cards = (*side.seen, *rng.sample(unseen, len(unseen)))
    return replace(
        side, hand=joined((), cards[:held]), buried=joined((), cards[held:buried]), deck=cards[buried:]
    )


def likely_dice(game: Universe, seat: int) -> float:
    """The attack dice that the table should expect in a hand."""
    side = game.sides[seat]
    unseen, hidden = _unseen(side), max(0, len(side.hand) - len(side.seen))
    return game.attack_dice(side.seen) + hidden * game.attack_dice(unseen) / max(1, len(unseen))


def likely_force(game: Universe, seat: int) -> int:
    """The most that the table should expect a seat to deploy."""
    return min(round(likely_dice(game, seat)), game.resources(seat))


@lru_cache(maxsize=4096)
def rough_chance(mine: int, theirs: int) -> float:
    """The chance of winning a battle, to a few points. The exact one is too slow for a bot."""
    if not mine or not theirs:
        return 0.5 if mine == theirs else float(mine > theirs)
    return (1 + erf(1.36 * (mine - theirs) / sqrt(mine + theirs))) / 2
