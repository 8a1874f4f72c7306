"""The edges of the rules: exact kills, exact ranges, and who is left out."""

from fractions import Fraction
from itertools import islice, product
from random import Random

import pytest

from spinner.engine import replace
from spinner.games.dnd_miniatures import board, command, damage, routes, tiles
from spinner.games.dnd_miniatures.ground import BIT, DIAGONAL, cells_of
from spinner.games.dnd_miniatures.mat import Mat, Space, flanked, gaps
from spinner.games.dnd_miniatures.rounds import Initiative, Play
from tests.games.dnd_miniatures.own_cards import with_card
from tests.games.dnd_miniatures.scenes import CELLS, ENGINE, Scene
from tests.games.support import Playing


@pytest.mark.parametrize(("hp", "cleaves"), [(5, True), (10, True), (15, False)])
def test_cleave_follows_any_kill_even_an_exact_one(hp, cleaves):
    game = Scene("Dwarf Axefighter j10", "Mummy k10; Orc Raider k11").given("Mummy", hp=hp)
    game.activate("Dwarf").choose("Attack Mummy").throw(15)  # 10 damage
    assert (game.asked == "attack") == cleaves


def test_no_blow_crosses_the_corner_where_two_walls_meet():
    for walls, mine, theirs in (("#k10 #j11", "j10", "k11"), ("#d12 #c11", "c12", "d11")):
        game = Scene(f"Man-at-Arms {mine}", f"Orc Raider {theirs}", terrain=walls)
        pair = game.game, game["Man"], game["Orc"]
        assert not (board.sees(*pair) or board.adjacent(*pair) or board.within_reach(*pair))


def test_reach_does_not_go_through_a_wall():
    game = Scene("Ogre j10", "Man-at-Arms m10", terrain="#l8 #l9 #l10 #l11 #l12 #l13")
    assert not board.within_reach(game.game, game["Ogre"], game["Man"])


@pytest.mark.parametrize(
    ("wall", "barred"), [("j9", "i9 k9"), ("k10", "k9 k11"), ("j11", "i11 k11"), ("i10", "i9 i11")]
)
def test_no_diagonal_cuts_a_walls_corner_on_any_side(wall, barred):
    ground = Scene("Ogre t10", "Mummy z10", terrain=f"#{wall}").game.mat.ground(1)
    steps = cells_of(*islice(ground.rings(BIT[CELLS["j10"]]), DIAGONAL + 1))
    around = set(product((8, 9, 10), repeat=2)) - {CELLS["j10"]}
    assert around - set(steps) == {CELLS[name] for name in (wall, *barred.split())}


def test_no_base_hangs_off_the_mat():
    mat = Scene("Ogre t10", "Mummy z10").game.mat
    for width, corner in ((1, (33, 21)), (2, (32, 20))):
        assert tuple(map(max, zip(*mat.bases(width), strict=True))) == corner


def test_a_statue_between_gives_cover_wherever_on_the_mat():
    for statue, ac in (("Se14 Se15 Se13", 13 + 4), ("Se17", 13)):
        assert (
            Scene("Elf Archer c14", "Orc Raider g14", terrain=statue).activate("Elf").choose("Shoot").ac == ac
        )


@pytest.mark.parametrize("seed", range(3))
def test_sight_and_cover_are_the_same_on_a_mat_that_is_turned_over_and_moved(seed):
    rng = Random(seed)
    squares = rng.sample(list(product(range(7), repeat=2)), 24)
    walls, free = squares[:10], squares[10:]

    def judged(move):
        rows = tiles.BARE_MAT
        for wall in walls:
            rows = tiles.laid(rows, (tiles.WALL,), move(*wall))
        mat, pairs = Mat(rows), product([Space(*move(*cell)) for cell in free], repeat=2)
        return [(mat.sees(one, other), mat.covered(one, other, 0)) for one, other in pairs]

    assert judged(lambda x, y: (x, y)) == judged(lambda x, y: (20 - y, 3 + x))


def test_a_fresh_figures_first_diagonal_costs_1_whatever_the_active_figure_has_done():
    game = Scene("Cleric of Order j10; Elf Warden t10", "Mummy z20").activate("Cleric").move("k11")
    assert game.game.turn.odd_diagonal
    assert routes.Moves(game.game, game["Warden"], 1).route(CELLS["u11"])[0] == 1


