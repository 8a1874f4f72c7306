"""Step 10 of the variant: declare the winner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spinner.engine import Log, Option, Request, Step
from spinner.games.common.menus import Menu, meant
from spinner.games.micro_universe.state import Mini, Variant

Measure = Callable[[Variant, int], int]
"""How well a seat has done by one test; more is better."""

ASKED_OF_THE_TABLE = ("heaviest", "tallest")


def _best_held(value: Callable[[Mini], int]) -> Measure:
    return lambda game, seat: max(map(value, game.held(seat)), default=-1)


def _started_with(game: Variant, seat: int) -> list[int]:
    return [mini.points for mini in game.minis if mini.seat == seat]


OPTIONAL: dict[str, tuple[str, Measure]] = {
    "rarest": ("the rarest figure", _best_held(lambda mini: mini.rarity)),
    "highest-base": ("the highest base value", _best_held(lambda mini: sum(mini.stats))),
}
TIE_BREAKS: tuple[tuple[str, Measure], ...] = (
    ("holding more figures", lambda game, seat: len(game.held(seat))),
    ("holding the highest valued figure", _best_held(lambda mini: mini.points)),
    ("starting with fewer figures", lambda game, seat: -len(_started_with(game, seat))),
    ("fielding the weakest figure", lambda game, seat: -min(_started_with(game, seat))),
)


@dataclass(frozen=True)
class DeclareWinner(Step[Variant]):
    """An optional victory condition comes first, then points, then the four tie-breaks."""

    tag = "micro.declare-winner"

    def requests(self, game: Variant) -> Sequence[Request]:
        if game.victory not in ASKED_OF_THE_TABLE or not (game.held(0) and game.held(1)):
            return ()
        options = [Option(str(seat), name) for seat, name in enumerate(game.names)]
        prompt = f"Who holds the {game.victory} figure, remaining or claimed?"
        options.append(Option("level", "They are level", "points decide"))
        return (Menu("victory", 0, prompt, options, meanings=[0, 1, None]),)

    def answer(self, game: Variant, request: Request, answer: str, log: Log) -> Variant:
        if (seat := meant(request, answer)) is None:
            return _on_points(game)
        return game.finish((seat,), f"{game.names[seat]} wins with the {game.victory} figure.")

    def run(self, game: Variant, log: Log) -> Variant:
        if game.victory in OPTIONAL:
            what, measure = OPTIONAL[game.victory]
            if (seat := _leader(game, measure)) is not None:
                return game.finish((seat,), f"{game.names[seat]} wins with {what}.")
        return _on_points(game)


def _leader(game: Variant, measure: Measure) -> int | None:
    first, second = measure(game, 0), measure(game, 1)
    return None if first == second else int(second > first)


def _on_points(game: Variant) -> Variant:
    if (seat := _leader(game, Variant.score)) is not None:
        return game.finish((seat,), f"{game.names[seat]} wins, {game.score(seat)} to {game.score(1 - seat)}.")
    level = f"Level on {game.score(0)} points"
    for why, measure in TIE_BREAKS:
        if (seat := _leader(game, measure)) is not None:
            return game.finish((seat,), f"{level}: {game.names[seat]} wins narrowly, for {why}.")
    return game.finish((), f"{level} and on every tie-break: a draw.")
