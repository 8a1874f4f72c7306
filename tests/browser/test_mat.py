"""The mat under a finger, under the arrow keys, and without sight."""

from dataclasses import dataclass

import pytest
from playwright.async_api import expect

from spinner.engine import Choice, Engine, Game, Grid, Option, Piece, Step, Terrain, View, Wall, replace
from spinner.engine.requests import cell_name
from tests.browser.rig import game_of, served

pytestmark = pytest.mark.asyncio(loop_scope="module")


@dataclass(frozen=True, kw_only=True)
class Field(Game):
    at: tuple[int, int] = (20, 15)


def steps(game):
    x, y = game.at
    return {cell_name(cell): cell for cell in ((x + 1, y), (x - 1, y), (x, y + 1))}


@dataclass(frozen=True)
class Walk(Step[Field]):
    tag = "stroll.walk"

    def requests(self, game):
        options = [Option(name, name, "1 square", cell, listed=False) for name, cell in steps(game).items()]
        options[1] = options[1]._replace(tone="dim")
        return [Choice("walk", 0, "Walk.", options, why_not=lambda cell: "That is too far.")]

    def answer(self, game, request, answer, log):
        log.say(f"Walker goes to {answer}.")
        return replace(game, at=steps(game)[answer]).push(self)


class Stroll(Engine[Field]):
    id, name, summary, state_type = "stroll", "Stroll", "A walk on a large mat.", Field

    def create(self, setup):
        return Field(names=setup.names).push(Walk())

    def view(self, game, seat):
        grid = Grid(
            40,
            30,
            terrain={(21, 15): Terrain("~", "mud")},
            pieces=[Piece("W", game.at, "Walker", 0), Piece("O", (22, 13), "Ogre", 1, size=2)],
            walls={((21, 15), (22, 15)): Wall("fence", low=True)},
            focus=game.at,
            danger=dict.fromkeys([(21, 15), (21, 14)], "in the Ogre's reach"),
        )
        return View("Strolling", grid=grid)


async def test_one_tap_says_what_is_on_a_square_and_another_moves_there(browser):
    async with served(browser, game_of(Stroll())) as table:
        ann = await table.phone(0)
        await ann.page.touchscreen.tap(*await ann.square((23, 14)))
        await expect(ann(".square")).to_contain_text("That is too far.")
        await expect(ann(".square")).to_contain_text("x15: Ogre")

        mud = await ann.square((21, 15))
        await ann.page.touchscreen.tap(*mud)
        await expect(ann(".square")).to_contain_text("v16: mud; in the Ogre's reach; fence towards w16")
        assert table.match.game.at == (20, 15)
        await ann.page.touchscreen.tap(*mud)
        await table.until(lambda: table.match.game.at == (21, 15))


async def test_squares_show_their_cost_and_danger_are_picked_from_lists_and_the_other_phone_follows(browser):
    async with served(browser, game_of(Stroll())) as table:
        ann = await table.phone(0)
        await expect(ann(".legend")).to_have_text("in reachcosts moredanger")
        marks = await ann(".world :is(.offered, .danger)").evaluate_all(
            "(all) => all.map((each) => each.getBBox()).map((b) => [b.x, b.y, b.width, b.height])"
        )
        (_, _, wide, _), costly, danger = marks
        assert [int(n) for n in costly[:2]] == [19, 15]
        assert costly[2] < wide / 4
        assert [int(n) for n in danger] == [21, 15, 0, 0]

        await ann.button("Column", "combobox").select_option("v")
        await expect(ann("#said p").last).to_contain_text("v16: mud")
        await ann.button("Squares on offer", "combobox").select_option(label="u17, 1 square")
        await ann.tap("u17")
        bob = await table.phone(1)
        await expect(bob("#ask .log li").last).to_have_text("Walker goes to u17.")
        await expect(bob(".world .danger")).to_have_attribute("d", "")


async def test_two_fingers_zoom_about_the_point_between_them_and_one_drags(browser):
    async with served(browser, game_of(Stroll())) as table:
        ann = await table.phone(0)
        glass = await ann.page.context.new_cdp_session(ann.page)

        async def stroke(*places):
            for kind, fingers in zip(("touchStart", "touchMove", "touchEnd"), (*places, []), strict=True):
                points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
                await glass.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        (x, y), (right, _) = await ann.square((20, 15)), await ann.square((21, 15))
        await stroke([(x - 30, y), (x + 30, y)], [(x - 60, y), (x + 60, y)])
        assert await ann.square((20, 15)) == pytest.approx([x, y], abs=1)
        assert await ann.square((21, 15)) == pytest.approx([x + 2 * (right - x), y], abs=1)

        await stroke([(x, y)], [(x - 50, y + 40)])
        assert await ann.square((20, 15)) == pytest.approx([x - 50, y + 40], abs=1)
        await expect(ann(".square")).to_have_count(0)


async def test_the_mat_is_played_by_keys_and_says_each_square(browser):
    async with served(browser, game_of(Stroll())) as table:
        ann = await table.phone(0)
        mat = ann.button("Mat", "application")
        await mat.press("ArrowRight")
        await expect(ann("#said p").last).to_contain_text("v16: mud")
        await expect(ann("#said p").last).to_contain_text("Offered")
        await mat.press("Enter")
        await expect(ann.button("Pieces", "list").get_by_role("listitem")).to_have_text(
            ["v16: Walker", "w14: Ogre"]
        )
        await expect(mat).to_be_focused()


async def test_a_television_shows_the_whole_mat(browser):
    async with served(browser, game_of(Stroll())) as table:
        television = await table.television()
        await expect(television.locator(".floor")).to_be_in_viewport(ratio=1)
        floor, ogre = [await television.locator(part).last.bounding_box() for part in (".floor", ".piece")]
        middle = [
            (ogre[at] + ogre[side] / 2 - floor[at]) / floor["width"] * 40
            for at, side in (("x", "width"), ("y", "height"))
        ]
        assert middle == pytest.approx([23, 14], abs=0.1)
