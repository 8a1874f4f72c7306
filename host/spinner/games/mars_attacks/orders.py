"""At the table: what one model does. An enemy's tag attacks it, and each other order has a key of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from spinner.engine import WAY_OUT, Log, Option, Step, replace
from spinner.games.common.keys import AGAIN, NEXT
from spinner.games.common.menus import Menu, Offer
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import situations, tags
from spinner.games.mars_attacks.contest import LOST, WON
from spinner.games.mars_attacks.counting import Counted
from spinner.games.mars_attacks.covering import CoveringFire, can_cover, count_covered
from spinner.games.mars_attacks.damage import may_push, spend_heroics
from spinner.games.mars_attacks.fighting import Disengage, fights_back
from spinner.games.mars_attacks.movement import (
    Escape,
    Move,
    counter_left,
    exit_offer,
    room_in,
    take_counter,
)
from spinner.games.mars_attacks.open_attack import Instead, OpenAttack, TableOrder
from spinner.games.mars_attacks.picking import Prospect, odds_words, one_of
from spinner.games.mars_attacks.post import longest_shot
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelId, Situation
from spinner.games.mars_attacks.stats import COUNTERS
from spinner.games.mars_attacks.walls import PickWall, can_demolish

Verb = Literal["back", "done", "heroics", "counter", "break away", "truck", "exit"]


class Action(NamedTuple):
    """An order that takes the model's activation, and the step that carries it out."""

    step: Step[Battle]


def tag_offers(game: Battle, ids: list[int]) -> list[Offer]:
    """Each tag, meaning the likeliest of these models that has it."""
    sets = (tags.likeliest(game, alike) for alike in tags.by_tag(game, ids))
    return [(tags.tag_option(game, alike), alike[0]) for alike in sets]


def again_offer(game: Battle, ids: list[int]) -> list[Offer]:
    """The last attack by one of these tags, if it can be made again."""
    seats = {game[who].seat for who in ids}
    for last in [each for each in game.situations if game[each.who].seat in seats][:1]:
        able = [w for w in tags.namesakes(game, last.who) if w in ids and situations.can_attack(game, w)]
        if able and (targets := situations.exposed(game, tags.namesakes(game, last.target))):
            now = situations.likely(game, able[0], targets[0])
            said = f"{game[now.who].name} {'fights' if now.fight else 'shoots'} {game[now.target].name}"
            label = f"Again: {tags.tag(game, now.who)} at {tags.tag(game, now.target)}"
            return [(Option("again", label, said, key=AGAIN), OpenAttack(now, fresh=True))]
    return []


def prospect(game: Battle, situation: Situation, actions: int = 2) -> Prospect:
    attempt, _ = OpenAttack(situation, actions=actions).attempt(game)
    chances = attempt.contest(game.change(attempt.who, rattled=False)).chances()
    if not situation.fight:
        return Prospect("shoot", attempt.target, chances[WON])
    return Prospect("fight", attempt.target, chances[WON], chances[LOST] * fights_back(game, attempt.target))


