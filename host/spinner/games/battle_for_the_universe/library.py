"""The data file, read and checked for a game that can be played."""

from typing import NamedTuple

from spinner.engine import DataFiles, SpinnerError
from spinner.games.battle_for_the_universe.stats import (
    EMPIRES,
    MOST_ATTACK_DICE,
    CardKind,
    Galaxy,
    TurnRules,
    WarRules,
)

MOST_CARDS = 100
MOST_GALAXIES = 12
_FILE = "cards.toml"


class Library(NamedTuple):
    """`kinds` has the strongest fleet first, then the capsules, and the two-galaxy cards last."""

    kinds: tuple[CardKind, ...]
    galaxies: tuple[Galaxy, ...]
    rules: TurnRules
    war: WarRules


def read(data: DataFiles) -> Library:
    listed = data.entries(_FILE, "card", CardKind).values()
    kinds = tuple(sorted(listed, key=lambda kind: (-kind.attack_dice, kind.power == "two galaxies")))
    galaxies = tuple(data.entries(_FILE, "galaxy", Galaxy).values())
    library = Library(
        kinds, galaxies, data.record(_FILE, "turn", TurnRules), data.record(_FILE, "long_war", WarRules)
    )
    if problem := _unplayable(*library):
        raise SpinnerError(f"Your {_FILE} for Battle for the Universe cannot be played: {problem}")
    return library


def _unplayable(
    kinds: tuple[CardKind, ...], galaxies: tuple[Galaxy, ...], rules: TurnRules, war: WarRules
) -> str:
    fleets = [kind.attack_dice for kind in kinds if kind.attack_dice for _ in range(kind.count)]
    if sum(kind.count for kind in kinds) > MOST_CARDS:
        return f"a deck has at most {MOST_CARDS} cards. Lower some counts."
    if len(galaxies) > MOST_GALAXIES:
        return f"there are at most {MOST_GALAXIES} galaxies. Remove some."
    if {galaxy.empire for galaxy in galaxies} != set(EMPIRES):
        return "each empire needs a galaxy. Give it one."
    if not fleets or fleets[-1] > min(galaxy.resources for galaxy in galaxies):
        return "every galaxy must be able to pay for some fleet. Add a small fleet, or raise the resources."
    if fleets[-1] > war.most_saved:
        return "the Long War's savings must be able to pay for some fleet. Raise most_saved."
    if sum(fleets[: rules.hand_limit]) > MOST_ATTACK_DICE:
        return f"a hand can hold at most {MOST_ATTACK_DICE} attack dice. Lower the hand limit or the dice."
    return ""
