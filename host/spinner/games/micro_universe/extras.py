"""Our optional rules, not the author's: the six ships, and Time Lord regeneration.

Each is bought with the force and works once a game. They join the order of play before and after the spins.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spinner.engine import Choice, FieldError, Log, Option, Origin, Request, Step, check_name, put, replace
from spinner.games.micro_universe.order_of_play import withdraw_both
from spinner.games.micro_universe.state import STATS, Power, Variant
from spinner.games.micro_universe.stats import Figure
from spinner.games.micro_universe.wording import edge_text

Use = tuple[Power, str]
"""A way to use a ship: its power, and the effect in words."""

BOMBARDMENT = 2
POWERS: dict[Power, str] = {
    "escape": "before the spins, withdraw both",
    "bombard": f"before the spins, add {BOMBARDMENT}",
    "window": "as defender, move on to the next stat",
    "arrest": "after any win, claim the loser",
    "rewind": "after a loss, make your spin again",
    "heal": "a lost figure is only withdrawn",
    "regenerate": "a lost Time Lord is only withdrawn",
}
_PASS = Option("pass", "No ship")


@dataclass(frozen=True)
class Extra:
    name: str
    power: Power
    points: int
    origin: Origin = "player"

    def __post_init__(self) -> None:
        check_name(self.name)
        if not 1 <= self.points <= 50:
            raise FieldError(f"it costs from 1 to 50, not {self.points}.", "points")

    @property
    def setting(self) -> str:
        """The id of the option that allows it."""
        return "regeneration" if self.power == "regenerate" else "ships"

    def problem(self, copies: int, figures: Sequence[Figure]) -> str:
        """Why a force of these figures cannot have that many, if it cannot."""
        if self.power == "regenerate":
            return f"Each {self.name} needs a Time Lord of its own." * (
                copies > sum(f.time_lord for f in figures)
            )
        if not any(figure.ship.casefold() == self.name.casefold() for figure in figures):
            return f"{self.name} needs the figure that came with it."
        return f"A force can have only one {self.name}." * (copies > 1)


def _spent(game: Variant, seat: int, power: str, effect: str, log: Log) -> Variant:
    held = game.extras[seat]
    at = [extra.power for extra in held].index(power)  # type: ignore[arg-type]
    log.say(f"{game.names[seat]}'s {held[at].name}: {effect}.")
    return replace(game, extras=put(game.extras, seat, held[:at] + held[at + 1 :]))


def _ship_choice(game: Variant, seat: int, prompt: str, uses: Iterable[Use]) -> Sequence[Request]:
    """Offer those of `uses` that the seat has a ship for."""
    ships = {extra.power: extra.name for extra in game.extras[seat]}
    options = [Option(power, ships[power], effect) for power, effect in uses if power in ships]
    return (Choice("ship", seat, prompt, [_PASS, *options]),) if options else ()


def _next_stat(game: Variant) -> int:
    assert game.combat.stat is not None
    return (game.combat.stat + 1) % len(STATS)


@dataclass(frozen=True)
class ShipsBeforeSpins(Step[Variant]):
    """The attacker, and then the defender, may use one ship."""

    tag = "micro.ships-before-spins"
    defending: bool

    def requests(self, game: Variant) -> Sequence[Request]:
        seat = int(game.combat.attacker != self.defending)
        if not game.extras[seat] or game.combat.fates:
            return ()
        edge = game.strength(seat) - game.strength(1 - seat)
        return _ship_choice(
            game, seat, f"Use a ship? As it is: {edge_text(edge)}", self._uses(game, seat, edge)
        )

    def _uses(self, game: Variant, seat: int, edge: int) -> Iterator[Use]:
        yield "escape", "withdraw both figures"
        yield "bombard", f"+{BOMBARDMENT}: {edge_text(edge + BOMBARDMENT)}"
        changed = game.in_combat(stat=_next_stat(game))
        if self.defending and (better := changed.strength(seat) - changed.strength(1 - seat)) > edge:
            yield "window", f"{STATS[_next_stat(game)]}: {edge_text(better)}"

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        seat = request.seat
        if answer == "pass":
            return game
        if answer == "escape":
            return withdraw_both(_spent(game, seat, answer, "it lifts off", log), "There is no combat", log)
        if answer == "bombard":
            game = _spent(game, seat, answer, f"+{BOMBARDMENT} for {game.fighter(seat).name}", log)
            return game.in_combat(boosts=put(game.combat.boosts, seat, BOMBARDMENT))
        game = _spent(game, seat, answer, f"the stat is now {STATS[_next_stat(game)]}", log)
        return game.in_combat(stat=_next_stat(game))


@dataclass(frozen=True)
class WinnersShip(Step[Variant]):
    """The winner may claim a figure that its stance would not."""

    tag = "micro.winners-ship"

    def requests(self, game: Variant) -> Sequence[Request]:
        seat = 1 - game.loser
        if game.losers_fate() == "claimed":
            return ()
        name = game.fighter(game.loser).name
        uses: list[Use] = [("arrest", "claim it instead")]
        return _ship_choice(game, seat, f"{name} will be {game.losers_fate()}. Use a ship?", uses)

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        if answer == "pass":
            return game
        game = _spent(game, request.seat, answer, f"{game.fighter(game.loser).name} is under arrest", log)
        return game.in_combat(overruled="claimed")


@dataclass(frozen=True)
class Regenerate(Step[Variant]):
    """A Time Lord who would be claimed or removed is withdrawn instead."""

    tag = "micro.regenerate"

    def run(self, game: Variant, log: Log) -> Variant:
        seat, mini = game.loser, game.fighter(game.loser)
        can = mini.time_lord and any(extra.power == "regenerate" for extra in game.extras[seat])
        if not can or game.losers_fate() == "withdrawn":
            return game
        return _spent(game, seat, "regenerate", f"{mini.name} lives on", log).in_combat(overruled="withdrawn")


@dataclass(frozen=True)
class LosersShip(Step[Variant]):
    """The loser may try to keep its figure."""

    tag = "micro.losers-ship"

    def requests(self, game: Variant) -> Sequence[Request]:
        if game.losers_fate() == "withdrawn":
            return ()
        uses: list[Use] = [("rewind", "make your spin again"), ("heal", "withdraw it instead")]
        prompt = f"{game.fighter(game.loser).name} will be {game.losers_fate()}. Use a ship?"
        return _ship_choice(game, game.loser, prompt, uses)

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        if answer == "pass":
            return game
        if answer == "heal":
            game = _spent(game, request.seat, answer, f"{game.fighter(request.seat).name} is healed", log)
            return game.in_combat(overruled="withdrawn")
        game = _spent(game, request.seat, answer, "time runs back, for another spin", log)
        spins = put(game.combat.spins, request.seat, None)
        return game.in_combat(spins=spins, winner=None, overruled=None)


BEFORE_SPINS = (ShipsBeforeSpins(defending=False), ShipsBeforeSpins(defending=True))
AFTER_SPINS = (WinnersShip(), Regenerate(), LosersShip())
