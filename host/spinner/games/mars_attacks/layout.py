"""Who stands where: an index that each move carries forward, since building it would cost far more than the move."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from spinner.engine import Cell
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, Squares
from spinner.games.mars_attacks.stats import Profile

K = TypeVar("K", bound=Hashable)
Index = dict[K, tuple[int, ...]]
"""The numbers of some models, in order, under what they have in common."""


def refiled(index: Index[K], who: int, old: K, new: K | None) -> Index[K]:
    """With a model taken from under one key, and put under another unless that is None."""
    index = index.copy()
    if len(ids := index.pop(old, ())) > 1:
        at = ids.index(who)
        index[old] = ids[:at] + ids[at + 1 :]
    if new is not None:
        index[new] = tuple(sorted((*index[new], who))) if new in index else (who,)
    return index


class Cast:
    """What never changes about the models, by their numbers. The Martians have the lower ones."""

    def __init__(self, profiles: Sequence[Profile], martians: int, capacity: int) -> None:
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
        new = cls(cast, {}, ()).renewed(cells)
        for cell, there in new.at.items():
            new._survey(ONLY[cell], there)
        return new

    def renewed(self, cells: Sequence[Cell]) -> "Layout":
        """For a new round, in which the squares are listed in the order of their models again."""
        at: Index[Cell] = {}
        for who, cell in enumerate(cells):
            at[cell] = (*at[cell], who) if cell in at else (who,)
        at.pop(NOWHERE, None)
        return Layout(self.cast, at, ({}, {}), self.held, self.vehicles, self.stealthy, self.full)

    def moved(self, who: int, start: Cell, end: Cell) -> "Layout":
        at = refiled(self.at, who, start, None if end == NOWHERE else end)
        new = Layout(self.cast, at, self.notes, self.held, self.vehicles, self.stealthy, self.full)
        new._survey(ONLY[start], at.get(start, ()))
        new._survey(ONLY[end], at.get(end, ()))
        return new

    def _survey(self, square: Squares, there: tuple[int, ...]) -> None:
        """Put a square in the sets that it belongs to, and in no others."""
        cast, rest, (martians, humans) = self.cast, ~square, self.held
        self.held = (
            martians | square if there and there[0] in cast.armies[0] else martians & rest,
            humans | square if there and there[-1] in cast.armies[1] else humans & rest,
        )
        if vehicles := cast.room.keys() & there:
            self.vehicles, room = self.vehicles | square, cast.room[vehicles.pop()]
        else:
            self.vehicles, room = self.vehicles & rest, cast.capacity
        self.full = self.full | square if len(there) >= room else self.full & rest
        if cast.stealthy:
            self.stealthy = (
                self.stealthy & rest if cast.stealthy.isdisjoint(there) else self.stealthy | square
            )
