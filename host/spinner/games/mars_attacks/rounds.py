"""Rounds and turns, and Authority."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from spinner.engine import Choice, Log, Option, Request, Seat, Step, plural, replace
from spinner.games.common.menus import Menu, meant
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import cards
from spinner.games.mars_attacks.activation import Activate
from spinner.games.mars_attacks.damage import spend_heroics
from spinner.games.mars_attacks.picking import one_of
from spinner.games.mars_attacks.state import NOBODY, Battle, Count, ModelOrNobody, Models
from spinner.games.mars_attacks.victory import SEATS, Victory, advance_mission

_PLAY_A_CARD = Option("card", "Play a card"), "card"
_END = Option("end", "End the turn"), "end"
_REST = Option("rest", "Pass until the next round"), "rest"
_ALL_HOLD = Option("hold", "All the rest hold", "this round, unless rattled or in a fight"), "hold"


@dataclass(frozen=True)
class StartRound(Step[Battle]):
    tag = "mars.round"

    def run(self, game: Battle, log: Log) -> Battle:
        log.heading(f"Round {game.round + 1}")
        models = Models(tuple(model._replace(acted=False) for model in game.models.all))
        return replace(game, round=game.round + 1, models=models).push(Authority(1 - game.first))


@dataclass(frozen=True)
class Authority(Decision[Battle]):
    """The side that would go second is asked first: only its claim, by the `rival`, gives the other cause to claim."""

    tag = "mars.authority"
    seat: Seat
    rival: ModelOrNobody = NOBODY

    def menu(self, game: Battle) -> Menu:
        able = (who for who in game.ready(self.seat) if game[who].heroics and game.can(who, "Authority"))
        prompt = "Authority: take the first turn of the round?"
        if self.rival != NOBODY:
            prompt = f"{game[self.rival].kind} claims the first turn. Keep it with Authority?"
        menu = Menu("authority", self.seat, prompt, [Option("no", "No")], meanings=[NOBODY])
        for option, who in one_of(game, able):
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


def _may_idle(game: Battle, who: int) -> bool:
    """To recover or to fight takes an activation of the model's own."""
    return not (game[who].rattled or game.foes_with(who))


@dataclass(frozen=True)
class Turn(Decision[Battle]):
    """Two models, or a model and a card, or two cards once every model has acted.

    `looked`: the player has just opened the hand and played nothing. `after_pass`: the last turn was passed.
    """

    tag = "mars.turn"
    seat: Seat
    models: Count = 0
    cards: Count = 0
    looked: bool = False
    after_pass: bool = False

    def menu(self, game: Battle) -> Menu:
        done = self.models + self.cards
        ready = game.ready(self.seat) if done < 2 else []
        player, orders = game.players[self.seat], []
        may_play = not self.cards if ready else done < 2 and not player.resting
        if may_play and not self.looked and (player.hand or game.terms.real_deck):
            orders.append(_PLAY_A_CARD)
        if not ready:
            end = Option("end", "End this turn" if done else "Pass this turn"), "end"
            menu = Menu("turn", self.seat, "All your models have acted. Play a card?")
            return menu.offering([_REST, *orders, end] if orders else [end])
        if self.models:
            orders.append(_END)
        if len(ready) > 2 and any(_may_idle(game, who) for who in ready):
            orders.append(_ALL_HOLD)
        first, *others = one_of(game, ready)
        prompt = f"Activate a model ({done + 1} of 2 this turn; {len(ready)} to go)"
        return Menu("turn", self.seat, prompt).offering([first, *orders, *others])

    def decide(self, game: Battle, order: int | Literal["card", "end", "rest", "hold"], log: Log) -> Battle:
        """A number is the model to activate."""
        if order == "card":
            if game.terms.real_deck:
                return game.push(cards.RealCard(self.seat), replace(self, cards=self.cards + 1))
            return game.push(PlayCard(self))
        if order in ("end", "rest"):
            return self._end(game.change_player(self.seat, resting=True) if order == "rest" else game)
        then = replace(self, models=self.models + 1, looked=False)
        if isinstance(order, int):
            return game.push(Activate(order), then)
        holding = [who for who in game.ready(self.seat) if _may_idle(game, who)]
        log.say(f"{game.names[self.seat]} holds with {plural(len(holding), 'model')}.")
        return game.change_all(holding, acted=True).push(then)

    def _end(self, game: Battle) -> Battle:
        game, passed = cards.expire(game, self.seat, "bonus"), not self.models + self.cards
        return game.push(EndRound() if passed and self.after_pass else Turn(1 - self.seat, after_pass=passed))


@dataclass(frozen=True)
class PlayCard(Step[Battle]):
    """Always asked, and always with a way back, so that nothing shows what the hand could do."""

    tag = "mars.play-card"
    turn: Turn

    def requests(self, game: Battle) -> Sequence[Request]:
        seat = self.turn.seat
        menu, barred = Menu("card", seat, "Which card?", secret=True), []
        model_to_come = not self.turn.models + self.turn.cards and bool(game.ready(seat))
        for index, name in enumerate(dict.fromkeys(game.players[seat].hand)):
            card = game.cards[name]
            if reason := cards.useless(game, seat, card, model_to_come):
                barred.append(Option(f"card-{index}", name, reason, card=name))
            else:
                menu.offer(Option(f"card-{index}", name, card.does, card=name), card)
        menu.offer(Option("none", "Play none"), None)
        menu.barred = barred
        return [menu]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        turn = self.turn
        if (card := meant(request, answer)) is None:
            return game.push(replace(turn, looked=True))
        return cards.play(game.push(replace(turn, cards=turn.cards + 1)), turn.seat, card, log)


@dataclass(frozen=True)
class HoldGround(Step[Battle]):
    """A sub-mission that is judged by where the models stand when a round ends."""

    tag = "mars.hold-ground"
    seat: Seat

    def requests(self, game: Battle) -> Sequence[Request]:
        player = game.players[self.seat]
        mission = player.mission
        if (
            game.terms.on_board
            or player.fulfilled
            or not mission
            or mission.goal not in ("centre", "breakthrough")
        ):
            return ()
        options = [Option("no", "Not yet"), Option("yes", "Yes")]
        return [Choice("mission", self.seat, f"Did you {mission.task}?", options)]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        return self._judge(game, len(game.models.all) if answer == "yes" else 0, log)

    def run(self, game: Battle, log: Log) -> Battle:
        if not (mission := game.players[self.seat].mission):
            return game
        enemy_zone = [cell for zone in game.terms.zones if zone.seat != self.seat for cell in zone.cells]
        ground = game.board.centre if mission.goal == "centre" else enemy_zone
        return self._judge(game, sum(game[who].seat == self.seat for c in ground for who in game.at(c)), log)

    def _judge(self, game: Battle, there: int, log: Log) -> Battle:
        game = advance_mission(game, self.seat, ["centre", "breakthrough"], log, by=there)
        mission = game.players[self.seat].mission
        each_round = mission and mission.goal in ("centre", "breakthrough", "round kills")
        return game.change_player(self.seat, progress=0) if each_round else game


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
            *map(cards.Discard, SEATS),
            *(cards.Refill(seat, game.rules.hand) for seat in SEATS),
            StartRound(),
        )
