"""Stat cards and spells, as the data files give them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from spinner.engine import FieldError, Origin, check_name, check_range

Faction = Literal["LG", "CG", "LE", "CE"]
Energy = Literal["acid", "cold", "electricity", "fire", "sonic"]
Condition = Literal["stunned", "helpless", "confused", "routing"]

MOST_USES = 9
_SIZES = ("small", "medium", "large")


def _in_fives(record: object, *names: str) -> None:
    check_range(record, 0, 995, *names)
    for name in names:
        if getattr(record, name) % 5:
            raise FieldError("damage and hit points come in multiples of 5.", name)


@dataclass(frozen=True)
class Boost:
    """What a commander's aura or a lasting spell changes. `against_larger` adds to attacks on bigger foes."""

    melee: int = 0
    ranged: int = 0
    against_larger: int = 0
    ac: int = 0
    save: int = 0
    conceal: int = 0
    cleave: bool = False

    def __post_init__(self) -> None:
        check_range(self, -20, 20, "melee", "ranged", "against_larger", "ac", "save")
        check_range(self, 0, 20, "conceal")


def strongest(auras: Iterable[Boost]) -> Boost:
    """Auras of different types stack; of one type, only the strongest applies."""
    columns = zip(*(vars(aura).values() for aura in auras), strict=True)
    return Boost(*map(max, columns))


@dataclass(frozen=True)
class Weapon:
    """`attacks` has a bonus for each attack. A `range` of 0 is as far as the figure sees."""

    attacks: tuple[int, ...]
    damage: int
    magic: bool = False
    range: int = 0

    def __post_init__(self) -> None:
        if not 1 <= len(self.attacks) <= 6 or any(abs(bonus) > 99 for bonus in self.attacks):
            raise FieldError("give 1 to 6 bonuses from -99 to 99, such as [8, 3].", "attacks")
        _in_fives(self, "damage")
        check_range(self, 0, 99, "range")


@dataclass(frozen=True)
class Smite:
    kind: str
    damage: int
    uses: int = 1

    def __post_init__(self) -> None:
        _in_fives(self, "damage")
        check_range(self, 1, MOST_USES, "uses")


@dataclass(frozen=True)
class Executioner:
    attack: int
    damage: int

    def __post_init__(self) -> None:
        check_range(self, 0, 99, "attack")
        _in_fives(self, "damage")


@dataclass(frozen=True)
class Spell:
    """A spell, or with `special` an ability that works like one but is no magic to resist or to interrupt."""

    name: str
    range: Literal["touch", "sight", "warband", "cone"]
    origin: Origin = "player"
    level: int = 1
    special: bool = False
    squares: int = 0
    radius: int = 0
    dc: int = 0
    damage: int = 0
    energy: Energy | None = None
    heal: int = 0
    condition: Condition | None = None
    boost: Boost | None = None
    summon: str = ""
    only: str = ""
    max_level: int = 99

    def __post_init__(self) -> None:
        check_name(self.name)
        check_range(self, 1, 9, "level")
        check_range(self, 0, 99, "squares", "dc", "max_level")
        check_range(self, 0, 8, "radius")
        _in_fives(self, "damage", "heal")
        if not (self.damage or self.heal or self.condition or self.boost or self.summon):
            raise FieldError("give it an effect: damage, heal, condition, boost or summon.")
        if self.summon and (self.harmful or self.heal or self.boost or self.range != "touch"):
            raise FieldError('a summoning has range = "touch" and no other effect.', "summon")
        if self.radius and self.range != "sight":
            raise FieldError('a radius needs range = "sight".', "radius")
        if self.area and not self.harmful:
            raise FieldError("a cone or a radius is aimed at an enemy, so it must do harm.", "range")
        if self.range == "warband" and self.harmful:
            raise FieldError("a spell on your own warband cannot do harm.", "range")

    @property
    def harmful(self) -> bool:
        return bool(self.damage or self.condition or (self.boost and min(vars(self.boost).values()) < 0))

    @property
    def allows_save(self) -> bool:
        return bool(self.dc) and self.harmful

    @property
    def area(self) -> bool:
        return self.range == "cone" or self.radius > 0


