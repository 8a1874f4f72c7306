"""The turn up to the battle: draw and deploy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf

from spinner.engine import Choice, Log, Option, Request, Selection, Shuffle, Step, plural, replace
from spinner.games.battle_for_the_universe import long_war
from spinner.games.battle_for_the_universe.attack import ATTACK
from spinner.games.battle_for_the_universe.cards import CardList
from spinner.games.battle_for_the_universe.conquest import GOAL, TakeGalaxies
from spinner.games.battle_for_the_universe.state import Pile, Side, Universe, joined, without
from spinner.games.battle_for_the_universe.stats import NUMBERS

_PLACES = {number: place for place, number in enumerate(NUMBERS)}
_PASS = (Option("pass", "Deploy nothing"),)


@dataclass(frozen=True)
class Turn(Step[Universe]):
    """The turn is repeated until one player has won."""

    tag = "universe.turn"

    def run(self, game: Universe, log: Log) -> Universe:
        log.heading(f"Turn {game.turn + 1}")
        if game.war:
            game = long_war.supply(game, game.war, log)
        steps = (_DRAW_CARDS, _DEPLOY, self, *game.steps)
        return replace(game, turn=game.turn + 1, pace=game.standing_pace, volleys=0, steps=steps)


@dataclass(frozen=True)
class DrawCards(Step[Universe]):
    """1. Draw. If a deck would run out, its discards are first shuffled and put under it."""

    tag = "universe.draw"

    def requests(self, game: Universe) -> Sequence[Request]:
        for seat, due in enumerate(game.cards_due()):
            side = game.sides[seat]
            if len(side.deck) < due and (size := len(side.discards) + len(side.buried)):
                return (Shuffle("shuffle", seat, "Shuffle", size),)
        return ()

    def answer(self, game: Universe, request: Request, answer: tuple[int, ...], log: Log) -> Universe:
        side = game.sides[request.seat]
        pile = joined(side.discards, side.buried)
        if game.turn > 1:
            log.say(f"{game.names[request.seat]}: the deck runs out, and the discards are shuffled.")
        deck = side.deck + tuple([pile[at] for at in answer])
        return game.with_side(request.seat, replace(side, deck=deck, discards=(), buried=()), self)

    def run(self, game: Universe, log: Log) -> Universe:
        (eloi, morlocks), due = game.sides, game.cards_due()
        drawn = min(due[0], len(eloi.deck)), min(due[1], len(morlocks.deck))
        log.reveal(_draw_words(game.names, drawn))
        return replace(game, sides=(_drawing(eloi, drawn[0]), _drawing(morlocks, drawn[1])))


def _drawing(side: Side, cards: int) -> Side:
    return replace(side, deck=side.deck[cards:], hand=joined(side.hand, side.deck[:cards]))


@lru_cache(maxsize=64)
def _draw_words(names: tuple[str, ...], drawn: tuple[int, int]) -> str:
    if drawn[0] == drawn[1]:
        return f"Each draws {plural(drawn[0], 'card')}."
    return f"Cards drawn: {names[0]} {drawn[0]}, {names[1]} {drawn[1]}."


@dataclass(frozen=True)
class Deploy(Step[Universe]):
    """2. Deploy, in secret. A player over the hand limit discards first, behind the same curtain."""

    tag = "universe.deploy"

    def requests(self, game: Universe) -> Sequence[Request]:
        requests: list[Request] = []
        for seat, side in enumerate(game.sides):
            if side.order is None and side.hand:
                if (excess := len(side.hand) - game.rules.hand_limit) > 0:
                    requests.append(_discard(game.cards, seat, side.hand, excess))
                else:
                    requests.append(_deploy(game, seat, side.hand))
        return requests

    def answer(self, game: Universe, request: Request, answer: tuple[str, ...] | str, log: Log) -> Universe:
        seat, side = request.seat, game.sides[request.seat]
        cards = () if isinstance(answer, str) else ticked(side.hand, answer)
        if len(side.hand) > game.rules.hand_limit:
            log.say(
                f"{game.names[seat]}: {plural(len(cards), 'card')} discarded face down, to the hand limit."
            )
            side = replace(side, hand=without(side.hand, cards), buried=joined(side.buried, cards))
            return game.with_side(seat, side, self)
        if game.sides[1 - seat].order is None:
            return game.with_side(seat, replace(side, order=cards), self)
        return self.run(game.with_side(seat, replace(side, order=cards)), log)

    def run(self, game: Universe, log: Log) -> Universe:
        """Both orders are shown together. Each capsule takes from the galaxies as they stand now."""
        sides, steps = [], []
        for seat, side in enumerate(game.sides):
            order = side.order or ()
            fleets, dice, capsules, words = game.cards.order(order)
            log.reveal(f"{game.names[seat]}: {words}.")
            hand, seen = without(side.hand, order), without(side.seen, fleets)
            side = replace(side, hand=hand, seen=seen, order=None, fleets=fleets, dice=dice)
            if capsules:
                side = replace(side, discards=joined(side.discards, capsules))
                if count := min(len(capsules), game.at_risk(1 - seat)):
                    steps.append(TakeGalaxies(seat, count, game.held_by(1 - seat)))
            sides.append(side)
        game = replace(game, sides=tuple(sides))
        return game.push(*steps, GOAL, ATTACK) if steps else ATTACK.run(game, log)


_DRAW_CARDS, _DEPLOY = DrawCards(), Deploy()


def ticked(hand: Pile, numbers: Sequence[str]) -> Pile:
    return tuple(sorted([hand[_PLACES[number]] for number in numbers]))


@lru_cache(maxsize=8192)
def _discard(cards: CardList, seat: int, hand: Pile, excess: int) -> Selection:
    """The smallest fleets start ticked. Special cards do only if they would fill the hand, which could never fight."""
    (options, dice, _), limit = cards.hand(hand), len(hand) - excess
    special = 0 if dice.count(0) >= limit else inf
    default = tuple(
        [option.id for option in sorted(options, key=lambda option: option.cost or special)[:excess]]
    )
    prompt = f"Discard {plural(excess, 'card')}: a hand holds {limit}"
    return Selection(f"discard{seat}", seat, prompt, options, default, excess, excess, secret=True)


def _deploy(game: Universe, seat: int, hand: Pile) -> Request:
    if not (hand := game.deployable(hand)):
        # Passing this player over would tell the enemy that one small fleet is enough.
        return Choice(
            f"deploy{seat}", seat, "You have no fleet, but the enemy cannot tell", _PASS, secret=True
        )
    resources, (options, dice, total) = game.resources(seat), game.cards.hand(hand)
    if total <= resources and not game.war:
        default = NUMBERS[: len(hand)]
    else:
        default = order_for(game, seat, max(_totals(dice, resources)))
    prompt = f"Deploy in secret. You can pay for {resources} {'AD' if game.turn > 1 else 'attack dice (AD)'}."
    summary = partial(_summary, game, seat)
    return Selection(
        f"deploy{seat}", seat, prompt, options, default, budget=resources, summary=summary, secret=True
    )


def _summary(game: Universe, seat: int, numbers: tuple[str, ...]) -> str:
    dice = game.attack_dice(ticked(game.sides[seat].hand, numbers))
    left, theirs = max(0, game.resources(seat) - dice), game.resources(1 - seat)
    if game.war:
        return f"{dice} AD; a win leaves {left}; they have {theirs}"
    return f"{dice} AD; the enemy can pay for {theirs}"


@lru_cache(maxsize=4096)
def _totals(dice: tuple[int, ...], resources: int) -> Mapping[int, tuple[int, ...]]:
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for at, cost in enumerate(dice):
        ways = {spent + cost: (*way, at) for spent, way in ways.items() if spent + cost <= resources} | ways
    return ways


def totals_of(game: Universe, seat: int) -> Mapping[int, tuple[int, ...]]:
    """Each total of attack dice that a seat can deploy, and the places in its hand of the fleets that make it."""
    return _totals(game.cards.hand(game.deployable(game.sides[seat].hand)).dice, game.resources(seat))


def order_for(game: Universe, seat: int, total: int) -> tuple[str, ...]:
    """The answer that deploys one of a seat's totals, and each capsule that has a galaxy to take."""
    dice = game.cards.hand(game.deployable(game.sides[seat].hand)).dice
    capsules = [at for at, cost in enumerate(dice) if not cost][: game.at_risk(1 - seat)]
    return tuple([NUMBERS[at] for at in (*totals_of(game, seat)[total], *capsules)])
