"""What the figures' places on the board mean: sight, contact, threat, cover and flanking."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_

from spinner.engine import Cell
from spinner.games.dnd_miniatures.ground import BIT, cells_of, overlapping
from spinner.games.dnd_miniatures.mat import Space, distance, flanked, gaps
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import WIDTHS, Size

_WIDEST = max(WIDTHS.values())


def apart(game: Skirmish, first: Figure, second: Figure) -> int:
    return distance(game.space(first), game.space(second))


def within(game: Skirmish, figure: Figure, others: Iterable[Figure], squares: int) -> list[Figure]:
    """Those of the others that are at most so far from it."""
    x, y, _ = here = game.space(figure)
    most = squares + _WIDEST  # Most figures are so far off that there is no need to count.
    return [
        other
        for other in others
        if (at := other.cell)
        and -most < at[0] - x < most
        and -most < at[1] - y < most
        and distance(here, game.space(other)) <= squares
    ]


def sees(game: Skirmish, first: Figure, second: Figure) -> bool:
    return game.mat.sees(game.space(first), game.space(second))


def adjacent(game: Skirmish, first: Figure, second: Figure) -> bool:
    return game.mat.adjacent(game.space(first), game.space(second))


def in_contact(game: Skirmish, figure: Figure, others: Iterable[Figure]) -> list[Figure]:
    return [other for other in within(game, figure, others, 1) if sees(game, other, figure)]


def within_reach(game: Skirmish, figure: Figure, other: Figure) -> bool:
    """Reach counts a diagonal as one square."""
    here, there = game.space(figure), game.space(other)
    return max(gaps(here, there)) <= game.card(figure).reach and game.mat.sees(here, there)


def by_distance(game: Skirmish, figure: Figure, others: Iterable[Figure]) -> list[tuple[int, int]]:
    """How far off each of the others is, and its id, the nearest first."""
    here = game.space(figure)
    return sorted([(distance(here, game.space(other)), other.id) for other in others])


def nearest_visible(game: Skirmish, figure: Figure, others: Iterable[Figure]) -> list[Figure]:
    """Those of the others that it sees, and that tie for nearest."""
    mat, space = game.mat, game.space(figure)
    found: list[Figure] = []
    least = 0
    for far, id in by_distance(game, figure, others):
        if found and far > least:
            break
        if mat.sees(space, game.space(game.figures[id])):
            found.append(game.figures[id])
            least = far
    return found


def squares_of(game: Skirmish, figures: Iterable[Figure]) -> int:
    """Those under their bases."""
    cards = game.cards
    return reduce(or_, [_base(figure.cell, cards[figure.card].size) for figure in figures if figure.cell], 0)


@cache
def _base(cell: Cell, size: Size) -> int:
    return Space(*cell, WIDTHS[size]).bits


def occupied(game: Skirmish, *but: Figure) -> int:
    ids = [figure.id for figure in but]
    return squares_of(game, [figure for figure in game.figures if figure.id not in ids])


def free_squares(game: Skirmish, width: int, *but: Figure) -> set[Cell]:
    return game.mat.bases(width).keys() - cells_of(overlapping(occupied(game, *but), width))


def set_down(game: Skirmish, figure: Figure, cell: Cell) -> Skirmish:
    """Put a figure on a square, or on the nearest free one."""
    width = game.card(figure).width
    if not game.mat.fits(cell, width) or BIT[cell] & overlapping(occupied(game, figure), width):
        wanted = Space(*cell)
        cell = min(
            free_squares(game, width, figure), key=lambda free: distance(Space(*free), wanted), default=cell
        )
    return game.change(figure.id, cell=cell)


def has_cover(game: Skirmish, attacker: Figure, target: Figure, ranged: bool = False) -> bool:
    """Shots and reach use the corner rule, where any other figure is soft cover."""
    here, there = game.space(attacker), game.space(target)
    if not ranged and distance(here, there) <= 1:
        return game.mat.round_a_corner(here, there)
    return game.mat.covered(here, there, occupied(game, attacker, target))


def armed(game: Skirmish, figure: Figure) -> bool:
    """Whether it threatens the squares next to it."""
    return figure.able and game.card(figure).melee is not None


def threats(game: Skirmish, figure: Figure) -> list[Figure]:
    """The enemies that threaten it, and against which it has no cover."""
    near = (enemy for enemy in in_contact(game, figure, game.enemies(figure)) if armed(game, enemy))
    return [enemy for enemy in near if not has_cover(game, enemy, figure)]


def allies_in_contact(game: Skirmish, attacker: Figure, target: Figure) -> list[Figure]:
    allies = (ally for ally in game.allies(attacker.side) if ally.id != attacker.id)
    return in_contact(game, target, allies)


def flanking_partners(game: Skirmish, attacker: Figure, target: Figure) -> list[Space]:
    """Where the attacker's allies threaten the target from."""
    return [game.space(ally) for ally in allies_in_contact(game, attacker, target) if armed(game, ally)]


def flanks(game: Skirmish, attacker: Figure, target: Figure) -> bool:
    here, there = game.space(attacker), game.space(target)
    partners = flanking_partners(game, attacker, target)
    return distance(here, there) <= 1 and any(flanked(there, here, partner) for partner in partners)
