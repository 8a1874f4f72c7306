"""A hint for a game that words none, put together from what the game itself says."""

from random import Random
from typing import Any

from spinner.dice import odds
from spinner.dice.effort import NoOddsError
from spinner.engine.base import Engine
from spinner.engine.plain import odds_line, said
from spinner.engine.requests import Answer, Choice, Request, Roll, Selection
from spinner.engine.state import Game

LONGEST = 120
"""About what the smallest dashboard has room for."""


def preferred(
    engine: Engine[Any],
    game: Game,
    request: Request,
    answer: Answer,
    rival: Answer,
    wins: tuple[float, float] | None,
) -> str:
    """What an answer does, and that it is better than `rival`. `wins` are their chances of the game, if known."""
    name, other = _named(request, answer), _named(request, rival)
    margin = f"That leaves you better placed than {other}."
    if wins:
        ours, theirs = (round(20 * chance) * 5 for chance in wins)
        if ours > theirs:
            margin = f"That gives you about {ours}% to win the game, against {theirs}% for {other}."
    options = request.options if isinstance(request, Choice) else ()
    detail = next((f" ({option.detail})" for option in options if option.id == answer and option.detail), "")
    sequel = _sequel(engine, game, request, answer)
    fuller_first = (f"{name}{detail}{sequel}. {margin}", f"{name}{detail}. {margin}")
    return next((reason for reason in fuller_first if len(reason) <= LONGEST), f"{name}. {margin}")


def _named(request: Request, answer: Answer) -> str:
    name = (
        said(request.options, answer, "Nothing") if isinstance(request, Choice | Selection) else str(answer)
    )
    return name if len(name) <= 40 else f"{name[:39]}…"


def _sequel(engine: Engine[Any], game: Game, request: Request, answer: Answer) -> str:
    """The odds of the throw that follows, or else the log's next line. With secrets, these would be guesses."""
    if engine.guess(game, request.seat, Random(0)) is not game:
        return ""
    after, log = engine.apply(game, request, answer)
    if log:
        return f": {log[0].text.rstrip('.!')}" if log[0].kind != "heading" else ""
    throw = engine.requests(after)[0]
    if not (isinstance(throw, Roll) and throw.judge):
        return ""
    try:
        return f": {odds_line(odds(throw.throw, throw.judge))}"
    except NoOddsError:
        return ""
