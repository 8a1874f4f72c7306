"""A shot, from the choice of target to the hit. The to-hit number is a house rule; the modifiers are Unit HQ's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from spinner.dice import Outcome
from spinner.engine import Draw, Log, Option, Request, Roll, replace
from spinner.games.common.menus import Menu, Offer
from spinner.games.common.modifiers import Modifier, die
from spinner.games.common.rules import Decision
from spinner.games.invasion_earth.buildings import (
    FULL_COVER,
    POINT_BLANK,
    SHORT_PLACES,
    Line,
    lines_of_fire,
    why_blocked,
)
from spinner.games.invasion_earth.damage import Blast, Damage, wounding, wounds_on
from spinner.games.invasion_earth.leadership import leadership, led
from spinner.games.invasion_earth.state import (
    Action,
    Battle,
    FigureId,
    Paragraph,
    Part,
    WeaponName,
    figure_offer,
)
from spinner.games.invasion_earth.stats import Weapon
from spinner.games.invasion_earth.wording import faces, rolled, sums, whose

MOVING = HASTY = TARGET_SNEAKING = -1


@dataclass(frozen=True)
class Shot:
    shooter: FigureId
    target: FigureId
    moving: bool
    overwatch: bool = False

    def why_not(self, game: Battle, weapon: Weapon) -> str:
        target = game[self.target]
        if not (target.wounds and game[self.shooter].wounds):
            return "a casualty"
        if game.touching(self.shooter):
            return "no firing in base contact"
        if target.hidden and not game.rules.fire_at_hidden:
            return f"it is hidden ({whose(game.rules.origin)})"
        if weapon.heavy and self.moving:
            return f"too heavy to fire on the move ({whose(weapon.origin)})"
        if wounds_on(game, weapon, self.target) > 6:
            return f"its armour is too thick ({whose(game.rules.origin)})"
        return why_blocked(game[self.shooter], target, weapon)

    def weapons(self, game: Battle) -> list[Weapon]:
        return [weapon for weapon in game.arms(self.shooter) if not self.why_not(game, weapon)]

    def refusal(self, game: Battle) -> str:
        """Why no weapon can take this shot, or an empty string if one can."""
        reasons = [self.why_not(game, weapon) for weapon in game.arms(self.shooter)] or ["no ranged attack"]
        return reasons[0] if all(reasons) else ""

    def modifiers(self, game: Battle, cover: int) -> list[Modifier]:
        target = game[self.target]
        every = [
            ("overwatch", HASTY * self.overwatch),
            ("moving", MOVING * self.moving),
            ("target sneaking", TARGET_SNEAKING * target.sneaking),
            ("target hidden", game.rules.hidden_modifier * target.hidden),
            ("full cover" if cover == FULL_COVER else "partial cover", cover),
        ]
        return every if self.overwatch else [*every, *led(game, self.shooter)]

    def hits(self, game: Battle, outcome: Outcome) -> bool:
        if outcome.natural <= game.rules.sure_miss:
            return False
        return outcome.natural >= game.rules.sure_hit or outcome.value >= game.stats(self.shooter).to_hit

    def hits_on(self, game: Battle, cover: int) -> str:
        return faces(die(6, self.modifiers(game, cover)), partial(self.hits, game))

    def working(self, game: Battle, weapon: Weapon, cover: int) -> list[str]:
        stats, needs = game.stats(self.shooter), wounds_on(game, weapon, self.target)
        return [
            f"{game[self.shooter].name} needs {stats.to_hit} ({whose(stats.origin)}): "
            + sums(self.modifiers(game, cover)),
            f"A hit {wounding(needs)} ({whose(game.rules.origin)})",
        ]


def friends_at_risk(game: Battle, target: int, weapon: Weapon) -> list[int]:
    """The shooter's friends in the target's fight, but for those immune to their own side's weapon."""
    return [friend for friend in game.touching(target) if weapon.name not in game.stats(friend).immune]


