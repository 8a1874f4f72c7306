"""What the consoles tell the rest of the app. `console` is always the console's own id."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class _Spin:
    id: str = field(default="", compare=False)  # The same wherever the spin is heard. A trace's have none.
    old: bool = field(default=False, compare=False)  # It began while this program was out of touch.


@dataclass(frozen=True)
class Result(_Spin):
    """A spin that counts. `began` is when the rotor started to turn, on `spinner.device.clock.now()`."""

    console: str
    face: int
    angle: int
    began: float
    turns: float = 0.0  # Free turns since the last touch.
    coast: float = 0.0  # Seconds that they took.


@dataclass(frozen=True)
class Void(_Spin):
    """A spin that does not count. `reason` is the protocol's word, `advice` a short sentence for players."""

    console: str
    reason: str
    advice: str
    began: float
    by_hand: bool = False
    turns: float = 0.0


@dataclass(frozen=True)
class Turning:
    """The live angle, 0-4095 after calibration: the pointer is on face 1 + angle * 6 // 4096."""

    console: str
    angle: int


@dataclass(frozen=True)
class LinkState:
    """A console came, went or has a fault. `detail` says what happened, in plain words."""

    console: str
    state: Literal["ready", "fault", "lost"]
    via: str
    detail: str = ""


@dataclass(frozen=True)
class Notice:
    """Something that players should be told once, such as a restart, an overflow or a busy port."""

    text: str


ConsoleEvent = Result | Void | Turning | LinkState | Notice
