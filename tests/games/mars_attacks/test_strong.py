from random import Random

import pytest

from spinner.engine import conformance
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE
from spinner.games.mars_attacks.strong import hints
from spinner.games.mars_attacks.strong.plans import Activation
from spinner.games.mars_attacks.strong.worth import NO_BLOW, Weights, Worth
from spinner.play.bots import advise, hire
from tests.games.mars_attacks.scenes import EARTH, ENGINE, MARS, scene

ODD_ARMIES = (
    ("Stealth Troops squad", "Martian marines squad", "Saucer", "General Tor"),
    ("Novas Vira squad", "Patriot (ray)", "Sarge", "Troy", "Eva", "Missile launcher"),
)


def hint(table, seconds=None):
    request = table.request()
    return advise(hire("strong", ENGINE), table.game, request, Random(0), seconds)


def label(table):
    return next(option.label for option in table.request().options if option.id == hint(table).answer)


def battle(models, **more):
    return scene(models, scenario="40-points", **more)


def test_of_two_equal_targets_it_shoots_the_one_that_has_still_to_act():
    table = battle("Grunt d4, US trooper b2, US trooper f2").given("US trooper", acted=True).choose("Grunt")
    assert "US trooper f2" in hint(table).reason
    assert "it has still to act" in hint(table).reason


def test_a_hint_gives_the_odds_that_the_option_shows():
    table = battle("Grunt a1, SAW a5").choose("Grunt")
    [shot] = [option for option in table.request().options if option.label.startswith("Shoot")]
    assert hint(table).answer == shot.id
    assert hint(table).reason.startswith(f"Shoot SAW a5: {shot.detail.split()[0]} to kill")


def test_it_steps_round_a_wall_for_a_shot():
    table = battle("Grunt a1, SAW a4", walls="a2|a3 a1|a2").choose("Grunt")
    assert not table.offers("Shoot")
    assert table.answer(hint(table).answer).offers("Shoot SAW")


def test_a_freeze_ray_picks_the_crowd():
    table = battle("Freeze ray d5, SAW b2, US trooper f2, US trooper f2, US trooper f2").choose("Freeze")
    assert "US trooper f2" in hint(table).reason


def test_the_model_with_a_shot_acts_before_the_one_without():
    assert label(battle("Grunt a8, Grunt h3, SAW h1")) == "Grunt h3"


def test_a_gunner_leaves_its_action_to_the_truck():
    assert label(battle("Grunt a5, Patriot (MG) a1, US trooper a1", turn=EARTH)).startswith("Patriot")


def test_a_hero_takes_the_exit():
    assert hint(scene("Eva h3, Grunt h7", turn=EARTH).choose("Eva")) == (
        "exit-h4",
        "Leave by exit h4, for 4 VP.",
    )


def test_a_hero_out_of_reach_lets_the_enemy_act_first():
    table = scene("Eva a1, US trooper b1, US trooper b2, Grunt h6, Grunt h7", turn=EARTH)
    assert label(table).startswith("US trooper")
    table.choose("US trooper b1").choose("hold")
    assert hint(table).answer == "end" and "Eva is safer at a1" in hint(table).reason


def test_the_martians_pick_on_the_hero_that_is_nearer_to_death():
    table = scene("Grunt d5, Eva c2, Troy e2").given("Eva", heroics=1).choose("Grunt")
    assert "Eva c2" in hint(table).reason


def test_a_hint_to_open_the_hand_names_no_card():
    table = battle("Grunt a4, Grunt b4, Grunt c4, SAW a1, SAW a1, SAW a1").holding(MARS, "Artillery")
    assert hint(table).answer == "card" and "Artillery" not in hint(table).reason
    assert hint(table.choose("card")).reason.startswith("Play Artillery")


def test_a_hint_to_stay_under_fire_gives_a_reason_and_not_only_the_danger():
    game = battle("Grunt d4, SAW d6").choose("Grunt").game
    acting = Activation(Worth(game, Weights(), {}), game.side(MARS)[0])
    acting.next_blow = lambda cell: NO_BLOW
    assert hints.plan(acting, acting.stay("hold")) == (
        "Stay at d4: no other square within reach is better, though 1 enemy can attack it."
    )


def test_with_no_time_it_still_answers():
    table = battle("Grunt a8, Grunt h3, SAW h1").holding(MARS, "Dead Eye")
    assert not table.request().refusal(hint(table, seconds=0).answer)


@pytest.mark.parametrize(
    ("options", "forces"),
    [
        ({"missions": True, "destructible": True, "deploy": "by-hand"}, ()),
        ({"scenario": "scenario-3", "spins": "each"}, ()),
        ({"destructible": True}, ODD_ARMIES),
    ],
)
def test_wherever_a_player_strays_its_hint_is_legal_and_fits_the_screen(options, forces):
    bots = hire("strong", ENGINE), hire("strong", ENGINE)
    for *_, game, _ in conformance.random_play(ENGINE, agree(ENGINE, (), options, forces), 1):
        if not game.end and not isinstance(request := ENGINE.requests(game)[0], CHANCE):
            answer, reason = advise(bots[request.seat], game, request, Random(0))
            assert not request.refusal(answer)
            assert 20 < len(reason) <= hints.MOST
