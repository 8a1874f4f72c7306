"""A spreadsheet's rows: read alike whichever program saved them as text, and written so that none is run."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from spinner.errors import SpinnerError
from spinner.text import printable, spreadsheet_safe

DELIMITERS = "\t;|,"
"""The rarest in ordinary text comes first, and wins a tie."""

_DECLARED = re.compile(r'\s*"?sep=([^\w\s"]|\t)"?[\t;,]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(rf'(?<![^{DELIMITERS}\n]) ?"[^"]*(?:""[^"]*)*"')
_RULED = re.compile(r"[-=:+ ]*")
_END = "\0"


class SheetError(SpinnerError):
    def __init__(self, line: int, fault: str) -> None:
        super().__init__(f"Line {line}: {fault}")
        self.line, self.fault = line, fault


class Row(NamedTuple):
    """`line` is where the row begins in the file, from 1."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def delimiter_of(text: str) -> str:
    """What a `sep=` line declares, or else the mark that parts the most lines."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = _QUOTED.sub("", text).split("\n")
    most = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    return most if any(most in line for line in lines) else ","


def sheet_rows(text: str) -> list[Row]:
    """Each row that holds anything, of a text from `read_text`. Cells are trimmed, and empty last ones dropped.

    Titles and headings are rows like any other.
    """
    delimiter = delimiter_of(text)
    if declared := _DECLARED.match(text):
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, _trimmed(cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise SheetError(line, "a cell is too long. Check that it is the right file.") from None
    *rows, last = rows
    if last.cells != (_END,):
        raise SheetError(last.line, "a quotation mark is never closed. Close it, or delete it.")
    return [row for row in rows if not all(map(_RULED.fullmatch, row.cells))]


def csv_text(rows: Iterable[Iterable[object]], line_end: str = "\r\n") -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(
        [spreadsheet_safe(printable(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)
