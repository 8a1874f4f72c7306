"""Draw docs/pictures/phones.png from three seats' pages, in Chromium at 360x640.

.venv/bin/python tools/make_phone_picture.py
"""

import asyncio
import os
import sys
import tempfile
from base64 import b64encode
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from spinner.play.bots import advise, hire
from spinner.play.saved_match import SavedMatch
from tests.browser.rig import Devices, Phone, chromium, game_of, served

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "phones.png"
FRAME = "border:7px solid #34496b;border-radius:22px;margin:4px;vertical-align:top"


def played(game: str, options: dict[str, str], until: str, throws: int = 0) -> SavedMatch:
    """By bots, for so many throws and then as far as the request with this id."""
    saved, rng = game_of(game, options=options), Random(3)
    match = saved.match
    while throws > 0 or match.requests[0].id != until:
        if match.throws:
            match.spin_unaided(match.throws[0])
            throws -= 1
        else:
            request = match.requests[0]
            match.answer(request, advise(hire("quick", match.engine), match.game, request, rng).answer)
    return saved


async def a_secret_hand(phone: Phone) -> None:
    await phone.tap(phone(".hand .option"))


async def an_attack(phone: Phone) -> None:
    await phone.tap(phone(".sides .seat0"))
    await phone.tap(phone(".option.seat1"))
    await phone.tap("Spin")
    await phone(".rotor .lit").wait_for()


async def a_move(phone: Phone) -> None:
    await phone(".squares").select_option(index=20)


SCENES = (
    (("battle-for-the-universe", {}, "deploy0"), a_secret_hand, "dark"),
    (("mars-attacks", {"play": "table", "scenario": "40-points"}, "turn"), an_attack, "light"),
    (("dnd-miniatures", {}, "move", 12), a_move, "dark"),
)


async def photographs(browser: Devices) -> list[bytes]:
    taken = []
    for moment, act, theme in SCENES:
        async with served(browser, played(*moment)) as table:
            await act(phone := await table.phone(table.match.requests[0].seat, color_scheme=theme))
            await asyncio.sleep(1)
            taken.append(await phone.page.screenshot())
    return taken


async def main() -> None:
    async with chromium() as browser:
        images = [b64encode(png).decode() for png in await photographs(browser)]
        row = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{image}">' for image in images)
        page = await (await browser.like({})).new_page()
        await page.set_content(f'<div style="width:max-content">{row}</div>')
        await page.locator("div").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPINNER_HOME"] = home
        asyncio.run(main())
