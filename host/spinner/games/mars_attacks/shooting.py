"""Shooting, with a truck's gun, Freeze and Too Many Late Nights."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from spinner.engine import Cell, Log, Request, Step, replace
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import reach, tags
from spinner.games.mars_attacks.brave import Attempt, launch, targets
from spinner.games.mars_attacks.contest import WON, Test, card_bonuses, throws
from spinner.games.mars_attacks.damage import Shot, shot_at, spend_heroics
from spinner.games.mars_attacks.movement import make_move, move_or_stay
from spinner.games.mars_attacks.picking import Prospect
from spinner.games.mars_attacks.post import Post, post_of
from spinner.games.mars_attacks.reach import Going
from spinner.games.mars_attacks.squares import cells_in
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, ModelRule
from spinner.games.mars_attacks.victory import Victory


def gunner(game: Battle, truck: int) -> int:
    """The passenger who would fire a truck's gun: the best shot that is unrattled and has its action left."""
    models, profiles = game.models.all, game.profiles
    able = [
        (models[who].acted, stat, who)
        for who in game.passengers(truck)
        if (stat := profiles[models[who].kind].shoot) and not models[who].rattled
    ]
    acted, _, best = min(able, default=(False, 0, NOBODY))
    return NOBODY if acted and game.terms.strict else best


def mans_the_gun(game: Battle, who: int) -> bool:
    """Whether a truck that has still to act needs this passenger's action."""
    truck = game[who].aboard
    return truck != NOBODY and not game[truck].acted and gunner(game, truck) == who


def shoot_stat(game: Battle, who: int) -> int:
    """0 if it cannot shoot. A truck's gun has its gunner's."""
    profile = game.profile(who)
    if not profile.range:
        return 0
    if profile.shoot:
        return profile.shoot
    return 0 if (firer := gunner(game, who)) == NOBODY else game.profile(firer).shoot or 0


@dataclass(frozen=True)
class Fired(ModelRule):
    """The passenger who has fired a truck's gun has used its action."""

    tag = "mars.fired"

    def happen(self, game: Battle, log: Log) -> Battle:
        if game.profile(self.who).shoot or (firer := gunner(game, self.who)) == NOBODY:
            return game
        log.say(f"{game[firer].name} fired the gun, and counts as activated.")
        return game.change(firer, acted=True)


def after_firing(game: Battle, who: int) -> list[Step[Battle]]:
    return [] if game.profile(who).shoot else [Fired(who)]


def shooter(game: Battle, who: int, aimed: bool, clear: bool = False, at_vehicle: bool = False) -> Test:
    rules = game.rules
    bonuses = [
        ("aim", rules.aim * aimed),
        ("clear shot", rules.clear_shot * clear),
        ("Anti-Tank", rules.anti_tank * (at_vehicle and game.can(who, "Anti-Tank"))),
    ]
    return throws(game, who, shoot_stat(game, who) or 8, bonuses + card_bonuses(game, who, "shoot"))


def shot_targets(game: Battle, who: int, post: Post) -> list[int]:
    """Whom a model at this post may shoot."""
    layout, models = game.layout, game.models.all
    seat = models[who].seat
    squares = post.field & layout.held[1 - seat]
    if not squares or not (post.profile.shoot or shoot_stat(game, who)):
        return []
    # Without Freeze or Stealth, the choice in a square is the same for a whole side until a model there changes.
    found: list[int] = []
    hidden = squares & layout.stealthy
    notes = {} if hidden or "Freeze" in post.profile.abilities else layout.notes[seat]
    for cell in cells_in(squares):
        there = layout.at[cell]
        if len(there) == 1 and not hidden:
            found += there
            continue
        crowd, note = itemgetter(*there)(models), notes.get(there)
        if not note or note[0] != crowd:
            note = notes[there] = crowd, _targets_in(game, who, post, cell)
        found += note[1]
    return found


