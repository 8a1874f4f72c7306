"""Rounds and turns, and Authority."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import repeat
from operator import itemgetter
from typing import Any, Literal

from spinner.engine import WAY_OUT, Log, Option, Request, Seat, Step, plural, replace
from spinner.games.common.keys import NEXT
from spinner.games.common.menus import Menu, Offer, Unsorted, meant
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import cards, tags
from spinner.games.mars_attacks.activation import Activate, Finish, begin_activation
from spinner.games.mars_attacks.damage import spend_heroics
from spinner.games.mars_attacks.hold_ground import HoldGround, ground_to_hold
from spinner.games.mars_attacks.open_attack import Picker
from spinner.games.mars_attacks.orders import Orders, again_offer, tag_offers
from spinner.games.mars_attacks.picking import model_id, model_named, named, one_of
from spinner.games.mars_attacks.set_up import ShowMap
from spinner.games.mars_attacks.shooting import gunner, mans_the_gun
from spinner.games.mars_attacks.squares import ONLY
from spinner.games.mars_attacks.state import NOBODY, Battle, Count, Model, ModelOrNobody
from spinner.games.mars_attacks.victory import SEATS, Victory

_PLAY_A_CARD = Option("card", "Play a card"), "card"
_PLAY_NONE = Option("none", "Play none"), None
_END = Option("end", "End the turn"), "end"
_END_EARLY, _PASS = (Option("end", "End this turn"), "end"), (Option("end", "Pass this turn"), "end")
_REST = Option("rest", "Pass until the next round"), "rest"
_ALL_HOLD = Option("hold", "All the rest hold", "this round, unless rattled or in a fight"), "hold"
_FIRST = itemgetter(0)
_MAP = Option("map", "Map", key=tags.MAP), ShowMap()


@dataclass(frozen=True)
class StartRound(Step[Battle]):
    tag = "mars.round"

    def run(self, game: Battle, log: Log) -> Battle:
        log.heading(f"Round {game.round + 1}")
        game = replace(game.refreshed(), round=game.round + 1)
        if game.terms.strict:
            return game.push(Authority(1 - game.first))
        rivals = " or ".join(game[who].name for who in _with_authority(game, 1 - game.first))
        unless = f", unless {rivals} uses Authority" if rivals else ""
        log.say(f"{game.names[game.first]} takes the first turn{unless}.")
        return game.push(FreePlay())


def _with_authority(game: Battle, seat: int) -> list[int]:
    sets = game.waiting[seat].items()
    return sorted(who for model, ids in sets if model.heroics for who in ids if game.can(who, "Authority"))


@dataclass(frozen=True)
class Authority(Decision[Battle]):
    """The side that would go second is asked first: only its claim, by the `rival`, gives the other cause to claim."""

    tag = "mars.authority"
    seat: Seat
    rival: ModelOrNobody = NOBODY

    def menu(self, game: Battle) -> Menu:
        prompt = "Authority: take the first turn of the round?"
        if self.rival != NOBODY:
            prompt = f"{game[self.rival].name} claims the first turn. Keep it with Authority?"
        no = Option("no", "No", key="" if game.terms.on_board else WAY_OUT)
        menu = Menu("authority", self.seat, prompt, [no], meanings=[NOBODY])
        for option, who in one_of(game, _with_authority(game, self.seat)):
            cost = f"costs 1 of {game[who].heroics} Heroics"
            menu.offer(option._replace(label=f"{option.label} acts first", detail=cost), who)
        return menu

    def decide(self, game: Battle, claimant: int, log: Log) -> Battle:
        leader = self.rival
        if claimant != NOBODY:
            leader = claimant
            game = spend_heroics(game, leader, "on Authority", log)
            if self.rival == NOBODY:
                return game.push(Authority(1 - self.seat, leader))
        seat = game.first if leader == NOBODY else game[leader].seat
        log.say(f"{game.names[seat]} takes the first turn.")
        return (
            game.push(Turn(seat)) if leader == NOBODY else game.push(Activate(leader), Turn(seat, models=1))
        )


def _may_idle(game: Battle, model: Model) -> bool:
    """To recover or to fight takes an activation of the model's own."""
    return not (model.rattled or game.layout.held[1 - model.seat] & ONLY[model.cell])


def in_turn(game: Battle, seat: int) -> list[int]:
    """A side's models that have still to act. A gunner comes after its truck, which needs its action."""
    return sorted(game.ready(seat), key=partial(mans_the_gun, game))


def _one_of_each(game: Battle, seat: int) -> list[int]:
    """Of each set that is alike and has still to act. A truck needs its gunner's action, so a twin goes instead."""
    sets = game.waiting[seat]
    firsts = [*map(_FIRST, sets.values())]
    for truck in game.layout.cast.trucks[seat]:
        model = game.models.all[truck]
        crowded = not model.acted and len(game.at(model.cell)) > 2
        if crowded and (firer := gunner(game, truck)) in firsts and (twins := sets[game[firer]][1:]):
            firsts[firsts.index(firer)] = twins[0]
    return sorted(firsts)


