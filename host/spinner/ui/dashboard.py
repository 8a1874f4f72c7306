"""The main screen: keys, clicks, spins and bots' moves go in here, and the stage shows what came of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen

from spinner.device import clock
from spinner.device.events import Result, Void
from spinner.engine import Answer, Engine, Text
from spinner.errors import SpinnerError
from spinner.play import dialogues
from spinner.play.sitting import Sitting
from spinner.play.throwing import OpenThrow, Settled
from spinner.text import printable
from spinner.ui.consoles import Consoles, why_idle
from spinner.ui.keys import KEY_BINDINGS
from spinner.ui.lobby import Lobby
from spinner.ui.palette import DIM
from spinner.ui.panes.mat import MatPane
from spinner.ui.panes.pane import Picked
from spinner.ui.stage import Stage
from spinner.ui.thinking import Thinking

DOUBLE_PRESS = 0.3
"""Seconds within which a second Enter is taken for a slip."""


class Dashboard(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = KEY_BINDINGS

    def __init__(self, consoles: Consoles, sitting: Sitting | None) -> None:
        super().__init__()
        self.consoles, self.sitting, self.stage = consoles, sitting, Stage()
        self.lobby = None if sitting else Lobby()
        self._thinking = Thinking(self, self._acting)
        self._settled: Settled | None = None
        self._last_enter = 0.0
        self._save_fault, self._warned_of_loss = "", False

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self._show()
        if self.lobby:
            self.call_after_refresh(self._load_lobby)

    def on_screen_resume(self) -> None:
        self._show()

    def on_screen_suspend(self) -> None:
        self._show()

    @property
    def playing(self) -> Sitting | None:
        """The sitting, if it is what the players are looking at."""
        return self.sitting if not self.lobby and self.app.screen_stack[-1:] == [self] else None

    def tell(self, words: str, *, fault: bool = False) -> None:
        self.notify(
            printable(words),
            severity="error" if fault else "information",
            timeout=8 if fault else 4,
            markup=False,
        )

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """Whatever happens inside is shown afterwards, and so is any reason why it could not."""
        try:
            yield
        except SpinnerError as error:
            self.tell(str(error), fault=True)
        self._show()

    def _show(self) -> None:
        if self.lobby:
            self.stage.show_lobby(self.lobby, can_return=bool(self.sitting))
        elif sitting := self.sitting:
            self.stage.show_sitting(sitting)
            if (settled := sitting.match.settled) and settled is not self._settled:
                self.stage.spinner.show_settled(settled, sitting.name_of(settled.thrown.request.seat))
            if sitting.file.fault and not self._save_fault:
                self.tell(f"This game is not being saved. {sitting.file.fault}", fault=True)
            self._settled, self._save_fault = settled, sitting.file.fault
        if self.sitting:
            self.sitting.attend(on_screen=bool(self.playing))
        self._thinking.follow(self.playing)

    # Spins

    def take_spin(self, spin: Result | Void) -> None:
        pane, sitting = self.stage.spinner, self.sitting
        with self._acting():
            idle = why_idle(spin, sitting) if isinstance(spin, Result) else ""
            thrown = self.consoles.play(spin, sitting)
            if isinstance(spin, Void):
                pane.show_void(spin.advice)
            else:
                self._show_face(spin.face, spin.angle, thrown, idle)

    def _show_face(self, face: int, angle: int | None, thrown: OpenThrow | None, idle: str = "") -> None:
        pane = self.stage.spinner
        pane.recent.append(face)
        if thrown:
            pane.show_face(face, angle, f"Face {face}. Spin on.")
        else:
            pane.show_face(face, angle, f"An idle {face}: {idle}.", DIM)

    def action_flick(self) -> None:
        self.consoles.flick()

    # Answers

    def on_key(self, event: events.Key) -> None:
        sitting, picker = self.playing, self.stage.picker
        thrown = sitting.throw if sitting else None
        if sitting and thrown and thrown.method != "typed" and event.key in tuple("123456"):
            with self._acting():
                sitting.match.spin(thrown, int(event.key), typed=True)
                self._show_face(int(event.key), None, thrown)
        elif event.key == "enter":
            self._enter_key(event.time)
        elif picker.wants(event.key, event.character):
            self._picked(picker.press(event.key, event.character))
        else:
            return
        event.stop()
        event.prevent_default()

    def _enter_key(self, pressed: float) -> None:
        """A double Enter must not lift the next player's curtain, or sweep the result of a game away."""
        sitting, repeated = self.playing, pressed - self._last_enter < DOUBLE_PRESS
        if not (repeated and sitting and (sitting.curtain is not None or sitting.request is None)):
            self._last_enter = pressed
            self.action_confirm()

    def on_paste(self, event: events.Paste) -> None:
        self.stage.picker.paste(event.text)
        self.stage.show_picker()

    async def on_picked(self, message: Picked) -> None:
        if option := message.meta.get("option"):
            if any(option == each.id for each in self.stage.picker.options):
                self._picked(self.stage.picker.pick(option))
        elif key := message.meta.get("key"):
            self._picked(self.stage.picker.press(key, None))
        elif action := message.meta.get("action"):
            await self.run_action(action)

    def on_mat_pane_pointed(self, message: MatPane.Pointed) -> None:
        self.stage.picker.point_at(message.cell)
        self._picked(self.stage.picker.click(message.cell) if message.clicked else None)

    def action_confirm(self) -> None:
        sitting = self.playing
        thrown = sitting.throw if sitting else None
        if sitting and sitting.curtain is not None:
            with self._acting():
                sitting.lift_curtain()
        elif thrown and thrown.kept:
            self._picked(self.stage.picker.typed)
        elif thrown and thrown.method != "typed":
            self.action_flick()
        else:
            self._picked(self.stage.picker.confirm())

    def _picked(self, answer: Answer | None) -> None:
        if answer is None:
            self.stage.show_picker()
            return
        with self._acting():
            if self.lobby:
                self._enter(self.lobby.answer(str(answer)))
            elif self.sitting and self.sitting.request:
                self._answer(self.sitting, answer)
            elif self.sitting and answer == "rematch":
                self.sitting.rematch()
            else:
                self.action_games()

    def _answer(self, sitting: Sitting, answer: Answer) -> None:
        try:
            sitting.answer(answer)
        except SpinnerError as error:
            if sitting.request is not self.stage.picker.request:
                raise
            self.stage.picker.remark = str(error)
        else:
            self.stage.forget_picker()

    def action_hint(self) -> None:
        with self._acting():
            if sitting := self.playing:
                picker = self.stage.picker
                self._thinking.hint(sitting, lambda thought: picker.suggest(thought.answer, thought.reason))
                picker.remark = "Hint: thinking…"

    # The table's powers

    def _with_sitting(self, act: Callable[[Sitting], object]) -> None:
        if sitting := self.playing:
            with self._acting():
                self.stage.forget_picker()
                act(sitting)

    def action_undo(self) -> None:
        self._with_sitting(lambda sitting: sitting.begin(dialogues.undo(sitting.match)))

    def action_redo(self) -> None:
        self._with_sitting(Sitting.redo)

    def action_modify(self) -> None:
        self._with_sitting(lambda sitting: sitting.begin(dialogues.modify(sitting.match)))

    def action_peek(self) -> None:
        self._with_sitting(lambda sitting: sitting.begin(dialogues.peek(sitting.match)))

    def action_table(self) -> None:
        consoles = {key: link.via for key, link in self.consoles.real.items()}
        self._with_sitting(lambda sitting: sitting.begin(sitting.menu(consoles)))

    def action_back(self) -> None:
        if not self.lobby:
            self._with_sitting(self._back_out)
        elif not self.lobby.back() and self.sitting:
            self.lobby = None
        self._show()

    def _back_out(self, sitting: Sitting) -> None:
        # While a game asks for a line, letters are typed rather than obeyed, so Escape stands in for them.
        if sitting.in_dialogue or not isinstance(sitting.request, Text) or sitting.request.secret:
            sitting.cancel()
        elif sitting.match.timeline.last_move():
            sitting.begin(dialogues.undo(sitting.match))
        else:
            sitting.begin(sitting.menu({}))

    # Other pages

    def action_flip(self) -> None:
        self.stage.flipped = not self.stage.flipped
        self.stage.show_picker()

    def action_zoom(self) -> None:
        self.stage.mat.from_afar = not self.stage.mat.from_afar
        self.stage.show_picker()

    def action_page(self, pages: int) -> None:
        pane = self.stage.board if self.stage.board.display else self.stage.mat
        pane.scroll_by(pages * max(1, pane.size.height // 2))

    def action_help(self) -> None:
        from spinner.ui.reader import help_page

        self.app.push_screen(help_page(self.playing.match.engine if self.playing else None))

    def action_log(self) -> None:
        from spinner.ui.reader import log_page

        if self.playing:
            self.app.push_screen(log_page(self.playing.match.timeline.log))

    def action_workshop(self) -> None:
        from spinner.ui.console_pages import ConsoleScreen

        self.app.push_screen(ConsoleScreen(self.consoles.hub, self.consoles.links))

    def action_leave(self) -> None:
        if self._may_leave_game():
            self.app.exit()

    def _may_leave_game(self) -> bool:
        """A game that is not on disk is given up only at the second asking."""
        if self.sitting and self.sitting.file.fault:
            self.sitting.file.write(self.sitting.match)
            if self.sitting.file.fault and not self._warned_of_loss:
                self._warned_of_loss = True
                self.tell(
                    "The latest moves are not saved. Free some space, or do that again to lose them.",
                    fault=True,
                )
                return False
        return True

    # The lobby

    def action_games(self) -> None:
        if not self.lobby and self._may_leave_game():
            if self.sitting:
                self.sitting.cancel()
            self.lobby = Lobby()
            self._load_lobby()

    def _load_lobby(self) -> None:
        with self._acting():
            for problem in self.lobby.load() if self.lobby else ():
                self.tell(problem, fault=True)

    def action_delete(self) -> None:
        if self.lobby and self.lobby.lists_saves and (option := self.stage.picker.current):
            with self._acting():
                self.lobby.ask_to_delete(option, self.sitting.file.path if self.sitting else None)

    def _enter(self, picked: Engine[Any] | Path | None) -> None:
        if isinstance(picked, Engine):
            from spinner.ui.new_game import NewGame

            self.app.push_screen(NewGame(picked), self._sit)
        elif self.sitting and picked == self.sitting.file.path:
            self._sit(self.sitting)
        elif picked:
            sitting, warning = Sitting.resume(picked, clock.now)
            self._sit(sitting)
            if warning:
                self.tell(warning, fault=True)

    def _sit(self, sitting: Sitting | None) -> None:
        if sitting:
            if self.sitting and self.sitting is not sitting:
                self.sitting.file.close()
            self.sitting, self.lobby, self._warned_of_loss = sitting, None, False
            self.stage.forget_picker()
            self._show()
