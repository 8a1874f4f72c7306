"""Draw docs/pictures/ from the real dashboard, with each game played by bots to a moment worth seeing.

.venv/bin/python tools/make_pictures.py
"""

import asyncio
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from random import Random

from rich.color import Color
from textual.strip import Strip

from spinner.engine.agree import agree
from spinner.hosting.commands import ANYONE, Flick
from spinner.hosting.consoles import Sources
from spinner.hosting.host import MatchHost
from spinner.play.bots import advise, hire
from spinner.play.catalogue import load_engine
from spinner.play.match import Match
from spinner.play.saved_match import SavedMatch
from spinner.play.saves import SaveFile
from spinner.play.table_rules import TableRules
from spinner.ui.app import SpinnerApp
from spinner.ui.palette import NIGHT, TEXT

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
WIDE, HIGH = 9, 18

# The game, the terminal's size, the throws to play first or else all, and whether a spin has just been made.
SCENES = {
    "micro-universe": ("micro-universe", (120, 40), 5, True),
    "battle-for-the-universe": ("battle-for-the-universe", (120, 36), 0, False),
    "dnd-miniatures": ("dnd-miniatures", (120, 40), 14, False),
    "mars-attacks": ("mars-attacks", (120, 40), 21, False),
    "invasion-earth": ("invasion-earth", (120, 33), 5, False),
    "luck": ("micro-universe", (120, 40), None, False),
}


def played(game: str, throws: int | None, seed: int = 3) -> SavedMatch:
    engine, rng, made = load_engine(game), Random(seed), 0
    match = Match(engine, agree(engine), TableRules(), rng=rng)
    while not (match.game.end if throws is None else match.throws and made == throws):
        if match.game.end:
            return played(game, throws, seed + 1)
        if match.throws:
            match.spin_unaided(match.throws[0])
            made += 1
        else:
            request = match.requests[0]
            match.answer(request, advise(hire("quick", engine), match.game, request, rng).answer)
    return SavedMatch(match, SaveFile.create(match))


async def photograph(game: str, size: tuple[int, int], throws: int | None, after_spin: bool) -> list[Strip]:
    host = MatchHost(Sources(speed=50, seed=2))
    host.open(played(game, throws))
    app = SpinnerApp(host)
    async with app.run_test(size=size) as pilot:
        spins = app.dashboard.stage.spinner.recent
        for count in range(1, 25) if throws is not None else ():
            if count == 24 and after_spin:
                await pilot.press("escape")
            elif count == 1:
                await pilot.press("t")  # Spins are idle while the menu is open, and fill the histogram.
            while not host.consoles.flicked:
                host.send(Flick(ANYONE))
                time.sleep(0.01)
            while len(spins) < count:
                await asyncio.sleep(0.01)
        if throws is not None and not after_spin:
            await pilot.press("escape")
        await pilot.pause(1)
        return app.screen._compositor.render_strips()


def _hex(colour: Color | None, default: str) -> str:
    return colour.get_truecolor().hex if colour else default


def _shapes(lines: Sequence[Strip]) -> Iterator[str]:
    """Half blocks are drawn as rectangles, since fonts leave seams between them."""
    for row, strip in enumerate(lines):
        x, y = 0, row * HIGH
        for segment in strip.simplify():
            style, text, width = segment.style, segment.text, segment.cell_length * WIDE
            fore, back = _hex(style and style.color, TEXT), _hex(style and style.bgcolor, NIGHT)
            yield f'<path d="M{x} {y}h{width}v{HIGH}h-{width}z" fill="{back}"/>'
            blocks = {"▀": (0, HIGH // 2), "▄": (HIGH // 2, HIGH // 2), "█": (0, HIGH)}
            boxes = [(x + n * WIDE, *blocks[char]) for n, char in enumerate(text) if char in blocks]
            if boxes:
                outline = "".join(f"M{left} {y + top}h{WIDE}v{high}h-{WIDE}z" for left, top, high in boxes)
                yield f'<path d="{outline}" fill="{fore}"/>'
            weight = ' font-weight="bold"' if style and style.bold else ""
            letters = [(x + n * WIDE, char) for n, char in enumerate(text) if char not in " ▀▄█"]
            if letters:
                spans = "".join(f'<tspan x="{left}">{escape(char)}</tspan>' for left, char in letters)
                yield f'<text y="{y + 14}" fill="{fore}"{weight}>{spans}</text>'
            x += width


def svg(lines: Sequence[Strip]) -> str:
    width, height = lines[0].cell_length * WIDE, len(lines) * HIGH
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-size="15" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" shape-rendering="crispEdges">\n'
        f"{''.join(_shapes(lines))}\n</svg>\n"
    )


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    for name, scene in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            os.environ["SPINNER_HOME"] = home
            (PICTURES / f"{name}.svg").write_text(svg(asyncio.run(photograph(*scene))), encoding="utf-8")


if __name__ == "__main__":
    main()
