import errno
import os
from unittest.mock import patch

import pytest
from textual import events

from spinner.device import clock
from spinner.device.events import LinkState, Result, Turning, Void
from spinner.hosting.events import Announced
from tests.play.duel import Duel, choose
from tests.ui.screen import game_of, running


def duel_at_the_throws(die="20", **rules):
    saved = game_of(Duel(), **rules)
    choose(saved.match, "sword", "axe", die)
    return saved


async def test_secrets_are_chosen_behind_a_curtain():
    async with running(game_of(Duel())) as player:
        assert "Pass to Ann" in player.sees
        await player.press("1")
        assert "Sword" not in player.sees
        await player.press("enter", "1")
        assert "Pass to Bob" in player.sees
        await player.press("enter")
        assert "a sword" not in player.sees
        await player.press("down", "enter")
        assert "sword against axe" in player.sees


async def test_a_table_can_see_the_six_dealt_throws_and_a_key_picks_one():
    async with running(duel_at_the_throws(show_deal=True), size=(120, 40)) as player:
        values = [panel.value for panel in player.match.throws[0].panels]
        assert "hit 50%" in player.reads("ask")
        assert "Six throws are dealt; Ann's spin picks one" in player.reads("spinner")
        for face, value in enumerate(values, 1):
            assert f"{face} {value} {'hit' if value > 12 else 'miss'}" in player.reads("spinner")
        await player.press("6")
        assert f"Ann spun 6, for {values[5] - 2} + 2" in player.reads("spinner")
        assert f"Ann strikes {values[5]}" in player.sees


async def test_space_flicks_the_virtual_console_and_its_result_answers_the_throw():
    async with running(duel_at_the_throws("6")) as player:
        assert "none found" in player.sees
        await player.press("space")
        await player.until(lambda: player.match.game.totals[0])
        assert player.match.game.totals[0] == player.app.dashboard.stage.spinner.recent[-1] + 2
        assert "virtual" in player.sees


async def test_an_idle_spin_is_shown_and_changes_nothing():
    async with running(duel_at_the_throws()) as player:
        before = player.match.game
        await player.hear(Result("c1", 4, 2400, clock.now() - 60))
        assert player.match.game is before
        assert "An idle 4: it began before the throw" in player.reads("spinner")


async def test_a_spin_made_on_another_page_does_not_count_afterwards():
    async with running(duel_at_the_throws()) as player:
        await player.press("question_mark")
        began = clock.now()
        await player.hear(Result("c1", 4, 2400, began))
        await player.press("escape")
        await player.hear(Result("c1", 4, 2400, began))
        assert player.match.game.totals == (None, None)


async def test_a_void_says_why():
    async with running(duel_at_the_throws()) as player:
        await player.hear(Void("c1", "weak", "Spin harder.", clock.now()))
        assert "Void. Spin harder." in player.reads("spinner")
        assert "Ann's spin is void (weak)." in player.reads("log_pane")


async def test_the_console_turns_with_the_live_angle():
    async with running() as player:
        before = player.reads("spinner").split("Plug")[0]
        await player.hear(Turning("c1", 1000))
        assert player.reads("spinner").split("Spinning")[0] != before


async def test_a_lost_link_is_told_in_words():
    async with running() as player:
        await player.hear(LinkState("c1", "ready", "usb"))
        assert "● usb" in player.sees
        await player.hear(LinkState("c1", "lost", "usb", "The cable was pulled."))
        assert "✗ usb lost" in player.sees
        assert "The cable was pulled." in player.was_told


async def test_undo_asks_both_players_and_the_throw_keeps_its_face():
    async with running(duel_at_the_throws("6")) as player:
        await player.press("5", "u", "1", "1")
        assert "It fell as 7 before the undo" in player.reads("ask")
        await player.press("plus", "1", "2", "enter", "enter")
        assert player.match.game.totals[0] == 9


async def test_real_dice_are_typed_and_a_wrong_one_is_refused():
    async with running(duel_at_the_throws(method="typed")) as player:
        await player.press("2", "5", "enter")
        assert player.match.game.totals[0] is None
        await player.press("backspace", "0", "enter")
        assert player.match.game.totals[0] == 22


async def test_the_mouse_alone_plays_a_game_and_a_rematch():
    async with running(game_of(Duel())) as player:
        for words in ("I have it", "Axe", "I have it", "Sword", "d6"):
            await player.click(words)
        for seat in (0, 1):
            await player.click(" Spin ")
            await player.until(lambda seat=seat: player.match.game.totals[seat])
        await player.until(lambda: "Game over" in player.sees)
        await player.click("Rematch")
        assert "Pass to Ann" in player.sees


async def test_a_bot_moves_and_throws_by_itself():
    async with running(game_of(Duel(), bots={1: "quick"})) as player:
        await player.press("1")
        await player.until(lambda: "Which die?" in player.sees)
        await player.press("2", "3")
        await player.until(lambda: player.match.game.end)
        assert player.match.game.totals[0] == 5


async def test_a_hint_gives_its_reason():
    async with running(game_of("micro-universe", bots={1: "random"})) as player:
        await player.until(lambda: not player.app.host.bot_is_thinking)
        await player.press("h")
        await player.until(lambda: "Hint:" in player.sees and "thinking" not in player.sees)
        assert len(player.app.dashboard.stage.picker.remark.split()) > 3


