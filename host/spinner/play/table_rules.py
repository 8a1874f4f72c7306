"""How this table plays, whatever the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Method = Literal["panels", "every-die", "typed"]

METHODS: Mapping[Method, str] = {
    "panels": "Six panels: one spin a throw",
    "every-die": "Spin every die",
    "typed": "Type in real dice",
}


@dataclass(frozen=True)
class TableRules:
    """`bots` names the bot in each seat that has one; `consoles` gives the seat that owns a console.

    With `show_deal` the panels show their throws before the spin, in place of their ranges. With `sealed` they lie on
    the faces in a secret order. With `words`, a game waits for a word from each person before any luck is made.
    """

    method: Method = "panels"
    settle_stopped: bool = False
    spin_for_bots: bool = False
    bots: Mapping[int, str] = field(default_factory=dict)
    consoles: Mapping[str, int] = field(default_factory=dict)
    show_deal: bool = False
    sealed: bool = False
    words: bool = False
