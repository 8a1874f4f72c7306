"""The six panels: one whole throw from each sixth of a distribution, for a face to pick from."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from spinner.dice.throws import Outcome, Throw

_NUMBERED = re.compile(r"(\D*?)(-?[0-9]{1,20})")


class Edge(NamedTuple):
    """Where one sixth ends: in this rank, `under` parts `of` which lie below the edge."""

    rank: int
    under: int
    of: int


def deal(throw: Throw, rng: Random) -> tuple[Outcome, ...]:
    """Deal the throws on panels 1-6. The one under a fair face has exactly the throw's distribution."""
    return next(deals(throw, rng))


def deals(throw: Throw, rng: Random) -> Iterator[tuple[Outcome, ...]]:
    """One deal after another."""
    edges, tries = edges_of(throw), list[Outcome]()

    def attempt() -> Outcome:
        tries.append(throw.sample(rng))
        return tries[-1]

    while True:
        tries.clear()
        yield tuple([tries[at] for at in fill_panels(throw, edges, attempt, rng.randrange)])


def fill_panels(
    throw: Throw, edges: Sequence[Edge], attempt: Callable[[], Outcome], below: Callable[[int], int]
) -> list[int]:
    """Throw until every sixth has come up. Returns which try, from 0, goes on each of panels 1-6."""
    firsts: dict[int, int] = {}
    for at in count():
        firsts.setdefault(sixth_of(throw.rank(attempt()), edges, below), at)
        if len(firsts) == 6:
            break
    return [firsts[k] for k in _order(throw)]


def sixth_of(rank: int, edges: Sequence[Edge], below: Callable[[int], int]) -> int:
    """From 0, the worst. A rank that straddles several sixths falls to each in proportion."""
    sixth = bisect_left(edges, (rank,))
    if sixth < 5 and edges[sixth].rank == rank:
        return bisect_left(edges, (rank, below(edges[sixth].of) + 1))
    return sixth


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


def edges_of(throw: Throw) -> list[Edge]:
    ranks, edges, below = throw.ranks(), list[Edge](), 0
    ends = [-(-ranks.total * k // 6) for k in range(5, 0, -1)]
    for rank, weight in ranks.weighted():
        while ends and below + weight >= ends[-1]:
            ends.pop()
            edges.append(Edge(rank, ranks.total * (5 - len(ends)) - 6 * below, 6 * weight))
        below += weight
    return edges
