"""House rules for the order of play: whole sides take turns, one action a figure."""

from dataclasses import dataclass
from typing import Any

from spinner.dice import D6, Outcome
from spinner.engine import Log, Option, Request, Roll, Seat, replace
from spinner.games.common.menus import Checklist, Menu, meant
from spinner.games.common.names import brief
from spinner.games.common.rules import Decision
from spinner.games.invasion_earth.actions import ChooseAction, begin
from spinner.games.invasion_earth.damage import on_points
from spinner.games.invasion_earth.movement import Locate
from spinner.games.invasion_earth.overwatch import DeclareOverwatch
from spinner.games.invasion_earth.state import Action, Battle, Paragraph, figure_offer
from spinner.games.invasion_earth.view import status


@dataclass(frozen=True)
class Deploy(Paragraph):
    tag = "invasion.deploy"
    seat: Seat

    def ask(self, game: Battle) -> Request:
        prompt = "Put your figures on the table. Tick any that start in cover or at a building."
        return Checklist("deploy", self.seat, prompt).offering(
            figure_offer(game, who) for who in game.standing(self.seat)
        )

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return game.push(*(Locate(who, self.seat) for who in sorted(meant(request, answer))))


@dataclass(frozen=True)
class FirstTurn(Paragraph):
    tag = "invasion.first-turn"

    def ask(self, game: Battle) -> Request:
        return Roll(
            "first", 0, "Spin for the first turn: yours on 4-6 (house)", D6, self.judge, for_the_table=True
        )

    def judge(self, outcome: Outcome) -> str:
        return "first" if outcome.value >= 4 else "second"

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        first = int(self.judge(answer) == "second")
        log.result(f"The first turn goes to {game.names[first]}.", f"First turn: {brief(game.names[first])}")
        return game.push(Turn(first))


@dataclass(frozen=True)
class Turn(Paragraph):
    tag = "invasion.turn"
    first: Seat

    def happen(self, game: Battle, log: Log) -> Battle:
        if game.turn >= game.rules.turns:
            return on_points(game)
        return replace(game, turn=game.turn + 1).push(SideTurn(self.first), SideTurn(1 - self.first), self)


@dataclass(frozen=True)
class SideTurn(Paragraph):
    """Overwatch lasts only until the beginning of the player's next turn."""

    tag = "invasion.side-turn"
    seat: Seat

    def happen(self, game: Battle, log: Log) -> Battle:
        log.heading(f"Turn {game.turn}: {game.names[self.seat]}")
        if watchers := [who for who in game.standing(self.seat) if game[who].overwatch]:
            log.say(f"Overwatch is over. Take the counter from {game.called(watchers)}.")
        figures = tuple(
            replace(figure, acted=False, overwatch=False) if figure.seat == self.seat else figure
            for figure in game.figures
        )
        return replace(game, side=self.seat, figures=figures, acting=None).push(ChooseFigure())


@dataclass(frozen=True)
class Rest(Paragraph):
    """Between actions no figure is acting."""

    tag = "invasion.rest"

    def happen(self, game: Battle, log: Log) -> Battle:
        return game.halt()


@dataclass(frozen=True)
class ChooseFigure(Paragraph, Decision[Battle]):
    tag = "invasion.figure"

    def _waiting(self, game: Battle) -> list[int]:
        return [who for who in game.standing(game.side) if not game[who].acted]

    def menu(self, game: Battle) -> Menu:
        waiting = self._waiting(game)
        menu = Menu("figure", game.side, "Pick the next figure to act, or end the turn.")
        menu.offering(figure_offer(game, who, status(game, who)) for who in waiting)
        if engaged := [who for who in waiting if game.touching(who)]:
            menu.bar("end", "End the turn", f"{game[engaged[0]].name} must act")
        elif len(waiting) > 1:
            menu.offer(Option("end", "End the turn", "the rest stay put"), None)
        return menu

    def decide(self, game: Battle, acting: int | None, log: Log) -> Battle:
        if acting is not None:
            return replace(game.change(acting, acted=True), acting=acting).push(
                ChooseAction(acting), Rest(), self
            )
        waiting = self._waiting(game)
        log.say(f"Staying put: {game.called(waiting)}.")
        for who in waiting:
            game = begin(game, who, Action.HIDE if game[who].hidden else Action.NOTHING).change(
                who, acted=True
            )
        return game.push(DeclareOverwatch(tuple(waiting)))
