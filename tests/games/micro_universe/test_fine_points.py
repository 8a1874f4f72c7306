"""The edges of the rules: who is asked, what ties, and what is only just allowed."""

from contextlib import nullcontext

import pytest

from spinner.engine import SpinnerError
from spinner.engine.agree import agree, agree_options
from spinner.games.micro_universe import MicroUniverse, MicroUniverseBasic
from tests.games.micro_universe.scenes import asked, duel, labels, scores, send, spin, stances, start
from tests.games.support import Playing

SHIPS = {"ships": True, "regeneration": True}
WINDOW = ["Reinette", "Madame de Pompadour", "Ood"]  # Reinette is P2 L5 F1 T2.


def correct(table, subject, label, value):
    [found] = (c for c in table.engine.corrections(table.game) if (c.subject, c.label) == (subject, label))
    return Playing(table.engine, found.apply(value))


def with_figures(folder, text):
    (folder / "figures.toml").write_text(text, "utf-8")
    return MicroUniverse(folder)


def test_a_claimed_granter_gives_no_swarm_to_its_old_force():
    table = duel(["Dalek Sec"], ["Cyber Controller", "Cyberman", "Ood"], "capture", "guard")
    spin(table.choose("fear"), 6, 1)
    spin(stances(send(table, "Dalek Sec", "Cyberman"), "fight", "guard").choose("fear"), 6, 1)
    assert scores(table) == (20 + 18, 15)


def test_a_claimed_granter_gives_no_swarm_to_its_captor():
    table = duel(["Dalek Sec", "Cyberman"], ["Cyber Controller", "Werewolf"], "capture", "guard")
    spin(table.choose("fear"), 6, 1)
    spin(stances(send(table, "Cyberman", "Werewolf"), "guard", "fight").choose("fear"), 1, 6)
    assert scores(table) == (20 + 18, 18)


def test_a_granter_lacks_swarm_itself_even_if_it_gives_it_to_its_own_kind(tmp_path):
    engine = with_figures(tmp_path, '[figure.Hoix]\ngrants_swarm = "Hoix"')
    for force, swarms in ((("Hoix", "Ood"), False), (("Hoix", "Hoix"), True)):
        assert Playing.start(engine, forces=(force, ("Ood",))).game.swarms(0) == swarms


def test_combats_that_only_withdraw_the_loser_count_towards_a_stalemate():
    table = start(["Dalek Sec"], ["Hoix", "Werewolf", "Ood"], stalemate=3)
    for number, figure in enumerate(("Hoix", "Werewolf", "Hoix"), 1):
        assert not table.game.end and f"Combat {number}" in table.log
        spin(stances(send(table, "Dalek Sec", figure), "avoid", "capture").choose("physical"), 6, 1)
    assert table.game.end.text == "Bob wins, 47 to 20."


@pytest.mark.parametrize(
    ("loser", "stance", "line"),
    [
        ("Hoix", "capture", "Ann claims Hoix (14 points)."),
        ("Hoix", "fight", "Bob's Hoix is removed (14 points)."),
        ("Ood", "fight", "Swarm: Bob's Ood is withdrawn."),
    ],
)
def test_the_log_says_what_becomes_of_the_loser(loser, stance, line):
    assert line in spin(duel(["Dalek Sec"], [loser, "K-9"], stance, "guard").choose("fear"), 6, 1).log


def test_a_figure_that_is_avoided_or_healed_is_not_said_to_swarm():
    avoided = duel(["Dalek Sec"], ["Hoix", "K-9"], "avoid", "fight").choose("fear")
    assert "Bob's Hoix is withdrawn." in spin(avoided, 6, 1).log
    healed = duel(["Dalek Sec"], ["Hoix", "Captain Jack", "Chula Ship"], "fight", "guard", **SHIPS).choose(
        "fear"
    )
    assert "Bob's Hoix is withdrawn." in spin(healed, 6, 1).choose("Chula").log


@pytest.mark.parametrize(
    ("ann", "bob", "why"),
    [
        ("Hoix", "Dalek Sec", "Ann's Hoix has the lower total"),
        ("Cyberman", "Auton", "Bob's Auton has the lower base"),
    ],
)
def test_the_log_says_why_one_of_two_attackers_attacks(ann, bob, why):
    assert f"{why}, so it attacks." in duel([ann], [bob], "fight", "fight").log


def test_both_players_are_asked_for_a_stance_and_the_first_spins_for_a_level_attack():
    table = start(["Ood"], ["Ood"])
    assert [request.seat for request in table.engine.requests(table.game)] == [0, 1]
    request = stances(table, "fight", "capture").request()
    assert (request.seat, request.for_the_table) == (0, True)


def test_each_player_is_asked_about_their_own_figure():
    assert start(["Ood"], ["K-9"]).request(0).prompt == "Choose a stance for Ood against K-9"


def test_of_two_figures_with_one_name_the_player_is_announced():
    table = duel(["Ood"], ["Ood"], "capture", "guard").choose("fear")
    assert (
        table.engine.apply(table.game, table.request(1), table.request(1).throw.score((4,)))[1].large
        == "Bob makes 6"
    )


def test_a_figure_six_behind_cannot_win():
    table = duel(["K-9"], ["Werewolf"], "capture", "avoid")  # Fear 1 against 6, and Avoid's +1.
    assert table.request().options[2].detail == "1 to 6, win 0%, lose 100%"