@dataclass(frozen=True)
class StatCard:
    """A figure's card. One with no faction cannot be recruited, only summoned."""

    name: str
    level: int
    speed: int
    ac: int
    hp: int
    origin: Origin = "player"
    aliases: tuple[str, ...] = ()
    factions: tuple[Faction, ...] = ()
    points: int = 0
    size: Literal["small", "medium", "large"] = "medium"
    kinds: tuple[str, ...] = ()
    melee: Weapon | None = None
    ranged: Weapon | None = None

    commander: int | None = None
    aura: Boost | None = None
    tyrannical_rally: int = 0

    spells: Mapping[str, int] = field(default_factory=dict)
    slots: tuple[int, ...] = ()
    known: tuple[str, ...] = ()
    at_will: tuple[str, ...] = ()

    beast_master: int = 0
    cleave: bool = False
    conceal: int = 0
    countersong: bool = False
    deflect_arrows: bool = False
    difficult: int = 0
    dr: int = 0
    executioner: Executioner | None = None
    faction_building: str = ""
    fearless: bool = False
    improved_countersong: bool = False
    mobility: bool = False
    reach: int = 1
    requires: str = ""
    save: int = 0
    slow_ranged_attack: bool = False
    smite: Smite | None = None
    sneak_attack: int = 0
    spell_immunity: bool = False
    spell_resistance: bool = False
    undead: bool = False
    unique: bool = False
    vulnerable: tuple[Energy, ...] = ()
    whirlwind_attack: bool = False

    def __post_init__(self) -> None:
        check_name(self.name)
        check_range(self, 0, 99, "level", "ac", "tyrannical_rally", "beast_master", "difficult", "save")
        check_range(self, 1, 20, "speed")
        check_range(self, 0, 20, "conceal")
        check_range(self, 1, 4, "reach")
        check_range(self, 5, 995, "hp")
        _in_fives(self, "hp", "dr", "sneak_attack")
        check_range(self, 1 if self.factions else 0, 999, "points")
        if self.points and not self.factions:
            raise FieldError('give the factions that can recruit it, such as factions = ["LG"].', "points")
        if self.commander is not None:
            check_range(self, 0, 99, "commander")
        elif self.aura or self.tyrannical_rally:
            raise FieldError("this needs a commander rating.", "aura" if self.aura else "tyrannical_rally")
        if self.aura and min(vars(self.aura).values()) < 0:
            raise FieldError("an aura gives bonuses, so no number in it can be below 0.", "aura")
        self._check_uses()
        self._check_idle()

    def _check_uses(self) -> None:
        for name, uses in (("spells", self.spells.values()), ("slots", self.slots)):
            if len(uses) > MOST_USES or not all(0 <= count <= MOST_USES for count in uses):
                raise FieldError(f"give at most {MOST_USES} numbers, each from 0 to {MOST_USES}.", name)

    def _check_idle(self) -> None:
        """A field that could never take effect is a slip."""
        if any(self.slots) and not self.known:
            raise FieldError('give the spells that these are for, such as known = ["Sleep"].', "slots")
        if self.melee and self.melee.range:
            raise FieldError("only a ranged attack has a range. For melee, give reach = 2.", "melee")
        if self.slow_ranged_attack and not self.ranged:
            raise FieldError("this needs a ranged attack.", "slow_ranged_attack")
        for name in ("cleave", "executioner", "smite", "whirlwind_attack"):
            if getattr(self, name) and not self.melee:
                raise FieldError("this needs a melee attack.", name)

    @property
    def width(self) -> int:
        """The side of its base, in squares."""
        return 2 if self.size == "large" else 1

    @property
    def given_name(self) -> str:
        return self.name.partition(",")[0].strip()

    @property
    def needs_commander(self) -> bool:
        return self.requires.casefold() == "commander"

    @property
    def spell_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.spells, *self.known, *self.at_will)))

    def larger_than(self, other: "StatCard") -> bool:
        return _SIZES.index(self.size) > _SIZES.index(other.size)

    def is_a(self, kind: str) -> bool:
        """Besides its `kinds`, a figure is undead by that ability, and good or evil if all its factions are."""
        kinds = {own.casefold() for own in self.kinds}
        if self.undead:
            kinds.add("undead")
        if len(morals := {faction[1] for faction in self.factions}) == 1:
            kinds.add("good" if "G" in morals else "evil")
        return kind.casefold() in kinds
