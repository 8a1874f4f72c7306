"""What a screen is given to show, as plain data: no closure, no state of the game, nothing to call."""

import re
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Literal

from spinner.engine import Answer, Cell, End, Option
from spinner.engine.plain import said
from spinner.play.table_rules import Method
from spinner.play.timeline import Maker
from spinner.play.who_was_lucky import WhoWasLucky


def new_tokens() -> Iterator[str]:
    run = secrets.token_hex(4)  # So that a token from before a restart fits nothing.
    return (f"{run}-{number}" for number in count(1))


@dataclass(frozen=True)
class Panel:
    """What one face holds, and what that would mean: a range such as 17-20, or a throw that is shown."""

    caption: str
    verdict: str


@dataclass(frozen=True)
class ThrowPrompt:
    """`panels` is empty unless six throws are dealt. `how` is what to type, or where a throw by dice stands.

    `kept` says how it fell before an undo, and with `retype` that may be typed again. While it is `sealed`, no panel
    says what it holds.
    """

    notation: str
    method: Method
    odds: Mapping[str, float]
    panels: tuple[Panel, ...]
    deal_is_shown: bool
    how: str
    kept: str
    retype: bool
    takes_modifier: bool
    sealed: bool = False

    def about_panels(self, name: str) -> str:
        """What the six panels hold, given the thrower's name."""
        if self.sealed:
            return f"The panels are sealed; {name}'s spin opens them."
        lead = "Six throws are dealt" if self.deal_is_shown else "Each face holds a range"
        return f"{lead}; {name}'s spin picks one."

    def takes(self, line: str) -> bool:
        """Whether a typed line is for this throw, as nothing, a face or real dice are, and not for a new one."""
        return bool(re.fullmatch(r"[\d\s,;]*" if self.method == "typed" else r"[1-6]?", line.strip()))


@dataclass(frozen=True)
class Prompt:
    """A question for `seat`. Its fields are those of the engine's request of the same kind.

    `token` names it in a command, for as long as it is open. `dialogue` is empty for a question of the game's;
    otherwise it is "menu" for one put to the whole table, or "consent", "confirm" or "peek". One that is
    `beside_throw` is open along with its seat's throw, and may be left unanswered. One that is `for_anyone` is
    put to every person.
    """

    token: str
    seat: int
    kind: Literal["choice", "selection", "number", "text", "throw"]
    text: str
    options: tuple[Option, ...] = ()
    barred: tuple[Option, ...] = ()
    default: str | int | tuple[str, ...] = ""
    least: int = 0
    most: int | None = None
    budget: int | None = None
    example: str = ""
    throw: ThrowPrompt | None = None
    secret: bool = False
    dialogue: str = ""
    beside_throw: bool = False
    for_anyone: bool = False

    def said(self, answer: Answer) -> str:
        """An answer by its options' labels."""
        return said(self.options, answer) if self.kind in ("choice", "selection") else str(answer)


@dataclass(frozen=True)
class Draft:
    """An answer in the making, or a square that is pointed at."""

    answer: Answer | None = None
    cell: Cell | None = None


@dataclass(frozen=True)
class Preview:
    """Why a draft would be refused, or else a line on what it would come to."""

    refusal: str = ""
    summary: str = ""


@dataclass(frozen=True)
class Status:
    """Where the match stands, as everyone may know it. `edition` changes with every move, undo and redo.

    `fault` says why it is not being saved. `waiting` has the seats that the game asks, bots too, and
    `own_console` those that have a console to themselves. `victory` is the end in a few words.
    With `deeds`, there is something that the players can do by hand. `luck_hash` is that of the secret in use, or
    nothing if the game cannot be checked. `series` is the score of a rematch, and `luck` comes with the end.
    """

    name: str
    fault: str
    edition: int
    game: str
    guide: str
    names: tuple[str, ...]
    bots: Mapping[int, str]
    own_console: tuple[int, ...]
    hints: bool
    waiting: tuple[int, ...]
    undo: Maker | None
    redo: Maker | None
    end: End | None
    victory: str
    deeds: bool
    luck_hash: str
    series: str
    luck: WhoWasLucky | None
