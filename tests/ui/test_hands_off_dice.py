"""Dice on the dashboard: no key between spins, and a text field for the next throw."""

from spinner.device import clock
from spinner.device.events import LinkState, Result, Turning
from spinner.hosting.events import Thrown
from tests.cli.command import spinner
from tests.ui.screen import game_of, running


def dice(names=("Ann",), **rules):
    return game_of("dice", names, **rules)


def thrown(player):
    return [entry.event for entry in player.app.host.journal.after(0) if isinstance(entry.event, Thrown)]


def in_hand(player):
    return player.shared.prompt.throw.notation


async def spin(player, face, console="c1"):
    await player.hear(Result(console, face, 0, clock.now()))


async def test_spin_spin_spin_is_three_throws():
    async with running(dice()) as player:
        for face in (2, 6, 1):
            await spin(player, face)
        assert [each.caption for each in thrown(player)] == ["2", "6", "1"]


async def test_typing_starts_a_new_throw_and_says_how_it_is_read():
    async with running(dice()) as player:
        await player.press(*"4d6")
        assert "Four six-sided dice" in player.reads("ask")
        await player.press("enter")
        assert (in_hand(player), thrown(player)) == ("4d6", [])


async def test_the_line_can_be_edited_and_brought_back():
    async with running(dice()) as player:
        await player.press(*"d8", "home", "3", "end", *"+1", "enter", *"d4", "enter")
        await player.press("up", "up", "backspace", "2", "enter")
        assert in_hand(player) == "3d8+2"


async def test_a_wrong_line_is_explained_and_kept():
    async with running(dice()) as player:
        await player.press(*"2d", "enter")
        assert (in_hand(player), player.app.dashboard.stage.typist.line) == ("d6", "2d")
        await spin(player, 3)
        assert "half typed" in player.reads("spinner")
        await player.press("escape")
        await spin(player, 3)
        assert [each.caption for each in thrown(player)] == ["3"]


async def test_a_spin_enters_the_line_that_stood_typed_when_it_began():
    async with running(dice()) as player:
        await player.press(*"d6+10")
        began = clock.now()
        await player.press("0")
        await player.hear(Result("c1", 4, 0, began))
        assert [each.caption for each in thrown(player)] == ["14"]


async def test_a_turning_rotor_cannot_be_vetoed_by_taking_up_another_throw(monkeypatch):
    monkeypatch.setattr("spinner.hosting.spin_rules._STILL_SECONDS", 600)
    async with running(dice()) as player:
        began = clock.now()
        await player.hear(Turning("c1", 500))
        await player.press("f2")
        assert "Let it stop first" in player.reads("ask")
        await player.hear(Result("c1", 1, 0, began))
        assert [each.caption for each in thrown(player)] == ["1"]


async def test_a_favourite_is_one_key_and_a_lone_digit_is_a_face():
    async with running(dice()) as player:
        assert "F3 Check" in player.reads("ask")
        await player.press("f3", "6", "enter")
        assert in_hand(player) == "d20"
        assert 17 <= int(thrown(player)[0].caption) <= 20


async def test_letter_keys_keep_their_meaning_until_a_slash_frees_them():
    async with running(dice()) as player:
        await player.press("slash", *"two dice", "enter")
        assert in_hand(player) == "2d6"
        await player.press("u")
        assert in_hand(player) == "d6"


async def test_a_favourite_takes_its_number_of_dice_by_name_or_after_an_equals_sign():
    async with running(dice()) as player:
        await player.press(*"blades 3", "enter")
        assert in_hand(player) == "3d6kh1"
        await player.press(*"=4", "enter")
        assert in_hand(player) == "4d6kh1"


async def test_a_capital_begins_a_name_and_under_caps_lock_enter_makes_it_a_command():
    async with running(dice()) as player:
        await player.press(*"Two dice", "enter")
        assert in_hand(player) == "2d6"
        await player.press("U", "enter")
        assert in_hand(player) == "d6"


async def test_an_overlapping_spin_of_a_shared_console_is_not_given_to_the_next_player():
    async with running(dice(("Ann", "Bob"))) as player:
        began = clock.now()
        for console in "AB":
            await player.hear(LinkState(console, "ready", "usb"))
            await player.hear(Result(console, 2, 0, began))
        assert [each.seat for each in thrown(player)] == [0]
        assert "Give a player a console" in player.was_told


async def test_the_picker_starts_dice_for_one():
    async with running() as player:
        await player.until(lambda: "Dice" in player.sees)
        await player.click("Dice")
        await player.until(lambda: "Start the game" in player.sees)
        await player.press("enter")
        await player.until(lambda: player.app.dashboard.playing)
        assert player.match.setup.names == ("Player 1",)


async def test_with_a_console_each_every_player_has_their_own_throw():
    async with running(dice(("Ann", "Bob"), consoles={"A": 0, "B": 1})) as player:
        await player.press(*"d6+10", "enter", "shift+tab", *"d6+20", "enter")
        for face, console in ((1, "B"), (2, "A"), (3, "B")):
            await spin(player, face, console)
        assert [(each.seat, each.caption) for each in thrown(player)] == [(1, "21"), (0, "12"), (1, "23")]


async def test_a_tables_modifier_does_not_follow_the_player_to_other_dice():
    async with running(dice(("Ann", "Bob"))) as player:
        await player.press("plus", "enter")
        assert in_hand(player) == "d6+1"
        await player.press(*"8d6", "enter")
        assert in_hand(player) == "8d6"


def test_plain_play_takes_throws_favourites_and_faces_at_one_prompt():
    done = spinner(
        "play", "dice", "--plain", "--no-scan", "--players", "Ann", typed="d6+10\n4\n5\ntwo dice\nfinish\n"
    )
    assert "d6+10 = 14" in done.stdout and "d6+10 = 15" in done.stdout
    assert "Throw 2d6." in done.stdout and "The dice are put away." in done.stdout
