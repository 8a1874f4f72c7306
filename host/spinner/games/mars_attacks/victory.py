"""How a game is won: victory points in a scenario, and halving the enemy's strength in a big battle."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from spinner.engine import Log, Step
from spinner.games.mars_attacks.state import Battle, Model
from spinner.games.mars_attacks.stats import Goal

SEATS = (0, 1)
_FATE = itemgetter(Model._fields.index("fate"))


class Strength(NamedTuple):
    left: int
    whole: int

    @property
    def beaten_at(self) -> int:
        return self.whole // 2

    @property
    def share(self) -> Fraction:
        return Fraction(self.left, self.whole)


def strength(game: Battle, seat: int) -> Strength:
    army, strengths = game.layout.cast.armies[seat], game.layout.cast.strengths[seat]
    whole = sum(strengths)
    left = whole - sum(compress(strengths, map(_FATE, game.models.all[army.start : army.stop])))
    if game.players[1 - seat].fulfilled:
        left = max(0, left - mission_worth(game, whole))
    return Strength(left, whole)


def mission_worth(game: Battle, whole: int) -> int:
    return max(1, round(whole * game.rules.mission_worth / 100))


def victory_points(game: Battle, seat: int) -> int:
    """Exits, kills, and each counter but the first."""
    player, bounties = game.players[seat], game.terms.bounties[seat]
    kills = sum(bounties.get(m.kind, 0) for m in game.models.all if m.fate == "killed" and m.seat != seat)
    return player.bonus + kills + max(0, player.taken - 1)


def advance_mission(game: Battle, seat: int, goals: list[Goal], log: Log, by: int = 1) -> Battle:
    """Count something towards a side's sub-mission, if it has one of these goals."""
    player = game.players[seat]
    if not player.mission or player.fulfilled or player.mission.goal not in goals:
        return game
    fulfilled = player.progress + by >= player.mission.amount
    if fulfilled:
        worth = mission_worth(game, strength(game, 1 - seat).whole)
        log.result(f"{game.names[seat]} fulfils {player.mission.name}: the enemy loses {worth} strength.")
    return game.change_player(seat, progress=player.progress + by, fulfilled=fulfilled)


@dataclass(frozen=True)
class Victory(Step[Battle]):
    """Ends the game if a side has won, or, after the `last` round, whoever is ahead."""

    tag = "mars.victory"
    last: bool = False

    def run(self, game: Battle, log: Log) -> Battle:
        return self._on_points(game) if game.terms.goal else self._on_strength(game)

    def _on_points(self, game: Battle) -> Battle:
        points = [victory_points(game, seat) for seat in SEATS]
        gone = [seat for seat in SEATS if not game.side(seat)]
        escaped = {model.seat for model in game.models.all if model.fate == "escaped"}
        if len(gone) == 1 and gone[0] not in escaped:
            return game.finish((1 - gone[0],), f"{game.names[1 - gone[0]]} wins: the enemy is wiped out.")
        if not (self.last or gone or max(points) >= game.terms.goal):
            return game
        if points[0] == points[1]:
            return game.finish((), f"A draw, at {points[0]} VP each.")
        winner = points.index(max(points))
        return game.finish((winner,), f"{game.names[winner]} wins, {max(points)} VP to {min(points)}.")

    def _on_strength(self, game: Battle) -> Battle:
        sides = strength(game, 0), strength(game, 1)
        beaten = [seat for seat in SEATS if sides[seat].left <= sides[seat].beaten_at]
        if len(beaten) == 2:
            return game.finish((), "A draw: both armies are halved at once.")
        if beaten:
            winner, (left, whole) = 1 - beaten[0], sides[beaten[0]]
            return game.finish(
                (winner,), f"{game.names[winner]} wins: the enemy is down to {left} of {whole}."
            )
        if not self.last:
            return game
        if sides[0].share == sides[1].share:
            return game.finish((), "A draw: both armies have the same share left.")
        winner = int(sides[1].share > sides[0].share)
        shares = " to ".join(f"{sides[seat].left} of {sides[seat].whole}" for seat in (winner, 1 - winner))
        return game.finish((winner,), f"{game.names[winner]} wins with the larger share left: {shares}.")
