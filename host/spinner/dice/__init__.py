"""Throws, their exact odds, and the six panels by which one spin settles any of them."""

from spinner.dice.by_hand import from_faces, from_typed, progress, typing_hint
from spinner.dice.distribution import Distribution
from spinner.dice.notation import NotationError, parse
from spinner.dice.odds import Judge, odds, opposed, percent, values
from spinner.dice.panels import deal, deals, panel_outcomes, ranges
from spinner.dice.scored import Scored
from spinner.dice.throws import D6, D8, D20, Outcome, Pool, Sum, Throw, dice_line

__all__ = [
    "D6", "D8", "D20", "Distribution", "Judge", "NotationError", "Outcome", "Pool", "Scored", "Sum", "Throw",
    "deal", "deals", "dice_line", "from_faces", "from_typed", "odds", "opposed", "panel_outcomes",
    "parse", "percent", "progress", "ranges", "typing_hint", "values",
]  # fmt: skip
