"""Walking on the mat. A set of squares is an int with a bit for each, so one shift steps from all of them at once."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress, count, pairwise, product
from typing import NamedTuple

from spinner.engine import Cell, cell_name
from spinner.games.common.grid import Path
from spinner.games.dnd_miniatures.tiles import HEIGHT, WIDTH

STRAIGHT, DIAGONAL = 2, 3
"""Costs in half squares. Halved and rounded down, diagonals come to 1, 2, 1, 2. Difficult ground doubles them."""

COLUMN = HEIGHT + 2
"""The bits of a column. Spare rows and columns keep a step off the mat from landing on it again."""
_CELLS = tuple(product(range(WIDTH + 2), range(COLUMN)))
_BITS = tuple(1 << place for place in range(len(_CELLS)))
BIT = dict(zip(_CELLS, _BITS, strict=True))
_NAMES = tuple(map(cell_name, _CELLS))
NAMED = dict(zip(_NAMES, _CELLS, strict=True))

_WAYS = ((1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (0, -1), (-1, 0))
"""Of two paths that cost the same, a figure takes the one whose last step comes first here."""
_SHIFTS = tuple(dx * COLUMN + dy for dx, dy in _WAYS)
_COSTS = tuple(DIAGONAL if dx and dy else STRAIGHT for dx, dy in _WAYS)


def bits(cells: Iterable[Cell]) -> int:
    return sum(map(BIT.__getitem__, set(cells)))


def cells_of(*sets: int) -> list[Cell]:
    """One set after another, each by column and then by row."""
    cells = []
    for squares in reversed(sets):
        while squares:
            squares ^= _BITS[last := squares.bit_length() - 1]
            cells.append(_CELLS[last])
    return cells[::-1]


def names_of(squares: int) -> list[str]:
    """By column and then by row."""
    first = max(0, (squares & -squares).bit_length() - 1)
    return list(compress(_NAMES[first:], bin(squares >> first)[:1:-1].encode().replace(b"0", b"\0")))


@cache
def box(columns: int, rows: int) -> int:
    """From a1."""
    return sum(((1 << rows) - 1) << (column * COLUMN) for column in range(columns))


def overlapping(squares: int, width: int) -> int:
    """The squares from which a base of this width would cover one of these."""
    for _ in range(1, width):
        squares |= squares >> 1
        squares |= squares >> COLUMN
    return squares


def covered_by(bases: int, width: int) -> int:
    """The squares under a base of this width on any of these."""
    return overlapping(bases << (width - 1) * (COLUMN + 1), width)


def spread(squares: int, steps: int = 1) -> int:
    """With all that are within so many steps of them, whatever is in the way."""
    for _ in range(steps):
        squares |= squares << 1 | squares >> 1
        squares = (squares | squares << COLUMN | squares >> COLUMN) & box(WIDTH, HEIGHT)
    return squares


def _before(squares: int, shift: int) -> int:
    """The squares from which a step leads to one of these."""
    return squares >> shift if shift > 0 else squares << -shift


class Ground(NamedTuple):
    """Where a base fits, where it is slowed, and for each of the eight ways the squares that it can step from."""

    fits: int
    slow: int
    steps: tuple[int, ...]

    @classmethod
    def of(cls, width: int, barred: int, walls: int, slow: int) -> "Ground":
        """No diagonal cuts a wall's corner."""
        fits = box(WIDTH + 1 - width, HEIGHT + 1 - width) & ~overlapping(barred, width)
        walls = overlapping(walls, width)
        corners = (_before(walls, dx * COLUMN) | _before(walls, dy) for dx, dy in _WAYS)
        steps = (fits & _before(fits, shift) & ~cut for shift, cut in zip(_SHIFTS, corners, strict=True))
        return cls(fits, overlapping(slow, width), tuple(steps))

    def without(self, squares: int) -> "Ground":
        return Ground(self.fits & ~squares, self.slow, self.steps)

    def never_leaving(self, zones: Iterable[int]) -> "Ground":
        """With no step out of any of these sets of squares."""
        steps = self.steps
        for zone in zones:
            steps = tuple([s & (~zone | _before(zone, by)) for s, by in zip(steps, _SHIFTS, strict=True)])
        return Ground(self.fits, self.slow, steps)

    def cost(self, path: Path) -> int:
        """In half squares."""
        return sum(
            (STRAIGHT if x == to[0] or y == to[1] else DIAGONAL) * (2 if self.slow & BIT[to] else 1)
            for (x, y), to in pairwise(path)
        )

    def rings(self, starts: int) -> Iterator[int]:
        """The squares whose cheapest path costs 0, 1, 2... half squares, until there are no more."""
        south_east, north_east, south_west, north_west, east, south, north, west = self.steps
        slow, left, due = self.slow, self.fits | starts, [starts, 0, 0, 0, 0, 0, 0]
        for cost in count():
            yield (ring := due[cost] & left)
            due.append(0)
            if not ring:
                if not any(due[cost + 1 :]):
                    return
                continue
            left ^= ring
            straight = (
                (ring & east) << COLUMN | (ring & west) >> COLUMN | (ring & south) << 1 | (ring & north) >> 1
            )
            diagonal = (ring & south_east) << COLUMN + 1 | (ring & north_east) << COLUMN - 1
            diagonal |= (ring & south_west) >> COLUMN - 1 | (ring & north_west) >> COLUMN + 1
            if slowed := straight & slow:
                straight ^= slowed
                due[cost + 2 * STRAIGHT] |= slowed
            if slowed := diagonal & slow:
                diagonal ^= slowed
                due[cost + 2 * DIAGONAL] |= slowed
            due[cost + STRAIGHT] |= straight
            due[cost + DIAGONAL] |= diagonal

    def path(self, rings: list[int], end: Cell) -> tuple[int, Path] | None:
        """The cost in half squares and the cheapest path to a square, if it is in the rings."""
        place, path = end[0] * COLUMN + end[1], [end]
        whole = cost = next(compress(count(), map(BIT[end].__and__, rings)), -1)
        ways = tuple(zip(self.steps, _SHIFTS, _COSTS, strict=True))
        while cost > 0:
            times = 2 if self.slow & _BITS[place] else 1
            for steps, shift, price in ways:
                if (back := cost - price * times) >= 0 and _BITS[place - shift] & rings[back] & steps:
                    break
            place, cost = place - shift, back
            path.append(_CELLS[place])
        return (whole, tuple(path[::-1])) if whole >= 0 else None
