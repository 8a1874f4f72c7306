"""One model's activation: its two actions, the Heroic extra at either end, and Follow Me!"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import combinations
from typing import Annotated, Any

from spinner.engine import Log, Option, Request, Step, replace
from spinner.games.common.consistency import between
from spinner.games.common.grid import kings_distance
from spinner.games.common.keys import NEXT
from spinner.games.common.menus import Checklist, Menu, Offer, meant
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import tags
from spinner.games.mars_attacks.choices import BEST_ATTACKS, Choices
from spinner.games.mars_attacks.counting import Counted, CountModels
from spinner.games.mars_attacks.covering import CoveringFire, can_cover
from spinner.games.mars_attacks.damage import may_push, spend_heroics
from spinner.games.mars_attacks.fighting import SquareUp, fight_prospects, fight_targets
from spinner.games.mars_attacks.movement import FreeMove, make_move
from spinner.games.mars_attacks.nerve import recover
from spinner.games.mars_attacks.orders import Orders
from spinner.games.mars_attacks.picking import (
    Aim,
    Prospect,
    attack_menu,
    fight_id,
    in_order,
    model_offer,
    one_of,
    shot_id,
)
from spinner.games.mars_attacks.post import Post, post_of, speed
from spinner.games.mars_attacks.reach import Going
from spinner.games.mars_attacks.shooting import (
    TakeSight,
    shoot_stat,
    shot_prospects,
    shot_targets,
    take_sight,
)
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule
from spinner.games.mars_attacks.walls import PickWall, can_demolish

FOLLOWERS, EARSHOT = 4, 2
"""Follow Me!: how many models, and within how many squares."""


def attacks_open(game: Battle, who: int, post: Post, may_shoot: bool = True) -> list[str]:
    """Their ids, shots first. A model with an enemy in its square cannot shoot, and a passenger cannot fight."""
    model, aims = game.models.all[who], []
    if may_shoot and not game.layout.held[1 - model.seat] & post.square:
        aims = [*map(shot_id, shot_targets(game, who, post))]
    if model.aboard == NOBODY and (foes := fight_targets(game, who, post)):
        aims += map(fight_id, foes)
    return aims


def attack_prospects(
    game: Battle, who: int, *, aimed: bool = False, moved: bool = False, may_shoot: bool = True
) -> list[Prospect]:
    """The odds of the `attacks_open`."""
    start, aims = game[who].cell, attacks_open(game, who, post_of(game, who), may_shoot)
    prospects = shot_prospects(game, who, start, aimed) + fight_prospects(game, who, start, moved)
    return [prospect for prospect in prospects if Aim(prospect.verb, prospect.target).id in aims]


class Order(Enum):
    """What an option of an activation can mean, besides a move, an attack's prospect or a step."""

    HOLD = auto()
    HEROICS = auto()
    SHOOT_AND_MOVE = auto()
    FOLLOW_ME = auto()


_HOLD = Option("hold", "Hold"), Order.HOLD
_NO_ATTACK = Option("hold", "Do not attack")
_COVER = Option("cover", "Covering Fire", "rattle the soldiers in up to 3 linked squares")
_DONE = Option("done", "Done"), Order.HOLD


@cache
def _shoot_first(squares: int) -> Offer:
    return Option("shoot-first", f"Fire, then move {squares}", "without aiming"), Order.SHOOT_AND_MOVE


@cache
def _extra(label: str, heroics: int) -> Offer:
    return Option("heroics", label, f"move 1, shoot or fight; costs 1 of {heroics} Heroics"), Order.HEROICS


@cache
def _follow_me(heroics: int) -> Offer:
    detail = f"activate up to {FOLLOWERS} more models; costs 1 of {heroics} Heroics"
    return Option("follow", "Follow Me!", detail), Order.FOLLOW_ME


@cache
def _hint(whole: bool, shoots: bool, has_target: bool, one: int, two: int) -> str:
    if not whole:
        return f"recovered; {'attack, or ' * has_target}move {one} on the mat"
    if not shoots:
        return f"move up to {two} on the mat"
    if not has_target:
        return f"no target. Move {two}, or {one} and shoot"
    return f"aim and shoot, move {one} and shoot, or move {two}"


def _attack(
    game: Battle, who: int, attack: Aim, log: Log, *, aimed: bool = False, moved: bool = False
) -> Battle:
    if attack.verb == "shoot":
        return take_sight(game, who, attack.target, aimed, log)
    return SquareUp(who, attack.target, moved).happen(game, log)


def _take_extra(game: Battle, who: int, then: Step[Battle], log: Log) -> Battle:
    extra = Extra(who) if game.terms.on_board else Orders(who, actions=0)
    return replace(spend_heroics(game, who, "on an extra action", log), pushed=True).push(extra, then)


