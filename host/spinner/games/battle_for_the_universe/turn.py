"""The turn up to the battle: draw and deploy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from spinner.engine import Choice, Log, Option, Request, Selection, Shuffle, Step, replace
from spinner.games.battle_for_the_universe.attack import Attack
from spinner.games.battle_for_the_universe.conquest import Goal, TakeGalaxies
from spinner.games.battle_for_the_universe.state import SEATS, Pile, Side, Universe, joined, without
from spinner.games.battle_for_the_universe.stats import CardKind
from spinner.games.common.menus import Checklist, meant

_PASS = (Option("pass", "Deploy nothing"),)


@dataclass(frozen=True)
class Turn(Step[Universe]):
    """The turn is repeated until one player holds every galaxy."""

    tag = "universe.turn"

    def run(self, game: Universe, log: Log) -> Universe:
        log.heading(f"Turn {game.turn + 1}")
        steps = (_DRAW_CARDS, _DEPLOY, self, *game.steps)
        return replace(game, turn=game.turn + 1, pace=game.standing_pace, volleys=0, steps=steps)


@dataclass(frozen=True)
class DrawCards(Step[Universe]):
    """1. Draw. If a deck would run out, its discards are first shuffled and put under it."""

    tag = "universe.draw"

    def requests(self, game: Universe) -> Sequence[Request]:
        due = _due(game)
        for seat, side in enumerate(game.sides):
            if len(side.deck) < due and (size := len(side.discards) + len(side.buried)):
                return (Shuffle("shuffle", seat, "Shuffle", size),)
        return ()

    def answer(self, game: Universe, request: Request, answer: tuple[int, ...], log: Log) -> Universe:
        side = game.sides[request.seat]
        pile = joined(side.discards, side.buried)
        if game.turn > 1:
            log.say(f"{game.names[request.seat]}: the deck runs out, and the discards are shuffled.")
        deck = side.deck + tuple([pile[at] for at in answer])
        return game.with_side(request.seat, deck=deck, discards=(), buried=()).push(self)

    def run(self, game: Universe, log: Log) -> Universe:
        due = _due(game)
        eloi, morlocks = [min(due, len(side.deck)) for side in game.sides]
        if eloi == morlocks:
            log.reveal(f"Each draws {_cards(eloi)}.")
        else:
            log.reveal(f"Cards drawn: {game.names[0]} {eloi}, {game.names[1]} {morlocks}.")
        sides = [
            replace(side, deck=side.deck[due:], hand=joined(side.hand, side.deck[:due]))
            for side in game.sides
        ]
        return replace(game, sides=tuple(sides))


def _due(game: Universe) -> int:
    return game.rules.first_draw if game.turn == 1 else game.rules.draw


@dataclass(frozen=True)
class Deploy(Step[Universe]):
    """2. Deploy, in secret. A player over the hand limit discards first, behind the same curtain."""

    tag = "universe.deploy"

    def requests(self, game: Universe) -> Sequence[Request]:
        return [
            _discard(game, seat) if len(side.hand) > game.rules.hand_limit else _deploy(game, seat)
            for seat, side in enumerate(game.sides)
            if side.order is None and side.hand
        ]

    def answer(self, game: Universe, request: Request, answer: tuple[str, ...] | str, log: Log) -> Universe:
        seat, side = request.seat, game.sides[request.seat]
        cards = () if isinstance(answer, str) else tuple(sorted(meant(request, answer)))
        if len(side.hand) > game.rules.hand_limit:
            log.say(f"{game.names[seat]}: {_cards(len(cards))} discarded face down, to the hand limit.")
            game = game.with_side(seat, hand=without(side.hand, cards), buried=joined(side.buried, cards))
        else:
            game = game.with_side(seat, order=cards)
            if game.sides[1 - seat].order is not None:
                return self.run(game, log)
        return game.push(self)

    def run(self, game: Universe, log: Log) -> Universe:
        """Both orders are shown together. Each capsule takes from the galaxies as they stand now."""
        sides, steps = [], list[Step[Universe]]()
        for seat in SEATS:
            side, capsules = _play_down(game, seat, log)
            sides.append(side)
            if capsules:
                steps.append(TakeGalaxies(seat, capsules, game.held_by(1 - seat)))
        if steps:
            steps.append(Goal())
        return replace(game, sides=tuple(sides), steps=(*steps, Attack(), *game.steps))


_DRAW_CARDS, _DEPLOY = DrawCards(), Deploy()


def _play_down(game: Universe, seat: int, log: Log) -> tuple[Side, int]:
    """Show one order, and count its capsules."""
    side, kinds = game.sides[seat], game.kinds
    order = side.order or ()
    dice = tuple([each for card in order if (each := kinds[card].attack_dice)])
    fleets, capsules = order[: len(dice)], order[len(dice) :]
    force = f"{sum(dice)} AD ({_listed(kinds, fleets)})" if fleets else "no fleet"
    log.reveal(f"{game.names[seat]}: {force}{f', and {_listed(kinds, capsules)}' if capsules else ''}.")
    return replace(
        side,
        hand=without(side.hand, order),
        seen=without(side.seen, fleets),
        discards=joined(side.discards, capsules),
        order=None,
        fleets=fleets,
        dice=dice,
    ), len(capsules)


def _discard(game: Universe, seat: int) -> Selection:
    hand, limit = game.sides[seat].hand, game.rules.hand_limit
    excess = len(hand) - limit
    options = _options(game, hand)
    weakest = sorted(options, key=lambda option: option.cost or inf)[:excess]
    prompt = f"Discard {_cards(excess)}: a hand holds {limit}"
    default = tuple([option.id for option in weakest])
    return Checklist(
        f"discard{seat}", seat, prompt, options, default, excess, excess, meanings=[*hand], secret=True
    )


def _deploy(game: Universe, seat: int) -> Request:
    hand, resources = game.deployable(game.sides[seat].hand), game.resources(seat)
    if not hand:
        # Passing this player over would tell the enemy that one small fleet is enough.
        return Choice(
            f"deploy{seat}", seat, "You have no fleet, but the enemy cannot tell", _PASS, secret=True
        )
    options = _options(game, hand)

    def summary(ticked: tuple[str, ...]) -> str:
        dice = sum([option.cost for option in options if option.id in ticked])
        return f"{dice} AD; the enemy can pay for {game.resources(1 - seat)}"

    default = tuple([options[at].id for at in strongest(game, hand, resources)])
    prompt = f"Deploy in secret. You can pay for {resources} attack dice (AD)."
    return Checklist(
        f"deploy{seat}",
        seat,
        prompt,
        options,
        default,
        budget=resources,
        meanings=[*hand],
        summary=summary,
        secret=True,
    )


def strongest(game: Universe, hand: Pile, resources: int) -> Sequence[int]:
    """Among deployable cards, the places of the most attack dice that the resources pay for, and of capsules."""
    costs = [game.kinds[card].attack_dice for card in hand]
    return range(len(hand)) if sum(costs) <= resources else _dearest(tuple(costs), resources)


@lru_cache(maxsize=4096)
def _dearest(costs: tuple[int, ...], resources: int) -> tuple[int, ...]:
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for at, cost in enumerate(costs):
        added = {spent + cost: (*way, at) for spent, way in ways.items() if spent + cost <= resources}
        ways = added | ways if cost else added
    return ways[max(ways)]


def _options(game: Universe, hand: Pile) -> list[Option]:
    return [game.kinds[card].options[at] for at, card in enumerate(hand)]


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _listed(kinds: Sequence[CardKind], cards: Pile) -> str:
    words, last = [], None
    for card in cards:
        if card != last:
            count, last = cards.count(card), card
            words.append(kinds[card].name if count == 1 else f"{count}x {kinds[card].name}")
    return ", ".join(words)
