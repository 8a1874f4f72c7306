"""The one source of the app's own luck in a game. It makes each piece from the secret, and enters it in the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from spinner.dice import Outcome, Pool, Sum, Throw
from spinner.dice.panels import Edge, edges_of, fill_panels
from spinner.engine import Draw, Shuffle
from spinner.play.ledger import By, Dealt, Drawn, Entry, Face, NewSecret, Shuffled, Sixths, Word
from spinner.play.luck import Ticket
from spinner.play.secret import DiceCup, Numbers, hash_of, mixed


def is_plain(throw: Throw) -> bool:
    """Whether a check scores it afresh. The odds of a larger one would make that slow."""
    if not isinstance(throw, Sum | Pool) or type(throw) not in (Sum, Pool):
        return False
    fits = isinstance(throw, Sum) or 1 <= throw.target <= throw.sides
    return fits and 0 < throw.count <= 100 and 1 < throw.sides <= 100


def sixths_of(throw: Throw, edges: Sequence[Edge]) -> Sixths:
    in_hex = tuple((edge.rank, f"{edge.under:x}", f"{edge.of:x}") for edge in edges)
    return Sixths(throw.key, in_hex, throw.low_is_good, is_plain(throw))


@dataclass(repr=False)
class Dealer:
    """The last of `secrets` is in use. The ledger is `whole` if it goes back to the start of the game.

    The game does not begin until each of the `awaited` seats has given a word.
    """

    secrets: tuple[bytes, ...] = ()
    key: bytes = b""
    whole: bool = True
    awaited: tuple[int, ...] = ()
    ledger: list[Entry] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._sixths = {entry.shape: entry for entry in self.ledger if isinstance(entry, Sixths)}

    @property
    def hash(self) -> str:
        """Nothing if the game cannot be checked."""
        return hash_of(self.secrets[-1]) if self.whole else ""

    def take_secret(self, secret: bytes) -> None:
        self.secrets += (secret,)
        self.key = secret
        self.ledger.append(NewSecret(hash_of(secret)))

    def mix_in(self, seat: int, word: str) -> None:
        self.key = mixed(self.key, word)
        self.ledger.append(Word(seat, word))

    def deal(self, ticket: Ticket, throw: Throw) -> tuple[Outcome, ...]:
        numbers, edges = Numbers(self.key, "deal", *ticket), edges_of(throw)
        tries: list[tuple[Outcome, DiceCup]] = []

        def attempt() -> Outcome:
            cup = DiceCup(numbers)
            tries.append((throw.sample(cup), cup))
            return tries[-1][0]

        chosen = [tries[at] for at in fill_panels(throw, edges, attempt, numbers.below)]
        if (sixths := sixths_of(throw, edges)) != self._sixths.get(ticket.shape):
            self._sixths[ticket.shape] = sixths
            self.ledger.append(sixths)
        written = " ".join(f"{_spelled(cup.sides)}={throw.rank(outcome)}" for outcome, cup in tries)
        dice = tuple(tuple(outcome.dice) for outcome, _ in chosen)
        drawn = tuple(tuple(cup.dice) for _, cup in chosen)
        self.ledger.append(Dealt(*ticket, written, dice, drawn if drawn != dice else ()))
        return tuple(outcome for outcome, _ in chosen)

    def draw(self, ticket: Ticket, request: Draw | Shuffle) -> int | tuple[int, ...]:
        if isinstance(request, Draw):
            index = Numbers(self.key, "draw", *ticket).weighted(request.weights)
            self.ledger.append(Drawn(*ticket, index))
            return index
        order = Numbers(self.key, "shuffle", *ticket).order(request.size)
        self.ledger.append(Shuffled(*ticket, order))
        return order

    def own_face(self, ticket: Ticket, nth: int) -> int:
        return Numbers(self.key, "face", ticket.stream, ticket.turn, nth).face()

    def face(self, ticket: Ticket, nth: int, face: int | None, by: By, *, sealed: bool) -> Face:
        """Enter a face, or with none make one. A seal is made only now, so until the spin there is none to leak.

        Neither depends on the ticket's shape: giving a pool another die buys no other face.
        """
        name = ticket.stream, ticket.turn, nth
        face = face or self.own_face(ticket, nth)
        entry = Face(*name, face, by, Numbers(self.key, "seal", *name).seal() if sealed else ())
        self.ledger.append(entry)
        return entry


def _spelled(sides: Sequence[int]) -> str:
    return "+".join(f"{len(list(run))}d{each}" for each, run in groupby(sides))