@dataclass(frozen=True)
class Orders(TableOrder, Decision[Battle]):
    """With `asking`, the model has been told to use a truck or an exit, and the menu is of those."""

    tag = "mars.orders"
    who: ModelId
    asking: Literal["", "truck", "exit"] = ""

    def lapsed(self, game: Battle) -> bool:
        return bool(game[self.who].fate)

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        if self.asking:
            menu = Menu("which", model.seat, f"{model.name}: which {self.asking}?", for_anyone=True)
            menu.offering(self._which(game, self.asking))
            return menu.offering([(Option("back", "Back", key=WAY_OUT), replace(self, asking=""))])
        targets = list(self._targets(game))
        menu = Menu("act", model.seat, self._prompt(game, bool(targets)), for_anyone=True)
        if game.terms.strict:
            menu.offer(Option("done", "Only moves", "or holds", key=NEXT), "done")
        if self.fresh:
            menu.offer(Option("back", "Back", key=WAY_OUT), "back")
        menu.offering(self._verbs(game)).offering(targets).offering(self._other_models(game))
        last = [each.target for each in game.situations if tags.same_tag(game, each.who, self.who)]
        again = (o.id for was in last for o, each in targets if tags.same_tag(game, was, each.target))
        menu.default = next(again, targets[0][0].id if targets else "")
        return menu

    def _prompt(self, game: Battle, armed: bool) -> str:
        model, profile = game[self.who], game.profile(self.who)
        states = ["rattled"] * model.rattled + ["has acted"] * (model.acted and self.fresh)
        states += [f"aboard {game[model.aboard].name}"] if model.aboard != NOBODY else []
        name = f"{model.name} ({', '.join(states)})" if states else model.name
        if not armed:
            return f"{name}: " + ("nobody aboard can fire its gun." if profile.range else "it cannot attack.")
        least, most = profile.least_range, longest_shot(game, self.who)
        span = f" Range {f'{least}-' * bool(least)}{most}." if profile.range else ""
        return f"{name} attacks whom{', with its extra action' * (not self.actions)}?{span}"

    def _targets(self, game: Battle) -> Iterator[Offer]:
        if not situations.can_attack(game, self.who):
            return
        for alike in tags.by_tag(game, situations.exposed(game, game.side(1 - game[self.who].seat))):
            situation = situations.likely(game, self.who, alike[0])
            _, struck, kill, risk, _ = prospect(game, situation, self.actions)
            odds = "fight, " * situation.fight + odds_words(game, struck, kill, risk)
            yield tags.tag_option(game, alike, odds), situation

    def _other_models(self, game: Battle) -> Iterator[Offer]:
        """The picker's verbs, and the model's own tag, which goes on to one of its kind in another state."""
        mates = tags.namesakes(game, self.who)
        states = list(game.alike(who for who in mates if not (game.terms.strict and game[who].acted)))
        for option, instead in self.instead(game):
            if not isinstance(who := instead.meaning, int):
                yield option, instead
            elif states[1:] and tags.same_tag(game, who, self.who):
                place = next((n for n, each in enumerate(states, 1) if game[each] == game[self.who]), 0)
                other = states[place % len(states)]
                label, detail = f"Another {game[other].name}", tags.states(game, [other])
                yield option._replace(label=label, detail=detail), Instead(other)

    def _verbs(self, game: Battle) -> Iterator[Offer]:
        who, model, profile = self.who, game[self.who], game.profile(self.who)
        if not game.terms.strict and model.heroics:
            uses = f"spend 1 of {model.heroics}, on an extra action or an ability"
            yield Option("heroics", "Heroics", uses, key=tags.HEROICS), "heroics"
        elif self.actions == 2 and may_push(replace(game, pushed=game.pushed and not self.fresh), who):
            cost = f"an extra action, for 1 of {model.heroics}"
            yield Option("heroics", "Heroics first", cost, key=tags.HEROICS), "heroics"
        if self.actions and can_cover(game, who):
            cover = count_covered(game, who, Covering(self))
            yield Option("cover", "Covering Fire", key=tags.COVERING_FIRE), cover
        if model.aboard == NOBODY and not profile.vehicle:
            yield Option("leave", "Break away", "from a fight", key=tags.BREAK_AWAY), "break away"
        if trucks := self._which(game, "truck"):
            label = "Load" if profile.carries else "Truck"
            yield (
                Option(
                    "truck", trucks[0][0].label if len(trucks) == 1 else label, "on or off", key=tags.TRUCK
                ),
                "truck",
            )
        if not profile.vehicle and counter_left(game, model.seat):
            yield Option("take", COUNTERS[model.seat], "take one, for free", key=tags.COUNTER), "counter"
        if self._which(game, "exit"):
            yield Option("exit", "Exit", "leave the mat, and score", key=tags.EXIT), "exit"
        if self.actions and can_demolish(game, who):
            yield (
                Option("wall", "Shoot a wall", key=tags.WALL),
                Action(PickWall(who, self.may_aim(game, who))),
            )

    def _which(self, game: Battle, what: str) -> list[Offer]:
        who, model = self.who, game[self.who]
        if what == "exit":
            cells = game.terms.exits if model.kind in game.terms.escapers else ()
            options = ((exit_offer(game, cell)[0], cell) for cell in cells)
            return [
                (option._replace(key=str(n) * (n < 10)), Action(Escape(who, cell)))
                for n, (option, cell) in enumerate(options, 1)
            ]
        if game.profile(who).vehicle:
            may_load = room_in(game, who) and not game.terms.strict
            riders = one_of(
                game, tags.likeliest(game, game.on_foot(model.seat)) if may_load else (), counted=False
            )
            return [(o._replace(label=f"{o.label} boards"), Move(rider, truck=who)) for o, rider in riders]
        offers: list[Offer] = []
        for truck in game.trucks(model.seat):
            option = tags.tag_option(game, [truck], f"room for {room_in(game, truck)}")
            if truck == model.aboard:
                offers.append((option._replace(label=f"Get off {option.label}"), Action(Move(who))))
            elif room_in(game, truck):
                offers.append(
                    (option._replace(label=f"Board {option.label}"), Action(Move(who, truck=truck)))
                )
        return offers

    def decide(self, game: Battle, order: Any, log: Log) -> Battle:
        match order:
            case Situation():
                back = None if self.fresh else self
                return game.push(OpenAttack(order, back, actions=self.actions, fresh=self.fresh))
            case Instead():
                return self.give_way(game, order, log)
            case Action(step):
                return self.commit(game, self.who, log).push(step)
            case Step():
                return game.push(order)
        return self._obey(game, order, log)

    def _obey(self, game: Battle, verb: Verb, log: Log) -> Battle:
        who = self.who
        if verb == "back":
            return game
        if verb in ("truck", "exit"):
            only = self._which(game, verb)
            return game.push(replace(self, asking=verb)) if only[1:] else self.decide(game, only[0][1], log)
        if verb == "done":
            log.say(f"{game[who].name} moves or holds.")
            return self.commit(game, who, log)
        if game.terms.strict:  # The rest come before the model's own actions.
            again = Orders(who, actions=min(self.actions, 1 if game[who].rattled else 2))
            game = self.commit(game, who, log).push(again)
        if verb == "counter":
            return take_counter(game, who, log)
        if verb == "break away":
            locked = (each for pair in game.fights() for each in pair if tags.same_tag(game, each, who))
            return game.push(Disengage(who if game.terms.strict else next(locked, who)))
        why = "on an extra action" if game.terms.strict else "on an extra action or an ability"
        extra = Orders(who, actions=0, fresh=self.fresh and not game.terms.strict)
        return replace(spend_heroics(game, who, why, log), pushed=True).push(extra)


@dataclass(frozen=True)
class Covering(Counted):
    """Covering Fire takes the activation only once it has somebody to rattle."""

    tag = "mars.covering"
    orders: Orders

    def run(self, game: Battle, log: Log) -> Battle:
        if not self.picked or self.orders.lapsed(game):
            return game.push(self.orders)
        return self.orders.decide(game, Action(CoveringFire(self.orders.who, picked=self.picked)), log)
