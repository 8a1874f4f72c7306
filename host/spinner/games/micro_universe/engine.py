"""The two engines: C. David Dent's variant combat rules, and the toy's own game."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import get_args

from spinner.engine import (
    Advice,
    Answer,
    Bot,
    Choice,
    Correction,
    Deed,
    FieldError,
    Options,
    Request,
    Setting,
    Setup,
    SpinnerError,
    Unit,
    View,
    replace,
)
from spinner.games.micro_universe import (
    basic_bot,
    bot,
    by_hand,
    consistency,
    corrections,
    deal,
    draft_bot,
    hints,
    tuned,
)
from spinner.games.micro_universe.basic import NextCombat
from spinner.games.micro_universe.deck import ShuffleFigures
from spinner.games.micro_universe.draft import Draft
from spinner.games.micro_universe.extras import POWERS, Extra
from spinner.games.micro_universe.forces import LIMIT, Collection
from spinner.games.micro_universe.order_of_play import REPEAT
from spinner.games.micro_universe.price_list import Forces, PriceList, all_abilities
from spinner.games.micro_universe.state import STATS, Basic, Mini, Variant, Victory
from spinner.games.micro_universe.stats import ReadyMade
from spinner.games.micro_universe.victory import ASKED_OF_THE_TABLE
from spinner.games.micro_universe.view import basic_view, variant_view
from spinner.games.micro_universe.wording import stat_line

GUIDE = """\
Each combat, both players choose a figure in secret, and then a stance:

  Capture  attack; a win claims the loser
  Fight    attack at +1; a win removes the loser
  Guard    defend; a win claims the loser
  Avoid    defend at +1; a win only withdraws the loser

Of two attackers, the cheaper figure attacks. With none, both are withdrawn. \
The attacker names a stat (Physical, Logical, Fear or Temporal), both players spin and add it, \
and the higher number wins. After a tie, spin again if you both agree; otherwise both are withdrawn.

A withdrawn figure (W) sits out the next combat. A defending Companion (C) may be swapped for another. \
A figure with Swarm (S) is withdrawn instead of removed, but can be claimed. \
Some figures give it (G) to others. One marked * has an ability that is yours to apply.

The game ends when a player has no figure to choose. \
You score the points of your remaining figures and of those you have claimed.

