"""`spinner report`, and the end of plain play."""

import json
import shutil
from pathlib import Path

import pytest

from spinner.cli.main import main
from spinner.engine.agree import agree
from spinner.games.free_dice import FreeDice
from spinner.play import saves
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import TableRules
from tests.cli.command import spinner


@pytest.fixture
def report(capsys):
    def run(*arguments, status=0):
        assert main(["report", *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in arguments and not status else out + err

    return run


def evening(name="Friday", faces=(6, 2, 4)):
    saved = SavedMatch.start(FreeDice(), agree(FreeDice(), ("Ann",)), TableRules(), name)
    for face in faces:
        saved.match.spin(saved.match.throws[0], face)
    return saved


def finish(saved):
    saved.match.answer(next(each for each in saved.match.requests if each.id == "menu 0"), "finish")
    return saved


def files(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def test_an_open_game_is_only_read_and_keeps_its_secret(report, home):
    earlier, _ = evening(), evening("Saturday", [1])
    before = files(home)
    text, data = report("friday"), report("friday", "--json")
    assert (
        "the luck so far" in text
        and "Best: 6 (top 17%). Throw d6" in text
        and "once the game is over" in text
    )
    assert (data["record"], data["end"], data["players"][0]["kinds"][0]["throws"]) == (None, None, 3)
    assert "once the game is over" in report("friday", "--record", home / "mine.json", status=1)
    assert earlier.match.dealer.secrets[0].hex() not in text + json.dumps(data)
    assert files(home) == before
    assert report("--json")["name"] == "Saturday"


def test_a_finished_evening_has_one_record_until_it_changes(report):
    saved = finish(evening())
    first = report("--json")["record"]
    written = Path(first).read_bytes()
    assert json.loads(written)["secrets"] == [saved.match.dealer.secrets[0].hex()]
    assert f"saved as {first}" in report() and "spinner verify" in report()
    assert main(["verify", first]) == 0

    saved.match.undo()
    saved.match.spin(saved.match.throws[0], 5)
    finish(saved)
    assert main(["report"]) == 0
    assert len(files(Path(first).parent)) == 2 and Path(first).read_bytes() == written


def test_a_chosen_file_is_never_overwritten(report, tmp_path):
    finish(evening())
    (taken := tmp_path / "notes.txt").write_text("mine")
    assert "exists already" in report("--record", taken, status=1) and taken.read_text() == "mine"
    assert "exists already" in report("--record", tmp_path, status=1)
    assert "Cannot" in report("--record", taken / "under.json", status=1)
    assert report("--json", "--record", tmp_path / "new.json")["record"] == str(tmp_path / "new.json")


def test_no_game_and_a_misspelt_one(report):
    assert "no saved game yet" in report(status=1)
    evening()
    assert "Did you mean Friday?" in report("Fryday", status=1)


def test_an_old_save_says_what_is_missing(report, home):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "home.v1", home)
    before = saves.find("Friday").read_bytes()
    text = report("Friday")
    assert "earlier throws were not kept" in text and "cannot be checked" in text
    assert saves.find("Friday").read_bytes() == before


def test_plain_play_ends_with_the_luck_and_then_the_result():
    lines = spinner("play", "dice", "--plain", "--players", "Ann", typed="6\nfinish\n").stdout.splitlines()
    assert "Ann: lucky, 92nd percentile (83-100)" in lines and "  1 typed throw" in lines
    assert lines[-1] == "The dice are put away."
