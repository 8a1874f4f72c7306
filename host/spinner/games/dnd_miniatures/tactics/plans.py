"""The ways to spend what is left of an activation: where to go, and what to do before or after."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from spinner.engine import Cell, replace
from spinner.games.dnd_miniatures import (
    actions,
    board,
    routes,
    spells,
    uses,
)
from spinner.games.dnd_miniatures.actions import Charge, MakeAttack, Whirlwind
from spinner.games.dnd_miniatures.ground import BIT, cells_of, overlapping, spread
from spinner.games.dnd_miniatures.mat import Space, distance, in_range
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.tactics.deeds import Deed, deeds_in, gain
from spinner.games.dnd_miniatures.tactics.standing import Standing, flanking_squares
from spinner.games.dnd_miniatures.tactics.threats import Threats, Zone
from spinner.games.dnd_miniatures.targeting import ANY_RANGE, spell_range, spells_left

TRIED = 5
"""The squares from which it works out an action in full. A rough guess picks them."""
_FIDGET = 0.02
"""The points that a move must gain to be worth making."""


class Plan(NamedTuple):
    """It moves `to` a square, if it has one, and then does its `deed`, if it has one."""

    score: float
    to: Cell | None = None
    deed: Deed | None = None


class Planner:
    """For the active figure of `game`, which may differ from the state of `threats` by having its turn begun."""

    def __init__(self, threats: Threats, game: Skirmish) -> None:
        assert game.turn
        self.threats, self.game, self.turn = threats, game, game.turn
        self.figure = game.figures[game.turn.figure]
        self.here, self._card = game.space(self.figure).cell, game.card(self.figure)
        left = actions.moves_left(game, self.turn)
        self.moves = routes.Moves(game, self.figure, left) if left else None
        self._acts_and_moves = left == 2
        self._deeds = list(deeds_in(threats, game))
        self._squares = self.moves.squares if self.moves else 0
        ends = BIT[self.here]
        for deed in self._deeds:
            ends |= BIT[deed.step.path[-1]] if isinstance(deed.step, Charge) else 0
        self._leaps = self._teleports()
        self.standing = Standing(threats, self.figure, self._squares | ends | self._leaps)
        self.plans = sorted(self._plans(), key=lambda plan: -plan.score)

    def _teleports(self) -> int:
        if not any(
            isinstance(d.step, spells.Cast) and self.game.spells[d.step.spell].teleport for d in self._deeds
        ):
            return 0
        width, game = self._card.width, self.game
        seen = overlapping(game.mat.in_sight(game.space(self.figure)), width) & game.mat.ground(width).fits
        return seen & ~overlapping(board.occupied(game, self.figure), width) & ~BIT[self.here]

    def _at(self, cell: Cell, path: tuple[Cell, ...]) -> float:
        """The score of a square, less the blows that it meets on the way."""
        strikes = self.moves.contacts.provoked(path) if self.moves else {}
        met = (self.game.figures[id] for id in strikes if id not in self.standing.engaged)
        return self.standing.scores[cell] - sum(map(self.standing.blow_from, met)) - _FIDGET

    def _walk(self, cell: Cell) -> float:
        assert self.moves
        return self._at(cell, self.moves.route(cell)[1])

    def _best_walk(self, squares: int) -> Plan | None:
        cells = nlargest(3, cells_of(squares), key=self.standing.scores.__getitem__)
        return max(
            (Plan(self._walk(cell), cell) for cell in cells), key=lambda plan: plan.score, default=None
        )

    def _plans(self) -> Iterator[Plan]:
        stay = self.standing.scores[self.here]
        yield Plan(stay)
        if walk := self._best_walk(self._squares):
            yield walk
        near = self.moves.after_one if self.moves and self._acts_and_moves else 0
        away = self._best_walk(near) if self._deeds else None
        for deed in self._deeds:
            yield self._from_here(deed, stay, max(stay, away.score) if away else stay)
        for cell in self._openings(near):
            assert self.moves
            there = self.game.change(self.figure.id, cell=cell).change_turn(
                moves=1, squares=self.moves.route(cell)[0]
            )
            if best := max(deeds_in(self.threats, there), key=lambda deed: deed.gain, default=None):
                yield Plan(self._walk(cell) + best.gain, cell, best)

    def _from_here(self, deed: Deed, stay: float, or_move: float) -> Plan:
        """After an action it may still move, unless it charges or makes all its attacks."""
        match deed.step:
            case Charge(_, path):
                return Plan(deed.gain + self._at(path[-1], path), None, deed)
            case MakeAttack(attack):
                rooted = attack.number or (attack.ranged and self._card.slow_ranged_attack)
                full = gain(self.threats, self.game, deed.step, all_left=not self.turn.moves)
                score = max(full + stay, deed.gain + (stay if rooted else or_move))
                return Plan(score, None, deed._replace(gain=full))
            case spells.Cast(spell=name) if self.game.spells[name].teleport and self._leaps:
                to = max(cells_of(self._leaps), key=self.standing.scores.__getitem__)
                return Plan(
                    self.standing.scores[to] - 2 * _FIDGET,
                    None,
                    deed._replace(step=replace(deed.step, square=to)),
                )
            case Whirlwind():
                return Plan(deed.gain + stay, None, deed)
        return Plan(deed.gain + or_move - _FIDGET, None, deed)

    def _openings(self, near: int) -> list[Cell]:
        """The most promising squares to act from."""
        scores, hopes = self.standing.scores, dict[Cell, float]()
        for squares, points in self._chances(near) if near else ():
            for cell in nlargest(2, cells_of(squares & near), key=scores.__getitem__) if points > 0 else ():
                hopes[cell] = max(hopes.get(cell, -1e9), scores[cell] + points)
        return nlargest(TRIED, hopes, key=hopes.__getitem__)

    def _chances(self, near: int) -> Iterator[Zone]:
        """Roughly what it could do from some squares."""
        game, figure, card, worth = self.game, self.figure, self._card, self.threats.worth
        known = spells_left(game, figure) if figure.side == figure.seat else []
        for enemy in game.enemies(figure) if card.melee else ():
            space = game.space(enemy)
            if squares := overlapping(spread(space.bits, card.reach), card.width) & near:
                blow, beside = worth.likely(figure, enemy, "blow"), game.mat.beside(space, card.width)
                blow += worth.weights.tempo * self.threats.menace(enemy) * blow / (worth.value(enemy) or 1)
                yield beside.squares & ~beside.covered, blow
                yield (
                    squares & ~beside.squares & overlapping(game.mat.in_sight(space), card.width),
                    0.9 * blow,
                )
                yield beside.covered, 0.6 * blow
                for partner in board.flanking_partners(game, figure, enemy):
                    yield flanking_squares(game.mat, space, partner, card.width), 1.3 * blow
        afar = [spell for spell in known if spell.harmful and spell.range != "touch"]
        shoots = card.ranged and uses.can_shoot(game, figure) and not card.slow_ranged_attack
        for enemy, squares in self._nearest_from(near) if afar or shoots else ():
            space = game.space(enemy)
            for spell in afar:
                yield (
                    squares & overlapping(in_range(space, spell_range(spell)), card.width),
                    self.threats.spell(spell, enemy),
                )
            if shoots and card.ranged:
                squares &= overlapping(in_range(space, card.ranged.range or ANY_RANGE), card.width)
                yield squares, worth.weights.shots * worth.likely(figure, enemy, "shot")
        for spell in (spell for spell in known if not spell.places and spell.range == "touch"):
            for other in board.within(game, figure, game.standing(), card.speed + 1):
                points = self.threats.spell(spell, other) * (
                    -1 if other.side in game.team_of(figure.side) else 1
                )
                if other.id != figure.id:
                    yield game.mat.beside(game.space(other), card.width).squares, points

    def _nearest_from(self, near: int) -> Iterator[tuple[Figure, int]]:
        """Each enemy, and the squares clear of any melee from which it is the nearest in sight."""
        game, width = self.game, self._card.width
        enemies = game.enemies(self.figure)
        near &= ~overlapping(spread(board.squares_of(game, enemies)), width)
        spaces = [game.space(enemy) for enemy in enemies]
        sights = [
            (overlapping(game.mat.in_sight(space), width) & near, space, n) for n, space in enumerate(spaces)
        ]
        found = [0] * len(enemies)
        for cell in cells_of(near):
            there, square = Space(*cell, width), BIT[cell]
            if seen := [(distance(there, space), n) for sight, space, n in sights if sight & square]:
                found[min(seen)[1]] |= square
        return ((enemy, squares) for enemy, squares in zip(enemies, found, strict=True) if squares)
