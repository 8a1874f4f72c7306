"""Who stands where: an index that each move carries forward, since building it would cost far more than the move."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from spinner.engine import Cell
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, Squares
from spinner.games.mars_attacks.stats import Profile

K = TypeVar("K", bound=Hashable)
Index = dict[K, tuple[int, ...]]
"""The numbers of some models, in order, under what they have in common."""


def take_out(index: Index[K], key: K, who: int) -> tuple[int, ...]:
    """Take a model from under a key, and give those that are left. A key that keeps any becomes the last."""
    if len(ids := index.pop(key)) == 1:
        return ()
    at = ids.index(who)
    left = index[key] = ids[:at] + ids[at + 1 :]
    return left


def put_in(index: Index[K], key: K, who: int) -> tuple[int, ...]:
    """Put a model under a key, and give all that are now there."""
    ids = index[key] = tuple(sorted((*index[key], who))) if key in index else (who,)
    return ids


class Cast:
    """What never changes about the models, by their numbers. The Martians have the lower ones."""

    def __init__(self, profiles: Sequence[Profile], martians: int, capacity: int) -> None:
        self.martians = martians
        self.armies = range(martians), range(martians, len(profiles))
        self.strengths = [[profiles[who].strength for who in army] for army in self.armies]
        self.trucks = [[who for who in army if profiles[who].carries] for army in self.armies]
        self.stealthy = {who for who, profile in enumerate(profiles) if "Stealth" in profile.abilities}
        self.capacity = capacity
        self.room = {who: 1 + profile.carries for who, profile in enumerate(profiles) if profile.vehicle}
        """The models that each vehicle's square holds."""


@dataclass(slots=True)
class Layout:
    """`at` has the models in each square that has any. The `Squares` are those `held` by each seat, with `vehicles`,
    with a `stealthy` model, and too `full` to enter. In `notes` a rule keeps what it finds for a seat this round.
    """

    cast: Cast
    at: Index[Cell]
    notes: tuple[dict[Hashable, Any], ...]
    held: tuple[Squares, Squares] = (0, 0)
    vehicles: Squares = 0
    stealthy: Squares = 0
    full: Squares = 0

    @classmethod
    def of(cls, cast: Cast, cells: Sequence[Cell]) -> "Layout":
        new = cls(cast, {}, ({}, {}))
        for who, cell in enumerate(cells):
            if cell != NOWHERE:
                new._enter(who, cell)
        return new

    def renewed(self, cells: Iterable[Cell]) -> "Layout":
        """For a new round, in which the squares are listed in the order of their models again."""
        at = dict.fromkeys(filter(self.at.__contains__, cells), ()) | self.at
        return Layout(self.cast, at, ({}, {}), self.held, self.vehicles, self.stealthy, self.full)

    def moved(self, who: int, start: Cell, end: Cell) -> "Layout":
        new = Layout(
            self.cast, self.at.copy(), self.notes, self.held, self.vehicles, self.stealthy, self.full
        )
        if start != NOWHERE:
            new._leave(who, start)
        if end != NOWHERE:
            new._enter(who, end)
        return new

    def _leave(self, who: int, cell: Cell) -> None:
        """The square drops out of each set that it was in for this model alone."""
        cast, square, (martians, humans) = self.cast, ONLY[cell], self.held
        there = take_out(self.at, cell, who)
        if who < cast.martians:
            if not there or there[0] >= cast.martians:
                self.held = martians ^ square, humans
        elif not there or there[-1] < cast.martians:
            self.held = martians, humans ^ square
        if who in cast.room and cast.room.keys().isdisjoint(there):
            self.vehicles ^= square
        if who in cast.stealthy and cast.stealthy.isdisjoint(there):
            self.stealthy ^= square
        self._count(square, there)

    def _enter(self, who: int, cell: Cell) -> None:
        cast, square, (martians, humans) = self.cast, ONLY[cell], self.held
        there = put_in(self.at, cell, who)
        self.held = (martians | square, humans) if who < cast.martians else (martians, humans | square)
        if who in cast.room:
            self.vehicles |= square
        if who in cast.stealthy:
            self.stealthy |= square
        self._count(square, there)

    def _count(self, square: Squares, there: tuple[int, ...]) -> None:
        """Note whether a square is full."""
        cast = self.cast
        room = cast.room[min(cast.room.keys() & there)] if self.vehicles & square else cast.capacity
        if len(there) >= room:
            self.full |= square
        elif self.full & square:
            self.full ^= square
