"""What each card would gain if it were played now."""

from collections.abc import Callable

from spinner.engine import Cell
from spinner.games.mars_attacks import cards, reach
from spinner.games.mars_attacks.contest import Test
from spinner.games.mars_attacks.damage import shot_at
from spinner.games.mars_attacks.post import speed
from spinner.games.mars_attacks.state import NOBODY, Battle
from spinner.games.mars_attacks.stats import CardType
from spinner.games.mars_attacks.strong.plans import promise
from spinner.games.mars_attacks.strong.worth import Worth

_SAMPLE = 8
"""The models of a side on which a card that lasts for the round is tried."""
_TO_ACT = 0.7
"""The share of the unactivated models that will live to use such a card."""


def gain(
    worth: Worth, seat: int, card: CardType, likeliest: list[int], judge: Callable[[Battle], Worth]
) -> float:
    """`likeliest` are the models that would act next, and `judge` prices another position."""
    game = worth.game
    if card.effect == "strike":
        return max((strike(worth, seat, card.amount, cell) for cell in game.layout.at), default=0.0)
    if card.effect == "rally":
        helped = cards.helped_by(game, seat, card)
        return sum(worth.recovery(who) * (1 if game[who].seat == seat else -1) for who in helped)
    if card.effect in ("heroics", "ready"):
        return max((boost(worth, card, who) for who in candidates(game, seat, card)), default=0.0)
    if card.effect not in cards.LASTING:
        return 0.0
    after = judge(game.change_player(seat, in_play=(*game.players[seat].in_play, card.name)))
    if card.kind == "bonus":
        now, then = (max([_outlook(each, who) for who in likeliest], default=0.0) for each in (worth, after))
        return then - now
    ours, theirs = (
        card.effect != "survive" or card.kind == "event",
        card.effect == "survive" or card.kind == "event",
    )
    return (ours and _change(worth, after, seat)) - (theirs and _change(worth, after, 1 - seat))


def _outlook(worth: Worth, who: int) -> float:
    flight = (
        (worth.weights.flight + worth.weights.delay / 2)
        * speed(worth.game, who, 2)
        * reach.fleeing(worth.game, who)
    )
    return flight or promise(worth, who).worth


def _change(before: Worth, after: Worth, seat: int) -> float:
    """In the worth of all a side's attacks that are still to come."""
    ready = before.game.ready(seat)
    tried = ready[:: len(ready) // _SAMPLE + 1]
    change = sum(_outlook(after, who) - _outlook(before, who) for who in tried)
    return _TO_ACT * change * len(ready) / max(1, len(tried))


def strike(worth: Worth, seat: int, dice: int, cell: Cell) -> float:
    game = worth.game
    return sum(
        worth.shot_at(strike_odds(game, seat, dice, who), who) * (-1 if game[who].seat == seat else 1)
        for who in game.exposed(cell)
    )


def strike_odds(game: Battle, seat: int, dice: int, who: int) -> tuple[float, ...]:
    return shot_at(game, who, Test(NOBODY, seat, "", dice, game.rules.strike_hits)).chances()


def candidates(game: Battle, seat: int, card: CardType) -> list[int]:
    """The few that a card for one model is tried on."""
    helped = game.alike(cards.helped_by(game, seat, card))
    return sorted(helped, key=lambda who: (not reach.fleeing(game, who), -game.profile(who).strength))[
        : 2 * _SAMPLE
    ]


def boost(worth: Worth, card: CardType, who: int) -> float:
    """Of Heroics given back, or of a second activation."""
    return worth.life(who) * worth.weights.heroics if card.effect == "heroics" else _outlook(worth, who)


def is_weak(game: Battle, seat: int, card: CardType) -> bool:
    """It helps one model at most, or only now and then, so a fresh card is likely to be better."""
    if card.effect == "move":
        return not any(reach.fleeing(game, who) for who in game.side(seat))
    return card.effect in ("rally", "table") or (card.kind == "bonus" and card.effect == "fight")
