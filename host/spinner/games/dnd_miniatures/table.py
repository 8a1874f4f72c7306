"""At the table: going on from one figure to the next by its tag, and ending the round.

Unless the table is strict, only a figure that does something is activated. The rest are when the round ends.
"""

from dataclasses import dataclass

from spinner.engine import WAY_OUT, Log, Option, Seat
from spinner.games.common.keys import AGAIN, NEXT
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision, Rule
from spinner.games.dnd_miniatures import activation, rounds
from spinner.games.dnd_miniatures.state import Count, Figure, FigureId, Skirmish
from spinner.games.dnd_miniatures.wording import figure_option


def is_at_rest(game: Skirmish) -> bool:
    """Whether nothing waits under the open step but the end of an activation, so that play can go on from it."""
    closing = activation.Act | activation.EndActivation | rounds.LastStanding
    return all(isinstance(step, closing) for step in game.steps[1:-1])


def offer_next_round(menu: Menu, game: Skirmish) -> None:
    if is_at_rest(game):
        last = game.round >= (game.last_round or rounds.STALEMATE)
        label = "End the game" if last else f"End round {game.round}"
        menu.offer(Option("next", label, "the rest only move, or stay", key=NEXT), Finish())


def _next_turn(game: Skirmish) -> "rounds.Play | None":
    last = game.steps[-1]
    if not (isinstance(last, rounds.Play) and is_at_rest(game)):
        return None
    return (last.before(game) if only_named(game) else last).due(game)


def only_named(game: Skirmish) -> bool:
    """Whether a figure's tag has been pressed and nothing has come of it, so that it costs no activation."""
    turn = game.turn
    return bool(turn and not turn.begun and (turn.extra or not game.figures[turn.figure].activated))


def offer_back(menu: Menu, game: Skirmish, *otherwise: Rule[Skirmish]) -> None:
    """Esc takes back the attacker's tag as well as its target's, for as long as it has done nothing."""
    turn = _next_turn(game) if only_named(game) else None
    menu.offer(Option("off", "Back", key=WAY_OUT), Withdraw(turn.seat, turn.left) if turn else otherwise)


def offer_next(menu: Menu, game: Skirmish, turn: "rounds.Play | None" = None) -> None:
    """The last attack again, the round's end, and each figure that can be activated in this `turn` or the next."""
    if not (turn := turn or _next_turn(game)):
        offer_next_round(menu, game)
        return
    ready = [figure for figure in game.standing() if not _why_not(game, figure, turn)]
    if game.last_attack and not any(option.ticked is not None for option in menu.options):
        attacker, target = (game.figures[id] for id in game.last_attack)
        if attacker in ready and not attacker.hindered and target in game.enemies(attacker):
            option = Option("again", f"Again: {attacker.tag} at {target.tag}", key=AGAIN)
            detail = f"{attacker.name} attacks {target.name}"
            menu.offer(option._replace(detail=detail), Begin(attacker.id, turn.left, target.id))
    offer_next_round(menu, game)
    for figure in game.standing():
        option = figure_option(figure, ", ".join((f"{figure.hp} hp", *figure.conditions)))
        if figure.tag in (keys := [each.key for each in menu.options]):  # It keeps its place in the list.
            assert isinstance(menu.options, list)
            menu.offer(menu.options.pop(at := keys.index(figure.tag)), menu.meanings.pop(at))
        elif figure in ready:
            menu.offer(option, Begin(figure.id, turn.left))
        else:
            menu.bar(option._replace(listed=False), _why_not(game, figure, turn))


def _why_not(game: Skirmish, figure: Figure, turn: "rounds.Play") -> str:
    """A free table may have a figure act twice, but not shake off a condition early."""
    if game.has_acted(figure) and (figure.hindered or not game.free):
        return f"It has had its activation this round{''.join(f', and is {c}' for c in figure.conditions)}."
    return "" if game.free or figure.seat == turn.seat else f"It is {game.names[turn.seat]}'s turn."


def ask_next(menu: Menu, game: Skirmish, turn: "rounds.Play | None" = None, remark: str = "") -> Menu:
    """As `offer_next`, when no throw is open: with a prompt, and a harmless option under the cursor."""
    turn = turn or _next_turn(game)
    offer_next(menu, game, turn)
    if game.free and turn:
        due = [f"{f.short} ({f.tag}) is {f.conditions[0]}" for f in _overdue(game)]
        menu.prompt = "Who attacks or casts?" + f" To activate: {', '.join(due)}." * bool(due)
    elif turn:
        menu.seat, menu.prompt = turn.seat, f"{game.names[turn.seat]} activates a figure ({turn.which})."
    if remark:
        menu.prompt = f"{menu.prompt} {remark}" if turn else remark
    begins = (option for option, step in menu.offers() if _is_harmless(game, step))
    menu.default = next((option.id for option in begins), "")
    return menu


def _is_harmless(game: Skirmish, step: object) -> bool:
    return isinstance(step, Begin) and not game.figures[step.figure].hindered


def _overdue(game: Skirmish) -> list[Figure]:
    return [figure for figure in game.standing() if figure.hindered and not game.has_acted(figure)]


def _closed(game: Skirmish, *steps: Rule[Skirmish]) -> Skirmish:
    """The active figure gives up whatever it had left, and these steps are all that follow."""
    return game.with_steps((activation.EndActivation(), *steps) if game.turn else steps)


@dataclass(frozen=True)
class Begin(Rule[Skirmish]):
    """`left` counts its player's activations in this turn, this one included."""

    tag = "dnd.begin"
    figure: FigureId
    left: Count
    target: FigureId | None = None

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        after = rounds.Play(game.figures[self.figure].seat, self.left).after(game)
        return _closed(game, activation.Activation(self.figure, self.target), rounds.LastStanding(), after)


@dataclass(frozen=True)
class Withdraw(Rule[Skirmish]):
    tag = "dnd.withdraw"
    seat: Seat
    left: Count

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return _closed(game, rounds.LastStanding(), rounds.Play(self.seat, self.left))


@dataclass(frozen=True)
class Finish(Rule[Skirmish]):
    tag = "dnd.finish"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return _closed(game, rounds.LastStanding(), EndRound())


@dataclass(frozen=True)
class EndRound(Rule[Skirmish]):
    """Each figure with a condition has the activation that nobody declared, so that the condition runs its course."""

    tag = "dnd.end-round"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        if figures := _overdue(game):
            return game.push(Overdue(figures[0].id), rounds.LastStanding(), self)
        return game.push(rounds.NewRound())


@dataclass(frozen=True)
class Overdue(Decision[Skirmish]):
    """A figure that came by its condition during the round may have moved, undeclared, before that."""

    tag = "dnd.overdue"
    figure: FigureId

    def lapsed(self, game: Skirmish) -> bool:
        return game.figures[self.figure] not in _overdue(game)

    def menu(self, game: Skirmish) -> Menu:
        figure = game.figures[self.figure]
        prompt = f"Had {figure.name} moved this round before it was {figure.conditions[0]}?"
        menu = Menu("overdue", figure.seat, prompt, for_anyone=True)
        menu.offer(Option("no", "No", "it has its activation now", key=NEXT), True)
        if game.free and not figure.began_hindered:
            menu.offer(Option("yes", "Yes", "its next activation is in the next round", key="1"), False)
        return menu

    def decide(self, game: Skirmish, now: bool, log: Log) -> Skirmish:
        return (
            game.push(activation.Activation(self.figure)) if now else game.change(self.figure, activated=True)
        )
