"""Experiments in which one side tries something, and counts how often it wins."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from spinner.engine import Advice, Bot, Choice, Force, Game, Request
from spinner.engine.chance import random_answer
from spinner.play.lab.experiment import Experiment


@dataclass(frozen=True)
class _Comparison(Experiment):
    """The side on trial takes each seat in turn. This counts its "halves": 2 for a win and 1 for a draw."""

    def __call__(self, number: int) -> Mapping[Hashable, int]:
        rng, seat, counts = Random(f"{self.seed}/comparison/{number}"), number % 2, Counter[Hashable]()
        forces, (player, other) = self.forces(seat, rng), self.players()
        order = -1 if seat else 1
        players = (self.on_trial(player, counts), other)
        counts["halves"] = 1 + order * self.result(forces[::order], players[::order], rng)
        return counts

    def forces(self, seat: int, rng: Random) -> Sequence[Force]:
        """Beginning with the one on trial in `seat`."""
        return [self.force(each, self.roster, rng) for each in (seat, 1 - seat)]

    def on_trial(self, player: Bot[Any], counts: Counter[Hashable]) -> Bot[Any]:
        return player


@dataclass(frozen=True)
class Habit(_Comparison):
    """With random forces, one player picks an option whenever it is offered, or else never does."""

    option: str
    always: bool = True

    def on_trial(self, player: Bot[Any], counts: Counter[Hashable]) -> Bot[Any]:
        return _Stubborn(player, self, counts)


class _Stubborn(Bot[Game]):
    """One that never picks the option counts how often it was "offered", and how often it was "missed"."""

    def __init__(self, usual: Bot[Any], habit: Habit, counts: Counter[Hashable]) -> None:
        super().__init__(usual.engine)
        self._usual, self._habit, self._counts = usual, habit, counts

    def advise(self, game: Game, request: Request, rng: Random, seconds: float | None) -> Advice:
        option = self._habit.option
        if not isinstance(request, Choice) or request.refusal(option):
            return self._usual.advise(game, request, rng, seconds)
        if self._habit.always or len(request.options) == 1:
            return Advice(option, "It is a habit.")
        missed = self._usual.advise(game, request, rng, seconds).answer == option
        self._counts.update(offered=1, missed=missed)
        rest = replace(request, options=[other for other in request.options if other.id != option])
        answer = self._usual.advise(game, rest, rng, seconds).answer
        return Advice(random_answer(rest, rng) if answer == option else answer, "It is the best of the rest.")


@dataclass(frozen=True)
class Trial(_Comparison):
    """A force that buys a unit meets one of the same price that does not. Both have whatever the unit needs."""

    unit: str

    def forces(self, seat: int, rng: Random) -> Sequence[Force]:
        others = [unit for unit in self.roster if unit.name != self.unit]
        plain = [unit for unit in others if not self.problems((unit.name,), seat)] or others
        needs = self.needs(self.unit, seat, rng)
        buyer = self.force(seat, plain, rng, (*needs, self.unit), exact=True)
        return buyer, self.force(1 - seat, plain, rng, needs, exact=True)
