"""A throw as a player holds it: its notation and, for a favourite, its name and what its results mean."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from spinner import dice
from spinner.dice import Judge, Outcome, Throw
from spinner.engine import FieldError, Origin, SpinnerError, check_name, check_range, replace

NAME_LENGTH = 24
_NO_VERDICT = "otherwise"


@dataclass(frozen=True)
class Watch:
    """Whether `least` of the dice, or else over half of them, show `face`."""

    face: int
    least: int | None = None

    def __post_init__(self) -> None:
        check_range(self, 1, 1000, "face", "least")


@dataclass(frozen=True)
class Verdict:
    """What to `say` when all that it gives is so. `natural` is the value before any modifier."""

    say: str
    least: int | None = None
    most: int | None = None
    natural: int | None = None
    watched: bool = False

    def __post_init__(self) -> None:
        check_name(self.say, "say", longest=NAME_LENGTH)

    def fits(self, outcome: Outcome, watched: bool) -> bool:
        return (
            (self.least is None or outcome.value >= self.least)
            and (self.most is None or outcome.value <= self.most)
            and self.natural in (None, outcome.natural)
            and (watched or not self.watched)
        )


class Ready(NamedTuple):
    throw: Throw
    judge: Judge | None
    notation: str


@dataclass(frozen=True)
class Hand:
    """A typed throw has no `name`.

    If there is a `number`, it stands for N in `throw`, `means` says what it is, and `at_zero` is thrown for 0.
    """

    name: str
    throw: str
    origin: Origin = "player"
    number: int | None = None
    means: str = "number"
    at_zero: str = ""
    modifier: int = 0
    watch: Watch | None = None
    verdicts: tuple[Verdict, ...] = ()

    def check(self) -> None:
        """Raises FieldError if it could not be a favourite."""
        check_name(self.name, "name", longest=NAME_LENGTH)
        check_name(self.means, "means")
        if self.number is not None and "N" not in self.throw:
            raise FieldError("write N where the number goes, as in Nd6kh1.", "throw")
        if not self.watch and any(verdict.watched for verdict in self.verdicts):
            raise FieldError("say what is watched, as in watch = { face = 6, least = 2 }.", "verdicts")
        at_zero = replace(self, number=0) if self.at_zero else self
        for field, hand in (("throw", self), ("at_zero", at_zero)):
            try:
                hand.ready()
            except SpinnerError as error:
                raise FieldError(str(error), field) from None

    @property
    def has_no_dice(self) -> bool:
        return self.number == 0 and bool(self.at_zero)

    def read(self) -> "dice.Reading":
        text = self.throw if self.number is None else self.throw.replace("N", str(self.number))
        reading = dice.read(self.at_zero if self.has_no_dice else text)
        if not self.modifier:
            return reading
        if (modified := reading.throw.modified(self.modifier)) is None:
            raise SpinnerError(f"{reading.throw} takes no modifier. Type just {self.name}.")
        return dice.read(str(modified))

    def ready(self) -> Ready:
        """Raises SpinnerError if it cannot be thrown."""
        return _ready(self)

    @property
    def notation(self) -> str:
        return self.ready().notation

    @property
    def title(self) -> str:
        """Its name with any numbers, or else its label, or else its notation."""
        if not self.name:
            return self.read().label or self.notation
        number = "" if self.number is None else self.number
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{self.name} {number}{modifier}".rstrip()

    @property
    def label(self) -> str:
        return self.notation if self.title == self.notation else f"{self.title} ({self.notation})"

    @property
    def words(self) -> str:
        """How it is read."""
        if self.number is not None:
            return f"{self.read().meaning} For another {self.means}, type = and that, as in ={self.number}."
        return f"{self.read().meaning} For a modifier, type =+1, say." if self.verdicts else self.read().words

    def told(self, outcome: Outcome) -> str:
        told, judge = self.read().told(outcome), self.ready().judge
        verdict = judge(outcome) if self.verdicts and judge else _NO_VERDICT
        return told if verdict == _NO_VERDICT else f"{told}, {verdict}"


@lru_cache(maxsize=128)
def _ready(hand: Hand) -> Ready:
    reading, watch = hand.read(), None if hand.has_no_dice else hand.watch
    if not hand.verdicts:
        return Ready(reading.throw, reading.judge, str(reading.throw))
    watched = watch and reading.watching(watch.face, watch.least)

    def judge(outcome: Outcome) -> str:
        seen = bool(watched and watched.seen(outcome))
        return next((verdict.say for verdict in hand.verdicts if verdict.fits(outcome, seen)), _NO_VERDICT)

    return Ready(watched or reading.throw, judge, str(reading.throw))
