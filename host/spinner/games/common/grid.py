"""The geometry of a mat of squares: neighbours and straight lines. All of it is exact, in whole numbers."""

from functools import cache

from spinner.engine import Cell, Edge

Point = tuple[int, int]
"""A place on the mat, where a square is `scale` units wide and (0, 0) is the top left corner of a1."""

Path = tuple[Cell, ...]
"""Squares in order, from where a figure stands to where it stops."""

Way = tuple[Edge, ...]

DIRECTIONS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def inside(cell: Cell, width: int, height: int) -> bool:
    return 0 <= cell[0] < width and 0 <= cell[1] < height


@cache
def neighbours(cell: Cell, width: int, height: int) -> tuple[Cell, ...]:
    """The squares around one, with the diagonals last."""
    around = ((cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS)
    return tuple(other for other in around if inside(other, width, height))


def kings_distance(first: Cell, second: Cell) -> int:
    """The steps between two squares when a diagonal counts as one."""
    across, down = abs(first[0] - second[0]), abs(first[1] - second[1])
    return across if across > down else down


def squares_crossed(start: Point, end: Point, scale: int = 1) -> list[Cell]:
    """The squares whose inside a line passes through, in order. To touch a side or a corner is not to cross."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    if (not dx and not x % scale) or (not dy and not y % scale):
        return []
    column, row = (x - (dx < 0)) // scale, (y - (dy < 0)) // scale
    across, down = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    # Time runs from 0 to `whole` along the line, so that it meets every grid line at a whole number.
    wide, high = abs(dx) or 1, abs(dy) or 1
    whole = wide * high
    next_column = abs((column + (dx > 0)) * scale - x) * high if dx else whole
    next_row = abs((row + (dy > 0)) * scale - y) * wide if dy else whole
    squares = [(column, row)]
    while (time := min(next_column, next_row)) < whole:
        if next_column == time:
            column, next_column = column + across, next_column + scale * high
        if next_row == time:
            row, next_row = row + down, next_row + scale * wide
        squares.append((column, row))
    return squares


def centre_line(first: Cell, second: Cell) -> list[Cell]:
    """The squares from the centre of one to the centre of another, both included.

    Two in a row are diagonal neighbours where the line passes exactly through a corner.
    """
    return squares_crossed((2 * first[0] + 1, 2 * first[1] + 1), (2 * second[0] + 1, 2 * second[1] + 1), 2)


def edge(first: Cell, second: Cell) -> Edge:
    """The edge between two squares that share a side."""
    return (first, second) if first < second else (second, first)


def ways(first: Cell, second: Cell) -> tuple[Way, ...]:
    """The edges between neighbours: one way over one edge, or two ways round a corner, over two edges each."""
    if first[0] == second[0] or first[1] == second[1]:
        return ((edge(first, second),),)
    sides = (second[0], first[1]), (first[0], second[1])
    return tuple((edge(first, side), edge(side, second)) for side in sides)
