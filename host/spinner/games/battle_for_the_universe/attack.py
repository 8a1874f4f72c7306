"""3. Attack: volleys, damage, and the battle that one spin settles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from spinner.dice import Outcome
from spinner.engine import Choice, Draw, Log, Option, Request, Roll, Seat, Step, put, replace
from spinner.games.battle_for_the_universe import long_war
from spinner.games.battle_for_the_universe.chances import WholeBattle, volley
from spinner.games.battle_for_the_universe.conquest import CONQUER, GOAL, REPAIR
from spinner.games.battle_for_the_universe.state import SEATS, Dice, Pace, Side, Universe
from spinner.games.common.names import brief
from spinner.games.common.rules import Rule

_PROPOSALS = (
    Option("volleys", "Volley by volley", "for the whole game"),
    Option("one-spin", "One spin a battle", "same odds"),
    Option("volley", "One volley", "then ask again"),
)
_REPLIES = (
    Option("one-spin", "Yes, one spin a battle", "same odds"),
    Option("volleys", "No, volley by volley", "for the whole game"),
    Option("volley", "No, one volley", "then ask again"),
)
_PROPOSE = (Choice("pace", 0, "How shall this game's battles be fought?", _PROPOSALS),)
_REPLY = (Choice("pace", 1, "Agree to settle each battle in one spin?", _REPLIES),)


@dataclass(frozen=True)
class Attack(Step[Universe]):
    """The battle goes on until one side has no fleet."""

    tag = "universe.attack"

    def run(self, game: Universe, log: Log) -> Universe:
        eloi, morlocks = game.strengths()
        if eloi and morlocks:
            return game.push(_NEXT[game.pace], self)
        if not eloi and not morlocks:
            fought = game.sides[0].fleets or game.sides[1].fleets
            if fought:
                log.result("Both fleets are destroyed: nobody wins.", _margin_words(game.names, 0))
            else:
                log.result("No fleets, so no battle.", "No battle")
            return game.push(REPAIR)
        winner = 0 if eloi else 1
        how = f"with {eloi or morlocks} AD left" if game.sides[1 - winner].fleets else "unopposed"
        log.result(
            f"The battle goes to {game.names[winner]}, {how}.", _margin_words(game.names, eloi - morlocks)
        )
        game = game.push(CONQUER[winner], GOAL, REPAIR)
        return long_war.score(game, game.war, winner, log) if game.war else game


ATTACK = Attack()


@dataclass(frozen=True)
class AgreePace(Rule[Universe]):
    """The Eloi may propose one spin a battle, and the Morlocks may agree. The answer stands for the game."""

    tag = "universe.agree-pace"
    proposed: bool = False

    def lapsed(self, game: Universe) -> bool:
        return game.pace != "ask" or 0 in game.strengths()

    def ask(self, game: Universe) -> Sequence[Request]:
        return _REPLY if self.proposed else _PROPOSE

    def answer(self, game: Universe, request: Request, answer: str, log: Log) -> Universe:
        if answer == "volley":
            return game.push(_NEXT["volleys"])
        if answer == "volleys":
            log.say('Volley by volley, unless the table corrects "Battles".')
            return game.at_pace("volleys")
        if not self.proposed:
            return game.push(AgreePace(proposed=True))
        log.say("Both agree to settle each battle with one spin.")
        return game.at_pace("one-spin")


@lru_cache(maxsize=1024)
def _margin_words(names: tuple[str, ...], margin: int) -> str:
    """`margin` is the Eloi's surviving attack dice less the Morlocks'."""
    return (
        f"Win for {brief(names[margin < 0], 10)}, {abs(margin)} AD left"
        if margin
        else "Both fleets destroyed"
    )


def hits_text(hits: int) -> str:
    return "1 hit" if hits == 1 else f"{hits or 'no'} hits"


@lru_cache(maxsize=1024)
def _volley_words(number: int, name: str, hits: int) -> tuple[str, str]:
    """For the log, and in large letters."""
    return f"Volley {number}, {name}: {hits_text(hits)}.", f"{brief(name)}: {hits_text(hits)}"


@lru_cache(maxsize=1024)
def _exchange_words(names: tuple[str, ...], taken: tuple[int, int]) -> str:
    return f"{brief(names[0], 9)} {hits_text(taken[1])}, {brief(names[1], 9)} {taken[0]}"


def _volley_verdict(enemy_dice: int, outcome: Outcome) -> str:
    return "wipe-out" if outcome.value >= enemy_dice else "damage" if outcome.value else "miss"


@lru_cache(maxsize=2048)
def _volley_rolls(strengths: tuple[int, int]) -> tuple[Roll, ...]:
    return tuple(
        Roll(f"volley{seat}", seat, "Fire: every 1 is a hit", volley(mine), partial(_volley_verdict, theirs))
        for seat, (mine, theirs) in enumerate((strengths, strengths[::-1]))
    )


@dataclass(frozen=True)
class Volley(Step[Universe]):
    """Each side throws a d6 for every attack die. Both throw before any damage counts.

    `first` is the seat that has thrown, and its hits.
    """

    tag = "universe.volley"
    first: tuple[Seat, int] | None = None

    def requests(self, game: Universe) -> Sequence[Request]:
        strengths = game.strengths()
        if 0 in strengths or (game.pace == "one-spin" and not self.first):
            return ()  # The battle is over, or the table has stepped in.
        rolls = _volley_rolls(strengths)
        return (rolls[1 - self.first[0]],) if self.first else rolls

    def answer(self, game: Universe, request: Request, answer: Outcome, log: Log) -> Universe:
        seat, hits = request.seat, answer.value
        log.result(*_volley_words(game.volleys + 1, game.names[seat], hits))
        if not self.first:
            return game.push(_half_volley((seat, hits)))
        taken = (hits, self.first[1]) if seat else (self.first[1], hits)
        log.announce(_exchange_words(game.names, taken))
        steps = (_NEXT["volleys"], *game.steps) if game.pace == "volleys" else game.steps
        return _take_hits(replace(game, volleys=game.volleys + 1, steps=steps), taken, log)


_half_volley = lru_cache(maxsize=256)(Volley)


def _battle_verdict(names: tuple[str, ...], outcome: Outcome) -> str:
    return f"win for {names[outcome.value < 0]}" if outcome.value else "nobody"


@dataclass(frozen=True)
class OneSpin(Rule[Universe]):
    """Six whole battles are dealt onto the panels, and one spin picks among them.

    Where a hit lands never changes the dice that follow, so the hits can all be placed afterwards.
    """

    tag = "universe.one-spin"

    def lapsed(self, game: Universe) -> bool:
        return game.pace != "one-spin" or 0 in game.strengths()

    def ask(self, game: Universe) -> Sequence[Request]:
        battle = WholeBattle(*game.strengths(), game.names)
        judge = partial(_battle_verdict, game.names)
        return (Roll("battle", 0, "One spin settles the battle", battle, judge, for_the_table=True),)

    def answer(self, game: Universe, request: Request, answer: Outcome, log: Log) -> Universe:
        eloi, morlocks = game.strengths()
        log.say(f"One spin settles {eloi} AD against {morlocks}.")
        log.announce(_margin_words(game.names, answer.value))
        return _take_hits(game, (eloi - max(0, answer.value), morlocks - max(0, -answer.value)), log)


_NEXT: dict[Pace, Step[Universe]] = {"ask": AgreePace(), "volleys": Volley(), "one-spin": OneSpin()}


def _take_hits(game: Universe, hits: tuple[int, int], log: Log) -> Universe:
    for seat in SEATS:
        if hits[seat]:
            game = _damage(game, seat, hits[seat], game.sides[seat].dice, log)
    return game


@dataclass(frozen=True)
class Damage(Step[Universe]):
    """Each hit takes one attack die from a fleet picked evenly among those that have any."""

    tag = "universe.damage"
    seat: Seat
    hits: int
    dice: tuple[Dice, ...]

    def requests(self, game: Universe) -> Sequence[Request]:
        return _fleet_hit(self.seat, tuple(map(bool, self.dice)))

    def answer(self, game: Universe, request: Request, answer: int, log: Log) -> Universe:
        return _damage(game, self.seat, self.hits - 1, put(self.dice, answer, self.dice[answer] - 1), log)


@lru_cache(maxsize=2048)
def _fleet_hit(seat: int, afloat: tuple[bool, ...]) -> tuple[Draw]:
    return (Draw("damage", seat, "The fleet hit", tuple(map(int, afloat))),)


def _damage(game: Universe, seat: int, hits: int, dice: tuple[int, ...], log: Log) -> Universe:
    """Place the hits. No luck is needed when they have one fleet to land on, or destroy them all."""
    if hits:
        if hits < sum(dice) and len(dice) - dice.count(0) > 1:
            return game.push(Damage(seat, hits, dice))
        dice = tuple([left - hits if left > hits else 0 for left in dice])
    side = game.sides[seat]
    log.say(f"Damage to {game.names[seat]}: {_losses(game, side, dice) if any(dice) else 'all destroyed'}.")
    return game.with_side(seat, replace(side, dice=dice))


def _losses(game: Universe, side: Side, dice: tuple[int, ...]) -> str:
    losses, before = [], side.dice
    for at, left in enumerate(dice):
        if left != before[at]:
            name = game.kinds[side.fleets[at]].name
            losses.append(f"{name} {before[at]}→{left}" if left else f"{name} destroyed")
    return ", ".join(losses)
