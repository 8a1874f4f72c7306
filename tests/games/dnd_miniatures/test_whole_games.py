from random import Random

import pytest

from spinner.engine.agree import agree
from spinner.engine.chance import random_answer
from tests.games.dnd_miniatures.scenes import ENGINE, Scene
from tests.games.support import assert_conforms


@pytest.mark.parametrize(
    ("name", "names", "options"),
    [
        ("dnd-miniatures", "", {}),
        ("dnd-miniatures-table", "ABCD", {"play": "table", "rounds": 0}),
        ("dnd-miniatures-strict", "ABC", {"play": "table", "strict": True, "teams": "1+3", "rounds": 4}),
        ("dnd-miniatures-by-hand", "ABC", {"setup": "by-hand", "rounds": 4}),
    ],
)
def test_conformance(name, names, options):
    assert_conforms(ENGINE, name, names=names, games=2, states=25, **options)


@pytest.mark.parametrize("seat", [0, 1])
def test_quick_beats_random_four_times_in_five_and_no_two_figures_share_a_square(seat):
    wins = 0
    for seed in range(5):
        rng = Random(seed)
        game, _ = ENGINE.start(agree(ENGINE))
        while not game.end:
            request = ENGINE.requests(game)[0]
            if request.id == "activate":
                squares = [cell for figure in game.standing() for cell in game.space(figure).cells]
                assert len(set(squares)) == len(squares)
            advice = ENGINE.quick(game, request, rng) if request.seat == seat else None
            game, _ = ENGINE.apply(game, request, advice.answer if advice else random_answer(request, rng))
        wins += game.end.winners == (seat,)
    assert wins >= 4


def test_quick_moves_to_flank_and_says_why():
    game = Scene("Half-Orc Fighter k8; Skeleton l10", "Mummy k10").activate("Fighter")
    assert ENGINE.quick(game.game, game.request(), Random(0)) == ("j10", "From there it can attack Mummy.")


def test_an_even_game_is_worth_a_half_and_wounds_tip_it():
    game = Scene("Ogre j10", "Ogre t10")
    assert ENGINE.evaluate(game.game, 0) == 0.5
    hurt = game.given("Ogre 2", hp=20).game
    assert ENGINE.evaluate(hurt, 1) < 0.5 < ENGINE.evaluate(hurt, 0)
