"""The `quick` bot: rules of thumb."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from spinner.engine import Advice, Choice, Request, Selection
from spinner.games.battle_for_the_universe import hints
from spinner.games.battle_for_the_universe.guesses import likely_dice, likely_force, rough_chance
from spinner.games.battle_for_the_universe.state import Universe
from spinner.games.battle_for_the_universe.stats import LOOK
from spinner.games.battle_for_the_universe.turn import totals_of

_HOPELESS = 0.12
_ENOUGH_MORE = 3
"""The attack dice over the enemy's that make a battle about nine in ten."""


class Plan(NamedTuple):
    """Deploy `fight` attack dice with this `chance`, or else only `feint`."""

    fight: int
    feint: int = 0
    chance: float = 1


def quick(game: Universe, request: Request, rng: Random) -> Advice | None:
    seat = request.seat
    if isinstance(request, Selection):
        if request.budget is None:
            return hints.discard(game, seat, request.default)
        fight, feint, chance = plan(game, seat, totals_of(game, seat), _expected(game, 1 - seat))
        dice = fight if chance >= 1 or rng.random() < chance else feint
        return hints.deployment(game, seat, dice)
    if not isinstance(request, Choice):
        return None
    if request.id == "pace":
        return Advice("one-spin", "The odds are the same either way, and one spin is quicker.")
    if not request.refusal(LOOK):
        # A hint here is on the shared screen, so it must not depend on the hand.
        return Advice(LOOK, "Look: a card would take a second galaxy, and looking gives nothing away.")
    if not request.refusal("play"):
        return Advice("play", "Play it: a second galaxy is worth more than a card in hand.")
    if not (galaxies := on_offer(game, request)):
        return Advice(request.options[0].id, "You have no card to play.")
    return hints.conquest(game, seat, _galaxy(game, seat, galaxies))


def _expected(game: Universe, enemy: int) -> int:
    """Under the standard rules it trusts the one hand that was guessed, which varies its play."""
    if game.war:
        return likely_force(game, enemy)
    return min(game.attack_dice(game.sides[enemy].hand[: game.rules.hand_limit]), game.resources(enemy))


def on_offer(game: Universe, request: Request) -> list[int]:
    """The galaxies that a request lets its seat take, once there is no more looking for a card."""
    if request.id != "galaxy" or not request.refusal(LOOK):
        return []
    return [at for at, galaxy in enumerate(game.galaxies) if not request.refusal(galaxy.name)]


def plan(game: Universe, seat: int, totals: Collection[int], theirs: int) -> Plan:
    """Which of its `totals` a seat deploys, if the enemy can field about `theirs`."""
    most = max(totals)
    if not (war := game.war):
        room = len(game.sides[seat].hand) + game.rules.draw <= game.rules.hand_limit
        waits = room and game.owners.count(seat) > 2 and rough_chance(most, theirs) < _HOPELESS
        return Plan(0 if waits else most)
    # A fleet that is not needed is a waste, unless this win would be the last.
    at_the_brink = [won == war.rules.battles - 1 for won in war.won]
    enough = min((total for total in totals if total >= theirs + _ENOUGH_MORE), default=most)
    fight = most if at_the_brink[seat] else enough
    if at_the_brink[1 - seat]:
        return Plan(fight)
    # Were it always to hold back when weaker, a small fleet would beat it every time.
    feint = min((total for total in totals if 0 < total <= 2), default=0)
    return Plan(fight, feint, min(1, 0.3 + 1.5 * rough_chance(most, theirs)))


def _galaxy(game: Universe, seat: int, among: list[int]) -> int:
    """In the Long War, one with resources if the next two turns' ships will cost more than it has, or else cards."""
    galaxies, held = game.galaxies, game.holdings(seat)
    if not (war := game.war):
        return max(among, key=lambda at: galaxies[at].resources)
    ships = likely_dice(game, seat) + sum(game.sides[seat].dice) + 2 * war.draw(held) * game.cards.mean_dice
    worth_of_a_card = 1.5 if war.resources[seat] + 2 * war.income(held) <= ships else 3
    return max(among, key=lambda at: galaxies[at].war_resources + worth_of_a_card * galaxies[at].war_cards)
