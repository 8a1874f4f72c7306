"""Command, auras, morale and rallying."""

from fractions import Fraction

import pytest

from spinner.games.dnd_miniatures import command
from spinner.games.dnd_miniatures.stats import Boost, strongest
from tests.games.dnd_miniatures.scenes import Scene

WALL = " ".join(f"#h{row}" for row in range(6, 23))


def commanded(warband, foes="Mummy ag20", terrain=""):
    """Whether the first figure is under command."""
    game = Scene(warband, foes, terrain=terrain).game
    return command.under_command(game, game.figures[0])


def test_command_reaches_six_squares_or_as_far_as_sight():
    assert commanded("Skeleton j10; Half-Orc Fighter d10", terrain=WALL)
    assert not commanded("Skeleton j10; Half-Orc Fighter c10", terrain=WALL)
    assert commanded("Skeleton j10; Half-Orc Fighter z10")


def test_a_difficult_figure_needs_a_commander_of_that_rating():
    assert not commanded("Mummy j10; Human Blackguard k10")
    assert commanded("Mummy j10; Cleric of Order k10")


def test_a_beast_master_tames_animals_and_magical_beasts_up_to_its_rating():
    assert not commanded("Timber Wolf j10; Master Skald k10")
    assert commanded("Timber Wolf j10; Elf Warden k10")
    assert not commanded("Shadow Cat j10; Master Skald k10; Elf Warden c10", terrain=WALL)
    assert commanded("Hell Hound j10; Elf Warden k10")


def test_out_of_command_a_figure_has_speed_two():
    game = Scene("Half-Orc Monk j10", "Mummy ag20").activate("Monk")
    assert game.option("n10") and not game.option("o10")
    assert "speed 2" in game.why_not("o10")


def test_out_of_command_it_may_rush_the_nearest_enemy_at_double_its_full_speed():
    game = Scene("Half-Orc Monk j10", "Mummy x10; Skeleton y18").activate("Monk")
    assert "Charge Mummy" in game.labels()
    assert game.to_squares().option("x9") and not game.option("v10") and not game.option("x17")


def test_it_rushes_the_nearest_enemy_that_it_can_reach():
    pen = "Sp9 Sq9 Sr9 Sp10 Sr10 Sp11 Sq11 Sr11"
    assert (
        Scene("Half-Orc Monk j10", "Mummy q10; Skeleton j21", terrain=pen)
        .activate("Monk")
        .to_squares()
        .option("j20")
    )


def test_out_of_command_it_attacks_only_the_closest_enemy():
    def targets(friend):
        game = Scene(f"Ogre j10; {friend} j8", "Mummy l10; Skeleton h10").activate("Ogre")
        return sum("Attack" in label for label in game.labels())

    assert (targets("Cleric of Gruumsh"), targets("Orc Raider")) == (2, 1)


def test_command_is_settled_as_the_turn_begins_but_an_aura_counts_at_once():
    out = (
        Scene("Skeleton k10; Half-Orc Fighter d10", "Mummy i11", terrain=WALL)
        .activate("Skeleton")
        .move("j10")
    )
    assert out.choose("Attack").bonus == 1 + 2
    out = (
        Scene("Skeleton k10; Half-Orc Fighter d10", "Mummy ag20", terrain=WALL)
        .activate("Skeleton")
        .move("j10")
    )
    assert out.option("l10") and not out.option("m10")
    within = Scene("Skeleton j10; Half-Orc Fighter d10", "Mummy ag20", terrain=WALL).activate("Skeleton")
    assert within.move("p10").option("v10")


def test_auras_of_different_types_stack_and_of_one_type_the_strongest_applies():
    assert strongest([Boost(melee=1), Boost(melee=2), Boost(ac=2)]) == Boost(melee=2, ac=2)
    game = Scene("Skeleton j10; Half-Orc Fighter j9; Master Skald j8; Sword of Heironeous j7", "Mummy k11")
    assert game.activate("Skeleton").choose("Attack").bonus == 1 + 2
    assert game.activate("Mummy").choose("Attack").ac == 15 + 1


@pytest.mark.parametrize(("square", "bonus"), [("d10", 3), ("c10", 1)])
def test_an_aura_reaches_six_squares(square, bonus):
    assert (
        Scene(f"Skeleton j10; Half-Orc Fighter {square}", "Mummy k10")
        .activate("Skeleton")
        .choose("Attack")
        .bonus
        == bonus
    )


def test_no_aura_affects_a_commander():
    game = Scene("Half-Orc Fighter j10; Master Skald j9", "Mummy k11")
    assert game.activate("Fighter").choose("Attack").bonus == 8


def test_the_cleric_of_gruumsh_gives_cleave():
    game = Scene("Orc Raider j10; Cleric of Gruumsh e10", "Skeleton k10; Mummy k11").activate("Raider")
    assert game.choose("Attack Skeleton").throw(15).request().prompt.startswith("Orc Raider cleaves at Mummy")


@pytest.mark.parametrize(("foe", "bonus"), [("Ogre", 5), ("Mummy", 3)])
def test_the_cleric_of_yondalla_helps_against_larger_foes(foe, bonus):
    assert (
        Scene("Man-at-Arms j10; Cleric of Yondalla e10", f"{foe} k10").activate("Man").choose("Attack").bonus
        == bonus
    )


