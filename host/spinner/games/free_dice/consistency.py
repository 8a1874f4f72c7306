"""What the steps take for granted of a loaded tray, and of a favourite from a file."""

from spinner import dice
from spinner.engine import FieldError, SpinnerError, replace, require
from spinner.games.common.consistency import check_stack
from spinner.games.free_dice.hand import Hand
from spinner.games.free_dice.state import Tray
from spinner.games.free_dice.steps import Resting, WhichD66


def check(game: Tray) -> None:
    check_stack(game, "dice.", Resting)
    require(len(game.hands) == len(game.names), "it lacks a throw for one of its players")
    asking = {step.index for step in game.steps if isinstance(step, WhichD66)}
    require(asking <= set(range(len(game.favourites))), "it asks about a favourite that is not there")
    for favourite in game.favourites:
        check_favourite(favourite)
    try:
        for hand in filter(None, (*game.hands, game.last)):
            hand.ready()
    except SpinnerError as error:
        raise FieldError(str(error), "hands") from None


def check_favourite(favourite: Hand) -> None:
    """One that only a die with 66 sides makes sense of passes, since the table will be asked about it."""
    replace(favourite, throw=dice.with_66_sides(favourite.throw)).check()
