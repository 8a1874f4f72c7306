import json
import re
import subprocess
import sys

import pytest

from spinner.cli.main import main
from spinner.engine.agree import agree
from spinner.play import saves
from spinner.play.catalogue import load_engine
from spinner.play.saved_match import SavedMatch
from tests.cli.command import spinner

PLAIN = ("--plain", "--no-scan")


def test_enter_alone_plays_a_whole_game_on_the_virtual_console():
    done = spinner("play", "micro-universe-basic", *PLAIN, "--players", "Ann,Bob", typed="\n" * 400)
    assert done.returncode == 0
    assert "Face " in done.stdout and " beats " in done.stdout
    assert saves.summaries()[0].finished


def test_a_wrong_line_is_explained_and_asked_again():
    done = spinner("play", "micro-universe", *PLAIN, typed="\n99\nwerewolff\nwerewolf\n1\n")
    assert "Type a number from 1 to" in done.stderr
    assert "Did you mean Werewolf?" in done.stderr
    assert "Player 1 sends Werewolf" in done.stdout


def test_the_table_can_concede_in_plain_play():
    done = spinner(
        "play", "micro-universe", *PLAIN, "--bots", "person,quick", typed="table\nconcede\nconcede\n"
    )
    assert "Player 1 concedes." in done.stdout


def test_a_hint_names_its_answer_once():
    done = spinner("play", "micro-universe", *PLAIN, "--bots", "person,quick", typed="1\nhint\n")
    assert re.search(r"^Hint: (Capture|Fight|Guard|Avoid): ", done.stdout, re.MULTILINE)


def test_a_killed_game_resumes_where_it_stood():
    command = [sys.executable, "-m", "spinner", "play", "micro-universe", *PLAIN]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as first:
        first.stdin.write("\nwerewolf\n1\n")
        first.stdin.flush()
        next(line for line in first.stdout if "sends Werewolf" in line)
        assert "open in another copy" in spinner("play", "--resume", *PLAIN).stderr
        first.kill()
    assert "Choose a stance for Werewolf" in spinner("play", "--resume", *PLAIN, typed="\n").stdout


def test_a_force_file_and_options_set_up_the_game(tmp_path):
    (force := tmp_path / "force.txt").write_text("3x cyberman\n")
    spinner(
        "play", "micro-universe", *PLAIN, "--force", str(force), "--option", "limit=50", "--name", "Friday"
    )
    setup = SavedMatch.resume(saves.find("friday")).match.setup
    assert (setup.forces[0], setup.options["limit"]) == (("Cyberman",) * 3, 50)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["plya"], "Did you mean play?"),
        (["play", "micro-univers", *PLAIN], "Did you mean micro-universe?"),
        (["play", "micro-universe"], "needs a terminal"),
        (["play", *PLAIN], "Name a game"),
        (["play", "--resume", *PLAIN], "no such saved game"),
        (["play", "micro-universe", *PLAIN, "--bots", "quik"], "Did you mean quick?"),
        (["play", "micro-universe", *PLAIN, "--players", "A,a"], "same name"),
        (["play", "micro-universe", *PLAIN, "--players", "A,B,C"], "at most 2 players"),
        (["play", "micro-universe", *PLAIN, "--option", "limit=7"], "from 50 to 100"),
        (["play", "invasion-earth", *PLAIN, "--bots", "quick"], "cannot see"),
    ],
)
def test_a_mistake_gets_one_line_and_starts_nothing(arguments, message, capsys):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not saves.saved_paths()


def test_games_lists_every_engine(capsys):
    main(["games", "--json"])
    listed = {json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()}
    assert listed >= {"micro-universe", "micro-universe-basic", "battle-for-the-universe", "dice"}
    assert listed >= {"dnd-miniatures", "mars-attacks", "invasion-earth"}


@pytest.mark.parametrize("game", ["micro-universe", "dnd-miniatures", "mars-attacks", "invasion-earth"])
def test_starter_data_files_change_nothing_and_are_never_overwritten(game, home):
    def opening():
        engine = load_engine(game)
        return engine.start(agree(engine))[0]

    before = opening()
    main(["games", "--data", game])
    assert opening() == before
    file = next((home / "games" / game).iterdir())
    file.write_text("# mine")
    main(["games", "--data", game])
    assert file.read_text() == "# mine"


def test_a_sealed_game_shows_its_hash_then_each_order_and_ends_in_a_record_that_passes():
    typed = "plum\n6\nfinish\n"
    out = spinner(
        "play", "dice", "--plain", "--no-scan", "--players", "Ann", "--sealed", "--words", typed=typed
    ).stdout
    noted, thrown = re.search(r"Luck's hash: (\w{64})", out)[1], re.search(r"Ann: d6 = (\d)", out)[1]
    assert re.search(rf"The faces held (\d: \d; ){{5}}6: {thrown}\.", out)
    checked = spinner(
        "verify", json.loads(spinner("report", "--json").stdout)["record"], "--hash", noted, "--json"
    )
    assert (checked.returncode, json.loads(checked.stdout)["words"]) == (0, ["plum"])
