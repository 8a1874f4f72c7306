from fractions import Fraction
from random import Random

import pytest

from spinner.dice import odds
from spinner.engine.plain import view_lines
from spinner.games.micro_universe import MicroUniverse
from tests.games.micro_universe.scenes import asked, duel, labels, scores, send, spin, stances, start
from tests.games.support import Playing, assert_conforms

CYBERMEN = ["Cyberman", "Hoix", "Werewolf"]  # 48 points
OOD = ["Ood", "Slitheen", "Dalek Sec"]  # 48 points


def test_it_conforms():
    assert_conforms(MicroUniverse(), "micro-universe")


def test_only_the_first_of_two_secret_choices_needs_the_curtain():
    table = start(CYBERMEN, OOD)
    for choice in ("Hoix", "fight"):
        assert [request.secret for request in table.engine.requests(table.game)] == [True, True]
        before = table.engine.view(table.game, None), list(table.log)
        table.choose(choice, 0)
        assert (table.engine.view(table.game, None), table.log) == before
        assert not table.request(1).secret
        table.answer(table.request(1).options[0].id, 1)
    assert table.log[1:3] == ["Ann sends Hoix; Bob sends Ood.", "Ann chooses fight; Bob chooses capture."]


def test_a_player_with_no_real_choice_of_figure_is_not_asked():
    table = start(["Cyberman", "Cyberman"], OOD)
    assert asked(table) == ["figure-1"] and not table.request().secret


def test_both_spins_are_open_at_once_and_the_higher_total_wins():
    table = duel(CYBERMEN, OOD, "capture", "guard").choose("fear")
    assert asked(table) == ["spin-0", "spin-1"]
    table.throw(6, seat=1).throw(4, seat=0)
    assert "Cyberman 5 + 4 beats Ood 2 + 6" in table.log


@pytest.mark.parametrize(
    ("foe", "stance", "stat", "thirty_sixths"),
    [
        ("Ood", "capture", "temporal", (15, 6, 15)),
        ("Ood", "fight", "temporal", (21, 5, 10)),
        ("K-9", "fight", "fear", (35, 1, 0)),
    ],
)
def test_the_odds_shown_are_those_of_two_dice(foe, stance, stat, thirty_sixths):
    roll = duel(CYBERMEN, [foe], stance, "guard").choose(stat).request(0)
    shown = odds(roll.throw, roll.judge)
    assert [shown.get(key, 0) for key in ("win", "tie", "lose")] == [Fraction(n, 36) for n in thirty_sixths]


@pytest.mark.parametrize(
    ("stance", "against", "score"),
    [
        ("capture", "guard", (61, 35)),
        ("guard", "capture", (61, 35)),
        ("fight", "guard", (48, 35)),
        ("avoid", "capture", (48, 48)),
    ],
)
def test_the_winners_stance_says_what_becomes_of_the_loser(stance, against, score):
    table = spin(duel(CYBERMEN, ["Slitheen", "Ood", "Dalek Sec"], stance, against).choose("fear"), 6, 1)
    assert scores(table) == score
    assert labels(table, 1) == ["Ood", "Dalek Sec"]


def test_with_no_attacker_both_sit_out_the_next_combat_only():
    table = duel(CYBERMEN, OOD, "guard", "avoid")
    assert (labels(table, 0), labels(table, 1)) == (CYBERMEN[1:], OOD[1:])
    assert scores(table) == (48, 48)
    stances(send(table, "Hoix", "Slitheen"), "guard", "guard")
    assert labels(table, 0) == ["Cyberman", "Werewolf"]


@pytest.mark.parametrize(
    ("ann", "bob", "attacker"),
    [("Cyberman", "Ood", 1), ("Hoix", "Ood", 0), ("Cyberman", "Auton", 1), ("Auton", "Cyberman", 0)],
)
def test_of_two_attackers_the_lower_total_attacks_and_then_the_lower_base(ann, bob, attacker):
    table = duel([ann], [bob], "fight", "capture")
    assert (table.request().id, table.request().seat) == ("stat", attacker)


@pytest.mark.parametrize(("face", "attacker"), [(3, 1), (4, 0)])
def test_two_like_attackers_spin_for_it(face, attacker):
    assert duel(["Cyberman"], ["Assault Dalek"], "fight", "fight").throw(face).request().seat == attacker


