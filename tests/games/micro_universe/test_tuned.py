"""Our tuned prices and their firm defence, no duplicates, and the ready-made forces under each."""

import tomllib
from itertools import product
from random import Random

import pytest

from spinner.engine import SpinnerError
from spinner.engine.agree import IllegalForceError, agree, agree_options
from spinner.games.micro_universe import MicroUniverse, minimax
from tests.games.micro_universe.scenes import asked, duel, scores, send, spin, start

TUNED = {
    name: each["points"]
    for name, each in tomllib.loads(MicroUniverse().data.shipped()["tuned.toml"])["price"].items()
}


def costs(engine, **options):
    return {unit.name: unit.points for unit in engine.roster(agree_options(engine, options))}


def test_every_figure_and_ship_has_a_tuned_price_which_it_also_scores():
    assert costs(MicroUniverse(), prices="tuned", ships=True, regeneration=True) == TUNED
    table = duel(["Cyberman", "Ood"], ["K-9"], "guard", "guard", prices="tuned")
    assert scores(table) == (TUNED["Cyberman"] + TUNED["Ood"], TUNED["K-9"] - 1)


def test_a_players_own_or_changed_card_keeps_the_players_price(tmp_path):
    (tmp_path / "figures.toml").write_text(
        '[figure."Zygon"]\nphysical = 1\nlogical = 2\nfear = 3\ntemporal = 4\n'
        '[figure."cyberman"]\nphysical = 2\n[figure."Auton"]\npoints = 40\n[figure."Hoix"]\nfear = 1\n'
        '[force."Mine"]\nfigures = ["Zygon", "Auton"]'
    )
    (tmp_path / "extras.toml").write_text('[extra."Tardis"]\npoints = 1')
    (tmp_path / "tuned.toml").write_text("[price]\nhoix.points = 7")
    mine = {"Zygon": 10, "Cyberman": 17, "Auton": 40, "Tardis": 1, "Hoix": 7}
    engine = MicroUniverse(tmp_path)
    assert costs(engine, prices="tuned", ships=True, regeneration=True) == TUNED | mine
    assert agree(engine, options={"prices": "tuned"}).forces[1] == ("Zygon", "Auton")


@pytest.mark.parametrize(
    ("line", "message"), [("Zygon.points = 9", "nothing has that name"), ("Ood.points = 1", "from 2 to 50")]
)
def test_a_mistake_in_a_players_tuned_prices_is_named(tmp_path, line, message):
    (tmp_path / "tuned.toml").write_text(f"[price]\n{line}")
    with pytest.raises(SpinnerError, match=f"tuned.toml, line 2.*{message}"):
        agree(MicroUniverse(tmp_path), options={"prices": "tuned"})


def test_the_tuned_price_decides_which_of_two_attackers_attacks():
    assert TUNED["Sycorax Leader"] < TUNED["K-9"]  # As printed they cost 14 and 13.
    for prices, attacker in (("printed", 1), ("tuned", 0)):
        table = duel(["Sycorax Leader"], ["K-9", "Reinette"], "capture", "fight", prices=prices)
        assert table.game.combat.attacker == attacker


@pytest.mark.parametrize(
    ("stance", "attacker", "bonus", "fate"),
    [("guard", "Hoix", 1, "claimed"), ("avoid", "Hoix", 2, "removed"), ("avoid", "Ood", 2, "withdrawn")],
)
def test_a_firm_defence_adds_one_more_and_avoid_removes_what_does_not_swarm(stance, attacker, bonus, fate):
    def level_on_physical():
        return duel([attacker, "Auton"], ["Cyberman", "Auton"], "capture", stance, prices="tuned").choose(
            "physical"
        )

    assert asked(spin(level_on_physical(), 3 + bonus, 3)) == ["tie-0", "tie-1"]
    assert spin(level_on_physical(), 2 + bonus, 3).game.combat.fates == (fate, "wins")


def test_a_hint_knows_the_firm_defence():
    # The Werewolf's best stat is 2 ahead. Avoid makes that level, or 1 behind against Fight.
    table = send(start(["Werewolf", "Ood"], ["Cyberman", "Hoix"], prices="tuned"), "Werewolf", "Cyberman")
    hint = table.engine.explain(table.game, table.request(1), "avoid")
    assert "28-42% to win" in hint and "Werewolf is then removed" in hint


def test_minimax_solves_known_games_and_cannot_be_outguessed():
    value, shares = minimax.solve([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    assert (value, *shares) == pytest.approx((0, 1 / 3, 1 / 3, 1 / 3))
    rng = Random(1)
    for _ in range(200):
        rows = [[rng.randint(-3, 3) for _ in range(4)] for _ in range(rng.randint(1, 4))]
        value, shares = minimax.solve(rows)
        sure = min(
            sum(share * gain for share, gain in zip(shares, column, strict=True))
            for column in zip(*rows, strict=True)
        )
        theirs, _ = minimax.solve([[-gain for gain in column] for column in zip(*rows, strict=True)])
        assert (sure, -theirs, sum(shares)) == pytest.approx((value, value, 1), abs=1e-9)


def test_no_duplicates_bars_a_second_copy_in_one_force_but_not_a_second_regeneration():
    options = {"no-duplicates": "on", "regeneration": "on"}
    with pytest.raises(IllegalForceError, match=r"7× K-9.*no duplicates"):
        agree(MicroUniverse(), (), options, [("K-9",) * 7])
    force = ("Mr Saxon", "Professor Yana", "Regeneration", "Regeneration")
    assert agree(MicroUniverse(), (), options, [force, force]).forces == (force, force)


def test_ready_made_forces_are_legal_and_pay_for_no_swarm_that_they_cannot_use():
    engine = MicroUniverse()
    for prices, limit in product(("printed", "tuned"), range(50, 101)):
        for force in agree(engine, (), {"prices": prices, "limit": limit, "no-duplicates": True}).forces:
            assert {engine.figures[name].grants_swarm for name in force} <= {"", *force}
