"""Our two ways to get forces without building them. Both share out one shuffled deck, with a card for each figure."""

from collections.abc import Sequence
from dataclasses import dataclass

from spinner.engine import Log, Request, Shuffle, Step, replace
from spinner.games.micro_universe.deal import even_forces
from spinner.games.micro_universe.draft import Draft
from spinner.games.micro_universe.price_list import Limit, PriceList
from spinner.games.micro_universe.state import Variant

MOST_CARDS = 40
"""Of a larger collection only the top of the deck is used, which keeps a deal quick and a draft's save small."""


@dataclass(frozen=True)
class ShuffleFigures(Step[Variant]):
    tag = "micro.shuffle-figures"
    prices: PriceList
    limit: Limit
    draft: bool

    def requests(self, game: Variant) -> Sequence[Request]:
        return (Shuffle("deck", 0, "Shuffle the figures", len(self.prices.figures)),)

    def answer(self, game: Variant, request: Request, answer: tuple[int, ...], log: Log) -> Variant:
        cards = sorted(self.prices.figures)
        deck = tuple(cards[at] for at in answer[:MOST_CARDS])
        prices = replace(self.prices, figures={name: self.prices.figures[name] for name in deck})
        log.heading("Draft" if self.draft else "Deal")
        if self.draft:
            return game.push(Draft(prices, self.limit, deck))
        forces = even_forces(game, prices, self.limit, deck)
        for name, force in zip(game.names, forces, strict=True):
            log.say(f"{name} is dealt {', '.join(force)} ({prices.points(force)} points).")
        return prices.fielded(game, forces)
