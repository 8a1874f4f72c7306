"""OpenSpiel's own ISMCTS as a bot for the Micro-Universe games, through the engine's public interface.

OpenSpiel sees a sequential game of imperfect information. Choices that are open together are made in turn, and the
adapter throws the dice between two choices, as in OpenSpiel's sampled-stochastic games.
"""

from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from sys import maxsize
from time import process_time
from types import SimpleNamespace
from typing import Any, Self

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from spinner.engine import Advice, Answer, Bot, Choice, Engine, Game, Request, Roll
from spinner.engine.chance import random_answer
from spinner.engine.requests import option_ids

UCT_C = sqrt(2)
"""The exploration constant, for returns from -1 to 1. Half and twice as much score the same against `quick`."""

GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
GAME = SimpleNamespace(get_type=lambda: GAME_TYPE)
"""All that ISMCTS asks of a `pyspiel.Game`."""


def returns(game: Game) -> list[float]:
    assert game.end
    winners = game.end.winners
    return [(seat in winners) - (1 - seat in winners) for seat in (0, 1)]


@dataclass(slots=True)
class State:
    """All that ISMCTS asks of a `pyspiel.State`. An action is an option's place in the open choice.

    `seen` is what each seat has learnt since the search began: the log, and every answer but the other's secrets.
    """

    engine: Engine[Any]
    rng: Random
    game: Game
    request: Request
    seen: tuple[str, ...] = ("", "")

    def get_game(self) -> SimpleNamespace:
        return GAME

    def is_terminal(self) -> bool:
        return self.game.end is not None

    def is_chance_node(self) -> bool:
        return False

    def returns(self) -> list[float]:
        return returns(self.game)

    def current_player(self) -> int:
        return self.request.seat

    def information_state_string(self) -> str:
        return f"{self.seen[self.request.seat]}{self.request.id}"

    def answers(self) -> list[str]:
        assert isinstance(self.request, Choice)
        return [*option_ids(self.request.options)]

    def legal_actions(self, player: int | None = None) -> list[int]:
        return [*range(len(self.answers()))]

    def apply_action(self, action: int) -> None:
        self._apply(self.answers()[action])
        while not self.game.end and isinstance(self.request, Roll):
            self._apply(random_answer(self.request, self.rng))

    def _apply(self, answer: Answer) -> None:
        request = self.request
        self.game, log = self.engine.apply(self.game, request, answer)
        said, lines = f"{request.id} {answer}\n", "".join([f"{event.text}\n" for event in log])
        self.seen = tuple(
            [
                f"{seen}{said * (seat == request.seat or not request.secret)}{lines}"
                for seat, seen in enumerate(self.seen)
            ]
        )
        if not self.game.end:
            self.request = self.engine.requests(self.game)[0]

    def resampled(self) -> Self:
        """The engine's guess: a hidden choice is drawn as `quick` would make it, just as it is for `strong`."""
        return replace(self, game=self.engine.guess(self.game, self.request.seat, self.rng))


class Rollouts(mcts.RandomRolloutEvaluator):
    """One uniformly random game to the end, as OpenSpiel's, but played in the engine with nothing in between."""

    def evaluate(self, state: State) -> list[float]:
        engine, game, request, rng = state.engine, state.game, state.request, state.rng
        while not (game := engine.apply(game, request, random_answer(request, rng))[0]).end:
            request = engine.requests(game)[0]
        return returns(game)


class _TimeUpError(Exception):
    pass


class Ismcts(Bot[Game]):
    """Searches for `seconds` of CPU time, and counts its `simulations`."""

    def __init__(self, engine: Engine[Any]) -> None:
        super().__init__(engine)
        self.simulations = 0

    def advise(self, game: Game, request: Request, rng: Random, seconds: float | None) -> Advice:
        assert seconds is not None
        deadline, root = process_time() + seconds, State(self.engine, rng, game, request)

        def resample(state: State, player: int) -> State:
            """ISMCTS counts simulations and not seconds, so this stops it between two of them."""
            if process_time() > deadline and bot.lookup_node(root).total_visits > 0:
                raise _TimeUpError
            self.simulations += 1
            return state.resampled()

        random_state = np.random.RandomState(np.random.PCG64(rng.getrandbits(32)))
        bot = ismcts.ISMCTSBot(
            GAME, Rollouts(random_state=random_state), UCT_C, maxsize, random_state=random_state
        )
        bot.set_resampler(resample)
        try:
            policy = bot.run_search(root)
        except _TimeUpError:
            policy = bot.get_final_policy(root, bot.lookup_node(root))
        actions, chances = zip(*policy, strict=True)
        return Advice(root.answers()[rng.choices(actions, chances)[0]], "It was tried most often.")
