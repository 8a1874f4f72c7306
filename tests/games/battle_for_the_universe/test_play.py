import shutil
from random import Random

import pytest

from spinner.engine import Cards, Meter, SpinnerError, conformance
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.battle_for_the_universe import BattleForTheUniverse
from spinner.ui.panes.blocks import Marks, flow
from tests.games.battle_for_the_universe.scenes import (
    BATTLESHIP,
    BRAINS,
    CAPSULE,
    CRUISER,
    DREADNAUGHT,
    ELOI,
    ENGINE,
    FIGHTER,
    FRIGATE,
    MORLOCKS,
    holding,
)
from tests.games.support import TESTS, assert_conforms


@pytest.mark.parametrize("battles", ["ask", "volleys", "one-spin"])
def test_it_conforms(battles):
    name = ENGINE.id + ("" if battles == "ask" else f"-{battles}")
    assert_conforms(ENGINE, name, battles=battles)


def test_no_card_is_ever_lost_or_made():
    for seed in range(20):
        for *_, game, _ in conformance.random_play(ENGINE, agree(ENGINE), seed):
            for side in game.sides:
                cards = sorted(side.deck + side.hand + side.discards + side.buried + side.fleets)
                assert [cards.count(kind) for kind in range(9)] == [1, 2, 3, 4, 5, 6, 1, 1, 1]


def test_a_hand_shows_only_to_its_owner():
    game = holding([DREADNAUGHT, CAPSULE], [FRIGATE]).game
    assert [card.title for card in ENGINE.view(game, ELOI).blocks[2].cards] == ["Dread", "Capsule"]
    for seat in (None, MORLOCKS):
        assert "Dread" not in repr(ENGINE.view(game, seat)) and "Capsule" not in repr(ENGINE.view(game, seat))


def test_a_battle_is_pictured_with_its_damage_and_exact_chances():
    table = holding([DREADNAUGHT], [DREADNAUGHT]).all_in().volley(1, 0)
    blocks = ENGINE.view(table.game, None).blocks
    [meter] = [block for block in blocks if isinstance(block, Meter)]
    assert (meter.text, round(meter.value, 6)) == ("Eloi 71.5%, Morlocks 27.8%", 0.715048)
    eloi, morlocks = next(block.cards for block in blocks if isinstance(block, Cards) and block.cards)
    assert "≡■■■■■■▶" in eloi.lines[0] and "◀□■■■■■≡" in morlocks.lines[0]


def test_a_lopsided_battle_never_reads_as_certain():
    hand = [DREADNAUGHT, BATTLESHIP, BATTLESHIP, CRUISER, CRUISER, CRUISER, FRIGATE]
    blocks = ENGINE.view(holding(hand, [FIGHTER]).all_in().game, None).blocks
    assert [block.text for block in blocks if isinstance(block, Meter)] == ["Eloi >99.9%, Morlocks <0.1%"]


def test_a_game_that_a_capsule_ends_shows_no_chance_of_winning():
    game = holding([FIGHTER, CAPSULE], [FIGHTER], eloi_galaxies=5).all_in().game
    assert game.end and not any(isinstance(block, Meter) for block in ENGINE.view(game, None).blocks)


def test_resources_are_a_plain_number():
    blocks = ENGINE.view(holding([FRIGATE], [FRIGATE], eloi_galaxies=2).game, ELOI).blocks
    assert blocks[2].title == "Your hand 1, deck 23, resources 40"
    assert not any(isinstance(block, Meter) for block in blocks)


@pytest.mark.parametrize("galaxies", range(2, 5))
def test_a_small_screen_shows_the_galaxies_the_chances_and_nine_fleets_a_side(galaxies):
    hand = [DREADNAUGHT, BATTLESHIP, BATTLESHIP, CRUISER, CRUISER, FRIGATE, FRIGATE, FRIGATE, FIGHTER]
    view = ENGINE.view(holding(hand, hand, eloi_galaxies=galaxies).all_in().game, None)
    rows = [row.text for band in flow(view.blocks, 46, Marks()) for row in band][:12]  # The pane at 80x24.
    assert all(name in rows[0] for name in ("M31", "NGC253", "M81", "LC342", "M83", "M33"))
    assert rows[1].count("%") == 2 and rows[11].count("Fighter") == 2


def test_quick_plays_a_two_galaxy_card_after_a_win():
    table = holding([FRIGATE, BRAINS], [FIGHTER]).all_in().volley(1, 0)
    while table.game.turn == 1:
        table.answer(ENGINE.quick(table.game, table.request(), Random(1)).answer)
    assert len(table.galaxies(ELOI)) == 5


