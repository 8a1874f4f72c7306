"""On the board: the squares that the enemy could shoot at or charge with its next activations."""

from collections import Counter

from spinner.engine import Cell
from spinner.games.mars_attacks.post import post_of
from spinner.games.mars_attacks.squares import NOWHERE, Squares, cells_in
from spinner.games.mars_attacks.state import Battle


def threats(game: Battle, seat: int) -> Counter[Cell]:
    """How many enemies of a side could attack each square. Only the scenery is taken to stand in their way."""
    found = Counter[Cell]()
    for foe, count in game.alike(game.side(1 - seat)).items():
        if game[foe].cell != NOWHERE:
            found.update(cells_in(within_reach(game, foe)) * count)
    return found


def within_reach(game: Battle, who: int) -> Squares:
    """The squares that a model could attack with its next activation. A truck's gun needs a passenger."""
    post = post_of(game, who)
    return post.charges | (post.shoots if post.profile.shoot or game.passengers(who) else 0)


def threat_words(count: int) -> str:
    return (
        f"{count} {'enemy' if count == 1 else 'enemies'} can attack it"
        if count
        else "out of the enemy's reach"
    )
