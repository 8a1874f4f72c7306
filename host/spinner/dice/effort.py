"""Ways to combine distributions, each of which reckons its work first and refuses what would take too long."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, gcd, lcm, prod

from spinner.dice import distribution
from spinner.dice.distribution import NEGLIGIBLE, Distribution

MOST_STEPS = 300_000
"""A step takes about a microsecond. Saves hold notation, so no change may refuse what was once accepted."""
MOST_THROWN = 3000
MOST_SPAN = 100_000
MOST_VALUE = 10**9
_ROUNDED_TOTAL = 2**100

Worth = Callable[[int], int]
Kinds = Sequence[tuple[Distribution, int]]
"""Several kinds of dice, each as the odds of one die and how many there are."""


class NoOddsError(ValueError):
    """Why a throw that reads well has no odds."""


class Effort:
    """The steps left for one throw. They are counted, not timed, so that every machine refuses the same throws."""

    def __init__(self, steps: float = MOST_STEPS) -> None:
        self._left, self.thrown = steps, 0.0

    def throw(self, dice: float) -> None:
        """Note dice that must be thrown whenever a panel is dealt."""
        self.thrown += dice
        if self.thrown > MOST_THROWN:
            raise NoOddsError(
                f"with rerolls, explosions and stages it comes to over {MOST_THROWN:,} dice. "
                "Begin with fewer, as in 20d6 3+ then 4+."
            )

    def of_each(self, odds: Callable[["Effort"], Distribution], times: int) -> Distribution:
        """The odds of something that is thrown up to so many times."""
        before, one = self.thrown, odds(self)
        self.throw((self.thrown - before) * (times - 1))
        return one

    def spend(self, steps: float) -> None:
        self._left -= steps
        if self._left < 0:
            raise NoOddsError(
                "its exact odds would take too long. Use fewer or smaller dice, as in 10d10!!kh5."
            )

    def tallied(self, weights: Mapping[int, int], total: int) -> Distribution:
        low, high = min(weights), max(weights)
        if high - low > MOST_SPAN or max(high, -low) > MOST_VALUE:
            raise NoOddsError(
                f"results can lie at most {MOST_SPAN:,} apart, and within {MOST_VALUE:,} of 0. "
                "Use smaller numbers, as in 3d6*100."
            )
        self.spend((high - low) / 5)
        return Distribution(low, [weights.get(value, 0) for value in range(low, high + 1)], total)

    def mapped(self, odds: Distribution, worth: Worth) -> Distribution:
        return self.paired(odds, Distribution(0, [1], 1), lambda value, _: worth(value))

    def paired(
        self, left: Distribution, right: Distribution, rule: Callable[[int, int], int]
    ) -> Distribution:
        lefts, rights, total = list(left.weighted()), list(right.weighted()), left.total * right.total
        self.spend(len(lefts) * len(rights) * (0.6 + _digits(left.total) * _digits(right.total) / 400))
        weights: Counter[int] = Counter()
        for a, a_weight in lefts:
            for b, b_weight in rights:
                weights[rule(a, b)] += a_weight * b_weight
        return self.tallied(weights, total)

    def mixed(self, cases: Sequence[tuple[Fraction, Distribution]]) -> Distribution:
        """One of several distributions, each with its chance."""
        shares = [chance / odds.total for chance, odds in cases]
        total = lcm(*(share.denominator for share in shares))
        self.spend(sum(len(odds.weights) + 20 for _, odds in cases) * (0.4 + _digits(total) ** 2 / 2000))
        weights: Counter[int] = Counter()
        for share, (_, odds) in zip(shares, cases, strict=True):
            scale = total // share.denominator * share.numerator
            for value, weight in odds.weighted():
                weights[value] += weight * scale
        return rounded(self.tallied(weights, total))

    def plus(self, left: Distribution, right: Distribution) -> Distribution:
        digits = _digits(left.total * right.total)
        short, long = sorted((len(left.weights), len(right.weights)))
        self.spend((short + long) * (0.6 + digits / 40) + long / short * (short * digits) ** 1.585 / 100)
        return left.plus(right)

    def added(self, parts: Iterable[Distribution]) -> Distribution:
        return reduce(self.plus, parts)

    def repeated(self, one: Distribution, count: int) -> Distribution:
        """The total of `count` throws of `one`."""
        if count < 2:
            return one if count else Distribution(0, [1], 1)
        if len(one.weights) == 2 and sum(one.weights) == one.total:
            common = gcd(*one.weights)
            self.spend(count * (1 + (count * _digits(one.total // common, 0)) ** 2 / 500))
            pool = distribution.of_pool(count, one.total // common, one.weights[1] // common)
            return pool.shifted(count * one.lowest)
        half = self.repeated(one, count // 2)
        return rounded(self.added([half, half, one] if count % 2 else [half, half]))

    def sum_of(self, *dice: tuple[int, int]) -> Distribution:
        digits = sum(count * _digits(sides, 0) for count, sides in dice)
        self.spend(sum(count * sides for count, sides in dice) * (len(dice) + 1) * (0.4 + digits / 100))
        return distribution.of_sum(*dice)

    def exploding_sum(self, count: int, sides: int) -> Distribution:
        self.spend(sides * (count + 20) * (2 + count * _digits(sides, 0) / 20))
        return distribution.of_exploding_sum(count, sides)

    def highest(self, count: int, sides: int, kept: int) -> Distribution:
        self.spend(sides * kept * (count + kept * sides / 2) * (0.6 + count * _digits(sides, 0) / 30))
        return distribution.of_highest(count, sides, kept)

    def kept(self, kinds: Kinds, window: range, worth: Worth, *, low: bool) -> Distribution:
        """The worth of the dice whose places are in `window`, counting from the highest or the `low`est.

        Values are handed out in that order. `placed` maps how many dice of each kind have theirs so far to the
        weights of their worth, packed in one number. Once the window is full, the other dice can be anything later.
        """
        counts = [count for _, count in kinds]
        steps = sorted(
            ((value, k, weight) for k, (one, _) in enumerate(kinds) for value, weight in one.weighted()),
            reverse=not low,
        )
        worths = [worth(value) for value, _, _ in steps]
        best, spread = min(worths) if low else max(worths), max(worths) - min(worths)
        total = prod(one.total**count for one, count in kinds)
        size, length = total.bit_length() // 8 + 1, len(window) * spread + 1
        states = min(
            prod(min(n + 1, window.stop) for n in counts), comb(window.stop - 1 + len(kinds), len(kinds))
        )
        moves = len(steps) * states * (1.5 + min(max(counts), window.stop) / 2)
        self.spend(moves * (1.5 + size * length * (4 + size / 16) / 30_000) + length)

        def shift(offset: int, start: int, stop: int) -> int:
            return 8 * size * offset * max(0, stop - max(start, window.start))

        later = [sum(one.weights) for one, _ in kinds]
        placed: Counter[tuple[int, ...]] = Counter({(0,) * len(kinds): 1})
        done = 0
        for (_, k, weight), value in zip(steps, worths, strict=True):
            later[k] -= weight
            offset = abs(value - best)
            for state, packed in list(placed.items()):
                at, left = sum(state), counts[k] - state[k]
                filling = (later[k] + weight) ** left
                for here in range(min(left + 1, window.stop - at)):
                    ways = comb(left, here) * weight**here
                    filling -= ways * later[k] ** (left - here)
                    if here:
                        after = (*state[:k], state[k] + here, *state[k + 1 :])
                        placed[after] += packed * ways << shift(offset, at, at + here)
                if filling:
                    filling *= prod(later[j] ** (counts[j] - state[j]) for j in range(len(kinds)) if j != k)
                    done += packed * filling << shift(offset, at, window.stop)
        weights = distribution.unpacked(done, size, length)
        by_worth = enumerate(reversed(weights) if low else weights, len(window) * min(worths))
        return self.tallied({value: weight for value, weight in by_worth if weight}, total)


def _digits(number: int, least: int = 1) -> float:
    """How long a number is in Python's own 30-bit digits."""
    return max(least, number.bit_length() / 30)


def rounded(odds: Distribution) -> Distribution:
    """Odds that already leave out a tail need not carry what is far smaller than it."""
    if sum(odds.weights) == odds.total:
        return odds
    total = min(odds.total, _ROUNDED_TOTAL)
    weights = [weight * total // odds.total for weight in odds.weights]
    tail = total // (100 * NEGLIGIBLE)
    while (tail := tail - weights[-1]) >= 0:
        weights.pop()
    return Distribution(odds.lowest, weights, total)
