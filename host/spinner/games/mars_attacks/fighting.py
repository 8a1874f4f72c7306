"""Fights, and breaking away from one."""

from dataclasses import dataclass
from typing import Any

from spinner.engine import Cell, Log, Option, Request
from spinner.games.common.menus import Checklist, Menu
from spinner.games.common.names import brief
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.brave import BRAVE_THERE, Attempt, Company, LeapIn, could_be_shielded, targets
from spinner.games.mars_attacks.contest import LOST, WON, Contest, Test, card_bonuses, throws
from spinner.games.mars_attacks.damage import Killed, kill_word, rattle
from spinner.games.mars_attacks.picking import Prospect, in_order, odds_words, one_of
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule

_FRIEND = (
    Option("friend", "The attacker has a friend there", "in the square of the fight"),
    Company(friend=True),
)
_THEIR_FRIEND = (
    Option("their-friend", "The target has a friend there", "in the square of the fight"),
    Company(their_friend=True),
)


def fights_back(game: Battle, who: int) -> bool:
    return bool(game.profile(who).fight) and not game[who].rattled


def fighter(game: Battle, who: int, foe: int, friend: bool, moved_in: bool = False) -> Test:
    """A model that is rattled or has no Fight throws Survive."""
    profile, rules = game.profile(who), game.rules
    bonuses = [("moved in", rules.moving_in * moved_in), ("friend", rules.friend * friend)]
    if not (profile.fight and fights_back(game, who)):
        return throws(game, who, profile.survive, bonuses)
    if "Claw" in profile.abilities:
        bonuses += [("claw", rules.claw), ("Anti-Tank", rules.anti_tank * game.profile(foe).vehicle)]
    return throws(game, who, profile.fight, bonuses + card_bonuses(game, who, "fight"))


def has_friend(game: Battle, who: int, cell: Cell) -> bool:
    return any(other != who and game[other].seat == game[who].seat for other in game.exposed(cell))


def fight_prospects(game: Battle, who: int, start: Cell, moved_in: bool) -> list[Prospect]:
    """The fights open to a model that stands in `start`, or at the table every enemy."""
    if not fights_back(game, who):
        return []
    if game.terms.on_board:
        squares: dict[Cell, list[int]] = {}
        for foe in reach.within_arms_reach(game, who, start):
            squares.setdefault(game[foe].cell, []).append(foe)
        foes = [foe for there in squares.values() for foe in targets(game, there)]
    else:
        foes = list(game.alike(foe for foe in game.side(1 - game[who].seat) if game[foe].aboard == NOBODY))
    prospects = []
    for foe in foes:
        friends = has_friend(game, who, start), has_friend(game, foe, game[foe].cell)
        chances = Attack(who, foe, moved_in, *friends).fight(game).chances()
        prospects.append(Prospect("fight", foe, chances[WON], chances[LOST] * fights_back(game, foe)))
    return prospects


@dataclass(frozen=True)
class MoveIn(ModelRule, Decision[Battle]):
    """To enter an enemy's square is to fight."""

    tag = "mars.move-in"
    moved_in: bool = True

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        offers = in_order(game, fight_prospects(game, self.who, model.cell, self.moved_in))
        return Menu("foe", model.seat, f"Whom does {model.title} fight?").offering(offers)

    def decide(self, game: Battle, prospect: Prospect, log: Log) -> Battle:
        return game.push(SquareUp(self.who, prospect.target, self.moved_in))


@dataclass(frozen=True)
class SquareUp(Attempt):
    """Who else is in the square: the board knows, and the table is asked."""

    tag = "mars.square-up"
    moved_in: bool

    def ask(self, game: Battle) -> Request | None:
        if game.terms.on_board:
            return None
        asked = Checklist(
            "facts", game[self.who].seat, f"Fighting {game[self.target].kind}: tick what is true"
        )
        asked.offering([_FRIEND] * (not game.profile(self.who).vehicle))
        asked.offering([_THEIR_FRIEND] * (not game.profile(self.target).vehicle))
        asked.offering([BRAVE_THERE] * could_be_shielded(game, self.target))

        def summary(ticked: tuple[str, ...]) -> str:
            chances = self._attack(Company.ticked(asked, ticked)).fight(game).chances()
            return odds_words(game, self.target, chances[WON], chances[LOST] * fights_back(game, self.target))

        asked.summary = summary
        return asked if asked.options else None

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        company = Company.ticked(request, answer)
        there = game.side(game[self.target].seat) if company.brave else ()
        return game.push(LeapIn(self._attack(company), tuple(there)))

    def happen(self, game: Battle, log: Log) -> Battle:
        friends = (has_friend(game, who, game[who].cell) for who in (self.who, self.target))
        there = (who for who in game.at(game[self.target].cell) if game[who].seat != game[self.who].seat)
        return game.push(LeapIn(Attack(self.who, self.target, self.moved_in, *friends), tuple(there)))

    def _attack(self, company: Company) -> "Attack":
        return Attack(self.who, self.target, self.moved_in, company.friend, company.their_friend)


