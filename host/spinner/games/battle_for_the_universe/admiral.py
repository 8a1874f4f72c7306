"""The `strong` bot. It treats a deployment as the sealed bid that it is.

For a few hands that the enemy may hold, it tables its chance of winning the game after every pair of deployments.
Regret matching then finds a mix of its own, against an enemy who partly follows habit and partly finds the best reply.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil, tanh
from operator import mul
from random import Random

from spinner.engine import Advice, Request, Selection, put, replace
from spinner.engine.bots import QuickBot
from spinner.games.battle_for_the_universe import hints
from spinner.games.battle_for_the_universe.bot import on_offer, plan
from spinner.games.battle_for_the_universe.guesses import likely_force, redealt, rough_chance
from spinner.games.battle_for_the_universe.standing import Stock, public_stock, realm, stock, worth
from spinner.games.battle_for_the_universe.state import SEATS, Universe
from spinner.games.battle_for_the_universe.turn import totals_of

HANDS, ROUNDS, MOST_TOTALS = 6, 20, 16
LIKE_QUICK, ALL_IN = 0.4, 0.1
"""How often the enemy is taken to follow each habit."""
_NEGLIGIBLE = 0.003

_Table = list[list[float]]
_Fleets = Mapping[int, int]
"""Totals of attack dice, each with the number of fleets that make it."""


class Admiral(QuickBot[Universe]):
    """Its work is fixed, and takes a small part of a second with the largest hands."""

    def advise(self, game: Universe, request: Request, rng: Random, seconds: float | None) -> Advice:
        seat = request.seat
        if isinstance(request, Selection) and request.budget is not None:
            mix = deployments(game, seat, rng)
            [dice] = rng.choices(list(mix), list(mix.values()))
            return hints.deployment(game, seat, dice)
        if game.war and (galaxies := on_offer(game, request)):
            galaxy = _best_galaxy(game, seat, galaxies, [public_stock(game, each) for each in SEATS])
            return hints.conquest(game, seat, galaxy)
        return super().advise(game, request, rng, seconds)


def deployments(game: Universe, seat: int, rng: Random) -> dict[int, float]:
    """A weight for each total of attack dice that is worth a thought."""
    enemy, mine, tables, habits = 1 - seat, _fleets(game, seat), [], []
    for _ in range(HANDS):
        side = redealt(game.sides[enemy], rng)
        world = game.with_side(enemy, replace(side, hand=side.hand[: game.rules.hand_limit]))
        theirs = _fleets(world, enemy)
        tables.append(_table(world, seat, mine, theirs))
        fight, feint, chance = plan(world, enemy, theirs, likely_force(game, seat))
        habit = dict.fromkeys(theirs, 0.0)
        habit[fight] += LIKE_QUICK * chance
        habit[feint] += LIKE_QUICK * (1 - chance)
        habit[max(theirs)] += ALL_IN
        habits.append(list(habit.values()))
    return dict(zip(mine, _mix(tables, habits), strict=True))


def _fleets(game: Universe, seat: int) -> _Fleets:
    """Of many totals, only the smallest and an even spread down from the largest."""
    ways = totals_of(game, seat)
    totals = sorted(ways)
    return {total: len(ways[total]) for total in totals[:2] + totals[:: -ceil(len(totals) / MOST_TOTALS)]}


def _table(game: Universe, seat: int, mine: _Fleets, theirs: _Fleets) -> _Table:
    """A seat's chance of winning the game, with a row for each of its totals and a column for each of the enemy's."""
    stocks = [stock(game, each) for each in SEATS]
    capsules = [len(game.cards.order(game.deployable(side.hand)).capsules) for side in game.sides]
    for each in SEATS:
        game = _taking(game, each, capsules[each] - capsules[1 - each], stocks)
    wins, losses = _after(game, seat, mine, theirs, stocks), _after(game, 1 - seat, theirs, mine, stocks)
    return [[wins[a, b] + rough_chance(b, a) - losses[b, a] for b in theirs] for a in mine]


def _after(
    game: Universe, winner: int, winning: _Fleets, losing: _Fleets, stocks: Sequence[Stock]
) -> dict[tuple[int, int], float]:
    """For each pair of totals, the chance that `winner` wins this battle and also the game."""
    loser = 1 - winner
    resources, dice, cards, specials = stocks[winner]
    played = specials > 0 and game.at_risk(loser) > 1
    game = _taking(game, winner, 1 + played, stocks)
    over = loser not in game.owners
    if war := game.war:
        game = replace(game, war=replace(war, won=put(war.won, winner, war.won[winner] + 1)))
        over = war.won[winner] + 1 == war.rules.battles
    chances = {(a, b): rough_chance(a, b) for b in losing for a in winning}
    if over:
        return chances
    ahead, behind, lost = realm(game, winner), realm(game, loser), stocks[loser]
    for b, wrecks in losing.items():
        theirs = worth(game, behind, Stock(lost.resources, lost.dice - b, lost.cards - wrecks, lost.specials))
        for a, fleets in winning.items():
            if chances[a, b] > _NEGLIGIBLE:
                sunk = _sunk(a, b)
                left = Stock(resources - a, dice - a * sunk, cards - fleets * sunk, specials - played)
                chances[a, b] *= (1 + tanh((worth(game, ahead, left) - theirs) / 2)) / 2
    return chances


@lru_cache(maxsize=4096)
def _sunk(winner: int, loser: int) -> float:
    """The share of its fleets that a winner loses: Lanchester's square law, eased since damaged fleets are repaired."""
    return max(0, 1 - 1.15 * float(max(0.15, 1 - (loser / max(1, winner)) ** 2) ** 0.4))


