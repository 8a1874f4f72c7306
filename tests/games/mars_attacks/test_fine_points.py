"""The edges of the rules: exact ranges, passengers, the last counter, and what a card reaches."""

import pytest

from spinner.engine import Shuffle, replace
from spinner.engine.agree import agree
from spinner.games.mars_attacks import cards, reach
from spinner.games.mars_attacks.board import CLEAR, COVER
from spinner.games.mars_attacks.post import post_of
from spinner.games.mars_attacks.rounds import EndRound
from spinner.games.mars_attacks.set_up import Infiltrate
from spinner.games.mars_attacks.state import Counter
from tests.games.mars_attacks.scenes import EARTH, ENGINE, LIBRARY, MARS, Scene, cell, scene, table


def option(game, words):
    return next(option for option in game.request().options if words in option.label)


def large(game, answer):
    """What an answer would put in large letters."""
    return ENGINE.apply(game.game, game.request(), answer)[1].large


@pytest.mark.parametrize(
    ("shooter", "target", "seen"),
    [
        ("e4", "a4", True),
        ("f4", "a4", False),
        ("a4", "e4", True),
        ("d5", "d1", True),
        ("d1", "d5", True),
        ("d4", "d5", True),
    ],
)
def test_a_range_of_4_reaches_4_squares_each_way_and_the_next_square_too(shooter, target, seen):
    game = scene(f"Grunt {shooter}, Eva {target}").game
    assert bool(reach.in_sights(game, 0, cell(shooter))) == seen


@pytest.mark.parametrize(
    ("target", "seen"), [("a4", True), ("b4", False), ("f4", False), ("g4", True), ("d1", True)]
)
def test_a_missile_needs_3_squares_each_way(target, seen):
    game = scene(f"Missile launcher d4, Grunt {target}").game
    assert bool(reach.in_sights(game, 1, cell("d4"))) == seen


def test_a_barricade_between_neighbours_is_cover_for_either():
    board = scene("Grunt a1, Eva a2", barricades="a1|a2").game.board
    assert [board.sight(cell(a), cell(b))[0] for a, b in (("a1", "a2"), ("a2", "a1"), ("a1", "a3"))] == [
        COVER,
        COVER,
        CLEAR,
    ]


def test_a_vehicle_in_the_very_next_square_spoils_a_clear_shot():
    game = scene("Grunt a1, Robot a2, Eva a4").game
    assert not reach.clear_view(game, 0, cell("a1"), cell("a4"))


def test_of_several_brave_models_in_a_square_only_one_is_a_target():
    game = scene("Grunt a1, US trooper a3, SAW a3, Eva a3").choose("Grunt")
    assert [label for label in game.labels() if label.startswith("Shoot")] == ["Shoot US trooper a3"]


def test_nobody_boards_an_enemy_truck():
    assert "a2" not in scene("Grunt a1, Patriot (MG) a2").choose("Grunt").moves()


def test_a_passenger_cannot_be_fought_from_the_next_square():
    game = scene("Robot a1, Patriot (MG) a2, SAW a2")
    assert reach.within_arms_reach(game.game, 0, post_of(game.game, 0)) == [game.model("Patriot (MG)").cell]


def test_a_truck_does_not_bar_its_own_square():
    game = scene("Patriot (MG) a2, SAW a2, Grunt h8")
    assert not reach.why_closed(game.game, game.find("Patriot (MG)"), cell("a2"))


def test_a_fight_from_the_next_square_after_a_long_move_shows_its_die_for_moving_in():
    short, long = (
        scene(f"Marine {start}, Patriot (MG) a5, Eva h1").choose("Marine").choose("a4")
        for start in ("a3", "a2")
    )
    assert option(long, "Fight").detail == option(short, "Fight").detail
    assert long.choose("Fight").pools()[0] == "4d8!>=4"


def test_the_prompt_gives_both_lengths_of_move():
    assert scene("Grunt a1, Eva h8").choose("Grunt").request().prompt.endswith("Move 2, or 1 and shoot")


def test_the_humans_can_begin_a_fight_at_the_table():
    game = table("Grunt, Eva").press("Eva", "Grunt", "0")
    assert game.pools() == ["4d8!>=4", "3d8!>=5"]


