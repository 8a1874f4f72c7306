"""Moves: across the mat, into a fight, onto a truck, over counters and off by an exit."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated

from spinner.engine import WAY_OUT, Among, Cell, Log, Option, plural, put, replace
from spinner.games.common.consistency import between
from spinner.games.common.grid import Path, kings_distance
from spinner.games.common.menus import Menu, Offer, Unsorted
from spinner.games.common.names import brief
from spinner.games.common.rules import Decision
from spinner.games.mars_attacks import reach, tags
from spinner.games.mars_attacks.damage import take_off
from spinner.games.mars_attacks.fighting import Disengage, MoveIn
from spinner.games.mars_attacks.reach import Going
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, cell_named, name_of
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelOrNobody, ModelRule, Square
from spinner.games.mars_attacks.stats import COUNTERS
from spinner.games.mars_attacks.victory import Victory


def exits(game: Battle, who: int, moves: reach.Moves) -> list[Offer]:
    """On the board: the ways off the mat that are open to a model."""
    model = game.models.all[who]
    if model.kind not in game.terms.escapers:
        return []
    ways = [(model.cell, ()), *((cell, moves.path(cell)) for cell in moves.plain_ends())]
    return [
        exit_offer(game, end, path)
        for end, path in ways
        if end in game.terms.exits and len(path) < moves.squares
    ]


def move_options(game: Battle, who: int, moves: reach.Moves) -> list[Option]:
    """On the board. An ordinary move is picked on the grid alone."""
    seat, short, options = game[who].seat, moves.post.short_move, []
    for path in map(moves.path, moves.in_order(moves.ends)):
        if ONLY[cell := path[-1]] & moves.plain:
            options.append(_plain_move(path, len(path) > short))
            continue
        if (truck := reach.vehicle_at(game, cell)) != NOBODY:
            label, detail = f"Board {game[truck].title}", ""
        else:
            foes = dict.fromkeys(game[foe].kind for foe in game.at(cell) if game[foe].seat != seat)
            label, detail = f"Charge {name_of(cell)}", f"fight {' or '.join(foes)}"
        options.append(Option(name_of(cell), label, detail, cell, path))
    return options


@lru_cache(maxsize=1 << 15)
def _plain_move(path: Path, double: bool) -> Option:
    """A `double` move leaves no action for a shot."""
    name = name_of(path[-1])
    option = Option(name, f"Move to {name}", "", path[-1], path, listed=False)
    return option._replace(detail="both actions", tone="dim") if double else option


def exit_offer(game: Battle, cell: Cell, path: Path = ()) -> Offer:
    name, shown = name_of(cell), cell if game.terms.on_board else None
    option = Option(f"exit-{name}", f"Leave by exit {name}", f"+{game.terms.exits[cell]} VP", shown, path)
    return option, Going(path, exit=cell)


def one_counter(seat: int) -> str:
    return f"{'an' if seat else 'a'} {COUNTERS[seat]}"


def counter_left(game: Battle, seat: int) -> bool:
    of_that_kind = sum(counter.seat == seat for counter in game.counters)
    return (
        game.players[seat].taken < of_that_kind and sum(p.taken for p in game.players) < game.terms.counters
    )


def why_not(game: Battle, who: int, squares: int, cell: Cell) -> str:
    start = game[who].cell
    if cell == start:
        return "It is standing there."
    if kings_distance(start, cell) > squares:
        return f"It can move only {plural(squares, 'square')}, and has nothing to shoot there."
    trucks = game.profile(who).gait == "wheels"
    in_the_way = "A truck crosses no wall, barricade, rubble or model." if trucks else ""
    return reach.why_closed(game, who, cell) or in_the_way or "A wall or a model is in the way."


def make_move(game: Battle, who: int, going: Going, log: Log) -> Battle:
    if going.exit:
        game = game.push(Escape(who, going.exit))
    moves = going.path or not going.exit
    if game.engaged(who):
        return game.push(Disengage(who), *[Move(who, going.path)] * bool(moves))
    if going.path:
        return _walk(game, who, going.path, log)
    return game.push(Move(who)) if moves else game


def take_counter(game: Battle, who: int, log: Log) -> Battle:
    seat = game[who].seat
    taken = game.players[seat].taken + 1
    worth = "+1 VP" if taken > 1 else "the first is worth no VP"
    log.result(f"{game[who].name} takes {one_counter(seat)}: {worth}.")
    return game.change_player(seat, taken=taken).push(Victory())


def search(game: Battle, who: int, cells: Iterable[Cell], log: Log) -> Battle:
    """A model on foot turns over each counter that it comes to, and takes those of its side."""
    if not game.counters:
        return game
    wanted = reach.wanted_counters(game, who).intersection(cells)
    for index, counter in enumerate(game.counters):
        if counter.cell in wanted:
            if not counter.shown:
                log.reveal(
                    f"The counter at {name_of(counter.cell)} is turned over: {COUNTERS[counter.seat]}."
                )
            counter = counter._replace(shown=True)
            if counter.seat == game[who].seat:
                counter, game = counter._replace(cell=NOWHERE), take_counter(game, who, log)
            game = replace(game, counters=put(game.counters, index, counter))
    return game


def room_in(game: Battle, truck: int) -> int:
    return 0 if game[truck].fate else game.profile(truck).carries - len(game.passengers(truck))


def place(game: Battle, who: int, cell: Cell) -> Battle:
    """Put a model, with any passengers, in a square that has room. In a truck's square it is aboard."""
    if game.profile(who).vehicle:
        return game.change_all([*game.passengers(who), who], cell=cell)
    return game.change(who, cell=cell, aboard=reach.vehicle_at(game, cell))


