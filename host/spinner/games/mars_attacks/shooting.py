"""Shots, with armour, Freeze and Too Many Late Nights."""

from dataclasses import dataclass
from typing import Any

from spinner.engine import Cell, Log, Option, Request, Step, replace
from spinner.games.common.menus import Checklist, Menu
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.brave import BRAVE_THERE, Attempt, Company, LeapIn, could_be_shielded, targets
from spinner.games.mars_attacks.contest import ARMOUR, WON, Contest, Test, card_bonuses, throws
from spinner.games.mars_attacks.damage import Killed, can_be_rattled, kill_word, rattle, spend_heroics
from spinner.games.mars_attacks.movement import FreeMove, Going, make_move, move_or_stay
from spinner.games.mars_attacks.picking import Prospect, odds_words, some_of
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule
from spinner.games.mars_attacks.victory import Victory

_CLEAR = Option("clear", "Clear view", "the target is wholly visible"), Company(clear=True)


def shoot_stat(game: Battle, who: int) -> int:
    """0 if it cannot shoot. A truck's gun is fired by its best unrattled passenger."""
    profile = game.profile(who)
    if not profile.range:
        return 0
    if profile.shoot:
        return profile.shoot
    gunners = (game.profile(other).shoot for other in game.passengers(who) if not game[other].rattled)
    return min(filter(None, gunners), default=0)


def shooter(game: Battle, who: int, aimed: bool, clear: bool = False, at_vehicle: bool = False) -> Test:
    rules = game.rules
    bonuses = [
        ("aim", rules.aim * aimed),
        ("clear shot", rules.clear_shot * clear),
        ("Anti-Tank", rules.anti_tank * (at_vehicle and game.can(who, "Anti-Tank"))),
    ]
    return throws(game, who, shoot_stat(game, who) or 8, bonuses + card_bonuses(game, who, "shoot"))


def shot_at(game: Battle, target: int, attack: Test, pierces: bool = False) -> "Shot":
    profile = game.profile(target)
    defence = throws(game, target, profile.survive, card_bonuses(game, target, "survive"))
    return Shot(attack, defence, 0 if pierces else profile.armour)


def shot_prospects(game: Battle, who: int, start: Cell, aimed: bool) -> list[Prospect]:
    """The shots open to a model that stands in `start`, or at the table every enemy."""
    if not shoot_stat(game, who):
        return []
    models, freezes = game.models.all, game.can(who, "Freeze")
    seat, seen = models[who].seat, []
    if game.terms.on_board:
        for cell in reach.in_sights(game, who, start):
            clear = reach.clear_view(game, who, start, cell)
            foes = [foe for foe in reach.visible(game, start, cell, clear) if models[foe].seat != seat]
            seen += [(foe, clear) for foe in (foes[:1] if freezes else targets(game, foes))]
    else:
        seen = [
            (foe, False) for foe in game.alike(f for f in game.side(1 - seat) if game[f].aboard == NOBODY)
        ]
    kills: dict[tuple[str, bool], float] = {}
    prospects = []
    for foe, clear in seen:
        if (key := (models[foe].kind, clear)) not in kills:
            kills[key] = Fire(who, foe, aimed, clear).shot(game).chances()[WON]
        prospects.append(Prospect("shoot", foe, kills[key], note=_note(game, who, foe, clear)))
    return prospects


def _note(game: Battle, who: int, foe: int, clear: bool) -> str:
    if not game.terms.on_board:
        return f"over {game.rules.stealth_range} squares only in clear view" * game.can(foe, "Stealth")
    whole_square = ", freezes the whole square" if game.can(who, "Freeze") else ""
    return ("clear shot" if clear else "in cover") + whole_square


