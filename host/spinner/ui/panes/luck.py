"""Who was lucky, at a game's end."""

from rich.cells import cell_len
from textual.strip import Strip

from spinner.play.luck_text import columns, plot
from spinner.play.who_was_lucky import PlayerLuck, WhoWasLucky
from spinner.plots import MIDDLE
from spinner.ui.palette import BAD, DIM, GOOD, ink, seat_colour, seat_mark
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.strips import BLANK, beside, cut, line, spread, wrap

_HALF_HEIGHTS = (3, 2, 1)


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
        kinds = [words for player in luck.players for words in player.kinds_words(in_full=False)]
        for half in _HALF_HEIGHTS:
            players = [_player(player, width, half, max(map(len, kinds))) for player in luck.players]
            if (spare := height - len(verdict) - sum(map(len, players))) >= 0:
                break
        gap = [BLANK] * (spare >= len(players))
        lines = verdict + [row for player in players for row in (*gap, *player)]
        if players and -spare >= len(players[-1]):  # Nobody should have to scroll to find their name.
            lines[len(verdict) : len(verdict)] = [*(player[0] for player in players), BLANK]
        if len(lines) + len(meaning := wrap(luck.meaning, width, ink(DIM))) <= height:
            lines += [BLANK] * (height - len(lines) - len(meaning)) + meaning
        return [line((" ", ink()), row) for row in lines]


def _player(player: PlayerLuck, width: int, half: int, kinds_width: int) -> list[Strip]:
    colour, wide = seat_colour(player.seat), width >= 60
    name, standing = seat_mark(player.seat) + player.name, f": {player.standing()}"
    if cell_len(name + standing) > width:
        standing = f": {player.standing(noun='')}"
    head = line((cut(name, width - cell_len(standing)), ink(colour, bold=True)), (standing, ink(bold=True)))
    kinds = [line((words, ink(DIM))) for words in player.kinds_words(in_full=False)]
    best, worst = (
        line((label, ink(DIM)), (throw.words(in_full=wide and half > 1), ink()))
        for label, throw in (("Best ", player.best), ("Worst ", player.worst))
    )
    room = width - kinds_width - 1
    lines = [head, *beside([(_plot(player, room, half, colour), room), (kinds, kinds_width)])]
    return [*lines, best, worst] if half > 1 else [*lines, spread(best, line((" ", ink()), worst), width)]


def _plot(player: PlayerLuck, width: int, half: int, colour: str) -> list[Strip]:
    return [
        line((scale, ink(DIM)), *((cell, ink(DIM if cell == MIDDLE else colour)) for cell in row)).simplify()
        for scale, row in plot(columns(player, max(1, width - 4)), half)
    ]
