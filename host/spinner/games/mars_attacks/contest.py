"""Tests: each side throws its exploding d8s, and they compare successes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from spinner.dice import Outcome, Pool
from spinner.engine import Log, Request, Roll, Seat, put, replace
from spinner.games.common.consistency import between
from spinner.games.common.modifiers import Modifier, counting, listed, total
from spinner.games.common.names import brief
from spinner.games.common.rules import Rule
from spinner.games.mars_attacks.nerve import witnesses
from spinner.games.mars_attacks.state import NOBODY, Battle, Count, ModelId, ModelOrNobody
from spinner.games.mars_attacks.stats import Effect, dice, successes
from spinner.games.mars_attacks.whole_test import WholeTest

WON, ARMOUR, TIED, LOST = range(4)
"""How a test went for the attacker. ARMOUR: it would have won but for the target's armour."""

_COUNTLESS = 1000
_BONUS = attrgetter("name", "amount")


@cache
def _pool(thrown: int, stat: int) -> Pool:
    return Pool(thrown, 8, stat, explode=True)


@lru_cache(maxsize=1024)
def _whole_test(attack: int, hits: int, defence: int, saves: int, nerve: int) -> WholeTest:
    return WholeTest(_pool(attack, hits), _pool(defence, saves), nerve)


@lru_cache(maxsize=1024)
def _reasons(bonuses: tuple[Modifier, ...]) -> str:
    return listed(bonuses, "{0} {1:+}")


class Test(NamedTuple):
    """One side's part: `dice` d8s against `stat`. `name` is the model's, or that of a card or a wall."""

    who: ModelOrNobody
    seat: Seat
    name: str
    dice: Annotated[int, between(1, 500)]
    stat: Annotated[int, between(2, 8)]
    bonuses: tuple[Modifier, ...] = ()

    @property
    def pool(self) -> Pool:
        return _pool(self.dice, self.stat)

    @property
    def reasons(self) -> str:
        return _reasons(self.bonuses)

    def __str__(self) -> str:
        return f"{dice(self.dice)} at {self.stat}+" + (f": {self.reasons}" if self.bonuses else "")


def throws(game: Battle, who: int, stat: int, bonuses: Sequence[Modifier] = ()) -> Test:
    model = game.models.all[who]
    return _test(who, model.seat, model.name, game.rules.dice, stat, *bonuses)


@lru_cache(maxsize=4096)
def _test(who: int, seat: int, name: str, usual: int, stat: int, *bonuses: Modifier) -> Test:
    return Test(who, seat, name, usual + total(bonuses), stat, counting(bonuses))


@lru_cache(maxsize=4096)
def _told(test: Test, count: int) -> tuple[str, str]:
    """A side's successes, for the log and in large letters."""
    return f"{test.name}: {successes(count)} ({test}).", f"{brief(test.name)}: {successes(count)}"


def card_bonuses(game: Battle, who: int, effect: Effect) -> list[Modifier]:
    return [*map(_BONUS, game.cards_for(game.models.all[who].seat, effect))]


def result(attack: int, defence: int, armour: int) -> int:
    if attack > defence:
        return WON if attack > defence + armour else ARMOUR
    return TIED if attack == defence else LOST


@cache
def _successes(thrown: int, stat: int) -> tuple[tuple[int, float], ...]:
    chances = _pool(thrown, stat).ranks().chances()
    return tuple((count, float(chance)) for count, chance in chances.items() if chance > 1e-14)


@cache
def _results(attack: tuple[int, int] | int, defence: tuple[int, int] | int, armour: int) -> tuple[float, ...]:
    """The chance of each result. A side is its successes, or its dice and stat while it has still to throw."""
    mine, theirs = (
        ((side, 1.0),) if isinstance(side, int) else _successes(*side) for side in (attack, defence)
    )
    chances = [0.0] * 4
    for attacked, chance in mine:
        for defended, other in theirs:
            chances[result(attacked, defended, armour)] += chance * other
    return tuple(chances)