@dataclass(frozen=True)
class ChooseTarget(Part, Decision[Battle]):
    """A figure that stood still and finds no shot has not yet acted, and goes on with `otherwise`."""

    tag = "invasion.target"
    ruled_out: tuple[FigureId, ...] = ()
    otherwise: Paragraph | None = None

    def shot(self, game: Battle, target: int) -> Shot:
        return Shot(self.who, target, moving=game[self.who].action is Action.MOVE_AND_FIRE)

    def menu(self, game: Battle) -> Menu:
        menu = Menu("target", game.side, f"{game[self.who].name} fires at which enemy?")
        for enemy in game.enemies(self.who):
            shot = self.shot(game, enemy)
            reason = "no shot at it" if enemy in self.ruled_out else shot.refusal(game)
            option, _ = figure_offer(game, enemy, reason or self._detail(game, shot))
            if reason:
                menu.bar(option.id, option.label, reason)
            else:
                menu.offer(option, shot)
        if self.ruled_out or game[self.who].action is Action.MOVE_AND_FIRE or not menu.options:
            menu.offer(Option("hold", "Do something else" if self.otherwise else "Hold fire"), None)
        return menu

    def _detail(self, game: Battle, shot: Shot) -> str:
        target, weapon = game[shot.target], shot.weapons(game)[0]
        if friends := friends_at_risk(game, shot.target, weapon):
            return f"a miss may hit {game.called(friends)}"
        if friends := game.touching(shot.target):
            return f"{game.called(friends)} cannot be hurt"
        words = [
            f"{weapon.name} only" * (weapon != game.arms(self.who)[0]),
            "sneaking" * target.sneaking,
            SHORT_PLACES[target.place],
            wounding(wounds_on(game, weapon, shot.target)),
        ]
        return ", ".join(filter(None, words))

    def decide(self, game: Battle, shot: Shot | None, log: Log) -> Battle:
        if shot is None:
            log.say(f"{game[self.who].name} does not fire.")
            return game.push(self.otherwise) if self.otherwise else game
        again = replace(self, ruled_out=(*self.ruled_out, shot.target))
        return game.push(LineOfFire(shot, otherwise=again))


@dataclass(frozen=True)
class LineOfFire(Paragraph, Decision[Battle]):
    """The one question of a shot. The weapon and the leader are taken as likely, and can be changed from it."""

    tag = "invasion.line-of-fire"
    shot: Shot
    weapon: str = ""
    otherwise: ChooseTarget | None = None

    def _weapon(self, game: Battle) -> Weapon:
        usable = self.shot.weapons(game)
        return next((weapon for weapon in usable if weapon.name == self.weapon), usable[0])

    def menu(self, game: Battle) -> Menu:
        shot, target = self.shot, game[self.shot.target]
        menu = Menu("line", game[shot.shooter].seat, f"Line of fire to {target.name}?")
        if not shot.refusal(game):
            weapon = self._weapon(game)
            menu.prompt += f' {weapon.name}, {weapon.range}"'
            for line in lines_of_fire(game[shot.shooter], target, weapon):
                menu.offer(Option(line.id, line.label, f"hits on {shot.hits_on(game, line.cover)}"), line)
                if line.id == target.line:
                    menu.default = line.id
            menu.offering(self._changes(game, weapon))
        menu.offer(Option("none", "No shot", "out of sight or range"), None)
        return menu

    def _changes(self, game: Battle, weapon: Weapon) -> Iterator[Offer]:
        """Each other weapon, and whether the shooter is led."""
        shot, reach = self.shot, game.rules.command_range
        for index, other in enumerate(shot.weapons(game)):
            if other != weapon:
                detail = f'{other.range}", {wounding(wounds_on(game, other, shot.target))}'
                yield Option(f"w{index}", f"Use the {other.name}", detail), other
        if not shot.overwatch and (bonus := leadership(game, shot.shooter)):
            if game[shot.shooter].led:
                yield Option("leader", "Drop leadership", f'if none is within {reach}"'), False
            else:
                yield Option("leader", "Add leadership", f'{bonus:+} if within {reach}"'), True

    def working(self, game: Battle) -> Sequence[str]:
        return self.shot.working(game, self._weapon(game), 0)

    def decide(self, game: Battle, picked: Line | Weapon | bool | None, log: Log) -> Battle:
        shot = self.shot
        match picked:
            case Line(id, _, cover):
                to_hit = ToHit(shot, self._weapon(game).name, cover)
                return (game if picked == POINT_BLANK else game.change(shot.target, line=id)).push(to_hit)
            case Weapon(name):
                return game.push(replace(self, weapon=name))
            case bool(is_led):
                return game.change(shot.shooter, led=is_led).push(self)
        why = f": {reason}" if (reason := shot.refusal(game)) else ""
        log.say(f"{game[shot.shooter].name} has no shot at {game[shot.target].name}{why}.")
        return game.push(self.otherwise) if self.otherwise else game


