"""Who was lucky, as lines of text with a plot in block characters."""

from collections.abc import Iterator

from spinner.play.who_was_lucky import PlayerLuck, WhoWasLucky
from spinner.plots import bars

MIDDLE = "┈"


def columns(player: PlayerLuck, width: int) -> list[float]:
    """The percentile over the game, stretched or squeezed to a width. The last is the final one."""
    course = player.course
    return [course[((x + 1) * len(course) - 1) // width].value for x in range(width)]


def plot(values: list[float], height: int) -> list[str]:
    """Bars from 0 to 100, top row first. An odd height has a dotted line at 50."""
    rows = bars([value / 100 for value in values], height)
    return [row.replace(" ", MIDDLE) if 2 * y + 1 == height else row for y, row in enumerate(rows)]


def luck_lines(luck: WhoWasLucky, *, tall: bool) -> Iterator[str]:
    """Unless it is `tall`, the plot is one line and comes with its numbers, which a screen reader can say."""
    for player in luck.players:
        yield f"{player.name}: {player.standing()}"
        yield f"  Throws: {'; '.join(player.kinds_words())}"
        if tall:
            for label, row in zip((100, 50, 0), plot(columns(player, 60), 3), strict=True):
                yield f"  {label:>3} {row}".rstrip()
        else:
            quarters = ", ".join(f"{value:.0f}" for value in columns(player, 4))
            yield f"  By quarters of the game: {quarters} {plot(columns(player, 20), 1)[0]}"
        yield f"  Best: {player.best.words(in_full=True)}"
        yield f"  Worst: {player.worst.words(in_full=True)}"
        yield from [""] * tall
    yield from filter(None, (luck.verdict, luck.left_out, luck.meaning))
