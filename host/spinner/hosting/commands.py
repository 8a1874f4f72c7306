"""All that a screen can ask of the host. One that is stale, repeated or not the seat's own is refused."""

from dataclasses import dataclass
from typing import Literal

from spinner.engine import Answer

ANYONE = -1
"""The seat of a command from nobody in particular, and of a question that anyone may answer."""

Power = Literal["undo", "redo", "modify", "deed", "peek", "menu", "rematch"]


@dataclass(frozen=True)
class Reply:
    """Answer a prompt. A throw takes real dice as text, or no text to keep how it fell before an undo."""

    seat: int
    token: str
    answer: Answer


@dataclass(frozen=True)
class TypeFace:
    """Answer a throw with the face of a die, in place of a spin."""

    seat: int
    token: str
    face: int


@dataclass(frozen=True)
class Pencil:
    """What stands so far in the text field beside a throw. A spin enters it, as if Enter had been pressed."""

    seat: int
    token: str
    text: str


@dataclass(frozen=True)
class AskHint:
    seat: int
    token: str


@dataclass(frozen=True)
class Use:
    """Use one of the table's powers. `edition` is that of the `Status` that the player was looking at."""

    seat: int
    power: Power
    edition: int


@dataclass(frozen=True)
class Back:
    """Leave any dialogue that this seat began or is asked in."""

    seat: int


@dataclass(frozen=True)
class Attend:
    """Say whether these seats are looking at the game, rather than at some other page."""

    seats: tuple[int, ...]
    looking: bool


@dataclass(frozen=True)
class Flick:
    """Flick the virtual console, for this seat's throw if it has one open."""

    seat: int = ANYONE


@dataclass(frozen=True)
class SealPanels:
    """Seal the panels, in any game that is open and in those to come."""


SeatCommand = Reply | TypeFace | Pencil | AskHint | Use | Back
Command = SeatCommand | Attend | Flick | SealPanels
