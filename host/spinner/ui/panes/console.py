"""The console as it turns, its last result, what its six panels hold, and recent spins."""

from collections import deque
from typing import NamedTuple

from rich.cells import cell_len
from textual.strip import Strip

from spinner.hosting.events import Thrown
from spinner.hosting.prompts import Panel, ThrowPrompt
from spinner.ui.palette import BAD, DIM, GOLD, LINE, NIGHT, TEXT, ink
from spinner.ui.panes import console_art as art
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.strips import BLANK, beside, centred, cut, line, wrap

RECENT_SPINS = 600
_SPINNING = "Spinning…"


class _Shown(NamedTuple):
    large: str
    colour: str
    words: str
    face: int | None = None
    panels: tuple[Panel, ...] = ()
    unsealed: bool = False


class ConsolePane(Pane):
    """While it `holds_a_result`, the next throw's panels wait behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.recent: deque[int] = deque(maxlen=RECENT_SPINS)
        self._angle = art.centre_of(6)
        self._link, self._link_colour = "", DIM
        self._shown = _Shown("-", LINE, "")
        self._waiting: tuple[tuple[Panel, ...], str] = ((), "")
        self.holds_a_result = False

    def show_link(self, words: str, colour: str, advice: str) -> None:
        self._link, self._link_colour = words, colour
        if self._shown.large == "-":
            self._shown = self._shown._replace(words=advice)
        self.repaint()

    def show_waiting(self, throw: ThrowPrompt | None, name: str) -> None:
        waiting = (throw.panels, throw.about_panels(name)) if throw and throw.panels else ((), "")
        if waiting != self._waiting:
            self._waiting = waiting
            self.repaint()

    def turn_to(self, angle: int) -> None:
        self._angle = angle
        self._show(_Shown("-", LINE, _SPINNING), hold=False)

    def rest(self) -> None:
        """The rotor has stopped without a result, as after a nudge."""
        if self._shown.words == _SPINNING:
            self._show(_Shown("-", LINE, ""), hold=False)

    def show_face(self, face: int, angle: int | None, words: str, colour: str = GOLD) -> None:
        self._angle = art.centre_of(face) if angle is None else angle
        self._show(_Shown(str(face), colour, words, face))

    def show_thrown(self, thrown: Thrown, name: str) -> None:
        face = thrown.face
        if face and (self._angle * 6 // 4096) + 1 != face:
            self._angle = art.centre_of(face)
        self._show(_Shown(str(face or "-"), GOLD, thrown.words(name), face, thrown.panels, thrown.sealed))

    def show_void(self, advice: str) -> None:
        self._show(_Shown("×", BAD, f"Void. {advice}"))

    def _show(self, shown: _Shown, *, hold: bool = True) -> None:
        self._shown, self.holds_a_result = shown, hold
        self.repaint()

    def release(self) -> None:
        if self.holds_a_result:
            self._show(self._shown, hold=False)

    def heading(self) -> tuple[Strip, Strip]:
        return title("Console"), aside(self._link, self._link_colour)

    def paint(self, width: int, height: int) -> list[Strip]:
        shown, (panels, about) = self._shown, self._waiting
        deal_in_front = bool(panels) and not self.holds_a_result
        if deal_in_front:
            shown = _Shown("", TEXT, _SPINNING if shown.words == _SPINNING else about, None, panels)
        rows = max(6, min(height - 2, (width - 13) // 2))
        side = width - 2 * rows - 2
        values = [panel.caption for panel in shown.panels]
        if deal_in_front or shown.unsealed:  # Under a seal, a large face would be taken for the result.
            upper = [BLANK] * (rows > 10) + _panel_list(shown.panels, side, shown.face)
        else:
            scale = 2 if rows >= 15 and side >= 12 * len(shown.large) - 2 else 1
            upper = [centred(row, side) for row in art.large(shown.large, scale, shown.colour)]
        lower = self._recent_spins(side, rows - len(upper))
        column = upper + [BLANK] * (rows - len(upper) - len(lower)) + lower
        picture = beside([(art.console(rows, self._angle, shown.face, values), 2 * rows + 1), (column, side)])
        colour = BAD if shown.colour == BAD else TEXT if shown.face or deal_in_front else DIM
        words = wrap(shown.words, width - 1, ink(colour), most=height - rows)
        return [*picture, *(line((" ", ink()), row) for row in words)]

    def _recent_spins(self, width: int, room: int) -> list[Strip]:
        bars = art.histogram([self.recent.count(face) for face in range(1, 7)], max(1, min(3, room - 3)))
        faces = " ".join(map(str, list(self.recent)[-min(5, (width - 4) // 2) :]))
        latest = line(
            ("last " * bool(faces), ink(DIM)), (faces[:-1], ink()), (faces[-1:], ink(GOLD, bold=True))
        )
        return [centred(row, width) for row in (*bars, latest)]


def _panel_list(panels: tuple[Panel, ...], width: int, lit: int | None) -> list[Strip]:
    """Each face with its value, and with its verdict if that fits whole."""
    rows = []
    for face, panel in enumerate(panels, 1):
        value = _shortened(panel.caption, width - 2)
        verdict = f" {panel.verdict}" * (cell_len(value + panel.verdict) + 3 <= width)
        chip = str(face), ink(NIGHT if face == lit else TEXT, art.ground(face, lit))
        rows.append(line(chip, (f" {value}", ink(GOLD, bold=True)), (verdict, ink())))
    return rows


def _shortened(value: str, width: int) -> str:
    """A long caption keeps its last word, which is its number. A range from one caption to another keeps both."""
    if cell_len(value) > width and " to " in value:
        ends = (end.rpartition(" ") for end in value.split(" to "))
        return cut("…".join(words[:1] + number for words, _, number in ends), width)
    words, _, number = value.rpartition(" ")
    return f"{cut(words, max(1, width - len(number) - 1))} {number}" if words else value
