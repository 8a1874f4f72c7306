"""All that is asked now, by the game or in a dialogue, each under a token that lasts while it is open."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from spinner.engine import Answer, Choice, Request, Roll, Selection
from spinner.engine.requests import option_ids
from spinner.errors import SpinnerError
from spinner.hosting.commands import ANYONE
from spinner.hosting.describe import prompt_of
from spinner.hosting.dialogues import CONSENT, Dialogue
from spinner.hosting.prompts import Prompt, new_tokens
from spinner.play.match import Match
from spinner.play.throwing import OpenThrow


@dataclass(eq=False)
class Question:
    """`seat` is who must answer. One from a `dialogue` also has the seat that began it, its `owner`.

    One that is `beside_throw` is open along with its seat's throw, and may be left unanswered.
    """

    token: str
    seat: int
    request: Request
    thrown: OpenThrow | None = None
    dialogue: Dialogue | None = None
    owner: int = ANYONE
    beside_throw: bool = False

    @cached_property
    def prompt(self) -> Prompt:
        kind = self.request.id if self.dialogue else ""
        prompt = prompt_of(self.token, self.seat, self.request, self.thrown, kind)
        return replace(prompt, beside_throw=True) if self.beside_throw else prompt


class Questions:
    def __init__(self) -> None:
        self._of_the_game: dict[Hashable, Question] = {}
        self._dialogues: dict[int, Question] = {}
        self._tokens = new_tokens()

    def __iter__(self) -> Iterator[Question]:
        """The most pressing first: the latest dialogue, then choices, then throws, then what is beside them."""
        yield from reversed(self._dialogues.values())
        yield from self._of_the_game.values()

    def find(self, token: str) -> Question | None:
        return next((question for question in self if question.token == token), None)

    # The game's

    def follow(self, match: Match) -> None:
        """A question keeps its token, whatever other seats do, while it offers the same answers."""
        before, self._of_the_game = self._of_the_game, {}
        throwing = {thrown.request.seat for thrown in match.throws}
        choices = [(r, None, r.seat in throwing) for r in match.requests if not isinstance(r, Roll)]
        throws = [(thrown.request, thrown, False) for thrown in match.throws]
        for request, thrown, beside in sorted((*choices, *throws), key=lambda each: each[2]):
            key = (request.seat, request.id, _offer(request, thrown))
            question = before.get(key)
            if not (question and question.request is request and question.thrown is thrown):
                token = question.token if question else next(self._tokens)
                question = Question(token, request.seat, request, thrown, beside_throw=beside)
            self._of_the_game[key] = question

    def spend(self, answered: Question) -> None:
        """If the game asks the same again, that is a new question."""
        self._of_the_game = {key: each for key, each in self._of_the_game.items() if each is not answered}

    def spend_all(self) -> None:
        self._of_the_game = {}

    # Dialogues

    def hold_up_bots(self, on_phones: Collection[int]) -> bool:
        """A phone may have locked with its menu open, so only its consent is waited for."""
        return any(q.request.id == CONSENT or q.seat not in on_phones for q in self._dialogues.values())

    def seats_in_dialogue(self, match: Match) -> set[int]:
        """A question of consent stops the whole table. Any other is its own seats' business."""
        if any(question.request.id == CONSENT for question in self._dialogues.values()):
            return set(range(len(match.setup.names)))
        return {seat for question in self._dialogues.values() for seat in (question.owner, question.seat)}

    def begin(self, owner: int, dialogue: Dialogue) -> None:
        """It takes the place of any other that this seat began."""
        self._go_on(owner, dialogue, None)

    def answer_dialogue(self, question: Question, dialogue: Dialogue, answer: Answer) -> None:
        if refusal := question.request.refusal(answer):
            raise SpinnerError(refusal)
        del self._dialogues[question.owner]
        self._go_on(question.owner, dialogue, answer)

    def leave_dialogues(self, seat: int) -> None:
        self._dialogues = {
            owner: question
            for owner, question in self._dialogues.items()
            if seat not in (owner, question.seat)
        }

    def drop_consents(self) -> None:
        """Consent is given for the game as it stands, so a move ends the asking."""
        self._dialogues = {
            owner: question for owner, question in self._dialogues.items() if question.request.id != CONSENT
        }

    def _go_on(self, owner: int, dialogue: Dialogue, answer: Answer | None) -> None:
        try:
            request = dialogue.send(answer)
        except StopIteration:
            request = None
        self._dialogues.pop(owner, None)
        if request:
            seat = owner if request.seat == ANYONE else request.seat
            self._dialogues[owner] = Question(next(self._tokens), seat, request, None, dialogue, owner)


def _offer(request: Request, thrown: OpenThrow | None) -> Hashable:
    if thrown:
        return thrown.ticket, str(thrown.throw), thrown.method, thrown.luck.faces
    options = request.options if isinstance(request, Choice | Selection) else ()
    return type(request).__name__, tuple(option_ids(options))