With our tuned prices, Guard is at +1, and Avoid is at +2 and removes the loser."""

SETTINGS = (
    LIMIT,
    Setting(
        "swarm",
        "Swarm saves",
        "any",
        ("any", "attacker"),
        help="Any figure with Swarm, or only the attacker, under whose abilities the rules list it.",
    ),
    Setting(
        "victory",
        "Victory",
        "points",
        get_args(Victory),
        help="Or whoever ends with the heaviest, tallest or rarest figure, or the highest base value, wins.",
    ),
    Setting(
        "stalemate",
        "Stalemate after",
        10,
        bounds=(0, 99),
        help="The game ends after this many combats in a row with nothing claimed or removed. 0 is never.",
    ),
    Setting(
        "no-duplicates", "No duplicates (our rule)", False, help="A force may have only one of each figure."
    ),
    Setting(
        "forces",
        "Draft, deal (our rules)",
        "built",
        ("built", "draft", "random"),
        help="Build your forces first, pick figures in turns, or be dealt two evenly matched forces.",
    ),
    Setting(
        "prices",
        "Tuned prices (our rule)",
        "printed",
        ("printed", "tuned"),
        help="Prices from our balance lab. With them Guard is at +1, and Avoid is at +2 and removes the loser.",
    ),
    Setting(
        "ships", "Ships (our rule)", False, help="A force may buy its figures' ships. Each works once a game."
    ),
    Setting(
        "regeneration",
        "Regeneration (our rule)",
        False,
        help="A force may buy a second life for each Time Lord.",
    ),
)


def _without_forces(names: tuple[str, ...], options: Options) -> Variant:
    return Variant(
        names=names,
        steps=(REPEAT,),
        minis=(),
        forces=((), ()),
        stalemate=options["stalemate"],
        swarm_attacker_only=options["swarm"] == "attacker",
        firm_defence=options["prices"] == "tuned",
        victory=options["victory"],
    )


class MicroUniverse(Collection[Variant]):
    id = "micro-universe"
    name = "Micro-Universe"
    summary = "Doctor Who figures duel with secret stances, to claim each other."
    credit = "Variant combat rules 1.1 by C. David Dent, for the Doctor Who Micro-Universe figures."
    guide = GUIDE
    state_type = Variant
    search_steps = 2000
    search_turns = 1
    habits = ("capture", "fight", "guard", "avoid")

    def settings(self) -> Sequence[Setting]:
        return SETTINGS

    @cached_property
    def extras(self) -> Mapping[str, Extra]:
        def check(extra: Extra) -> None:
            if extra.name.casefold() in map(str.casefold, self.figures):
                raise FieldError("a figure has that name. Change one of them.")

        return self.data.entries("extras.toml", "extra", Extra, check)

    @cached_property
    def printed(self) -> PriceList:
        return PriceList(self.figures, self.extras)

    @cached_property
    def tuned(self) -> PriceList:
        return tuned.price_list(self.data, self.printed)

    def price_list(self, options: Options) -> PriceList:
        prices = self.tuned if options["prices"] == "tuned" else self.printed
        return replace(prices, no_duplicates=True) if options["no-duplicates"] else prices

    def ready_made(self, options: Options) -> list[ReadyMade]:
        forces = super().ready_made(options)
        if options["prices"] == "printed":
            return forces
        return self._forces_in(tuned.FILE) + [force for force in forces if force.origin == "player"]

    def evenest(self, pairs: Sequence[Forces], options: Options) -> Forces:
        """Equal points are not enough in this game, so the first few are rated, unless they are much smaller."""
        prices = self.price_list(options)
        few = [pair for pair in pairs[:8] if prices.points(pair[0]) > 0.75 * prices.points(pairs[0][0])]
        return deal.evenest(_without_forces(self.seats, options), prices, few) if few else pairs[0]

    def roster(self, options: Options) -> Sequence[Unit]:
        """Empty when the forces are drafted or dealt, since that is part of the game."""
        if options["forces"] != "built":
            return ()
        prices, units = self.price_list(options), []
        for figure in prices.figures.values():
            detail = f"{stat_line(figure.stats)} {all_abilities(figure)}".strip()
            units.append(
                Unit(figure.name, figure.total, detail, aliases=figure.other_names, origin=figure.origin)
            )
        extras = (extra for extra in prices.extras.values() if options[extra.setting])
        return units + [
            Unit(extra.name, extra.points, POWERS[extra.power], "Our optional rules", origin=extra.origin)
            for extra in extras
        ]

    def create(self, setup: Setup) -> Variant:
        options, prices = setup.options, self.price_list(setup.options)
        game = _without_forces(setup.names, options)
        if options["forces"] == "built":
            return prices.fielded(game, setup.forces)
        if len(prices.figures) < 2:
            raise SpinnerError("Two players cannot share out one figure. Add another to figures.toml.")
        extras = {name: extra for name, extra in prices.extras.items() if options[extra.setting]}
        prices = replace(prices, extras=extras)
        return game.push(ShuffleFigures(prices, self.limit(options), draft=options["forces"] == "draft"))

    def check_loaded(self, game: Variant) -> None:
        consistency.check_variant(game)

    def view(self, game: Variant, seat: int | None) -> View:
        return variant_view(game)

    def corrections(self, game: Variant) -> Sequence[Correction[Variant]]:
        return list(corrections.of_variant(game)) if game.number else ()

    def deeds(self, game: Variant) -> Sequence[Deed[Variant]]:
        return list(by_hand.deeds(game)) if game.number else ()

    def allows_bots(self, options: Options) -> bool:
        return options["victory"] not in ASKED_OF_THE_TABLE

    def bots(self) -> Mapping[str, type[Bot[Variant]]]:
        return {"strong": draft_bot.Strong}

    def guess(self, game: Variant, seat: int | None, rng: Random) -> Variant:
        return bot.guess(game, seat, rng)

    def quick(self, game: Variant, request: Request, rng: Random) -> Advice | None:
        if isinstance(step := game.steps[0], Draft):
            return draft_bot.advise(game, step)
        return bot.quick(game, request, rng)

    def explain(self, game: Variant, request: Request, answer: Answer) -> str:
        return hints.explain(game, request, str(answer)) if isinstance(request, Choice) else ""

    def evaluate(self, game: Variant, seat: int) -> float | None:
        return bot.evaluate(game, seat) if game.victory == "points" and game.number else None

    def traits(self, unit: str) -> Mapping[str, int]:
        if (figure := self.figures.get(unit)) is None:
            return {unit: 1}
        stats = {f"A point of {name}": value for name, value in zip(STATS, figure.stats, strict=True)}
        has = {
            "Companion": figure.companion,
            "Swarm": figure.swarm,
            "Giving Swarm": bool(figure.grants_swarm),
        }
        return {"Being a figure": 1, **stats, **has}


BASIC_GUIDE = """\
Take turns to go first. The first player picks a figure, the other picks one to meet it, and the first \
names a stat (Physical, Logical, Fear or Temporal) without looking at either figure's base.

Both players spin and add that stat. The higher number wins, and a tie is spun again. \
The loser leaves the game. A side with no figures loses.

A stat shows as ? until a combat has turned it up."""


class MicroUniverseBasic(Collection[Basic]):
    id = "micro-universe-basic"
    name = "Micro-Universe: the toy's game"
    summary = "Name a stat without looking, spin, and the loser leaves. Learnt in a minute."
    credit = "The game sold with the Doctor Who Micro-Universe figures, as C. David Dent describes it."
    guide = BASIC_GUIDE
    state_type = Basic

    def settings(self) -> Sequence[Setting]:
        keep = "The victor keeps each loser, which never fights again."
        return LIMIT, Setting("trophies", "Trophies", False, help=keep)

    def roster(self, options: Options) -> Sequence[Unit]:
        return [
            Unit(each.name, each.total, each.rarity, aliases=each.other_names, origin=each.origin)
            for each in self.figures.values()
        ]

    def create(self, setup: Setup) -> Basic:
        minis, forces = self.price_list(setup.options).line_up(setup.forces)
        plain = tuple(Mini(mini.name, mini.short, mini.seat, mini.stats, points=0) for mini in minis)
        trophies = setup.options["trophies"]
        return Basic(names=setup.names, steps=(NextCombat(),), minis=plain, forces=forces, trophies=trophies)

    def check_loaded(self, game: Basic) -> None:
        consistency.check_basic(game)

    def view(self, game: Basic, seat: int | None) -> View:
        return basic_view(game)

    def corrections(self, game: Basic) -> Sequence[Correction[Basic]]:
        return list(corrections.of_basic(game))

    def guess(self, game: Basic, seat: int | None, rng: Random) -> Basic:
        return basic_bot.guess(game, rng)

    def quick(self, game: Basic, request: Request, rng: Random) -> Advice | None:
        return basic_bot.quick(game, request, rng)

    def explain(self, game: Basic, request: Request, answer: Answer) -> str:
        return basic_bot.explain(game, request, answer)

    def evaluate(self, game: Basic, seat: int) -> float:
        return basic_bot.evaluate(game, seat)
