"""`spinner calibrate`: line the faces up with the pointer, or change the free-turn limit."""

import argparse
from dataclasses import asdict

from spinner.cli.find_console import add_console_options, open_console
from spinner.cli.output import emit, say
from spinner.device.maintenance import calibration


def configure(parser: argparse.ArgumentParser) -> None:
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--turns", metavar="MIN-MAX", help="only set the free turns that a spin needs (3-5)")
    instead.add_argument("--show", action="store_true", help="only show the console's settings")
    instead.add_argument("--reset", action="store_true", help="only clear the calibration")
    add_console_options(parser)


def run(args: argparse.Namespace) -> int:
    turns = None if args.turns is None else calibration.parse_turns(args.turns)
    with open_console(args) as guided:
        if args.show:
            setup = calibration.read_setup(guided)
        elif turns:
            setup = calibration.set_turns(guided, turns)
        else:
            setup = calibration.reset(guided) if args.reset else calibration.calibrate(guided)
    if args.json:
        emit({"console": guided.console, **asdict(setup)})
        return 0
    say(f"Console {guided.console}" if args.show else f"Saved on console {guided.console}.")
    for name, value in setup.lines():
        say(f"  {name:<12}{value}")
    return 0
