import re
from collections import Counter
from itertools import islice
from random import Random

import pytest
from icepool import d

from spinner.dice import D6, D20, Pool, Scored, deal, deals, dice_line, panel_outcomes, parse, ranges
from spinner.games.battle_for_the_universe.chances import WholeBattle


def many(throw, count, seed=1):
    return list(islice(deals(throw, Random(seed)), count))


def sixths(die):
    """For each sixth of an icepool die, lowest first, the chance of each value within it."""
    shares, below = [{} for _ in range(6)], 0
    for value, weight in die.items():
        top = below + 6 * weight / die.denominator()
        for k in range(6):
            if (overlap := min(top, k + 1) - max(below, k)) > 1e-12:
                shares[k][int(value)] = overlap
        below = top
    return shares


def fits(counts, chances):
    """Pearson's test at about four standard deviations, with the rare values pooled."""
    seen, due = Counter(), Counter()
    for value, chance in chances.items():
        group = value if chance * counts.total() >= 10 else "rare"
        seen[group] += counts[value]
        due[group] += chance * counts.total()
    statistic = sum((seen[group] - due[group]) ** 2 / due[group] for group in due)
    return set(counts) <= set(chances) and statistic < len(due) + 4 * (2 * len(due)) ** 0.5 + 4


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("d20+8", d(20) + 8),
        ("2d6", 2 @ d(6)),
        ("d2", d(2)),
        ("4d6kh3-d4", d(6).highest(4, 3) - d(4)),
        ("16d6<=1", 16 @ (d(6) <= 1)),
        ("2d6>=6", 2 @ (d(6) >= 6)),
        ("3d8!>=4", 3 @ d(8).explode(depth=12).map(lambda total: total // 8 + (total % 8 >= 4))),
        ("d6!", d(6).explode(depth=12)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_each_panel_has_its_own_sixth_and_a_fair_face_has_the_true_distribution(notation, die):
    throw, faces = parse(notation), Random(2)
    dealt = many(throw, 1500)
    for face, share in enumerate(sixths(die)[:: -1 if "<" in notation else 1]):
        assert fits(Counter(panels[face].value for panels in dealt), share), f"panel {face + 1}"
    whole = {int(value): weight / die.denominator() for value, weight in die.items()}
    assert fits(Counter(faces.choice(panels).value for panels in dealt), whole)


def test_the_dice_themselves_are_true_and_not_only_their_total():
    pairs = Counter(outcome.dice for panels in many(parse("2d6"), 1500) for outcome in panels)
    assert fits(pairs, {(a, b): 1 / 36 for a in range(1, 7) for b in range(1, 7)})


@pytest.mark.parametrize("throw", [D6, Pool(1, 6, 1, low=True), Pool(1, 6, 5)], ids=str)
def test_for_one_d6_panel_k_is_k(throw):
    assert {tuple(panel.dice[0] for panel in panels) for panels in many(throw, 20)} == {(1, 2, 3, 4, 5, 6)}


def test_panel_6_of_a_d20_holds_17_to_20():
    assert {panels[5].value for panels in many(D20, 300)} == {17, 18, 19, 20}


def test_panel_1_is_the_best_where_a_low_score_is_good():
    for panels in many(Scored(3, 6, "spread", lambda dice: dice[-1] - dice[0], low=True), 20):
        assert [panel.value for panel in panels] == sorted(panel.value for panel in panels)


@pytest.mark.parametrize(
    "throw", [Pool(0, 6, 4), Pool(0, 8, 4, explode=True), Pool(3, 8, 9, explode=True)], ids=str
)
def test_a_throw_that_cannot_score_still_deals(throw):
    assert [panel.value for panel in deal(throw, Random(1))] == [0] * 6


def test_a_deal_serves_the_same_dice_with_another_modifier():
    plain, modified = parse("2d6+d4"), parse("2d6+d4").modified(3)
    assert plain.key == modified.key
    assert modified.rescored(plain.score((6, 5, 1))) == (15, 12, (6, 5, 1))
    assert modified.rescored(plain.outcome_ranked(12)) == (15, 12, ())


@pytest.mark.parametrize(
    ("notation", "dice", "line"),
    [
        ("3d6+1", (2, 6, 1), "2+6+1"),
        ("5d6<=1", (4, 1, 6, 1, 2), "[1 1] 2 4 6"),
        ("4d6kh3-d4", (2, 6, 1, 5, 3), "6+5+2(1)-3"),
        ("9d20", (12,) * 9, "12+12+12+12+12+12+…"),
    ],
)
def test_dice_are_written_to_show_how_they_count(notation, dice, line):
    throw = parse(notation)
    assert dice_line(throw, throw.score(dice), 20) == line


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("d6+2", "3, 4, 5, 6, 7, 8"),
        ("d20", "1-4, 4-7, 7-10, 11-14, 14-17, 17-20"),
        ("2d6", "2-4, 5-6, 6-7, 7-8, 8-9, 10-12"),
        ("d12-4", "-3 to -2, -1 to 0, 1-2, 3-4, 5-6, 7-8"),
        ("d6!", "1, 2, 3, 4, 5, 7+"),
        ("2d6<=1", "1-2, 0-1, 0, 0, 0, 0"),
        ("d6<=2", "1, 1, 0, 0, 0, 0"),
        ("-d6!", "-7 or less, -5, -4, -3, -2, -1"),
        ("d12 vs <=5", "1-2, 3-4, 5-6, 7-8, 9-10, 11-12"),
        ("d6+1, d100", "2, 3, 4, 5, 6, 7"),
    ],
)
def test_each_panel_has_its_range(notation, expected):
    assert ", ".join(ranges(parse(notation))) == expected


def test_the_ranges_of_a_games_own_throw_use_its_captions():
    # One die each: 5 ends in 11 go to each side, and 1 to nobody.
    one_each = ranges(WholeBattle(1, 1, ("Eloi", "Morlocks")))
    assert one_each[1:4] == ("Morlocks +1", "Morlocks +1 to nobody", "nobody to Eloi +1")
    assert re.fullmatch(r"Eloi \+\d+-56", ranges(WholeBattle(56, 40, ("Eloi", "Morlocks")))[5])
    assert ranges(Scored(1, 12, "lowest", min, low=True))[0] == "1-2"


@pytest.mark.parametrize("notation", ["d20+3", "3d4", "4d6<=2", "3d4kh2", "d8<=3", "2d4 vs <5", "2xd4"])
def test_a_panel_is_dealt_just_the_ranks_that_it_is_said_to_hold(notation):
    throw = parse(notation)
    dealt = zip(*islice(deals(throw, Random(1)), 1500), strict=True)
    for seen, said in zip(dealt, panel_outcomes(throw), strict=True):
        assert set(map(throw.rank, seen)) == set(map(throw.rank, said))
