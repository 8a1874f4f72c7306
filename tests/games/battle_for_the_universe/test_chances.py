from collections import Counter
from fractions import Fraction
from itertools import islice
from math import comb
from random import Random

import icepool
import pytest

from spinner.dice import deals, dice_line
from spinner.games.battle_for_the_universe.chances import WholeBattle, chances, margins
from spinner.games.battle_for_the_universe.guesses import rough_chance

NAMES = ("Eloi", "Morlocks")


def icepool_margins(eloi, morlocks):
    hit = icepool.Die([1, 0, 0, 0, 0, 0])

    def volley(a, b):
        if not a or not b:
            return a, b
        return icepool.map(lambda mine, theirs: (max(0, a - theirs), max(0, b - mine)), a @ hit, b @ hit)

    ends = (
        icepool.Die([(eloi, morlocks)])
        .map(volley, star=True, repeat="inf")
        .map(lambda a, b: a - b, star=True)
    )
    return [ends.probability(margin) for margin in range(-morlocks, eloi + 1)]


@pytest.mark.parametrize(
    ("eloi", "morlocks", "win", "nobody", "lose"),
    [
        (1, 1, 5 / 11, 1 / 11, 5 / 11),
        (6, 5, 0.715048, 0.007365, 0.277588),
        (16, 16, 0.498951, 0.002097, 0.498951),
        (20, 15, 0.949724, 0.000481, 0.049795),
    ],
)
def test_the_chances_are_those_of_the_rules(eloi, morlocks, win, nobody, lose):
    assert chances(eloi, morlocks) == pytest.approx((win, lose, nobody), abs=1e-6)


@pytest.mark.parametrize(("eloi", "morlocks"), [(1, 1), (1, 4), (5, 2), (4, 5)])
def test_every_end_has_exactly_icepools_chance(eloi, morlocks):
    assert margins(eloi, morlocks, Fraction(1, 6)) == icepool_margins(eloi, morlocks)


def test_floats_lose_nothing_in_the_largest_battle():
    win, lose, nobody = chances(56, 56)
    assert win == pytest.approx(lose, abs=1e-14) and win + lose + nobody == pytest.approx(1, abs=1e-13)


@pytest.mark.parametrize(("seat", "dice"), [(0, 6), (1, 5)])
def test_the_chances_in_the_middle_of_a_volley_average_to_those_before_it(seat, dice):
    averaged = sum(
        comb(dice, n) * 5 ** (dice - n) / 6**dice * chances(6, 5, (seat, n))[0] for n in range(dice + 1)
    )
    assert averaged == pytest.approx(0.715048, abs=1e-6)


def test_a_side_that_has_scored_a_wipe_out_can_at_worst_draw():
    assert chances(2, 1, (1, 2)) == pytest.approx((0, 25 / 36, 11 / 36))


def test_whole_battles_on_the_panels_are_ranked_and_have_the_true_distribution():
    dealt = list(islice(deals(WholeBattle(3, 2, NAMES), Random(1)), 300))
    assert all([p.value for p in panels] == sorted(p.value for p in panels) for panels in dealt)
    tally = Counter(panel.value for panels in dealt for panel in panels)
    for margin, chance in enumerate(icepool_margins(3, 2), -2):
        assert tally[margin] / 1800 == pytest.approx(float(chance), abs=0.02)


def test_a_whole_battle_tells_its_course():
    battle = WholeBattle(2, 2, NAMES)
    outcome = battle.score((6, 6, 6, 6, 6, 6, 1, 6, 1, 1, 6))
    assert (battle.caption(outcome), dice_line(battle, outcome)) == ("Morlocks +1", "2:2 → 1:2 → 0:1")


@pytest.mark.parametrize("strengths", [(6, 5), (20, 15), (10, 14), (30, 28)])
def test_the_bots_rough_chance_is_near_the_exact_one(strengths):
    assert rough_chance(*strengths) == pytest.approx(chances(*strengths)[0], abs=0.02)