@dataclass(frozen=True)
class Contest(Rule[Battle]):
    """An opposed test. One spin settles it all, or else the attacker throws first, and the defender if that matters.

    At the table, `there` has the models in the square once that is known. `nerve` has the dice thrown for them.
    """

    attack: Test
    defence: Test
    armour: Count = 0
    thrown: tuple[int | None, ...] = (None, None)
    there: tuple[ModelId, ...] | None = field(default=None, kw_only=True)
    nerve: tuple[int, ...] = field(default=(), kw_only=True)

    def verdicts(self, game: Battle) -> tuple[str, str, str, str]:
        """What each result means here, in a word or two."""
        raise NotImplementedError

    def headline(self, game: Battle, outcome: int) -> str:
        verdict = self.verdicts(game)[outcome]
        return verdict[0].upper() + verdict[1:]

    def prompts(self) -> tuple[str, str]:
        raise NotImplementedError

    def settle(self, game: Battle, outcome: int, log: Log) -> Battle:
        raise NotImplementedError

    def at_risk(self) -> tuple[int, ...]:
        """The models that it could kill."""
        return (self.defence.who,)

    def chances(self) -> tuple[float, ...]:
        """The chance of each result before either side throws."""
        attack, defence = self.attack, self.defence
        return _results((attack.dice, attack.stat), (defence.dice, defence.stat), self.armour)

    def ask(self, game: Battle) -> Sequence[Request]:
        if self._decided(game):
            return ()
        side = int(self.thrown[0] is not None)
        test, prompt = (self.attack, self.defence)[side], self.prompts()[side] + self._notes(side)
        own = Roll(
            ("attack", "defence")[side], test.seat, prompt, test.pool, partial(self._judge, game, side)
        )
        if not game.terms.one_spin or self.thrown != (None, None):
            return (own,)
        # A table that throws real dice cannot make the whole test, and is given the attacker's own throw.
        return Roll("test", test.seat, prompt, self._whole(game), partial(self._verdict, game)), own

    def _whole(self, game: Battle) -> WholeTest:
        most = 0
        for who in self.at_risk():
            model = game.models.all[who]
            if not (model.heroics or game.profiles[model.kind].vehicle):
                seen = witnesses(game, model.seat, model.cell, self.there)
                most = max(most, len(seen) - (who in seen))
        return _whole_test(self.attack.dice, self.attack.stat, self.defence.dice, self.defence.stat, most)

    def _verdict(self, game: Battle, outcome: Outcome) -> str:
        return self.verdicts(game)[result(outcome.value, 0, self.armour)]

    def _notes(self, side: int) -> str:
        """What the other side has thrown, or else who attacks, and why this side has extra dice."""
        test, theirs = (self.attack, self.defence)[side], self.thrown[1 - side]
        attacker = f" against {self.attack.name}" if side else ""
        against = attacker if theirs is None else f" against {successes(theirs)}"
        return against + (f" ({test.reasons})" if test.bonuses else "")

    def answer(self, game: Battle, request: Request, answer: Any, log: Log) -> Battle:
        if isinstance(request, Roll) and type(whole := request.throw) is WholeTest:
            parts = whole.parts(answer.dice)
            defended = whole.defence.score(parts.defence).value
            return self._throws((defended + answer.value, defended), parts.nerve, log).happen(game, log)
        return game.push(self._throws(put(self.thrown, int(request.id == "defence"), answer.value), (), log))

    def _throws(self, thrown: tuple[int | None, ...], nerve: tuple[int, ...], log: Log) -> "Contest":
        for side, test in (0, self.attack), (1, self.defence):
            if self.thrown[side] is None and (count := thrown[side]) is not None:
                line, log.large = _told(test, count)
                log.say(line)
        return replace(self, thrown=thrown, nerve=nerve)

    def happen(self, game: Battle, log: Log) -> Battle:
        attack, defence = self.thrown[0] or 0, self.thrown[1]
        outcome = result(attack, defence or 0, self.armour)
        score = (
            successes(attack)
            if defence is None
            else f"{attack} to {defence}" + f"+{self.armour}" * bool(self.armour)
        )
        log.announce(f"{self.headline(game, outcome)}, {score}")
        return self.settle(game, outcome, log)

    def lapsed(self, game: Battle) -> bool:
        """The table has taken one of the models off."""
        models, attacker, defender = game.models.all, self.attack.who, self.defence.who
        return bool(
            (attacker != NOBODY and models[attacker].fate) or (defender != NOBODY and models[defender].fate)
        )

    def _decided(self, game: Battle) -> bool:
        attack, defence = self.thrown
        if attack is None or defence is not None:
            return attack is not None
        words = self.verdicts(game)
        return words[result(attack, 0, self.armour)] == words[result(attack, _COUNTLESS, self.armour)]

    def _judge(self, game: Battle, side: int, outcome: Outcome) -> dict[str, float]:
        attack, defence = (
            (test.dice, test.stat) if thrown is None else thrown
            for test, thrown in zip(
                (self.attack, self.defence), put(self.thrown, side, outcome.value), strict=True
            )
        )
        meanings: dict[str, float] = {}
        for word, chance in zip(self.verdicts(game), _results(attack, defence, self.armour), strict=True):
            meanings[word] = meanings.get(word, 0) + chance
        return meanings
