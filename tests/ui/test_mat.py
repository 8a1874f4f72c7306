from dataclasses import dataclass

from spinner.engine import (
    Choice,
    Engine,
    Game,
    Grid,
    Option,
    Piece,
    Step,
    Terrain,
    View,
    Wall,
    cell_name,
    replace,
)
from spinner.ui.panes.mat_art import MatArt, Window
from tests.play.duel import choose
from tests.ui.screen import game_of, running


@dataclass(frozen=True, kw_only=True)
class State(Game):
    at: tuple[int, int] = (1, 1)


@dataclass(frozen=True)
class Walk(Step[State]):
    tag = "walk.walk"

    def requests(self, game):
        x, y = game.at
        steps = [
            Option(cell_name(cell), "Step", cell=cell, listed=False) for cell in ((x + 1, y), (x, y + 1))
        ]
        options = [Option("leap", "Leap", cell=(38, 28)), *steps]
        return [Choice("walk", 0, "Where to?", options, why_not=lambda cell: "Too far.")]

    def answer(self, game, request, answer, log):
        return replace(game, at=next(option.cell for option in request.options if option.id == answer)).push(
            self
        )


class Stroll(Engine[State]):
    id, name, summary, state_type = "stroll", "Stroll", "A walk.", State

    def create(self, setup):
        return State(names=setup.names).push(Walk())

    def view(self, game, seat):
        return View("Out", grid=Grid(40, 30, pieces=[Piece("Me", game.at, "The walker", 0)], focus=game.at))


async def test_the_mat_follows_the_cursor_to_a_far_square():
    async with running(game_of(Stroll())) as player:
        assert "am29" in player.reads("mat")
        assert "Me" not in player.reads("mat")
        await player.press("enter")
        assert "am29 The walker" in player.reads("mat")


async def test_arrows_pick_a_square_and_a_square_that_is_not_allowed_says_why():
    saved = game_of(Stroll())
    choose(saved.match, "leap")
    async with running(saved) as player:
        await player.press("left", "enter")
        assert "Too far." in player.reads("ask")
        await player.press("right", "down", "enter")
        assert player.match.game.at == (38, 29)


async def test_a_click_picks_a_square():
    saved = game_of(Stroll())
    choose(saved.match, "leap")
    async with running(saved) as player:
        y, row = next((y, row) for y, row in enumerate(player.lines) if "Me" in row)
        await player.pilot.click(offset=(row.index("Me") + 2, y))
        await player.until(lambda: player.match.game.at == (39, 28))


def test_walls_lie_between_squares_and_a_crowd_is_counted():
    crowd = [Piece("gr", (0, 0), "", 0)] * 5
    walls = {
        ((0, 0), (1, 0)): Wall("wall"),
        ((0, 0), (0, 1)): Wall("wall"),
        ((1, 0), (1, 1)): Wall("fence", low=True),
    }
    grid = Grid(2, 2, {(1, 1): Terrain("^^", "rubble")}, crowd, walls)
    drawn = MatArt(grid, (), (), None).draw(Window(0, 0, 2, 2, 4, 1, 1))
    assert [row.text for row in drawn[1:]] == [" 1 gr+4┃    ", "   ━━━━┛╌╌╌╌", " 2       ^^ "]


async def test_four_mats_can_be_seen_whole_at_80_by_24():
    async with running(game_of("mars-attacks", options={"scenario": "100-points"})) as player:
        await player.press("z")
        assert "a b c d e f g h i j k l m n o p" in player.lines[2]
        assert [row[:2] for row in player.lines[3:19]] == [f"{number:>2}" for number in range(1, 17)]
