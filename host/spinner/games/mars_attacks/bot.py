"""For opponents and hints: a guess at what is hidden, a rule of thumb for each decision, and who is ahead."""

from collections import Counter
from math import exp
from random import Random

from spinner.engine import Advice, Cell, Choice, Option, Request, Selection, replace
from spinner.games.common.grid import kings_distance
from spinner.games.common.menus import Menu
from spinner.games.mars_attacks import cards, reach
from spinner.games.mars_attacks.activation import (
    FOLLOWERS,
    Act,
    AfterMoving,
    Extra,
    Finish,
    Order,
    attack_prospects,
    may_follow,
)
from spinner.games.mars_attacks.choices import FIRING_POSITION, leaves
from spinner.games.mars_attacks.covering import CoveringFire, fullest, under_fire
from spinner.games.mars_attacks.danger import threats
from spinner.games.mars_attacks.fighting import fight_prospects
from spinner.games.mars_attacks.movement import FreeMove
from spinner.games.mars_attacks.picking import Aim, Prospect, promise
from spinner.games.mars_attacks.post import speed
from spinner.games.mars_attacks.reach import Going
from spinner.games.mars_attacks.rounds import PlayCard, Turn
from spinner.games.mars_attacks.shooting import mans_the_gun, shot_prospects
from spinner.games.mars_attacks.state import NOBODY, Battle
from spinner.games.mars_attacks.stats import CardType
from spinner.games.mars_attacks.victory import SEATS, strength, victory_points

_USUAL = {
    "authority": "Heroics are better kept as spare lives.",
    "brave": "It is the most easily spared.",
    "cover": "These squares hold the most soldiers.",
    "deploy": "The ready-made line spreads the army out.",
    "discard": "Every card will find a use.",
    "duck": "Heroics are better kept as spare lives.",
    "foe": "It is the most promising fight.",
    "followers": "They are the nearest.",
    "struck": "It holds the most enemies.",
    "wall": "It is the nearest wall in sight.",
}
"""The reason for the first or default answer to each request that needs no more thought."""

# What things are worth, in enemy soldiers killed.
_SQUARE, _RATTLE, _THREAT, _ESCORT, _COUNTER, _EXIT = 0.06, 0.14, 0.25, 0.8, 1.2, 3.0


def guess(game: Battle, seat: int | None, rng: Random) -> Battle:
    """The deck, the other hands and the face-down counters, dealt anew."""
    others = [other for other in SEATS if other != seat]
    unseen = sorted(game.deck + tuple(card for other in others for card in game.players[other].hand))
    rng.shuffle(unseen)
    for other in others:
        hand = [unseen.pop() for _ in game.players[other].hand]
        game = game.change_player(other, hand=tuple(sorted(hand)))
    kinds = sorted(counter.seat for counter in game.counters if not counter.shown)
    rng.shuffle(kinds)
    counters = tuple(c if c.shown else c._replace(seat=kinds.pop()) for c in game.counters)
    return replace(game, deck=tuple(unseen), counters=counters)


def evaluate(game: Battle, seat: int) -> float:
    return 1 / (1 + exp(3 * (_progress(game, 1 - seat) - _progress(game, seat))))


def _progress(game: Battle, seat: int) -> float:
    """How near a side is to winning, where 1 is there. A point of Heroics is part of its model."""
    harm = bounty = 0.0
    for model in game.models.all:
        if model.seat != seat and not model.fate:
            profile = game.profiles[model.kind]
            worn = (profile.heroics - model.heroics) / (profile.heroics + 1)
            harm += 0.7 * worn * profile.strength + _RATTLE * model.rattled
            bounty += 0.7 * worn * game.terms.bounties[seat].get(model.kind, 0)
    enemy = strength(game, 1 - seat)
    losses = (enemy.whole - enemy.left + harm) / (enemy.whole - enemy.beaten_at)
    return (victory_points(game, seat) + bounty) / game.terms.goal + losses / 4 if game.terms.goal else losses


