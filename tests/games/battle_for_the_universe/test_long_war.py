from tests.games.battle_for_the_universe.scenes import ENGINE
from tests.games.support import assert_conforms


def test_it_conforms():
    assert_conforms(ENGINE, f"{ENGINE.id}-long-war", games=2, **{"long-war": True})
