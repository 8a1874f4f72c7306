"""One match on the host: it checks each command against its seat and token, and tells the journal the upshot."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from spinner.device.events import Result, Void
from spinner.engine import Game, View
from spinner.errors import SpinnerError
from spinner.hosting import describe, dialogues
from spinner.hosting.bots import Bots, Thought
from spinner.hosting.commands import ANYONE, AskHint, Back, Pencil, Reply, SeatCommand, TypeFace, Use
from spinner.hosting.events import Announced, Hinted, Journal, Logged, Moved, Spun, Told
from spinner.hosting.prompts import Draft, Preview, Prompt
from spinner.hosting.questions import Question, Questions
from spinner.hosting.spin_rules import SpinRules
from spinner.play.saved_match import SavedMatch
from spinner.play.throwing import Settled
from spinner.play.timeline import Line, Shift


class HostedMatch:
    """`edition` is the number of the journal's entry for the last move, undo or redo."""

    def __init__(
        self,
        reach: dialogues.Reach,
        journal: Journal,
        post: Callable[[Thought], None],
        pace: float,
        clock: Callable[[], float],
    ) -> None:
        self.saved: SavedMatch = reach.saved
        self._match, self._reach, self._journal = reach.match, reach, journal
        self._questions = Questions()
        self.spin_rules = SpinRules(self._match, clock)
        self.bots = Bots(self._match, self._questions, post, pace)
        self.edition = journal.latest
        self._views: dict[int | None, tuple[Game, View]] = {}
        self._offered_consoles = False
        self._save_fault = self._engine_fault = ""
        self._match.timeline.news.clear()

    # What seats may know

    def prompts(self, seats: Collection[int]) -> list[Prompt]:
        asked = [each for each in self._questions if any(self._may_answer(seat, each) for seat in seats)]
        with self._engine_faults_told():
            return [question.prompt for question in asked]
        return []

    def view(self, seat: int | None) -> View:
        """Each is worked out once a move, however many screens show it."""
        game = self._match.game
        with self._engine_faults_told():
            if seat not in self._views or self._views[seat][0] is not game:
                self._views[seat] = game, self._match.engine.view(game, seat)
            return self._views[seat][1]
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
            if str(error) != self._engine_fault:
                self._engine_fault = str(error)
                self._journal.add(Told(self._engine_fault))

    # Commands

    def _may_answer(self, seat: int, question: Question) -> bool:
        """Any person may answer what is put to nobody in particular, and may spin for a bot."""
        if not (question.dialogue or self._match.needs_person(question.request)):
            return False
        return seat == question.seat or question.request.for_anyone or question.seat not in self._match.people

    def _question(self, seat: int, token: str) -> Question:
        if (question := self._questions.find(token)) is None:
            raise SpinnerError("That is no longer what is asked. Look again and choose.")
        if not self._may_answer(seat, question):
            raise SpinnerError("That is for another player to answer.")
        return question

    def obey(self, command: SeatCommand) -> None:
        match command:
            case Reply():
                self._reply(self._question(command.seat, command.token), command)
            case TypeFace(seat, token, face):
                self._type_face(self._question(seat, token), face)
            case Pencil(seat, token, text):
                self.spin_rules.pencil(self._question(seat, token).seat, token, text)
            case AskHint() if self._match.dealer.awaited:
                raise SpinnerError("Any word will do, as long as it is your own.")
            case AskHint(seat, token):
                self.bots.hint(self._question(seat, token))
            case Use():
                self._use(command)
            case Back(seat):
                self._questions.leave_dialogues(seat)

    def _reply(self, question: Question, reply: Reply) -> None:
        if question.dialogue:
            self._questions.answer_dialogue(question, question.dialogue, reply.answer)
        elif thrown := question.thrown:
            if thrown.method != "typed" and not thrown.kept:
                raise SpinnerError("This throw is settled by a spin, or by a face from 1 to 6.")
            self._match.type_dice(thrown, str(reply.answer))
        elif question.beside_throw and self.spin_rules.is_being_spun(question.seat):
            raise SpinnerError("The console is turning. Let it stop first.")
        else:
            self._match.answer(question.request, reply.answer)
        self._questions.spend(question)

    def _type_face(self, question: Question, face: int) -> None:
        if not question.thrown or question.thrown.method == "typed" or face not in range(1, 7):
            raise SpinnerError("That needs a throw that takes a face from 1 to 6.")
        self._match.spin(question.thrown, face, typed=True)
        self._journal.add(Spun("", face, None))
        self._questions.spend(question)

    def _use(self, command: Use) -> None:
        if command.seat != ANYONE and command.seat not in range(len(self._match.setup.names)):
            raise SpinnerError("There is no such seat at this table.")
        if command.power in ("undo", "redo", "rematch") and command.edition != self.edition:
            raise SpinnerError("The game has moved on. Look again first.")
        self._questions.begin(command.seat, dialogues.POWERS[command.power](self._reach, command.seat))

    # What comes by itself

    def take_spin(self, spin: Result | Void, console: str | int) -> str:
        """Returns why it was idle, or nothing if it counted. `console` is as for `SpinRules.throw_for`."""
        thrown = self.spin_rules.throw_for(console, spin.began)
        if isinstance(thrown, str):
            return thrown
        self._questions.leave_dialogues(thrown.request.seat)
        if isinstance(spin, Void):
            self.spin_rules.void(thrown, spin)
            return ""
        return self.spin_rules.settle(thrown, spin, self._questions, virtual=isinstance(console, int))

    def aim(self, seat: int) -> int | None:
        return self.spin_rules.aim(seat, self._questions)

    def offer_own_consoles(self) -> None:
        """Said once, when there are first several consoles and several people to share them."""
        match, consoles = self._match, self._reach.consoles.real
        if (
            len(consoles) > 1
            and len(match.people) > 1
            and not (match.rules.consoles or self._offered_consoles)
        ):
            self._offered_consoles = True
            self._journal.add(
                Told("For a console each, use the table's menu: Give a player a console.", fault=False)
            )

    def take_thought(self, thought: Thought) -> None:
        question = self._questions.find(thought.token)
        if question and question.seat in self._match.people and thought.answer is not None:
            self._journal.add(Hinted(thought.token, thought.answer, thought.reason), question.seat)
        self.bots.take(thought)

    # After anything

    def catch_up(self, elsewhere: set[int], on_phones: Collection[int]) -> None:
        """Put what has happened in the journal, and bring the questions, the spins and the bots up to date."""
        match, fault, large = self._match, self.saved.file.fault, ""
        while match.timeline.news:
            news = match.timeline.news.popleft()
            if isinstance(news, Line):
                self._journal.add(Logged(news))
            elif isinstance(news, Settled):
                with self._engine_faults_told():
                    self._journal.add(thrown := describe.thrown_of(news))
                    large = large or ", ".join(filter(None, (thrown.caption, thrown.verdict)))
            else:
                self._shifted(news)
                large = news.large
        if large:
            self._journal.add(Announced(large))
        if fault and not self._save_fault:
            self._journal.add(Told(f"This game is not being saved. {fault}"))
        self._save_fault = fault
        self._questions.follow(match)
        self.spin_rules.follow(elsewhere | self._questions.seats_in_dialogue(match))
        unwatched = elsewhere.issuperset(range(len(match.setup.names)))
        self.bots.follow(held_up=unwatched or self._questions.hold_up_bots(on_phones))

    def _shifted(self, shift: Shift) -> None:
        self._journal.add(Moved(shift.how, shift.moment.number, shift.moment.revealed))
        self.edition = self._journal.latest
        self._questions.drop_consents()
        if shift.how != "move":
            self._questions.spend_all()
            self.spin_rules.reopen_throws()
