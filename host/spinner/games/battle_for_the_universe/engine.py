"""The engine: settings and the start of a game."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, get_args

from spinner.engine import Advice, Bot, Correction, Engine, Request, Setting, Setup, View, replace
from spinner.games.battle_for_the_universe import (
    bot,
    consistency,
    corrections,
    guesses,
    library,
    long_war,
    standing,
    stats,
    view,
)
from spinner.games.battle_for_the_universe.state import Pace, Side, Universe, War
from spinner.games.battle_for_the_universe.turn import Turn

_GUIDE = f"""\
The Eloi and the Morlocks have three galaxies each, and the same deck. Take all six to win, unless you play \
the Long War, whose rules are below.

1. Draw six cards on the first turn and three on each later one, then discard down to nine.
2. Deploy in secret. Each galaxy gives 20 resources, and a fleet costs one for each attack die (AD). Your strongest \
order starts ticked: untick what you would hold back.
3. Attack. Each side throws a d6 an AD, all in one spin, and every 1 takes an AD from a random enemy fleet. Both \
throw before damage counts. Volleys go on until a side has no fleet.

The winner takes a galaxy, and the surviving fleets go back to the hand repaired. No fleet loses to any fleet.

The Time Travel Capsule goes with your deployment, and takes a galaxy as soon as it is shown. Fair Sailing and Using \
Your 'Brains' wait until you win: pick "Look for a two-galaxy card", and play one to take two. Any winner may look, so \
looking gives nothing away.

At the first battle you choose whether to fight volley by volley, or to settle each battle with one spin at the \
same odds. To change your minds, correct "Battles" in the table's menu.

{long_war.RULES}"""


class BattleForTheUniverse(Engine[Universe]):
    id = "battle-for-the-universe"
    name = "Battle for the Universe"
    summary = "Eloi and Morlocks fight for the last six galaxies, with hidden hands and huge volleys."
    credit = "Battle for the Universe is by C. Gerard Luft."
    guide = _GUIDE
    state_type = Universe
    seats = stats.EMPIRES
    save_version = 2
    migrations: ClassVar[Mapping[int, Callable[[Any], Any]]] = {1: dict}  # Version 2 only added the Long War.

    def settings(self) -> Sequence[Setting]:
        help_text = "Ask at the first battle, always fight volleys, or settle each battle with one spin."
        war_text = "Win five battles, with scarce resources that can be saved and galaxies that differ."
        return (
            Setting("battles", "Battles", "ask", get_args(Pace), help=help_text),
            Setting("long-war", "The Long War (our variant)", False, help=war_text),
        )

    @cached_property
    def _library(self) -> library.Library:
        return library.read(self.data)

    @cached_property
    def _opening(self) -> Universe:
        kinds, galaxies, rules, _ = self._library
        # The first draw finds no deck, and shuffles these to make one.
        side = Side(buried=tuple(card for card, kind in enumerate(kinds) for _ in range(kind.count)))
        copies = [kind.count for kind in kinds if kind.power == "two galaxies"]
        return Universe(
            names=self.seats,
            steps=(Turn(),),
            kinds=kinds,
            galaxies=galaxies,
            rules=rules,
            first_two_galaxy=len(kinds) - len(copies),
            two_galaxy_copies=sum(copies),
            owners=tuple(stats.EMPIRES.index(galaxy.empire) for galaxy in galaxies),
            sides=(side, side),
        )

    def create(self, setup: Setup) -> Universe:
        war = War(self._library.war) if setup.options["long-war"] else None
        return replace(self._opening, names=setup.names, standing_pace=setup.options["battles"], war=war)

    def check_loaded(self, game: Universe) -> None:
        consistency.check(game)

    def view(self, game: Universe, seat: int | None) -> View:
        return view.view(game, seat)

    def corrections(self, game: Universe) -> Sequence[Correction[Universe]]:
        return list(corrections.corrections(game))

    def guess(self, game: Universe, seat: int | None, rng: Random) -> Universe:
        return guesses.guess(game, seat, rng)

    def quick(self, game: Universe, request: Request, rng: Random) -> Advice | None:
        return bot.quick(game, request, rng)

    def evaluate(self, game: Universe, seat: int) -> float:
        return standing.evaluate(game, seat)

    def bots(self) -> Mapping[str, type[Bot[Universe]]]:
        from spinner.games.battle_for_the_universe.admiral import Admiral

        return {"strong": Admiral}
