"""The optional rule for destructible walls: shooting one down. A falling saucer or robot is in `damage.Killed`."""

from dataclasses import dataclass

from spinner.engine import Cell, Edge, Log, Option
from spinner.games.common.grid import kings_distance
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks.board import BLOCKED, edge_name
from spinner.games.mars_attacks.contest import WON, Contest, Test
from spinner.games.mars_attacks.damage import knock_down
from spinner.games.mars_attacks.post import longest_shot
from spinner.games.mars_attacks.shooting import after_firing, shoot_stat, shooter
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelRule


def _in_sight(game: Battle, who: int) -> dict[Edge, Cell]:
    """Each wall that a model can shoot, nearest first, with a square before it that the model sees."""
    start, least, most = game[who].cell, game.profile(who).least_range, longest_shot(game, who)
    faces = sorted((kings_distance(start, cell), wall, cell) for wall in game.board.walls for cell in wall)
    found: dict[Edge, Cell] = {}
    for distance, wall, cell in faces:
        if least <= distance <= most and game.board.sight(start, cell)[0] != BLOCKED:
            found.setdefault(wall, cell)
    return found


def can_demolish(game: Battle, who: int) -> bool:
    heavy = game.can(who, "Armour Piercing") and (game.can(who, "Anti-Tank") or game.profile(who).vehicle)
    if not (game.terms.destructible and heavy and shoot_stat(game, who)):
        return False
    return not game.terms.on_board or bool(_in_sight(game, who))


@dataclass(frozen=True)
class PickWall(ModelRule, Decision[Battle]):
    tag = "mars.pick-wall"
    aimed: bool

    def menu(self, game: Battle) -> Menu:
        menu = Menu("wall", game[self.who].seat, "Which wall?")
        if not game.terms.on_board:
            return menu.offering([(Option("wall", "A wall"), None)])
        for wall, cell in _in_sight(game, self.who).items():
            menu.offer(Option(edge_name(wall), f"Wall {edge_name(wall)}", "", cell, wall), wall)
        return menu

    def decide(self, game: Battle, edge: Edge | None, log: Log) -> Battle:
        log.say(f"{game[self.who].title} shoots a wall.")
        wall = Test(NOBODY, 1 - game[self.who].seat, "The wall", game.rules.dice, game.rules.wall_survives)
        shot = Demolish(shooter(game, self.who, self.aimed, at_vehicle=True), wall, wall=edge)
        return game.push(shot, *after_firing(game, self.who))


@dataclass(frozen=True)
class Demolish(Contest):
    tag = "mars.demolish"
    wall: Edge | None = None

    def at_risk(self) -> tuple[int, ...]:
        return ()

    def verdicts(self, game: Battle) -> tuple[str, str, str, str]:
        return "it falls", "it stands", "it stands", "it stands"

    def prompts(self) -> tuple[str, str]:
        return f"{self.attack.name} shoots a wall", "The wall tests Survive"

    def settle(self, game: Battle, outcome: int, log: Log) -> Battle:
        if outcome == WON and self.wall:
            return knock_down(game, [self.wall], log)
        log.result("Down comes the wall: swap it for a low ruin." if outcome == WON else "The wall stands.")
        return game
