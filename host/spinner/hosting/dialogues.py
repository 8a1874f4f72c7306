"""The table's powers as short dialogues of ordinary requests, so that every screen offers them alike.

Other seats play on during a dialogue, so each one looks at the match afresh before it changes anything.
"""

from collections.abc import Callable, Collection, Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from spinner.engine import Choice, Correction, Deed, Number, Option, Request, Roll, Text
from spinner.errors import SpinnerError
from spinner.hosting.commands import ANYONE, Power
from spinner.hosting.consoles import Consoles
from spinner.play import preferences
from spinner.play.match import Match
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import METHODS, TableRules
from spinner.play.timeline import Maker

T = TypeVar("T")
Asking = Generator[Request, Any, T]
Dialogue = Asking[None]

MENU, CONSENT, CONFIRM, PEEK = "menu", "consent", "confirm", "peek"
"""The ids of a dialogue's requests, which say what sort of question each is."""

_PANELS_SHOW = {False: "their ranges", True: "the dealt throws"}
_SEALED_NOTES = {
    False: "The panels lie in order again.",
    True: "The panels are sealed: they lie in a secret order, shown after the spin.",
}
_MOVED_ON = "The game has moved on, so nothing was changed. Look again first."


@dataclass(frozen=True)
class Reach:
    """What the powers can act on. Only from a seat that is `on_phones` is it certain who used one."""

    saved: SavedMatch
    consoles: Consoles
    start_rematch: Callable[[], None]
    on_phones: Callable[[], Collection[int]]

    @property
    def match(self) -> Match:
        return self.saved.match


def pick(
    prompt: str, entries: Iterable[tuple[str, str, T]], *, seat: int = ANYONE, sort: str = MENU
) -> Asking[T]:
    """Ask for one of (label, detail, value), and give its value."""
    listed = list(entries)
    options = [Option(str(n), label, detail) for n, (label, detail, _) in enumerate(listed, 1)]
    answer = yield Choice(sort, seat, prompt, options)
    return listed[int(answer) - 1][2]


def _pick_person(match: Match, prompt: str) -> Asking[int]:
    if len(match.people) == 1:
        return match.people[0]
    return (yield from pick(prompt, [(match.setup.names[seat], "", seat) for seat in match.people]))


def _consent(seats: Iterable[int], question: str) -> Asking[bool]:
    for seat in seats:
        if not (
            yield from pick(question, [("I agree", "", True), ("No", "", False)], seat=seat, sort=CONSENT)
        ):
            return False
    return True


def _tables_consent(reach: Reach, seat: int, question: str) -> Asking[bool]:
    """Every person's. Whoever asks from a phone has given theirs, and is named."""
    people = reach.match.people
    if seat in reach.on_phones() and people != [seat]:
        people = [other for other in people if other != seat]
        question = f"{reach.match.setup.names[seat]} asks: {question}"
    return (yield from _consent(people, question))


def _makers_consent(match: Match, maker: Maker | None, seat: int, question: str) -> Asking[bool]:
    """A move is its maker's. Anyone else must ask."""
    if maker is None or len(match.people) == 1:
        return True
    others = [each for each in maker.seats if each != seat]
    return (yield from _consent(others, question.format("secret choice" if maker.secret else "move")))


def undo(reach: Reach, seat: int) -> Dialogue:
    match = reach.match
    if match.undo_reveals():
        asking = _tables_consent(
            reach, seat, "Go back past something revealed? Throws and decks keep their luck."
        )
    else:
        asking = _makers_consent(match, match.undo_maker(), seat, "May your last {} be taken back?")
    if (yield from asking):
        match.undo()


def redo(reach: Reach, seat: int) -> Dialogue:
    match = reach.match
    if (yield from _makers_consent(match, match.redo_maker(), seat, "May your undone {} be made again?")):
        match.redo()


def peek(reach: Reach, seat: int) -> Dialogue:
    match = reach.match
    if not match.people:
        raise SpinnerError("Only bots are playing, and they show nobody their hands.")
    if seat not in match.people:
        seat = yield from _pick_person(match, "Who wants to see their own cards and secrets?")
    if len(match.people) > 1:
        match.note(f"{match.setup.names[seat]} looks at their own cards.")
    yield Choice(PEEK, seat, "This is what you alone may see.", [Option("done", "Done")], secret=True)


def _corrections(match: Match) -> list[Correction[Any]]:
    with match.engine_at_work():
        return [] if match.game.end else list(match.engine.corrections(match.game))


