import dataclasses
from random import Random

import pytest

from spinner.engine import SpinnerError, conformance, replace
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.mars_attacks import MarsAttacks
from tests.games.mars_attacks.scenes import EARTH, ENGINE, MARS, cell, scene
from tests.games.support import TESTS, assert_conforms

SAMPLE = (TESTS / "samples" / "mars-attacks-scenarios-v1.toml").read_text()
EVERYTHING = {"missions": True, "destructible": True, "deploy": "by-hand"}
STRICT = {"play": "table", "strict": True}


def with_file(folder, name, text):
    (folder / name).write_text(text)
    return MarsAttacks(folder)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("mars-attacks", {}),
        ("mars-attacks-options", EVERYTHING),
        ("mars-attacks-scenario-3", {"scenario": "scenario-3"}),
        ("mars-attacks-table", {"play": "table"} | EVERYTHING),
        (
            "mars-attacks-table-scenario-3",
            STRICT | {"scenario": "scenario-3", "deck": "real", "spins": "each"},
        ),
    ],
)
def test_it_conforms(name, options):
    assert_conforms(ENGINE, name, games=1, states=25, **options)


def test_a_hundred_points_conform():
    conformance.check(ENGINE, agree(ENGINE, (), {"scenario": "100-points"}), games=1, states=10)


def test_no_rule_ever_overfills_a_square_or_strands_a_passenger():
    for *_, game, _ in conformance.random_play(ENGINE, agree(ENGINE, (), EVERYTHING), 3):
        afresh = dataclasses.replace(game)
        assert game.waiting == afresh.waiting
        assert dataclasses.replace(game.layout, notes=({}, {}), cast=afresh.layout.cast) == afresh.layout
        for there in game.layout.at.values():
            trucks = [who for who in there if game.profile(who).vehicle]
            assert len(there) <= 6 and all(
                game[who].aboard == truck for truck in trucks for who in there if who != truck
            )


@pytest.mark.parametrize("seat", [MARS, EARTH])
def test_quick_beats_random(seat):
    wins = 0
    for seed in range(5):
        rng = Random(seed)
        game, _ = ENGINE.start(agree(ENGINE))
        while not game.end:
            request = ENGINE.requests(game)[0]
            mine = request.seat == seat and not isinstance(request, CHANCE)
            answer = ENGINE.quick(game, request, rng).answer if mine else random_answer(request, rng)
            game, _ = ENGINE.apply(game, request, answer)
        wins += game.end.winners == (seat,)
    assert wins >= 4


def test_a_hint_takes_the_exit_and_says_why():
    table = scene("Eva h3, Grunt h6", turn=EARTH).choose("Eva")
    assert ENGINE.quick(table.game, table.request(), Random(0)) == ("exit-h4", "It gets away, for +4 VP.")


def test_the_evaluation_falls_with_each_loss():
    table = scene("Grunt a1, Robot b1, Eva h8, SAW h7", scenario="40-points")
    even = ENGINE.evaluate(table.game, MARS)
    worn = ENGINE.evaluate(table.given("Robot", heroics=1).game, MARS)
    assert even == 0.5 > worn > ENGINE.evaluate(table.given("Grunt", fate="killed").game, MARS)


def test_a_players_own_scenario_plays(tmp_path):
    engine = with_file(tmp_path, "scenarios.toml", SAMPLE)
    setup = agree(engine, (), {"scenario": "Roadblock"})
    game, _ = engine.start(setup)
    assert (len(game.side(MARS)), len(game.side(EARTH)), game.first) == (6, 9, EARTH)
    assert game.terms.exits == {cell(name): 3 for name in ("c8", "d8", "e8", "f8")}
    conformance.check(engine, setup, games=1, states=10)


def test_a_player_replaces_a_house_number(tmp_path):
    engine = with_file(tmp_path, "rules.toml", "[rules]\nclear_shot = 1\n")
    table = scene("Grunt a1, SAW a3")
    table.again(replace(table.game, rules=engine.start(agree(engine))[0].rules))
    assert table.choose("Grunt").choose("Shoot").pools()[0] == "5d8!>=4"


def test_a_ready_made_army_shrinks_to_fit_a_players_prices(tmp_path):
    engine = with_file(tmp_path, "models.toml", "[units.robot]\npoints = 11\n")
    assert agree(engine).forces[MARS] == ("Martian grunt squad",) * 3


def test_the_shipped_files_serve_as_a_players_starting_copies(tmp_path):
    for name, text in ENGINE.data.shipped().items():
        engine = with_file(tmp_path, name, text)
    assert agree(engine) == agree(ENGINE)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("models.toml", "[models.Grunt]\nshoot = 9", "line 2: .* from 2 to 8"),
        ("models.toml", '[models.Grunt]\nabilities = ["Armor"]', "Did you mean Armour"),
        ("models.toml", "[units.Mob]\npoints = 2\nmodels = { Grunts = 3 }", "line 3: .* Did you mean Grunt"),
        ("models.toml", "[units.Mob]\npoints = 2\nmodels = { Grunt = 1, Eva = 1 }", "all of one side"),
        ("models.toml", "[units.Mob]\npoints = 2\nmodels = { Grunt = 99999999999 }", "at most 300"),
        ("mats.toml", '[mats.Church]\nwalls = "a1|c1"', "line 2: .* is not an edge"),
        ("mats.toml", '[mats.Church]\nrubble = "j9"', "not a square from a1 to h8"),
        ("cards.toml", '[cards.Nuke]\nkind = "event"\namount = 900', "line 3: .* from 1 to 8"),
        ("rules.toml", "[rules]\ncapacity = 0", "line 2: .* from 2 to 12"),
        ("scenarios.toml", SAMPLE.replace("Church", "Chruch"), "line 5: .* Did you mean Church"),
        ("scenarios.toml", SAMPLE.replace("c1-f1", "c1"), "zone green is too small"),
        ("scenarios.toml", SAMPLE.replace("c1-f1", "c1-f7"), "squares that no other zone has"),
        ("scenarios.toml", SAMPLE.replace("c8-f8", "d4"), "line 10: .* on the edge"),
        ("scenarios.toml", SAMPLE.replace("counters = 4", "counters = 7"), "line 9: .* from 0 to 6"),
    ],
)
def test_a_mistake_in_a_data_file_is_named(tmp_path, name, text, message):
    engine = with_file(tmp_path, name, text)
    with pytest.raises(SpinnerError, match=message):
        engine.start(agree(engine))
