"""Being rattled: the test after a friend's death, and recovering."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from spinner.dice import Outcome, Pool
from spinner.engine import Cell, Log, Request, Roll, Seat, Step
from spinner.games.common.names import brief
from spinner.games.mars_attacks.counting import Counted, CountModels
from spinner.games.mars_attacks.picking import named
from spinner.games.mars_attacks.state import Battle, ModelId, SquareOrNowhere


def can_be_rattled(game: Battle, who: int) -> bool:
    model = game.models.all[who]
    return not (model.fate or model.rattled or game.profiles[model.kind].vehicle)


def rattle(game: Battle, ids: Iterable[int], why: str, log: Log) -> Battle:
    shaken = [who for who in ids if can_be_rattled(game, who)]
    if shaken:
        log.result(f"Rattled {why}: {named(game, shaken)}.")
    return game.change_all(shaken, rattled=True)


def recover(game: Battle, who: int, log: Log) -> Battle:
    log.say(f"{game[who].title} spends an action to recover.")
    return game.change(who, rattled=False)


def witnesses(game: Battle, seat: int, cell: Cell, there: Iterable[int] | None) -> list[int]:
    """A side's models that a death in this square would test. At the table they are among those said to be `there`."""
    ids = game.at(cell) if there is None else there
    return [who for who in ids if game[who].seat == seat and can_be_rattled(game, who)]


@dataclass(frozen=True)
class Witnesses(Counted):
    """After a death, each friend in the square tests its nerve, by the `dice` if they came with the attack."""

    tag = "mars.witnesses"
    seat: Seat
    cell: SquareOrNowhere
    dice: tuple[int, ...] = ()

    def run(self, game: Battle, log: Log) -> Battle:
        if self.picked is None and not game.terms.on_board:
            steady = tuple(who for who in game.on_foot(self.seat) if can_be_rattled(game, who))
            prompt = "Which unrattled friends were in that square?"
            return game.push(CountModels(self, self.seat, prompt, steady, game.rules.capacity - 1))
        friends = witnesses(game, self.seat, self.cell, self.picked)
        if 0 < len(friends) <= len(self.dice):
            return self._read_dice(game, list(zip(friends, self.dice, strict=False)), log)
        sets = (tuple(who for who in friends if game[who] == game[first]) for first in game.alike(friends))
        return game.push(*map(Nerve, sets))

    def _read_dice(self, game: Battle, tests: list[tuple[int, int]], log: Log) -> Battle:
        limit = game.rules.rattled_on
        log.say(
            f"Nerve, rattled on {limit} or under: {', '.join(f'{game[w].name} {die}' for w, die in tests)}."
        )
        if shaken := [who for who, die in tests if die <= limit]:
            log.announce(f"{log.large}, {len(shaken)} rattled")
        return rattle(game, shaken, "by the death", log)


@dataclass(frozen=True)
class Nerve(Step[Battle]):
    """A d8 each. Models that are alike share one throw, since only the number rattled matters."""

    tag = "mars.nerve"
    models: tuple[ModelId, ...]

    def requests(self, game: Battle) -> Sequence[Request]:
        model, count, limit = game[self.models[0]], len(self.models), game.rules.rattled_on
        prompt = f"{model.title}{f' ×{count}' * (count > 1)} saw a friend die: rattled on {limit} or under"
        return [Roll("nerve", model.seat, prompt, Pool(count, 8, limit + 1), self._verdict)]

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        log.announce(f"{brief(game[self.models[0]].kind)}: {self._verdict(answer)}")
        if not (shaken := self._shaken(answer)):
            log.say(f"{game[self.models[0]].title}: steady.")
        return rattle(game, shaken, "by the death", log)

    def _shaken(self, outcome: Outcome) -> tuple[int, ...]:
        return self.models[outcome.value :]

    def _verdict(self, outcome: Outcome) -> str:
        count = len(self._shaken(outcome))
        return "steady" if not count else "rattled" if len(self.models) == 1 else f"{count} rattled"
