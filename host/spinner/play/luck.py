"""What luck has already decided. It lies outside undo, so going back never deals, spins or shuffles again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from spinner.dice import Outcome, Throw
from spinner.engine import Draw, Roll, Shuffle
from spinner.play.ledger import Face
from spinner.play.table_rules import Method


class Ticket(NamedTuple):
    """Names one piece of luck: the `turn`th of its `stream`, with these dice, weights or cards."""

    stream: str
    turn: int
    shape: str


@dataclass(frozen=True)
class KeptLuck:
    """For a throw: its deal, the faces spun and, once settled, its outcome. For a draw or shuffle: `order`.

    `method` is the way in which the throw was begun, and `typed` says that no console had a part in it.
    `faces` are as they count, after any seal; `spins` has them as they fell, unless an old save lacked that.
    """

    panels: tuple[Outcome, ...] = ()
    faces: tuple[int, ...] = ()
    outcome: Outcome | None = None
    method: Method | None = None
    typed: bool = False
    order: int | tuple[int, ...] | None = None
    spins: tuple[Face, ...] = ()

    def __post_init__(self) -> None:
        if len(self.panels) not in (0, 6) or not all(1 <= face <= 6 for face in self.faces):
            raise ValueError("a throw's panels or faces are wrong")

    @property
    def may_be_retyped(self) -> bool:
        """Not once a seal is known, when a face could be picked for what lies on it."""
        return self.typed and not any(spin.seal for spin in self.spins)


def throw_ticket(request: Roll, throw: Throw, turns: Mapping[str, int]) -> Ticket:
    """The request's id is left out: after an undo, the same dice thrown at another target keep their luck."""
    stream = f"throw {request.seat} {request.throw.key}"
    return Ticket(stream, turns.get(stream, 0), throw.key)


def kept_for(ticket: Ticket, kept_luck: Mapping[Ticket, KeptLuck]) -> KeptLuck:
    """A pool that the table has given more or fewer dice needs a new deal, but keeps the faces already spun."""
    own = kept_luck.get(ticket, KeptLuck())
    for other, kept in kept_luck.items():
        if other[:2] == ticket[:2] and len(kept.faces) > len(own.faces) and not own.outcome:
            own = KeptLuck(own.panels, kept.faces, method=kept.method, typed=kept.typed, spins=kept.spins)
    return own


def draw_ticket(request: Draw | Shuffle, turns: Mapping[str, int]) -> Ticket:
    if isinstance(request, Draw):
        stream, shape = f"draw {request.seat}", " ".join(map(str, request.weights))
    else:
        stream, shape = f"shuffle {request.seat}", str(request.size)
    return Ticket(stream, turns.get(stream, 0), shape)


def check(ticket: Ticket, kept: KeptLuck) -> None:
    """Raises ValueError for a saved draw or shuffle that could not have come of its ticket."""
    kind = ticket.stream.partition(" ")[0]
    if kind == "draw" and Draw("", 0, "", list(map(int, ticket.shape.split()))).refusal(kept.order):
        raise ValueError("a draw is not one of those that were possible")
    if kind == "shuffle" and not (
        isinstance(kept.order, tuple)
        and str(len(kept.order)) == ticket.shape
        and not Shuffle("", 0, "", len(kept.order)).refusal(kept.order)
    ):
        raise ValueError("a shuffle does not fit its deck")


def used(ticket: Ticket, turns: Mapping[str, int]) -> dict[str, int]:
    return {**turns, ticket.stream: ticket.turn + 1}


def still_reachable(luck: Mapping[Ticket, KeptLuck], turns: Mapping[str, int]) -> dict[Ticket, KeptLuck]:
    """The luck that play can come to again, from a moment with these `turns`."""
    return {ticket: kept for ticket, kept in luck.items() if ticket.turn >= turns.get(ticket.stream, 0)}
