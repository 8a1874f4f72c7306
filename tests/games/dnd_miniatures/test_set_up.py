"""Warbands, tiles and standing the figures."""

from itertools import product

import pytest

from spinner.engine import Roll
from spinner.games.dnd_miniatures import board, tiles
from tests.games.dnd_miniatures.scenes import CELLS, ENGINE
from tests.games.support import Playing


def problems(*force):
    return " ".join(ENGINE.price(force, {}, 100).problems)


@pytest.mark.parametrize(
    ("force", "words"),
    [
        (["Human Blackguard", "Mummy", "Half-Orc Fighter"], "103 points"),
        (["Cleric of Order"] + ["Man-at-Arms"] * 12, "13 figures"),
        (["Man-at-Arms"], "needs a commander"),
        (["Cleric of Order", "Man-at-Arms", "Goblin Sneak"], "Goblin Sneak cannot join LG"),
        (["Cleric of Order", "Halfling Knife Thrower"], "cannot join"),
        (["Cleric of Yondalla", "Elf Archer"], "cannot join"),
        (["Cleric of Order", "Tordek, Dwarven Fighter", "Tordek, Dwarven Champion"], "Tordek is Unique"),
        (["Cleric of Yondalla", "Clay Guardian"], "requires Cleric of Order"),
    ],
)
def test_an_illegal_warband_is_told_why(force, words):
    assert words in problems(*force)


@pytest.mark.parametrize(
    "force",
    [
        ("Cleric of Yondalla", "Halfling Knife Thrower", "Half-Orc Monk"),
        ("Half-Orc Fighter", "Half-Orc Monk", "Mummy"),
        ("Cleric of Order", "Clay Guardian", "Large Earth Elemental"),
    ],
)
def test_a_legal_warband(force):
    assert not problems(*force)


def test_both_players_may_have_the_same_unique_figure():
    force = ("Elf Warden", "Krusk, Half-Orc Barbarian")
    assert len(Playing.start(ENGINE, forces=[force, force]).game.figures) == 4


def test_each_faction_has_a_ready_made_warband_of_about_a_hundred_points():
    for seat, faction in enumerate(("LG", "LE", "CG", "CE")):
        force = ENGINE.default_force(seat, {"points": 100})
        assert 99 <= ENGINE.price(force, {}, 100).points <= 100 and not problems(*force)
        assert all(faction in ENGINE.library.cards[name].factions for name in force)
    assert len(Playing.start(ENGINE, "abcd", points=50).game.seats_left()) == 4


def test_the_ready_made_skirmish_asks_nothing_and_is_the_same_from_both_ends():
    game = Playing.start(ENGINE)
    assert isinstance(game.request(), Roll)
    assert game.game.rows == tuple(row[::-1] for row in reversed(game.game.rows))
    assert not any(
        board.sees(game.game, *pair) for pair in product(game.game.friends(0), game.game.friends(1))
    )


def laying():
    return (
        Playing.start(ENGINE, setup="by-hand")
        .choose("top-right")
        .choose("Guard Room")
        .choose("Pillared Hall")
    )


def test_assembly_tiles_lie_in_opposite_corners_with_their_exits_on_the_mats():
    rows = laying().game.rows
    assert rows[0][-1] == rows[-1][0] == tiles.EXIT and rows[0][0] == tiles.BARE


def test_tiles_may_not_overlap_and_walls_keep_two_squares_from_the_edge():
    request = laying().choose("Abattoir").choose("As drawn").request()
    assert [not request.refusal(square) for square in ("c3", "b3", "c2", "t3")] == [True, False, False, False]
    assert "2 squares from the edge" in request.why_not(CELLS["b3"])
    assert "overlap" in request.why_not(CELLS["t3"])


def test_a_tile_without_walls_at_its_rim_may_touch_the_edge():
    assert not laying().choose("Rubble").choose("As drawn").request().refusal("a1")


def test_players_alternate_three_tiles_each_and_none_repeats_a_tile():
    game, seats = laying(), []
    while game.request().id != "deploy":
        if game.request().id == "feature":
            assert len(game.request().barred) == len(seats) // 2
            seats.append(game.request().seat)
        game.answer(game.request().options[0].id)
    assert seats == [0, 1] * 3


def test_figures_start_on_free_squares_of_their_assembly_tile():
    game = laying()
    while game.request().id != "deploy":
        game.answer(game.request().options[0].id)
    game.choose("ab2")
    assert game.request().refusal("ab2") and game.request().refusal("z2")
    request = game.choose("rest").request()
    assert (
        request.seat == 1 and request.refusal("d18") and request.refusal("e20") and not request.refusal("a18")
    )


def test_large_figures_that_overflow_the_tile_stand_beside_it():
    game = Playing.start(ENGINE, forces=[("Cleric of Gruumsh", *["Ogre"] * 11), None], points=200).game
    squares = [cell for figure in game.friends(0) for cell in game.space(figure).cells]
    assert len(set(squares)) == 45 and all(game.mat.fits(cell, 1) for cell in squares)


def test_with_three_players_each_lays_two_feature_tiles():
    game = Playing.start(ENGINE, "abc", setup="by-hand")
    while game.request().id != "deploy":
        game.answer(game.request().options[0].id)
    assert [line[0] for line in game.log if " lays " in line] == list("abcabc")
