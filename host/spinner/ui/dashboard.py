"""The main screen: it passes keys and clicks to the match host, and the stage shows what came of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.message import Message

from spinner.engine import Answer, Engine
from spinner.errors import SpinnerError
from spinner.hosting.commands import Power
from spinner.hosting.events import Told
from spinner.hosting.host import MatchHost
from spinner.hosting.prompts import Prompt, ThrowPrompt
from spinner.hosting.shared_screen import SharedScreen
from spinner.hosting.slip_guard import SlipGuard
from spinner.play.saved_match import SavedMatch
from spinner.text import printable
from spinner.ui.closing import ClosesOnce
from spinner.ui.keys import KEY_BINDINGS
from spinner.ui.lobby import Lobby
from spinner.ui.panes.mat import MatPane
from spinner.ui.panes.pane import Picked
from spinner.ui.picker import pressed
from spinner.ui.stage import Stage

_FACES = tuple("123456")


class Dashboard(ClosesOnce[None]):
    BINDINGS: ClassVar[list[BindingType]] = KEY_BINDINGS

    def __init__(self, host: MatchHost) -> None:
        super().__init__()
        self.host = host
        self._guard = SlipGuard(lambda: Message().time)
        self.shared = SharedScreen(host, self._guard.hands_changed)
        self.lobby = None if host.status else Lobby()
        self.stage = Stage(self.shared)
        self._answers_seen = host.answers

    def compose(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self.show()
        if self.lobby:
            self.call_after_refresh(self._load_lobby)

    def on_screen_resume(self) -> None:
        self.show()

    def on_screen_suspend(self) -> None:
        self.show()

    @property
    def playing(self) -> bool:
        """Whether the players are looking at a game."""
        return not self.lobby and self.is_in_front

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
        self.show()

    def show(self) -> None:
        """Catch up with the host."""
        self.shared.attend(looking=self.playing)
        events = self.shared.update()
        if self._answers_seen != self.host.answers:  # It may have been on a phone.
            self._answers_seen = self.host.answers
            self.stage.put_result_away()
        for event in events:
            if isinstance(event, Told):
                self.tell(event.text, fault=event.fault)
            else:
                self.stage.show_event(event)
        if self.lobby:
            self.stage.show_lobby(self.lobby, can_return=bool(self.shared.status))
        elif self.shared.status:
            self.stage.show_match(self.shared.status)

    # Answers

    async def on_key(self, event: events.Key) -> None:
        """Bound keys are run here too. Left to the app, one could be overtaken by the key after it."""
        key, stage = event.key, self.stage
        struck = pressed(key, event.character)
        answers = key == "enter" or key.isdecimal() or stage.picker.keys.wants(struck)
        slip = self._guard.is_slip(key, event.time) and answers
        if not self.is_in_front or (slip and self.playing):
            event.stop()
            return
        stage.put_result_away()
        picker, throw = stage.picker, stage.typist.throw
        if self.playing and self._use_shortcut_key(struck):
            pass
        elif await stage.typist.take(event, self._binding_of):
            picker.remark = ""
            stage.show_picker()
        elif throw and throw.method != "typed" and key in _FACES:
            with self._acting():
                self.shared.type_face(int(key))
        elif key == "enter" and (action := self._binding_of(stage.typist.capital_key)):
            stage.typist.clear()
            await self.run_action(action)
        elif key == "enter":
            self.action_confirm()
        elif picker.wants(key, event.character):
            self._picked(picker.press(key, event.character))
        elif action := self._binding_of(key):
            await self.run_action(action)
        elif picker.keys.own and event.is_printable:
            self._picked(picker.press(key, event.character))
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        self.stage.typist.paste(event.text)
        self.stage.show_picker()

    def _use_shortcut_key(self, key: str) -> bool:
        shortcuts, keys = self.shared.shortcuts, self.stage.shortcuts
        if shortcuts is None:
            return False
        if keys.wants(key) and not self.stage.typist.needs(key):
            if isinstance(picked := keys.press(key), str):
                self.stage.picker.remark = picked
                self.stage.show_picker()
            else:
                self._answer(picked.id, shortcuts)
        elif key == "tab" and not self.stage.listing:
            self.action_list()
        elif key == "shift+tab" and not self.stage.listing:
            self.action_next_player()
        else:
            return False
        return True

    def _binding_of(self, key: str) -> str:
        bound = self.active_bindings.get(key)
        return bound.binding.action if bound and bound.node is self else ""

    def action_list(self) -> None:
        with self._acting():
            self.stage.listing = True

    def action_next_player(self) -> None:
        with self._acting():
            self.shared.turn_to_next_player()

    def _is_stray_click(self, message: Message) -> bool:
        return not self.is_in_front or (self._guard.is_slip("click", message.time) and self.playing)

    async def on_picked(self, message: Picked) -> None:
        if self._is_stray_click(message):
            return
        self.stage.put_result_away()
        if shortcut := message.meta.get("shortcut"):
            if shortcuts := self.shared.shortcuts:
                self._answer(shortcut, shortcuts)
        elif option := message.meta.get("option"):
            if any(option == each.id for each in self.stage.picker.options):
                self._picked(self.stage.picker.pick(option))
        elif key := message.meta.get("key"):
            self._picked(self.stage.picker.press(key, None))
        elif action := message.meta.get("action"):
            await self.run_action(action)

    def on_mat_pane_pointed(self, message: MatPane.Pointed) -> None:
        self.stage.picker.point_at(message.cell)
        clicked = message.clicked and not self._is_stray_click(message)
        if clicked:
            self.stage.put_result_away()
        self._picked(self.stage.picker.click(message.cell) if clicked else None)

    def action_confirm(self) -> None:
        typist = self.stage.typist
        if self.playing and self.shared.curtain is not None:
            with self._acting():
                self.shared.lift_curtain()
        elif typist.throw and typist.is_for_the_throw:
            self._make_throw(typist.throw, typist.line.strip())
        elif typist.prompt:
            if not typist.prompt.secret:
                typist.field.remember()
            self._answer(typist.line, typist.prompt)
        else:
            self._picked(self.stage.picker.confirm())

    def _make_throw(self, throw: ThrowPrompt, line: str) -> None:
        if throw.method == "typed" or (throw.kept and not line):
            self._picked(line)
        elif line:
            with self._acting():
                self.stage.forget_picker()
                self.shared.type_face(int(line))
        else:
            self.action_flick()

    def _picked(self, answer: Answer | None) -> None:
        prompt = self.stage.picker.prompt
        if answer is None or prompt is None:
            self.stage.show_picker()
        elif not self.lobby and self.shared.prompt:
            self._answer(answer, prompt)
        else:
            with self._acting():
                if self.lobby:
                    self._enter(self.lobby.answer(str(answer)))
                elif answer == "rematch":
                    self.shared.use("rematch")
                else:
                    self.action_games()

    def _answer(self, answer: Answer, prompt: Prompt) -> None:
        """A refusal is shown beside the question, if that is still open."""
        with self._acting():
            try:
                self.shared.reply(answer, prompt)
            except SpinnerError as error:
                if prompt not in self.host.prompts(self.shared.seats):
                    raise
                self.stage.picker.remark = str(error)
            else:
                self.stage.forget_picker()

    def action_flick(self) -> None:
        with self._acting():
            self.shared.flick()

    def action_hint(self) -> None:
        if self.playing:
            with self._acting():
                self.shared.ask_hint()
                self.stage.picker.remark = "Hint: thinking…"

    # The table's powers

    def action_use(self, power: Power) -> None:
        if self.playing:
            with self._acting():
                self.shared.use(power)

    def action_back(self) -> None:
        prompt, status = self.shared.prompt, self.shared.status
        if self.playing and not self.stage.listing and (way_out := self.shared.way_out):
            self._answer(*way_out)
            return
        with self._acting():
            if self.lobby:
                self.lobby = self.lobby if self.lobby.back() or not status else None
            elif status and prompt and prompt.kind == "text" and not (prompt.dialogue or prompt.secret):
                # While a game asks for a line, letters are typed rather than obeyed, so Escape stands in for them.
                self.shared.use("undo" if status.undo else "menu")
            else:
                self.shared.back()
                self.stage.banner = ""
                self.stage.forget_picker()

    # Other pages

    def action_flip(self) -> None:
        self.stage.flipped = not self.stage.flipped
        self.stage.show_picker()

    def action_zoom(self) -> None:
        self.stage.from_afar = not self.stage.from_afar
        self.stage.show_picker()

    def action_page(self, pages: int) -> None:
        stage = self.stage
        for pane in (stage.board if stage.board.display else stage.mat, stage.luck):
            pane.scroll_by(pages * max(1, pane.size.height // 2))

    def action_help(self) -> None:
        from spinner.ui.reader import help_page

        self.open_over(help_page(self.shared.status if self.playing else None))

    def action_log(self) -> None:
        from spinner.ui.reader import log_page

        if self.playing:
            self.open_over(log_page(self.host.log))

    def action_console_pages(self) -> None:
        from spinner.ui.console_pages import ConsoleScreen

        self.open_over(ConsoleScreen(self.host))

    def action_leave(self) -> None:
        with self._acting():
            if self.host.may_leave():
                self.app.exit()

    # The lobby

    def action_games(self) -> None:
        if not self.lobby and self.host.may_leave():
            self.shared.back()
            self.lobby = Lobby()
        self._load_lobby()

    def _load_lobby(self) -> None:
        with self._acting():
            for problem in self.lobby.load() if self.lobby else ():
                self.tell(problem, fault=True)

    def action_delete(self) -> None:
        if self.lobby and self.lobby.lists_saves and (option := self.stage.picker.current):
            with self._acting():
                self.lobby.ask_to_delete(option, self.host.save_path)

    def _enter(self, picked: Engine[Any] | Path | None) -> None:
        if isinstance(picked, Engine):
            from spinner.ui.new_game import NewGame

            self.open_over(NewGame(picked), self._sit)
        elif picked and picked == self.host.save_path:
            self.lobby = None
        elif picked:
            self._sit(SavedMatch.resume(picked))

    def _sit(self, saved: SavedMatch | None) -> None:
        if saved:
            self.host.open(saved)
            self.lobby = None
            self.show()