def _targets_in(game: Battle, who: int, post: Post, cell: Cell) -> list[int]:
    """A freeze ray picks only the square."""
    models = game.models.all
    foes = [foe for foe in reach.visible(game, who, post.cell, cell) if models[foe].seat != models[who].seat]
    return foes[:1] if "Freeze" in post.profile.abilities else targets(game, foes)


def shot_prospects(game: Battle, who: int, start: Cell, aimed: bool) -> list[Prospect]:
    """The odds of the `shot_targets` from `start`, with the squares that were occupied first listed first."""
    kills: dict[tuple[str, bool], float] = {}
    prospects, taken, freezes = [], [*game.layout.at], game.can(who, "Freeze")
    foes = shot_targets(game, who, post_of(game, who, start))
    for foe in sorted(foes, key=lambda foe: taken.index(game[foe].cell)):
        clear = reach.clear_view(game, who, start, game[foe].cell)
        if (key := (game[foe].kind, clear)) not in kills:
            kills[key] = Fire(who, foe, aimed, clear).contest(game).chances()[WON]
        note = ("clear shot" if clear else "in cover") + ", freezes the whole square" * freezes
        prospects.append(Prospect("shoot", foe, kills[key], note=note))
    return prospects


def volley(game: Battle, fire: "Fire", seen: Sequence[int]) -> tuple["Fire", list[Step[Battle]]]:
    """The first shot, and the steps after it. A freeze ray attacks each model `seen` in the square."""
    after = after_firing(game, fire.who)
    if not game.can(fire.who, "Freeze"):
        return fire, after
    first, *rest = (replace(fire, target=target, blast=True) for target in seen)
    return first, [*rest, Frozen(tuple(seen)), Victory(), *after]


@dataclass(frozen=True)
class TakeSight(Attempt):
    """On the board: what the shooter sees in the target's square."""

    tag = "mars.take-sight"
    aimed: bool

    def happen(self, game: Battle, log: Log) -> Battle:
        return take_sight(game, self.who, self.target, self.aimed, log)


def take_sight(game: Battle, who: int, target: int, aimed: bool, log: Log) -> Battle:
    models = game.models.all
    start, cell = models[who].cell, models[target].cell
    seen = reach.visible(game, who, start, cell) or [target]
    fire, after = volley(game, Fire(who, target, aimed, reach.clear_view(game, who, start, cell)), seen)
    if fire.blast:
        return game.push(fire, *after)
    foes = [foe for foe in seen if models[foe].seat != models[who].seat]
    return launch(game.push(*after) if after else game, fire, foes, log)


@dataclass(frozen=True)
class Fire(Attempt):
    tag = "mars.fire"
    aimed: bool
    clear: bool
    blast: bool = False

    def contest(self, game: Battle) -> Shot:
        attack = shooter(game, self.who, self.aimed, self.clear, game.profile(self.target).vehicle)
        pierces = game.can(self.who, "Armour Piercing")
        return shot_at(game, self.target, attack, pierces, self.blast, self.there)

    def announce(self, game: Battle, log: Log) -> Battle:
        log.say(f"{game[self.who].title} shoots {game[self.target].title}.")
        ducks = game.can(self.who, "Too Many Late Nights")
        return game.push(DuckBack(self.who, self.target)) if ducks else game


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
        prompt = f"Duck {model.name} back? {how}, for 1 of {model.heroics} Heroics"
        return move_or_stay(game, self.who, 1, "duck", prompt, "keep the point")

    def ask(self, game: Battle) -> Request | None:
        return super().ask(game) if game.terms.strict else None

    def happen(self, game: Battle, log: Log) -> Battle:
        if not game.terms.strict:
            keys = f"{tags.tag(game, self.who)}, then {tags.HEROICS}"
            log.say(f"{game[self.who].name} may duck back a square, for 1 Heroics ({keys}).")
        return game

    def decide(self, game: Battle, going: Going | None, log: Log) -> Battle:
        if going is None:
            return game
        return make_move(spend_heroics(game, self.who, "on Too Many Late Nights", log), self.who, going, log)
