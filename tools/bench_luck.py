"""Whether "who was lucky" tells the truth: its false alarms, its percentiles, and the bias that it catches.

    .venv/bin/python tools/bench_luck.py [fair] [peeking] [loaded] [--scale 1] [--seed N]

Whole games go through a real `Match` with its deals, between `quick` bots. The independent checks need scipy.
"""

import argparse
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

import numpy as np
from scipy import stats

from spinner.dice import Throw
from spinner.engine import Roll
from spinner.engine.agree import agree
from spinner.intervals import wilson_interval
from spinner.play.bots import advise, hire
from spinner.play.catalogue import load_engine
from spinner.play.match import Match
from spinner.play.table_rules import TableRules
from spinner.play.throwing import OpenThrow
from spinner.play.who_was_lucky import FALSE_ALARM, WhoWasLucky, who_was_lucky

FAIR = (1, 1, 1, 1, 1, 1)
LOADED = {
    "a 6 in 4 spins": (3, 3, 3, 3, 3, 5),
    "a 6 in 3": (2, 2, 2, 2, 2, 5),
    "a 6 in 2": (1, 1, 1, 1, 1, 5),
}
LOADED["never 1 or 2"] = (0, 0, 1, 1, 1, 1)
RETHROWN_GAMES, RETHROWS = 8, 4000


@dataclass(frozen=True)
class Table:
    """With `mixed`, each throw is spun, typed or left to the app, and one bad throw in five is undone."""

    game: str
    games: int
    options: Mapping[str, Any]
    players: int = 2
    mixed: bool = False
    most_throws: int = 10_000


TABLES = {
    "Micro-Universe": Table("micro-universe", 1000, {}),
    "Micro-Universe, mixed": Table("micro-universe", 500, {}, mixed=True),
    "Battle, volleys": Table("battle-for-the-universe", 500, {"battles": "volleys"}),
    "Battle, one spin": Table("battle-for-the-universe", 150, {"battles": "one-spin"}),
    "Dice, 4 players, mixed": Table("dice", 300, {}, players=4, mixed=True, most_throws=80),
    "D&D Miniatures": Table("dnd-miniatures", 100, {}),
    "Mars Attacks": Table("mars-attacks", 100, {}),
}


def played(table: Table, rng: Random, faces: Sequence[int] = FAIR) -> Iterator[tuple[Match, OpenThrow]]:
    """The match after each throw, and at its end. The first seat's console has the weights `faces`."""
    engine = load_engine(table.game)
    setup = agree(engine, "ABCD"[: table.players], table.options)
    match, bots = Match(engine, setup, TableRules(), rng=rng), [hire("quick", engine) for _ in setup.names]
    throws = 0
    while not match.game.end and throws < table.most_throws:
        if isinstance(request := match.requests[0], Roll):
            if table.game == "dice":  # Each player has a throw open.
                request = match.throws[throws % table.players].request
            thrown = next(each for each in match.throws if each.request.seat == request.seat)
            face = rng.choices(range(1, 7), FAIR if request.seat else faces)[0]
            way = rng.choice(("spun", "typed", "app")) if table.mixed and not thrown.kept else "spun"
            if way == "app":
                match.spin_unaided(thrown)
            else:
                match.spin(thrown, face, typed=way == "typed")
            if table.mixed and face == 1 and rng.random() < 0.2:
                match.undo()
            throws += 1
            yield match, thrown
        else:
            match.answer(request, advise(bots[request.seat], match.game, request, rng).answer)


def finished(table: Table, rng: Random, faces: Sequence[int] = FAIR) -> tuple[WhoWasLucky, list[Any]] | None:
    """A game's luck, and each throw's dice with its ledger entry. None if nobody threw."""
    steps = list(played(table, rng, faces))
    if not steps:
        return None
    match = steps[-1][0]
    made = zip((thrown.throw for _, thrown in steps), match.throws_made(), strict=True)
    return who_was_lucky(match), [
        (throw, entry) for throw, entry in made if not (entry.undone or entry.nobodys)
    ]


def rate(count: int, total: int) -> str:
    low, high = wilson_interval(count, total)
    return f"{count / total:.1%} ({low:.1%}-{high:.1%})"


def naive_alarm(luck: WhoWasLucky) -> bool:
    """The baseline: any percentile that is shown lies outside the middle 95%."""
    shown = (each.percentile.value for player in luck.players for each in (player, *player.kinds))
    return any(abs(value - 50) > 47.5 for value in shown)


