"""A random legal answer to any request."""

from random import Random

from spinner.engine.requests import (
    Answer,
    Choice,
    Draw,
    Number,
    Offers,
    Request,
    Roll,
    Selection,
    Shuffle,
    Text,
)

CHANCE = (Roll, Draw, Shuffle)
"""The requests that luck answers, not a player."""


def random_answer(request: Request, rng: Random) -> Answer:
    """For a throw, a draw or a shuffle this has the true distribution."""
    if isinstance(request, Choice):
        options = request.options
        return rng.choice(options.ids) if type(options) is Offers else rng.choice(options).id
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
    size = len(request.options)
    most = size if request.most is None else min(request.most, size)
    for _ in range(8):
        picked, spent = [], 0
        for option in rng.sample(request.options, rng.randint(request.least, most)):
            if request.budget is None or spent + option.cost <= request.budget:
                picked.append(option.id)
                spent += option.cost
        if not request.refusal(answer := tuple(picked)):
            return answer
    return request.default
