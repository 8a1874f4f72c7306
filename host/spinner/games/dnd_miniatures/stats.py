"""Stat cards and spells, as the data files give them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, get_args

from spinner.engine import FieldError, Origin, check_name, check_range
from spinner.games.common.abilities import TextAbility, check_note
from spinner.games.dnd_miniatures.weapons import (
    MOST_USES,
    Energy,
    Executioner,
    Smite,
    Stunning,
    Weapon,
    check_fives,
    in_fives,
)

Faction = Literal["LG", "CG", "LE", "CE"]
Size = Literal["tiny", "small", "medium", "large", "huge"]
Condition = Literal["stunned", "helpless", "confused", "routing"]
Immunity = Literal[
    Energy, "confusion", "critical hits", "flanking", "healing", "paralysis", "sleep", "sneak attack", "stun"
]

SIZES: tuple[Size, ...] = get_args(Size)
ALIGNMENTS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}
TYPES = (
    "aberration", "animal", "construct", "dragon", "elemental", "fey", "giant", "humanoid", "magical beast",
    "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin",
    "dwarf", "elf", "gnoll", "gnome", "goblinoid", "halfling", "hobgoblin", "human", "kobold", "orc", "reptilian",
)  # fmt: skip
"""Kinds that a card may name before any figure of them is entered."""
WIDTHS = dict(zip(SIZES, (1, 1, 1, 2, 3), strict=True))
_LIFELESS: tuple[Immunity, ...] = ("critical hits", "healing", "paralysis", "sleep", "sneak attack", "stun")
_BORN_IMMUNE: Mapping[str, tuple[Immunity, ...]] = {
    "undead": _LIFELESS,
    "construct": (*_LIFELESS, "confusion", "flanking"),
    "elf": ("sleep",),
}


@dataclass(frozen=True)
class Boost:
    """What a commander's aura or a lasting spell changes. `against_larger` adds to attacks on bigger foes.

    `damage` adds to melee hits, `magic` takes weapons past DR, and with `rally` a figure that rallies also acts.
    """

    melee: int = 0
    ranged: int = 0
    against_larger: int = 0
    ac: int = 0
    save: int = 0
    conceal: int = 0
    cleave: bool = False
    damage: int = 0
    magic: bool = False
    selective_shot: int = 0
    rally: bool = False

    def __post_init__(self) -> None:
        check_range(self, -20, 20, "melee", "ranged", "against_larger", "ac", "save")
        check_range(self, 0, 20, "conceal", "selective_shot")
        in_fives(self, "damage")


def strongest(auras: Iterable[Boost]) -> Boost:
    """Auras of different types stack; of one type, only the strongest applies."""
    columns = zip(*(vars(aura).values() for aura in auras), strict=True)
    return Boost(*map(max, columns))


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
    paralysis: bool = False
    """The helplessness that it brings is no sleep."""
    teleport: bool = False

    def __post_init__(self) -> None:
        check_name(self.name)
        check_range(self, 1, 9, "level")
        check_range(self, 0, 99, "squares", "dc", "max_level")
        check_range(self, 0, 8, "radius")
        in_fives(self, "damage", "heal")
        if not (self.damage or self.heal or self.condition or self.boost or self.places):
            raise FieldError("give it an effect: damage, heal, condition, boost, summon or teleport.")
        mixed = self.harmful or self.heal or self.boost or (self.summon and self.teleport)
        if self.places and (mixed or self.range != "touch"):
            raise FieldError(
                'this needs range = "touch" and no other effect.', "summon" if self.summon else "teleport"
            )
        if self.paralysis and self.condition != "helpless":
            raise FieldError('this needs condition = "helpless".', "paralysis")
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
    def places(self) -> bool:
        """Whether it is cast on a square, to put a figure there."""
        return bool(self.summon or self.teleport)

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
    size: Size = "medium"
    kinds: tuple[str, ...] = ()
    melee: Weapon | None = None
    ranged: Weapon | None = None

    commander: int | None = None
    aura: Boost | None = None
    aura_for: str = ""
    """The one kind of follower that the aura is for, if it is not for all."""
    tyrannical_rally: int = 0

    spells: Mapping[str, int] = field(default_factory=dict)
    slots: tuple[int, ...] = ()
    known: tuple[str, ...] = ()
    at_will: tuple[str, ...] = ()

    beast_master: int = 0
    burrow: bool = False
    cleave: bool = False
    conceal: int = 0
    countersong: bool = False
    deflect_arrows: bool = False
    difficult: int = 0
    dr: int = 0
    executioner: Executioner | None = None
    faction_building: str = ""
    fearless: bool = False
    flight: bool = False
    immune: tuple[Immunity, ...] = ()
    improved_countersong: bool = False
    mobility: bool = False
    precise_shot: bool = False
    reach: int = 1
    requires: str = ""
    resist: Mapping[Energy, int] = field(default_factory=dict)
    save: int = 0
    selective_shot: int = 0
    slow_ranged_attack: bool = False
    smite: Smite | None = None
    sneak_attack: int = 0
    spell_immunity: bool = False
    spell_resistance: bool = False
    stunning: Stunning | None = None
    undead: bool = False
    unique: bool = False
    vulnerable: tuple[Energy, ...] = ()
    whirlwind_attack: bool = False

    abilities: tuple[TextAbility, ...] = ()
    note: str = ""

    def __post_init__(self) -> None:
        check_name(self.name)
        check_note(self.note)
        check_range(self, 0, 99, "level", "ac", "tyrannical_rally", "beast_master", "difficult")
        check_range(self, -20, 99, "save")
        check_range(self, 1, 20, "speed")
        check_range(self, 0, 20, "conceal", "selective_shot")
        check_fives(self.resist.values(), "resist")
        check_range(self, 1, 4, "reach")
        check_range(self, 5, 995, "hp")
        in_fives(self, "hp", "dr", "sneak_attack")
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
        if self.melee and self.melee.uses:
            raise FieldError("only a ranged attack can have a number of uses.", "melee")
        if self.aura_for and not self.aura:
            raise FieldError("this needs an aura.", "aura_for")
        for name in ("precise_shot", "selective_shot", "slow_ranged_attack"):
            if getattr(self, name) and not self.ranged:
                raise FieldError("this needs a ranged attack.", name)
        for name in ("cleave", "executioner", "smite", "stunning", "whirlwind_attack"):
            if getattr(self, name) and not self.melee:
                raise FieldError("this needs a melee attack.", name)

    @property
    def width(self) -> int:
        """The side of its base, in squares."""
        return WIDTHS[self.size]

    @property
    def unhindered(self) -> bool:
        """Whether it moves over or under all but walls."""
        return self.flight or self.burrow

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
        return SIZES.index(self.size) > SIZES.index(other.size)

    def immune_to(self, harm: Immunity) -> bool:
        """By its card, or by its kind."""
        return harm in self.immune or any(harm in born and self.is_a(k) for k, born in _BORN_IMMUNE.items())

    def against_energy(self, harm: int, energy: Energy | None) -> list[tuple[str, int]]:
        """What changes this much energy damage. Vulnerability adds 5 for every full 10 that is not resisted."""
        if energy is None:
            return []
        if energy in self.immune:
            return [(f"immune to {energy}", -harm)]
        resisted = min(harm, self.resist.get(energy, 0))
        more = (harm - resisted) // 10 * 5 * (energy in self.vulnerable)
        return [(f"resists {energy}", -resisted), (f"vulnerable to {energy}", more)]

    def is_a(self, kind: str) -> bool:
        """Besides its `kinds` and size, it is undead or living, and of any alignment that its factions share.

        An evil outsider is both evil and an outsider.
        """
        kinds = _kinds((*self.kinds, self.size), self.undead, self.factions)
        return kind.casefold() in kinds or kinds.issuperset(kind.casefold().split(" "))


@lru_cache(maxsize=256)
def _kinds(listed: tuple[str, ...], undead: bool, factions: tuple[Faction, ...]) -> frozenset[str]:
    kinds = {kind.casefold() for kind in listed}
    if undead:
        kinds.add("undead")
    if kinds.isdisjoint(("undead", "construct")):
        kinds.add("living")
    shared = (word for letter, word in ALIGNMENTS.items() if factions and all(letter in f for f in factions))
    return frozenset((*kinds, *shared))
