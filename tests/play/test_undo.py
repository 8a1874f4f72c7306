import pytest

from spinner.engine import Correction, replace
from spinner.errors import SpinnerError
from spinner.play.table_rules import TableRules
from tests.play.duel import at_the_throws, choose, log_of, new_match


def test_a_secret_that_is_not_yet_shown_is_undone_freely():
    match = choose(new_match(), "sword")
    assert not match.undo_reveals()
    match.undo()
    assert match.game.picks == ("", "")
    assert log_of(match)[1:] == []


def test_undoing_a_reveal_needs_consent_and_stays_in_the_log():
    match = choose(new_match(), "sword", "axe")
    assert match.undo_reveals()
    match.undo()
    match.undo()
    assert log_of(match)[1:] == ["The table agrees to go back past something that was revealed."]


@pytest.mark.parametrize(
    ("die", "shown", "reveals"), [("20", True, True), ("6", True, False), ("20", False, False)]
)
def test_a_deal_is_a_reveal_if_it_is_shown_unless_it_is_one_d6(die, shown, reveals):
    assert at_the_throws(die, show_deal=shown).undo_reveals() == reveals


def test_a_throw_keeps_its_deal_through_an_undo():
    match = at_the_throws()
    dealt = [thrown.panels for thrown in match.throws]
    match.undo()
    assert [thrown.panels for thrown in choose(match, "20").throws] == dealt


def test_a_throw_keeps_its_face_through_an_undo_whatever_is_spun():
    match = at_the_throws("6")
    match.spin(match.throws[0], 1)
    match.undo()
    match.undo()
    choose(match, "6").spin(match.throws[0], 6)
    assert match.game.totals[0] == 3


def test_a_forgotten_modifier_can_be_added_after_the_spin():
    match = at_the_throws("6")
    match.spin(match.throws[0], 4)
    match.undo()
    match.modify(match.throws[0], -1)
    match.spin(match.throws[0], 1)
    assert match.game.totals[0] == 5


def test_a_deck_keeps_its_order_through_an_undo_but_not_through_a_second_shuffle():
    match = choose(new_match(), "sword", "axe", "shuffle")
    deck = match.game.deck
    match.undo()
    assert choose(match, "shuffle").game.deck == deck
    assert choose(match, "shuffle").game.deck != deck


def test_a_draw_is_not_made_again():
    match = at_the_throws("6")
    match.spin(match.throws[0], 1)
    match.spin(match.throws[0], 2)
    ended = match.game
    match.undo()
    match.spin(match.throws[0], 2)
    assert match.game == ended


def test_redo_brings_back_the_move_and_its_lines_until_another_is_made():
    match = choose(new_match(), "sword", "axe")
    game = match.game
    match.undo()
    match.redo()
    assert match.game is game
    assert log_of(match)[-1] == "sword against axe"
    match.undo()
    choose(match, "sword")
    with pytest.raises(SpinnerError, match="nothing to redo"):
        match.redo()


def test_undo_goes_back_over_a_bots_moves_to_the_persons():
    match = choose(new_match(bots={1: "random"}), "sword", "axe")
    match.undo()
    assert match.game.picks == ("", "")
    with pytest.raises(SpinnerError, match="nothing to undo"):
        match.undo()


def test_a_correction_is_logged_and_can_be_undone():
    match = new_match()
    match.correct(match.engine.corrections(match.game)[0], 8)
    assert (match.game.sides, log_of(match)[1:]) == (8, ["The table corrects The die, sides, from 20 to 8."])
    match.undo()
    assert match.game.sides == 20


def test_another_throw_in_between_does_not_buy_a_new_deal():
    match = at_the_throws()
    dealt = match.throws[0].panels
    match.undo()
    choose(match, "6").spin(match.throws[0], 3)
    match.correct(
        Correction("Ann", "blow", 5, lambda _: replace(match.game, sides=20, totals=(None, None))), 0
    )
    assert match.throws[0].panels == dealt


def test_a_pool_given_another_die_after_its_spin_keeps_the_face():
    match = at_the_throws("0")
    match.spin(match.throws[0], 1)
    match.undo()
    match.modify(match.throws[0], 1)
    assert match.throws[0].kept == match.throws[0].panels[0]
    assert len(match.throws[0].kept.dice) == 5


@pytest.mark.parametrize(("by", "successes"), [(1, 3), (-2, 1)])
def test_a_pool_spun_die_by_die_keeps_its_dice_when_the_table_changes_their_number(by, successes):
    match = at_the_throws("0", method="every-die")
    for face in (5, 1, 6, 2):
        match.spin(match.throws[0], face)
    match.undo()
    match.modify(match.throws[0], by)
    match.spin(match.throws[0], 6)
    assert match.game.totals[0] == successes


def test_a_throw_that_has_begun_ends_as_it_began():
    match = at_the_throws("0", method="every-die")
    match.spin(match.throws[0], 1)
    match.change_rules(TableRules(method="panels"), "")
    assert [thrown.method for thrown in match.throws] == ["every-die", "panels"]


@pytest.mark.parametrize(("first_typed", "total"), [(True, 8), (False, 3)])
def test_only_a_face_that_was_typed_can_be_typed_again(first_typed, total):
    match = at_the_throws("6")
    match.spin(match.throws[0], 1, typed=first_typed)
    match.undo()
    match.spin(match.throws[0], 6, typed=True)
    assert match.game.totals[0] == total
    assert ("Ann types a throw again; it was 3." in log_of(match)) == first_typed


@pytest.mark.parametrize(("again", "total"), [("20", 22), ("", 4)])
def test_mistyped_dice_can_be_typed_again(again, total):
    match = at_the_throws(method="typed")
    match.type_dice(match.throws[0], "2")
    match.undo()
    match.type_dice(match.throws[0], again)
    assert match.game.totals[0] == total
