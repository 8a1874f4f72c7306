import json
from collections import Counter

import pytest

from spinner.cli.main import main
from spinner.engine import SpinnerError, replace
from spinner.engine.agree import agree, agree_options
from spinner.games.mars_attacks.victory import strength
from tests.forces.reading import parse_force
from tests.games.mars_attacks.scenes import EARTH, ENGINE, LIBRARY, MARS, Scene, scene

OPTIONS = agree_options(ENGINE, {})
ROSTER = ENGINE.roster(OPTIONS)
FORTY = ("Martian grunt squad",) * 2 + ("Saucer",) * 2 + ("Robot",)


def price(text, limit=100, seat=None):
    return ENGINE.price(parse_force(text, ROSTER), OPTIONS, limit, seat)


def begun(forces=(), **options):
    table = Scene.start(ENGINE, forces=forces, **options)
    return table.answer(tuple(range(table.request().size)))


def battle(models, **more):
    return scene(models, scenario="40-points", **more)


@pytest.mark.parametrize(
    ("typed", "points", "models"),
    [
        ("9-man US Army squad (includes Sergeant and 2 SAWs)", 6, 9),
        ("Missile launcher", 3, 1),
        ("Patriot (MG)", 3, 1),
        ("Patriot (ray)", 5, 1),
        ("6-man Novas Vira squad", 9, 6),
        ("General Tor", 5, 1),
        ("10-man Martian grunt squad", 10, 10),
        ("5-man Martian marines squad", 9, 5),
        ("5-man Stealth Troops squad", 9, 5),
        ("Saucer", 5, 1),
        ("Robot", 10, 1),
        ("2 grunt squads", 20, 20),
        ("2x Martian grunts", 20, 20),
        ("Novas Virae", 9, 6),
        ("3 missile launchers", 9, 3),
        ("stealth troops", 9, 5),
        ("marine squad", 9, 5),
        ("US Army", 6, 9),
        ("10 grunts", 10, 10),
        ("5 marines", 9, 5),
        ("9 soldiers", 6, 9),
        ("5 marine squads", 45, 25),
        ("5x marines", 45, 25),
    ],
)
def test_each_unit_has_the_sources_price_as_a_player_would_type_it(typed, points, models):
    assert price(typed) == (points, ())
    assert len(LIBRARY.models_of(parse_force(typed, ROSTER))) == models


def test_the_builder_offers_each_unit_to_its_own_side():
    seats = {unit.name: unit.seat for unit in ROSTER}
    assert (seats["Saucer"], seats["Eva"]) == (MARS, EARTH)


def test_squads_come_with_their_leaders_and_special_weapons():
    assert Counter(LIBRARY.models_of(["US Army squad"])) == {"Sergeant": 1, "SAW": 2, "US trooper": 6}
    assert Counter(LIBRARY.models_of(["Martian grunt squad"])) == {
        "Grunt commander": 1,
        "Freeze ray": 1,
        "Grunt": 8,
    }


@pytest.mark.parametrize("hero", ["Sarge", "Eva", "Troy"])
def test_heroes_cost_from_two_to_five(hero):
    assert 2 <= price(hero).points <= 5


def test_the_sources_armies_are_legal():
    assert price("2 saucers\n2 grunt squads\nrobot", 40) == (40, ())
    assert price("2 robots\n4 saucers", 40) == (40, ())
    assert price("General Tor\n3 robots\n3 saucers\n5 grunt squads") == (100, ())
    assert price("2 grunt squads, 2 saucers, a robot", 40) == (40, ())


def test_lines_copied_from_the_sources_list_end_in_prices_not_counts():
    grunts = "• 10-man Martian grunt squad: 10 (includes unit commander and freeze ray)"
    assert price(f"• General Tor: 5\n{grunts}\n• Saucer: 5\n• Robot: 10") == (5 + 10 + 5 + 10, ())


def test_a_count_of_models_buys_their_squads():
    assert price("General Tor\n3 robots\n3 saucers\n50 Martian infantry") == (100, ())


@pytest.mark.parametrize(
    ("typed", "seat", "problem"),
    [
        ("4 robots\nsaucer", None, "It costs 45 points, which is 5 over the limit of 40."),
        ("Robot\nEva", None, "It mixes Martians (Robot) and Humans (Eva). An army is all of one side."),
        ("Eva", MARS, "Eva fights for the Humans, and this army is for the Martians."),
        ("2x Tor", None, "There is only one General Tor, and the army has 2."),
        ("", None, "The army is empty. Add a unit."),
    ],
)
def test_an_illegal_army_is_told_why(typed, seat, problem):
    assert price(typed, 40, seat).problems == (problem,)


def test_a_patriot_must_say_which_gun_it_has():
    with pytest.raises(SpinnerError, match="Did you mean Patriot"):
        price("Patriot")


