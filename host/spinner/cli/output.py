"""What every command shares: JSON lines, plain lines, warnings and checked numbers."""

import argparse
import json
import shutil
import sys
from collections.abc import Callable, Mapping

from spinner.cli.standard_output import abandon
from spinner.text import printable


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def emit(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)


def say(line: str = "") -> None:
    print(printable(line), flush=True)


def warn(line: str) -> None:
    """Errors and progress go to standard error. If that fails there is nobody to tell, and the work goes on."""
    try:
        print(printable(line), file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def line_width(least: int = 0, most: int = sys.maxsize) -> int:
    """Less the terminal's last column, since some start a new line as soon as that is filled."""
    return max(least, min(most, shutil.get_terminal_size().columns - 1))


def whole_number(least: int, most: int = 10**9) -> Callable[[str], int]:
    """An argparse type for a whole number within bounds."""

    def parse(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number from {least:,} to {most:,}")

    return parse
