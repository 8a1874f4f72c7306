"""What a game's units are really worth, found by playing a bot against itself with random forces."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import NamedTuple

from spinner.errors import SpinnerError
from spinner.play.lab.batch import Counts
from spinner.play.lab.estimates import Estimate, Matrix, Z, dot, inverse, times
from spinner.play.lab.experiment import Experiment


class Worth(NamedTuple):
    """In points: what the list charges for something, and what it brings."""

    name: str
    cost: float
    worth: Estimate


@dataclass(frozen=True)
class Survey(Experiment):
    """Random forces meet. It counts the sums of products that `worths` needs, so no game is kept."""

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        rng = Random(f"{self.seed}/survey/{number}")
        forces = [self.force(seat, self.roster, rng) for seat in (0, 1)]
        more = Counter(forces[0])
        more.subtract(forces[1])
        more[""] = 1  # The first seat's own advantage.
        result = self.result(forces, self.players(), rng)
        counts: dict[Hashable, int] = {
            (one, other): more[one] * more[other] for one in more for other in more
        }
        return counts | {(name,): copies * result for name, copies in more.items()} | {(): result * result}


def worths(counts: Counts, parts: Mapping[str, Mapping[str, int]], costs: Mapping[str, int]) -> list[Worth]:
    """Fit a survey's results, by least squares, to how much more of each part the first force had.

    `parts[unit]` says what a unit is made of. The scale is set so that the whole roster is worth what it costs.
    """
    units = [unit for unit in parts if counts[unit, unit]]
    names = list(dict.fromkeys(part for unit in units for part in parts[unit]))
    made_of = [[parts[unit].get(name, 0) for unit in units] for name in names]
    effects, spread = _fit(counts, ["", *units], [*([0, *row] for row in made_of), [1] + [0] * len(units)])
    charged = times(
        _inverse([times(made_of, row) for row in made_of]), times(made_of, [costs[u] for u in units])
    )
    whole = [sum(row) / sum(costs[unit] for unit in units) for row in made_of] + [0]
    if (per_point := dot(whole, effects)) <= 0:
        raise _too_few()
    found = []
    for at, name in enumerate(names):
        value = effects[at] / per_point
        # The delta method, for a ratio of two estimates.
        slope = [((i == at) - value * share) / per_point for i, share in enumerate(whole)]
        reach = Z * sqrt(max(0, dot(slope, times(spread, slope))))
        found.append(Worth(name, round(charged[at], 6), Estimate(value, value - reach, value + reach)))
    return found


def _fit(counts: Counts, units: Sequence[str], made_of: Matrix) -> tuple[list[float], Matrix]:
    """The effect of each row of `made_of` on the result, and the covariance of those effects."""
    products = [[counts[one, other] for other in units] for one in units]
    solver = _inverse([times(made_of, times(products, row)) for row in made_of])
    with_result = times(made_of, [counts[unit,] for unit in units])
    effects = times(solver, with_result)
    if (freedom := counts["", ""] - len(effects)) < len(effects):
        raise _too_few()
    variance = (counts[()] - dot(effects, with_result)) / freedom
    return effects, [[variance * value for value in row] for row in solver]


def _inverse(matrix: Matrix) -> Matrix:
    if (inverted := inverse(matrix)) is None:
        raise _too_few()
    return inverted


def _too_few() -> SpinnerError:
    return SpinnerError("These games are too few to tell the units apart. Ask for more with --games.")