def rethrown_percentile(throws: Sequence[tuple[Throw, float]], rng: Random) -> float:
    """Where a sum of mid-ranks stands among sums of the same dice, thrown again die by die and ranked by scipy."""
    totals = np.zeros(RETHROWS)
    for throw in {throw for throw, _ in throws}:
        ranks = stats.rankdata([throw.rank(throw.sample(rng)) for _ in range(RETHROWS)])
        for _ in range(sum(each == throw for each, _ in throws)):
            totals += np.random.default_rng(rng.getrandbits(32)).permutation((ranks - 0.5) / RETHROWS)
    return float(stats.percentileofscore(totals, sum(middle for _, middle in throws), kind="mean"))


def fair(scale: float, seed: int) -> None:
    for label, table in TABLES.items():
        began, rng = process_time(), Random(f"{seed} {label}")
        games = list(filter(None, (finished(table, rng) for _ in range(round(table.games * scale)))))
        lucks = [luck for luck, _ in games]
        players = [player for luck in lucks for player in luck.players]
        values = np.array([player.percentile.value for player in players])
        covered, errors = [], []
        for luck, made in games:
            own = [(throw, each) for throw, each in made if each.seat == 0 or each.for_the_table]
            if own and all(each.seat == 0 for _, each in own) and luck.players[0].throws == len(own):
                shown = luck.players[0].percentile
                by_lot = sum(each.worse + rng.random() * each.equal for _, each in own)
                covered.append(shown.low <= 100 * stats.irwinhall.cdf(by_lot, len(own)) <= shown.high)
                if len(errors) < RETHROWN_GAMES:
                    middles = [(throw, each.worse + each.equal / 2) for throw, each in own]
                    errors.append(abs(shown.value - rethrown_percentile(middles, rng)))
        print(
            f"{label}: {len(games)} games, {fmean(player.throws for player in players):.0f} throws a player\n"
            f"  called unusual {rate(sum(luck.unusual for luck in lucks), len(lucks))}, "
            f"rare {fmean(luck.verdict.startswith('Rare') for luck in lucks):.1%}, "
            f"by the naive test {fmean(map(naive_alarm, lucks)):.1%}\n"
            "  players under percentile "
            + ", ".join(f"{edge}: {np.mean(values < edge):.1%}" for edge in (5, 25, 50, 75, 95))
            + f"\n  the range holds the percentile by lot in {fmean(covered):.1%}; off the rethrown percentile by "
            f"{fmean(errors):.1f} points, at most {max(errors):.1f} [{process_time() - began:.0f} CPU s]",
            flush=True,
        )


def peeking(scale: float, seed: int) -> None:
    """The worst case of a length that hangs on the luck: look after every tenth throw, and stop at an alarm."""
    table, rng, games = Table("dice", 0, {}, players=1, most_throws=300), Random(seed), round(300 * scale)
    alarms: dict[str, Callable[[WhoWasLucky], bool]] = {
        "ours": lambda luck: luck.unusual,
        "naive": naive_alarm,
    }
    counts = dict.fromkeys(alarms, 0)
    for _ in range(games):
        looks = [who_was_lucky(match) for n, (match, _) in enumerate(played(table, rng), 1) if n % 10 == 0]
        for name, alarm in alarms.items():
            counts[name] += any(map(alarm, looks))
    print(
        f"Peeking, {games} evenings of Dice: " + ", ".join(f"{k} {rate(n, games)}" for k, n in counts.items())
    )


def loaded(scale: float, seed: int) -> None:
    rng, games = Random(seed), round(40 * scale)
    tables = {f"{n} throws of Dice": Table("dice", 0, {}, most_throws=2 * n) for n in (30, 100, 300)}
    for label, table in (tables | {"D&D Miniatures": TABLES["D&D Miniatures"]}).items():
        caught = []
        for name, faces in LOADED.items():
            lucks = [game[0] for _ in range(games) if (game := finished(table, rng, faces))]
            caught.append(f"{name} {fmean(bool(luck.players[0].unusual) for luck in lucks):.0%}")
        print(f"Caught in {label}, of {games}: {', '.join(caught)}", flush=True)


def main() -> None:
    parts = {"fair": fair, "peeking": peeking, "loaded": loaded}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"Stated: at most 1 game in {FALSE_ALARM} is called unusual. Intervals are 95%.")
    for part in args.parts:
        parts[part](args.scale, args.seed)


if __name__ == "__main__":
    main()
