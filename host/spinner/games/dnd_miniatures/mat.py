"""The battle mat's terrain, and what it does to movement, sight and cover. One `&` of bits tests a whole line."""

from functools import cache, lru_cache, partial, reduce
from itertools import pairwise, product, starmap
from operator import or_
from typing import NamedTuple

from spinner.engine import Cell
from spinner.games.common import grid
from spinner.games.dnd_miniatures import tiles
from spinner.games.dnd_miniatures.ground import COLUMN, Ground, bits, box, cells_of
from spinner.games.dnd_miniatures.tiles import HEIGHT, WIDTH, Rows

_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
# A sight line may not touch a wall. From points just inside the corners, one that would graze a wall enters it.
_FINE = 1000
_EYES = tuple((_FINE - 1 if x else 1, _FINE - 1 if y else 1) for x, y in _CORNERS)


class Space(NamedTuple):
    """The squares under a figure's base, by the top left one."""

    x: int
    y: int
    width: int = 1

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def cells(self) -> list[Cell]:
        x, y, width = self
        return [(x, y)] if width == 1 else [(x + dx, y + dy) for dx, dy in _base(width)]

    @property
    def bits(self) -> int:
        x, y, width = self
        return box(width, width) << x * COLUMN + y


@cache
def _base(width: int) -> tuple[Cell, ...]:
    return tuple((dx, dy) for dy in range(width) for dx in range(width))


def gaps(first: Space, second: Space) -> tuple[int, int]:
    """The columns and the rows from one space to the nearest part of another."""
    (x, y, width), (to_x, to_y, to_width) = first, second
    if width == to_width == 1:
        return abs(x - to_x), abs(y - to_y)
    return max(0, x - to_x - to_width + 1, to_x - x - width + 1), max(
        0, y - to_y - to_width + 1, to_y - y - width + 1
    )


def count(across: int, down: int) -> int:
    """A distance in squares, with diagonals counted as in moving."""
    return across + down // 2 if across > down else down + across // 2


def distance(first: Space, second: Space) -> int:
    across, down = gaps(first, second)
    return count(across, down)


