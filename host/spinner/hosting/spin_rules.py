"""Which spin counts. All of it is here.

1. A console that a seat owns serves that seat. Any other real one serves the seats that own none, and the
   virtual one serves everybody. Of those seats' open throws, a spin is for the first in seat order.
2. It counts only if it began after that throw was opened, and while that seat was at the game: not in a
   dialogue, nor on another page. Any other spin is idle, so it is safe to fiddle with a console.
3. What is opened while the rotor turns does not matter, or a player could veto a spin. For the same reason a
   turning rotor counts as a reveal, which no player can undo alone.
4. A void spin is logged and spun again, unless the table has the app settle those that were stopped by hand.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection
from math import inf

from spinner.device.events import Void
from spinner.play.luck import Ticket
from spinner.play.match import Match
from spinner.play.throwing import OpenThrow

NO_THROW = "no throw is asked"
_ABSENCES_KEPT = 50


class SpinRules:
    def __init__(self, match: Match, clock: Callable[[], float]) -> None:
        self._match, self._clock = match, clock
        self._opened: dict[tuple[Ticket, str], float] = {}
        self._absences: dict[int, deque[tuple[float, float]]] = defaultdict(
            lambda: deque(maxlen=_ABSENCES_KEPT)
        )

    def follow(self, away: Collection[int]) -> None:
        """Note the time at which each throw opens, and at which each seat leaves or comes back."""
        now = self._clock()
        self._opened = {key: self._opened.get(key, now) for key in map(_key, self._match.throws)}
        for seat in range(len(self._match.setup.names)):
            absences = self._absences[seat]
            if self._is_away(seat) and seat not in away:
                absences[-1] = (absences[-1][0], now)
            elif not self._is_away(seat) and seat in away:
                absences.append((now, inf))

    def reopen_throws(self) -> None:
        """After an undo or a redo, even a throw that looks the same is asked anew."""
        self._opened = {}

    def throw_for(self, console: str | None, began: float) -> OpenThrow | str:
        """The throw that a spin answers, or why it is idle. The virtual console is None."""
        match, owners = self._match, self._match.rules.consoles
        asked = [thrown for thrown in match.throws if match.needs_person(thrown.request)]
        if not asked:
            return NO_THROW
        if console is not None and console in owners:
            asked = [thrown for thrown in asked if thrown.request.seat == owners[console]]
        elif console is not None:
            asked = [thrown for thrown in asked if thrown.request.seat not in owners.values()]
        if not asked:
            return "it is another console's throw"
        if not (asked := [thrown for thrown in asked if thrown.method != "typed"]):
            return "this table types its dice in"
        if not (asked := [thrown for thrown in asked if began >= self._opened[_key(thrown)]]):
            return "it began before the throw"
        if any(left <= began < back for left, back in self._absences[asked[0].request.seat]):
            return "it began away from the game"
        return asked[0]

    def rotor_turns(self) -> None:
        if any(not self._is_away(thrown.request.seat) for thrown in self._match.throws):
            self._match.timeline.mark_revealed()

    def void(self, thrown: OpenThrow, spin: Void) -> None:
        match = self._match
        match.note(f"{match.setup.names[thrown.request.seat]}'s spin is void ({spin.reason}).")
        if spin.by_hand and match.rules.settle_stopped:
            match.timeline.note("By the table's rule, the app settles a stopped spin.")
            match.spin_unaided(thrown)

    def _is_away(self, seat: int) -> bool:
        return bool(self._absences[seat]) and self._absences[seat][-1][1] == inf


def _key(thrown: OpenThrow) -> tuple[Ticket, str]:
    return thrown.ticket, thrown.request.id
