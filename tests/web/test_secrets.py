"""No byte that a page is sent depends on what is hidden from it.

Two tables are played side by side. They differ in all that one seat cannot know: hands, decks, dealt throws, and the
others' secret choices, hints and menus. The clock and the names' random part are held still, and nothing else.
"""

from dataclasses import dataclass
from datetime import datetime
from random import Random
from types import SimpleNamespace

import pytest

from spinner.engine import Choice, Option, Step, put, replace
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.engine.conformance import random_play
from spinner.hosting.commands import Back, Reply, Use
from spinner.hosting.consoles import Sources
from spinner.hosting.events import Hinted
from spinner.hosting.host import MatchHost
from spinner.play.match import Match
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import TableRules
from spinner.play.timeline import Moment, Timeline
from spinner.web.links import Links
from spinner.web.room import Room
from tests.games.variants import VARIANTS, set_up
from tests.play.duel import Duel, PickDie, State, Strike


@pytest.fixture(autouse=True)
def held_still(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "run")
    monkeypatch.setattr("spinner.web.chronicle.time", SimpleNamespace(time_ns=lambda: 0))
    monkeypatch.setattr("spinner.web.chronicle.datetime", SimpleNamespace(now=lambda: datetime(2030, 1, 1)))
    monkeypatch.setattr("spinner.storage.write_atomically", lambda *arguments, **options: None)


class Wire(list):
    def put(self, text, slot=""):
        self.append(text)


class World:
    """`sent` has all that went to one seat's link, or with no seat to the table's and the events'."""

    def __init__(self, engine, setup, game, seat, seed, **rules):
        self.match = Match(engine, setup, TableRules(**rules), Timeline([Moment(game)], []), rng=Random(seed))
        self.seat, self.rng, self.sent = seat, Random(seed), Wire()
        self.host = MatchHost(Sources())
        self.host.open(SavedMatch(self.match, SimpleNamespace(name="Friday", fault="")))
        links = Links(pytest.fail)
        links.close()
        room = Room(self.host, links)
        if seat is None:
            room.join("table", links.kept.table, self.sent)
            room.join("events", links.kept.events, self.sent)
        else:
            room.join("seat", links.kept.seats[seat].token, self.sent)

    def reply(self, seat, *answers):
        for answer in answers:
            self.host.send(Reply(seat, self.host.prompts([seat])[0].token, answer))

    def fidget(self):
        """The others take a hint, and open and close their menus."""
        for other in set(self.match.people) - {self.seat}:
            self.host.journal.add(Hinted("run-1", "this", "It is best."), other)
            self.host.send(Use(other, "menu", 0))
            self.host.send(Back(other))

    def answer_in_secret(self):
        """Another seat makes a secret choice, if there is one that leaves something still to be chosen."""
        asked = [each for each in self.match.requests if each.secret]
        theirs = next((each for each in asked if each.seat != self.seat), None)
        if theirs and len({each.seat for each in asked}) > 1:
            self.reply(theirs.seat, random_answer(theirs, self.rng))
            return True
        return False


def moments_of(engine, setup):
    """A few from all over a game, and a few more with a secret open."""
    games = [game for (game, *_), _ in zip(random_play(engine, setup, 1), range(150), strict=False)]
    games = [game for game in games if not any(isinstance(each, CHANCE) for each in engine.requests(game))]
    secret = [game for game in games if any(request.secret for request in engine.requests(game))]
    return games[:: len(games) // 3 + 1] + secret[:: len(secret) // 6 + 1]


@pytest.mark.parametrize("variant", VARIANTS)
def test_in_every_game(variant):
    engine, setup = set_up(variant)
    for game in moments_of(engine, setup):
        for seat in (None, *range(len(setup.names))):
            one = World(engine, setup, game, seat, seed=1)
            other = World(engine, setup, engine.guess(game, seat, Random(2)), seat, seed=2)
            other.fidget()
            assert one.answer_in_secret() == other.answer_in_secret()
            assert one.sent == other.sent != []


@dataclass(frozen=True)
class Ponder(Step[State]):
    """Each seat may change its mind in secret, as often as it likes."""

    tag = "ponder"

    def requests(self, game):
        options = [Option("again", "Think again"), Option("sword", "Sword")]
        return [Choice(f"p{s}", s, "Well?", options, secret=True) for s in (0, 1) if not game.picks[s]]

    def answer(self, game, request, answer, log):
        return replace(game, picks=put(game.picks, request.seat, answer * (answer != "again"))).push(self)


@pytest.mark.parametrize("seat", [0, None])
def test_no_token_edition_or_id_counts_anothers_secret_moves(seat):
    sent = []
    for changes_of_mind in (1, 5):
        game = State(names=("Ann", "Bob")).push(Ponder(), PickDie(), Strike())
        world = World(Duel(), agree(Duel(), game.names), game, seat, seed=changes_of_mind)
        world.reply(1, *["again"] * changes_of_mind, "sword")
        world.reply(0, "sword", "20")
        sent.append(world.sent)
    assert sent[0] == sent[1] and "Strike" in sent[0][-1]


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize("die", ["20", "6", "0"])
def test_nothing_of_a_sealed_throw_is_sent_before_its_spin(seat, die):
    game, sent = State(names=("Ann", "Bob")).push(PickDie(), Strike()), []
    for seed in (1, 2):
        world = World(Duel(), agree(Duel(), game.names), game, seat, seed, sealed=True, show_deal=True)
        world.reply(0, die)
        world.host.send(Use(0, "modify", 0))
        world.reply(0, "1", 2)
        sent.append(world.sent)
    assert sent[0] == sent[1] and "adds +2" in sent[0][-1]


def test_the_comparison_sees_a_secret_that_is_sent():
    engine, setup = set_up("universe")
    game = moments_of(engine, setup)[-1]
    redrawn_for_bob = engine.guess(game, 1, Random(2))
    assert World(engine, setup, game, 0, 1).sent != World(engine, setup, redrawn_for_bob, 0, 1).sent
