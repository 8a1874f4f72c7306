"""A game in progress: the engine's state, the luck that it asks for, and the table's powers over both."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from random import Random, SystemRandom
from typing import Any

from spinner.dice import from_faces, from_typed
from spinner.engine import (
    Answer,
    Correction,
    Deed,
    Draw,
    Engine,
    Event,
    Game,
    Log,
    Request,
    Roll,
    Setup,
    Shuffle,
    Text,
)
from spinner.errors import SpinnerError
from spinner.play import luck
from spinner.play.dealer import Dealer
from spinner.play.ledger import By, MadeThrow
from spinner.play.luck import KeptLuck, Ticket
from spinner.play.secret import SECRET_BYTES
from spinner.play.series import Series
from spinner.play.table_rules import Method, TableRules
from spinner.play.throwing import OpenThrow, Settled, is_one_d6
from spinner.play.timeline import Maker, Moment, Timeline

_MOST_DRAWS = 10_000
"""In one move. An engine that asks for more is going round in a circle."""

_WORD_LENGTH = 40


def word_refusal(word: str) -> str:
    fit = word.isprintable() and len(word) <= _WORD_LENGTH
    return "" if fit else f"Type up to {_WORD_LENGTH} ordinary characters."


def _throws_by_id(requests: Sequence[Request]) -> dict[str, str]:
    return {request.id: request.throw.key for request in requests if isinstance(request, Roll)}


def victory(game: Game) -> str:
    """How a game ended, in a few words; nothing while it goes on."""
    if game.end is None or not game.end.winners:
        return "Game over" if game.end else ""
    return f"Victory for {' and '.join(game.names[seat] for seat in game.end.winners)}!"


class Match:
    """`on_change` is called after everything that a save should hold. `rng` makes only the game's secret."""

    def __init__(
        self,
        engine: Engine[Any],
        setup: Setup,
        rules: TableRules,
        timeline: Timeline | None = None,
        kept_luck: dict[Ticket, KeptLuck] | None = None,
        *,
        rng: Random | None = None,
        dealer: Dealer | None = None,
        series: Series | None = None,
    ) -> None:
        self.engine, self.setup, self.rules = engine, setup, rules
        self.kept_luck = kept_luck or {}
        self.rng = rng or SystemRandom()
        self.series = series or Series()
        self.dealer = dealer or Dealer(whole=timeline is None)
        if not self.dealer.secrets:
            self.dealer.take_secret(self.rng.randbytes(SECRET_BYTES))
        self.on_change: Callable[[], None] = lambda: None
        self.requests: Sequence[Request] = ()
        self.throws: list[OpenThrow] = []
        self.settled: Settled | None = None
        self.timeline = timeline or Timeline([], [])
        if timeline is None:
            with self.engine_at_work():
                game, log = engine.start(setup)
                self.dealer.awaited = tuple(self.people) * rules.words
                opening = Moment(game, events=tuple(log))
                self.timeline.add(opening if self.dealer.awaited else self._drawn(opening, log))
            self.timeline.note(self.hash_line)
        self._changed()

    @property
    def game(self) -> Game:
        return self.timeline.now.game

    @property
    def people(self) -> list[int]:
        return [seat for seat in range(len(self.setup.names)) if seat not in self.rules.bots]

    def needs_person(self, request: Request) -> bool:
        if request.seat not in self.rules.bots or (request.for_anyone and self.people):
            return True
        return isinstance(request, Roll) and (
            self.rules.spin_for_bots or bool(request.for_the_table and self.people)
        )

    def answer(self, request: Request, answer: Answer) -> None:
        """Answer the open request of that id and seat; throws go through `spin` or `type_dice`."""
        asked = next((r for r in self.requests if (r.id, r.seat) == (request.id, request.seat)), None)
        if asked is None or isinstance(asked, Roll):
            raise SpinnerError("That is no longer what the game asks. Look again and choose.")
        with self.engine_at_work():
            refusal = asked.refusal(answer)
        if refusal:
            raise SpinnerError(refusal)
        if self.dealer.awaited:
            self.mix_in(asked.seat, str(answer))
        else:
            self._apply(asked, answer, self.timeline.now)

    # The secret

    @property
    def hash_line(self) -> str:
        if not self.dealer.whole:
            return "This game's luck cannot be checked: its start is not on record. A rematch can be."
        return f"Luck's hash: {self.dealer.hash}"

    def word_request(self, request_id: str, seat: int) -> Text:
        prompt = f"The luck's hash begins {self.dealer.hash[:16]}. Type any word to mix into it."
        return Text(request_id, seat, prompt, "banana", word_refusal)

    def mix_in(self, seat: int, word: str) -> None:
        """It changes only luck that is not made yet, so nothing that anyone has seen is dealt again."""
        dealer, word = self.dealer, word.strip()
        dealer.mix_in(seat, word)
        self.timeline.note(f'{self.setup.names[seat]} mixes "{word}" into the luck to come.')
        if dealer.awaited == (seat,):
            with self.engine_at_work():
                opening = self._drawn(Moment(self.game, number=1), log := Log())
            self.timeline.moments.clear()  # No undo goes back to before the opening shuffle.
            self.timeline.add(opening, log.large)
        dealer.awaited = tuple(other for other in dealer.awaited if other != seat)
        self._changed()

    # Throws

    def spin(self, thrown: OpenThrow, face: int, *, typed: bool = False) -> None:
        """A face from a console, or `typed` from a die. A throw that fell before an undo keeps how it fell."""
        self._spin(thrown, face, "typed" if typed else "spun")

    def spin_unaided(self, thrown: OpenThrow) -> None:
        """Let the secret stand in for the console."""
        self._spin(thrown, None, "app")

    def unaided_face(self, thrown: OpenThrow) -> int:
        """The face that `spin_unaided` will give. It is for the virtual console alone to know."""
        return self.dealer.own_face(thrown.ticket, len(thrown.luck.faces))

    def _spin(self, thrown: OpenThrow, face: int | None, by: By) -> None:
        if thrown.kept and not (by == "typed" and thrown.luck.may_be_retyped):
            self.keep(thrown)
            return
        earlier = KeptLuck(typed=True) if thrown.kept or not thrown.luck.faces else thrown.luck
        spin = self.dealer.face(thrown.ticket, len(earlier.faces), face, by, sealed=thrown.sealed)
        faces, typed = (*earlier.faces, spin.pick), by == "typed" and earlier.typed
        outcome = (
            thrown.panels[spin.pick - 1] if thrown.method == "panels" else from_faces(thrown.throw, faces)
        )
        spins = (*earlier.spins, spin)
        if spin.seal and thrown.method == "every-die":
            held = " ".join(map(str, spin.seal))
            self.timeline.note(f"Face {spin.face} counts as {spin.pick}: the faces held {held}.")
        self._record(thrown, KeptLuck(thrown.luck.panels, faces, outcome, thrown.method, typed, spins=spins))

    def type_dice(self, thrown: OpenThrow, text: str) -> None:
        """Real dice. With no text, a throw that fell before an undo keeps how it fell."""
        if thrown.kept and not (text.strip() and thrown.method == "typed"):
            self.keep(thrown)
        else:
            self._record(thrown, KeptLuck(outcome=from_typed(thrown.throw, text), method="typed", typed=True))

    def keep(self, thrown: OpenThrow) -> None:
        self._record(thrown, replace(thrown.luck, outcome=thrown.kept))

    def _record(self, thrown: OpenThrow, kept: KeptLuck) -> None:
        now, request = self.timeline.now, thrown.request
        if thrown.kept and kept.outcome != thrown.kept:
            was = thrown.throw.caption(thrown.kept)
            self.timeline.note(f"{self.setup.names[request.seat]} types a throw again; it was {was}.")
        self.kept_luck[thrown.ticket] = kept
        if kept.outcome is None:
            self.timeline.mark_revealed()
            self._changed()
            return
        modifiers = {key: by for key, by in now.modifiers.items() if key != request.id}
        spent = replace(now, turns=luck.used(thrown.ticket, now.turns), modifiers=modifiers)
        by_app = (
            all(spin.by == "app" for spin in kept.spins) if kept.spins else not self.needs_person(request)
        )
        by: By = "typed" if kept.typed else "app" if by_app else "spun"
        with self.engine_at_work():
            self.dealer.ledger.append(thrown.made(kept.outcome, kept.faces, by, now.number + 1))
        self._apply(request, kept.outcome, spent)
        face = kept.faces[0] if len(kept.faces) == 1 else None
        if face and kept.spins:
            self.settled = Settled(thrown, kept.outcome, kept.spins[0].face, kept.spins[0].seal)
        else:
            self.settled = Settled(thrown, kept.outcome, face)
        self.timeline.news.append(self.settled)

    def throws_made(self) -> list[MadeThrow]:
        """Every throw that was settled, in order. One that was undone and then kept is there twice, and counts once.

        Unless `dealer.whole`, the game's earlier throws are missing.
        """
        made = [entry for entry in self.dealer.ledger if isinstance(entry, MadeThrow)]
        latest, turns = {(each.stream, each.turn): each for each in made}, self.timeline.now.turns
        return [
            each
            if latest[each.stream, each.turn] is each and each.turn < turns.get(each.stream, 0)
            else replace(each, undone=True)
            for each in made
        ]

    # The table's powers

    def undo_reveals(self) -> bool:
        """Whether an undo would go back past something that was revealed."""
        return any(moment.revealed for moment in self.timeline.last_move())

    def undo_maker(self) -> Maker | None:
        """Whose move an undo would take back, if there is one."""
        move = self.timeline.last_move()
        return self._maker(move[0], self.timeline.moments[-len(move) - 1]) if move else None

    def redo_maker(self) -> Maker | None:
        return self._maker(self.timeline.undone[-1], self.timeline.now) if self.timeline.undone else None

    def _maker(self, moment: Moment, before: Moment) -> Maker:
        """A move from before a restart is put down to every person who could have made it."""
        if moment.maker is not None:
            return moment.maker
        with self.engine_at_work():
            asked = [r for r in self.engine.requests(before.game) if r.seat in self.people]
        return Maker(tuple(sorted({r.seat for r in asked})), any(r.secret for r in asked))

    def undo(self) -> None:
        """The caller has gathered any consent that it takes."""
        if not self.timeline.last_move():
            raise SpinnerError("There is nothing to undo.")
        consented, had_ended = self.undo_reveals(), self.game.end
        self.timeline.undo()
        if consented:
            self.timeline.note("The table agrees to go back past something that was revealed.")
        if had_ended and self.dealer.whole:
            self.dealer.take_secret(self.rng.randbytes(SECRET_BYTES))
            self.timeline.note(
                "The game had ended, so its record may have shown the decks. New luck has a new secret."
            )
            self.timeline.note(self.hash_line)
        self.settled = None
        self._changed()

    def redo(self) -> None:
        if not self.timeline.undone:
            raise SpinnerError("There is nothing to redo.")
        self.timeline.redo()
        self.settled = None
        self._changed()

    def correct(self, correction: Correction[Any], value: int | str) -> None:
        what = f"{correction.subject}, {correction.label}, from {correction.value} to {value}"
        self._overrule(f"The table corrects {what}.", lambda log: correction.apply(value))

    def do(self, deed: Deed[Any], answers: Sequence[Answer]) -> None:
        self._overrule("", lambda log: deed.apply(log, *answers))

    def modify(self, thrown: OpenThrow, by: int) -> None:
        now, request = self.timeline.now, thrown.request
        modifiers = {**now.modifiers, request.id: now.modifiers.get(request.id, 0) + by}
        text = (
            f"The table adds {by:+} to {self.setup.names[request.seat]}'s throw: {thrown.throw.modified(by)}."
        )
        self._overrule(text, lambda log: self.game, replace(now, modifiers=modifiers))

    def concede(self, seat: int) -> None:
        self._overrule("", lambda log: self.engine.concede(self.game, seat, log))

    def agree_draw(self) -> None:
        self._overrule("", lambda log: self.game.finish((), "The players agree to a draw."))

    def change_rules(self, rules: TableRules, note: str) -> None:
        self.rules = rules
        self.note(note)

    def note(self, text: str) -> None:
        self.timeline.note(text)
        self._changed()

    # Moving on

    def _apply(self, request: Request, answer: Answer, basis: Moment) -> None:
        with self.engine_at_work():
            game, log = self.engine.apply(self.game, request, answer)
            own = request.seat in self.people and not request.for_anyone
            maker = Maker((request.seat,) * own, request.secret)
            by_person, spun = self.needs_person(request), isinstance(request, Roll)
            self._add(basis, game, log, maker, by_person=by_person, spun=spun)
        self._changed()

    def _overrule(self, text: str, change: Callable[[Log], Game], basis: Moment | None = None) -> None:
        if self.dealer.awaited:
            raise SpinnerError("The game has not begun. It waits for each player's word.")
        log = Log([Event(text, "table")] if text else [])
        with self.engine_at_work():
            game = self.engine.settle(change(log), log)
            self._add(basis or self.timeline.now, game, log, Maker(), by_person=True)
        self._changed()

    def _add(
        self, basis: Moment, game: Game, log: Log, maker: Maker, *, by_person: bool, spun: bool = False
    ) -> None:
        moment = self._drawn(Moment(game, basis.number + 1, tuple(log), by_person, spun, basis.turns), log)
        # The table's modifier is for one throw, and does not pass to other dice asked under the same id.
        open_before, still_open = (
            _throws_by_id(self.requests),
            _throws_by_id(self.engine.requests(moment.game)),
        )
        modifiers = {
            key: by for key, by in basis.modifiers.items() if open_before.get(key) == still_open.get(key, "")
        }
        self.timeline.add(
            replace(moment, modifiers=modifiers, maker=maker), victory(moment.game) or log.large
        )

    def _drawn(self, moment: Moment, log: Log) -> Moment:
        """The moment once every open draw and shuffle is made. `log` is left with the latest outcome."""
        game, events, turns, revealed = moment.game, list(moment.events), moment.turns, moment.revealed
        for draws in count():
            request = next((r for r in self.engine.requests(game) if isinstance(r, Draw | Shuffle)), None)
            if request is None:
                break
            if draws == _MOST_DRAWS:
                raise RuntimeError("it draws without end")
            ticket = luck.draw_ticket(request, turns)
            if ticket not in self.kept_luck:
                self.kept_luck[ticket] = KeptLuck(order=self.dealer.draw(ticket, request))
            order: Any = self.kept_luck[ticket].order
            game, drawn = self.engine.apply(game, request, order)
            events += drawn
            log.large = drawn.large or log.large
            turns, revealed = luck.used(ticket, turns), revealed or isinstance(request, Draw)
        revealed = revealed or any(event.reveals for event in events)
        return replace(moment, game=game, events=tuple(events), turns=turns, revealed=revealed)

    def _changed(self) -> None:
        words = [self.word_request(f"word-{seat}", seat) for seat in self.dealer.awaited]
        self.requests = words or self.engine.requests(self.game)
        rolls: dict[int, list[Roll]] = {}
        for request in self.requests:
            if isinstance(request, Roll):
                rolls.setdefault(request.seat, []).append(request)
        opened = [self._open(self._first(own)) for own in rolls.values()]
        # A throw that is as it was keeps the odds that it has worked out.
        self.throws = [next((old for old in self.throws if old == new), new) for new in opened]
        self.kept_luck = luck.still_reachable(self.kept_luck, self.timeline.moments[0].turns)
        self.on_change()

    def _first(self, rolls: list[Roll]) -> Roll:
        """Of one seat's throws. A table that throws dice gets the first that dice can make."""
        with_dice = self.rules.method != "panels" and self.needs_person(rolls[0])
        return next((roll for roll in rolls if roll.throw.by_hand or not with_dice), rolls[0])

    def _open(self, request: Roll) -> OpenThrow:
        now = self.timeline.now
        throw = (
            request.id in now.modifiers and request.throw.modified(now.modifiers[request.id])
        ) or request.throw
        ticket = luck.throw_ticket(request, throw, now.turns)
        kept = luck.kept_for(ticket, self.kept_luck)
        by_hand = throw.by_hand and throw.next_die(()) and not is_one_d6(throw) and self.needs_person(request)
        method: Method = kept.method or (self.rules.method if by_hand else "panels")
        real_dice = self.rules.method == "typed" and throw.by_hand and self.needs_person(request)
        sealed = self.rules.sealed and method != "typed" and not real_dice
        if method == "panels":
            kept = replace(kept, panels=kept.panels or self.dealer.deal(ticket, throw))
            if self.rules.show_deal and not (sealed or is_one_d6(throw)):
                self.timeline.mark_revealed()
        if kept.faces and not kept.outcome:
            outcome = kept.panels[kept.faces[0] - 1] if method == "panels" else from_faces(throw, kept.faces)
            kept = replace(kept, outcome=outcome)
        self.kept_luck[ticket] = kept
        return OpenThrow(request, throw, method, ticket, kept, self.rules.show_deal, sealed)

    @contextmanager
    def engine_at_work(self) -> Iterator[None]:
        try:
            yield
        except SpinnerError:
            raise
        except Exception as error:  # A fault in an engine must not take the table's game with it.
            raise SpinnerError(
                f"{self.engine.name} failed ({type(error).__name__}: {error}), and nothing was changed. "
                "Try another move, or undo."
            ) from error
