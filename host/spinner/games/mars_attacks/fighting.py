"""Fights, and breaking away from one."""

from dataclasses import dataclass

from spinner.engine import Cell, Log, replace
from spinner.games.common.menus import Menu
from spinner.games.common.names import brief
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.brave import Attempt, launch, targets
from spinner.games.mars_attacks.contest import LOST, WON, Contest, Test, card_bonuses, throws
from spinner.games.mars_attacks.damage import Killed, kill_word
from spinner.games.mars_attacks.nerve import rattle
from spinner.games.mars_attacks.picking import Aim, Prospect, attack_menu, fight_id, in_order, one_of
from spinner.games.mars_attacks.post import Post, post_of
from spinner.games.mars_attacks.state import Battle, ModelId, ModelRule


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


def fight_targets(game: Battle, who: int, post: Post) -> list[int]:
    """Whom a model at this post may fight."""
    if not (cells := reach.within_arms_reach(game, who, post)) or not fights_back(game, who):
        return []
    seat = game[who].seat
    return [
        foe
        for cell in cells
        for foe in targets(game, [w for w in game.exposed(cell) if game[w].seat != seat])
    ]


def fight_prospects(game: Battle, who: int, start: Cell, moved_in: bool) -> list[Prospect]:
    prospects = []
    for foe in fight_targets(game, who, post_of(game, who, start)):
        friends = has_friend(game, who, start), has_friend(game, foe, game[foe].cell)
        chances = Attack(who, foe, moved_in, *friends).contest(game).chances()
        prospects.append(Prospect("fight", foe, chances[WON], chances[LOST] * fights_back(game, foe)))
    return prospects


@dataclass(frozen=True)
class MoveIn(ModelRule, Decision[Battle]):
    """To enter an enemy's square is to fight."""

    tag = "mars.move-in"
    moved_in: bool = True

    def menu(self, game: Battle) -> Menu:
        who, model = self.who, game[self.who]
        return attack_menu(
            "foe",
            model.seat,
            f"Whom does {model.title} fight?",
            [*map(fight_id, fight_targets(game, who, post_of(game, who)))],
            lambda: in_order(game, fight_prospects(game, who, model.cell, self.moved_in)),
        )

    def decide(self, game: Battle, attack: Aim, log: Log) -> Battle:
        return game.push(SquareUp(self.who, attack.target, self.moved_in))


@dataclass(frozen=True)
class SquareUp(Attempt):
    """On the board: who else is in the square."""

    tag = "mars.square-up"
    moved_in: bool

    def happen(self, game: Battle, log: Log) -> Battle:
        friends = (has_friend(game, who, game[who].cell) for who in (self.who, self.target))
        there = [who for who in game.at(game[self.target].cell) if game[who].seat != game[self.who].seat]
        return launch(game, Attack(self.who, self.target, self.moved_in, *friends), there, log)


@dataclass(frozen=True)
class Attack(Attempt):
    tag = "mars.attack"
    moved_in: bool
    friend: bool
    their_friend: bool

    def contest(self, game: Battle) -> "Fight":
        attack = fighter(game, self.who, self.target, self.friend, self.moved_in)
        return Fight(attack, fighter(game, self.target, self.who, self.their_friend), there=self.there)

    def announce(self, game: Battle, log: Log) -> Battle:
        log.say(f"{game[self.who].title} fights {game[self.target].title}.")
        pair = self.who, self.target
        if game.terms.on_board or any(game.profile(who).vehicle for who in pair):
            return game
        others = (each for each in game.fights() if set(each) != set(pair))
        return replace(game, locked=(*others, pair))


@dataclass(frozen=True)
class Fight(Contest):
    """The winner kills the loser, if it fights at all. Smite rattles whoever is left standing."""

    tag = "mars.fight"

    def at_risk(self) -> tuple[int, ...]:
        return self.attack.who, self.defence.who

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
            if _smites(game, smiter, foe) and not (dies and foe == loser and not game[foe].heroics):
                game = rattle(game, [foe], "by Smite", log)
        return game.push(Killed(loser, True, there=self.there, nerve=self.nerve)) if dies else game


def _smites(game: Battle, who: int, foe: int) -> bool:
    """Only a model that throws Fight smites, and two with Smite cancel out."""
    return game.can(who, "Smite") and fights_back(game, who) and not game.can(foe, "Smite")


@dataclass(frozen=True)
class Disengage(Decision[Battle]):
    """A model leaves an enemy's square, and the best fighter there strikes at it."""

    tag = "mars.disengage"
    who: ModelId

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        partners = [sum(pair) - self.who for pair in game.fights() if self.who in pair]
        known = game.foes_with(self.who) or partners
        foes = known if known or game.terms.on_board else game.on_foot(1 - model.seat)
        able = [foe for foe in foes if fights_back(game, foe) and not game.profile(foe).vehicle]
        if known:
            able = sorted(able, key=lambda foe: game.profile(foe).fight or 0)[:1]
        prompt = f"{model.title} breaks away. Who is the best unrattled fighter there?"
        return Menu("pursuer", 1 - model.seat, prompt, for_anyone=True).offering(one_of(game, able))

    def happen(self, game: Battle, log: Log) -> Battle:
        if not (game.terms.on_board or self.menu(game).options):
            log.say(f"{game[self.who].name} breaks away, and nobody there can strike at it.")
        return super().happen(game, log).unlock(self.who)

    def decide(self, game: Battle, foe: int, log: Log) -> Battle:
        log.say(f"{game[self.who].title} breaks away from {game[foe].name}.")
        game = game.unlock(self.who)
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
            return game.push(Killed(self.defence.who, in_fight=True, nerve=self.nerve))
        log.result(f"{self.defence.name} gets away.")
        return game
