"""The state of a battle. At the table it is the same, except that no model has a square."""

from collections import Counter as Tally
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter
from typing import Annotated, Any, Literal, NamedTuple, Self

from spinner.engine import Among, Cell, Game, Seat, Step, put, replace
from spinner.games.common.consistency import between
from spinner.games.common.rules import Rule
from spinner.games.mars_attacks.board import Board
from spinner.games.mars_attacks.layout import Cast, Index, Layout, put_in, take_out
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, name_of
from spinner.games.mars_attacks.stats import CardType, Effect, Mission, Profile, Rules

NOBODY = -1
_CELL = attrgetter("cell")

Departure = Literal["", "killed", "escaped"]
"""How a model left the battlefield, if it has."""


@lru_cache(maxsize=8)
def _squares(width: int, height: int, *more: Cell) -> frozenset[Cell]:
    return frozenset((*Board(width, height).cells, *more))


ModelId = Annotated[int, Among("model", lambda game: range(len(game.models.all)))]
ModelOrNobody = Annotated[int, Among("model", lambda game: range(NOBODY, len(game.models.all)))]
KindName = Annotated[str, Among("kind of model", lambda game: game.profiles)]
CardName = Annotated[str, Among("card", lambda game: game.cards)]
Square = Annotated[Cell, Among("square", lambda game: _squares(game.board.width, game.board.height))]
SquareOrNowhere = Annotated[
    Cell, Among("square", lambda game: _squares(game.board.width, game.board.height, NOWHERE))
]
Count = Annotated[int, between(0, 999)]


class Model(NamedTuple):
    """Models that are equal cannot be told apart, so they are offered as one. A passenger is `aboard` its truck.

    At the table one with a record of its own to keep has a `number`. `spent` has the text abilities that it has used.
    """

    kind: KindName
    seat: Seat
    heroics: Count = 0
    cell: SquareOrNowhere = NOWHERE
    acted: bool = False
    rattled: bool = False
    aboard: ModelOrNobody = NOBODY
    fate: Departure = ""
    number: Count = 0
    spent: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}" if self.number else self.kind

    @property
    def title(self) -> str:
        name, cell = self.name if self.number else self.kind, self.cell
        return name if cell == NOWHERE else f"{name} {name_of(cell)}"

    @property
    def states(self) -> tuple[str, ...]:
        words = {
            "activated": self.acted,
            "rattled": self.rattled,
            "aboard": self.aboard != NOBODY,
            f"{self.heroics} Heroics": self.heroics,
        }
        return tuple(word for word, holds in words.items() if holds)


_PLACES = {name: place for place, name in enumerate(Model._fields)}
_new = tuple.__new__


def _altered(model: Model, changes: Mapping[str, Any]) -> Model:
    """As `model._replace(**changes)`, in a third of the time."""
    fields = [*model]
    for name in changes:
        fields[_PLACES[name]] = changes[name]
    return _new(Model, fields)


@lru_cache(maxsize=512)
def _refreshed(model: Model) -> Model:
    return _altered(model, {"acted": False})


Waiting = tuple[Index[Model], Index[Model]]
"""For each seat, its models on the battlefield that have still to act, in sets that are alike."""


def _waiting(models: Sequence[Model]) -> Waiting:
    waiting: Waiting = {}, {}
    for who, model in enumerate(models):
        if not (model.acted or model.fate):
            sets = waiting[model.seat]
            sets[model] = (*sets.get(model, ()), who)
    return waiting


@dataclass(frozen=True)
class Models:
    """Every model of both sides, numbered for the whole game."""

    all: tuple[Model, ...]

    @cached_property
    def tags(self) -> tuple[int, ...]:
        """The number of each model's tag at the table, which those of one name share. The commonest come first."""
        names = [(model.seat, model.kind, model.number) for model in self.all]
        counts = Tally(names)
        order = sorted(counts, key=lambda name: (-counts[name], bool(name[2])))
        return tuple(map({name: tag for tag, name in enumerate(order)}.__getitem__, names))


class Counter(NamedTuple):
    """`seat` is the side that collects it. One that is put aside or taken is NOWHERE."""

    seat: Seat
    cell: SquareOrNowhere = NOWHERE
    shown: bool = False


