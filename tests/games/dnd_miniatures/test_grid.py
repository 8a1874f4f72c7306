from fractions import Fraction
from itertools import pairwise
from random import Random

from spinner.games.common import grid


def squares_by_fractions(start, end, scale):
    """Cut the line at every grid line, and see where the middle of each piece lies."""
    times = {Fraction(0), Fraction(1)}
    for a, b in zip(start, end, strict=True):
        times |= {Fraction(at - a, b - a) for at in range(min(a, b), max(a, b)) if not at % scale}
    middles = [(early + late) / 2 for early, late in pairwise(sorted(times))]
    points = [[a + (b - a) * time for a, b in zip(start, end, strict=True)] for time in middles]
    return [(x // scale, y // scale) for x, y in points if x % scale and y % scale]


def test_lines_cross_the_squares_that_exact_fractions_say():
    rng = Random(1)
    for _ in range(1000):
        scale = rng.choice((1, 2, 5))
        start, end = ((rng.randint(-9, 9), rng.randint(-9, 9)) for _ in range(2))
        assert grid.squares_crossed(start, end, scale) == squares_by_fractions(start, end, scale)


def test_a_line_through_a_corner_has_two_ways_round_it():
    assert grid.centre_line((0, 0), (3, 1)) == [(0, 0), (1, 0), (2, 1), (3, 1)]
    assert grid.ways((1, 0), (0, 0)) == ((((0, 0), (1, 0)),),)
    assert grid.ways((0, 0), (1, 1)) == (
        (((0, 0), (1, 0)), ((1, 0), (1, 1))),
        (((0, 0), (0, 1)), ((0, 1), (1, 1))),
    )


def test_a_diagonal_counts_as_one_step():
    assert grid.kings_distance((0, 0), (2, 1)) == 2
