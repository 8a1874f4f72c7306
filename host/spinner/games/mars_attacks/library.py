"""The data files, read and checked against each other."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from spinner.engine import Cell, DataFiles, Edge, FieldError, Origin, check_range, spelled
from spinner.games.common import abilities, grid
from spinner.games.mars_attacks.board import Board
from spinner.games.mars_attacks.squares import MAT, MOST_MATS
from spinner.games.mars_attacks.stats import KNOWN, SIDES, CardType, Mission, Profile, Rules, Side

MOST_MODELS = 300
"""In one army."""

Path = tuple[str, ...]


def squares(text: str, size: Cell, *path: str) -> tuple[Cell, ...]:
    """The squares named in text such as "d5 a1-h2", on a battlefield of this width and height."""
    cells: dict[Cell, None] = {}
    for word in _words(text):
        columns, rows = zip(*(_square(corner, size, path) for corner in word.split("-", 1)), strict=True)
        spans = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        cells |= dict.fromkeys(product(spans[0], spans[1]))
    return tuple(cells)


def _words(text: str) -> list[str]:
    return re.sub(r" ?([|-]) ?", r"\1", " ".join(re.sub("[,;]", " ", text).replace("–", "-").split())).split()


def _square(word: str, size: Cell, path: Path) -> Cell:
    if found := re.fullmatch(r"([a-z])([0-9]{1,2})", word.casefold()):
        cell = (ord(found[1]) - ord("a"), int(found[2]) - 1)
        if grid.inside(cell, *size):
            return cell
    raise FieldError(f"{word!r:.20} is not a square from a1 to {chr(96 + size[0])}{size[1]}.", *path)


def _edges(text: str, key: str) -> list[Edge]:
    edges = []
    for word in _words(text):
        cells = [_square(part, (MAT, MAT), (key,)) for part in word.split("|")]
        if len(cells) != 2 or abs(cells[0][0] - cells[1][0]) + abs(cells[0][1] - cells[1][1]) != 1:
            raise FieldError(f"{word!r:.20} is not an edge. Name two squares that share a side: d5|d6.", key)
        edges.append(grid.edge(*cells))
    return edges


def counted(counts: Mapping[str, int], known: Iterable[str], *path: str) -> tuple[str, ...]:
    """{"Grunt": 2} as ("Grunt", "Grunt")."""
    if any(count < 0 for count in counts.values()) or sum(counts.values()) > MOST_MODELS:
        raise FieldError(f"give counts from 0 up, and at most {MOST_MODELS} in all.", *path)
    return tuple(
        each
        for name, n in counts.items()
        for each in [spelled(name, known, "model or unit", *path, name)] * n
    )


@dataclass(frozen=True)
class Squad:
    """A unit of the points list. Of the `unique` units that are a `version_of` one name, an army takes only one."""

    name: str
    origin: Origin
    points: int
    models: Mapping[str, int]
    aliases: tuple[str, ...] = ()
    unique: bool = False
    version_of: str = ""

    def __post_init__(self) -> None:
        check_range(self, 1, 5000, "points")


@dataclass(frozen=True)
class Mat:
    name: str
    origin: Origin
    walls: str = ""
    barricades: str = ""
    rubble: str = ""

    def scenery(self) -> tuple[list[Edge], list[Edge], tuple[Cell, ...]]:
        rubble = squares(self.rubble, (MAT, MAT), "rubble")
        return _edges(self.walls, "walls"), _edges(self.barricades, "barricades"), rubble


@dataclass(frozen=True)
class ZonePlan:
    name: str
    squares: str
    models: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class SidePlan:
    """One side of a scenario. `kills` and `escapes` name the models that are worth victory points."""

    zones: tuple[ZonePlan, ...]
    army: Mapping[str, int] = field(default_factory=dict)
    counters: int = 0
    kills: Mapping[str, int] = field(default_factory=dict)
    escapes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_range(self, 0, 16, "counters")
        if not self.zones:
            raise FieldError("give at least one zone.", "zones")


@dataclass(frozen=True)
class Scenario:
    """Without a `first` side, a toss decides."""

    name: str
    origin: Origin
    mats: tuple[tuple[str, ...], ...]
    martians: SidePlan
    humans: SidePlan
    title: str = ""
    briefing: str = ""
    first: Side | None = None
    points: int = 0
    rounds: int = 8
    goal: int = 8
    counters: int = 0
    exits: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_range(self, 0, 200, "points")
        check_range(self, 1, 30, "rounds")
        check_range(self, 1, 99, "goal")
        check_range(self, 0, self.martians.counters + self.humans.counters, "counters")
        widths = {len(row) for row in self.mats}
        if len(widths) != 1 or not 1 <= min(widths) <= MOST_MATS or len(self.mats) > MOST_MATS:
            raise FieldError('give 1 to 3 equal rows of 1 to 3 mats, such as [["Church", "Motel"]].', "mats")
        if self.points and (self.counters or self.exits):
            raise FieldError("a big battle has no counters or exits. Leave out points, or those.", "points")

    @property
    def sides(self) -> tuple[SidePlan, SidePlan]:
        return self.martians, self.humans

    @property
    def size(self) -> Cell:
        return MAT * len(self.mats[0]), MAT * len(self.mats)

    def zone(self, seat: int, plan: ZonePlan) -> tuple[Cell, ...]:
        return squares(plan.squares, self.size, SIDES[seat].lower(), "zones", "squares")

    def numbered_exits(self) -> dict[Cell, int]:
        return {c: vp for text, vp in self.exits.items() for c in squares(text, self.size, "exits", text)}


class Library:
    """Each file is read when it is first needed. `file` has the models and their prices."""

    SOURCE, CATALOGUE = "models.toml", "catalogue.toml"

    def __init__(self, data: DataFiles, file: str = SOURCE) -> None:
        self._data, self.file = data, file
        self._boards: dict[str, Board] = {}

    @cached_property
    def rules(self) -> Rules:
        return self._data.record("rules.toml", "rules", Rules)

    @cached_property
    def profiles(self) -> dict[str, Profile]:
        return self._data.entries(
            self.file, "models", Profile, _check_profile, needed=self.file == self.SOURCE
        )

    @cached_property
    def units(self) -> dict[str, Squad]:
        return self._data.entries(self.file, "units", Squad, self._check_unit)

    @cached_property
    def catalogue(self) -> "Library":
        return Library(self._data, self.CATALOGUE)

    @cached_property
    def cards(self) -> dict[str, CardType]:
        return self._data.entries("cards.toml", "cards", CardType)

    @cached_property
    def mats(self) -> dict[str, Mat]:
        return self._data.entries("mats.toml", "mats", Mat, Mat.scenery, needed=True)

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        return self._data.entries("scenarios.toml", "scenarios", Scenario, self._check_scenario, needed=True)

    @cached_property
    def missions(self) -> dict[str, Mission]:
        return self._data.entries("scenarios.toml", "missions", Mission)

    def models_of(self, force: Iterable[str]) -> tuple[str, ...]:
        return tuple(kind for name in force for kind in counted(self.units[name].models, self.profiles))

    def side_of(self, unit: str) -> Side:
        return self.profiles[self.models_of([unit])[0]].side

    def board(self, scenario: Scenario) -> Board:
        """One for every game of a scenario, so that they share the lines of sight already traced."""
        if scenario.name not in self._boards:
            walls: set[Edge] = set()
            barricades: set[Edge] = set()
            rubble: set[Cell] = set()
            for row, names in enumerate(scenario.mats):
                for column, name in enumerate(names):
                    high, low, heaps = self.mats[spelled(name, self.mats, "mat")].scenery()
                    corner = (MAT * column, MAT * row)
                    walls.update((_shifted(a, corner), _shifted(b, corner)) for a, b in high)
                    barricades.update((_shifted(a, corner), _shifted(b, corner)) for a, b in low)
                    rubble.update(_shifted(cell, corner) for cell in heaps)
            width, height = scenario.size
            self._boards[scenario.name] = Board(
                width, height, frozenset(walls), frozenset(barricades - walls), frozenset(rubble)
            )
        return self._boards[scenario.name]

    def squares_needed(self, kinds: Iterable[str]) -> int:
        """A vehicle fills a square, and the rest share."""
        vehicles = [self.profiles[kind].vehicle for kind in kinds]
        return sum(vehicles) - (-vehicles.count(False) // self.rules.capacity)

    def _check_unit(self, unit: Squad) -> None:
        if len({self.profiles[kind].side for kind in counted(unit.models, self.profiles, "models")}) != 1:
            raise FieldError("give at least one model, all of one side.", "models")

    def _check_scenario(self, scenario: Scenario) -> None:
        for row in scenario.mats:
            for name in row:
                spelled(name, self.mats, "mat", "mats")
        for (x, y), points in scenario.numbered_exits().items():
            if (0 < x < scenario.size[0] - 1 and 0 < y < scenario.size[1] - 1) or not 0 <= points <= 99:
                raise FieldError("an exit is a square on the edge, worth 0 to 99 points.", "exits")
        used: set[Cell] = set()
        for seat, side in enumerate(scenario.sides):
            key = SIDES[seat].lower()
            for plan in side.zones:
                cells = scenario.zone(seat, plan)
                if not cells or not used.isdisjoint(cells):
                    raise FieldError(f"zone {plan.name} needs squares that no other zone has.", key, "zones")
                used.update(cells)
                kinds = counted(plan.models, self.profiles, key, "zones", "models")
                if self.squares_needed(kinds) > len(cells):
                    raise FieldError(f"zone {plan.name} is too small for its models.", key, "zones")
            self._check_side(scenario, side, key)

    def _check_side(self, scenario: Scenario, side: SidePlan, key: str) -> None:
        counted(side.army, self.units, key, "army")
        counted(side.kills, self.profiles, key, "kills")
        for kind in side.escapes:
            spelled(kind, self.profiles, "model", key, "escapes")
        fixed = sum(sum(zone.models.values()) for zone in side.zones)
        if scenario.points and (fixed or len(side.zones) > 1 or not any(side.army.values())):
            raise FieldError(
                "a big battle gives each side a ready-made army and one zone with no models.", key
            )
        if not scenario.points and not 0 < fixed <= MOST_MODELS:
            raise FieldError(
                f"give the zones 1 to {MOST_MODELS} models, or the scenario points.", key, "zones"
            )


def _check_profile(profile: Profile) -> None:
    abilities.query(profile.abilities, KNOWN, "abilities")


def _shifted(cell: Cell, corner: Cell) -> Cell:
    return cell[0] + corner[0], cell[1] + corner[1]
