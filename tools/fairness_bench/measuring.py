"""How near a measurement from the coast comes to the truth. The baseline counts the faces of the same spins.

Errors and margins are those of the worst face, as parts of a fair share.
"""

import time
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from spinner.device.events import Result
from spinner.device.fairness.measurement import Measurement, measure
from spinner.device.fairness.sources import spins_in
from tools.fairness_bench.consoles import KINDS, Console, draw_console, drawn_shares, record, true_shares

TARGET = 0.015
CLEAR, ABSENT = 0.04, 0.01  # A cause that alone moves a face so far must be named, or must not be.


@dataclass(frozen=True)
class Trial:
    kind: str
    console: Console
    found: Measurement
    error: float
    counted_error: float
    sizes: dict[str, float]
    seconds: float

    @property
    def covered(self) -> bool:
        return self.error <= 6 * self.found.faces.margin

    @property
    def named_rightly(self) -> bool:
        blamed = set(self.found.blamed)
        missed = {cause for cause, size in self.sizes.items() if size >= CLEAR} - blamed
        return not missed and all(self.sizes[cause] >= ABSENT for cause in blamed)


def worst(shares, truth=1 / 6) -> float:
    return float(6 * abs(np.array(shares) - truth).max())


def sizes_of_causes(console: Console, ways: list[int]) -> dict[str, float]:
    flat = np.zeros(4096)
    parts = {"sensor": ["error"]}
    parts |= (
        {"felt": ["felt"], "tilt": ["gravity"]}
        if len(set(ways)) > 1
        else {"felt-or-tilt": ["felt", "gravity"]}
    )
    sizes = {}
    for cause, tables in parts.items():
        alone = replace(
            console, **{name: flat for name in ("felt", "gravity", "error") if name not in tables}
        )
        present = any(getattr(console, name).any() for name in tables)
        sizes[cause] = worst(true_shares(alone, ways[0], 5000)) if present else 0.0
    return sizes


def trial(kind: str, spins: int, rng: np.random.Generator) -> Trial:
    console = draw_console(kind, rng)
    first = int(rng.choice([1, -1]))
    ways = [first] * spins if rng.random() < 0.3 else [first, -first] * (spins // 2)
    readings = record(console, ways, rng)
    started = time.process_time()
    coasts = list(spins_in(readings, console.settings))
    found = measure(coasts, console.settings)
    seconds = time.process_time() - started
    truth = np.mean([true_shares(console, way) for way in set(ways)], axis=0)
    faces = [coast.spin.face for coast in coasts if isinstance(coast.spin, Result)]
    counted = np.bincount(faces, minlength=7)[1:] / len(faces)
    errors = worst(found.faces.shares, truth), worst(counted, truth)
    return Trial(kind, console, found, *errors, sizes_of_causes(console, ways), seconds)


def row(name: str, trials: list[Trial]) -> None:
    if not trials:
        return
    errors = [each.error for each in trials]
    figures = [
        np.mean(np.array(errors) <= TARGET),
        np.quantile(errors, 0.9),
        np.median([6 * each.found.faces.margin for each in trials]),
        np.mean([each.covered for each in trials]),
        np.mean([each.named_rightly for each in trials]),
        np.mean([each.found.biased for each in trials]),
        np.quantile([each.counted_error for each in trials], 0.9),
    ]
    print(f"{name:<20}{len(trials):>9}" + "".join(f"{figure:>13.1%}" for figure in figures), flush=True)


def report(trials: list[Trial]) -> None:
    heads = (f"Within {TARGET:.1%}", "9 in 10", "Margin", "Covered", "Cause right", "Biased", "Counting")
    print(f"{'Console':<20}{'Consoles':>9}" + "".join(f"{head:>13}" for head in heads))
    for kind in KINDS:
        row(kind, [each for each in trials if each.kind == kind])
    row("all", trials)
    row("all but fair", [each for each in trials if each.kind != "fair"])
    row("spun one way", [each for each in trials if len(each.found.directions) == 1])
    row("wander under 3%", [each for each in trials if each.console.wander < 0.03])
    row("wander over 3%", [each for each in trials if each.console.wander >= 0.03])
    row("with a clear cause", [each for each in trials if max(each.sizes.values()) >= CLEAR])
    print(f"A measurement takes {np.median([each.seconds for each in trials]):.1f} CPU seconds.")


def run(scale: float, seed: int, spins: int) -> None:
    rngs = np.random.default_rng(seed).spawn(round(240 * scale))
    kinds = cycle([*KINDS, "fair"])  # Twice as many fair ones, since false alarms are rare.
    report([trial(kind, spins, rng) for kind, rng in zip(kinds, rngs, strict=False)])


def check_truth(scale: float, seed: int) -> None:
    """The quick count leaves out friction's wander. Here it is set beside a count that has it."""
    rng, spins = np.random.default_rng(seed), 10_000 * round(100 * scale)
    console = replace(draw_console("mixed", rng), dry=30.0, viscous=0.4, wander=0.06)
    for name, shares in (("quick", true_shares(console, 1)), ("drawn", drawn_shares(console, 1, spins, rng))):
        print(f"{name:<8}" + "".join(f"{6 * share - 1:>+9.2%}" for share in shares))
    print(f"A drawn figure has a standard error of {(5 / spins) ** 0.5:.2%}.")