def _model_menu(game: Battle, seat: int, prompt: str, orders: list[Offer]) -> Menu:
    """On the board. The `orders` are listed below the likeliest model."""
    ids = [*map(model_id, _one_of_each(game, seat))]
    for option, _ in orders:
        ids.append(option.id)
    return Menu("turn", seat, prompt, Unsorted(ids, partial(_model_options, game, seat, orders), _meaning))


def _meaning(id: str) -> int | str:
    """An order means its own id."""
    return id if (who := model_named(id)) is None else who


def _model_options(game: Battle, seat: int, orders: list[Offer]) -> list[Option]:
    first, *others = one_of(game, in_turn(game, seat))
    return [option for option, _ in (first, *orders, *others)]


def _has_cards(game: Battle, seat: int) -> bool:
    return bool(game.players[seat].hand) or game.terms.real_deck


@dataclass(frozen=True)
class FreePlay(Picker):
    """A round at a table that keeps its own turn order. Any model may attack, and no move is told."""

    tag = "mars.free-play"

    def menu(self, game: Battle) -> Menu:
        everyone = game.side(0) + game.side(1)
        menu = Menu("turn", game.first, "Who attacks?", for_anyone=True)
        menu.offering(again_offer(game, everyone))
        menu.offer(Option("round", f"End round {game.round}", key=NEXT), "round")
        for seat, name in enumerate(game.names):
            if _has_cards(game, seat):
                card = cards.RealCard(seat) if game.terms.real_deck else PlayCard(Turn(seat))
                menu.offer(Option(f"card-{seat}", f"Card: {name}", key=tags.PLAY_A_CARD[seat]), card)
            if mission := ground_to_hold(game, seat):
                held = Option(
                    f"held-{seat}", f"{mission.name}: {name} fulfils it", key=tags.GROUND_HELD[seat]
                )
                menu.offer(held._replace(detail=mission.task), HoldGround(seat, held=True))
        models = tag_offers(game, everyone)
        menu.default = "again" if menu.options[0].id == "again" else models[0][0].id
        return menu.offering([_MAP, *models])

    def begin(self, game: Battle, who: int) -> Battle:
        return game.activate(who, cards.BonusSpent(), self)

    def decide(self, game: Battle, order: int | Step[Battle] | Literal["round"], log: Log) -> Battle:
        """A number is the model that is to be given an order."""
        if isinstance(order, str):
            return self._end_round(game, log)
        return game.push(Orders(order, fresh=True) if isinstance(order, int) else order, self)

    def _end_round(self, game: Battle, log: Log) -> Battle:
        """Every model is activated in a round, so a rattled one that was not seen to act has recovered unseen."""
        unseen = [who for seat in SEATS for who in game.ready(seat) if game[who].rattled]
        if unseen:
            log.say(f"Taken to have recovered: {named(game, unseen)}.")
        return game.change_all(unseen, rattled=False).push(cards.BonusSpent(), EndRound())


