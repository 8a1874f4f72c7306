"""The stats that a game carries with it: models, cards, sub-missions and the rules' numbers."""

from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Literal, get_args

from spinner.engine import FieldError, Origin, check_range, plural
from spinner.games.common.abilities import TextAbility, as_text, check_note
from spinner.games.mars_attacks.board import Gait

Side = Literal["Martians", "Humans"]
SIDES: tuple[Side, Side] = ("Martians", "Humans")
COUNTERS = ("Critter", "Alien Secret")
"""What each seat collects."""

Ability = Literal[
    "Anti-Tank", "Armour", "Armour Piercing", "Authority", "Brave", "Claw", "Covering Fire", "Flying", "Follow Me!",
    "Freeze", "Giant", "Heavy Armour", "Lord of Battle", "Smite", "Stealth", "Too Many Late Nights",
]  # fmt: skip
KNOWN = (*get_args(Ability), "Vehicle", "Transport")
"""With the two that a card prints among its abilities, and a profile has as `rank` and `carries`."""
Effect = Literal[
    "shoot", "fight", "survive", "move", "smoke", "dusk", "rally", "heroics", "ready", "strike", "table"
]
Goal = Literal["big kills", "fight kills", "leader kills", "round kills", "centre", "breakthrough"]


@cache
def successes(count: int) -> str:
    return f"{count} success{'' if count == 1 else 'es'}"


@cache
def dice(count: int) -> str:
    return f"{count} {'die' if abs(count) == 1 else 'dice'}"


@dataclass(frozen=True)
class Profile:
    """What all models of one kind share."""

    name: str
    origin: Origin
    side: Side
    letter: str
    survive: int
    shoot: int | None = None
    fight: int | None = None
    range: int = 0
    least_range: int = 0
    heroics: int = 0
    rank: Literal["soldier", "hero", "vehicle"] = "soldier"
    strength: int = 1
    carries: int = 0
    abilities: tuple[Ability | TextAbility, ...] = ()
    note: str = ""

    def __post_init__(self) -> None:
        check_note(self.note)
        check_range(self, 2, 8, "shoot", "fight", "survive")
        check_range(self, 0, 40, "range")
        check_range(self, 0, self.range, "least_range")
        check_range(self, 0, 20, "heroics", "carries")
        check_range(self, 1, 20, "strength")
        if self.carries and not self.vehicle:
            raise FieldError('only a model with rank = "vehicle" carries others.', "carries")
        if not (len(self.letter) == 1 and self.letter.isascii() and self.letter.isalpha()):
            raise FieldError("give one letter, A to Z.", "letter")

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def key(self) -> str:
        """The same for equal profiles, and quicker to look up."""
        return repr(self)

    @cached_property
    def vehicle(self) -> bool:
        return self.rank == "vehicle"

    @property
    def usual_strength(self) -> int:
        return 1 if self.rank == "soldier" else 5 if "Giant" in self.abilities else 3

    @property
    def by_hand(self) -> bool:
        """Whether it has an ability that the players must apply."""
        return bool(as_text(self.abilities))

    @cached_property
    def armour(self) -> int:
        """Successes added against a shot."""
        return 2 if "Heavy Armour" in self.abilities else int("Armour" in self.abilities)

    @cached_property
    def leader(self) -> bool:
        return "Follow Me!" in self.abilities or "Lord of Battle" in self.abilities

    @cached_property
    def ignores_scenery(self) -> bool:
        return "Flying" in self.abilities or "Giant" in self.abilities

    @cached_property
    def value(self) -> tuple[int, int]:
        """The lower, the more easily it is spared."""
        return self.strength, len(self.abilities)

    @cached_property
    def gait(self) -> Gait:
        return "over" if self.ignores_scenery else "wheels" if self.vehicle else "foot"

    @cached_property
    def numbers(self) -> str:
        """Shoot, Fight and Survive, as "4/5/6"."""
        return "/".join(str(stat or "-") for stat in (self.shoot, self.fight, self.survive))

    @cached_property
    def reach(self) -> str:
        return f"{self.least_range}-{self.range}" if self.least_range else str(self.range or "-")


@dataclass(frozen=True)
class CardType:
    name: str
    origin: Origin
    kind: Literal["bonus", "support", "event"]
    effect: Effect = "table"
    amount: int = 1
    count: int = 1
    text: str = ""

    def __post_init__(self) -> None:
        check_range(self, 1, 8, "amount")
        check_range(self, 0, 20, "count")

    @cached_property
    def wording(self) -> tuple[str, str]:
        """What it does, and for how long or to whom."""
        lasts = {"bonus": "this turn", "support": "this round", "event": "for all, this round"}[self.kind]
        return {
            "shoot": (f"+{dice(self.amount)} to shoot", lasts),
            "fight": (f"+{dice(self.amount)} to fight", lasts),
            "survive": (f"+{dice(self.amount)} against shots", lasts),
            "move": (f"+{plural(self.amount, 'square')} to move", lasts),
            "smoke": ("no clear shots", lasts),
            "dusk": (f"range at most {self.amount}", lasts),
            "rally": ("the rattled recover", "on both sides" if self.kind == "event" else "on your side"),
            "heroics": (f"{self.amount} Heroics back", "for one model"),
            "ready": ("one model may act", "a second time"),
            "strike": (f"{dice(self.amount)} at each model", "in one square"),
            "table": (self.text or "as the card says", ""),
        }[self.effect]

    @cached_property
    def does(self) -> str:
        return " ".join(self.wording).strip()


@dataclass(frozen=True)
class Mission:
    name: str
    origin: Origin
    goal: Goal
    amount: int

    def __post_init__(self) -> None:
        check_range(self, 1, 100, "amount")

    @property
    def task(self) -> str:
        models = plural(self.amount, "model")
        return {
            "big kills": f"kill {self.amount} of the enemy's heroes or vehicles",
            "fight kills": f"kill {models} in fights",
            "leader kills": f"kill {plural(self.amount, 'leader')}",
            "round kills": f"kill {models} in one round",
            "centre": f"end a round with {models} in the four centre squares",
            "breakthrough": f"end a round with {models} in the enemy's zone",
        }[self.goal]


@dataclass(frozen=True)
class Rules:
    """The numbers of data/rules.toml."""

    dice: int
    move: int
    hand: int
    aim: int
    friend: int
    anti_tank: int
    claw: int
    rattled_on: int
    stealth_move: int
    stealth_range: int
    clear_shot: int
    moving_in: int
    capacity: int
    wall_survives: int
    strike_hits: int
    odd_points: int
    mission_worth: int

    def __post_init__(self) -> None:
        unusual = {
            "dice": (1, 8), "move": (2, 6), "capacity": (2, 12), "rattled_on": (0, 7), "wall_survives": (2, 8),
            "strike_hits": (2, 8), "mission_worth": (1, 40),
        }  # fmt: skip
        for field in fields(self):
            check_range(self, *unusual.get(field.name, (0, 8)), field.name)
