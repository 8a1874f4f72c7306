"""What has happened, latest last."""

import re
from collections.abc import Sequence

from textual.strip import Strip

from spinner.play.timeline import Line
from spinner.ui.palette import DIM, GOLD, TEXT, ink, seat_colour
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.strips import clickable, line, wrap

_MARKS = {"heading": "─", "result": "▸", "table": "✎"}
_HASH = re.compile(r"\b([0-9a-f]{16})[0-9a-f]{48}\b")


def log_lines(entry: Line, width: int, *, fresh: bool) -> list[Strip]:
    """A hash is cut to the digits that a check needs. The full log and the table's menu have it whole."""
    colours = {"heading": seat_colour(0), "result": GOLD if fresh else TEXT}
    style = ink(colours.get(entry.kind, TEXT if fresh else DIM), bold=fresh and entry.kind == "result")
    marks = [_MARKS.get(entry.kind, "·")]
    return [
        line((marks.pop() if marks else " ", style), (" ", style), row)
        for row in wrap(_HASH.sub(r"\1…", entry.text), width - 2, style)
    ]


class LogPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._log: Sequence[Line] = ()
        self._heading = "Log"

    def show(self, log: Sequence[Line], name: str = "Log") -> None:
        if (latest := log[-60:]) != self._log:
            self._log, self._heading, self.top = latest, name, 10**6
            self.repaint()

    def heading(self) -> tuple[Strip, Strip]:
        return title(self._heading), clickable(aside("l all" * (self._heading == "Log")), action="log")

    def paint(self, width: int, height: int) -> list[Strip]:
        newest = self._log[-1].move if self._log else 0
        return [row for entry in self._log for row in log_lines(entry, width, fresh=entry.move == newest)]

    def on_resize(self) -> None:
        self.top = 10**6