def begin_activation(game: Battle, who: int, *then: Step[Battle]) -> Battle:
    model = game.models.all[who]
    if game.profiles[model.kind].heroics:
        then = (Finish(who), *then)
    if model.rattled or not game.terms.on_board:
        return game.activate(who, Recover(who), *then)
    return game.activate(who, _act(who, 2), *then)


@dataclass(frozen=True)
class Activate(Step[Battle]):
    tag = "mars.activate"
    who: ModelId

    def run(self, game: Battle, log: Log) -> Battle:
        return begin_activation(game, self.who)


@dataclass(frozen=True)
class Recover(Step[Battle]):
    """A rattled model spends the first of its two actions to recover, even if its Heroic extra rattled it."""

    tag = "mars.recover"
    who: ModelId

    def run(self, game: Battle, log: Log) -> Battle:
        actions = 1 if game[self.who].rattled else 2
        game = recover(game, self.who, log) if actions == 1 else game
        return game.push(Act(self.who, actions) if game.terms.on_board else Orders(self.who, actions=actions))


@dataclass(frozen=True)
class Act(ModelRule, Decision[Battle]):
    """On the board. Move twice, move and shoot in either order, or aim and shoot. In a fight: fight, or break away."""

    tag = "mars.act"
    actions: Annotated[int, between(1, 2)]

    def prospects(self, game: Battle) -> list[Prospect]:
        return attack_prospects(game, self.who, aimed=self.actions == 2)

    def menu(self, game: Battle) -> Menu:
        who, model, whole = self.who, game.models.all[self.who], self.actions == 2
        post = post_of(game, who)
        aims, engaged = attacks_open(game, who, post), game.layout.held[1 - model.seat] & post.square
        choices = Choices(game, who, post, post.whole_move if whole else post.short_move, aims)
        if whole and not (aims or engaged):
            choices.offer_firing_position()
        if not (engaged and aims):
            if "Covering Fire" in post.profile.abilities and can_cover(game, who):
                choices.orders["cover"] = _COVER, CoveringFire(who)
            choices.offer_advance()
            if whole and aims and aims[0].startswith("shoot"):
                choices.orders["shoot-first"] = _shoot_first(post.short_move)
            choices.orders["hold"] = _HOLD
            if game.terms.destructible and can_demolish(game, who):
                choices.orders["wall"] = Option("wall", "Shoot a wall"), PickWall(who, whole)
        if whole and model.heroics and may_push(game, who):
            choices.orders["heroics"] = _extra("Heroics first", model.heroics)
        if engaged:
            hint = "fight, or pick a square to break away to"
        else:
            shoots = bool(shoot_stat(game, who))
            hint = _hint(whole, shoots, bool(aims), post.short_move, post.whole_move)
        return choices.menu("act", f"{model.title}: {hint}", self.prospects)

    def decide(self, game: Battle, order: Going | Aim | Order | Step[Battle], log: Log) -> Battle:
        who, whole = self.who, self.actions == 2
        if isinstance(order, Going):
            if whole and order.path and not order.stops:
                game = game.push(_after_moving(who, order.short))
            return make_move(game, who, order, log)
        match order:
            case Aim():
                return _attack(game, who, order, log, aimed=whole)
            case Step():
                return game.push(order)
            case Order.SHOOT_AND_MOVE:
                move = FreeMove(who, speed(game, who, 1), "After its shot")
                return game.push(PickTarget(who, aimed=False), move)
            case Order.HEROICS:
                return _take_extra(game, who, Recover(who), log)
        log.say(f"{game[who].title} holds.")
        return game


@dataclass(frozen=True)
class AfterMoving(ModelRule):
    """On the board: a shot after a short move, or a fight from the next square after any."""

    tag = "mars.after-moving"
    may_shoot: bool

    def prospects(self, game: Battle) -> list[Prospect]:
        return attack_prospects(game, self.who, moved=True, may_shoot=self.may_shoot)

    def ask(self, game: Battle) -> Request | None:
        if not (aims := attacks_open(game, self.who, post_of(game, self.who), self.may_shoot)):
            return None
        model = game[self.who]

        def options() -> list[Option]:
            attacks = in_order(game, self.prospects(game))
            return [*attacks[:BEST_ATTACKS], _NO_ATTACK, *attacks[BEST_ATTACKS:]]

        prompt = f"{model.title} has moved. Whom does it attack?"
        return attack_menu("attack", model.seat, prompt, [*aims, _NO_ATTACK.id], options)

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        attack = meant(request, answer)
        return _attack(game, self.who, attack, log, moved=True) if attack else game


@dataclass(frozen=True)
class PickTarget(ModelRule, Decision[Battle]):
    """On the board: whom a model shoots."""

    tag = "mars.pick-target"
    aimed: bool

    def menu(self, game: Battle) -> Menu:
        who, model = self.who, game[self.who]
        return attack_menu(
            "target",
            model.seat,
            f"Whom does {model.title} shoot?",
            [*map(shot_id, shot_targets(game, who, post_of(game, who)))],
            lambda: in_order(game, shot_prospects(game, who, model.cell, self.aimed)),
        )

    def decide(self, game: Battle, attack: Aim, log: Log) -> Battle:
        return game.push(TakeSight(self.who, attack.target, self.aimed))


