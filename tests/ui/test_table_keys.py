from tests.play.brawl import Brawl
from tests.play.duel import log_of
from tests.ui.screen import game_of, running


async def test_two_tags_open_the_throw_and_a_tick_is_switched_while_it_is_open():
    async with running(game_of(Brawl())) as player:
        await player.press("d", "f")
        assert "Brawler 1 strikes Brawler 3" in player.reads("ask")
        assert "7 [ ] Flanking" in player.reads("ask")
        await player.press("7")
        assert "7 [✓] Flanking" in player.reads("ask")
        await player.press("4")
        assert log_of(player.match)[-1] == "1 hits 3 with a bonus of 2"


async def test_escape_calls_off_an_attack_and_a_tag_beside_the_throw_begins_another():
    async with running(game_of(Brawl())) as player:
        await player.press("a", "escape", "a", "d", "e", "a")
        assert "Brawler 2 strikes Brawler 0" in player.reads("ask")
        await player.press("escape", ".")
        assert (player.match.game.round, log_of(player.match)[1:]) == (2, [])


async def test_no_option_is_picked_by_its_place_once_any_has_a_key():
    async with running(game_of(Brawl())) as player:
        await player.press("1")
        assert "Nothing here has the key 1." in player.reads("ask")
        assert player.match.game.round == 1


async def test_a_capital_is_a_tag_and_never_a_command_and_later_tags_take_two_keys():
    async with running(game_of(Brawl(45))) as player:
        await player.press("U", "Z", "d")
        assert "Brawler 34 strikes Brawler 40" in player.reads("ask")
    async with running(game_of(Brawl())) as player:
        await player.press(".", "U", "Q")
        assert "Nothing here has the key Q." in player.reads("ask")
        assert player.match.game.round == 2


async def test_many_tags_stand_in_columns():
    async with running(game_of(Brawl(14))) as player:
        assert all(f"Brawler {n} " in player.reads("ask") + " " for n in range(14))


async def test_where_dice_are_typed_a_digit_is_a_die_and_its_tick_is_behind_tab():
    async with running(game_of(Brawl(), method="typed")) as player:
        await player.press("a", "d")
        assert "Tab 7 [ ] Flanking" in player.reads("ask")
        await player.press("tab", "7", "7", "enter")
        assert log_of(player.match)[-1] == "0 hits 1 with a bonus of 2"


async def test_damage_by_hand_is_one_move_that_leaves_the_open_throw_waiting():
    async with running(game_of(Brawl())) as player:
        await player.press("a", "d", "/", "e", "3", "enter", "2")
        assert (player.match.game.health, player.match.game.dealt_by) == ((10, 10, 7, 10), (1,))
        assert "Brawler 0 strikes Brawler 1" in player.reads("ask")
        await player.press("u")
        assert player.match.game.health == (10, 10, 10, 10)


async def test_any_dice_are_thrown_by_one_spin_and_a_mistake_in_them_is_named():
    async with running(game_of(Brawl())) as player:
        await player.press("/", "0", *"2x", "enter")
        assert player.shared.prompt.kind == "text" and "2x" in player.reads("ask")
        await player.press("backspace", "backspace", *"d6+10", "enter", "4")
        assert log_of(player.match)[-1].startswith("The table throws d6+10: 14")
        assert "Who attacks?" in player.reads("ask")


async def test_the_list_drops_its_line_of_detail_to_show_every_tag_until_the_cursor_moves():
    async with running(game_of("dnd-miniatures", options={"play": "table"})) as player:
        await player.press("d")
        assert "B Skele" in player.reads("ask") and "more" not in player.reads("ask")
        await player.press("up")
        assert "an attack of" in player.reads("ask")


async def test_odds_on_one_line_leave_their_room_to_the_keys():
    async with running(game_of("dnd-miniatures", options={"play": "table"})) as player:
        await player.press("a", "o")
        assert "hit 40%" in player.reads("ask") and "Esc Back" in player.reads("ask")


async def test_a_long_list_to_tick_keeps_its_names_and_escape_calls_it_off():
    async with running(game_of("dnd-miniatures", ("Ann", "Bob", "Cy"), {"play": "table"})) as player:
        await player.press("F", "3", "o")
        assert "o ✓Blackg" in player.reads("ask") and "p □Half-O" in player.reads("ask")
        await player.press("escape")
        assert "Sorcerer attacks whom?" in player.reads("ask")
        assert not any(figure.spent for figure in player.match.game.figures)
