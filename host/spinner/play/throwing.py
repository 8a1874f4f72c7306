"""A throw that is waiting for its spin, and one that has just had it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from spinner.dice import Outcome, Throw, odds, panel_outcomes, ranges
from spinner.dice.odds import Chance
from spinner.engine import Roll
from spinner.play.ledger import By, MadeThrow
from spinner.play.luck import KeptLuck, Ticket
from spinner.play.table_rules import Method


def is_one_d6(throw: Throw) -> bool:
    """Then panel k is simply k, and there is nothing to deal or to explain."""
    faces = [(face,) for face in range(1, 7)]
    if not throw.by_hand or throw.next_die(()) != 6 or any(map(throw.next_die, faces)):
        return False
    ranks = [throw.rank(throw.score(face)) for face in faces]
    return ranks == sorted(set(ranks), reverse=throw.low_is_good)


@dataclass(frozen=True)
class OpenThrow:
    """`throw` is the request's with any modifier of the table's. `shown` says that players see its deal.

    `panels` and `ranges` are in their usual order, even if the next spin is `sealed`.
    """

    request: Roll
    throw: Throw
    method: Method
    ticket: Ticket
    luck: KeptLuck
    shown: bool
    sealed: bool = False

    @cached_property
    def panels(self) -> tuple[Outcome, ...]:
        return tuple(map(self.throw.rescored, self.luck.panels)) if self.method == "panels" else ()

    @cached_property
    def ranges(self) -> tuple[tuple[str, str], ...]:
        """What each panel can hold, and what that would mean if it is all the same."""
        return tuple(
            zip(ranges(self.throw), map(self._common_verdict, panel_outcomes(self.throw)), strict=True)
        )

    def _common_verdict(self, outcomes: Sequence[Outcome]) -> str:
        first = self.verdict(outcomes[0])
        return first if first and all(self.verdict(each) == first for each in outcomes[1:]) else ""

    @property
    def kept(self) -> Outcome | None:
        """How this throw fell before an undo."""
        return self.luck.outcome and self.throw.rescored(self.luck.outcome)

    @cached_property
    def odds(self) -> Mapping[str, Chance]:
        return odds(self.throw, self.request.judge) if self.request.judge else {}

    def verdict(self, outcome: Outcome) -> str:
        """What an outcome means, unless that hangs on more luck."""
        meaning = self.request.judge(outcome) if self.request.judge else ""
        if isinstance(meaning, str):
            return meaning
        possible = [each for each, chance in meaning.items() if chance]
        return possible[0] if len(possible) == 1 else ""

    def made(self, outcome: Outcome, picks: tuple[int, ...], by: By, move: int) -> MadeThrow:
        request, ranks = self.request, self.throw.ranks()
        at = self.throw.rank(outcome) - ranks.lowest
        worse, up_to = (sum(ranks.weights[: max(0, end)]) for end in (at, at + 1))
        return MadeThrow(
            *self.ticket,
            method=self.method,
            picks=picks,
            dice=tuple(outcome.dice),
            move=move,
            seat=request.seat,
            by=by,
            prompt=request.prompt,
            notation=str(self.throw),
            caption=self.throw.caption(outcome),
            verdict=self.verdict(outcome),
            worse=worse / ranks.total,
            equal=(up_to - worse) / ranks.total,
            for_the_table=request.for_the_table,
            nobodys=request.neutral or request.for_anyone or request.secret,
        )


@dataclass(frozen=True)
class Settled:
    """`face` is None when no single face decided the throw. Any `seal` has the panel that lay on each face."""

    thrown: OpenThrow
    outcome: Outcome
    face: int | None
    seal: tuple[int, ...] = ()
