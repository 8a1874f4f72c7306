"""`spinner doctor`: check a console that you have built."""

import argparse
import textwrap
from contextlib import suppress

from spinner.cli.find_console import add_console_options, open_console
from spinner.cli.live_line import LiveLine
from spinner.cli.output import emit, line_width, say, warn
from spinner.device.maintenance.doctor import MARKS, NAMES, Check, examine, summary
from spinner.device.maintenance.guided import GuidedConsole
from spinner.device.maintenance.magnet import watch_magnet

_INDENT = " " * 15


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--gauge", action="store_true", help="show the magnet's strength live, to set the gap"
    )
    parser.add_argument("--no-spin", action="store_true", help="skip the check that needs a flick")
    add_console_options(parser)


def run(args: argparse.Namespace) -> int:
    with open_console(args) as guided:
        if args.gauge:
            _show_gauge(guided, args.json)
            return 0
        warn(f"Checking console {guided.console}.")
        checks = []
        for check in examine(guided, spin=not args.no_spin):
            checks.append(check)
            _show(check, args.json)
    if not args.json:
        say(summary(checks))
    return int(any(check.state == "failed" for check in checks))


def _show(check: Check, as_json: bool) -> None:
    if as_json:
        emit({"check": check.key, "state": check.state, "found": check.found, "remedy": check.remedy})
        return
    say(f"{MARKS[check.state]} {NAMES[check.key]:<13}{check.found}")
    if check.remedy:
        remedy = check.remedy + " To watch it live: spinner doctor --gauge" * (check.key == "magnet")
        say(textwrap.fill(remedy, line_width(40), initial_indent=_INDENT, subsequent_indent=_INDENT))


def _show_gauge(guided: GuidedConsole, as_json: bool) -> None:
    warn("Aim for the middle. Strong: add a shim. Weak: take one out. Ctrl-C stops.")
    with suppress(KeyboardInterrupt), LiveLine() as line:
        for magnet in watch_magnet(guided):
            if as_json:
                emit({"magnet": magnet.state, "gain": magnet.gain})
            else:
                line.show(f"weak {magnet.gauge(29)} strong  |  {magnet.words}")