@dataclass(frozen=True)
class TakeSight(Attempt):
    """What the shooter sees in the target's square: the board knows, and the table is asked."""

    tag = "mars.take-sight"
    aimed: bool

    def ask(self, game: Battle) -> Request | None:
        if game.terms.on_board:
            return None
        seat, most = game[self.who].seat, game.rules.capacity - 1
        asked = Checklist(
            "facts", seat, f"Shooting {game[self.target].kind}: tick what is true", most=most + 1
        )
        asked.offering([] if game.cards_for(seat, "smoke") else [_CLEAR])
        if not game.can(self.who, "Freeze"):
            asked.offering([BRAVE_THERE] * could_be_shielded(game, self.target))
        elif not game.profile(self.target).vehicle:
            others = (w for w in game.side(1 - seat) + game.side(seat) if w not in (self.who, self.target))
            on_foot = (w for w in others if game[w].aboard == NOBODY and not game.profile(w).vehicle)
            asked.offering((option, Company(others=(who,))) for option, who in some_of(game, on_foot, most))
            asked.prompt = "Freeze: tick a clear view, and each other visible model in the square"

        def summary(ticked: tuple[str, ...]) -> str:
            shot = Fire(self.who, self.target, self.aimed, Company.ticked(asked, ticked).clear).shot(game)
            return odds_words(game, self.target, shot.chances()[WON])

        asked.summary = summary
        return asked if asked.options else None

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        company = Company.ticked(request, answer)
        there = game.side(game[self.target].seat) if company.brave else [self.target, *company.others]
        return self._fire(game, there, company.clear)

    def happen(self, game: Battle, log: Log) -> Battle:
        if not game.terms.on_board:
            return self._fire(game, [self.target], clear=False)
        start, cell = game[self.who].cell, game[self.target].cell
        clear = reach.clear_view(game, self.who, start, cell)
        return self._fire(game, reach.visible(game, start, cell, clear), clear)

    def _fire(self, game: Battle, there: list[int], clear: bool) -> Battle:
        fire = Fire(self.who, self.target, self.aimed, clear)
        if not game.can(self.who, "Freeze"):
            return game.push(LeapIn(fire, tuple(w for w in there if game[w].seat != game[self.who].seat)))
        blasts = (replace(fire, target=target, blast=True) for target in there)
        return game.push(*blasts, Frozen(tuple(there)), Victory())


@dataclass(frozen=True)
class Fire(Attempt):
    tag = "mars.fire"
    aimed: bool
    clear: bool
    blast: bool = False

    def shot(self, game: Battle) -> "Shot":
        attack = shooter(game, self.who, self.aimed, self.clear, game.profile(self.target).vehicle)
        return shot_at(game, self.target, attack, game.can(self.who, "Armour Piercing"))

    def happen(self, game: Battle, log: Log) -> Battle:
        log.say(f"{game[self.who].title} shoots {game[self.target].title}.")
        if game.can(self.who, "Too Many Late Nights"):
            game = game.push(DuckBack(self.who, self.target))
        return game.push(replace(self.shot(game), blast=self.blast))


@dataclass(frozen=True)
class Shot(Contest):
    """Shoot against Survive. Armour adds successes, and a model that it saves is rattled."""

    tag = "mars.shot"
    blast: bool = False

    def verdicts(self, game: Battle) -> tuple[str, str, str, str]:
        target = self.defence.who
        return kill_word(game, target), "rattled" if can_be_rattled(game, target) else "miss", "miss", "miss"

    def prompts(self) -> tuple[str, str]:
        armour = f" with armour +{self.armour}" if self.armour else ""
        verb = "hits" if self.attack.who == NOBODY else "shoots"
        return f"{self.attack.name} {verb} {self.defence.name}", f"{self.defence.name} tests Survive{armour}"

    def settle(self, game: Battle, outcome: int, log: Log) -> Battle:
        target = self.defence.who
        if outcome == WON:
            return game.push(Killed(target, blast=self.blast))
        if outcome == ARMOUR and can_be_rattled(game, target):
            return rattle(game, [target], f"as armour (+{self.armour}) stops the shot", log)
        by_armour = f": its armour adds {self.armour}" if outcome == ARMOUR else ""
        log.result(f"{game[target].title} is unharmed{by_armour}.")
        return game


@dataclass(frozen=True)
class Frozen(Step[Battle]):
    """Those who survive a freeze ray count as activated."""

    tag = "mars.frozen"
    models: tuple[ModelId, ...]

    def run(self, game: Battle, log: Log) -> Battle:
        frozen = [who for who in self.models if not game[who].fate and not game[who].acted]
        if frozen:
            log.result(f"Frozen for this round: {', '.join(game[who].title for who in frozen)}.")
        return game.change_all(frozen, acted=True)


@dataclass(frozen=True)
class DuckBack(ModelRule, Decision[Battle]):
    """Too Many Late Nights: after a shot that fails to kill, a point of Heroics buys a move, now or never."""

    tag = "mars.duck-back"
    target: ModelId

    def lapsed(self, game: Battle) -> bool:
        return super().lapsed(game) or not game[self.who].heroics or bool(game[self.target].fate)

    def menu(self, game: Battle) -> Menu:
        model, how = game[self.who], "Pick a square" if game.terms.on_board else "1 square"
        prompt = f"Duck {model.kind} back? {how}, for 1 of {model.heroics} Heroics"
        return move_or_stay(game, self.who, 1, Menu("duck", model.seat, prompt), "keep the point")

    def decide(self, game: Battle, going: Going | None, log: Log) -> Battle:
        if going is None:
            return game
        game = spend_heroics(game, self.who, "on Too Many Late Nights", log)
        return make_move(game, self.who, going, FreeMove(self.who, 1, "Duck back"), log)