@dataclass(frozen=True)
class ToHit(Paragraph):
    tag = "invasion.to-hit"
    shot: Shot
    weapon: WeaponName
    cover: int

    def lapsed(self, game: Battle) -> bool:
        return bool(self.shot.why_not(game, game.weapons[self.weapon]))

    def ask(self, game: Battle) -> Request:
        shot = self.shot
        prompt = f"{game[shot.shooter].name} fires at {game[shot.target].name}"
        throw = die(6, shot.modifiers(game, self.cover))
        return Roll("to-hit", game[shot.shooter].seat, prompt, throw, partial(self.judge, game))

    def judge(self, game: Battle, outcome: Outcome) -> str:
        if self.shot.hits(game, outcome):
            return "hit"
        at_risk = friends_at_risk(game, self.shot.target, game.weapons[self.weapon])
        return "hits friend" if at_risk and outcome.natural <= game.rules.stray else "miss"

    def working(self, game: Battle) -> Sequence[str]:
        return self.shot.working(game, game.weapons[self.weapon], self.cover)

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        shot, weapon, verdict = self.shot, game.weapons[self.weapon], self.judge(game, answer)
        shooter, stats = game[shot.shooter], game.stats(shot.shooter)
        log.result(
            f"{shooter.name}'s {weapon.name} at {game[shot.target].name}: "
            f"{rolled(answer, shot.modifiers(game, self.cover))}, "
            f"needing {stats.to_hit} ({whose(stats.origin)}): {verdict}.",
            f"{verdict.capitalize()}, {answer.value} to {stats.to_hit}",
        )
        if shooter.hidden:
            log.say(f"{shooter.name} is no longer hidden.")
        spent = (*shooter.spent, weapon.name) if weapon.uses else shooter.spent
        game = game.change(shot.shooter, overwatch=False, hidden=False, spent=spent)
        if verdict == "hit":
            return game.push(Blast(shot.shooter, shot.target, weapon.name))
        if verdict == "hits friend":
            return game.push(Stray(tuple(friends_at_risk(game, shot.target, weapon)), weapon.name))
        if immune := [who for who in game.touching(shot.target) if weapon.name in game.stats(who).immune]:
            log.say(f"Immune to their own side's {weapon.name}: {game.called(immune)}.")
        return game


@dataclass(frozen=True)
class Stray(Paragraph):
    """House rule: a bad miss into a fight hits one of the friends in it."""

    tag = "invasion.stray"
    friends: tuple[FigureId, ...]
    weapon: WeaponName

    def ask(self, game: Battle) -> Request:
        return Draw("stray", game[self.friends[0]].seat, "Who is hit?", (1,) * len(self.friends))

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        friend = self.friends[answer]
        log.say(f"The shot strays into {game[friend].name} ({whose(game.rules.origin)}).")
        return game.push(Damage(friend, wounds_on(game, game.weapons[self.weapon], friend), request.seat))
