import pytest

from spinner.device.events import Void
from spinner.hosting.commands import Attend, Back
from tests.hosting.table import ANN, BOB, Table, at_the_throws
from tests.play.duel import log_of

OWN = {"A": ANN, "B": BOB}
AWAY = "it began away from the game"


def test_no_spin_counts_while_no_throw_is_asked():
    assert Table().spin("A", 1, 1000) == "no throw is asked"


def test_a_spin_that_began_before_the_throw_opened_is_idle():
    table = at_the_throws("6")
    assert table.spin("A", 1, 99.9) == "it began before the throw"
    assert table.spin("A", 2, 100.1) == ""
    assert table.game.totals == (4, None)


def test_the_tables_one_console_takes_the_throws_in_seat_order():
    table = at_the_throws("6")
    table.spin("A", 5, 101)
    table.spin("A", 1, 103)
    assert table.game.totals == (7, 3)


def test_two_players_can_spin_their_own_consoles_at_the_same_time():
    table = at_the_throws("6", consoles=OWN)
    table.time = 103
    table.spin("B", 4, 101)
    assert table.spin("B", 1, 104) == "it is another console's throw"
    table.spin("A", 2, 101)
    assert table.game.totals == (4, 6)


def test_a_console_that_nobody_owns_serves_only_seats_without_one():
    table = at_the_throws("6", consoles={"A": ANN})
    table.spin("B", 1, 101)
    assert table.game.totals == (None, 3)


def test_a_typed_face_serves_a_seat_whose_console_is_dead():
    table = at_the_throws("6", consoles=OWN)
    table.press("type_face", 3)
    assert table.game.totals == (5, None)


@pytest.mark.parametrize("power", ["menu", "peek", "modify"])
def test_one_players_dialogue_idles_their_own_console_and_no_other(power):
    table = at_the_throws("6", consoles=OWN)
    table.use(ANN, power)
    assert (table.spin("A", 1, 101), table.spin("B", 1, 101)) == (AWAY, "")
    assert table.prompt(ANN).dialogue


def test_a_peek_at_a_shared_screen_idles_only_the_player_who_looks():
    table = at_the_throws("6", consoles=OWN)
    table.press("use", "peek")
    table.say("Bob")
    assert (table.spin("B", 1, 101), table.spin("A", 1, 101)) == (AWAY, "")


def test_a_fiddle_with_the_shared_console_in_a_menu_is_not_the_next_players_throw():
    table = at_the_throws("6")
    table.press("use", "menu")
    assert table.spin("A", 1, 101) == AWAY
    assert table.game.totals == (None, None)


def test_every_spin_is_idle_while_the_table_is_asked_for_consent():
    table = at_the_throws("6", consoles=OWN)
    table.menu("Agree a draw")
    assert (table.spin("A", 1, 101), table.spin("B", 1, 101)) == (AWAY, AWAY)


@pytest.mark.parametrize(("began", "idle"), [(101, ""), (103, AWAY), (105, "")])
@pytest.mark.parametrize("page", [False, True])
def test_what_matters_is_where_the_player_was_when_the_spin_began(began, idle, page):
    table = at_the_throws()
    table.time = 102
    table.host.send(Attend((ANN, BOB), False)) if page else table.use(ANN, "menu")
    table.time = 104
    table.host.send(Attend((ANN, BOB), True) if page else Back(ANN))
    assert table.spin("A", 1, began) == idle


def test_a_spin_in_flight_cannot_be_vetoed_by_opening_a_menu():
    table = at_the_throws("6")
    table.time = 102
    table.press("use", "menu")
    table.spin("A", 1, 101)
    assert (table.game.totals[0], table.screen.prompt.dialogue) == (3, "")


def test_a_void_is_logged_against_the_throw_which_stays_open():
    table = at_the_throws()
    table.hear(Void("A", "stopped", "", 101, by_hand=True))
    assert log_of(table.match)[-1] == "Ann's spin is void (stopped)."
    assert table.game.totals == (None, None)


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_table_can_have_hand_stops_settled_by_the_app(by_hand):
    table = at_the_throws(settle_stopped=True)
    table.hear(Void("A", "any", "", 101, by_hand=by_hand))
    assert (table.game.totals[0] is not None) == by_hand


def test_a_table_that_types_its_dice_takes_no_spin_except_for_one_d6():
    assert at_the_throws(method="typed").spin("A", 1, 101) == "this table types its dice in"
    assert at_the_throws("6", method="typed").spin("A", 1, 101) == ""


@pytest.mark.parametrize(("for_bots", "seat"), [(False, BOB), (True, ANN)])
def test_a_player_spins_for_a_bot_only_if_the_table_says_so(for_bots, seat):
    table = at_the_throws("6", bots={ANN: "random"}, spin_for_bots=for_bots)
    table.spin("A", 1, 101)
    assert table.game.totals[seat] == 3
