"""Our variant. Each empire starts with 6 + 2 + 1 resources and 2 + 1 cards a turn."""

from random import Random

import pytest

from spinner.engine import SpinnerError, conformance, replace
from spinner.engine.agree import agree
from spinner.engine.plain import view_lines
from spinner.games.battle_for_the_universe import BattleForTheUniverse
from spinner.play.bots import hire
from spinner.play.lab.simulate import play_out
from spinner.ui.panes.blocks import Marks, flow
from tests.games.battle_for_the_universe.scenes import (
    BATTLESHIP,
    BRAINS,
    CAPSULE,
    CRUISER,
    DESTROYER,
    DREADNAUGHT,
    ELOI,
    ENGINE,
    FIGHTER,
    FRIGATE,
    MORLOCKS,
    Turns,
    at_war,
)
from tests.games.support import assert_conforms

LONG_WAR = {"long-war": True}


def test_it_conforms():
    assert_conforms(ENGINE, f"{ENGINE.id}-long-war", games=2, **LONG_WAR)


def test_it_is_off_unless_asked_for():
    assert Turns.start(ENGINE).luck().request(ELOI).budget == 60


def test_the_first_turn_brings_nine_resources_and_six_cards():
    table = Turns.start(ENGINE, **LONG_WAR).luck()
    assert [(table.request(seat).budget, len(table.game.sides[seat].hand)) for seat in (0, 1)] == [(9, 6)] * 2


def test_the_winner_pays_for_every_fleet_sent_and_the_loser_for_none():
    table = at_war([CRUISER, FIGHTER], [DESTROYER]).all_in().volley(2, 1).luck().choose("M33")
    assert table.game.war.won == (1, 0)
    assert table.game.war.resources == (9 - 5 + 9 + 1, 9 + 9 - 1)
    assert table.game.sides[MORLOCKS].discards == (DESTROYER,)


def test_an_unopposed_win_is_paid_for_and_counts():
    table = at_war([FRIGATE], [FIGHTER]).deploy(ELOI, FRIGATE).deploy(MORLOCKS).choose("LC342")
    assert (table.game.war.won, table.game.war.resources) == ((1, 0), (9 - 3 + 9 + 2, 9 + 9 - 2))


def test_when_both_fleets_are_destroyed_nobody_scores_or_pays():
    war = at_war([FIGHTER], [FIGHTER]).all_in().volley(1, 1).game.war
    assert (war.won, war.resources) == ((0, 0), (18, 18))


def test_savings_stop_at_twenty_five():
    table = at_war([FIGHTER], [FIGHTER], resources=(16, 17)).deploy(ELOI).deploy(MORLOCKS)
    assert table.game.war.resources == (25, 25)


def test_an_order_must_be_paid_for_from_savings():
    request = at_war([DREADNAUGHT, BATTLESHIP, FRIGATE], [FIGHTER]).request(ELOI)
    assert request.default == ("1", "3") and "limit is 9" in request.refusal(("1", "2"))
    assert request.summary(("2",)) == "5 AD; a win leaves 4; they have 9"


@pytest.mark.parametrize(
    ("won", "taken", "drawn"),
    [
        ((0, 0), "M33", "Eloi 3, Morlocks 4"),
        ((2, 0), "M83", "Eloi 4, Morlocks 5"),
        ((0, 3), "M33", "Eloi 5, Morlocks 3"),
    ],
)
def test_cards_come_from_galaxies_and_from_each_battle_behind(won, taken, drawn):
    table = at_war([FRIGATE], [FIGHTER], won=won).deploy(ELOI, FRIGATE).deploy(MORLOCKS).choose(taken)
    assert f"Cards drawn: {drawn}." in table.log


def test_the_fifth_battle_wins_whoever_holds_more_galaxies():
    table = at_war([FIGHTER], [FRIGATE], won=(4, 4), eloi_galaxies=1).deploy(ELOI, FIGHTER).deploy(MORLOCKS)
    assert (table.game.end.winners, table.game.end.text) == ((ELOI,), "The Long War goes to Eloi, 5-4.")


