import pytest

from spinner.engine import conformance
from spinner.engine.agree import agree
from spinner.games.common.grid import kings_distance
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.board import BLOCKED
from spinner.games.mars_attacks.squares import cells_in
from tests.games.mars_attacks.scenes import EARTH, ENGINE, LIBRARY, cell, scene
from tests.games.support import cheapest_paths


def grunt(others="Eva h8", **scenery):
    return scene(f"Grunt a1, {others}", **scenery).choose("Grunt a1")


def test_a_soldier_moves_two_squares_with_diagonals():
    assert grunt().moves() == {"a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"}


def test_a_wall_blocks_a_move_and_a_diagonal_needs_one_open_way_round():
    assert not scene("Eva a1, Grunt h8", turn=EARTH, walls="a1|b1 a1|a2").choose("Eva").moves()
    assert grunt(walls="a1|a2 b1|b2 c1|c2").moves() == {"b1", "c1"}
    assert "b2" in grunt(walls="a1|a2").moves()


def test_low_cover_stops_nobody():
    assert len(grunt(barricades="a1|b1 a1|a2", rubble="b2").moves()) == 8


def test_a_square_holds_six_models():
    assert "b2" in grunt("Eva h8" + ", Marine b2" * 5).moves()
    full = grunt("Eva h8" + ", Marine b2" * 6)
    assert not {"b2", "c3"} & full.moves()
    assert full.request().why_not(cell("b2")) == "That square is full: it holds 6 models."


def test_an_enemys_square_ends_a_move():
    moves = grunt("Eva b2").moves()
    assert "b2" in moves and "c3" not in moves


def test_a_model_shoots_after_moving_one_square_but_not_two():
    assert grunt("Eva e5").choose("b2").offers("Shoot Eva")
    assert grunt("Eva e5").choose("c3").request().seat == EARTH


def test_advance_is_the_move_towards_the_nearest_enemy_round_walls():
    assert grunt("Eva a8").choose("advance").where("Grunt") == "a3"
    assert grunt("Eva a8", walls="a2|a3 b2|b3 c2|c3").choose("advance").where("Grunt") == "c2"


def test_a_vehicle_moves_four_or_two_and_shoots():
    table = scene("Saucer a1, Eva h8").choose("Saucer")
    assert "e5" in table.moves() and "f5" not in table.moves()
    assert table.choose("c3").offers("Shoot Eva")
    assert not scene("Saucer a1, Eva h8").choose("Saucer").choose("d4").offers("Shoot")


def test_a_vehicle_fills_its_square():
    assert "b2" not in grunt("Saucer b2, Eva h8").moves()
    assert "b2" not in scene("Robot a1, Grunt b2, Eva h8").choose("Robot").moves()


def test_saucers_and_robots_ignore_walls_and_a_truck_does_not():
    boxed = {"walls": "a1|b1 a1|a2"}
    assert "c3" in scene("Saucer a1, Eva h8", **boxed).choose("Saucer").moves()
    assert "c3" in scene("Robot a1, Eva h8", **boxed).choose("Robot").moves()
    assert not scene("Patriot (MG) a1, Grunt h8", turn=EARTH, **boxed).choose("Patriot").moves()


def test_only_a_saucer_passes_over_other_models():
    ring = "Grunt a2, Grunt b1, Eva b2"
    assert "c3" in scene(f"Saucer a1, {ring}").choose("Saucer").moves()
    assert not scene(f"Robot a1, {ring}").choose("Robot").moves()


def test_a_truck_carries_its_passengers():
    table = scene("Patriot (MG) b2, SAW a1, Grunt h8", turn=EARTH, walls="g8|h8 h7|h8")
    table.choose("SAW").choose("Board").choose("Patriot").choose("b6")
    assert table.where("SAW") == "b6" and table.model("SAW").aboard == table.find("Patriot (MG)")


def test_a_truck_holds_five():
    def room(riders):
        table = scene("Patriot (MG) b2, SAW a1, Grunt h8" + ", US trooper b2" * riders, turn=EARTH)
        return table.choose("SAW").offers("Board")

    assert room(4) and not room(5)


def test_a_passenger_gets_off_by_moving():
    table = scene("Patriot (MG) b2, SAW b2, Grunt h8", turn=EARTH).choose("SAW").choose("d2")
    assert table.where("SAW") == "d2" and not table.game.passengers(table.find("Patriot (MG)"))


def test_a_rattled_model_spends_one_of_its_actions_to_recover():
    table = scene("Grunt a1, Eva a3").given("Grunt", rattled=True).choose("Grunt")
    assert not table.model("Grunt").rattled and table.moves() == {"a2", "b1", "b2"}
    assert table.choose("Shoot").pools()[0] == "5d8!>=4"  # A clear shot, and no aim.
    moved = scene("Grunt a1, Eva a3").given("Grunt", rattled=True).choose("Grunt").choose("b2")
    assert moved.request().seat == EARTH


