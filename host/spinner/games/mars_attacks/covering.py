"""Covering Fire: a model stands still and rattles the visible soldiers in up to three linked squares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from spinner.engine import Cell, Log, Option, Request, plural
from spinner.games.common.grid import kings_distance
from spinner.games.common.menus import Checklist, meant
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.counting import Counted, CountModels
from spinner.games.mars_attacks.nerve import rattle
from spinner.games.mars_attacks.shooting import after_firing, shoot_stat
from spinner.games.mars_attacks.squares import cells_in, name_of
from spinner.games.mars_attacks.state import NOBODY, Battle, ModelRule

SQUARES = 3


def _steady_soldiers(game: Battle, ids: Sequence[int]) -> list[int]:
    return [
        w
        for w in ids
        if game.profile(w).rank == "soldier" and not game[w].rattled and game[w].aboard == NOBODY
    ]


def _under_fire(game: Battle, who: int) -> Iterator[tuple[Cell, list[int]]]:
    start, seat = game[who].cell, game[who].seat
    for cell in cells_in(reach.in_sights(game, who, start)):
        soldiers = _steady_soldiers(game, reach.visible(game, who, start, cell))
        if any(game[other].seat != seat for other in soldiers):
            yield cell, soldiers


def under_fire(game: Battle, who: int) -> dict[Cell, list[int]]:
    """Each square with an enemy that could be rattled, and all who would be, friends too."""
    return dict(_under_fire(game, who))


def can_cover(game: Battle, who: int) -> bool:
    if not (game.can(who, "Covering Fire") and shoot_stat(game, who)):
        return False
    if game.terms.on_board:
        return any(_under_fire(game, who))
    return bool(_steady_soldiers(game, game.side(1 - game[who].seat)))


def linked(cells: Sequence[Cell]) -> bool:
    """Two squares may be linked through a third that is not ticked."""
    gaps = sorted(kings_distance(a, b) for i, a in enumerate(cells) for b in cells[:i])
    return gaps[:2] in ([], [1], [2], [1, 1])


def thickest(squares: Mapping[Cell, float]) -> list[Cell]:
    """The linked squares that count for most: some square and the best of its neighbours."""
    ranked = sorted(squares, key=lambda cell: -squares[cell])
    groups = ([cell, *[c for c in ranked if kings_distance(c, cell) == 1][: SQUARES - 1]] for cell in ranked)
    return max(groups, key=lambda group: sum(squares[cell] for cell in group))


def fullest(squares: Mapping[Cell, list[int]]) -> list[Cell]:
    """The linked squares with the most soldiers."""
    return thickest({cell: len(soldiers) for cell, soldiers in squares.items()})


def count_covered(game: Battle, shooter: int, then: Counted) -> CountModels:
    seat, most = game[shooter].seat, SQUARES * game.rules.capacity
    others = [who for who in game.side(1 - seat) + game.side(seat) if who != shooter]
    prompt = f"Covering Fire: which soldiers does it see in up to {SQUARES} linked squares?"
    return CountModels(then, seat, prompt, tuple(_steady_soldiers(game, others)), most)


@dataclass(frozen=True)
class CoveringFire(ModelRule, Counted):
    tag = "mars.covering-fire"

    def ask(self, game: Battle) -> Request | None:
        seat = game[self.who].seat
        if not game.terms.on_board or len(squares := under_fire(game, self.who)) < 2:
            return None
        prompt, thick = (
            f"Covering Fire: tick up to {SQUARES} linked squares",
            tuple(map(name_of, fullest(squares))),
        )
        asked = Checklist("cover", seat, prompt, default=thick, least=1, most=SQUARES)
        for cell, soldiers in squares.items():
            asked.offer(Option(name_of(cell), name_of(cell), plural(len(soldiers), "soldier"), cell), cell)
        asked.check = lambda ticked: "" if linked(asked.meaning(ticked)) else "They are not linked."
        asked.summary = lambda ticked: f"rattles {sum(len(squares[cell]) for cell in asked.meaning(ticked))}"
        return asked

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        ticked = meant(request, answer)
        squares = under_fire(game, self.who)
        return self._rattle(game, [who for cell in sorted(ticked) for who in squares[cell]], log)

    def happen(self, game: Battle, log: Log) -> Battle:
        if self.picked is not None:
            return self._rattle(game, list(self.picked), log)
        if not game.terms.on_board:
            return game.push(count_covered(game, self.who, self))
        return self._rattle(
            game, [who for there in under_fire(game, self.who).values() for who in there], log
        )

    def _rattle(self, game: Battle, ids: list[int], log: Log) -> Battle:
        log.say(f"{game[self.who].title} lays down Covering Fire.")
        return rattle(game, ids, "by the fire", log).push(*after_firing(game, self.who))
