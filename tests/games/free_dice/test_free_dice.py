import json

import pytest

from spinner.engine import Choice, Roll, Text, conformance
from spinner.engine.agree import agree
from tests.games.free_dice.tray import ENGINE, Rolling, alone
from tests.games.support import assert_conforms


def three(**options):
    return Rolling.start(ENGINE, ["Ann", "Bob", "Cy"], **options)


def test_it_conforms():
    assert_conforms(ENGINE, "dice", names=["Ann"], games=3)
    conformance.check(ENGINE, agree(ENGINE, list("ABCDEF"), {"take-turns": "on"}), games=2, states=10)


def test_a_typed_throw_stays_open_for_spin_after_spin():
    table = alone().type("2D6 + 1").throw(3, 4).throw(6, 6).throw(1, 2)
    assert table.log == [
        "Ann takes up 2d6+1. Two six-sided dice added up, plus 1.",
        "Ann: 2d6+1 = 8, from 3+4 + 1.",
        "Ann: 2d6+1 = 13, from 6+6 + 1.",
        "Ann: 2d6+1 = 4, from 1+2 + 1.",
    ]


def test_every_seat_has_a_throw_a_line_and_a_menu_with_the_holder_first():
    asked = [(r.id.split()[0], r.seat) for r in ENGINE.requests(three().choose("pass").game)]
    assert asked == [(kind, seat) for seat in (1, 2, 0) for kind in ("throw", "notation", "menu")]


@pytest.mark.parametrize("turns", [False, True])
def test_another_seats_throw_disturbs_nobody(turns):
    table = three(**{"take-turns": turns}).type("d20").type("3d6", seat=2)
    ids = [request.id for request in ENGINE.requests(table.game)]
    table.type("d8", seat=1).throw(5, seat=1)
    assert table.open_throws() == [(0, "d20"), (1, "d8"), (2, "3d6")]
    assert [request.id for request in ENGINE.requests(table.game)] == ids


def test_the_dice_pass_with_their_throw_unless_the_next_seat_has_its_own():
    table = three(**{"take-turns": True}).type("2d6").type("d4", seat=2).throw(1, 2)
    assert table.open_throws()[0] == (1, "2d6")
    assert table.choose("Pass to Cy").open_throws()[0] == (2, "d4")


def test_again_takes_up_the_tables_last_throw_and_type_asks_for_one():
    table = three().type("d20+1").throw(9).choose("again", seat=2).choose("type", seat=1).answer("d4")
    assert table.open_throws() == [(0, "d20+1"), (1, "d4"), (2, "d20+1")]


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        (
            "2d6>=5",
            "2d6>=5: How many of two six-sided dice show 5 or more. To test their total, type 2d6 vs 5.",
        ),
        (" two  DICE", "Two dice (2d6): Two six-sided dice added up."),
        ("check+5", "Check +5 (d20+5): One twenty-sided die, plus 5."),
        ("Axe = d12", "Keep Axe (d12): One twelve-sided die."),
        ("5d6=6", "5d6=6: How many of five six-sided dice show 6. To test their total, type 5d6 vs =6."),
        (
            "d4 vs 4",
            "d4 vs 4: One four-sided die: a success if that comes to 4 or more. Odds: success 25%, failure 75%.",
        ),
        ("2d", ""),
    ],
)
def test_the_line_says_how_it_will_be_read(text, summary):
    assert alone().asked(Text).summary(text) == summary


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("2d6+", "After 2d6+ (column 5): expected"),
        ("2d6=", "After 2d6= (column 5): expected the number"),
        ("Advantge", "Did you mean Advantage?"),
        ("Savage 1", "for ever"),
        ("Shadowrun 2000", "limit of 1,000 dice"),
        ("=3", "Pick a favourite first"),
        ("= 2d6", "Give a name"),
        ("x" * 25 + "=d6", "1 to 24"),
        ("\x1b[2J = d6", "printable"),
        ("Axe = 2d", "sides"),
    ],
)
def test_a_bad_line_is_refused(text, problem):
    assert problem in alone().asked(Text).refusal(text)


