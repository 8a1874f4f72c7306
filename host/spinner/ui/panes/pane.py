"""A titled region that paints its own lines, so that a new result needs no widgets to be rebuilt."""

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from spinner.ui.palette import BAR, DIM, TEXT, ink
from spinner.ui.panes.banner import banner
from spinner.ui.strips import BLANK, fit, line, spread


class Picked(Message):
    """Something was clicked. `meta` is what `strips.clickable` put on it."""

    def __init__(self, meta: dict[str, str], clicked: float) -> None:
        super().__init__()
        self.meta, self.time = meta, clicked


class Pane(Widget):
    DEFAULT_CSS = "Pane { position: absolute; background: $surface; }"
    BANNER_ROWS = 12

    def __init__(self) -> None:
        super().__init__()
        self.top = 0
        self._banner = ""
        self._lines: list[Strip] | None = None

    def paint(self, width: int, height: int) -> list[Strip]:
        """The lines under the title. More than `height` of them scroll, from `top`."""
        raise NotImplementedError

    def heading(self) -> tuple[Strip, Strip]:
        """The left and right ends of the title."""
        raise NotImplementedError

    def repaint(self) -> None:
        self._lines = None
        self.refresh()

    def show_banner(self, text: str) -> None:
        """An outcome in large letters, above what the pane otherwise shows."""
        if text != self._banner:
            self._banner = text
            self.repaint()

    @property
    def banner_room(self) -> int:
        return min(self.size.height - 4, self.BANNER_ROWS)

    @property
    def banner_lines(self) -> list[Strip]:
        return [*banner(self._banner, self.size.width, self.banner_room), BLANK] if self._banner else []

    def scroll_by(self, lines: int) -> None:
        self.top += lines
        self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.app.no_color:
            return super().render_lines(crop)
        # A pane has no border, padding or tint, and Textual's pass for those doubles the time to paint.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if self._lines is None:
            self._lines = self._compose_lines(*self.size)
        return fit(self._lines[y] if y < len(self._lines) else BLANK, self.size.width)

    def _compose_lines(self, width: int, height: int) -> list[Strip]:
        large = self.banner_lines
        height = max(1, height - len(large))
        lines = self.paint(width, height - 1)
        self.top = max(0, min(self.top, len(lines) - height + 1))
        left, right = self.heading()
        if more := "▲" * (self.top > 0) + "▼" * (self.top + height - 1 < len(lines)):
            right = line(right, (f" {more} ", ink(TEXT, BAR)))
        return [spread(left, right, width, BAR), *large, *lines[self.top : self.top + height - 1]]

    def on_resize(self) -> None:
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        if meta := event.style.meta:
            self.post_message(Picked(meta, event.time))

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)


def title(text: str, colour: str = TEXT) -> Strip:
    return line((f" {text}", ink(colour, BAR, bold=True)))


def aside(text: str, colour: str = DIM) -> Strip:
    return line((f" {text} ", ink(colour, BAR))) if text else BLANK
