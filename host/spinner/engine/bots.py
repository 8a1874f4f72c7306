"""The interface of an opponent, and the two that need nothing but an engine."""

from abc import ABC, abstractmethod
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from spinner.engine.chance import random_answer
from spinner.engine.requests import Answer, Request
from spinner.engine.state import G

if TYPE_CHECKING:
    from spinner.engine.base import Engine


class Advice(NamedTuple):
    """`reason` is read as a hint, so it speaks of the game."""

    answer: Answer
    reason: str


class Bot(ABC, Generic[G]):
    """Plays one seat of one game, and may keep what it has worked out.

    An undo or a correction can come between two calls, so check a kept plan against the game.
    """

    def __init__(self, engine: "Engine[G]") -> None:
        self.engine = engine

    @classmethod
    def plays(cls, engine: "Engine[Any]") -> bool:
        """Whether a bot from a package of its own is offered in this game."""
        return True

    @abstractmethod
    def advise(self, game: G, request: Request, rng: Random, seconds: float | None) -> Advice:
        """A legal answer to a player's request. `game` is a guess, never the true state.

        Take at most `seconds`. Without them, do a fixed amount of work, so that a seed repeats.
        """


class RandomBot(Bot[G]):
    def advise(self, game: G, request: Request, rng: Random, seconds: float | None) -> Advice:
        return Advice(random_answer(request, rng), "It was picked at random.")


class QuickBot(Bot[G]):
    """The engine's rule of thumb."""

    def advise(self, game: G, request: Request, rng: Random, seconds: float | None) -> Advice:
        advice = self.engine.quick(game, request, rng)
        return advice or Advice(random_answer(request, rng), "No answer stands out.")
