"""The game's panels, cards and meters."""

from collections.abc import Sequence

from textual.strip import Strip

from spinner.engine import Block
from spinner.ui.palette import ink
from spinner.ui.panes.blocks import Marks, best_flow
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.strips import BLANK, line


class BoardPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._content: tuple[str, str, Sequence[Block], Marks] = ("", "", (), Marks())
        self._find_card = False

    def show(self, headline: str, remark: str, blocks: Sequence[Block], marks: Marks) -> None:
        if (content := (headline, remark, blocks, marks)) != self._content:
            if headline != self._content[0]:
                self.top = 0
            self._content, self._find_card = content, bool(marks.pointed)
            self.repaint()

    def show_banner(self, text: str) -> None:
        """What fits has changed, so the pane starts again from its top."""
        if text != self._banner:
            self.top, self._find_card = 0, bool(self._content[3].pointed)
        super().show_banner(text)

    def heading(self) -> tuple[Strip, Strip]:
        return title(self._content[0]), aside(self._content[1])

    def paint(self, width: int, height: int) -> list[Strip]:
        _, _, blocks, marks = self._content
        margin = line((" " * (width >= 50), ink()))
        # By the whole pane, so that the tables keep their form as a banner comes and goes.
        bands = best_flow(blocks, width - 2 * margin.cell_length, self.size.height - 1, marks)
        gap = [BLANK] if sum(map(len, bands)) + len(bands) <= height else []
        lines = [line(margin, row) for band in bands for row in (*gap, *band)]
        if self._find_card and not self._banner:
            self._find_card = False
            wanted = marks.options.get(marks.pointed)
            rows = [
                y
                for y, row in enumerate(lines)
                if any(s.style and s.style.meta.get("option") == wanted for s in row)
            ]
            if rows:
                self.top = min(max(self.top, rows[-1] - height + 1), rows[0])
        return lines
