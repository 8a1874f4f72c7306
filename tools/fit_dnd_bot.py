"""Which way each weight of D&D Miniatures' `strong` should move.

    .venv/bin/python tools/fit_dnd_bot.py [--games N] [--seed N]

In each game every weight is either halved or doubled at random, and that bot meets `quick` or `strong` as it stands.
So every game bears on every weight. The luck of the dice is taken out of each result, which cuts the games needed:
for each attack and save, how much better the game then stands than it would on average.
"""

import argparse
from collections import defaultdict
from math import exp, sqrt
from random import Random
from statistics import fmean, stdev

from spinner.dice import Outcome
from spinner.engine import Bot, Roll, Setup
from spinner.engine.agree import agree
from spinner.engine.bots import QuickBot
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.dnd_miniatures import DndMiniatures
from spinner.games.dnd_miniatures.state import Skirmish
from spinner.games.dnd_miniatures.tactics.tactician import Tactician
from spinner.games.dnd_miniatures.tactics.weights import USUAL, Weights

ENGINE = DndMiniatures()
SHARES = ("price", "kill", "rout", "pinned", "decoy")
"""These stay below 1, so it is their odds that are halved or doubled."""


def standing(game: Skirmish, seat: int) -> float:
    """A rough chance to win, from the points left on the mat."""
    if game.end:
        return float(seat in game.end.winners) if game.end.winners else 0.5
    left = [0.1, 0.1]
    for figure in game.standing():
        card = game.card(figure)
        left[figure.seat] += (
            card.points * (0.35 + 0.65 * figure.hp / card.hp) * (0.4 if figure.routing else 1)
        )
    return 1 / (1 + exp(-6 * (left[seat] - left[1 - seat]) / sum(left)))


def luck(game: Skirmish, roll: Roll, thrown: Outcome, seat: int) -> float:
    assert roll.judge
    alike = defaultdict(list)
    for face in range(1, 21):
        alike[str(roll.judge(roll.throw.score((face,))))].append(face)
    return sum(
        standing(ENGINE.apply(game, roll, roll.throw.score((faces[0],)))[0], seat)
        * ((thrown.natural in faces) - len(faces) / 20)
        for faces in alike.values()
    )


def result(setup: Setup, bots: dict[int, Bot[Skirmish]], seat: int, rng: Random) -> float:
    (game, _), lucky = ENGINE.start(setup), 0.0
    while not game.end:
        request = ENGINE.requests(game)[0]
        if isinstance(request, CHANCE):
            answer = random_answer(request, rng)
        else:
            answer = bots[request.seat].advise(game, request, rng, None).answer
        if isinstance(request, Roll) and isinstance(answer, Outcome) and request.id in ("attack", "save"):
            lucky += luck(game, request, answer, seat)
        game, _ = ENGINE.apply(game, request, answer)
    return standing(game, seat) - lucky


def varied(signs: list[int]) -> Weights:
    def moved(name: str, value: float, times: float) -> float:
        return value * times / (1 - value + value * times) if name in SHARES else value * times

    return Weights(*map(moved, Weights._fields, USUAL, (2.0**sign for sign in signs)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    args, warbands = parser.parse_args(), ENGINE.library.warbands
    played = defaultdict(list)
    for number in range(args.games):
        rng = Random(f"{args.seed}/{number}")
        signs = [rng.choice((-1, 1)) for _ in USUAL]
        kind = seat, rival, pair = (
            number % 2,
            (QuickBot, Tactician)[number // 2 % 2],
            (0, 0, 2)[number // 4 % 3],
        )
        bots = {seat: Tactician(ENGINE, varied(signs)), 1 - seat: rival(ENGINE)}
        played[kind].append((signs, result(agree(ENGINE, forces=warbands[pair : pair + 2]), bots, seat, rng)))
    rows = []
    for (seat, rival, pair), games in played.items():
        mean = fmean(won for _, won in games)
        rows += [(signs, won - mean) for signs, won in games]
        print(f"Warband {pair + seat + 1} against {rival.__name__}: {mean:.0%}")
    error = 2 * stdev(won for _, won in rows) / sqrt(len(rows))
    print(f"Wins gained by doubling a weight in place of halving it, with a standard error of {error:.1%}")
    for place, (name, value) in enumerate(USUAL._asdict().items()):
        print(f"{name:<16}{value:<8}{2 * fmean(signs[place] * won for signs, won in rows):+.1%}")


if __name__ == "__main__":
    main()
