"""The edges of the rules: exact wipe-outs, exact resources, and what the table cuts short."""

from fractions import Fraction

from spinner.dice import odds
from spinner.engine import Draw
from spinner.engine.plain import view_lines
from spinner.games.battle_for_the_universe.chances import WholeBattle
from tests.games.battle_for_the_universe.scenes import (
    BATTLESHIP,
    CRUISER,
    DESTROYER,
    DREADNAUGHT,
    ELOI,
    ENGINE,
    FIGHTER,
    MORLOCKS,
    SAILING,
    Turns,
    changed,
    holding,
)


def test_the_pace_is_not_asked_of_a_battle_that_the_table_has_ended():
    table = holding([CRUISER], [CRUISER], battles="ask").all_in()
    assert table.correct("Morlocks: Cruiser Fleet", "attack dice", 0).request().id == "galaxy"


def test_one_hit_on_the_last_die_is_a_wipe_out():
    table = holding([FIGHTER], [FIGHTER]).all_in()
    roll = table.request(ELOI)
    assert odds(roll.throw, roll.judge) == {"wipe-out": Fraction(1, 6), "miss": Fraction(5, 6)}
    assert table.fire(ELOI, 1).log[-1] == "Volley 1, Eloi: 1 hit."


def test_hits_that_destroy_every_fleet_need_no_luck():
    table = holding([DREADNAUGHT], [DESTROYER, FIGHTER]).all_in().volley(3, 0)
    assert not isinstance(table.request(), Draw) and "Damage to Morlocks: all destroyed." in table.log


def test_a_whole_battle_that_the_morlocks_win_scores_below_nothing():
    outcome = WholeBattle(1, 2, ("Eloi", "Morlocks")).score((6, 1, 6))
    assert (outcome.value, outcome.natural) == (-2, -2)


def test_the_morlocks_too_may_look_for_a_two_galaxy_card():
    table = holding([FIGHTER], [FIGHTER, SAILING]).all_in().volley(0, 1)
    assert (
        table.request().seat == MORLOCKS and table.request().options[-1].label == "Look for a two-galaxy card"
    )


def test_only_a_later_shuffle_is_told_as_the_deck_running_out():
    def told(table):
        return any("the deck runs out" in line for line in table.luck().log)

    assert not told(Turns.start(ENGINE))
    game = holding([FIGHTER], [FIGHTER]).game
    emptied = changed(game, ELOI, deck=(), discards=game.sides[ELOI].deck)
    assert told(Turns(ENGINE, emptied).deploy(ELOI).deploy(MORLOCKS))


def test_the_order_that_starts_ticked_spends_all_that_it_can_and_no_more():
    hand = [DREADNAUGHT, BATTLESHIP, BATTLESHIP, CRUISER, CRUISER]  # 6, 5, 5, 4 and 4, with 20 to spend.
    request = holding(hand, [FIGHTER], eloi_galaxies=1).request(ELOI)
    assert request.cost(request.default) == 20


def test_a_volleys_second_throw_announces_both_sides():
    table = holding([DREADNAUGHT], [BATTLESHIP]).all_in().fire(MORLOCKS, 1)
    roll = table.request(ELOI)
    assert (
        ENGINE.apply(table.game, roll, roll.throw.score((1, 1, 6, 6, 6, 6)))[1].large
        == "Eloi 2 hits, Morlocks 1"
    )


def test_plain_play_has_whole_names_and_says_whose_the_galaxies_are():
    table = holding([DREADNAUGHT], [BATTLESHIP], eloi_galaxies=1)
    assert "  Dreadnaught Fleet, 6 AD" in view_lines(ENGINE.view(table.game, ELOI))
    lines = list(view_lines(ENGINE.view(table.all_in().game, None)))
    assert lines[1].startswith(f"Eloi: {table.game.galaxies[0].name}") and "Battleship Fleet" in "".join(
        lines
    )
