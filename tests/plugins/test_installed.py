"""Plug-ins as a player meets them: on the path of a real `spinner` process."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "pearl-diver"
SPINNER = shutil.which("spinner", path=sysconfig.get_path("scripts"))

FROM_THE_FUTURE = """
from spinner.engine import INTERFACE_VERSION, Engine

class Plugged(Engine):
    interface = INTERFACE_VERSION + 1
"""
BROKEN = {
    "unimportable": ("import a_library_that_is_missing", "No module named 'a_library_that_is_missing'"),
    "impostor": ("class Plugged: ...", "impostor:Plugged is not an Engine"),
    "newer": (FROM_THE_FUTURE, "needs engine interface 2"),
    "quitter": ("raise SystemExit(3)", "SystemExit"),
}
TIMID = """
from spinner.engine import Advice, Bot

class Plugged(Bot):
    @classmethod
    def plays(cls, engine):
        return engine.id == "micro-universe-basic"

    def advise(self, game, request, rng, seconds):
        return Advice(request.options[0].id, "It comes first.")
"""


def run(site, *command, typed="", status=0):
    env = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, input=typed, env=env, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def listed(games):
    return {line["id"]: line["name"] for line in map(json.loads, games.stdout.splitlines())}


def install_by_hand(site, name, source, group="engines"):
    (site / f"{name}.py").write_text(source)
    (info := site / f"{name}_game-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-game\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[console_spinner.{group}]\n{name} = {name}:Plugged\n")


def test_the_example_builds_installs_passes_its_own_tests_and_plays_to_the_end(tmp_path):
    site = tmp_path / "site"
    offline = ("--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check")
    run(site, sys.executable, "-m", "pip", "install", *offline, "--target", site, EXAMPLE)
    assert listed(run(site, SPINNER, "games", "--json"))["pearl-diver"] == "Pearl Diver"
    own_tests = run(site, sys.executable, "-m", "pytest", "-p", "no:cacheprovider", EXAMPLE / "tests")
    assert "3 passed" in own_tests.stdout

    play = (SPINNER, "play", "pearl-diver", "--plain", "--no-scan")
    begun = run(site, *play, "--players", "Ann,Bo", "--option", "goal=10", typed="5\ndive\n1\n4\nsurface\n")
    assert "A shark! Ann comes up with nothing." in begun.stdout
    assert "Bo surfaces, and has 4 in the boat." in begun.stdout
    assert "Bo wins with 10 pearls." in run(site, *play, "--resume", typed="1\n6\n").stdout


def test_each_broken_plug_in_is_named_and_skipped_and_the_other_games_are_listed(tmp_path):
    for name, (source, _) in BROKEN.items():
        install_by_hand(tmp_path, name, source)
    games = run(tmp_path, SPINNER, "games", "--json")
    assert "invasion-earth" in listed(games) and not listed(games).keys() & BROKEN.keys()
    for name, (_, cause) in BROKEN.items():
        (warning,) = (line for line in games.stderr.splitlines() if f"The game {name} " in line)
        assert cause in warning and f"uninstall {name}-game" in warning


def test_playing_a_broken_plug_in_is_one_plain_sentence(tmp_path):
    install_by_hand(tmp_path, "unimportable", BROKEN["unimportable"][0])
    refused = run(tmp_path, SPINNER, "play", "unimportable", "--plain", "--no-scan", status=1)
    (error,) = refused.stderr.splitlines()
    assert "unimportable is broken" in error


def test_a_bot_from_another_package_plays_the_games_that_it_knows(tmp_path):
    install_by_hand(tmp_path, "timid", TIMID, "bots")
    flags = ("--bots", "timid,quick", "--games", "4", "--workers", "2", "--json")
    played = json.loads(run(tmp_path, SPINNER, "simulate", "micro-universe-basic", *flags).stdout)
    assert played["bots"] == ["timid", "quick"] and sum(played["wins"]) + played["draws"] == 4
    refused = run(tmp_path, SPINNER, "simulate", "mars-attacks", *flags, status=2)
    assert "There is no bot 'timid' for Mars Attacks" in refused.stderr


def test_a_broken_bot_is_named_and_skipped(tmp_path):
    install_by_hand(tmp_path, "impostor", BROKEN["impostor"][0], "bots")
    games = run(tmp_path, SPINNER, "games", "--json")
    assert "dice" in listed(games) and "impostor:Plugged is not a Bot" in games.stderr
    play = ("play", "micro-universe", "--plain", "--no-scan", "--bots", "person,impostor")
    assert "uninstall impostor-game" in run(tmp_path, SPINNER, *play, status=1).stderr
