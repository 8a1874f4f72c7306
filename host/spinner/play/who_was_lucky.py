"""Each player's luck in a game, and whether any of it is unusual."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from spinner.dice import percent
from spinner.play.ledger import By, MadeThrow
from spinner.play.match import Match
from spinner.play.percentiles import Percentile, Place, evidence, percentiles
from spinner.play.timeline import Moment
from spinner.text import plural

FALSE_ALARM = 20
"""With fair dice, at most one game in so many is called unusual, over all its players and kinds of throw."""
KINDS: Mapping[By, str] = {"spun": "spun", "typed": "typed", "app": "app-made"}

_MEANING = "A percentile is the share of fair games with worse luck. Ties make its range."
_REMEDIES: Mapping[By, str] = {
    "spun": "Measure the console, or seal the panels.",
    "typed": "Try other dice.",
    "app": "Check the game's record.",
}
_GRADES = {5: "very unlucky", 30: "unlucky", 70: "average", 95: "lucky"}
_RARE = 2
"""Percentile points at each end, shared among all the percentiles that are shown."""
_FEW = 5
_LEAST_OF_A_KIND = 3
_POINTS = 60


@dataclass(frozen=True)
class Notable:
    """It was in the `top` or bottom `chance` of its dice's throws."""

    prompt: str
    notation: str
    caption: str
    verdict: str
    by: By
    top: bool
    chance: float

    def words(self, *, in_full: bool) -> str:
        """A best throw that was below the middle, or a worst one above it, has no rarity to boast of."""
        share = f" ({'top' if self.top else 'bottom'} {percent(self.chance)})" * (
            round(self.chance, 2) <= 0.5
        )
        fell = ", ".join(filter(None, (self.caption, self.verdict)))
        dice = f" ({self.notation})" * (self.notation not in self.prompt)
        return f"{fell}{share}. {self.prompt}{dice}" if in_full else self.caption + share


@dataclass(frozen=True)
class Kind:
    by: By
    throws: int
    percentile: Percentile


@dataclass(frozen=True)
class PlayerLuck:
    """`course` is the percentile as the game went on. `unusual` says what is, or is empty."""

    seat: int
    name: str
    throws: int
    percentile: Percentile
    grade: str
    course: tuple[Percentile, ...]
    kinds: tuple[Kind, ...]
    best: Notable
    worst: Notable
    unusual: str

    def standing(self, noun: str = "percentile") -> str:
        return f"{self.grade}, {self.percentile.words(noun)}"

    @property
    def graded_kinds(self) -> list[Kind]:
        """A lone kind's luck is the player's, and that of a throw or two says nothing."""
        return [kind for kind in self.kinds if _LEAST_OF_A_KIND <= kind.throws < self.throws]

    def kinds_words(self, *, in_full: bool) -> Iterator[str]:
        for kind in self.kinds:
            luck = f": {_grade(kind.percentile)}" + f", {kind.percentile.words('percentile')}" * in_full
            count = (
                plural(kind.throws, f"{KINDS[kind.by]} throw")
                if in_full
                else f"{kind.throws} {KINDS[kind.by]}"
            )
            yield count + luck * (kind in self.graded_kinds)


@dataclass(frozen=True)
class WhoWasLucky:
    """`players` are those who threw. `left_out` says what the figures do not count."""

    players: tuple[PlayerLuck, ...]
    unusual: bool
    verdict: str
    left_out: str

    @property
    def meaning(self) -> str:
        return _MEANING if self.players else ""


class _Counted(NamedTuple):
    throw: MadeThrow
    place: Place


def who_was_lucky(match: Match) -> WhoWasLucky:
    return _as_of(match, match.timeline.now, len(match.dealer.ledger))


@lru_cache(maxsize=1)
def _as_of(match: Match, now: Moment, entries: int) -> WhoWasLucky:
    """A finished game's screens ask at every key, and only a new moment or ledger entry changes the answer."""
    return judged(match.setup.names, match.throws_made(), whole=match.dealer.whole)


