"""Answers each request with the best plan for it. It keeps no plan, so an undo or a correction cannot mislead it."""

from collections.abc import Hashable, Iterable
from functools import partial
from math import inf
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from spinner.engine import Advice, Engine, Request, Selection, replace
from spinner.engine.bots import QuickBot
from spinner.games.common.menus import Checklist
from spinner.games.mars_attacks import cards, danger, reach
from spinner.games.mars_attacks.activation import (
    FOLLOWERS,
    Act,
    AfterMoving,
    Extra,
    Finish,
    Followers,
    FollowMe,
    PickTarget,
    may_follow,
)
from spinner.games.mars_attacks.brave import LeapIn
from spinner.games.mars_attacks.contest import WON
from spinner.games.mars_attacks.covering import CoveringFire
from spinner.games.mars_attacks.damage import may_push
from spinner.games.mars_attacks.fighting import MoveIn
from spinner.games.mars_attacks.movement import FreeMove
from spinner.games.mars_attacks.rounds import Authority, PlayCard, Turn
from spinner.games.mars_attacks.shooting import DuckBack, mans_the_gun
from spinner.games.mars_attacks.squares import name_of
from spinner.games.mars_attacks.state import NOBODY, Battle
from spinner.games.mars_attacks.stats import CardType
from spinner.games.mars_attacks.strong import hand, hints, plans
from spinner.games.mars_attacks.strong.plans import Activation, Plan
from spinner.games.mars_attacks.strong.worth import Blow, Weights, Worth

_MOST_MODELS = 24
"""Of a side's models that can attack, only so many are planned for when one is picked."""
_LIKELIEST = 4
"""The models on which a card for one activation is tried."""


class _Next(NamedTuple):
    """A model that could act next, with its best attack."""

    urgency: float
    who: int
    plan: Plan


class Planner(QuickBot[Battle]):
    """It leaves deployment to `quick`, which takes the ready-made line."""

    weights = Weights()

    def __init__(self, engine: Engine[Battle]) -> None:
        super().__init__(engine)
        self._known: dict[Hashable, tuple[float, ...]] = {}

    def advise(self, game: Battle, request: Request, rng: Random, seconds: float | None) -> Advice:
        until = inf if seconds is None else monotonic() + seconds / 2
        advice = _Thought(game, request, self.weights, self._known, until).advice()
        return advice or super().advise(game, request, rng, seconds)


