"""Find the opponents for a game, and ask one. None is ever handed the true state, only the engine's guess at it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import entry_points
from random import Random
from typing import Any

from spinner.engine import Advice, Bot, Engine, Game, Request
from spinner.engine.bots import QuickBot, RandomBot
from spinner.engine.search import SearchBot
from spinner.errors import SpinnerError
from spinner.text import suggestion

GROUP = "console_spinner.bots"
BOTS: Mapping[str, type[Bot[Any]]] = {"random": RandomBot, "quick": QuickBot, "strong": SearchBot}
"""Those of every game. An engine may put its own in their place."""


@cache
def _plug_ins() -> tuple[dict[str, type[Bot[Any]]], dict[str, str]]:
    """The bots of other packages, and a sentence on each that is broken."""
    found, problems = {}, {}
    for point in entry_points(group=GROUP):
        try:
            kind = point.load()
            if not (isinstance(kind, type) and issubclass(kind, Bot)):
                raise TypeError(f"{point.value} is not a Bot")
            found[point.name.casefold()] = kind
        except (Exception, SystemExit) as error:  # noqa: BLE001 - A plug-in can fail in any way.
            problems[point.name.casefold()] = (
                f"The bot {point.name} is broken and was skipped ({type(error).__name__}: {error}). "
                f"Update or uninstall {point.dist.name if point.dist else point.module}."
            )
    return found, problems


def broken_bots() -> list[str]:
    return list(_plug_ins()[1].values())


def bots_for(engine: Engine[Any]) -> dict[str, type[Bot[Any]]]:
    kinds = {**BOTS, **engine.bots()}
    for name, kind in _plug_ins()[0].items():
        with suppress(Exception):  # One that cannot say whether it plays this game does not.
            if kind.plays(engine):
                kinds.setdefault(name, kind)
    return kinds


def bot_kind(name: str, engine: Engine[Any]) -> type[Bot[Any]]:
    kinds = bots_for(engine)
    if name not in kinds:
        unknown = f"There is no bot {name[:40]!r} for {engine.name}. {suggestion(name, kinds)}"
        raise SpinnerError(_plug_ins()[1].get(name, unknown))
    return kinds[name]


def hire(name: str, engine: Engine[Any]) -> Bot[Any]:
    """A new bot, for one seat of one game."""
    return bot_kind(name, engine)(engine)


def advise(bot: Bot[Any], game: Game, request: Request, rng: Random, seconds: float | None = None) -> Advice:
    """The bot's answer to one of the game's open requests."""
    blind = type(bot) is RandomBot  # It never looks at the game, so it needs no guess.
    return bot.advise(game if blind else bot.engine.guess(game, request.seat, rng), request, rng, seconds)
