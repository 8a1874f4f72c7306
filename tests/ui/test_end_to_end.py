import asyncio

from tests.rig.console import Board
from tests.ui.screen import game_of, running


async def test_a_whole_game_from_sensor_readings_through_the_real_firmware(tmp_path):
    """Unchanged firmware under real MicroPython, over a pty and pyserial, into the dashboard."""
    with Board(tmp_path) as board:
        async with running(game_of("micro-universe"), ports=[board.port]) as player:
            spins = 0
            await player.until(lambda: "● usb" in player.sees)
            while not player.match.game.end:
                if not player.shared.prompt.throw:
                    await player.press("enter")
                    continue
                # The first seat always spins a 6 and the second a 1, so the first must win.
                before, face = player.match.settled, (6, 1)[player.shared.prompt.seat]
                await asyncio.sleep(0.02)
                await asyncio.to_thread(board.flick, face)
                await player.until(lambda before=before: player.match.settled is not before)
                assert player.match.settled.outcome.natural == face
                spins += 1
            await player.until(lambda: "Game over: Ann" in player.sees)
            assert spins >= 10
