"""How often one bot beats another, from both seats, with 95% intervals.

    .venv/bin/python tools/bench_bots.py [GAME ...] [--bots strong,quick] [--games N] [--option ID=VALUE]
    .venv/bin/python tools/bench_bots.py micro-universe --bots strong,ismcts --seconds 0.05

Besides the app's bots there are `first`, who takes the first attack that is offered and is otherwise `quick`, and
OpenSpiel's `ismcts` (pip install open-spiel). A draw counts as half a win. Bots do their fixed amount of work, so a
seed repeats, unless both are given `--seconds`. Those are CPU seconds, so a busy machine slows neither.
"""

import argparse
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from random import Random
from time import process_time
from typing import Any
from unittest.mock import patch

from spinner.cli.game_options import add_option_flag, chosen_options
from spinner.engine import Advice, Bot, Choice, Engine, Game, Options, Request, search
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


def player(name: str, engine: Engine[Any]) -> Bot[Any]:
    if name == "ismcts":
        from open_spiel_adapter import Ismcts

        return Ismcts(engine)
    return FirstAttack(engine) if name == "first" else hire(name, engine)


class Timed(Bot[Game]):
    """Gives a bot its seconds, and counts its moves by the thousandths of a CPU second that they took."""

    def __init__(self, bot: Bot[Game], seconds: float | None) -> None:
        super().__init__(bot.engine)
        self.bot, self.moves, self._seconds = bot, batch.Counts(), seconds

    def advise(self, game: Game, request: Request, rng: Random, seconds: float | None) -> Advice:
        # However much a bot draws, the game's own luck moves on by one number.
        own, began = Random(rng.random()), process_time()
        advice = self.bot.advise(game, request, own, self._seconds)
        self.moves[round((process_time() - began) * 1000)] += 1
        return advice


@dataclass(frozen=True)
class Duel:
    """Counts the first bot's half-wins in each seat, and the work of both."""

    engine_id: str
    options: Options
    bots: tuple[str, ...]
    seconds: float | None
    seed: int

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        engine, seat = engine_for(self.engine_id), number % 2
        bots = [Timed(player(name, engine), self.seconds) for name in self.bots]
        setup, rng = agree(engine, options=self.options), Random(f"{self.seed}/{number}")
        with patch.object(search, "monotonic", process_time):
            game, _ = play_out(engine, setup, bots[:: -1 if seat else 1], rng)
        return {
            **{(side, ms): times for side, bot in enumerate(bots) for ms, times in bot.moves.items()},
            ("halves", seat): {seat: 2, None: 1}.get(winner(game), 0),
            ("simulations", 1): getattr(bots[1].bot, "simulations", 0),
        }


def report(duel: Duel, games: int, workers: int) -> str:
    """`games` are played from each seat."""
    counts = batch.run(duel, 2 * games, workers)
    first, second = counts["halves", 0] / 2, counts["halves", 1] / 2
    shares = share(first, games), share(second, games), share(first + second, 2 * games)
    cells = [f"{value:.1%} ({low:.0%}-{high:.0%})" for value, low, high in shares]
    for side in (0, 1):
        moves = [ms for (whose, ms), times in counts.items() if whose == side for _ in range(times)]
        cells.append(f"{sum(moves) / len(moves):.0f}, {max(moves)} ms")
    if simulations := counts["simulations", 1]:
        cells.append(f"{simulations / len(moves):.0f} simulations a move")
    return " | ".join([duel.engine_id, " v ".join(duel.bots), str(games), *cells])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engines", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--bots", default="strong,quick", metavar="A,B")
    parser.add_argument("--games", type=int, default=100, help="from each seat")
    parser.add_argument("--seconds", type=float, help="of a move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=batch.cores())
    add_option_flag(parser)
    args = parser.parse_args()
    print("game | bots | games a seat | first seat | second seat | both | mean and slowest move of each")
    for engine_id in args.engines:
        duel = Duel(engine_id, chosen_options(args), tuple(args.bots.split(",")), args.seconds, args.seed)
        print(report(duel, args.games, args.workers), flush=True)


if __name__ == "__main__":
    main()
