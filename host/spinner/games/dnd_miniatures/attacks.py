"""Attacks, from naming the target to the damage, and attacks of opportunity."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from spinner.dice import D20, Outcome
from spinner.engine import Log, Option, Request, Roll, Selection, plural
from spinner.games.common.menus import Checklist, Menu, meant
from spinner.games.common.modifiers import die
from spinner.games.common.rules import Decision, Rule
from spinner.games.dnd_miniatures import board, command, damage, routes, ticks
from spinner.games.dnd_miniatures.state import Count, Figure, FigureId, Skirmish
from spinner.games.dnd_miniatures.strike import Attack, AttackFacts, Strike, against_conceal, board_facts
from spinner.games.dnd_miniatures.wording import added, figure_option, worked

SMITE = "(smite)"
"""Its entry among the spells that a figure has spent."""
_VERBS = {"attack": "attacks", "opportunity": "strikes at", "cleave": "cleaves at", "whirlwind": "whirls at"}


def in_reach(game: Skirmish, figure: Figure) -> list[Figure]:
    """The enemies that it can attack in melee; out of command, only the closest. At the table, any."""
    enemies = game.enemies(figure)
    if not game.on_board:
        return enemies
    near = [enemy for enemy in enemies if board.within_reach(game, figure, enemy)]
    return (
        near
        if len(near) < 2 or command.under_command(game, figure)
        else board.nearest_visible(game, figure, near)
    )


def attack_option(game: Skirmish, attack: Attack, verb: str) -> Option:
    """At the table the facts are not known yet, so there is no chance to show."""
    if game.on_board:
        return Strike(game, attack, board_facts(game, attack)).option(verb)
    strike = Strike(game, attack, AttackFacts())
    return figure_option(strike.target, f"AC {strike.ac}, {strike.target.hp} hp", verb)


@dataclass(frozen=True)
class _Attacking(Rule[Skirmish]):
    attack: Attack

    def lapsed(self, game: Skirmish) -> bool:
        return not game.figures[self.attack.attacker].able or game.figures[self.attack.target].gone


@dataclass(frozen=True)
class Declare(_Attacking):
    """Settle what applies to an attack."""

    tag = "dnd.declare"
    charge: bool = False

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return game.push(AttackRoll(self.attack, board_facts(game, self.attack, self.charge)))

    def ask(self, game: Skirmish) -> Selection | None:
        if game.on_board:
            return None
        prompt = f"{_title(game, self.attack)}. What applies?"
        asked = Checklist("facts", game.figures[self.attack.attacker].side, prompt, check=ticks.clash)
        asked.offering(ticks.attack_ticks(game, self.attack))
        asked.default = ticks.remembered(game, self.attack, asked)
        asked.summary = lambda on: Strike(
            game, self.attack, ticks.table_facts(game, self.attack, asked, on)
        ).summary()
        return asked

    def answer(self, game: Skirmish, request: Request, answer: Any, log: Log) -> Skirmish:
        assert isinstance(request, Checklist)
        facts = ticks.table_facts(game, self.attack, request, answer)
        game = ticks.remember(game, self.attack, request, facts)
        if facts.charge:
            game = game.change_turn(moves=2)
        if ticks.LEAVES in answer:
            game = game.push(Provoke(self.attack.attacker))
        return game.push(AttackRoll(self.attack, facts))


def _title(game: Skirmish, attack: Attack) -> str:
    verb = "shoots at" if attack.ranged else _VERBS[attack.kind]
    return f"{game.figures[attack.attacker].name} {verb} {game.figures[attack.target].name}"


@dataclass(frozen=True)
class AttackRoll(_Attacking):
    """A d20 and the bonuses must meet the armour class. A 20 is a critical hit, with no throw to confirm it."""

    tag = "dnd.attack-roll"
    facts: AttackFacts

    def ask(self, game: Skirmish) -> Roll | None:
        strike = Strike(game, self.attack, self.facts)
        if strike.automatic:
            return None
        prompt = f"{_title(game, self.attack)}, AC {strike.ac}"
        return Roll("attack", strike.attacker.side, prompt, die(20, strike.to_hit()), strike.judge)

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        log.result(f"{_title(game, self.attack)}, who is helpless: hit.", "Hit, with no throw")
        return game.push(Conceal(self.attack, self.facts, critical=False))

    def answer(self, game: Skirmish, request: Request, answer: Outcome, log: Log) -> Skirmish:
        strike = Strike(game, self.attack, self.facts)
        verdict, armour = strike.verdict(answer), added(strike.armour())
        against = f"AC {strike.foe.ac}{armour} = {strike.ac}" if armour else f"AC {strike.ac}"
        log.result(
            f"{_title(game, self.attack)}: {worked(answer, strike.to_hit())} against {against}, {verdict}.",
            f"{verdict.capitalize()}, "
            + (
                f"natural {answer.natural}" if answer.natural in (1, 20) else f"{answer.value} to {strike.ac}"
            ),
        )
        return (
            game if verdict == "miss" else game.push(Conceal(self.attack, self.facts, verdict == "critical"))
        )


@dataclass(frozen=True)
class Conceal(_Attacking):
    """A hit on a figure with Conceal counts only if a second d20 meets that number."""

    tag = "dnd.conceal"
    facts: AttackFacts
    critical: bool

    def ask(self, game: Skirmish) -> Roll | None:
        strike = Strike(game, self.attack, self.facts)
        if not strike.conceal:
            return None
        prompt = f"{strike.target.name} has Conceal {strike.conceal}"
        return Roll("conceal", strike.attacker.side, prompt, D20, partial(against_conceal, strike.conceal))

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return game.push(Smite(self.attack, self.facts, self.critical))

    def answer(self, game: Skirmish, request: Request, answer: Outcome, log: Log) -> Skirmish:
        strike = Strike(game, self.attack, self.facts)
        verdict = against_conceal(strike.conceal, answer)
        log.result(
            f"{worked(answer, [])} against Conceal {strike.conceal}, {verdict}.",
            f"{verdict.capitalize()}, {answer.value} to Conceal {strike.conceal}",
        )
        return self.happen(game, log) if verdict == "hit" else game


@dataclass(frozen=True)
class Smite(_Attacking, Decision[Skirmish]):
    """A melee hit on the named kind of foe may take a Smite, if it would not kill anyway."""

    tag = "dnd.smite"
    facts: AttackFacts
    critical: bool

    def menu(self, game: Skirmish) -> Menu:
        strike = Strike(game, self.attack, self.facts)
        attacker, smite, plain = strike.attacker, strike.card.smite, strike.harm(self.critical)
        menu = Menu("smite", attacker.side, f"Smite {strike.target.name}, who has {strike.target.hp} hp?")
        left = smite.uses - attacker.spent.count(SMITE) if smite and attacker.side == attacker.seat else 0
        if (
            smite
            and left > 0
            and not self.attack.ranged
            and strike.foe.is_a(smite.kind)
            and plain < strike.target.hp
        ):
            detail = f"{strike.harm(self.critical, smite=True)} damage; {plural(left, 'use')} left"
            menu.offer(
                Option("yes", "Smite", detail), Hit(self.attack, self.facts, self.critical, smite=True)
            )
        menu.offer(Option("no", "Keep it", f"{plain} damage"), Hit(self.attack, self.facts, self.critical))
        return menu


@dataclass(frozen=True)
class Hit(_Attacking):
    tag = "dnd.hit"
    facts: AttackFacts
    critical: bool
    smite: bool = False

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        strike = Strike(game, self.attack, self.facts)
        attacker, harm = strike.attacker, strike.harm(self.critical, self.smite)
        if self.smite:
            game = game.change(attacker.id, spent=(*attacker.spent, SMITE))
        if strike.cleaves and harm >= strike.target.hp:
            game = game.push(Cleave(attacker.id, self.attack.number))
        return damage.wound(game, strike.target, strike.damage(self.critical, self.smite), attacker.side, log)


@dataclass(frozen=True)
class Cleave(Decision[Skirmish]):
    """Once a turn, a melee kill gives an attack on another enemy, at the same bonus."""

    tag = "dnd.cleave"
    figure: FigureId
    number: Count

    def lapsed(self, game: Skirmish) -> bool:
        return not game.figures[self.figure].able or not game.turn or self.figure in game.turn.cleaved

    def menu(self, game: Skirmish) -> Menu:
        figure = game.figures[self.figure]
        menu = Menu("cleave", figure.side, f"{figure.name} may cleave.")
        if not game.on_board:
            menu.offer(Option("none", "Nobody is in reach"))
        for enemy in in_reach(game, figure):
            attack = Attack(figure.id, enemy.id, "cleave", number=self.number)
            if enemy.seat != figure.side:
                menu.offer(attack_option(game, attack, "Cleave"), Cleaving(attack))
        return menu


@dataclass(frozen=True)
class Cleaving(_Attacking):
    tag = "dnd.cleaving"

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        cleaved = game.turn.cleaved if game.turn else ()
        return game.change_turn(cleaved=(*cleaved, self.attack.attacker)).push(Declare(self.attack))


@dataclass(frozen=True)
class Opportunity(Rule[Skirmish]):
    """An enemy strikes at a figure that breaks contact: any number a round, but each figure only once."""

    tag = "dnd.opportunity"
    enemy: FigureId
    figure: FigureId

    def lapsed(self, game: Skirmish) -> bool:
        enemy, figure = game.figures[self.enemy], game.figures[self.figure]
        if figure.gone or not routes.can_seize(game, enemy, figure):
            return True
        return game.on_board and not board.adjacent(game, enemy, figure)

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        enemy, figure = game.figures[self.enemy], game.figures[self.figure]
        log.say(f"{enemy.name} has an attack of opportunity.")
        game = game.change(enemy.id, opportunities=(*enemy.opportunities, figure.id))
        attack = Attack(enemy.id, figure.id, "opportunity")
        return game.push(OwnFigure(attack) if enemy.seat == figure.seat else Declare(attack))


@dataclass(frozen=True)
class OwnFigure(_Attacking, Decision[Skirmish]):
    """A player may strike their own confused figure, but the points for it go to its controller."""

    tag = "dnd.own-figure"

    def menu(self, game: Skirmish) -> Menu:
        target = game.figures[self.attack.target]
        menu = Menu("own", game.figures[self.attack.attacker].side, f"Strike the confused {target.name}?")
        menu.offer(Option("no", "Let it go"))
        menu.offer(attack_option(game, self.attack, "Strike")._replace(id="yes"), Declare(self.attack))
        return menu


def could_strike(game: Skirmish, figure: Figure) -> list[Figure]:
    return [enemy for enemy in game.enemies(figure) if routes.can_seize(game, enemy, figure)]


@dataclass(frozen=True)
class Provoke(Rule[Skirmish]):
    """At the table, the players say who gets an attack of opportunity."""

    tag = "dnd.provoke"
    figure: FigureId

    def lapsed(self, game: Skirmish) -> bool:
        figure = game.figures[self.figure]
        return figure.gone or not could_strike(game, figure)

    def ask(self, game: Skirmish) -> Selection:
        figure = game.figures[self.figure]
        asked = Checklist("provoke", figure.side, f"Who gets to strike at {figure.name}?")
        return asked.offering((figure_option(enemy), enemy.id) for enemy in could_strike(game, figure))

    def answer(self, game: Skirmish, request: Request, answer: Any, log: Log) -> Skirmish:
        return game.push(*(Opportunity(id, self.figure) for id in sorted(meant(request, answer))))
