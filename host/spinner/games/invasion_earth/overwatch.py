"""Actions: Overwatch and Ambushing."""

from dataclasses import dataclass
from typing import Any

from spinner.engine import Log, Option, Request, replace
from spinner.games.common.menus import Checklist, Menu, meant
from spinner.games.common.rules import Decision
from spinner.games.invasion_earth.assault import fight
from spinner.games.invasion_earth.movement import Locate, close_in
from spinner.games.invasion_earth.shooting import LineOfFire, Shot
from spinner.games.invasion_earth.state import Action, Battle, FigureId, Paragraph, Part, figure_offer
from spinner.games.invasion_earth.stealth import Discovery

WATCHFUL = (Action.HIDE, Action.SNEAK, Action.TURN, Action.NOTHING)
"""The only actions that allow overwatch."""
_LET_IT_MOVE = Option("pass", "Let it move")


def reach(game: Battle, who: int) -> str:
    """What a watcher threatens. A figure with no ranged attack ambushes instead."""
    if arms := game.arms(who):
        return f'{game.rules.overwatch_arc}° arc, {max(weapon.range for weapon in arms)}"'
    stats = game.stats(who)
    return f'{stats.turn_arc}° arc, {stats.move}"'


@dataclass(frozen=True)
class DeclareOverwatch(Paragraph):
    tag = "invasion.declare-overwatch"
    figures: tuple[FigureId, ...]

    def _able(self, game: Battle) -> list[int]:
        free = (who for who in self.figures if game[who].wounds and not game.touching(who))
        return [who for who in free if game[who].action in WATCHFUL and not game[who].overwatch]

    def ask(self, game: Battle) -> Request | None:
        able = self._able(game)
        if len(able) == 1:
            who = able[0]
            menu = Menu("overwatch", game.side, f"Does {game[who].name} take an overwatch counter?")
            yes, _ = figure_offer(
                game, who, reach(game, who), "Overwatch" if game.arms(who) else "Lie in ambush"
            )
            return menu.offering([(yes, able), (Option("no", "No counter"), [])])
        asked = Checklist("overwatch", game.side, "Who takes an overwatch counter?")
        asked.offering(figure_offer(game, who, reach(game, who)) for who in able)
        asked.default = tuple(option.id for option in asked.options)
        return asked if able else None

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        if watchers := sorted(meant(request, answer)):
            log.say(f"Place an overwatch counter by {game.called(watchers)}.")
        for who in watchers:
            game = game.change(who, overwatch=True)
        return game


@dataclass(frozen=True)
class Watched(Part, Decision[Battle]):
    """Reminds the other player who is watching a move. Each watcher may react, one at a time."""

    tag = "invasion.watched"
    tried: tuple[FigureId, ...] = ()

    def menu(self, game: Battle) -> Menu:
        prompt = f"{game[self.who].name} is moving. Does it come into a watcher's arc and range?"
        menu = Menu("react", 1 - game.side, prompt, [_LET_IT_MOVE], meanings=[None])
        for who in game.enemies(self.who):
            if game[who].overwatch and who not in self.tried and not game.touching(who):
                label = f"{game[who].name} {'fires' if game.arms(who) else 'ambushes'}"
                menu.offer(*figure_offer(game, who, reach(game, who), label))
        return menu

    def decide(self, game: Battle, watcher: int | None, log: Log) -> Battle:
        if watcher is None:
            return game
        shot = Shot(watcher, self.who, moving=game[watcher].sneaking, overwatch=True)
        reaction = LineOfFire(shot) if game.arms(watcher) else Ambush(self.who, watcher)
        return game.push(
            Locate(self.who, 1 - game.side), reaction, replace(self, tried=(*self.tried, watcher))
        )


@dataclass(frozen=True)
class Ambush(Paragraph):
    tag = "invasion.ambush"
    mover: FigureId
    ambusher: FigureId

    def lapsed(self, game: Battle) -> bool:
        return game.acting != self.mover or not game[self.ambusher].wounds

    def happen(self, game: Battle, log: Log) -> Battle:
        log.say(f"{game[self.ambusher].name} springs an ambush, and loses its counter.")
        sneaking = game[self.mover].sneaking
        game = close_in(game, self.ambusher, self.mover, log).push(CarryOn(self.mover, sneaking))
        return fight(game, self.ambusher, self.mover, ambush=True).push(Discovery(self.ambusher))


@dataclass(frozen=True)
class CarryOn(Part, Decision[Battle]):
    """A figure that beats its ambusher may continue its action, with no need to break away."""

    tag = "invasion.carry-on"
    sneaking: bool

    def menu(self, game: Battle) -> Menu:
        menu = Menu("carry-on", game.side, f"{game[self.who].name} has beaten the ambush. What now?")
        menu.offer(Option("on", "Carry on with its action"), True)
        if game.touching(self.who):
            menu.offer(Option("stay", "Stay in base contact"), False)
        return menu

    def decide(self, game: Battle, carries_on: bool, log: Log) -> Battle:
        if not carries_on:
            return game.halt()
        log.say(f"{game[self.who].name} carries on.")
        return game.disengage(self.who).change(self.who, sneaking=self.sneaking)
