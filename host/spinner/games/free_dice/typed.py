"""What a typed line asks for: notation, a favourite by name with any numbers, or `NAME = THROW`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from spinner import dice
from spinner.engine import FieldError, SpinnerError, replace
from spinner.games.free_dice.hand import Hand
from spinner.games.free_dice.state import MOST_FAVOURITES, Tray
from spinner.text import nearest

_NAME_AND_THROW = re.compile(r"(.*?)(?<![<>])=(.*)", re.DOTALL)
_NAME_AND_NUMBERS = re.compile(r"(\D{3,}?)(?: d?|)(\d{1,4})? ?(?:([+-]) ?(\d{1,4}))?")
_WORD = re.compile(r"[^\W\d_]{3}")


class Wish(NamedTuple):
    """A throw to take up, and whether to `keep` it as a favourite."""

    hand: Hand
    keep: bool = False


def wish(game: Tray, text: str) -> Wish:
    """Raises SpinnerError if the line asks for nothing that can be done."""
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
        return f"{'Keep ' * keep}{hand.label}: {hand.words}"
    return ""


def is_notation(text: str) -> bool:
    with suppress(dice.NotationError):
        return not dice.read(text).label
    return False


def _hand(game: Tray, text: str) -> Hand:
    if favourite := game.favourite(text):
        return favourite
    try:
        dice.read(text.strip())
    except dice.NotationError:
        if hand := _numbered(game, " ".join(text.split())):
            hand.ready()
            return hand
        if _WORD.match(text := text.strip()) and not re.match(
            r"(min|max|floor|ceil) *\(", text, re.IGNORECASE
        ):
            name = nearest(text, [each.name for each in game.favourites])
            advice = (
                f"Did you mean {name}?"
                if name
                else "Type a throw, such as 2d6+1, or NAME = THROW to keep one."
            )
            raise SpinnerError(f"There is no favourite {text[:24]!r}. {advice}") from None
        raise
    return Hand("", " ".join(text.split()))


def _numbered(game: Tray, text: str) -> Hand | None:
    """`Blades 3`, `Savage 8+1` or `Check +5`, where the start of a name is enough if no other shares it."""
    if not (found := _NAME_AND_NUMBERS.fullmatch(text)):
        return None
    starting = [each for each in game.favourites if each.name.casefold().startswith(found[1].casefold())]
    if not (hand := game.favourite(found[1]) or (starting[0] if len(starting) == 1 else None)):
        return None
    modifier = int(found[3] + found[4]) if found[3] else 0
    if hand.number is None:
        return replace(hand, modifier=hand.modifier + int(found[2] or 0) + modifier)
    number = int(found[2] or hand.number)
    if hand.throw.startswith("Nd"):
        return replace(hand, number=max(0, number + modifier))
    return replace(hand, number=number, modifier=hand.modifier + modifier)


def _favourite(game: Tray, name: str, hand: Hand) -> Hand:
    hand = replace(hand, name=" ".join(name.split()), origin="player")
    if len(game.favourites) >= MOST_FAVOURITES and not game.favourite(name):
        raise SpinnerError(f"A game holds at most {MOST_FAVOURITES} favourites. Remove one first.")
    try:
        hand.check()
    except FieldError as error:
        raise SpinnerError(error.problem[0].upper() + error.problem[1:]) from None
    return hand
