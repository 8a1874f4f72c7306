"""A console's spins as CSV, for a spreadsheet or your own statistics."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from spinner.device.history import Spin
from spinner.errors import SpinnerError
from spinner.sheets import csv_text
from spinner.storage import write_atomically


def export_csv(path: Path, console: str, spins: Sequence[Spin]) -> None:
    if os.path.exists(path) and not os.path.isfile(path):
        raise SpinnerError(f"{path} is not a file. Give a file's name, such as spins.csv.")
    rows: list[Sequence[object]] = [("console", "time", "face", "angle", "degrees")]
    for spin in spins:
        when = datetime.fromtimestamp(spin.time, UTC).isoformat(timespec="milliseconds")
        rows.append((console, when, spin.face, spin.angle, f"{spin.angle * 360 / 4096:.2f}"))
    write_atomically(path, csv_text(rows).encode())