def test_a_blows_extras_are_all_logged():
    game = Scene("Man-at-Arms j10", "Ogre k10").activate("Man").choose("Attack").throw(20)
    assert game.logged("Ogre takes 10 (5 +5 critical)")


def test_two_figures_on_one_side_do_not_flank():
    assert not flanked(Space(10, 10), Space(9, 10), Space(7, 10, 2))


def test_there_is_no_gap_in_a_line_that_two_bases_share():
    assert gaps(Space(5, 5, 2), Space(6, 9)) == (0, 3) and gaps(Space(5, 5, 2), Space(9, 6)) == (3, 0)


@pytest.mark.parametrize(
    ("beast", "level", "needs"),
    [("Timber Wolf", 2, 0), ("Shadow Cat", 4, 0), ("Hell Hound", 4, 2), ("Shadow Cat", 5, 3)],
)
def test_beast_master_4_waives_difficult_for_beasts_up_to_level_4(beast, level, needs):
    game = Scene(f"Elf Warden j10; {beast} k10", "Mummy z10")
    assert command.difficulty(with_card(game, beast, level=level).game, game[beast]) == needs


def controlled(warband, foes, name):
    """The enemy has won control of a confused figure."""
    return Scene(warband, foes).given(name, confused_by=1).activate(name).throw(5)


def test_a_controlled_figure_is_under_command_but_in_nobodys_aura():
    game = controlled("Man-at-Arms j10; Ogre t20", "Half-Orc Fighter j13", "Man")
    assert command.under_command(game.game, game["Man"]) and not command.auras(game.game, game["Man"])


def test_a_controlled_figure_does_not_smite():
    game = controlled("Human Paladin j10; Mummy k10", "Ogre z20", "Paladin").choose("Attack Mummy").throw(19)
    assert game["Mummy"].hp == 55 - 10


def test_a_smite_is_not_offered_to_a_figure_that_has_none():
    assert Scene("Man-at-Arms j10", "Mummy k10").activate("Man").choose("Attack").throw(19)["Mummy"].hp == 50


def test_damage_reduction_can_stop_a_blow_altogether():
    game = Scene("Man-at-Arms j10", "Hound Archon k10").activate("Man").choose("Attack").throw(19)
    assert game["Hound"].hp == 35 and game.logged("takes 0 (5 -5 DR) and has 35 hp left")


def test_a_figure_lost_by_its_own_side_scores_for_the_next_player_round():
    game = Scene("Ogre j10", "Mummy m10", "Skeleton p10", "Orc Raider s10")
    assert [damage.scorer(game.game, figure, figure.seat) for figure in game.game.figures] == [1, 2, 3, 0]


def test_a_helpless_figure_threatens_nobody():
    game = Scene("Elf Archer j10", "Ogre k10").given("Ogre", helpless=1)
    assert not board.threats(game.game, game["Elf"])


def test_a_routing_figure_makes_no_further_morale_save():
    game = Scene("Ogre j10", "Human Executioner l10").given("Executioner", routed_by=0).activate("Ogre")
    assert game.choose("Attack").throw(15)["Executioner"].hp == 15 and game.asked != "save"


def test_the_executioners_axe_is_for_melee_alone():
    game = Scene("Human Executioner j10", "Ogre p10").given("Ogre", routed_by=0)
    with_card(game, "Human Executioner", ranged=ENGINE.library.cards["Elf Archer"].ranged)
    assert game.activate("Executioner").choose("Shoot").bonus == 6


def test_a_spell_that_is_already_on_a_figure_is_not_put_on_twice():
    game = Scene("Temple Chaplain j10; Man-at-Arms k10", "Mummy z10").given("Man", effects=("Bless",))
    game.game = replace(
        game.game, spells=game.game.spells | {"Bless": replace(game.game.spells["Bless"], heal=5)}
    )
    game.given("Chaplain", effects=("Bless",), hp=5).activate("Chaplain").choose("Bless")
    assert (game["Chaplain"].hp, game["Chaplain"].effects) == (10, ("Bless",))


def test_a_level_2_spell_cannot_use_a_level_1_slot():
    game = Scene("Gnome Sorcerer j10", "Mummy t10").activate("Gnome").choose("Flame Burst")
    game = game.choose("aim-1") if game.asked == "target" else game
    assert game.throw(20).activate("Gnome").barred("Flame Burst") == "None is left."


