"""What follows a hit: the Heroic save, death, wrecks and rattled friends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spinner.dice import Outcome, Pool
from spinner.engine import Cell, Edge, Log, Request, Roll, Seat, Step, replace
from spinner.games.common.menus import Checklist, meant
from spinner.games.common.names import brief
from spinner.games.mars_attacks.board import edge_name
from spinner.games.mars_attacks.picking import some_of
from spinner.games.mars_attacks.state import NOBODY, NOWHERE, Battle, Departure, ModelId, SquareOrNowhere
from spinner.games.mars_attacks.stats import Goal
from spinner.games.mars_attacks.victory import Victory, advance_mission


def can_be_rattled(game: Battle, who: int) -> bool:
    model = game[who]
    return not (model.fate or model.rattled or game.profile(who).vehicle)


def rattle(game: Battle, ids: Iterable[int], why: str, log: Log) -> Battle:
    shaken = [who for who in ids if can_be_rattled(game, who)]
    if shaken:
        names = (game[who].title + (f" ×{n}" if n > 1 else "") for who, n in game.alike(shaken).items())
        log.result(f"Rattled {why}: {', '.join(names)}.")
    return game.change_all(shaken, rattled=True)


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


@dataclass(frozen=True)
class Killed(Step[Battle]):
    """A model is "killed". In a `blast`, victory waits until all in the square have been attacked."""

    tag = "mars.killed"
    who: ModelId
    in_fight: bool = False
    blast: bool = False

    def run(self, game: Battle, log: Log) -> Battle:
        model = game[self.who]
        if model.heroics:
            return spend_heroics(game, self.who, "to ignore the damage", log)
        profile, passengers = game.profile(self.who), game.passengers(self.who)
        bounty = game.terms.bounties[1 - model.seat].get(model.kind)
        worth = f": +{bounty} VP to {game.names[1 - model.seat]}" if bounty else ""
        log.result(f"{model.title} is {'destroyed' if profile.vehicle else 'killed'}{worth}.")
        game = rattle(take_off(game, self.who, "killed"), passengers, "in the wreck", log)
        if game.terms.destructible and profile.vehicle and profile.ignores_scenery:
            game = self._crash(game, model.cell, log)
        goals: dict[Goal, bool] = {
            "round kills": True,
            "fight kills": self.in_fight,
            "big kills": profile.rank != "soldier",
            "leader kills": profile.leader,
        }
        game = advance_mission(game, 1 - model.seat, [goal for goal, met in goals.items() if met], log)
        if not profile.vehicle:
            game = game.push(Witnesses(model.seat, model.cell))
        return game if self.blast else game.push(Victory())

    def _crash(self, game: Battle, cell: Cell, log: Log) -> Battle:
        if not game.terms.on_board:
            log.say("It crashes: the walls round its square come down.")
        return knock_down(game, (wall for wall in game.board.walls if cell in wall), log)


@dataclass(frozen=True)
class Witnesses(Step[Battle]):
    """After a death, each friend in the square tests its nerve."""

    tag = "mars.witnesses"
    seat: Seat
    cell: SquareOrNowhere

    def requests(self, game: Battle) -> Sequence[Request]:
        if game.terms.on_board:
            return ()
        most = game.rules.capacity - 1
        friends = [
            who for who in game.side(self.seat) if can_be_rattled(game, who) and game[who].aboard == NOBODY
        ]
        prompt = "Tick its unrattled friends in that square, if any"
        return (
            [Checklist("friends", self.seat, prompt, most=most).offering(some_of(game, friends, most))]
            if friends
            else ()
        )

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return self._test(game, meant(request, answer))

    def run(self, game: Battle, log: Log) -> Battle:
        return self._test(game, (who for who in game.at(self.cell) if game[who].seat == self.seat))

    def _test(self, game: Battle, ids: Iterable[int]) -> Battle:
        friends = [who for who in ids if can_be_rattled(game, who)]
        sets = (tuple(who for who in friends if game[who] == game[first]) for first in game.alike(friends))
        return game.push(*map(Nerve, sets))


@dataclass(frozen=True)
class Nerve(Step[Battle]):
    """A d8 each. Models that are alike share one throw, since only the number rattled matters."""

    tag = "mars.nerve"
    models: tuple[ModelId, ...]

    def requests(self, game: Battle) -> Sequence[Request]:
        model, count, limit = game[self.models[0]], len(self.models), game.rules.rattled_on
        prompt = f"{model.title}{f' ×{count}' * (count > 1)} saw a friend die: rattled on {limit} or under"
        return [Roll("nerve", model.seat, prompt, Pool(count, 8, limit + 1), self._verdict)]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        log.announce(f"{brief(game[self.models[0]].kind)}: {self._verdict(answer)}")
        if not (shaken := self._shaken(answer)):
            log.say(f"{game[self.models[0]].title}: steady.")
        return rattle(game, shaken, "by the death", log)

    def _shaken(self, outcome: Outcome) -> tuple[int, ...]:
        return self.models[outcome.value :]

    def _verdict(self, outcome: Outcome) -> str:
        count = len(self._shaken(outcome))
        return "steady" if not count else "rattled" if len(self.models) == 1 else f"{count} rattled"
