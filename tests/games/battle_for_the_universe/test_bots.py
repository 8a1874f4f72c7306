from random import Random

import pytest

from spinner.engine import conformance
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE
from spinner.games.battle_for_the_universe import hints
from spinner.games.battle_for_the_universe.admiral import ALL_IN, LIKE_QUICK, _mix
from spinner.games.battle_for_the_universe.guesses import likely_dice
from spinner.play.bots import advise, hire
from tests.games.battle_for_the_universe.scenes import (
    BATTLESHIP,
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
    changed,
    holding,
)

LARGE = [DREADNAUGHT, BATTLESHIP, CRUISER, FRIGATE, DESTROYER, FIGHTER]


def advice(bot, table, seed=1):
    return advise(hire(bot, ENGINE), table.game, table.request(ELOI), Random(seed))


def sent(bot, table):
    """The totals that a bot deploys, over a few seeds."""
    return [table.request(ELOI).cost(advice(bot, table, seed).answer) for seed in range(10)]


def test_the_mix_solves_rock_paper_scissors_against_a_habit():
    # With all its habit on rock, the enemy must fill the rest with scissors and paper; scissors then never pays.
    table = [[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]]
    rock, paper, scissors = _mix([table], [[LIKE_QUICK + ALL_IN, 0, 0]])
    assert scissors < 0.02 * paper and paper / (rock + paper) == pytest.approx(2 / 3, abs=0.1)


def test_an_unseen_card_counts_as_the_mean_of_those_that_it_could_be():
    game = holding([DREADNAUGHT, FIGHTER, FIGHTER], [FIGHTER]).game
    assert likely_dice(changed(game, ELOI, seen=(DREADNAUGHT,)), ELOI) == pytest.approx(6 + 2 * 50 / 23)


@pytest.mark.parametrize("bot", ["quick", "strong"])
def test_it_does_not_overpay_to_beat_an_enemy_who_is_poor(bot):
    assert all(3 <= dice <= 8 for dice in sent(bot, at_war(LARGE, LARGE, resources=(21, 2))))


@pytest.mark.parametrize("bot", ["quick", "strong"])
def test_it_holds_nothing_back_from_the_last_battle(bot):
    assert set(sent(bot, at_war(LARGE, LARGE, won=(4, 4), resources=(12, 12)))) == {12}


def test_strong_keeps_its_ships_from_a_battle_that_it_can_see_is_lost():
    game = changed(holding([CRUISER, FRIGATE], LARGE).game, MORLOCKS, seen=tuple(LARGE))
    table = Turns(ENGINE, game)
    assert max(sent("strong", table)) == 0
    assert (
        advice("strong", table).reason
        == "Send no fleet: give up this battle, and keep your 7 AD for a better one."
    )


@pytest.mark.parametrize(
    ("dice", "mine", "theirs", "words"),
    [
        (2, 13, 11, "Send just 2 AD: it wins if they pass, and is little to lose against their likely 11."),
        (12, 13, 20, "Send 12 AD: about 5% to win if they field their likely 20, but they may send less."),
    ],
)
def test_a_hint_calls_only_a_small_fleet_a_feint(dice, mine, theirs, words):
    game = changed(at_war(LARGE, LARGE, resources=(mine, theirs)).game, MORLOCKS, seen=tuple(LARGE))
    assert hints.deployment(game, ELOI, dice).reason == words


@pytest.mark.parametrize("bot", ["quick", "strong"])
@pytest.mark.parametrize(("hand", "saved", "galaxy"), [(LARGE, 1, "LC342"), ([FIGHTER], 25, "M83")])
def test_it_takes_the_galaxy_that_yields_what_it_lacks(bot, hand, saved, galaxy):
    table = at_war(hand, hand, resources=(saved, saved), eloi_galaxies=3)
    table = Turns(ENGINE, changed(table.game, ELOI, seen=tuple(hand))).deploy(ELOI, FIGHTER).deploy(MORLOCKS)
    if not table.request().refusal("card"):
        table.choose("card").choose("keep")
    assert advice(bot, table).answer == galaxy


@pytest.mark.parametrize("long_war", [False, True])
def test_every_hint_is_legal_and_fits_and_one_on_the_shared_screen_tells_nothing_of_a_hand(long_war):
    strong, asked = hire("strong", ENGINE), set()
    for seed in range(3):
        for game, request, *_ in conformance.random_play(
            ENGINE, agree(ENGINE, options={"long-war": long_war}), seed
        ):
            if isinstance(request, CHANCE):
                continue
            hint = advise(strong, game, request, Random(1))
            assert not request.refusal(hint.answer) and 0 < len(hint.reason) <= 115
            asked.add(request.id.rstrip("01"))
            if not request.secret:
                assert advise(strong, ENGINE.guess(game, None, Random(2)), request, Random(1)) == hint
    assert asked == {"pace", "discard", "deploy", "galaxy", "card"}
