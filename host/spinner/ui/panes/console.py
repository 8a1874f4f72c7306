"""The console as it turns, its last result, the six dealt throws, and recent spins."""

from collections import deque
from typing import NamedTuple

from textual.strip import Strip
from textual.timer import Timer

from spinner.hosting.events import Thrown
from spinner.hosting.prompts import Panel
from spinner.ui.palette import BAD, DIM, GOLD, LINE, TEXT, ink
from spinner.ui.panes import console_art as art
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.strips import BLANK, beside, centred, cut, line, wrap

RECENT_SPINS = 600
_SECONDS_SHOWN = 1.5
"""How long a result stays before the next throw's deal takes its place."""


class _Shown(NamedTuple):
    large: str
    colour: str
    words: str
    face: int | None = None
    panels: tuple[Panel, ...] = ()


class ConsolePane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.recent: deque[int] = deque(maxlen=RECENT_SPINS)
        self._angle = art.centre_of(6)
        self._link, self._link_colour = "", DIM
        self._shown = _Shown("-", LINE, "")
        self._waiting: tuple[Panel, ...] = ()
        self._thrower = ""
        self._holding: Timer | None = None

    def show_link(self, words: str, colour: str, advice: str) -> None:
        self._link, self._link_colour = words, colour
        if self._shown.large == "-":
            self._shown = self._shown._replace(words=advice)
        self.repaint()

    def show_waiting(self, panels: tuple[Panel, ...], name: str) -> None:
        if (panels, name) != (self._waiting, self._thrower):
            if panels or self._waiting:
                self.repaint()
            self._waiting, self._thrower = panels, name

    @property
    def holds_a_result(self) -> bool:
        return self._holding is not None

    def turn_to(self, angle: int) -> None:
        # A last nudge of the rotor as it settles must not wipe the result.
        if abs((angle - self._angle + 2048) % 4096 - 2048) > 64 or self._shown.face is None:
            self._angle = angle
            if self._shown.words != "Spinning…":
                self._show(_Shown("-", LINE, "Spinning…"), hold=False)
            self.repaint()

    def rest(self) -> None:
        """The rotor has stopped without a result, as after a nudge."""
        if self._shown.words == "Spinning…":
            self._show(_Shown("-", LINE, ""), hold=False)

    def show_face(self, face: int, angle: int | None, words: str, colour: str = GOLD) -> None:
        self._angle = art.centre_of(face) if angle is None else angle
        self._show(_Shown(str(face), colour, words, face))

    def show_thrown(self, thrown: Thrown, name: str) -> None:
        caption, face = thrown.caption, thrown.face
        if face and (self._angle * 6 // 4096) + 1 != face:
            self._angle = art.centre_of(face)
        if thrown.lone_die:
            large, words = str(thrown.lone_die), f"{name}: {caption}"
        else:
            large = caption if caption.isdecimal() and len(caption) < 3 else str(face or "-")
            words = f"{name}'s face {face} picks {caption}" if face else f"{name}: {caption}"
        words += f", {thrown.verdict}" if thrown.verdict else ""
        words += f" ({thrown.dice})" if thrown.dice not in ("", caption) else ""
        self._show(_Shown(large, GOLD, words, face, thrown.panels))

    def show_void(self, advice: str) -> None:
        self._show(_Shown("×", BAD, f"Void. {advice}"))

    def _show(self, shown: _Shown, *, hold: bool = True) -> None:
        if self._holding:
            self._holding.stop()
        self._shown = shown
        self._holding = self.set_timer(_SECONDS_SHOWN, self._release) if hold else None
        self.repaint()

    def _release(self) -> None:
        self._holding = None
        self.repaint()

    def heading(self) -> tuple[Strip, Strip]:
        return title("Console"), aside(self._link, self._link_colour)

    def paint(self, width: int, height: int) -> list[Strip]:
        shown, deal_in_front = self._shown, self._waiting and not self._holding
        if deal_in_front:
            shown = _Shown(
                "", TEXT, f"Six throws are dealt; {self._thrower}'s spin picks one.", None, self._waiting
            )
        rows = max(6, min(height - 2, (width - 13) // 2))
        side = width - 2 * rows - 2
        values = [panel.caption for panel in shown.panels]
        if deal_in_front:
            upper = [BLANK] * (rows > 10) + _panel_list(shown.panels, side)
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


def _panel_list(panels: tuple[Panel, ...], width: int) -> list[Strip]:
    values = [_shortened(panel.caption, width - 2) for panel in panels]
    widest = max(map(len, values))
    verdicts = [f" {panel.verdict}" * (width - widest > 6) for panel in panels]
    return [
        line((f"{face} ", ink(DIM)), (value.rjust(widest), ink(GOLD, bold=True)), (verdict, ink()))
        for face, (value, verdict) in enumerate(zip(values, verdicts, strict=True), 1)
    ]


def _shortened(value: str, width: int) -> str:
    """A long caption keeps its last word, which is its number."""
    words, _, number = value.rpartition(" ")
    return f"{cut(words, max(1, width - len(number) - 1))} {number}" if words else value
