"""Throws, their exact odds, and the six panels by which one spin settles any of them."""

from importlib import import_module
from typing import TYPE_CHECKING

from spinner.dice.by_hand import from_faces, from_typed, progress, typing_hint
from spinner.dice.distribution import Distribution
from spinner.dice.odds import Judge, odds, opposed, percent, values
from spinner.dice.panels import deal, deals, panel_outcomes, ranges
from spinner.dice.scored import Scored
from spinner.dice.throws import D6, D8, D20, Outcome, Pool, Sum, Throw, dice_line, working

if TYPE_CHECKING:
    from spinner.dice.notation import parse, read, with_66_sides
    from spinner.dice.reading import Reading
    from spinner.dice.tokens import NotationError
else:

    def __getattr__(name):
        """Most games never read notation, so it is imported when it is first asked for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("spinner.dice.notation"), name)


__all__ = [
    "D6",
    "D8",
    "D20",
    "Distribution",
    "Judge",
    "NotationError",
    "Outcome",
    "Pool",
    "Reading",
    "Scored",
    "Sum",
    "Throw",
    "deal",
    "deals",
    "dice_line",
    "from_faces",
    "from_typed",
    "odds",
    "opposed",
    "panel_outcomes",
    "parse",
    "percent",
    "progress",
    "ranges",
    "read",
    "typing_hint",
    "values",
    "with_66_sides",
    "working",
]  # fmt: skip
