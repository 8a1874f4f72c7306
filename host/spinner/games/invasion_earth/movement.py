"""Moves: Unstoppable Force, where a figure ends up, and coming into base contact."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spinner.engine import Choice, Log, Option, Request, Seat, plural, replace
from spinner.games.invasion_earth.assault import opponent
from spinner.games.invasion_earth.buildings import place_label
from spinner.games.invasion_earth.state import Action, Battle, FigureId, Paragraph, Part, Place

WALL_COST = 1


def allowance(game: Battle, who: int, action: Action | None) -> int:
    """The inches that an action lets a figure move."""
    stats = game.stats(who)
    return (
        stats.max_move
        if action is Action.MOVE_FAST
        else stats.sneak
        if action is Action.SNEAK
        else stats.move
    )


@dataclass(frozen=True)
class UnstoppableForce(Part):
    """Each wall costs an inch on top of the distance, so each route is offered with the distance that is left."""

    tag = "invasion.unstoppable"
    escaped: tuple[FigureId, ...]

    def ask(self, game: Battle) -> Request | None:
        if not game.stats(self.who).unstoppable:
            return None
        inches = allowance(game, self.who, game[self.who].action)
        options = [Option("clear", "Through no wall", f'up to {inches}"')]
        options += [
            Option(f"f{enemy}", f"Barge past {game[enemy].name}", f'in reverse, up to {inches}"')
            for enemy in self.escaped
            if game[enemy].wounds
        ]
        options += [
            Option(
                f"w{walls}",
                f"Forwards through {plural(walls, 'wall')}",
                f'up to {inches - walls * WALL_COST}"',
            )
            for walls in range(1, inches // WALL_COST)
        ]
        barred = [Option("reverse", "Backwards through a wall", "never in reverse")]
        prompt = f"Which way does {game[self.who].name} go? A breach must go right through the wall."
        return Choice("route", game.side, prompt, options, barred=barred) if len(options) > 1 else None

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        if answer == "clear":
            return game
        name, number = game[self.who].name, int(answer[1:])
        if answer[0] == "f":
            log.say(f'{name} barges past in reverse. Shift {game[number].name} 1" back and to the side.')
            return game
        left = allowance(game, self.who, game[self.who].action) - number * WALL_COST
        log.say(
            f'{name} breaches {plural(number, "wall")} and may cover {left}". Mark each gap: it is now a door.'
        )
        return replace(game.change(self.who, breached=True), gaps=game.gaps + number)


def _places(game: Battle) -> list[Option]:
    return [Option(place.value, place_label(game, place)) for place in Place]


@dataclass(frozen=True)
class Locate(Paragraph):
    """Where a figure is deployed, or where it has got to when an enemy interrupts its move."""

    tag = "invasion.locate"
    who: FigureId
    seat: Seat

    def requests(self, game: Battle) -> Sequence[Request]:
        figure = game[self.who]
        prompt = f"Where is {figure.name}{' at this moment' if game.turn else ''}?"
        likely = figure.place if game.turn else Place.COVER
        return (Choice("place", self.seat, prompt, _places(game), likely.value),) if figure.wounds else ()

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return game.change(self.who, place=Place(answer), line="")


@dataclass(frozen=True)
class Arrive(Part):
    tag = "invasion.arrive"
    escaped: tuple[FigureId, ...]

    def ask(self, game: Battle) -> Request | None:
        figure, options = game[self.who], _places(game)
        if figure.action in (Action.MOVE, Action.MOVE_FAST) and set(game.enemies(self.who)) - set(
            self.escaped
        ):
            options.append(Option("contact", "Against an enemy's base", "no fight yet"))
        away = f" It must leave {game.called(self.escaped)}." if self.escaped else ""
        return Choice(
            "place", game.side, f"Where does {figure.name} end up?{away}", options, figure.place.value
        )

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        if answer == "contact":
            return game.push(Contact(self.who, self.escaped))
        if answer != game[self.who].place:
            log.say(f"{game[self.who].name} is now {place_label(game, Place(answer)).lower()}.")
        return game.change(self.who, place=Place(answer), line="")


@dataclass(frozen=True)
class Contact(Part):
    """A move ends against an enemy's base, but never against one that the figure has just escaped."""

    tag = "invasion.contact"
    escaped: tuple[FigureId, ...] = ()

    def _reachable(self, game: Battle) -> list[int]:
        return [enemy for enemy in game.enemies(self.who) if enemy not in self.escaped]

    def ask(self, game: Battle) -> Request | None:
        if len(enemies := self._reachable(game)) < 2:
            return None
        options = [opponent(game, enemy) for enemy in enemies]
        barred = [Option(f"f{enemy}", game[enemy].name, "it has just broken away") for enemy in self.escaped]
        return Choice(
            "contact", game.side, f"{game[self.who].name} reaches which enemy?", options, barred=barred
        )

    def run(self, game: Battle, log: Log) -> Battle:
        enemies = self._reachable(game)
        return close_in(game, self.who, enemies[0], log) if enemies and game.acting == self.who else game

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return close_in(game, self.who, int(answer[1:]), log)


def close_in(game: Battle, who: int, enemy: int, log: Log) -> Battle:
    found = ", who is no longer hidden" * game[enemy].hidden
    log.say(f"{game[who].name} moves into base contact with {game[enemy].name}{found}.")
    return game.engage(who, enemy).change(who, place=game[enemy].place, line="")
