"""Every seat's throw stands open. Beside it a seat can take up another, and look after the favourites."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from spinner import dice
from spinner.dice import Outcome
from spinner.engine import Answer, Choice, Log, Option, Request, Roll, Seat, Step, Text, put, replace
from spinner.games.common.menus import Checklist, Menu, Offer, meant
from spinner.games.free_dice import typed
from spinner.games.free_dice.hand import Hand
from spinner.games.free_dice.state import MOST_FAVOURITES, Fallen, Tray
from spinner.games.free_dice.view import DICE_IN_HISTORY, cut

_RECENT = 12
_DICE_LOGGED = 400
_BRIEF = 20
_LARGE = re.compile(r"[A-Za-z0-9 ,.:!?'()+/-]{1,30}")


@dataclass(frozen=True)
class Resting(Step[Tray]):
    """The holder's requests come first, since a shared console serves the first throw that is open."""

    tag = "dice.menu"

    def requests(self, game: Tray) -> Sequence[Request]:
        seats = [(game.seat + later) % len(game.names) for later in range(len(game.names))]
        return [
            request
            for seat in seats
            for request in (
                _roll(game, seat, f"throw {seat}"),
                _type_a_throw(game, seat, "Type a throw"),
                _menu(game, seat),
            )
        ]

    def answer(self, game: Tray, request: Request, answer: Answer, log: Log) -> Tray:
        game, seat = game.push(self), request.seat
        if isinstance(answer, Outcome):
            return _thrown(game, seat, answer, log)
        if isinstance(request, Text):
            return _granted(game, seat, typed.wish(game, seat, str(answer)), log)
        match meant(request, answer):
            case Hand() as hand:
                return _taken_up(game, seat, hand, log)
            case Step() as step:
                return game.push(step)
            case "pass":
                return game.passed_to(game.next_seat)
        return game.finish((), "The dice are put away.")


def _menu(game: Tray, seat: int) -> Menu:
    menu = Menu(f"menu {seat}", seat, "What will you throw?").offering(_favourites(game, "f"))
    if len(game.names) > 1 and seat == game.seat:
        menu.offer(Option("pass", f"Pass to {game.names[game.next_seat]}"), "pass")
    if len(game.favourites) < MOST_FAVOURITES:
        menu.offer(Option("add", "Add a favourite"), AddFavourite(seat))
    if game.favourites:
        menu.offer(Option("remove", "Remove favourites"), RemoveFavourites(seat))
    menu.offer(Option("finish", "Finish"), "finish")
    menu.offer(Option("again", f"{'Again:' if game.thrown else 'Throw'} {game.last.label}"), game.last)
    menu.offer(Option("type", "Type a throw"), TypeThrow(seat))
    return menu


def _favourites(game: Tray, prefix: str) -> list[Offer]:
    return [
        (Option(f"{prefix}{n}", each.name, each.notation), each) for n, each in enumerate(game.favourites, 1)
    ]


def _roll(game: Tray, seat: int, request_id: str) -> Roll:
    hand = game.hand(seat)
    return Roll(request_id, seat, f"Throw {hand.title}", hand.ready().throw, hand.ready().judge)


def _text(request_id: str, seat: int, prompt: str, example: str, read: Callable[[str], typed.Wish]) -> Text:
    return Text(request_id, seat, prompt, example, partial(typed.refusal, read), partial(typed.summary, read))


def _type_a_throw(game: Tray, seat: int, prompt: str) -> Text:
    return _text(f"notation {seat}", seat, prompt, "2d6+1", partial(typed.wish, game, seat))


def _granted(game: Tray, seat: int, wish: typed.Wish, log: Log) -> Tray:
    hand = wish.hand
    if wish.keep:
        game = _kept(game, hand, log)
    elif hand.number is not None and (favourite := game.favourite(hand.name)):
        game = game.keeping(replace(favourite, number=hand.number))  # Its key now means this number.
    return _taken_up(game, seat, hand, log)


def _kept(game: Tray, hand: Hand, log: Log) -> Tray:
    log.say(f"Favourite saved: {hand.name} = {hand.notation}.")
    return game.keeping(hand)


def _taken_up(game: Tray, seat: int, hand: Hand, log: Log) -> Tray:
    log.say(f"{game.names[seat]} takes up {hand.label}. {hand.words}")
    return game.holding(seat, hand)


