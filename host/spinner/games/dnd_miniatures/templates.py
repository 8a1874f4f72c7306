"""The templates of area spells: two directions of cone, and a radius. Each starts at a corner of a square."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from spinner.engine import Cell
from spinner.games.common.grid import DIRECTIONS, Point
from spinner.games.dnd_miniatures.mat import Space, count

CONE = 6
_COMPASS = ("north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west")


def _out(offset: int) -> int:
    """How many squares out from a grid line this column or row is."""
    return offset + 1 if offset >= 0 else -offset


@cache
def _circle(radius: int) -> tuple[Cell, ...]:
    around = product(range(-radius, radius), repeat=2)
    return tuple((x, y) for x, y in around if count(_out(x), _out(y)) <= radius)


@cache
def _cone(length: int, direction: Cell) -> tuple[Cell, ...]:
    def within(cell: Cell) -> bool:
        if any(way and (way > 0) != (offset >= 0) for way, offset in zip(direction, cell, strict=True)):
            return False
        ahead, aside = cell if direction[0] else cell[::-1]
        return all(direction) or _out(aside) <= _out(ahead)

    return tuple(filter(within, _circle(length)))


def _at(corner: Point, shape: tuple[Cell, ...]) -> list[Cell]:
    return [(corner[0] + x, corner[1] + y) for x, y in shape]


def bursts(target: Space, radius: int) -> Iterator[list[Cell]]:
    """A radius about each corner of the target's squares."""
    for x, y in product(range(target.width + 1), repeat=2):
        yield _at((target.x + x, target.y + y), _circle(radius))


def cones(caster: Space, length: int) -> Iterator[tuple[str, list[Cell]]]:
    """A cone in each direction, from each corner on that side of the caster."""
    for name, direction in zip(_COMPASS, DIRECTIONS, strict=True):
        columns, rows = ([caster.width * (way > 0)] if way else range(caster.width + 1) for way in direction)
        for x, y in product(columns, rows):
            yield name, _at((caster.x + x, caster.y + y), _cone(length, direction))
