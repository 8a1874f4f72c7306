"""Mars Attacks, as the app sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from spinner.engine import (
    Advice,
    Bot,
    Correction,
    Deed,
    Engine,
    Force,
    Log,
    Options,
    Price,
    Request,
    Setting,
    Setup,
    Unit,
    View,
)
from spinner.games.mars_attacks import bot, consistency, forces, price_lists
from spinner.games.mars_attacks.card_form import ModelForm
from spinner.games.mars_attacks.corrections import corrections
from spinner.games.mars_attacks.create import create
from spinner.games.mars_attacks.deeds import deeds
from spinner.games.mars_attacks.library import Library, Scenario
from spinner.games.mars_attacks.migration import from_version_1
from spinner.games.mars_attacks.state import Battle
from spinner.games.mars_attacks.view import view

GUIDE = """\
A turn is two models, or a model and a card. Enter takes the next model that has not acted, and 1 its \
likeliest order. When all have acted and both sides pass, the round ends and hands are refilled.

A model aims and shoots, moves 1 square before or after a shot, or moves 2; a vehicle moves double. To enter an \
enemy's square is to fight. Walls stop moves and sight. A shot past no low cover is clear, for 2 more dice.

In a test each side throws three d8s and any extra dice, all in one spin. Each die at or over the stat is a success, \
and an 8 adds a die. More successes kill. Armour, a friend's death or Covering Fire can leave a model rattled: it \
then spends an action to recover.

Heroics cancel a death by themselves. A point also buys one more move, shot or fight at the start or end of an \
activation, or the model's Heroic ability.

A big battle is won by halving the enemy's strength. In Scenario 3 the Humans score by getting Eva and Troy off \
by a numbered exit, the Martians by killing them and the Sarge, and each side by taking its own counters.

At the table, press the attacker's tag and then the target's, and spin. 7 to 0 switch what is true of the shot. \
Moves are not told: "," repeats the last attack, and "." ends the round.

On the mat a capital has still to act, a small letter has acted, and ! is rattled. The army lists give each \
letter. ? is a face-down counter, % a Critter, $ an Alien Secret, and ∴ rubble. The enemy could attack a \
shaded square."""


class MarsAttacks(Engine[Battle]):
    id = "mars-attacks"
    name = "Mars Attacks"
    summary = "Martians against Greenville, square by square: a Heroes' scenario and two big battles."
    credit = "Mars Attacks is by Jake Thornton, for Mantic Games. We are unaffiliated fans."
    guide = GUIDE
    state_type = Battle
    seats = ("Mars", "Earth")
    save_version = 2
    migrations = {1: from_version_1}  # noqa: RUF012

    def __init__(self, overrides: Path | None = None) -> None:
        super().__init__(overrides)
        self._library = Library(self.data)

    def settings(self) -> Sequence[Setting]:
        scenarios = tuple(self._library.scenarios)
        return (
            Setting(
                "scenario",
                "Scenario",
                scenarios[0],
                scenarios,
                help="A big battle on one mat or four, or Protect and Serve. The first seat is the Martians.",
            ),
            Setting(
                "play",
                "Play",
                "board",
                ("board", "table"),
                help="On the board the app holds the positions. At the table you move miniatures and name attacks.",
            ),
            Setting(
                "strict",
                "Strict turns",
                False,
                help="At the table, the app keeps the turn order and who has been activated, as on the board.",
            ),
            Setting(
                "spins",
                "Spins for a test",
                "one",
                ("one", "each"),
                help="One spin settles both sides' dice and any rattling. Or each side spins, the attacker first.",
            ),
            Setting(
                "deploy",
                "Set-up",
                "ready-made",
                ("ready-made", "by-hand"),
                help="By hand, you spin for each counter's row and column and place each model.",
            ),
            Setting(
                "deck",
                "Cards",
                "ours",
                ("ours", "real"),
                help="With the real deck you hold the cards from the box, and tell the app when you play one.",
            ),
            Setting(
                "missions",
                "Sub-missions",
                False,
                help="In a big battle each side rolls a task that is worth a tenth of the enemy's strength.",
            ),
            Setting(
                "destructible",
                "Destructible walls",
                False,
                help="Heavy weapons can shoot walls down, and a falling saucer or robot wrecks those round it.",
            ),
            *price_lists.SETTINGS,
        )

    def _priced(self, options: Options) -> tuple[Library, Scenario]:
        library = price_lists.priced(self._library, options)
        return library, library.scenarios[options["scenario"]]

    def roster(self, options: Options) -> Sequence[Unit]:
        library, scenario = self._priced(options)
        return forces.roster(library) if scenario.points else ()

    def card_form(self, options: Options) -> ModelForm:
        return ModelForm(price_lists.price_list(self._library, options))

    def limit(self, options: Options) -> int:
        return self._priced(options)[1].points

    def price(self, force: Force, options: Options, limit: int, seat: int | None = None) -> Price:
        library, scenario = self._priced(options)
        return forces.price(library, force, limit, scenario, seat)

    def default_force(self, seat: int, options: Options) -> Force:
        return price_lists.ready_made(self._library, options, seat)

    def create(self, setup: Setup) -> Battle:
        library = self._priced(setup.options)[0]
        # A priced library is a copy, which would read these files again for every game.
        library.rules, library.cards = self._library.rules, self._library.cards
        return create(library, setup)

    def load(self, saved: Any, version: int) -> Battle:
        """A step at which an earlier version waited may have nothing to ask in this one."""
        game = super().load(saved, version)
        return (
            game
            if version == self.save_version or self.requests(game) or game.end
            else self.settle(game, Log())
        )

    def check_loaded(self, game: Battle) -> None:
        consistency.check(game)

    def view(self, game: Battle, seat: int | None) -> View:
        return view(game, seat)

    def corrections(self, game: Battle) -> Sequence[Correction[Battle]]:
        return list(corrections(game))

    def deeds(self, game: Battle) -> Sequence[Deed[Battle]]:
        return list(deeds(game))

    def allows_bots(self, options: Options) -> bool:
        return bool(options["play"] == "board" and options["deck"] == "ours")

    def bots(self) -> Mapping[str, type[Bot[Battle]]]:
        from spinner.games.mars_attacks.strong.planner import Planner

        return {"strong": Planner}

    def guess(self, game: Battle, seat: int | None, rng: Random) -> Battle:
        return bot.guess(game, seat, rng)

    def quick(self, game: Battle, request: Request, rng: Random) -> Advice | None:
        return bot.quick(game, request)

    def evaluate(self, game: Battle, seat: int) -> float:
        return bot.evaluate(game, seat)
