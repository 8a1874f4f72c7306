"""Situations at the table, set up in a line."""

from spinner.dice import odds
from spinner.engine import Log
from spinner.games.invasion_earth import InvasionEarth
from tests.games.support import Playing

UNIT, DALEKS = 0, 1


class Scene(Playing):
    def index(self, name):
        return next(who for who, figure in enumerate(self.game.figures) if figure.name == name)

    def __getitem__(self, name):
        return self.game[self.index(name)]

    def given(self, name, **changes):
        self.game = self.engine.settle(self.game.change(self.index(name), **changes), Log())
        return self

    def contact(self, one, other):
        self.game = self.game.engage(self.index(one), self.index(other))
        return self

    def touching(self, name):
        return [self.game[who].name for who in self.game.touching(self.index(name))]

    def then(self, *answers):
        for answer in answers:
            self.choose(answer)
        return self

    def act(self, name, *answers):
        if self.request().id == "figure":
            self.choose(f"f{self.index(name)}")
        assert self.game.acting == self.index(name)
        return self.then(*answers)

    def end_turn(self):
        """The figures that are left do nothing, and take no counter."""
        side = self.game.side
        if self.request().id == "figure":
            self.choose("end").tick()
        else:
            self.then("nothing", "no")
        assert self.game.end or self.game.side != side
        return self

    def damage(self, die):
        assert self.request().id == "damage"
        return self.answer(die - 1)

    def offered(self):
        return [option.id for option in self.request().options]

    def labels(self):
        return [option.label for option in self.request().options]

    def barred(self):
        return {option.label: option.detail for option in self.request().barred}

    def modifier(self):
        return self.request().throw.bonus

    def chance(self, verdict):
        return odds(self.request().throw, self.request().judge).get(verdict, 0)


def scene(unit, daleks, first=UNIT, engine=None, **options):
    """Both forces in the open, at the start of the first side's turn."""
    table = Scene.start(engine or InvasionEarth(), forces=(tuple(unit), tuple(daleks)), points=100, **options)
    return table.tick().tick().throw(1 if first else 6)


def house_rules(folder, text):
    """The engine with a player's own data file."""
    (folder / "house-rules.toml").write_text(text, encoding="utf-8")
    return InvasionEarth(folder)
