"""Moving on the board, and the attacks of opportunity that interrupt it."""

from dataclasses import dataclass

from spinner.engine import Log, cell_name, replace
from spinner.games.common.rules import Rule
from spinner.games.dnd_miniatures import board, opportunities, routes
from spinner.games.dnd_miniatures.state import FigureId, Skirmish, Square


@dataclass(frozen=True)
class Move(Rule[Skirmish]):
    """A figure follows its path as far as it is about to break contact, is struck at, and goes on if it can.

    `verb` is for the log, and is empty once the move has been announced.
    """

    tag = "dnd.move"
    figure: FigureId
    path: tuple[Square, ...]
    verb: str = ""
    fleeing: bool = False

    def lapsed(self, game: Skirmish) -> bool:
        figure = game.figures[self.figure]
        return figure.cell != self.path[0] or not (figure.routing if self.fleeing else figure.able)

    def happen(self, game: Skirmish, log: Log) -> Skirmish:
        figure, path = game.figures[self.figure], self.path
        if self.verb and len(path) > 1:
            log.say(f"{figure.name} {self.verb} from {cell_name(path[0])} to {cell_name(path[-1])}.")
        strikes = routes.provoked(game, figure, path)
        if not strikes:
            return board.set_down(game, figure, path[-1])
        first = min(strikes.values())
        blows = (
            opportunities.Opportunity(id, figure.id)
            for id, index in sorted(strikes.items())
            if index == first
        )
        return game.change(figure.id, cell=path[first]).push(
            *blows, replace(self, path=path[first:], verb="")
        )
