"""On the board: the squares that the enemy could shoot at or charge with its next activations."""

from collections import Counter

from spinner.engine import Cell
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, Squares, cells_in
from spinner.games.mars_attacks.state import Battle


def threats(game: Battle, seat: int) -> Counter[Cell]:
    """How many enemies of a side could attack each square. Only the scenery is taken to stand in their way."""
    found = Counter[Cell]()
    for foe, count in game.alike(game.side(1 - seat)).items():
        if game[foe].cell != NOWHERE:
            found.update(cells_in(within_reach(game, foe)) * count)
    return found


def within_reach(game: Battle, who: int) -> Squares:
    """The squares that a model could attack with its next activation."""
    return shoots(game, who) | charges(game, who)


def _stands(game: Battle, who: int, actions: int) -> Squares:
    start, ground = game[who].cell, game.board.ground[game.profile(who).gait]
    return ONLY[start] | sum(ground.reach(start, reach.speed(game, who, actions))[0])


def shoots(game: Battle, who: int) -> Squares:
    """From where it stands, or after a short move."""
    profile, most, squares = game.profile(who), reach.longest_shot(game, who), 0
    if profile.range and (profile.shoot or game.passengers(who)):
        for cell in cells_in(_stands(game, who, 1)):
            squares |= game.board.field_of_fire(cell, profile.least_range or 1, most)
    return squares


def charges(game: Battle, who: int) -> Squares:
    """A vehicle fights from the next square."""
    profile = game.profile(who)
    squares = _stands(game, who, 2) if profile.fight else 0
    for cell in cells_in(squares) if profile.vehicle else ():
        squares |= game.board.ground[profile.gait].next_to[cell]
    return squares


def threat_words(count: int) -> str:
    return (
        f"{count} {'enemy' if count == 1 else 'enemies'} can attack it"
        if count
        else "out of the enemy's reach"
    )
