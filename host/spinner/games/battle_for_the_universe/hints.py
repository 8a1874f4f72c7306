"""A discard, a deployment and a galaxy as advice, worded alike whichever bot chose them."""

from spinner.engine import Advice, plural
from spinner.games.battle_for_the_universe.guesses import likely_force, rough_chance
from spinner.games.battle_for_the_universe.state import Universe
from spinner.games.battle_for_the_universe.turn import order_for, ticked, totals_of

_LITTLE_HOPE = 0.15


def discard(game: Universe, seat: int, numbers: tuple[str, ...]) -> Advice:
    hand = game.sides[seat].hand
    dice = game.attack_dice(ticked(hand, numbers))
    kept = game.attack_dice(hand) - dice
    return Advice(
        numbers, f"Discard what you will miss least, {dice} AD in all. That leaves {kept} AD in your hand."
    )


def deployment(game: Universe, seat: int, dice: int) -> Advice:
    order = order_for(game, seat, dice)
    capsules = game.cards.order(ticked(game.sides[seat].hand, order)).capsules
    return Advice(order, _fleets(game, seat, dice) + (" Play the capsule too." if capsules else ""))


def _fleets(game: Universe, seat: int, dice: int) -> str:
    most, theirs = max(totals_of(game, seat)), likely_force(game, 1 - seat)
    if not most:
        return "You have no fleet that you can pay for."
    if not dice:
        return f"Send no fleet: give up this battle, and keep your {most} AD for a better one."
    if not theirs:
        return f"Send {dice} AD: they are unlikely to have a fleet to send."
    if 2 * dice <= most and rough_chance(dice, theirs) < _LITTLE_HOPE:
        return (
            f"Send just {dice} AD: it wins if they pass, and is little to lose against their likely {theirs}."
        )
    chance = min(95, max(5, 5 * round(20 * rough_chance(dice, theirs))))
    odds = f"about {chance}% to win if they field their likely {theirs}"
    if dice == most:
        return f"Send all you can, {dice} AD: {odds}."
    if chance < 50:
        return f"Send {dice} AD: {odds}, but they may send less."
    if game.war:
        return f"Send {dice} AD: {odds}. A win leaves {game.resources(seat) - dice} to spend."
    return f"Send {dice} AD: {odds}. That keeps {most - dice} AD safe."


def conquest(game: Universe, seat: int, galaxy: int) -> Advice:
    """This is read on the shared screen, so it says nothing of a hand."""
    taken = game.galaxies[galaxy]
    if not game.war:
        return Advice(
            taken.name,
            f"Take {taken.name}: {taken.resources} resources a turn, and no galaxy of theirs yields more.",
        )
    if taken.war_cards:
        stock = f"You hold {plural(len(game.sides[seat].hand), 'card')}, and they {len(game.sides[1 - seat].hand)}"
    else:
        stock = f"You have {game.resources(seat)} saved, and they {game.resources(1 - seat)}"
    return Advice(
        taken.name, f"Take {taken.name}: {taken.war_yield} a turn more for you, and less for them. {stock}."
    )
