"""What each figure could do in its next activation, and on which squares."""

from math import hypot
from typing import NamedTuple

from spinner.games.dnd_miniatures import board, uses
from spinner.games.dnd_miniatures.ground import BIT, covered_by, overlapping, spread
from spinner.games.dnd_miniatures.mat import in_range
from spinner.games.dnd_miniatures.routes import Routes
from spinner.games.dnd_miniatures.state import Figure
from spinner.games.dnd_miniatures.stats import Spell
from spinner.games.dnd_miniatures.tactics.worth import Worth
from spinner.games.dnd_miniatures.targeting import ANY_RANGE, spell_range, spells_left

_SIDESTEP = 3
"""By moving first, a figure may make its target the nearest though it is so many squares further than another."""

Zone = tuple[int, float]
"""Some squares, and the points that go with them."""


class _Reach(NamedTuple):
    """The squares that a figure can strike where it stands and after a move, and those that it sees.

    `sighted` has how far off each enemy in sight is, and its id.
    """

    close: int
    walk: int
    sight: int
    sighted: list[tuple[int, int]]
    pinned: bool
    spells: list[Spell]


class Threats:
    def __init__(self, worth: Worth) -> None:
        self.worth, self.game = worth, worth.game
        self._reaches: dict[int, _Reach] = {}
        self._targets: dict[int, dict[int, float]] = {}
        self._spells: dict[tuple[str, int], float] = {}

    def _reach(self, figure: Figure) -> _Reach:
        if figure.id not in self._reaches:
            game, card, space = self.game, self.game.card(figure), self.game.space(figure)
            sight, stands = (
                game.mat.in_sight(space),
                Routes(game, figure, card.speed, 1).squares | BIT[space.cell],
            )
            seen = (enemy for enemy in game.enemies(figure) if game.space(enemy).bits & sight)
            self._reaches[figure.id] = _Reach(
                spread(space.bits, card.reach) & sight,
                spread(covered_by(stands, space.width), card.reach),
                sight,
                board.by_distance(game, figure, seen),
                bool(board.threats(game, figure)),
                [spell for spell in spells_left(game, figure) if spell.harmful and spell.range != "touch"],
            )
        return self._reaches[figure.id]

    def spell(self, spell: Spell, target: Figure) -> float:
        if (key := (spell.name, target.id)) not in self._spells:
            self._spells[key] = self.worth.spell(spell, target).points
        return self._spells[key]

    def zones(self, figure: Figure, target: Figure, among: int) -> list[Zone]:
        """What it could do to a target that had a foot on each of some squares, the worst first."""
        worth, weights, card = self.worth, self.worth.weights, self.game.card(figure)
        reach, space, zones = self._reach(figure), self.game.space(figure), []
        nearest = next((far for far, id in reach.sighted if id != target.id), ANY_RANGE)
        free = weights.pinned if reach.pinned else 1
        if card.melee:
            if reach.close & among:
                zones.append((reach.close, worth.likely(figure, target, "blow", all_left=True)))
            if reach.walk & among:
                zones.append((reach.walk, free * worth.likely(figure, target, "blow")))
            if (
                run := reach.sight & in_range(space, min(nearest, 2 * card.speed + 1)) & ~reach.close
            ) & among:
                zones.append((run, 0.7 * free * worth.likely(figure, target, "charge")))
            if (far := in_range(space, 2 * card.speed + card.reach)) & among and not reach.pinned:
                zones.append((far, weights.gathering * worth.likely(figure, target, "blow")))
        if (card.ranged or reach.spells) and reach.sight & among:
            afar = [(spell_range(spell), self.spell(spell, target)) for spell in reach.spells]
            if card.ranged and uses.can_shoot(self.game, figure):
                shot = weights.shots * worth.likely(figure, target, "shot", all_left=True)
                afar.append((card.ranged.range or ANY_RANGE, shot))
            for most, points in afar:
                zones.append((reach.sight & in_range(space, min(nearest, most + card.speed)), free * points))
                zones.append(
                    (reach.sight & in_range(space, min(nearest, most) + _SIDESTEP), free * points / 2)
                )
        return sorted(zones, key=lambda zone: -zone[1])

    def targets(self, figure: Figure) -> dict[int, float]:
        """The points that it could take from each enemy, as they stand."""
        if figure.id not in self._targets:
            found = self._targets[figure.id] = {}
            for target in self.game.enemies(figure) if figure.able else ():
                under = self.game.space(target).bits
                for squares, points in self.zones(figure, target, under):
                    if squares & under:
                        found[target.id] = points
                        break
        return self._targets[figure.id]

    def soon(self, figure: Figure) -> float:
        """How much its next activation counts."""
        if not figure.able:
            return 0
        return (self.worth.weights.later if self.worth.rounds_left else 0) if figure.activated else 1

    def menace(self, figure: Figure) -> float:
        """What is gained by stopping it before it acts again."""
        return self.soon(figure) * max(self.targets(figure).values(), default=0)

    def upon(self, figure: Figure, squares: int) -> list[Zone]:
        """For a figure on each of some squares: how much more each enemy could do than it can to others.

        An enemy that it holds in contact can do less to others, so the points may be negative.
        """
        game, width, found = self.game, self.game.card(figure).width, []
        among, holds = covered_by(squares, width), game.card(figure).melee is not None
        for enemy in game.enemies(figure):
            if not (soon := self.soon(enemy)) or not (zones := self.zones(enemy, figure, among)):
                continue
            other = max((points for id, points in self.targets(enemy).items() if id != figure.id), default=0)
            other *= self.worth.weights.decoy
            left, contact = squares, game.mat.beside(game.space(enemy), width).squares
            held = other * (self.worth.weights.pinned if holds and not self._reach(enemy).pinned else 1)
            for zone, points in zones:
                zone = overlapping(zone, width) & left
                left ^= zone
                # It will not always pick its best target, so a lesser one still adds something.
                found.append((zone & contact, soon * (hypot(points, held) - other)))
                found.append((zone & ~contact, soon * (hypot(points, other) - other)))
        return [zone for zone in found if zone[0]]
