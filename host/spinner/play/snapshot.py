"""A match to and from the JSON body of a save."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

from spinner.engine import Draw, Event, Setup, Shuffle
from spinner.engine.codec import decode, encode
from spinner.errors import SpinnerError
from spinner.play import luck
from spinner.play.bots import bot_kind
from spinner.play.catalogue import load_engine
from spinner.play.dealer import Dealer
from spinner.play.ledger import Entry, MadeThrow
from spinner.play.luck import KeptLuck, Ticket
from spinner.play.match import Match
from spinner.play.secret import SECRET_BYTES
from spinner.play.series import Series
from spinner.play.table_rules import TableRules
from spinner.play.timeline import Line, Moment, Timeline
from spinner.storage import Json, NewerVersionError, Written

MOMENTS_SAVED = 5
"""How far undo reaches after a restart. Each is a whole state, written again at every step."""

_encoded: WeakKeyDictionary[Moment, str] = WeakKeyDictionary()


@dataclass(frozen=True)
class _SavedMoment:
    game: Any
    number: int
    events: tuple[Event, ...]
    by_person: bool
    revealed: bool
    turns: Mapping[str, int]
    modifiers: Mapping[str, int]


@dataclass(frozen=True)
class _SavedDealer:
    """A game from before there were secrets has none of this."""

    secrets: tuple[str, ...] = ()
    key: str = ""
    whole: bool = False
    awaited: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Saved:
    setup: Setup
    rules: TableRules
    luck: Mapping[Ticket, KeptLuck]
    log: tuple[Line, ...]
    moments: tuple[_SavedMoment, ...]
    dealer: _SavedDealer = field(default_factory=_SavedDealer)
    series: Series = field(default_factory=Series)


def snapshot(match: Match) -> Json:
    """All but the ledger, which grows with the game and is kept by `LedgerFile`."""
    moments, dealer = match.timeline.moments[-MOMENTS_SAVED:], match.dealer
    secrets = tuple(map(bytes.hex, dealer.secrets))
    for moment in moments:
        if moment not in _encoded:
            rest = {
                name: encode(value) for name, value in vars(moment).items() if name not in ("game", "maker")
            }
            _encoded[moment] = json.dumps(
                {**rest, "game": match.engine.save(moment.game)}, separators=(",", ":")
            )
    return {
        "engine": match.engine.id,
        "engine_version": match.engine.save_version,
        "match": {
            "setup": encode(match.setup),
            "rules": encode(match.rules),
            "series": encode(match.series),
            "dealer": encode(_SavedDealer(secrets, dealer.key.hex(), dealer.whole, dealer.awaited)),
            "luck": encode(luck.still_reachable(match.kept_luck, moments[0].turns)),
            "log": match.timeline.log,
            "moments": Written(f"[{','.join(_encoded[moment] for moment in moments)}]"),
        },
    }


def restore(body: Json, ledger: Sequence[Entry] | None = None) -> Match:
    """Raises ValueError for a save that is damaged, even if it is well formed.

    Without its ledger the game plays on, but cannot be checked.
    """
    engine, version = load_engine(body["engine"]), body["engine_version"]
    if version > engine.save_version:
        raise NewerVersionError(
            f"This game was saved by a newer {engine.name} and was left alone. Upgrade to open it."
        )
    saved = decode(_Saved, body["match"])
    _check_table(saved, ledger or ())
    dealer = _dealer(saved.dealer, ledger)
    for bot in saved.rules.bots.values():
        try:
            bot_kind(bot, engine)
        except SpinnerError as error:
            raise SpinnerError(f"This game needs a bot that must be installed first. {error}") from error
    try:
        moments = [Moment(**vars(each) | {"game": engine.load(each.game, version)}) for each in saved.moments]
        for count in range(1, len(moments) + 1):  # An undo lands on the earlier ones.
            timeline, spare = Timeline(moments[:count], []), replace(dealer, ledger=[])
            _try_out(Match(engine, saved.setup, saved.rules, timeline, dict(saved.luck), dealer=spare))
        engine.view(moments[-1].game, None)
        engine.allows_bots(saved.setup.options)
    except ValueError:
        raise
    except Exception as error:  # An engine can trip over a state that it never made in any way.
        raise ValueError("the game in it does not add up") from error
    timeline = Timeline(moments, list(saved.log))
    match = Match(
        engine, saved.setup, saved.rules, timeline, dict(saved.luck), dealer=dealer, series=saved.series
    )
    if ledger is None:
        match.note(match.hash_line)
    return match


def _dealer(saved: _SavedDealer, ledger: Sequence[Entry] | None) -> Dealer:
    secrets, key = tuple(map(bytes.fromhex, saved.secrets)), bytes.fromhex(saved.key)
    if (secrets or key or saved.whole) and not (secrets and set(map(len, (*secrets, key))) == {SECRET_BYTES}):
        raise ValueError("its secret is not whole")
    return Dealer(secrets, key, saved.whole and ledger is not None, saved.awaited, list(ledger or ()))


def _check_table(saved: _Saved, ledger: Sequence[Entry]) -> None:
    seats, rules = range(len(saved.setup.names)), saved.rules
    if not all(seat in seats for seat in (*rules.bots, *rules.consoles.values(), *saved.dealer.awaited)):
        raise ValueError("a bot, a console or a word belongs to no seat")
    if not all(seat in seats for winners in saved.series.results for seat in winners):
        raise ValueError("an earlier game was won by no seat")
    for made in (entry for entry in ledger if isinstance(entry, MadeThrow)):
        if not (made.seat in seats and 0 <= made.worse <= made.worse + made.equal <= 1 + 1e-9):
            raise ValueError("a throw that was made has no seat, or impossible chances")
    for ticket, kept in saved.luck.items():
        luck.check(ticket, kept)


def _try_out(match: Match) -> None:
    """Meet damage that the types cannot show, while there is still a way back to the previous copy."""
    game, seats = match.game, range(len(match.setup.names))
    if len(game.names) != len(seats) or not set(game.end.winners if game.end else ()) <= set(seats):
        raise ValueError("its players are not those of the game in it")
    answerable = (r.seat in seats and not isinstance(r, Draw | Shuffle) for r in match.requests)
    if not (game.end or match.requests) or not all(answerable):
        raise ValueError("the game in it cannot go on")
    for thrown in match.throws:
        for outcome in filter(None, (*thrown.panels, thrown.kept)):
            thrown.verdict(outcome)
