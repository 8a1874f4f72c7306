"""Who was lucky and the series, at the end of a game."""

import pytest

from tests.ui.screen import game_of, running


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_end_shows_everyones_luck_and_a_rematch_keeps_the_score(size):
    names = ("Ann", "[b]Bob", "Cleo", "Dmitri the Very Long")
    saved = game_of("dice", names)
    for seat, face in enumerate((6, 1, 3, 4)):
        for typed in (False, True):
            thrown = next(each for each in saved.match.throws if each.request.seat == seat)
            saved.match.spin(thrown, face, typed=typed)
    saved.match.agree_draw()
    async with running(saved, size) as player:
        luck = player.reads("luck")
        assert "Ann: very lucky, 99th" in luck and "[b]Bob: very unlucky, 1st" in luck and "Dmitri" in luck
        assert "1 Rematch" in player.reads("ask")
        await player.press(*["pagedown"] * 6)
        assert "Best 4 (top 50%)" in player.reads("luck") and "(bottom 67%)" not in player.reads("luck")
        await player.press("1")
        assert "Series: 1 drawn" in player.lines[0] and "Who was lucky" not in player.sees


async def test_a_long_series_does_not_push_the_hash_off_the_top_line():
    saved = game_of("dnd-miniatures", ("Annabelle Longname", "Dmitri the Very Long"))
    saved.match.concede(0)
    async with running(saved.rematch()) as player:
        assert player.shared.status.luck_hash[:16] in player.lines[0]


async def test_plots_are_as_wide_as_each_other_and_hang_from_the_middle_when_luck_is_bad():
    saved = game_of("dice")
    for seat, face, typed in [(0, 6, False), (0, 6, True), (1, 1, False)] * 3:
        saved.match.spin(
            next(each for each in saved.match.throws if each.request.seat == seat), face, typed=typed
        )
    saved.match.agree_draw()
    async with running(saved) as player:
        ann, bob = (row.split()[1] for row in player.lines if row.startswith(" 100 "))
        assert ann.endswith("█") and bob == "_" * len(ann)


async def test_an_undone_finish_takes_the_luck_and_the_point_away():
    saved = game_of("dnd-miniatures")
    saved.match.concede(0)
    saved = saved.rematch()
    saved.match.concede(1)
    async with running(saved) as player:
        assert "Series: Ann 1, Bob 1" in player.reads("ask") and "no throws" in player.reads("luck")
        await player.press("u")
        assert "Series: Ann 0, Bob 1" in player.lines[0] and "Who was lucky" not in player.sees
        assert player.shared.status.luck_hash[:16] in player.lines[0]
