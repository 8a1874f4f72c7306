import json
import sys

import pytest

from spinner.cli.main import main


@pytest.fixture
def spinner(capsys):
    def run(*args):
        assert main(args) == 0
        lines = capsys.readouterr().out.splitlines()
        return [json.loads(line) for line in lines] if "--json" in args else lines

    return run


def test_for_a_d6_the_face_is_the_die(spinner):
    assert spinner("roll", "d6+2", "--face", "4", "--json") == [{"value": 6, "dice": [4], "face": 4}]
    assert spinner("roll", "d6", "+", "2", "--face", "4") == ["d6+2 = 6  (face 4; dice 4)"]


def test_a_seed_gives_the_same_deals_whatever_the_face(spinner):
    roll = ("roll", "16d6<=1", "--seed", "7", "--times", "20", "--json")
    by_face = [spinner(*roll, "--face", str(face)) for face in range(1, 7)]
    for panels, unaided in zip(zip(*by_face, strict=True), spinner(*roll), strict=True):
        hits = [panel["dice"].count(1) for panel in panels]
        assert [panel["value"] for panel in panels] == hits == sorted(hits, reverse=True)
        assert unaided == panels[unaided["face"] - 1]


def test_sealed_panels_make_a_stuck_face_fair(spinner):
    rolls = spinner("roll", "d6", "--sealed", "--face", "6", "--times", "600", "--seed", "1", "--json")
    assert {(tuple(roll), roll["face"]) for roll in rolls} == {(("value", "dice", "face"), 6)}
    values = [roll["value"] for roll in rolls]
    assert sum((values.count(value) - 100) ** 2 / 100 for value in range(1, 7)) < 20.5  # The 99.9% point.


def test_without_a_seed_every_run_differs(spinner):
    assert spinner("roll", "100d6", "--json") != spinner("roll", "100d6", "--json")


def test_a_terminal_is_shown_the_panels_and_how_the_face_was_picked(spinner, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    lines = spinner("roll", "d6+10")
    assert "panel 6 is the best" in lines[0]
    assert [word for word in lines[6].split() if word.isdecimal()] == ["11", "12", "13", "14", "15", "16"]
    assert "secure source picked face" in lines[-2]


def test_odds_are_floats_by_value(spinner):
    assert spinner("odds", "2d6", "--json") == [
        {"distribution": {str(n): (6 - abs(n - 7)) / 36 for n in range(2, 13)}}
    ]
    assert spinner("odds", "d20>=16", "--json") == [{"distribution": {"0": 0.75, "1": 0.25}}]


def test_tails_under_a_trillionth_are_cut(spinner):
    [record] = spinner("odds", "d2!>=2", "--json")
    assert record["distribution"] == {str(n): 0.5 ** (n + 1) for n in range(39)}


def test_the_plot_has_a_bar_a_value(spinner):
    lines = spinner("odds", "2d6")
    assert lines[0] == "2d6: mean 7.00, standard deviation 2.42"
    assert lines[8].split()[:4] == ["7", "16.67%", "58.33%", "58.33%"]
    assert max(lines, key=len) == lines[8]


@pytest.mark.parametrize(
    "notation", ["1000d6", "d1000", "d100", "3d8!>=4", "d1", "-2d100-5", "1000d6>=1", "d2*100000"]
)
def test_any_plot_fits_a_screen_and_adds_up(spinner, notation):
    rows = spinner("odds", "--", notation)[3:]
    assert len(rows) <= 33 and max(map(len, rows)) <= 100
    assert [word for word in rows[-1].split() if "%" in word][1] == "100.00%"


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_a_mistake_is_pointed_at(capsys, command):
    assert main([command, "2d6+x"]) == 1
    out, err = capsys.readouterr()
    assert not out and err.splitlines()[1:] == ["  2d6+x", "      ^"]


@pytest.mark.parametrize("command", ["roll", "odds"])
def test_the_reading_is_said_where_no_script_looks(capsys, command):
    assert main([command, "2d6>=5", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) and "type 2d6 vs 5" in err


def test_a_test_is_worth_1_or_0_and_gives_its_total(spinner):
    assert spinner("roll", "d6+2 vs 6", "--face", "4") == ["d6+2 vs 6 = 6, success  (face 4; dice 4+2)"]
    [record] = spinner("roll", "d6+2 vs 6", "--face", "3", "--json")
    assert (record["value"], record["numbers"], record["result"]) == (0, [5], "5, failure")
    assert spinner("odds", "2d2 vs 4", "--json") == [
        {"distribution": {"0": 0.75, "1": 0.25}, "totals": {"2": 0.25, "3": 0.5, "4": 0.25}}
    ]
    assert spinner("odds", "2d6 vs 7")[0] == "2d6 vs 7: success 58.33%"


def test_each_of_several_throws_has_its_number_and_its_odds(spinner):
    [record] = spinner("roll", "d6, 2xd8+3", "--face", "2", "--json")
    assert record["numbers"] == [2, *(die + 3 for die in record["dice"][1:])]
    [record] = spinner("odds", "2d2 2+ then 2+", "--json")
    assert [part["distribution"]["2"] for part in record["parts"]] == [1 / 4, 1 / 16]


def test_the_throws_that_follow_the_first_are_fair_on_any_face(spinner):
    rolls = spinner("roll", "d20, d4", "--face", "6", "--times", "800", "--seed", "1", "--json")
    assert all(160 < [roll["numbers"][1] for roll in rolls].count(side) < 240 for side in range(1, 5))
