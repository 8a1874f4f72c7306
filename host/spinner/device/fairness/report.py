"""Three tests of a console's spins, and what they mean in plain words."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Literal

from spinner.device.fairness import stats
from spinner.device.history import History, Spin
from spinner.intervals import wilson_interval
from spinner.text import plural

FALSE_ALARMS = 0.05
# A little under a third each, since the p-values are approximate for few spins.
LEVEL = 0.015
CONFIDENCE = 0.95
POWER = 0.8
LEAST_SPINS = 30
LEAST_FOR_PAIRS = 90
SECTORS = 12
SEALED_OFFER = "Sealed panels make every throw fair despite any bias"
_FACES = range(1, 7)


@dataclass(frozen=True)
class Share:
    """How often one face or sector came up. A plot's intervals hold all together, at CONFIDENCE."""

    label: str
    count: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Test:
    """`p` is None until there are `needs` spins."""

    key: str
    name: str
    needs: int
    p: float | None

    @property
    def flagged(self) -> bool:
        return self.p is not None and self.p < LEVEL

    @property
    def outcome(self) -> str:
        if self.p is None:
            return f"- needs {self.needs} spins"
        figure = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        return f"✗ flagged, {figure}" if self.flagged else f"✓ passes, {figure}"


@dataclass(frozen=True)
class Report:
    spins: int
    faces: list[Share]
    angles: list[Share]
    pairs: list[list[int]]
    tests: list[Test]

    @property
    def verdict(self) -> Literal["too-few", "flagged", "no-bias-found"]:
        if self.spins < LEAST_SPINS:
            return "too-few"
        return "flagged" if any(test.flagged for test in self.tests) else "no-bias-found"

    @property
    def visible_bias(self) -> float | None:
        """The excess on one face, as a part of its share, that this many spins expose at POWER."""
        return math.sqrt(_spins_per_squared_bias() / self.spins) if self.spins >= LEAST_SPINS else None


def analyse(spins: Sequence[Spin]) -> Report:
    total = len(spins)
    by_face = Counter(spin.face for spin in spins)
    by_sector = Counter(spin.angle * SECTORS // 4096 for spin in spins)
    by_pair = Counter(pairwise(spin.face for spin in spins))
    counts = [by_face[face] for face in _FACES]
    pairs = [[by_pair[first, second] for second in _FACES] for first in _FACES]
    checks: list[tuple[str, str, int, Callable[[], float]]] = [
        ("faces", "Faces", LEAST_SPINS, lambda: stats.equal_shares(counts)),
        ("angles", "Rest angles", LEAST_SPINS, lambda: stats.even_round_the_circle(_turns(spins))),
        ("previous", "Previous face", LEAST_FOR_PAIRS, lambda: stats.independence(pairs)),
    ]
    return Report(
        total,
        _shares({str(face): by_face[face] for face in _FACES}),
        _shares({f"{sector * 360 // SECTORS}°": by_sector[sector] for sector in range(SECTORS)}),
        pairs,
        [Test(key, name, needs, run() if total >= needs else None) for key, name, needs, run in checks],
    )


def spins_to_expose(bias: float) -> int:
    """The spins that expose one face coming up `bias` more than its share, at POWER."""
    return math.ceil(_spins_per_squared_bias() / bias**2)


def in_words(report: Report, history: History, everything: bool = False) -> list[str]:
    """`everything` says that the report covers the spins from before the console last changed too."""
    return [_headline(report), *_meaning(report), *_left_out(history, everything)]


def _headline(report: Report) -> str:
    spins = plural(report.spins, "spin")
    return {
        "too-few": f"Too few to judge: {spins}, and the tests start at {LEAST_SPINS}.",
        "flagged": f"Flagged after {spins}.",
        "no-bias-found": f"No bias found in {spins}.",
    }[report.verdict]


def _meaning(report: Report) -> list[str]:
    """What was found and what to do, then what this many spins can and cannot show."""
    faces, angles, previous = (test.flagged for test in report.tests)
    said = []
    if faces:
        worst = max(report.faces, key=lambda face: abs(face.share - 1 / 6))
        said.append(f"Face {worst.label} came up {worst.share:.1%} of the time; its share is 16.7%.")
    elif angles:
        said.append("The rotor prefers to rest in one part of the circle.")
    if faces or angles:
        said.append("Level the base, balance the rotor, check the felt, then calibrate again.")
    if previous:
        said.append("A face depends on the one before it: spin harder, or raise the free-turn limit.")
    if said:
        said.append(
            f"At most 1 fair console in {1 / FALSE_ALARMS:.0f} is flagged by chance, "
            "so confirm it with fresh spins."
        )
    elif (bias := report.visible_bias) is not None:
        said.append(
            f"That many would usually expose a face that comes up {bias:.0%} too often "
            f"({(1 + bias) / 6:.1%} of spins, not 16.7%). A smaller bias could still hide."
        )
    if report.verdict != "flagged" and report.spins < (needed := spins_to_expose(0.05)):
        said.append(f"Exposing a 5% bias takes about {round(needed, -3):,} spins.")
    return said


def _left_out(history: History, everything: bool) -> list[str]:
    """What the history holds but the report does not cover."""
    notes = [
        (history.start and not everything, f"{history.start:,} from before it was {history.changed}"),
        (history.damaged, f"{history.damaged:,} on damaged lines"),
        (history.newer, f"{history.newer:,} written by a newer Console Spinner"),
        (history.cut, f"all but the last {len(history.spins):,}"),
    ]
    parts = [words for applies, words in notes if applies]
    return [f"Spins left out: {'; '.join(parts)}."] if parts else []


def _turns(spins: Sequence[Spin]) -> list[float]:
    return [spin.angle / 4096 for spin in spins]


def _shares(counts: dict[str, int]) -> list[Share]:
    total = sum(counts.values())
    each = 1 - (1 - CONFIDENCE) / len(counts)
    return [
        Share(label, count, count / (total or 1), *wilson_interval(count, total, each))
        for label, count in counts.items()
    ]


@cache
def _spins_per_squared_bias() -> float:
    # One face up by b, the rest down by b/5, adds b²/5 a spin to the statistic.
    return 5 * stats.noncentrality(5, LEVEL, POWER)
