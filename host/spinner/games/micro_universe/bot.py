"""The variant's quick opponent: it weighs each choice in points, one combat ahead."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, sqrt, tanh
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from spinner.engine import Advice, Choice, Log, Request, put, replace
from spinner.engine.requests import option_ids
from spinner.games.micro_universe import minimax
from spinner.games.micro_universe import order_of_play as steps
from spinner.games.micro_universe.spins import chances
from spinner.games.micro_universe.state import ATTACKING, STANCES, STAT_IDS, TERMS, Stance, Terms, Variant

_CAUTION = 0.7
"""In points: a secret choice that is this much worse than another is made e times less often."""
_PATIENCE = 4
"""In points: what a ship must gain now, for each further figure that the smaller force has left."""
_CLAIM = (2, 1.25)
"""What a claim is worth beside a removal. It moves the gap in score twice as far, since one side's loss is the
other's gain. Under our firm defence it pays to count it for less: the last force standing nearly always wins."""


class Side(NamedTuple):
    """All that matters of a figure in a combat, with those who could step in for it."""

    stats: tuple[int, ...]
    points: int
    swarms: bool
    as_trophy: float
    stand_ins: tuple["Side", ...] = ()


class _Weights(NamedTuple):
    """What `evaluate` gives for being one ahead in each. `price` is that of the remaining figures."""

    score: float
    figure: float
    price: float
    match_up: float
    ship: float = 0.36


_WEIGHTS = (_Weights(0.041, 1.32, -0.07, 0.032), _Weights(0.054, -0.8, 0.067, 0.014))
"""For the printed prices, at which a dear figure is a liability, and for our tuned ones. All but a ship's come from
a logistic regression on thousands of games of `quick` against itself, most with random forces."""

_side_of = lru_cache(maxsize=1024)(Side)


def _alone(game: Variant, index: int) -> Side:
    mini = game.minis[index]
    return _side_of(mini.stats, mini.points, game.swarms(index), _CLAIM[game.firm_defence] * mini.points)


def _side(game: Variant, seat: int) -> Side:
    index = game.combat.fighters[seat]
    side, stand_ins = _alone(game, index), game.stand_ins(index)
    return Side(*side[:4], tuple([_alone(game, i) for i in stand_ins])) if stand_ins else side


def _prize(terms: Terms, loser: Side) -> float:
    """What a win is worth, in points."""
    if terms.fate == "claimed":
        return loser.as_trophy
    return loser.points if terms.fate == "removed" and not loser.swarms else 0


def _worths(mine: Side, terms: Terms, theirs: Side, against: Terms, boost: int = 0) -> list[float]:
    """The points that the spins are expected to bring, for each stat."""
    bonus, gain, loss = terms.bonus - against.bonus + boost, _prize(terms, theirs), _prize(against, mine)
    odds = [chances(one - other + bonus) for one, other in zip(mine.stats, theirs.stats, strict=True)]
    return [win * gain - lose * loss for win, lose in odds]


@lru_cache(maxsize=16384)
def _best_stat(attacker: Side, terms: Terms, defender: Side, against: Terms) -> tuple[int, float]:
    """The attacker's best stat and its worth, once the defender has made its best swap."""
    worths = _worths(attacker, terms, defender, against)
    for stand_in in defender.stand_ins:
        worths = list(map(min, worths, _worths(attacker, terms, stand_in, against)))
    return worths.index(best := max(worths)), best


@lru_cache(maxsize=32768)
def _plan(
    mine: Side, theirs: Side, firm_defence: bool, among: tuple[Stance, ...] = STANCES
) -> tuple[float, list[float]]:
    """What a combat is worth, and cumulative weights for the stances.

    By the author's rules attacking is nearly always right, so it will do to expect any stance. Under our firm
    defence each stance has an answer, so the mix is the one that cannot be outguessed.
    """
    terms = TERMS[firm_defence]
    first = steps.chance_of_first_attack(mine, theirs)

    def payoff(stance: Stance, against: Stance) -> float:
        if stance not in ATTACKING and against not in ATTACKING:
            return 0
        attacks: float = stance in ATTACKING
        if attacks and against in ATTACKING:
            attacks = first
        gained = _best_stat(mine, terms[stance], theirs, terms[against])[1] if attacks else 0
        lost = _best_stat(theirs, terms[against], mine, terms[stance])[1] if attacks < 1 else 0
        return attacks * gained - (1 - attacks) * lost

    payoffs = [[payoff(stance, against) for against in STANCES] for stance in among]
    if firm_defence:
        worth, shares = minimax.solve(payoffs)
        return worth, [*accumulate(shares)]
    worths = [sum(row) / 4 for row in payoffs]
    return max(worths), _mixture(worths)


def _mixture(worths: Sequence[float]) -> list[float]:
    """Cumulative weights that favour the best."""
    best = max(worths)
    return [*accumulate([exp((worth - best) / _CAUTION) for worth in worths])]


