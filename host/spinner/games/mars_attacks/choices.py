"""On the board: a model's menu, with the moves that are worth a line of it, and the order of its lines.

Which options there are is known at once. Their odds, order and words are worked out only if someone reads them.
"""

from collections.abc import Callable
from typing import Any

from spinner.engine import Cell, Option, plural
from spinner.games.common.menus import Menu, Offer, Unsorted
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.danger import threat_words, threats
from spinner.games.mars_attacks.movement import exits, move_options, why_not
from spinner.games.mars_attacks.picking import (
    Prospect,
    aim_named,
    in_order,
    odds_words,
    promise,
)
from spinner.games.mars_attacks.post import Post, post_of
from spinner.games.mars_attacks.reach import Going
from spinner.games.mars_attacks.shooting import shot_prospects, shot_targets
from spinner.games.mars_attacks.squares import cell_named, cells_in, name_of
from spinner.games.mars_attacks.state import Battle

FIRING_POSITION = "firing-position"
_ADVANCE, _SHELTER, _DASH = "advance", "shelter", "dash"
BEST_ATTACKS = 3
"""How many attacks are listed above the other orders."""


def leaves(meaning: object) -> bool:
    return isinstance(meaning, Going) and meaning.exit is not None


class Choices:
    """A model's attacks and moves, and the orders that are added to them."""

    __slots__ = ("_aims", "_foes", "_game", "_moves", "_seat", "_who", "orders")

    def __init__(self, game: Battle, who: int, post: Post, squares: int, aims: list[str]) -> None:
        self._game, self._who, self._aims = game, who, aims
        self._seat = game.models.all[who].seat
        self._foes = game.layout.held[1 - self._seat]
        self._moves = reach.moves_of(game, who, squares, post)
        self.orders: dict[str, Offer | Callable[[Choices], Offer]] = {}

    def _named(self, id: str, label: str, detail: str, end: Cell) -> Offer:
        going = self._moves.going(end)
        return Option(id, label.format(name_of(end)), detail, end, going.path), going

    def offer_advance(self) -> None:
        """The likeliest move, so that a marching model takes one key."""
        post = self._moves.post
        if self._game.terms.exits and reach.fleeing(self._game, self._who):
            self._offer_flight()
        elif self._moves.plain & post.ground.nearer(reach.nearest(post, self._foes))[post.cell]:
            self.orders[_ADVANCE] = Choices._advance

    def _advance(self) -> Offer:
        goal = reach.nearest(self._moves.post, self._foes)
        end = min(self._moves.plain_ends(), key=reach.nearness(self._game, self._who, goal))
        detail = f"{plural(len(self._moves.path(end)), 'square')} towards {name_of(goal)}"
        return self._named(_ADVANCE, "Advance to {}", detail, end)

    def _offer_flight(self) -> None:
        """A model that scores by leaving goes no further into the open than it must, unless its player says so."""
        game, who = self._game, self._who
        nearness, danger = reach.nearness(game, who, reach.goal(game, who)), threats(game, self._seat)
        start, plain = game[who].cell, sorted(self._moves.plain_ends(), key=nearness)
        onward = [cell for cell in plain[:1] if nearness(cell) < nearness(start)]
        safest = [
            cell
            for cell in sorted(plain, key=danger.__getitem__)[:1]
            if (danger[cell], nearness(cell)) < (danger[start], nearness(start))
        ]
        for cell in dict.fromkeys(safest + onward):
            nearer = nearness(cell) < nearness(start)
            id, label = (_ADVANCE, "Advance to {}") if nearer else (_SHELTER, "Take shelter at {}")
            id, label = (id, label) if cell in safest else (_DASH, "Dash to {}")
            self.orders[id] = self._named(id, label, threat_words(danger[cell]), cell)

    def offer_firing_position(self) -> None:
        """The short move that opens the best shot."""
        game, who, post = self._game, self._who, self._moves.post
        foes = self._foes
        for cell in cells_in(self._moves.plain_within(post.short_move)) if post.shoots & foes else ():
            if post.field_from(cell) & foes and shot_targets(game, who, post_of(game, who, cell)):
                self.orders[FIRING_POSITION] = Choices._firing_position
                return

    def _firing_position(self) -> Offer:
        game, who = self._game, self._who
        stands = self._moves.plain_ends(self._moves.post.short_move)
        shots = [(shot, cell) for cell in stands for shot in shot_prospects(game, who, cell, aimed=False)]
        shot, cell = max(shots, key=lambda pair: promise(game, pair[0]))
        detail = f"{odds_words(game, shot.target, shot.kill)} on {game[shot.target].title}"
        return self._named(FIRING_POSITION, "To {} for a shot", detail, cell)

    def menu(self, id: str, prompt: str, prospects: Callable[[Battle], list[Prospect]]) -> Menu:
        """`prospects` gives the odds of the attacks."""
        game, who, moves = self._game, self._who, self._moves
        for way_out in exits(game, who, moves) if game.terms.exits else ():
            self.orders[way_out[0].id] = way_out
        ids = [*self._aims, *self.orders, *moves.names]
        options = Unsorted(ids, lambda: self._options(prospects(game)), self._meaning)
        return Menu(id, self._seat, prompt, options, "", (), self._why_not)

    def _why_not(self, cell: Cell) -> str:
        return why_not(self._game, self._who, self._moves.squares, cell)

    def _order(self, id: str) -> Offer:
        if callable(order := self.orders[id]):
            order = self.orders[id] = order(self)
        return order

    def _meaning(self, id: str) -> Any:
        if id in self.orders:
            return self._order(id)[1]
        return aim_named(id) or self._moves.going(cell_named(id))

    def _options(self, prospects: list[Prospect]) -> list[Option]:
        """The likeliest first. For a model that scores by leaving: the way out, the safest square, or staying put."""
        game, orders = self._game, [self._order(id)[0] for id in self.orders]
        attacks = in_order(game, prospects)
        options = (
            attacks[:BEST_ATTACKS]
            + orders
            + attacks[BEST_ATTACKS:]
            + move_options(game, self._who, self._moves)
        )
        if reach.fleeing(game, self._who):
            options.sort(
                key=lambda o: (
                    not leaves(self._meaning(o.id)),
                    o.id not in (_ADVANCE, _SHELTER),
                    o.id in (_DASH, FIRING_POSITION),
                )
            )
        return options
