"""When bots move, and hints. Each is worked out on a thread of its own, and comes back through the host's queue."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from threading import Lock, Thread
from typing import Any

from spinner.engine import Advice, Answer, Bot, Game
from spinner.engine.chance import random_answer
from spinner.errors import SpinnerError
from spinner.hosting.questions import Question, Questions
from spinner.play.bots import advise, hire
from spinner.play.match import Match

THINKING_SECONDS = 0.8


@dataclass(frozen=True)
class Thought:
    """An answer to the question with this token, in this game. A bot's throw needs none."""

    token: str
    game: Game
    answer: Answer | None = None
    reason: str = ""
    failed: bool = False


class Bots:
    """`due` is the question that a bot is to answer now."""

    def __init__(
        self, match: Match, questions: Questions, post: Callable[[Thought], None], pace: float
    ) -> None:
        """`pace` is the least time that a bot's move takes, in seconds, so that people can follow it."""
        self._match, self._questions, self._post, self._pace = match, questions, post, pace
        self.due: Question | None = None
        self._at_work: set[str] = set()
        self._failed_in: Game | None = None
        self._hired: dict[int, Bot[Any]] = {}
        self._seed = Random().getrandbits(128)
        self._one_at_a_time = [Lock() for _ in match.setup.names]

    @property
    def thinking(self) -> bool:
        """Whether a move or a hint is on its way for a question that is still open."""
        return any(question.token in self._at_work for question in self._questions)

    @property
    def stuck(self) -> bool:
        """Whether a bot's move has failed. It is not tried again until the game changes."""
        return self._failed_in is self._match.game

    def follow(self, *, held_up: bool) -> None:
        """Bots also wait after an undo, which their move would make final."""
        match = self._match
        may_redo = match.timeline.undone and any(map(match.needs_person, match.requests))
        self.due = None
        if not (held_up or may_redo or self.stuck):
            self.due = next((each for each in self._questions if not match.needs_person(each.request)), None)
        if self.due:
            # A throw waits longer, since the one before it is still being read.
            self._think(self.due, self._pace * (3 if self.due.thrown and match.settled else 1))

    def hint(self, question: Question) -> None:
        if not self._match.engine.allows_bots(self._match.setup.options):
            raise SpinnerError("There are no hints in this game, since the app cannot see the table.")
        if question.dialogue or question.thrown:
            raise SpinnerError("A hint needs a choice to be open.")
        self._think(question, 0)

    def take(self, thought: Thought) -> None:
        """Make the move, if it is a bot's and the game has not passed it by."""
        self._at_work.discard(thought.token)
        match, question = self._match, self.due
        if not (question and question.token == thought.token and thought.game is match.game):
            return
        self._failed_in = match.game  # It stays so only if the move raises.
        if question.thrown:
            match.spin_unaided(question.thrown)
        elif thought.answer is None:
            raise SpinnerError("The bot can find no move. Undo, or correct the game.")
        else:
            if thought.failed:
                match.timeline.note(thought.reason)
            match.answer(question.request, thought.answer)
        self._failed_in = None
        self._questions.spend(question)

    def _advise(self, game: Game, question: Question) -> Advice:
        """Each seat has one bot for the whole game. A person's gives the hints.

        A bot may mix its answers, so a question has one seed: asking twice must not bring opposite advice.
        """
        match, request, seat = self._match, question.request, question.request.seat
        rng = Random(f"{self._seed}/{question.token}")
        with self._one_at_a_time[seat]:
            if seat not in self._hired:
                self._hired[seat] = hire(match.rules.bots.get(seat, "strong"), match.engine)
            return advise(self._hired[seat], game, request, rng, THINKING_SECONDS)

    def _think(self, question: Question, least_seconds: float) -> None:
        if question.token in self._at_work:
            return
        self._at_work.add(question.token)
        game, request = self._match.game, question.request

        def answer() -> Thought:
            try:
                advice = self._advise(game, question)
                if refusal := request.refusal(advice.answer):
                    raise ValueError(refusal)
            except Exception as error:  # noqa: BLE001 - A plug-in's bot can fail in any way.
                fault = f"The bot failed ({type(error).__name__}: {error}) and picked at random."
                return Thought(question.token, game, random_answer(request, Random()), fault, failed=True)
            return Thought(question.token, game, *advice)

        def work() -> None:
            due, thought = time.monotonic() + least_seconds, Thought(question.token, game)
            # With no legal answer at all, even a random one fails. The host then says so.
            with suppress(Exception):
                thought = thought if question.thrown else answer()
            time.sleep(max(0.0, due - time.monotonic()))
            self._post(thought)

        Thread(target=work, daemon=True, name="spinner-bot").start()
