"""Rematches keep a score."""

import shutil
from pathlib import Path

from spinner.engine import End
from spinner.engine.agree import agree
from spinner.play import catalogue, saves
from spinner.play.saved_match import SavedMatch
from spinner.play.series import Series
from spinner.play.table_rules import TableRules
from tests.play.duel import Duel


def score(saved):
    return saved.match.series.words(saved.match.setup.names, saved.match.game.end)


def first_game():
    return SavedMatch.start(Duel(), agree(Duel(), ("Ann", "Bob")), TableRules(), "Friday")


def test_the_score_outlasts_a_draw_an_undone_finish_a_rename_and_a_restart():
    saved = first_game()
    saved.match.concede(1)
    assert score(saved) == ""
    saved = saved.rematch()
    assert score(saved) == "Series: Ann 1, Bob 0"
    saved.match.concede(0)
    assert score(saved) == "Series: Ann 1, Bob 1"
    saved.match.undo()
    assert score(saved) == "Series: Ann 1, Bob 0"
    saved.match.agree_draw()
    saved = saved.rematch()
    saved.rename("Saturday")
    saved.file.close()
    assert score(SavedMatch.resume(saves.find("Saturday"))) == "Series: Ann 1, Bob 0, 1 drawn"


def test_a_game_that_is_given_up_half_way_counts_for_nobody():
    saved = first_game().rematch()
    assert score(saved) == ""
    saved.match.concede(0)
    assert score(saved.rematch().rematch()) == "Series: Ann 0, Bob 1"


def test_a_shared_win_counts_for_each_winner():
    assert Series(((0, 2),)).words("ABC", End((2,), "")) == "Series: A 1, B 0, C 2"
    assert Series(((1,),)).words(("Player 1", "Player 2"), None) == "Series: Player 1=0, Player 2=1"
    assert Series(((),)).words("AB", End((), "")) == "Series: 2 drawn"


def test_a_save_from_before_series_were_kept_begins_one(home, monkeypatch):
    monkeypatch.setattr("spinner.play.snapshot.load_engine", catalogue.load_engine)
    shutil.copytree(Path(__file__).parents[1] / "samples" / "home.v1", home)
    saved = SavedMatch.resume(saves.find("Friday"))
    saved.match.concede(0)
    first, second = saved.match.setup.names
    assert score(saved.rematch()) == f"Series: {first} 0, {second} 1"
