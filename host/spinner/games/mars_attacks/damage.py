"""Being shot at, and what follows a hit: the Heroic save, death and wrecks."""

from collections.abc import Iterable
from dataclasses import dataclass

from spinner.engine import Cell, Edge, Log, Step, replace
from spinner.games.mars_attacks.board import edge_name
from spinner.games.mars_attacks.contest import ARMOUR, WON, Contest, Test, card_bonuses, throws
from spinner.games.mars_attacks.nerve import Witnesses, can_be_rattled, rattle
from spinner.games.mars_attacks.squares import NOWHERE
from spinner.games.mars_attacks.state import NOBODY, Battle, Departure, ModelId
from spinner.games.mars_attacks.stats import Goal
from spinner.games.mars_attacks.victory import Victory, advance_mission

WRECK_DICE, WRECK_HITS = 3, 4
"""The shot that each passenger of a wreck suffers."""


def may_push(game: Battle, who: int) -> bool:
    """Whether the active model can buy its one extra action."""
    return bool(game[who].heroics) and not (game.pushed or game[who].rattled)


def spend_heroics(game: Battle, who: int, why: str, log: Log) -> Battle:
    left = max(0, game[who].heroics - 1)
    log.result(f"{game[who].title} spends Heroics {why} ({left} left).")
    return game.change(who, heroics=left)


def kill_word(game: Battle, who: int) -> str:
    return "costs Heroics" if game[who].heroics else "kill"


def take_off(game: Battle, who: int, fate: Departure) -> Battle:
    """Passengers are left standing where their truck was."""
    game = game.change_all(game.passengers(who), aboard=NOBODY)
    return game.change(who, fate=fate, cell=NOWHERE, aboard=NOBODY, rattled=False)


def knock_down(game: Battle, walls: Iterable[Edge], log: Log) -> Battle:
    if not (fallen := game.board.walls.intersection(walls)):
        return game
    log.result(f"Down comes the wall at {', '.join(map(edge_name, sorted(fallen)))}.")
    return replace(game, board=game.board.with_walls(game.board.walls - fallen))


def shot_at(
    game: Battle,
    target: int,
    attack: Test,
    pierces: bool = False,
    blast: bool = False,
    there: tuple[int, ...] | None = None,
) -> "Shot":
    profile = game.profile(target)
    defence = throws(game, target, profile.survive, card_bonuses(game, target, "survive"))
    return Shot(attack, defence, 0 if pierces else profile.armour, blast=blast, there=there)


def blast(game: Battle, ids: Iterable[int], attack: Test) -> list["Shot"]:
    """One attack on each model in a square. Victory is for the caller to judge, after the last."""
    there = tuple(ids)
    return [shot_at(game, who, attack, blast=True, there=there) for who in there]


@dataclass(frozen=True)
class Shot(Contest):
    """Shoot against Survive. Armour adds successes, and a model that it saves is rattled."""

    tag = "mars.shot"
    blast: bool = False

    def verdicts(self, game: Battle) -> tuple[str, str, str, str]:
        target = self.defence.who
        return kill_word(game, target), "rattled" if can_be_rattled(game, target) else "miss", "miss", "miss"

    def headline(self, game: Battle, outcome: int) -> str:
        return "Hit" if outcome == WON and game[self.defence.who].heroics else super().headline(game, outcome)

    def prompts(self) -> tuple[str, str]:
        armour = f" with armour +{self.armour}" if self.armour else ""
        verb = "hits" if self.attack.who == NOBODY else "shoots"
        return f"{self.attack.name} {verb} {self.defence.name}", f"{self.defence.name} tests Survive{armour}"

    def settle(self, game: Battle, outcome: int, log: Log) -> Battle:
        target = self.defence.who
        if outcome == WON:
            return Killed(target, blast=self.blast, there=self.there, nerve=self.nerve).run(game, log)
        if outcome == ARMOUR and can_be_rattled(game, target):
            return rattle(game, [target], f"as armour (+{self.armour}) stops the shot", log)
        by_armour = f": its armour adds {self.armour}" if outcome == ARMOUR else ""
        log.result(f"{game[target].title} is unharmed{by_armour}.")
        return game


@dataclass(frozen=True)
class Killed(Step[Battle]):
    """A model is "killed". In a `blast`, victory waits until all in the square have been attacked.

    `there` and `nerve` are those of the `Contest` that killed it.
    """

    tag = "mars.killed"
    who: ModelId
    in_fight: bool = False
    blast: bool = False
    there: tuple[ModelId, ...] | None = None
    nerve: tuple[int, ...] = ()

    def run(self, game: Battle, log: Log) -> Battle:
        model = game[self.who]
        if model.fate:
            return game
        if model.heroics:
            return spend_heroics(game, self.who, "to ignore the damage", log)
        profile, passengers = game.profile(self.who), game.passengers(self.who)
        bounty = game.terms.bounties[1 - model.seat].get(model.kind)
        worth = f": +{bounty} VP to {game.names[1 - model.seat]}" if bounty else ""
        log.result(f"{model.title} is {'destroyed' if profile.vehicle else 'killed'}{worth}.")
        game = take_off(game, self.who, "killed")
        if game.terms.destructible and profile.vehicle and profile.ignores_scenery:
            game = self._crash(game, model.cell, log)
        goals: dict[Goal, bool] = {
            "round kills": True,
            "fight kills": self.in_fight,
            "big kills": profile.rank != "soldier",
            "leader kills": profile.leader,
        }
        game = advance_mission(game, 1 - model.seat, [goal for goal, met in goals.items() if met], log)
        if passengers:
            wreck = Test(NOBODY, 1 - model.seat, "The wreck", WRECK_DICE, WRECK_HITS)
            return game.push(*blast(game, passengers, wreck), *[Victory()] * (not self.blast))
        if not profile.vehicle:
            game = game.push(Witnesses(model.seat, model.cell, self.nerve, picked=self.there))
        return game if self.blast else game.push(Victory())

    def _crash(self, game: Battle, cell: Cell, log: Log) -> Battle:
        if not game.terms.on_board:
            log.say("It crashes: the walls round its square come down.")
        return knock_down(game, (wall for wall in game.board.walls if cell in wall), log)