@lru_cache(maxsize=4096)
def _figure_mixture(sides: tuple[Side, ...], foes: tuple[Side, ...], firm_defence: bool) -> list[float]:
    """Each figure is weighed against the average figure that it could meet."""
    worths = [sum([_plan(side, foe, firm_defence)[0] for foe in foes]) for side in sides]
    return _mixture([worth / len(foes) for worth in worths])


def figure(game: Variant, seat: int, rng: Random) -> int:
    choices = game.available(seat)
    sides = tuple([_alone(game, i) for i in choices])
    foes = tuple([_alone(game, i) for i in game.available(1 - seat)])
    return rng.choices(choices, cum_weights=_figure_mixture(sides, foes, game.firm_defence))[0]


def stance(game: Variant, seat: int, rng: Random, among: Sequence[Any] = STANCES) -> Any:
    sides = _side(game, seat), _side(game, 1 - seat)
    _, weights = _plan(*sides, game.firm_defence, tuple(among))
    return rng.choices(among, cum_weights=weights)[0]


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
        gain, loss = _prize(game.terms(seat), theirs), _prize(game.terms(1 - seat), mine)
        return sum(gain * (lead > 0) - loss * (lead < 0) for lead in leads) / 6
    return _worths(mine, game.terms(seat), theirs, game.terms(1 - seat), boost)[combat.stat]


def _outlooks(game: Variant, request: Choice) -> Mapping[str, float]:
    step, popped = game.steps[0], game.with_steps(game.steps[1:])
    return {
        id: _outlook(step.answer(popped, request, id, Log()), request.seat)
        for id in option_ids(request.options)
    }


def _ship(game: Variant, request: Choice) -> Advice:
    outlooks = _outlooks(game, request)
    best = max(outlooks, key=outlooks.__getitem__)
    gain = outlooks[best] - outlooks["pass"]
    if gain > _PATIENCE * (min(map(len, game.forces)) - 1):
        return Advice(best, f"It gains about {gain:.0f} points, and a better chance may not come.")
    return Advice("pass", "A ship works once, and should gain more later.")


def quick(game: Variant, request: Request, rng: Random) -> Advice | None:
    step, seat = game.steps[0], request.seat
    assert isinstance(request, Choice)
    if isinstance(step, steps.ChooseFigures):
        return Advice(str(figure(game, seat, rng)), "It matches up well with the figures that it could meet.")
    if isinstance(step, steps.ChooseSides):
        return Advice(
            stance(game, seat, rng, option_ids(request.options)), "It does well, over their four stances."
        )
    if isinstance(step, steps.ChooseStat):
        stat, _ = _best_stat(_side(game, seat), game.terms(seat), _side(game, 1 - seat), game.terms(1 - seat))
        return Advice(STAT_IDS[stat], "It gives the best odds, whoever defends.")
    if isinstance(step, steps.DefenderAbilities):
        outlooks = _outlooks(game, request)
        best = max(outlooks, key=outlooks.__getitem__)
        return Advice(best, f"That expects {outlooks[best]:+.0f} points, the best of your Companions.")
    if isinstance(step, steps.Tie):
        worth = _outlook(game, seat)
        return Advice("again" if worth > 0 else "withdraw", f"Another spin expects {worth:+.0f} points.")
    return _ship(game, request) if request.id == "ship" else None


@lru_cache(maxsize=4096)
def _match_up(sides: tuple[Side, ...], foes: tuple[Side, ...], firm_defence: bool) -> float:
    """The points that a combat between two forces is worth to the first, on average."""
    return fmean(
        [
            _plan(side, foe, firm_defence)[0] - _plan(foe, side, firm_defence)[0]
            for side in sides
            for foe in foes
        ]
    )


def evaluate(game: Variant, seat: int) -> float:
    """Every advantage counts for more as the smaller force runs out, since fewer combats are left to lose it in."""
    mine, theirs = (tuple([_alone(game, i) for i in game.forces[each]]) for each in (seat, 1 - seat))
    if not (mine and theirs):
        return 0.5
    weights = _WEIGHTS[game.firm_defence]
    advantage = (
        weights.score * (game.score(seat) - game.score(1 - seat))
        + weights.figure * (len(mine) - len(theirs))
        + weights.price * (sum([side.points for side in mine]) - sum([side.points for side in theirs]))
        + weights.match_up * _match_up(mine, theirs, game.firm_defence) * (len(mine) + len(theirs))
        + weights.ship * (len(game.extras[seat]) - len(game.extras[1 - seat]))
    )
    return 0.5 + tanh(advantage / sqrt(min(len(mine), len(theirs)) + 0.5) / 2) / 2


def guess(game: Variant, seat: int | None, rng: Random) -> Variant:
    """A hidden choice is drawn as a sensible player would make it."""
    step: Any = game.steps[0] if game.steps else None
    picks = step.picks if isinstance(step, steps.ChooseFigures | steps.ChooseSides) else ()
    for other, pick in enumerate(picks):
        if other != seat and pick is not None:
            choose: Any = figure if isinstance(step, steps.ChooseFigures) else stance
            step = replace(step, picks=put(step.picks, other, choose(game, other, rng)))
            game = game.with_steps(put(game.steps, 0, step))
    return game
