"""The class that a game subclasses and names in the entry-point group `console_spinner.engines`."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic

from spinner.engine import codec
from spinner.engine.bots import Advice, Bot
from spinner.engine.card_form import CardForm
from spinner.engine.checks import require
from spinner.engine.data import DataFiles
from spinner.engine.references import check_references
from spinner.engine.requests import Answer, Choice, Number, Option, Request, Text
from spinner.engine.setup import Force, Options, Price, Setting, Setup, Unit
from spinner.engine.state import G, Game, Log
from spinner.engine.view import View
from spinner.errors import SpinnerError

INTERFACE_VERSION = 1
MOST_UNASKED = 20_000
"""The steps that may run between two requests. More are taken for an endless loop."""


@dataclass(frozen=True)
class Correction(Generic[G]):
    """Something that the table can overrule: a number within `bounds`, or one of `choices`.

    `subject` groups corrections ("Dalek 2") and `label` names this one ("hit points").
    """

    subject: str
    label: str
    value: int | str
    apply: Callable[[Any], G]
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 999)


@dataclass(frozen=True)
class Deed(Generic[G]):
    """Something that the players do by hand, at any time. Unlike after a `Correction`, the rules follow on.

    They pick the `subject` and `what` is done to it, and answer the `asks`, whose ids and seats are not used.
    `apply(log, *answers)` gives the next state, with any steps that follow pushed.
    """

    subject: Option
    what: Option
    apply: Callable[..., G]
    asks: tuple[Choice | Number | Text, ...] = ()


class Engine(ABC, Generic[G]):
    """The rules of one game. It has no randomness, and reads files only through `data`, before play begins."""

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    """One line for the game picker."""
    credit: ClassVar[str] = ""
    guide: ClassVar[str] = ""
    """How to play, in a screen of plain text for the help page."""
    state_type: type[G]
    seats: ClassVar[tuple[str, ...]] = ("Player 1", "Player 2")
    """The default name of each seat that the game can have."""
    least_seats: ClassVar[int] = 2
    interface: ClassVar[int] = INTERFACE_VERSION
    save_version: ClassVar[int] = 1
    migrations: ClassVar[Mapping[int, Callable[[Any], Any]]] = {}
    """`migrations[n]` turns a saved state of version n into version n + 1."""
    search_steps: ClassVar[int] = 300
    """The steps that `strong` looks ahead for one move of a simulation. Keep them well within a second."""
    search_turns: ClassVar[int] = 2
    """The log headings that `strong` plays on through before it trusts `evaluate`. With 1, its flaws count most."""
    habits: ClassVar[tuple[str, ...]] = ()
    """Option ids that `spinner balance` tries out, each with a player who picks it whenever it is offered."""

    def __init__(self, overrides: Path | None = None) -> None:
        """`overrides` is the folder with the player's own data files."""
        self.data = DataFiles(_package_of(type(self)), overrides)
        self._asked: tuple[G | None, Sequence[Request]] = (None, ())

    # Before the game

    def settings(self) -> Sequence[Setting]:
        return ()

    def roster(self, options: Options) -> Sequence[Unit]:
        """What forces are built from; empty in a game that has none, or whose options fix them."""
        return ()

    def card_form(self, options: Options) -> CardForm[Any] | None:
        """The roster's cards as text, so that players can add their own by a form or from a spreadsheet."""
        return None

    def limit(self, options: Options) -> int:
        """The most points that a force may cost."""
        return 100

    def price(self, force: Force, options: Options, limit: int, seat: int | None = None) -> Price:
        """Price and check a force of roster names, for one seat or for any."""
        raise NotImplementedError

    def default_force(self, seat: int, options: Options) -> Force:
        """A legal ready-made force, evenly matched with the other seats'."""
        return ()

    @abstractmethod
    def create(self, setup: Setup) -> G:
        """The state at the very start, with its first steps pushed. The setup has been checked."""

    # During the game

    @abstractmethod
    def view(self, game: G, seat: int | None) -> View:
        """What one seat may see; for None, what the whole table may."""

    def corrections(self, game: G) -> Sequence[Correction[G]]:
        """The numbers and states that the table can overrule. None may show a secret."""
        return ()

    def deeds(self, game: G) -> Sequence[Deed[G]]:
        """What the players may do by hand, such as damage from a rule that the engine does not know."""
        return ()

    def concede(self, game: G, seat: int, log: Log) -> G:
        """Override this in a game that goes on for the seats that are left."""
        others = tuple(other for other in range(len(game.names)) if other != seat)
        return game.finish(others, f"{game.names[seat]} concedes.")

    def requests(self, game: G) -> Sequence[Request]:
        """What is open now; nothing once `game.end` is set."""
        asked, requests = self._asked
        if asked is not game:
            requests = game.steps[0].requests(game) if game.steps else ()
            self._asked = (game, requests)
        return requests

    def start(self, setup: Setup) -> tuple[G, Log]:
        log = Log()
        return self.settle(self.create(setup), log), log

    def apply(self, game: G, request: Request, answer: Answer) -> tuple[G, Log]:
        """The next state and its events. The caller has checked the answer with `request.refusal`."""
        log, steps = Log(), game.steps
        return self.settle(steps[0].answer(game.with_steps(steps[1:]), request, answer, log), log), log

    def settle(self, game: G, log: Log) -> G:
        """Run steps until one has a request or the game ends."""
        unasked = 0
        while game.end is None:
            if not (steps := game.steps) or unasked == MOST_UNASKED:
                raise _stuck(self.name, game)
            if requests := steps[0].requests(game):
                self._asked = (game, requests)
                return game
            game = steps[0].run(game.with_steps(steps[1:]), log)
            unasked += 1
        log.result(game.end.text)
        return game.with_steps(())

    def save(self, game: G) -> Any:
        return codec.encode(game)

    def load(self, saved: Any, version: int) -> G:
        """Raises ValueError for a state that is damaged, or whose parts do not agree."""
        try:
            for older in range(version, self.save_version):
                saved = self.migrations[older](saved)
            game = codec.decode(self.state_type, saved)
            require(0 < len(game.names) <= len(self.seats), "it has the wrong number of players")
            require(game.end or game.steps or self.requests(game), "it has neither an end nor a next step")
            check_references(game)
            self.check_loaded(game)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError(f"its parts do not agree: {error!r:.80}") from error
        return game

    def check_loaded(self, game: G) -> None:
        """`require` all that the rules take for granted of a state, beyond what its types say."""
        return

    # For opponents

    def allows_bots(self, options: Options) -> bool:
        """False when the table holds the positions, which a bot cannot see."""
        return True

    def bots(self) -> Mapping[str, type[Bot[G]]]:
        """This game's own opponents, by lower-case name. One called "strong" also gives the hints."""
        return {}

    def guess(self, game: G, seat: int | None, rng: Random) -> G:
        """`game` with all that `seat` cannot see drawn anew. A game with secrets must override this.

        The result may depend only on `rng` and on what the seat knows: sort a hidden deck before shuffling it.
        Bots are only ever given a guess.
        """
        return game

    def quick(self, game: G, request: Request, rng: Random) -> Advice | None:
        """A sensible answer to a player's request, with its reason; None leaves it to chance."""
        return None

    def explain(self, game: G, request: Request, answer: Answer) -> str:
        """A hint for whichever answer the search picks: its odds and stakes, in at most 120 characters.

        `game` is a guess, so say nothing of what is hidden. Without this, `quick`'s reason or the option's words serve.
        """
        return ""

    def evaluate(self, game: G, seat: int) -> float | None:
        """How well an unfinished game stands for a seat, from 0 to 1. With None, a search plays to the end."""
        return None

    def traits(self, unit: str) -> Mapping[str, int]:
        """How much a unit of the roster has of each stat or ability that `spinner balance` should price."""
        return {}


def _stuck(name: str, game: Game) -> SpinnerError:
    cause = f"{MOST_UNASKED:,} steps in a row asked nothing" if game.steps else "it has no next step"
    return SpinnerError(f"{name} cannot go on: {cause}. Check its data files, or tell its author.")


def _package_of(kind: type) -> str:
    """The package whose `data` folder an engine reads: that of the module that defines it."""
    return sys.modules[kind.__module__].__package__ or kind.__module__
