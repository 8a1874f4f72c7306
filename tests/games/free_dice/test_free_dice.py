import json
import shutil

import pytest

from spinner.engine import SpinnerError, conformance
from spinner.engine.agree import agree
from spinner.games.free_dice import FreeDice
from tests.games.support import TESTS, Playing, assert_conforms

ENGINE = FreeDice()


def alone(engine=ENGINE):
    return Playing.start(engine, ["Ann"])


def favourites(game):
    return {favourite.name: favourite.throw for favourite in game.favourites}


def test_it_conforms():
    assert_conforms(ENGINE, "dice", names=["Ann"], games=12)
    conformance.check(ENGINE, agree(ENGINE, list("ABCDEF"), {"take-turns": "on"}), games=12)


def test_any_throw_can_be_typed_and_the_first_option_repeats_it():
    table = alone().choose("Type").answer("2D6 + 1").throw(3, 4)
    assert table.log == ["Ann: 2d6+1 = 8, from 3+4."]
    assert table.request().options[0].label == "Again: 2d6+1"
    assert table.choose("again").throw(6, 6).log[-1] == "Ann: 2d6+1 = 13, from 6+6."


def test_a_mistake_in_a_typed_throw_is_pointed_at():
    assert alone().choose("Type").request().refusal("2d6+").startswith("After 2d6+ (column 5): expected")


def test_a_favourite_is_picked_from_the_list_or_typed_by_name():
    assert alone().choose("Advantage").throw(4, 17).log == ["Ann: Advantage (2d20kh1) = 17, from 17(4)."]
    assert str(alone().choose("Type").answer(" two  DICE").request().throw) == "2d6"


def test_favourites_are_added_changed_removed_and_kept_in_the_save():
    table = alone().choose("Type").answer("3d6>=5").throw(1, 5, 6).choose("Add").answer("Shoot")
    table.choose("Add").answer("Volley = 16d6<=1").choose("Add").answer("Check=d20+3")
    table.choose("Remove").tick("Two dice", "Advantage", "Percent")
    loaded = ENGINE.load(json.loads(json.dumps(ENGINE.save(table.game))), ENGINE.save_version)
    assert favourites(loaded) == {"Check": "d20+3", "Shoot": "3d6>=5", "Volley": "16d6<=1"}


@pytest.mark.parametrize(
    ("text", "problem"),
    [("= 2d6", "Give a name"), ("x" * 25, "1 to 24"), ("\x1b[2J", "printable"), ("Axe = 2d", "sides")],
)
def test_a_bad_favourite_is_refused(text, problem):
    assert problem in alone().choose("Add").request().refusal(text)


def test_the_dice_pass_on_request_or_after_each_throw():
    assert Playing.start(ENGINE).choose("again").throw(3).request().seat == 0
    assert Playing.start(ENGINE).choose("Pass to Player 2").choose("again").request().seat == 1
    assert Playing.start(ENGINE, **{"take-turns": True}).choose("again").throw(3).request().seat == 1


def test_finishing_has_no_winner():
    assert alone().choose("Finish").game.end.winners == ()


@pytest.mark.parametrize(("notation", "ends"), [("2d6", "2 mean 7.0 12"), ("d1000", "1 mean 500.5 1000")])
def test_the_odds_of_the_throw_in_hand_are_charted(notation, ends):
    [chart] = ENGINE.view(alone().choose("Type").answer(notation).game, None).blocks[0].cards
    assert chart.lines[-1].split() == ends.split() and max(map(len, chart.lines)) <= 44


def test_a_players_file_changes_the_starting_favourites(tmp_path):
    shutil.copy(TESTS / "samples" / "dice-favourites-v1.toml", tmp_path / "favourites.toml")
    starting = favourites(alone(FreeDice(tmp_path)).game)
    assert starting["Fireball"] == "8d6" and "Percent" not in starting and "Check" in starting


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[favourite.Axe]\nthrow = "2d"', r"line 2: favourite > Axe > throw: After 2d \(column 3\)"),
        ("".join(f'[favourite.F{n}]\nthrow = "d6"\n' for n in range(37)), "over 40 favourites"),
    ],
    ids=["notation", "too many"],
)
def test_a_mistake_in_a_players_file_is_named(tmp_path, text, message):
    (tmp_path / "favourites.toml").write_text(text)
    with pytest.raises(SpinnerError, match=message):
        alone(FreeDice(tmp_path))
