"""Tune Micro-Universe's prices until the best force that the lab's search finds is as weak as it can be made.

    .venv/bin/python tools/tune_micro_prices.py [--prices-alone] [--average N] [--seed S]

It starts from the printed prices, and prints the figures' lines of `tuned.toml`. Each round searches for the best
forces, and makes their figures dearer and all others cheaper, so that the average price stays the same.
That takes millions of games, so they are played by `micro_model.c`, which needs a C compiler. Check the list on real
games with `spinner balance micro-universe --search --option prices=tuned`.
"""

import argparse
import ctypes
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from spinner.engine import Force
from spinner.engine.agree import agree_options
from spinner.games.micro_universe import MicroUniverse
from spinner.games.micro_universe.price_list import PriceList
from spinner.games.micro_universe.stats import Figure
from spinner.play.lab.experiment import Experiment
from spinner.play.lab.search import climb

FIGURES = MicroUniverse().figures
KIND = {name: kind for kind, name in enumerate(FIGURES)}
SLOTS, FIELD, GAMES = 26, 500, 4000


class Model:
    def __init__(self, firm_defence: bool) -> None:
        with TemporaryDirectory() as folder:
            source, built = Path(__file__).with_name("micro_model.c"), f"{folder}/model.so"
            subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", built, "-lm"], check=True)
            self._library, self._firm_defence = ctypes.CDLL(built), firm_defence
        self._library.play.restype = ctypes.c_double

    def set_prices(self, prices: Mapping[str, int]) -> None:
        rows = [(*_row(figure), prices[name]) for name, figure in FIGURES.items()]
        self._library.set_rules((ctypes.c_int * 9 * len(rows))(*rows), len(rows), self._firm_defence)

    def shares(self, forces: Sequence[Force], field: Sequence[Force], games: int, seed: int) -> list[float]:
        rivals = b"".join(map(_packed, field))
        return [self._library.play(_packed(force), rivals, len(field), games, seed) for force in forces]


def _row(figure: Figure) -> tuple[int, ...]:
    """All but the price of the model's `Figure`."""
    partner, grants = KIND.get(figure.partner, -1), KIND.get(figure.grants_swarm, -1)
    return *figure.stats, figure.companion, partner, figure.swarm, grants


def _packed(force: Force) -> bytes:
    return bytes(KIND[name] for name in force).ljust(SLOTS, b"\xff")


def strongest(
    model: Model, prices: Mapping[str, int], starts: Sequence[Force], games: int, rng: Random
) -> list[tuple[float, Force]]:
    """The best forces at these prices, each with the share of fresh games that it wins against the field."""
    engine = MicroUniverse()
    engine.tuned = PriceList({name: replace(figure, points=prices[name]) for name, figure in FIGURES.items()})
    lab = Experiment(engine.id, agree_options(engine, {"prices": "tuned"}), 0)
    vars(lab)["engine"] = engine
    model.set_prices(prices)
    field = [lab.of_the_field(1, rng) for _ in range(FIELD)]

    def measure(forces: Sequence[Force], games: int) -> list[float]:
        return model.shares(forces, field, games, rng.getrandbits(30))

    best = climb(lab, measure, games, rng, starts)
    return sorted(zip(measure(best, GAMES), best, strict=True), reverse=True)


def tune(model: Model, average: float, rounds: int, rng: Random) -> dict[str, int]:
    exact = {name: float(figure.total) for name, figure in FIGURES.items()}
    tried, known = [], list[Force]()
    for number in range(rounds):
        scale = average * len(exact) / sum(exact.values())
        exact = {name: price * scale for name, price in exact.items()}
        prices = {name: round(price) for name, price in exact.items()}
        found = strongest(model, prices, known[-50:] + rng.sample(known, len(known) // 10), 30_000, rng)
        known += [force for _, force in found]
        tried.append((found[0][0], number, prices))
        report(f"Round {number + 1}", found[:1])
        for share, force in found:
            for name, copies in Counter(force).items():
                exact[name] += (share - 0.5) * copies**0.5 * 3 * 0.1 ** (number / rounds)
    # The lowest results were partly searches that missed something, so those lists face a longer one.
    finals = [
        (strongest(model, prices, known, 150_000, rng), n, prices)
        for _, n, prices in sorted(tried)[: max(1, rounds // 15)]
    ]
    found, number, prices = min(finals)
    report(f"The list of round {number + 1}", found)
    # Figures that play alike, as the two Clockwork Men do, get the higher of their prices.
    alike = {name: _row(figure) for name, figure in FIGURES.items()}
    return {name: max(prices[other] for other in prices if alike[other] == alike[name]) for name in prices}


def report(title: str, found: Sequence[tuple[float, Force]]) -> None:
    for share, force in found:
        units = ", ".join(f"{copies}x {name}" for name, copies in Counter(force).items())
        print(f"{title}: {share:.1%} by {units}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--prices-alone", action="store_true", help="play by the author's rules, without our firm defence"
    )
    parser.add_argument("--average", type=float, default=20, help="a figure's average price; 15.4 as printed")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for name, points in tune(
        Model(not args.prices_alone), args.average, args.rounds, Random(args.seed)
    ).items():
        print(f'"{name}".points = {points}')


if __name__ == "__main__":
    main()
