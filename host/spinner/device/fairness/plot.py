"""Shares with their intervals, and waves round the turn, drawn as lines of text."""

from collections.abc import Sequence
from itertools import pairwise

from spinner.device.fairness.findings import DIRECTIONS
from spinner.device.fairness.measurement import Measurement, Shares
from spinner.device.fairness.report import CONFIDENCE, Share
from spinner.device.fairness.rests import FAIR
from spinner.plots import interval_track

LEGEND_HALVES = (f"● seen  ├─┤ {CONFIDENCE:.0%} interval", "│ fair share  ! interval misses it")
LEGEND = "  ".join(LEGEND_HALVES)
MEASURED_LEGEND = f"├─●─┤ {CONFIDENCE:.0%} margin  │ fair share"
AXIS = 7  # Cells, for the labels of a wave.

_LEAST_REACH = (
    0.05  # Of a measurement's plots, as a part of the mean, so that noise does not look like a fault.
)


def interval_plot(shares: Sequence[Share], width: int) -> list[str]:
    """One row a share, `width` cells wide, with the fair share as an upright line."""
    fair = 1 / len(shares)
    labels = max(len(share.label) for share in shares)
    counts = max(len(f"{share.count:,}") for share in shares)
    tracks = _tracks([(each.low, each.share, each.high) for each in shares], width - labels - counts - 10)
    rows = []
    for share, track in zip(shares, tracks, strict=True):
        flag = " " if share.low <= fair <= share.high else "!"
        rows.append(f"{share.label:>{labels}} {track} {share.share:>6.1%}{flag} {share.count:>{counts},}")
    return rows


def measured_plot(faces: Shares, width: int) -> list[str]:
    spans = [(max(0.0, share - faces.margin), share, share + faces.margin) for share in faces.shares]
    figures = [f"{share:6.2%} ±{faces.margin:.2%}" for share in faces.shares]
    tracks = _tracks(spans, width - len(figures[0]) - 3, _LEAST_REACH * FAIR)
    return [f"{face} {track} {figures[face - 1]}" for face, track in enumerate(tracks, 1)]


def _tracks(spans: Sequence[tuple[float, float, float]], cells: int, least_reach: float = 0.0) -> list[str]:
    fair, cells = 1 / len(spans), max(9, cells)
    reach = max(least_reach, *(max(fair - low, high - fair) for low, _, high in spans))
    least = max(0.0, fair - reach)
    return [
        interval_track(cells, least, fair + reach, low=low, value=value, high=high, mark=fair)
        for low, value, high in spans
    ]


def drag_plot(found: Measurement, width: int, height: int) -> list[str]:
    """Each direction's drag above and below its mean, to one scale, with the faces between them."""
    reach = max(_LEAST_REACH, *(abs(sector) for each in found.directions.values() for sector in each.drag))
    columns = max(12, width - AXIS)
    half = max(1, ((height - 1) // len(found.directions) - 1) // 2)
    first, *second = (
        wave_plot(
            [sector / reach for sector in each.drag],
            (f"+{reach:.0%}", DIRECTIONS[name], f"-{reach:.0%}"),
            AXIS + columns,
            half,
            centred=True,
        )
        for name, each in found.directions.items()
    )
    lines = pairwise(round(line * columns / 6) for line in range(7))
    faces = "".join(f"╵{face:^{end - start - 1}}" for face, (start, end) in enumerate(lines, 1))
    return [*first, f"{'face':>{AXIS - 1}} {faces}", *(row for plot in second for row in plot)]


def wave_plot(
    levels: Sequence[float], labels: tuple[str, str, str], width: int, half: int, *, centred: bool = False
) -> list[str]:
    """Levels from -1 to 1 round one turn, as columns from an axis with `half` rows above it and below.

    Each level stands at the start of its part of the turn, or if `centred` in its middle.
    """
    columns = width - AXIS
    heights = [
        half * _between(levels, (n + 0.5) / columns * len(levels) - centred / 2) for n in range(columns)
    ]
    named = dict(zip((half, 0, -half), labels, strict=True))
    return [
        f"{named.get(row, ''):>{AXIS - 1}} " + "".join(_cell(height, row) for height in heights)
        for row in range(half, -half - 1, -1)
    ]


def _between(points: Sequence[float], place: float) -> float:
    point, part = divmod(place, 1)
    return points[int(point)] * (1 - part) + points[(int(point) + 1) % len(points)] * part


def _cell(level: float, row: int) -> str:
    """A column that grows from the axis in half cells."""
    if not row:
        return "─"
    filled = (level if row > 0 else -level) - abs(row) + 1
    return "█" if filled >= 0.75 else " " if filled < 0.25 else "▄" if row > 0 else "▀"
