"""The engine that makes the console serve any other game."""

from collections.abc import Sequence

from spinner.engine import Correction, Engine, Options, Setting, Setup, SpinnerError, View, replace
from spinner.games.free_dice import consistency, pictures
from spinner.games.free_dice.state import MOST_FAVOURITES, Favourite, Tray
from spinner.games.free_dice.steps import Menu

_GUIDE = """\
Pick or type a throw, then spin: one spin settles it, however many dice it has. Enter repeats the last throw.

d20+8, 2d6+d4-1    dice added up, with a modifier
4d6kh3, 2d20kl1    keep the highest three, or the lowest one
3d6!               a top face adds another die
5d10>=8, 16d6<=1   count the dice at or over, or at or under, a target
3d8!>=4            count them, and a top face adds another die

Add a favourite to keep a throw on the list under a name. Favourites are saved with this game, so resume it to have \
them again."""


class FreeDice(Engine[Tray]):
    id = "dice"
    name = "Dice"
    summary = "Any throw for any other game, with your own favourites."
    guide = _GUIDE
    state_type = Tray
    seats = tuple(f"Player {n}" for n in range(1, 7))
    least_seats = 1

    def settings(self) -> Sequence[Setting]:
        return (Setting("take-turns", "Take turns", False, help="Pass to the next player after each throw."),)

    def create(self, setup: Setup) -> Tray:
        favourites = tuple(self.data.entries("favourites.toml", "favourite", Favourite).values())
        if len(favourites) > MOST_FAVOURITES:
            raise SpinnerError(f"Your favourites.toml makes over {MOST_FAVOURITES} favourites. Remove some.")
        return Tray(
            names=setup.names, steps=(Menu(),), favourites=favourites, take_turns=setup.options["take-turns"]
        )

    def check_loaded(self, game: Tray) -> None:
        consistency.check(game)

    def view(self, game: Tray, seat: int | None) -> View:
        return pictures.view(game)

    def corrections(self, game: Tray) -> Sequence[Correction[Tray]]:
        def hand_to(name: str) -> Tray:
            return replace(game, seat=game.names.index(name))

        return (Correction("The dice", "held by", game.names[game.seat], hand_to, game.names),)

    def allows_bots(self, options: Options) -> bool:
        return False
