"""Saves and favourites.toml, as the first release wrote them and as a player may."""

import shutil

import pytest

from spinner.dice import Sum, parse
from spinner.engine import Choice, Roll, SpinnerError
from spinner.games.free_dice import FreeDice
from spinner.play import saves
from spinner.play.saved_match import SavedMatch
from tests.games.free_dice.tray import alone
from tests.games.support import TESTS


@pytest.fixture
def resume(home):
    shutil.copytree(TESTS / "samples" / "dice-saves-v1", home / "saves")

    def match_of(name):
        saved = SavedMatch.resume(saves.find(name))
        assert not saved.warning
        return saved.match

    return match_of


@pytest.mark.parametrize(
    ("name", "answer"), [("Menu", "f5"), ("Typing", "table"), ("Adding", "Other = d4"), ("Removing", ("1",))]
)
def test_a_version_1_save_plays_on_and_its_d66_keeps_66_sides(resume, name, answer):
    """Ann kept Table = d66 and passed; Bob threw it once."""
    match = resume(name)
    request = next(r for r in match.requests if not r.refusal(answer))
    assert request.seat == 1 and match.game.recent[0].label == "Table"
    match.answer(request, answer)
    assert (match.throws[0].request.seat, match.throws[0].throw) == (1, Sum(1, 66))
    assert parse(match.game.favourite("Table").throw) == Sum(1, 66)
    match.spin(match.throws[0], 6)
    assert match.game.thrown == 2 and 56 <= int(match.game.recent[0].result) <= 66


def test_a_version_1_deal_of_d66_is_kept_with_the_tables_modifier(resume):
    match = resume("Dealt d66")
    assert [panel.value for panel in match.throws[0].panels] == [10, 22, 25, 40, 55, 59]
    match.spin(match.throws[0], 4)
    assert match.game.recent[0].result == "40"
    assert [thrown.request.seat for thrown in match.throws] == [1, 0]


def with_file(folder, text):
    (folder / "favourites.toml").write_text(text, "utf-8")
    return alone(FreeDice(folder))


def test_a_version_1_file_changes_the_starting_favourites(tmp_path):
    starting = with_file(
        tmp_path, (TESTS / "samples" / "dice-favourites-v1.toml").read_text("utf-8")
    ).favourites()
    assert starting["Fireball"] == "8d6" and "Percent" not in starting and "Check" in starting


def test_a_player_adds_a_system_and_drops_one(tmp_path):
    table = with_file(tmp_path, (TESTS / "samples" / "dice-systems-v1.toml").read_text("utf-8"))
    assert "Fate action" not in table.favourites()
    assert "= 1 success, success with a bane, from" in table.type("Zero 3").throw(6, 1, 3).log[-1]


def test_a_file_with_as_many_favourites_as_ever_fitted_opens_and_none_takes_on_a_systems_verdicts(tmp_path):
    names = [*(f"F{n}" for n in range(35)), "Fate action"]
    table = with_file(tmp_path, "".join(f'[favourite."{name}"]\nthrow = "d6"\n' for name in names))
    assert table.choose("Fate action").asked(Roll).judge is None


@pytest.mark.parametrize(("answer", "highest"), [("Tens and units", (6, 6)), ("66 sides", (66,))])
def test_the_table_is_asked_which_d66_a_file_means_and_told_how_to_settle_it(tmp_path, answer, highest):
    table = with_file(tmp_path, '[favourite.Loot]\nthrow = "D66"').choose(answer)
    advice = table.log[-1]
    assert table.choose("Loot").throw(*highest).game.recent[0].result == "66"
    settled = with_file(
        tmp_path, "[favourite.Loot]\n" + advice[advice.index("throw") : advice.index(" in fav")]
    )
    assert settled.choose("Loot").open_throws() == table.open_throws()


def test_a_d66_that_can_only_have_66_sides_still_opens(tmp_path):
    table = with_file(tmp_path, '[favourite.Heap]\nthrow = "900d66"')
    assert [option.id for option in table.asked(Choice).options] == ["sides"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[favourite.Axe]\nthrow = "2d"', r"line 2: favourite > Axe > throw: After 2d \(column 3\)"),
        ("".join(f'[favourite.F{n}]\nthrow = "d6"\n' for n in range(42)), "over 50 favourites"),
        ('[system.X]\nthrow = "2d6"\nnumber = 3', "line 2: .* write N"),
        (
            '[system.X]\nthrow = "2d6"\nverdicts = [{say = "pair", watched = true}]',
            "line 3: .* say what is watched",
        ),
        ('[system.X]\nthrow = "2d6!"\nwatch = {face = 1}\nverdicts = [{say = "a"}]', "line 2: .* plain dice"),
        ('[system.X]\nthrow = "Nd6"\nnumber = 3\nat_zero = "2d"', "line 4: .* number of sides"),
    ],
    ids=lambda each: each[-12:],
)
def test_a_mistake_in_a_players_file_is_named(tmp_path, text, message):
    with pytest.raises(SpinnerError, match=message):
        with_file(tmp_path, text)
