"""What the steps take for granted of a loaded tray."""

from spinner.dice import NotationError, parse
from spinner.engine import FieldError
from spinner.games.common.consistency import check_stack
from spinner.games.free_dice.state import Tray
from spinner.games.free_dice.steps import Menu


def check(game: Tray) -> None:
    check_stack(game, "dice.", Menu)
    try:
        parse(game.throw)
    except NotationError as error:
        raise FieldError(str(error), "throw") from None
