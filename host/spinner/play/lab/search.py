"""Look for the strongest legal force: try the obvious abuses, then climb from the best by swapping units."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from spinner.engine import Force
from spinner.play.lab.experiment import Experiment

Measure = Callable[[Sequence[Force], int], Sequence[float]]
"""The share of so many new games that each force wins against the field."""

ROUNDS = 5
_KEPT, _NEW = 5, 40
_DOUBT = 60
"""Each force is ranked as if it had also drawn this many games, so that a short lucky run does not lead."""


@dataclass(frozen=True)
class Gauntlet(Experiment):
    """Each of `forces` in turn, in the first seat, meets the `rivals` or else the field: random legal forces that
    spend their points. All meet the same ones. It counts 2 for a win and 1 for a draw, under a force's place.
    """

    forces: tuple[Force, ...]
    rivals: tuple[Force, ...] = ()

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        game, place = divmod(number, len(self.forces))
        rng = Random(f"{self.seed}/gauntlet/{game}")
        rival = self.rivals[game % len(self.rivals)] if self.rivals else self.of_the_field(1, rng)
        return {place: 1 + self.result((self.forces[place], rival), self.players(), rng)}


def climb(lab: Experiment, measure: Measure, games: int, rng: Random, starts: Sequence[Force]) -> list[Force]:
    """The best few forces, best first, after about `games` in each of the ROUNDS.

    They were picked for their luck as well as their strength, so measure them again.
    """
    won, played = dict[Force, float](), Counter[Force]()
    forces = _legal(lab, [*starts, *_openings(lab, rng)])
    for _ in range(ROUNDS):
        for kept in (3 * _KEPT, 2 * _KEPT, _KEPT):
            each = max(1, games // (3 * len(forces)))
            for force, share in zip(forces, measure(forces, each), strict=True):
                won[force] = won.get(force, _DOUBT / 2) + share * each
                played[force] += each
            forces = sorted(forces, key=lambda force: -won[force] / (played[force] + _DOUBT))[:kept]
        best = forces
        forces = _legal(lab, [*best, *(_changed(lab, best, rng) for _ in range(_NEW))])
    return best


def _legal(lab: Experiment, forces: Iterable[Force]) -> list[Force]:
    return [force for force in dict.fromkeys(tuple(sorted(f)) for f in forces) if not lab.problems(force, 0)]


def _openings(lab: Experiment, rng: Random) -> Iterator[Force]:
    """For each unit, with whatever it needs: as many as fit, and half as many. Then a few of the field."""
    for unit in lab.roster:
        needs = lab.needs(unit.name, 0, rng)
        spam = lab.topped_up((*needs, unit.name), 0, [unit], rng)
        for core in (spam, spam[: max(len(needs) + 1, len(spam) // 2)]):
            yield lab.topped_up(core, 0, lab.roster, rng)
    yield from (lab.of_the_field(0, rng) for _ in range(_KEPT))


def _changed(lab: Experiment, best: Sequence[Force], rng: Random) -> Force:
    """One of the best, with up to three units swapped: for one that the best use, for any, or at random."""
    force = rng.choice(best)
    kept = tuple(rng.sample(force, max(0, len(force) - rng.randint(1, 3))))
    more = (*kept, rng.choice(rng.choice(best)) if rng.random() < 0.7 else rng.choice(lab.roster).name)
    return lab.topped_up(kept if lab.problems(more, 0) else more, 0, lab.roster, rng)
