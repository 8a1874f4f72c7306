"""The scenery: where walls stop a move, and what one square can see of another."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, product, repeat
from typing import NamedTuple

from spinner.engine import Cell, Edge, cell_name, check_range
from spinner.games.common import grid

MAT = 8
"""Squares along a mat's side."""
MOST_MATS = 3
"""Mats along the battlefield's side."""

CLEAR, COVER, BLOCKED = range(3)

name_of = cache(cell_name)


def edge_name(edge: Edge) -> str:
    return "|".join(map(name_of, edge))


class Routes(NamedTuple):
    """The squares entered on the way to each end, and all those that are `passed` through."""

    ends: Mapping[Cell, grid.Path]
    passed: frozenset[Cell]


@dataclass(frozen=True)
class Board:
    """Walls are high cover. Barricades and rubble are low cover, and stop nobody."""

    width: int
    height: int
    walls: frozenset[Edge] = frozenset()
    barricades: frozenset[Edge] = frozenset()
    rubble: frozenset[Cell] = frozenset()

    def __post_init__(self) -> None:
        check_range(self, MAT, MOST_MATS * MAT, "width", "height")

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(product(range(self.width), range(self.height)))

    @cached_property
    def centre(self) -> tuple[Cell, ...]:
        x, y = self.width // 2, self.height // 2
        return tuple(product((x - 1, x), (y - 1, y)))

    def with_walls(self, walls: frozenset[Edge]) -> "Board":
        """A wall that has come down is left as a barricade."""
        return Board(self.width, self.height, walls, (self.barricades | self.walls) - walls, self.rubble)

    def around(self, cell: Cell, over_walls: bool = False) -> tuple[Cell, ...]:
        """The squares one move away. A diagonal needs one open way round the corner."""
        return grid.neighbours(cell, self.width, self.height) if over_walls else self._open[cell]

    def sight(self, start: Cell, end: Cell) -> tuple[int, tuple[Cell, ...]]:
        """CLEAR, COVER or BLOCKED from centre to centre, and the squares between."""
        if (seen := self._sights.get((start, end))) is None:
            seen = self._sights[start, end] = self._trace(start, end)
        return seen

    def routes(self, start: Cell, squares: int, over_walls: bool) -> Routes:
        """Where a move can end if nobody is in the way."""
        if (key := (start, squares, over_walls)) not in self._routes:
            found = self._paths(start, squares, over_walls)
            ends = {cell: path[1:] for cell, (_, path) in found.items() if cell != start}
            self._routes[key] = Routes(ends, frozenset(cell for path in ends.values() for cell in path[:-1]))
        return self._routes[key]

    def distances(self, goal: Cell) -> Mapping[Cell, int]:
        """The moves on foot from each square that can reach `goal`."""
        if goal not in self._distances:
            paths = self._paths(goal, len(self.cells), over_walls=False)
            self._distances[goal] = {cell: moves for cell, (moves, _) in paths.items()}
        return self._distances[goal]

    def _paths(self, start: Cell, squares: int, over_walls: bool) -> dict[Cell, tuple[int, grid.Path]]:
        return grid.cheapest_paths(
            [start], lambda cell: zip(self.around(cell, over_walls), repeat(1)), squares
        )

    def _trace(self, start: Cell, end: Cell) -> tuple[int, tuple[Cell, ...]]:
        line = [(start[0] + x, start[1] + y) for x, y in _line((end[0] - start[0], end[1] - start[1]))]
        crossings = [self._crossings[pair] for pair in pairwise(line)]
        if BLOCKED in crossings:
            return BLOCKED, ()
        # A shooter leans over or round the cover on its own square's edge, unless the target shares it.
        hidden = COVER in (crossings[1:] or crossings) or not self.rubble.isdisjoint(line[1:])
        return COVER if hidden else CLEAR, tuple(line[1:-1])

    def _crossing(self, cell: Cell, other: Cell) -> int:
        ways = grid.ways(cell, other)
        if all(self.walls.intersection(way) for way in ways):
            return BLOCKED
        return COVER if any(e in self.walls or e in self.barricades for way in ways for e in way) else CLEAR

    @cached_property
    def _crossings(self) -> dict[tuple[Cell, Cell], int]:
        touched = {cell for edge in self.walls | self.barricades for cell in edge}
        return {
            (cell, other): self._crossing(cell, other) if cell in touched or other in touched else CLEAR
            for cell in self.cells
            for other in self.around(cell, over_walls=True)
        }

    @cached_property
    def _open(self) -> dict[Cell, tuple[Cell, ...]]:
        return {
            cell: tuple(to for to in self.around(cell, True) if self._crossings[cell, to] != BLOCKED)
            for cell in self.cells
        }

    @cached_property
    def _sights(self) -> dict[tuple[Cell, Cell], tuple[int, tuple[Cell, ...]]]:
        return {}

    @cached_property
    def _routes(self) -> dict[tuple[Cell, int, bool], Routes]:
        return {}

    @cached_property
    def _distances(self) -> dict[Cell, dict[Cell, int]]:
        return {}


@cache
def _line(offset: Cell) -> list[Cell]:
    return grid.centre_line((0, 0), offset)
