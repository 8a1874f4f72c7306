"""A random legal answer to any request."""

from random import Random

from spinner.engine.requests import (
    Answer,
    Choice,
    Draw,
    Number,
    Request,
    Roll,
    Selection,
    Shuffle,
    Text,
    option_ids,
)

CHANCE = (Roll, Draw, Shuffle)
"""The requests that luck answers, not a player."""


def random_answer(request: Request, rng: Random) -> Answer:
    """For a throw, a draw or a shuffle this has the true distribution."""
    if isinstance(request, Choice):
        options = request.options
        return rng.choice(options.ids) if hasattr(options, "ids") else rng.choice(options).id
    if isinstance(request, Roll):
        return request.throw.sample(rng)
    if isinstance(request, Draw):
        return _weighted(request, rng)
    if isinstance(request, Shuffle):
        return tuple(rng.sample(range(request.size), request.size))
    if isinstance(request, Selection):
        return _selection(request, rng)
    if isinstance(request, Number):
        return rng.randint(request.least, request.most)
    if isinstance(request, Text):
        return request.example
    raise TypeError(f"{type(request).__name__} is not a kind of request")


def _weighted(request: Draw, rng: Random) -> int:
    left, index = rng.randrange(sum(request.weights)), 0
    while (left := left - request.weights[index]) >= 0:
        index += 1
    return index


def _selection(request: Selection, rng: Random) -> tuple[str, ...]:
    """Draws some options, and keeps those that the budget can bear."""
    options, least, budget = request.options, request.least, request.budget
    # The draw itself keeps to all that `Selection.refusal` asks, but for `least` and `check`.
    check = request.check if type(request).refusal is Selection.refusal else request.refusal
    ids = option_ids(options)
    most = len(ids) if request.most is None else min(request.most, len(ids))
    for _ in range(8):
        picked, spent, left = [], 0, [*range(len(ids))]
        for _ in range(least + rng.randrange(most - least + 1)):
            at = rng.randrange(len(left))
            place, left[at] = left[at], left[-1]
            left.pop()
            if budget is not None:
                if spent + options[place].cost > budget:
                    continue
                spent += options[place].cost
            picked.append(ids[place])
        answer = tuple(picked)
        if len(answer) >= least and not (check and check(answer)):
            return answer
    return request.default