def test_a_spell_of_fear_routs_the_living_and_only_turning_routs_the_undead():
    def saves(foe):
        game = Scene("Cleric of Order j10", f"{foe} m10")
        fear = replace(game.game.spells["Turn Undead 4"], only="")
        game.game = replace(game.game, spells=game.game.spells | {fear.name: fear})
        return "Turn Undead 4" in game.activate("Cleric").labels()

    assert (saves("Ogre"), saves("Skeleton")) == (True, False)


def test_a_cone_is_as_long_as_its_spell_says():
    def reaches(squares):
        game = Scene("Hell Hound j10", "Man-at-Arms o10")
        breath = replace(game.game.spells["Fiery Breath"], squares=squares)
        game.game = replace(game.game, spells={breath.name: breath})
        return "Fiery Breath" in game.activate("Hell").labels()

    assert (reaches(4), reaches(5)) == (False, True)


def test_a_template_covers_no_square_off_the_mat():
    game = Scene("Elf Pyromancer t2", "Ogre m1").activate("Pyromancer")
    [fireball] = (option for option in game.request().options if option.label == "Fireball")
    assert fireball.area and set(fireball.area) <= set(CELLS.values())


def test_a_helpful_spell_is_not_under_the_cursor_and_an_attack_or_a_harmful_spell_is():
    assert (
        Scene("Elf Warden j10", "Mummy z20", terrain="#k9 #k10 #k11 #j11 #i11")
        .activate("Warden")
        .request()
        .default
        == "move"
    )
    assert Scene("Evoker's Apprentice j10", "Mummy t10").activate("Evoker").request().default == ""
    assert Scene("Man-at-Arms j10", "Mummy k10").activate("Man").request().default == ""


def test_the_odds_of_initiative_count_the_other_commander():
    # Commander 5 against none: of 400 pairs, 15 tie and 14 * 15 / 2 lose.
    game = Scene("Cleric of Order j10", "Ogre z10").begin(Initiative((0, 1)), Play(0))
    assert game.odds() == {"wins": Fraction(280, 400), "ties": Fraction(15, 400), "loses": Fraction(105, 400)}


def test_a_figure_that_cannot_be_activated_is_told_why():
    game = (
        Scene("Ogre j10; Orc Raider m10; Orc Archer n10", "Mummy z10")
        .given("Ogre", activated=True)
        .begin(Play(0))
    )
    assert [game.why_not(square) for square in ("j10", "z10")] == [
        "Ogre has been activated.",
        "Mummy is not yours.",
    ]


def test_a_large_figure_is_told_that_it_needs_four_free_squares():
    game = Scene("Ogre j10; Cleric of Gruumsh n11", "Mummy z20").activate("Ogre").to_squares()
    assert "2 by 2 free squares" in game.why_not("m10")


def test_a_square_says_when_it_takes_both_actions():
    game = Scene("Cleric of Order j10", "Mummy z20").activate("Cleric").to_squares()
    assert [game.option(square).detail for square in ("p10", "q10")] == [
        "6 squares",
        "7 squares, both actions",
    ]


def test_out_of_command_a_double_move_rushes_an_enemy_at_its_very_end():
    def rushes(square):
        game = Scene("Man-at-Arms c10", f"Mummy {square}").activate("Man").to_squares()
        return game.option("k10") is not None  # Speed 4, twice.

    assert (rushes("l10"), rushes("m10")) == (True, False)


@pytest.mark.parametrize(
    ("at", "words"),
    [((26, 8), ""), ((27, 8), "hang off"), ((10, 17), ""), ((10, 18), "hang off")],
)
def test_a_tile_lies_wholly_on_the_mat(at, words):
    problem = tiles.misplaced(tiles.BARE_MAT, ("." * 8,) * 5, at)
    assert words in problem and bool(problem) == bool(words)


@pytest.mark.parametrize(("row", "allowed"), [(15, True), (16, False)])
def test_a_wall_keeps_two_squares_from_the_bottom_edge(row, allowed):
    assert (not tiles.misplaced(tiles.BARE_MAT, (*["." * 8] * 4, "...#...."), (10, row))) == allowed


def test_the_ready_made_mat_has_an_exit_in_each_players_corner():
    marks = Playing.start(ENGINE).game.mat.marks
    assert marks[CELLS["a1"]] == marks[CELLS["ah22"]] == tiles.EXIT
