"""Actions: Overwatch and Ambushing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spinner.engine import Choice, Log, Option, Request, Selection, replace
from spinner.games.invasion_earth.assault import fight
from spinner.games.invasion_earth.movement import Locate, close_in
from spinner.games.invasion_earth.shooting import LineOfFire, Shot
from spinner.games.invasion_earth.state import Action, Battle, FigureId, Paragraph, Part
from spinner.games.invasion_earth.stealth import Discovery

WATCHFUL = (Action.HIDE, Action.SNEAK, Action.TURN, Action.NOTHING)
"""The only actions that allow overwatch."""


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

    def requests(self, game: Battle) -> Sequence[Request]:
        able = self._able(game)
        if len(able) == 1:
            who = able[0]
            yes = Option(f"f{who}", "Overwatch" if game.arms(who) else "Lie in ambush", reach(game, who))
            prompt = f"Does {game[who].name} take an overwatch counter?"
            return (Choice("overwatch", game.side, prompt, [yes, Option("no", "No counter")]),)
        options = [Option(f"f{who}", game[who].name, reach(game, who)) for who in able]
        everyone = tuple(option.id for option in options)
        return (
            Selection("overwatch", game.side, "Who takes an overwatch counter?", options, everyone),
        ) * bool(able)

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        picked = answer if isinstance(answer, tuple) else (answer,)
        if watchers := [who for who in self._able(game) if f"f{who}" in picked]:
            log.say(f"Place an overwatch counter by {game.called(watchers)}.")
        for who in watchers:
            game = game.change(who, overwatch=True)
        return game


@dataclass(frozen=True)
class Watched(Part):
    """Reminds the other player who is watching a move. Each watcher may react, one at a time."""

    tag = "invasion.watched"
    tried: tuple[FigureId, ...] = ()

    def ask(self, game: Battle) -> Request | None:
        options = [
            Option(
                f"f{who}", f"{game[who].name} {'fires' if game.arms(who) else 'ambushes'}", reach(game, who)
            )
            for who in game.enemies(self.who)
            if game[who].overwatch and who not in self.tried and not game.touching(who)
        ]
        prompt = f"{game[self.who].name} is moving. Does it come into a watcher's arc and range?"
        passing = Option("pass", "Let it move")
        return Choice("react", 1 - game.side, prompt, [passing, *options]) if options else None

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        if answer == "pass":
            return game
        watcher = int(answer[1:])
        shot = Shot(watcher, self.who, moving=game[watcher].sneaking, overwatch=True)
        reaction = LineOfFire(shot) if game.arms(watcher) else Ambush(self.who, watcher)
        return game.push(
            Locate(self.who, request.seat), reaction, replace(self, tried=(*self.tried, watcher))
        )


@dataclass(frozen=True)
class Ambush(Paragraph):
    tag = "invasion.ambush"
    mover: FigureId
    ambusher: FigureId

    def run(self, game: Battle, log: Log) -> Battle:
        if game.acting != self.mover or not game[self.ambusher].wounds:
            return game
        log.say(f"{game[self.ambusher].name} springs an ambush, and loses its counter.")
        sneaking = game[self.mover].sneaking
        game = close_in(game, self.ambusher, self.mover, log).push(CarryOn(self.mover, sneaking))
        return fight(game, self.ambusher, self.mover, ambush=True).push(Discovery(self.ambusher))


@dataclass(frozen=True)
class CarryOn(Part):
    """A figure that beats its ambusher may continue its action, with no need to break away."""

    tag = "invasion.carry-on"
    sneaking: bool

    def ask(self, game: Battle) -> Request | None:
        options = [Option("on", "Carry on with its action"), Option("stay", "Stay in base contact")]
        prompt = f"{game[self.who].name} has beaten the ambush. What now?"
        return Choice("carry-on", game.side, prompt, options) if game.touching(self.who) else None

    def run(self, game: Battle, log: Log) -> Battle:
        return self._carry_on(game, log) if game.acting == self.who else game

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return self._carry_on(game, log) if answer == "on" else game.halt()

    def _carry_on(self, game: Battle, log: Log) -> Battle:
        log.say(f"{game[self.who].name} carries on.")
        return game.disengage(self.who).change(self.who, sneaking=self.sneaking)
