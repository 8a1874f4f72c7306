"""Level figures win 15 spins in 36; one ahead, 21; two, 26; three, 30; four, 33; five, 35."""

from random import Random
from textwrap import wrap

import pytest

from spinner.engine import Choice, replace
from spinner.engine.agree import agree
from spinner.engine.conformance import random_play
from spinner.games.micro_universe import MicroUniverse, MicroUniverseBasic
from spinner.play.bots import advise, hire
from tests.games.micro_universe.scenes import duel, send, spin, start
from tests.games.support import Playing

CYBERMAN, WEREWOLF = ("Cyberman", "Hoix"), ("Werewolf", "Ood")
"""The Cyberman is 1, 5, 5, 5 for 16 points, and the Werewolf 3, 3, 6, 6 for 18."""


def hint(table, wanted, seat=None):
    request = table.request(seat)
    answer = next(option.id for option in request.options if wanted in option.label)
    return table.engine.explain(table.game, request, answer)


def test_a_figure_has_its_odds_against_those_that_it_could_meet():
    assert hint(start(CYBERMAN, ("Werewolf", "Dalek Sec")), "Cyberman") == (
        "Send Cyberman: its best stat wins 42-72% before stances, and it attacks first against any of theirs."
    )


def test_a_stance_has_its_odds_against_each_of_theirs():
    table = send(start(CYBERMAN, WEREWOLF), "Cyberman", "Werewolf")
    assert hint(table, "Capture") == "Capture: 58-72% to win, and Werewolf is then claimed (18 pts)."
    assert hint(table, "Fight", 1) == "Fight: 17-83% to win, and Cyberman is then removed (16 pts)."
    assert (
        hint(table, "Avoid", 1)
        == "Avoid: if they attack, 17-28% to win, and Cyberman is then only withdrawn."
    )


def test_a_stance_says_when_a_withdrawal_would_win_the_game():
    assert hint(start(["Cyberman"], ["Werewolf"]), "Avoid", 1).endswith("the game ends, and you win by 2.")


def test_a_stat_has_its_odds_before_and_after_their_best_swap():
    table = duel(CYBERMAN, ("K-9", "Martha Jones"), "fight", "guard")
    assert hint(table, "Fear") == (
        "Attack with Fear: 97% to win (92% after a swap), and K-9 is then removed (13 pts)."
    )
    assert hint(table.choose("fear"), "Martha") == (
        "Swap in Martha Jones: 3% to win and 92% to lose. If it loses, it is removed (14 pts)."
    )


def test_a_tie_has_the_odds_of_another_spin():
    table = spin(duel(CYBERMAN, WEREWOLF, "capture", "guard").choose("logical"), 1, 3)
    assert (
        hint(table, "Spin", 0)
        == "Spin again: 72% to win and 17% to lose. If you win, Werewolf is claimed (18 pts)."
    )
    assert hint(table, "Withdraw", 1) == (
        "Withdraw both: another spin is 72% to lose, and Werewolf is then claimed (18 pts)."
    )


def test_a_ship_is_set_against_going_without():
    table = duel(("Captain Jack", "Chula Ship", "Hoix"), WEREWOLF, "capture", "guard", ships=True)
    assert hint(spin(table.choose("fear"), 1, 6), "Chula") == (
        "Use Chula Ship (withdraw it instead). Without it, Captain Jack (21 pts) will be claimed."
    )


def test_the_toys_game_goes_only_by_what_has_been_shown():
    table = (
        Playing.start(MicroUniverseBasic(), (), (CYBERMAN, WEREWOLF)).choose("Cyberman").choose("Werewolf")
    )
    assert hint(table, "Logical") == (
        "Name Logical: by what has been shown it is about 50% to win, and Werewolf is then out."
    )
    table.game = replace(table.game, seen=frozenset({("Cyberman", 1), ("Werewolf", 1)}))
    # A tie is spun again, so it is 26 to 6.
    assert hint(table, "Logical") == "Name Logical: 5 to 3 is 81% to win, and Werewolf is then out."


def test_strong_gives_these_hints():
    table = duel(CYBERMAN, WEREWOLF, "fight", "guard")
    assert advise(hire("strong", table.engine), table.game, table.request(), Random(1)) == (
        "logical",
        "Attack with Cyberman's Logical: 83% to win, and Werewolf is then removed (18 pts).",
    )


@pytest.mark.parametrize("kind", [MicroUniverse, MicroUniverseBasic])
def test_every_answer_has_a_hint_that_fits_the_smallest_screen_and_tells_no_secret(kind):
    engine, rng = kind(), Random(1)
    doctors = ("Doctor with Screwdriver", "Sarah Jane Smith", "Doctor with Space Suit")
    forces, options = [doctors, (*doctors[:2], "Cyber Controller")], {}
    if kind is MicroUniverse:
        options = {"ships": True, "regeneration": True}
        forces = [(*force, "Tardis", "Regeneration") for force in forces]
    for seed in range(4):
        for game, request, *_ in random_play(engine, agree(engine, (), options, forces), seed):
            for option in request.options if isinstance(request, Choice) else ():
                reason = engine.explain(game, request, option.id)
                assert 0 < len(wrap(reason and f"Hint: {reason}", 45)) <= 3, reason
                assert reason == engine.explain(engine.guess(game, request.seat, rng), request, option.id)
