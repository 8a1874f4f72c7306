"""One model's activation: its two actions, the Heroic extra at either end, and Follow Me!"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Annotated, Any

from spinner.engine import Log, Option, Request, Step, plural, replace
from spinner.games.common.consistency import between
from spinner.games.common.grid import kings_distance
from spinner.games.common.menus import Checklist, Menu, Offer, meant
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.board import name_of
from spinner.games.mars_attacks.covering import CoveringFire, can_cover
from spinner.games.mars_attacks.damage import spend_heroics
from spinner.games.mars_attacks.fighting import MoveIn, SquareUp, fight_prospects, fights_back
from spinner.games.mars_attacks.movement import Going, make_move, move_offers, why_not
from spinner.games.mars_attacks.picking import Prospect, in_order, odds_words, one_of, promise, some_of
from spinner.games.mars_attacks.shooting import TakeSight, shoot_stat, shot_prospects
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule
from spinner.games.mars_attacks.walls import PickWall, can_demolish

FOLLOWERS, EARSHOT = 4, 2
"""Follow Me!: how many models, and within how many squares."""

FIRING_POSITION = "firing-position"
_ADVANCE = "advance"
_HOLD, _NO_ATTACK = Option("hold", "Hold"), Option("hold", "Do not attack")
_FIGHT = Option("fight", "Fight where it stands", "an enemy in its square, or a vehicle next to it")
_BEST_ATTACKS = 3
"""How many attacks are listed above the other orders."""


def attack_prospects(game: Battle, who: int, *, aimed: bool = False, moved: bool = False) -> list[Prospect]:
    """On the board. A model with an enemy in its square cannot shoot, and a passenger cannot fight."""
    model = game[who]
    fights = fight_prospects(game, who, model.cell, moved) if model.aboard == NOBODY else []
    return fights if game.foes_with(who) else shot_prospects(game, who, model.cell, aimed) + fights


class Order(Enum):
    """What an option of an activation can mean, besides a move, an attack's prospect or a step."""

    HOLD = auto()
    HEROICS = auto()
    STEP_AND_SHOOT = auto()
    FOLLOW_ME = auto()


def _attack_offers(game: Battle, who: int, aimed: bool) -> list[Offer]:
    """At the table the kind of attack comes first, and its target after."""
    if game.terms.on_board:
        return in_order(game, attack_prospects(game, who, aimed=aimed))
    offers: list[Offer] = []
    if shoot_stat(game, who):
        shoot = Option("shoot", "Aim and shoot" if aimed else "Shoot", _range(game, who))
        offers.append((shoot, PickTarget(who, aimed)))
    if fights_back(game, who) and game[who].aboard == NOBODY:
        offers.append((_FIGHT, MoveIn(who, moved_in=False)))
    return offers


def _range(game: Battle, who: int) -> str:
    least, most = game.profile(who).least_range, reach.longest_shot(game, who)
    return f"range {f'{least}-' if least else ''}{most}"


def _attack(who: int, prospect: Prospect, *, aimed: bool = False, moved: bool = False) -> Step[Battle]:
    if prospect.verb == "shoot":
        return TakeSight(who, prospect.target, aimed)
    return SquareUp(who, prospect.target, moved)


def _advance(game: Battle, who: int, moves: list[Offer]) -> list[Offer]:
    """The likeliest move, so that a marching model takes one key."""
    start, goal = game[who].cell, reach.goal(game, who)
    nearness = reach.nearness(game, who, goal)
    best = min(
        [move for move, _ in moves if not move.listed], key=lambda m: nearness(m.area[-1]), default=None
    )
    if not best or nearness(best.area[-1]) >= nearness(start):
        return []
    detail = f"{plural(len(best.area), 'square')} towards {name_of(goal)}"
    return [(Option(_ADVANCE, f"Advance to {best.id}", detail, best.cell, best.area), Going(best.area))]


def _firing_position(game: Battle, who: int, moves: list[Offer]) -> list[Offer]:
    """The short move that opens the best shot, since the mat does not show lines of sight."""
    short = reach.speed(game, who, 1)
    shots = [
        (shot, move)
        for move, _ in moves
        if not move.listed and len(move.area) <= short
        for shot in shot_prospects(game, who, move.area[-1], aimed=False)
    ]
    if not shots:
        return []
    shot, move = max(shots, key=lambda pair: promise(game, pair[0]))
    detail = f"{odds_words(game, shot.target, shot.kill)} on {game[shot.target].title}"
    option = Option(FIRING_POSITION, f"To {move.id} for a shot", detail, move.cell, move.area)
    return [(option, Going(move.area))]


