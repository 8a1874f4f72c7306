"""The `strong` of a game that brings none: it races the possible answers by playing each on, many times.

Every answer meets the same guesses and the same dice, so few trials show a small difference. `quick` plays both
sides of a trial, and its own answer stands unless another is clearly better.
"""

from collections.abc import Sequence
from math import exp, sqrt
from random import Random
from statistics import fmean
from time import monotonic
from typing import Any

from spinner.engine.base import Engine
from spinner.engine.bots import Advice, Bot, QuickBot
from spinner.engine.chance import CHANCE, random_answer
from spinner.engine.reasons import preferred
from spinner.engine.requests import Answer, Choice, Number, Request, Selection
from spinner.engine.state import G, Game

MOST_ANSWERS = 8
LEAST_ROUNDS, MOST_ROUNDS = 8, 600
HORIZON = 40
"""A trial is judged after the engine's `search_turns`, or else after this many steps."""
CLEAR = 2.0
"""The standard errors by which a difference must show, once there are many trials."""
WORTHWHILE = 0.003
"""A smaller gain than this is within the error of any evaluation."""

Scores = dict[Answer, list[float]]
"""How each answer's trials ended, from 0 to 1, in the order of the rounds."""


class _OutOfBudgetError(Exception):
    pass


class SearchBot(Bot[G]):
    def advise(self, game: G, request: Request, rng: Random, seconds: float | None) -> Advice:
        """The hint is the engine's if it words one, else `quick`'s for its own answer, else our comparison."""
        engine, trials = self.engine, _Trials(self.engine, game, request, seconds)
        quick = engine.quick(game, request, rng)
        usual = quick.answer if quick else random_answer(request, rng)
        scores: Scores = {answer: [] for answer in _answers(request, usual, rng)}
        live, best = _race(trials, scores, usual, rng), usual
        if len(scores[usual]) >= LEAST_ROUNDS:
            leader = max(live, key=lambda answer: sum(scores[answer]))
            if not quick or _clearly_better(scores[leader], scores[usual]):
                best = (
                    _mixed({answer: scores[answer] for answer in live}, leader, rng)
                    if request.secret
                    else leader
                )
        if reason := engine.explain(game, request, best):
            return Advice(best, reason)
        if quick and best == usual:
            return quick
        rival = usual if quick else _runner_up(scores, best)
        if rival is None:
            return Advice(best, "No answer stands out.")
        wins = None if trials.judged else (fmean(scores[best]), fmean(scores[rival]))
        return Advice(best, preferred(engine, game, request, best, rival, wins))


def _runner_up(scores: Scores, best: Answer) -> Answer | None:
    """The best of the answers that were shown to be worse, if any was."""
    worse = {
        answer: fmean(each)
        for answer, each in scores.items()
        if answer != best and len(each) >= LEAST_ROUNDS and _behind(each, scores[best][: len(each)])
    }
    rival = max(worse, key=worse.__getitem__, default=None)
    return rival if rival is not None and worse[rival] < fmean(scores[best]) else None


