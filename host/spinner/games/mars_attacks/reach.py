"""What the board says: where a model can move, and whom it can see and touch."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from spinner.engine import Cell
from spinner.games.common.grid import Path, kings_distance
from spinner.games.mars_attacks.board import CLEAR
from spinner.games.mars_attacks.post import Post, post_of
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, Squares, cells_in, first_in, set_of
from spinner.games.mars_attacks.state import NOBODY, Battle


def vehicle_at(game: Battle, cell: Cell) -> int:
    """A vehicle shares its square only with passengers, so any one model there tells."""
    if not game.layout.vehicles & ONLY[cell]:
        return NOBODY
    who = game.at(cell)[0]
    return who if game.profile(who).vehicle else game[who].aboard


def obstacles(game: Battle, who: int) -> tuple[Squares, Squares]:
    """The squares at which a mover stops, to board or to fight, and those that are closed to it."""
    layout, model = game.layout, game.models.all[who]
    profile, elsewhere = game.profiles[model.kind], ~ONLY[model.cell]
    friends, foes = layout.held[model.seat], layout.held[1 - model.seat]
    if profile.vehicle:
        return 0, (friends | foes) & elsewhere
    closed = layout.full | (foes & layout.vehicles if profile.fight else foes)
    return (foes | layout.vehicles) & ~closed & elsewhere, closed & elsewhere


def why_closed(game: Battle, who: int, cell: Cell) -> str:
    """Why a model cannot end a move in a square, if it cannot."""
    if not obstacles(game, who)[1] & ONLY[cell]:
        return ""
    if game.profile(who).vehicle:
        return "A vehicle needs a square to itself."
    if (vehicle := vehicle_at(game, cell)) != NOBODY:
        return f"The {game[vehicle].kind} fills that square."
    if game.layout.full & ONLY[cell]:
        return f"That square is full: it holds {game.rules.capacity} models."
    return "It cannot fight."


def ends_move(game: Battle, who: int, cell: Cell) -> bool:
    return obstacles(game, who)[0] & ONLY[cell] != 0


def wanted_counters(game: Battle, who: int) -> set[Cell]:
    """Squares with a counter that is face down, or that this model could take."""
    if not game.counters or game.profile(who).vehicle:
        return set()
    return {c.cell for c in game.counters if c.cell != NOWHERE and (not c.shown or c.seat == game[who].seat)}


class Going(NamedTuple):
    """What a move option means. At the table it has no `path`.

    A `short` move takes one action, and one that `stops` ends by boarding or in a fight.
    """

    path: Path = ()
    exit: Cell | None = None
    short: bool = False
    stops: bool = False


class Moves:
    """The moves from a post of up to some `squares`. Of their `ends`, the `plain` ones are not `stops`.

    A saucer passes over the squares that are `closed` to it. Of two equal routes, a model takes the one with more
    `wanted` counters.
    """

    def __init__(self, post: Post, squares: int, stops: Squares, closed: Squares, wanted: Squares) -> None:
        self.post, self.squares, self._wanted = post, squares, wanted
        self._halts = stops if "Flying" in post.profile.abilities else stops | closed
        free = post.ground.reach(post.cell, squares)
        self.rings = (
            post.ground.rings(post.cell, squares, self._halts) if self._halts & free.inner else free.rings
        )
        self.ends = sum(self.rings) & ~closed
        self.plain, self.names = self.ends & ~stops, [*free.names(self.ends)]
        self._goings: dict[Cell, Going] = {}

    def in_order(self, ends: Squares) -> list[Cell]:
        """The nearest first, and then those that pass the most counters."""
        cells = [cell for ring in self.rings for cell in cells_in(ring & ends)]
        if self._wanted:
            cells.sort(key=lambda cell: (len(self.path(cell)), -self._finds(self.path(cell))))
        return cells

    def plain_within(self, squares: int | None) -> Squares:
        return self.plain & sum(self.rings[:squares])

    def plain_ends(self, within: int | None = None) -> list[Cell]:
        return self.in_order(self.plain_within(within))

    def going(self, end: Cell) -> Going:
        if end not in self._goings:
            path = self.path(end)
            self._goings[end] = Going(
                path, None, len(path) <= self.post.short_move, not ONLY[end] & self.plain
            )
        return self._goings[end]

    def path(self, end: Cell) -> Path:
        """The squares entered on the way."""
        ring = 0
        while not ONLY[end] & self.rings[ring]:
            ring += 1
        if not ring:
            return (end,)
        before = self.rings[ring - 1] & ~self._halts & self.post.ground.next_to[end]
        if self._wanted:
            return (*max((self.going(cell).path for cell in cells_in(before)), key=self._finds), end)
        return (*self.path(first_in(before)), end)

    def _finds(self, path: Path) -> int:
        return (set_of(path) & self._wanted).bit_count()


_moves = lru_cache(maxsize=8192)(Moves)


def moves_of(game: Battle, who: int, squares: int, post: Post | None = None) -> Moves:
    post, (stops, closed) = post or post_of(game, who), obstacles(game, who)
    near = post.ground.reach(post.cell, squares).ends
    wanted = set_of(wanted_counters(game, who)) & near if game.counters else 0
    return _moves(post, squares, stops & near, closed & near, wanted)


def in_sights(game: Battle, who: int, start: Cell) -> Squares:
    """The squares with an enemy in them that a model standing in `start` has in range and in sight."""
    return post_of(game, who, start).field & game.layout.held[1 - game[who].seat]


def clear_view(game: Battle, who: int, start: Cell, cell: Cell) -> bool:
    """No cover, no smoke, and no vehicle on the ground in between."""
    view, between = game.board.sight(start, cell)
    if view != CLEAR or game.cards_for(game.models.all[who].seat, "smoke"):
        return False
    for square in cells_in(between & game.layout.vehicles):
        if (vehicle := vehicle_at(game, square)) != who and not game.can(vehicle, "Flying"):
            return False
    return True


def visible(game: Battle, who: int, start: Cell, cell: Cell) -> Sequence[int]:
    """The models of either side that can be shot in a square. Stealth hides a far one that is not in clear view."""
    if (
        game.layout.stealthy & ONLY[cell]
        and kings_distance(start, cell) > game.rules.stealth_range
        and not clear_view(game, who, start, cell)
    ):
        return [other for other in game.exposed(cell) if not game.can(other, "Stealth")]
    return game.exposed(cell)


def within_arms_reach(game: Battle, who: int, post: Post) -> list[Cell]:
    """A model's own square, if an enemy is there. If not, the enemy's next door, where either is a vehicle."""
    layout = game.layout
    foes = layout.held[1 - game.models.all[who].seat]
    if foes & post.square:
        return [post.cell]
    near = post.next_door & (foes if post.profile.vehicle else foes & layout.vehicles)
    return [cell for cell in post.around if ONLY[cell] & near] if near else []


def fleeing(game: Battle, who: int) -> bool:
    return bool(game.terms.exits) and game[who].kind in game.terms.escapers


def goal(game: Battle, who: int) -> Cell:
    """Where a model most likely wants to go: the best exit if it can use one, or else the nearest enemy."""
    if fleeing(game, who):
        exits, here = game.terms.exits, game[who].cell
        return max(exits, key=lambda cell: 2 * exits[cell] - nearness(game, who, cell)(here))
    return nearest(post_of(game, who), game.layout.held[1 - game[who].seat])


def nearest(post: Post, squares: Squares) -> Cell:
    """As the crow flies. With none, it is the post's own."""
    if not squares:
        return post.cell
    return first_in(squares & post.discs[bisect(post.discs, 0, key=squares.__and__)])


def nearness(game: Battle, who: int, end: Cell) -> Callable[[Cell], float]:
    """The squares that a model must move to reach `end` if nobody is in the way."""
    return game.board.ground[game.profile(who).gait].nearness(end).__getitem__
