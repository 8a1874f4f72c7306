"""The scenery: where walls stop a move, and what one square can see of another."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import accumulate, compress, groupby, pairwise, product
from typing import Any, Literal

from spinner.engine import Cell, Edge, check_range
from spinner.games.common import grid
from spinner.games.mars_attacks.squares import (
    MAT,
    MOST_MATS,
    ONLY,
    Squares,
    cells_in,
    name_of,
    set_of,
    shifted,
)

CLEAR, COVER, BLOCKED = range(3)

Gait = Literal["foot", "wheels", "over"]
"""Walls stop a model on foot, and so do barricades and rubble one on wheels. Nothing stops one that goes over."""

_UNREACHABLE = 100


def edge_name(edge: Edge) -> str:
    return "|".join(map(name_of, edge))


class Reach:
    """Where some moves lead. They pass through the `inner` rings, and each of their `ends` has a name."""

    def __init__(self, rings: list[Squares]) -> None:
        self.rings, self.inner, self.ends = rings, sum(rings[:-1]), sum(rings)
        cells = cells_in(self.ends)
        self._squares, self._names = [*map(ONLY.__getitem__, cells)], [*map(name_of, cells)]

    def names(self, ends: Squares) -> Iterable[str]:
        """Those of some of the `ends`."""
        return self._names if ends == self.ends else compress(self._names, map(ends.__and__, self._squares))


class Ground:
    """The scenery as one gait finds it. Nobody is in the way, unless a method is told so."""

    def __init__(self, around: Mapping[Cell, tuple[Cell, ...]]) -> None:
        self.around = around
        """The squares one move away."""
        self.next_to = {cell: set_of(cells) for cell, cells in around.items()}
        self.reach = lru_cache(maxsize=4096)(self._reach)
        self.nearness = cache(self._nearness)
        self.nearer = cache(self._nearer)

    def rings(self, start: Cell, squares: int, halts: Squares = 0) -> list[Squares]:
        """The squares that are 1, 2 and so on moves away. A move goes no further than one of the `halts`."""
        next_to, seen = self.next_to, ONLY[start]
        rings = [next_to[start]][:squares]
        while len(rings) < squares and rings[-1]:
            seen, ring = seen | rings[-1], 0
            for cell in cells_in(rings[-1] & ~halts):
                ring |= next_to[cell]
            rings.append(ring & ~seen)
        return rings

    def _reach(self, start: Cell, squares: int) -> Reach:
        return Reach(self.rings(start, squares))

    def _nearness(self, end: Cell) -> Mapping[Cell, float]:
        """The moves to `end` from each square. A straighter line breaks ties."""
        rings = enumerate([ONLY[end], *self.rings(end, len(self.around))])
        moves = {cell: count for count, ring in rings for cell in cells_in(ring)}
        return {
            (x, y): moves.get((x, y), _UNREACHABLE) + (abs(x - end[0]) + abs(y - end[1])) / _UNREACHABLE
            for x, y in self.around
        }

    def _nearer(self, end: Cell) -> Mapping[Cell, Squares]:
        """For each square, those that are nearer than it to `end`."""
        nearness, nearer, passed = self.nearness(end).__getitem__, {}, 0
        for _, level in groupby(sorted(self.around, key=nearness), nearness):
            cells = [*level]
            nearer.update(dict.fromkeys(cells, passed))
            passed |= set_of(cells)
        return nearer


@dataclass(frozen=True)
class Board:
    """Walls are high cover. Barricades and rubble are low cover, and stop only trucks."""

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

    @cached_property
    def ground(self) -> Mapping[Gait, Ground]:
        """A diagonal needs one open way round the corner."""
        over = {cell: grid.neighbours(cell, self.width, self.height) for cell in self.cells}
        foot = {c: tuple(to for to in over[c] if self._crossings[c, to] != BLOCKED) for c in over}
        edges = self.walls | self.barricades
        wheels = {
            c: tuple(
                to for to in foot[c] if to not in self.rubble and any(map(edges.isdisjoint, grid.ways(c, to)))
            )
            for c in foot
        }
        return {"over": Ground(over), "foot": Ground(foot), "wheels": Ground(wheels)}

    def sight(self, start: Cell, end: Cell) -> tuple[int, Squares]:
        """CLEAR, COVER or BLOCKED from centre to centre, and the squares between."""
        if (seen := self._sights.get((start, end))) is None:
            seen = self._sights[start, end] = self._trace(start, end)
        return seen

    def field_of_fire(self, start: Cell, least: int, most: int) -> Squares:
        """The squares in sight from one, at these ranges."""
        if (field := self._fields.get((start, least, most))) is None:
            (x, y), here, blind = start, ONLY[start], self._blind
            columns = range(max(0, x - most), min(self.width, x + most + 1))
            rows = range(max(0, y - most), min(self.height, y + most + 1))
            field = self._fields[start, least, most] = set_of(
                (column, row)
                for column, row in product(columns, rows)
                if not blind[column - x, row - y] & here
                and (abs(column - x) >= least or abs(row - y) >= least)
            )
        return field

    def _trace(self, start: Cell, end: Cell) -> tuple[int, Squares]:
        line = [(start[0] + x, start[1] + y) for x, y in _line((end[0] - start[0], end[1] - start[1]))]
        crossings = [self._crossings[pair] for pair in pairwise(line)]
        if BLOCKED in crossings:
            return BLOCKED, 0
        # A shooter leans over or round the cover on its own square's edge, unless the target shares it.
        hidden = COVER in (crossings[1:] or crossings) or not self.rubble.isdisjoint(line[1:])
        return COVER if hidden else CLEAR, set_of(line[1:-1])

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
            for other in grid.neighbours(cell, self.width, self.height)
        }

    @cached_property
    def _blind(self) -> dict[Cell, Squares]:
        """For each offset, the squares from which sight is BLOCKED: every line at once."""
        walled = dict.fromkeys(grid.DIRECTIONS, 0)
        for ((x, y), (to_x, to_y)), crossing in self._crossings.items():
            walled[to_x - x, to_y - y] |= ONLY[x, y] * (crossing == BLOCKED)
        blind = dict.fromkeys(
            product(range(1 - self.width, self.width), range(1 - self.height, self.height)), 0
        )
        for offset in blind:
            for (x, y), (to_x, to_y) in pairwise(_line(offset)):
                blind[offset] |= shifted(walled[to_x - x, to_y - y], -x, -y)
        return blind

    @cached_property
    def posts(self) -> dict[Hashable, Any]:
        """For `post_of` to keep what it has worked out on this scenery."""
        return {}

    @cached_property
    def _fields(self) -> dict[tuple[Cell, int, int], Squares]:
        return {}

    @cached_property
    def _sights(self) -> dict[tuple[Cell, Cell], tuple[int, Squares]]:
        return {}


@cache
def discs(centre: Cell, width: int, height: int) -> list[Squares]:
    """The squares within each distance from one, as the crow flies, the nearest first."""
    found: dict[int, Squares] = {}
    for x, y in product(range(width), range(height)):
        distance = (x - centre[0]) ** 2 + (y - centre[1]) ** 2
        found[distance] = found.get(distance, 0) | ONLY[x, y]
    return [*accumulate(found[distance] for distance in sorted(found))]


@cache
def _line(offset: Cell) -> list[Cell]:
    return grid.centre_line((0, 0), offset)