async def test_a_long_hint_is_read_whole_beside_a_mat_with_its_answer():
    reason = (
        "It can go to ac13 and cast Inflict Wounds on Man-at-Arms 2: 55% to strike in full, "
        "which destroys it for 3 points. The move provokes 1 attack."
    )
    async with running(game_of("dnd-miniatures")) as player:
        await player.press("6", "1", "enter")
        await player.until(lambda: "Activate a figure" in player.sees)
        stage = player.app.dashboard.stage
        last = stage.picker.listed[-1]
        stage.picker.suggest(last.id, reason)
        stage.show_picker()
        assert f"{last.label}  " in player.sees and reason in player.reads("ask")


async def test_a_hint_to_tick_brings_its_ticks_into_sight():
    async with running(game_of("battle-for-the-universe", bots={1: "quick"})) as player:
        stage = player.app.dashboard.stage
        stage.picker.suggest((stage.picker.listed[-1].id,), "It is the smallest.")
        stage.show_picker()
        assert "[✓]" in player.reads("ask")


async def test_the_score_is_in_sight_under_a_banner_and_after_it():
    saved = game_of("battle-for-the-universe", options={"long-war": True}, bots={1: "quick"})
    async with running(saved) as player:
        stage = player.app.dashboard.stage
        await player.press("down")
        stage.show_event(Announced("Win for Morlocks, 5 AD left"))
        stage.picker.step(-1)
        stage.show_picker()
        assert "☆☆☆☆☆ 9 res" in player.sees
        stage.put_result_away()
        assert "☆☆☆☆☆ 9 res" in player.sees


@pytest.mark.parametrize("name", ["[bold red]x[/]", "[@click=app.quit]", "a\x1b[2Jb", "龍の巣"])
async def test_a_players_name_stays_text_on_every_page(name):
    shown = name.replace("\x1b", "\ufffd")
    saved = game_of(Duel(), names=(name, "Bob"))
    choose(saved.match, "sword", "axe", "6")
    async with running(saved) as player:
        await player.press("1")
        assert f"{shown} strikes 3" in player.sees
        await player.press("l")
        await player.until(lambda: f"{shown} strikes 3" in player.sees)


async def test_a_full_disk_is_shown_and_quitting_asks_twice(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with running(duel_at_the_throws()) as player:
        monkeypatch.setattr(os, "fsync", full)
        await player.press("1")
        assert "NOT SAVED" in player.sees
        assert "No space left" in player.was_told
        await player.press("ctrl+q")
        assert "not saved" in player.was_told
        await player.press("1", "q")
        assert player.app.return_code is None
        await player.press("q")
        assert player.app.return_code == 0


async def test_undo_shows_nobodys_hand():
    async with running(game_of("battle-for-the-universe")) as player:
        await player.press("enter")
        assert "Your hand" in player.sees
        await player.press("enter", "enter", "u")
        assert "May your last secret choice be taken back?" in player.reads("ask")
        assert "Your hand" not in player.sees
        await player.press("1")
        assert "Pass to Ann" in player.sees
        assert "Your hand" not in player.sees


@pytest.mark.parametrize("key", ["enter", "1"])
async def test_a_double_press_does_not_play_the_next_players_secret_move(key):
    async with running(game_of("micro-universe")) as player:
        await player.press("enter")
        player.app.dashboard._guard._changed -= 120
        with patch("spinner.hosting.slip_guard.SETTLING", 60):
            await player.press(key, key)
        assert (player.shared.prompt.seat, player.shared.prompt.text) == (1, "Choose a figure")


async def test_no_key_or_click_on_its_way_lifts_a_curtain_or_answers_behind_it():
    async with running(game_of(Duel()), guard=60) as player:
        await player.press("enter", "enter", "1")
        await player.click("Axe")
        assert player.match.game.picks == ("", "")
        player.shared.reply("axe")
        player.app.dashboard.show()
        await player.press("enter")
        await player.click("I have it")
        assert "Pass to Bob" in player.sees


async def test_keys_that_arrive_together_are_obeyed_in_order():
    async with running(duel_at_the_throws("6")) as player:
        for key in "t1":
            player.app.post_message(events.Key(key, key))
        await player.pilot.pause()
        assert (player.match.game.totals, player.shared.prompt.text) == ((None, None), "Whose throw?")


async def test_letter_keys_work_under_caps_lock_and_typed_capitals_stay():
    async with running(duel_at_the_throws()) as player:
        await player.press("T", *["up"] * 4, "enter", *"FRIDAY", "enter")
        assert player.lines[0].startswith(" FRIDAY ")


async def test_a_terminal_that_is_too_small_is_told_so_until_it_grows():
    async with running(duel_at_the_throws(), size=(70, 20)) as player:
        assert "too small" in player.was_told
        assert "needs 80x24" in player.lines[0]
        await player.pilot.resize_terminal(80, 24)
        await player.until(lambda: "saved" in player.lines[0])


async def test_a_spin_still_counts_when_help_is_opened_as_it_turns():
    async with running(duel_at_the_throws("6")) as player:
        began = clock.now()
        await player.press("question_mark")
        await player.hear(Result("c1", 4, 2400, began))
        assert player.match.game.totals[0] == 6