def test_an_attacker_made_to_defend_keeps_its_bonus_and_its_consequence():
    table = spin(duel(CYBERMEN, ["Slitheen", "Ood"], "fight", "capture").choose("temporal"), 3, 3)
    assert "Cyberman 5 + 3 + 1 (fight) beats Slitheen 5 + 3" in table.log
    assert scores(table) == (48, 15)


def test_a_tie_is_spun_again_only_if_both_agree():
    table = spin(duel(CYBERMEN, OOD, "capture", "guard").choose("temporal"), 2, 2)
    assert asked(table.choose("again", 1).choose("again", 0)) == ["spin-0", "spin-1"]
    spin(table, 5, 5).choose("again", 0).choose("withdraw", 1)
    assert (labels(table, 0), labels(table, 1)) == (CYBERMEN[1:], OOD[1:])


def test_a_defending_companion_swaps_after_the_stat_and_the_stand_in_keeps_the_stance():
    table = duel(CYBERMEN, ["Martha Jones", "K-9", "Ood", "Mr Saxon"], "capture", "avoid").choose("logical")
    assert labels(table, 1) == ["Keep Martha Jones", "Swap in K-9"]
    spin(table.choose("K-9"), 6, 1)
    assert "Cyberman 5 + 6 beats K-9 6 + 1 + 1 (avoid)" in table.log
    assert "Martha Jones" in labels(table, 1) and "K-9" not in labels(table, 1)


def test_an_attacking_companion_cannot_swap():
    assert asked(duel(["Martha Jones", "K-9"], OOD, "capture", "guard").choose("fear")) == [
        "spin-0",
        "spin-1",
    ]


def test_a_withdrawn_companion_cannot_step_in():
    table = duel(CYBERMEN, ["K-9", "Martha Jones"], "guard", "guard")
    assert asked(stances(send(table, "Hoix"), "capture", "guard").choose("fear")) == ["spin-0", "spin-1"]


def test_yana_and_saxon_swap_only_with_each_other():
    table = duel(CYBERMEN, ["Professor Yana", "K-9", "Mr Saxon"], "capture", "guard").choose("fear")
    assert labels(table, 1) == ["Keep Professor Yana", "Swap in Mr Saxon"]


def test_a_lone_companion_scores_one_less_for_whoever_holds_it():
    table = spin(duel(CYBERMEN, ["Martha Jones", "Ood"], "capture", "guard").choose("fear"), 6, 1)
    assert scores(table) == (48 + 13, 15)


@pytest.mark.parametrize(
    ("force", "stance", "lost"),
    [
        (["Ood", "Hoix"], "fight", 0),
        (["Ood", "Hoix"], "capture", 15),
        (["Cyberman", "Cyber Controller"], "fight", 0),
        (["Judoon Trooper", "Judoon Captain"], "fight", 0),
        (["Pig Slave", "Dalek Sec Hybrid"], "fight", 0),
        (["Pig Pilot", "Slitheen"], "fight", 0),
        (["Pig Slave", "Slitheen"], "fight", 9),
        (["Cyber Controller", "Cyberman"], "fight", 18),
    ],
)
def test_swarm_saves_a_figure_from_removal_but_not_from_a_claim(force, stance, lost):
    table = duel(["Dalek Sec", "Hoix"], force, stance, "guard")
    before = scores(table)[1]
    assert before - scores(spin(table.choose("fear"), 6, 1))[1] == lost


def test_swarm_ends_with_the_figure_that_gave_it():
    table = duel(["Dalek Sec"], ["Cyber Controller", "Cyberman", "Ood"], "fight", "guard")
    spin(table.choose("fear"), 6, 1)
    spin(stances(send(table, "Dalek Sec", "Cyberman"), "fight", "guard").choose("fear"), 6, 1)
    assert scores(table) == (20, 15)


@pytest.mark.parametrize(("stance", "score"), [("guard", 33), ("capture", 48)])
def test_swarm_can_be_read_as_the_attackers_ability(stance, score):
    table = duel(CYBERMEN, OOD, "fight", stance, swarm="attacker")
    assert scores(spin(table.choose("fear"), 6, 1))[1] == score


def test_the_game_ends_when_a_players_last_figure_is_withdrawn():
    table = duel(["Dalek Sec"], ["Pig Pilot", "Pig Slave"], "guard", "guard")
    assert (table.game.end.winners, table.game.end.text) == ((0,), "Ann wins, 20 to 17.")


