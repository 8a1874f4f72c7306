"""What a typed line asks for: notation, a favourite by name, other numbers for one, or `NAME = THROW`."""

import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from spinner import dice
from spinner.engine import FieldError, SpinnerError, replace
from spinner.games.free_dice.hand import Hand
from spinner.games.free_dice.state import MOST_FAVOURITES, Tray

_NAME_AND_THROW = re.compile(r"(.*?)(?<![<>])=(.*)", re.DOTALL)
_NUMBERS = r"(?P<number>\d{1,4})? ?(?P<more>[+-] ?\d{1,4})?"
_NAME_AND_NUMBERS = re.compile(rf"(?P<name>\D{{3,}}?)(?: d?)?{_NUMBERS}")
_OTHER_NUMBERS = re.compile(rf"= ?(?=.){_NUMBERS}")
_WORD = re.compile(r"(?!(min|max|floor|ceil) ?\(|df)[^\W\d_]{3}", re.IGNORECASE)


class Wish(NamedTuple):
    """A throw to take up, and whether to `keep` it as a favourite."""

    hand: Hand
    keep: bool = False


def wish(game: Tray, seat: int, text: str) -> Wish:
    """Raises SpinnerError if the line asks for nothing that can be done."""
    if found := _OTHER_NUMBERS.fullmatch(" ".join(text.split())):
        if not (held := game.hand(seat)).name:
            raise SpinnerError("Pick a favourite first: = then gives it another number, as in =3.")
        return Wish(_numbered(game.favourite(held.name) or held, found))
    try:
        return Wish(_hand(game, text))
    except SpinnerError:
        if not (found := _NAME_AND_THROW.fullmatch(text)) or is_notation(found[1]):
            raise
    return Wish(_favourite(game, found[1], _hand(game, found[2])), keep=True)


def new_favourite(game: Tray, seat: int, text: str) -> Wish:
    """`NAME = THROW`, or just a name for the seat's own throw."""
    found = _NAME_AND_THROW.fullmatch(text)
    name, hand = (found[1], _hand(game, found[2])) if found else (text, game.hand(seat))
    return Wish(_favourite(game, name, hand), keep=True)


def refusal(read: Callable[[str], Wish], text: str) -> str:
    try:
        read(text)
    except SpinnerError as error:
        return str(error)
    return ""


def summary(read: Callable[[str], Wish], text: str) -> str:
    with suppress(SpinnerError):
        hand, keep = read(text)
        throw, judge, _ = hand.ready()
        chances = dice.odds(throw, judge) if judge else {}
        odds = ", ".join(f"{verdict} {dice.percent(chance)}" for verdict, chance in chances.items())
        return f"{'Keep ' * keep}{hand.label}: {hand.words}{odds and f' Odds: {odds}.'}"
    return ""


def is_notation(text: str) -> bool:
    with suppress(dice.NotationError):
        return not dice.read(text).label
    return False


def _hand(game: Tray, text: str) -> Hand:
    if favourite := game.favourite(text):
        return favourite
    tidy = " ".join(text.split())
    try:
        dice.read(text.strip())
    except dice.NotationError:
        found = _NAME_AND_NUMBERS.fullmatch(tidy)
        if found and (favourite := _named(game, found["name"])):
            return _numbered(favourite, found)
        if _WORD.match(tidy):
            raise SpinnerError(f"There is no favourite {tidy[:24]!r}. {_advice(game, tidy)}") from None
        raise
    return Hand("", tidy)


def _named(game: Tray, name: str) -> Hand | None:
    """The start of a name is enough if no other shares it."""
    starting = [each for each in game.favourites if each.name.casefold().startswith(name.casefold())]
    return game.favourite(name) or (starting[0] if len(starting) == 1 else None)


def _advice(game: Tray, text: str) -> str:
    names = {each.name.casefold(): each.name for each in game.favourites}
    if close := get_close_matches(text.casefold(), names, n=1):
        return f"Did you mean {names[close[0]]}?"
    return "Type a throw, such as 2d6+1, or NAME = THROW to keep one."


def _numbered(hand: Hand, found: re.Match[str]) -> Hand:
    """A bare number is N, if there is one. A signed one is more dice where N counts them, or else a modifier."""
    number = int(found["number"] or hand.number or 0)
    more = int(found["more"].replace(" ", "")) if found["more"] else 0
    if hand.number is None:
        hand = replace(hand, modifier=hand.modifier + number + more)
    elif hand.throw.startswith("Nd"):
        hand = replace(hand, number=max(0, number + more))
    else:
        hand = replace(hand, number=number, modifier=hand.modifier + more)
    hand.ready()
    return hand


def _favourite(game: Tray, name: str, hand: Hand) -> Hand:
    hand = replace(hand, name=" ".join(name.split()), origin="player")
    if len(game.favourites) >= MOST_FAVOURITES and not game.favourite(name):
        raise SpinnerError(f"A game holds at most {MOST_FAVOURITES} favourites. Remove one first.")
    try:
        hand.check()
    except FieldError as error:
        raise SpinnerError(error.problem[0].upper() + error.problem[1:]) from None
    return hand
