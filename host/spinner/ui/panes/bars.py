"""The one-line bars above and below the panes."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.strip import Strip

from spinner.ui.palette import BAD, DIM, GOLD, NIGHT, ink
from spinner.ui.panes.pane import Pane
from spinner.ui.strips import clickable, fit, line, spread

Key = tuple[str, str, str]
"""A key, what it does, and the action that a click on it runs."""


class Heading(NamedTuple):
    """With `alarm`, the remark stands out."""

    name: str
    note: str = ""
    remark: str = ""
    alarm: bool = False


class TopBar(Pane):
    _words: Heading = Heading("")

    def show(self, heading: Heading) -> None:
        if heading != self._words:
            self._words = heading
            self.repaint()

    def render_line(self, y: int) -> Strip:
        name, note, remark, alarm = self._words
        left = line((f" {name}", ink(GOLD, NIGHT, bold=True)), (f"  {note}".rstrip(), ink(DIM, NIGHT)))
        right = line((f" {remark} ", ink(NIGHT, BAD, bold=True) if alarm else ink(DIM, NIGHT)))
        return spread(left, right, self.size.width, NIGHT)


class KeyBar(Pane):
    _keys: Sequence[Key] = ()

    def show(self, keys: Sequence[Key]) -> None:
        """The most useful first. The last always shows, and others as far as there is room."""
        if keys != self._keys:
            self._keys = keys
            self.repaint()

    def render_line(self, y: int) -> Strip:
        strips = [
            clickable(
                line((f" {key} ", ink(GOLD, NIGHT, bold=True)), (f"{does} ", ink(DIM, NIGHT))), action=action
            )
            for key, does, action in self._keys
        ]
        while len(strips) > 1 and sum(strip.cell_length for strip in strips) > self.size.width:
            del strips[-2]
        return fit(line(*strips), self.size.width, NIGHT)
