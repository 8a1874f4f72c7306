"""How often `spinner fairness` flags a fair console, and how many spins expose a biased one.

Every simulated console goes through the product's own report. The baseline is the usual method: one
chi-square test of the faces at 5%.
"""

import math
import random
from collections import Counter
from collections.abc import Callable

from spinner.device.fairness import report, stats
from spinner.device.history import Spin
from spinner.intervals import wilson_interval

ANGLES = range(4096)
SPINS = [Spin(0.0, 1 + angle * 6 // 4096, angle) for angle in ANGLES]
Console = Callable[[random.Random, int], list[Spin]]


def weighted(weight: Callable[[Spin], float]) -> Console:
    widths = Counter(spin.face for spin in SPINS)  # 4096 angles do not divide by six.
    weights = [weight(spin) / widths[spin.face] for spin in SPINS]
    return lambda rng, count: rng.choices(SPINS, weights, k=count)


def fair(rng: random.Random, count: int) -> list[Spin]:
    return rng.choices(SPINS, k=count)


def one_face(bias: float) -> Console:
    return weighted(lambda spin: 1 + bias if spin.face == 6 else 1 - bias / 5)


def heavy_side(bias: float) -> Console:
    """A smooth lean towards the middle of face 1, which comes up `bias` more than its share."""
    depth = bias * math.pi / 3
    return weighted(lambda spin: 1 + depth * math.cos(math.tau * (spin.angle / 4096 - 1 / 12)))


def aimed(part: float) -> Console:
    """That part of the spins stops exactly a third of a turn on from the last."""

    def console(rng: random.Random, count: int) -> list[Spin]:
        spins = fair(rng, count)
        for place in range(1, count):
            if rng.random() < part:
                spins[place] = SPINS[(spins[place - 1].angle + 1365) % 4096]
        return spins

    return console


def row(name: str, console: Console, spins: int, trials: int, rng: random.Random) -> None:
    ours = usual = 0
    for _ in range(trials):
        result = report.analyse(console(rng, spins))
        ours += result.verdict == "flagged"
        usual += stats.equal_shares([face.count for face in result.faces]) < 0.05
    low, high = wilson_interval(ours, trials, 0.95)
    print(
        f"{name:<22}{spins:>8,}{trials:>10,}{ours / trials:>9.1%}  ({low:.1%} to {high:.1%})".ljust(70)
        + f"{usual / trials:>8.1%}",
        flush=True,
    )


def repeated_looks(trials: int, rng: random.Random) -> float:
    consoles = (fair(rng, 1000) for _ in range(trials))
    looks = range(100, 1001, 100)
    return sum(any(report.analyse(run[:n]).verdict == "flagged" for n in looks) for run in consoles) / trials


def run(scale: float, seed: int) -> None:
    rng = random.Random(seed)
    print(f"Stated: at most {report.FALSE_ALARMS:.0%} of fair consoles flagged.")
    print(f"Stated: {report.spins_to_expose(0.05):,} spins expose a 5% bias {report.POWER:.0%} of the time.")
    print(f"{'Console':<22}{'Spins':>8}{'Consoles':>10}{'Flagged':>9}  (95% interval)".ljust(70) + "Baseline")
    cases = [
        *(("fair", fair, spins, 20_000) for spins in (30, 90, 300)),
        ("fair", fair, 3000, 5000),
        *(("one face +5%", one_face(0.05), spins, 1000) for spins in (10_000, 33_000)),
        *(("heavy side, +5%", heavy_side(0.05), spins, 1000) for spins in (3000, 12_000)),
        ("one face +50%", one_face(0.5), report.spins_to_expose(0.5), 2000),
        ("1 spin in 10 aimed", aimed(0.1), 600, 2000),
    ]
    for name, console, spins, trials in cases:
        row(name, console, spins, math.ceil(trials * scale), rng)
    ever = repeated_looks(math.ceil(1000 * scale), rng)
    print(f"A fair console tested after every 100 of 1,000 spins is flagged at least once: {ever:.1%}")
