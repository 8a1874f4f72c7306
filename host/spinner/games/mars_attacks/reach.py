"""What the board says: where a model can move, and whom it can see and touch."""

from collections.abc import Callable, Sequence

from spinner.engine import Cell
from spinner.games.common.grid import Path, kings_distance
from spinner.games.mars_attacks.board import CLEAR, circles
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, Squares, cells_in, first_in
from spinner.games.mars_attacks.state import NOBODY, Battle


def speed(game: Battle, who: int, actions: int) -> int:
    """Squares for a whole activation of two actions, or for one of them."""
    model = game.models.all[who]
    squares = game.rules.move * actions // 2 * (2 if game.profiles[model.kind].vehicle else 1)
    for card in game.cards_for(model.seat, "move"):
        squares += card.amount
    return squares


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


class Moves:
    """A model's moves of up to some `squares`. Of their `ends`, the `plain` ones are those where it neither boards
    nor fights. A saucer passes over the squares that are closed to it.
    """

    __slots__ = ("_game", "_ground", "_halts", "_named", "_paths", "ends", "plain", "rings", "squares", "who")

    def __init__(self, game: Battle, who: int, squares: int) -> None:
        model = game.models.all[who]
        profile = game.profiles[model.kind]
        ground = game.board.ground[profile.gait]
        stops, closed = obstacles(game, who)
        halts = stops if "Flying" in profile.abilities else stops | closed
        rings, self._named = ground.reach(model.cell, squares)
        if halts & sum(rings[:-1]):
            rings = ground.rings(model.cell, squares, halts)
        self._game, self.who, self.squares, self._ground, self._halts = game, who, squares, ground, halts
        self._paths: dict[Cell, Path] = {}
        self.rings, self.ends = rings, sum(rings) & ~closed
        self.plain = self.ends & ~stops

    def names(self) -> list[str]:
        ends = self.ends
        return [name for square, name in self._named if square & ends]

    def in_order(self, ends: Squares) -> list[Cell]:
        """The nearest first, and then those that pass the most counters."""
        cells = [cell for ring in self.rings for cell in cells_in(ring & ends)]
        if self._game.counters:
            cells.sort(key=lambda cell: (len(self.path(cell)), -self._finds(self.path(cell))))
        return cells

    def plain_ends(self, within: int | None = None) -> list[Cell]:
        return self.in_order(self.plain & sum(self.rings[:within]))

    def path(self, end: Cell) -> Path:
        """The squares entered on the way. Of two equal routes, a model takes the one with a counter."""
        if ONLY[end] & self.rings[0]:
            return (end,)
        if end not in self._paths:
            ring = 0
            while not ONLY[end] & self.rings[ring + 1]:
                ring += 1
            before = self.rings[ring] & ~self._halts & self._ground.next_to[end]
            if self._game.counters:
                self._paths[end] = (*max(map(self.path, cells_in(before)), key=self._finds), end)
            else:
                self._paths[end] = (*self.path(first_in(before)), end)
        return self._paths[end]

    def _finds(self, path: Path) -> int:
        return len(wanted_counters(self._game, self.who).intersection(path))


def longest_shot(game: Battle, who: int) -> int:
    model = game.models.all[who]
    most = game.profiles[model.kind].range
    for card in game.cards_for(model.seat, "dusk"):
        most = min(most, card.amount)
    return most


def in_sights(game: Battle, who: int, start: Cell) -> Squares:
    """The squares with an enemy in them that a model standing in `start` has in range and in sight."""
    model = game.models.all[who]
    least, most = game.profiles[model.kind].least_range or 1, longest_shot(game, who)
    return game.board.field_of_fire(start, least, most) & game.layout.held[1 - model.seat]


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


def within_arms_reach(game: Battle, who: int, start: Cell) -> list[Cell]:
    """A model's own square, if an enemy is there. If not, the enemy's next door, where either is a vehicle."""
    layout, model = game.layout, game.models.all[who]
    profile, foes = game.profiles[model.kind], layout.held[1 - model.seat]
    if foes & ONLY[start]:
        return [start]
    ground = game.board.ground["over" if profile.ignores_scenery else "foot"]
    near = ground.next_to[start] & (foes if profile.vehicle else foes & layout.vehicles)
    return [cell for cell in ground.around[start] if ONLY[cell] & near] if near else []


def fleeing(game: Battle, who: int) -> bool:
    return bool(game.terms.exits) and game[who].kind in game.terms.escapers


def goal(game: Battle, who: int) -> Cell:
    """Where a model most likely wants to go: the best exit if it can use one, or else the nearest enemy."""
    model, exits = game.models.all[who], game.terms.exits
    if fleeing(game, who):
        return max(exits, key=lambda cell: 2 * exits[cell] - nearness(game, who, cell)(model.cell))
    foes = game.layout.held[1 - model.seat]
    for circle in circles(model.cell, game.board.width, game.board.height):
        if circle & foes:
            return first_in(circle & foes)
    return model.cell


def nearness(game: Battle, who: int, end: Cell) -> Callable[[Cell], float]:
    """The squares that a model must move to reach `end` if nobody is in the way."""
    return game.board.ground[game.profile(who).gait].nearness(end).__getitem__


def nearer(game: Battle, who: int, end: Cell) -> Squares:
    """Those that are nearer to `end` than a model's own."""
    model = game.models.all[who]
    return game.board.ground[game.profiles[model.kind].gait].nearer(end, model.cell)
