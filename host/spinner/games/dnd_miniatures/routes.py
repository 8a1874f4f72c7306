"""Where a figure can go on the board, and by which path."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice, pairwise
from operator import or_
from typing import Any

from spinner.engine import Cell
from spinner.games.common.grid import Path, kings_distance
from spinner.games.dnd_miniatures import board, command, tiles
from spinner.games.dnd_miniatures.ground import BIT, Ground, bits, cells_of, overlapping
from spinner.games.dnd_miniatures.mat import Space, count
from spinner.games.dnd_miniatures.state import Figure, Skirmish

Route = tuple[int, Path]
"""The squares of movement that it costs, and the path."""

LEAST_CHARGE = 2
WHIRLWIND_STEP = 1
"""The most squares that a figure moves in a turn when it makes a Whirlwind Attack."""


def next_to(game: Skirmish, other: Figure, width: int) -> Sequence[Cell]:
    """The squares from which a base of this width is adjacent to a figure."""
    return game.mat.beside(game.space(other), width).cells


def can_seize(game: Skirmish, enemy: Figure, figure: Figure) -> bool:
    """Whether an enemy has an attack of opportunity left for this figure."""
    return board.armed(game, enemy) and figure.id not in enemy.opportunities


class Contacts:
    """Those of some enemies that would strike if a figure broke contact with them."""

    def __init__(self, game: Skirmish, figure: Figure, enemies: Iterable[Figure]) -> None:
        card = game.card(figure)
        self._unhindered = card.unhindered
        self.zones = {
            enemy.id: game.mat.beside(game.space(enemy), card.width)
            for enemy in enemies
            if can_seize(game, enemy, figure)
        }

    def provoked(self, path: Path) -> dict[int, int]:
        """Each enemy that strikes along a path, and the index of the square where. Cover prevents it.

        A figure that flies or burrows is struck at only by those that it starts beside, and as it sets out.
        """
        if not self.zones:
            return {}
        strikes: dict[int, int] = {}
        steps = [BIT[cell] for cell in ((path[0], path[-1]) if self._unhindered else path)]
        for index, (here, there) in enumerate(pairwise(steps)):
            for id, (_, zone, covered) in self.zones.items():
                if here & zone and not there & zone and not here & covered:
                    strikes.setdefault(id, index)
        return strikes


def provoked(game: Skirmish, figure: Figure, path: Path) -> dict[int, int]:
    """As `Contacts.provoked`, for a single path."""
    near = board.within(game, figure, game.enemies(figure), count(len(path), len(path)))
    return Contacts(game, figure, near).provoked(path) if near else {}


def _ground(game: Skirmish, figure: Figure) -> Ground:
    card = game.card(figure)
    return game.mat.ground(card.width, card.unhindered)


def cost(game: Skirmish, figure: Figure, path: Path) -> int:
    """In half squares."""
    return _ground(game, figure).cost(path)


class Routes(Mapping[Cell, Route]):
    """The free squares within so many moves, the nearest first. A path is worked out when it is looked up.

    A figure passes allies, and enemies only if it flies or burrows. With `odd`, the first diagonal costs 2.
    """

    def __init__(self, game: Skirmish, figure: Figure, speed: int, moves: int, odd: bool = False) -> None:
        card = game.card(figure)
        self._speed, self._moves, self._odd = speed, moves, odd
        self._start, self._ground = BIT[game.space(figure).cell], _ground(game, figure)
        near = board.within(game, figure, game.enemies(figure), speed * moves + 1)
        if near and not card.unhindered:
            self._ground = self._ground.without(overlapping(board.squares_of(game, near), card.width))
        self._rings = self._search(self._ground)
        taken = overlapping(board.occupied(game, figure), card.width) | self._start
        self.squares = reduce(or_, self._rings) & game.mat.ground(card.width).fits & ~taken
        self.contacts = Contacts(game, figure, near)
        zones = () if card.unhindered else self.contacts.zones.values()
        self._risks = [zone.squares for zone in zones if not zone.squares & self._start]
        self._detours: tuple[Ground, list[int]] | None = None

    def _search(self, ground: Ground) -> list[int]:
        return list(islice(ground.rings(self._start), 2 * self._speed * self._moves + 2 - self._odd))

    def within(self, squares: int) -> int:
        """Those whose cheapest path is no longer than this."""
        return reduce(or_, self._rings[: 2 * squares + 2 - self._odd]) & self.squares

    def __contains__(self, cell: Any) -> bool:
        return bool(BIT.get(cell, 0) & self.squares)

    def __iter__(self) -> Iterator[Cell]:
        return iter(cells_of(*[ring & self.squares for ring in self._rings]))

    def __len__(self) -> int:
        return self.squares.bit_count()

    def __getitem__(self, cell: Cell) -> Route:
        """Where a longer path takes no more moves and breaks contact with nobody new, that is the one given."""
        if cell not in self or not (route := self._route(self._ground, self._rings, cell)):
            raise KeyError(cell)
        if self._risks and reduce(or_, self._risks) & bits(route[1][:-1]):
            if not self._detours:
                wary = self._ground.never_leaving(self._risks)
                self._detours = wary, self._search(wary)
            safe = self._route(*self._detours, cell)
            if safe and (safe[0] <= self._speed) == (route[0] <= self._speed):
                return safe
        return route

    def _route(self, ground: Ground, rings: list[int], cell: Cell) -> Route | None:
        found = ground.path(rings, cell)
        return found and ((found[0] + self._odd) // 2, found[1])


class Moves:
    """The squares open to a figure. One move takes it `speed` squares, or `full_speed` to end a `rush`.

    Out of command it is slow, unless it rushes the nearest enemy that it can see and reach.
    """

    def __init__(self, game: Skirmish, figure: Figure, moves: int) -> None:
        turn = game.turn if game.turn and game.turn.figure == figure.id else None
        odd = bool(turn and turn.odd_diagonal)
        self.speed = self.full_speed = game.card(figure).speed
        self.rush: dict[Cell, Route] = {}
        if turn and turn.whirled:
            self.speed = self.full_speed = WHIRLWIND_STEP
            moves = 1
        elif not command.under_command(game, figure):
            self.speed = min(self.speed, command.OUT_OF_COMMAND_SPEED)
            self.rush = {
                to: route for to, route in _rush(game, figure, moves, odd).items() if route[0] > self.speed
            }
        self.walks = Routes(game, figure, self.speed, moves, odd)
        self.contacts = Contacts(game, figure, game.enemies(figure)) if self.rush else self.walks.contacts

    @property
    def cells(self) -> list[Cell]:
        return [*self.walks, *[cell for cell in self.rush if cell not in self.walks]]

    @property
    def squares(self) -> int:
        return self.walks.squares | bits(self.rush)

    @property
    def after_one(self) -> int:
        """The squares that take a single move."""
        rushed = (cell for cell, (squares, _) in self.rush.items() if squares <= self.full_speed)
        return self.walks.within(self.speed) & ~bits(self.rush) | bits(rushed)

    def route(self, cell: Cell) -> Route:
        return self.rush.get(cell) or self.walks[cell]

    def needed(self, route: Route) -> int:
        """How many moves it takes."""
        squares, path = route
        return 1 if squares <= (self.full_speed if path[-1] in self.rush else self.speed) else 2


def _rush(game: Skirmish, figure: Figure, moves: int, odd: bool) -> dict[Cell, Route]:
    card = game.card(figure)
    near = board.within(game, figure, game.enemies(figure), card.speed * moves + 1)
    if not (seen := [enemy for enemy in near if board.sees(game, figure, enemy)]):
        return {}
    routes = Routes(game, figure, card.speed, moves, odd)
    ends = {e.id: [cell for cell in next_to(game, e, card.width) if cell in routes] for e in seen}
    within = (enemy for enemy in seen if ends[enemy.id] or board.adjacent(game, figure, enemy))
    return {
        cell: routes[cell] for enemy in board.nearest_visible(game, figure, within) for cell in ends[enemy.id]
    }


def charge_path(game: Skirmish, figure: Figure, enemy: Figure) -> Path | str:
    """The straight run to the nearest square in contact with an enemy, or why there is none."""
    start, speed = game.space(figure), game.card(figure).speed
    if board.apart(game, figure, enemy) > 2 * speed + 1:
        return f"It is beyond a charge of {2 * speed} squares."
    ends = {(x, y): count(abs(x - start.x), abs(y - start.y)) for x, y in next_to(game, enemy, start.width)}
    least = min(ends.values(), default=0)
    if least < LEAST_CHARGE:
        return f"A charge needs a run of {LEAST_CHARGE} squares."
    if least > 2 * speed:
        return f"It is beyond a charge of {2 * speed} squares."
    others = board.occupied(game, figure)
    closest = [cell for cell, squares in ends.items() if squares == least]
    for cell in sorted(closest, key=lambda end: (end[0] - start.x) ** 2 + (end[1] - start.y) ** 2):
        if game.mat.clear_run(start, Space(*cell, start.width), others, game.card(figure).flight):
            return _straight(start.cell, cell)
    return "A charge needs a clear, straight path."


def _straight(start: Cell, end: Cell) -> Path:
    steps = kings_distance(start, end)

    def along(axis: int, step: int) -> int:
        return start[axis] + (2 * (end[axis] - start[axis]) * step + steps) // (2 * steps)

    return tuple((along(0, step), along(1, step)) for step in range(steps + 1))


def exits(game: Skirmish, figure: Figure) -> int:
    """The squares where its base is on its own warband's exit."""
    zone = tiles.assembly_squares(game.corners[figure.seat])
    return overlapping(
        bits(cell for cell in zone if game.mat.marks[cell] == tiles.EXIT), game.card(figure).width
    )


def at_exit(game: Skirmish, figure: Figure) -> bool:
    return bool(BIT[game.space(figure).cell] & exits(game, figure))


def flight_path(game: Skirmish, figure: Figure) -> Path:
    """The double move that brings it nearest to its exit, and of those the shortest."""
    card, start = game.card(figure), game.space(figure).cell
    routes = Routes(game, figure, 2 * card.speed, 1)
    ends = game.mat.nearest(routes.squares | BIT[start], exits(game, figure), card.width)
    if ends & BIT[start]:
        return (start,)
    return min((routes[cell] for cell in routes if BIT[cell] & ends), key=lambda route: route[0])[1]
