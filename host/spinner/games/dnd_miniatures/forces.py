"""Building a warband: points, faction, Faction Building, Unique and Requires."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from spinner.engine import Price
from spinner.games.dnd_miniatures.stats import Faction, StatCard

MOST_FIGURES = 12


def price(cards: Sequence[StatCard], limit: int) -> Price:
    points = sum(card.points for card in cards)
    problems = [f"It costs {points} points, and the limit is {limit}."] if points > limit else []
    if len(cards) > MOST_FIGURES:
        problems.append(f"It has {len(cards)} figures, and a warband has at most {MOST_FIGURES}.")
    if all(card.commander is None for card in cards):
        problems.append("Every warband needs a commander.")
    kinds = list({card.name: card for card in cards}.values())
    return Price(points, (*problems, *_faction(kinds), *_unique(cards), *_requires(kinds)))


def _faction(cards: Sequence[StatCard]) -> Iterator[str]:
    def outsiders(faction: Faction) -> list[str]:
        invited = [
            card.faction_building for card in cards if card.faction_building and faction in card.factions
        ]
        return [c.name for c in cards if faction not in c.factions and not any(map(c.is_a, invited))]

    faction = min(get_args(Faction), key=lambda faction: len(outsiders(faction)))
    if names := outsiders(faction):
        yield f"A warband is of one faction, and {' and '.join(names)} cannot join {faction}."


def _unique(cards: Sequence[StatCard]) -> Iterator[str]:
    copies = Counter(card.given_name.casefold() for card in cards)
    for key, name in {card.given_name.casefold(): card.given_name for card in cards if card.unique}.items():
        if copies[key] > 1:
            yield f"{name} is Unique, so a warband can have only one."


def _requires(cards: Sequence[StatCard]) -> Iterator[str]:
    names = {name for card in cards for name in (card.name, card.given_name)}
    for card in cards:
        if card.requires and not card.needs_commander and card.requires not in names:
            yield f"{card.name} requires {card.requires} in its warband."
