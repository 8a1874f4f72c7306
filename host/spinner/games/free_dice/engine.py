"""The engine that makes the console serve any other game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from spinner import dice
from spinner.engine import Correction, Engine, Options, Setting, Setup, SpinnerError, View
from spinner.games.free_dice import consistency
from spinner.games.free_dice.hand import Hand
from spinner.games.free_dice.state import MOST_FAVOURITES, Tray, from_version_1
from spinner.games.free_dice.steps import Resting, WhichD66
from spinner.games.free_dice.view import view

_GUIDE = """\
Your last throw is always open: spin, and spin again. One spin settles it, however many dice it has. Type to take up \
another, or pick a favourite.

d20+8, (2d6+3)*2, 8d6/2    add, multiply, or divide and round down
d20+5 adv, 4d6dl1          throw twice and keep the better; drop the lowest
2d6ro<3, 2d6rr1            reroll once, or as often as it comes
3d6!, 3d6!!, 2d6x>4        explode; into the same die; on 5 and 6
4dF, d66                   Fudge dice; tens and units
2d6 vs 7, d20+5>=15        test the total
20d6 3+, 16d6<=1           count the dice that meet a target
d20+5, d8+3 or 6x4d6kh3    several throws at once
20d6 3+ then 4+            each success is a die of the next pool
=3, =8+1, =-1              other numbers for the favourite in hand
Fireball = 8d6             keep a favourite

Favourites are saved with this game, so resume it to have them again."""


class FreeDice(Engine[Tray]):
    id = "dice"
    name = "Dice"
    summary = "Any throw for any other game, with your own favourites."
    credit = (
        "Verdicts follow Blades in the Dark (John Harper), Savage Worlds (Shane Lacy Hensley, Pinnacle), "
        "Shadowrun (Catalyst Game Labs), Apocalypse World (D. Vincent Baker and Meguey Baker) and Fate Core "
        "(Evil Hat Productions)."
    )
    guide = _GUIDE
    state_type = Tray
    seats = tuple(f"Player {n}" for n in range(1, 7))
    least_seats = 1
    save_version = 2
    migrations: ClassVar[Mapping[int, Callable[[Any], Any]]] = {1: from_version_1}

    def settings(self) -> Sequence[Setting]:
        return (Setting("take-turns", "Take turns", False, help="Pass to the next player after each throw."),)

    def create(self, setup: Setup) -> Tray:
        # Systems have a section of their own, so that a favourite of the same name takes on none of their verdicts.
        favourites: dict[str, Hand] = {}
        for section in ("favourite", "system"):
            for name, hand in self.data.entries(
                "favourites.toml", section, Hand, consistency.check_favourite
            ).items():
                favourites.setdefault(name.casefold(), hand)
        if len(favourites) > MOST_FAVOURITES:
            raise SpinnerError(f"Your favourites.toml makes over {MOST_FAVOURITES} favourites. Remove some.")
        hands = tuple(favourites.values())
        unclear = [
            WhichD66(at) for at, hand in enumerate(hands) if dice.with_66_sides(hand.throw) != hand.throw
        ]
        return Tray(
            names=setup.names,
            steps=(*unclear, Resting()),
            favourites=hands,
            take_turns=setup.options["take-turns"],
            hands=(None,) * len(setup.names),
        )

    def check_loaded(self, game: Tray) -> None:
        consistency.check(game)

    def view(self, game: Tray, seat: int | None) -> View:
        return view(game, seat)

    def corrections(self, game: Tray) -> Sequence[Correction[Tray]]:
        def hand_to(name: str) -> Tray:
            return game.passed_to(game.names.index(name))

        return (Correction("The dice", "held by", game.names[game.seat], hand_to, game.names),)

    def allows_bots(self, options: Options) -> bool:
        return False
