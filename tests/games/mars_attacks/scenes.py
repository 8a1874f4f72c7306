"""Situations to test on: a few models on a bare mat, or at the table."""

from spinner.dice import Outcome
from spinner.engine import Log, Roll, replace
from spinner.engine.agree import agree
from spinner.engine.plain import view_lines
from spinner.games.common import grid
from spinner.games.mars_attacks import MarsAttacks
from spinner.games.mars_attacks.board import Board
from spinner.games.mars_attacks.library import Library, squares
from spinner.games.mars_attacks.movement import place
from spinner.games.mars_attacks.open_attack import OpenAttack
from spinner.games.mars_attacks.rounds import FreePlay, Turn
from spinner.games.mars_attacks.squares import name_of
from spinner.games.mars_attacks.state import Counter, Model, Models
from spinner.games.mars_attacks.stats import SIDES
from spinner.games.mars_attacks.tags import numbered, tag
from tests.games.support import Playing

ENGINE = MarsAttacks()
LIBRARY = Library(ENGINE.data)
MARS, EARTH = 0, 1


def cell(name):
    return squares(name, (16, 16))[0]


def edges(text):
    return frozenset(grid.edge(*map(cell, word.split("|"))) for word in text.split())


class Scene(Playing):
    def find(self, kind, nth=0):
        return [who for who, model in enumerate(self.game.models.all) if model.kind == kind][nth]

    def model(self, kind, nth=0):
        return self.game[self.find(kind, nth)]

    def where(self, kind, nth=0):
        return name_of(self.model(kind, nth).cell)

    def again(self, game):
        self.game = game
        return self

    def given(self, kind, nth=0, **changes):
        return self.again(self.game.change(self.find(kind, nth), **changes))

    def holding(self, seat, *cards):
        return self.again(self.game.change_player(seat, hand=cards))

    def choose(self, wanted, seat=None):
        """A side's only model activates itself, which stands for choosing it."""
        if not self.engine.requests(self.game):
            self.game = self.engine.settle(self.game, Log())
        request = self.request(seat)
        if request.id == "act" and self.game[self.game.active].title.startswith(wanted):
            return self
        return super().choose(wanted, seat)

    def labels(self):
        return [option.label for option in self.request().options]

    def offers(self, words):
        return any(words in label for label in self.labels())

    def moves(self):
        return {option.id for option in self.request().options if option.area and option.id != "advance"}

    def pools(self):
        """The attacker's dice and the defender's."""
        step = self.game.steps[0]
        if isinstance(step, OpenAttack):
            attempt, _ = step.attempt(self.game)
            step = attempt.contest(self.game.change(attempt.who, rattled=False))
        assert str(step.attack.pool) in str(self.request().throw)
        return [str(step.attack.pool), str(step.defence.pool)]

    def press(self, *keys):
        """Each is a key, or a kind of model for its tag."""
        for key in keys:
            self.game = self.engine.settle(self.game, Log())
            if key in self.game.profiles:
                key = tag(self.game, self.find(key))
            [option] = [each for each in self.menu().options if each.key == key]
            self.answer(option.id, request=self.menu())
        return self

    def ticks(self):
        return {option.label: option.ticked for option in self.menu().options if option.ticked is not None}

    def spin(self, attack, defence, nerve=()):
        """The dice of a whole test."""
        return self.throw(*nerve, *defence, *attack)

    def do(self, name, what, *answers):
        deed = next(
            d for d in self.engine.deeds(self.game) if d.subject.label.startswith(name) and d.what.id == what
        )
        return self.settle(lambda log: deed.apply(log, *answers))

    def successes(self, *counts):
        """Answer the open throws in order, the attacker's first."""
        for count in counts:
            assert isinstance(self.request(), Roll), self.request()
            self.answer(Outcome(count, count, ()))
        return self

    def correct(self, subject, label, value):
        [found] = [
            each
            for each in self.engine.corrections(self.game)
            if each.subject.startswith(subject) and each.label == label
        ]
        return type(self)(self.engine, found.apply(value))


def scene(models, *, turn=MARS, walls="", barricades="", rubble="", counters=(), profiles=(), **options):
    """`models` reads "Grunt a1, Eva c3", with no squares at the table. The game is a scenario unless told."""
    options = {"scenario": "scenario-3", "spins": "each"} | options
    game = ENGINE.create(agree(ENGINE, (), options))
    known = LIBRARY.profiles | {profile.name: profile for profile in profiles}
    on_board = game.terms.on_board
    listed = [entry.rsplit(" ", 1) if on_board else [entry, ""] for entry in models.split(", ")]
    listed.sort(key=lambda entry: SIDES.index(known[entry[0]].side))
    fielded = [Model(kind, SIDES.index(known[kind].side), known[kind].heroics) for kind, _ in listed]
    scenery = edges(walls), edges(barricades), frozenset(squares(rubble, (8, 8)))
    game = replace(
        game,
        profiles=known,
        board=Board(game.board.width, game.board.height, *scenery),
        models=Models(tuple(fielded) if on_board else numbered(fielded, known)),
        counters=tuple(Counter(seat, cell(name)) for seat, name in counters) if on_board else game.counters,
        discards=(),
        round=1,
        steps=(Turn(turn) if game.terms.strict else FreePlay(),),
    )
    for who, (_, square) in enumerate(listed):
        game = place(game, who, cell(square)) if on_board else game
    scene = Scene.__new__(Scene)
    scene.engine, scene.game, scene.log = ENGINE, game, []
    return scene


def table(models, **more):
    return scene(models, play="table", **more)


def shown(scene):
    return "\n".join(view_lines(ENGINE.view(scene.game, None)))
