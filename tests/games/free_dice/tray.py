from spinner.engine import Choice, Roll, Text
from spinner.engine.plain import view_lines
from spinner.games.free_dice import FreeDice
from tests.games.support import Playing

ENGINE = FreeDice()


class Rolling(Playing):
    """A seat has several requests open at once, so each move finds the one of its kind."""

    kind = object

    def request(self, seat=None):
        return self.asked(self.kind, seat)

    def asked(self, kind, seat=None):
        return next(
            r for r in self.engine.requests(self.game) if isinstance(r, kind) and seat in (None, r.seat)
        )

    def _using(self, kind, move, *arguments, seat):
        self.kind = kind
        move(*arguments, seat=seat)
        self.kind = object
        return self

    def type(self, text, seat=None):
        return self._using(Text, self.answer, text, seat=seat)

    def choose(self, wanted, seat=None):
        return self._using(Choice, super().choose, wanted, seat=seat)

    def throw(self, *dice, seat=None):
        return self._using(Roll, super().throw, *dice, seat=seat)

    def open_throws(self):
        return [(r.seat, str(r.throw)) for r in self.engine.requests(self.game) if isinstance(r, Roll)]

    def favourites(self):
        return {favourite.name: favourite.notation for favourite in self.game.favourites}

    def seen(self):
        return "\n".join(view_lines(self.engine.view(self.game, None)))


def alone(engine=ENGINE):
    return Rolling.start(engine, ["Ann"])
