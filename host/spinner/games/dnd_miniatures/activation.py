"""One figure's activation."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from spinner.dice import D20, Outcome
from spinner.engine import Log, Option, Request, Roll, Seat, replace
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision, Rule
from spinner.games.dnd_miniatures import (
    actions,
    command,
    morale,
    offers,
    opportunities,
    squares,
    table,
    ticks,
)
from spinner.games.dnd_miniatures.state import FigureId, Skirmish, Turn
from spinner.games.dnd_miniatures.support import FindSupport
from spinner.games.dnd_miniatures.wording import by_hand, figure_option, worked

END = "end"
_END = Option(END, "End activation")


@dataclass(frozen=True)
class Activation(Rule[Skirmish]):
    """Whether it is under command is settled now, for the whole of its turn. At the table it may have its `target`.

    At the table a figure with no condition counts as activated only once it does something.
    """

    tag = "dnd.activation"
    figure: FigureId
    target: FigureId | None = None

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        figure = game.figures[self.figure]
        leaders = command.leaders(game, figure) if game.on_board else ()
        turn = Turn(figure.id, leaders, target=self.target, extra=game.free and figure.activated)
        game = replace(game, turn=turn).push(EndActivation())
        if figure.hindered or game.on_board:
            helpless = max(0, figure.helpless - 1)
            game = game.change(figure.id, activated=True, stunned=False, helpless=helpless, confused_by=None)
        if figure.stunned or figure.helpless:
            log.say(f"{figure.name} is {'helpless' if figure.helpless else 'stunned'}, and does nothing.")
            return game
        if figure.routing:
            return game.push(FindSupport(morale.Rally(figure.id)), Rallied())
        for line in by_hand(game, figure) if game.on_board else ():
            log.say(line)
        return game.push(Act() if figure.confused_by is None else Confusion(figure.id, figure.confused_by))


@dataclass(frozen=True)
class Rallied(Rule[Skirmish]):
    """An aura may let a figure that has rallied act as well."""

    tag = "dnd.rallied"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return game.push(Act()) if game.turn and game.turn.rallied else game


@dataclass(frozen=True)
class EndActivation(Rule[Skirmish]):
    tag = "dnd.end-activation"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        assert game.turn
        figure = game.figures[game.turn.figure]
        if figure.side != figure.seat or figure.activated != game.has_acted(figure):
            game = game.change(figure.id, side=figure.seat, activated=True)
        return replace(game, turn=None)


@dataclass(frozen=True)
class Confusion(Rule[Skirmish]):
    """On 1-5 whoever confused it controls it, on 6-15 it does not act, and on 16-20 it acts as usual."""

    tag = "dnd.confusion"
    figure: FigureId
    by: Seat

    def lapsed(self, game: Skirmish) -> bool:
        return not game.figures[self.figure].able

    def ask(self, game: Skirmish) -> Roll:
        figure = game.figures[self.figure]
        return Roll("confusion", figure.seat, f"{figure.name} is confused", D20, _confused)

    def answer(self, game: Skirmish, request: Request, answer: Outcome, log: Log) -> Skirmish:
        verdict, name = _confused(answer), game.figures[self.figure].name
        log.announce(f"{verdict.capitalize()}, on a {answer.value}")
        if verdict == "enemy controls" and self.by in game.seats_left():
            log.result(f"{name} is confused: {worked(answer, [])}, {game.names[self.by]} controls it.")
            return game.change(self.figure, side=self.by).change_turn(leaders=()).push(Act())
        log.result(
            f"{name} is confused: {worked(answer, [])}, it {'acts' if verdict == 'acts' else 'does not act'}."
        )
        return game.push(Act()) if verdict == "acts" else game


def _confused(outcome: Outcome) -> str:
    return "enemy controls" if outcome.value <= 5 else "no action" if outcome.value <= 15 else "acts"


@dataclass(frozen=True)
class Act(Decision[Skirmish]):
    """The active figure's next action. On the board, `only` narrows the menu to the squares."""

    tag = "dnd.act"
    only: str = ""

    def lapsed(self, game: Skirmish) -> bool:
        if not game.turn or len(game.teams_left()) < 2:
            return True
        figure = game.figures[game.turn.figure]
        return not figure.able or not game.enemies(figure)

    def menu(self, game: Skirmish) -> Menu:
        assert game.turn
        return self._on_board(game, game.turn) if game.on_board else self._at_table(game, game.turn)

    def _on_board(self, game: Skirmish, turn: Turn) -> Menu:
        figure = game.figures[turn.figure]
        alone = "" if command.under_command(game, figure) else ", out of command,"
        menu = Menu("act", figure.side, f"What does {figure.name}{alone} do{' next' * bool(turn.attacks)}?")
        if not self.only:
            offers.offer_actions(menu, game, turn)
        can_move, moving = actions.moves_left(game, turn) > 0, not menu.options
        if can_move and moving:
            menu, barred = squares.move_menu(game, turn, _END), menu.barred
            menu.barred, menu.default = barred, "" if actions.may_act(turn) and not turn.moves else END
        else:
            if can_move:
                menu.offer(Option("move", "Move"), Act("move"))
            if offers.only_helps(menu, game):
                menu.default = "move" if can_move else END
            menu.offer(_END, None)
        menu.why_not = partial(squares.why_not, game, turn, moving=moving)
        return menu

    def _at_table(self, game: Skirmish, turn: Turn) -> Menu:
        """Once it has done anything, a tag names the next figure to act: its own, to go on with this one."""
        figure = game.figures[turn.figure]
        menu = Menu("act", figure.side, f"{figure.name} has acted.", for_anyone=True)
        if turn.target is not None:
            target = game.figures[turn.target]
            stays = not (target.gone or (target.routing and turn.attacks))
            if stays and (attack := offers.likely_attack(game, turn, target)):
                return menu.offering([(Option("again", "Again"), actions.MakeAttack(attack))])
        if not turn.begun:
            return Aim().menu(game)
        opportunities.offer_provoke(menu, game, figure, opportunities.Provoke(figure.id))
        more = any(actions.may_attack(game, turn, ranged) for ranged in (False, True))
        if more or actions.may_act(turn):
            menu.offer(figure_option(figure, "goes on with its activation"), Aim())
        remark = f"{figure.short} ({figure.tag}) has an attack left."
        return table.ask_next(menu, game, remark=remark * more)

    def decide(self, game: Skirmish, step: Any, log: Log) -> Skirmish:
        if step is None:
            return game
        if isinstance(step, Act):
            return game.push(step)
        return game.push(*step, Act()) if isinstance(step, tuple) else game.push(step, Act())


