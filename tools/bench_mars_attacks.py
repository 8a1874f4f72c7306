"""The engine's share of one key press in a 100-point game of Mars Attacks, against the screen's 50 ms.

A key press is the answer applied, the next requests with their odds and words, and the view. The baseline is the
same press in the 40-point game, on a mat a quarter of the size. Each game starts with a new engine, so the worst
press includes tracing lines of sight for the first time.
"""

import argparse
import statistics
import time
from random import Random

from spinner.dice import odds
from spinner.engine import Choice, Roll
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.mars_attacks import MarsAttacks


def presses(scenario: str, seed: int) -> list[float]:
    """The milliseconds of CPU for each press in a game between two quick bots, whose thinking is not counted."""
    engine, adviser, rng = MarsAttacks(), MarsAttacks(), Random(seed)
    setup = agree(engine, (), {"scenario": scenario})
    game, twin, times = engine.start(setup)[0], adviser.start(setup)[0], []
    while not game.end:
        asked = adviser.requests(twin)[0]
        advice = None if isinstance(asked, CHANCE) else adviser.quick(twin, asked, rng)
        answer = advice.answer if advice else random_answer(asked, rng)
        twin, _ = adviser.apply(twin, asked, answer)
        began = time.process_time()
        game, _ = engine.apply(game, engine.requests(game)[0], answer)
        for request in engine.requests(game):
            if isinstance(request, Roll) and request.judge:
                odds(request.throw, request.judge)
            elif isinstance(request, Choice):
                list(request.options)
        engine.view(game, None)
        times.append(1000 * (time.process_time() - began))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="games to time key presses in (default: 3)")
    games = parser.parse_args().games
    print(f"{'':<11}{'presses':>8}{'median':>10}{'99th':>10}{'worst':>10}")
    for scenario in ("40-points", "100-points"):
        times = [each for seed in range(games) for each in presses(scenario, seed)]
        figures = statistics.median(times), statistics.quantiles(times, n=100)[98], max(times)
        shown = "".join(f"{figure:>7.1f} ms" for figure in figures)
        print(f"{scenario:<11}{len(times):>8}{shown}")


if __name__ == "__main__":
    main()
