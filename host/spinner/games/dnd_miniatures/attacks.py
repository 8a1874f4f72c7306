"""Attacks, from naming the target to the throw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from spinner.dice import Outcome
from spinner.engine import WAY_OUT, Log, Option, Request, Roll, Selection, replace
from spinner.games.common.menus import Checklist, Menu, meant
from spinner.games.common.modifiers import die
from spinner.games.dnd_miniatures import (
    actions,
    activation,
    board,
    command,
    declared,
    hits,
    opportunities,
    table,
    ticks,
)
from spinner.games.dnd_miniatures.attacking import Attacking
from spinner.games.dnd_miniatures.mat import count
from spinner.games.dnd_miniatures.state import Figure, Skirmish, Turn
from spinner.games.dnd_miniatures.strike import Attack, AttackFacts, Strike, board_facts
from spinner.games.dnd_miniatures.wording import added, by_hand, figure_option, worked

_VERBS = {"attack": "attacks", "opportunity": "strikes at", "cleave": "cleaves at", "whirlwind": "whirls at"}


def in_reach(game: Skirmish, figure: Figure) -> list[Figure]:
    """The enemies that it can attack in melee; out of command, only the closest. At the table, any."""
    enemies = game.enemies(figure)
    if not game.on_board:
        return enemies
    near = board.within(game, figure, enemies, count(reach := game.card(figure).reach, reach))
    near = [enemy for enemy in near if board.within_reach(game, figure, enemy)]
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
class Declare(Attacking):
    """Settle what applies to an attack. At the table its throw is open meanwhile, with the ticks beside it.

    `once` has the ticks that are on for this throw alone.
    """

    tag = "dnd.declare"
    charge: bool = False
    once: tuple[str, ...] = ()

    def ask(self, game: Skirmish) -> Request | Sequence[Request] | None:
        return self._declaration(game) if game.on_board else self._open_throw(game)

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        return self._measured(game, AttackFacts(), log)

    def answer(self, game: Skirmish, request: Request, answer: Any, log: Log) -> Skirmish:
        if isinstance(request, Checklist):
            return self._measured(game, AttackFacts.ticked(request, answer), log)
        if isinstance(request, Roll):
            return self._roll(game).answer(game, request, answer, log)
        meaning = meant(request, answer)
        if not isinstance(meaning, ticks.Tick):
            return game.push(*meaning) if isinstance(meaning, tuple) else game.push(meaning)
        if meaning.switch is None:
            return game.push(replace(self, once=ticks.switched(self.once, answer)))
        if answer == "shot":
            return meaning.switch(game).push(Declare(replace(self.attack, ranged=not self.attack.ranged)))
        return meaning.switch(game).push(self)

    def _declaration(self, game: Skirmish) -> Selection | None:
        """On the board only a Smite or the like is left to say."""
        if not (offers := list(declared.ticks(game, self.attack))):
            return None
        side = game.figures[self.attack.attacker].side
        asked = Checklist("declare", side, f"{_title(game, self.attack)}. Declare before the throw:")
        asked.summary = lambda on: Strike(
            game, self.attack, self._board_facts(game, AttackFacts.ticked(asked, on))
        ).summary()
        return asked.offering(offers)

    def _board_facts(self, game: Skirmish, said: AttackFacts) -> AttackFacts:
        return replace(board_facts(game, self.attack, self.charge), smite=said.smite, stun=said.stun)

    def _measured(self, game: Skirmish, said: AttackFacts, log: Log) -> Skirmish:
        for line in by_hand(game, game.figures[self.attack.target]):
            log.say(line)
        return game.push(AttackRoll(self.attack, self._board_facts(game, said)))

    def _roll(self, game: Skirmish) -> "AttackRoll":
        on = list(ticks.attack_ticks(game, self.attack, self.once))
        return AttackRoll(self.attack, ticks.table_facts(game, self.attack, on))

    def _open_throw(self, game: Skirmish) -> Sequence[Request]:
        attack, roll, attacker = self.attack, self._roll(game), game.figures[self.attack.attacker]
        thrown = roll.ask(game)
        prompt = thrown.prompt if thrown else f"{_title(game, attack)}, who is helpless."
        menu = Menu("ticks", attacker.side, prompt, for_anyone=True)
        if not thrown:
            menu.offer(Option("strike", "Strike", "it hits, with no throw", key="1"), roll)
        menu.offering((tick.option, tick) for tick in ticks.attack_ticks(game, attack, self.once))
        if attack.kind == "attack" and game.turn:
            self._offer_others(menu, game, game.turn)
        else:
            menu.offer(Option("off", "No attack", key=WAY_OUT))
        return (thrown, menu) if thrown else (menu,)

    def _offer_others(self, menu: Menu, game: Skirmish, turn: Turn) -> None:
        """What the active figure may do in place of this attack, and the ways on to another figure."""
        attack, attacker = self.attack, game.figures[self.attack.attacker]
        if not attack.number and actions.may_attack(game, turn, not attack.ranged):
            shot = ticks.shot_tick(game, attack)
            menu.offer(shot.option, shot)
        resumed = () if attack.number else (self,)  # A further attack opens again by itself, if it still may.
        provoke = opportunities.Provoke(attacker.id, attack.ranged)
        opportunities.offer_provoke(menu, game, attacker, provoke, *resumed)
        if attack.number:
            menu.offer(Option("off", "No more", key=WAY_OUT), activation.Desist())
            option = figure_option(attacker, "at another target")
            menu.offer(option, (activation.Desist(), activation.Aim()))
        else:
            table.offer_back(menu, game, activation.Desist())
        table.offer_next(menu, game)


def _title(game: Skirmish, attack: Attack) -> str:
    verb = "shoots at" if attack.ranged else _VERBS[attack.kind]
    return f"{game.figures[attack.attacker].name} {verb} {game.figures[attack.target].name}"


@dataclass(frozen=True)
class AttackRoll(Attacking):
    """A d20 and the bonuses must meet the armour class. A 20 is a critical hit, with no throw to confirm it."""

    tag = "dnd.attack-roll"
    facts: AttackFacts

    def ask(self, game: Skirmish) -> Roll | None:
        strike = Strike(game, self.attack, self.facts)
        if strike.automatic:
            return None
        prompt = f"{_title(game, self.attack)}{self._proviso(game)}, AC {strike.ac}"
        return Roll("attack", strike.attacker.side, prompt, die(20, strike.to_hit()), strike.judge)

    def _proviso(self, game: Skirmish) -> str:
        attack = self.attack
        if game.on_board or attack.kind != "attack":
            return ""
        slow = attack.ranged and game.card(game.figures[attack.attacker]).slow_ranged_attack
        return " again" * bool(attack.number) + " (if it has not moved)" * bool(attack.number or slow)

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        log.result(f"{_title(game, self.attack)}, who is helpless: hit.", "Hit, with no throw")
        return self._made(game).push(hits.Conceal(self.attack, self.facts, critical=False))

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
        if verdict == "miss":
            return self._made(game)
        return self._made(game).push(hits.Conceal(self.attack, self.facts, verdict == "critical"))

    def _made(self, game: Skirmish) -> Skirmish:
        """An attack counts only once it is thrown, so until then it can be called off."""
        attack, game = self.attack, declared.spend(game, self.attack, self.facts)
        if attack.kind == "attack":
            game = game.change_turn(attacks=attack.number + 1, shooting=attack.ranged)
        if game.on_board:
            return game
        if self.facts.charge:
            game = game.parted(attack.attacker).change_turn(moves=2)
        if attack.kind == "attack":
            game = replace(
                game.change_turn(target=attack.target), last_attack=(attack.attacker, attack.target)
            )
        in_melee = not attack.ranged and attack.kind != "opportunity"
        return game.engaged(attack.attacker, attack.target) if in_melee else game