def quick(game: Battle, request: Request) -> Advice | None:
    step = game.steps[0]
    if not game.terms.on_board:
        return None
    if isinstance(request, Selection):
        return Advice(request.default, _USUAL.get(request.id, _USUAL["discard"]))
    if not isinstance(request, Choice):
        return None
    if not isinstance(request, Menu):
        return _usual(request)
    if isinstance(step, Turn):
        return _turn(game, step, request)
    if isinstance(step, PlayCard):
        card = _card(game, step.turn)
        chosen = next((option for option in request.options if card and option.card == card.name), None)
        return (
            Advice(chosen.id, f"It helps now: {chosen.detail}.")
            if chosen
            else Advice("none", "None helps yet.")
        )
    if isinstance(step, Act | AfterMoving | Extra | FreeMove):
        return _order(game, step, request)
    if isinstance(step, Finish):
        return _finish(game, step.who)
    if request.id == "helped":
        best, _ = max(request.offers(), key=lambda offer: game.profile(offer[1]).strength)
        return Advice(best.id, "It is the strongest.")
    return _usual(request)


def _usual(request: Choice) -> Advice:
    return Advice(request.options[0].id, _USUAL.get(request.id, "It is as good as any."))


def _best(game: Battle, prospects: list[Prospect]) -> float:
    return max((promise(game, prospect) for prospect in prospects), default=0.0)


def _turn(game: Battle, turn: Turn, request: Menu) -> Advice:
    if "card" in request.ids and not game.terms.real_deck and _card(game, turn):
        return Advice("card", "A card may help now.")
    models = [(option, who) for option, who in request.offers() if isinstance(who, int)]
    if not models:
        return Advice("rest", "Nothing more can be done this round.")
    option, who = max(models[:12], key=lambda offer: _urgency(game, offer[1]))
    return Advice(option.id, f"{game[who].title} has the most to gain by acting now.")


def _urgency(game: Battle, who: int) -> float:
    if game[who].kind in game.terms.escapers:
        return _EXIT
    if mans_the_gun(game, who):
        return -1.0
    return _best(game, attack_prospects(game, who, aimed=True)) - _RATTLE * game[who].rattled


def _card(game: Battle, turn: Turn) -> CardType | None:
    """The first card in hand that is worth half a turn."""
    seat, ready = turn.seat, game.ready(turn.seat)
    model_to_come = bool(ready) and not turn.models + turn.cards
    for card in map(game.cards.__getitem__, game.players[seat].hand):
        if not cards.useless(game, seat, card, model_to_come) and _helps(game, seat, card, ready):
            return card
    return None


def _helps(game: Battle, seat: int, card: CardType, ready: list[int]) -> bool:
    if card.effect in ("shoot", "fight", "move"):
        verbs = {prospect.verb for who in ready[:12] for prospect in attack_prospects(game, who)}
        return card.effect in verbs or (card.effect == "move" and bool(ready) and not verbs)
    if card.effect in ("survive", "smoke", "dusk"):
        return len(game.ready(1 - seat)) > (3 if card.effect == "survive" else 2 * len(ready) + 3)
    if card.effect == "rally":
        return sum(1 if game[who].seat == seat else -1 for who in cards.helped_by(game, seat, card)) > 1
    if card.effect == "ready":
        return not ready or any(game.profile(who).strength > 1 for who in cards.helped_by(game, seat, card))
    return card.effect != "table"


def _order(game: Battle, step: Act | AfterMoving | Extra | FreeMove, request: Menu) -> Advice:
    who, whole = step.who, isinstance(step, Act) and step.actions == 2
    plan, prospects = _Plan(game, who, whole), [] if isinstance(step, FreeMove) else step.prospects(game)
    attacks = {Aim(each.verb, each.target): promise(game, each) for each in prospects}
    best: tuple[float, Advice] = (-9.0, Advice(request.options[0].id, "There is nothing better to do."))
    for option, order in request.offers():
        if isinstance(order, Aim):
            worth, reason = attacks[order], f"It is the most promising attack: {option.detail}."
        elif leaves(order):
            worth, reason = 100, f"It gets away, for {option.detail}."
        elif (
            isinstance(order, Going) and option.id != FIRING_POSITION
        ):  # That square is weighed as a plain move.
            worth, reason = plan.move(option)
        elif isinstance(order, CoveringFire):
            squares = under_fire(game, who)
            count = sum(len(squares[cell]) for cell in fullest(squares))
            worth, reason = _RATTLE * count, f"It rattles {count} without a throw."
        elif order in (Order.HOLD, None):
            worth, reason = 0, "No move or attack gains anything."
        else:
            continue
        if worth > best[0]:
            best = worth, Advice(option.id, reason)
    return best[1]


