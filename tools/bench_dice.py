"""The speed of dealing and of odds, each against its target, and beside icepool in the same run.

    .venv/bin/python tools/bench_dice.py

Times are CPU seconds, the median of several runs, with every cache emptied before each run.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil, log
from secrets import token_bytes
from statistics import median
from time import process_time

import icepool

from spinner.dice import NotationError, distribution, notation, parse, ranges, read, values
from spinner.games.battle_for_the_universe import chances as battle
from spinner.play.dealer import Dealer
from spinner.play.luck import Ticket

HEAVY = (
    "10d10!!kh5",
    "1000d6",
    "1000d8!>=4",
    "100d10kh99",
    "1000d100",
    "1000d100!",
    "d250!+d249!+d248!+d247!",
)
REFUSED = ("1001d6", "d1000*d1000", "100d10!!kh50", "1000d100rr<100", "50d10x>=3")


def die(sides: int) -> icepool.Die:
    """A new one each time, since icepool keeps a die's sums on the die."""
    return icepool.Die(range(1, sides + 1))


def aced(sides: int) -> icepool.Die:
    """As deep as ours go."""
    return die(sides).explode(depth=ceil(log(1e15, sides)))


EVERYDAY: dict[str, Callable[[], icepool.Die]] = {
    "(2d6+3)*2": lambda: (2 @ die(6) + 3) * 2,
    "8d6/2": lambda: (8 @ die(6)) // 2,
    "d20+5 adv vs 15": lambda: die(20).highest(2, 1) + 5 >= 15,
    "6x4d6dl1": lambda: 6 @ die(6).highest(4, 3),
    "2d6ro<3": lambda: 2 @ die(6).reroll([1, 2], depth=1),
    "2d6x>4": lambda: 2 @ die(6).explode([5, 6], depth=32),
    "{d8!,d6!}kh1": lambda: icepool.highest(aced(8), aced(6)),
    "6d10!!kh3": lambda: aced(10).highest(6, 3),
    "20d6 3+ ro1": lambda: 20 @ (die(6).reroll([1], depth=1) >= 3),
    "40d6 3+ then 4+ then save 5+": lambda: 40 @ (die(6) >= 3) @ (die(6) >= 4) @ (die(6) < 5),
}


def shown(text: str) -> None:
    reading = read(text)
    ranges(reading.throw)
    for part in reading.parts:
        values(part.number)


def refused(text: str) -> None:
    with suppress(NotationError):
        sys.exit(f"{parse(text)} was not refused.")


def cold_ms(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        for module in (distribution, notation, battle):
            for each in vars(module).values():
                getattr(each, "cache_clear", lambda: None)()
        began = process_time()
        work()
        times.append(process_time() - began)
    return median(times) * 1000


def icepool_win(eloi: int, morlocks: int) -> float:
    hit = icepool.Die([1, 0, 0, 0, 0, 0])
    hits = [count @ hit for count in range(max(eloi, morlocks) + 1)]

    def volley(a: int, b: int) -> object:
        if not a or not b:
            return a, b
        return icepool.map(lambda mine, theirs: (max(0, a - theirs), max(0, b - mine)), hits[a], hits[b])

    ends = icepool.Die([(eloi, morlocks)]).map(volley, star=True, repeat="inf")
    return float(ends.map(lambda a, b: a > 0, star=True).probability(True))


def dealt(text: str) -> object:
    """As a game deals: from its secret, into its ledger."""
    return Dealer(key=token_bytes(32)).deal(Ticket("throw", 0, text), parse(text))


def report(what: str, figure: str, target: str, met: bool, peer: str = "") -> bool:
    print(f"{what:<34}{figure:>10}   target {target:<14}{'met' if met else 'MISSED'}   {peer}".rstrip())
    return met


def main() -> int:
    if abs(icepool_win(10, 8) - battle.chances(10, 8)[0]) > 1e-12:
        sys.exit("Our odds of 10 v 8 differ from icepool's.")
    dealing = cold_ms(lambda: dealt("56d6<=1"), 201)
    summing = cold_ms(lambda: dealt("56d6"), 201)
    largest = cold_ms(lambda: battle.chances(56, 56), 9)
    ours, theirs = cold_ms(lambda: battle.chances(10, 8), 51), cold_ms(lambda: icepool_win(10, 8), 5)
    met = [
        report("Deal six panels of 56d6<=1", f"{dealing:.2f} ms", "under 5 ms", dealing < 5),
        report("Deal six panels of 56d6", f"{summing:.2f} ms", "under 5 ms", summing < 5),
        report("Odds of a 56 v 56 battle", f"{largest:.0f} ms", "under 200 ms", largest < 200),
        report(
            "Odds of 10 v 8, against icepool", f"{theirs / ours:.0f}x", "20x or more", theirs / ours >= 20
        ),
    ]
    print(
        f"  (ours {ours:.2f} ms, icepool {theirs:.0f} ms)\n\nEveryday throws, from the text to the odds and ranges:"
    )
    for text, peer in EVERYDAY.items():
        if abs(sum(value * chance for value, chance in values(parse(text)).items()) - peer().mean()) > 1e-9:
            sys.exit(f"Our mean of {text} differs from icepool's.")
        ours, theirs = cold_ms(partial(shown, text), 9), cold_ms(peer, 3)
        met.append(report(text, f"{ours:.1f} ms", "under 50 ms", ours < 50, f"icepool {theirs:.1f} ms"))
    print("\nLarge throws, up to the notation's limits:")
    for text in HEAVY:
        print(f"{text:<34}{cold_ms(partial(shown, text), 1):>7.0f} ms")
    print("\nRefusals:")
    for text in REFUSED:
        print(f"{text:<34}{cold_ms(partial(refused, text), 3):>7.1f} ms")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
