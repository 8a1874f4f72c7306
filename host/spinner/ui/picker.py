"""An answer in the making: the cursor, ticks or number for one prompt."""

from collections.abc import Callable

from spinner.engine import WAY_OUT, Answer, Cell, Grid, Option
from spinner.engine.requests import listed_options
from spinner.hosting.prompts import Draft, Preview, Prompt
from spinner.ui.option_keys import OptionKeys

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LIST_STEPS = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}


def pressed(key: str, character: str | None) -> str:
    """A key as options name it: by the character that it types, if it types one."""
    return character if character and character.isprintable() else key


class Picker:
    """Each method returns the answer once it is complete, and otherwise None."""

    def __init__(
        self,
        prompt: Prompt | None = None,
        grid: Grid | None = None,
        preview: Callable[[Prompt, Draft], Preview] = lambda prompt, draft: Preview(),
    ) -> None:
        self.prompt, self.grid, self.preview = prompt, grid, preview
        self.kind: str = prompt.kind if prompt else ""
        default = prompt.default if prompt else ""
        self.options = prompt.options if prompt else ()
        self.listed = listed_options(self.options)
        self.on_mat = bool(grid) and len(self.listed) < len(self.options)
        self.keys = OptionKeys(prompt)
        self.ticks = list(default) if isinstance(default, tuple) else []
        self.typed, self.remark, self.stepped = "", "", False
        self.number = self._first_number = default if isinstance(default, int) else 0
        self.current: Option | None = None
        self.cell = grid.focus if grid and self.on_mat else None
        first = self.listed[0] if self.listed else None
        if (
            first and self.cell and first.cell not in (None, self.cell)
        ):  # Enter must not send a piece far off.
            first = next((option for option in self.options if option.cell == self.cell), None)
        self.point(next((option for option in self.options if option.id == default), first))
        self.listed.sort(key=lambda option: option.key in self.keys.tags)  # So that the tags stand together.

    def drafted(self, draft: Draft) -> Preview:
        return self.preview(self.prompt, draft) if self.prompt else Preview()

    def point(self, option: Option | None) -> None:
        self.current = option
        self.cell = option.cell if option and option.cell else self.cell if self.on_mat else None

    def point_at(self, cell: Cell) -> None:
        there = [option for option in self.options if option.cell == cell]
        self.cell, self.remark = cell, ""
        if self.current not in there and (there or self.on_mat):
            self.current = there[0] if there else None
        if not there and self.kind == "choice":
            self.remark = self.drafted(Draft(cell=cell)).refusal

    def suggest(self, answer: Answer, reason: str) -> None:
        if self.kind == "selection" and isinstance(answer, tuple):
            self.ticks = [str(each) for each in answer]
            self.point(next((option for option in self.options if option.id in self.ticks), self.current))
        elif isinstance(answer, int):
            self.number, self.typed = answer, ""
        elif self.kind == "choice":
            self.point(next(option for option in self.options if option.id == answer))
        self.remark = f"Hint: {reason}"

    def wants(self, key: str, character: str | None) -> bool:
        """Whether a key is for the answer rather than for the dashboard."""
        if key.removeprefix("shift+") in (*ARROWS, "tab", "enter"):
            return True
        if key == WAY_OUT:
            return self._may_be_nobody
        if self.kind == "number":
            return key == "backspace" or bool(character and character in "0123456789-")
        return self.keys.wants(pressed(key, character))

    @property
    def _may_be_nobody(self) -> bool:
        """At the table Esc calls off a list of figures to tick, as it does an attack."""
        prompt = self.prompt
        return bool(prompt and self.kind == "selection" and prompt.for_anyone and not prompt.least)

    def press(self, key: str, character: str | None) -> Answer | None:
        self.remark = ""
        arrow = key.removeprefix("shift+")
        if self.grid and arrow in ARROWS and (self.on_mat or arrow != key):
            (x, y), (dx, dy) = self.cell or self.grid.focus or (0, 0), ARROWS[arrow]
            self.point_at(
                (min(max(x + dx, 0), self.grid.width - 1), min(max(y + dy, 0), self.grid.height - 1))
            )
        elif key == "enter":
            return self.confirm()
        elif key == WAY_OUT and self._may_be_nobody:
            return ()
        elif self.kind == "number":
            self._edit(key, character)
        elif key in _LIST_STEPS:
            self.step(_LIST_STEPS[key])
        elif isinstance(picked := self.keys.press(pressed(key, character)), str):
            self.remark = picked
        else:
            return self.pick(picked.id)
        return None

    def step(self, by: int) -> None:
        self.stepped = True
        if self.listed:
            at = self.listed.index(self.current) + by if self.current in self.listed else min(by, 0)
            self.point(self.listed[at % len(self.listed)])

    def pick(self, option_id: str) -> Answer | None:
        """Choose an option, or in a selection tick it."""
        self.point(next((option for option in self.options if option.id == option_id), self.current))
        if self.kind != "selection":
            return option_id
        if option_id in self.ticks:
            self.ticks.remove(option_id)
        else:
            self.ticks = [*(() if self.prompt and self.prompt.most == 1 else self.ticks), option_id]
        return None

    def click(self, cell: Cell) -> Answer | None:
        self.point_at(cell)
        return self.pick(self.current.id) if self.current and self.current.cell == cell else None

    def confirm(self) -> Answer | None:
        if self.kind == "selection":
            return tuple(self.ticks)
        if self.kind == "number":
            return self.number
        if self.current is None and self.cell:
            self.point_at(self.cell)
            self.remark = self.remark or "Nothing can be done at that square."
        return self.current.id if self.current else None

    def _edit(self, key: str, character: str | None) -> None:
        if key == "backspace":
            self.typed = self.typed[:-1]
        elif character and character.isprintable():
            self.typed += character
        if self.prompt is None:
            return
        if key in ARROWS:
            self.number += 1 if key in ("up", "right") else -1
            self.number, self.typed = min(max(self.number, self.prompt.least), self.prompt.most or 0), ""
        elif self.typed.removeprefix("-").isdecimal() and len(self.typed) < 8:
            self.number = int(self.typed)
        elif self.typed != "-":
            self.number, self.typed = self._first_number, ""
