"""Battle for the Universe by its standard rules and as the Long War, side by side, with 95% intervals.

    .venv/bin/python tools/bench_battle.py [--quick GAMES] [--strong GAMES] [--seed N]

Each bot plays itself, and then a copy of itself with one bad habit, from both seats in turn. Battles are fought
volley by volley. Resources limit a deployment when the fleets in the hand cost more than the player has.
"""

import argparse
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from statistics import quantiles

from spinner.engine import Answer, Request, Roll, Selection
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.battle_for_the_universe.bot import on_offer
from spinner.games.battle_for_the_universe.state import Universe
from spinner.games.battle_for_the_universe.turn import order_for
from spinner.play.bots import advise, hire
from spinner.play.lab import batch
from spinner.play.lab.estimates import share
from spinner.play.lab.simulate import engine_for

Habit = Callable[[Universe, Request, Random], Answer | None]
"""Gives None where the bot decides as usual."""


def deployment(request: Request) -> Selection | None:
    return request if isinstance(request, Selection) and request.budget is not None else None


def random_galaxy(game: Universe, request: Request, rng: Random) -> Answer | None:
    return game.galaxies[rng.choice(among)].name if (among := on_offer(game, request)) else None


def richest_galaxy(game: Universe, request: Request, rng: Random) -> Answer | None:
    among = [game.galaxies[at] for at in on_offer(game, request)]
    return max(among, key=lambda galaxy: galaxy.war_resources).name if among else None


def all_in(game: Universe, request: Request, rng: Random) -> Answer | None:
    return asked.default if (asked := deployment(request)) else None


def lose_the_first(game: Universe, request: Request, rng: Random) -> Answer | None:
    return order_for(game, request.seat, 0) if deployment(request) and game.turn == 1 else None


HABITS: dict[str, Habit] = {
    "taking galaxies at random": random_galaxy,
    "always taking the richest": richest_galaxy,
    "always spending everything": all_in,
    "giving up the first battle": lose_the_first,
}


@dataclass(frozen=True)
class Duel:
    """The first of the `bots` has the `habit`, and changes seats with each game."""

    long_war: bool
    bots: tuple[str, str]
    seed: int
    habit: Habit | None = None

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        engine, rng, seat = engine_for("battle-for-the-universe"), Random(f"{self.seed}/{number}"), number % 2
        bots = [hire(name, engine) for name in self.bots[:: -1 if seat else 1]]
        game, _ = engine.start(agree(engine, options={"long-war": self.long_war, "battles": "volleys"}))
        counts, results = batch.Counts(), list[str]()
        while not game.end:
            request = engine.requests(game)[0]
            if isinstance(request, CHANCE):
                answer: Answer | None = random_answer(request, rng)
                counts["spins"] += isinstance(request, Roll)
            else:
                answer = self.habit(game, request, rng) if self.habit and request.seat == seat else None
                answer = advise(bots[request.seat], game, request, rng).answer if answer is None else answer
                counts["choices"] += 1
            if asked := deployment(request):
                counts["deployments"] += 1
                counts["limited"] += sum(option.cost for option in asked.options) > game.resources(asked.seat)
                counts["ticks"] += len(set(asked.default) ^ set(answer if isinstance(answer, tuple) else ()))
            assert answer is not None
            game, log = engine.apply(game, request, answer)
            results += [event.text for event in log if event.text.startswith("The battle goes to")]
        [winner] = game.end.winners
        counts.update(
            {"won": winner == seat, "Eloi": winner == 0, ("turns", game.turn): 1, "turns": game.turn}
        )
        counts.update(battles=len(results), unopposed=sum("unopposed" in result for result in results))
        counts.update(fought=bool(results), first=bool(results) and game.names[winner] in results[0])
        return counts


def rate(count: int, total: int) -> str:
    value, low, high = share(count, total)
    return f"{value:.1%} ({low:.0%}-{high:.0%})"


def figures(long_war: bool, games: Mapping[str, int], seed: int, workers: int) -> Iterator[tuple[str, str]]:
    def wins(bots: tuple[str, str], many: int, habit: Habit | None = None) -> str:
        return rate(batch.run(Duel(long_war, bots, seed, habit), many, workers)["won"], many)

    for bot, many in games.items():
        counts = batch.run(Duel(long_war, (bot, bot), seed), many, workers)
        turns = [key[1] for key in counts.elements() if isinstance(key, tuple)]
        deciles, each = quantiles(turns, n=10), counts["turns"]
        yield f"{bot}: the first battle's winner wins", rate(counts["first"], counts["fought"])
        yield f"{bot}: the Eloi win", rate(counts["Eloi"], many)
        yield (
            f"{bot}: median turns (10%-90%), most",
            f"{deciles[4]:.0f} ({deciles[0]:.0f}-{deciles[8]:.0f}), {max(turns)}",
        )
        yield f"{bot}: resources limit a deployment", f"{counts['limited'] / counts['deployments']:.1%}"
        yield f"{bot}: battles unopposed", f"{counts['unopposed'] / counts['battles']:.1%}"
        yield (
            f"{bot}: choices, ticks, spins a turn",
            ", ".join(f"{counts[key] / each:.1f}" for key in ("choices", "ticks", "spins")),
        )
    yield "strong beats quick", wins(("strong", "quick"), 2 * games["strong"])
    for bot, many in games.items():
        for words, habit in HABITS.items():
            yield f"{bot}: wins when {words}", wins((bot, bot), many // 2, habit)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--quick", type=int, default=2000, help="games against itself; half as many with each habit"
    )
    parser.add_argument("--strong", type=int, default=500, help="the same; twice as many against quick")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=batch.cores())
    args = parser.parse_args()
    games = {"quick": args.quick, "strong": args.strong}
    print(f"{'':<46}{'standard':<20}long war")
    for (label, standard), (_, long_war) in zip(
        *(figures(war, games, args.seed, args.workers) for war in (False, True)), strict=True
    ):
        print(f"{label:<46}{standard:<20}{long_war}", flush=True)


if __name__ == "__main__":
    main()
