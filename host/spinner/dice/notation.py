"""Dice notation, such as `2d6+d4-1`, `4d6kh3`, `d20+5 vs 15` and `20d6 3+`, read as a throw."""

from contextlib import suppress
from functools import lru_cache

from spinner.dice.effort import NoOddsError
from spinner.dice.formula import Formula, throw_of
from spinner.dice.grammar import Grammar
from spinner.dice.reading import Reading
from spinner.dice.throws import Throw
from spinner.dice.tokens import NotationError, Tokens
from spinner.dice.tree import Node


@lru_cache(maxsize=128)
def read(text: str) -> Reading:
    """Raises NotationError for a mistake, or past a limit."""
    tokens = Tokens(text)
    tree = Grammar(tokens).line()
    others = tuple((purpose, other) for purpose, other in tokens.others.items() if _tree(other))
    reading = Reading(tree, ", ".join(tokens.labels), others)
    if isinstance(reading.throw, Formula) and not reading.throw.is_simple_sum:
        try:
            reading.throw.ranks()
        except NoOddsError as error:
            raise NotationError(text, 0, str(error)) from None
    return reading


def parse(text: str) -> Throw:
    """The throw that `text` describes. Raises NotationError for a mistake, or past a limit."""
    return read(text).throw


def _tree(text: str) -> Node | None:
    with suppress(NotationError):
        return Grammar(Tokens(text)).line()
    return None


@lru_cache(maxsize=128)
def with_66_sides(text: str) -> str:
    """Notation that was stored when `d66` had 66 sides, respelled to mean that die. Any other stays as it is."""
    with suppress(NotationError):
        tokens = Tokens(text)
        sided = Grammar(tokens, tens_and_units=False).line()
        throw = throw_of(sided)
        old_form = not tokens.labels and (not isinstance(throw, Formula) or throw.is_simple_sum)
        if old_form and sided != _tree(text):
            return str(throw)
    return text
