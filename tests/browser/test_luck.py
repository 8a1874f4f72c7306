"""The hash, sealed panels, who was lucky and the series, on a phone and on the television."""

import pytest
from playwright.async_api import expect

from tests.browser.rig import game_of, served

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_from_the_hash_to_the_rematch(browser):
    async with served(browser, game_of("dnd-miniatures", ("<i>Ann", "Bob"), sealed=True)) as table:
        television, ann = await table.television(), await table.phone(0)
        for shown in (television.locator("#hash"), ann("#hash")):
            await expect(shown).to_contain_text(table.host.status.luck_hash)
            await expect(shown).to_be_in_viewport(ratio=1)
        await expect(television.locator("#latest")).not_to_contain_text("hash")
        await expect(ann("#ask .panels b")).to_have_text(["?"] * 6)

        await ann.tap("Type a face")
        await ann.tap("Face 2")
        total = table.match.settled.outcome.value
        await expect(ann("#result .panels li").nth(1).locator("b")).to_have_text(str(total))

        table.host.post(lambda: (table.match.concede(1), table.host._catch_up()))
        for luck in (television.locator(".luck"), ann(".luck")):
            await expect(luck.locator("h2")).to_contain_text("<i>Ann: ")
            await expect(luck).to_contain_text(f"Best {total}")
            await expect(luck.locator(".course")).to_be_in_viewport(ratio=1)
        await ann.tap("Rematch")
        for top in (television.locator("#top"), ann("#top")):
            await expect(top).to_contain_text("Series: <i>Ann 1, Bob 0")
        await expect(ann(".luck")).to_have_count(0)


async def test_a_result_of_middling_length_stays_in_its_place_on_the_television(browser):
    async with served(browser, game_of("dnd-miniatures", options={"play": "table"}, sealed=True)) as table:
        television = await table.television()
        table.host.post(lambda: (table.match.spin(table.match.throws[0], 2), table.host._catch_up()))
        await expect(television.locator(".large")).to_contain_text("Initiative")
        place, words = [await television.locator(each).bounding_box() for each in ("#result", ".words")]
        assert words["height"] <= place["height"]