def _listed(fleeing: bool, attacks: list[Offer], orders: list[Offer], moves: list[Offer]) -> list[Offer]:
    """On the board, the likeliest first. For a model that scores by leaving, that is the way out."""
    offers = attacks[:_BEST_ATTACKS] + orders + attacks[_BEST_ATTACKS:] + moves
    if fleeing:
        offers.sort(key=lambda offer: (not leaves(offer[1]), offer[0].id != _ADVANCE))
    return offers


def leaves(meaning: object) -> bool:
    return isinstance(meaning, Going) and meaning.exit is not None


def _extra(game: Battle, who: int, label: str) -> list[Offer]:
    model = game[who]
    if not model.heroics or game.pushed or model.rattled:
        return []
    return [
        (
            Option("heroics", label, f"move 1, shoot or fight; costs 1 of {model.heroics} Heroics"),
            Order.HEROICS,
        )
    ]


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
class Act(ModelRule, Decision[Battle]):
    """Move twice, move and shoot, or aim and shoot. In an enemy's square: fight, or break away."""

    tag = "mars.act"
    actions: Annotated[int, between(1, 2)]

    def menu(self, game: Battle) -> Menu:
        who, model, whole = self.who, game[self.who], self.actions == 2
        squares = reach.speed(game, who, self.actions)
        attacks, moves = _attack_offers(game, who, aimed=whole), move_offers(game, who, squares)
        engaged = bool(game.foes_with(who))
        orders = [] if engaged and attacks else self._orders(game, moves)
        if game.terms.on_board and whole and not (attacks or engaged):
            orders = _firing_position(game, who, moves) + orders
        orders += _extra(game, who, "Heroics first") if whole else []
        if game.terms.on_board:
            offers = _listed(reach.fleeing(game, who), attacks, orders, moves)
        else:
            offers = attacks[:1] + self._step(game) + moves[:2] + attacks[1:] + orders + moves[2:]
        prompt = f"{model.title}: {self._hint(game, engaged, bool(attacks))}"
        return Menu("act", model.seat, prompt, why_not=partial(why_not, game, who, squares)).offering(offers)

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

    def _step(self, game: Battle) -> list[Offer]:
        if self.actions < 2 or not shoot_stat(game, self.who):
            return []
        label = f"Move {reach.speed(game, self.who, 1)} and shoot"
        return [(Option("step", label, _range(game, self.who)), Order.STEP_AND_SHOOT)]

    def _orders(self, game: Battle, moves: list[Offer]) -> list[Offer]:
        orders: list[Offer] = []
        if can_cover(game, self.who):
            cover = Option("cover", "Covering Fire", "rattle the soldiers in up to 3 linked squares")
            orders.append((cover, CoveringFire(self.who)))
        if game.terms.on_board:
            orders += _advance(game, self.who, moves)
        orders.append((_HOLD, Order.HOLD))
        if can_demolish(game, self.who):
            orders.append((Option("wall", "Shoot a wall"), PickWall(self.who, self.actions == 2)))
        return orders

    def decide(self, game: Battle, order: Going | Prospect | Order | Step[Battle], log: Log) -> Battle:
        who, whole = self.who, self.actions == 2
        match order:
            case Going(path):
                if whole and path and not reach.ends_move(game, who, path[-1]):
                    game = game.push(AfterMoving(who, len(path) <= reach.speed(game, who, 1)))
                return make_move(game, who, order, self, log)
            case Prospect():
                return game.push(_attack(who, order, aimed=whole))
            case Step():
                return game.push(order)
            case Order.STEP_AND_SHOOT:
                return make_move(game.push(PickTarget(who, aimed=False)), who, Going(), self, log)
            case Order.HEROICS:
                return _take_extra(game, who, Recover(who), log)
        log.say(f"{game[who].title} holds.")
        return game


@dataclass(frozen=True)
class AfterMoving(ModelRule, Decision[Battle]):
    """On the board: a shot after a short move, or a fight from the next square after any."""

    tag = "mars.after-moving"
    may_shoot: bool

    def prospects(self, game: Battle) -> list[Prospect]:
        if self.may_shoot:
            return attack_prospects(game, self.who, moved=True)
        return fight_prospects(game, self.who, game[self.who].cell, moved_in=True)

    def menu(self, game: Battle) -> Menu:
        model, attacks = game[self.who], in_order(game, self.prospects(game))
        attacks.insert(_BEST_ATTACKS, (_NO_ATTACK, Order.HOLD))
        return Menu("attack", model.seat, f"{model.title} has moved. Whom does it attack?").offering(attacks)

    def decide(self, game: Battle, order: Prospect | Order, log: Log) -> Battle:
        return game.push(_attack(self.who, order, moved=True)) if isinstance(order, Prospect) else game


