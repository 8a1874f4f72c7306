"""Parse the command line and run one command. A command's module is imported only when it is used."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from spinner.cli.output import warn
from spinner.cli.standard_output import OutputError, guarded_output
from spinner.errors import SpinnerError
from spinner.text import suggestion

# Each names a module of this package with `configure(parser)` and `run(args) -> int`.
COMMANDS = {
    "play": "start a game",
    "serve": "start a game on phones and web pages alone",
    "report": "show who was lucky in a game, and save its record",
    "games": "list the games",
    "force": "price and check a force",
    "import": "add cards from a spreadsheet or a BattleScribe catalogue",
    "roll": "settle one throw by the six panels",
    "odds": "show a throw's exact odds",
    "verify": "check a finished game's record of its luck",
    "simulate": "play many games between bots",
    "balance": "estimate what each figure is really worth",
    "watch": "print a console's results",
    "virtual": "serve a simulated console over TCP",
    "flash": "install the firmware on a board",
    "doctor": "check a console that you have built",
    "calibrate": "line the faces up with the pointer",
    "pair": "choose a console for Bluetooth play",
    "fairness": "test a console's spins for bias",
    "record": "save the sensor's readings as CSV",
    "trace": "run the detector over saved readings",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        warn(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")
        raise SystemExit(2)


def _run(argv: Sequence[str]) -> int:
    if argv and not argv[0].startswith("-"):
        name, argv = argv[0], argv[1:]
        if name not in COMMANDS:
            raise SpinnerError(f"There is no command {name!r}. {suggestion(name, COMMANDS)}")
        parser = _Parser(
            prog=f"spinner {name}", description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}."
        )
    else:
        name = "dashboard"
        parser = _Parser(
            prog="spinner",
            usage="spinner [COMMAND] [options]",
            description="With no command, open the dashboard and resume the last game.",
            epilog="commands:\n" + "\n".join(f"  {word:<11}{does}" for word, does in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"spinner.cli.{name}")
    command.configure(parser)
    status: int = command.run(parser.parse_args(argv))
    return status


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with guarded_output():
            return _run(sys.argv[1:] if argv is None else argv)
    except (SpinnerError, OutputError) as error:
        if isinstance(error, OutputError) and error.reader_left:
            return 0
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
