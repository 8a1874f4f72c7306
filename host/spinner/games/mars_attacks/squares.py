"""Sets of squares, kept as the bits of a number: the rules unite and intersect them at every step."""

from collections.abc import Iterable
from itertools import product

from spinner.engine import Cell, cell_name

MAT = 8
"""Squares along a mat's side."""
MOST_MATS = 3
"""Mats along the battlefield's side."""

NOWHERE = (-1, -1)
"""The square of a model that is not on the app's mat."""

Squares = int
"""`a | b` has the squares of either, `a & b` those of both, and `a & ~b` those of `a` alone."""

_SIDE = MOST_MATS * MAT
_CELLS = tuple(product(range(_SIDE), range(_SIDE)))
_NAMES = {cell: cell_name(cell) for cell in _CELLS}

ONLY: dict[Cell, Squares] = {cell: 1 << place for place, cell in enumerate(_CELLS)} | {NOWHERE: 0}
"""The set of one square."""

_LAST = [(NOWHERE, 0), *((cell, ONLY[cell]) for cell in _CELLS)]
"""The last square of a set that has so many bits."""

name_of = _NAMES.__getitem__
cell_named = {name: cell for cell, name in _NAMES.items()}.__getitem__


def set_of(cells: Iterable[Cell]) -> Squares:
    return sum({ONLY[cell] for cell in cells})


def cells_in(squares: Squares) -> list[Cell]:
    """Column by column."""
    cells = []
    while squares:
        cell, square = _LAST[squares.bit_length()]
        squares ^= square
        cells.append(cell)
    cells.reverse()
    return cells


def first_in(squares: Squares) -> Cell:
    return _CELLS[(squares & -squares).bit_length() - 1]


def shifted(squares: Squares, across: int, down: int) -> Squares:
    """Each square moved alike. One that leaves by the top or bottom comes back in the next column."""
    places = across * _SIDE + down
    return squares << places if places > 0 else squares >> -places
