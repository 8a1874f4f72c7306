"""How strong a force is before play. It reads only stats and prices, so a player's own figures are rated too."""

from spinner.engine import Force
from spinner.games.micro_universe.order_of_play import chance_of_first_attack
from spinner.games.micro_universe.price_list import PriceList
from spinner.games.micro_universe.spins import on_best_stat
from spinner.games.micro_universe.state import Variant

_UPSET = 0.02
"""Is added to each chance, so that no figure counts as unbeatable."""


def strength(game: Variant, prices: PriceList, force: Force, foes: Force) -> float:
    """The foes that each figure can expect to beat before it falls, added up, if both sides always attack."""
    if not force:
        return 0
    game, beaten = prices.fielded(game, (force, foes)), 0.0
    defences = [_defence(game, index) for index in range(len(game.minis))]

    def attack(attacker: int, defender: int) -> tuple[float, float]:
        return on_best_stat(game.minis[attacker].stats, defences[defender])

    for index in game.forces[0]:
        wins = losses = _UPSET * len(game.forces[1])
        for foe in game.forces[1]:
            first = chance_of_first_attack(game.minis[index], game.minis[foe])
            mine, theirs = attack(index, foe), attack(foe, index)
            wins += first * mine[0] + (1 - first) * theirs[1]
            losses += first * mine[1] + (1 - first) * theirs[0]
        beaten += wins / losses
    # A ship is priced to be worth as much as figures of that price.
    return beaten * prices.points(force) / game.score(0)


def _defence(game: Variant, index: int) -> list[int]:
    """The best that a figure or a stand-in for it has in each stat."""
    stats = (game.minis[each].stats for each in (index, *game.stand_ins(index)))
    return [*map(max, zip(*stats, strict=True))]
