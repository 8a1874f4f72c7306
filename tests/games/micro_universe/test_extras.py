"""Our optional rules, as the manual gives them."""

import pytest

from spinner.engine import SpinnerError, conformance
from spinner.engine.agree import agree, agree_options
from spinner.games.micro_universe import MicroUniverse
from tests.games.micro_universe.scenes import asked, duel, scores, send, spin, stances

ON = {"ships": True, "regeneration": True}
FOES = ["Cyberman", "Hoix"]  # 30 points


def test_they_are_off_by_default_and_labelled_as_ours():
    engine = MicroUniverse()
    assert len(engine.roster(agree_options(engine, {}))) == 31
    assert [unit.group for unit in engine.roster(agree_options(engine, ON))[31:]] == [
        "Our optional rules"
    ] * 7


def test_a_game_with_all_of_them_conforms():
    engine = MicroUniverse()
    for first, second in (
        (
            ("Captain Jack", "Chula Ship", "Reinette", "Madame de Pompadour"),
            ("Pig Pilot", "Slitheen Cruiser", "Ood"),
        ),
        (
            ("Doctor with Screwdriver", "Tardis", "Regeneration", "Ood"),
            ("Judoon Captain", "Judoon Patrol Ship", "Doctor with Space Suit", "Sanctuary Rocket"),
        ),
    ):
        conformance.check(engine, agree(engine, (), ON, (first, second)), games=8)


@pytest.mark.parametrize(
    ("force", "problem"),
    [
        (("Ood", "Tardis"), "needs the figure"),
        (("Doctor with Screwdriver", "Tardis", "Tardis"), "only one"),
        (("Mr Saxon", "Regeneration", "Regeneration"), "Time Lord of its own"),
        (("Ood", "Regeneration"), "Time Lord of its own"),
    ],
)
def test_each_needs_its_figure(force, problem):
    with pytest.raises(SpinnerError, match=problem):
        agree(MicroUniverse(), (), ON, (force, None))


def test_the_tardis_has_a_losing_spin_made_again_once_and_scores_nothing():
    table = duel(FOES, ["Ood", "Doctor with Screwdriver", "Tardis"], "capture", "guard", **ON).choose("fear")
    assert scores(table) == (30, 15 + 17)
    assert asked(spin(table, 6, 1).choose("Tardis")) == ["spin-1"]
    assert scores(table.throw(2)) == (45, 17)


def test_the_chula_ship_has_a_lost_figure_withdrawn_instead():
    table = duel(FOES, ["Ood", "Captain Jack", "Chula Ship"], "capture", "guard", **ON).choose("fear")
    assert scores(spin(table, 6, 1).choose("Chula Ship")) == (30, 15 + 21)


def test_the_judoon_ship_claims_a_figure_that_swarm_would_have_saved():
    table = duel(["Judoon Captain", "Judoon Patrol Ship"], ["Ood", "Hoix"], "fight", "guard", **ON)
    assert scores(spin(table.choose("fear"), 6, 1).choose("Judoon")) == (31, 14)


def test_the_rocket_withdraws_both_figures_before_the_spins():
    force = ["Ood", "Doctor with Space Suit", "Sanctuary Rocket"]
    table = duel(FOES, force, "capture", "guard", **ON).choose("fear").choose("Rocket")
    assert "Ann sends Hoix; Bob sends Doctor with Space Suit." in table.log


def test_the_cruiser_adds_two_and_a_ship_kept_back_is_offered_again():
    table = duel(["Pig Pilot", "Slitheen Cruiser"], FOES, "capture", "guard", **ON).choose("fear")
    spin(table.choose("No ship"), 6, 1)
    spin(stances(send(table, "Pig Pilot", "Hoix"), "capture", "guard").choose("fear").choose("Cruiser"), 1, 1)
    assert "Pig Pilot 4 + 1 + 2 (ship) beats Hoix 5 + 1" in table.log


def test_the_pompadour_lets_the_defender_move_on_from_fear_to_temporal():
    table = duel(FOES, ["Reinette", "Madame de Pompadour"], "capture", "guard", **ON).choose("fear")
    assert "Reinette 2 + 5 beats Cyberman 5 + 1" in spin(table.choose("Pompadour"), 1, 5).log


@pytest.mark.parametrize(("loser", "score"), [("Mr Saxon", (30, 34)), ("Ood", (45, 19))])
def test_only_a_time_lord_regenerates(loser, score):
    force = [loser, *({"Mr Saxon", "Ood"} - {loser}), "Regeneration"]
    assert scores(spin(duel(FOES, force, "capture", "guard", **ON).choose("fear"), 6, 1)) == score


def test_a_regeneration_is_used_up():
    table = duel(["Cyberman"] * 2, ["Mr Saxon", "Ood", "Regeneration"], "capture", "guard", **ON)
    stances(spin(table.choose("fear"), 6, 1), "guard", "guard")
    assert scores(spin(stances(table, "capture", "guard").choose("fear"), 6, 1)) == (32 + 19, 15)
