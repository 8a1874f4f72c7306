"""The match host. It owns the match, its save, the bots and the consoles, behind one queue."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from spinner.device import clock as console_clock
from spinner.device.events import ConsoleEvent, LinkState, Result, Turning, Void
from spinner.engine import View
from spinner.errors import SpinnerError
from spinner.hosting.bots import Thought
from spinner.hosting.commands import Attend, Command, Flick, Reply, SealPanels, TypeFace
from spinner.hosting.consoles import Consoles, Sources
from spinner.hosting.describe import status_of
from spinner.hosting.dialogues import Reach, seal
from spinner.hosting.events import Journal, Opened, Spun, Told, Voided
from spinner.hosting.hosted_match import HostedMatch
from spinner.hosting.prompts import Draft, Preview, Prompt, Status
from spinner.hosting.spin_rules import NO_THROW
from spinner.play import preferences
from spinner.play.saved_match import SavedMatch
from spinner.play.timeline import Line

Errand = Callable[[], object]
"""Work from another thread, to be done on the host's."""

_NOT_SAVED = "The latest moves are not saved. Free some space, or do that again to lose them."


class MatchHost:
    """It has no thread or screen of its own. Spins and bots' moves queue up and call `wake`, from any thread;
    whoever runs the host then calls `work` on its one thread. A command takes its turn behind what is queued.

    `on_console` hears the consoles' own events, live angles included, for screens that show the device itself.
    `watchers` are called after anything that may have changed what a screen shows, and `changes` counts those.
    `answers` counts the answers that people have given, on any screen.
    """

    def __init__(
        self, sources: Sources, *, pace: float = 0.0, clock: Callable[[], float] = console_clock.now
    ) -> None:
        """`pace` is the least time that a bot's move takes, in seconds."""
        self.wake: Callable[[], object] = lambda: None
        self.on_console: list[Callable[[ConsoleEvent], None]] = []
        self.watchers: list[Callable[[], None]] = []
        self.changes = self.answers = 0
        self.on_phones: frozenset[int] = frozenset()
        self.journal = Journal()
        self.consoles = Consoles(sources, self.post)
        self._pace, self._clock = pace, clock
        self._queue: SimpleQueue[ConsoleEvent | Thought | Errand] = SimpleQueue()
        self._working = False
        self._hosted: HostedMatch | None = None
        self._elsewhere: set[int] = set()
        self._warned_of_loss = False

    # Opening and closing

    def open(self, saved: SavedMatch) -> None:
        """Put a match on the table, in place of any other."""
        if self._hosted:
            self._hosted.saved.file.close()
        self.journal.add(Opened(saved.file.name))
        if saved.warning:
            self.journal.add(Told(saved.warning))
        reach = Reach(saved, self.consoles, lambda: self.open(saved.rematch()), lambda: self.on_phones)
        self._hosted = HostedMatch(reach, self.journal, self.post, self._pace, self._clock)
        self._hosted.offer_own_consoles()
        self._catch_up()

    def may_leave(self) -> bool:
        """A game that is not on disk is given up only when that is asked twice running."""
        if self._hosted is None or self._hosted.saved.is_on_disk():
            return True
        self._warned_of_loss = not self._warned_of_loss
        if self._warned_of_loss:
            self.journal.add(Told(_NOT_SAVED))
        return not self._warned_of_loss

    def close(self) -> None:
        self.consoles.hub.stop()
        if self._hosted:
            self._hosted.saved.file.close()

    def seat_on_phones(self, seats: Collection[int]) -> None:
        """These seats have screens of their own, and are at the game whatever the shared one shows."""
        if self.on_phones != frozenset(seats):
            self.on_phones = frozenset(seats)
            self.post(self._catch_up)

    # What screens may know

    @property
    def status(self) -> Status | None:
        return status_of(self._hosted.saved, self._hosted.edition) if self._hosted else None

    @property
    def sealed(self) -> bool:
        """Whether the panels are sealed in this game, or with none open in the next."""
        return (self._hosted.saved.match.rules if self._hosted else preferences.recall()[0].rules).sealed

    @property
    def save_path(self) -> Path | None:
        return self._hosted.saved.file.path if self._hosted else None

    @property
    def log(self) -> Sequence[Line]:
        return self._hosted.saved.match.timeline.log if self._hosted else ()

    @property
    def busy(self) -> bool:
        """Whether something is on its way that needs nobody: a bot's move, a hint or a virtual spin."""
        return self.consoles.flicked or bool(self._hosted and self._hosted.bots.thinking)

    @property
    def bot_is_thinking(self) -> bool:
        return bool(self._hosted and self._hosted.bots.due)

    @property
    def bot_is_stuck(self) -> bool:
        return bool(self._hosted and self._hosted.bots.stuck)

    def prompts(self, seats: Collection[int]) -> list[Prompt]:
        """What these seats may answer, the most pressing first."""
        return self._hosted.prompts(seats) if self._hosted else []

    def view(self, seat: int | None) -> View:
        return self._hosted.view(seat) if self._hosted else View("")

    def preview(self, seat: int, token: str, draft: Draft) -> Preview:
        return self._hosted.preview(seat, token, draft) if self._hosted else Preview()

    # The queue

    def post(self, item: ConsoleEvent | Thought | Errand) -> None:
        """Safe to call from any thread."""
        self._queue.put(item)
        self.wake()

    def work(self) -> None:
        """Deal with all that is queued now. What comes meanwhile calls `wake` again."""
        if self._working:  # An errand's command must not be overtaken by what was queued after it.
            return
        self._working = True
        try:
            for _ in range(self._queue.qsize()):
                item = self._queue.get()
                if callable(item):
                    item()
                else:
                    self._take(item)
        finally:
            self._working = False

    def _take(self, item: ConsoleEvent | Thought) -> None:
        try:
            if not isinstance(item, Thought):
                self._hear(item)
            elif self._hosted:
                self._hosted.take_thought(item)
        except SpinnerError as error:
            self.journal.add(Told(str(error)))
        if not isinstance(item, Turning):
            self._catch_up()
        if not isinstance(item, Thought):
            for listener in self.on_console:
                listener(item)

    def send(self, command: Command) -> None:
        """Raises SpinnerError, with nothing changed, if the command is refused."""
        self.work()
        try:
            if isinstance(command, Flick):
                self._flick(command.seat)
            elif isinstance(command, Attend):
                seats = set(command.seats)
                self._elsewhere = self._elsewhere - seats if command.looking else self._elsewhere | seats
            elif isinstance(command, SealPanels):
                self._seal_panels()
            elif self._hosted:
                self._hosted.obey(command)
                self.answers += isinstance(command, Reply | TypeFace)
            else:
                raise SpinnerError("No game is open.")
        finally:
            self._catch_up()
        self._warned_of_loss = False

    def _flick(self, seat: int) -> None:
        face = None
        if self._hosted and not self.consoles.flicked:
            face = self._hosted.aim(seat)
            self._catch_up()  # A throw that was only pencilled must be open before its spin begins.
        self.consoles.flick(seat, face)

    def _seal_panels(self) -> None:
        if self._hosted:
            seal(self._hosted.saved.match, True)
        else:
            preferences.remember(replace(preferences.recall()[0].rules, sealed=True))

    def _hear(self, event: ConsoleEvent) -> None:
        if news := self.consoles.hear(event):
            self.journal.add(news)
        if isinstance(event, LinkState) and event.state == "ready" and self._hosted:
            self._hosted.offer_own_consoles()
        if not isinstance(event, Turning | Result | Void):
            return
        hosted, console = self._hosted, self.consoles.standing_for(event.console)
        if isinstance(event, Turning):
            if hosted:
                hosted.spin_rules.rotor_turns(console)
            return
        idle = hosted.take_spin(event, console) if hosted else NO_THROW
        self._warned_of_loss = self._warned_of_loss and bool(idle)
        if isinstance(event, Void):
            self.journal.add(Voided(event.console, event.advice))
        else:
            self.journal.add(Spun(event.console, event.face, event.angle, idle))

    def _catch_up(self) -> None:
        if self._hosted:
            self._hosted.catch_up(self._elsewhere - self.on_phones, self.on_phones)
        self.changes += 1
        for watcher in self.watchers:
            watcher()
