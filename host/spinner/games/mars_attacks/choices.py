"""On the board: a model's menu, with the moves that are worth a line of it, and the order of its lines.

Which options there are is known at once. Their odds, order and words are worked out only if someone reads them.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from spinner.engine import Option, plural
from spinner.games.common.grid import Path
from spinner.games.common.menus import Menu, Offer
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.danger import threat_words, threats
from spinner.games.mars_attacks.movement import Going, exits, move_options, why_not
from spinner.games.mars_attacks.picking import (
    Aim,
    LateMenu,
    Prospect,
    Unsorted,
    in_order,
    odds_words,
    promise,
)
from spinner.games.mars_attacks.shooting import shot_prospects, shot_targets
from spinner.games.mars_attacks.squares import cell_named, name_of
from spinner.games.mars_attacks.state import Battle

FIRING_POSITION = "firing-position"
_ADVANCE, _SHELTER, _DASH = "advance", "shelter", "dash"
BEST_ATTACKS = 3
"""How many attacks are listed above the other orders."""


def _named(id: str, label: str, detail: str, path: Path) -> Offer:
    return Option(id, label.format(name_of(path[-1])), detail, path[-1], path), Going(path)


def leaves(meaning: object) -> bool:
    return isinstance(meaning, Going) and meaning.exit is not None


class Choices:
    """A model's attacks and moves, and the orders that are added to them."""

    __slots__ = ("_aims", "_game", "_moves", "_orders", "_who")

    def __init__(self, game: Battle, who: int, squares: int, aims: Mapping[str, Aim]) -> None:
        self._game, self._who, self._aims, self._moves = game, who, aims, reach.Moves(game, who, squares)
        self._orders: dict[str, Offer | Callable[[], Offer]] = {}

    def offer(self, offer: Offer) -> None:
        self._orders[offer[0].id] = offer

    def offer_advance(self) -> None:
        """The likeliest move, so that a marching model takes one key."""
        game, who = self._game, self._who
        if reach.fleeing(game, who):
            self._offer_flight()
        elif self._moves.plain & reach.nearer(game, who, reach.goal(game, who)):
            self._orders[_ADVANCE] = self._advance

    def _advance(self) -> Offer:
        goal = reach.goal(self._game, self._who)
        path = self._moves.path(
            min(self._moves.plain_ends(), key=reach.nearness(self._game, self._who, goal))
        )
        return _named(
            _ADVANCE, "Advance to {}", f"{plural(len(path), 'square')} towards {name_of(goal)}", path
        )

    def _offer_flight(self) -> None:
        """A model that scores by leaving goes no further into the open than it must, unless its player says so."""
        game, who = self._game, self._who
        nearness, danger = reach.nearness(game, who, reach.goal(game, who)), threats(game, game[who].seat)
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
            self.offer(_named(id, label, threat_words(danger[cell]), self._moves.path(cell)))

    def offer_firing_position(self) -> None:
        """The short move that opens the best shot."""
        game, who = self._game, self._who
        if any(shot_targets(game, who, cell) for cell in self._moves.plain_ends(reach.speed(game, who, 1))):
            self._orders[FIRING_POSITION] = self._firing_position

    def _firing_position(self) -> Offer:
        game, who = self._game, self._who
        stands = self._moves.plain_ends(reach.speed(game, who, 1))
        shots = [(shot, cell) for cell in stands for shot in shot_prospects(game, who, cell, aimed=False)]
        shot, cell = max(shots, key=lambda pair: promise(game, pair[0]))
        detail = f"{odds_words(game, shot.target, shot.kill)} on {game[shot.target].title}"
        return _named(FIRING_POSITION, "To {} for a shot", detail, self._moves.path(cell))

    def menu(self, id: str, prompt: str, prospects: Callable[[Battle], list[Prospect]]) -> Menu:
        """`prospects` gives the odds of the attacks."""
        game, who, moves = self._game, self._who, self._moves
        for way_out in exits(game, moves):
            self.offer(way_out)
        options = Unsorted([*self._aims, *self._orders, *moves.names()], partial(self._options, prospects))
        refuse = partial(why_not, game, who, moves.squares)
        return LateMenu(id, game.models.all[who].seat, prompt, options, why_not=refuse, mean=self._meaning)

    def _order(self, id: str) -> Offer:
        if callable(order := self._orders[id]):
            order = self._orders[id] = order()
        return order

    def _meaning(self, id: str) -> Any:
        if id in self._orders:
            return self._order(id)[1]
        return self._aims.get(id) or Going(self._moves.path(cell_named(id)))

    def _options(self, prospects: Callable[[Battle], list[Prospect]]) -> list[Option]:
        """The likeliest first. For a model that scores by leaving: the way out, the safest square, or staying put."""
        game, orders = self._game, [self._order(id)[0] for id in self._orders]
        attacks = in_order(game, prospects(game))
        options = attacks[:BEST_ATTACKS] + orders + attacks[BEST_ATTACKS:] + move_options(game, self._moves)
        if reach.fleeing(game, self._who):
            options.sort(
                key=lambda o: (
                    not leaves(self._meaning(o.id)),
                    o.id not in (_ADVANCE, _SHELTER),
                    o.id in (_DASH, FIRING_POSITION),
                )
            )
        return options
