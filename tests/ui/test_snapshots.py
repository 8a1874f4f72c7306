"""Each main screen as text, at both sizes. RECORD=1 writes them anew: read the diff before you commit it."""

import os
from pathlib import Path
from random import Random

import pytest

from spinner.engine.agree import agree
from spinner.play.bots import advise, hire
from spinner.play.catalogue import engine_ids, load_engine
from spinner.play.match import Match
from spinner.play.saved_match import SavedMatch
from spinner.play.saves import SaveFile
from spinner.play.table_rules import TableRules
from tests.ui.screen import running

SNAPSHOTS = Path(__file__).parent / "snapshots"
pytestmark = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])


def seeded(game):
    engine = load_engine(game)
    match = Match(engine, agree(engine, ("Ann", "Bob")), TableRules(), rng=Random(3))
    return SavedMatch(match, SaveFile.create(match))


def at_a_throw(game, throws=1):
    saved = seeded(game)
    match = saved.match
    while throws or not match.throws:
        if match.throws:
            match.spin_unaided(match.throws[0])
            throws -= 1
        else:
            match.answer(
                match.requests[0],
                advise(hire("quick", match.engine), match.game, match.requests[0], match.rng).answer,
            )
    return saved


class Album:
    def __init__(self, player):
        self.player, self.pages = player, []

    async def take(self, title, *keys, showing=""):
        await self.player.press(*keys)
        await self.player.until(lambda: showing in self.player.sees)
        await self.player.pilot.pause()
        self.pages += [f"=== {title}", *(row.rstrip() for row in self.player.lines)]

    def compare(self, name, size):
        path, seen = SNAPSHOTS / f"{name}-{size[0]}x{size[1]}.txt", "\n".join(self.pages) + "\n"
        if os.environ.get("RECORD"):
            path.write_text(seen, "utf-8")
        assert seen == path.read_text("utf-8")


@pytest.mark.parametrize("game", engine_ids())
async def test_a_throw_and_its_result(game, size):
    async with running(at_a_throw(game), size) as player:
        album = Album(player)
        if player.shared.field:
            await album.take("typing", *"d20+5", "space", *"vs", "space", *"15")
            await player.press("enter")
        await album.take("before the spin")
        await album.take("the result", "5", *["enter"] * bool(player.shared.field))
        album.compare(game, size)


async def test_the_way_into_a_game(size):
    async with running(size=size) as player:
        album = Album(player)
        await album.take("the picker", showing="Micro-Universe")
        await player.click("Micro-Universe")
        await album.take("setting up", showing="Ready-made")
        await player.click("Ready-made")
        await album.take("the force builder", showing="of 100 points")
        await album.take("a card's form", "e", showing="is needed")
        album.compare("setting-up", size)


async def test_the_tables_screens(size):
    async with running(seeded("micro-universe"), size) as player:
        album = Album(player)
        await album.take("the curtain")
        await album.take("a secret choice", "enter")
        await album.take("the menu", "t")
        await player.click("Concede")
        await album.take("the winner", "2", "2")
        await album.take("help", "question_mark", showing="Help")
        album.compare("table", size)
