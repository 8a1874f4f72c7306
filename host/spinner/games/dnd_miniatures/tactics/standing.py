"""How good each square is for a figure to end its activation on."""

from functools import lru_cache
from math import tanh

from spinner.engine import Cell
from spinner.games.dnd_miniatures import board, command, routes, uses
from spinner.games.dnd_miniatures.ground import BIT, bits, cells_of, overlapping, spread
from spinner.games.dnd_miniatures.mat import Mat, Space, flanked, in_range
from spinner.games.dnd_miniatures.state import Figure
from spinner.games.dnd_miniatures.tactics.threats import Threats, Zone
from spinner.games.dnd_miniatures.targeting import ANY_RANGE, spell_range, spells_left

_CLOSE_BY = 4
_WARY_ROUNDS = 3
"""After these, it grows bolder with each round of a stand-off."""


def total_on(zones: list[Zone], square: int) -> float:
    return sum([points for squares, points in zones if squares & square])


@lru_cache(maxsize=512)
def flanking_squares(mat: Mat, target: Space, partner: Space, width: int) -> int:
    return bits(
        cell for cell in mat.beside(target, width).cells if flanked(target, Space(*cell, width), partner)
    )


class Standing:
    """`scores` has the points of each of some squares, less the blows that it takes for leaving a melee."""

    def __init__(self, threats: Threats, figure: Figure, squares: int) -> None:
        self.threats, self.worth, self.game, self.figure = threats, threats.worth, threats.game, figure
        self._weights, self._card, self._squares = self.worth.weights, self.game.card(figure), squares
        self._width, self._enemies = self._card.width, self.game.enemies(figure)
        self._value, self._dangers = self.worth.value(figure), threats.upon(figure, squares)
        self.engaged = {enemy.id: enemy for enemy in board.threats(self.game, figure)}
        self.commanded = self._commanded()
        self.scores = self._scores()

    def danger(self, square: int) -> float:
        """It cannot lose more than it is worth."""
        return self._value * tanh(total_on(self._dangers, square) / (self._value or 1))

    def _scores(self) -> dict[Cell, float]:
        future, blow = min(1, self.worth.rounds_left), self.worth.usual_blow(self.figure)
        helps = [(squares, future * points) for squares, points in (*self._command(), *self._company(blow))]
        # What holds for all of the squares, or for none, makes no difference.
        sums = [zone for zone in (*helps, *self._parting()) if 0 != zone[0] & self._squares != self._squares]
        prospects = sorted(
            (zone for zone in self._prospects() if zone[0] & self._squares), key=lambda z: -z[1]
        )
        caution, boldness = self._mood()
        hope, step = future * self._weights.prospect, future * self._weights.advance * boldness * blow / 2
        goals = overlapping(board.squares_of(self.game, self._quarry()), self._width)
        rings, scores, left = self.game.mat.rings(goals, self._width), {}, self._squares
        for far, ring in enumerate((*rings, left)):
            if ring := ring & left:
                left ^= ring
                for cell in cells_of(ring):
                    square = BIT[cell]
                    best = next((points for squares, points in prospects if squares & square), 0)
                    scores[cell] = (
                        total_on(sums, square) + hope * best - caution * self.danger(square) - step * far
                    )
        return scores

    def _quarry(self) -> list[Figure]:
        return [enemy for enemy in self._enemies if not enemy.routing] or self._enemies

    def _mood(self) -> tuple[float, float]:
        """Its caution, and its wish to close. A stand-off wears the first away, unless it has all but won on time."""
        game, team = self.game, self.game.team_of(self.figure.side)
        rival = max(sum(game.scores[seat] for seat in other) for other in game.teams_left() if other != team)
        lead = sum(game.scores[seat] for seat in team) - rival
        if lead > 0 and self.worth.rounds_left < 3:
            return max(1, self._weights.caution), 0
        reach = 1 + max(game.card(ally).reach for ally in game.allies(self.figure.side))
        ours = spread(board.squares_of(game, game.allies(self.figure.side)), reach)
        fighting = ours & board.squares_of(game, self._enemies)
        waited = 0 if fighting else min(8, max(0, game.round - _WARY_ROUNDS))
        desperate = lead <= 0 and self.worth.rounds_left < 3
        return self._weights.caution * 0.7**waited * (0.5 if desperate else 1), 1 + waited / 2

    def _near(self, other: Figure, squares: int) -> int:
        return overlapping(in_range(self.game.space(other), squares), self._width)

    def _in_sight(self, other: Figure) -> int:
        return overlapping(self.game.mat.in_sight(self.game.space(other)), self._width)

    def _parting(self) -> list[Zone]:
        return [
            (~self.game.mat.beside(self.game.space(enemy), self._width).squares, -self.blow_from(enemy))
            for enemy in self.engaged.values()
            if routes.can_seize(self.game, enemy, self.figure)
        ]

    def blow_from(self, enemy: Figure) -> float:
        return self.worth.likely(enemy, self.figure, "opportunity")

    def _commanded(self) -> int:
        """The squares where it is under command, but for Countersong."""
        squares = -1 if command.is_commander(self.game, self.figure) else 0
        for leader in command.possible_leaders(self.game, self.figure):
            squares |= self._near(leader, command.RANGE) | self._in_sight(leader)
        return squares

    def _command(self) -> list[Zone]:
        """A follower keeps to its commanders, and a commander to the followers that have no other."""
        game, figure, weights = self.game, self.figure, self._weights
        if not command.is_commander(game, figure):
            blow = self.worth.usual_blow(figure)
            auras = command.possible_auras(game, figure)
            rings = [(self._near(leader, command.RANGE), weights.aura * blow) for leader in auras]
            return [(self.commanded, weights.command * blow), *rings]
        zones = []
        for follower in game.friends(figure.side):
            if not command.is_commander(game, follower):
                near, blow = self._near(follower, command.RANGE), self.worth.usual_blow(follower)
                if figure in command.possible_auras(game, follower):
                    zones.append((near, weights.aura * blow))
                if figure in command.possible_leaders(game, follower):
                    alone = set(command.leaders(game, follower)) <= {figure.id}
                    need = self.worth.value(follower) / 2 if follower.routing else weights.command * blow
                    zones.append((near | self._in_sight(follower), need * (1 if alone else 0.2)))
        return zones

    def _company(self, blow: float) -> list[Zone]:
        """It keeps near its allies, and helps them to flank."""
        game, weights, zones = self.game, self._weights, []
        for ally in game.allies(self.figure.side):
            if ally.id == self.figure.id or not board.armed(game, ally):
                continue
            zones.append((self._near(ally, _CLOSE_BY), weights.company * blow))
            for enemy in board.in_contact(game, ally, self._enemies) if self._card.melee else ():
                squares = flanking_squares(game.mat, game.space(enemy), game.space(ally), self._width)
                if squares & self._squares:
                    zones.append(
                        (squares, weights.flank * self.worth.likely(ally, enemy, "blow", all_left=True))
                    )
        return zones

    def _prospects(self) -> list[Zone]:
        """What it could do from there next time, if its enemies stood still."""
        game, figure, card, worth, zones = self.game, self.figure, self._card, self.worth, []
        spells = [spell for spell in spells_left(game, figure) if spell.harmful]
        shoots, free = uses.can_shoot(game, figure), ~spread(board.squares_of(game, self._enemies))
        for enemy in self._enemies:
            if card.melee and (walk := self._near(enemy, card.speed + card.reach)) & self._squares:
                close = overlapping(spread(game.space(enemy).bits, card.reach), self._width)
                zones.append(
                    (close & self._in_sight(enemy), worth.likely(figure, enemy, "blow", all_left=True))
                )
                zones.append((walk, 0.7 * worth.likely(figure, enemy, "blow")))
            if (shoots or spells) and (sight := self._in_sight(enemy) & free) & self._squares:
                for spell in spells:
                    near = self._near(enemy, spell_range(spell) + card.speed)
                    zones.append((sight & near, 0.5 * self.threats.spell(spell, enemy)))
                if shoots and card.ranged:
                    shot = self._weights.shots * worth.likely(figure, enemy, "shot", all_left=True)
                    zones.append((sight & self._near(enemy, card.ranged.range or ANY_RANGE), shot))
        return zones
