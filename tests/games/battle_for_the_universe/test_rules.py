from collections import Counter
from random import Random

import pytest

from spinner.dice import odds
from spinner.engine import Draw, Roll
from spinner.games.battle_for_the_universe.stats import LOOK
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
    SAILING,
    Turns,
    changed,
    holding,
)

BIG_HAND = [DREADNAUGHT, BATTLESHIP, BATTLESHIP, CRUISER, CRUISER, FRIGATE, DESTROYER, FIGHTER, CAPSULE]


def test_each_deck_has_21_fleets_with_56_attack_dice_and_three_specials():
    game = Turns.start(ENGINE).luck().game
    for side in game.sides:
        deck = Counter(game.kinds[card].attack_dice for card in side.deck + side.hand)
        assert deck == {6: 1, 5: 2, 4: 3, 3: 4, 2: 5, 1: 6, 0: 3}


def test_each_empire_starts_with_its_three_galaxies_and_six_cards():
    table = Turns.start(ENGINE).luck()
    assert table.galaxies(ELOI) == {"M31", "NGC253", "M81"}
    assert table.galaxies(MORLOCKS) == {"LC342", "M83", "M33"}
    assert [len(side.hand) for side in table.game.sides] == [6, 6]


def test_with_no_fleets_there_is_no_battle_and_the_next_turn_draws_three():
    table = Turns.start(ENGINE).luck().deploy(ELOI).deploy(MORLOCKS)
    assert "No fleets, so no battle." in table.log
    assert [len(side.hand) for side in table.game.sides] == [9, 9]
    assert len(table.galaxies(ELOI)) == 3


def test_a_hand_over_nine_discards_behind_the_same_curtain_as_its_deployment():
    table = holding(BIG_HAND, [FIGHTER]).deploy(ELOI).deploy(MORLOCKS)
    discard = table.request()
    assert (discard.seat, discard.secret, discard.least, discard.most) == (ELOI, True, 3, 3)
    table.tick("Dreadnaught", "Capsule", "Fighter")
    assert len(table.game.sides[ELOI].hand) == 9 and DREADNAUGHT not in table.game.sides[ELOI].hand
    assert (table.request().id, table.request().secret) == ("deploy0", True)
    assert table.log[-1] == "Eloi: 3 cards discarded face down, to the hand limit."


def test_an_empty_deck_is_refilled_from_the_discards_after_its_last_card():
    game = holding([FIGHTER], [FIGHTER]).game
    game = changed(game, ELOI, deck=(DREADNAUGHT,), discards=(CRUISER, FRIGATE), buried=(SAILING,))
    table = Turns(ENGINE, game).deploy(ELOI).deploy(MORLOCKS).answer((2, 1, 0))
    side = table.game.sides[ELOI]
    assert (side.hand, side.deck) == ((DREADNAUGHT, FRIGATE, FIGHTER, SAILING), (CRUISER,))
    assert side.discards == side.buried == ()


def test_a_galaxy_pays_for_20_attack_dice():
    table = holding(BIG_HAND, [FIGHTER], eloi_galaxies=1)
    deploy = table.request(ELOI)
    assert (deploy.budget, table.request(MORLOCKS).budget) == (20, 100)
    assert deploy.refusal(("1", "2", "3", "4", "8")) == "That costs 21, and the limit is 20."
    assert deploy.cost(deploy.default) == 20 and "9" in deploy.default


def test_deployments_are_shown_together():
    table = holding([CRUISER, CRUISER, FIGHTER], [FRIGATE])
    before = ENGINE.view(table.game, None), ENGINE.view(table.game, MORLOCKS)
    table.deploy(ELOI, CRUISER, CRUISER)
    assert (ENGINE.view(table.game, None), ENGINE.view(table.game, MORLOCKS)) == before and not table.log
    assert table.deploy(MORLOCKS, FRIGATE).log == [
        "Eloi: 8 AD (2x Cruiser Fleet).",
        "Morlocks: 3 AD (Frigate Fleet).",
    ]


def test_a_volley_is_one_throw_a_player_of_a_d6_for_each_attack_die():
    rolls = ENGINE.requests(holding([DREADNAUGHT, FRIGATE], [DESTROYER]).all_in().game)
    assert [(roll.seat, str(roll.throw)) for roll in rolls] == [(ELOI, "9d6<=1"), (MORLOCKS, "2d6<=1")]
    assert float(odds(rolls[1].throw, rolls[1].judge)["miss"]) == 25 / 36


def test_both_sides_throw_before_any_damage_counts():
    table = holding([FRIGATE], [DESTROYER]).all_in().fire(ELOI, 3)
    assert table.request().throw.count == 2
    assert "The battle goes to Eloi, with 1 AD left." in table.fire(MORLOCKS, 2).log


def test_each_hit_picks_evenly_among_the_fleets_that_still_have_dice():
    table = holding([DREADNAUGHT, FRIGATE, FIGHTER], [CRUISER]).all_in().fire(MORLOCKS, 2).fire(ELOI, 0)
    assert list(table.request().weights) == [1, 1, 1]
    assert list(table.answer(2).request().weights) == [1, 1, 0]
    assert table.answer(0).log[-1] == "Damage to Eloi: Dreadnaught Fleet 6→5, Fighter Squadron destroyed."
    assert table.request(ELOI).throw.count == 8


