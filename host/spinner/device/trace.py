"""Saved sensor readings (`t_us,angle`), and the firmware's detector run over them."""

import csv
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from random import Random

from spinner.device.events import Notice, Result, Void
from spinner.device.spins import FLOATING_DIR, last_spin
from spinner.errors import SpinnerError
from spinner.text import read_text
from spinner_firmware.compat import TICKS
from spinner_firmware.detector import Detector
from spinner_firmware.protocol import FAILED

MAX_BYTES = 128 << 20  # About five hours at 500 Hz.

_COLUMNS = ("tus", "angle")
_HEADER_WITHIN = 50
_SEPARATORS = ",;\t|"
_NO_READING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
# A whole number as a spreadsheet may dress it: thousands set apart, or a fraction of zeros.
_DRESSED = re.compile(r"\+?(\d{1,3}(?:[,.'_ \xa0\u202f]\d{3})+|\d+)(?:[.,]0{0,2})?")
_EXPONENT = re.compile(r"\d(?:\.\d{1,20})?[eE]\+?\d\d?")


def read_trace(path: Path) -> list[tuple[int, int]]:
    """(t_us, raw angle or FAILED) for each row. Times rise, or wrap as a board's ticks do."""
    lines = read_text(path, MAX_BYTES).split("\n")
    start, separator, columns = _layout(path, lines)
    readings: list[tuple[int, int]] = []
    rows = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
    try:
        for row in rows:
            if reading := _reading(row, *columns):
                if readings and not _follows(readings[-1][0], reading[0]):
                    raise ValueError(f"the time {reading[0]} is before the one above. Sort the rows by t_us")
                readings.append(reading)
    except csv.Error as error:
        raise SpinnerError(f"{path}, line {start + rows.line_num}: not CSV. Check its quotes.") from error
    except ValueError as error:
        raise SpinnerError(f"{path}, line {start + rows.line_num}: {error}.") from error
    if not readings:
        raise SpinnerError(f"{path} has no readings. Make a trace with spinner record.")
    return readings


def replay(readings: Iterable[tuple[int, int]]) -> Iterator[tuple[int, Result | Void | Notice]]:
    """Each spin or fault with the time of its finding. The limits of turns are drawn the same every time."""
    detector = Detector(Random(0).randint)
    for t_us, raw in readings:
        was_mirrored = detector.mirrored
        ended = detector.feed(t_us & TICKS, raw)
        if detector.mirrored and not was_mirrored:
            yield t_us, Notice(f"The angle jumps to its mirror image. {FLOATING_DIR}")
        if ended:
            yield t_us, last_spin("trace", detector, 0.0)


def _layout(path: Path, lines: list[str]) -> tuple[int, str, tuple[int, int]]:
    """Where the rows start, what separates their cells, and which cells are the time and the angle."""
    for number, line in enumerate(lines[:_HEADER_WITHIN]):
        for separator in _SEPARATORS:
            cells = [cell.strip('" ') for cell in line[:1000].split(separator)]
            names = [_plain(cell) for cell in cells]
            if all(column in names for column in _COLUMNS):
                return number + 1, separator, (names.index(_COLUMNS[0]), names.index(_COLUMNS[1]))
            if len(cells) == 2 and all(map(str.isdecimal, cells)):
                return number, separator, (0, 1)
    raise SpinnerError(f"{path} has no columns t_us and angle. Make a trace with spinner record.")


def _plain(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


def _reading(row: list[str], time_column: int, angle_column: int) -> tuple[int, int] | None:
    """None for a blank row, a comment or a repeated header."""
    time = row[time_column].strip() if time_column < len(row) else ""
    angle = row[angle_column].strip() if angle_column < len(row) else ""
    if not time.isdecimal() and (
        not (time or angle) or row[0].startswith(("#", "```")) or _plain(time) == _COLUMNS[0]
    ):
        return None
    t_us = _whole(time)
    if t_us is None and _EXPONENT.fullmatch(time):
        raise ValueError(f"the time {time!r} may have been rounded. Save the column as plain numbers")
    if t_us is None:
        raise ValueError(
            f"the time {time[:20]!r} is not a whole number of microseconds. Mend or delete that row"
        )
    if angle.lower() in _NO_READING:
        return t_us, FAILED
    raw = _whole(angle)
    if raw is None or raw > 4095:
        raise ValueError(f"the angle {angle[:20]!r} is not from 0 to 4095. Leave it empty for a failed read")
    return t_us, raw


def _whole(text: str) -> int | None:
    if len(text) > 30:
        return None
    if text.isdecimal():
        return int(text)
    if _EXPONENT.fullmatch(text):  # Unless it was rounded to fewer digits than it needs, as in 1.23E+06.
        number = Decimal(text)
        return int(number) if number == int(number) and int(number.as_tuple().exponent) <= 0 else None
    match = _DRESSED.fullmatch(text)
    return int(re.sub(r"\D", "", match[1])) if match else None


def _follows(earlier: int, later: int) -> bool:
    """Ticks wrap at 2**30 under MicroPython and at 2**32 on an Arduino."""
    return later >= earlier or any(
        earlier < 2**bits and later - earlier + 2**bits < 10**7 for bits in (30, 32)
    )
