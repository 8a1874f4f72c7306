import subprocess
import sys
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spinner.dice import NotationError, Pool, Sum, parse, read, with_66_sides


@pytest.mark.parametrize(
    ("text", "throw"),
    [
        ("d20+8", Sum(1, 20, 8)),
        (" 2 D 6 − 1 + 3\n", Sum(2, 6, 2)),
        ("３ｄ６＋１", Sum(3, 6, 1)),
        ("5+d%", Sum(1, 100, 5)),
        ("16d6<=1", Pool(16, 6, 1, low=True)),
        ("16d6<2", Pool(16, 6, 1, low=True)),
        ("3d8!>=4", Pool(3, 8, 4, explode=True)),
        ("3d8\u00a0≥\u00a04", Pool(3, 8, 4)),
        ("1000d100", Sum(1000, 100)),
        ("1d6 + -1", Sum(1, 6, -1)),
        ("((d6))--2*3", Sum(1, 6, 6)),
        ("8d6 [fire] # a label", Sum(8, 6)),
        ("d20+5 sneak attack", Sum(1, 20, 5)),
        ("20d6 3+", Pool(20, 6, 3)),
        ("20d6! 2-", Pool(20, 6, 2, low=True, explode=True)),
        ("2d6+0>=5", Pool(2, 6, 5)),
        ("d066", Sum(1, 66)),
    ],
)
def test_notation_is_read_as_people_type_it(text, throw):
    assert parse(text) == throw


@pytest.mark.parametrize(
    ("text", "column", "problem"),
    [
        ("", 1, "expected a number or dice"),
        ("2d", 3, "expected the number of sides"),
        ("2x6", 4, "expected d and the number of sides"),
        ("d6+*1", 4, "expected a number or dice"),
        ("2d6 3", 5, "not '3'"),
        ("12", 3, "expected d and the number of sides"),
        ("d6+0d6", 4, "at least one die"),
        ("2d0", 3, "from 1 to 1,000 sides"),
        ("d1!", 3, "for ever"),
        ("d6rr<6!", 3, "for ever"),
        ("d6rr<7", 5, "for ever"),
        ("d6rr6!", 3, "always rerolled"),
        ("d6r7", 4, "nothing would be rerolled"),
        ("3d6x10", 5, "To multiply, write *10"),
        ("(2d6+3)x2", 8, "(2d6+3)*2"),
        ("2d6!=5", 4, "two ways"),
        ("4d6kh5", 6, "keep from 1 to 4"),
        ("4d6dl4", 6, "drop from 1 to 3"),
        ("4d6kh3dl1", 7, "just once"),
        ("4d6 drop lowest", 5, "4d6dl1"),
        ("d20 with advantage", 10, "d20+5 adv"),
        ("d20 advantge", 5, "d20+5 adv"),
        ("4d6kh3+", 8, "expected a number or dice"),
        ("20d6 3+ 4+", 6, "20d6 3+ then 4+"),
        ("2d6 adv", 5, "needs one die"),
        ("5d6>=", 6, "the number that a die needs"),
        ("5d6>=4+1", 7, "(5d6>=4)+1"),
        ("d20 vs d20", 8, "2d6 vs 7"),
        ("2d6*1.5", 6, "2d6*3/2"),
        ("(2d6", 5, "a closing )"),
        ("8d6 [fire", 5, "close this label"),
        ("8d6/0", 5, "divided by 0"),
        ("60/(d6-1)", 1, "could divide by 0"),
        ("5d6 3+ then", 12, "then 4+"),
        ("5d6 3+ then save d6", 13, "needs a target"),
        ("(" * 9 + "d6" + ")" * 9, 9, "at most 8 deep"),
        ("21xd6", 1, "1 to 20 throws"),
        ("20x51d6", 4, "limit of 1,000 dice"),
        ("d1000*d1000", 1, "too long"),
        ("d6*100000", 1, "at most 100,000 apart"),
        ("100d10!!kh50", 1, "too long"),
        ("100d1000rr<1000", 1, "over 3,000 dice"),
        ("99 then (99 then (99 then d1))", 1, "over 3,000 dice"),
        ("max(d6)", 1, "max(d6,d8)"),
        ("1001d6", 1, "limit of 1,000 dice"),
        ("600d6+401d8", 7, "limit of 1,000 dice"),
        ("9" * 150 + "d6", 1, "limit of 1,000 dice"),
        ("d1001", 2, "from 1 to 1,000 sides"),
        ("101d1000", 1, "limit of 100,000 faces"),
        ("+".join(["d6"] * 11), 31, "limit of 10 groups"),
        ("d6+1000001", 4, "at most 1,000,000"),
        ("d6" + "+1" * 10_000, 201, "at most 200 characters"),
    ],
    ids=lambda each: str(each)[:14],
)
def test_a_mistake_or_a_limit_is_pointed_at(text, column, problem):
    with pytest.raises(NotationError) as caught:
        parse(text)
    assert f"column {column})" in str(caught.value) and problem in str(caught.value)
    line, caret = caught.value.pointer()
    assert line[len(caret) - 1 :][:1] == text[column - 1 : column]


