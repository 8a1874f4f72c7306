"""One model's activation: its two actions, the Heroic extra at either end, and Follow Me!"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from spinner.engine import Choice, Log, Option, Request, Selection, Step, plural, replace
from spinner.games.common.consistency import between
from spinner.games.common.grid import kings_distance
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.board import name_of
from spinner.games.mars_attacks.covering import CoveringFire, can_cover
from spinner.games.mars_attacks.damage import spend_heroics
from spinner.games.mars_attacks.fighting import MoveIn, SquareUp, fight_prospects, fights_back
from spinner.games.mars_attacks.movement import make_move, move_options, why_not
from spinner.games.mars_attacks.picking import (
    Decision,
    Prospect,
    in_order,
    odds_words,
    one_of,
    promise,
    some_of,
    subject,
)
from spinner.games.mars_attacks.shooting import TakeSight, shoot_stat, shot_prospects
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId
from spinner.games.mars_attacks.walls import PickWall, can_demolish

FOLLOWERS, EARSHOT = 4, 2
"""Follow Me!: how many models, and within how many squares."""

FIRING_POSITION = "firing-position"
_HOLD = Option("hold", "Hold")
_BEST_ATTACKS = 3
"""How many attacks are listed above the other orders."""


def attack_prospects(game: Battle, who: int, *, aimed: bool = False, moved: bool = False) -> list[Prospect]:
    """On the board. A model with an enemy in its square cannot shoot, and a passenger cannot fight."""
    model = game[who]
    fights = fight_prospects(game, who, model.cell, moved) if model.aboard == NOBODY else []
    return fights if game.foes_with(who) else shot_prospects(game, who, model.cell, aimed) + fights


def _attack_options(game: Battle, who: int, aimed: bool) -> list[Option]:
    """At the table the kind of attack comes first, and its target after."""
    if game.terms.on_board:
        return in_order(game, attack_prospects(game, who, aimed=aimed))
    options = []
    if shoot_stat(game, who):
        options.append(Option("shoot", "Aim and shoot" if aimed else "Shoot", _range(game, who)))
    if fights_back(game, who) and game[who].aboard == NOBODY:
        options.append(
            Option("fight", "Fight where it stands", "an enemy in its square, or a vehicle next to it")
        )
    return options


def _range(game: Battle, who: int) -> str:
    least, most = game.profile(who).least_range, reach.longest_shot(game, who)
    return f"range {f'{least}-' if least else ''}{most}"


def _attack(who: int, option: Option, *, aimed: bool = False, moved: bool = False) -> Step[Battle] | None:
    """The step for an option that is an attack."""
    verb, _, target = option.id.partition("-")
    if verb == "shoot":
        return TakeSight(who, int(target), aimed) if target else PickTarget(who, aimed)
    if verb == "fight":
        return SquareUp(who, int(target), moved) if target else MoveIn(who, moved)
    return None


def _advance(game: Battle, who: int, moves: list[Option]) -> list[Option]:
    """The likeliest move, so that a marching model takes one key."""
    start, goal = game[who].cell, reach.goal(game, who)
    nearness = reach.nearness(game, who, goal)
    best = min((move for move in moves if not move.listed), key=lambda m: nearness(m.area[-1]), default=None)
    if not best or nearness(best.area[-1]) >= nearness(start):
        return []
    detail = f"{plural(len(best.area), 'square')} towards {name_of(goal)}"
    return [Option("advance", f"Advance to {best.id}", detail, best.cell, best.area)]


def _firing_position(game: Battle, who: int, moves: list[Option]) -> list[Option]:
    """The short move that opens the best shot, since the mat does not show lines of sight."""
    short = reach.speed(game, who, 1)
    shots = [
        (shot, move)
        for move in moves
        if not move.listed and len(move.area) <= short
        for shot in shot_prospects(game, who, move.area[-1], aimed=False)
    ]
    if not shots:
        return []
    shot, move = max(shots, key=lambda pair: promise(game, pair[0]))
    detail = f"{odds_words(game, shot.target, shot.kill)} on {game[shot.target].title}"
    return [Option(FIRING_POSITION, f"To {move.id} for a shot", detail, move.cell, move.area)]


def _listed(fleeing: bool, attacks: list[Option], orders: list[Option], moves: list[Option]) -> list[Option]:
    """On the board, the likeliest first. For a model that scores by leaving, that is the way out."""
    options = attacks[:_BEST_ATTACKS] + orders + attacks[_BEST_ATTACKS:] + moves
    if fleeing:
        options.sort(key=lambda option: (not option.id.startswith("exit"), option.id != "advance"))
    return options


def _extra(game: Battle, who: int, label: str) -> list[Option]:
    model = game[who]
    detail = f"move 1, shoot or fight; costs 1 of {model.heroics} Heroics"
    return [Option("heroics", label, detail)] if model.heroics and not (game.pushed or model.rattled) else []


def _take_extra(game: Battle, who: int, then: Step[Battle], log: Log) -> Battle:
    return replace(spend_heroics(game, who, "on an extra action", log), pushed=True).push(Extra(who), then)


@dataclass(frozen=True)
class Activate(Step[Battle]):
    tag = "mars.activate"
    who: ModelId

    def run(self, game: Battle, log: Log) -> Battle:
        game = replace(game.change(self.who, acted=True), active=self.who, pushed=False)
        return game.push(Recover(self.who), Finish(self.who))


@dataclass(frozen=True)
class Recover(Step[Battle]):
    """A rattled model spends the first of its two actions to recover, even if its Heroic extra rattled it."""

    tag = "mars.recover"
    who: ModelId

    def run(self, game: Battle, log: Log) -> Battle:
        if not game[self.who].rattled:
            return game.push(Act(self.who, 2))
        log.say(f"{game[self.who].title} spends an action to recover.")
        return game.change(self.who, rattled=False).push(Act(self.who, 1))


@dataclass(frozen=True)
class Act(Decision):
    """Move twice, move and shoot, or aim and shoot. In an enemy's square: fight, or break away."""

    tag = "mars.act"
    who: ModelId
    actions: Annotated[int, between(1, 2)]

    def choice(self, game: Battle) -> Choice | None:
        who, model, whole = self.who, game[self.who], self.actions == 2
        if model.fate:
            return None
        squares = reach.speed(game, who, self.actions)
        attacks, moves = _attack_options(game, who, aimed=whole), move_options(game, who, squares)
        engaged = bool(game.foes_with(who))
        orders = [] if engaged and attacks else self._orders(game, moves)
        if game.terms.on_board and whole and not (attacks or engaged):
            orders = _firing_position(game, who, moves) + orders
        orders += _extra(game, who, "Heroics first") if whole else []
        if game.terms.on_board:
            options = _listed(reach.fleeing(game, who), attacks, orders, moves)
        else:
            options = attacks[:1] + self._step(game) + moves[:2] + attacks[1:] + orders + moves[2:]
        prompt = f"{model.title}: {self._hint(game, engaged, bool(attacks))}"
        return Choice("act", model.seat, prompt, options, why_not=partial(why_not, game, who, squares))

    def _hint(self, game: Battle, engaged: bool, has_target: bool) -> str:
        if not game.terms.on_board:
            return "what does it do?" if self.actions == 2 else "it has recovered, and has one action left"
        if engaged:
            return "fight, or pick a square to break away to"
        one, two = (reach.speed(game, self.who, actions) for actions in (1, 2))
        if self.actions == 1:
            return f"recovered; {'attack, or ' * has_target}move {one} on the mat"
        if not shoot_stat(game, self.who):
            return f"move up to {two} on the mat"
        if not has_target:
            return f"no target. Move {two}, or {one} and shoot"
        return f"aim and shoot, move {one} and shoot, or move {two}"

    def _step(self, game: Battle) -> list[Option]:
        label = f"Move {reach.speed(game, self.who, 1)} and shoot"
        able = self.actions == 2 and shoot_stat(game, self.who)
        return [Option("step", label, _range(game, self.who))] if able else []

    def _orders(self, game: Battle, moves: list[Option]) -> list[Option]:
        orders = []
        if can_cover(game, self.who):
            orders.append(Option("cover", "Covering Fire", "rattle the soldiers in up to 3 linked squares"))
        if game.terms.on_board:
            orders += _advance(game, self.who, moves)
        orders.append(_HOLD)
        return orders + [Option("wall", "Shoot a wall")] * can_demolish(game, self.who)

    def decide(self, game: Battle, option: Option, log: Log) -> Battle:
        who, whole = self.who, self.actions == 2
        if option.id == "hold":
            log.say(f"{game[who].title} holds.")
            return game
        if option.id == "heroics":
            return _take_extra(game, who, Recover(who), log)
        others = {"cover": CoveringFire(who), "wall": PickWall(who, whole)}
        if step := others.get(option.id) or _attack(who, option, aimed=whole):
            return game.push(step)
        if option.id == "step":
            game = game.push(PickTarget(who, aimed=False))
        elif whole and option.area and not reach.ends_move(game, who, option.area[-1]):
            game = game.push(AfterMoving(who, len(option.area) <= reach.speed(game, who, 1)))
        return make_move(game, who, option, self, log)


