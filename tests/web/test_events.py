"""The stream of public events."""

import pytest

from spinner.device.events import Void
from spinner.hosting.events import Thrown
from spinner.hosting.prompts import Panel
from spinner.web import feed
from spinner.web.outbox import RENEWED
from tests.hosting.table import ANN, Table, at_the_throws
from tests.ui.screen import game_of
from tests.web.phones import read_events, shared
from tests.web.test_links import restarted


def kinds(events):
    return [event["event"] for event in events]


async def test_a_reader_is_told_how_things_stand_and_then_each_event_with_the_next_id():
    async with shared(at_the_throws("6")) as net, net.session.get(net.url("events")) as stream:
        assert stream.content_type == "text/event-stream"
        [hello] = await read_events(stream, "hello")
        assert (hello["game"], hello["players"], hello["headline"]) == ("Duel", ["Ann", "Bob"], "The duel")
        net.table.hear(Void("console", "weak", "Flick harder.", 101))
        net.table.spin("console", 4, began=101)
        net.table.spin("console", 1, began=101)
        events = await read_events(stream, "score")
    assert kinds(events) == ["void", "log", "spin", "log", "result", "spin", "log", "log", "result", "score"]
    assert [(each["version"], each["id"] - hello["id"]) for each in events] == [(1, n) for n in range(1, 11)]
    result = {key: events[4][key] for key in ("seat", "player", "face", "throw", "verdict", "text")}
    assert result == {
        "seat": 0,
        "player": "Ann",
        "face": 4,
        "throw": "6",
        "verdict": "miss",
        "text": "6, miss",
    }
    assert events[-1]["end"] == {"winners": [ANN], "text": "The duel is over."}


async def test_a_reader_resumes_with_just_what_it_missed():
    async with shared(at_the_throws()) as net:
        [hello] = await net.events_until("hello")
        net.table.spin("console", 4, began=101)
        missed = await net.events_until("result", hello["id"])
        assert kinds(missed) == ["spin", "log", "result"]
        async with net.session.get(net.url("events"), params={"after": missed[0]["id"]}) as stream:
            assert await read_events(stream, "result") == missed[1:]
        assert await net.status_of("events", headers={"Last-Event-ID": "soon"}) == 400


async def test_a_reader_that_missed_more_than_is_kept_is_told_of_the_gap(monkeypatch):
    monkeypatch.setattr(feed, "EVENTS_KEPT", 2)
    async with shared(at_the_throws()) as net:
        [hello] = await net.events_until("hello")
        net.table.spin("console", 4, began=101)
        assert kinds(await net.events_until("hello", hello["id"])) == ["gap", "log", "result", "hello"]


async def test_ids_go_on_rising_after_a_restart_and_an_old_one_gets_all_that_is_new():
    async with shared(at_the_throws()) as net:
        net.table.spin("console", 4, began=101)
        [hello] = await net.events_until("hello")
    async with shared(restarted(net.table)) as net:
        net.table.spin("console", 4, began=101)
        gap, spin, *_ = await net.events_until("hello", hello["id"])
        assert (gap["event"], spin["event"], hello["id"] < gap["id"] < spin["id"]) == ("gap", "spin", True)


async def test_renewing_a_public_link_ends_its_readers_and_no_others():
    async with shared() as net, net.session.get(old := net.url("events")) as stream:
        television, (*_, table, _, events) = await net.phone("table"), net.sharing.links()
        await read_events(stream, "hello")
        net.sharing.renew(events)
        assert (await stream.read(), await net.status_of(old), await net.status_of(table.url)) == (
            b"",
            404,
            200,
        )
        net.sharing.renew(table)
        assert await television.closed_with() == RENEWED


async def test_an_undo_and_another_game_are_events():
    async with shared(Table("sword")) as net:
        [hello] = await net.events_until("hello")
        net.table.use(ANN, "undo")
        net.host.open(game_of("dice", ("Cy",)))
        undo, game = await net.events_until("game", hello["id"])
        assert (undo["event"], game["game"], game["players"]) == ("undo", "Dice", ["Cy"])


async def test_a_game_without_meters_has_the_scores_in_its_panels_titles():
    async with shared(Table(saved=game_of("micro-universe", ("Ann", "B: b")))) as net:
        [hello] = await net.events_until("hello")
    scores = [(each["seat"], each["label"], each["text"], each["value"]) for each in hello["scores"]]
    assert scores == [(0, "Ann", "100 points", None), (1, "B: b", "100 points", None)]


@pytest.mark.parametrize(
    ("face", "caption", "dice", "dealt", "words"),
    [
        (4, "4", "4", False, "Ann spun 4"),
        (4, "3", "4 - 1", False, "Ann spun 4 - 1"),
        (6, "27", "19 + 8", True, "Ann spun 6, for 19 + 8"),
        (4, "2", "[8 7 6] 3 v [6] 5", True, "Ann spun 4, for [8 7 6] 3 against [6] 5"),
        (None, "17", "", False, "Ann threw 17"),
    ],
)
def test_a_results_detail_says_the_spin_and_the_dice(face, caption, dice, dealt, words):
    panels = (Panel(caption, "hit"),) * 6 * dealt
    assert Thrown(ANN, face, caption, "hit", dice, panels).words("Ann") == words
