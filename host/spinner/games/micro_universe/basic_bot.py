"""The opponent in the toy's game, which knows only the stats that have been shown."""

from random import Random

from spinner.engine import Advice, Request, replace
from spinner.games.micro_universe.basic import PickFigure, PickStat, choices_of
from spinner.games.micro_universe.state import STATS, Basic, Mini

_AVERAGE = 3.5


def _edges(game: Basic, mine: Mini, theirs: Mini) -> list[float]:
    """How far ahead a figure should be in each stat, going only by what has been shown."""
    pairs = zip(game.known_stats(mine), game.known_stats(theirs), strict=True)
    return [(one or _AVERAGE) - (other or _AVERAGE) for one, other in pairs]


def guess(game: Basic, rng: Random) -> Basic:
    drawn = {mini.name: rng.choices(range(1, 7), k=4) for mini in game.minis}
    minis = (
        mini._replace(
            stats=tuple(known or drawn[mini.name][i] for i, known in enumerate(game.known_stats(mini)))
        )
        for mini in game.minis
    )
    return replace(game, minis=tuple(minis))


def quick(game: Basic, request: Request, rng: Random) -> Advice | None:
    step, seat = game.steps[0], request.seat
    if isinstance(step, PickStat):
        edges = _edges(game, game.fighter(seat), game.fighter(1 - seat))
        best = rng.choice([name for name, edge in zip(STATS, edges, strict=True) if edge == max(edges)])
        return Advice(best.lower(), "No stat looks better, going by those shown so far.")
    assert isinstance(step, PickFigure)
    foes = [game.minis[i] for i in (game.forces[1 - seat] if step.against is None else (step.against,))]
    # Whoever picks first names the stat.
    named = max if step.against is None else min
    worths = {i: sum(named(_edges(game, game.minis[i], foe)) for foe in foes) for i in choices_of(game, seat)}
    index = rng.choice([i for i, worth in worths.items() if worth == max(worths.values())])
    return Advice(str(index), "No figure looks stronger, going by the stats shown so far.")


def evaluate(game: Basic, seat: int) -> float:
    return len(game.forces[seat]) / (len(game.forces[0]) + len(game.forces[1]))