@dataclass(frozen=True)
class AfterMoving(Decision):
    """On the board: a shot after a short move, or a fight from the next square after any."""

    tag = "mars.after-moving"
    who: ModelId
    may_shoot: bool

    def prospects(self, game: Battle) -> list[Prospect]:
        if self.may_shoot:
            return attack_prospects(game, self.who, moved=True)
        return fight_prospects(game, self.who, game[self.who].cell, moved_in=True)

    def choice(self, game: Battle) -> Choice | None:
        model = game[self.who]
        if model.fate or not (attacks := in_order(game, self.prospects(game))):
            return None
        attacks.insert(_BEST_ATTACKS, Option("hold", "Do not attack"))
        return Choice("attack", model.seat, f"{model.title} has moved. Whom does it attack?", attacks)

    def decide(self, game: Battle, option: Option, log: Log) -> Battle:
        step = _attack(self.who, option, moved=True)
        return game.push(step) if step else game


@dataclass(frozen=True)
class PickTarget(Decision):
    """At the table: whom a model shoots."""

    tag = "mars.pick-target"
    who: ModelId
    aimed: bool

    def choice(self, game: Battle) -> Choice | None:
        model = game[self.who]
        if model.fate:
            return None
        options = in_order(game, shot_prospects(game, self.who, model.cell, self.aimed))
        return Choice(
            "target", model.seat, f"Whom does {model.kind} shoot ({_range(game, self.who)})?", options
        )

    def decide(self, game: Battle, option: Option, log: Log) -> Battle:
        return game.push(TakeSight(self.who, subject(option.id), self.aimed))