@pytest.mark.parametrize(("points", "allowed"), [(0, False), (1, True), (50, True), (51, False)])
def test_a_ship_costs_from_1_to_50(tmp_path, points, allowed):
    (tmp_path / "extras.toml").write_text(f"[extra.Tardis]\npoints = {points}", "utf-8")
    with nullcontext() if allowed else pytest.raises(SpinnerError, match="from 1 to 50"):
        assert MicroUniverse(tmp_path).extras["Tardis"].points == points


def test_the_stat_with_the_best_odds_is_under_the_cursor():
    assert duel(["Werewolf"], ["K-9"], "fight", "guard").request().default == "fear"  # 6 to 1


def test_a_companions_odds_count_the_defenders_stance():
    # Logical 5 defends with Avoid's +1 against 5: one ahead wins 21/36 and loses 10/36.
    table = duel(["Cyberman"], ["Reinette", "K-9"], "capture", "avoid").choose("logical")
    assert table.request().options[0].detail == "L5, win 58%, lose 28%"


def test_the_window_is_offered_only_to_a_defender_whom_the_next_stat_suits_better():
    # Against a Cyberman (P1 L5 F5 T5) Reinette stands +1, 0, -4 and -3.
    offered = {
        stat: asked(duel(["Cyberman"], WINDOW, "capture", "guard", **SHIPS).choose(stat)) == ["ship"]
        for stat in ("physical", "logical", "fear", "temporal")
    }
    assert offered == {"physical": False, "logical": False, "fear": True, "temporal": True}
    assert asked(duel(WINDOW, ["Cyberman"], "capture", "guard", **SHIPS).choose("temporal")) == [
        "spin-0",
        "spin-1",
    ]
    level = duel(WINDOW, ["Reinette"], "guard", "capture", **SHIPS).choose("fear")
    assert asked(level) == ["spin-0", "spin-1"]
    assert asked(duel(WINDOW, ["Cyberman"], "guard", "capture", **SHIPS).choose("fear")) == ["ship"]


def test_once_the_attacker_has_lifted_off_the_defender_is_offered_no_ship():
    rocket, cruiser = (
        ["Ood", "Doctor with Space Suit", "Sanctuary Rocket"],
        ["Pig Pilot", "Hoix", "Slitheen Cruiser"],
    )
    table = duel(rocket, cruiser, "capture", "guard", **SHIPS).choose("fear").choose("Rocket")
    assert asked(table) == ["stance-0", "stance-1"] and "Combat 2" in table.log


@pytest.mark.parametrize(("option", "offered"), [("ships", "Tardis"), ("regeneration", "Regeneration")])
def test_each_optional_rule_has_its_own_switch(option, offered):
    engine = MicroUniverse()
    names = {unit.name for unit in engine.roster(agree_options(engine, {option: True}))}
    assert names & {"Tardis", "Regeneration"} == {offered}


def test_the_table_is_not_asked_for_the_heaviest_figure_when_a_player_holds_none():
    for winner, spins in ((0, (6, 1)), (1, (1, 6))):
        table = duel(["Hoix"], ["Sycorax Leader"], "capture", "guard", victory="heaviest").choose("logical")
        assert spin(table, *spins).game.end.winners == (winner,)


def test_the_game_ends_when_the_table_takes_a_last_figure_away():
    table = correct(start(["Hoix", "Ood"], ["K-9", "Auton"]), "Bob's K-9", "place", "removed")
    assert correct(table, "Bob's Auton", "place", "removed").game.end.winners == (0,)


def test_a_force_may_have_twenty_five_figures(tmp_path):
    engine = with_figures(
        tmp_path, "[figure.Adipose]\nphysical = 1\nlogical = 1\nfear = 1\ntemporal = 1\npoints = 2"
    )
    assert Playing.start(engine, forces=(("Adipose",) * 25, ("Ood",))).game.minis[0].short == "Adipose"
    with pytest.raises(SpinnerError, match="1 to 25 figures"):
        agree(engine, forces=(("Adipose",) * 26, None))


def test_our_own_entries_may_name_a_figure_that_the_player_has_removed(tmp_path):
    engine = with_figures(tmp_path, "[figure.Cyberman]\nremove = true")
    assert set(agree(engine).forces[1]) == {
        "Dalek Sec",
        "Cyber Controller",
        "Sycorax Leader",
        "Auton",
        "Krillitane",
    }


def toys_game(ann, bob):
    return Playing.start(MicroUniverseBasic(), ("Ann", "Bob"), (ann, bob))


def test_in_the_toys_game_the_players_go_first_by_turns_to_the_end():
    table, firsts = toys_game(("Dalek Sec",), ("Ood", "K-9", "Hoix")), []
    for figure in ("Ood", "K-9", "Hoix"):
        if table.request().id == "figure":
            table.choose(figure)
        firsts.append(table.request().seat)
        spin(table.choose("physical"), 6, 1)
    assert firsts == [0, 1, 0] and "Combat 3" in table.log
    assert table.log[-1] == "Ann wins: Bob has no figures left."


def test_in_the_toys_game_the_second_player_can_win():
    table = spin(toys_game(("Ood",), ("Dalek Sec",)).choose("fear"), 1, 6)
    assert table.log[-2:] == ["Ann's Ood leaves the game.", "Bob wins: Ann has no figures left."]


def test_in_the_toys_game_nobody_picks_against_a_force_that_the_table_has_emptied():
    table = toys_game(("Ood", "K-9"), ("Hoix",))
    assert labels(table) == ["Ood", "K-9"]
    assert correct(table, "Bob's Hoix", "place", "removed").game.end.winners == (0,)
