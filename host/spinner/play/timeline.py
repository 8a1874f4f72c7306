"""The moments of a match, with undo, redo and the log."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from spinner.engine import Event, Game
from spinner.play.throwing import Settled

MOMENTS_KEPT = 200
LINES_KEPT = 2000


class Maker(NamedTuple):
    """Whose move it was, and whether it was made in secret. A correction by the table has no seats."""

    seats: tuple[int, ...] = ()
    secret: bool = False


@dataclass(frozen=True, eq=False)
class Moment:
    """The game after move `number`, the events of that move, and whether a person made it.

    `turns` counts the luck used so far by stream; `modifiers` are the table's own, by request id.
    `maker` is not saved, so it is None after a restart.
    """

    game: Game
    number: int = 0
    events: tuple[Event, ...] = ()
    by_person: bool = False
    revealed: bool = False
    turns: Mapping[str, int] = field(default_factory=dict)
    modifiers: Mapping[str, int] = field(default_factory=dict)
    maker: Maker | None = None


class Line(NamedTuple):
    """A line of the log. A `lasting` one, such as a void spin, outlives an undo."""

    move: int
    text: str
    kind: str
    lasting: bool = False


class Shift(NamedTuple):
    """The present became `moment`. `large` is its outcome in a few words, if it has one."""

    how: Literal["move", "undo", "redo"]
    moment: Moment
    large: str = ""


class Timeline:
    """`news` has all that has happened, in order, since its reader last emptied it."""

    def __init__(self, moments: list[Moment], log: list[Line]) -> None:
        self.moments, self.log = moments, log
        self.undone: list[Moment] = []
        self.news: deque[Line | Shift | Settled] = deque(maxlen=LINES_KEPT)

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    def add(self, moment: Moment, large: str = "") -> None:
        self.undone.clear()
        self._append(moment, "move", large)

    def note(self, text: str) -> None:
        self._write([Line(self.now.number, text, "table", lasting=True)])

    def mark_revealed(self) -> None:
        if not self.now.revealed:
            self.moments[-1] = replace(self.now, revealed=True)

    def last_move(self) -> list[Moment]:
        """The moments that an undo takes back: a person's last move and all that followed by itself."""
        for index in range(len(self.moments) - 1, 0, -1):
            if self.moments[index].by_person:
                return self.moments[index:]
        return []

    def undo(self) -> None:
        for _ in self.last_move():
            self.undone.append(self.moments.pop())
        number = self.now.number
        self.log = [
            line if line.move <= number else line._replace(move=number)
            for line in self.log
            if line.move <= number or line.lasting
        ]
        self.news.append(Shift("undo", self.now))

    def redo(self) -> None:
        self._append(self.undone.pop(), "redo")
        while self.undone and not self.undone[-1].by_person:
            self._append(self.undone.pop(), "redo")

    def _append(self, moment: Moment, how: Literal["move", "redo"], large: str = "") -> None:
        self.moments.append(moment)
        del self.moments[:-MOMENTS_KEPT]
        self.news.append(Shift(how, moment, large))
        self._write(Line(moment.number, event.text, event.kind) for event in moment.events)

    def _write(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.log.append(line)
            self.news.append(line)
        del self.log[:-LINES_KEPT]