@dataclass(frozen=True)
class Extra(ModelRule, Decision[Battle]):
    """On the board. Heroics, to get more done: one more square, shot or fight. The point has been paid."""

    tag = "mars.extra"

    def prospects(self, game: Battle) -> list[Prospect]:
        return attack_prospects(game, self.who)

    def menu(self, game: Battle) -> Menu:
        post = post_of(game, self.who)
        choices = Choices(game, self.who, post, 1, attacks_open(game, self.who, post))
        choices.offer_advance()
        prompt = f"Heroics: {game[self.who].title} moves 1 square, shoots or fights"
        return choices.menu("extra", prompt, self.prospects)

    def decide(self, game: Battle, order: Going | Aim, log: Log) -> Battle:
        if isinstance(order, Going):
            return make_move(game, self.who, order, log)
        return _attack(game, self.who, order, log)


def _in_earshot(game: Battle, leader: int) -> Iterator[tuple[int, int]]:
    """The unactivated friends that a leader could call, each after its distance."""
    if not game.profile(leader).leader:
        return
    here, anywhere = game[leader].cell, game.can(leader, "Lord of Battle")
    for model, ids in game.waiting[game[leader].seat].items():
        if (distance := kings_distance(here, model.cell)) <= EARSHOT or anywhere:
            for who in ids:
                yield distance, who


def may_follow(game: Battle, leader: int) -> list[int]:
    """The nearest first."""
    return [who for _, who in sorted(_in_earshot(game, leader))]


@dataclass(frozen=True)
class Finish(ModelRule, Decision[Battle]):
    """The end of an activation, at which a model with Heroics left may spend them."""

    tag = "mars.finish"

    def lapsed(self, game: Battle) -> bool:
        return not game[self.who].heroics or super().lapsed(game)

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        menu = Menu("finish", model.seat, f"Does {model.title} spend Heroics?")
        menu.offer(*_DONE)
        if may_push(game, self.who):
            menu.offer(*_extra("Heroics: one more action", model.heroics))
        if any(_in_earshot(game, self.who)):
            menu.offer(*_follow_me(model.heroics))
        if not game.terms.on_board:
            keys = {"done": NEXT, "heroics": tags.HEROICS, "follow": tags.FOLLOW_ME}
            menu.options = [option._replace(key=keys[option.id]) for option in menu.options]
        return menu

    def decide(self, game: Battle, order: Order, log: Log) -> Battle:
        if order is Order.HEROICS:
            return _take_extra(game, self.who, self, log)
        if order is Order.FOLLOW_ME:
            return spend_heroics(game, self.who, "on Follow Me!", log).push(FollowMe(self.who))
        return game


@dataclass(frozen=True)
class FollowMe(Counted):
    """All are nominated before any acts. A Lord of Battle calls them around any one square."""

    tag = "mars.follow-me"
    who: ModelId

    def requests(self, game: Battle) -> Sequence[Request]:
        if not game.terms.on_board or len(able := may_follow(game, self.who)) < 2:
            return ()
        prompt = f"Follow Me! Tick up to {FOLLOWERS} models {self._within(game)}"
        asked = Checklist("followers", game[self.who].seat, prompt, most=FOLLOWERS)

        def check(ticked: Sequence[str]) -> str:
            cells = {game[who].cell for who in asked.meaning(ticked)}
            together = all(kings_distance(a, b) <= 2 * EARSHOT for a, b in combinations(cells, 2))
            return "" if together else f"They must all be within {EARSHOT} squares of one square."

        asked.offering(model_offer(who, game[who]) for who in able).check = check
        for option in asked.options:
            if len(asked.default) < FOLLOWERS and not check((*asked.default, option.id)):
                asked.default += (option.id,)
        return [asked]

    def _within(self, game: Battle) -> str:
        centre = "one square" if game.can(self.who, "Lord of Battle") else game[self.who].name
        return f"within {EARSHOT} squares of {centre}"

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return game.push(Followers(tuple(sorted(meant(request, answer)))))

    def run(self, game: Battle, log: Log) -> Battle:
        able = tuple(tags.likeliest(game, may_follow(game, self.who)))
        if self.picked is None and able[1:]:
            prompt = f"Follow Me! Which {FOLLOWERS} or fewer, {self._within(game)}?"
            return game.push(CountModels(self, game[self.who].seat, prompt, able, FOLLOWERS))
        return game.push(Followers(able if self.picked is None else self.picked))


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
        return begin_activation(game, who, self)


_act, _after_moving = cache(Act), cache(AfterMoving)
"""Nearly every activation has these, and a frozen dataclass is slow to make."""
