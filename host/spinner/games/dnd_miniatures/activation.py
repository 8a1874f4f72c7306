"""One figure's activation."""

from dataclasses import dataclass
from functools import partial

from spinner.dice import D20, Outcome
from spinner.engine import Log, Option, Request, Roll, Seat, replace
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision, Rule
from spinner.games.dnd_miniatures import actions, attacks, command, morale, offers, squares
from spinner.games.dnd_miniatures.saves import FindSupport
from spinner.games.dnd_miniatures.state import FigureId, Skirmish, Turn
from spinner.games.dnd_miniatures.wording import worked

END = "end"


@dataclass(frozen=True)
class Activation(Rule[Skirmish]):
    """Whether it is under command is settled now, for the whole of its turn."""

    tag = "dnd.activation"
    figure: FigureId

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        figure = game.figures[self.figure]
        turn = Turn(figure.id, command.leaders(game, figure) if game.on_board else ())
        game = replace(game, turn=turn).push(EndActivation())
        game = game.change(
            figure.id, activated=True, stunned=False, helpless=max(0, figure.helpless - 1), confused_by=None
        )
        if figure.stunned or figure.helpless:
            log.say(f"{figure.name} is {'helpless' if figure.helpless else 'stunned'}, and does nothing.")
            return game
        if figure.routing:
            return game.push(FindSupport(morale.Rally(figure.id)))
        return game.push(Act() if figure.confused_by is None else Confusion(figure.id, figure.confused_by))


@dataclass(frozen=True)
class EndActivation(Rule[Skirmish]):
    tag = "dnd.end-activation"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        assert game.turn
        figure = game.figures[game.turn.figure]
        return replace(
            game if figure.side == figure.seat else game.change(figure.id, side=figure.seat), turn=None
        )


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
    """The active figure's next action. `only` narrows the menu to the squares, or at the table to melee targets."""

    tag = "dnd.act"
    only: str = ""

    def lapsed(self, game: Skirmish) -> bool:
        if not game.turn or len(game.seats_left()) < 2:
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
            offers.offer_attacks(menu, game, turn, ranged=False)
            offers.offer_attacks(menu, game, turn, ranged=True)
            offers.offer_charges(menu, game, turn)
            offers.offer_specials(menu, game, turn)
        can_move, moving = actions.moves_left(game, turn) > 0, not menu.options
        if can_move and moving:
            menu, barred = squares.move_menu(game, turn), menu.barred
            menu.barred, menu.default = barred, "" if actions.may_act(turn) and not turn.moves else END
        elif can_move:
            menu.offer(Option("move", "Move"), Act("move"))
        if not (can_move and moving) and offers.only_helps(menu, game):
            menu.default = "move" if can_move else END
        menu.offer(Option(END, "End activation"), None)
        menu.why_not = partial(squares.why_not, game, turn, moving=moving)
        return menu

    def _at_table(self, game: Skirmish, turn: Turn) -> Menu:
        figure = game.figures[turn.figure]
        menu = Menu("act", figure.side, f"What does {figure.name} do?")
        if self.only:
            offers.offer_attacks(menu, game, turn, ranged=False)
            return menu
        shoots, fights = (actions.may_attack(game, turn, ranged) for ranged in (True, False))
        if turn.attacks:
            menu.prompt = f"If {figure.name} has not moved, it may attack again."
        menu.offer(
            Option(END, "End activation" if turn.attacks or turn.acted else "Only moves, or stays"), None
        )
        if (shoots or fights or not turn.attacks) and attacks.could_strike(game, figure):
            detail = "breaks contact, or shoots while threatened"
            menu.offer(Option("provoke", "Provokes an attack", detail), attacks.Provoke(figure.id))
        offers.offer_specials(menu, game, turn)
        if shoots and fights:
            menu.offer(Option("melee", "Melee attack"), Act("melee"))
        offers.offer_attacks(menu, game, turn, ranged=shoots)
        return menu

    def decide(self, game: Skirmish, step: Rule[Skirmish] | None, log: Log) -> Skirmish:
        if step is None:
            return game
        return game.push(step) if isinstance(step, Act) else game.push(step, Act())