def _answers(request: Request, usual: Answer, rng: Random) -> list[Answer]:
    """The usual answer, and some others to try against it."""
    others: list[Answer]
    if isinstance(request, Choice):
        options = rng.sample(request.options, len(request.options))
        others = [option.id for option in sorted(options, key=lambda option: not option.listed)]
    elif isinstance(request, Number):
        others = [request.default, request.least, request.most, (request.least + request.most) // 2]
    elif isinstance(request, Selection):
        others = [request.default, *(random_answer(request, rng) for _ in range(4))]
    else:
        others = []
    return list(dict.fromkeys([usual, *others]))[:MOST_ANSWERS]


def _race(trials: "_Trials", scores: Scores, usual: Answer, rng: Random) -> list[Answer]:
    """Fill in `scores` a round at a time, dropping what falls clearly behind. Gives the answers left."""
    live = list(scores)
    for rounds in range(1, MOST_ROUNDS + 1):
        if len(live) < 2:
            break
        try:
            results = trials.round(live, rng)
        except _OutOfBudgetError:
            break
        for answer, result in zip(live, results, strict=True):
            scores[answer].append(result)
        if rounds < LEAST_ROUNDS:
            # In a slow game, keep only as many of the best as the rest of the budget can try often enough.
            each = (trials.spent() or 1e-9) / sum(map(len, scores.values()))
            affordable = max(0, int((1 - trials.spent()) / (each * (LEAST_ROUNDS - rounds))))
            live = sorted(live, key=lambda answer: (answer != usual, -sum(scores[answer])))[:affordable]
        elif rounds % LEAST_ROUNDS == 0:
            leader = max(live, key=lambda answer: sum(scores[answer]))
            live = [a for a in live if a in (leader, usual) or not _behind(scores[a], scores[leader])]
            if (
                leader != usual
                and len(live) == 2
                and _clearly_better(scores[leader], scores[usual], 2 * CLEAR)
            ):
                break
    return live


def _clearly_better(scores: Sequence[float], usual: Sequence[float], errors: float = CLEAR) -> bool:
    gain, error = _difference(scores, usual)
    # Few trials understate their own error, and the best of several answers is partly luck.
    return gain > errors * error * (1 + LEAST_ROUNDS / len(scores)) + WORTHWHILE


def _behind(scores: Sequence[float], leader: Sequence[float]) -> bool:
    gap, error = _difference(leader, scores)
    # A run of equal results says little until it is long.
    return gap >= CLEAR * error and (gap > 0 or len(scores) >= 3 * LEAST_ROUNDS)


def _difference(one: Sequence[float], other: Sequence[float]) -> tuple[float, float]:
    """The mean of paired differences, and its standard error."""
    gaps = [a - b for a, b in zip(one, other, strict=True)]
    mean = sum(gaps) / len(gaps)
    return mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))


def _mixed(scores: Scores, best: Answer, rng: Random) -> Answer:
    """A secret that could be foretold is no secret: play each answer more often the closer it came to the best."""
    gaps = [_difference(scores[best], each) for each in scores.values()]
    return rng.choices(list(scores), [exp(-gap / (error + 1e-9)) for gap, error in gaps])[0]


class _Trials:
    """Plays answers on, until the steps or the seconds run out."""

    def __init__(self, engine: Engine[Any], game: Game, request: Request, seconds: float | None) -> None:
        self._engine, self._game, self._request, self._quick = engine, game, request, QuickBot(engine)
        self._seconds, self._began, self._steps = seconds, monotonic(), 0
        self.judged = False
        """Whether any trial ended in the engine's rating, and not in a result."""

    def spent(self) -> float:
        """The share of the budget that has been used."""
        if self._seconds is None:
            return self._steps / self._engine.search_steps
        return (monotonic() - self._began) / max(self._seconds, 1e-9)

    def round(self, answers: Sequence[Answer], rng: Random) -> list[float]:
        """Each round guesses the game anew."""
        world, seed = self._engine.guess(self._game, self._request.seat, rng), rng.getrandbits(48)
        return [self._play_on(world, answer, Random(seed), Random(seed + 1)) for answer in answers]

    def _play_on(self, game: Game, answer: Answer, luck: Random, whim: Random) -> float:
        engine, request, seat = self._engine, self._request, self._request.seat
        depth = turns = 0
        while True:
            self._steps += 1
            if self.spent() > 1:
                raise _OutOfBudgetError
            game, log = engine.apply(game, request, answer)
            if game.end:
                winners = game.end.winners
                return (seat in winners) / len(winners) if winners else 1 / len(game.names)
            depth += 1
            turns += sum(event.kind == "heading" for event in log)
            far_enough = depth >= HORIZON or turns >= engine.search_turns
            if far_enough and (value := engine.evaluate(game, seat)) is not None:
                self.judged = True
                return value
            request = engine.requests(game)[0]
            if isinstance(request, CHANCE):
                answer = random_answer(request, luck)
            else:
                answer = self._quick.advise(game, request, whim, None).answer
