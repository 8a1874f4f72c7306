import pytest

from tests.games.micro_universe.scenes import start


@pytest.mark.parametrize("prices", ["printed", "tuned"])
def test_removing_a_foe_rates_better_than_nothing_and_claiming_it_better_still(prices):
    table = start(("Cyberman", "Werewolf", "Hoix"), ("Dalek Sec", "Ood", "Auton"), prices=prices)
    game = table.game
    for foe in game.forces[1]:
        states = game, game.losing(foe, claimed=False), game.losing(foe, claimed=True)
        nothing, removed, claimed = (table.engine.evaluate(state, 0) for state in states)
        assert nothing < removed < claimed


def test_at_tuned_prices_the_dearest_foe_is_worth_most_to_remove():
    table = start(("Cyberman", "Werewolf"), ("Dalek Sec", "Hoix", "Auton"), prices="tuned")
    dalek, hoix = (table.game.losing(foe, claimed=False) for foe in table.game.forces[1][:2])
    assert table.engine.evaluate(dalek, 0) > table.engine.evaluate(hoix, 0)
