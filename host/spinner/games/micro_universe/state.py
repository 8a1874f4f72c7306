"""The state of both games. A figure in play is known by its place in `minis`; pairs go by seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from spinner.engine import Among, Game, Seat, Step, put, replace
from spinner.games.common.abilities import TextAbility
from spinner.games.common.consistency import between

STATS = ("Physical", "Logical", "Fear", "Temporal")
STAT_IDS = tuple(name.lower() for name in STATS)
STAT_NUMBERS = list(range(len(STATS)))

Stance = Literal["capture", "fight", "guard", "avoid"]
Victory = Literal["points", "heaviest", "tallest", "rarest", "highest-base"]
Defeat = Literal["claimed", "removed", "withdrawn"]
"""What becomes of a combat's loser."""
Power = Literal["escape", "bombard", "window", "arrest", "rewind", "heal", "regenerate"]

FigureId = Annotated[int, Among("figure", lambda game: range(len(game.minis)))]
Stat = Annotated[int, Among("stat", lambda game: range(len(STATS)))]

STANCES: tuple[Stance, ...] = ("capture", "fight", "guard", "avoid")
ATTACKING = ("capture", "fight")


class Terms(NamedTuple):
    """What a stance adds to its spin, and what its win does to the loser."""

    bonus: int
    fate: Defeat


_USUAL: dict[Stance | None, Terms] = {
    "capture": Terms(0, "claimed"),
    "fight": Terms(1, "removed"),
    "guard": Terms(0, "claimed"),
    "avoid": Terms(1, "withdrawn"),
    None: Terms(0, "withdrawn"),  # Not chosen yet.
}
TERMS = (_USUAL, _USUAL | {"guard": Terms(1, "claimed"), "avoid": Terms(2, "removed")})
"""The author's, and then those of our firm defence."""


class Mini(NamedTuple):
    """A figure in play. `partner` and `grants` are other figures' names in lower case."""

    name: str
    short: str
    seat: Seat
    stats: tuple[Annotated[int, between(1, 9)], ...]
    points: Annotated[int, between(0, 50)]
    rarity: int = 0
    companion: bool = False
    partner: str = ""
    swarm: bool = False
    grants: str = ""
    time_lord: bool = False


class Words(NamedTuple):
    """What a figure's card has for the players to apply."""

    abilities: tuple[TextAbility, ...]
    note: str


class Bought(NamedTuple):
    """A ship or a regeneration that has not been used."""

    name: str
    power: Power


@dataclass(frozen=True)
class Combat:
    """What the whole table knows of a combat. It stays on show, with its `fates`, until the next begins.

    `boosts` and `overruled`, a fate for the loser, come only from the optional rules.
    """

    fighters: tuple[FigureId, ...]
    stances: tuple[Stance | None, ...] = (None, None)
    attacker: Seat | None = None
    stat: Stat | None = None
    spins: tuple[int | None, ...] = (None, None)
    winner: Seat | None = None
    fates: tuple[Defeat | Literal["wins"], ...] = ()
    boosts: tuple[int, ...] = (0, 0)
    overruled: Defeat | None = None


NO_COMBAT = Combat(())


@dataclass(frozen=True, kw_only=True)
class Skirmish(Game):
    """`forces` are the remaining figures. One that is neither there nor `claimed` has been removed."""

    minis: tuple[Mini, ...]
    forces: tuple[tuple[FigureId, ...], ...]
    claimed: tuple[tuple[FigureId, ...], ...] = ((), ())
    withdrawn: tuple[FigureId, ...] = ()
    number: int = 0
    combat: Combat = NO_COMBAT

    def available(self, seat: int) -> list[int]:
        """The figures that a seat can choose, with one standing for all that are just like it."""
        minis, withdrawn, alike = self.minis, self.withdrawn, {}
        for index in self.forces[seat]:
            if index not in withdrawn:
                alike[minis[index]] = index
        return [*alike.values()]

    def fighter(self, seat: int) -> Mini:
        return self.minis[self.combat.fighters[seat]]

    def called(self, seat: int) -> str:
        """A fighter's name, with its player's if the other has the same."""
        minis, fighters = self.minis, self.combat.fighters
        name = minis[fighters[seat]].name
        return f"{self.names[seat]}'s {name}" if name == minis[fighters[1 - seat]].name else name

    def in_combat(self, **changes: object) -> Self:
        return replace(self, combat=replace(self.combat, **changes))  # type: ignore[arg-type]

    def strength(self, seat: int) -> int:
        """What a seat adds to its spin."""
        combat = self.combat
        assert combat.stat is not None
        return self.minis[combat.fighters[seat]].stats[combat.stat]

    def working(self, seat: int) -> str:
        """The stat and the spin, such as "5 + 4"."""
        return f"{self.strength(seat)} + {self.combat.spins[seat]}"

    def losing(self, index: int, *, claimed: bool, **changes: Any) -> Self:
        """With a figure gone from its force: to the other player, or out of the game, and any other changes."""
        seat = self.minis[index].seat
        forces = put(self.forces, seat, tuple([i for i in self.forces[seat] if i != index]))
        trophies = put(self.claimed, 1 - seat, (*self.claimed[1 - seat], index)) if claimed else self.claimed
        return replace(self, forces=forces, claimed=trophies, **changes)


