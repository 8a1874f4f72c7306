"""The outcome is large, stays up, and gives nothing away before the spin."""

import re
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spinner.device import clock
from spinner.device.events import Result, Turning
from spinner.engine import Panel, Row, View
from spinner.ui.panes.banner import banner
from tests.play.duel import Duel, choose
from tests.ui.screen import game_of, running


def at_the_throws(die="20", **rules):
    saved = game_of(Duel(), **rules)
    choose(saved.match, "sword", "axe", die)
    return saved


def is_large(player, words):
    pane = player.app.dashboard.stage.board
    drawn = [row.text.strip() for row in banner(words, pane.size.width, pane.banner_room)]
    return all(row in player.sees for row in drawn) and any("█" in row for row in drawn)


def test_large_letters_are_as_large_as_there_is_room_for():
    assert [row.text for row in banner("Hi", 8, 3)] == ["▄ ▄ ▄▄▄ ", "█▄█  █  ", "█ █ ▄█▄ "]
    assert [len(banner("20", 46, room)) for room in (3, 8, 9)] == [3, 6, 9]
    lines = [row for words in ("Dalek Sec", "wins,", "12 to 7") for row in banner(words, 46, 3)]
    assert banner("Dalek Sec wins, 12 to 7", 46, 9) == lines
    assert banner("Zoë", 46, 3) == banner("ZOE", 46, 3)


@pytest.mark.parametrize("words", ["龍 wins", "Raxacoricofallapatorian wins", "[b]x[/b] \x1b wins"])
def test_words_that_cannot_be_large_are_still_shown(words):
    assert "wins" in " ".join(row.text for row in banner(words, 46, 9))


@settings(derandomize=True, deadline=None)
@given(st.text("AW1 ,:!#漢", min_size=1, max_size=30), st.integers(20, 80), st.integers(3, 12))
@example("Initiative 13", 31, 8)
@example("Hit, ", 46, 9)
def test_any_words_make_a_banner_that_fits(words, width, room):
    rows = banner(words, width, room)
    assert 0 < len(rows) <= room and all(row.cell_length <= width for row in rows)


def test_a_number_stays_on_the_line_of_its_clause():
    lines = [row for words in ("Kill, 5 to 0+1,", "1 rattled") for row in banner(words, 72, 3)]
    assert banner("Kill, 5 to 0+1, 1 rattled", 72, 6) == lines


@pytest.mark.parametrize("name", ["Crossbowman", "Man-at-Arms 2", "龍"])
def test_what_follows_a_name_that_cannot_be_large_still_is(name):
    *large, whole = banner(f"{name} falls", 46, 4)
    assert large == banner("falls", 46, 3) and whole.text.strip() == f"{name} falls"


async def test_panels_show_ranges_and_the_throw_appears_when_the_rotor_stops():
    async with running(at_the_throws(), size=(120, 40)) as player:
        # The sixths of a d20 end within 4, 7, 10, 14, 17 and 20; the duel adds 2 and hits over 12.
        for row in ("1 3-6 miss", "2 6-9 miss", "3 9-12 miss", "4 13-16 hit", "5 16-19 hit", "6 19-22 hit"):
            assert row in player.reads("spinner")
        await player.press("6")
        total = player.match.game.totals[0]
        assert f"Ann spun 6, for {total - 2} + 2" in player.reads("spinner")
        assert is_large(player, f"{total}, hit")


async def test_a_narrow_panel_that_runs_from_one_players_win_to_the_others_names_both(monkeypatch):
    monkeypatch.setattr("spinner.play.match.SystemRandom", lambda: Random(1))
    saved = game_of("battle-for-the-universe", options={"battles": "one-spin"})
    while not (match := saved.match).throws:
        match.answer(match.requests[0], match.requests[0].default)
    async with running(saved) as player:
        assert re.search(r"B\+\d+…A\+\d", player.reads("spinner"))


async def test_a_result_stays_until_the_next_spin_begins():
    async with running(at_the_throws()) as player:
        await player.hear(Turning("c1", 3700))
        await player.hear(Result("c1", 6, 3700, clock.now()))
        words = f"{player.match.game.totals[0]}, hit"
        await player.hear(Turning("c1", 3710))  # A last tremor.
        await player.pilot.pause(1.7)
        assert is_large(player, words) and "Ann spun 6" in player.reads("spinner")
        await player.hear(Turning("c1", 200))
        assert not is_large(player, words) and "Spinning" in player.reads("spinner")


async def test_a_rotor_that_was_turning_already_does_not_sweep_another_players_result_away():
    async with running(at_the_throws(consoles={"A": 0, "B": 1})) as player:
        await player.hear(Turning("B", 100))
        await player.hear(Result("A", 1, 300, clock.now()))
        await player.hear(Turning("B", 900))
        assert is_large(player, f"{player.match.game.totals[0]}, miss")


async def test_a_result_goes_when_someone_acts_and_the_winner_stays():
    async with running(at_the_throws("6")) as player:
        await player.press("6")
        assert is_large(player, "8, miss")
        await player.press("down")
        assert not is_large(player, "8, miss")
        await player.press("1", "down")
        assert is_large(player, "Victory for Ann!")
        await player.press("escape")
        assert not is_large(player, "Victory for Ann!")


async def test_nobody_is_told_to_look_away_from_a_result():
    async with running(game_of("micro-universe")) as player:
        assert "look away" in player.sees
        while not (player.shared.curtain is not None and player.match.settled):
            await player.press("6" if player.shared.prompt.throw and player.shared.prompt.seat else "1")
            if player.shared.curtain is not None and not player.match.settled:
                await player.press("enter")
        assert "Pass to" in player.sees and "look away" not in player.sees


@pytest.mark.parametrize(
    ("size", "name"), [((80, 24), "Short"), ((120, 40), "A name in full, " * 3 + "at last")]
)
async def test_a_panel_is_shown_in_full_where_there_is_room(size, name, monkeypatch):
    wide = Panel("Force", [Row(("A name in full, " * 3 + "at last", "12"))], ("Name", "Points"))
    monkeypatch.setattr(
        Duel, "view", lambda *_: View("", [Panel("Force", [Row(("Short", "12"))], wide=wide)])
    )
    async with running(at_the_throws(), size) as player:
        assert f"{name} 12" in player.reads("board")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_both_ready_made_forces_are_in_sight_and_in_full_if_there_is_room(size):
    async with running(game_of("micro-universe"), size) as player:
        await player.press("enter", "1", "1")
        board = player.reads("board")
        assert "Werewolf" in board and "Krillitane" in board and board.count("100") == 2
        assert ("Clockwork Man (Black) 3 6 4 4 17" in board) == (size == (120, 40))


async def test_help_opens_on_the_games_rules():
    async with running(game_of("battle-for-the-universe")) as player:
        await player.press("question_mark")
        await player.until(lambda: "Take all six to win" in " ".join(player.sees.replace("│", "").split()))
