"""The match host. It owns the match, its save, the bots and the consoles, and nothing else changes them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from spinner.device import clock as console_clock
from spinner.device.events import ConsoleEvent, Result, Turning, Void
from spinner.engine import View
from spinner.errors import SpinnerError
from spinner.hosting import describe, dialogues
from spinner.hosting.commands import ANYONE, AskHint, Attend, Back, Command, Flick, Reply, TypeFace, Use
from spinner.hosting.consoles import Consoles, Sources
from spinner.hosting.events import Hinted, Journal, Logged, Moved, Opened, Spun, Told, Voided
from spinner.hosting.prompts import Draft, Preview, Prompt, Status
from spinner.hosting.questions import STALE, Question, Questions
from spinner.hosting.spin_rules import NO_THROW, SpinRules
from spinner.hosting.thinkers import Thinkers, Thought
from spinner.play.match import Match
from spinner.play.saved_match import SavedMatch
from spinner.play.throwing import OpenThrow, Settled
from spinner.play.timeline import Line


class MatchHost:
    """It has no thread or screen of its own. Spins and bots' moves queue up and call `wake`, from any thread;
    whoever runs the host then calls `work` on its one thread. A command takes its turn behind what is queued.

    `on_console` hears the consoles' own events, live angles included, for screens that show the device itself.
    """

    def __init__(
        self, sources: Sources, *, pace: float = 0.0, clock: Callable[[], float] = console_clock.now
    ) -> None:
        self.wake: Callable[[], object] = lambda: None
        self.on_console: Callable[[ConsoleEvent], None] = lambda event: None
        self.journal = Journal()
        self.consoles = Consoles(sources, self.post)
        self.saved: SavedMatch | None = None
        self._clock = clock
        self._queue: SimpleQueue[ConsoleEvent | Thought] = SimpleQueue()
        self._thinkers = Thinkers(self.post, pace)
        self._questions = Questions()
        self._spin_rules: SpinRules | None = None
        self._elsewhere: set[int] = set()
        self._edition = 0
        self._failed_move = self._save_fault = ""
        self._warned_of_loss = False

    # Opening and closing

    def open(self, saved: SavedMatch) -> None:
        """Put a match on the table, in place of any other."""
        if self.saved:
            self.saved.file.close()
        self.saved, self._questions, self._save_fault = saved, Questions(), ""
        self._spin_rules = SpinRules(saved.match, self._clock)
        self._edition += 1
        saved.match.timeline.news.clear()
        self.journal.add(Opened(saved.file.name))
        if saved.warning:
            self.journal.add(Told(saved.warning))
        self._settle()

    def may_leave(self) -> bool:
        """A game that is not on disk is given up only when that is asked twice running."""
        if self.saved is None or self.saved.is_on_disk():
            return True
        self._warned_of_loss = not self._warned_of_loss
        if self._warned_of_loss:
            self.journal.add(
                Told("The latest moves are not saved. Free some space, or do that again to lose them.")
            )
        return not self._warned_of_loss

    def close(self) -> None:
        self.consoles.hub.stop()
        if self.saved:
            self.saved.file.close()

    # What screens may know

    @property
    def busy(self) -> bool:
        """Whether something is on its way that needs nobody: a bot's move, a hint or a virtual spin."""
        return self.consoles.flicked or any(each.token in self._thinkers.at_work for each in self._questions)

    @property
    def bot_is_thinking(self) -> bool:
        return bool(self.saved and self._bots_question()) and not self.stuck

    @property
    def stuck(self) -> bool:
        """Whether a bot's move has failed. It is not tried again until the table changes something."""
        return self._questions.find(self._failed_move) is not None

    @property
    def status(self) -> Status | None:
        return describe.status_of(self.saved, self._edition) if self.saved else None

    @property
    def save_path(self) -> Path | None:
        return self.saved.file.path if self.saved else None

    @property
    def log(self) -> Sequence[Line]:
        return self.saved.match.timeline.log if self.saved else ()

    def prompts(self, seats: Collection[int]) -> list[Prompt]:
        """What these seats may answer, the most pressing first."""
        if asked := [each for each in self._questions if any(self._may_answer(seat, each) for seat in seats)]:
            with self._engine_faults_told():
                return [question.prompt for question in asked]
        return []

    def view(self, seat: int | None) -> View:
        with self._engine_faults_told():
            return self._match.engine.view(self._match.game, seat)
        return View("The game cannot be shown")

    def preview(self, seat: int, token: str, draft: Draft) -> Preview:
        try:
            with self._match.engine_at_work():
                return describe.preview_of(self._question(seat, token).request, draft)
        except SpinnerError as error:
            return Preview(str(error))

    @contextmanager
    def _engine_faults_told(self) -> Iterator[None]:
        try:
            with self._match.engine_at_work():
                yield
        except SpinnerError as error:
            if not any(
                entry.event == Told(str(error)) for entry in self.journal.after(self.journal.latest - 2)
            ):
                self.journal.add(Told(str(error)))

    # The queue

    def post(self, item: ConsoleEvent | Thought) -> None:
        """Safe to call from any thread."""
        self._queue.put(item)
        self.wake()

    def work(self) -> None:
        """Deal with all that is queued."""
        while not self._queue.empty():
            item = self._queue.get()
            try:
                if isinstance(item, Thought):
                    self._take_thought(item)
                else:
                    self._hear(item)
            except SpinnerError as error:
                self.journal.add(Told(str(error)))
            if not isinstance(item, Turning):
                self._settle()

    def send(self, command: Command) -> None:
        """Raises SpinnerError, with nothing changed, if the command is refused."""
        self.work()
        try:
            self._obey(command)
        finally:
            self._settle()
        self._warned_of_loss = False

    # Commands

    @property
    def _match(self) -> Match:
        return self._open_match.match

    @property
    def _open_match(self) -> SavedMatch:
        if self.saved is None:
            raise SpinnerError("No game is open.")
        return self.saved

    def _may_answer(self, seat: int, question: Question) -> bool:
        """Any person may answer what is put to nobody in particular, and may spin for a bot."""
        if not (question.dialogue or self._match.needs_person(question.request)):
            return False
        return seat == question.seat or question.seat not in self._match.people

    def _question(self, seat: int, token: str) -> Question:
        if (question := self._questions.find(token)) is None:
            raise SpinnerError(STALE)
        if not self._may_answer(seat, question):
            raise SpinnerError("That is for another player to answer.")
        return question

    def _obey(self, command: Command) -> None:
        match command:
            case Reply(seat, token, answer):
                question = self._question(seat, token)
                if question.dialogue:
                    self._questions.answer_dialogue(question, question.dialogue, answer)
                elif question.thrown:
                    self._type_dice(question.thrown, str(answer))
                else:
                    self._match.answer(question.request, answer)
                self._questions.spend(question)
            case TypeFace(seat, token, face):
                question = self._question(seat, token)
                if not question.thrown or question.thrown.method == "typed" or face not in range(1, 7):
                    raise SpinnerError("That needs a throw that takes a face from 1 to 6.")
                self.journal.add(Spun("", face, None))
                self._match.spin(question.thrown, face, typed=True)
                self._questions.spend(question)
            case AskHint(seat, token):
                self._hint(self._question(seat, token))
            case Use():
                self._use(command)
            case Back(seat):
                self._questions.leave_dialogues(seat)
            case Attend(seats, looking):
                self._elsewhere = (
                    self._elsewhere.difference(seats) if looking else self._elsewhere.union(seats)
                )
            case Flick():
                self.consoles.flick()

    def _type_dice(self, thrown: OpenThrow, text: str) -> None:
        if thrown.method != "typed" and not thrown.kept:
            raise SpinnerError("This throw is settled by a spin, or by a face from 1 to 6.")
        self._match.type_dice(thrown, text)

    def _hint(self, question: Question) -> None:
        if not self._match.engine.allows_bots(self._match.setup.options):
            raise SpinnerError("There are no hints in this game, since the app cannot see the table.")
        if question.dialogue or question.thrown:
            raise SpinnerError("A hint needs a choice to be open.")
        self._thinkers.start(self._match, question)

    def _use(self, command: Use) -> None:
        saved, seat = self._open_match, command.seat
        if seat != ANYONE and seat not in range(len(saved.match.setup.names)):
            raise SpinnerError("There is no such seat at this table.")
        if command.power in ("undo", "redo", "rematch") and command.edition != self._edition:
            raise SpinnerError("The game has moved on. Look again first.")
        consoles = {key: link.via for key, link in self.consoles.real.items()}
        reach = dialogues.Reach(saved, consoles, lambda: self.open(saved.rematch()))
        self._questions.begin(seat, dialogues.POWERS[command.power](reach, seat))

    # Spins and thoughts

    def _hear(self, event: ConsoleEvent) -> None:
        if news := self.consoles.hear(event):
            self.journal.add(news)
        self.on_console(event)
        if isinstance(event, Turning) and self._spin_rules:
            self._spin_rules.rotor_turns()
        elif isinstance(event, Result | Void):
            self._take_spin(event)

    def _take_spin(self, spin: Result | Void) -> None:
        rules, console = self._spin_rules, None if spin.console == self.consoles.virtual else spin.console
        thrown = rules.throw_for(console, spin.began) if rules else NO_THROW
        if isinstance(spin, Void):
            self.journal.add(Voided(spin.console, spin.advice))
        else:
            self.journal.add(
                Spun(spin.console, spin.face, spin.angle, thrown if isinstance(thrown, str) else "")
            )
        if rules and not isinstance(thrown, str):
            self._questions.leave_dialogues(thrown.request.seat)
            self._warned_of_loss = False
            if isinstance(spin, Void):
                rules.void(thrown, spin)
            else:
                self._match.spin(thrown, spin.face)

    def _bots_question(self) -> Question | None:
        """Bots wait for a dialogue, for someone to look, and after an undo, which their move would make final."""
        match = self._match
        if self._questions.in_dialogue or self._elsewhere.issuperset(range(len(match.setup.names))):
            return None
        if match.timeline.undone and any(map(match.needs_person, match.requests)):
            return None
        return next((each for each in self._questions if not match.needs_person(each.request)), None)

    def _take_thought(self, thought: Thought) -> None:
        self._thinkers.at_work.discard(thought.token)
        if (question := self._questions.find(thought.token)) is None:
            return
        if question.seat in self._match.people and thought.answer is not None:
            self.journal.add(Hinted(thought.token, thought.answer, thought.reason), question.seat)
        elif question is self._bots_question() and thought.game is self._match.game:
            self._failed_move = thought.token  # If this raises, trying again would only do so for ever.
            if question.thrown:
                self._match.spin_unaided(question.thrown)
            elif thought.answer is None:
                raise SpinnerError("The bot can find no move. Undo, or correct the game.")
            else:
                if thought.failed:
                    self._match.timeline.note(thought.reason)
                self._match.answer(question.request, thought.answer)
            self._questions.spend(question)

    # After anything

    def _settle(self) -> None:
        """Put what has happened in the journal, and bring the questions, the spins and the bots up to date."""
        if not (self.saved and self._spin_rules):
            return
        match, fault = self.saved.match, self.saved.file.fault
        while match.timeline.news:
            news = match.timeline.news.popleft()
            if isinstance(news, Line):
                self.journal.add(Logged(news))
            elif isinstance(news, Settled):
                with self._engine_faults_told():
                    self.journal.add(describe.thrown_of(news))
            else:
                self.journal.add(Moved(news.how, news.moment.number, news.moment.revealed))
                self._edition, self._failed_move = self._edition + 1, ""
                self._questions.drop_consents()
                if news.how != "move":
                    self._questions.spend_all()
                    self._spin_rules.reopen_throws()
        if fault and not self._save_fault:
            self.journal.add(Told(f"This game is not being saved. {fault}"))
        self._save_fault = fault
        self._questions.follow(match)
        self._spin_rules.follow(self._elsewhere | self._questions.seats_in_dialogue(match))
        if (question := self._bots_question()) and question.token != self._failed_move:
            self._thinkers.start(match, question)
