"""Paths and sight lines are worked out in bits. Plain searches and plain geometry check them."""

from itertools import pairwise, product
from random import Random

import pytest

from spinner.engine import cell_name
from spinner.games.common import grid
from spinner.games.dnd_miniatures.ground import BIT, bits, cells_of, names_of
from spinner.games.dnd_miniatures.mat import Mat, Space
from spinner.games.dnd_miniatures.tiles import HEIGHT, WIDTH
from tests.games.support import cheapest_paths


def strewn(rng):
    return Mat(tuple("".join(rng.choices(".#S~", (30, 2, 1, 5), k=WIDTH)) for _ in range(HEIGHT)))


@pytest.mark.parametrize("width", [1, 2, 3])
def test_each_path_is_that_of_a_plain_search(width):
    rng = Random(width)
    mat = strewn(rng)

    def under(cell):
        return {mat.marks.get(each, "S") for each in Space(*cell, width).cells}

    def steps(here):
        for there in grid.neighbours(here, WIDTH, HEIGHT):
            sides = under((here[0], there[1])) | under((there[0], here[1]))
            diagonal = here[0] != there[0] and here[1] != there[1]
            if not under(there) & set("#S") and not (diagonal and "#" in sides):
                yield there, (3 if diagonal else 2) * (2 if "~" in under(there) else 1)

    ground = mat.ground(width)
    for start in rng.sample(list(mat.bases(width)), 3):
        rings, plain = list(ground.rings(BIT[start])), cheapest_paths(start, steps)
        assert cells_of(*rings) == list(plain)
        assert {cell: ground.path(rings, cell) for cell in plain} == plain
        assert all(ground.cost(path) == cost for cost, path in plain.values())


def test_sight_needs_a_line_between_corners_that_touches_no_wall():
    rng = Random(1)
    mat = strewn(rng)

    def clear(start, end):
        line = grid.squares_crossed(start, end, 1000)
        grazed = [side for a, b in pairwise(line) for side in ((a[0], b[1]), (b[0], a[1]))]
        return all(mat.marks[cell] != "#" for cell in (*line, *grazed))

    for _ in range(400):
        ends = rng.sample(list(mat.bases(1)), 2)
        eyes = (product((1000 * x + 1, 1000 * x + 999), (1000 * y + 1, 1000 * y + 999)) for x, y in ends)
        assert mat.sees(Space(*ends[0]), Space(*ends[1])) == any(clear(*line) for line in product(*eyes))


def test_a_set_of_squares_gives_their_names():
    cells = [(0, 0), (0, 21), (26, 3), (33, 21)]
    assert names_of(bits(cells)) == list(map(cell_name, cells)) == ["a1", "a22", "aa4", "ah22"]
    assert names_of(0) == []
