"""Our even random forces. Equal points are not enough, so figures are dealt like for like, and the deals rated."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import log

from spinner.games.micro_universe.price_list import Forces, PriceList
from spinner.games.micro_universe.rating import strength
from spinner.games.micro_universe.state import Variant


def even_forces(game: Variant, prices: PriceList, limit: int, deck: tuple[str, ...]) -> Forces:
    """The most even deal that any cut of the deck gives."""
    return evenest(game, prices, (_dealt(prices, limit, deck[cut:] + deck[:cut]) for cut in range(len(deck))))


def evenest(game: Variant, prices: PriceList, pairs: Iterable[Forces]) -> Forces:
    def unevenness(forces: Forces) -> float:
        """A point between the forces counts as 5% of their strength, and one left unspent as a tenth of that."""
        ratio = strength(game, prices, *forces) / strength(game, prices, *forces[::-1])
        return abs(log(ratio)) + 0.05 * _gap(prices, forces) - 0.005 * sum(map(prices.points, forces))

    return min(pairs, key=unevenness)


def _dealt(prices: PriceList, limit: int, deck: Sequence[str]) -> Forces:
    """One side gets the top card, and the other the figure most like it. A ship comes up as soon as it is legal."""

    def wanted(card: str) -> bool:
        return any(prices.allows((*force, card), limit) for force in forces)

    forces: Forces = ((), ())
    figures, extras = [*deck], sorted(prices.extras)
    while figures:
        card = next(filter(wanted, extras), figures[0])
        (extras if card in extras else figures).remove(card)
        if figures and wanted(card):
            match = min(figures, key=partial(_unlikeness, prices, card))
            ways = (((*forces[0], one), (*forces[1], other)) for one, other in ((card, match), (match, card)))
            if legal := [way for way in ways if all(prices.allows(force, limit) for force in way)]:
                forces = min(legal, key=partial(_gap, prices))
                figures.remove(match)
    return forces


def _gap(prices: PriceList, forces: Forces) -> int:
    return abs(prices.points(forces[0]) - prices.points(forces[1]))


def _unlikeness(prices: PriceList, card: str, name: str) -> float:
    other = prices.figures[name]
    if (one := prices.figures.get(card)) is None:
        return abs(prices.extras[card].points - other.total)
    stats = sum(abs(a - b) for a, b in zip(one.stats, other.stats, strict=True))
    abilities = 3 * (one.companion != other.companion) + 2 * (one.swarm != other.swarm)
    return stats + abilities + abs(one.total - other.total) / 2
