from collections import Counter
from itertools import product

import pytest

from spinner.dice import D8, D20, from_faces, from_typed, parse, progress, typing_hint
from spinner.errors import SpinnerError


def test_each_spin_is_one_d6():
    throw = parse("3d6+1")
    assert from_faces(throw, [6, 1]) is None
    assert progress(throw, [6, 1]) == "die 3 of 3: 6 1 so far"
    assert from_faces(throw, [6, 1, 4]) == (12, 11, (6, 1, 4))


def test_a_spin_that_settles_no_die_still_shows():
    assert progress(D20, [6, 6]) == "die 1 of 1 (spin 3: a d20 can take several)"


def test_a_six_that_explodes_asks_for_another_spin():
    assert from_faces(parse("d6!"), [6]) is None
    assert from_faces(parse("d6!"), [6, 2]).value == 8


@pytest.mark.parametrize(("notation", "throws"), [("d20", 20), ("d8", 8), ("2d8", 64), ("d4+d6+d10", 240)])
@pytest.mark.parametrize("spins", [4, 5])
def test_every_throw_comes_from_equally_many_runs_of_faces(notation, throws, spins):
    throw = parse(notation)
    outcomes = [from_faces(throw, faces) for faces in product(range(1, 7), repeat=spins)]
    tally = Counter(outcome.dice for outcome in outcomes if outcome)
    assert len(tally) == throws
    assert len(set(tally.values())) == 1


@pytest.mark.parametrize(("throw", "sides"), [(D8, 8), (D20, 20)])
def test_one_die_wastes_no_spin(throw, sides):
    for spins in (2, 3):
        unsettled = sum(from_faces(throw, faces) is None for faces in product(range(1, 7), repeat=spins))
        assert unsettled == 6**spins % sides


@pytest.mark.parametrize(
    ("notation", "text", "value"),
    [
        ("d20+8", " 17 ", 25),
        ("3d6+1", "2, 6;1", 10),
        ("3d6+1", "2+6+1", 10),
        ("3d6+1", "9", 10),
        ("d6-d8", "-3", -3),
        ("56d6<=1", "9", 9),
        ("56d6<=1", "0", 0),
        ("d6<=1", "1", 1),
        ("2d8!>=4", "3 5 8", 2),
        ("d8!>=4", "8 8 1", 2),
        ("4d6kh3", "1 6 5 2", 13),
        ("4dF+2", "1 0 -1 +1", 3),
        ("4dF+2", "-3", -1),
        ("d66", "3 5", 35),
        ("d66", "35", 35),
        ("2d6rr1", "1 4 1 2", 6),
        ("2d6!!kh1", "6 6 2 6 1", 13),
        ("3d6 vs <=10", "10", 1),
        ("2d6+3 vs 10", "9", 0),
        ("3d6 3+ then 4+", "3 1 6 4 2", 1),
        ("d20+5, d8", "12 3", 17),
    ],
)
def test_real_dice_are_typed_one_by_one_or_as_their_tally(notation, text, value):
    assert from_typed(parse(notation), text).value == value


@pytest.mark.parametrize(
    ("notation", "text", "message"),
    [
        ("d20", "21", "A d20 cannot show 21"),
        ("d20", "", "needs 1 more die"),
        ("3d6", "1 2", "needs 1 more die"),
        ("2d6", "1 2 3", "That is 3 dice"),
        ("2d6", "13", "from 2 to 12"),
        ("2d6", "six", "'six' is not a die's number"),
        ("2d6", "9" * 5000, "is not a die's number"),
        ("56d6<=1", "57", "The number of 1s cannot be 57"),
        ("d8!>=4", "8", "needs 1 more die"),
        ("2d6rr1", "1 4", "needs 1 more die"),
        ("4dF", "1 0 2 1", "A dF cannot show 2"),
        ("d66", "38", "cannot be 38"),
        ("3d6 vs <=10", "19", "from 3 to 18"),
    ],
    ids=lambda each: each[:12],
)
def test_a_slip_in_typing_is_named(notation, text, message):
    with pytest.raises(SpinnerError, match=message):
        from_typed(parse(notation), text)


def test_the_hint_says_what_to_type():
    assert typing_hint(parse("dF!+d20")).startswith("Throw 1dF and 1d20 (and the extra dice)")
    assert typing_hint(parse("56d6<=1")) == "Throw 56d6 and type the number of 1s, or each die."
    assert typing_hint(parse("d20+8")) == "Throw a d20 and type its number."