def test_the_winner_chooses_a_galaxy_and_gets_the_survivors_back_repaired():
    table = holding([DREADNAUGHT, FIGHTER], [FRIGATE]).all_in().volley(3, 3).answer(1)
    assert [option.id for option in table.request(ELOI).options] == ["LC342", "M83", "M33"]
    eloi, morlocks = table.choose("M33").game.sides
    assert "M33" in table.galaxies(ELOI)
    assert (eloi.discards, morlocks.discards) == ((FIGHTER,), (FRIGATE,))
    assert table.request(ELOI).options[0][1:3] == ("Dreadnaught Fleet", "6 AD")
    assert (table.request(ELOI).budget, table.request(MORLOCKS).budget) == (80, 40)


def test_when_the_last_ships_fall_together_nobody_wins():
    table = holding([FIGHTER, SAILING], [FIGHTER]).all_in().volley(1, 1)
    assert "Both fleets are destroyed: nobody wins." in table.log
    assert len(table.galaxies(ELOI)) == 3 and table.game.turn == 2
    assert [side.discards for side in table.game.sides] == [(FIGHTER,), (FIGHTER,)]


def test_no_fleet_loses_to_any_fleet_without_a_throw():
    table = holding([DREADNAUGHT], [FIGHTER]).deploy(ELOI).deploy(MORLOCKS, FIGHTER)
    assert (table.request().seat, table.request().prompt) == (MORLOCKS, "Take a galaxy")


def test_the_sixth_galaxy_wins():
    table = holding([FIGHTER], [FIGHTER], eloi_galaxies=1).all_in().volley(0, 1)
    assert table.game.end.winners == (MORLOCKS,)


def test_a_capsule_takes_a_galaxy_before_the_battle_and_is_discarded():
    table = holding([FIGHTER, CAPSULE], [FIGHTER]).all_in().choose("M83", ELOI)
    assert "M83" in table.galaxies(ELOI) and table.game.sides[ELOI].discards == (CAPSULE,)
    assert isinstance(table.request(), Roll)


def test_a_capsule_that_takes_the_sixth_galaxy_wins_at_once():
    assert holding([CAPSULE], [DREADNAUGHT], eloi_galaxies=5).all_in().game.end.winners == (ELOI,)


def test_two_capsules_both_act_before_victory_is_checked():
    table = holding([FIGHTER, CAPSULE], [FIGHTER, CAPSULE], eloi_galaxies=5).all_in()
    assert "M33" not in [option.id for option in table.request(MORLOCKS).options]
    assert table.choose("M31").galaxies(MORLOCKS) == {"M31"} and not table.game.end


def won_holding(*cards, **situation):
    """The Eloi have just won, with these cards left in hand."""
    table = holding([FRIGATE, *cards], [FIGHTER], **situation)
    return table.deploy(ELOI, FRIGATE).deploy(MORLOCKS, FIGHTER).volley(1, 0)


def test_a_two_galaxy_card_is_no_part_of_a_deployment():
    deploy = holding([DREADNAUGHT, CAPSULE, SAILING, BRAINS], [FIGHTER]).request(ELOI)
    assert [option.label for option in deploy.options] == ["Dreadnaught Fleet", "Time Travel Capsule"]


def test_a_two_galaxy_card_is_played_after_a_win_and_both_together_still_take_two():
    table = won_holding(SAILING, BRAINS).choose("Look")
    assert (table.request().seat, table.request().secret) == (ELOI, True)
    assert table.choose("Play").log[-1] == "Eloi: Fair Sailing in Quantumspace, for a second galaxy."
    assert table.choose("M33").choose("LC342").galaxies(MORLOCKS) == {"M83"}
    assert table.game.sides[ELOI].discards == (SAILING,) and BRAINS in table.game.sides[ELOI].hand


def test_a_two_galaxy_card_stays_hidden_in_the_hand_after_a_loss():
    table = holding([FIGHTER, BRAINS], [FIGHTER]).all_in().volley(0, 1).choose("M31")
    assert BRAINS in table.game.sides[ELOI].hand and "Brains" not in " ".join(table.log)


@pytest.mark.parametrize("answers", [["M33"], [LOOK, "keep", "M33"]])
def test_a_winner_who_keeps_the_card_looks_just_like_one_who_has_none(answers):
    def watched(card):
        table, seen = won_holding(card), []
        for answer in answers:
            request, game = table.request(), table.game
            hint = ENGINE.quick(game, request, Random(1))
            seen += [request.seat if request.secret else (request, hint), ENGINE.view(game, MORLOCKS)]
            table.choose(answer)
        assert len(table.galaxies(ELOI)) == 4 and card in table.game.sides[ELOI].hand
        return seen, table.log

    assert watched(BRAINS) == watched(DESTROYER)


