"""The table's menu, and the bots that it does not serve."""

import pytest

from spinner.device.events import LinkState
from spinner.engine import Advice
from spinner.engine.bots import RandomBot
from spinner.errors import SpinnerError
from spinner.hosting.commands import Attend, SealPanels, TypeFace
from spinner.hosting.events import Hinted, Told
from spinner.play import preferences, saves
from spinner.play.table_rules import TableRules
from tests.hosting.table import ANN, BOB, Table, at_the_throws
from tests.play.duel import Duel


@pytest.mark.parametrize(
    ("words", "winners"),
    [(("Concede", "Bob", "Concede"), (0,)), (("Agree a draw", "I agree", "I agree"), ())],
)
def test_the_table_can_end_the_game(words, winners):
    table = Table()
    table.menu(*words)
    assert table.game.end.winners == winners


def test_a_bot_is_never_offered_the_chance_to_concede():
    table = Table(bots={0: "random"})
    table.menu("Concede", "Concede")
    assert table.game.end.winners == (0,)


def test_nobody_can_concede_for_another_seat():
    table = Table()
    table.use(ANN, "menu")
    table.reply(ANN, "Concede", "Bob")
    assert (table.prompt(ANN).text, table.prompt(BOB).text) == ("Pick a weapon", "Concede the game?")


def test_a_correction_outside_its_bounds_is_refused_and_asked_again():
    table = Table()
    table.menu("Correct", "The die")
    with pytest.raises(SpinnerError, match="from 2 to 20"):
        table.say(21)
    table.say(12)
    assert table.game.sides == 12


def test_a_correction_keeps_the_move_that_another_seat_made_meanwhile():
    table = Table()
    table.use(ANN, "menu")
    table.reply(ANN, "Correct", "The die")
    table.reply(BOB, "Axe")
    table.reply(ANN, 12)
    assert (table.game.sides, table.game.picks) == (12, ("", "axe"))


def test_a_modifier_for_a_throw_that_was_made_meanwhile_is_refused():
    table = at_the_throws("6")
    table.use(ANN, "modify")
    table.reply(ANN, "Bob")
    table.host.send(TypeFace(BOB, table.prompt(BOB).token, 1))
    with pytest.raises(SpinnerError, match="moved on"):
        table.reply(ANN, 5)
    assert table.game.totals == (None, 3)


def test_real_dice_are_typed_in():
    table = at_the_throws()
    table.menu("Throws", "Type in")
    with pytest.raises(SpinnerError):
        table.say("25")
    table.say("17")
    assert table.game.totals[0] == 19


def test_dice_cannot_be_typed_at_a_table_that_spins():
    table = at_the_throws()
    with pytest.raises(SpinnerError, match="settled by a spin"):
        table.say("20")
    assert table.game.totals == (None, None)


def test_a_console_is_given_to_a_player():
    table = Table()
    table.hear(LinkState("e661", "ready", "usb"))
    table.menu("Give a player", "e661", "Bob")
    assert table.match.rules.consoles == {"e661": 1}


def test_a_rematch_is_a_new_save_beside_the_old():
    table = Table("sword")
    table.menu("Rematch", "Start again")
    assert table.game.picks == ("", "")
    assert {summary.name for summary in saves.summaries()} == {"Duel", "Duel 2"}


def test_a_rematch_is_refused_while_it_would_lose_moves(home):
    home.write_text("in the way")
    with pytest.raises(SpinnerError, match="would lose"):
        Table().menu("Rematch", "Start again")


def test_a_game_can_be_renamed():
    Table().menu("Rename", "Friday night")
    assert [summary.name for summary in saves.summaries()] == ["Friday night"]


def test_the_tables_way_of_throwing_is_offered_for_the_next_game():
    Table(bots={1: "quick"}).menu("Throws", "Spin every")
    assert preferences.recall()[0].rules == TableRules(method="every-die")


def test_an_unsaved_game_is_left_only_at_the_second_asking_every_time(home):
    home.write_text("in the way")
    table = Table()
    for seat in (ANN, BOB):
        assert not table.host.may_leave()
        table.reply(seat, "Axe")
    assert [table.host.may_leave() for _ in range(4)] == [False, True, False, True]
    home.unlink()
    assert table.host.may_leave()
    assert saves.summaries()


@pytest.mark.parametrize("quick", [lambda *_: {}["key"], lambda *_: Advice("spoon", "Why not?")])
def test_a_faulty_bot_picks_at_random_and_the_game_goes_on(quick, monkeypatch):
    monkeypatch.setattr(Duel, "quick", quick)
    table = Table(bots={1: "quick"})
    table.let_bots_move()
    assert table.game.picks[1] in ("sword", "axe")


def test_a_bots_move_that_breaks_the_engine_is_told_once_and_not_tried_for_ever(monkeypatch):
    monkeypatch.setattr(Duel, "apply", lambda *_: 1 / 0)
    table = Table(bots={1: "random"})
    table.let_bots_move()
    assert ["Duel failed" in told.text for told in table.events(Told)] == [True]


def test_two_bots_play_a_whole_game_with_no_screen():
    table = Table(bots={0: "quick", 1: "random"})
    table.let_bots_move()
    assert table.game.end.text == "The duel is over."


def test_a_games_own_bot_is_one_object_for_each_seat_through_the_whole_game(monkeypatch):
    asked = []

    class Own(RandomBot):
        def advise(self, game, request, rng, seconds):
            asked.append((self, request.seat))
            return super().advise(game, request, rng, seconds)

    monkeypatch.setattr(Duel, "bots", lambda engine: {"strong": Own})
    table = Table(bots={0: "strong", 1: "strong"})
    table.let_bots_move()
    assert table.game.end and len(asked) > 2
    assert len(set(asked)) == len({bot for bot, _ in asked}) == 2


def test_bots_wait_after_an_undo_so_that_redo_still_works():
    table = Table("sword", "axe", bots={1: "quick"})
    table.press("use", "undo")
    table.say("I agree")
    table.let_bots_move()
    assert table.game.picks == ("", "")
    table.press("use", "redo")
    assert table.game.picks == ("sword", "axe")


def test_bots_wait_while_nobody_is_looking():
    table = Table("sword", "axe", "6", bots={1: "quick"}, spin_for_bots=True)
    table.host.send(Attend((ANN, BOB), looking=False))
    table.menu("Who spins for bots", "The app")
    table.let_bots_move()
    assert table.game.totals[1] is None
    table.host.send(Attend((ANN, BOB), looking=True))
    table.let_bots_move()
    assert 3 <= table.game.totals[1] <= 8


def test_a_hint_is_for_its_own_seat_alone():
    table = Table()
    table.press("lift_curtain")
    table.press("ask_hint")
    table.let_bots_move()
    assert [len(table.events(Hinted, seats)) for seats in ([ANN], [BOB], [])] == [1, 0, 0]


def test_asking_again_brings_the_same_hint(monkeypatch):
    monkeypatch.setattr(Duel, "bots", lambda self: {"strong": RandomBot})
    table = Table()
    table.press("lift_curtain")
    for _ in range(12):
        table.press("ask_hint")
        table.let_bots_move()
    hints = table.events(Hinted, [ANN])
    assert len(hints) == 12 and len(set(hints)) == 1


def test_sealing_from_the_fairness_page_holds_for_the_open_game_and_the_next():
    table = at_the_throws("6")
    table.host.send(SealPanels())
    assert table.host.sealed and table.match.rules.sealed
    assert preferences.recall()[0].rules.sealed
