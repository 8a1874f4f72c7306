from random import Random

import pytest

from spinner.engine import put, replace
from spinner.engine.agree import agree_options
from spinner.games.micro_universe import MicroUniverseBasic
from tests.games.micro_universe.scenes import asked, spin
from tests.games.support import Playing, assert_conforms


def start(**options):
    return Playing.start(
        MicroUniverseBasic(), ("Ann", "Bob"), (("Cyberman", "Hoix"), ("Ood", "K-9")), **options
    )


def test_it_conforms():
    assert_conforms(MicroUniverseBasic(), "micro-universe-basic")


def test_figures_are_picked_openly_and_the_players_take_turns_to_go_first():
    table, seats = start(), []
    for choice in ("Cyberman", "Ood", "fear"):
        assert not table.request().secret
        seats.append(table.request().seat)
        table.choose(choice)
    spin(table, 4, 6)
    assert seats == [0, 1, 0] and "Cyberman 5 + 4 beats Ood 2 + 6" in table.log
    assert table.log[-1] == "Bob picks K-9."
    assert table.choose("Hoix").request().seat == 1


def test_nothing_shows_a_stat_until_it_is_named():
    table = start().choose("Cyberman").choose("Ood")
    engine, game = table.engine, table.game
    other = replace(game, minis=put(game.minis, 0, game.minis[0]._replace(stats=(6, 1, 1, 1))))
    assert engine.view(other, 0) == engine.view(game, 0)
    assert engine.requests(other) == engine.requests(game)
    assert engine.guess(other, 0, Random(1)) == engine.guess(game, 0, Random(1))
    assert {correction.label for correction in engine.corrections(game)} == {"place"}
    assert not any(
        char.isdigit() for unit in engine.roster(agree_options(engine, {})) for char in unit.detail
    )


def test_only_the_named_stat_is_shown_and_it_is_remembered():
    table = start().choose("Cyberman").choose("Ood").choose("fear")
    assert table.engine.view(table.game, None).blocks[0].cards[0].lines[0].split() == [
        "P?",
        "L?",
        "[F5]",
        "T?",
    ]
    assert spin(table, 6, 1).request().options[0].detail == "P? L? F5 T?"


def test_a_tie_is_spun_again():
    table = spin(start().choose("Cyberman").choose("Ood").choose("temporal"), 3, 3)
    assert asked(table) == ["spin-0", "spin-1"]


@pytest.mark.parametrize(
    ("trophies", "line"), [(False, "Bob's K-9 leaves the game."), (True, "Ann takes K-9 as a trophy.")]
)
def test_a_side_with_no_figures_loses_and_a_trophy_never_fights(trophies, line):
    table = spin(start(trophies=trophies).choose("Cyberman").choose("Ood").choose("fear"), 6, 1)
    assert [option.label for option in table.request().options] == ["Cyberman", "Hoix"]
    spin(table.choose("Hoix").choose("fear"), 6, 1)
    assert line in table.log and table.game.end.winners == (0,)
