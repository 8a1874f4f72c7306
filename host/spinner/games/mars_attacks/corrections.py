"""What the table can overrule."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from spinner.engine import Correction, Edge, replace
from spinner.games.common.corrections import Subject
from spinner.games.common.names import numbered
from spinner.games.mars_attacks import reach
from spinner.games.mars_attacks.board import edge_name
from spinner.games.mars_attacks.damage import take_off
from spinner.games.mars_attacks.movement import place
from spinner.games.mars_attacks.squares import NOWHERE, ONLY, name_of
from spinner.games.mars_attacks.state import NOBODY, Battle
from spinner.games.mars_attacks.stats import COUNTERS
from spinner.games.mars_attacks.victory import SEATS, Victory, victory_points

_ON_FOOT = "on the table"


def corrections(game: Battle) -> Iterator[Correction[Battle]]:
    if not game.round:
        return
    yield Subject("The game", game, partial(replace, game)).number("round", "round", 1, game.terms.rounds)
    terms = Subject(
        "The game", game.terms, lambda **changes: replace(game, terms=replace(game.terms, **changes))
    )
    yield terms.one_of("spins for a test", "one_spin", {"one": True, "each": False})
    for seat in SEATS:
        yield from _player(game, seat)
    names = numbered([model.name for model in game.models.all])
    for who in range(len(game.models.all)):
        yield from _model(game, who, names)
    if game.terms.on_board:
        for wall in sorted(game.board.walls | game.board.barricades):
            height = "high" if wall in game.board.walls else "low"
            yield Correction("Walls", edge_name(wall), height, partial(_wall, game, wall), ("high", "low"))


def _wall(game: Battle, wall: Edge, height: str) -> Battle:
    walls = game.board.walls | {wall} if height == "high" else game.board.walls - {wall}
    return replace(game, board=game.board.with_walls(walls))


def _player(game: Battle, seat: int) -> Iterator[Correction[Battle]]:
    name, player, points = game.names[seat], game.players[seat], victory_points(game, seat)

    def changed(**changes: Any) -> Battle:
        return game.change_player(seat, **changes).push(Victory())

    subject = Subject(name, player, changed)
    if game.terms.goal:
        yield Correction(name, "victory points", points, lambda vp: changed(bonus=player.bonus + vp - points))
    if game.terms.counters:
        yield subject.number(f"{COUNTERS[seat]}s", "taken", 0, game.terms.counters)
    if player.mission:
        yield subject.flag("sub-mission done", "fulfilled")


def _model(game: Battle, who: int, names: list[str]) -> Iterator[Correction[Battle]]:
    model, profile = game[who], game.profile(who)
    name = names[who] + (f" at {name_of(model.cell)}" if model.cell != NOWHERE else "")
    yield _whereabouts(game, who, name, names)
    if model.fate:
        return
    subject = Subject(name, model, partial(game.change, who))
    yield subject.flag("activated", "acted")
    if not profile.vehicle:
        yield subject.flag("rattled", "rattled")
    if profile.heroics:
        yield subject.number("Heroics", "heroics", 0, 20)


def _whereabouts(game: Battle, who: int, name: str, names: list[str]) -> Correction[Battle]:
    """Killed, escaped, or any place that has room for it."""
    model = game[who]
    fates: tuple[str, ...] = ("killed", "escaped") if model.kind in game.terms.escapers else ("killed",)
    trucks = {_ON_FOOT: NOBODY}
    if game.terms.on_board:
        closed = reach.obstacles(game, who)[1]
        cells = {name_of(cell): cell for cell in game.board.cells if not ONLY[cell] & closed}
    elif not game.profile(who).vehicle:
        for truck in game.trucks(model.seat):
            if truck == model.aboard or len(game.passengers(truck)) < game.profile(truck).carries:
                trucks[f"aboard {names[truck]}"] = truck

    def apply(said: Any) -> Battle:
        if said in fates:
            return take_off(game, who, said).push(Victory())
        back = game.change(who, fate="")
        return place(back, who, cells[said]) if game.terms.on_board else back.change(who, aboard=trucks[said])

    if game.terms.on_board:
        return Correction(name, "square", model.fate or name_of(model.cell), apply, (*fates, *cells))
    now = next(said for said, truck in trucks.items() if truck == model.aboard)
    return Correction(name, "where", model.fate or now, apply, (*trucks, *fates))
