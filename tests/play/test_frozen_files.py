"""What a released version stored must open whole in every later one. Never edit these samples."""

import shutil
from pathlib import Path

import pytest

from spinner.engine.agree import agree_options
from spinner.play import catalogue, preferences, saves
from spinner.play.preferences import Preferences
from spinner.play.record import record_text, why_no_record
from spinner.play.saved_forces import saved_forces
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import TableRules
from spinner.play.verify import verify
from tests.forces.reading import read_force
from tests.play.duel import log_of

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture(autouse=True)
def duel_is_installed(home):
    """Replaces the fixture of that name: these saves are of real games."""
    shutil.copytree(SAMPLES / "home.v1", home)


def test_a_version_2_save_and_settings_keep_the_tables_choice_of_panels(home):
    shutil.copytree(SAMPLES / "home.v2", home, dirs_exist_ok=True)
    saved = SavedMatch.resume(saves.find("Shown"))
    assert (saved.warning, saved.match.throws[0].shown) == ("", True)
    assert preferences.recall() == (Preferences({0: "Ann"}, TableRules(show_deal=True)), "")


def test_a_version_1_save_keeps_its_log_its_table_and_its_spin():
    saved = SavedMatch.resume(saves.find("Friday"))
    match, warning = saved.match, saved.warning
    assert (warning, match.setup.names, match.rules.consoles) == ("", ("Ann", "Bob"), {"e661": 1})
    assert "Ann's spin is void (weak)." in log_of(match)
    match.undo()
    assert match.throws[0].kept.dice == (5,)


def test_a_version_3_save_keeps_its_secret_its_seals_and_its_ledger(home, tmp_path):
    shutil.copytree(SAMPLES / "home.v3", home, dirs_exist_ok=True)
    match = SavedMatch.resume(saves.find("Sealed")).match
    assert preferences.recall() == (Preferences({0: "Ann"}, TableRules(sealed=True, words=True)), "")
    assert (match.throws[0].sealed, len(match.throws_made()), match.series.results) == (True, 61, ((0,),))
    match.spin(match.throws[0], 1)
    match.agree_draw()
    (path := tmp_path / "record.json").write_text(record_text(match, "Sealed"))
    assert verify(path, [log_of(match)[0].split()[-1]]).fault == ""


@pytest.mark.parametrize("name", ["Friday", "Dealt"])
def test_an_older_game_plays_on_marked_as_not_checkable_and_its_rematch_is_checkable(name):
    SavedMatch.resume(saves.find(name)).file.close()
    saved = SavedMatch.resume(saves.find(name))
    assert (saved.warning, sum("cannot be checked" in line for line in log_of(saved.match))) == ("", 1)
    saved.match.agree_draw()
    assert "cannot be checked" in why_no_record(saved.match)
    assert (saved.match.dealer.hash, len(saved.rematch().match.dealer.hash)) == ("", 64)


def test_a_version_1_save_keeps_its_deal():
    match = SavedMatch.resume(saves.find("Dealt")).match
    assert [panel.dice for panel in match.throws[0].panels] == [(2,), (5,), (9,), (12,), (16,), (20,)]


@pytest.mark.parametrize("game", ["dnd-miniatures", "mars-attacks", "invasion-earth"])
def test_a_version_1_game_has_a_rematch_though_it_lacks_newer_options(home, game):
    old = SavedMatch.resume(Path(shutil.copy(SAMPLES / "table-saves-v1" / f"{game}.json", home / "saves")))
    again = old.rematch().match
    assert "strict" not in old.match.setup.options
    assert again.setup.options.items() >= {**old.match.setup.options, "strict": False}.items()
    assert again.requests


def test_version_1_settings_and_forces_open():
    preferred, warning = preferences.recall()
    assert (preferred.names, preferred.rules.method, warning) == ({0: "Ann"}, "every-die", "")
    engine = catalogue.load_engine("micro-universe")
    roster = engine.roster(agree_options(engine, {}))
    assert read_force(saved_forces(engine.id)["Trio"], roster) == ("Martha Jones", "K-9", "Cyberman")