def test_no_look_is_offered_when_everyone_knows_that_it_would_find_nothing():
    game = holding([FRIGATE, DESTROYER], [FIGHTER]).game
    spent = Turns(ENGINE, changed(game, ELOI, discards=(SAILING, BRAINS)))
    for table in (won_holding(), spent.deploy(ELOI, FRIGATE).deploy(MORLOCKS)):
        assert [option.id for option in table.request().options] == ["LC342", "M83", "M33"]


def test_the_last_galaxy_needs_no_card_and_the_last_two_fall_to_one_together():
    assert won_holding(BRAINS, eloi_galaxies=5).game.end.winners == (ELOI,)
    assert won_holding(BRAINS, eloi_galaxies=4).choose("Look").choose("Play").game.end.winners == (ELOI,)


def test_a_hand_of_two_galaxy_cards_is_only_told_that_it_has_no_fleet_and_behind_the_curtain():
    table = holding([SAILING], [FIGHTER, FRIGATE])
    notice = table.request(ELOI)
    assert notice.secret and [option.label for option in notice.options] == ["Deploy nothing"]
    assert not table.choose("pass", ELOI).log
    assert "Eloi: no fleet." in table.deploy(MORLOCKS, FIGHTER).log
    assert table.game.sides[ELOI].hand == (SAILING,)


def test_if_both_agree_the_eloi_settle_the_battle_with_one_spin():
    table = holding([DESTROYER, FIGHTER], [FIGHTER], battles="ask").all_in()
    table.choose("one-spin", ELOI).choose("Yes", MORLOCKS)
    [roll] = ENGINE.requests(table.game)
    assert roll.seat == ELOI and not roll.throw.by_hand and roll.throw.modified(1) is None
    table.throw(2, 3, 4, 1, 1, 5, 6)  # The Morlocks hit once; then the Eloi do.
    assert isinstance(table.request(), Draw)
    assert "The battle goes to Eloi, with 2 AD left." in table.answer(1).log
    assert table.game.sides[ELOI].dice == (2, 0)


@pytest.mark.parametrize("volleys", range(5))
def test_one_spin_is_offered_before_every_volley(volleys):
    table = holding([DREADNAUGHT], [BATTLESHIP], battles="ask").all_in()
    for _ in range(volleys):
        table.choose("volley").volley(1, 1)
    table.choose("one-spin", ELOI).choose("Yes", MORLOCKS)
    assert str(table.request().throw) == f"battle {6 - volleys} v {5 - volleys}"


def test_a_refusal_means_one_more_volley():
    table = holding([CRUISER], [CRUISER], battles="ask").all_in().choose("one-spin")
    table.choose("volley", MORLOCKS).volley(1, 0).choose("one-spin").choose("Yes")
    assert str(table.request().throw) == "battle 4 v 3"


@pytest.mark.parametrize("answers", [["volleys"], ["one-spin", "volleys"]])
def test_either_player_can_choose_volleys_for_the_whole_game(answers):
    table = holding([FIGHTER], [FIGHTER], battles="ask").all_in()
    for answer in answers:
        table.choose(answer)
    table.volley(0, 0).volley(0, 0).volley(1, 1)
    assert table.all_in().request().id == "volley0"


def test_one_spin_once_agreed_stands_for_the_game_and_a_person_always_makes_it():
    table = holding([FIGHTER], [FIGHTER], battles="ask").all_in().choose("one-spin").choose("Yes")
    assert table.request().for_the_table
    assert table.throw(1, 1).all_in().request().id == "battle"


def test_the_table_can_turn_to_one_spin_at_any_time_but_a_begun_volley_is_finished():
    table = holding([CRUISER], [CRUISER]).all_in()
    assert str(table.correct("Battles", "this one", "one-spin").request().throw) == "battle 4 v 4"
    table = table.fire(ELOI, 2).correct("Battles", "this one", "one-spin").fire(MORLOCKS, 0)
    assert str(table.request().throw) == "battle 4 v 2"


def test_a_standing_agreement_is_never_asked_again():
    table = holding([FIGHTER], [FIGHTER], battles="ask").correct("Battles", "from now on", "one-spin")
    assert str(table.deploy(ELOI).deploy(MORLOCKS).all_in().request().throw) == "battle 17 v 17"


def test_the_table_can_correct_a_fleet_or_a_galaxy():
    table = holding([CRUISER, CRUISER], [FRIGATE], eloi_galaxies=4).all_in()
    assert table.correct("Eloi: Cruiser Fleet 2", "attack dice", 1).request(ELOI).throw.count == 5
    assert table.correct("Morlocks: Frigate Fleet", "attack dice", 0).request().prompt == "Take a galaxy"
    table = table.correct("M83", "held by", "Eloi").correct("M33", "held by", "Eloi")
    assert table.game.end.winners == (ELOI,)


def test_a_player_with_no_cards_is_not_asked_to_deploy():
    game = holding([FIGHTER], [FIGHTER]).game
    table = Turns(ENGINE, changed(game, MORLOCKS, hand=())).deploy(ELOI, FIGHTER)
    assert "Morlocks: no fleet." in table.log
