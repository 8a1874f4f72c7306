"""Morale, routing and rallying."""

from dataclasses import dataclass
from typing import Any

from spinner.engine import Log, Option, Seat
from spinner.games.common.menus import Menu
from spinner.games.common.modifiers import Modifiers
from spinner.games.common.rules import Decision, Rule
from spinner.games.dnd_miniatures import command, damage, movement, opportunities, routes
from spinner.games.dnd_miniatures.saves import Save, Support, Supported
from spinner.games.dnd_miniatures.state import Figure, FigureId, Skirmish
from spinner.games.dnd_miniatures.support import FindSupport

DC = 20


def check(figure: Figure, by: int) -> Rule[Skirmish]:
    """A morale save that a side has forced."""
    return FindSupport(Morale(figure.id, by))


def best_rating(game: Skirmish, figure: int, support: Support) -> int:
    """Its own command rating, or the highest among the commanders that it is under."""
    return max(command.rating(game, game.figures[id]) for id in (figure, *support.leaders))


@dataclass(frozen=True)
class Morale(Save):
    """A figure that fails routs, and runs at once."""

    tag = "dnd.morale"
    verdicts = ("holds", "routs")
    by: Seat

    def lapsed(self, game: Skirmish) -> bool:
        return super().lapsed(game) or game.figures[self.figure].routing

    def purpose(self) -> str:
        return "morale"

    def dc(self, game: Skirmish) -> int:
        return DC

    def modifiers(self, game: Skirmish) -> Modifiers:
        return [*super().modifiers(game), ("commander", best_rating(game, self.figure, self.support))]

    def settle(self, game: Skirmish, saved: bool, log: Log) -> Skirmish:
        if saved:
            return game
        by = damage.scorer(game, game.figures[self.figure], self.by)
        return game.change(self.figure, routed_by=by).push(Flee(self.figure))


@dataclass(frozen=True)
class Flee(Decision[Skirmish]):
    """A routing figure makes a double move towards its own exit."""

    tag = "dnd.flee"
    figure: FigureId
    provoked: bool = False

    def lapsed(self, game: Skirmish) -> bool:
        figure = game.figures[self.figure]
        return not figure.routing or figure.stunned or figure.helpless > 0

    def menu(self, game: Skirmish) -> Menu:
        figure = game.figures[self.figure]
        menu = Menu(
            "flee", figure.seat, f"{figure.name} runs {2 * game.card(figure).speed} squares for its exit."
        )
        if game.on_board:
            run = movement.Move(figure.id, routes.flight_path(game, figure), "flees", fleeing=True)
            menu.offer(Option("run", "Run"), (run, Exit(figure.id)))
            return menu
        menu.for_anyone = True
        menu.offer(Option("stays", "It is still on the mat", key="1"))
        menu.offer(Option("leaves", "It leaves the mat", key="2"), Exit(figure.id))
        if not self.provoked:
            blows = opportunities.Provoke(figure.id), Flee(figure.id, provoked=True)
            opportunities.offer_provoke(menu, game, figure, *blows)
            menu.default = "provoke" if opportunities.watchers(game, figure) else ""
        return menu

    def decide(self, game: Skirmish, meaning: Any, log: Log) -> Skirmish:
        """At the table it has left any melee, unless the blows at its back are still to come."""
        return super().decide(game if meaning or game.on_board else game.parted(self.figure), meaning, log)


@dataclass(frozen=True)
class Exit(Rule[Skirmish]):
    """A routing figure that reaches its exit is eliminated, and scores for whoever routed it."""

    tag = "dnd.exit"
    figure: FigureId

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        figure = game.figures[self.figure]
        if figure.routed_by is None or (game.on_board and not routes.at_exit(game, figure)):
            return game
        log.announce(f"{figure.short} flees the mat")
        return damage.eliminate(game, figure, figure.routed_by, log, "leaves the mat")


@dataclass(frozen=True)
class Rally(Supported, Decision[Skirmish]):
    """A routing figure that is under command, or is a commander, tries to rally. Any other runs on."""

    tag = "dnd.rally"
    aided_by = ("save", "rally")

    def lapsed(self, game: Skirmish) -> bool:
        return not game.figures[self.figure].routing

    def purpose(self) -> str:
        return "rally"

    def menu(self, game: Skirmish) -> Menu:
        figure = game.figures[self.figure]
        menu = Menu(
            "rally", figure.seat, f"How does {figure.name} try to rally?", for_anyone=not game.on_board
        )
        if not self.support.leaders and not command.is_commander(game, figure):
            menu.offer(Option("run", "Run"), Flee(figure.id))
            return menu
        tyrants = [id for id in self.support.leaders if game.card(game.figures[id]).tyrannical_rally]
        for key, tyrant in zip("123456", (None, *tyrants), strict=False):
            save = RallySave(figure.id, tyrant, support=self.support)
            chance = f"{save.chance(game):.0%}"
            if tyrant is None:
                menu.offer(Option("rally", "Rally", f"{chance}, or it runs on", key=key), save)
            else:
                leader = game.figures[tyrant]
                detail = f"{chance}, or {leader.name} destroys it"
                menu.offer(
                    Option(f"tyrant-{leader.glyph}".lower(), "Tyrannical Rally", detail, key=key), save
                )
        return menu


@dataclass(frozen=True)
class RallySave(Save):
    """A figure that rallies does nothing more, unless an aura lets it. A failed Tyrannical Rally destroys it."""

    tag = "dnd.rally-save"
    verdicts = ("rallies", "fails")
    tyrant: FigureId | None = None

    def lapsed(self, game: Skirmish) -> bool:
        return not game.figures[self.figure].routing

    def purpose(self) -> str:
        return "rally"

    def dc(self, game: Skirmish) -> int:
        return DC

    def modifiers(self, game: Skirmish) -> Modifiers:
        if self.tyrant is None:
            return [*super().modifiers(game), ("commander", best_rating(game, self.figure, self.support))]
        card = game.card(game.figures[self.tyrant])
        return [
            *super().modifiers(game),
            ("commander", card.commander or 0),
            ("Tyrannical Rally", card.tyrannical_rally),
        ]

    def settle(self, game: Skirmish, saved: bool, log: Log) -> Skirmish:
        figure = game.figures[self.figure]
        if saved:
            acts = command.aura_of(game, self.support.auras).rally
            return game.change(figure.id, routed_by=None).change_turn(rallied=acts)
        if self.tyrant is None or figure.routed_by is None:
            return game.push(Flee(figure.id))
        return damage.eliminate(game, figure, figure.routed_by, log, "is destroyed by its own commander")
