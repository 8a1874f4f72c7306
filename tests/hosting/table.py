"""A match host with the duel on it, played from the seats or from one shared screen."""

import time

from spinner.device.events import Result
from spinner.engine.agree import agree
from spinner.engine.plain import view_lines
from spinner.hosting.commands import Reply, Use
from spinner.hosting.consoles import Sources
from spinner.hosting.events import Spun
from spinner.hosting.host import MatchHost
from spinner.hosting.shared_screen import SharedScreen
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import TableRules
from tests.play.duel import Duel, choose

ANN, BOB = 0, 1


class Table:
    """The clock stands at `time`, 100 at first."""

    def __init__(self, *answers, saved=None, time=100.0, **rules):
        self.time = time
        saved = saved or SavedMatch.start(Duel(), agree(Duel(), ("Ann", "Bob")), TableRules(**rules))
        choose(saved.match, *answers)
        self.host = MatchHost(Sources(), clock=lambda: self.time)
        self.host.open(saved)
        self.screen = SharedScreen(self.host)
        self.screen.update()

    @property
    def match(self):
        return self.host._hosted.saved.match

    @property
    def game(self):
        return self.match.game

    def events(self, kind, seats=()):
        return [entry.event for entry in self.host.journal.after(0, seats) if isinstance(entry.event, kind)]

    def hear(self, event):
        self.host.post(event)
        self.host.work()
        self.screen.update()

    def spin(self, console, face, began):
        """Why the spin was idle, or nothing if it counted."""
        self.hear(Result(console, face, 0, began))
        return self.events(Spun)[-1].idle

    def let_bots_move(self):
        while self.host.busy:
            time.sleep(0.001)
            self.host.work()
        self.screen.update()

    # From a seat with a screen of its own

    def prompt(self, seat):
        return self.host.prompts([seat])[0]

    def reply(self, seat, *labels):
        for label in labels:
            prompt = self.prompt(seat)
            self.host.send(Reply(seat, prompt.token, _answer(prompt, label)))

    def use(self, seat, power):
        self.host.send(Use(seat, power, self.host.status.edition))

    # At the shared screen

    def press(self, action, *arguments):
        try:
            getattr(self.screen, action)(*arguments)
        finally:
            self.screen.update()

    def say(self, *labels):
        for label in labels:
            self.press("reply", _answer(self.screen.prompt, label))

    def menu(self, *labels):
        self.press("use", "menu")
        self.say(*labels)

    @property
    def shown(self):
        return " ".join(view_lines(self.screen.view()))


def _answer(prompt, label):
    return next(o.id for o in prompt.options if o.label.startswith(label)) if prompt.options else label


def at_the_throws(die="20", **rules):
    return Table("sword", "axe", die, **rules)
