"""At the table, the players' ticks stand in for the board."""

import pytest

from tests.games.dnd_miniatures.scenes import ENGINE, Scene


def table(*warbands):
    return Scene(*warbands, table=True)


def test_ticks_give_the_same_attack_as_the_board_does():
    board = Scene(
        "Goblin Sneak g10; Half-Orc Fighter l10", "Ogre x10; Dwarf Axefighter k10; Sword of Heironeous k15"
    )
    board.activate("Goblin").choose("Charge").throw(14)
    ticked = table("Goblin Sneak; Half-Orc Fighter", "Ogre; Dwarf Axefighter; Sword of Heironeous").activate(
        "Goblin"
    )
    ticked.choose("Melee").choose("Dwarf").tick("flanking", "charge", "Near Half", "Target is near").throw(14)
    assert ticked.log == board.log[1:]
    assert ticked.logged("14 +2 melee +2 charge +2 flanking +2 aura = 22 against AC 19 +1 aura = 20, hit")
    assert ticked["Dwarf"].hp == 20


def test_only_what_could_matter_is_offered_and_the_odds_follow_the_ticks():
    game = table("Elf Archer; Half-Orc Fighter", "Half-Orc Monk").activate("Archer").choose("Shoot")
    assert game.labels() == ["Cover", "Target is in melee", "On a sacred circle"]
    assert [game.request().summary(ticks)[:3] for ticks in ((), ("cover",))] == ["35%", "15%"]


def test_an_aura_stays_ticked_from_one_attack_to_the_next():
    game = table("Half-Orc Monk; Half-Orc Fighter", "Mummy").activate("Monk").choose("Mummy").tick("Near")
    assert game.throw(2).choose("Mummy").request().default == ("aura-hf",)


def test_a_charge_is_one_attack():
    game = table("Half-Orc Monk", "Mummy").activate("Monk").choose("Mummy").tick("charge").throw(2)
    assert not game.active("Monk")


def test_the_players_say_who_has_an_attack_of_opportunity():
    game = table("Human Blackguard", "Mummy; Ogre").activate("Blackguard").choose("Provokes").tick("Ogre")
    assert game.tick().throw(2).choose("Provokes").labels() == ["Mummy"]


def test_a_figure_can_attack_and_then_break_contact():
    game = table("Mummy", "Ogre").activate("Mummy").choose("Ogre").tick("afterwards").throw(2)
    assert game.asked == "provoke"


@pytest.mark.parametrize(("ticks", "bonus"), [(["Commanded by"], 4 + 2), ([], 4)])
def test_morale_asks_who_commands(ticks, bonus):
    game = table("Mummy", "Ogre; Half-Orc Fighter").activate("Mummy").choose("Ogre").tick().throw(15)
    assert game.tick(*ticks).bonus == bonus


def test_a_router_is_captured_when_the_players_say_it_left():
    game = table("Mummy", "Ogre; Skeleton").activate("Mummy").choose("Ogre").tick().throw(15).throw(2)
    assert game.choose("still on the mat")["Ogre"].routing
    assert game.activate("Ogre").choose("leaves").game.scores == (15, 0)


def test_the_players_say_who_is_under_a_template():
    game = table("Gnome Sorcerer", "Mummy; Ogre; Skeleton").activate("Gnome").choose("Flame Burst")
    assert game.request().refusal(("gs",))
    game.tick("Mummy", "Ogre").throw(1).throw(20)
    assert [game[name].hp for name in ("Mummy", "Ogre", "Skeleton")] == [40, 25, 5]


def test_bots_play_only_on_the_board():
    assert ENGINE.allows_bots({"play": "board"}) and not ENGINE.allows_bots({"play": "table"})


def test_a_router_rallies_only_under_a_commander_that_is_ticked():
    def routing():
        return (
            table("Human Executioner; Human Blackguard", "Ogre")
            .given("Executioner", routed_by=1)
            .activate("Executioner")
        )

    assert routing().tick("Blackguard").choose("Tyrannical").bonus == 4 + 4 + 4
    assert routing().tick().asked == "flee"


def test_a_whirlwind_strikes_those_ticked():
    game = table("Sister of the Axe", "Skeleton; Orc Raider; Ogre").activate("Sister").choose("Whirlwind")
    assert game.tick("Skeleton", "Orc").tick().throw(10).tick().throw(10).game.scores == (3 + 4, 0)


@pytest.mark.parametrize(
    ("figure", "action"), [("Cleric of Order", "Shield of Faith"), ("Cleric of Gruumsh", "Inflict")]
)
def test_a_figure_can_cast_and_then_break_contact(figure, action):
    game = table(figure, "Ogre").activate(figure).choose(action)
    if game.asked == "save":
        game.throw(20)
    assert game.labels() == ["End activation", "Provokes an attack"]


def test_a_target_is_listed_with_the_armour_that_it_has_now():
    game = table("Mummy", "Cleric of Order").given("Cleric", effects=("Shield of Faith",)).activate("Mummy")
    assert game.option("attack-co").detail == "AC 18, 25 hp"