class _Thought:
    """One request. Past `until`, no further model or card is weighed."""

    def __init__(self, game: Battle, request: Any, weights: Weights, known: Any, until: float) -> None:
        self.game, self.request, self.seat, self.until = game, request, request.seat, until
        self.weights, self.judge = weights, partial(Worth, weights=weights, known=known)
        self.worth = self.judge(game)

    def advice(self) -> Advice | None:
        game, worth = self.game, self.worth
        match step := game.steps[0]:
            case Turn():
                return self._turn(step)
            case PlayCard(turn):
                return self._card(turn)
            case Act(who, actions):
                return self._carry_out(acting := Activation(worth, who), acting.whole(actions))
            case Extra(who):
                return self._carry_out(acting := Activation(worth, who), acting.extra())
            case FreeMove(who, squares):
                return self._carry_out(
                    acting := Activation(worth, who), [acting.stay("stay"), *acting.moves(squares)]
                )
            case DuckBack(who):
                return self._duck(Activation(worth, who))
            case AfterMoving(who):
                return self._attack(who, plans.attacks(worth, who, game[who].cell, moved=True))
            case PickTarget(who, aimed):
                return self._attack(who, worth.shots(who, game[who].cell, aimed))
            case MoveIn(who, moved_in):
                return self._attack(who, worth.fights(who, game[who].cell, moved_in))
            case Finish(who):
                return self._finish(who)
            case FollowMe():
                return self._call_followers()
            case Followers():
                return self._next_model(self._ranked(self._offered()))
            case Authority(_, rival):
                return self._authority(rival != NOBODY or game.first != self.seat)
            case LeapIn(attack):
                chances = {
                    who: replace(attack, target=who).contest(game).chances()[WON] for who in self._offered()
                }
                who = min(chances, key=lambda who: chances[who] * worth.hit(who))
                return Advice(self._id(who), hints.leap_in(game, who, chances[who]))
            case CoveringFire(who):
                cells = plans.covering_fire(worth, who)[1]
                return Advice(tuple(map(name_of, cells)), hints.cover(game, who, cells))
            case cards.Strike(seat, _, dice):
                cell = max(self.request.meanings, key=lambda cell: hand.strike(worth, seat, dice, cell))
                return Advice(name_of(cell), hints.strike(game, seat, dice, cell))
            case cards.Help(seat, name):
                card = game.cards[name]
                who = max(hand.candidates(game, seat, card), key=lambda who: hand.boost(worth, card, who))
                return Advice(self._id(who), hints.boost(worth, card, who, plans.promise(worth, who)))
            case cards.Discard():
                return self._discard()
        return None

    def _offered(self) -> dict[int, str]:
        """The models that the request offers, with their ids."""
        request = self.request
        meanings = (
            request.meaning(request.ids)
            if isinstance(request, Checklist)
            else map(request.meaning, request.ids)
        )
        return {
            who: id
            for id, who in zip(request.ids, meanings, strict=True)
            if type(who) is int and who != NOBODY
        }

    def _id(self, who: int) -> str:
        return self._offered()[who]

    def _carry_out(self, acting: Activation, options: Iterable[Plan]) -> Advice:
        legal = set(self.request.ids)
        plan = max((plan for plan in options if plan.answer in legal), key=lambda plan: plan.worth)
        return Advice(plan.answer, hints.plan(acting, plan))

    def _duck(self, acting: Activation) -> Advice:
        plan = max(acting.moves(1), key=lambda plan: plan.worth)
        if plan.worth - acting.standing(acting.start) > self.worth.heroics(acting.who):
            return Advice(plan.answer, hints.extra(acting, plan))
        return Advice("stay", hints.keep_heroics(self.game, acting.who))

    def _attack(self, who: int, blows: list[Blow]) -> Advice:
        blow = plans.best(blow for blow in blows if blow.aim and blow.aim.id in self.request.ids)
        assert blow.aim
        if blow.worth < 0 and "hold" in self.request.ids:
            return Advice("hold", hints.no_attack(self.game, blow))
        return Advice(blow.aim.id, hints.attack(self.game, who, blow))

    # Who acts

    def _ranked(self, ids: Iterable[int]) -> list[_Next]:
        """The most urgent first. Those with no attack wait, since the enemy may yet come to them.

        One that scores by leaving goes before all the others, or after them if it is safer where it is.
        """
        game, foes, ranked, planned = self.game, self.game.layout.held[1 - self.seat], [], 0
        for who in sorted(ids, key=lambda who: -self.worth.firepower(who)):
            plan = Plan(0.0, "hold", "hold", game[who].cell)
            enough = planned == _MOST_MODELS or (planned and monotonic() > self.until)
            if danger.within_reach(game, who) & foes and not enough:
                plan, planned = plans.promise(self.worth, who), planned + 1
            urgency = -1.0 if mans_the_gun(game, who) else plan.worth
            if reach.fleeing(game, who):
                urgency = (
                    -inf if game.ready(1 - self.seat) and Activation(self.worth, who).may_wait() else inf
                )
            ranked.append(_Next(urgency, who, plan))
        return sorted(ranked, key=lambda each: -each.urgency)

    def _next_model(self, ranked: list[_Next]) -> Advice:
        _, who, plan = ranked[0]
        return Advice(self._id(who), hints.next_model(self.worth, who, plan))

    def _turn(self, turn: Turn) -> Advice:
        ranked = self._ranked(self._offered())
        if "card" in self.request.ids and self._best_card(turn, ranked):
            return Advice("card", hints.OPEN_THE_HAND if ranked else hints.FREE_CARD)
        if ranked and ranked[-1].urgency == -inf and ranked[0].urgency < inf and "end" in self.request.ids:
            return Advice("end", hints.bide(self.game, ranked[-1].who))
        if ranked:
            return self._next_model(ranked)
        return Advice("end" if self.game.ready(1 - self.seat) else "rest", hints.PASS)

    def _finish(self, who: int) -> Advice:
        game, worth, acting = self.game, self.worth, Activation(self.worth, who)
        price, standing = worth.heroics(who), acting.standing(acting.start)
        extra = (
            max(acting.extra(), key=lambda plan: plan.worth, default=None) if may_push(game, who) else None
        )
        called = [plan for urgency, _, plan in self._ranked(may_follow(game, who))[:FOLLOWERS] if urgency > 0]
        follow = self._haste() * self.weights.tempo * sum(plan.worth for plan in called)
        # With points for both, the extra action comes first, since Follow Me! ends the activation.
        if extra and extra.worth - standing > max(price, follow * (game[who].heroics == 1)):
            return Advice("heroics", hints.extra(acting, extra))
        if follow > price:
            return Advice("follow", hints.follow_me(called))
        return Advice("done", hints.keep_heroics(game, who))

    def _haste(self) -> float:
        """Acting sooner gains nothing once the enemy has no more to do this round."""
        return min(1, len(self.game.ready(1 - self.seat)) / 8)

    def _call_followers(self) -> Advice:
        offered, ticked, called = self._offered(), tuple[str, ...](), []
        for urgency, who, plan in self._ranked(offered):
            if (urgency > 0 or not ticked) and not self.request.refusal((*ticked, offered[who])):
                ticked += (offered[who],)
                called.append(plan)
        return Advice(ticked, hints.follow_me(called))

    def _authority(self, going_second: bool) -> Advice:
        _, who, plan = self._ranked(self._offered())[0]
        everyone = self._ranked(self.game.alike(self.game.ready(self.seat)))
        # Every later turn of the round comes sooner too, which is counted as three more attacks.
        gain = self.weights.tempo * (plan.worth + 3 * max(each.plan.worth for each in everyone))
        gain += sum(
            self.worth.peril(each.who, self.game[each.who].cell) for each in everyone if each.urgency == inf
        )
        if going_second and gain > self.worth.heroics(who):
            return Advice(self._id(who), hints.authority(self.worth, who, plan))
        return Advice("no", hints.keep_heroics(self.game, who))

    # Cards

    def _best_card(self, turn: Turn, ranked: list[_Next]) -> tuple[CardType, float] | None:
        """One that gains more than the delay to the side's models costs, with that gain."""
        game, seat = self.game, self.seat
        model_to_come = bool(ranked) and not turn.models + turn.cards
        delay = self.weights.card * self._haste() * max(0, ranked[0].plan.worth) if ranked else 0
        best, least = None, delay + 0.02
        for card in map(game.cards.__getitem__, dict.fromkeys(game.players[seat].hand)):
            if not cards.useless(game, seat, card, model_to_come) and monotonic() < self.until:
                gain = hand.gain(
                    self.worth, seat, card, [each.who for each in ranked[:_LIKELIEST]], self.judge
                )
                keeps = ranked and card.effect in ("ready", "heroics")
                if gain * (self.weights.patience if keeps else 1) > least:
                    best, least = (card, gain), gain
        return best

    def _card(self, turn: Turn) -> Advice:
        ranked = self._ranked(self.game.alike(self.game.ready(self.seat)))
        if not (best := self._best_card(turn, ranked)):
            return Advice("none", hints.NO_CARD)
        option = next(option for option in self.request.options if option.card == best[0].name)
        return Advice(option.id, hints.card(*best))

    def _discard(self) -> Advice:
        """Whatever the round had no use for, unless it is good in any round."""
        game = self.game
        weak = {
            name for name in game.players[self.seat].hand if hand.is_weak(game, self.seat, game.cards[name])
        }
        reason = hints.DISCARD if weak else hints.KEEP
        if isinstance(self.request, Selection):
            return Advice(tuple(option.id for option in self.request.options if option.card in weak), reason)
        return Advice("discard" if weak else "keep", reason)
