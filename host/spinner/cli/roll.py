"""`spinner roll DICE`: one throw by the six panels."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random, SystemRandom

from spinner.cli.dice_argument import add_dice_argument, read_aloud
from spinner.cli.output import add_json_flag, emit, line_width, say, whole_number
from spinner.dice import Outcome, Reading, Throw, deals, dice_line

_PIPS = ("", "   | ● |   ", "●  |   |  ●", "●  | ● |  ●", "● ●|   |● ●", "● ●| ● |● ●", "● ●|● ●|● ●")
_PLAIN_FRAME, _PICKED_FRAME = tuple("╭─╮│╰╯"), tuple("╔═╗║╚╝")


def configure(parser: argparse.ArgumentParser) -> None:
    add_dice_argument(parser)
    parser.add_argument("--face", type=whole_number(1, 6), metavar="F", help="stand in for the spin: 1 to 6")
    parser.add_argument(
        "--times", type=whole_number(1), metavar="N", help="throw N times, with a new deal each"
    )
    parser.add_argument(
        "--seed", type=whole_number(-(2**64), 2**64), metavar="S", help="repeat the same deals and faces"
    )
    parser.add_argument(
        "--sealed", action="store_true", help="lay the panels in a random order, so that any face is fair"
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    reading = read_aloud(args)
    throw = reading.throw
    rng = SystemRandom() if args.seed is None else Random(args.seed)
    width = line_width(40) if sys.stdout.isatty() else sys.maxsize
    for dealt in islice(deals(throw, rng), args.times or 1):
        panels = rng.sample(dealt, 6) if args.sealed else dealt
        # Drawn even when it is not needed, so that a seed gives the same deals whatever the face.
        spun = rng.randint(1, 6)
        face = args.face or spun
        outcome = panels[face - 1]
        if args.json:
            emit({"value": outcome.value, "dice": outcome.dice, "face": face} | _more(reading, outcome))
            continue
        if sys.stdout.isatty() and not args.times:
            for line in (
                _heading(throw, args.sealed),
                *_panel_lines(throw, panels, face),
                _how_picked(args, face),
            ):
                say(line)
        start = f"{throw} = {_more(reading, outcome).get('result', outcome.value)}  (face {face}; dice "
        say(f"{start}{dice_line(throw, outcome, max(12, width - len(start) - 1))})")
    return 0


def _more(reading: Reading, outcome: Outcome) -> dict[str, object]:
    """What the value alone leaves untold, of a test on a total or of a throw in several parts."""
    if reading.parts == (reading,) and reading.number is reading.throw:
        return {}
    return {"result": reading.told(outcome), "numbers": reading.numbers(outcome)}


def _how_picked(args: argparse.Namespace, face: int) -> str:
    if args.face:
        return f"Your face picks panel {face}."
    source = "The system's secure source" if args.seed is None else f"Seed {args.seed}"
    return f"{source} picked face {face}. To use your own spin, add --face F."


def _heading(throw: Throw, sealed: bool) -> str:
    order = "their order was sealed" if sealed else f"panel {1 if throw.low_is_good else 6} is the best"
    return f"Six throws of {throw}, one from each sixth of its luck; {order}."


def _panel_lines(throw: Throw, panels: Sequence[Outcome], face: int) -> Iterator[str]:
    drawn = [_panel(k, throw.caption(outcome), k == face) for k, outcome in enumerate(panels, 1)]
    yield from map(" ".join, zip(*drawn, strict=True))


def _panel(face: int, caption: str, picked: bool) -> list[str]:
    top_left, across, top_right, side, bottom_left, bottom_right = _PICKED_FRAME if picked else _PLAIN_FRAME
    pips = [" ".join(row) for row in _PIPS[face].split("|")]
    inside = [f"{side}{row:^9}{side}" for row in (*pips, "", caption)]
    return [top_left + across * 9 + top_right, *inside, bottom_left + across * 9 + bottom_right]