def test_a_terminal_never_obeys_what_was_typed():
    with pytest.raises(NotationError) as caught:
        parse("d6\x1b[2J\n")
    assert "".join([str(caught.value), *caught.value.pointer()]).isprintable()


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("1d20++d4", "d20+d4"),
        ("d20-(d4-2)", "d20-d4+2"),
        ("d20+d4+5 adv", "2d20kh1+d4+5"),
        ("d20 dis +5 vs 15", "2d20kl1+5 vs 15"),
        ("d20>=15 advantage", "2d20kh1 vs 15"),
        ("d20+5>14", "d20+5 vs 15"),
        ("(2d6)>=5", "2d6 vs 5"),
        ("2d6 8+", "2d6 vs 8"),
        ("3d6<=12", "3d6 vs <=12"),
        ("4d6d1", "4d6dl1"),
        ("{4d6}k3", "4d6kh3"),
        ("max(d6, d8)", "{d6,d8}kh1"),
        ("2d6r", "2d6rr1"),
        ("20d6r 3+", "20d6rr1>=3"),
        ("20d6 3+ ro1", "20d6ro1>=3"),
        ("3d6e6", "3d6!"),
        ("3d6=5!", "3d6x6=5"),
        ("floor(8d6//2)", "8d6/2"),
        ("4d8 3+ → 4+", "4d8>=3 then d8>=4"),
    ],
)
def test_spellings_of_one_throw_are_written_one_way(text, same):
    assert str(parse(text)) == same


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d6>=5", "How many of two six-sided dice show 5 or more. To test their total, type 2d6 vs 5."),
        ("2d6>=7", "Two six-sided dice added up: a success if that comes to 7 or more."),
        ("8d6/2 [fire]", 'Eight six-sided dice added up, divided by 2 and rounded down, labelled "fire".'),
        ("d20+5 adv", "The highest of two twenty-sided dice, plus 5."),
    ],
)
def test_a_throw_is_told_in_plain_words(text, words):
    assert read(text).words == words


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("2d6!>4", ["2d6x>4", "2d6! vs 5"]),
        ("2d6!kh1", ["2d6!!kh1"]),
        ("2d6r<3", ["2d6ro<3", "2d6r<=3"]),
        ("d10x10", ["d10*10"]),
        ("d66+1", ["d066+1"]),
        ("d066", ["d66"]),
        ("20d6 3+", []),
        ("16d6<=1", []),
    ],
)
def test_the_other_spelling_is_offered(text, others):
    assert [notation for _, notation in read(text).others] == others


def test_the_die_with_66_sides_keeps_its_key_and_shares_it_with_no_other():
    assert [parse(text).key for text in ("d066+1", "2d066>=30", "2d066kh1")] == ["d66", "2d66>=30", "2d66kh1"]
    assert parse("d66").key != "d66"
    assert [with_66_sides(text) for text in ("５D 66>9", "d660", "d66 # x")] == [
        "5d066>=10",
        "d660",
        "d66 # x",
    ]


def test_notation_is_imported_only_when_it_is_asked_for():
    script = "import sys, spinner.games.free_dice; sys.exit('spinner.dice.tree' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


PIECES = (
    "d6 2d4 3d8 d20 4dF d66 + - * / ! !! x xo !p k kl2 dl r ro min2 <= > = f1 1 3 0 d % ( ) { } , vs adv then save "
    "4+ 2x [a] # max( ceil( word"
)
pieces = st.sampled_from([" ", *PIECES.split()])
jumbles = st.lists(pieces, max_size=6).map("".join)


@settings(max_examples=600)
@given(jumbles | jumbles.map("3d6".__add__) | st.text("d6!%²٣ｄ\x00\n ≥K[é", max_size=6))
@example("d٣")
@example("²d6")
def test_any_text_is_refused_clearly_or_is_a_throw_that_writes_itself_back(text):
    try:
        reading = read(text)
    except NotationError as error:
        assert 0 <= error.place <= len(text)
    else:
        throw = reading.throw
        assert parse(str(throw)) == throw
        outcome = throw.sample(Random(1))
        assert throw.next_die(outcome.dice[:-1]) and not throw.next_die(outcome.dice)
        assert (reading.words + reading.told(outcome)).isprintable()
