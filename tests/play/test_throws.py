from collections import Counter
from fractions import Fraction

import pytest

from spinner.dice import parse
from spinner.engine.agree import agree
from spinner.errors import SpinnerError
from spinner.games.free_dice import FreeDice
from spinner.play.match import Match
from spinner.play.table_rules import TableRules
from spinner.play.throwing import is_one_d6
from tests.play.duel import at_the_throws, choose, log_of, new_match


@pytest.mark.parametrize(
    ("notation", "lone"),
    [
        ("d6", True),
        ("d6+2", True),
        ("d6<=2", True),
        ("d6ro1", False),
        ("dF", False),
        ("7-d6", False),
        ("d6!", False),
    ],
)
def test_a_throw_is_one_d6_only_if_each_face_is_that_die(notation, lone):
    assert is_one_d6(parse(notation)) == lone


def test_the_face_picks_the_throw_on_its_panel():
    match = at_the_throws()
    top = match.throws[0].panels[5]
    match.spin(match.throws[0], 6)
    assert match.game.totals[0] == top.value
    assert 17 <= top.natural <= 20


def test_a_d20_through_the_match_gives_each_number_equally_often():
    seen = Counter()
    for seed in range(1200):
        match = at_the_throws(seed=seed)
        match.spin(match.throws[0], seed % 6 + 1)
        seen[match.game.totals[0] - 2] += 1
    chi_square = sum((seen[number] - 60) ** 2 / 60 for number in range(1, 21))
    assert chi_square < 43.8  # The 99.9% point with 19 degrees of freedom.


def test_the_odds_come_from_the_rule_and_follow_a_table_modifier():
    match = at_the_throws()
    assert match.throws[0].odds["hit"] == Fraction(10, 20)
    naturals = [panel.natural for panel in match.throws[0].panels]
    match.modify(match.throws[0], 3)
    assert match.throws[0].odds["hit"] == Fraction(13, 20)
    assert [panel.value for panel in match.throws[0].panels] == [natural + 5 for natural in naturals]
    assert match.throws[1].odds["hit"] == Fraction(10, 20)
    assert log_of(match)[-1] == "The table adds +3 to Ann's throw: d20+5."


def test_every_die_takes_two_spins_for_a_d20_and_deals_nothing():
    match = at_the_throws(method="every-die")
    assert match.throws[0].panels == ()
    match.spin(match.throws[0], 1)
    assert match.game.totals[0] is None
    match.spin(match.throws[0], 1)
    assert match.game.totals[0] == 3


def test_an_answer_that_is_not_legal_changes_nothing():
    match = new_match()
    before = match.game
    with pytest.raises(SpinnerError, match="not one of the choices"):
        choose(match, "spoon")
    assert match.game is before


def test_a_fault_in_an_engine_is_reported_and_changes_nothing(monkeypatch):
    match = new_match()
    before = match.game
    monkeypatch.setattr(match.engine, "apply", lambda *_: 1 / 0)
    with pytest.raises(SpinnerError, match=r"Duel failed .ZeroDivisionError"):
        choose(match, "axe")
    assert match.game is before


def test_another_seats_move_leaves_a_throw_with_the_odds_that_it_has_worked_out():
    engine = FreeDice()
    match = Match(engine, agree(engine, ["Ann", "Bob"]), TableRules())
    anns, bobs = match.throws
    match.spin(anns, 3)
    assert match.throws[0].ticket != anns.ticket
    assert match.throws[1] is bobs
