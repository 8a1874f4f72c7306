"""The six panels: one whole throw from each sixth of a distribution, for a face to pick from."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from spinner.dice.distribution import Distribution
from spinner.dice.throws import Outcome, Throw

_NUMBERED = re.compile(r"(\D*?)(-?[0-9]{1,20})")


class _Cut(NamedTuple):
    """The rank in which one sixth ends, with its weight and that of all lower ranks."""

    rank: int
    below: int
    weight: int


def deal(throw: Throw, rng: Random) -> tuple[Outcome, ...]:
    """Deal the throws on panels 1-6. The one under a fair face has exactly the throw's distribution."""
    return next(deals(throw, rng))


def deals(throw: Throw, rng: Random) -> Iterator[tuple[Outcome, ...]]:
    """One deal after another."""
    ranks = throw.ranks()
    cuts = _cuts(ranks)
    cut_ranks = [cut.rank for cut in cuts]
    while True:
        sixths: dict[int, Outcome] = {}
        while len(sixths) < 6:
            outcome = throw.sample(rng)
            rank = throw.rank(outcome)
            sixth = bisect_left(cut_ranks, rank)
            if sixth < 5 and cut_ranks[sixth] == rank:
                # A rank that straddles several sixths falls to each in proportion.
                _, below, weight = cuts[sixth]
                sixth = (6 * below + rng.randrange(6 * weight)) // ranks.total
            sixths.setdefault(sixth, outcome)
        yield tuple(sixths[k] for k in _order(throw))


def panel_outcomes(throw: Throw) -> tuple[tuple[Outcome, ...], ...]:
    """For each of panels 1-6, an outcome of every rank that it can hold, the worst first."""
    ranks = throw.ranks()
    sixths: list[list[Outcome]] = [[] for _ in range(6)]
    # A tail that was left out may lie below, and must not push a rank over the edge of a sixth.
    below, left_out = 0, ranks.total - sum(ranks.weights)
    for rank, weight in ranks.weighted():
        first, below = 6 * (below + left_out) // ranks.total, below + weight
        for sixth in sixths[first : -(-6 * below // ranks.total)]:
            sixth.append(throw.outcome_ranked(rank))
    return tuple(tuple(sixths[k]) for k in _order(throw))


def ranges(throw: Throw) -> tuple[str, ...]:
    """What each of panels 1-6 can hold, as captions: `3`, `17-20`, `-4 to -2` or, with no end, `14+`."""
    no_worst, no_best = throw.ranks().open_ends()
    return tuple(
        _range([throw.caption(outcome) for outcome in outcomes], no_worst and k == 0, no_best and k == 5)
        for k, outcomes in zip(_order(throw), panel_outcomes(throw), strict=True)
    )


def _range(captions: Sequence[str], no_worst: bool, no_best: bool) -> str:
    """Captions that differ only in a last number share their words, as in `Eloi +3-5`."""
    worst, best = captions[0], captions[-1]
    found = [match for caption in captions if (match := _NUMBERED.fullmatch(caption))]
    if len(found) < len(captions) or len({match[1] for match in found}) > 1:
        if no_worst or no_best:
            return f"{worst} or better" if no_best else f"{best} or worse"
        return worst if worst == best else f"{worst} to {best}"
    words, numbers = found[0][1], [int(match[2]) for match in found]
    low, high = min(numbers), max(numbers)
    if no_worst or no_best:
        return f"{words}{low}+" if no_best == (numbers[0] <= numbers[-1]) else f"{words}{high} or less"
    return f"{words}{low}" if low == high else f"{words}{low}{' to ' if low < 0 else '-'}{high}"


def _order(throw: Throw) -> range:
    """The sixth that lies on each panel, counting from the worst."""
    return range(5, -1, -1) if throw.low_is_good else range(6)


def _cuts(ranks: Distribution) -> list[_Cut]:
    cuts: list[_Cut] = []
    below, ends = 0, [-(-ranks.total * k // 6) for k in range(5, 0, -1)]
    for rank, weight in ranks.weighted():
        while ends and below + weight >= ends[-1]:
            ends.pop()
            cuts.append(_Cut(rank, below, weight))
        below += weight
    return cuts
