"""The bot weighs a spell by the rules' own saves and damage."""

from random import Random

from spinner.engine import replace
from tests.games.dnd_miniatures.scenes import ENGINE, Scene


def advised(scene):
    answer = ENGINE.quick(scene.game, scene.request(), Random(0)).answer
    return next(option for option in scene.request().options if option.id == answer)


def test_it_aims_at_the_enemy_whom_no_aura_helps_to_save():
    # Two Ogres tie for nearest. The Chaplain's +2 to saves reaches only the first.
    scene = Scene("Human Blackguard m10", "Ogre h10; Ogre q10; Temple Chaplain d10").activate("Blackguard")
    assert advised(scene.choose("Doom")).label == "Ogre 2"


def test_it_counts_vulnerability():
    # Flame Burst's 10 fire does 15 to a Mummy, or 5 on a save; the Mummy's twin takes 10 or 5.
    scene = Scene("Gnome Sorcerer m10", "Mummy g10; Mummy s10")
    twin = ENGINE.library.cards["Mummy"]
    scene.game = replace(
        scene.game, cards=scene.game.cards | {"Twin": replace(twin, name="Twin", vulnerable=())}
    )
    scene.given("Mummy 1", card="Twin").activate("Gnome").choose("Flame Burst")
    assert advised(scene).detail == "Mummy 2"
