"""A page of text over the dashboard: the help, or the whole log."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from spinner.hosting.prompts import Status
from spinner.play.timeline import Line
from spinner.text import printable
from spinner.ui.closing import ClosesOnce
from spinner.ui.keys import KEYS, MOUSE
from spinner.ui.palette import DIM, GOLD, TEXT
from spinner.ui.welcome import SPINS


class Reader(ClosesOnce[None], ModalScreen[None]):
    DEFAULT_CSS = """
    Reader { align: center middle; }
    Reader VerticalScroll {
        width: 100; max-width: 100%; height: 100%; padding: 0 1;
        background: $surface; border: round $primary; border-title-color: $accent; scrollbar-size-vertical: 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,question_mark,l,enter", "dismiss", "Close", id="close")
    ]

    def __init__(self, heading: str, parts: Sequence[Text | Table], *, at_end: bool = False) -> None:
        super().__init__()
        self._heading, self._parts, self._at_end = heading, parts, at_end

    def compose(self) -> ComposeResult:
        with VerticalScroll() as page:
            page.border_title, page.border_subtitle = (
                self._heading,
                "↑↓ scroll · [@click=screen.dismiss]Esc close[/]",
            )
            yield from map(Static, self._parts)

    def on_mount(self) -> None:
        if self._at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)


def help_page(status: Status | None) -> Reader:
    table = Table.grid(padding=(0, 2))
    for key, does in KEYS.items():
        table.add_row(Text(key, GOLD), Text(does))
    rules = [_section(status.game, f"{status.guide}\n")] if status else []
    parts: list[Text | Table] = [*rules, _section("Keys", MOUSE), table, _section("\nSpins", SPINS)]
    return Reader("Help" + ": the rules, then the keys" * bool(status), parts)


def _section(heading: str, body: str) -> Text:
    return Text.assemble((printable(heading) + "\n", f"bold {GOLD}"), printable(body))


def log_page(log: Sequence[Line]) -> Reader:
    styles = {"heading": f"bold {GOLD}", "result": f"bold {TEXT}", "table": f"italic {TEXT}"}
    lines = ((printable(line.text) + "\n", styles.get(line.kind, DIM)) for line in log)
    return Reader("Log", [Text.assemble(*lines)], at_end=True)