@pytest.mark.parametrize(
    ("attack", "defence", "words"), [(2, 2, "No harm, 2 to 2"), (2, 1, "SAW dies, 2 to 1")]
)
def test_a_fights_outcome_is_told(attack, defence, words):
    game = scene("Grunt a1, SAW a1, Eva h8").choose("Grunt").choose("Fight").successes(attack)
    assert large(game, game.request().throw.outcome_ranked(defence)) == words
    assert ("Neither is harmed." in game.successes(defence).log) == (attack == defence)


def test_no_exit_is_taken_through_a_square_with_an_enemy_in_it():
    def leaves(grunt):
        return scene(f"Eva g1, Grunt {grunt}", turn=EARTH).choose("Eva").offers("Leave by exit h1")

    assert (leaves("h8"), leaves("h1")) == (True, False)


def test_a_model_advances_on_the_nearest_enemy():
    game = scene("Grunt d4, Eva d8, Troy a4, Sarge h1").game
    assert reach.goal(game, 0) == cell("a4")


def test_a_hero_heads_for_the_exit_that_is_worth_the_walk():
    assert reach.goal(scene("Grunt h8, Eva a2").game, 1) == cell(
        "a1"
    )  # 1 VP next door, or 4 VP seven squares off.


def test_a_saucer_counts_a_diagonal_as_one_square():
    assert int(reach.nearness(scene("Saucer a1, Eva h3").game, 0, cell("h3"))(cell("a1"))) == 7


@pytest.mark.parametrize(("own", "theirs", "offered"), [(4, 3, True), (5, 0, False), (4, 4, False)])
def test_at_the_table_there_are_five_counters_of_a_kind_and_eight_in_all(own, theirs, offered):
    game = table("Grunt, Eva")
    game.again(game.game.change_player(MARS, taken=own).change_player(EARTH, taken=theirs))
    assert game.choose("Grunt").offers("Critter") == offered


def test_the_first_counter_is_said_to_be_worth_nothing():
    log = table("Grunt, Eva").press("Grunt", "7", "Grunt", "7").log
    assert [line.rpartition(": ")[2] for line in log if "takes" in line] == [
        "the first is worth no VP.",
        "+1 VP.",
    ]


def test_a_counter_that_was_taken_draws_nobody():
    game = replace(scene("Grunt a1, Eva h8").game, counters=(Counter(MARS),))
    assert not reach.wanted_counters(game, 0)


def test_a_passenger_is_neither_pinned_down_nor_a_witness():
    armies = "Grunt, Marine, Patriot (MG), SAW, Eva, Troy"
    game = table(armies)
    game.given("SAW", aboard=game.find("Patriot (MG)"))
    assert game.press("Grunt", "Eva", "f2").labels() == ["Done", "Nobody", "Troy"]
    gunner = replace(LIBRARY.profiles["Grunt"], abilities=("Covering Fire",))
    pinned = table(armies, profiles=[gunner])
    assert not pinned.given("SAW", aboard=pinned.find("Patriot (MG)")).choose("Grunt").offers("Covering")


def test_only_a_model_with_covering_fire_lays_it_down():
    assert not scene("US trooper a1, Grunt a3", turn=EARTH).choose("US").offers("Covering")


def test_a_lord_of_battles_likeliest_followers_are_round_one_square():
    game = scene("General Tor d4, Grunt d3, Grunt h8, Marine c4, Eva a8").choose("General").choose("Hold")
    request = game.choose("Follow Me").request()
    assert len(request.default) == 2 and not request.refusal(request.default)


def test_troy_cannot_duck_back_once_he_is_off_the_table():
    game = scene("Troy a1, SAW h1, Grunt a3", turn=EARTH).choose("Troy").choose("Shoot").successes(0)
    assert game.request().id == "duck" and game.correct("Troy", "square", "killed").request().id != "duck"


def test_a_strict_table_is_asked_whether_troy_ducks_back_and_any_other_is_reminded():
    strict, free = (
        table("Troy, SAW, Grunt", turn=EARTH, strict=strict).press("Troy", "Grunt").successes(0)
        for strict in (True, False)
    )
    assert strict.press("3").model("Troy").heroics == 2
    assert (
        free.request().id == "turn"
        and free.log[-1] == "Troy may duck back a square, for 1 Heroics (d, then 3)."
    )


