"""Who was lucky, at a game's end."""

from rich.cells import cell_len
from textual.strip import Strip

from spinner.play.luck_text import MIDDLE, columns, plot
from spinner.play.who_was_lucky import PlayerLuck, WhoWasLucky
from spinner.ui.palette import BAD, DIM, GOOD, LINE, PANE, blend, ink, seat_colour, seat_mark
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.strips import BLANK, beside, cut, line, spread, wrap

_PLOT_HEIGHTS = (5, 3, 2, 1)
_LEAST_FOR_WORDS = 3
"""A plot so tall has the player's throws beside it, rather than below."""


class LuckPane(Pane):
    _luck: WhoWasLucky | None = None

    def show(self, luck: WhoWasLucky | None) -> None:
        if luck is not self._luck:
            self._luck, self.top = luck, 0
            self.repaint()

    def heading(self) -> tuple[Strip, Strip]:
        return title("Who was lucky"), aside("more: spinner report")

    def paint(self, width: int, height: int) -> list[Strip]:
        """With the tallest plots that fit."""
        luck, width = self._luck, width - 2
        if luck is None:
            return []
        verdict = wrap(luck.verdict, width, ink(BAD if luck.unusual else GOOD, bold=luck.unusual))
        verdict += wrap(luck.left_out, width, ink(DIM))
        for rows in _PLOT_HEIGHTS:
            players = [_player(player, width, rows) for player in luck.players]
            if (spare := height - len(verdict) - sum(map(len, players))) >= 0:
                break
        gap = [BLANK] * (spare >= len(players))
        lines = verdict + [row for player in players for row in (*gap, *player)]
        if players and -spare >= len(players[-1]):  # Nobody should have to scroll to find their name.
            lines[len(verdict) : len(verdict)] = [*(player[0] for player in players), BLANK]
        if len(lines) + len(meaning := wrap(luck.meaning, width, ink(DIM))) <= height:
            lines += [BLANK] * (height - len(lines) - len(meaning)) + meaning
        return [line((" ", ink()), row) for row in lines]


def _player(player: PlayerLuck, width: int, rows: int) -> list[Strip]:
    colour, wide = seat_colour(player.seat), width >= 60
    name, standing = f"{seat_mark(player.seat)}{player.name}: ", player.standing()
    if cell_len(name + standing) > width:
        standing = player.standing(noun="")
    head = line((cut(name, width - cell_len(standing)), ink(colour, bold=True)), (standing, ink(bold=True)))
    kinds = [line((words, ink(DIM))) for words in player.kinds_words()]
    notable = [
        line((label, ink(DIM)), (throw.words(in_full=wide), ink()))
        for label, throw in (("Best ", player.best), ("Worst ", player.worst))
    ]
    words = [*kinds, *notable] if rows >= _LEAST_FOR_WORDS and not wide else kinds
    words_width = min(max(each.cell_length for each in words), width * 3 // 5)
    picture = _plot(player, width - words_width - 1, max(rows, len(words)), colour)
    lines = [head, *beside([(picture, width - words_width - 1), (words, words_width)])]
    if words is not kinds:
        return lines
    return [*lines, *notable] if wide and rows > 1 else [*lines, spread(notable[0], notable[1], width)]


def _plot(player: PlayerLuck, width: int, height: int, colour: str) -> list[Strip]:
    """Bars below the middle are fainter."""
    values, faint = columns(player, width), blend(PANE, colour, 0.5)
    return [
        line(
            *(
                (cell, ink(LINE if cell == MIDDLE else colour if value >= 50 else faint))
                for cell, value in zip(row, values, strict=True)
            )
        ).simplify()
        for row in plot(values, height)
    ]