@dataclass(frozen=True)
class Extra(Decision):
    """Heroics, to get more done: one more square, shot or fight. The point has been paid."""

    tag = "mars.extra"
    who: ModelId

    def choice(self, game: Battle) -> Choice | None:
        who, model = self.who, game[self.who]
        if model.fate:
            return None
        options, moves = _attack_options(game, who, aimed=False), move_options(game, who, 1)
        if game.terms.on_board:
            options = _listed(reach.fleeing(game, who), options, _advance(game, who, moves), moves)
        else:
            options += moves
        prompt = f"Heroics: {model.title} moves 1 square, shoots or fights"
        return Choice("extra", model.seat, prompt, options, why_not=partial(why_not, game, who, 1))

    def decide(self, game: Battle, option: Option, log: Log) -> Battle:
        step = _attack(self.who, option)
        return game.push(step) if step else make_move(game, self.who, option, self, log)


def may_follow(game: Battle, leader: int) -> list[int]:
    """The unactivated friends that a leader could call, the nearest first."""
    if not game.profile(leader).leader:
        return []
    here = game[leader].cell
    ready = sorted(game.ready(game[leader].seat), key=lambda who: kings_distance(here, game[who].cell))
    anywhere = game.can(leader, "Lord of Battle")
    return [who for who in ready if anywhere or kings_distance(here, game[who].cell) <= EARSHOT]


@dataclass(frozen=True)
class Finish(Decision):
    """The end of an activation, at which a model with Heroics left may spend them."""

    tag = "mars.finish"
    who: ModelId

    def choice(self, game: Battle) -> Choice | None:
        model = game[self.who]
        if model.fate or not model.heroics:
            return None
        options = [Option("done", "Done"), *_extra(game, self.who, "Heroics: one more action")]
        if may_follow(game, self.who):
            detail = f"activate up to {FOLLOWERS} more models; costs 1 of {model.heroics} Heroics"
            options.append(Option("follow", "Follow Me!", detail))
        return Choice("finish", model.seat, f"Does {model.title} spend Heroics?", options)

    def decide(self, game: Battle, option: Option, log: Log) -> Battle:
        if option.id == "heroics":
            return _take_extra(game, self.who, self, log)
        if option.id == "follow":
            return spend_heroics(game, self.who, "on Follow Me!", log).push(FollowMe(self.who))
        return game


@dataclass(frozen=True)
class FollowMe(Step[Battle]):
    """All are nominated before any acts. A Lord of Battle calls them around any one square."""

    tag = "mars.follow-me"
    who: ModelId

    def requests(self, game: Battle) -> Sequence[Request]:
        if len(able := may_follow(game, self.who)) < 2:
            return ()
        options = some_of(game, able, FOLLOWERS)
        centre = "one square" if game.can(self.who, "Lord of Battle") else game[self.who].kind

        def check(ticked: Sequence[str]) -> str:
            cells = [game[subject(each)].cell for each in ticked]
            together = all(kings_distance(a, b) <= 2 * EARSHOT for a in cells for b in cells)
            return "" if together else f"They must all be within {EARSHOT} squares of one square."

        default: tuple[str, ...] = ()
        for option in options:
            if len(default) < (FOLLOWERS if game.terms.on_board else 0) and not check((*default, option.id)):
                default += (option.id,)
        prompt = f"Follow Me! Tick up to {FOLLOWERS} models within {EARSHOT} squares of {centre}"
        return [
            Selection("followers", game[self.who].seat, prompt, options, default, most=FOLLOWERS, check=check)
        ]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return game.push(Followers(tuple(sorted(map(subject, answer)))))

    def run(self, game: Battle, log: Log) -> Battle:
        return game.push(Followers(tuple(may_follow(game, self.who))))


@dataclass(frozen=True)
class Followers(Decision):
    """Each completes its activation before the next begins."""

    tag = "mars.followers"
    models: tuple[ModelId, ...]

    def choice(self, game: Battle) -> Choice | None:
        left = [who for who in self.models if not (game[who].fate or game[who].acted)]
        return (
            Choice("follower", game[left[0]].seat, "Who follows next?", one_of(game, left)) if left else None
        )

    def decide(self, game: Battle, option: Option, log: Log) -> Battle:
        return game.push(Activate(subject(option.id)), self)