@dataclass(frozen=True)
class PickTarget(ModelRule, Decision[Battle]):
    """At the table: whom a model shoots."""

    tag = "mars.pick-target"
    aimed: bool

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        menu = Menu("target", model.seat, f"Whom does {model.kind} shoot ({_range(game, self.who)})?")
        return menu.offering(in_order(game, shot_prospects(game, self.who, model.cell, self.aimed)))

    def decide(self, game: Battle, prospect: Prospect, log: Log) -> Battle:
        return game.push(TakeSight(self.who, prospect.target, self.aimed))


@dataclass(frozen=True)
class Extra(ModelRule, Decision[Battle]):
    """Heroics, to get more done: one more square, shot or fight. The point has been paid."""

    tag = "mars.extra"

    def menu(self, game: Battle) -> Menu:
        who, model = self.who, game[self.who]
        offers, moves = _attack_offers(game, who, aimed=False), move_offers(game, who, 1)
        if game.terms.on_board:
            offers = _listed(reach.fleeing(game, who), offers, _advance(game, who, moves), moves)
        else:
            offers += moves
        prompt = f"Heroics: {model.title} moves 1 square, shoots or fights"
        return Menu("extra", model.seat, prompt, why_not=partial(why_not, game, who, 1)).offering(offers)

    def decide(self, game: Battle, order: Going | Prospect | Step[Battle], log: Log) -> Battle:
        if isinstance(order, Going):
            return make_move(game, self.who, order, self, log)
        return game.push(_attack(self.who, order) if isinstance(order, Prospect) else order)


def may_follow(game: Battle, leader: int) -> list[int]:
    """The unactivated friends that a leader could call, the nearest first."""
    if not game.profile(leader).leader:
        return []
    here = game[leader].cell
    ready = sorted(game.ready(game[leader].seat), key=lambda who: kings_distance(here, game[who].cell))
    anywhere = game.can(leader, "Lord of Battle")
    return [who for who in ready if anywhere or kings_distance(here, game[who].cell) <= EARSHOT]


@dataclass(frozen=True)
class Finish(ModelRule, Decision[Battle]):
    """The end of an activation, at which a model with Heroics left may spend them."""

    tag = "mars.finish"

    def lapsed(self, game: Battle) -> bool:
        return not game[self.who].heroics or super().lapsed(game)

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        menu = Menu("finish", model.seat, f"Does {model.title} spend Heroics?")
        menu.offering(
            [(Option("done", "Done"), Order.HOLD), *_extra(game, self.who, "Heroics: one more action")]
        )
        if may_follow(game, self.who):
            detail = f"activate up to {FOLLOWERS} more models; costs 1 of {model.heroics} Heroics"
            menu.offer(Option("follow", "Follow Me!", detail), Order.FOLLOW_ME)
        return menu

    def decide(self, game: Battle, order: Order, log: Log) -> Battle:
        if order is Order.HEROICS:
            return _take_extra(game, self.who, self, log)
        if order is Order.FOLLOW_ME:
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
        centre = "one square" if game.can(self.who, "Lord of Battle") else game[self.who].kind
        prompt = f"Follow Me! Tick up to {FOLLOWERS} models within {EARSHOT} squares of {centre}"
        asked = Checklist("followers", game[self.who].seat, prompt, most=FOLLOWERS)

        def check(ticked: Sequence[str]) -> str:
            cells = [game[who].cell for who in asked.meaning(ticked)]
            together = all(kings_distance(a, b) <= 2 * EARSHOT for a in cells for b in cells)
            return "" if together else f"They must all be within {EARSHOT} squares of one square."

        asked.offering(some_of(game, able, FOLLOWERS)).check = check
        for option in asked.options if game.terms.on_board else ():
            if len(asked.default) < FOLLOWERS and not check((*asked.default, option.id)):
                asked.default += (option.id,)
        return [asked]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return game.push(Followers(tuple(sorted(meant(request, answer)))))

    def run(self, game: Battle, log: Log) -> Battle:
        return game.push(Followers(tuple(may_follow(game, self.who))))


@dataclass(frozen=True)
class Followers(Decision[Battle]):
    """Each completes its activation before the next begins."""

    tag = "mars.followers"
    models: tuple[ModelId, ...]

    def lapsed(self, game: Battle) -> bool:
        return not self.models

    def menu(self, game: Battle) -> Menu:
        left = [who for who in self.models if not (game[who].fate or game[who].acted)]
        return Menu("follower", game[self.models[0]].seat, "Who follows next?").offering(one_of(game, left))

    def decide(self, game: Battle, who: int, log: Log) -> Battle:
        return game.push(Activate(who), self)
