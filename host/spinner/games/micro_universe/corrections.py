"""What the table can overrule in either game: where a figure is, its stats and its points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from spinner.engine import Correction, Step, put, replace
from spinner.games.common.corrections import Subject
from spinner.games.micro_universe.basic import PickFigure
from spinner.games.micro_universe.order_of_play import CHOOSE_FIGURES
from spinner.games.micro_universe.state import STAT_NUMBERS, STATS, Basic, Skirmish, T, Variant


def _subjects(game: Skirmish) -> Iterator[tuple[int, str]]:
    """Each figure's place in the list, and a name that no other has."""
    copies: Counter[tuple[int, str]] = Counter()
    for index, mini in enumerate(game.minis):
        copies[mini.seat, mini.name] += 1
        copy = copies[mini.seat, mini.name]
        yield index, f"{game.names[mini.seat]}'s {mini.name}{f' {copy}' if copy > 1 else ''}"


def _place(
    game: T, index: int, subject: str, places: Sequence[str], choosing: Step[T]
) -> list[Correction[T]]:
    """Where a figure is, unless it is in combat. If figures are being chosen, that begins again."""
    in_combat = bool(game.combat.fighters) and not game.combat.fates
    if in_combat and index in game.combat.fighters:
        return []
    seat = game.minis[index].seat
    if index in game.forces[seat]:
        now = "withdrawn" if index in game.withdrawn else "in its force"
    else:
        now = "claimed" if index in game.claimed[1 - seat] else "removed"
    start = game if in_combat else game.with_steps((choosing, *game.steps[1:]))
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


def _figure(game: T, index: int, name: str) -> Subject[T]:
    mini = game.minis[index]
    return Subject(
        name, mini, lambda **fields: replace(game, minis=put(game.minis, index, mini._replace(**fields)))
    )


def _stat(game: T, index: int, subject: str, which: int) -> Correction[T]:
    stats, change = game.minis[index].stats, _figure(game, index, subject).change
    return Correction(
        subject, STATS[which], stats[which], lambda to: change(stats=put(stats, which, to)), bounds=(1, 9)
    )


def of_variant(game: Variant) -> Iterator[Correction[Variant]]:
    for index, subject in _subjects(game):
        yield from _place(
            game, index, subject, ("in its force", "withdrawn", "claimed", "removed"), CHOOSE_FIGURES
        )
        yield from (_stat(game, index, subject, which) for which in STAT_NUMBERS)
        yield _figure(game, index, subject).number("points", "points", 1, 50)


def of_basic(game: Basic) -> Iterator[Correction[Basic]]:
    """A stat that has not been shown cannot be corrected, since that would show it."""
    places = ("in its force", "claimed", "removed") if game.trophies else ("in its force", "removed")
    for index, subject in _subjects(game):
        yield from _place(game, index, subject, places, PickFigure())
        known = game.known_stats(game.minis[index])
        yield from (_stat(game, index, subject, which) for which in STAT_NUMBERS if known[which])
