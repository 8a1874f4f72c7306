"""The pieces of a plot in plain text."""

from collections.abc import Sequence

MIDDLE = "_"
_RISING = " ▁▂▃▄▅▆▇█"
_HANGING = " ▔▔▀▀▀▀██"


def bars(shares: Sequence[float], rows: int) -> list[str]:
    """An upright bar for each share, from 0 to 1, top row first. None is too short to see."""
    return _grown([max(1, round(share * 8 * rows)) for share in shares], rows, _RISING)[::-1]


def bars_about_middle(levels: Sequence[float], half: int) -> list[str]:
    """For levels from -1 to 1, top row first: `half` rows in which bars rise from a line, and as many below it."""
    eighths = [round(level * 8 * half) for level in levels]
    nearest, *higher = _grown(eighths, half, _RISING)
    return [*higher[::-1], nearest.replace(" ", MIDDLE), *_grown([-n for n in eighths], half, _HANGING)]


def _grown(eighths: Sequence[int], rows: int, signs: str) -> list[str]:
    """From the row where the bars begin."""
    return ["".join(signs[min(max(n - 8 * y, 0), 8)] for n in eighths) for y in range(rows)]


def interval_track(
    cells: int, least: float, most: float, *, low: float, value: float, high: float, mark: float
) -> str:
    """A line of `cells` characters from `least` to `most`, with a value in its interval and an upright mark."""

    def cell(number: float) -> int:
        return max(0, min(cells - 1, round((number - least) / (most - least) * (cells - 1))))

    start, end, upright = cell(low), cell(high), cell(mark)
    track = ["─" if start < place < end else " " for place in range(cells)]
    track[upright] = "┼" if start < upright < end else "│"
    track[start], track[end], track[cell(value)] = "├", "┤", "●"
    return "".join(track)
