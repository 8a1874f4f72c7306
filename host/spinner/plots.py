"""The pieces of a plot in plain text."""

from collections.abc import Sequence

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def bars(shares: Sequence[float], rows: int) -> list[str]:
    """An upright bar for each share, from 0 to 1, top row first. None is too short to see."""
    eighths = [max(1, round(share * 8 * rows)) for share in shares]
    return ["".join(_EIGHTHS[min(max(top - 8 * y, 0), 8)] for top in eighths) for y in reversed(range(rows))]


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
