"""How often one bot beats another, from both seats, with 95% intervals.

    .venv/bin/python tools/bench_bots.py [GAME ...] [--bots strong,quick] [--games N] [--option ID=VALUE]

Besides the app's bots there is `first`, a player who takes the first attack that is offered and is otherwise `quick`.
A draw counts as half a win. Bots do their fixed amount of work, so a seed repeats.
"""

import argparse
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from random import Random
from time import process_time
from typing import Any

from spinner.cli.game_options import add_option_flag, chosen_options
from spinner.engine import Advice, Bot, Choice, Engine, Game, Options, Request
from spinner.engine.agree import agree
from spinner.engine.bots import QuickBot
from spinner.play.bots import hire
from spinner.play.lab import batch
from spinner.play.lab.estimates import share
from spinner.play.lab.simulate import engine_for, play_out, winner

GAMES = ["micro-universe", "battle-for-the-universe", "dnd-miniatures", "mars-attacks"]
ATTACKS = ("Attack", "Shoot", "Charge", "Fight", "Throw")


class FirstAttack(QuickBot[Game]):
    def advise(self, game: Game, request: Request, rng: Random, seconds: float | None) -> Advice:
        for option in request.options if isinstance(request, Choice) else ():
            if option.label.rpartition("% ")[2].startswith(ATTACKS):  # A label may lead with its chance.
                return Advice(option.id, "It comes first.")
        return super().advise(game, request, rng, seconds)


class Timed(Bot[Game]):
    """Counts a bot's moves by the thousandths of a CPU second that they took."""

    def __init__(self, name: str, engine: Engine[Any], counts: batch.Counts) -> None:
        super().__init__(engine)
        self._bot, self._counts = FirstAttack(engine) if name == "first" else hire(name, engine), counts

    def advise(self, game: Game, request: Request, rng: Random, seconds: float | None) -> Advice:
        # However much a bot draws, the game's own luck moves on by one number.
        own, began = Random(rng.random()), process_time()
        advice = self._bot.advise(game, request, own, seconds)
        self._counts["move", round((process_time() - began) * 1000)] += 1
        return advice


@dataclass(frozen=True)
class Duel:
    """Counts the first bot's half-wins in each seat, and the times of its moves."""

    engine_id: str
    options: Options
    bots: tuple[str, ...]
    seed: int

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        engine, seat, counts = engine_for(self.engine_id), number % 2, batch.Counts()
        bots = [Timed(self.bots[0], engine, counts), Timed(self.bots[1], engine, batch.Counts())]
        setup, rng = agree(engine, options=self.options), Random(f"{self.seed}/{number}")
        game, _ = play_out(engine, setup, bots[:: -1 if seat else 1], rng)
        return {**counts, ("halves", seat): {seat: 2, None: 1}.get(winner(game), 0)}


def report(duel: Duel, games: int, workers: int) -> str:
    """`games` are played from each seat."""
    counts = batch.run(duel, 2 * games, workers)
    first, second = counts["halves", 0] / 2, counts["halves", 1] / 2
    shares = share(first, games), share(second, games), share(first + second, 2 * games)
    moves = {ms: times for (kind, ms), times in counts.items() if kind == "move"}
    mean = sum(ms * times for ms, times in moves.items()) / sum(moves.values())
    cells = [f"{value:.1%} ({low:.0%}-{high:.0%})" for value, low, high in shares]
    return " | ".join(
        [duel.engine_id, " v ".join(duel.bots), str(games), *cells, f"{mean:.0f} ms", f"{max(moves)} ms"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engines", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--bots", default="strong,quick", metavar="A,B")
    parser.add_argument("--games", type=int, default=100, help="from each seat")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=batch.cores())
    add_option_flag(parser)
    args = parser.parse_args()
    print("game | bots | games a seat | first seat | second seat | both | mean move | slowest move")
    for engine_id in args.engines:
        duel = Duel(engine_id, chosen_options(args), tuple(args.bots.split(",")), args.seed)
        print(report(duel, args.games, args.workers), flush=True)


if __name__ == "__main__":
    main()
