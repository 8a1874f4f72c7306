"""The turn sequence: initiative, two activations at a time, and the two ways in which a game ends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from spinner.dice import Judge, Outcome
from spinner.engine import Cell, Log, Option, Request, Roll, Seat, plural, replace
from spinner.games.common.menus import Menu, Unsorted, meant
from spinner.games.common.modifiers import Modifiers, die
from spinner.games.common.names import brief
from spinner.games.common.rules import Decision, Rule
from spinner.games.dnd_miniatures import activation, command, table, tiles
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.wording import figure_id, figure_option, worked

ACTIVATIONS = 2
STALEMATE = 200
"""With no time set, the round at which warbands that cannot finish each other are judged on points."""


@dataclass(frozen=True)
class LastStanding(Rule[Skirmish]):
    tag = "dnd.last-standing"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        left = game.teams_left()
        if len(left) > 1:
            return game
        if not left:
            return game.finish((), "Nobody is left standing: a draw.")
        return game.finish(
            left[0], f"{_wins(game, left[0])}, as the last {'team' if left[0][1:] else 'one'} standing."
        )


def _wins(game: Skirmish, team: tuple[int, ...]) -> str:
    return f"{' and '.join(game.names[seat] for seat in team)} {'win' if team[1:] else 'wins'}"


@dataclass(frozen=True)
class NewRound(Rule[Skirmish]):
    """At the set time, whoever is still on the mat and has captured the most points wins. A team adds up its own."""

    tag = "dnd.new-round"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        if game.round >= (game.last_round or STALEMATE):
            return _on_points(game)
        log.heading(f"Round {game.round + 1}")
        figures = tuple(
            replace(figure, activated=False, opportunities=(), began_hindered=game.free and figure.hindered)
            for figure in game.figures
        )
        return replace(game, round=game.round + 1, figures=figures).push(Initiative(tuple(game.seats_left())))


def _on_points(game: Skirmish) -> Skirmish:
    points = {team: sum(game.scores[seat] for seat in team) for team in game.teams_left()}
    best = max(points.values())
    leaders = [team for team, captured in points.items() if captured == best]
    if len(leaders) > 1:
        return game.finish((), f"Time is up: a draw at {plural(best, 'point')}.")
    return game.finish(leaders[0], f"Time is up: {_wins(game, leaders[0])} with {plural(best, 'point')}.")


def _initiative_bonus(game: Skirmish, seat: int) -> Modifiers:
    return [("commander", command.rating(game, best)) for best in command.commanders(game, seat)[:1]]


@dataclass(frozen=True)
class Initiative(Rule[Skirmish]):
    """Everyone throws a d20 plus their best commander's rating. Those who tie for the highest throw again.

    At a free table it holds nothing up: play may go on without it.
    """

    tag = "dnd.initiative"
    seats: tuple[Seat, ...]
    thrown: tuple[tuple[Seat, int], ...] = ()

    def requests(self, game: Skirmish) -> Sequence[Request]:
        throws: list[Request] = [
            Roll(
                f"initiative-{seat}",
                seat,
                "Initiative",
                die(20, _initiative_bonus(game, seat)),
                self._judge(game, seat),
            )
            for seat in self._waiting(game)
        ]
        if not (throws and game.free):
            return throws
        beside = Menu("activate", throws[0].seat, "", for_anyone=True)
        return [*throws, table.ask_next(beside, game, Play(throws[0].seat))]

    def _waiting(self, game: Skirmish) -> list[int]:
        return [seat for seat in game.seats_left() if seat in self.seats and seat not in dict(self.thrown)]

    def _judge(self, game: Skirmish, seat: int) -> Judge:
        def below(value: int) -> Fraction:
            """The chance that every other throw is under this."""
            if any(thrown >= value for _, thrown in self.thrown):
                return Fraction(0)
            others = (
                die(20, _initiative_bonus(game, other)) for other in self._waiting(game) if other != seat
            )
            under = (Fraction(min(20, max(0, value - 1 - throw.bonus)), 20) for throw in others)
            return prod(under, start=Fraction(1))

        def judge(outcome: Outcome) -> dict[str, Fraction | float]:
            wins, at_least_ties = below(outcome.value), below(outcome.value + 1)
            return {"wins": wins, "ties": at_least_ties - wins, "loses": 1 - at_least_ties}

        return judge

    def answer(self, game: Skirmish, request: Request, answer: Any, log: Log) -> Skirmish:
        if isinstance(request, Menu):
            return game.push(meant(request, answer))
        log.result(
            f"{game.names[request.seat]}'s initiative: {worked(answer, _initiative_bonus(game, request.seat))}.",
            f"Initiative {answer.value}",
        )
        return game.push(replace(self, thrown=(*self.thrown, (request.seat, answer.value))))

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        thrown = {seat: value for seat, value in self.thrown if seat in game.seats_left()}
        highest = tuple(seat for seat, value in thrown.items() if value == max(thrown.values()))
        if len(highest) == 1:
            throws = " to ".join(map(str, sorted(thrown.values(), reverse=True)[:2]))
            log.announce(f"{brief(game.names[highest[0]])} wins, {throws}")
            if not game.free:
                return game.push(WhoGoesFirst(highest[0]))
            log.say(f"{game.names[highest[0]]} has the initiative, and picks who goes first.")
            return game.push(Play(highest[0]))
        log.say("A tie: throw again.")
        log.announce("A tie: throw again")
        return game.push(Initiative(highest or tuple(game.seats_left())))


@dataclass(frozen=True)
class WhoGoesFirst(Decision[Skirmish]):
    tag = "dnd.who-goes-first"
    winner: Seat

    def menu(self, game: Skirmish) -> Menu:
        left = sorted(game.seats_left(), key=lambda seat: seat != self.winner)
        menu = Menu("first", left[0], "You have the initiative. Who goes first?")
        for seat in left:
            key = "" if game.on_board else str(seat + 1)
            menu.offer(Option(f"seat-{seat + 1}", game.names[seat], key=key), Play(seat))
        return menu


@dataclass(frozen=True)
class Play(Rule[Skirmish]):
    """Players take turns to activate two figures, until every figure has been activated once."""

    tag = "dnd.play"
    seat: Seat
    left: int = ACTIVATIONS

    @property
    def which(self) -> str:
        return f"{ACTIVATIONS + 1 - self.left} of {ACTIVATIONS}"

    def due(self, game: Skirmish) -> "Play | None":
        """The turn that has an activation to make, or None if the round is over. A free table ends its own."""
        if game.free:
            return self
        waiting = {figure.seat for figure in game.standing() if not game.has_acted(figure)}
        turn = self
        while waiting and not (turn.left and turn.seat in waiting):
            turn = Play(_clockwise(game, turn.seat))
        return turn if waiting else None

    def before(self, game: Skirmish) -> "Play":
        return self if game.free else Play(self.seat, self.left + 1)

    def after(self, game: Skirmish) -> "Play":
        return self if game.free else Play(self.seat, self.left - 1)

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        if not (turn := self.due(game)):
            return game.push(NewRound())
        return game.push(Activate(turn.seat, turn.left), LastStanding(), turn.after(game))


def _clockwise(game: Skirmish, seat: int) -> int:
    """The next player round the mat's corners; at the table, the next one named."""
    seats = list(range(len(game.names)))
    if game.on_board:
        seats.sort(key=lambda each: tiles.CLOCKWISE.index(game.corners[each]))
    return seats[(seats.index(seat) + 1) % len(seats)]


