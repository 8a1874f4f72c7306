"""Our bots against OpenSpiel's ISMCTS in Micro-Universe, with equal time a move, from both seats, with 95% intervals.

    .venv/bin/pip install open-spiel    # For this benchmark only.
    .venv/bin/python tools/bench_ismcts.py [--bots strong,quick,random] [--seconds 0.05] [--games N] [--option ID=VALUE]

Both sides are timed in CPU seconds, so a busy machine slows neither. A draw counts as half a win.
"""

import argparse
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import process_time
from unittest.mock import patch

from open_spiel_adapter import Ismcts

from spinner.cli.game_options import add_option_flag, chosen_options
from spinner.engine import Advice, Bot, Game, Options, Request, search
from spinner.engine.agree import agree
from spinner.play.bots import hire
from spinner.play.lab import batch
from spinner.play.lab.estimates import share
from spinner.play.lab.simulate import engine_for, play_out, winner


class Clocked(Bot[Game]):
    """Gives a bot its seconds, and adds up those that it uses."""

    def __init__(self, bot: Bot[Game], seconds: float) -> None:
        super().__init__(bot.engine)
        self._bot, self._seconds, self.moves, self.microseconds = bot, seconds, 0, 0

    def advise(self, game: Game, request: Request, rng: Random, seconds: float | None) -> Advice:
        # However much a bot draws, the game's own luck moves on by one number.
        own, began = Random(rng.random()), process_time()
        advice = self._bot.advise(game, request, own, self._seconds)
        self.moves += 1
        self.microseconds += round((process_time() - began) * 1e6)
        return advice


@dataclass(frozen=True)
class Duel:
    """Counts our bot's half-wins in each seat, and the work of both sides."""

    engine_id: str
    options: Options
    bot: str
    seconds: float
    uct_c: float
    seed: int

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        engine, seat = engine_for(self.engine_id), number % 2
        peer = Ismcts(engine, self.uct_c)
        bots = [Clocked(bot, self.seconds) for bot in (hire(self.bot, engine), peer)]
        setup, rng = agree(engine, options=self.options), Random(f"{self.seed}/{number}")
        with patch.object(search, "monotonic", process_time):
            game, _ = play_out(engine, setup, bots[:: -1 if seat else 1], rng)
        return {
            ("halves", seat): {seat: 2, None: 1}.get(winner(game), 0),
            "simulations": peer.simulations,
            **{("moves", side): bot.moves for side, bot in enumerate(bots)},
            **{("microseconds", side): bot.microseconds for side, bot in enumerate(bots)},
        }


def report(duel: Duel, games: int, workers: int) -> str:
    """`games` are played from each seat."""
    counts = batch.run(duel, 2 * games, workers)
    first, second = counts["halves", 0] / 2, counts["halves", 1] / 2
    shares = share(first, games), share(second, games), share(first + second, 2 * games)
    cells = [f"{value:.1%} ({low:.0%}-{high:.0%})" for value, low, high in shares]
    times = [f"{counts['microseconds', side] / counts['moves', side] / 1000:.0f} ms" for side in (0, 1)]
    return " | ".join(
        [duel.bot, str(games), *cells, *times, f"{counts['simulations'] / counts['moves', 1]:.0f}"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "game", nargs="?", default="micro-universe", choices=["micro-universe", "micro-universe-basic"]
    )
    parser.add_argument("--bots", default="strong,quick,random", help="each plays ISMCTS")
    parser.add_argument("--seconds", type=float, default=0.05, help="of a move")
    parser.add_argument("--uct-c", type=float, default=sqrt(2), help="ISMCTS's exploration constant")
    parser.add_argument("--games", type=int, default=100, help="from each seat")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=batch.cores())
    add_option_flag(parser)
    args = parser.parse_args()
    print(
        "bot | games a seat | first seat | second seat | both | its mean move | ISMCTS's | simulations a move"
    )
    for bot in args.bots.split(","):
        duel = Duel(args.game, chosen_options(args), bot, args.seconds, args.uct_c, args.seed)
        print(report(duel, args.games, args.workers), flush=True)


if __name__ == "__main__":
    main()
