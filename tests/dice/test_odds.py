from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d

from spinner.dice import D6, D20, NotationError, Pool, Scored, Sum, odds, opposed, parse, percent, values


def exact(throw):
    chances = Counter()
    for rank, chance in throw.ranks().chances().items():
        chances[throw.outcome_ranked(rank).value] += chance
    return chances


def of_icepool(die):
    return {int(value): Fraction(weight, die.denominator()) for value, weight in die.items() if weight}


def brute_force(sides, score):
    tally = Counter(map(score, product(*(range(1, each + 1) for each in sides))))
    return {value: Fraction(count, tally.total()) for value, count in tally.items()}


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("d20+8", lambda: d(20) + 8),
        ("d1", lambda: d(1)),
        ("7d1+d2", lambda: d(2) + 7),
        ("40d6-3", lambda: 40 @ d(6) - 3),
        ("3d8+2d6-d4+1", lambda: 3 @ d(8) + 2 @ d(6) - d(4) + 1),
        ("10-2d6", lambda: 10 - 2 @ d(6)),
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("12d10kl5", lambda: d(10).lowest(12, 5)),
        ("2d20k+5-3d4kl2", lambda: d(20).highest(2, 1) + 5 - d(4).lowest(3, 2)),
        ("56d6<=1", lambda: 56 @ (d(6) <= 1)),
        ("9d10>7", lambda: 9 @ (d(10) > 7)),
        ("d20>=15", lambda: d(20) >= 15),
        ("d6<3", lambda: d(6) < 3),
        ("3d6>=1", lambda: 3 @ (d(6) >= 1)),
        ("(2d6+3)*2", lambda: (2 @ d(6) + 3) * 2),
        ("8d6/2", lambda: (8 @ d(6)) // 2),
        ("(d6-4)/2+ceil(d8/3)", lambda: (d(6) - 4) // 2 + (d(8) + 2) // 3),
        ("d4*d6%5", lambda: d(4) * d(6) % 5),
        ("d20+5 dis", lambda: d(20).lowest(2, 1) + 5),
        ("4d6dl1", lambda: d(6).highest(4, 3)),
        ("5d8dh2", lambda: d(8).lowest(5, 3)),
        ("6d6dh1dl2", lambda: d(6).pool(6)[2:5].sum()),
        ("{d8,2d4,d10+1}kh2", lambda: icepool.Pool([d(8), 2 @ d(4), d(10) + 1]).highest(2).sum()),
        ("{d8,2d4,d12}>=6", lambda: (d(8) >= 6) + (2 @ d(4) >= 6) + (d(12) >= 6)),
        ("2d6ro<3", lambda: 2 @ d(6).reroll([1, 2], depth=1)),
        ("4d6rr1kh3", lambda: d(6).reroll([1], depth="inf").highest(4, 3)),
        ("3d10xo>8", lambda: 3 @ d(10).explode([9, 10], depth=1)),
        ("2d6!kh1", lambda: d(6).highest(2, 1)),
        ("8d6min2", lambda: 8 @ d(6).clip(2)),
        ("4dF+1", lambda: 4 @ icepool.Die([-1, 0, 1]) + 1),
        ("d66", lambda: 10 * d(6) + d(6)),
        ("2d6 vs 7", lambda: 2 @ d(6) >= 7),
        ("d20+5>=15", lambda: d(20) >= 10),
        ("3d6<=12", lambda: 3 @ d(6) <= 12),
        ("20d6 3+ ro1", lambda: 20 @ (d(6).reroll([1], depth=1) >= 3)),
        ("6d10>=6f1", lambda: 6 @ d(10).map(lambda die: (die >= 6) - (die == 1))),
        ("6d6>=5 vs 3", lambda: 6 @ (d(6) >= 5) >= 3),
        ("d20+5, d8+3", lambda: d(20) + 5),
        ("6x4d6kh3", lambda: 6 @ d(6).highest(4, 3)),
        ("20d6 3+ then 4+ then save 5+", lambda: 20 @ (d(6) >= 3) @ (d(6) >= 4) @ (d(6) < 5)),
        ("2d4 then d6 3+ then d3+1", lambda: 2 @ d(4) @ (d(6) >= 3) @ (d(3) + 1)),
    ],
)
def test_odds_are_exactly_icepools(notation, oracle):
    assert exact(parse(notation)) == of_icepool(oracle())


