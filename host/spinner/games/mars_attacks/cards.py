"""The hand of cards: drawing, playing and discarding. With the real deck the app holds no cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from spinner.engine import Cell, Choice, Log, Number, Option, Request, Seat, Shuffle, Step, plural, replace
from spinner.games.common.consistency import between
from spinner.games.common.menus import Checklist, Menu, meant
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks.contest import Test
from spinner.games.mars_attacks.counting import Counted, CountModels
from spinner.games.mars_attacks.damage import blast
from spinner.games.mars_attacks.picking import one_of
from spinner.games.mars_attacks.squares import name_of
from spinner.games.mars_attacks.state import NOBODY, Battle, CardName
from spinner.games.mars_attacks.stats import CardType, Effect
from spinner.games.mars_attacks.victory import Victory

LASTING: tuple[Effect, ...] = ("shoot", "fight", "survive", "move", "smoke", "dusk")
_NOBODY = {"rally": "Nobody is rattled.", "heroics": "No Heroics are spent.", "ready": "No model has acted."}


def _without(cards: tuple[str, ...], names: Iterable[str]) -> tuple[str, ...]:
    left = list(cards)
    for name in names:
        left.remove(name)
    return tuple(left)


def expire(game: Battle, seat: int, *kinds: str) -> Battle:
    """Discard a side's cards in play of these kinds."""
    in_play = game.players[seat].in_play
    if not in_play or not (spent := tuple([name for name in in_play if game.cards[name].kind in kinds])):
        return game
    return replace(game, discards=game.discards + spent).change_player(seat, in_play=_without(in_play, spent))


@dataclass(frozen=True)
class BonusSpent(Step[Battle]):
    """Where the players keep the turn order, a bonus lasts for one activation: a turn with a card has no more."""

    tag = "mars.bonus-spent"

    def run(self, game: Battle, log: Log) -> Battle:
        return expire(expire(game, 0, "bonus"), 1, "bonus")


def helped_by(game: Battle, seat: int, card: CardType) -> list[int]:
    """The models that a rally, heroics or ready card could be played on."""
    ids, models = game.side(seat), game.models.all
    if card.effect == "rally":
        ids += game.side(1 - seat) if card.kind == "event" else []
        return [who for who in ids if models[who].rattled]
    if card.effect == "heroics":
        return [who for who in ids if models[who].heroics < game.profiles[models[who].kind].heroics]
    return [who for who in ids if models[who].acted]


def useless(game: Battle, seat: int, card: CardType, model_to_come: bool) -> str:
    """Why a card would do nothing now, or an empty string."""
    if card.kind == "bonus" and card.effect in LASTING and not model_to_come:
        return "Play it before a model acts."
    return _NOBODY[card.effect] if card.effect in _NOBODY and not helped_by(game, seat, card) else ""


def play(game: Battle, seat: int, card: CardType, log: Log) -> Battle:
    log.reveal(f"{game.names[seat]} plays {card.name}: {card.does}.")
    game = game.change_player(seat, hand=_without(game.players[seat].hand, [card.name]))
    if card.effect in LASTING:
        return game.change_player(seat, in_play=(*game.players[seat].in_play, card.name))
    game = replace(game, discards=(*game.discards, card.name))
    if card.effect == "rally":
        return game.change_all(helped_by(game, seat, card), rattled=False)
    if card.effect == "strike":
        return game.push(Strike(seat, card.name, card.amount))
    return game if card.effect == "table" else game.push(Help(seat, card.name))


@dataclass(frozen=True)
class Help(Decision[Battle]):
    """The model on which a card is played."""

    tag = "mars.help"
    seat: Seat
    card: CardName

    def menu(self, game: Battle) -> Menu:
        offers = one_of(game, helped_by(game, self.seat, game.cards[self.card]))
        return Menu("helped", self.seat, f"{self.card}: on which model?").offering(offers)

    def decide(self, game: Battle, who: int, log: Log) -> Battle:
        card = game.cards[self.card]
        if card.effect == "ready":
            log.say(f"{game[who].title} may act again.")
            return game.change(who, acted=False)
        heroics = min(game.profile(who).heroics, game[who].heroics + card.amount)
        log.say(f"{game[who].title} is back to {heroics} Heroics.")
        return game.change(who, heroics=heroics)