def correct(match: Match) -> Dialogue:
    if not (corrections := _corrections(match)):
        raise SpinnerError(_MOVED_ON)
    game, subjects = match.game, dict.fromkeys(correction.subject for correction in corrections)
    subject = yield from pick("What is wrong?", [(subject, "", subject) for subject in subjects])
    its = [correction for correction in corrections if correction.subject == subject]
    correction = its[0]
    if len(its) > 1:
        correction = yield from pick(f"{subject}: correct what?", [(c.label, str(c.value), c) for c in its])
    prompt = f"{subject}, {correction.label}: now {correction.value}. What should it be?"
    if isinstance(correction.value, str):
        value = yield Choice(
            MENU, ANYONE, prompt, [Option(c, c) for c in correction.choices], correction.value
        )
    else:
        value = yield Number(MENU, ANYONE, prompt, *correction.bounds, correction.value)
    if value == correction.value:
        return
    # Its `apply` holds the game as it stood, and would wipe out any move made since.
    if not (same := [c for c in _corrections(match) if replace(c, apply=correction.apply) == correction]):
        raise SpinnerError(_MOVED_ON)
    match.correct(correction if match.game is game else same[0], value)


def _deeds(match: Match) -> list[Deed[Any]]:
    with match.engine_at_work():
        return [] if match.game.end else list(match.engine.deeds(match.game))


def do_by_hand(match: Match) -> Dialogue:
    if not (deeds := _deeds(match)):
        raise SpinnerError("There is nothing to do by hand here. The table's menu has any corrections.")
    subjects = {deed.subject.id: deed.subject for deed in deeds}
    subject = yield Choice(MENU, ANYONE, "By hand: to whom?", list(subjects.values()))
    its = {deed.what.id: deed for deed in deeds if deed.subject.id == subject}
    deed = next(iter(its.values()))
    if len(its) > 1:
        deed = its[(yield Choice(MENU, ANYONE, deed.subject.label, [each.what for each in its.values()]))]
    answers = []
    for ask in deed.asks:
        answers.append((yield replace(ask, id=MENU, seat=ANYONE)))
    # As with a correction, its `apply` holds the game as it stood.
    same = next((d for d in _deeds(match) if (d.subject.id, d.what.id) == (subject, deed.what.id)), None)
    if not same or len(same.asks) != len(answers) or any(map(_refuses, same.asks, answers)):
        raise SpinnerError(_MOVED_ON)
    match.do(same, answers)


def _refuses(ask: Request, answer: object) -> str:
    return ask.refusal(answer)


def modify(match: Match, seat: int) -> Dialogue:
    throws = [thrown for thrown in match.throws if thrown.throw.modified(1)]
    if any(request.seat == seat and not isinstance(request, Roll) for request in match.requests):
        # Where each seat chooses its own throw, the others' have nothing to do with this one.
        throws = [thrown for thrown in throws if thrown.request.seat == seat] or throws
    if not throws:
        raise SpinnerError("No throw that can take a modifier is open.")
    thrown = throws[0]
    if len(throws) > 1:
        entries = [(match.setup.names[t.request.seat], str(t.throw), t) for t in throws]
        thrown = yield from pick("Whose throw?", entries)
    prompt = f"Add how much to {thrown.throw}?"
    if by := (
        yield Number(MENU, ANYONE, prompt, -20, 20, 1, lambda n: f"It becomes {thrown.throw.modified(n)}.")
    ):
        if not any((t.ticket, t.throw) == (thrown.ticket, thrown.throw) for t in match.throws):
            raise SpinnerError(_MOVED_ON)
        match.modify(thrown, by)


def concede(reach: Reach, seat: int) -> Dialogue:
    match = reach.match
    if seat not in reach.on_phones():
        seat = yield from _pick_person(match, "Who concedes?")
    entries = [("Play on", "", False), ("Concede", "", True)]
    if (yield from pick("Concede the game?", entries, seat=seat, sort=CONFIRM)) and not match.game.end:
        match.concede(seat)


def draw(reach: Reach, seat: int) -> Dialogue:
    if not reach.match.game.end and (yield from _tables_consent(reach, seat, "End the game in a draw?")):
        reach.match.agree_draw()


def rematch(reach: Reach, seat: int) -> Dialogue:
    entries = [("Play on", "", False), ("Start again", "this game stays saved", True)]
    if reach.match.game.end or (yield from pick("A rematch, set up the same way?", entries)):
        reach.start_rematch()


def _rename(saved: SavedMatch) -> Dialogue:
    saved.rename((yield Text(MENU, ANYONE, "What shall this game be called?", saved.file.name)))


def _prefer(match: Match, rules: TableRules, note: str) -> None:
    """Change a rule for this game, and offer it for the next."""
    match.change_rules(rules, note)
    preferences.remember(rules)


def _method(match: Match) -> Dialogue:
    method = yield from pick("How are throws made?", [(words, "", key) for key, words in METHODS.items()])
    _prefer(match, replace(match.rules, method=method), f"Throws from now on: {METHODS[method].lower()}.")


