"""The steps that every game is written in: one that may lapse, and one that asks only if there is a choice."""

from collections.abc import Sequence
from threading import local
from typing import Any, TypeVar

from spinner.engine import Game, Log, Request, Step
from spinner.games.common.menus import Menu, meant

G = TypeVar("G", bound=Game)


class Rule(Step[G]):
    """A step that is skipped if, by the time it comes up, a death or a correction has made it moot."""

    def lapsed(self, game: G) -> bool:
        return False

    def ask(self, game: G) -> Request | Sequence[Request] | None:
        return None

    def happen(self, game: G, log: Log) -> G:
        """What the rule does when it has nothing to ask."""
        return game

    def requests(self, game: G) -> Sequence[Request]:
        asked = None if self.lapsed(game) else self.ask(game)
        return (asked,) if isinstance(asked, Request) else asked or ()

    def run(self, game: G, log: Log) -> G:
        return game if self.lapsed(game) else self.happen(game, log)


class _Unasked(local):
    """The menu that this thread last found too short to ask, with its step and state. That step is run next."""

    last: tuple[Any, Any, Any] = (None, None, None)


_unasked = _Unasked()


class Decision(Rule[G]):
    """A rule that is a menu. It picks its only option unasked, and does nothing if it has none."""

    def menu(self, game: G) -> Menu:
        raise NotImplementedError

    def decide(self, game: G, meaning: Any, log: Log) -> G:
        """Unless this is overridden, an option means the step that it leads to, or a tuple of steps."""
        return game.push(*meaning) if isinstance(meaning, tuple) else game.push(meaning)

    def ask(self, game: G) -> Request | None:
        if len((menu := self.menu(game)).options) > 1:
            return menu
        _unasked.last = self, game, menu
        return None

    def happen(self, game: G, log: Log) -> G:
        step, asked_in, menu = _unasked.last
        if step is not self or vars(asked_in) | {"steps": game.steps} != vars(game):
            menu = self.menu(game)
        return self.decide(game, menu.meaning(menu.ids[0]), log) if menu.options else game

    def answer(self, game: G, request: Request, answer: Any, log: Log) -> G:
        return self.decide(game, meant(request, answer), log)
