"""On the board, the squares that a figure's enemies can shoot at now, or reach and attack. Only the view asks."""

from functools import lru_cache
from itertools import islice

from spinner.engine import Cell
from spinner.games.dnd_miniatures import uses
from spinner.games.dnd_miniatures.ground import BIT, cells_of
from spinner.games.dnd_miniatures.mat import Mat, Space, in_range
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.targeting import ANY_RANGE, spell_range, spells_left


def danger(game: Skirmish, figure: Figure) -> dict[Cell, str]:
    """By the terrain alone, since the figures that block a path now may have moved by then."""
    seen: dict[Cell, str] = {}
    reached: dict[Cell, str] = {}
    for enemy in filter(lambda enemy: enemy.able, game.enemies(figure)):
        card, space, name = game.card(enemy), game.space(enemy), enemy.short
        if squares := _range(game, enemy):
            seen |= dict.fromkeys(
                cells_of(game.mat.in_sight(space) & in_range(space, squares)), f"in {name}'s sight"
            )
        if card.melee:
            cells = _reached(game.mat, space, card.speed, card.reach, card.unhindered, card.flight)
            reached |= dict.fromkeys(cells, f"in {name}'s reach")
    return seen | reached


def _range(game: Skirmish, enemy: Figure) -> int:
    """How far it can shoot or cast from where it stands."""
    card = game.card(enemy)
    ranges = [card.ranged.range or ANY_RANGE] if card.ranged and uses.can_shoot(game, enemy) else []
    ranges += [spell_range(s) for s in spells_left(game, enemy) if s.harmful and s.range != "touch"]
    return max(ranges, default=0)


@lru_cache(maxsize=64)
def _reached(
    mat: Mat, space: Space, speed: int, reach: int, unhindered: bool, flying: bool
) -> tuple[Cell, ...]:
    """Within reach after one move, or in contact after a charge."""
    rings = islice(mat.ground(space.width, unhindered).rings(BIT[space.cell]), 4 * speed + 2)
    found: set[Cell] = set()
    for halves, cell in ((halves, cell) for halves, ring in enumerate(rings) for cell in cells_of(ring)):
        there = Space(*cell, space.width)
        if halves // 2 <= speed:
            found.update(_around(mat, there, reach))
        elif not found.issuperset(beside := _around(mat, there, 1)) and mat.clear_run(
            space, there, 0, flying
        ):
            found.update(beside)
    return tuple(found)


@lru_cache(maxsize=2048)
def _around(mat: Mat, space: Space, reach: int) -> tuple[Cell, ...]:
    span = range(-reach, space.width + reach)
    cells = [(space.x + dx, space.y + dy) for dx in span for dy in span]
    free = [cell for cell in cells if cell in mat.bases(1)]
    # With no wall about, there is nothing to hide any of them.
    return tuple(free if free == cells else (cell for cell in free if mat.sees(space, Space(*cell))))
