"""After the battle: galaxies change hands, fleets are repaired, and the game may be won."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from spinner.engine import Choice, Log, Option, Request, Seat, Step, put, replace
from spinner.games.battle_for_the_universe.state import SEATS, GalaxyId, Side, Universe, joined, without
from spinner.games.battle_for_the_universe.stats import LOOK

_LOOK = Option(LOOK, "Look for a two-galaxy card", "in secret")
_KEEP = Option("keep", "Keep it", "take one galaxy")
_NO_CARD = Option("keep", "Take one galaxy")


@dataclass(frozen=True)
class Conquer(Step[Universe]):
    """The winner takes a galaxy, or first looks for a two-galaxy card.

    The look is offered whenever the table cannot rule such a card out, so the offer tells nothing.
    """

    tag = "universe.conquer"
    seat: Seat

    def requests(self, game: Universe) -> Sequence[Request]:
        side = game.sides[self.seat]
        all_played = len(game.two_galaxy_cards(side.discards)) == game.two_galaxy_copies
        if game.at_risk(1 - self.seat) < 2 or not side.hand or all_played:
            return ()
        options = [*_options(game, game.held_by(1 - self.seat)), _LOOK]
        return (Choice("galaxy", self.seat, "Take a galaxy, or play a card to take two", options),)

    def answer(self, game: Universe, request: Request, answer: str, log: Log) -> Universe:
        return (
            game.push(TwoGalaxies(self.seat))
            if answer == LOOK
            else _take(game, self.seat, named(game, answer), log)
        )

    def run(self, game: Universe, log: Log) -> Universe:
        enemy = 1 - self.seat
        return game.push(TakeGalaxies(self.seat, 1, game.held_by(enemy))) if game.at_risk(enemy) else game


@dataclass(frozen=True)
class TwoGalaxies(Step[Universe]):
    """The winner may play one card to take two galaxies. To the table, keeping it looks like having none."""

    tag = "universe.two-galaxies"
    seat: Seat

    def requests(self, game: Universe) -> Sequence[Request]:
        hand = game.sides[self.seat].hand
        if not (held := game.two_galaxy_cards(hand)):
            return (Choice("card", self.seat, "You hold no two-galaxy card", (_NO_CARD,), secret=True),)
        play = Option("play", "Play it", "take two galaxies", card=str(hand.index(held[0]) + 1))
        return (
            Choice("card", self.seat, f"You hold {game.kinds[held[0]].name}", (play, _KEEP), secret=True),
        )

    def answer(self, game: Universe, request: Request, answer: str, log: Log) -> Universe:
        side = game.sides[self.seat]
        played = game.two_galaxy_cards(side.hand)[:1] if answer == "play" else ()
        if played:
            log.reveal(f"{game.names[self.seat]}: {game.kinds[played[0]].name}, for a second galaxy.")
            hand, discards = without(side.hand, played), joined(side.discards, played)
            game = game.with_side(self.seat, replace(side, hand=hand, discards=discards))
        return game.push(TakeGalaxies(self.seat, 1 + len(played), game.held_by(1 - self.seat)))


@dataclass(frozen=True)
class TakeGalaxies(Step[Universe]):
    """A player chooses `count` of the enemy's galaxies from `among`, one at a time."""

    tag = "universe.take-galaxies"
    seat: Seat
    count: int
    among: tuple[GalaxyId, ...]

    def _open(self, game: Universe) -> list[int]:
        return [galaxy for galaxy in self.among if game.owners[galaxy] != self.seat]

    def requests(self, game: Universe) -> Sequence[Request]:
        if len(galaxies := self._open(game)) <= self.count:
            return ()
        prompt = "Take a galaxy" if self.count == 1 else f"Take the first of {self.count} galaxies"
        return (Choice("galaxy", self.seat, prompt, _options(game, galaxies)),)

    def answer(self, game: Universe, request: Request, answer: str, log: Log) -> Universe:
        game = _take(game, self.seat, named(game, answer), log)
        return game.push(replace(self, count=self.count - 1)) if self.count > 1 else game

    def run(self, game: Universe, log: Log) -> Universe:
        for galaxy in self._open(game):
            game = _take(game, self.seat, galaxy, log)
        return game


def _options(game: Universe, among: Sequence[int]) -> list[Option]:
    return [game.galaxies[at].war_option if game.war else game.galaxies[at].option for at in among]


def named(game: Universe, name: str) -> int:
    """A galaxy's option is its name."""
    return [galaxy.name for galaxy in game.galaxies].index(name)


def _take(game: Universe, seat: int, galaxy: int, log: Log) -> Universe:
    log.result(f"{game.galaxies[galaxy].name} falls to {game.names[seat]}.")
    return replace(game, owners=put(game.owners, galaxy, seat))


@dataclass(frozen=True)
class Repair(Step[Universe]):
    """Surviving fleets go back to the hand as good as new. Destroyed ones are discarded."""

    tag = "universe.repair"

    def run(self, game: Universe, log: Log) -> Universe:
        return replace(game, sides=(_repaired(game, 0, log), _repaired(game, 1, log)))


def _repaired(game: Universe, seat: int, log: Log) -> Side:
    side = game.sides[seat]
    if not any(side.dice):
        return (
            replace(side, discards=joined(side.discards, side.fleets), fleets=(), dice=())
            if side.fleets
            else side
        )
    survivors = tuple(compress(side.fleets, side.dice))
    log.say(f"{game.names[seat]}: {game.attack_dice(survivors)} AD back in hand, all repaired.")
    hand, seen = joined(side.hand, survivors), joined(side.seen, survivors)
    discards = joined(side.discards, without(side.fleets, survivors)) if 0 in side.dice else side.discards
    return replace(side, hand=hand, seen=seen, discards=discards, fleets=(), dice=())


@dataclass(frozen=True)
class Goal(Step[Universe]):
    """Whoever holds every galaxy wins."""

    tag = "universe.goal"

    def run(self, game: Universe, log: Log) -> Universe:
        for seat in SEATS:
            if 1 - seat not in game.owners:
                return game.finish(
                    (seat,), f"Every galaxy is taken: the universe belongs to {game.names[seat]}."
                )
        return game


CONQUER, GOAL, REPAIR = (Conquer(0), Conquer(1)), Goal(), Repair()
