"""Bots' moves and hints. Each is worked out on a thread of its own, and comes back through the host's queue."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from threading import Thread

from spinner.engine import Answer, Game, Roll
from spinner.engine.chance import random_answer
from spinner.hosting.questions import Question
from spinner.play.bots import advise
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


class Thinkers:
    def __init__(self, post: Callable[[Thought], None], pace: float) -> None:
        """`pace` is the least time that a bot's move takes, in seconds, so that people can follow it."""
        self._post, self._pace = post, pace
        self.at_work: set[str] = set()

    def start(self, match: Match, question: Question) -> None:
        """For a person's question this is a hint. Nothing happens if it is being thought about already."""
        if question.token in self.at_work:
            return
        self.at_work.add(question.token)
        engine, game, request = match.engine, match.game, question.request
        bot = match.rules.bots.get(request.seat)
        # A throw waits longer, since the one before it is still being read.
        least = self._pace * (3 if isinstance(request, Roll) and match.settled else 1) if bot else 0

        def think() -> Thought:
            try:
                advice = advise(bot or "strong", engine, game, request, Random(), seconds=THINKING_SECONDS)
                if refusal := request.refusal(advice.answer):
                    raise ValueError(refusal)
            except Exception as error:  # noqa: BLE001 - A plug-in's bot can fail in any way.
                fault = f"The bot failed ({type(error).__name__}: {error}) and picked at random."
                return Thought(question.token, game, random_answer(request, Random()), fault, failed=True)
            return Thought(question.token, game, *advice)

        def work() -> None:
            due, thought = time.monotonic() + least, Thought(question.token, game)
            try:
                thought = thought if question.thrown else think()
                time.sleep(max(0.0, due - time.monotonic()))
            finally:
                self._post(thought)

        Thread(target=work, daemon=True, name="spinner-thinker").start()