class _Plan:
    """What each move is worth to one model."""

    def __init__(self, game: Battle, who: int, whole: bool) -> None:
        self.game, self.who, self.whole = game, who, whole
        self.fleeing = reach.fleeing(game, who)
        self.threats = threats(game, game[who].seat) if self.fleeing else Counter[Cell]()
        self.counters = reach.wanted_counters(game, who)
        self.start, goal = game[who].cell, reach.goal(game, who)
        near = min(self.counters, key=lambda cell: (kings_distance(self.start, cell), cell), default=goal)
        if not self.fleeing and kings_distance(self.start, near) < kings_distance(self.start, goal) + 2:
            goal = near
        self.nearness = reach.nearness(game, who, goal)
        wards = (other for other in game.side(game[who].seat) if game[other].kind in game.terms.escapers)
        brave = game.terms.escapers and game.can(who, "Brave")
        self.escort = {game[ward].cell for ward in wards if game[ward].acted} if brave else set()
        self.leaving = 0.4 * game.engaged(who)

    def move(self, option: Option) -> tuple[float, str]:
        game, who, end = self.game, self.who, option.area[-1]
        gains = [
            (
                (self.nearness(self.start) - self.nearness(end)) * (_EXIT if self.fleeing else _SQUARE),
                "It heads for the best exit." if self.fleeing else "It closes in.",
            ),
            (_COUNTER * len(self.counters.intersection(option.area)), "It reaches a counter."),
        ]
        if self.fleeing:
            safer = self.threats[self.start] - self.threats[end]
            gains.append((_THREAT * safer, "It gets out of the line of fire."))
        elif self.escort and end != self.start:
            gains.append(
                (_ESCORT * ((end in self.escort) - (self.start in self.escort)), "It shields a Hero.")
            )
        if not reach.ends_move(game, who, end):
            gains.append((self._attack_from(option), "It can attack from there."))
        elif (truck := reach.vehicle_at(game, end)) == NOBODY:
            gains.append(
                (_best(game, fight_prospects(game, who, end, True)) - _SQUARE, "The fight favours it.")
            )
        else:
            gains = [(-1.0 if game.passengers(truck) else 0.5, "The truck needs a gunner.")]
        gunner = game[who].aboard != NOBODY and len(game.passengers(game[who].aboard)) == 1
        return sum(worth for worth, _ in gains) - self.leaving - gunner, max(gains)[1]

    def _attack_from(self, option: Option) -> float:
        game, who, end = self.game, self.who, option.area[-1]
        if not self.whole:
            return 0.0
        prospects = fight_prospects(game, who, end, moved_in=True)
        if len(option.area) <= speed(game, who, 1):
            prospects += shot_prospects(game, who, end, aimed=False)
        return max(0.0, _best(game, prospects))


def _finish(game: Battle, who: int) -> Advice:
    """A point of Heroics is a spare life, so it goes only on what is plainly worth more."""
    model = game[who]
    if not (game.pushed or model.rattled):
        if model.cell in game.terms.exits and model.kind in game.terms.escapers:
            return Advice("heroics", "One more square takes it off the mat.")
        if _best(game, attack_prospects(game, who)) > 1.5 * game.profile(who).strength / model.heroics:
            return Advice("heroics", "One more attack is worth the point.")
    followers = may_follow(game, who)[:FOLLOWERS] if model.heroics > 1 else []
    if len(followers) == FOLLOWERS and all(attack_prospects(game, follower) for follower in followers):
        return Advice("follow", "Four more models can attack before the enemy answers.")
    return Advice("done", "Heroics are better kept as spare lives.")
