"""Combat: Close Assault, and Grapple. Breaking away is Unit HQ's; how a fight is settled is a house rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spinner.dice import Outcome, opposed
from spinner.engine import Log, Request, Roll, put, replace
from spinner.games.common.menus import Checklist, Menu, Offer, meant
from spinner.games.common.modifiers import Modifier, die, total
from spinner.games.common.names import brief
from spinner.games.common.rules import Decision
from spinner.games.invasion_earth.damage import Damage, wounding
from spinner.games.invasion_earth.leadership import leadership, led
from spinner.games.invasion_earth.state import Battle, FigureId, Paragraph, Part, figure_offer
from spinner.games.invasion_earth.stats import Profile
from spinner.games.invasion_earth.wording import faces, rolled, sums, whose

BREAK_AWAY_ON = 4
GRAPPLED = -2
_THROWS = ("fight-0", "fight-1")
"""The ids of the attacker's throw and the defender's."""


def _against(escaper: Profile, enemy: Profile) -> list[Modifier]:
    return [
        ("slower", -(escaper.max_move < enemy.max_move)),
        ("faster", +(escaper.max_move > enemy.max_move)),
        ("worse fighter", -(escaper.close_combat < enemy.close_combat)),
        ("better fighter", +(escaper.close_combat > enemy.close_combat)),
        ("grappled", GRAPPLED * enemy.grapple),
        ("Unstoppable Force", +(escaper.unstoppable and not enemy.unstoppable)),
    ]


def break_away_modifiers(game: Battle, who: int) -> list[Modifier]:
    """From several enemies a figure spins once, against the one that is hardest to leave."""
    each = (_against(game.stats(who), game.stats(enemy)) for enemy in game.touching(who))
    return min(each, key=total)


def escapes(outcome: Outcome) -> bool:
    return outcome.natural == 6 or (outcome.natural != 1 and outcome.value >= BREAK_AWAY_ON)


def escapes_on(game: Battle, who: int) -> str:
    return faces(die(6, break_away_modifiers(game, who)), escapes)


@dataclass(frozen=True)
class BreakAway(Part):
    tag = "invasion.break-away"

    def ask(self, game: Battle) -> Request | None:
        if not (enemies := game.touching(self.who)):
            return None
        prompt = f"{game[self.who].name} tries to break away from {game.called(enemies)}"
        throw = die(6, break_away_modifiers(game, self.who))
        return Roll(
            "break-away", game.side, prompt, throw, lambda spin: "escapes" if escapes(spin) else "held"
        )

    def working(self, game: Battle) -> Sequence[str]:
        modifiers = sums(break_away_modifiers(game, self.who))
        return [f"Break away on {BREAK_AWAY_ON}+: {modifiers}", "A 6 always escapes, and a 1 never does"]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        working = f"{rolled(answer, break_away_modifiers(game, self.who))}, needing {BREAK_AWAY_ON}"
        score = (
            f"natural {answer.natural}" if answer.natural in (1, 6) else f"{answer.value} to {BREAK_AWAY_ON}"
        )
        log.announce(f"{'Escapes' if escapes(answer) else 'Held'}, {score}")
        if escapes(answer):
            log.result(f"{game[self.who].name} breaks away: {working}.")
            return game.disengage(self.who)
        log.result(f"{game[self.who].name} is held and takes no action: {working}.")
        return game.halt()


@dataclass(frozen=True)
class Attack(Part, Decision[Battle]):
    """A figure in base contact picks the enemy to fight."""

    tag = "invasion.attack"

    def menu(self, game: Battle) -> Menu:
        menu = Menu("attack", game.side, f"{game[self.who].name} attacks which enemy?")
        return menu.offering(opponent(game, enemy) for enemy in game.touching(self.who))

    def decide(self, game: Battle, enemy: int, log: Log) -> Battle:
        return fight(game, self.who, enemy)


def opponent(game: Battle, enemy: int) -> Offer:
    stats = game.stats(enemy)
    return figure_offer(game, enemy, f"close combat {stats.close_combat}" + ", grapples" * stats.grapple)


def fight(game: Battle, attacker: int, defender: int, ambush: bool = False) -> Battle:
    pair = (attacker, defender)
    return game.push(Leaders(pair), CloseAssault(pair, ambush))


@dataclass(frozen=True)
class _InContact(Paragraph):
    """A part of a fight, which is off once the pair are parted."""

    pair: tuple[FigureId, FigureId]

    def lapsed(self, game: Battle) -> bool:
        return self.pair not in game.contacts


@dataclass(frozen=True)
class Leaders(_InContact):
    tag = "invasion.leaders"

    def _leadable(self, game: Battle) -> list[int]:
        return [who for who in self.pair if leadership(game, who)]

    def ask(self, game: Battle) -> Request | None:
        if not (figures := self._leadable(game)):
            return None
        prompt = f'Tick any fighter with a leader within {game.rules.command_range}".'
        asked = Checklist("leaders", game[self.pair[0]].seat, prompt)
        asked.offering(figure_offer(game, who, f"{leadership(game, who):+}") for who in figures)
        asked.default = tuple(option.id for option, who in asked.offers() if game[who].led)
        return asked

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        for who in self._leadable(game):
            game = game.change(who, led=who in meant(request, answer))
        return game


def _modifiers(game: Battle, who: int) -> list[Modifier]:
    return [("close combat", game.stats(who).close_combat), *led(game, who)]


def _verdict(mine: Outcome, theirs: Outcome) -> str:
    return "wins" if mine.value > theirs.value else "loses" if mine.value < theirs.value else "tie"


def _loser_wounded_on(game: Battle, loser: int) -> int:
    return game.rules.assault_wound_on + game.stats(loser).armour * game.rules.armour_in_assault


@dataclass(frozen=True)
class CloseAssault(_InContact):
    """House rule: both spin and add close combat and leadership, and the lower total may be wounded."""

    tag = "invasion.close-assault"
    ambush: bool
    thrown: tuple[Outcome | None, ...] = (None, None)

    def ask(self, game: Battle) -> Sequence[Request]:
        return [self._roll(game, index) for index in (0, 1) if self.thrown[index] is None]

    def _roll(self, game: Battle, index: int) -> Roll:
        who, other = self.pair[index], self.pair[1 - index]
        judge = opposed(self.thrown[1 - index] or die(6, _modifiers(game, other)), _verdict)
        prompt = f"{game[who].name} fights {game[other].name}"
        return Roll(_THROWS[index], game[who].seat, prompt, die(6, _modifiers(game, who)), judge)

    def working(self, game: Battle) -> Sequence[str]:
        lines = [f"{game[who].name}: {sums(_modifiers(game, who))}" for who in self.pair]
        needs = wounding(game.rules.assault_wound_on) + " and armour" * game.rules.armour_in_assault
        return [*lines, f"The higher total {needs} ({whose(game.rules.origin)})"]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        index = _THROWS.index(request.id)
        who = self.pair[index]
        log.say(f"{game[who].name} fights with {rolled(answer, _modifiers(game, who))}.")
        attack, defence = thrown = put(self.thrown, index, answer)
        if attack is None or defence is None:
            log.announce(f"{brief(game[who].name)} makes {answer.value}")
            return game.push(replace(self, thrown=thrown))
        return self._decide(game, attack, defence, log)

    def _decide(self, game: Battle, attack: Outcome, defence: Outcome, log: Log) -> Battle:
        (attacker, defender), verdict = self.pair, _verdict(attack, defence)
        low, high = sorted((attack.value, defence.value))
        if verdict == "tie":
            log.result(
                f"{game[attacker].name} and {game[defender].name} tie, and stay in contact.",
                f"A tie, {low} all",
            )
        else:
            winner, loser = self.pair if verdict == "wins" else (defender, attacker)
            log.result(
                f"{game[winner].name} beats {game[loser].name}.",
                f"{brief(game[winner].name)} wins, {high} to {low}",
            )
            game = game.push(Damage(loser, _loser_wounded_on(game, loser), game[winner].seat))
        if self.ambush and verdict != "loses":
            log.say(f"The ambush ends {game[defender].name}'s turn.")
            return game.halt()
        return game
