"""Situations at the table, set up in a line."""

from spinner.engine import Log
from spinner.engine.plain import view_lines
from spinner.games.invasion_earth import InvasionEarth
from tests.games.support import Playing

UNIT, DALEKS = 0, 1


class Scene(Playing):
    """At a strict table it picks the only figure or enemy that is left, and ends a turn once all have acted."""

    def answer(self, answer, seat=None, request=None):
        super().answer(answer, seat, request)
        if self.game.strict and not self.game.end and self.request().id == "figure":
            left = [f"f{who}" for who in self.game.waiting()] or ["end"]
            return self if left[1:] else self.answer(left[0])
        if (
            self.game.strict
            and not self.game.end
            and (answer == "fire" or self.request().id in ("attack", "contact"))
        ):
            return self if self.offered()[2:] else self.answer(self.offered()[0])
        return self

    def choose(self, wanted, seat=None):
        options = self.menu().options
        found = [o for o in options if o.id == wanted] + [
            o for o in options if wanted.lower() in o.label.lower()
        ]
        assert found, f"{wanted!r} is not among {self.labels()}"
        return self.answer(found[0].id, request=self.menu())

    def press(self, *keys):
        for key in keys:
            (option,) = (option for option in self.menu().options if option.key == key)
            self.answer(option.id, request=self.menu())
        return self

    def correct(self, subject, label, value):
        [found] = (c for c in self.engine.corrections(self.game) if (c.subject, c.label) == (subject, label))
        return Scene(self.engine, found.apply(value))

    def deed(self, subject, what, *answers):
        [found] = (d for d in self.engine.deeds(self.game) if (d.subject.label, d.what.id) == (subject, what))
        return self.settle(lambda log: found.apply(log, *answers))

    def ticked(self):
        return [option.label for option in self.menu().options if option.ticked]

    def shown(self):
        return "\n".join(view_lines(self.engine.view(self.game, None)))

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
            self.choose("end")
            if not self.game.end and self.request().id == "overwatch":
                self.answer("no" if "no" in self.offered() else ())
        else:
            self.then("nothing", "no")
        assert self.game.end or self.game.side != side
        return self

    def damage(self, die):
        assert self.request().id == "damage"
        return self.answer(die - 1)

    def offered(self):
        return [option.id for option in self.menu().options]

    def labels(self):
        return [option.label for option in self.menu().options]

    def barred(self):
        return {option.label: option.detail for option in self.menu().barred}

    def modifier(self):
        return self.request().throw.bonus

    def chance(self, verdict):
        return self.odds().get(verdict, 0)


def scene(unit, daleks, first=UNIT, engine=None, **options):
    """Both forces in the open, at the start of the first side's turn. The table is strict unless told."""
    options = {"strict": True, "spin-each": True, "points": 100} | options
    table = Scene.start(engine or InvasionEarth(), forces=(tuple(unit), tuple(daleks)), **options)
    return (table.tick().tick() if options["strict"] else table).throw(1 if first else 6)


def free(unit, daleks, first=UNIT, engine=None, **options):
    """As a table has it by default. The tags run a, d, e, f, i, j."""
    return scene(unit, daleks, first, engine, **{"strict": False, "spin-each": False} | options)


def house_rules(folder, text):
    """The engine with a player's own data file."""
    (folder / "house-rules.toml").write_text(text, encoding="utf-8")
    return InvasionEarth(folder)
