from spinner.play import preferences, saves
from spinner.play.saved_forces import saved_forces
from spinner.ui.force_builder import ForceBuilder
from spinner.ui.new_game import NewGame
from tests.ui.screen import game_of, running


async def open_set_up(player, game="Micro-Universe"):
    await player.until(lambda: game in player.sees)
    await player.click(game)
    await player.until(lambda: isinstance(player.app.screen, NewGame) and "Ready-made" in player.sees)


async def test_a_game_starts_in_two_keys():
    async with running() as player:
        await player.until(lambda: "Micro-Universe" in player.sees)
        await player.press("1")
        await player.pilot.pause()
        await player.press("enter")
        await player.until(lambda: player.app.dashboard.playing)
        assert len(saves.saved_paths()) == 1


async def test_names_are_used_and_remembered():
    async with running() as player:
        await open_set_up(player)
        await player.click("Player 1")
        await player.press(*"Ann", "enter", "enter")
        await player.until(lambda: "Pass to Ann" in player.sees)
        assert preferences.recall()[0].names == {0: "Ann"}


async def test_an_option_is_chosen_with_the_arrow_keys():
    async with running() as player:
        await open_set_up(player)
        for key in (
            *["up"] * 4,
            "enter",
            "up",
            "enter",
        ):  # Past the table's rules to the last option, which is off.
            await player.press(key)
            await player.pilot.pause()
        await player.click("Start the game")
        await player.until(lambda: player.app.dashboard.playing)
        assert player.match.setup.options["regeneration"] is True


async def test_a_force_is_built_with_running_points_saved_and_fielded():
    async with running() as player:
        await open_set_up(player)
        await player.click("Ready-made")
        await player.until(lambda: isinstance(player.app.screen, ForceBuilder))
        await player.press("x")
        roster = player.app.screen.query_one("#roster")
        for name in ("Martha Jones", "K-9", "Cyberman"):
            roster.highlighted = roster.get_option_index(name)
            await player.press("enter")
        await player.until(lambda: "43 of 100 points" in player.sees)
        await player.press("s", *"Trio", "enter", "x", "o", "down", "down", "enter")
        await player.until(lambda: "43 of 100 points" in player.sees)
        assert list(saved_forces("micro-universe")) == ["Trio"]
        await player.press("escape")
        await player.click("Start the game")
        await player.until(lambda: player.app.dashboard.playing)
        assert player.match.setup.forces[0] == ("Martha Jones", "K-9", "Cyberman")


async def test_a_force_over_the_limit_is_played_only_if_the_table_agrees():
    async with running() as player:
        await open_set_up(player)
        await player.click("Ready-made")
        await player.until(lambda: isinstance(player.app.screen, ForceBuilder))
        await player.press("enter", "escape")
        await player.click("Start the game")
        await player.until(lambda: "force is not legal" in player.sees)
        await player.press("enter")
        assert not saves.saved_paths()
        await player.press("y")
        await player.until(lambda: player.app.dashboard.playing)


async def test_a_saved_game_is_opened_and_another_deleted_from_the_list():
    game_of("micro-universe").file.close()
    game_of("micro-universe", names=("Cy", "Di")).file.close()
    async with running() as player:
        await player.until(lambda: "Saved games" in player.sees)
        await player.click("Saved games")
        await player.until(lambda: "Which game shall we go on with?" in player.sees)
        await player.press("down", "delete", "2", "enter")
        assert "Pass to Cy" in player.sees
        assert [summary.name for summary in saves.summaries()] == ["Micro-Universe 2"]
