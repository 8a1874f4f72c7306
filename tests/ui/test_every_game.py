from random import Random

import pytest
from rich.cells import cell_len

from spinner.engine.chance import random_answer
from spinner.play.catalogue import engine_ids
from tests.ui.screen import game_of, running


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("game", engine_ids())
async def test_random_play_always_fits_the_screen_and_shows_what_is_asked(game, size, monkeypatch):
    monkeypatch.setattr("spinner.play.match.SystemRandom", lambda: Random(1))
    rng, saved = Random(1), game_of(game)
    async with running(saved, size) as player:
        for _ in range(12):
            if not (prompt := player.shared.prompt):
                break
            if player.shared.curtain is not None:
                await player.press("enter")
            assert " ".join(prompt.text.split()[:3]) in player.reads("ask")
            assert [cell_len(row) for row in player.lines] == [size[0]] * size[1]
            if prompt.throw:
                await player.press(rng.choice("123456"), *["enter"] * bool(player.shared.field))
            else:
                request = player.app.host._hosted._questions.find(prompt.token).request
                player.app.dashboard._picked(random_answer(request, rng))
                await player.pilot.pause(0)
        assert not player.was_told


@pytest.mark.parametrize("size", [(20, 5), (60, 20), (250, 70)])
async def test_no_size_of_terminal_breaks_the_dashboard(size):
    async with running(game_of("mars-attacks")) as player:
        await player.pilot.resize_terminal(*size)
        await player.press("b", "b", "enter")
        assert len(player.lines) == size[1]
