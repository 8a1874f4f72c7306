"""The squares that the active figure can move to, as options on the grid."""

from dataclasses import dataclass

from spinner.engine import Cell, Option, cell_name, plural, replace
from spinner.games.common.menus import Menu, Unsorted
from spinner.games.dnd_miniatures import actions, board, command, offers, tiles
from spinner.games.dnd_miniatures.ground import BIT, NAMED, cells_of, names_of
from spinner.games.dnd_miniatures.mat import Space, flanked
from spinner.games.dnd_miniatures.routes import Moves
from spinner.games.dnd_miniatures.state import Figure, Skirmish, Turn

SHORTCUTS = 3


@dataclass(slots=True)
class MoveMenu(Menu):
    moves: Moves | None = None


def move_menu(game: Skirmish, turn: Turn, end: Option) -> MoveMenu:
    """The few squares that close with an enemy are listed, so that one key takes a figure there. `end` means None."""
    figure, left = game.figures[turn.figure], actions.moves_left(game, turn)
    moves = Moves(game, figure, left)

    def options() -> list[Option]:
        cells = moves.cells
        closing = _closing(game, figure, moves, cells, left) if cells and actions.may_act(turn) else {}
        listed = [_shortcut(game, figure, _square(game, moves, cell), closing[cell]) for cell in closing]
        return [*listed, *(_square(game, moves, cell) for cell in cells if cell not in closing), end]

    def walk(name: str) -> actions.Walk | None:
        if name == end.id:
            return None
        route = moves.route(cell := NAMED[name])
        return actions.Walk(route[1], moves.needed(route), cell in moves.rush)

    pace = f"{'' if command.under_command(game, figure) else 'out of command, '}speed {moves.speed}"
    prompt = f"Move {figure.name} ({pace})." if left == 2 else f"{figure.name} may still move ({pace})."
    names = [*names_of(moves.squares), end.id]
    return MoveMenu("move", figure.side, prompt, Unsorted(names, options, walk), moves=moves)


def _square(game: Skirmish, moves: Moves, cell: Cell) -> Option:
    squares, path = route = moves.route(cell)
    both = moves.needed(route) > 1
    detail = plural(squares, "square") + ", a rush" * (cell in moves.rush) + ", both actions" * both
    if strikes := moves.contacts.provoked(path):
        detail = f"provokes {' and '.join(game.figures[id].name for id in strikes)}; {detail}"
    return Option(name := cell_name(cell), name, detail, cell, path, False, tone="dim" if both else "plain")


def _shortcut(game: Skirmish, figure: Figure, option: Option, label: str) -> Option:
    there = replace(game.change(figure.id, cell=option.cell), turn=None)
    strays = command.under_command(game, figure) and not command.under_command(
        there, there.figures[figure.id]
    )
    return option._replace(label=label, detail=option.detail + "; ends out of command" * strays, listed=True)


def _closing(
    game: Skirmish, figure: Figure, moves: Moves, cells: list[Cell], actions_left: int
) -> dict[Cell, str]:
    """Beside each near enemy, the square that leaves an attack, provokes least and flanks; or else the way on."""
    found: dict[Cell, str] = {}
    here, squares, mat = game.space(figure), moves.squares, game.mat
    enemies = [
        game.figures[id] for _, id in board.by_distance(game, figure, game.enemies(figure))[:SHORTCUTS]
    ]
    for enemy in enemies:
        around = mat.beside(game.space(enemy), here.width)
        if around.squares & squares and not board.adjacent(game, figure, enemy):
            ends = (after_one := around.squares & moves.after_one) or around.squares & squares
            best = _best_approach(
                game, figure, enemy, moves, [cell for cell in around.cells if BIT[cell] & ends]
            )
            attacks = after_one and actions_left > 1
            found.setdefault(best, f"{'Up' if attacks else 'Run'} to {enemy.name}")
    if not found and not board.adjacent(game, figure, enemies[0]):
        ends = mat.nearest(squares, game.space(enemies[0]).bits, here.width)
        found[min(cells_of(ends), key=cells.index)] = "Advance"
    return found


def _best_approach(game: Skirmish, figure: Figure, enemy: Figure, moves: Moves, ends: list[Cell]) -> Cell:
    target, partners = game.space(enemy), board.flanking_partners(game, figure, enemy)

    def drawbacks(cell: Cell) -> tuple[int, bool, int]:
        (squares, path), there = moves.route(cell), Space(*cell, game.card(figure).width)
        flanking = any(flanked(target, there, partner) for partner in partners)
        return len(moves.contacts.provoked(path)), not flanking, squares

    return min(ends, key=drawbacks)


def why_not(game: Skirmish, turn: Turn, cell: Cell, moving: bool) -> str:
    """Why a square is not among the options."""
    figure = game.figures[turn.figure]
    card, left = game.card(figure), actions.moves_left(game, turn)
    for other in game.standing():
        if cell in game.space(other).cells and other.id != figure.id:
            return (
                offers.why_no_attack(game, turn, other)
                if other.side != figure.side
                else f"{other.name} is there."
            )
    if cell == figure.cell:
        return f"{figure.name} is there now."
    if game.mat.marks.get(cell, tiles.WALL) in tiles.IMPASSABLE:
        return "Nobody can stand in a wall or on a statue."
    if not left:
        return "A rush ends next to its enemy." if turn.rushed else f"{figure.name} has no move left."
    if not moving:
        return "Choose Move to see where it can go."
    if not game.mat.fits(cell, card.width) or board.occupied(game, figure) & Space(*cell, card.width).bits:
        return f"Its base needs {card.width} by {card.width} free squares, by their top left one."
    if not command.under_command(game, figure):
        return "Out of command it has speed 2, unless it rushes the nearest enemy that it can see and reach."
    return f"It is more than {card.speed * left} squares away, by any path that is open."