@dataclass(frozen=True)
class Turn(Picker):
    """Two models, or a model and a card, or two cards once every model has acted.

    `looked`: the player has just opened the hand and played nothing. `after_pass`: the last turn was passed.
    """

    tag = "mars.turn"
    seat: Seat
    models: Count = 0
    cards: Count = 0
    looked: bool = False
    after_pass: bool = False

    def requests(self, game: Battle) -> Sequence[Request]:
        return super().requests(game) if self.models + self.cards < 2 else ()

    def run(self, game: Battle, log: Log) -> Battle:
        return self.happen(game, log) if self.models + self.cards < 2 else self._end(game)

    def menu(self, game: Battle) -> Menu:
        menu = self._menu(game)
        if not game.terms.on_board:
            keys = {
                "card": tags.PLAY_A_CARD[self.seat],
                "end": NEXT,
                "rest": tags.ALL_HOLD,
                "hold": tags.ALL_HOLD,
            }
            menu.options = [option._replace(key=keys.get(option.id, option.key)) for option in menu.options]
            menu.for_anyone = True
        return menu

    def _menu(self, game: Battle) -> Menu:
        done = self.models + self.cards
        sets = game.waiting[self.seat] if done < 2 else {}
        player, orders = game.players[self.seat], []
        may_play = not self.cards if sets else done < 2 and not player.resting
        if may_play and not self.looked and _has_cards(game, self.seat):
            orders.append(_PLAY_A_CARD)
        if not sets:
            end = _END_EARLY if done else _PASS
            whose = "your" if game.terms.on_board else f"{game.names[self.seat]}'s"
            menu = Menu("turn", self.seat, f"All {whose} models have acted. Play a card?")
            return menu.offering([_REST, *orders, end] if orders else [end])
        if self.models:
            orders.append(_END)
        to_go = sum(map(len, sets.values()))
        if to_go > 2 and any(map(_may_idle, repeat(game), sets)):
            orders.append(_ALL_HOLD)
        count = f"({done + 1} of 2 this turn; {to_go} to go)"
        if game.terms.on_board:
            return _model_menu(game, self.seat, f"Activate a model {count}", orders)
        ready = in_turn(game, self.seat)
        models = tag_offers(game, ready)
        menu = Menu("turn", self.seat, f"{game.names[self.seat]} activates {count}", default=models[0][0].id)
        if not self.models:
            why = f"Activate a model first, or let all the rest hold ({tags.ALL_HOLD.upper()})."
            menu.barred = [_END[0]._replace(detail=why, key=NEXT)]
        return menu.offering([*again_offer(game, ready), *orders, _MAP, *models])

    def begin(self, game: Battle, who: int) -> Battle:
        return game.activate(who, Finish(who), self._one_more())

    def decide(
        self, game: Battle, order: int | Step[Battle] | Literal["card", "end", "rest", "hold"], log: Log
    ) -> Battle:
        """A number is the model to activate."""
        if isinstance(order, int):
            if game.terms.on_board:
                return begin_activation(game, order, self._one_more())
            return game.push(Orders(order, fresh=True), self)
        if isinstance(order, Step):
            return game.push(order, self)
        if order == "card":
            if game.terms.real_deck:
                return game.push(cards.RealCard(self.seat), replace(self, cards=self.cards + 1))
            return game.push(PlayCard(self))
        if order in ("end", "rest"):
            return self._end(game.change_player(self.seat, resting=True) if order == "rest" else game)
        sets = game.waiting[self.seat].items()
        holding = [who for model, ids in sets if _may_idle(game, model) for who in ids]
        log.say(f"{game.names[self.seat]} holds with {plural(len(holding), 'model')}.")
        return game.change_all(holding, acted=True).push(self._one_more())

    def _one_more(self) -> "Turn":
        return _turn(self.seat, self.models + 1, self.cards, self.after_pass)

    def _end(self, game: Battle) -> Battle:
        game, passed = cards.expire(game, self.seat, "bonus"), not self.models + self.cards
        if passed and self.after_pass:
            return game.push(EndRound())
        return game.push(_turn(1 - self.seat, 0, 0, passed))


@cache
def _turn(seat: int, models: int, cards: int, after_pass: bool) -> Turn:
    """There are few turns, and a frozen dataclass is slow to make."""
    return Turn(seat, models, cards, after_pass=after_pass)


@lru_cache(maxsize=1024)
def _card_option(index: int, name: str, detail: str) -> Option:
    return Option(f"card-{index}", name, detail, card=name)


@dataclass(frozen=True)
class PlayCard(Step[Battle]):
    """Always asked, and always with a way back, so that nothing shows what the hand could do.

    In free play the `turn` only names the seat, and this is also the way to discard.
    """

    tag = "mars.play-card"
    turn: Turn

    def requests(self, game: Battle) -> Sequence[Request]:
        seat = self.turn.seat
        menu, barred = Menu("card", seat, "Which card?", secret=True), []
        model_to_come = not self.turn.models + self.turn.cards and bool(game.waiting[seat])
        for index, name in enumerate(dict.fromkeys(game.players[seat].hand)):
            card = game.cards[name]
            if reason := cards.useless(game, seat, card, model_to_come):
                barred.append(_card_option(index, name, reason))
            else:
                menu.offer(_card_option(index, name, card.does), card)
        if not game.terms.strict:
            menu.offer(Option("discard", "Discard some", "hands are refilled after the round"), "discard")
        menu.offer(*_PLAY_NONE)
        if (
            not game.terms.on_board
        ):  # A digit that was meant as a face opens the hand, so Escape must shut it.
            keys = [*(str(n) * (n < 10) for n in range(1, len(menu.options))), WAY_OUT]
            menu.options = [option._replace(key=key) for option, key in zip(menu.options, keys, strict=True)]
        menu.barred = barred
        return [menu]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        turn = self.turn
        if (card := meant(request, answer)) == "discard":
            return game.push(cards.Discard(turn.seat, looking=True))
        if game.terms.strict:
            game = game.push(replace(turn, cards=turn.cards + 1) if card else replace(turn, looked=True))
        return cards.play(game, turn.seat, card, log) if card else game


@dataclass(frozen=True)
class EndRound(Step[Battle]):
    """All have acted and both sides have passed. The other side will start the next round."""

    tag = "mars.end-round"

    def run(self, game: Battle, log: Log) -> Battle:
        for seat in SEATS:
            game = cards.expire(game, seat, "support", "event").change_player(seat, resting=False)
        return replace(game, first=1 - game.first, active=NOBODY).push(
            *map(HoldGround, SEATS),
            Victory(last=game.round >= game.terms.rounds),
            *map(cards.Discard, SEATS if game.terms.strict else ()),
            *(cards.Refill(seat, game.rules.hand) for seat in SEATS),
            StartRound(),
        )
