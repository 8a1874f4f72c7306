"""Setting up: counters, sub-missions, the toss and deployment."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any

from spinner.dice import Outcome, Sum
from spinner.engine import (
    WAY_OUT,
    Among,
    Cell,
    Choice,
    Draw,
    Log,
    Option,
    Request,
    Roll,
    Seat,
    Shuffle,
    Step,
    plural,
    put,
    replace,
)
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.counting import Counted, CountModels
from spinner.games.mars_attacks.movement import FreeMove, place, search
from spinner.games.mars_attacks.picking import named
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, name_of
from spinner.games.mars_attacks.state import Battle, ModelId, Zone
from spinner.games.mars_attacks.stats import Mission

_ELBOW_ROOM = 3
"""Models to a square in a ready-made deployment, while the zone has rows to spare."""


@dataclass(frozen=True)
class ShuffleCounters(Step[Battle]):
    tag = "mars.shuffle-counters"

    def requests(self, game: Battle) -> Sequence[Request]:
        return [Shuffle("counters", game.first, "Shuffle the counters", len(game.counters))]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return replace(game, counters=tuple(game.counters[index] for index in answer)).push(PlaceCounter(0))


@dataclass(frozen=True)
class PlaceCounter(Step[Battle]):
    """One die for the row and another for the column, thrown again if that square has a counter."""

    tag = "mars.place-counter"
    index: Annotated[int, Among("counter", lambda game: range(game.terms.counters))]
    row: Annotated[int, Among("row", lambda game: range(game.board.height))] | None = None

    def requests(self, game: Battle) -> Sequence[Request]:
        line, sides = ("row", game.board.height) if self.row is None else ("column", game.board.width)
        prompt = f"Counter {self.index + 1} of {game.terms.counters}: its {line}"
        if game.terms.by_hand:
            return [Roll(line, self.index % 2, prompt, Sum(1, sides), self._verdict, neutral=True)]
        return [Draw(line, game.first, prompt, [1] * sides)]

    def _verdict(self, outcome: Outcome) -> str:
        return f"row {outcome.natural}" if self.row is None else name_of((outcome.natural - 1, self.row))

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        line = answer
        if isinstance(answer, Outcome):
            log.announce(f"Counter {self.index + 1}: {self._verdict(answer)}")
            line = answer.natural - 1
        if self.row is None:
            return game.push(replace(self, row=line))
        cell = (line, self.row)
        if any(counter.cell == cell for counter in game.counters):
            if game.terms.by_hand:
                log.say(f"There is a counter at {name_of(cell)} already.")
            return game.push(PlaceCounter(self.index))
        game = replace(
            game, counters=put(game.counters, self.index, game.counters[self.index]._replace(cell=cell))
        )
        if self.index + 1 < game.terms.counters:
            return game.push(PlaceCounter(self.index + 1))
        cells = sorted(counter.cell for counter in game.counters if counter.cell != NOWHERE)
        log.say(f"Counters lie face down at {', '.join(map(name_of, cells))}.")
        return game


@dataclass(frozen=True)
class SubMission(Step[Battle]):
    tag = "mars.sub-mission"
    seat: Seat
    table: tuple[Mission, ...]

    def requests(self, game: Battle) -> Sequence[Request]:
        if len(self.table) == 1:
            return ()
        prompt, throw = "Roll for your sub-mission", Sum(1, len(self.table))
        return [Roll("mission", self.seat, prompt, throw, lambda die: self._rolled(die).name, neutral=True)]

    def _rolled(self, die: Outcome) -> Mission:
        return self.table[min(max(die.value, 1), len(self.table)) - 1]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return game.push(SubMission(self.seat, (self._rolled(answer),)))

    def run(self, game: Battle, log: Log) -> Battle:
        [mission] = self.table
        log.result(f"Sub-mission for {game.names[self.seat]}, {mission.name}: {mission.task}.", mission.name)
        return game.change_player(self.seat, mission=mission)


@dataclass(frozen=True)
class Toss(Step[Battle]):
    """Who starts the first round, where the scenario does not say."""

    tag = "mars.toss"

    def requests(self, game: Battle) -> Sequence[Request]:
        return [Draw("toss", 0, "Who starts?", [1, 1])]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return replace(game, first=answer)


@dataclass(frozen=True)
class Deploy(Decision[Battle]):
    """Fill one zone. Vehicles go first, since each needs an empty square."""

    tag = "mars.deploy"
    zone: Annotated[int, Among("zone", lambda game: range(len(game.terms.zones)))]

    def waiting(self, game: Battle) -> list[int]:
        models, zone = game.models.all, game.terms.zones[self.zone]
        ids = [who for who in zone.models if models[who].cell == NOWHERE and not models[who].fate]
        return sorted(ids, key=game.layout.cast.room.__contains__, reverse=True)

    def lapsed(self, game: Battle) -> bool:
        return not self.waiting(game)

    def menu(self, game: Battle) -> Menu:
        zone, waiting = game.terms.zones[self.zone], self.waiting(game)
        who = waiting[0]

        def why_not(cell: Cell) -> str:
            return reach.why_closed(game, who, cell) or f"That is outside the {zone.name} zone."

        prompt = f"Place {game[who].kind} in the {zone.name} zone ({len(waiting)} to go)"
        menu = Menu("deploy", zone.seat, prompt, why_not=why_not)
        gunners = ", a gunner in each truck" * any(game.profile(each).carries for each in waiting)
        menu.offer(Option("rest", "Place the rest for me", plural(len(waiting), "model") + gunners), None)
        if game.terms.by_hand and game.terms.on_board and len(zone.cells) > 1:
            for cell in zone.cells:
                if not reach.why_closed(game, who, cell):
                    menu.offer(
                        Option(name_of(cell), f"Place at {name_of(cell)}", "", cell, listed=False), cell
                    )
        return menu

    def decide(self, game: Battle, square: Cell | None, log: Log) -> Battle:
        zone, waiting = game.terms.zones[self.zone], self.waiting(game)
        if square:
            log.say(f"{game[waiting[0]].kind} deploys at {name_of(square)}.")
            return search(place(game.push(self), waiting[0], square), waiting[0], [square], log)
        models = named(game, waiting) if game.terms.goal else plural(len(waiting), "model")
        log.say(f"{game.names[zone.seat]} deploys {models} in the {zone.name} zone, {zone.span}.")
        if game.terms.on_board:
            for who, wanted in _line_up(game, zone, waiting):
                cell = _open_square(game, who, wanted, zone)
                game = search(place(game, who, cell), who, [cell], log)
            return game
        trucks = [who for who in waiting if game.profile(who).carries]
        if game.terms.by_hand:
            return game.push(*map(LoadTruck, trucks))
        gunners = zip(trucks, _gunners(game, waiting), strict=False)
        return game.push(*(LoadTruck(truck, picked=(gunner,)) for truck, gunner in gunners))


@dataclass(frozen=True)
class LoadTruck(Counted):
    """At the table: who starts the battle aboard."""

    tag = "mars.load-truck"
    truck: ModelId

    def run(self, game: Battle, log: Log) -> Battle:
        truck, room = game[self.truck], game.profile(self.truck).carries
        if self.picked is None:
            prompt, able = f"Who starts aboard {truck.name}?", tuple(game.on_foot(truck.seat))
            return game.push(CountModels(self, truck.seat, prompt, able, room))
        if self.picked:
            log.say(f"Aboard {truck.name}: {named(game, self.picked)}.")
        return game.change_all(self.picked, aboard=self.truck)


@dataclass(frozen=True)
class ShowMap(Step[Battle]):
    """At the table: the view shows the scenery, zones, exits and counters for as long as this waits."""

    tag = "mars.show-map"

    def requests(self, game: Battle) -> Sequence[Request]:
        legend = "Lines are walls, dashes barricades, ∴ rubble, digits exits, ? counters and dots zones."
        prompt = f"{'As the game began' if game.round else 'Lay the table out'}. {legend}"
        done = Option("done", "Back", key=WAY_OUT) if game.round else Option("done", "Ready")
        return [Choice("map", game.first, prompt, [done], "done", for_anyone=True)]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return game


def _open_square(game: Battle, who: int, wanted: Cell, zone: Zone) -> Cell:
    closed = reach.obstacles(game, who)[1]
    for cell in chain((wanted,), zone.cells, game.board.cells):
        if not ONLY[cell] & closed:
            return cell
    return wanted


def _gunners(game: Battle, ids: list[int]) -> list[int]:
    """Who is best put in a truck: a good shot that has nothing else to offer."""
    able = (who for who in ids if game.profile(who).shoot and not game[who].heroics)
    return sorted(able, key=lambda who: (len(game.profile(who).abilities), game.profile(who).shoot))


def _line_up(game: Battle, zone: Zone, ids: list[int]) -> list[tuple[int, Cell]]:
    """Vehicles spaced along the front, a gunner in each truck, and the rest spread evenly squad by squad."""
    middle = (game.board.height - 1) / 2
    rows = sorted({y for _, y in zone.cells}, key=lambda y: abs(y - middle))

    def spread(models: list[int], free: list[Cell], each: int) -> dict[int, Cell]:
        cells: list[Cell] = []
        for row in rows:
            if len(cells) * each < len(models):
                cells += [cell for cell in free if cell[1] == row]
        cells = sorted(cells or zone.cells)
        return {who: cells[(2 * i + 1) * len(cells) // (2 * len(models))] for i, who in enumerate(models)}

    plan = spread([who for who in ids if game.profile(who).vehicle], list(zone.cells), 1)
    trucks = [who for who in plan if game.profile(who).carries]
    plan |= {gunner: plan[truck] for truck, gunner in zip(trucks, _gunners(game, ids), strict=False)}
    free = [cell for cell in zone.cells if cell not in plan.values()]
    return list((plan | spread([who for who in ids if who not in plan], free, _ELBOW_ROOM)).items())


@dataclass(frozen=True)
class Infiltrate(Step[Battle]):
    """Stealth: a move before the game."""

    tag = "mars.infiltrate"

    def run(self, game: Battle, log: Log) -> Battle:
        ids = [who for who in game.side(0) + game.side(1) if game.can(who, "Stealth")]
        squares = game.rules.stealth_move
        if ids and not game.terms.on_board:
            log.say(f"Each model with Stealth may now move {plural(squares, 'square')}.")
            return game
        return game.push(*(FreeMove(who, squares, "Stealth") for who in ids))
