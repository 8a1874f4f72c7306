"""Pictures in half-block pixels: the six-sided console, large digits and a histogram."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, cos, hypot, pi, sin, tau

from rich.cells import cell_len
from rich.segment import Segment
from textual.strip import Strip

from spinner.plots import bars
from spinner.ui.palette import DIM, GOLD, NIGHT, PANE, TEXT, blend, ink
from spinner.ui.panes.banner import half_blocks
from spinner.ui.strips import line

_SIXTH = tau / 6
_PANELS = ("#2f6cbd", "#1a3f78")
_BARS, _COLUMN = "#8fb8ea", "#bfeaff"
_DIGITS = {
    "0": "0e1b1b1b1b1b1b1b0e", "1": "060e1e06060606060f", "2": "0e1b0303060c18181f", "3": "0e1b03030e03031b0e",
    "4": "1b1b1b1b1f03030303", "5": "1f18181e0303031b0e", "6": "0e1b18181e1b1b1b0e", "7": "1f030306060c0c0c0c",
    "8": "0e1b1b1b0e1b1b1b0e", "9": "0e1b1b1b0f03031b0e", "×": "00001b1b0e1b1b0000", "-": "000000000e00000000",
}  # fmt: skip
"""Nine rows of five pixels a digit, a row to a byte."""


def centre_of(face: int) -> int:
    return (2 * face - 1) * 4096 // 12


def console(rows: int, angle: int, lit: int | None = None, values: Sequence[str] = ()) -> list[Strip]:
    """The rotor seen from above, 2 * `rows` wide, with the pointer on its left.

    Each panel has one label: its value if all six fit, and otherwise its face.
    The faces run anticlockwise, as on the printed rotor.
    """
    size, turned = 2 * rows, angle * tau / 4096 + pi
    fits = values and all(cell_len(value) == len(value) <= 0.55 * rows for value in values)
    pixels = [_pixel(radius, (bearing + turned) % tau, rows, lit) for radius, bearing in _polar(size)]
    cells = [
        [Segment("▀", ink(pixels[y * size + x], pixels[(y + 1) * size + x])) for x in range(size)]
        for y in range(0, size, 2)
    ]
    for face in range(1, 7):
        bearing = (face - 0.5) * _SIXTH - turned
        x, y = rows + (0.64 if fits else 0.58) * rows * cos(bearing), (rows - 0.58 * rows * sin(bearing)) / 2
        text, colour = (values[face - 1], GOLD) if fits else (str(face), TEXT)
        style, left = (
            ink(NIGHT if face == lit else colour, ground(face, lit), bold=True),
            int(x - len(text) / 2 + 0.501),
        )
        cells[int(y + 0.02)][left : left + len(text)] = [Segment(char, style) for char in text]
    for y, row_cells in enumerate(cells):
        row_cells.insert(0, Segment({rows // 2: "▶"}.get(y, " "), ink(GOLD)))
    return [Strip(row_cells, size + 1).simplify() for row_cells in cells]


@lru_cache(maxsize=4)
def _polar(size: int) -> list[tuple[float, float]]:
    offsets = [n + 0.5 - size / 2 for n in range(size)]
    return [(hypot(x, y), atan2(-y, x)) for y in offsets for x in offsets]


def _pixel(radius: float, bearing: float, reach: int, lit: int | None) -> str:
    sixth, within = divmod(bearing, _SIXTH)
    inside = reach * cos(pi / 6) - radius * cos(within - pi / 6)
    if inside <= -0.5:
        return PANE
    neighbour = sixth + (1 if within > pi / 6 else -1)
    own, next_door = (ground(int(each) % 6 + 1, lit) for each in (sixth, neighbour))
    colour = _covered(own, next_door, 0.5 - radius * sin(min(within, _SIXTH - within)))
    colour = _covered(colour, NIGHT, reach * 0.22 + 0.5 - radius)
    colour = _covered(colour, _COLUMN, reach * 0.12 + 0.5 - radius)
    return _covered(colour, PANE, 0.5 - inside)


def ground(face: int, lit: int | None) -> str:
    return GOLD if face == lit else _PANELS[face % 2]


def _covered(under: str, over: str, share: float) -> str:
    """Soft edges, in quarters so that the colours stay few."""
    return under if share <= 0 else over if share >= 1 else blend(under, over, round(share * 4) / 4)


def large(text: str, scale: int, colour: str) -> list[Strip]:
    """Digits 5 * `scale` rows high."""
    rows = []
    for y in range(9):
        bits = " ".join(f"{int(_DIGITS[char][2 * y : 2 * y + 2], 16):05b}" for char in text)
        rows += [[bit == "1" for bit in bits for _ in range(scale)]] * scale
    rows = [[False] * len(rows[0])] * scale + rows
    return half_blocks(rows, colour)


def histogram(counts: Sequence[int], rows: int) -> list[Strip]:
    """A bar a face, over the faces' numbers."""
    drawn = bars([count / max(1, *counts) for count in counts], rows)
    return [*(line((" ".join(row), ink(_BARS))) for row in drawn), line(("1 2 3 4 5 6", ink(DIM)))]
