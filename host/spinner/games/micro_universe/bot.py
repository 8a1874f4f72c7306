"""The variant's quick opponent: it weighs each choice in points, one combat ahead."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, sqrt
from random import Random
from typing import Any, NamedTuple

from spinner.engine import Advice, Choice, Log, Request, put, replace
from spinner.games.micro_universe import order_of_play as steps
from spinner.games.micro_universe.spins import chances
from spinner.games.micro_universe.state import ATTACKING, BONUS, STATS, Stance, Variant

STANCES: tuple[Stance, ...] = ("capture", "fight", "guard", "avoid")
_CAUTION = 0.7
"""In points: a secret choice that is this much worse than another is made e times less often."""
_PATIENCE = 4
"""In points: what a ship must gain now, for each further figure that the smaller force has left."""


class Side(NamedTuple):
    """All that matters of a figure in a combat, with those who could step in for it."""

    stats: tuple[int, ...]
    points: int
    swarms: bool
    stand_ins: tuple["Side", ...] = ()


def _alone(game: Variant, index: int) -> Side:
    mini = game.minis[index]
    return Side(mini.stats, mini.points, game.swarms(index))


def _side(game: Variant, seat: int) -> Side:
    index = game.combat.fighters[seat]
    return Side(*_alone(game, index)[:3], tuple([_alone(game, i) for i in game.stand_ins(index)]))


def _prize(stance: Stance | None, loser: Side) -> int:
    """How far a win moves the gap in score. A claim counts twice: one side's loss is the other's gain."""
    if stance == "avoid" or (stance == "fight" and loser.swarms):
        return 0
    return loser.points if stance == "fight" else 2 * loser.points


def _worths(
    mine: Side, stance: Stance | None, theirs: Side, against: Stance | None, boost: int = 0
) -> list[float]:
    """The points that the spins are expected to bring, for each stat."""
    bonus, gain, loss = BONUS[stance] - BONUS[against] + boost, _prize(stance, theirs), _prize(against, mine)
    odds = [chances(one - other + bonus) for one, other in zip(mine.stats, theirs.stats, strict=True)]
    return [win * gain - lose * loss for win, lose in odds]


def _by_stat(attacker: Side, stance: Stance | None, defender: Side, against: Stance | None) -> list[float]:
    """What each stat is worth to the attacker, once the defender has made its best swap."""
    worths = _worths(attacker, stance, defender, against)
    for stand_in in defender.stand_ins:
        worths = list(map(min, worths, _worths(attacker, stance, stand_in, against)))
    return worths


def _payoff(mine: Side, stance: Stance, theirs: Side, against: Stance) -> float:
    if stance in ATTACKING and against in ATTACKING:
        first = steps.first_of_two_attackers((mine.points, mine.stats), (theirs.points, theirs.stats))
        attacks = 0.5 if first is None else 1 - first
    elif stance in ATTACKING or against in ATTACKING:
        attacks = stance in ATTACKING
    else:
        return 0
    gained = max(_by_stat(mine, stance, theirs, against)) if attacks else 0
    lost = max(_by_stat(theirs, against, mine, stance)) if attacks < 1 else 0
    return attacks * gained - (1 - attacks) * lost


@lru_cache(maxsize=4096)
def _by_stance(mine: Side, theirs: Side) -> list[float]:
    """What each stance is worth against a player who might choose any."""
    return [sum(_payoff(mine, stance, theirs, against) for against in STANCES) / 4 for stance in STANCES]


def _mixed(worths: Sequence[float], rng: Random) -> int:
    best = max(worths)
    return rng.choices(range(len(worths)), [exp((worth - best) / _CAUTION) for worth in worths])[0]


def figure(game: Variant, seat: int, rng: Random) -> tuple[int, float]:
    """A figure to send, and its worth against the average figure that it could meet."""
    choices, foes = game.available(seat), [_alone(game, i) for i in game.available(1 - seat)]
    sides = [_alone(game, i) for i in choices]
    worths = [sum([max(_by_stance(side, foe)) for foe in foes]) / len(foes) for side in sides]
    at = _mixed(worths, rng)
    return choices[at], worths[at]


def stance(game: Variant, seat: int, rng: Random) -> tuple[Stance, float]:
    worths = _by_stance(_side(game, seat), _side(game, 1 - seat))
    at = _mixed(worths, rng)
    return STANCES[at], worths[at]


def _outlook(game: Variant, seat: int) -> float:
    """The points that a combat still holds for a seat, once its stat is known."""
    combat = game.combat
    if combat.fates:
        return 0
    if combat.winner is not None:
        stake = game.fighter(game.loser).points * ("withdrawn", "removed", "claimed").index(
            game.losers_fate()
        )
        return stake if seat == combat.winner else -stake
    assert combat.stat is not None
    mine, theirs = _alone(game, combat.fighters[seat]), _alone(game, combat.fighters[1 - seat])
    boost = combat.boosts[seat] - combat.boosts[1 - seat]
    if (to_beat := combat.spins[1 - seat]) is not None and combat.spins[seat] is None:
        leads = [game.strength(seat) + face - game.strength(1 - seat) - to_beat for face in range(1, 7)]
        gain, loss = _prize(combat.stances[seat], theirs), _prize(combat.stances[1 - seat], mine)
        return sum(gain * (lead > 0) - loss * (lead < 0) for lead in leads) / 6
    return _worths(mine, combat.stances[seat], theirs, combat.stances[1 - seat], boost)[combat.stat]


def _outlooks(game: Variant, request: Choice) -> Mapping[str, float]:
    step, popped = game.steps[0], game.with_steps(game.steps[1:])
    return {o.id: _outlook(step.answer(popped, request, o.id, Log()), request.seat) for o in request.options}


def _ship(game: Variant, request: Choice) -> Advice:
    outlooks = _outlooks(game, request)
    best = max(outlooks, key=outlooks.__getitem__)
    gain = outlooks[best] - outlooks["pass"]
    if gain > _PATIENCE * (min(map(len, game.forces)) - 1):
        return Advice(best, f"It gains about {gain:.0f} points, and a better chance may not come.")
    return Advice("pass", "A ship works once, and should gain more later.")


def quick(game: Variant, request: Request, rng: Random) -> Advice | None:
    step, seat, stances = game.steps[0], request.seat, game.combat.stances
    assert isinstance(request, Choice)
    if isinstance(step, steps.ChooseFigures):
        index, worth = figure(game, seat, rng)
        return Advice(str(index), f"It expects {worth:+.0f} points against the figures that it could meet.")
    if isinstance(step, steps.ChooseSides):
        chosen, worth = stance(game, seat, rng)
        return Advice(chosen, f"It expects {worth:+.0f} points, averaged over their four stances.")
    if isinstance(step, steps.ChooseStat):
        theirs = _side(game, 1 - seat)
        worths = _by_stat(_side(game, seat), stances[seat], theirs, stances[1 - seat])
        best = STATS[worths.index(max(worths))]
        return Advice(
            best.lower(), f"{best} gives the best odds{', whoever steps in' * bool(theirs.stand_ins)}."
        )
    if isinstance(step, steps.DefenderAbilities):
        outlooks = _outlooks(game, request)
        best = max(outlooks, key=outlooks.__getitem__)
        return Advice(best, f"That expects {outlooks[best]:+.0f} points, the best of your Companions.")
    if isinstance(step, steps.Tie):
        worth = _outlook(game, seat)
        return Advice("again" if worth > 0 else "withdraw", f"Another spin expects {worth:+.0f} points.")
    return _ship(game, request) if request.id == "ship" else None


def evaluate(game: Variant, seat: int) -> float:
    """A lead counts for more as the smaller force runs out, since fewer combats are left to lose it in."""
    lead = game.score(seat) - game.score(1 - seat)
    lead += 2 * _PATIENCE * (len(game.extras[seat]) - len(game.extras[1 - seat]))
    left = min(len(game.forces[0]), len(game.forces[1]))
    return 1 / (1 + exp(-lead / (22 * sqrt(left + 0.5))))


def guess(game: Variant, seat: int | None, rng: Random) -> Variant:
    """A hidden choice is drawn as a sensible player would make it."""
    step: Any = game.steps[0] if game.steps else None
    picks = step.picks if isinstance(step, steps.ChooseFigures | steps.ChooseSides) else ()
    for other, pick in enumerate(picks):
        if other != seat and pick is not None:
            choose = figure if isinstance(step, steps.ChooseFigures) else stance
            step = replace(step, picks=put(step.picks, other, choose(game, other, rng)[0]))
            game = replace(game, steps=put(game.steps, 0, step))
    return game