def _taking(game: Universe, seat: int, count: int, stocks: Sequence[Stock]) -> Universe:
    for _ in range(min(count, game.at_risk(1 - seat))):
        galaxy = _best_galaxy(game, seat, game.held_by(1 - seat), stocks)
        game = replace(game, owners=put(game.owners, galaxy, seat))
    return game


def _best_galaxy(game: Universe, seat: int, among: Sequence[int], stocks: Sequence[Stock]) -> int:
    def lead(galaxy: int) -> float:
        then = replace(game, owners=put(game.owners, galaxy, seat))
        mine, theirs = (worth(then, realm(then, each), stocks[each]) for each in (seat, 1 - seat))
        return mine - theirs

    return max(among, key=lead)


class _Regrets:
    """Regret matching+: play each answer in proportion to how much better it would have done so far."""

    def __init__(self, answers: int) -> None:
        self.mix, self._regrets = [1 / answers] * answers, [0.0] * answers

    def learn(self, payoffs: Sequence[float]) -> None:
        got = sum(map(mul, self.mix, payoffs))
        self._regrets = [
            max(0.0, regret + payoff - got) for regret, payoff in zip(self._regrets, payoffs, strict=True)
        ]
        if whole := sum(self._regrets):
            self.mix = [regret / whole for regret in self._regrets]


def _mix(tables: Sequence[_Table], habits: Sequence[Sequence[float]]) -> list[float]:
    """The rows' weights. The enemy knows which table holds, and the bot does not."""
    rows = [[chance for table in tables for chance in table[at]] for at in range(len(tables[0]))]
    columns = [list(zip(*table, strict=True)) for table in tables]
    me, enemies = _Regrets(len(rows)), [_Regrets(len(habit)) for habit in habits]
    weights, free = [0.0] * len(rows), 1 - LIKE_QUICK - ALL_IN
    for number in range(1, ROUNDS + 1):
        expected = []
        for enemy, habit, replies in zip(enemies, habits, columns, strict=True):
            enemy.learn([-sum(map(mul, me.mix, reply)) for reply in replies])
            expected += [usual + free * best for usual, best in zip(habit, enemy.mix, strict=True)]
        me.learn([sum(map(mul, row, expected)) for row in rows])
        # Later rounds are nearer the answer, so they count for more.
        weights = [weight + number**3 * share for weight, share in zip(weights, me.mix, strict=True)]
    return weights