class Zone(NamedTuple):
    name: str
    seat: Seat
    cells: tuple[Square, ...]
    models: tuple[ModelId, ...]

    @property
    def span(self) -> str:
        return " to ".join(dict.fromkeys(map(name_of, (min(self.cells), max(self.cells)))))


@dataclass(frozen=True)
class Terms:
    """What the scenario and the options fix. Without a `goal` in victory points it is a big battle.

    Unless it is `strict`, the players keep the turn order. With `one_spin`, a spin settles both sides of a test.
    """

    title: str
    on_board: bool
    rounds: Count
    zones: tuple[Zone, ...]
    briefing: str = ""
    goal: Count = 0
    exits: Mapping[Square, int] = field(default_factory=dict)
    escapers: frozenset[str] = frozenset()
    bounties: tuple[Mapping[str, int], ...] = ({}, {})
    counters: Count = 0
    real_deck: bool = False
    destructible: bool = False
    by_hand: bool = False
    strict: bool = True
    one_spin: bool = False


@dataclass(frozen=True)
class Situation:
    """What the table says of an attack. `moved` is for a shot, and `standing` and `friend` are for a fight.

    The `others` share the target's square.
    """

    who: ModelId
    target: ModelId
    fight: bool = False
    clear: bool = False
    moved: bool = False
    standing: bool = False
    friend: bool = False
    others: tuple[ModelId, ...] = ()


@dataclass(frozen=True)
class Player:
    """`bonus` is the victory points from exits and corrections; `progress` counts towards the sub-mission."""

    hand: tuple[CardName, ...] = ()
    in_play: tuple[CardName, ...] = ()
    taken: int = 0
    bonus: int = 0
    mission: Mission | None = None
    progress: int = 0
    fulfilled: bool = False
    resting: bool = False


