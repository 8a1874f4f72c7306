"""Combat: Close Assault, and Grapple. Breaking away is Unit HQ's; how a fight is settled is a house rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spinner.dice import Outcome, opposed
from spinner.engine import Choice, Log, Option, Request, Roll, Selection, put, replace
from spinner.games.invasion_earth.damage import Damage, wounding
from spinner.games.invasion_earth.modifiers import Modifier, d6, faces, leadership, led, listed, rolled, whose
from spinner.games.invasion_earth.state import Battle, FigureId, Paragraph, Part
from spinner.games.invasion_earth.stats import Profile

BREAK_AWAY_ON = 4
GRAPPLED = -2


def _against(escaper: Profile, enemy: Profile) -> list[Modifier]:
    return [
        Modifier("slower", -(escaper.max_move < enemy.max_move)),
        Modifier("faster", +(escaper.max_move > enemy.max_move)),
        Modifier("worse fighter", -(escaper.close_combat < enemy.close_combat)),
        Modifier("better fighter", +(escaper.close_combat > enemy.close_combat)),
        Modifier("grappled", GRAPPLED * enemy.grapple),
        Modifier("Unstoppable Force", +(escaper.unstoppable and not enemy.unstoppable)),
    ]


def break_away_modifiers(game: Battle, who: int) -> list[Modifier]:
    """From several enemies a figure spins once, against the one that is hardest to leave."""
    each = (_against(game.stats(who), game.stats(enemy)) for enemy in game.touching(who))
    return min(each, key=lambda modifiers: d6(modifiers).bonus)


def escapes(outcome: Outcome) -> bool:
    return outcome.natural == 6 or (outcome.natural != 1 and outcome.value >= BREAK_AWAY_ON)


def escapes_on(game: Battle, who: int) -> str:
    return faces(d6(break_away_modifiers(game, who)), escapes)


@dataclass(frozen=True)
class BreakAway(Part):
    tag = "invasion.break-away"

    def ask(self, game: Battle) -> Request | None:
        if not (enemies := game.touching(self.who)):
            return None
        prompt = f"{game[self.who].name} tries to break away from {game.called(enemies)}"
        throw = d6(break_away_modifiers(game, self.who))
        return Roll("break-away", game.side, prompt, throw, lambda die: "escapes" if escapes(die) else "held")

    def working(self, game: Battle) -> Sequence[str]:
        modifiers = listed(break_away_modifiers(game, self.who))
        return [f"Break away on {BREAK_AWAY_ON}+: {modifiers}", "A 6 always escapes, and a 1 never does"]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        sums = f"{rolled(answer, break_away_modifiers(game, self.who))}, needing {BREAK_AWAY_ON}"
        if escapes(answer):
            log.result(f"{game[self.who].name} breaks away: {sums}.")
            return game.disengage(self.who)
        log.result(f"{game[self.who].name} is held and takes no action: {sums}.")
        return game.halt()


@dataclass(frozen=True)
class Attack(Part):
    """A figure in base contact picks the enemy to fight."""

    tag = "invasion.attack"

    def ask(self, game: Battle) -> Request | None:
        if len(enemies := game.touching(self.who)) < 2:
            return None
        options = [opponent(game, enemy) for enemy in enemies]
        return Choice("attack", game.side, f"{game[self.who].name} attacks which enemy?", options)

    def run(self, game: Battle, log: Log) -> Battle:
        enemies = game.touching(self.who)
        return fight(game, self.who, enemies[0]) if enemies and game.acting == self.who else game

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return fight(game, self.who, int(answer[1:]))


def opponent(game: Battle, enemy: int) -> Option:
    stats = game.stats(enemy)
    return Option(
        f"f{enemy}", game[enemy].name, f"close combat {stats.close_combat}" + ", grapples" * stats.grapple
    )


def fight(game: Battle, attacker: int, defender: int, ambush: bool = False) -> Battle:
    pair = (attacker, defender)
    return game.push(Leaders(pair), CloseAssault(pair, ambush))


@dataclass(frozen=True)
class Leaders(Paragraph):
    tag = "invasion.leaders"
    pair: tuple[FigureId, FigureId]

    def _leadable(self, game: Battle) -> list[int]:
        return [who for who in self.pair if leadership(game, who)] if self.pair in game.contacts else []

    def requests(self, game: Battle) -> Sequence[Request]:
        if not (figures := self._leadable(game)):
            return ()
        options = [Option(f"f{who}", game[who].name, f"{leadership(game, who):+}") for who in figures]
        likely = tuple(f"f{who}" for who in figures if game[who].led)
        prompt = f'Tick any fighter with a leader within {game.rules.command_range}".'
        return (Selection("leaders", game[self.pair[0]].seat, prompt, options, likely),)

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        for who in self._leadable(game):
            game = game.change(who, led=f"f{who}" in answer)
        return game


def _modifiers(game: Battle, who: int) -> list[Modifier]:
    return [Modifier("close combat", game.stats(who).close_combat), *led(game, who)]


def _verdict(mine: Outcome, theirs: Outcome) -> str:
    return "wins" if mine.value > theirs.value else "loses" if mine.value < theirs.value else "tie"


def _loser_wounded_on(game: Battle, loser: int) -> int:
    return game.rules.assault_wound_on + game.stats(loser).armour * game.rules.armour_in_assault


@dataclass(frozen=True)
class CloseAssault(Paragraph):
    """House rule: both spin and add close combat and leadership, and the lower total may be wounded."""

    tag = "invasion.close-assault"
    pair: tuple[FigureId, FigureId]
    ambush: bool
    thrown: tuple[Outcome | None, ...] = (None, None)

    def requests(self, game: Battle) -> Sequence[Request]:
        waiting = [index for index in (0, 1) if self.thrown[index] is None]
        return [self._roll(game, index) for index in waiting] if self.pair in game.contacts else ()

    def _roll(self, game: Battle, index: int) -> Roll:
        who, other = self.pair[index], self.pair[1 - index]
        judge = opposed(self.thrown[1 - index] or d6(_modifiers(game, other)), _verdict)
        prompt = f"{game[who].name} fights {game[other].name}"
        return Roll(f"fight-{index}", game[who].seat, prompt, d6(_modifiers(game, who)), judge)

    def working(self, game: Battle) -> Sequence[str]:
        lines = [f"{game[who].name}: {listed(_modifiers(game, who))}" for who in self.pair]
        needs = wounding(game.rules.assault_wound_on) + " and armour" * game.rules.armour_in_assault
        return [*lines, f"The higher total {needs} ({whose(game.rules.origin)})"]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        index = int(request.id[-1])
        who = self.pair[index]
        log.say(f"{game[who].name} fights with {rolled(answer, _modifiers(game, who))}.")
        attack, defence = thrown = put(self.thrown, index, answer)
        if attack is None or defence is None:
            return game.push(replace(self, thrown=thrown))
        return self._decide(game, _verdict(attack, defence), log)

    def _decide(self, game: Battle, verdict: str, log: Log) -> Battle:
        attacker, defender = self.pair
        if verdict == "tie":
            log.result(f"{game[attacker].name} and {game[defender].name} tie, and stay in contact.")
        else:
            winner, loser = self.pair if verdict == "wins" else (defender, attacker)
            log.result(f"{game[winner].name} beats {game[loser].name}.")
            game = game.push(Damage(loser, _loser_wounded_on(game, loser), game[winner].seat))
        if self.ambush and verdict != "loses":
            log.say(f"The ambush ends {game[defender].name}'s turn.")
            return game.halt()
        return game