def test_the_last_galaxy_is_safe_from_a_win_and_from_a_capsule():
    table = at_war([FRIGATE, CAPSULE, BRAINS], [FIGHTER], eloi_galaxies=5)
    assert table.request(ELOI).default == ("1",)
    table.deploy(ELOI, FRIGATE, CAPSULE).deploy(MORLOCKS)
    assert (table.game.turn, table.game.war.won, table.galaxies(MORLOCKS)) == (2, (1, 0), {"M33"})


def test_no_two_galaxy_card_is_offered_when_only_one_galaxy_can_fall():
    table = at_war([FRIGATE, BRAINS], [FIGHTER], eloi_galaxies=4).deploy(ELOI, FRIGATE).deploy(MORLOCKS)
    offered = [(option.id, option.detail) for option in table.request().options]
    assert offered == [("M83", "1 card a turn"), ("M33", "1 resource a turn")]


def test_the_table_corrects_the_score_and_the_savings_even_under_an_order():
    table = at_war([CRUISER], [FIGHTER]).deploy(ELOI, CRUISER)
    table = table.correct("Eloi", "resources", 1).correct("Morlocks", "battles won", 2)
    war = table.deploy(MORLOCKS).choose("M83").game.war
    assert (war.won, war.resources[ELOI]) == ((1, 2), 0 + 9)


def test_a_small_screen_shows_the_score_and_the_savings_on_one_line():
    view = ENGINE.view(at_war([FRIGATE], [FRIGATE], won=(2, 1), resources=(25, 14)).game, ELOI)
    rows = [row.text for band in flow(view.blocks, 46, Marks()) for row in band]
    assert "★★☆☆☆ 25 res hand 1" in rows[0] and "★☆☆☆☆ 14 res hand 1" in rows[0]
    assert "Morlocks: ★☆☆☆☆ 14 saved, 1 card" in "\n".join(view_lines(view))
    assert "Eloi: ★★☆☆☆ 25 saved; +9 resources, +3 cards a turn" in "\n".join(view_lines(view))


@pytest.mark.parametrize(
    ("change", "message"),
    [({"won": (5, 0)}, "won, but goes on"), ({"resources": (9,)}, "one of its two players")],
)
def test_a_damaged_war_is_refused(change, message):
    game = at_war([FRIGATE], [FRIGATE]).game
    with pytest.raises(ValueError, match=message):
        ENGINE.load(ENGINE.save(replace(game, war=replace(game.war, **change))), ENGINE.save_version)


@pytest.mark.parametrize(
    "text",
    [
        "[card.Titan]\ncount = 5\nattack_dice = 12\n[long_war]\nmost_saved = 100\nresources = 60",
        '[turn]\nhand_limit = 1\n[card.Wormhole]\ncount = 6\npower = "take a galaxy"',
        "".join(f'[galaxy.G{n}]\nempire = "Eloi"\nwar_cards = 3\n' for n in range(6))
        + "[long_war]\ncards = 20",
        "".join(f"[galaxy.{name}]\nremove = true\n" for name in ("M31", "M81", "M83", "M33")),
    ],
    ids=["huge fleets", "a hand of one", "many galaxies", "one galaxy each"],
)
def test_it_is_played_to_an_end_with_a_players_own_cards(tmp_path, text):
    (tmp_path / "cards.toml").write_text(text)
    engine = BattleForTheUniverse(tmp_path)
    setup = agree(engine, options=LONG_WAR | {"battles": "volleys"})
    conformance.check(engine, setup, games=1, states=3)
    game, _ = play_out(engine, setup, [hire("strong", engine), hire("quick", engine)], Random(1))
    assert game.war.won[game.end.winners[0]] == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[long_war]\nresources = 0", "line 2: long_war > resources: give a number from 1"),
        ("[galaxy.M31]\nwar_cards = 9", "war_cards: give a number from 0 to 3"),
        ('[card."Fighter Squadron"]\ncount = 0\n[long_war]\nmost_saved = 1', "Raise most_saved"),
    ],
)
def test_a_mistake_in_its_numbers_is_named(tmp_path, text, message):
    (tmp_path / "cards.toml").write_text(text)
    engine = BattleForTheUniverse(tmp_path)
    with pytest.raises(SpinnerError, match=message):
        engine.create(agree(engine, options=LONG_WAR))
