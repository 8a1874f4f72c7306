"""A situation on an empty mat, or at the table, to play a rule in."""

from collections import Counter

from spinner.engine import cell_name, replace
from spinner.games.dnd_miniatures import DndMiniatures, tiles
from spinner.games.dnd_miniatures.activation import Activation
from spinner.games.dnd_miniatures.rounds import LastStanding, Play
from spinner.games.dnd_miniatures.state import Skirmish
from tests.games.support import Playing

ENGINE = DndMiniatures()
CELLS = {cell_name(cell): cell for cell, _ in tiles.squares(tiles.BARE_MAT)}


class Scene(Playing):
    """Each warband is "Name square; Name square", with no squares at the table. Terrain is "#d4 ~e4"."""

    def __init__(self, *warbands, terrain="", table=False, free=False, team=()):
        entries = [(seat, each.strip()) for seat, text in enumerate(warbands) for each in text.split(";")]
        placed = [(seat, *((text, "") if table else text.rsplit(" ", 1))) for seat, text in entries]
        copies = Counter(name for _, name, _ in placed)
        cards, spells = ENGINE.library.in_play(copies)
        rows = tiles.BARE_MAT
        for corner in range(len(warbands)):
            rows = tiles.with_assembly(rows, ENGINE.library.tiles[0], corner)
        for square in terrain.split():
            rows = tiles.laid(rows, (square[0],), CELLS[square[1:]])
        game = Skirmish(
            names=("Ann", "Bob", "Cy", "Di")[: len(warbands)],
            cards=cards,
            spells=spells,
            scores=(0,) * len(warbands),
            rows=() if table else rows,
            corners=tuple(range(len(warbands))),
            round=1,
            last_round=12,
            free=free,
            team=team,
        )
        for seat, name, square in placed:
            game = game.with_figure(cards[name], seat, copies[name] > 1, cell=CELLS.get(square))
        self.engine, self.game, self.log = ENGINE, game, []

    def __getitem__(self, words):
        return next(figure for figure in self.game.figures if words in figure.name)

    def given(self, words, **changes):
        self.game = self.game.change(self[words].id, **changes)
        return self

    def begin(self, *steps):
        return self.settle(lambda log: replace(self.game, turn=None, steps=steps))

    def activate(self, words):
        return self.begin(Activation(self[words].id), LastStanding(), Play(1))

    def keyed(self):
        """The options that a key picks now, beside the throw if one is open, by their keys."""
        return {option.key: option for option in self.menu().options}

    def press(self, *keys):
        """Each is a key, or words of the name of the figure whose tag it is."""
        for key in keys:
            picked = self.keyed()[self[key].tag if key[0].isupper() else key]
            self.answer(picked.id, request=self.menu())
        return self

    def ticks(self):
        return {option.id: option.ticked for option in self.keyed().values() if option.ticked is not None}

    def by_hand(self, words, what, *answers):
        deed = next(d for d in ENGINE.deeds(self.game) if words in d.subject.label and d.what.id == what)
        assert not any(ask.refusal(answer) for ask, answer in zip(deed.asks, answers, strict=True))
        return self.settle(lambda log: deed.apply(log, *answers))

    def correct(self, subject, label, value):
        found = next(c for c in ENGINE.corrections(self.game) if (c.subject, c.label) == (subject, label))
        return self.settle(lambda log: found.apply(value))

    def to_squares(self):
        return self.choose("move") if self.request().id == "act" else self

    def move(self, square):
        return self.to_squares().answer(square)

    def option(self, id):
        return next((option for option in self.request().options if option.id == id), None)

    def labels(self):
        """Without the chance that leads an attack's."""
        return [option.label.rpartition("% ")[2] for option in self.request().options if option.listed]

    def barred(self, words):
        return next(option.detail for option in self.request().barred if words in option.label)

    def why_not(self, square):
        return self.request().why_not(CELLS[square])

    def square(self, words):
        return cell_name(self[words].cell)

    @property
    def bonus(self):
        return self.request().throw.bonus

    @property
    def ac(self):
        return int(self.request().prompt.rpartition("AC ")[2])

    @property
    def asked(self):
        return self.request().id

    def active(self, words):
        return self.game.turn is not None and self.game.turn.figure == self[words].id

    def logged(self, words):
        return any(words in line for line in self.log)


def table(*warbands, strict=False, team=()):
    """At the table, once initiative has been thrown and Ann is to play."""
    return Scene(*warbands, table=True, free=not strict, team=team).begin(Play(0))
