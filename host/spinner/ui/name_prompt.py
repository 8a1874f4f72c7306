"""A small dialogue that asks for a name."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from spinner.ui.closing import ClosesOnce
from spinner.ui.forms import plain


class NamePrompt(ClosesOnce[str | None], ModalScreen[str | None]):
    """The name is typed, or picked from those that exist."""

    DEFAULT_CSS = """
    NamePrompt { align: center middle; }
    NamePrompt > Vertical { width: 60; height: auto; padding: 1; background: $surface; border: round $primary; }
    NamePrompt Input { background: $panel; }
    NamePrompt OptionList { max-height: 10; margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", id="back"),
        Binding("down", "app.focus_next", "The list", id="to-list"),
    ]

    def __init__(self, question: str, names: list[str]) -> None:
        super().__init__()
        self._question, self._known = question, names

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title, box.border_subtitle = self._question, "Enter · Esc"
            yield Input(compact=True, max_length=1000)
            if self._known:
                yield OptionList(*map(plain, self._known), compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss(self._known[event.option_index])