@dataclass(frozen=True)
class Aim(Decision[Skirmish]):
    """At the table, the active figure's targets by their tags, and its spells by their digits."""

    tag = "dnd.aim"

    def lapsed(self, game: Skirmish) -> bool:
        return Act().lapsed(game)

    def menu(self, game: Skirmish) -> Menu:
        assert game.turn
        turn, figure = game.turn, game.figures[game.turn.figure]
        menu = Menu("act", figure.side, _aiming(game, turn), for_anyone=True)
        offers.offer_specials(menu, game, turn)
        opportunities.offer_provoke(menu, game, figure, opportunities.Provoke(figure.id))
        if turn.begun or table.only_named(game):
            table.offer_back(menu, game)
        menu.offer(Option(END, "Only moves", key=figure.tag), OnlyMove())
        table.offer_next_round(menu, game)
        offers.offer_targets(menu, game, turn)
        menu.default = "off" if turn.begun or (game.free and table.only_named(game)) else END
        return menu


def _aiming(game: Skirmish, turn: Turn) -> str:
    figure = game.figures[turn.figure]
    if turn.attacks:
        return f"{figure.name} attacks whom next, if it has not moved?"
    if turn.extra:
        return f"{figure.name} has had its activation this round. It attacks whom?"
    alone = " Nobody can command it: it goes for the nearest." * ticks.leaderless(game, figure)
    return f"{figure.name} attacks whom?{alone}"


@dataclass(frozen=True)
class OnlyMove(Rule[Skirmish]):
    tag = "dnd.only-move"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return game.change_turn(moves=2)


@dataclass(frozen=True)
class Desist(Rule[Skirmish]):
    """It makes no further attack on the same target."""

    tag = "dnd.desist"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return game.change_turn(target=None)
