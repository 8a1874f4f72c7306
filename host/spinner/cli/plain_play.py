"""A whole game in lines of text, on the same match host as the dashboard."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from spinner.cli import terminal
from spinner.cli.output import say, warn
from spinner.cli.plain_prompts import beside_lines, beside_throw, panel_line, prompt_lines, typed_answer
from spinner.engine import Meter
from spinner.engine.plain import block_lines, terrain_lines, view_lines
from spinner.errors import SpinnerError
from spinner.hosting.events import Event, Hinted, Logged, Moved, Opened, Spun, Thrown, Told, Voided
from spinner.hosting.host import MatchHost
from spinner.hosting.prompts import Prompt, Status
from spinner.hosting.shared_screen import SharedScreen, who_is_asked
from spinner.hosting.slip_guard import SlipGuard
from spinner.play.luck_text import luck_lines

_HELP = (
    "Commands: view (the game), terrain, cards (your own), rules, hint, undo, redo, "
    "/ (by hand: damage, a save, any dice), table (correct, modify, concede, draw, rematch), back, quit."
)
_LINES_RECALLED = 12


class _Typed(NamedTuple):
    """`text` is None at the end of the input."""

    text: str | None
    at: float


class PlainPlay:
    def __init__(self, host: MatchHost) -> None:
        self.host = host
        self._inbox: SimpleQueue[_Typed | None] = SimpleQueue()
        self.host.wake = lambda: self._inbox.put(None)
        self._guard = SlipGuard(time.monotonic)
        # A script's lines are all on their way from the start, and are meant.
        self._screen = SharedScreen(
            self.host, self._guard.hands_changed if terminal.is_typed_at() else lambda: None
        )
        self._waiting: deque[_Typed] = deque()
        self._asked: object = None
        self._meters: list[str] = []
        self._headline = ""
        self._secret_shown_to: int | None = None
        self._leaving = self._told_of_field = False

    def run(self) -> int:
        Thread(target=self._read_lines, daemon=True).start()
        self.host.consoles.hub.start()
        try:
            with terminal.on_termination(sys.exit):
                self._introduce()
                self.host.work()
                self._show()
                while not self._leaving:
                    self._take_one()
                    self._show()
        finally:
            self.host.close()
            self._hide_secret()
        return 1 if self._status.fault or self.host.bot_is_stuck else 0

    @property
    def _status(self) -> Status:
        status = self.host.status
        assert status
        return status

    def _read_lines(self) -> None:
        for line in terminal.typed_lines():
            self._inbox.put(_Typed(line.strip(), time.monotonic()))
        self._inbox.put(_Typed(None, time.monotonic()))

    # What is typed

    def _take_one(self) -> None:
        """A line waits while the host is busy, since a script means it for the prompt that will follow."""
        if self._waiting and not self.host.busy:
            try:
                self._obey(self._waiting.popleft())
            except SpinnerError as error:
                warn(str(error))
        elif typed := self._inbox.get():
            self._waiting.append(typed)
        else:
            self.host.work()

    def _obey(self, typed: _Typed) -> None:
        screen, text = self._screen, typed.text
        if text is None:
            while not self._leaving:  # Nobody is left to be asked twice.
                self._quit()
        elif command := self._commands().get(text.casefold()):
            command()
        elif self._guard.is_slip(text, typed.at):
            warn("That was typed before the screen changed hands, so it was not taken. Type it again.")
        elif screen.curtain is not None:
            screen.lift_curtain()
        elif screen.prompt:
            self._answer(screen.prompt, text)
        else:
            warn(f"Nothing is asked. {_HELP}")

    def _answer(self, prompt: Prompt, text: str) -> None:
        screen, throw = self._screen, prompt.throw
        if throw and (beside := beside_throw(throw, screen.field, screen.shortcuts, text)):
            screen.reply(*beside)
        elif throw is None or throw.method == "typed" or (throw.kept and not text):
            screen.reply(typed_answer(prompt, text))
        elif text in tuple("123456"):
            screen.type_face(int(text))
        elif text:
            raise SpinnerError("Type a face from 1 to 6, or just Enter to flick the virtual console.")
        else:
            screen.flick()
            while not self.host.consoles.flicked:  # It is still coming to rest.
                time.sleep(0.01)
                screen.flick()

    def _commands(self) -> dict[str, Callable[[], object]]:
        screen = self._screen
        return {
            "help": self._help,
            "?": self._help,
            "view": lambda: self._say(view_lines(screen.view())),
            "terrain": lambda: self._say(
                terrain_lines(grid) if (grid := screen.view().grid) else ["There is no mat."]
            ),
            "rules": lambda: say(self._status.guide),
            "cards": lambda: screen.use("peek"),
            "hint": screen.ask_hint,
            "undo": lambda: screen.use("undo"),
            "redo": lambda: screen.use("redo"),
            "table": lambda: screen.use("menu"),
            "/": lambda: screen.use("deed"),
            "back": self._back,
            "quit": self._quit,
        }

    def _back(self) -> None:
        if way_out := self._screen.way_out:
            self._screen.reply(*way_out)
        else:
            self._screen.back()

    def _help(self) -> None:
        self._say([_HELP, *beside_lines(self._screen.field, self._screen.shortcuts)])

    def _quit(self) -> None:
        self._leaving = self.host.may_leave()
        if self._leaving and not self._status.fault:
            self._hide_secret()
            say(f"Saved as {self._status.name}. Go on with spinner play --plain --resume.")

    # What is shown

    def _introduce(self) -> None:
        say(f"{self._status.name}. Type help for the commands.")
        self._say(filter(None, [self._status.series]))
        self._say(line.text for line in self.host.log[-_LINES_RECALLED:])

    def _show(self) -> None:
        screen = self._screen
        events, prompt = screen.update(), screen.prompt
        if screen.holder != self._secret_shown_to:
            self._hide_secret()
        for event in events:
            self._show_event(event)
        if self._leaving:
            return
        if prompt and not self.host.bot_is_thinking:
            beside = [each.token for each in (screen.field, screen.shortcuts) if each]
            if (asked := (prompt.token, screen.curtain, beside)) != self._asked:
                self._asked = asked
                self._ask(prompt)
        elif screen.status and screen.status.end and self._asked != "end":
            self._asked = "end"
            self._show_end(screen.status)
            self._leaving = self.host.may_leave()
            if not self._leaving:
                warn("The end of this game is not saved. Free some space, then type quit.")

    def _show_end(self, status: Status) -> None:
        """The result comes last, where it stays in sight."""
        assert status.end and status.luck
        self._say(view_lines(self._screen.view()))
        self._say(["", "Who was lucky", *luck_lines(status.luck, tall=False), ""])
        self._say(filter(None, (status.end.text, status.series)))

    def _show_event(self, event: Event) -> None:
        match event:
            case Logged(line):
                say(line.text)
            case Opened() if self._asked:  # A rematch.
                self._introduce()
            case Moved("undo"):
                say("Undone.")
            case Spun(console, face, _, idle) if console:
                say(f"Face {face}.")
                self._say([f"That spin is idle: {idle}."] * bool(idle))
            case Thrown(panels=panels, sealed=True):
                say(f"The faces held {panel_line(panels)}.")
            case Voided(_, advice):
                say(f"Void. {advice}")
            case Hinted(_, answer, reason) if self._screen.prompt:
                said = self._screen.prompt.said(answer)
                leads_with_it = reason.partition(":")[0].endswith(said)
                say(f"Hint: {reason}" if leads_with_it else f"Hint: {said}. {reason}")
            case Told(text):
                warn(text)

    def _hide_secret(self) -> None:
        if self._secret_shown_to is not None:
            self._secret_shown_to = None
            terminal.wipe()

    def _ask(self, prompt: Prompt) -> None:
        screen = self._screen
        name = screen.name_of(who_is_asked(prompt))
        say()
        if screen.curtain is not None:
            say(f"Pass to {name}. Press Enter when only {name} can see.")
            return
        view, self._secret_shown_to = screen.view(), screen.holder
        if prompt.dialogue == "peek" or not self._headline:
            self._say(view_lines(view))
        elif view.headline != self._headline:
            say(view.headline)
        meters = [line for block in view.blocks if isinstance(block, Meter) for line in block_lines(block)]
        if self._headline and not prompt.dialogue:
            self._say(line for line in meters if line not in self._meters)
        self._meters, self._headline = meters, view.headline
        say(f"{name}: {prompt.text}")
        self._say(prompt_lines(prompt))
        if not (
            screen.field and self._told_of_field
        ):  # That is the same at every throw, and help repeats it.
            self._told_of_field = self._told_of_field or bool(screen.field)
            self._say(beside_lines(screen.field, screen.shortcuts))

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            say(line)