def _thrown(game: Tray, seat: int, outcome: Outcome, log: Log) -> Tray:
    hand, name = game.hand(seat), game.names[seat]
    throw, told = hand.ready().throw, hand.told(outcome)
    shown = throw.written(outcome.dice) if outcome.dice else ""
    shown = "" if shown == str(outcome.value) else shown
    logged = shown and f", from {dice.working(throw, outcome, _DICE_LOGGED)}"
    sayings = [f"{name}: {told}"] * (len(game.names) > 1 and len(name + told) < _BRIEF) + [
        told,
        throw.caption(outcome),
    ]
    log.result(f"{name}: {hand.label} = {told}{logged}.", large=next(filter(_LARGE.fullmatch, sayings), ""))
    earlier = (each._replace(dice=cut(each.dice, DICE_IN_HISTORY)) for each in game.recent[: _RECENT - 1])
    recent = (Fallen(seat, hand.title, told, shown), *earlier)
    game = replace(game.holding(seat, hand), last=hand, thrown=game.thrown + 1, recent=recent)
    return game.passed_to(game.next_seat) if game.take_turns and seat == game.seat else game


@dataclass(frozen=True)
class TypeThrow(Step[Tray]):
    tag = "dice.type"
    seat: Seat

    def requests(self, game: Tray) -> Sequence[Request]:
        return (_type_a_throw(game, self.seat, "Type a throw: d20+8, 4d6kh3, 16d6<=1, 3d8!>=4"),)

    def answer(self, game: Tray, request: Request, answer: str, log: Log) -> Tray:
        return _granted(game, self.seat, typed.wish(game, self.seat, answer), log)


@dataclass(frozen=True)
class MakeThrow(Step[Tray]):
    """Met only in a save of version 1, where the table's modifier hangs on this request's id."""

    tag = "dice.throw"
    seat: Seat

    def requests(self, game: Tray) -> Sequence[Request]:
        return (_roll(game, self.seat, "throw"),)

    def answer(self, game: Tray, request: Request, answer: Outcome, log: Log) -> Tray:
        return _thrown(game, self.seat, answer, log)


@dataclass(frozen=True)
class AddFavourite(Step[Tray]):
    tag = "dice.add-favourite"
    seat: Seat

    def requests(self, game: Tray) -> Sequence[Request]:
        prompt = f"Type a name for {game.hand(self.seat).notation}, or NAME = THROW"
        read = partial(typed.new_favourite, game, self.seat)
        return (_text("favourite", self.seat, prompt, "Fireball = 8d6", read),)

    def answer(self, game: Tray, request: Request, answer: str, log: Log) -> Tray:
        return _kept(game, typed.new_favourite(game, self.seat, answer).hand, log)


@dataclass(frozen=True)
class RemoveFavourites(Step[Tray]):
    tag = "dice.remove-favourites"
    seat: Seat

    def requests(self, game: Tray) -> Sequence[Request]:
        return (
            Checklist("remove", self.seat, "Tick the favourites to remove").offering(_favourites(game, "")),
        )

    def answer(self, game: Tray, request: Request, answer: tuple[str, ...], log: Log) -> Tray:
        gone = meant(request, answer)
        for favourite in gone:
            log.say(f"Favourite removed: {favourite.name} = {favourite.notation}.")
        return replace(game, favourites=tuple(each for each in game.favourites if each not in gone))


@dataclass(frozen=True)
class WhichD66(Step[Tray]):
    """A favourites.toml does not show whether it was written when a d66 had 66 sides, so the table is asked."""

    tag = "dice.which-d66"
    index: int

    def requests(self, game: Tray) -> Sequence[Request]:
        favourite = game.favourites[self.index]
        options = [Option("sides", "A die with 66 sides", "1 to 66")]
        if typed.is_notation(favourite.throw):
            options.insert(0, Option("digits", "Tens and units", "11 to 66"))
        return (Choice("d66", 0, f"{favourite.name} is {favourite.throw}. Which d66 is that?", options),)

    def answer(self, game: Tray, request: Request, answer: str, log: Log) -> Tray:
        favourite = game.favourites[self.index]
        throw = (
            dice.with_66_sides(favourite.throw)
            if answer == "sides"
            else f"{dice.parse(favourite.throw)} # 11-66"
        )
        log.say(f'So as not to be asked again, give {favourite.name} throw = "{throw}" in favourites.toml.')
        return replace(game, favourites=put(game.favourites, self.index, replace(favourite, throw=throw)))
