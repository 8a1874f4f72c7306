"""The mat as the players see it: on the board with its models, and at the table as a map."""

from functools import lru_cache

from spinner.engine import Cell, Grid, Piece, Terrain, Wall
from spinner.games.mars_attacks.contest import Contest
from spinner.games.mars_attacks.danger import threat_words, threats
from spinner.games.mars_attacks.set_up import Deploy
from spinner.games.mars_attacks.squares import NOWHERE
from spinner.games.mars_attacks.state import NOBODY, Battle, Model
from spinner.games.mars_attacks.stats import COUNTERS

_WALL, _BARRICADE = Wall("wall"), Wall("barricade (low cover)", low=True)
_RUBBLE = Terrain("∴", "rubble (low cover)")


@lru_cache(maxsize=4096)
def _piece(model: Model, letter: str, active: bool) -> Piece:
    """A capital has still to act, a small letter has acted, and "!" marks a rattled model."""
    glyph = (letter.lower() if model.acted and not active else letter.upper()) + "!" * model.rattled
    text = ", ".join((model.kind, *model.states))
    return Piece(
        glyph, model.cell, text, model.seat, tone="active" if active else "dim" if model.acted else "plain"
    )


def mat(game: Battle, who: int) -> Grid:
    """`who` is the model in play."""
    board, models = game.board, game.models.all
    order = sorted(range(len(models)), key=lambda other: (other != who, models[other].aboard != NOBODY))
    pieces = [
        _piece(models[other], game.profile(other).letter, other == who)
        for other in order
        if models[other].cell != NOWHERE
    ]
    for counter in game.counters:
        if counter.cell != NOWHERE:
            glyph, text = (
                ("%$"[counter.seat], COUNTERS[counter.seat]) if counter.shown else ("?", "face-down counter")
            )
            glyph += str(game.terms.exits.get(counter.cell, ""))[:1]
            pieces.append(Piece(glyph, counter.cell, text))
    walls = dict.fromkeys(board.barricades, _BARRICADE) | dict.fromkeys(board.walls, _WALL)
    return Grid(
        board.width, board.height, _terrain(game), pieces, walls, _focus(game, who), _danger(game, who)
    )


def _terrain(game: Battle) -> dict[Cell, Terrain]:
    terrain: dict[Cell, Terrain] = {}
    for zone in game.terms.zones:
        raided = game.players[1 - zone.seat].mission
        if not (game.round and game.terms.on_board) or (raided and raided.goal == "breakthrough"):
            terrain |= dict.fromkeys(zone.cells, Terrain("·", f"{zone.name} zone", seat=zone.seat))
    terrain |= dict.fromkeys(game.board.rubble, _RUBBLE)
    for cell, points in game.terms.exits.items():
        rubble = f", {_RUBBLE.name}" if cell in game.board.rubble else ""
        terrain[cell] = Terrain(str(points), f"exit worth {points} VP{rubble}")
    return terrain


def _focus(game: Battle, who: int) -> Cell | None:
    step = game.steps[0] if game.steps else None
    if isinstance(step, Deploy):
        cells = game.terms.zones[step.zone].cells
        return cells[len(cells) // 2]
    if isinstance(step, Contest) and step.defence.who != NOBODY:
        who = step.defence.who
    return None if who == NOBODY or game[who].cell == NOWHERE else game[who].cell


def _danger(game: Battle, who: int) -> dict[Cell, str]:
    """For the side that is choosing where to go."""
    if who == NOBODY or not game.terms.on_board or not game.steps or isinstance(game.steps[0], Contest):
        return {}
    return {cell: threat_words(count) for cell, count in threats(game, game[who].seat).items()}