@dataclass(frozen=True)
class Attack(Attempt):
    tag = "mars.attack"
    moved_in: bool
    friend: bool
    their_friend: bool

    def fight(self, game: Battle) -> "Fight":
        attack = fighter(game, self.who, self.target, self.friend, self.moved_in)
        return Fight(attack, fighter(game, self.target, self.who, self.their_friend))

    def happen(self, game: Battle, log: Log) -> Battle:
        log.say(f"{game[self.who].title} fights {game[self.target].title}.")
        return game.push(self.fight(game))


@dataclass(frozen=True)
class Fight(Contest):
    """The winner kills the loser, if it fights at all. Smite rattles whoever is left standing."""

    tag = "mars.fight"

    def verdicts(self, game: Battle) -> tuple[str, str, str, str]:
        falls = [
            f"{test.name} {'spends Heroics' if game[test.who].heroics else 'dies'}"
            if fights_back(game, other.who)
            else "no harm"
            for test, other in ((self.defence, self.attack), (self.attack, self.defence))
        ]
        return falls[0], falls[0], "no harm", falls[1]

    def headline(self, game: Battle, outcome: int) -> str:
        if self.verdicts(game)[outcome] == "no harm":
            return "No harm"
        loser = self.defence if outcome == WON else self.attack
        return f"{brief(loser.name)} {'is hit' if game[loser.who].heroics else 'dies'}"

    def prompts(self) -> tuple[str, str]:
        return f"{self.attack.name} fights {self.defence.name}", f"{self.defence.name} defends"

    def settle(self, game: Battle, outcome: int, log: Log) -> Battle:
        pair = self.attack.who, self.defence.who
        winner, loser = pair if outcome == WON else pair[::-1]
        dies = outcome in (WON, LOST) and fights_back(game, winner)
        if not dies:
            log.result("Neither is harmed.")
        for smiter, foe in (pair, pair[::-1]):
            if game.can(smiter, "Smite") and not (dies and foe == loser and not game[foe].heroics):
                game = rattle(game, [foe], "by Smite", log)
        return game.push(Killed(loser, in_fight=True)) if dies else game


@dataclass(frozen=True)
class Disengage(Decision[Battle]):
    """A model leaves an enemy's square, and the best fighter there strikes at it."""

    tag = "mars.disengage"
    who: ModelId

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        foes = game.foes_with(self.who) if game.terms.on_board else game.side(1 - model.seat)
        able = [foe for foe in foes if fights_back(game, foe) and not game.profile(foe).vehicle]
        if game.terms.on_board:
            able = sorted(able, key=lambda foe: game.profile(foe).fight or 0)[:1]
        prompt = f"{model.title} breaks away. Who is the best unrattled fighter there?"
        return Menu("pursuer", 1 - model.seat, prompt).offering(one_of(game, able))

    def decide(self, game: Battle, foe: int, log: Log) -> Battle:
        log.say(f"{game[self.who].title} breaks away from {game[foe].kind}.")
        survive = throws(game, self.who, game.profile(self.who).survive)
        return game.push(BreakAway(fighter(game, foe, self.who, friend=False), survive))


@dataclass(frozen=True)
class BreakAway(Contest):
    """Survive against the enemy's Fight. Only the model that leaves can be harmed."""

    tag = "mars.break-away"

    def verdicts(self, game: Battle) -> tuple[str, str, str, str]:
        caught = kill_word(game, self.defence.who)
        return caught, caught, "gets away", "gets away"

    def prompts(self) -> tuple[str, str]:
        return f"{self.attack.name} strikes at {self.defence.name}", f"{self.defence.name} breaks away"

    def settle(self, game: Battle, outcome: int, log: Log) -> Battle:
        if outcome == WON:
            return game.push(Killed(self.defence.who, in_fight=True))
        log.result(f"{self.defence.name} gets away.")
        return game
