"""What `simulate` and `balance` share: their flags, the progress bar, the plot and the CSV."""

import argparse
import os
import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from spinner.cli.game_options import add_option_flag
from spinner.cli.output import add_json_flag, line_width, warn, whole_number
from spinner.play.lab.batch import Progress, cores
from spinner.play.lab.estimates import Estimate
from spinner.plots import interval_track
from spinner.sheets import csv_text
from spinner.storage import write_atomically

TO_SCREEN = Path("-")


def add_lab_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game's id, as spinner games lists it")
    parser.add_argument(
        "--seed",
        type=whole_number(-(2**64), 2**64),
        default=secrets.randbelow(10**6),
        metavar="S",
        help="repeat an earlier run, with any number of workers",
    )
    parser.add_argument(
        "--workers",
        type=whole_number(1, 61),
        default=min(61, cores()),
        metavar="N",
        help="default: one a core",
    )
    add_option_flag(parser)
    add_json_flag(parser)
    parser.add_argument(
        "--csv",
        type=_csv_path,
        nargs="?",
        const=TO_SCREEN,
        metavar="FILE",
        help="save the results as CSV, or print it",
    )


def _csv_path(text: str) -> Path:
    if os.path.isdir(text) or not Path(text).name:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is a folder; name a file")
    return Path(text)


@contextmanager
def progress_bar(games: int) -> Iterator[Progress]:
    """A bar on a terminal; anywhere else, a line at each quarter."""
    if not sys.stderr.isatty():
        played = 0

        def report(more: int) -> None:
            nonlocal played
            played += more
            if 4 * played // games > 4 * (played - more) // games:
                warn(f"Played {played:,} of {games:,} games.")

        yield report
        return
    from rich import console, progress  # Slow to import, and only a terminal needs it.

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "games", progress.TimeRemainingColumn())
    # Without a refreshing thread, which would be unsafe while workers are forked.
    with progress.Progress(
        *columns, console=console.Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task, drawn = bar.add_task("", total=games), bar.get_time()

        def advance(more: int) -> None:
            nonlocal drawn
            bar.advance(task, more)
            if bar.get_time() > drawn + 0.1:
                bar.refresh()
                drawn = bar.get_time()

        yield advance


def plot(rows: Sequence[tuple[str, Estimate, str]], least: float, mark: float, most: float) -> list[str]:
    """A line for each label, estimate and closing text, on a scale from `least` to `most` with one upright mark."""
    labels, texts = (max(len(row[column]) for row in rows) for column in (0, 2))
    cells = max(11, line_width(most=100) - labels - texts - 2)
    lines = []
    for label, (value, low, high), text in rows:
        track = interval_track(cells, least, most, low=low, value=value, high=high, mark=mark)
        lines.append(f"{label:<{labels}} {track} {text}")
    return lines


def plot_shares(rows: Sequence[tuple[str, Estimate]]) -> list[str]:
    """From 0 to 100%, marked at 50%."""
    return plot(
        [(label, e, f"{e.value:>6.1%} ({e.low:.1%} to {e.high:.1%})") for label, e in rows], 0, 0.5, 1
    )


def write_csv(path: Path, rows: Sequence[Sequence[object]]) -> None:
    text = csv_text(
        ([round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows), "\n"
    )
    if path == TO_SCREEN:
        sys.stdout.write(text)
    else:
        write_atomically(path, text.encode())
        warn(f"Saved the results to {path}.")
