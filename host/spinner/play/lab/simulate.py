"""Whole games between bots."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from spinner.engine import Bot, Engine, Game, Setup
from spinner.engine.chance import CHANCE, random_answer
from spinner.engine.conformance import MOST_STEPS
from spinner.play.bots import advise, hire
from spinner.play.catalogue import data_folder, load_engine


def engine_for(engine_id: str) -> Engine[Any]:
    """An engine that this process keeps, so that its data files are read once."""
    return _engine(engine_id, data_folder(engine_id))


@cache
def _engine(engine_id: str, folder: Path) -> Engine[Any]:
    return load_engine(engine_id)


def play_out(engine: Engine[Any], setup: Setup, bots: Sequence[Bot[Any]], rng: Random) -> tuple[Game, int]:
    """The last state of one game, and its steps. A game that will not end is left after MOST_STEPS."""
    game, _ = engine.start(setup)
    steps = 0
    while game.end is None and steps < MOST_STEPS:
        request = engine.requests(game)[0]
        if isinstance(request, CHANCE):
            answer = random_answer(request, rng)
        else:
            answer = advise(bots[request.seat], game, request, rng).answer
        game, _ = engine.apply(game, request, answer)
        steps += 1
    return game, steps


def winner(game: Game) -> int | None:
    """None for a draw, a shared win or an unfinished game."""
    return game.end.winners[0] if game.end and len(game.end.winners) == 1 else None


@dataclass(frozen=True)
class Simulation:
    """A job for `batch.run`. It counts each seat's wins under its number, "draws", "unfinished" and "steps"."""

    engine_id: str
    setup: Setup
    bots: tuple[str, ...]
    seed: int

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        engine = engine_for(self.engine_id)
        bots = [hire(bot, engine) for bot in self.bots]
        game, steps = play_out(engine, self.setup, bots, Random(f"{self.seed}/{number}"))
        seat = winner(game)
        return {"draws" if seat is None else seat: 1, "unfinished": game.end is None, "steps": steps}
