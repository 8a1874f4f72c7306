"""The opponent in the toy's game, which knows only the stats that have been shown."""

from random import Random
from statistics import fmean

from spinner.engine import Advice, Answer, Request, replace
from spinner.games.common.menus import meant
from spinner.games.micro_universe.basic import PickFigure, PickStat, choices_of
from spinner.games.micro_universe.spins import chances
from spinner.games.micro_universe.state import STATS, Basic, Mini
from spinner.games.micro_universe.wording import hinted, spread

_VALUES = range(1, 7)
"""What a hidden stat is taken to be, each as likely as the next."""
_AVERAGE = fmean(_VALUES)


def _edges(game: Basic, mine: Mini, theirs: Mini) -> list[float]:
    """How far ahead a figure should be in each stat, going only by what has been shown."""
    pairs = zip(game.known_stats(mine), game.known_stats(theirs), strict=True)
    return [(one or _AVERAGE) - (other or _AVERAGE) for one, other in pairs]


def guess(game: Basic, rng: Random) -> Basic:
    drawn = {mini.name: rng.choices(_VALUES, k=4) for mini in game.minis}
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


def _wins(game: Basic, mine: Mini, theirs: Mini, stat: int) -> float:
    """The chance to win on a stat, going by what has been shown. A tie is spun again."""
    one, other = game.known_stats(mine)[stat], game.known_stats(theirs)[stat]
    odds = [chances(a - b) for a in ([one] if one else _VALUES) for b in ([other] if other else _VALUES)]
    return fmean(win / (win + lose) for win, lose in odds)


def explain(game: Basic, request: Request, answer: Answer) -> str:
    step, seat, stats = game.steps[0], request.seat, range(len(STATS))
    if isinstance(step, PickStat):
        stat, mine, theirs = meant(request, answer), game.fighter(seat), game.fighter(1 - seat)
        one, other = game.known_stats(mine)[stat], game.known_stats(theirs)[stat]
        wins = f"{_wins(game, mine, theirs, stat):.0%} to win"
        odds = (
            f"{one} to {other} is {wins}" if one and other else f"by what has been shown it is about {wins}"
        )
        return f"Name {STATS[stat]}: {odds}, and {hinted(theirs)} is then out."
    assert isinstance(step, PickFigure)
    mine = game.minis[meant(request, answer)]
    if step.against is None:
        foes = [game.minis[index] for index in game.forces[1 - seat]]
        wins = spread([max(_wins(game, mine, foe, stat) for stat in stats) for foe in foes])
        return f"Pick {hinted(mine)}: you name the stat, and by those shown so far it is about {wins} to win."
    foe = game.minis[step.against]
    wins = f"{min(_wins(game, mine, foe, stat) for stat in stats):.0%}"
    return f"Pick {hinted(mine)}: about {wins} to beat {hinted(foe)}, if they name the stat that looks best for them."


def evaluate(game: Basic, seat: int) -> float:
    return len(game.forces[seat]) / (len(game.forces[0]) + len(game.forces[1]))
