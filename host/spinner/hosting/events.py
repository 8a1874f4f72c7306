"""What has happened at the table: typed, numbered, and never taken back."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from spinner.engine import Answer
from spinner.hosting.prompts import Panel
from spinner.play.timeline import Line

ENTRIES_KEPT = 5000


@dataclass(frozen=True)
class Opened:
    """Another match is on the table."""

    name: str


@dataclass(frozen=True)
class Moved:
    """The game now stands after move number `move`. `revealed` says that it showed something hidden."""

    how: Literal["move", "undo", "redo"]
    move: int
    revealed: bool


@dataclass(frozen=True)
class Logged:
    line: Line


@dataclass(frozen=True)
class Spun:
    """`console` is empty and `angle` None for a typed face. `idle` says why it changed nothing."""

    console: str
    face: int
    angle: int | None
    idle: str = ""

    def words(self) -> str:
        """What to say of it, unless it settles a throw."""
        return f"An idle {self.face}: {self.idle}." if self.idle else f"Face {self.face}. Spin on."


@dataclass(frozen=True)
class Voided:
    console: str
    advice: str


@dataclass(frozen=True)
class Thrown:
    """A throw was settled. `face` is None if no single face decided it. `panels` are as they lay on the faces."""

    seat: int
    face: int | None
    caption: str
    verdict: str
    dice: str
    panels: tuple[Panel, ...]
    sealed: bool = False

    def words(self, name: str) -> str:
        """The spin and its dice, to go with the announcement of what came of them. Successes are in brackets."""
        dice = (self.dice or self.caption).replace(" v ", " against ")
        if not self.face:
            return f"{name} threw {dice}"
        return f"{name} spun {self.face}, for {dice}" if self.panels else f"{name} spun {dice}"


@dataclass(frozen=True)
class Announced:
    """An outcome in a few words and numbers, to be read across the table or aloud."""

    text: str


@dataclass(frozen=True)
class Hinted:
    token: str
    answer: Answer
    reason: str


@dataclass(frozen=True)
class Told:
    """News that is no part of the game, such as a console that has come or a save that has failed."""

    text: str
    fault: bool = True


Event = Opened | Moved | Logged | Spun | Voided | Thrown | Announced | Hinted | Told


@dataclass(frozen=True)
class Entry:
    """`kind` names the event's class, for readers of its JSON. With no `audience`, it is for everyone."""

    number: int
    kind: str
    audience: int | None
    event: Event


class Journal:
    """`listeners` hear each event that is for everyone, as it is added."""

    def __init__(self) -> None:
        self.latest = 0
        self.listeners: list[Callable[[Event], None]] = []
        self._entries: deque[Entry] = deque(maxlen=ENTRIES_KEPT)

    def add(self, event: Event, audience: int | None = None) -> None:
        self.latest += 1
        self._entries.append(Entry(self.latest, type(event).__name__.lower(), audience, event))
        for listener in self.listeners if audience is None else ():
            listener(event)

    def after(self, number: int, seats: Collection[int] = ()) -> list[Entry]:
        """The later entries that are for everyone or for one of these seats, oldest first."""
        later = takewhile(lambda entry: entry.number > number, reversed(self._entries))
        return [entry for entry in later if entry.audience is None or entry.audience in seats][::-1]
