"""Whole activations: each way to move and attack, with what the attack and the last square are worth together."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from math import ceil
from typing import Literal, NamedTuple

from spinner.engine import Cell
from spinner.games.common.grid import kings_distance
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.covering import can_cover, thickest, under_fire
from spinner.games.mars_attacks.fighting import fights_back
from spinner.games.mars_attacks.movement import exits
from spinner.games.mars_attacks.post import speed
from spinner.games.mars_attacks.squares import ONLY, cells_in, name_of
from spinner.games.mars_attacks.state import NOBODY
from spinner.games.mars_attacks.strong.worth import NO_BLOW, Blow, Worth

Manner = Literal["hold", "attack", "cover", "move", "shoot first", "leave"]

_CAUGHT = 0.45
"""About the chance of being hit when breaking away."""


class Plan(NamedTuple):
    """`answer` begins it, and the model comes to rest at its `end`."""

    worth: float
    manner: Manner
    answer: str
    end: Cell
    blow: Blow = NO_BLOW


def best(blows: Iterable[Blow]) -> Blow:
    return max(blows, key=lambda blow: blow.worth, default=NO_BLOW)


def attacks(worth: Worth, who: int, start: Cell, *, aimed: bool = False, moved: bool = False) -> list[Blow]:
    game = worth.game
    if reach.vehicle_at(game, start) not in (NOBODY, who):
        return worth.shots(who, start, aimed)
    fights = worth.fights(who, start, moved)
    engaged = game.layout.held[1 - game[who].seat] & ONLY[start]
    return fights if engaged else worth.shots(who, start, aimed) + fights


def covering_fire(worth: Worth, who: int) -> tuple[float, list[Cell]]:
    """The best squares for it, and their worth."""
    game, seat = worth.game, worth.game[who].seat
    gains = {
        cell: sum(worth.rattled(other) * (-1 if game[other].seat == seat else 1) for other in there)
        for cell, there in under_fire(game, who).items()
    }
    cells = thickest({cell: gain for cell, gain in gains.items() if gain > 0} or gains)
    return sum(gains[cell] for cell in cells), cells


def strikes(worth: Worth, who: int, actions: int) -> Iterator[Plan]:
    """The best attack from each square that a model can attack from, whatever becomes of it there."""
    game, start = worth.game, worth.game[who].cell
    if (blow := best(attacks(worth, who, start, aimed=actions == 2))).aim:
        yield Plan(blow.worth, "attack", blow.aim.id, start, blow)
    if game.engaged(who):
        return
    if can_cover(game, who):
        yield Plan(covering_fire(worth, who)[0], "cover", "cover", start)
    moves = reach.moves_of(game, who, speed(game, who, actions))
    short = moves.plain & sum(moves.rings[: speed(game, who, 1)]) if actions == 2 else 0
    foes = game.layout.held[1 - game[who].seat]
    for cell in cells_in(moves.ends & (foes | moves.plain * (actions == 2))):
        blows = attacks(worth, who, cell, moved=True) if ONLY[cell] & short else worth.fights(who, cell, True)
        if (blow := best(blows)).aim:
            yield Plan(blow.worth, "move", name_of(cell), cell, blow)


def promise(worth: Worth, who: int) -> Plan:
    """The best of its `strikes` for a model that has still to be activated."""
    model = worth.game[who]
    plans = strikes(worth, who, 1 if model.rattled else 2)
    return max(plans, key=lambda plan: plan.worth, default=Plan(0.0, "hold", "hold", model.cell))


class Activation:
    """The plans of the model that is acting."""

    def __init__(self, worth: Worth, who: int) -> None:
        self.worth, self.game, self.who, self.start = worth, worth.game, who, worth.game[who].cell
        self.fleeing = reach.fleeing(self.game, who)
        self.counters = reach.wanted_counters(self.game, who)
        self.quarry = [
            foe for foe in self.game.side(1 - self.game[who].seat) if reach.fleeing(self.game, foe)
        ]
        self.goal = self._goal()
        self._nearness = reach.nearness(self.game, who, self.goal)
        self.standing = cache(self._standing)

    def _goal(self) -> Cell:
        """The best exit, its own or that of an enemy whom it can head off; or else a counter, or the nearest enemy."""
        game, who, start = self.game, self.who, self.start
        if self.fleeing:
            return max(game.terms.exits, key=lambda cell: self._flight(start, cell))
        away = partial(kings_distance, start)
        goal = min([reach.goal(game, foe) for foe in self.quarry or [who]], key=away)
        counter = min(sorted(self.counters), key=away, default=goal)
        return counter if away(counter) < away(goal) + (-1 if self.quarry else 2) else goal

    def _flight(self, cell: Cell, exit: Cell) -> float:
        """It counts the squares and the activations still needed. Each enemy on the exit bars it, as a detour would."""
        game, weights = self.game, self.worth.weights
        guards = sum(game[other].seat != game[self.who].seat for other in game.at(exit))
        squares = 1 + reach.nearness(game, self.who, exit)(cell) + 2 * guards
        activations = ceil(int(squares) / game.rules.move)
        return self._way_out(exit) - weights.flight * squares - weights.delay * activations

    def _standing(self, cell: Cell) -> float:
        """What it is worth to end in a square."""
        game, who, worth, weights = self.game, self.who, self.worth, self.worth.weights
        value = -worth.peril(who, cell)
        if self.fleeing:
            return value + max(self._flight(cell, exit) for exit in game.terms.exits)
        value += weights.next_shot * max(0, self.next_blow(cell).worth)
        if self.quarry:
            value -= weights.chase * self._nearness(cell)
            guards = [other for other in game.at(cell) if other != who and game[other].seat == game[who].seat]
            value += weights.guard * game.terms.exits.get(cell, 0) / (1 + len(guards))
        truck = reach.vehicle_at(game, cell)
        if truck not in (NOBODY, who) and game.profile(who).shoot and game.passengers(truck) in ([], [who]):
            value += weights.gunner
        return value - weights.closing * self._nearness(cell)

    def next_blow(self, cell: Cell) -> Blow:
        """The best attack that its next activation could begin with, if nobody moved."""
        return best(attacks(self.worth, self.who, cell, aimed=True))

    def _way_out(self, cell: Cell) -> float:
        weights = self.worth.weights
        return weights.detour * (weights.flight + weights.delay / 2) * self.game.terms.exits[cell]

    def _on_the_way(self, moves: reach.Moves, cell: Cell) -> float:
        """The counters that a move comes to, less the risk of breaking away."""
        game, weights, value = self.game, self.worth.weights, 0.0
        if self.counters and cell != self.start:
            path = self.counters.intersection(moves.path(cell))
            found = sum(1 if counter.shown else 0.5 for counter in game.counters if counter.cell in path)
            value = found * weights.counter * weights.victory_point
        if any(fights_back(game, foe) for foe in game.foes_with(self.who)):
            value -= _CAUGHT * self.worth.life(self.who)
        return value

    def stay(self, answer: str) -> Plan:
        return Plan(self.standing(self.start), "hold", answer, self.start)

    def moves(self, squares: int) -> Iterator[Plan]:
        """Each move with no attack but the fight that it walks into."""
        moves = reach.moves_of(self.game, self.who, squares)
        foes = self.game.layout.held[1 - self.game[self.who].seat]
        for cell in cells_in(moves.ends):
            blow = best(self.worth.fights(self.who, cell, True)) if ONLY[cell] & foes else NO_BLOW
            value = blow.worth + self.standing(cell) + self._on_the_way(moves, cell)
            yield Plan(value, "move", name_of(cell), cell, blow)
        for option, going in exits(self.game, self.who, moves):
            value = self._way_out(going.exit) + self._on_the_way(moves, going.exit)
            # No shot is worth staying for, once the best exit is within reach.
            value += self._way_out(going.exit) * (going.exit == self.goal)
            yield Plan(value, "leave", option.id, going.exit)

    def whole(self, actions: int) -> Iterator[Plan]:
        game, who = self.game, self.who
        moves = reach.moves_of(game, who, speed(game, who, actions))
        yield self.stay("hold")
        yield from self.moves(moves.squares)
        for plan in strikes(self.worth, who, actions):
            way = self._on_the_way(moves, plan.end) if plan.manner == "move" else 0
            yield plan._replace(worth=plan.worth + self.standing(plan.end) + way)
        blow = best(self.worth.shots(who, self.start, aimed=False))
        if blow.aim and actions == 2 and not game.engaged(who):
            for move in self.moves(speed(game, who, 1)):
                yield Plan(blow.worth + move.worth, "shoot first", "shoot-first", move.end, blow)

    def may_wait(self) -> bool:
        """Whether a model that scores by leaving is safer here, while the enemy acts, than where it is going."""
        game, who = self.game, self.who
        moves = self.moves(speed(game, who, 1 if game[who].rattled else 2))
        plan = max(moves, key=lambda plan: plan.worth, default=None)
        if not plan or plan.manner == "leave" or (plan.end == self.goal and game[who].heroics):
            return False
        return self.worth.peril(who, self.start) < self.worth.peril(who, plan.end)

    def extra(self) -> Iterator[Plan]:
        """What a point of Heroics buys."""
        yield from self.moves(1)
        for blow in attacks(self.worth, self.who, self.start):
            assert blow.aim
            yield Plan(blow.worth + self.standing(self.start), "attack", blow.aim.id, self.start, blow)