def test_favourites_come_first_and_a_players_own_before_the_systems():
    table = alone().type("Axe = d12+3").type("check = d20+3").choose("Add").answer("Bow = d8")
    labels = [option.label for option in table.asked(Choice).options]
    assert labels[:7] == ["Two dice", "check", "Advantage", "Percent", "Axe", "Bow", "Blades action"]
    assert table.choose("f3").throw(4, 17).log[-1] == "Ann: Advantage (2d20kh1) = 17, from 17(4)."


def test_favourites_are_named_removed_and_kept_in_the_save():
    table = alone().type("3d6>=5").choose("Add").answer("Shoot").choose("Remove").tick("Two dice", "Percent")
    table.game = ENGINE.load(json.loads(json.dumps(ENGINE.save(table.game))), ENGINE.save_version)
    assert table.favourites()["Shoot"] == "3d6>=5"
    assert not {"Two dice", "Percent"} & table.favourites().keys()


def test_a_full_list_takes_no_new_name():
    table = alone()
    for n in range(50 - len(table.game.favourites)):
        table.type(f"F{n} = d6")
    assert "at most 50" in table.asked(Text).refusal("More = d6")
    assert not table.asked(Text).refusal("F1 = d8")


@pytest.mark.parametrize(
    ("text", "dice", "large"),
    [
        ("d20+5", (20,), "25, natural 20"),
        ("d20+5, d8+3", (20, 2), "25 (natural 20), 5"),
        ("d20+5 vs AC 15", (10,), "15, success"),
        ("d20 dc15", (14,), "14, failure"),
        ("d20+5 dis", (20, 1), "6, natural 1"),
        ("d20+5 adv", (1, 12), "17"),
        ("2d20", (20, 1), "21"),
        ("d20+d4+5 vs 15", (1, 4), "10, failure, natural 1"),
        ("d20>=15", (17,), "17, success"),
        ("3d6 5+", (5, 1, 6), "2 successes"),
        ("d20+5, d8+3", (12, 5), "17, 8"),
        ("2d6 3+ then 4+", (3, 6, 4, 1), "2 then 1"),
        ("10xd20", (11,) * 10, "110"),
    ],
)
def test_the_result_is_large_and_a_natural_20_or_1_is_called_out(text, dice, large):
    table = alone().type(text)
    roll = table.asked(Roll)
    assert ENGINE.apply(table.game, roll, roll.throw.score(dice))[1].large == large


def test_a_throw_that_the_table_modifies_is_told_as_it_fell():
    for text, dice, told in (("d20 vs 15", (13,), "15, success"), ("d6>=4", (4, 5, 1), "2 successes")):
        table = alone().type(text)
        assert f"= {told}," in table.answer(table.asked(Roll).throw.modified(2).score(dice)).log[-1]


def test_every_die_of_a_pool_is_shown_and_the_history_has_heads():
    table = alone().type("56d6<=1").throw(*[1] * 6, *[4] * 50)
    last, *_, history = ENGINE.view(table.game, None).blocks
    assert last.rows[0].cells == ("[1 1 1 1 1 1]" + " 4" * 50,)
    assert table.log[-1].count(" 4") == 50
    assert history.columns == ("Throw", "Result", "Dice")
    assert history.rows[0].cells[:2] == ("56d6<=1", "6 successes")


@pytest.mark.parametrize(
    ("notation", "lines"),
    [
        ("2d6", ["Odds of 2d6, 2 mean 7.0 12"]),
        ("d1000", ["Odds of d1000, 1 mean 500.5 1000"]),
        ("d20 vs 11, d8", ["Odds of d20 vs 11, 1 mean 10.5 20, success 50%", "Odds of d8, 1 mean 4.5 8"]),
        ("4d6 4+ then 4+", ["Odds of 4d6>=4, 0 mean 2.0 4", "Odds of 4d6>=4 then d6>=4, 0 mean 1.0 4"]),
    ],
)
def test_the_odds_of_each_part_are_charted(notation, lines):
    table = alone().type(notation)
    assert [line.strip() for line in table.seen().splitlines() if "Odds" in line] == lines
    assert all(
        len(line) <= 44 for card in ENGINE.view(table.game, None).blocks[1].cards for line in card.lines
    )


def test_finishing_has_no_winner():
    assert alone().choose("Finish").game.end.winners == ()
