"""Build a force from the roster, with its points and problems always in sight."""

import os
from collections import Counter
from pathlib import Path
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from spinner.engine import Engine, Force, Options, Unit
from spinner.errors import SpinnerError
from spinner.play.forces import read_force
from spinner.play.saved_forces import save_force, saved_forces
from spinner.ui.closing import ClosesOnce
from spinner.ui.forms import FORM_CSS, plain
from spinner.ui.name_prompt import NamePrompt

_MOST_UNITS = 200


class ForceBuilder(ClosesOnce[Force | None]):
    DEFAULT_CSS = (
        FORM_CSS
        + """
    ForceBuilder .columns > OptionList, ForceBuilder .columns > OptionList:focus {
        max-height: 100%; padding: 0; text-wrap: nowrap; text-overflow: ellipsis; border: round $secondary;
    }
    ForceBuilder .columns > OptionList:focus { border: round $primary; }
    ForceBuilder .columns > #roster { width: 3fr; }
    ForceBuilder .columns > #force { width: 2fr; }
    ForceBuilder .remark { height: 2; }
    """
    )
    AUTO_FOCUS = "#roster"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign,space", "count(1)", "Add one", id="add"),
        Binding("minus,delete,backspace", "count(-1)", "Remove one", id="remove"),
        Binding("left", "app.focus('roster')", "The roster", priority=True, id="roster"),
        Binding("right", "app.focus('force')", "The force", priority=True, id="force"),
        Binding("d", "ready_made", "Ready-made", id="ready-made"),
        Binding("x", "clear", "Clear", id="clear"),
        Binding("s", "save", "Save", id="save-force"),
        Binding("o", "open", "Open", id="open-force"),
        Binding("escape", "done", "Done", id="done"),
    ]

    def __init__(self, engine: Engine[Any], options: Options, seat: int, name: str, force: Force) -> None:
        super().__init__()
        self.engine, self.options, self.seat, self.player = engine, options, seat, name
        self.units = {unit.name: unit for unit in engine.roster(options)}
        self.force = force

    def compose(self) -> ComposeResult:
        yield Static(plain(f"{self.player}'s force"), classes="top")
        with Horizontal(classes="columns"):
            yield OptionList(*self._roster(), id="roster")
            yield OptionList(id="force")
        yield Static(id="detail", classes="remark")
        yield Static(id="problems", classes="remark")
        with Horizontal(classes="row buttons"):
            yield Button("Esc Done", action="screen.done", variant="primary", compact=True)
            for label, action in (
                ("d Ready-made", "ready_made"),
                ("x Clear", "clear"),
                ("s Save", "save"),
                ("o Open", "open"),
            ):
                yield Button(label, action=f"screen.{action}", compact=True)

    def _roster(self) -> list[Option]:
        groups: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            if unit.seat in (None, self.seat):
                groups.setdefault(unit.group, []).append(unit)
        options, widest = [], min(max(map(len, self.units)), 24)
        for group, units in groups.items():
            options += [Option(plain(f"── {group}"), disabled=True)] * bool(group)
            for unit in units:
                row = Content.assemble(
                    (f"{unit.points:>3} ", "$accent"),
                    plain(unit.name.ljust(widest)),
                    "  ",
                    plain(unit.detail).stylize("dim"),
                )
                options.append(Option(row, id=unit.name))
        return options

    def on_mount(self) -> None:
        self.query_one("#roster").border_title = "Roster: Enter adds, - removes"
        self._set(self.force)

    def _set(self, force: Force) -> None:
        self.force, limit = force, self.engine.limit(self.options)
        price, listing = (
            self.engine.price(force, self.options, limit, self.seat),
            self.query_one("#force", OptionList),
        )
        at = listing.highlighted or 0
        listing.set_options(
            Option(plain(f"{count:>2}× {name}"), id=name) for name, count in Counter(force).items()
        )
        listing.highlighted = min(at, listing.option_count - 1) if force else None
        listing.border_title = f"{'✗' if price.problems else '✓'} {price.points} of {limit} points"
        self._remark(
            " ".join(price.problems) or f"Legal, with {limit - price.points} to spare.", bool(price.problems)
        )

    def _remark(self, words: str, fault: bool) -> None:
        self.query_one("#problems", Static).set_class(fault, "fault").update(plain(words))

    @on(OptionList.OptionHighlighted)
    def _describe(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list.has_focus or event.option_list.id == "roster":
            unit = self.units[event.option.id or ""]
            self.query_one("#detail", Static).update(plain(f"{unit.name}, {unit.points}: {unit.detail}"))

    @on(OptionList.OptionSelected)
    def _selected(self, event: OptionList.OptionSelected) -> None:
        self._count(event.option.id or "", 1 if event.option_list.id == "roster" else -1)

    def action_count(self, by: int) -> None:
        if isinstance(self.focused, OptionList) and (option := self.focused.highlighted_option):
            self._count(option.id or "", by)

    def _count(self, name: str, by: int) -> None:
        counts = Counter(self.force)
        counts[name] += by
        if counts.total() <= _MOST_UNITS or by < 0:
            self._set(tuple(counts.elements()))

    def action_ready_made(self) -> None:
        self._set(self.engine.default_force(self.seat, self.options))

    def action_clear(self) -> None:
        self._set(())

    def action_done(self) -> None:
        self.dismiss(self.force)

    def action_save(self) -> None:
        self.open_over(NamePrompt("Save this force as", list(saved_forces(self.engine.id))), self._save)

    def _save(self, name: str | None) -> None:
        try:
            if name:
                save_force(self.engine.id, name, self.force)
                self._remark(f"Saved as {name}.", False)
        except SpinnerError as error:
            self._remark(str(error), True)

    def action_open(self) -> None:
        self.open_over(
            NamePrompt("Open a saved force, or type a file's path", list(saved_forces(self.engine.id))),
            self._open,
        )

    def _open(self, name: str | None) -> None:
        try:
            if name:
                path = saved_forces(self.engine.id).get(name) or Path(os.path.expanduser(name))
                self._set(read_force(path, list(self.units.values())))
        except SpinnerError as error:
            self._remark(str(error), True)
