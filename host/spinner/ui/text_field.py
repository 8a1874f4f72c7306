"""The dashboard's one line of typing, with the lines that were entered before it."""

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from spinner.text import printable

_LONGEST = 4000
_EDITS = {
    key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    for key in binding.key.split(",")
    if binding.action != "submit"
}


class TextField(Input, can_focus=False):
    """It never takes the focus. The dashboard hands it keys, so that all are dealt with in the order pressed."""

    DEFAULT_CSS = """
    TextField, TextField:focus {
        position: absolute; display: none; padding: 0 1; background: $panel; background-tint: transparent;
        & > .input--cursor { background: $accent; color: $background; }
        & > .input--placeholder { color: $text-muted; }
    }
    """

    def __init__(self) -> None:
        super().__init__(max_length=_LONGEST, compact=True, select_on_focus=False)
        self.cursor_blink = False
        self.set_reactive(Input.has_focus, True)  # Or it would draw no cursor.
        self._history: list[str] = []
        self._recalled = 0

    def start(self) -> None:
        self.value, self._recalled = "", 0

    def remember(self) -> None:
        if line := self.value.strip():
            self._history = [*(each for each in self._history[-99:] if each != line), line]

    def add(self, text: str) -> None:
        start, end = sorted(self.selection)
        self.replace(printable(text)[: _LONGEST - len(self.value)], start, end)

    async def take(self, event: events.Key) -> bool:
        """False for a key that is no part of typing."""
        if event.is_printable and event.character:
            self.add(event.character)
        elif event.key in ("up", "down"):
            self._recall(1 if event.key == "up" else -1)
        elif event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        else:
            return False
        return True

    def _recall(self, back: int) -> None:
        if 0 <= self._recalled + back <= len(self._history):
            self._recalled += back
            self.value = self._history[-self._recalled] if self._recalled else ""
            self.cursor_position = len(self.value)
