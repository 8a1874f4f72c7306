"""What bots need: a guess at the hidden cards, a sensible move, and how a game stands."""

from math import erf, exp, sqrt
from random import Random

from spinner.engine import Advice, Choice, Request, Selection
from spinner.games.battle_for_the_universe.conquest import Conquer, Repair, TakeGalaxies, TwoGalaxies
from spinner.games.battle_for_the_universe.state import SEATS, Pile, Universe, joined, without
from spinner.games.battle_for_the_universe.stats import LOOK
from spinner.games.battle_for_the_universe.turn import strongest

_HOPELESS = 0.12


def guess(game: Universe, seat: int | None, rng: Random) -> Universe:
    for each in SEATS:
        if each == seat:
            deck = game.sides[each].deck
            game = game.with_side(each, deck=tuple(rng.sample(sorted(deck), len(deck))))
        else:
            game = _guess_cards(game, each, rng)
    return game


def _guess_cards(game: Universe, seat: int, rng: Random) -> Universe:
    """Deal a side's unseen cards again. The fleets that were seen going back to its hand stay there."""
    side = game.sides[seat]
    held, buried = len(side.hand), len(side.hand) + len(side.buried)
    unseen = without(joined((), side.deck + side.hand + side.buried), side.seen)
    cards = (*side.seen, *rng.sample(unseen, len(unseen)))
    hand, order = joined((), cards[:held]), side.order
    if order is not None:
        order = _best_order(game, seat, hand)
    return game.with_side(
        seat, hand=hand, buried=joined((), cards[held:buried]), deck=cards[buried:], order=order
    )


def _best_order(game: Universe, seat: int, hand: Pile) -> Pile:
    return tuple(hand[at] for at in strongest(game, game.deployable(hand), game.resources(seat)))


def _potential(game: Universe, seat: int) -> int:
    """The most attack dice that a seat could deploy from its hand."""
    hand = game.sides[seat].hand
    return min(game.attack_dice(hand[: game.rules.hand_limit]), game.resources(seat))


def rough_chance(mine: int, theirs: int) -> float:
    """The chance of winning a battle, to a few points. The exact one is too slow for a search."""
    if not mine or not theirs:
        return 0.5 if mine == theirs else float(mine > theirs)
    return (1 + erf(1.36 * (mine - theirs) / sqrt(mine + theirs))) / 2


def quick(game: Universe, request: Request) -> Advice | None:
    if isinstance(request, Selection):
        if request.budget is None:
            return Advice(request.default, "The smallest fleets are the least loss.")
        return _deployment(game, request)
    if not isinstance(request, Choice):
        return None
    if request.id == "pace":
        return Advice("one-spin", "The odds are the same either way, and one spin is quicker.")
    if not request.refusal(LOOK):
        # A hint here is on the shared screen, so it must not depend on the hand.
        return Advice(LOOK, "Looking costs nothing, and gives nothing away.")
    if not request.refusal("play"):
        return Advice("play", "A second galaxy is worth more than a card in hand.")
    if len(request.options) == 1:
        return Advice(request.options[0].id, "You have no card to play.")
    theirs = [galaxy for galaxy in game.galaxies if not request.refusal(galaxy.name)]
    return Advice(max(theirs, key=lambda galaxy: galaxy.resources).name, "No galaxy of theirs yields more.")


def _deployment(game: Universe, request: Selection) -> Advice:
    seat = request.seat
    mine, theirs = request.cost(request.default), _potential(game, 1 - seat)
    can_wait = (
        len(game.held_by(seat)) > 2 and len(game.sides[seat].hand) + game.rules.draw <= game.rules.hand_limit
    )
    if can_wait and rough_chance(mine, theirs) < _HOPELESS:
        capsules = tuple(option.id for option in request.options if not option.cost)
        return Advice(
            capsules, f"{mine} AD would likely die against about {theirs}: save the fleets for next turn."
        )
    return Advice(request.default, f"Send all you can, {mine} AD: the stronger fleet wins, and loses less.")


def evaluate(game: Universe, seat: int) -> float:
    """Galaxies held, the battle in hand, and the fleets that each side will have for the next one."""
    strengths = game.strengths()
    mine, theirs = strengths[seat], strengths[1 - seat]
    lead = len(game.held_by(seat)) - len(game.owners) / 2
    for step in game.steps:
        if isinstance(step, TakeGalaxies):
            lead += step.count if step.seat == seat else -step.count
        elif isinstance(step, Conquer | TwoGalaxies):
            lead += 1 if step.seat == seat else -1
    if not any(isinstance(step, Repair) for step in game.steps):
        lead += 2 * rough_chance(mine, theirs) - 1
    # By Lanchester's square law, the winner keeps the root of the difference of the squares.
    survivors = sqrt(abs(mine**2 - theirs**2)) * (1 if mine > theirs else -1)
    reserves = _worth(game, seat) - _worth(game, 1 - seat) + survivors
    return 1 / (1 + exp(-0.6 * lead * 6 / len(game.owners) - 0.08 * reserves))


def _worth(game: Universe, seat: int) -> int:
    """A hand in attack dice. A special card is worth most of a galaxy."""
    return sum(game.kinds[card].attack_dice or 5 for card in game.sides[seat].hand)
