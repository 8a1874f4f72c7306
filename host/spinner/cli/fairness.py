"""`spinner fairness`: test the spins kept so far, or measure the faces' shares from how the rotor slows."""

import argparse
import textwrap
from dataclasses import asdict
from pathlib import Path

from spinner.cli.find_console import add_console_options, choose_console, open_console
from spinner.cli.output import emit, line_width, say, warn, whole_number
from spinner.device import history
from spinner.device.fairness import findings
from spinner.device.fairness import report as reports
from spinner.device.fairness.export import export_csv
from spinner.device.fairness.measurement import LEAST_SPINS, MOST_SPINS, SPINS, Measurement
from spinner.device.fairness.plot import LEGEND, MEASURED_LEGEND, drag_plot, interval_plot, measured_plot
from spinner.device.fairness.sources import Sitting, measure_trace
from spinner.errors import SpinnerError

_SEALED = f"{reports.SEALED_OFFER}: add --sealed to play or roll, or choose them in the table's menu."
_MEASURE = f"To see a small bias from {SPINS} spins, run spinner fairness --measure."
_DRAG_ROWS = 7  # For each direction.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "console",
        nargs="?",
        default=argparse.SUPPRESS,  # Or its absence would undo --console.
        help="a console's id, or its start (default: the last spun)",
    )
    parser.add_argument("--all", action="store_true", help="include spins from before the last calibration")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also save the tested spins")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--list", action="store_true", help="list the consoles that have spins")
    action.add_argument("--restart", action="store_true", help="count afresh from now; old spins are kept")
    action.add_argument(
        "--measure", action="store_true", help="find each face's share from how the rotor slows"
    )
    action.add_argument("--trace", type=Path, metavar="FILE", help="the same, from a file of spinner record")
    parser.add_argument(
        "--spins",
        type=whole_number(LEAST_SPINS, MOST_SPINS),
        metavar="N",
        help=f"for --measure (default: {SPINS})",
    )
    add_console_options(parser)


def run(args: argparse.Namespace) -> int:
    _refuse_idle_options(args)
    if args.measure:
        _measure(args)
    elif args.trace:
        _show_measurement("trace", measure_trace(args.trace), args)
    elif not (known := history.consoles()):
        warn("No spins are kept yet. Spin with the dashboard or spinner watch open, then try again.")
        warn(_MEASURE)
    elif args.list:
        for console in known:
            count = len(history.load(console).spins)
            emit({"console": console, "spins": count}) if args.json else say(f"{console}  {count:,} spins")
    else:
        _test(choose_console(args.console or known[0], known, "No spins are kept for"), args)
        if len(known) > 1 and not args.console:
            warn(f"Other consoles have spins too: {', '.join(known[1:9])}.")
    return 0


def _refuse_idle_options(args: argparse.Namespace) -> None:
    if not args.measure and (args.port or args.ble or args.virtual or args.spins):
        raise SpinnerError(
            "--port, --ble, --virtual and --spins go with --measure. Add it, or leave them out."
        )
    if (args.measure or args.trace) and (args.all or args.csv):
        raise SpinnerError(
            "--all and --csv are for the spins kept so far. Leave them out, or add only --json."
        )
    if args.trace and args.console:
        raise SpinnerError("A recording is of one console already. Leave the id out.")


def _measure(args: argparse.Namespace) -> None:
    sitting = Sitting(args.spins or SPINS)
    with open_console(args) as guided:
        warn(f"Measuring console {guided.console}. Leave it where you play. Ctrl-C finishes early.")
        try:
            found = sitting.run(guided)
        except KeyboardInterrupt:
            if sitting.counted < LEAST_SPINS:
                raise
            found = sitting.measurement()
    _show_measurement(guided.console, found, args)


def _show_measurement(console: str, found: Measurement, args: argparse.Namespace) -> None:
    words = findings.in_words(found, from_trace=bool(args.trace)) + [_SEALED] * found.biased
    if args.json:
        emit(_measurement_as_json(console, found, words))
        return
    width = _width()
    say("\n".join([f"Recording {args.trace}" if args.trace else f"\nConsole {console}", "", "Faces"]))
    say("\n".join([*measured_plot(found.faces, width), MEASURED_LEGEND]))
    spun = " and ".join(
        f"{each.spins} spins {findings.DIRECTIONS[n]}" for n, each in found.directions.items()
    )
    say(f"\nDrag round the turn, from {spun}")
    say("\n".join(map(str.rstrip, drag_plot(found, width, _DRAG_ROWS * len(found.directions) + 1))))
    say("\nHow far each cause alone moves a face, as a part of its share")
    say("\n".join(findings.cause_lines(found)))
    say("\n" + textwrap.fill(" ".join(words), width, break_on_hyphens=False))


def _measurement_as_json(console: str, found: Measurement, words: list[str]) -> dict[str, object]:
    return {
        "console": console,
        "spins": found.spins,
        "left_out": found.left_out,
        **asdict(found.faces),
        "confidence": reports.CONFIDENCE,
        "verdict": "biased" if found.biased else "no-bias-found",
        "directions": {
            name: {"spins": each.spins, **asdict(each.faces), "drag": each.drag}
            for name, each in found.directions.items()
        },
        "causes": {cause: asdict(each) for cause, each in found.causes.items()},
        "blamed": found.blamed,
        "summary": " ".join(words),
    }


def _width() -> int:
    return line_width(20, 100)


def _test(console: str, args: argparse.Namespace) -> None:
    if args.restart:
        history.mark_change(console, "restarted")
    kept = history.load(console)
    spins = kept.spins if args.all else kept.spins[kept.start :]
    report = reports.analyse(spins)
    words = reports.in_words(report, kept, args.all)
    words += [_SEALED] * (report.verdict == "flagged") + [_MEASURE]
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
    width = _width()
    say(f"Console {console}")
    if report.spins:
        for title, shares in (("Faces", report.faces), ("Rest angles", report.angles)):
            say("\n".join(["", title, *interval_plot(shares, width)]))
        say(f"{LEGEND}\n")
    for test in report.tests:
        say(f"{test.name:<15}{test.outcome}")
    say("\n" + textwrap.fill(" ".join(words), width, break_on_hyphens=False))