def exploding(sides, worth=lambda die: die, depth=70):
    faces = [worth(die) for die in range(1, sides)]
    return icepool.Die([*faces, worth(sides) + icepool.Again], again_depth=depth)


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("3d8!>=4", lambda: 3 @ exploding(8, lambda die: int(die >= 4))),
        ("d8!>=8", lambda: exploding(8, lambda die: int(die >= 8))),
        ("4d4!>=1", lambda: 4 @ exploding(4, lambda die: 1)),
        ("5d2!>=2", lambda: 5 @ exploding(2, lambda die: int(die >= 2))),
        ("4d6!<=2", lambda: 4 @ icepool.Die([1, 1, 0, 0, 0, icepool.Again], again_depth=40, again_end=0)),
        ("2d6!<=6", lambda: 2 @ exploding(6, lambda die: 1)),
        ("3d6!+2", lambda: 3 @ exploding(6, depth=25) + 2),
        ("4d2!", lambda: 4 @ exploding(2)),
        ("d6!+d8!-d4", lambda: exploding(6, depth=25) + exploding(8, depth=25) - d(4)),
        ("d6!-d6!", lambda: exploding(6, depth=25) - exploding(6, depth=25)),
        ("3d6!!", lambda: 3 @ exploding(6, depth=25)),
        ("2d6x>4", lambda: 2 @ d(6).explode([5, 6], depth=36)),
        ("2d6!p", lambda: 2 @ (exploding(6, lambda die: die - 1, depth=25) + 1)),
        ("3d6rr1!", lambda: 3 @ d(6).reroll([1], depth="inf").explode(depth=25)),
        ("4d10!!kh2", lambda: exploding(10, depth=17).highest(4, 2)),
        ("5d6!!>=8", lambda: 5 @ (exploding(6, depth=25) >= 8)),
        ("{d8!,d6!}kh1", lambda: icepool.highest(exploding(8, depth=20), exploding(6, depth=25))),
        ("2d6!kh2", lambda: d(6).explode_to_pool(2, depth=3).highest(2).sum()),
        ("2d8!dl1", lambda: d(8).explode_to_pool(2, depth=18)[1:].sum()),
        (
            "d20! 9+ then d8! 8+",
            lambda: exploding(20, lambda die: int(die > 8), 12) @ exploding(8, lambda die: die // 8, 17),
        ),
        ("4d6! 4+ then 5+", lambda: 4 @ exploding(6, lambda die: int(die >= 4), depth=25) @ (d(6) >= 5)),
    ],
)
def test_exploding_odds_are_icepools_but_for_the_far_tail(notation, oracle):
    ours, theirs = exact(parse(notation)), of_icepool(oracle())
    assert sum(abs(ours[value] - theirs.get(value, 0)) for value in {*ours, *theirs}) < 1e-14


def every_way(throw, least=Fraction(1, 400)):
    """The chance of each rank from following every die, short of runs that are rarer than `least`."""
    chances, runs = Counter(), [((), Fraction(1))]
    while runs:
        dice, chance = runs.pop()
        if not (sides := throw.next_die(dice)):
            chances[throw.rank(throw.score(dice))] += chance
        elif chance >= least:
            runs += [((*dice, die), chance / sides) for die in range(1, sides + 1)]
    return chances


def spelled(*parts):
    return st.tuples(*(st.sampled_from(p.split("|")) if isinstance(p, str) else p for p in parts)).map(
        "".join
    )


