"""House rule: leadership."""

from spinner.games.common.modifiers import Modifier
from spinner.games.invasion_earth.state import Battle


def leadership(game: Battle, who: int) -> int:
    """The bonus that a figure would get from the best of its side's other leaders."""
    friends = game.standing(game[who].seat)
    return max((game.stats(friend).leadership for friend in friends if friend != who), default=0)


def led(game: Battle, who: int) -> list[Modifier]:
    bonus = leadership(game, who) if game[who].led else 0
    return [("leadership", bonus)] if bonus else []