@dataclass(frozen=True)
class Strike(Counted):
    """An attack on all the models in a square at once, such as artillery. Brave does not apply."""

    tag = "mars.strike"
    seat: Seat
    card: str
    dice: Annotated[int, between(1, 8)]

    def requests(self, game: Battle) -> Sequence[Request]:
        if not game.terms.on_board:
            return ()
        menu = Menu("struck", self.seat, f"{self.card}: on which square?")
        for cell in self._squares(game):
            there = ", ".join(game[who].kind for who in game.exposed(cell))
            menu.offer(Option(name_of(cell), name_of(cell), there, cell), cell)
        return [menu] if menu.options else ()

    def _squares(self, game: Battle) -> list[Cell]:
        """Those with an enemy in them, the richest first."""
        cells = sorted({game[who].cell for who in game.side(1 - self.seat)})
        return sorted(
            cells, key=lambda c: sum(1 if game[w].seat == self.seat else -1 for w in game.exposed(c))
        )

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        log.say(f"{self.card} lands on {answer}.")
        return self._strike(game, game.exposed(meant(request, answer)))

    def run(self, game: Battle, log: Log) -> Battle:
        if self.picked is not None or game.terms.on_board:
            return self._strike(game, self.picked or ())
        ids = tuple(w for w in game.side(1 - self.seat) + game.side(self.seat) if game[w].aboard == NOBODY)
        prompt = f"{self.card}: who is in the square?"
        return game.push(CountModels(self, self.seat, prompt, ids, game.rules.capacity))

    def _strike(self, game: Battle, struck: Iterable[int]) -> Battle:
        attack = Test(NOBODY, self.seat, self.card, self.dice, game.rules.strike_hits)
        return game.push(*blast(game, struck, attack), Victory())


@dataclass(frozen=True)
class RealCard(Step[Battle]):
    """A card from the box. Its dice go in as modifiers, and any other change as a correction."""

    tag = "mars.real-card"
    seat: Seat
    strikes: bool = False

    def requests(self, game: Battle) -> Sequence[Request]:
        if self.strikes:
            prompt = f"How many dice at {game.rules.strike_hits}+ against each model?"
            return [Number("dice", self.seat, prompt, 1, 8, game.rules.dice)]
        options = [
            Option("table", "We settle it ourselves", "add its dice to a throw, or make a correction"),
            Option("strike", "It attacks a square", "each model there tests Survive"),
        ]
        return [Choice("real-card", self.seat, "What does the card do?", options)]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        if self.strikes:
            return game.push(Strike(self.seat, "The card", answer))
        log.say(f"{game.names[self.seat]} plays a card from the real deck.")
        return game.push(replace(self, strikes=True)) if answer == "strike" else game


@dataclass(frozen=True)
class Refill(Step[Battle]):
    """Draw up to `size`. The discards are shuffled when the deck runs out."""

    tag = "mars.refill"
    seat: Seat
    size: int

    def requests(self, game: Battle) -> Sequence[Request]:
        short = len(game.players[self.seat].hand) + len(game.deck) < self.size
        return (
            [Shuffle("shuffle", self.seat, "Shuffle", len(game.discards))] if short and game.discards else ()
        )

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        deck = game.deck + tuple(game.discards[index] for index in answer)
        return replace(game, deck=deck, discards=()).push(self)

    def run(self, game: Battle, log: Log) -> Battle:
        hand, name = game.players[self.seat].hand, game.names[self.seat]
        if game.terms.real_deck:
            log.say(f"{name} draws up to {plural(self.size, 'card')} from the real deck.")
        if not (drawn := game.deck[: max(0, self.size - len(hand))]):
            return game
        log.reveal(f"{name} draws {plural(len(drawn), 'card')}.")
        return replace(game, deck=game.deck[len(drawn) :]).change_player(
            self.seat, hand=tuple(sorted(hand + drawn))
        )


@dataclass(frozen=True)
class Discard(Step[Battle]):
    """Asked in the open first, so that a player who keeps the hand needs no curtain."""

    tag = "mars.discard"
    seat: Seat
    looking: bool = False

    def requests(self, game: Battle) -> Sequence[Request]:
        if not (hand := game.players[self.seat].hand):
            return ()
        if self.looking:
            options = [
                Option(f"card-{i}", name, game.cards[name].does, card=name) for i, name in enumerate(hand)
            ]
            return [
                Checklist(
                    "discards", self.seat, "Tick the cards to discard", options, meanings=[*hand], secret=True
                )
            ]
        options = [Option("keep", "Keep them all"), Option("discard", "Discard some")]
        return [Choice("discard", self.seat, "The round is over. Discard before you draw?", options)]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        if not self.looking:
            return game.push(replace(self, looking=True)) if answer == "discard" else game
        hand = game.players[self.seat].hand
        if names := tuple(meant(request, answer)):
            log.reveal(f"{game.names[self.seat]} discards {', '.join(names)}.")
        return replace(game, discards=game.discards + names).change_player(
            self.seat, hand=_without(hand, names)
        )