def test_spinner_force_checks_an_army_against_a_hundred_points(tmp_path, capsys):
    (tmp_path / "army.txt").write_text("General Tor\n3x Robot\n3x Saucer\n5x Martian grunt squad\n")
    assert main(["force", "mars-attacks", str(tmp_path / "army.txt"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() >= {"points": 100, "legal": True}.items()


@pytest.mark.parametrize(("scenario", "points", "side"), [("40-points", 40, 8), ("100-points", 100, 16)])
def test_forty_points_on_one_mat_and_a_hundred_on_four_start_at_once(scenario, points, side):
    setup = agree(ENGINE, (), {"scenario": scenario})
    assert [ENGINE.price(force, setup.options, points).points for force in setup.forces] == [points, points]
    table = begun(scenario=scenario).answer(EARTH)
    game = table.game
    assert (game.board.width, game.board.height, table.request().id) == (side, side, "turn")
    assert all(game[who].cell in zone.cells for zone in game.terms.zones for who in zone.models)
    assert all(game.passengers(who) for who in game.side(EARTH) if game.profile(who).carries)


@pytest.mark.parametrize("army", [("US Army squad",) * 6, ("Patriot (MG)",) * 11 + ("US Army squad",)])
def test_a_crowded_army_is_deployed_within_each_squares_room(army):
    game = begun([None, army]).game
    assert all(game[who].cell[1] < 2 for who in game.side(EARTH))
    for square, there in game.layout.at.items():
        assert len(there) <= 6 and (
            len(game.exposed(square)) == 1 or not any(game.profile(w).vehicle for w in there)
        )


def test_the_forty_point_army_on_the_rules_page_has_strength_31_and_is_beaten_at_15():
    meter = ENGINE.view(begun([FORTY, None]).game, None).blocks[MARS]
    assert (meter.value, meter.whole, meter.mark) == (31, 31, 15)


def test_soldiers_and_squad_leaders_count_one_and_heroes_and_trucks_three():
    game = begun([("General Tor",), ("US Army squad", "Sarge", "Patriot (ray)")]).game
    assert [strength(game, seat).whole for seat in (MARS, EARTH)] == [3, 15]


@pytest.mark.parametrize(("others", "over"), [(1, True), (2, False)])
def test_the_first_to_halve_the_enemy_wins(others, over):
    table = (
        battle("Grunt a1, SAW a3" + ", US trooper h8" * others)
        .choose("Grunt")
        .choose("Shoot")
        .successes(1, 0)
    )
    assert (table.game.end and table.game.end.winners) == ((MARS,) if over else None)


def test_both_halved_at_once_is_a_draw():
    table = battle("Freeze ray a1, Grunt a3, SAW a3, US trooper h8").choose("Freeze").choose("Shoot")
    assert table.successes(3, 0).successes(3, 0).game.end.winners == ()


def test_after_twelve_rounds_the_larger_share_left_wins():
    table = battle("Grunt a1, Grunt a1, Grunt a1, Robot b1, SAW h8, SAW h8, SAW h8")
    table.given("Grunt", 0, fate="killed").given("Grunt", 1, fate="killed").given("SAW", fate="killed")
    table.again(replace(table.game.change_all(range(7), acted=True), round=12))
    assert (
        Scene(ENGINE, table.game).game.end.text == "Mars wins with the larger share left: 6 of 8 to 2 of 3."
    )


@pytest.mark.parametrize(("saucers", "hand"), [(8, 4), (6, 5), (1, 6)])
def test_each_odd_point_is_an_extra_card_up_to_two(saucers, hand):
    army = ("Saucer",) * saucers + ("Martian marines squad",) * (saucers == 6)
    assert len(begun([army, None]).game.players[MARS].hand) == hand


def test_stealth_troops_move_two_squares_before_the_game():
    table = begun([("Stealth Troops squad",), None])
    assert table.game.round == 0 and {int(square[1]) for square in table.moves()} == {5, 6, 7, 8}


class TestSubMissions:
    def on(self, name, models, amount=1):
        table = battle(models + ", Novas Vira h1" * 18)
        return table.again(
            table.game.change_player(MARS, mission=replace(LIBRARY.missions[name], amount=amount))
        )

    def test_each_side_rolls_one_at_the_start_and_four_mats_ask_twice_as_much(self):
        table = Scene.start(ENGINE, scenario="100-points", missions=True).throw(1).throw(6)
        missions = [player.mission for player in table.game.players]
        assert [(each.name, each.amount) for each in missions] == [("Big Game", 4), ("Breakthrough", 4)]

    @pytest.mark.parametrize(
        ("name", "victim", "order", "done"),
        [
            ("Big Game", "Eva", "Shoot", True),
            ("Big Game", "Sergeant", "Shoot", False),
            ("Behead Them", "Sergeant", "Shoot", True),
            ("Hand To Hand", "SAW", "Charge", True),
            ("Hand To Hand", "SAW", "Shoot", False),
            ("Onslaught", "SAW", "Shoot", True),
        ],
    )
    def test_kills_count_towards_the_right_one(self, name, victim, order, done):
        table = self.on(name, f"Grunt a1, {victim} a3").given(victim, heroics=0)
        assert table.choose("Grunt").choose(order).successes(1, 0).game.players[MARS].fulfilled == done

    @pytest.mark.parametrize(
        ("name", "square", "left"),
        [("Town Square", "d5", 16), ("Town Square", "c5", 18), ("Breakthrough", "a2", 16)],
    )
    def test_ground_held_at_the_rounds_end_costs_the_enemy_a_tenth(self, name, square, left):
        table = self.on(name, f"Grunt {square}").choose("Grunt").choose("hold").choose("All the rest")
        assert strength(table.game, EARTH) == (left, 18)

    def test_an_onslaught_starts_again_each_round(self):
        table = (
            self.on("Onslaught", "Grunt a1, SAW a3", amount=2).choose("Grunt").choose("Shoot").successes(1, 0)
        )
        assert table.game.players[MARS].progress == 1
        assert table.choose("All the rest").game.players[MARS].progress == 0
