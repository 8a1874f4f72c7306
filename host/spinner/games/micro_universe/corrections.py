"""What the table can overrule in either game: where a figure is, its stats and its points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

from spinner.engine import Correction, Step, put, replace
from spinner.games.micro_universe.state import STATS, Forces

T = TypeVar("T", bound=Forces)


def subjects(game: Forces) -> Iterator[tuple[int, str]]:
    """Each figure's place in the list, and a name that no other has."""
    copies: Counter[tuple[int, str]] = Counter()
    for index, mini in enumerate(game.minis):
        copies[mini.seat, mini.name] += 1
        copy = copies[mini.seat, mini.name]
        yield index, f"{game.names[mini.seat]}'s {mini.name}{f' {copy}' if copy > 1 else ''}"


def place(game: T, index: int, subject: str, places: Sequence[str], choosing: Step[T]) -> list[Correction[T]]:
    """Where a figure is, unless it is in combat. If figures are being chosen, that begins again."""
    in_combat = bool(game.combat.fighters) and not game.combat.fates
    if in_combat and index in game.combat.fighters:
        return []
    seat = game.minis[index].seat
    if index in game.forces[seat]:
        now = "withdrawn" if index in game.withdrawn else "in its force"
    else:
        now = "claimed" if index in game.claimed[1 - seat] else "removed"
    start = game if in_combat else replace(game, steps=(choosing,))
    return [Correction(subject, "place", now, partial(_moved, start, index), tuple(places))]


def _moved(game: T, index: int, to: str) -> T:
    seat = game.minis[index].seat
    game = replace(
        game,
        forces=put(game.forces, seat, tuple(sorted({*game.forces[seat], index}))),
        claimed=tuple(tuple(i for i in trophies if i != index) for trophies in game.claimed),
        withdrawn=(*(i for i in game.withdrawn if i != index), *[index] * (to == "withdrawn")),
    )
    return game.losing(index, claimed=to == "claimed") if to in ("claimed", "removed") else game


def stat(game: T, index: int, subject: str, which: int) -> Correction[T]:
    mini = game.minis[index]

    def change(value: int) -> T:
        return replace(game, minis=put(game.minis, index, mini._replace(stats=put(mini.stats, which, value))))

    return Correction(subject, STATS[which], mini.stats[which], change, bounds=(1, 9))


def points(game: T, index: int, subject: str) -> Correction[T]:
    mini = game.minis[index]

    def change(value: int) -> T:
        return replace(game, minis=put(game.minis, index, mini._replace(points=value)))

    return Correction(subject, "points", mini.points, change, bounds=(1, 50))
