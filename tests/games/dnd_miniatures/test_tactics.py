"""What `strong` does at the table, and what it says. Each number in a hint is worked out here from the cards."""

from random import Random
from textwrap import wrap

import pytest

from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.dnd_miniatures import command
from spinner.games.dnd_miniatures.rounds import Play, WhoGoesFirst
from spinner.play.bots import hire
from tests.games.dnd_miniatures.scenes import ENGINE, Scene


def hint(scene, seconds=None):
    return hire("strong", ENGINE).advise(scene.game, scene.request(), Random(0), seconds)


def follow(scene, words):
    """Take its advice until the figure has a throw to make, or has finished."""
    while scene.active(words) and not isinstance(scene.request(), CHANCE):
        scene.answer(hint(scene).answer)
    return scene


def test_it_moves_to_flank_and_tells_the_odds():
    # +8 and +2 for flanking need a 10 against AC 20, and 10 damage takes 45 hp to half of 70.
    scene = Scene("Half-Orc Fighter k8; Human Thug l10", "Human Blackguard k10").given("Blackguard", hp=45)
    scene.activate("Fighter").to_squares()
    assert hint(scene) == (
        "j10",
        "Go to j10 and flank Human Blackguard: 55% to hit, and it must then save for morale.",
    )


def test_it_strikes_the_enemy_that_one_hit_destroys():
    scene = (
        Scene("Half-Orc Fighter k10", "Ogre l10; Frost Witch j10").given("Witch", hp=10).activate("Fighter")
    )
    assert hint(scene) == ("attack-fw", "Attack Frost Witch: 80% to hit, which destroys it for 22 points.")


def test_a_hint_warns_of_the_attack_of_opportunity_that_its_move_provokes():
    scene = Scene("Half-Orc Fighter k10", "Skeleton j10; Frost Witch n10").given("Witch", hp=10)
    scene.activate("Fighter").to_squares()
    assert hint(scene).reason.endswith("destroys it for 22 points. The move provokes 1 attack.")


def test_the_figure_with_a_blow_to_strike_acts_first():
    scene = Scene("Skeleton c3; Half-Orc Fighter k10; Skeleton d3", "Frost Witch l10").begin(Play(0))
    assert hint(scene).answer == "hf"


def test_it_goes_first_in_a_melee_and_second_in_a_lull():
    assert hint(Scene("Ogre j10", "Mummy l10").begin(WhoGoesFirst(1))).answer == "seat-2"
    assert hint(Scene("Ogre b2", "Mummy af20").begin(WhoGoesFirst(1))).answer == "seat-1"


def test_a_follower_stops_short_rather_than_leave_its_commander():
    wall = " ".join(f"#h{row}" for row in range(1, 22) if row != 4)
    scene = Scene("Half-Orc Fighter e10; Human Executioner i5", "Mummy t20", terrain=wall)
    follow(scene.activate("Executioner"), "Executioner")
    assert command.under_command(scene.game, scene["Executioner"])


def test_a_frail_caster_does_not_walk_up_to_an_ogre():
    scene = Scene("Evoker's Apprentice j10; Cleric of Order b10", "Ogre s10")
    scene.given("Evoker", spent=("Magic Missile", "Magic Weapon")).activate("Evoker")
    assert follow(scene, "Evoker")["Evoker"].cell[0] < 12


def test_a_burst_is_laid_to_spare_its_own_side():
    scene = Scene("Gnome Sorcerer d10; Elf Warden k12", "Ogre k9").activate("Gnome").choose("Flame Burst")
    assert hint(scene).reason == "Cast Flame Burst: 10 damage to 1 foe and none of yours, or half on a save."


def test_a_spell_tells_its_chance_against_the_save():
    # Level 4 saves at DC 13 on a 9 or more.
    scene = Scene("Cleric of Order j10", "Ogre o10; Ogre d10").activate("Cleric").choose("Command")
    assert hint(scene).reason == "Cast Command on Ogre 1: 40% to stun it."


def test_smite_is_kept_when_a_plain_hit_kills():
    scene = Scene("Human Paladin j10", "Goblin Sneak k10").activate("Paladin").choose("Attack")
    assert hint(scene) == (
        (),
        "Tick nothing. It would be wasted on Goblin Sneak, who has 5 hp: 60% for 10 damage.",
    )


def test_a_tyrant_is_not_risked_for_a_small_gain():
    # Level 1 and Commander 4 rally on a 15, or on an 11 with Tyrannical Rally 4.
    scene = Scene("Human Blackguard j10; Goblin Sneak k10", "Ogre z10").given("Goblin", routed_by=1)
    assert hint(scene.activate("Goblin")) == (
        "rally",
        "Tyrannical Rally is 50% against 30%: too little, since a failure would destroy it.",
    )


def test_a_kept_plan_is_dropped_after_a_correction():
    scene, bot = (
        Scene("Half-Orc Fighter k10", "Ogre l10; Ogre i10").activate("Fighter"),
        hire("strong", ENGINE),
    )
    for weak, whole in ("12", "21"):
        scene.given(f"Ogre {weak}", hp=5).given(f"Ogre {whole}", hp=30)
        assert bot.advise(scene.game, scene.request(), Random(0), None).answer == f"attack-o{weak}"


def test_with_no_time_it_still_picks_a_figure():
    scene = Scene("Skeleton c3; Half-Orc Fighter k10", "Frost Witch l10").begin(Play(0))
    assert not scene.request().refusal(hint(scene, seconds=0).answer)


def test_it_answers_when_a_correction_has_removed_the_last_enemy():
    scene = Scene("Skeleton c3; Half-Orc Fighter k10", "Frost Witch l10").begin(Play(0))
    scene.given("Witch", gone=True, cell=None)
    assert hint(scene).answer in ("sk", "hf")


ODD = (
    ("Cleric of Order", "Hound Archon", "Large Earth Elemental", "Temple Chaplain", "Ember, Human Monk"),
    ("Cleric of Gruumsh", "Umber Hulk", "Frost Witch", "Storm Wyrm", "Cinder Imp"),
    ("Master Skald", "Sister of the Axe", "Elf Pyromancer", "Centaur", "Gnome Sorcerer"),
)


@pytest.mark.parametrize("options", [{"setup": "by-hand"}, {"teams": "1+3"}])
def test_its_advice_is_legal_and_fits_a_narrow_screen_even_if_it_is_not_taken(options):
    rng, bot = Random(1), hire("strong", ENGINE)
    setup = agree(ENGINE, names=tuple("ABC"), options={"points": 200, "rounds": 4, **options}, forces=ODD)
    game, _ = ENGINE.start(setup)
    while not game.end:
        request = ENGINE.requests(game)[0]
        answer = random_answer(request, rng)
        if not isinstance(request, CHANCE):
            advice = bot.advise(game, request, rng, None)
            assert not request.refusal(advice.answer)
            assert (
                len(wrap(f"Hint: {advice.reason}", 32)) <= 5
                and "random" not in advice.reason
                and "stands out" not in advice.reason
            )
            answer = advice.answer if rng.random() < 0.8 else answer
        game, _ = ENGINE.apply(game, request, answer)
