"""The engine: settings, warbands and the start of a skirmish."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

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
    SpinnerError,
    Unit,
    View,
)
from spinner.games.dnd_miniatures import (
    binding,
    bot,
    consistency,
    corrections,
    damage,
    deeds,
    forces,
    set_up,
    ticks,
    tiles,
    view,
)
from spinner.games.dnd_miniatures.card_form import FigureForm
from spinner.games.dnd_miniatures.library import Library
from spinner.games.dnd_miniatures.rounds import NewRound
from spinner.games.dnd_miniatures.state import Skirmish
from spinner.games.dnd_miniatures.wording import card_text

GUIDE = """\
Capture the most points by the last round, or be the last one standing.

Each round, throw for initiative. Players then take turns to activate two figures.
A figure moves and attacks (in either order), or moves twice, or stands and makes
all its attacks, or charges (+2). A spell takes the place of an attack.

An attack is d20 + bonus against AC; a 20 doubles the damage. Flanking is +2. Cover
is +4 AC, and so is being in melee when shot at. Shots, spells and charges must go
for the nearest enemy in sight. Breaking contact draws an attack of opportunity.

At half its hit points a figure saves for morale (DC 20) or runs for its exit; under
command, it may rally. A figure is under command within 6 squares of a commander or
in sight of one. Out of command it has speed 2, unless it rushes the nearest enemy.

On the mat: ## wall, ¥ statue (cover), ~~ difficult ground (double cost),
() sacred circle (+2 to attack from it), >< exit. Point at a figure for its card.
At the table, move the miniatures yourself. Press the attacker's tag, then the
target's, and spin. 0 calls an attack of opportunity, and . ends the round.
"""

_SETTINGS = (
    Setting(
        "play",
        "Where the figures are",
        "board",
        ("board", "table"),
        help="On the board the app holds the positions. At the table your miniatures do, and the app keeps the rest.",
    ),
    Setting(
        "strict",
        "Keep turn order at the table",
        False,
        help="The app then asks for every activation, two at a time. Otherwise you declare only attacks and spells.",
    ),
    Setting(
        "setup",
        "Set-up on the board",
        "ready-made",
        ("ready-made", "by-hand"),
        help="Start at once on the ready-made mat, or lay the tiles and stand the figures yourselves.",
    ),
    Setting(
        "rounds",
        "Rounds",
        12,
        bounds=(0, 99),
        help="After this many, the most points captured wins. With 0, play on to the last one standing.",
    ),
    Setting(
        "points", "Points for a warband", 100, bounds=(50, 500), help="A warband also has at most 12 figures."
    ),
    Setting(
        "teams",
        "Teams",
        "none",
        ("none", "1+2", "1+3", "2+3"),
        help="With three or four players: these two are one team, and the rest are the other.",
    ),
)


def _team(setup: Setup) -> tuple[int, ...]:
    if (pair := setup.options.get("teams", "none")) == "none":
        return ()
    if len(setup.names) < 3:
        raise SpinnerError("Teams need three or four players. Add a player, or set teams to none.")
    return tuple(int(number) - 1 for number in pair.split("+"))


class DndMiniatures(Engine[Skirmish]):
    id = "dnd-miniatures"
    name = "D&D Miniatures"
    summary = "Warbands skirmish in a dungeon, on the app's battle mat or with your own miniatures."
    credit = (
        "The Dungeons & Dragons Miniatures Game (2003) is by Wizards of the Coast. This follows a fan's summary"
        " of its rules. Card figures are from Anatoliy Savchak's toee.zmod.skirmish. We are unaffiliated fans."
    )
    guide = GUIDE
    state_type = Skirmish
    seats = ("Player 1", "Player 2", "Player 3", "Player 4")

    @cached_property
    def library(self) -> Library:
        return Library(self.data)

    def settings(self) -> Sequence[Setting]:
        return _SETTINGS

    def roster(self, options: Options) -> Sequence[Unit]:
        return [
            Unit(
                card.name,
                card.points,
                f"{card.hp} hp, {card_text(card)}",
                "/".join(card.factions),
                card.aliases,
                origin=card.origin,
            )
            for card in self.library.recruits.values()
        ]

    def card_form(self, options: Options) -> FigureForm:
        return FigureForm(self.library)

    def limit(self, options: Options) -> int:
        return int(options["points"])

    def price(self, force: Force, options: Options, limit: int, seat: int | None = None) -> Price:
        return forces.price([self.library.cards[name] for name in force], limit)

    def default_force(self, seat: int, options: Options) -> Force:
        """The seat's ready-made warband, without whatever a lower limit leaves no points for."""
        force, left = [], self.limit(options)
        for name in self.library.warbands[seat % len(self.library.warbands)]:
            if (points := self.library.cards[name].points) <= left:
                force.append(name)
                left -= points
        return tuple(force)

    def create(self, setup: Setup) -> Skirmish:
        seats, copies = range(len(setup.names)), Counter(name for force in setup.forces for name in force)
        cards, spells = self.library.in_play(copies)
        on_board, by_hand = setup.options["play"] == "board", setup.options["setup"] == "by-hand"
        game = Skirmish(
            names=setup.names,
            cards=cards,
            spells=spells,
            scores=(0,) * len(seats),
            rows=() if not on_board else tiles.BARE_MAT if by_hand else self.library.skirmish,
            last_round=setup.options["rounds"],
            team=_team(setup),
            free=not (on_board or setup.options.get("strict")),
        )
        for seat, force in enumerate(setup.forces):
            for name in force:
                game = game.with_figure(cards[name], seat, numbered=copies[name] > 1)
        if not on_board:
            return ticks.in_every_aura(game).push(*binding.choices(game), NewRound())
        laying = (set_up.by_hand if by_hand else set_up.ready_made)(game, self.library.tiles)
        return game.push(*binding.choices(game), *laying, NewRound())

    def check_loaded(self, game: Skirmish) -> None:
        consistency.check(game)

    def view(self, game: Skirmish, seat: int | None) -> View:
        return view.view(game)

    def corrections(self, game: Skirmish) -> Sequence[Correction[Skirmish]]:
        return list(corrections.corrections(game))

    def deeds(self, game: Skirmish) -> Sequence[Deed[Skirmish]]:
        return list(deeds.deeds(game))

    def concede(self, game: Skirmish, seat: int, log: Log) -> Skirmish:
        """The warband leaves, and nobody scores for it."""
        teams = {game.team_of(other) for other in game.seats_left() if other != seat}
        if len(teams) < 2:
            return game.finish(min(teams, default=()), f"{game.names[seat]} concedes.")
        log.say(f"{game.names[seat]} concedes, and their warband leaves.")
        for figure in game.standing():
            if figure.seat == seat:
                game = damage.removed(game, figure)
            elif figure.side == seat:
                game = game.change(figure.id, side=figure.seat)
        return game

    def allows_bots(self, options: Options) -> bool:
        return bool(options["play"] == "board")

    def bots(self) -> Mapping[str, type[Bot[Skirmish]]]:
        from spinner.games.dnd_miniatures.tactics.tactician import Tactician

        return {"strong": Tactician}

    def quick(self, game: Skirmish, request: Request, rng: Random) -> Advice | None:
        return bot.quick(game, request)

    def evaluate(self, game: Skirmish, seat: int) -> float:
        return bot.evaluate(game, seat)
