"""What the pages share: running a blocking procedure on a thread, and drawing text to fit."""

import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TypeVar

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from spinner.device.events import ConsoleEvent
from spinner.device.maintenance.guided import Cancelled, GuidedConsole
from spinner.errors import SpinnerError
from spinner.hosting.host import MatchHost
from spinner.ui.forms import plain

T = TypeVar("T")

# A console makes one recording at a time, so a procedure waits for a cancelled one to finish with its own.
_ONE_AT_A_TIME = threading.Lock()


def styled(text: str, style: str) -> Content:
    return plain(text).stylize(style)


def button(label: str, name: str, *, main: bool = False) -> Button:
    return Button(label, "primary" if main else "default", id=name, compact=True)


def titled(widget: Widget, title: str) -> Widget:
    widget.border_title = title
    return widget.add_class("pane")


def waves(rows: Sequence[str]) -> list[Content]:
    """The rows of a `wave_plot`, in colour."""
    return [styled(row, "$foreground-muted").highlight_regex("[█▄▀]+", style="$primary") for row in rows]


def intervals(rows: Sequence[str], height: int) -> list[Content]:
    """The rows of a plot of shares, in colour, and spread out if there is room."""
    lines = []
    for row in rows:
        line = Content(row).highlight_regex("[├─┼┤]+", style="$error" if "!" in row else "$primary")
        lines += [line.highlight_regex("●", style="$accent").highlight_regex("│", style="$foreground-muted")]
        lines += [Content("")] * min(2, (height + 1) // len(rows) - 1)
    return lines


class Drawing(Widget):
    """Lines that are drawn anew for the room that they have."""

    def __init__(self, draw: Callable[[int, int], Sequence[Content]], name: str) -> None:
        super().__init__(id=name)
        self._draw = draw

    def render(self) -> Content:
        return Content("\n").join(self._draw(*self.size))


class Job:
    """The Guide of one procedure. Whatever it says after being cancelled is dropped."""

    def __init__(self, page: "Page") -> None:
        self.cancelled = threading.Event()
        self.confirmed = threading.Event()
        self._page = page

    def post(self, action: Callable[[T], object], value: T) -> None:
        """Run `action(value)` on the UI thread."""

        def deliver() -> None:
            if not self.cancelled.is_set():
                action(value)

        if not self.cancelled.is_set():
            self._page.call_later(deliver)

    def say(self, text: str) -> None:
        self.post(self._page.say, text)

    def confirm(self, text: str, answer: str = "Done") -> None:
        self.confirmed.clear()
        self.post(lambda label: self._page.ask(text, label), answer)
        while not self.confirmed.wait(0.05):
            if self.cancelled.is_set():
                raise Cancelled


class Page(Vertical):
    """Panes, then a remark, then buttons. `console_id` is the chosen one, connected or not."""

    LABEL = ""
    INTRODUCTION = ""

    def __init__(self, host: MatchHost) -> None:
        super().__init__(id=self.LABEL.lower())
        self.host, self.hub = host, host.consoles.hub
        self.console_id = ""
        self.connected = False
        self._jobs: list[Job] = []
        self._procedure: Job | None = None
        self._remark = Static(classes="remark")

    def panes(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> ComposeResult:
        raise NotImplementedError

    def begin(self) -> None:
        """The page has come into view, or its console has changed."""

    def console_event(self, event: ConsoleEvent) -> None:
        pass

    def offers(self, name: str) -> bool:
        """Whether one of the page's buttons has a use just now."""
        return True

    def compose(self) -> ComposeResult:
        yield from self.panes()
        yield self._remark
        with Horizontal(classes="buttons row"):
            yield from self.buttons()
            yield button("Done", "confirm", main=True).add_class("running")
            yield button("Stop", "stop").add_class("running")

    def enter(self, console: str, connected: bool) -> None:
        self.leave()
        self.console_id, self.connected = console, connected
        self.say(
            self.INTRODUCTION if connected else "Plug a console in. A new board needs spinner flash first."
        )
        self._show_buttons()
        self.begin()

    def leave(self) -> None:
        for job in self._jobs:
            job.cancelled.set()
        self._jobs.clear()
        self._procedure = None

    def on_unmount(self) -> None:
        self.leave()

    def say(self, text: str, *, fault: bool = False) -> None:
        self._remark.update(plain(f"✗ {text}" if fault else text))
        self._remark.set_class(fault, "fault").set_class(self._procedure is not None, "instruction")

    def ask(self, text: str, answer: str) -> None:
        self.say(text)
        self.query_one("#confirm", Button).label = answer
        self._show_buttons(asking=True)

    def fetch(self, work: Callable[[GuidedConsole, Job], T], done: Callable[[T], object]) -> None:
        """Run `work` on a thread, unseen, and give its result to `done` on the UI thread."""
        self._start(Job(self), work, done)

    def perform(self, work: Callable[[GuidedConsole, Job], T], done: Callable[[T], object]) -> None:
        """The same for a procedure that the user follows, and can stop."""
        if self._procedure is None:
            self._procedure = job = Job(self)
            self._show_buttons()
            self._start(job, work, done)

    def stopped(self) -> None:
        """A procedure has ended without a result."""

    def _start(self, job: Job, work: Callable[[GuidedConsole, Job], T], done: Callable[[T], object]) -> None:
        guided = GuidedConsole(self.hub, self.console_id, job)
        turn = _ONE_AT_A_TIME if job is self._procedure else nullcontext()

        def finish(result: T) -> None:
            self._end(job)
            done(result)

        def run() -> None:
            try:
                with turn:
                    job.post(finish, work(guided, job))
            except Cancelled:
                pass
            except SpinnerError as error:
                job.post(lambda text: self._abandon(job, text, fault=True), str(error))

        self._jobs.append(job)
        threading.Thread(target=run, daemon=True, name="spinner-maintenance").start()

    def _end(self, job: Job) -> None:
        job.cancelled.set()
        self._jobs.remove(job)
        if job is self._procedure:
            self._procedure = None
            self._show_buttons()

    def _abandon(self, job: Job, why: str, *, fault: bool = False) -> None:
        self._end(job)
        self.say(why, fault=fault)
        self.stopped()

    def offer_buttons(self, *, asking: bool = False) -> list[Button]:
        busy = self._procedure is not None
        buttons = list(self.query(".buttons Button").results(Button))
        for each in buttons:
            due = asking if each.id == "confirm" else each.has_class("running") == busy
            each.display = due and self.offers(str(each.id))
            each.disabled = each.has_class("wired") and not self.connected
        return buttons

    def _show_buttons(self, *, asking: bool = False) -> None:
        buttons = self.offer_buttons(asking=asking)
        # While a procedure runs, a stray Enter must not press Stop.
        usable = [each for each in buttons if each.display and not each.disabled and each.id != "stop"]
        self.screen.set_focus(usable[0] if usable else None)

    @on(Button.Pressed, "#confirm")
    def _confirm(self) -> None:
        if self._procedure:
            self._show_buttons()
            self._procedure.confirmed.set()

    @on(Button.Pressed, "#stop")
    def _stop(self) -> None:
        if self._procedure:
            self._abandon(self._procedure, "Stopped.")