@pytest.mark.parametrize(("stalemate", "ended"), [(10, True), (0, False)])
def test_ten_quiet_combats_in_a_row_end_the_game(stalemate, ended):
    table = start(["Ood"] * 2, ["Hoix"] * 2, stalemate=stalemate)
    for _ in range(10):
        assert not table.game.end
        stances(table, "guard", "guard")
    assert bool(table.game.end) == ended


def test_a_claim_starts_the_count_of_quiet_combats_again():
    table = stances(start(["Ood"] * 3, ["Hoix"] * 3, stalemate=2), "guard", "guard")
    spin(stances(table, "capture", "guard").choose("temporal"), 6, 1)
    assert not stances(table, "guard", "guard").game.end


def ended(ann, bob, *moves, **options):
    """The end of a game that stalls at once, after the table has moved these figures."""
    table = start(ann, bob, stalemate=1, **options)
    for subject, place in moves:
        correction = next(c for c in table.engine.corrections(table.game) if c.subject == subject)
        table = Playing(table.engine, correction.apply(place))
    while asked(table)[0].startswith("figure"):
        table.answer(table.request().options[0].id)
    return stances(table, "guard", "guard")


@pytest.mark.parametrize(
    ("ann", "bob", "moves", "winners", "why"),
    [
        (["Werewolf"], ["Pig Slave"] * 2, [], (1,), "more figures"),
        (["Cyberman", "Hoix"], ["Ood"] * 2, [], (0,), "highest valued"),
        (["Ood", "Hoix"], ["Ood"], [("Ann's Hoix", "removed")], (1,), "fewer figures"),
        (["Werewolf", "Ood", "Ood"], ["Werewolf", "Cyberman", "Hoix"], [], (1,), "weakest"),
        (["Ood"], ["Empty Child"], [], (), "a draw"),
    ],
)
def test_level_scores_go_through_the_four_tie_breaks(ann, bob, moves, winners, why):
    end = ended(ann, bob, *moves).game.end
    assert end.winners == winners and why in end.text


@pytest.mark.parametrize(("victory", "winner"), [("points", 0), ("rarest", 1), ("highest-base", 1)])
def test_optional_victories_that_can_be_computed(victory, winner):
    assert ended(["Cyberman", "Ood"], ["Dalek Sec"], victory=victory).game.end.winners == (winner,)


@pytest.mark.parametrize("victory", ["heaviest", "tallest"])
@pytest.mark.parametrize(("answer", "winner"), [("Bob", 1), ("level", 0)])
def test_the_table_says_who_holds_the_heaviest_or_tallest_figure(victory, answer, winner):
    table = ended(["Cyberman"], ["Ood"], victory=victory)
    assert victory in table.request().prompt
    assert table.choose(answer).game.end.winners == (winner,)


def test_a_correction_of_place_takes_back_a_secret_choice_that_it_may_have_spoilt():
    table = start(CYBERMEN, OOD).choose("Cyberman", 0)
    place = next(c for c in table.engine.corrections(table.game) if c.subject == "Ann's Cyberman")
    table = Playing(table.engine, place.apply("claimed"))
    assert labels(table, 0) == CYBERMEN[1:] and scores(table) == (32, 64)


def test_like_figures_are_told_apart_in_the_log():
    table = spin(duel(["Hoix"], ["Hoix"], "guard", "capture").choose("fear"), 1, 2)
    assert "Bob's Hoix 5 + 2 beats Ann's Hoix 5 + 1" in table.log


def test_swarm_that_is_given_shows_where_the_figure_is_chosen():
    assert start(["Cyberman", "Cyber Controller"], OOD).request(0).options[0].detail.endswith("pts Swarm")


def test_the_last_combat_stays_on_show():
    table = spin(duel(CYBERMEN, OOD, "capture", "guard").choose("fear"), 4, 6)
    shown = "\n".join(view_lines(table.engine.view(table.game, None)))
    assert "5 + 4 = 9 WINS" in shown and "2 + 6 = 8 CLAIMED" in shown and "Ann: 63 points" in shown


def test_quick_names_the_stat_that_a_companion_cannot_answer():
    # Physical is 6 to 2 against Mickey, but the Doctor would step in with 6. Logical is at worst 6 to 5.
    for force, stat in (
        (["Mickey Smith"], "physical"),
        (["Mickey Smith", "Doctor with Screwdriver"], "logical"),
    ):
        table = duel(["The Doctor in Long Coat"], force, "capture", "guard")
        assert table.engine.quick(table.game, table.request(), Random(1)).answer == stat
