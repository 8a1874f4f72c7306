"""`spinner odds DICE`: a throw's exact distribution, with a plot."""

import argparse
from collections.abc import Iterator, Mapping
from itertools import accumulate, groupby
from math import fsum, sqrt
from typing import NamedTuple

from spinner.cli.dice_argument import add_dice_argument, read_aloud
from spinner.cli.output import add_json_flag, emit, line_width, say
from spinner.dice import Reading, Throw, odds, percent, values

_CUT = 1e-12
_RARE = 5e-4
_MOST_ROWS = 32
_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 5000)
_EIGHTHS = " ▏▎▍▌▋▊▉"


class _Row(NamedTuple):
    label: str
    chance: float


def configure(parser: argparse.ArgumentParser) -> None:
    add_dice_argument(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    reading = read_aloud(args)
    if args.json:
        parts = [
            {"throw": str(part.throw), **_record(part)} for part in reading.parts if len(reading.parts) > 1
        ]
        emit(_record(reading) | ({"parts": parts} if parts else {}))
    else:
        say("\n\n".join("\n".join(_lines(part)) for part in reading.parts))
    return 0


def _record(reading: Reading) -> dict[str, object]:
    throws = {"distribution": reading.throw} | (
        {} if reading.number is reading.throw else {"totals": reading.number}
    )
    return {
        key: {value: chance for value, chance in values(throw).items() if chance >= _CUT}
        for key, throw in throws.items()
    }


def _lines(reading: Reading) -> Iterator[str]:
    if reading.judge and reading.number is not reading.throw:
        yield f"{reading.throw}: success {percent(odds(reading.throw, reading.judge).get('success', 0), 2)}"
    chances = values(reading.number)
    yield from (_summary(reading.number, chances), "", *_plot(_rows(chances)))


def _summary(throw: Throw, chances: Mapping[int, float]) -> str:
    mean = fsum(value * chance for value, chance in chances.items())
    spread = sqrt(fsum((value - mean) ** 2 * chance for value, chance in chances.items()))
    return f"{throw}: mean {mean:z.2f}, standard deviation {spread:.2f}"


def _rows(chances: Mapping[int, float]) -> list[_Row]:
    """A row a value. Where that is too many, each rare tail shares one, and then neighbours do."""
    ordered = list(chances)
    low, high = ordered[0], ordered[-1]
    if len(ordered) > _MOST_ROWS or min(chances.values()) < _CUT:
        low, high = _first_common(chances, ordered), _first_common(chances, ordered[::-1])
    step = next(step for step in _STEPS if (high - low) // step < _MOST_ROWS)
    rows = []
    for _, group in groupby(ordered, lambda value: (min(max(value, low), high) - 1) // step):
        first, last = (shared := list(group))[0], shared[-1]
        if first == last:
            label = str(first)
        else:
            label = f"≤ {last}" if first < low else f"≥ {first}" if last > high else f"{first} to {last}"
        rows.append(_Row(label, fsum(chances[value] for value in shared)))
    return rows


def _first_common(chances: Mapping[int, float], ordered: list[int]) -> int:
    passed = accumulate(chances[value] for value in ordered)
    return next(value for value, chance in zip(ordered, passed, strict=True) if chance >= _RARE)


def _plot(rows: list[_Row]) -> Iterator[str]:
    label_width = max(len("value"), *(len(row.label) for row in rows))
    room = max(10, line_width(most=99) - label_width - 31)
    tallest = max(row.chance for row in rows)
    yield f"{'value':>{label_width}}    chance  or less  or more"
    for at, row in enumerate(rows):
        less, more = (fsum(each.chance for each in part) for part in (rows[: at + 1], rows[at:]))
        whole, part = divmod(round(row.chance / tallest * room * 8), 8)
        numbers = " ".join(f"{percent(chance, 2):>8}" for chance in (row.chance, less, more))
        yield f"{row.label:>{label_width}}  {numbers}  {'█' * whole}{_EIGHTHS[part]}".rstrip()
