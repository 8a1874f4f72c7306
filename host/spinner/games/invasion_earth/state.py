"""What the referee keeps: each figure's action, state and counters. Positions stay on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Self

from spinner.engine import Among, Game, Option, Seat, put, replace
from spinner.games.common.menus import Offer
from spinner.games.common.rules import Rule
from spinner.games.invasion_earth.stats import Profile, Rules, Weapon

FigureId = Annotated[int, Among("figure", lambda game: range(len(game.figures)))]
KindName = Annotated[str, Among("kind of figure", lambda game: game.profiles)]
WeaponName = Annotated[str, Among("weapon", lambda game: game.weapons)]


class Action(StrEnum):
    FIRE = "fire"
    MOVE_AND_FIRE = "move-fire"
    MOVE = "move"
    MOVE_FAST = "fast"
    ASSAULT = "assault"
    SNEAK = "sneak"
    HIDE = "hide"
    TURN = "turn"
    NOTHING = "nothing"
    BREAK_AWAY = "break"

    @cached_property
    def label(self) -> str:
        longer = {"assault": "Close assault", "nothing": "Do nothing"}
        return longer.get(self, self.name.replace("_", " ").capitalize())


class Place(StrEnum):
    """As much of a figure's position as the rules for cover and buildings need."""

    OPEN = "open"
    COVER = "cover"
    DOORSTEP = "doorstep"
    WINDOW = "window"
    WIDE_DOOR = "wide-door"
    DEEP = "deep"

    @property
    def inside(self) -> bool:
        return self in (Place.WINDOW, Place.WIDE_DOOR, Place.DEEP)


@dataclass(frozen=True)
class Figure:
    name: str
    kind: KindName
    seat: Seat
    wounds: int
    """Those that it has left: at 0 it is a casualty."""
    place: Place = Place.OPEN
    action: Action | None = None
    """The last one that it took."""
    acted: bool = False
    sneaking: bool = False
    hidden: bool = False
    overwatch: bool = False
    breached: bool = False
    """Whether it came through a wall in its last action."""
    spent: tuple[WeaponName, ...] = ()
    """The name of a limited weapon for each shot from it."""
    led: bool = False
    """The table's last word on whether a leader is near, and so its likely next one."""
    line: str = ""
    """Likewise for the line of fire to it, until it moves."""


@dataclass(frozen=True, kw_only=True)
class Battle(Game):
    """Figures are known by their index in `figures`."""

    rules: Rules
    profiles: Mapping[str, Profile]
    weapons: Mapping[str, Weapon]
    figures: tuple[Figure, ...]
    spin_damage: bool = False
    turn: int = 0
    side: Seat = 0
    acting: FigureId | None = None
    """The figure whose action is under way. Clearing it drops the rest of that action."""
    contacts: frozenset[tuple[FigureId, FigureId]] = frozenset()
    """Pairs in base contact, each both ways round."""
    gaps: int = 0

    def __getitem__(self, who: int) -> Figure:
        return self.figures[who]

    def stats(self, who: int) -> Profile:
        return self.profiles[self.figures[who].kind]

    def change(self, who: int, **changes: Any) -> Self:
        return replace(self, figures=put(self.figures, who, replace(self.figures[who], **changes)))

    def standing(self, seat: int) -> list[int]:
        return [who for who, figure in enumerate(self.figures) if figure.seat == seat and figure.wounds]

    def enemies(self, who: int) -> list[int]:
        return self.standing(1 - self.figures[who].seat)

    def touching(self, who: int) -> list[int]:
        return sorted(other for one, other in self.contacts if one == who)

    def called(self, figures: Sequence[int]) -> str:
        return ", ".join(self.figures[who].name for who in figures)

    def arms(self, who: int) -> list[Weapon]:
        """The ranged attacks that a figure still has."""
        carried = (self.weapons[name] for name in self.stats(who).weapons)
        return [arm for arm in carried if not arm.uses or self.figures[who].spent.count(arm.name) < arm.uses]

    def killed(self, seat: int) -> int:
        """The points that a side has killed."""
        return sum(self.profiles[f.kind].points for f in self.figures if f.seat != seat and not f.wounds)

    def engage(self, one: int, other: int) -> Self:
        """Base contact ends hiding, sneaking and overwatch for both."""
        game = replace(self, contacts=self.contacts | {(one, other), (other, one)})
        for who in (one, other):
            game = game.change(who, hidden=False, sneaking=False, overwatch=False)
        return game

    def disengage(self, who: int) -> Self:
        return replace(self, contacts=frozenset(pair for pair in self.contacts if who not in pair))

    def halt(self) -> Self:
        return replace(self, acting=None)

    def with_wounds(self, who: int, wounds: int) -> Self:
        game = self.change(who, wounds=wounds)
        if wounds:
            return game
        game = game.disengage(who).change(who, hidden=False, sneaking=False, overwatch=False)
        return game.halt() if game.acting == who else game


class Paragraph(Rule[Battle]):
    """A step of this game."""

    def working(self, game: Battle) -> Sequence[str]:
        """The sums behind the open request, for the screen."""
        return ()


@dataclass(frozen=True)
class Part(Paragraph):
    """A part of a figure's action, which is dropped if the action has been cut short."""

    who: FigureId

    def lapsed(self, game: Battle) -> bool:
        return game.acting != self.who


def figure_offer(game: Battle, who: int, detail: str = "", label: str = "") -> Offer:
    """An option that means a figure, and is labelled with its name unless told."""
    return Option(f"f{who}", label or game[who].name, detail), who