@pytest.mark.parametrize(("singer", "bonus"), [("p10", 1), ("q10", 3), ("e16", 1)])
def test_countersong_stops_auras_at_either_end(singer, bonus):
    game = Scene("Skeleton j10; Half-Orc Fighter e10", f"Mummy k10; Wandering Minstrel {singer}")
    assert game.activate("Skeleton").choose("Attack").bonus == bonus


def test_only_improved_countersong_stops_command():
    pair = "Skeleton j10; Half-Orc Fighter z10"
    assert commanded(pair, "Wandering Minstrel j16") and commanded(pair, "Master Skald j17")
    assert not commanded(pair, "Master Skald j16") and not commanded(pair, "Master Skald z16")


def bloodied(victim="Half-Orc Fighter", friends="", square="t10"):
    """The victim falls to half its hit points or fewer, from a blow that leaves nobody next to it."""
    game = Scene(f"{victim} {square}{friends}; Skeleton ah1", "Evoker's Apprentice p16")
    return game.given(victim, hp=10).activate("Evoker").choose("Magic Missile")


def test_level_two_with_commander_two_holds_a_quarter_of_the_time():
    game = bloodied()
    assert game.odds() == {"holds": Fraction(1, 4), "routs": Fraction(3, 4)}
    assert not game.throw(16)["Fighter"].routing


def test_morale_takes_the_highest_rating_among_its_commanders():
    assert bloodied(friends="; Human Blackguard t5").bonus == 2 + 4
    assert bloodied("Human Executioner").bonus == 4
    assert bloodied("Dwarf Axefighter", "; Temple Chaplain t5").bonus == 3 + 4 + 2 + 2


def test_morale_is_checked_on_first_falling_to_half_and_never_again():
    game = Scene("Human Blackguard j10", "Sister of the Axe k10").given("Blackguard", hp=50)
    assert game.activate("Sister").choose("Attack").throw(15).asked != "save"
    assert game.given("Blackguard", hp=45).activate("Sister").choose("Attack").throw(15).asked == "save"
    assert game.throw(20).activate("Sister").choose("Attack").throw(15).asked != "save"


@pytest.mark.parametrize("victim", ["Human Paladin", "Mummy"])
def test_the_fearless_and_the_undead_make_no_morale_save(victim):
    assert bloodied(victim).asked != "save"


def test_a_figure_that_fails_runs_double_speed_for_its_exit():
    game = bloodied(square="t1").throw(15)
    assert game["Fighter"].routing and game.square("Fighter") == "l1"


def test_a_router_that_reaches_its_exit_scores_for_whoever_routed_it():
    game = bloodied(square="j1").throw(15)
    assert game["Fighter"].gone and game.game.scores == (0, 21)


def test_a_router_draws_attacks_of_opportunity():
    game = Scene("Half-Orc Fighter t10", "Dwarf Axefighter u10").activate("Dwarf").choose("Attack").throw(15)
    assert game.throw(2).request().prompt.startswith("Dwarf Axefighter strikes at")


def routing(friend=""):
    return (
        Scene(f"Human Executioner t1{friend}", "Mummy ag20")
        .given("Executioner", routed_by=1)
        .activate("Executioner")
    )


def test_under_command_a_router_may_rally_and_does_nothing_more():
    game = routing("; Half-Orc Fighter t5").throw(14)
    assert not game["Executioner"].routing and not game.active("Executioner")
    assert routing("; Half-Orc Fighter t5").throw(13).square("Executioner") == "h1"


def test_out_of_command_a_router_runs_on():
    assert routing().square("Executioner") == "h1"


def test_a_routing_commander_rallies_itself_but_commands_nobody():
    game = Scene("Half-Orc Fighter t1; Skeleton t2", "Mummy ag20").given("Fighter", routed_by=1)
    assert not command.under_command(game.game, game["Skeleton"])
    assert game.activate("Fighter").bonus == 2 + 2


def test_tyrannical_rally_adds_its_rating_and_destroys_a_figure_that_fails():
    assert routing("; Human Blackguard t5").choose("rally").bonus == 4 + 4
    game = routing("; Human Blackguard t5").choose("Tyrannical")
    assert game.bonus == 4 + 4 + 4
    assert game.throw(7)["Executioner"].gone and game.game.scores == (0, 15)


def test_an_aura_reaches_a_figure_too_difficult_to_command():
    assert (
        Scene("Mummy j10; Half-Orc Fighter i10", "Ogre k10").activate("Mummy").choose("Attack").bonus
        == 11 + 2
    )


def test_a_rush_ends_next_to_its_enemy_so_it_may_attack_but_not_move_on():
    game = Scene("Half-Orc Monk j10", "Mummy p10").activate("Monk").move("o10")
    assert game.labels() == ["Attack Mummy", "End activation"]
    assert "rush" in game.why_not("n10")


def test_two_squares_out_of_command_are_no_rush():
    game = Scene("Half-Orc Monk j10", "Mummy m10").activate("Monk").move("l10")
    assert game.to_squares().option("j10")
