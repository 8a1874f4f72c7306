"""`spinner fairness`: test the spins kept so far."""

import argparse
import shutil
import textwrap
from dataclasses import asdict
from pathlib import Path

from spinner.cli.find_console import choose_console
from spinner.cli.output import add_json_flag, emit, say, warn
from spinner.device import history
from spinner.device.fairness import report as reports
from spinner.device.fairness.export import export_csv
from spinner.device.fairness.plot import LEGEND, interval_plot


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("console", nargs="?", help="a console's id, or its start (default: the last spun)")
    parser.add_argument("--all", action="store_true", help="include spins from before the last calibration")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also save the tested spins")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--list", action="store_true", help="list the consoles that have spins")
    action.add_argument("--restart", action="store_true", help="count afresh from now; old spins are kept")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    known = history.consoles()
    if not known:
        warn("No spins are kept yet. Spin with the dashboard or spinner watch open, then try again.")
    elif args.list:
        for console in known:
            count = len(history.load(console).spins)
            emit({"console": console, "spins": count}) if args.json else say(f"{console}  {count:,} spins")
    else:
        _test(choose_console(args.console or known[0], known, "No spins are kept for"), args)
        if len(known) > 1 and not args.console:
            warn(f"Other consoles have spins too: {', '.join(known[1:9])}.")
    return 0


def _test(console: str, args: argparse.Namespace) -> None:
    if args.restart:
        history.mark_change(console, "restarted")
    kept = history.load(console)
    spins = kept.spins if args.all else kept.spins[kept.start :]
    report = reports.analyse(spins)
    words = reports.in_words(report, kept, args.all)
    if args.json:
        emit(_as_json(console, report, words))
    else:
        _show(console, report, words)
    if args.csv:
        export_csv(args.csv, console, spins)
        warn(f"Saved {len(spins):,} spins to {args.csv}.")


def _as_json(console: str, report: reports.Report, words: list[str]) -> dict[str, object]:
    return asdict(report) | {
        "console": console,
        "verdict": report.verdict,
        "tests": {test.key: {"p": test.p, "flagged": test.flagged} for test in report.tests},
        "visible_bias": report.visible_bias,
        "summary": " ".join(words),
    }


def _show(console: str, report: reports.Report, words: list[str]) -> None:
    width = min(100, shutil.get_terminal_size().columns - 1)
    say(f"Console {console}")
    if report.spins:
        for title, shares in (("Faces", report.faces), ("Rest angles", report.angles)):
            say("\n".join(["", title, *interval_plot(shares, width)]))
        say(f"{LEGEND}\n")
    for test in report.tests:
        say(f"{test.name:<15}{test.outcome}")
    say("\n" + textwrap.fill(" ".join(words), max(20, width)))
