"""What every experiment of `spinner balance` needs: random legal forces, and a game between two of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from spinner.engine import Bot, Engine, Force, Options, Setup, Unit
from spinner.errors import SpinnerError
from spinner.play.bots import hire
from spinner.play.lab.simulate import engine_for, play_out, winner

_TRIES = 300
_SPENT = 0.95
"""The share of the limit that a force of the field spends at the least."""


@dataclass(frozen=True)
class Experiment:
    """A job for `batch.run`."""

    engine_id: str
    options: Options
    seed: int
    bot: str = field(default="quick", kw_only=True)

    @cached_property
    def engine(self) -> Engine[Any]:
        return engine_for(self.engine_id)

    @cached_property
    def roster(self) -> Sequence[Unit]:
        return self.engine.roster(self.options)

    def players(self) -> list[Bot[Any]]:
        return [hire(self.bot, self.engine), hire(self.bot, self.engine)]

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
        raise self._none_legal()

    def of_the_field(self, seat: int, rng: Random) -> Force:
        """A random legal force that spends its points, or as many of them as random forces can."""
        limit, best = self.engine.limit(self.options), (0, Force())
        for _ in range(_TRIES):
            force, points = self._filled((), seat, self.roster, limit, rng)
            if not self.problems(force, seat):
                best = max(best, (points, force))
            if best[0] >= _SPENT * limit:
                break
        if not best[1]:
            raise self._none_legal()
        return best[1]

    def topped_up(self, core: Force, seat: int, units: Sequence[Unit], rng: Random) -> Force:
        """`core` and random units until no more fit. It may not be legal, if `core` is not."""
        return self._filled(core, seat, units, self.engine.limit(self.options), rng)[0]

    def needs(self, unit: str, seat: int, rng: Random) -> Force:
        """Another unit without which this one is not legal, if there is one."""
        plain = [
            each.name for each in self.roster if each.name != unit and not self.problems((each.name,), seat)
        ]
        cores: list[Force] = [(), *((name,) for name in rng.sample(plain, len(plain)))]
        return next((core for core in cores if not self.problems((*core, unit), seat)), ())

    def _none_legal(self) -> SpinnerError:
        return SpinnerError(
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
