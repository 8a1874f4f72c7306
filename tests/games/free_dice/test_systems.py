from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from spinner.dice import odds
from spinner.engine import Roll
from tests.games.free_dice.tray import alone


def blades(dice):
    if dice.count(6) > 1:
        return "critical success"
    return {6: "full success", 5: "partial success", 4: "partial success"}.get(max(dice), "bad outcome")


def shadowrun(dice):
    if 2 * dice.count(1) <= len(dice):
        return "no glitch"
    return "glitch" if max(dice) >= 5 else "critical glitch"


def apocalypse(dice):
    return "strong hit" if sum(dice) - 1 >= 10 else "weak hit" if sum(dice) - 1 >= 7 else "miss"


def fate(dice):
    shifts = sum((side - 1) // 2 - 1 for side in dice) + 2
    return (
        "failure"
        if shifts < 0
        else "tie"
        if not shifts
        else "success"
        if shifts < 3
        else "success with style"
    )


@pytest.mark.parametrize(
    ("text", "count", "rule"),
    [
        *((f"Blades {n}", n, blades) for n in (1, 2, 4)),
        ("Blades 0", 2, lambda dice: blades((min(dice),))),
        ("blades action 2+1", 3, blades),
        *((f"Shadowrun {n}", n, shadowrun) for n in (1, 4, 5)),
        ("Apocalypse -1", 2, apocalypse),
        ("Fate 2", 4, fate),
    ],
)
def test_verdicts_and_their_odds_are_those_of_the_rule_on_every_throw(text, count, rule):
    roll, throws = alone().type(text).asked(Roll), list(product(range(1, 7), repeat=count))
    assert all(roll.judge(roll.throw.score(dice)) == rule(dice) for dice in throws)
    expected = {verdict: Fraction(n, len(throws)) for verdict, n in Counter(map(rule, throws)).items()}
    assert odds(roll.throw, roll.judge) == expected
    ranked = Counter(roll.throw.rank(roll.throw.score(dice)) for dice in throws)
    assert roll.throw.ranks().chances() == {rank: Fraction(n, len(throws)) for rank, n in ranked.items()}


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ((1, 1), "4, critical failure"),
        ((2, 1), "5, success"),
        ((3, 6, 2), "11, raise"),
        ((10, 4, 5), "17, two raises or more"),
    ],
)
def test_a_savage_worlds_trait_takes_the_better_acing_die_and_two_1s_fail_whatever_is_added(dice, told):
    assert f"= {told}, from" in alone().type("Savage d10+3").throw(*dice).log[-1]


def test_a_d4_trait_succeeds_five_times_in_eight():
    roll = alone().type("Savage 4").asked(Roll)
    chances = odds(roll.throw, roll.judge)
    assert chances["critical failure"] == pytest.approx(1 / 24)
    assert chances["failure"] + chances["critical failure"] == pytest.approx(3 / 4 * 3 / 6)


def test_a_new_modifier_replaces_the_last():
    assert alone().choose("Apocalypse").type("=+2").type("= -1").open_throws() == [(0, "2d6-1")]


def test_a_systems_key_keeps_the_number_last_given_and_a_copy_keeps_its_verdicts():
    table = alone().choose("Blades").type("=3").type("d6").choose("Blades")
    assert table.open_throws() == [(0, "3d6kh1")]
    table.type("Skirmish = Blades 1").type("d6").choose("Skirmish").throw(4)
    assert table.log[-1] == "Ann: Skirmish 1 (d6kh1) = 4, partial success."
