"""The opposed spin that settles a combat in both games."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from spinner.dice import D6, Judge, Outcome, odds, opposed
from spinner.engine import Log, Request, Roll, put, replace
from spinner.games.common.names import brief
from spinner.games.micro_universe.state import Skirmish, T


def verdict(lead: int) -> str:
    """The highest number wins."""
    return "win" if lead > 0 else "lose" if lead < 0 else "tie"


@lru_cache(maxsize=1024)
def _judge(edge: int, their_spin: int | None) -> Judge:
    theirs = D6 if their_spin is None else Outcome(their_spin, their_spin, ())
    return opposed(theirs, lambda mine, other: verdict(edge + mine.value - other.value))


@lru_cache(maxsize=256)
def chances(edge: int) -> tuple[float, float]:
    """The chances to win and to lose, for a figure that is `edge` ahead before the spins."""
    found: Mapping[str, Fraction | float] = odds(D6, _judge(edge, None))
    return float(found.get("win", 0)), float(found.get("lose", 0))


def on_best_stat(attacker: Sequence[int], defender: Sequence[int]) -> tuple[float, float]:
    """The `chances` of an attack with the stat that is furthest ahead."""
    return chances(max(a - d for a, d in zip(attacker, defender, strict=True)))


@lru_cache(maxsize=4096)
def _spin(seat: int, name: str, mine: int, theirs: int, their_spin: int | None) -> Roll:
    against = f"{theirs} + {'spin' if their_spin is None else their_spin}"
    prompt = f"Spin for {name}: {mine} + spin against {against}"
    return Roll(f"spin-{seat}", seat, prompt, D6, _judge(mine - theirs, their_spin))


def open_spins(game: Skirmish) -> list[Request]:
    """A spin for each seat that has not made its own."""
    first, second = game.strength(0), game.strength(1)
    spins = game.combat.spins
    asked: list[Request] = []
    if spins[0] is None:
        asked.append(_spin(0, game.fighter(0).name, first, second, spins[1]))
    if spins[1] is None:
        asked.append(_spin(1, game.fighter(1).name, second, first, spins[0]))
    return asked


def total(game: Skirmish, seat: int) -> int:
    return game.strength(seat) + (game.combat.spins[seat] or 0)


def _short(game: Skirmish, seat: int) -> str:
    """A fighter's short name, or its player's if the other has the same."""
    minis, fighters = game.minis, game.combat.fighters
    short = minis[fighters[seat]].short
    return brief(game.names[seat] if short == minis[fighters[1 - seat]].short else short)


def spun(game: T, seat: int, spin: Outcome, log: Log) -> T:
    """With one seat's spin made."""
    combat = replace(game.combat, spins=put(game.combat.spins, seat, spin.value))
    if None in combat.spins:
        log.announce(f"{_short(game, seat)} makes {game.strength(seat) + spin.value}")
    return replace(game, combat=combat)


def compare(game: Skirmish, log: Log) -> int | None:
    """Log how the two spins compare, and give the winning seat; None for a tie."""
    totals = total(game, 0), total(game, 1)
    result = verdict(totals[0] - totals[1])
    first, tie = int(result == "lose"), result == "tie"
    log.result(
        f"{game.called(first)} {game.working(first)} {'ties with' if tie else 'beats'} "
        f"{game.called(1 - first)} {game.working(1 - first)}",
        f"A tie, {totals[0]} all"
        if tie
        else f"{_short(game, first)} wins, {totals[first]} to {totals[1 - first]}",
    )
    return None if tie else first
