"""The fairness page's panes for a measurement: the faces' shares, their causes, and drag round the turn."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from spinner.device.fairness.findings import cause_lines
from spinner.device.fairness.measurement import Measurement
from spinner.device.fairness.plot import MEASURED_LEGEND, drag_plot, measured_plot
from spinner.ui.console_pages.page import Drawing, intervals, styled, titled, waves


class MeasuredPanes(Horizontal):
    def __init__(self) -> None:
        super().__init__(id="measured", classes="plots")
        self._found: Measurement | None = None

    def compose(self) -> ComposeResult:
        with Vertical():
            yield self._pane(_shares, "shares", "Faces, measured", MEASURED_LEGEND)
            yield self._pane(_causes, "causes", "Each cause moves a face by", "of its share")
        yield self._pane(_drag, "drag", "Drag round the turn", "for each way of spinning")

    def show(self, found: Measurement) -> None:
        self._found = found
        self.query(Drawing).refresh()

    def _pane(
        self, draw: Callable[[Measurement, int, int], list[Content]], name: str, title: str, note: str
    ) -> Widget:
        drawing = Drawing(lambda width, height: draw(self._found, width, height) if self._found else [], name)
        drawing.border_subtitle = note
        return titled(drawing, title)


def _shares(found: Measurement, width: int, height: int) -> list[Content]:
    return intervals(measured_plot(found.faces, width), height)


def _causes(found: Measurement, width: int, height: int) -> list[Content]:
    return [styled(line, "$error" if "✗" in line else "$foreground") for line in cause_lines(found)]


def _drag(found: Measurement, width: int, height: int) -> list[Content]:
    return waves(drag_plot(found, width, height))