def test_only_an_event_rallies_both_sides_whoever_plays_it():
    game = (
        scene("Grunt a1, SAW h8")
        .given("Grunt", rattled=True, acted=True)
        .given("SAW", rattled=True, acted=True)
        .game
    )
    silence, snap = LIBRARY.cards["Eerie Silence"], LIBRARY.cards["Snap Out Of It"]
    assert [cards.helped_by(game, EARTH, card) for card in (silence, snap)] == [[1, 0], [1]]
    assert cards.helped_by(game, EARTH, replace(silence, effect="ready")) == [1]


def test_the_humans_artillery_falls_on_the_martians():
    game = scene("Grunt a1, Marine b1, SAW h8, Eva h7", turn=EARTH).holding(EARTH, "Artillery")
    assert game.choose("Play a card").choose("Artillery").labels() == ["a1", "b1"]


def test_a_real_card_strikes_with_1_to_8_dice():
    request = table("Grunt, Eva", deck="real").press("1").choose("strike").request()
    assert (request.least, request.most) == (1, 8)


@pytest.mark.parametrize(("deck", "shuffles"), [(3, True), (4, False)])
def test_the_discards_are_shuffled_only_if_the_deck_cannot_fill_the_hand(deck, shuffles):
    game = replace(scene("Grunt a1, Eva h8").game, deck=("Leg It",) * deck, discards=("Dead Eye",))
    assert any(isinstance(request, Shuffle) for request in cards.Refill(MARS, 4).requests(game)) == shuffles


def test_a_turn_of_a_model_and_a_card_is_no_pass():
    game = scene("Grunt a1, Eva h8").given("Eva", acted=True).holding(MARS, "Spotters", "War Cry")
    game.choose("Play a card").choose("Spotters").choose("Hold")
    assert game.game.round == 1 and game.request().prompt.startswith("All your models have acted")


def test_a_round_ends_in_a_game_with_no_sub_missions():
    game = table("Grunt, SAW", scenario="40-points")
    assert Scene(ENGINE, game.game.with_steps((EndRound(),))).game.round == 2


def test_a_sub_mission_asks_twice_as_much_on_four_mats():
    def amounts(scenario):
        game = ENGINE.create(agree(ENGINE, (), {"scenario": scenario, "missions": True}))
        return [mission.amount for mission in game.steps[0].table]

    assert amounts("100-points") == [2 * amount for amount in amounts("40-points")]


def test_stealth_moves_before_the_game_for_either_side():
    scout = replace(LIBRARY.profiles["SAW"], abilities=("Stealth",))
    game = scene("Grunt a1, SAW h8", profiles=[scout]).game
    assert Scene(ENGINE, game.push(Infiltrate())).request().prompt.startswith("Stealth: SAW")


def test_a_wall_falls_only_to_armour_piercing_from_a_vehicle_or_an_anti_tank_weapon():
    def offered(*abilities):
        gunner = replace(LIBRARY.profiles["Grunt"], abilities=abilities)
        return (
            table("Grunt, Eva", profiles=[gunner], destructible=True).choose("Grunt").offers("Shoot a wall")
        )

    assert (offered("Armour Piercing"), offered("Armour Piercing", "Anti-Tank")) == (False, True)


def test_the_humans_can_win_a_big_battle_on_the_share_left():
    game = (
        scene("Grunt a1, Grunt b1, Grunt c1, SAW h8", scenario="40-points").given("Grunt", fate="killed").game
    )
    end = Scene(ENGINE, replace(game, round=12).with_steps((EndRound(),))).game.end
    assert (end.winners, end.text) == ((EARTH,), "Earth wins with the larger share left: 1 of 1 to 2 of 3.")


def test_an_army_may_fill_every_square_of_its_zone():
    options = agree(ENGINE).options
    problems = [ENGINE.price(("Patriot (MG)",) * trucks, options, 200, EARTH).problems for trucks in (16, 17)]
    assert not problems[0] and "do not fit" in problems[1][0]


def test_a_big_battle_is_called_by_its_title():
    assert ENGINE.create(agree(ENGINE)).terms.title == "Big battle, one mat"
