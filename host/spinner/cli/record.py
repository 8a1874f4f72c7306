"""`spinner record`: save the sensor's readings as CSV, for `spinner trace`."""

import argparse
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from spinner.cli.find_console import add_console_options, open_console
from spinner.cli.output import warn, whole_number
from spinner.cli.spin_output import print_spin
from spinner.device.maintenance.coasts import coasts
from spinner.device.maintenance.guided import GuidedConsole
from spinner.device.recording import Reading
from spinner.device.spins import FLOATING_DIR
from spinner.errors import SpinnerError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the CSV file to write")
    parser.add_argument("--seconds", type=whole_number(1), metavar="S", help="stop after S seconds")
    parser.add_argument("--spins", type=whole_number(1), metavar="N", help="stop after N spins, void or not")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")
    add_console_options(parser)


def run(args: argparse.Namespace) -> int:
    path: Path = args.file
    try:
        if not args.force and path.is_file() and path.stat().st_size:
            raise SpinnerError(f"{path} exists. Choose another name, or add --force to replace it.")
        with open_console(args) as guided, path.open("w", buffering=1, encoding="ascii", newline="") as file:
            _record(guided, _Trace(file), args)
    except OSError as error:
        raise SpinnerError(f"Cannot write {path}: {error.strerror}. Check the name and the disk.") from error
    return 0


class _Trace:
    """Each line is on disk at once, so whatever stops the recording, the file is whole."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self.count = 0
        file.write("t_us,angle\n")

    def saving(self, readings: Iterable[Reading], seconds: int | None) -> Iterator[Reading]:
        for time, raw in readings:
            if seconds and time >= seconds * 1_000_000:
                return
            self._file.write(f"{time},{'' if raw is None else raw}\n")
            self.count += 1
            yield time, raw


def _record(guided: GuidedConsole, trace: _Trace, args: argparse.Namespace) -> None:
    settings = guided.settings()
    with guided.hub.record(guided.console) as recording:
        guided.ask_for_flick(f"Recording console {guided.console}. Spin it; Ctrl-C stops.")
        readings = trace.saving(guided.readings(recording), args.seconds)
        try:
            with suppress(KeyboardInterrupt):
                for number, coast in enumerate(coasts(guided.console, readings, settings), 1):
                    print_spin(coast.spin, args.json, coast.decided_us)
                    if number == args.spins:
                        break
                    if guided.hand:
                        guided.hand.flick()
        finally:
            warn(f"Saved {trace.count:,} readings to {args.file}.")
            if guided.saw_mirror:
                warn(FLOATING_DIR)
            if recording.missed:
                warn("The link dropped some on the way, so the file has gaps. Record over USB to avoid that.")
