import csv
import json
import tracemalloc

import pytest

from spinner.cli.main import main
from spinner.engine import SpinnerError
from spinner.play.lab import batch, simulate
from spinner.play.lab.estimates import share


@pytest.fixture
def spinner(capsys):
    def command(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


def test_a_seed_repeats_with_any_number_of_workers(spinner):
    line = "simulate micro-universe --games 40 --bots quick,random --json"
    one, three, other = (spinner(f"{line} --seed {s} --workers {w}")[1] for s, w in ((1, 1), (1, 3), (2, 1)))
    result = json.loads(one)
    assert one == three and json.loads(other)["steps"] != result["steps"]
    assert sum(result["wins"]) + result["draws"] == 40 and result["wins"][0] > result["wins"][1]


def test_forces_come_from_files_and_the_rate_is_the_one_that_the_rules_give(spinner, tmp_path):
    # One combat. Of the four stats, Cyberman is level in three and 3 ahead in Fear (5 to 2), but 1 ahead in
    # Logical; ties are spun again. So it wins (1/2 + 21/31 + 30/33 + 1/2) / 4 of the games.
    for name in ("Cyberman", "Ood"):
        (tmp_path / name).write_text(name)
    line = "simulate micro-universe-basic --games 3000 --seed 1 --workers 1 --json --forces"
    low, high = json.loads(spinner(line, tmp_path / "Cyberman", tmp_path / "Ood")[1])["intervals"][0]
    assert low < (1 / 2 + 21 / 31 + 30 / 33 + 1 / 2) / 4 < high < low + 0.04


def test_the_plot_goes_to_the_screen_the_csv_to_its_file_and_progress_to_standard_error(spinner, tmp_path):
    _, out, err = spinner("simulate micro-universe --games 8 --workers 1 --csv", tmp_path / "out.csv")
    assert "Player 1 (random)" in out and "●" in out and "8 of 8" in err
    rows = list(csv.DictReader((tmp_path / "out.csv").open()))
    assert [row["seat"] for row in rows] == ["Player 1", "Player 2", "Draws"]
    assert sum(int(row["count"]) for row in rows) == 8


def test_a_game_that_will_not_end_counts_as_a_draw(spinner, monkeypatch):
    monkeypatch.setattr(simulate, "MOST_STEPS", 3)
    _, out, err = spinner("simulate micro-universe --games 2 --workers 1 --json")
    assert json.loads(out)["draws"] == 2 and "would not end" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate micro-universe --bots quick", "each of the two seats"),
        ("simulate micro-universe --bots quick,strung", "strong"),
        ("simulate micro-universe --games 0", "from 1 to"),
        ("simulate micro-universe --option limit=7", "from 50 to 100"),
        ("simulate micro-universe --option victory=tallest --bots quick,quick", "cannot see"),
        ("simulate micro-universe --forces missing.txt missing.txt", "Cannot read missing.txt"),
        ("simulate micro-universe --csv .", "is a folder"),
        ("simulate micro-univers", "Did you mean micro-universe"),
        ("balance micro-universe --games 5 --workers 1", "too few"),
        ("balance micro-universe --trial Tardis", "nothing is called 'Tardis'"),
        ("balance dice", "no forces"),
    ],
)
def test_a_wrong_command_gets_a_plain_error(spinner, line, message):
    status, out, err = spinner(line)
    assert status and not out and message in err


def test_balance_reports_every_figure_ability_and_stance(spinner):
    out = spinner("balance micro-universe --games 250 --seed 1 --workers 1 --json")[1]
    found = {(row["kind"], row["name"]): row for row in map(json.loads, out.splitlines())}
    units = [row for row in found.values() if row["kind"] == "unit"]
    assert len(units) == 31 and found["unit", "Captain Jack"]["cost"] == 22
    assert sum(row["value"] for row in units) == pytest.approx(sum(row["cost"] for row in units))
    assert {("trait", "Swarm"), ("trait", "Companion"), ("habit", "fight")} <= set(found)
    assert found["habit", "avoid"]["high"] < 0.5  # It never claims or removes anything.


def test_a_trial_plots_how_often_the_buyer_wins(spinner):
    status, out, _ = spinner("balance micro-universe --option ships=on --trial tardis --games 10 --workers 1")
    assert status == 0 and "by buying\nTardis" in out


def square(number):
    return {"sum": number * number}


def refuse(number):
    raise SpinnerError(f"Not {number}.")


def test_every_game_is_played_once_and_memory_does_not_grow():
    peaks = []
    for games in (2_000, 40_000):
        tracemalloc.start()
        assert batch.run(square, games, 2)["sum"] == (games - 1) * games * (2 * games - 1) // 6
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 100_000


def test_an_error_in_a_worker_reaches_the_user():
    with pytest.raises(SpinnerError, match="Not "):
        batch.run(refuse, 10, 2)


def test_intervals_match_published_values():
    # Newcombe (1998), Statistics in Medicine 17, the score method without continuity correction.
    assert share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)


def test_balance_finds_that_twelve_pigs_beat_the_field_and_repeats_with_any_workers(spinner, tmp_path):
    (tmp_path / "pigs.txt").write_text("12x Pig Pilot")
    line = "balance micro-universe --games 20 --seed 1 --json"
    status, out, _ = spinner(f"{line} --workers 1 --forces", tmp_path / "pigs.txt")
    pigs, ready, duel = map(json.loads, out.splitlines())
    assert (status, pigs["name"], pigs["cost"], ready["kind"], duel["kind"]) == (
        0,
        "12x Pig Pilot",
        96,
        "ready-made",
        "duel",
    )
    assert pigs["low"] > 0.5 and spinner(f"{line} --workers 2 --forces", tmp_path / "pigs.txt")[1] == out
    status, _, error = spinner(f"{line} --option no-duplicates=on --forces", tmp_path / "pigs.txt")
    assert status and "no duplicates" in error


def test_a_search_reports_only_legal_forces(spinner):
    line = "balance micro-universe --search --games 3 --workers 1 --json --option no-duplicates=on --option limit=50"
    found = [row for row in map(json.loads, spinner(line)[1].splitlines()) if row["kind"] == "force"]
    assert len(found) == 3 and all(row["cost"] <= 50 and "2x" not in row["name"] for row in found)


def test_balance_says_how_often_a_barred_choice_was_missed(spinner):
    line = "balance micro-universe --games 20 --seed 1 --workers 1 --json --never"
    rows = [json.loads(row) for row in spinner(line, "Capture", "avoid")[1].splitlines()]
    use = {row["name"]: row["value"] for row in rows if row["kind"] == "use"}
    assert use["capture"] > 0.8 and use["avoid"] < 0.02
    assert "It has: capture, fight, guard, avoid." in spinner(line, "flee")[2]