@dataclass(frozen=True, kw_only=True)
class Variant(Skirmish):
    """`quiet` counts the combats in a row in which nothing was claimed or removed.

    Optional rules take part through the steps `before_spins` and `after_spins`. `words` go by a figure's name,
    and `spent` names an ability for each use that a figure has made.
    """

    quiet: int = 0
    stalemate: int = 10
    swarm_attacker_only: bool = False
    firm_defence: bool = False
    victory: Victory = "points"
    extras: tuple[tuple[Bought, ...], ...] = ((), ())
    before_spins: tuple[Step[Any], ...] = ()
    after_spins: tuple[Step[Any], ...] = ()
    words: Mapping[str, Words] = field(default_factory=dict)
    spent: Mapping[FigureId, tuple[str, ...]] = field(default_factory=dict)

    def available(self, seat: int) -> list[int]:
        """Of figures that are alike, the one that has spent least stands for all."""
        alike = Skirmish.available(self, seat)
        if not self.spent:
            return alike
        ready = [i for i in reversed(self.forces[seat]) if i not in self.withdrawn]
        copies = ([i for i in ready if self.minis[i] == self.minis[one]] for one in alike)
        return [min(each, key=lambda i: len(self.spent.get(i, ()))) for each in copies]

    def terms(self, seat: int) -> Terms:
        """Those of a seat's stance in this combat."""
        return TERMS[self.firm_defence][self.combat.stances[seat]]

    def strength(self, seat: int) -> int:
        combat = self.combat
        assert combat.stat is not None
        stat = self.minis[combat.fighters[seat]].stats[combat.stat]
        return stat + TERMS[self.firm_defence][combat.stances[seat]].bonus + combat.boosts[seat]

    def working(self, seat: int) -> str:
        """Such as "5 + 4 + 1 (fight)": the stat, the spin and the stance's bonus."""
        combat = self.combat
        assert combat.stat is not None
        working = f"{self.minis[combat.fighters[seat]].stats[combat.stat]} + {combat.spins[seat]}"
        if bonus := self.terms(seat).bonus:
            working += f" + {bonus} ({combat.stances[seat]})"
        return f"{working} + {combat.boosts[seat]} (ship)" if combat.boosts[seat] else working

    @property
    def loser(self) -> int:
        assert self.combat.winner is not None
        return 1 - self.combat.winner

    def losers_fate(self) -> Defeat:
        """Steps 7 and 8: the winner's stance decides, and Swarm saves a figure from removal."""
        combat, seat = self.combat, self.loser
        fate = self.terms(1 - seat).fate
        if combat.overruled or fate != "removed":
            return combat.overruled or fate
        may_swarm = combat.attacker == seat or not self.swarm_attacker_only
        return "withdrawn" if may_swarm and self.swarms(combat.fighters[seat]) else "removed"

    def held(self, seat: int) -> list[Mini]:
        return [self.minis[i] for i in self.forces[seat] + self.claimed[seat]]

    def score(self, seat: int) -> int:
        return sum([self.minis[i].points for i in self.forces[seat] + self.claimed[seat]])

    def swarms(self, index: int) -> bool:
        """Whether a figure has Swarm: its own, or from a granter that remains in its force."""
        minis = self.minis
        mini = minis[index]
        if mini.swarm:
            return True
        for other in self.forces[mini.seat]:
            if minis[other].grants and other != index and minis[other].grants == mini.name.casefold():
                return True
        return False

    def stand_ins(self, index: int) -> list[int]:
        """The available Companions that a figure can be swapped for."""
        mini = self.minis[index]
        if not mini.companion:
            return []
        return [i for i in self.available(mini.seat) if _swaps(mini, self.minis[i])]


def _swaps(one: Mini, other: Mini) -> bool:
    if not other.companion or one == other:
        return False
    return one.partner in ("", other.name.casefold()) and other.partner in ("", one.name.casefold())


@dataclass(frozen=True, kw_only=True)
class Basic(Skirmish):
    """`seen` has a figure's name and a stat for each number that a combat has shown."""

    trophies: bool = False
    seen: frozenset[tuple[str, int]] = frozenset()

    def known_stats(self, mini: Mini) -> tuple[int | None, ...]:
        name, seen = mini.name, self.seen
        return tuple([value if (name, stat) in seen else None for stat, value in enumerate(mini.stats)])


T = TypeVar("T", bound=Skirmish)
"""The state of either game."""