@lru_cache(maxsize=4096)
def in_range(space: Space, squares: int) -> int:
    """Every square that is at most so far from a space."""
    found, (x, y, width) = 0, space
    for column in range(max(0, x - squares), min(WIDTH, x + width + squares)):
        across = max(0, x - column, column - x - width + 1)
        down = min(squares - across // 2, 2 * (squares - across) + 1)
        found |= (1 << min(HEIGHT, y + width + down)) - (1 << max(0, y - down)) << column * COLUMN
    return found


def _ends(dx: int, dy: int) -> tuple[Cell, Cell]:
    """Two squares so far apart, in a box whose top left is a1."""
    return (max(0, -dx), max(0, -dy)), (max(0, dx), max(0, dy))


def _from_box(squares: int, first: Cell, second: Cell) -> int:
    """The squares, moved so that the box round two of them begins at a1."""
    return squares >> min(first[0], second[0]) * COLUMN + min(first[1], second[1])


def _sight_line(dx: int, dy: int, eye: Cell, seen: Cell) -> int:
    """The squares that it enters or touches, a column at a time. It runs to the right, or straight down."""
    (x, y), (to_x, to_y) = _ends(dx, dy)
    x, y, to_x, to_y = x * _FINE + eye[0], y * _FINE + eye[1], to_x * _FINE + seen[0], to_y * _FINE + seen[1]
    if not dx:
        return box(1, dy + 1)
    run, rise, squares = to_x - x, to_y - y, 0
    # Its height, times `run`, at its ends and at each grid line between them.
    heights = [y * run, *(y * run + rise * (at - x) for at in range(_FINE, to_x, _FINE)), to_y * run]
    for column, (top, bottom) in enumerate(pairwise(heights)):
        if rise < 0:
            top, bottom = bottom, top
        squares |= (2 << bottom // (run * _FINE)) - (1 << (top - 1) // (run * _FINE)) << column * COLUMN
    return squares


@cache
def _sight_lines(dx: int, dy: int) -> tuple[int, ...]:
    return tuple({_sight_line(dx, dy, eye, seen) for eye, seen in product(_EYES, _EYES)})


@cache
def _corner_lines(dx: int, dy: int, pairs: tuple[tuple[Cell, Cell], ...]) -> int:
    """The other squares that lines between these corners of two squares pass through."""
    (x, y), (to_x, to_y) = ends = _ends(dx, dy)
    lines = (grid.squares_crossed((x + a[0], y + a[1]), (to_x + b[0], to_y + b[1])) for a, b in pairs)
    return bits(cell for line in lines for cell in line if cell not in ends)


_FANS = tuple(tuple(product((corner,), _CORNERS)) for corner in _CORNERS)
_ALL_LINES = tuple(product(_CORNERS, _CORNERS))


class Beside(NamedTuple):
    """The squares where a base is adjacent to a space: row by row, as a set, and those where it has cover."""

    cells: tuple[Cell, ...]
    squares: int
    covered: int


class Mat:
    """Everything that follows from the terrain alone. Get one from `mat_of`, which keeps what it has worked out."""

    def __init__(self, rows: Rows) -> None:
        self.marks = dict(tiles.squares(rows))
        self.walls = bits(self.where(tiles.WALL))
        self.impassable = bits(self.where(tiles.IMPASSABLE))
        self.difficult = bits(self.where(tiles.DIFFICULT))
        self.ground = cache(self._ground)
        self.bases = cache(self._bases)
        self.rings = lru_cache(maxsize=512)(self._rings)
        self.sees = lru_cache(maxsize=1 << 14)(self._sees)
        self.in_sight = lru_cache(maxsize=2048)(self._in_sight)
        self.beside = lru_cache(maxsize=2048)(self._beside)

    def where(self, marks: str) -> list[Cell]:
        return [cell for cell, mark in self.marks.items() if mark in marks]

    def fits(self, cell: Cell, width: int) -> bool:
        return cell in self.bases(width)

    def _ground(self, width: int, unhindered: bool = False) -> Ground:
        """Only walls matter to a figure that flies or burrows."""
        if unhindered:
            return Ground.of(width, self.walls, self.walls, 0)
        return Ground.of(width, self.impassable, self.walls, self.difficult)

    def nearest(self, squares: int, goals: int, width: int) -> int:
        """Those of the squares that tie for nearest to a goal, round the terrain; all of them if none has a way."""
        return next(filter(None, map(squares.__and__, self.rings(goals, width))), squares)

    def _rings(self, goals: int, width: int) -> list[int]:
        return list(self.ground(width).rings(goals & self.ground(width).fits))

    def _bases(self, width: int) -> dict[Cell, None]:
        """The squares where a base fits."""
        return dict.fromkeys(cells_of(self.ground(width).fits))

    def _beside(self, space: Space, width: int) -> Beside:
        (x, y, side), fitting = space, self.bases(width)
        span = range(-width, side + 1)
        around = [
            (x + dx, y + dy) for dy in span for dx in span if not (-width < dx < side and -width < dy < side)
        ]
        cells = tuple(filter(fitting.__contains__, around))
        if (
            not self.walls << COLUMN * width + width
            & box(side + 2 * width, side + 2 * width) << x * COLUMN + y
        ):
            return Beside(cells, bits(cells), 0)  # There is no wall about.
        cells = tuple(cell for cell in cells if self.sees(Space(*cell, width), space))
        covered = (cell for cell in cells if self.round_a_corner(space, Space(*cell, width)))
        return Beside(cells, bits(cells), bits(covered))

    def _sees(self, first: Space, second: Space) -> bool:
        return any(starmap(self._clear, product(first.cells, second.cells)))

    def _clear(self, here: Cell, there: Cell) -> bool:
        (x, y), (to_x, to_y) = (here, there) if here < there else (there, here)
        walls, dx, dy = self.walls >> x * COLUMN + min(y, to_y), to_x - x, to_y - y
        return not walls & box(dx + 1, abs(dy) + 1) or not all(map(walls.__and__, _sight_lines(dx, dy)))

    def _in_sight(self, space: Space) -> int:
        """Every square that is seen from a space."""
        if space.width > 1:
            return reduce(or_, (self.in_sight(Space(*cell)) for cell in space.cells))
        return bits(filter(partial(self._clear, space.cell), self.bases(1)))

    def adjacent(self, first: Space, second: Space) -> bool:
        return distance(first, second) <= 1 and self.sees(first, second)

    def covered(self, attacker: Space, target: Space, others: int) -> bool:
        """The corner rule: from whichever corner, terrain or `others` block a line to a corner of the target."""
        blockers = self.impassable | others
        return all(
            _from_box(blockers, here, there) & _corner_lines(there[0] - here[0], there[1] - here[1], fan)
            for here, there in product(attacker.cells, target.cells)
            for fan in _FANS
        )

    def round_a_corner(self, attacker: Space, target: Space) -> bool:
        """Cover between adjacent figures: some line between their squares passes through a wall."""
        pairs = product(attacker.cells, target.cells)
        return all(_swept(self.walls, *pair) for pair in pairs if grid.kings_distance(*pair) <= 1)

    def clear_run(self, start: Space, end: Space, others: int, flying: bool = False) -> bool:
        """Whether nothing blocks or slows any line from one space to another, as a charge needs."""
        blockers = self.walls if flying else (self.impassable | self.difficult | others) & ~start.bits
        pairs = zip(start.cells, end.cells, strict=True)
        return not (blockers | others) & end.bits and not any(_swept(blockers, *pair) for pair in pairs)


def _swept(blockers: int, here: Cell, there: Cell) -> int:
    return _from_box(blockers, here, there) & _corner_lines(
        there[0] - here[0], there[1] - here[1], _ALL_LINES
    )


mat_of = lru_cache(maxsize=4)(Mat)


def flanked(target: Space, first: Space, second: Space) -> bool:
    """Whether a line between the centres of two figures' squares passes through opposite sides of a space."""
    for ends in product(first.cells, second.cells):
        # In half squares from the target's top left corner.
        a, b = ((2 * (x - target.x) + 1, 2 * (y - target.y) + 1) for x, y in ends)
        if _spans(a, b, 2 * target.width) or _spans(a[::-1], b[::-1], 2 * target.width):
            return True
    return False


def _spans(first: Cell, second: Cell, side: int) -> bool:
    (x, y), (to_x, to_y) = sorted((first, second))
    run = to_x - x
    return (
        x < 0 and to_x > side and all(0 <= y * run + (to_y - y) * (at - x) <= side * run for at in (0, side))
    )