def _fitness(figure: Figure) -> Option:
    return figure_option(figure, ", ".join((f"{figure.hp} hp", *figure.conditions)))


@dataclass(frozen=True)
class Activate(Decision[Skirmish]):
    tag = "dnd.activate"
    seat: Seat
    left: int

    def lapsed(self, game: Skirmish) -> bool:
        return not game.free and all(figure.activated for figure in game.friends(self.seat))

    def menu(self, game: Skirmish) -> Menu:
        turn = Play(self.seat, self.left)
        if not game.on_board:
            return table.ask_next(Menu("activate", self.seat, "", for_anyone=True), game, turn)
        waiting = {figure_id(figure): figure for figure in game.friends(self.seat) if not figure.activated}
        options = Unsorted(
            list(waiting),
            lambda: [*map(_fitness, waiting.values())],
            lambda id: activation.Activation(waiting[id].id),
        )
        prompt = f"Activate a figure ({turn.which})."
        return Menu("activate", self.seat, prompt, options, why_not=self._why_not(game))

    def _why_not(self, game: Skirmish) -> Callable[[Cell], str]:
        def why_not(cell: Cell) -> str:
            for figure in game.standing():
                if cell in game.space(figure).cells and figure.seat != self.seat:
                    return f"{figure.name} is not yours."
                if cell in game.space(figure).cells:
                    return (
                        f"{figure.name} has been activated."
                        if figure.activated
                        else "Pick its top left square."
                    )
            return "Pick one of your figures."

        return why_not