def judged(names: tuple[str, ...], made: Sequence[MadeThrow], *, whole: bool) -> WhoWasLucky:
    """Of two players, one's gain from a throw for the table is the other's loss. Among more, it is nobody's."""
    counted: list[list[_Counted]] = [[] for _ in names]
    nobodys = 0
    for throw in (each for each in made if not each.undone):
        place = Place(throw.worse, throw.equal)
        if throw.nobodys or place.equal == 1 or (throw.for_the_table and len(names) != 2):
            nobodys += 1
            continue
        counted[throw.seat].append(_Counted(throw, place))
        if throw.for_the_table:
            counted[1 - throw.seat].append(_Counted(throw, place.reversed()))
    players = tuple(_player(names, seat, throws) for seat, throws in enumerate(counted) if throws)
    left_out = [
        (not whole, "This game's earlier throws were not kept, and are missing."),
        (nobodys, f"Not counted: {plural(nobodys, 'throw')} of nobody's luck."),
    ]
    return WhoWasLucky(
        players,
        any(player.unusual for player in players),
        _verdict(players),
        " ".join(words for applies, words in left_out if applies),
    )


def _player(names: Sequence[str], seat: int, throws: Sequence[_Counted]) -> PlayerLuck:
    places, points = [each.place for each in throws], min(len(throws), _POINTS)
    course = percentiles(places, (point * len(places) // points for point in range(1, points + 1)))
    by_kind = {by: [each.place for each in throws if each.throw.by == by] for by in KINDS}
    return PlayerLuck(
        seat,
        names[seat],
        len(throws),
        course[-1],
        _grade(course[-1]),
        tuple(course),
        tuple(Kind(by, len(its), _overall(its)) for by, its in by_kind.items() if its),
        _furthest(throws, top=True),
        _furthest(throws, top=False),
        _unusual(names[seat], places, by_kind, FALSE_ALARM * len(names)),
    )


def _grade(percentile: Percentile) -> str:
    return next((grade for below, grade in _GRADES.items() if percentile.value < below), "very lucky")


def _overall(places: Sequence[Place]) -> Percentile:
    return percentiles(places, [len(places)])[0]


def _furthest(throws: Sequence[_Counted], *, top: bool) -> Notable:
    chances = [place.equal + (place.better if top else place.worse) for _, place in throws]
    throw = throws[chances.index(min(chances))].throw
    return Notable(throw.prompt, throw.notation, throw.caption, throw.verdict, throw.by, top, min(chances))


def _unusual(name: str, places: Sequence[Place], by_kind: Mapping[By, Sequence[Place]], needed: float) -> str:
    """An average of martingales is one, so looking at the whole and at each kind costs no more false alarms."""
    of_all, of_kind = evidence(places), {by: evidence(its) for by, its in by_kind.items()}
    if (of_all + fmean(of_kind.values())) / 2 < needed:
        return ""
    by = max(of_kind, key=of_kind.__getitem__)
    which, blamed, remedy = (
        (f"{KINDS[by]} ", by_kind[by], _REMEDIES[by]) if of_kind[by] >= of_all else ("", places, "")
    )
    way = "good" if _overall(blamed).value > 50 else "bad"
    return f"{name}'s {which}throws were unusually {way}. {remedy}".strip()


def _verdict(players: Sequence[PlayerLuck]) -> str:
    if not players:
        return "There are no throws to judge."
    if unusual := [player.unusual for player in players if player.unusual]:
        return " ".join([*unusual, f"Fair dice do this in under 1 game in {FALSE_ALARM}."])
    if rare := _rare(players):
        return f"Rare luck for {' and '.join(rare)}, but not enough to doubt the dice."
    if all(player.throws < _FEW for player in players):
        return "Nothing unusual, in so few throws."
    return "Nothing unusual: fair dice fall like this."


def _rare(players: Sequence[PlayerLuck]) -> list[str]:
    shown = [{player.percentile, *(kind.percentile for kind in player.graded_kinds)} for player in players]
    edge = _RARE / sum(map(len, shown))
    return [
        player.name
        for player, own in zip(players, shown, strict=True)
        if any(not edge < each.value < 100 - edge for each in own)
    ]