@dataclass(frozen=True, kw_only=True)
class Battle(Game):
    """`first` is the seat that would normally start this round. `pushed`: the active model has had its extra action.

    At the table, `situations` has the last one of each pair of tags, the latest first, and `locked` the pairs that a
    fight has left in one square.
    """

    rules: Rules
    terms: Terms
    board: Board
    profiles: Mapping[str, Profile]
    cards: Mapping[str, CardType]
    models: Models
    players: tuple[Player, ...] = (Player(), Player())
    counters: tuple[Counter, ...] = ()
    deck: tuple[CardName, ...] = ()
    discards: tuple[CardName, ...] = ()
    round: Count = 0
    first: Seat = 0
    active: ModelOrNobody = NOBODY
    pushed: bool = False
    situations: tuple[Situation, ...] = ()
    locked: tuple[tuple[ModelId, ModelId], ...] = ()

    def __getitem__(self, who: int) -> Model:
        return self.models.all[who]

    # Every copy of the state keeps these two indexes, so `models` may be changed only by the methods below.

    @cached_property
    def layout(self) -> Layout:
        models = self.models.all
        profiles, martians = [self.profiles[m.kind] for m in models], sum(not m.seat for m in models)
        return Layout.of(Cast(profiles, martians, self.rules.capacity), [model.cell for model in models])

    @cached_property
    def waiting(self) -> Waiting:
        return _waiting(self.models.all)

    def profile(self, who: int) -> Profile:
        return self.profiles[self.models.all[who].kind]

    def can(self, who: int, ability: str) -> bool:
        return ability in self.profiles[self.models.all[who].kind].abilities

    def change(self, who: int, **changes: Any) -> Self:
        return self._changed((who,), changes)

    def change_all(self, ids: Iterable[int], **changes: Any) -> Self:
        return self._changed(ids, changes) if ids else self

    def _changed(self, ids: Iterable[int], changes: Mapping[str, Any]) -> Self:
        models, layout, waiting = [*self.models.all], self.layout, self.waiting
        for who in ids:
            was = models[who]
            now = models[who] = _altered(was, changes)
            if was.cell != now.cell:
                layout = layout.moved(who, was.cell, now.cell)
            if not (was.acted and now.acted):
                sets = waiting[was.seat].copy()
                if not (was.acted or was.fate):
                    take_out(sets, was, who)
                if not (now.acted or now.fate):
                    put_in(sets, now, who)
                waiting = (waiting[0], sets) if was.seat else (sets, waiting[1])
        return self._with(tuple(models), layout, waiting)

    def _with(self, models: tuple[Model, ...], layout: Layout, waiting: Waiting) -> Self:
        fields = (game := self.with_steps(self.steps)).__dict__
        fields["models"], fields["layout"], fields["waiting"] = Models(models), layout, waiting
        return game

    def activate(self, who: int, *steps: Step[Any]) -> Self:
        """With these steps to come."""
        fields = (game := self._changed((who,), {"acted": True})).__dict__
        fields["active"], fields["pushed"], fields["steps"] = who, False, steps + self.steps
        return game

    def refreshed(self) -> Self:
        """No model has been activated."""
        models = tuple(map(_refreshed, self.models.all))
        return self._with(models, self.layout.renewed(map(_CELL, models)), _waiting(models))

    def change_player(self, seat: int, **changes: Any) -> Self:
        return replace(self, players=put(self.players, seat, replace(self.players[seat], **changes)))

    def side(self, seat: int) -> list[int]:
        """A side's models that are still on the battlefield."""
        models = self.models.all
        return [who for who in self.layout.cast.armies[seat] if not models[who].fate]

    def ready(self, seat: int) -> list[int]:
        """Those of them that have not been activated this round."""
        return sorted(chain.from_iterable(self.waiting[seat].values()))

    def trucks(self, seat: int) -> list[int]:
        """Those of them that can carry others."""
        return [who for who in self.layout.cast.trucks[seat] if not self[who].fate]

    def at(self, cell: Cell) -> tuple[int, ...]:
        return self.layout.at.get(cell, ())

    def exposed(self, cell: Cell) -> Sequence[int]:
        """The models in a square that an attack can reach: all but passengers."""
        layout, models = self.layout, self.models.all
        there = layout.at.get(cell, ())
        return (
            [who for who in there if models[who].aboard == NOBODY] if layout.vehicles & ONLY[cell] else there
        )

    def passengers(self, truck: int) -> list[int]:
        if not self.profile(truck).carries:
            return []
        models = self.models.all
        near = self.at(models[truck].cell) or range(len(models))
        return [who for who in near if models[who].aboard == truck]

    def engaged(self, who: int) -> bool:
        """Whether there is an enemy in a model's own square."""
        model = self.models.all[who]
        return self.layout.held[1 - model.seat] & ONLY[model.cell] != 0

    def foes_with(self, who: int) -> list[int]:
        """The enemies in a model's own square."""
        models = self.models.all
        return [other for other in self.at(models[who].cell) if models[other].seat != models[who].seat]

    def on_foot(self, seat: int) -> list[int]:
        """A side's models that are neither vehicles nor in one."""
        return [w for w in self.side(seat) if self[w].aboard == NOBODY and not self.profile(w).vehicle]

    def fights(self) -> list[tuple[int, int]]:
        """At the table: the pairs that are still locked in a fight."""
        return [pair for pair in self.locked if not (self[pair[0]].fate or self[pair[1]].fate)]

    def unlock(self, *ids: int) -> Self:
        return replace(self, locked=tuple(pair for pair in self.fights() if set(ids).isdisjoint(pair)))

    def alike(self, ids: Iterable[int]) -> dict[int, int]:
        """The first of each set of models that cannot be told apart, and how many there are."""
        firsts: dict[Model, int] = {}
        counts: dict[int, int] = {}
        for who in ids:
            first = firsts.setdefault(self.models.all[who], who)
            counts[first] = counts.get(first, 0) + 1
        return counts

    def cards_for(self, seat: int, *effects: Effect) -> list[CardType]:
        """The cards in play with these effects that touch a side: its own, and anyone's events."""
        found, (martians, humans) = [], self.players
        if martians.in_play or humans.in_play:
            for owner, names in (0, martians.in_play), (1, humans.in_play):
                for name in names:
                    if (card := self.cards[name]).effect in effects and (
                        owner == seat or card.kind == "event"
                    ):
                        found.append(card)
        return found


@dataclass(frozen=True)
class ModelRule(Rule[Battle]):
    """A rule about one model, which lapses once that has left the battlefield."""

    who: ModelId

    def lapsed(self, game: Battle) -> bool:
        return bool(game.models.all[self.who].fate)