def _walk(game: Battle, who: int, path: Path, log: Log) -> Battle:
    """On the board, to a square that has room."""
    model, end = game.models.all[who], path[-1]
    game = place(game, who, end)
    if (truck := game.models.all[who].aboard) != NOBODY:
        log.say(f"{model.title} boards {game[truck].title}.")
        return search(game, who, path[:-1], log)
    log.say(f"{model.title} moves to {name_of(end)}.")
    return search(game.push(MoveIn(who)) if game.engaged(who) else game, who, path, log)


@dataclass(frozen=True)
class Move(ModelRule):
    """At the table there is no `path`, and a model says which `truck` it boards."""

    tag = "mars.move"
    path: tuple[Square, ...] = ()
    truck: ModelOrNobody = NOBODY

    def lapsed(self, game: Battle) -> bool:
        return super().lapsed(game) or (self.truck != NOBODY and not room_in(game, self.truck))

    def happen(self, game: Battle, log: Log) -> Battle:
        model = game[self.who]
        if not game.terms.on_board:
            goes = "moves" if model.aboard == NOBODY else f"gets off {game[model.aboard].name}"
            log.say(f"{model.name} {goes if self.truck == NOBODY else f'boards {game[self.truck].name}'}.")
            return game.change(self.who, aboard=self.truck).unlock(self.who)
        if reach.why_closed(game, self.who, self.path[-1]):  # The table has filled the square meanwhile.
            return game
        return _walk(game, self.who, self.path, log)


@dataclass(frozen=True)
class Escape(ModelRule):
    """Stepping off the mat from a numbered square takes one square of movement."""

    tag = "mars.escape"
    exit: Annotated[Cell, Among("exit", lambda game: game.terms.exits)]

    def happen(self, game: Battle, log: Log) -> Battle:
        model, points = game[self.who], game.terms.exits[self.exit]
        log.result(f"{model.name} escapes by {name_of(self.exit)}: +{points} VP to {game.names[model.seat]}.")
        log.announce(f"{brief(model.kind)} escapes, +{points} VP")
        game = game.change_player(model.seat, bonus=game.players[model.seat].bonus + points)
        return take_off(game, self.who, "escaped").push(Victory())


@dataclass(frozen=True)
class FreeMove(ModelRule, Decision[Battle]):
    """A move outside the model's two actions. It may stay where it is."""

    tag = "mars.free-move"
    squares: Annotated[int, between(0, 99)]
    why: str

    def menu(self, game: Battle) -> Menu:
        model = game[self.who]
        prompt = f"{self.why}: {model.title} may move {plural(self.squares, 'square')}"
        return move_or_stay(game, self.who, self.squares, "move", prompt)

    def decide(self, game: Battle, going: Going | None, log: Log) -> Battle:
        return game if going is None else make_move(game, self.who, going, log)


def move_or_stay(game: Battle, who: int, squares: int, id: str, prompt: str, staying: str = "") -> Menu:
    """A model's moves, after the option to stay, which means None."""
    seat, stay = game[who].seat, Option("stay", "Stay", staying)
    if not game.terms.on_board:
        move = Option("move", f"Move {plural(squares, 'square')}", key=tags.HEROICS)
        return Menu(id, seat, prompt).offering([(stay._replace(key=WAY_OUT), None), (move, Going())])
    moves = reach.moves_of(game, who, squares)
    offers = [(stay, None), *exits(game, who, moves)]
    known = {option.id: meaning for option, meaning in offers}
    options = Unsorted(
        [*known, *moves.names],
        lambda: [option for option, _ in offers] + move_options(game, who, moves),
        lambda id: known[id] if id in known else moves.going(cell_named(id)),
    )
    return Menu(id, seat, prompt, options, why_not=partial(why_not, game, who, squares))