def _stopped_spins(match: Match) -> Dialogue:
    entries = [("Spin again", "", False), ("The app settles it", "so a stop is no second try", True)]
    settle = yield from pick("After a spin is stopped by hand:", entries)
    note = "A stopped spin is settled by the app." if settle else "A stopped spin is spun again."
    _prefer(match, replace(match.rules, settle_stopped=settle), note)


def _panels(match: Match) -> Dialogue:
    entries = [
        ("Their ranges", "the throw appears when the rotor stops", False),
        ("The dealt throws", "", True),
    ]
    show = yield from pick("Before the spin, the panels show:", entries)
    _prefer(match, replace(match.rules, show_deal=show), f"The panels show {_PANELS_SHOW[show]}.")


def seal(match: Match, sealed: bool) -> None:
    _prefer(match, replace(match.rules, sealed=sealed), _SEALED_NOTES[sealed])


def _sealed_panels(match: Match) -> Dialogue:
    entries = [
        ("In order", "from the worst to the best", False),
        ("Sealed", "a secret order: fair on any console", True),
    ]
    seal(match, (yield from pick("How do the six throws lie on the faces?", entries)))


def _luck(reach: Reach, seat: int) -> Dialogue:
    match, entries = reach.match, [("Done", "", False)]
    if match.dealer.whole and match.people and not (match.game.end or match.dealer.awaited):
        entries.append(("Mix in a word", "it changes all luck not yet made", True))
    if not (yield from pick(match.hash_line, entries)):
        return
    if seat not in reach.on_phones():
        seat = yield from _pick_person(match, "Whose word?")
    word = yield match.word_request(MENU, ANYONE)
    if match.game.end:
        raise SpinnerError(_MOVED_ON)
    if reach.consoles.flicked:  # Or a word could change a face that is about to come up.
        raise SpinnerError("The virtual console is turning. Let it stop first.")
    match.mix_in(seat, word)


def _bots_spins(match: Match) -> Dialogue:
    ours = yield from pick("Who spins for bots?", [("The app", "", False), ("A player", "", True)])
    _prefer(
        match,
        replace(match.rules, spin_for_bots=ours),
        f"{'A player' if ours else 'The app'} spins for bots.",
    )


def _own_console(match: Match, consoles: Mapping[str, str]) -> Dialogue:
    console = yield from pick("Which console?", [(key, detail, key) for key, detail in consoles.items()])
    names = dict(enumerate(match.setup.names)) | {ANYONE: "The whole table"}
    seat = yield from pick(
        f"Who spins console {console}?", [(name, "", seat) for seat, name in names.items()]
    )
    owners = {key: owner for key, owner in {**match.rules.consoles, console: seat}.items() if owner != ANYONE}
    match.change_rules(replace(match.rules, consoles=owners), f"{names[seat]} spins console {console}.")


def menu(reach: Reach, seat: int) -> Dialogue:
    match, consoles = reach.match, {key: link.via for key, link in reach.consoles.real.items()}
    rules, playing = match.rules, not match.game.end
    offered: list[tuple[object, str, str, Callable[[], Dialogue]]] = [
        (match.throws, "Add a modifier to the throw", "", lambda: modify(match, seat)),
        (
            _corrections(match),
            "Correct a number or state",
            "",
            lambda: correct(match),
        ),
        (playing, "Throws", METHODS[rules.method].lower(), lambda: _method(match)),
        (
            playing,
            "Stopped spins",
            "settled" if rules.settle_stopped else "spun again",
            lambda: _stopped_spins(match),
        ),
        (playing and rules.bots, "Who spins for bots", "", lambda: _bots_spins(match)),
        (playing and consoles, "Give a player a console", "", lambda: _own_console(match, consoles)),
        (playing and match.people, "Concede", "", lambda: concede(reach, seat)),
        (playing and match.people, "Agree a draw", "", lambda: draw(reach, seat)),
        (True, "Rematch", "", lambda: rematch(reach, seat)),
        (True, "Rename this game", "", lambda: _rename(reach.saved)),
        (_deeds(match), "Do something by hand", "damage, a save, any dice", lambda: do_by_hand(match)),
        (playing, "Panels", _PANELS_SHOW[rules.show_deal], lambda: _panels(match)),
        (playing, "Sealed panels", "on" if rules.sealed else "off", lambda: _sealed_panels(match)),
        (True, "Luck's hash", "see it, or mix in a word", lambda: _luck(reach, seat)),
    ]
    begin = yield from pick("The table is always right.", [entry[1:] for entry in offered if entry[0]])
    yield from begin()


POWERS: Mapping[Power, Callable[[Reach, int], Dialogue]] = {
    "undo": undo,
    "redo": redo,
    "modify": lambda reach, seat: modify(reach.match, seat),
    "deed": lambda reach, seat: do_by_hand(reach.match),
    "peek": peek,
    "menu": menu,
    "rematch": rematch,
}