def test_a_model_with_no_target_is_offered_the_step_that_opens_the_best_shot():
    table = grunt("SAW f2, Eva h8", rubble="c1 d1 e1")
    assert table.labels()[0] == "To b2 for a shot" and "no target" in table.request().prompt
    assert table.choose("for a shot").choose("Shoot").pools()[0] == "5d8!>=4"


def test_no_such_step_is_offered_if_one_square_is_not_enough():
    assert not grunt("SAW g1, Eva h8").offers("for a shot")


def test_a_hero_who_scores_by_leaving_is_offered_the_way_out_before_any_shot():
    table = scene("Eva e4, SAW h1, Grunt e6", turn=EARTH).choose("Eva")
    assert table.labels()[:2] == ["Advance to g4", "Shoot Grunt e6"]


@pytest.mark.parametrize("scenery", [{"barricades": "a1|b1 a1|a2"}, {"rubble": "a2 b1 b2"}])
def test_a_truck_crosses_no_barricade_or_rubble_and_a_robot_does(scenery):
    assert not scene("Patriot (MG) a1, Grunt h8", turn=EARTH, **scenery).choose("Patriot").moves()
    assert "c3" in scene("Robot a1, Eva h8", **scenery).choose("Robot").moves()


def test_a_truck_drives_round_rubble():
    table = scene("Patriot (MG) a1, Grunt h8", turn=EARTH, rubble="a2 b2").choose("Patriot")
    assert {"c2", "b3", "a4"} <= table.moves() and not {"a2", "a5"} & table.moves()


def test_a_move_that_takes_both_actions_looks_different():
    dim = {option.id for option in grunt().request().options if option.tone == "dim"}
    assert dim == {"a3", "b3", "c3", "c2", "c1"}


class TestDanger:
    def danger(self, models, **scenery):
        return ENGINE.view(scene(models, turn=EARTH, **scenery).game, None).grid.danger

    def test_a_grunt_threatens_one_square_of_movement_and_four_of_range(self):
        danger = self.danger("Eva h8, Grunt a1, Grunt a1")
        assert set(danger) == {(x, y) for x in range(6) for y in range(6)}
        assert danger[cell("f6")] == "2 enemies can attack it"

    def test_a_model_with_no_gun_threatens_what_it_can_charge(self):
        assert set(self.danger("Eva h8, General Tor a1")) == {(x, y) for x in range(3) for y in range(3)}

    @pytest.mark.parametrize("start", ["a1", "d4", "p9", "i16"])
    def test_a_field_of_fire_is_what_a_shot_would_see(self, start):
        board, start = LIBRARY.board(LIBRARY.scenarios["100-points"]), cell(start)
        in_range = (each for each in board.cells if 3 <= kings_distance(start, each) <= 12)
        assert set(cells_in(board.field_of_fire(start, 3, 12))) == {
            c for c in in_range if board.sight(start, c)[0] != BLOCKED
        }

    def test_a_wall_shelters(self):
        assert cell("a4") not in self.danger("Eva h8, Grunt a1", walls="a3|a4 b3|b4 c3|c4")


class TestAHeroWhoScoresByLeaving:
    def eva(self, grunts):
        table = scene(f"Eva b4, SAW h1, {grunts}", turn=EARTH, walls="a4|a5 b4|b5 c4|c5 d4|d5")
        return table.choose("Eva")

    def test_the_first_order_keeps_her_out_of_reach(self):
        table = self.eva("Grunt h7")
        danger = ENGINE.view(table.game, None).grid.danger
        assert cell("d4") in danger and table.request().options[0].cell not in danger

    def test_the_shortest_way_is_still_listed_with_its_risk(self):
        [dash] = [option for option in self.eva("Grunt h7").request().options if option.id == "dash"]
        assert (dash.label, dash.detail) == ("Dash to d4", "1 enemy can attack it")


@pytest.mark.parametrize("scenario", ["40-points", "scenario-3"])
def test_moves_are_those_that_a_plain_search_finds(scenario):
    setup = agree(ENGINE, (), {"scenario": scenario})
    for *_, game, _ in conformance.random_play(ENGINE, setup, 2):
        if game.end or ENGINE.requests(game)[0].id != "act":
            continue
        who, start = game.active, game[game.active].cell
        around, counters = game.board.ground[game.profile(who).gait].around, reach.wanted_counters(game, who)

        def steps(cell, game=game, who=who, start=start, around=around, counters=counters):
            met = [other for other in game.at(cell) if cell != start]
            if any(game[o].seat != game[who].seat or game.profile(o).vehicle for o in met):
                return []
            return [
                (to, 100 - (to in counters)) for to in around[cell] if not reach.why_closed(game, who, to)
            ]

        paths = {
            end: path[1:] for end, (_, path) in cheapest_paths(start, steps).items() if 1 < len(path) <= 4
        }
        moves = reach.moves_of(game, who, 3)
        assert {end: len(moves.path(end)) for end in cells_in(moves.ends)} == {
            e: len(p) for e, p in paths.items()
        }
        assert all(
            len(counters.intersection(moves.path(e))) == len(counters.intersection(p))
            for e, p in paths.items()
        )
