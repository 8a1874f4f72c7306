"""Which spin counts. All of it is here.

1. A console that a seat owns serves that seat. Any other real one serves the seats that own none. Either also
   serves a bot's seat that people spin for. The virtual one serves the seat that flicked it, or else anybody.
   Of those seats' open throws, a spin is for the first that the game lists.
2. It counts only if it began after that throw was opened, and while that seat was at the game: not in a
   dialogue, nor on another page. Any other spin is idle, so it is safe to fiddle with a console.
3. What is opened while the rotor turns does not matter, or a player could veto a spin. For the same reason a
   turning rotor counts as a reveal, which no player can undo alone, and its throw cannot be swapped for another.
4. A line that stood typed beside the throw when the spin began is entered first, since that is the throw meant.
5. A void spin is logged and spun again, unless the table has the app settle those that were stopped by hand.
6. A spin is sealed or not as the table's rule stood when it began, so nobody can switch on seeing it slow down.
7. The virtual console's face is the app's own luck, so it comes from the game's secret. An idle flick's does not.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection
from dataclasses import replace
from math import inf

from spinner.device.events import Result, Void
from spinner.hosting.questions import Questions
from spinner.play.luck import Ticket
from spinner.play.match import Match
from spinner.play.throwing import OpenThrow

NO_THROW = "no throw is asked"
_KEPT = 200
_STILL_SECONDS = 0.5


class SpinRules:
    def __init__(self, match: Match, clock: Callable[[], float]) -> None:
        self._match, self._clock = match, clock
        self._opened: dict[tuple[Ticket, str], float] = {}
        self._absences: dict[int, deque[tuple[float, float]]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._pencilled: dict[int, deque[tuple[float, str, str]]] = defaultdict(lambda: deque(maxlen=_KEPT))
        self._seal_switched: deque[tuple[float, bool]] = deque([(-inf, match.rules.sealed)], maxlen=_KEPT)
        self._turning: dict[str | int, float] = {}

    def follow(self, away: Collection[int]) -> None:
        """Note the time at which each throw opens, and at which each seat leaves or comes back."""
        now = self._clock()
        self._opened = {key: self._opened.get(key, now) for key in map(_key, self._match.throws)}
        if self._seal_switched[-1][1] != self._match.rules.sealed:
            self._seal_switched.append((now, self._match.rules.sealed))
        for seat in range(len(self._match.setup.names)):
            absences = self._absences[seat]
            if self._is_away(seat) and seat not in away:
                absences[-1] = (absences[-1][0], now)
            elif not self._is_away(seat) and seat in away:
                absences.append((now, inf))

    def reopen_throws(self) -> None:
        """After an undo or a redo, even a throw that looks the same is asked anew."""
        self._opened = {}

    def pencil(self, seat: int, token: str, text: str) -> None:
        self._pencilled[seat].append((self._clock(), token, text.strip()))

    def _served_by(self, console: str | int) -> list[OpenThrow]:
        match, owners = self._match, self._match.rules.consoles
        asked = [thrown for thrown in match.throws if match.needs_person(thrown.request)]
        if isinstance(console, int):
            return [thrown for thrown in asked if thrown.request.seat == console] or asked
        free = set(range(len(match.setup.names))).difference(owners.values())
        seats = {owners[console], *free.difference(match.people)} if console in owners else free
        return [thrown for thrown in asked if thrown.request.seat in seats]

    def throw_for(self, console: str | int, began: float) -> OpenThrow | str:
        """The throw that a spin answers, or why it is idle.

        `console` is a real one's id, or the seat that the virtual one was flicked for.
        """
        self._turning.pop(console, None)
        if not any(self._match.needs_person(thrown.request) for thrown in self._match.throws):
            return NO_THROW
        if not (asked := self._served_by(console)):
            return "it is another console's throw"
        if not (asked := [thrown for thrown in asked if thrown.method != "typed"]):
            return "this table types its dice in"
        if began < self._opened[_key(asked[0])]:
            return "it began before the throw"
        if any(left <= began < back for left, back in self._absences[asked[0].request.seat]):
            return "it began away from the game"
        return asked[0]

    def rotor_turns(self, console: str | int) -> None:
        self._turning[console] = self._clock()
        if any(not self._is_away(thrown.request.seat) for thrown in self._match.throws):
            self._match.timeline.mark_revealed()

    def is_being_spun(self, seat: int) -> bool:
        turning = (
            console for console, heard in self._turning.items() if self._clock() - heard < _STILL_SECONDS
        )
        return any(thrown.request.seat == seat for each in turning for thrown in self._served_by(each)[:1])

    def aim(self, seat: int, questions: Questions) -> int | None:
        """Where the virtual console must stop if it is flicked now for this seat, unless that would be idle."""
        now = self._clock()
        thrown = self.throw_for(seat, now)
        meant = thrown if isinstance(thrown, str) else self._meant(thrown, now, questions)
        return None if isinstance(meant, str) or meant.kept else self._match.unaided_face(meant)

    def settle(self, thrown: OpenThrow, spin: Result, questions: Questions, *, virtual: bool) -> str:
        """Give a spin to its throw. Returns why it is idle after all, if it is."""
        if isinstance(meant := self._meant(thrown, spin.began, questions), str):
            return meant
        sealed = next((was for at, was in reversed(self._seal_switched) if at <= spin.began), True)
        if sealed != self._match.rules.sealed:
            meant = replace(meant, sealed=sealed)
        if virtual:
            self._match.spin_unaided(meant)
        else:
            self._match.spin(meant, spin.face)
        return ""

    def _meant(self, thrown: OpenThrow, began: float, questions: Questions) -> OpenThrow | str:
        match, seat = self._match, thrown.request.seat
        stood = (each[1:] for each in reversed(self._pencilled[seat]) if each[0] <= began)
        token, text = next(stood, ("", ""))
        if not (text and (field := questions.find(token))):
            return thrown
        if field.request.refusal(text):
            return "the throw is only half typed"
        match.answer(field.request, text)
        questions.spend(field)
        return next((t for t in match.throws if t.request.seat == seat and t.method != "typed"), NO_THROW)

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
