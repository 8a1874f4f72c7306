"""What a game's units are really worth, found by playing `quick` against itself with random forces."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from spinner.engine import Advice, Bot, Choice, Engine, Force, Game, Options, Request, Setup, Unit
from spinner.engine.bots import QuickBot
from spinner.errors import SpinnerError
from spinner.play.lab.batch import Counts
from spinner.play.lab.estimates import Estimate, Matrix, Z, dot, inverse, times
from spinner.play.lab.simulate import engine_for, play_out, winner

_TRIES = 300


class Worth(NamedTuple):
    """In points: what the list charges for something, and what it brings."""

    name: str
    cost: float
    worth: Estimate


@dataclass(frozen=True)
class _Experiment:
    """A job for `batch.run`."""

    engine_id: str
    options: Options
    seed: int

    @cached_property
    def engine(self) -> Engine[Any]:
        return engine_for(self.engine_id)

    @cached_property
    def roster(self) -> Sequence[Unit]:
        return self.engine.roster(self.options)

    @cached_property
    def quick(self) -> Bot[Any]:
        return QuickBot(self.engine)

    def result(self, forces: Sequence[Force], players: Sequence[Bot[Any]], rng: Random) -> int:
        """1 if the first seat wins, -1 if the second does, and 0 for a draw."""
        setup = Setup(self.engine.seats[:2], self.options, tuple(forces))
        return {0: 1, 1: -1, None: 0}[winner(play_out(self.engine, setup, players, rng)[0])]

    def problems(self, force: Force, seat: int) -> int:
        return len(self.engine.price(force, self.options, self.engine.limit(self.options), seat).problems)

    def force(
        self, seat: int, units: Sequence[Unit], rng: Random, core: Force = (), exact: bool = False
    ) -> Force:
        """`core` and random units, for a random 70-100% of the limit or, if `exact`, for all of it."""
        for _ in range(_TRIES):
            limit = self.engine.limit(self.options)
            budget = limit if exact else rng.randint(limit * 7 // 10, limit)
            force, points = self._filled(core, seat, units, budget, rng)
            if not self.problems(force, seat) and (points == budget or not exact):
                return force
        raise SpinnerError(
            f"No random force of {self.engine.name} was legal. Try other options, or spinner simulate."
        )

    def _filled(
        self, force: Force, seat: int, units: Sequence[Unit], budget: int, rng: Random
    ) -> tuple[Force, int]:
        price, refused = self.engine.price(force, self.options, budget, seat), 0
        while refused < 20 and (
            fitting := [unit for unit in units if 0 < unit.points <= budget - price.points]
        ):
            larger = (*force, rng.choice(fitting).name)
            after = self.engine.price(larger, self.options, budget, seat)
            if len(after.problems) > max(0, len(price.problems) - (not force)):
                refused += 1
            else:
                force, price = larger, after
        return force, price.points


@dataclass(frozen=True)
class Survey(_Experiment):
    """Random forces meet. It counts the sums of products that `worths` needs, so no game is kept."""

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        rng = Random(f"{self.seed}/survey/{number}")
        forces = [self.force(seat, self.roster, rng) for seat in (0, 1)]
        more = Counter(forces[0])
        more.subtract(forces[1])
        more[""] = 1  # The first seat's own advantage.
        result = self.result(forces, (self.quick, self.quick), rng)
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


@dataclass(frozen=True)
class _Comparison(_Experiment):
    """One side tries something, from each seat in turn. It counts that side's "halves": 2 a win and 1 a draw."""

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        rng, seat = Random(f"{self.seed}/comparison/{number}"), number % 2
        forces, players = self.sides(seat, rng)
        order = -1 if seat else 1
        return {"halves": 1 + order * self.result(forces[::order], players[::order], rng)}

    def sides(self, seat: int, rng: Random) -> tuple[Sequence[Force], Sequence[Bot[Any]]]:
        """The forces and the players, beginning with those on trial in `seat`."""
        raise NotImplementedError


@dataclass(frozen=True)
class Habit(_Comparison):
    """With random forces, one player picks an option whenever it is offered, and is otherwise `quick`."""

    option: str

    def sides(self, seat: int, rng: Random) -> tuple[Sequence[Force], Sequence[Bot[Any]]]:
        forces = [self.force(each, self.roster, rng) for each in (seat, 1 - seat)]
        return forces, (_HabitBot(self.engine, self.option), self.quick)


class _HabitBot(QuickBot[Game]):
    def __init__(self, engine: Engine[Any], option: str) -> None:
        super().__init__(engine)
        self._option = option

    def advise(self, game: Game, request: Request, rng: Random, seconds: float | None) -> Advice:
        if isinstance(request, Choice) and not request.refusal(self._option):
            return Advice(self._option, "It is a habit.")
        return super().advise(game, request, rng, seconds)


@dataclass(frozen=True)
class Trial(_Comparison):
    """A force that buys a unit meets one of the same price that does not. Both have whatever the unit needs."""

    unit: str

    def sides(self, seat: int, rng: Random) -> tuple[Sequence[Force], Sequence[Bot[Any]]]:
        others = [unit for unit in self.roster if unit.name != self.unit]
        plain = [unit for unit in others if not self.problems((unit.name,), seat)]
        cores: list[Force] = [(), *((unit.name,) for unit in rng.sample(plain, len(plain)))]
        needs = next((core for core in cores if not self.problems((*core, self.unit), seat)), ())
        buyer = self.force(seat, plain or others, rng, (*needs, self.unit), exact=True)
        return (buyer, self.force(1 - seat, plain or others, rng, needs, exact=True)), (
            self.quick,
            self.quick,
        )
