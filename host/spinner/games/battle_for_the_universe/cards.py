"""A game's cards as options and in words. The same few piles come up again and again, so each is worked out once."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from spinner.engine import Option
from spinner.games.battle_for_the_universe.stats import CardKind

_Pile = tuple[int, ...]
_KEPT = 8192


class Hand(NamedTuple):
    """Cards as options, with the attack dice of each and of all."""

    options: tuple[Option, ...]
    dice: tuple[int, ...]
    total: int


class Order(NamedTuple):
    """A deployment, once it is shown."""

    fleets: _Pile
    dice: tuple[int, ...]
    capsules: _Pile
    words: str


class CardList:
    def __init__(self, kinds: tuple[CardKind, ...]) -> None:
        self._kinds = kinds
        self.dice = tuple(kind.attack_dice for kind in kinds)
        self.mean_dice = fmean(kind.attack_dice for kind in kinds for _ in range(kind.count))
        self.hand = lru_cache(_KEPT)(self._hand)
        self.order = lru_cache(_KEPT)(self._order)

    def _hand(self, cards: _Pile) -> Hand:
        dice = tuple([self.dice[card] for card in cards])
        return Hand(tuple([self._kinds[card].options[at] for at, card in enumerate(cards)]), dice, sum(dice))

    def _order(self, cards: _Pile) -> Order:
        dice = tuple([each for card in cards if (each := self.dice[card])])
        fleets, capsules = cards[: len(dice)], cards[len(dice) :]
        force = f"{sum(dice)} AD ({self._listed(fleets)})" if fleets else "no fleet"
        return Order(fleets, dice, capsules, f"{force}, and {self._listed(capsules)}" if capsules else force)

    def _listed(self, cards: _Pile) -> str:
        words, last = [], None
        for card in cards:
            if card != last:
                count, last, name = cards.count(card), card, self._kinds[card].name
                words.append(name if count == 1 else f"{count}x {name}")
        return ", ".join(words)


card_list = lru_cache(maxsize=4)(CardList)
