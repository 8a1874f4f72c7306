"""Who was lucky, as lines of text with a plot in block characters."""

from collections.abc import Iterator

from spinner.play.who_was_lucky import PlayerLuck, WhoWasLucky
from spinner.plots import bars, bars_about_middle


def columns(player: PlayerLuck, width: int) -> list[float]:
    """The percentile over the game, stretched or squeezed to a width. The last is the final one."""
    course = player.course
    return [course[((x + 1) * len(course) - 1) // width].value for x in range(width)]


def plot(values: list[float], half: int) -> list[tuple[str, str]]:
    """Rows with their scale, top first: `half` above a line at 50, and as many below."""
    scale = {0: "100", 2 * half - 1: "0"}
    drawn = bars_about_middle([(value - 50) / 50 for value in values], half)
    return [(f"{scale.get(y, ''):>3} ", row) for y, row in enumerate(drawn)]


def luck_lines(luck: WhoWasLucky, *, tall: bool) -> Iterator[str]:
    """Unless it is `tall`, the plot is one line and comes with its numbers, which a screen reader can say."""
    for player in luck.players:
        yield f"{player.name}: {player.standing()}"
        yield from (f"  {words}" for words in player.kinds_words(in_full=True))
        if tall:
            yield from (f"  {scale}{row}".rstrip() for scale, row in plot(columns(player, 60), 2))
        else:
            quarters = ", ".join(f"{value:.0f}" for value in columns(player, 4))
            [course] = bars([value / 100 for value in columns(player, 20)], 1)
            yield f"  By quarters of the game: {quarters} {course}"
        yield f"  Best: {player.best.words(in_full=True)}"
        yield f"  Worst: {player.worst.words(in_full=True)}"
        yield from [""] * tall
    yield from filter(None, (luck.verdict, luck.left_out, luck.meaning))
