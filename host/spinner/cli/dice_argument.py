"""The DICE argument of `spinner roll` and `spinner odds`."""

import argparse

from spinner.cli.output import warn
from spinner.dice import NotationError, Reading, read
from spinner.errors import SpinnerError


def add_dice_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dice",
        nargs="+",
        metavar="DICE",
        help="a throw such as d20+8, 4d6kh3, '2d6 vs 7', '20d6 3+' or '3d8!>=4'; quote it from the shell",
    )


def read_aloud(args: argparse.Namespace) -> Reading:
    """Says how the throw was read, on standard error so that a script's output stays as it is."""
    try:
        reading = read(" ".join(args.dice))
    except NotationError as error:
        raise SpinnerError("\n  ".join([str(error), *error.pointer()])) from None
    warn(reading.words)
    return reading
