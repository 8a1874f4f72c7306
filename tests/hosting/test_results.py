"""What leaves the host before a spin and after it."""

import json
import os
import sys
import time
from dataclasses import replace

import pytest

from spinner.cli.main import main
from spinner.device.events import Void
from spinner.engine.codec import encode
from spinner.hosting.events import Announced
from spinner.hosting.speech import Speaker, spoken
from spinner.play import saves
from tests.hosting.table import ANN, BOB, at_the_throws
from tests.play.duel import Strike


def test_no_dealt_throw_leaves_the_host_before_the_spin():
    sent = set()
    for _ in range(5):
        prompt = at_the_throws().prompt(ANN)
        sent.add(json.dumps(encode(replace(prompt, token=""))))
    assert len(sent) == 1


def test_showing_the_deal_is_a_tables_choice():
    table = at_the_throws()
    table.menu("Panels", "The dealt")
    dealt = [str(panel.value) for panel in table.match.throws[0].panels]
    assert [panel.caption for panel in table.prompt(ANN).throw.panels] == dealt
    assert table.match.undo_reveals()


def test_a_games_own_words_are_announced_in_place_of_the_bare_throw(monkeypatch):
    answer = Strike.answer

    def in_words(step, game, request, outcome, log):
        log.announce(f"A blow of {outcome.value}")
        return answer(step, game, request, outcome, log)

    monkeypatch.setattr(Strike, "answer", in_words)
    table = at_the_throws("6")
    table.spin("A", 5, 101)
    table.spin("A", 1, 101)
    assert table.events(Announced) == [Announced("A blow of 7"), Announced("Victory for Ann!")]


def test_a_person_spins_a_throw_that_is_for_the_table_even_on_their_own_console(monkeypatch):
    requests = Strike.requests
    monkeypatch.setattr(
        Strike, "requests", lambda *given: [replace(each, for_the_table=True) for each in requests(*given)]
    )
    table = at_the_throws("6", bots={ANN: "quick"}, consoles={"B": BOB})
    table.let_bots_move()
    assert table.game.totals == (None, None)
    table.spin("B", 2, 101)
    assert table.game.totals == (4, None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dalek Sec wins, 8 to 7", "Dalek Sec wins, 8 to 7"),
        ("-3, fair", "minus 3, fair"),
        ("--file=/etc/x [[volm 0]] <a> $(b)", "minus -file etc x volm 0 a b"),
    ],
)
def test_only_words_are_spoken(text, words):
    assert spoken(text) == words


def test_each_result_is_one_argument_of_the_voice(tmp_path):
    heard = tmp_path / "heard"
    voice = [sys.executable, "-c", f"import sys; print(sys.argv[1:], file=open({str(heard)!r}, 'a'))"]
    table = at_the_throws("6")
    table.host.journal.listeners.append(Speaker(voice))
    for lines, act in enumerate(
        (lambda: table.spin("A", 5, 101), lambda: table.hear(Void("A", "weak", "Harder.", 101))), 1
    ):
        act()
        deadline = time.monotonic() + 60
        while not (heard.exists() and heard.read_text().count("\n") == lines) and time.monotonic() < deadline:
            time.sleep(0.01)
    assert heard.read_text().splitlines() == ["['7, miss']", "['Void. Harder.']"]


def test_speak_with_no_voice_says_so_and_starts_nothing(monkeypatch, capsys):
    monkeypatch.setenv("PATH", os.devnull)
    assert main(["play", "dice", "--plain", "--no-scan", "--speak"]) == 1
    assert "found no voice" in capsys.readouterr().err
    assert not saves.saved_paths()
