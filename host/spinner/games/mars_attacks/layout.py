"""Who stands where, and who has still to act: an index that is carried forward, since building it costs far more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from spinner.engine import Cell
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, Squares
from spinner.games.mars_attacks.stats import Profile

if TYPE_CHECKING:
    from spinner.games.mars_attacks.state import Model


@dataclass(slots=True)
class Layout:
    """`at` has the models in each square that has any, and `waiting` each seat's unactivated ones in sets that are
    alike. The `Squares` are those `held` by each seat, with `vehicles`, with a `stealthy` model, and too `full` to
    enter. `notes` is for what a rule has worked out about the models in a square, and lasts until one changes.
    """

    profiles: Mapping[str, Profile]
    capacity: int
    at: dict[Cell, tuple[int, ...]]
    waiting: list[dict["Model", tuple[int, ...]]]
    notes: dict[Cell, Any]
    held: list[Squares]
    vehicles: Squares = 0
    stealthy: Squares = 0
    full: Squares = 0

    @classmethod
    def of(cls, models: Sequence["Model"], profiles: Mapping[str, Profile], capacity: int) -> "Layout":
        new = cls(profiles, capacity, {}, [{}, {}], {}, [0, 0])
        for who, model in enumerate(models):
            if model.cell != NOWHERE:
                new.at[model.cell] = (*new.at.get(model.cell, ()), who)
            if not (model.acted or model.fate):
                sets = new.waiting[model.seat]
                sets[model] = (*sets.get(model, ()), who)
        for cell in new.at:
            new._survey(cell, models)
        return new

    def changed(self, who: int, was: "Model", models: Sequence["Model"]) -> "Layout":
        """For `models`, in which one is no longer as it `was`."""
        now, notes = models[who], self.notes.copy()
        notes.pop(was.cell, None)
        new = Layout(
            self.profiles,
            self.capacity,
            self.at,
            self.waiting,
            notes,
            self.held,
            self.vehicles,
            self.stealthy,
            self.full,
        )
        if not (was.acted and now.acted):
            new.waiting = self.waiting.copy()
            sets = new.waiting[was.seat] = self.waiting[was.seat].copy()
            _refile(sets, who, was, None if now.acted or now.fate else now)
        if was.cell != now.cell:
            notes.pop(now.cell, None)
            new.at, keep = self.at.copy(), ~(ONLY[was.cell] | ONLY[now.cell])
            new.held = [self.held[0] & keep, self.held[1] & keep]
            new.vehicles, new.stealthy, new.full = (
                self.vehicles & keep,
                self.stealthy & keep,
                self.full & keep,
            )
            _refile(new.at, who, was.cell, None if now.cell == NOWHERE else now.cell)
            new._survey(was.cell, models)
            new._survey(now.cell, models)
        return new

    def _survey(self, cell: Cell, models: Sequence["Model"]) -> None:
        """Put a square in the sets that it belongs to."""
        if there := self.at.get(cell):
            square, room = ONLY[cell], self.capacity
            for who in there:
                model = models[who]
                profile = self.profiles[model.kind]
                self.held[model.seat] |= square
                if profile.vehicle:
                    self.vehicles, room = self.vehicles | square, 1 + profile.carries
                if "Stealth" in profile.abilities:
                    self.stealthy |= square
            if len(there) >= room:
                self.full |= square


def _refile(index: dict[Any, tuple[int, ...]], who: int, old: Any, new: Any) -> None:
    """Take a model from under one key, and put it under another unless that is None."""
    if len(ids := index.pop(old, ())) > 1:
        at = ids.index(who)
        index[old] = ids[:at] + ids[at + 1 :]
    if new is not None:
        index[new] = tuple(sorted((*index[new], who))) if new in index else (who,)