groups = spelled("d4|2d3|3d3", "||ro1|rr1", "|||!|!!|xo>1|!!p", "||min2|max2", "||kh1|kl2|dl1|dh1dl1")
smalls = st.sampled_from(["d2", "d3!", "2", "2d2kl1"])
throws = (
    spelled(groups, "|>=2|<=2|=3f1| vs 4| vs <3")
    | spelled(groups, "+|-|*|/|, ", smalls)
    | spelled("{", groups, ",", smalls, "}kh1|}dh1|}>=3")
    | spelled("d3|2d3 2+", " then ", "2+|save 3+|d2+1|2d2kh1|d3! 3+")
    | spelled("2x", smalls, "| vs 2")
)


@settings(max_examples=80)
@given(throws)
def test_odds_are_those_of_following_every_die(notation):
    try:
        throw = parse(notation)
    except NotationError:
        assume(False)
    followed, claimed = every_way(throw), throw.ranks().chances()
    # What was followed to its end is a floor under each chance, and with no explosion it is the whole.
    slack = 0 if followed.total() == 1 else 1e-14
    assert all(claimed[rank] >= chance - slack for rank, chance in followed.items())
    assert 1 - slack <= sum(claimed.values()) <= 1


@given(st.integers(0, 4), st.integers(1, 6), st.integers(0, 7), st.booleans())
def test_the_odds_of_a_pool_are_those_of_counting_every_throw(count, sides, target, low):
    def successes(dice):
        return sum(die <= target if low else die >= target for die in dice)

    assert exact(Pool(count, sides, target, low)) == brute_force([sides] * count, successes)


def test_a_thousand_dice_have_the_odds_of_the_closed_form():
    ways = sum((-1) ** k * comb(1000, k) * comb(3500 - 6 * k - 1, 999) for k in range(417))
    assert parse("1000d6").ranks().weights[3500 - 1000] == ways


def test_a_thousand_exploding_dice_have_the_mean_of_one_times_a_thousand():
    for notation, mean in (("1000d6!", 4200), ("1000d8!>=4", 1000 * 5 / 7)):
        assert sum(v * p for v, p in values(parse(notation)).items()) == pytest.approx(mean, rel=1e-12)


@pytest.mark.parametrize("low", [False, True])
def test_an_engine_can_supply_any_scoring(low):
    def most_alike(dice):
        return max(Counter(dice).values())

    throw = Scored(5, 6, "most alike", most_alike, low)
    assert exact(throw) == brute_force([6] * 5, most_alike)
    assert exact(throw)[5] == Fraction(1, 1296)


def test_a_scoring_with_too_many_hands_or_too_wide_a_span_is_refused():
    with pytest.raises(ValueError, match="over 100,000 hands"):
        Scored(30, 20, "sum", sum)
    with pytest.raises(ValueError, match="apart"):
        Scored(1, 6, "huge", lambda dice: 10 ** dice[0]).ranks()


def test_a_judge_gives_the_chance_of_each_meaning_best_first():
    chances = odds(
        Sum(1, 20, 8), lambda o: "critical" if o.natural == 20 else "hit" if o.value >= 15 else "miss"
    )
    assert list(chances.items()) == [
        ("critical", Fraction(1, 20)),
        ("hit", Fraction(13, 20)),
        ("miss", Fraction(6, 20)),
    ]


def test_an_opposed_throw_counts_the_luck_still_to_come():
    def rule(mine, theirs):
        return "win" if mine.value > theirs.value else "no win"

    assert odds(D6, opposed(D6, rule))["win"] == Fraction(15, 36)
    assert odds(D20, opposed(D20.score((15,)), rule))["win"] == Fraction(5, 20)


def test_a_percentage_never_rounds_to_certain_or_impossible():
    assert [percent(chance) for chance in (0, 0.004, Fraction(1, 3), 0.996, 1)] == [
        "0%",
        "<1%",
        "33%",
        ">99%",
        "100%",
    ]
    assert [percent(chance, 1) for chance in (0.0004, 0.004, 0.9996)] == ["<0.1%", "0.4%", ">99.9%"]
