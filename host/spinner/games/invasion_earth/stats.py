"""The base game's numbers, all from one data file that an owner of the rulebook can replace."""

from dataclasses import dataclass

from spinner.engine import Origin, check_name, check_range

MOST_FIGURES = 30
LONGEST_NAME = 24


@dataclass(frozen=True)
class Rules:
    origin: Origin
    turns: int
    sure_miss: int
    sure_hit: int
    stray: int
    wound_on: int
    assault_wound_on: int
    armour_in_assault: bool
    command_range: int
    overwatch_arc: int
    fire_at_hidden: bool
    hidden_modifier: int

    def __post_init__(self) -> None:
        check_range(self, 1, 30, "turns")
        check_range(self, 0, 5, "sure_miss")
        check_range(self, self.sure_miss + 1, 7, "sure_hit")
        check_range(self, 0, 6, "stray")
        check_range(self, 0, 20, "wound_on")
        check_range(self, 1, 6, "assault_wound_on")
        check_range(self, -6, 0, "hidden_modifier")
        check_range(self, 1, 120, "command_range")
        check_range(self, 1, 360, "overwatch_arc")


@dataclass(frozen=True)
class Weapon:
    name: str
    origin: Origin
    range: int
    strength: int
    heavy: bool = False
    grenade: bool = False
    uses: int = 0
    """0 is without limit."""
    blast: int = 0
    """The inches round its target within which a hit catches other figures."""

    def __post_init__(self) -> None:
        check_name(self.name, longest=LONGEST_NAME)
        check_range(self, 1, 240, "range")
        check_range(self, 0, 20, "strength")
        check_range(self, 0, 99, "uses")
        check_range(self, 0, 24, "blast")


@dataclass(frozen=True)
class Profile:
    """The stats of one kind of figure."""

    name: str
    origin: Origin
    side: str
    points: int
    move: int
    max_move: int
    close_combat: int
    turn_arc: int = 180
    to_hit: int = 4
    sneak: int = 0
    leadership: int = 0
    armour: int = 0
    wounds: int = 1
    unstoppable: bool = False
    grapple: bool = False
    weapons: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    most: int = MOST_FIGURES
    aliases: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_name(self.name, longest=LONGEST_NAME)
        check_name(self.side, "side", longest=LONGEST_NAME)
        check_range(self, 1, 500, "points")
        check_range(self, 1, 60, "move")
        check_range(self, self.move, 60, "max_move")
        check_range(self, 0, self.max_move, "sneak")
        check_range(self, 0, 20, "close_combat")
        check_range(self, 1, 360, "turn_arc")
        check_range(self, 1, 12, "to_hit")
        check_range(self, 0, 6, "leadership")
        check_range(self, 0, 20, "armour")
        check_range(self, 1, 9, "wounds")
        check_range(self, 1, MOST_FIGURES, "most")