def test_a_players_capsule_is_deployed_though_it_is_listed_after_the_two_galaxy_cards(tmp_path):
    (tmp_path / "cards.toml").write_text('[card.Wormhole]\ncount = 1\npower = "take a galaxy"')
    engine = BattleForTheUniverse(tmp_path)
    game = engine.create(agree(engine))
    names = [game.kinds[card].name for card in game.deployable(game.sides[ELOI].buried)]
    assert names[-3:] == ["Fighter Squadron", "Time Travel Capsule", "Wormhole"]


def test_a_guess_keeps_the_survivors_that_everyone_saw_return_to_hand():
    table = (
        holding([FRIGATE, FIGHTER], [FIGHTER]).deploy(ELOI, FRIGATE, FIGHTER).deploy(MORLOCKS).choose("M33")
    )
    hands = {ENGINE.guess(table.game, MORLOCKS, Random(seed)).sides[ELOI].hand for seed in range(30)}
    assert len(hands) > 10 and all(FRIGATE in hand and FIGHTER in hand for hand in hands)


def test_quick_saves_its_fleets_from_a_hopeless_battle_unless_it_is_nearly_beaten():
    for galaxies, order in ((4, ()), (1, ("1",))):
        table = holding([FRIGATE], [DREADNAUGHT, BATTLESHIP, CRUISER], eloi_galaxies=galaxies)
        assert ENGINE.quick(table.game, table.request(ELOI), Random(1)).answer == order


def test_more_galaxies_or_more_ships_stand_better():
    def standing(*hands, galaxies=3):
        return ENGINE.evaluate(holding(*hands, eloi_galaxies=galaxies).all_in().game, ELOI)

    assert standing([CRUISER], [CRUISER]) == 0.5
    assert standing([CRUISER], [CRUISER], galaxies=2) < 0.5 < standing([DREADNAUGHT], [CRUISER])


@pytest.mark.parametrize("seat", [ELOI, MORLOCKS])
def test_quick_beats_random_four_times_in_five(seat):
    rng, setup, wins = Random(1), agree(ENGINE), 0
    for _ in range(300):
        game, _ = ENGINE.start(setup)
        while not game.end:
            request = ENGINE.requests(game)[0]
            if request.seat == seat and not isinstance(request, CHANCE):
                answer = ENGINE.quick(ENGINE.guess(game, seat, rng), request, rng).answer
            else:
                answer = random_answer(request, rng)
            game, _ = ENGINE.apply(game, request, answer)
        wins += game.end.winners == (seat,)
    assert wins >= 254  # The lower end of the 95% interval is then over 80%.


def test_a_players_file_adds_changes_and_removes(tmp_path):
    shutil.copy(TESTS / "samples" / "battle-for-the-universe-cards-v1.toml", tmp_path / "cards.toml")
    engine = BattleForTheUniverse(tmp_path)
    game = engine.create(agree(engine))
    assert (game.kinds[0].name, game.kinds[0].attack_dice, game.kinds[0].origin) == (
        "World Ship",
        9,
        "player",
    )
    assert "Time Travel Capsule" not in [kind.name for kind in game.kinds]
    assert (game.resources(ELOI), game.rules.hand_limit) == (70, 7)
    conformance.check(engine, agree(engine), games=1, states=10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '[card."Cruiser Fleet"]\ncount = -1',
            "line 2: card > Cruiser Fleet > count: give a number from 0 to 20",
        ),
        ("[card.Raft]\ncount = 1", "attack_dice: give a number from 1 to 12"),
        ('[card.Raft]\ncount = 1\nattack_dice = 1\npower = "two galaxies"', "line 3.*attack dice or a power"),
        ('[card.""]\ncount = 1\nattack_dice = 1', "give a name"),
        ('[galaxy.M31]\nempire = "Morlock"', "Did you mean Morlocks"),
        ('[galaxy.card]\nempire = "Eloi"', "another name"),
        ("[turn]\ndraw = 0", "line 2: turn > draw"),
        ("".join(f"[galaxy.{name}]\nremove = true\n" for name in ("M31", "M81", "NGC253")), "needs a galaxy"),
        ('[card."Fighter Squadron"]\ncount = 0\n[galaxy.M31]\nresources = 1', "pay for some fleet"),
        ("[card.Titan]\ncount = 9\nattack_dice = 12", "at most 100 attack dice"),
        ("".join(f"[card.C{n}]\ncount = 20\nattack_dice = 1\n" for n in range(4)), "at most 100 cards"),
        ("".join(f'[galaxy.G{n}]\nempire = "Eloi"\n' for n in range(7)), "at most 12 galaxies"),
    ],
    ids=range(12),
)
def test_a_mistake_in_a_players_file_is_named(tmp_path, text, message):
    (tmp_path / "cards.toml").write_text(text)
    engine = BattleForTheUniverse(tmp_path)
    with pytest.raises(SpinnerError, match=message):
        engine.create(agree(engine))
