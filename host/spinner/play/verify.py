r"""Check a record of a game's luck. No game's rules are run, and the method below must never change.

A record is one JSON object. `secrets` has each secret's 32 bytes in hex. `entries` has `count` objects, numbered by
`n` from 1, each of a `kind`. Go through them in order, keeping a key.

Numbers. A piece of luck has a name: a few values, each written out and followed by "\n", in UTF-8. Its bytes are
HMAC-SHA256(key, name + "0"), then the same for "1", "2" and so on. To draw a number below N, let B be the bits in
N - 1. Take the next ceil(B / 8) bytes as a big-endian integer and keep its low B bits; draw again until it is below N.
To put K things in order, start from 0, 1 ... K - 1, and for i from K - 1 down to 1, swap thing i with the one at a
number below i + 1.

secret   The key becomes the next of `secrets`, whose SHA-256 is `hash`.
word     The key becomes HMAC-SHA256(key, "word\n" + `word`).
shuffle  Name: "shuffle", `stream`, `turn`, `shape`. `order` is `shape` things, put in order.
draw     Name: "draw", `stream`, `turn`, `shape`, which lists weights. Draw a number below their sum. `index` is that
         of the first weight, from 0, at which their running total exceeds it.
face     If `by` is "app", `face` is 1 + a number below 6, under the name "face", `stream`, `turn`, `nth`. A `seal` is
         six things in order, each plus 1, under the name "seal", `stream`, `turn`, `nth`. The face's pick is item
         `face` of the seal, counting from 1, or with no seal the face itself.
sixths   Holds for the later deals of its `shape`. Each of its five `edges` is a rank, `under` and `of`, the last two
         in hex: that part of the rank's chance lies below the edge.
deal     Name: "deal", `stream`, `turn`, `shape`. `tries` is like "2d8+1d6=3 2d8=0": the dice of each try, and their
         rank. For each try, draw each die as 1 + a number below its sides. Then, if any edge has its rank, draw one
         number x below that edge's `of`. The try's sixth is the count of edges that have a lower rank, or the same
         rank and `under` <= x. The last try fills the last empty sixth. `panels` (or `drawn`, if that is not empty)
         has the dice of the first try in each sixth: from sixth 0 up, or from 5 down if `low_is_good`.
throw    Its `picks` are those of faces 0, 1 ... of its `stream` and `turn`. If its `method` is "panels", its `dice`
         are on the picked panel, counting from 1, of the deal with its `stream`, `turn` and `shape`.

A stream's turns are used in order from 0, by a throw, a draw or a shuffle. No deal, draw or shuffle is made twice, and
no face is given twice unless it was typed. Where `sixths` is `plain`, the dice, ranks and edges follow from the shape:
"2d6" is a sum, and "5d8!>=4" counts the dice at 4 or over, with another die for each top face. A lone die that is
counted is ranked by its number, from the other end for "<=". Other ranks and edges are taken as the record gives them.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spinner.dice import Pool, Sum, Throw
from spinner.dice.panels import Edge, edges_of, sixth_of
from spinner.engine.codec import decode
from spinner.errors import SpinnerError
from spinner.play import ledger
from spinner.play.dealer import is_plain, sixths_of
from spinner.play.ledger import (
    Dealt,
    Drawn,
    Entry,
    Face,
    MadeThrow,
    NewSecret,
    Shuffled,
    Sixths,
    Ticketed,
    Word,
)
from spinner.play.secret import SECRET_BYTES, Numbers, hash_of, mixed
from spinner.storage import Format
from spinner.text import read_text

RECORD = Format("console-spinner record", 1)
MOST_BYTES = 32 << 20

_MOST_DICE_A_DEAL = 1_000_000
_MOST_EDGE_DIGITS = 50_000
_SECRET = re.compile(f"[0-9a-fA-F]{{{2 * SECRET_BYTES}}}")
_PLAIN = re.compile(r"([0-9]{0,3})d([0-9]{1,3})(?:(!?)([<>])=([0-9]{1,3}))?")
_TRY = re.compile(r"((?:[0-9]{1,6}d[0-9]{1,4000}\+?)*+)=(-?[0-9]{1,100})")


@dataclass(frozen=True)
class Head:
    format: str
    version: int
    name: str
    game: str
    players: tuple[str, ...]
    end: str
    secrets: tuple[str, ...]
    count: int


@dataclass
class Finding:
    """`fault` is about entry number `at`, and nothing after that was checked.

    `replayed` counts what came of the secrets, and `throws` those of each seat by who made them. The record's word is
    `trusted` for the ranks of these shapes.
    """

    head: Head
    fault: str = ""
    at: int | None = None
    hashes: list[str] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    replayed: Counter[str] = field(default_factory=Counter)
    throws: defaultdict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    trusted: set[str] = field(default_factory=set)


class _AlteredError(Exception):
    pass


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _AlteredError(otherwise)


def verify(path: Path, noted: Sequence[str] = ()) -> Finding:
    """With any `noted` hashes, or their first digits, every secret must be among them.

    Raises SpinnerError for a file that is no record.
    """
    text = read_text(path, MOST_BYTES)
    head, entries = _parsed(path, text)
    finding = Finding(head)
    replay = _Replay(finding, noted, dice_left=500_000 + 30 * len(text))
    for number, body in enumerate(entries, 1):
        finding.at, entry, fault = number, None, ""
        try:
            stated = body.pop("n", None) if isinstance(body, dict) else None
            entry = ledger.from_json(body)
            _require(
                stated == number, f"is numbered {stated!r:.20}: an entry was dropped, added or moved here"
            )
            replay.check(entry)
        except _AlteredError as error:
            fault = str(error)
        except (ValueError, LookupError) as error:
            fault = f"is not well formed: {str(error).rstrip('.'):.100}"
        if fault:
            finding.fault = f"Entry {number}{f' ({_described(entry, head)})' if entry else ''} {fault}."
            return finding
    finding.at = None
    if head.count != len(entries) or len(finding.hashes) != len(head.secrets):
        finding.fault = "Entries or secrets were dropped or added at the end."
    elif unused := [each for each in noted if not any(own.startswith(each) for own in finding.hashes)]:
        finding.fault = f"No secret in this record has the hash {unused[0]}."
    return finding


def _parsed(path: Path, text: str) -> tuple[Head, list[Any]]:
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        raise SpinnerError(f"{path} is not whole JSON. Ask for the record again.") from None
    if not isinstance(body, dict) or body.get("format") != RECORD.name:
        raise SpinnerError(f"{path} is not a game's record. spinner report saves one for a finished game.")
    if type(version := body.get("version")) is int and version > RECORD.version:
        raise SpinnerError(f"{path} comes from a newer Console Spinner. Upgrade to check it.")
    try:
        entries = body.pop("entries", None)
        head = decode(Head, body)
        if head.version != RECORD.version or not (entries and isinstance(entries, list)):
            raise ValueError("it has no entries of a known version")
        if not head.secrets or not all(map(_SECRET.fullmatch, head.secrets)):
            raise ValueError(f"its secret is not {2 * SECRET_BYTES} of the digits 0-9 and a-f")
    except ValueError as error:
        raise SpinnerError(f"{path} is damaged ({str(error).rstrip('.'):.100}). Ask for it again.") from None
    return head, entries


def _described(entry: Entry, head: Head) -> str:
    kind = ledger.KINDS[type(entry)]
    if not isinstance(entry, Ticketed):
        return f"the odds of {entry.shape:.40}" if isinstance(entry, Sixths) else f"a {kind}"
    _, seat, dice = (*entry.stream.split(" ", 2), "", "")[:3]
    name = {str(at): f"{each:.40}'s " for at, each in enumerate(head.players)}.get(seat, "")
    piece = f"{name}{f'{dice:.40} throw' if dice else kind} number {min(entry.turn, 10**9) + 1}"
    return f"the {kind} for {piece}" if isinstance(entry, Dealt | Face) else piece


def _plain_throw(shape: str) -> Throw:
    if found := _PLAIN.fullmatch(shape):
        count, sides = int(found[1] or 1), int(found[2])
        throw = (
            Pool(count, sides, int(found[5]), found[4] == "<", bool(found[3]))
            if found[4]
            else Sum(count, sides)
        )
        if is_plain(throw):
            return throw
    raise _AlteredError("is not of plain dice")


class _Replay:
    """`dice_left` bounds the work by the size of the file, so that a short one cannot ask for a billion dice."""

    def __init__(self, finding: Finding, noted: Sequence[str], dice_left: int) -> None:
        self._finding, self._noted, self._dice_left = finding, noted, dice_left
        self._key, self._dealt_dice = b"", 0
        self._sixths: dict[str, Sixths] = {}
        self._turns_used: Counter[str] = Counter()
        self._made: dict[tuple[str, int, str], Entry] = {}
        self._faces: defaultdict[tuple[str, int, int], dict[int, Face]] = defaultdict(dict)

    def check(self, entry: Entry) -> None:
        _require(self._key or isinstance(entry, NewSecret), "comes before any secret")
        self._dealt_dice = 0
        if isinstance(entry, Ticketed):
            used = self._turns_used[entry.stream]
            _require(0 <= entry.turn <= used, f"comes before number {used + 1}, which was dropped or moved")
        if isinstance(entry, Dealt | Drawn | Shuffled):
            _require(self._made.setdefault(_ticket(entry), entry) is entry, "is made a second time")
            self._finding.replayed[ledger.KINDS[type(entry)]] += 1
        match entry:
            case NewSecret():
                self._secret(entry)
            case Word():
                _require(entry.seat in range(len(self._finding.head.players)), "is no player's")
                self._key = mixed(self._key, entry.word)
                self._finding.words.append(entry)
            case Sixths():
                self._odds(entry)
            case Dealt():
                self._deal(entry)
            case Drawn():
                weights = list(map(int, entry.shape.split()))
                index = Numbers(self._key, "draw", *_ticket(entry)).weighted(weights)
                _require(entry.index == index, f"was altered: the secret gives {index}, not {entry.index}")
            case Shuffled():
                order = Numbers(self._key, "shuffle", *_ticket(entry)).order(len(entry.order))
                fits = (entry.shape, entry.order) == (str(len(order)), order)
                _require(fits, "was altered: the secret gives another order")
            case Face():
                self._face(entry)
            case MadeThrow():
                self._throw(entry)
        if isinstance(entry, Drawn | Shuffled | MadeThrow):
            self._turns_used[entry.stream] = max(self._turns_used[entry.stream], entry.turn + 1)

    def _spend(self, dice: int) -> None:
        self._dice_left -= dice
        self._dealt_dice += dice
        _require(
            self._dice_left >= 0 and self._dealt_dice <= _MOST_DICE_A_DEAL,
            "asks for more dice than a record of this size can hold",
        )

    def _secret(self, entry: NewSecret) -> None:
        secrets, hashes = self._finding.head.secrets, self._finding.hashes
        _require(len(hashes) < len(secrets), "is not among the record's secrets")
        self._key = bytes.fromhex(secrets[len(hashes)])
        _require(hash_of(self._key) == entry.hash, "does not fit its hash")
        known = not self._noted or entry.hash.startswith(tuple(self._noted))
        _require(known, f"has the hash {entry.hash}, which is not one that you noted")
        hashes.append(entry.hash)

    def _odds(self, entry: Sixths) -> None:
        _require(len(entry.edges) == 5 and entry != self._sixths.get(entry.shape), "were altered or repeated")
        _require(all(len(under + of) <= _MOST_EDGE_DIGITS for _, under, of in entry.edges), "are too long")
        self._sixths[entry.shape] = entry
        if entry.plain:
            self._spend(2000)
            throw = _plain_throw(entry.shape)
            _require(entry == sixths_of(throw, edges_of(throw)), "were altered: those are not its sixths")
        else:
            self._finding.trusted.add(entry.shape)

    def _deal(self, entry: Dealt) -> None:
        _require(entry.shape in self._sixths, "has no odds before it")
        sixths, numbers = self._sixths[entry.shape], Numbers(self._key, "deal", *_ticket(entry))
        edges = [Edge(rank, int(under, 16), int(of, 16)) for rank, under, of in sixths.edges]
        plain = _plain_throw(entry.shape) if sixths.plain else None
        firsts: dict[int, tuple[int, ...]] = {}
        for written in entry.tries.split(" "):
            _require(len(firsts) < 6, "was altered: it goes on after all six panels are filled")
            sides, rank = self._try(written)
            dice = tuple(numbers.below(each) + 1 for each in sides)
            if plain:
                in_turn = all(plain.next_die(dice[:at]) == each for at, each in enumerate((*sides, 0)))
                fits = in_turn and plain.rank(plain.score(dice)) == rank
                _require(fits, f"was altered: the secret does not give the try {written:.40}")
            self._spend(1 + sum(edge.of.bit_length() for edge in edges) // 256)
            firsts.setdefault(sixth_of(rank, edges, numbers.below), dice)
        _require(len(firsts) == len(entry.panels) == 6, "was altered: it does not fill six panels")
        _require(not (plain and entry.drawn), "was altered: plain dice are drawn as they are")
        dealt = [firsts[sixth] for sixth in sorted(firsts, reverse=sixths.low_is_good)]
        for face, (true, given) in enumerate(zip(dealt, entry.drawn or entry.panels, strict=True), 1):
            _require(
                true == given, f"was altered: the secret puts {_few(true)} on panel {face}, not {_few(given)}"
            )
        if entry.drawn:
            self._finding.trusted.add(entry.shape)

    def _try(self, written: str) -> tuple[list[int], int]:
        if not (found := _TRY.fullmatch(written)):
            raise ValueError(f"{written[:20]!r} is not a try")
        sides: list[int] = []
        for group in filter(None, found[1].split("+")):
            count, each = map(int, group.split("d"))
            self._spend(count * (1 + each.bit_length() // 16))
            sides += [each] * count
        return sides, int(found[2])

    def _face(self, entry: Face) -> None:
        name = entry.stream, entry.turn, entry.nth
        earlier = self._faces[name]
        _require(all(face.by == "typed" for face in earlier.values()), "is given a second time")
        earlier[entry.pick] = entry
        if entry.by == "app":
            face = Numbers(self._key, "face", *name).face()
            _require(entry.face == face, f"was altered: the secret gives {face}, not {entry.face}")
            self._finding.replayed["face"] += 1
        if entry.seal:
            seal = Numbers(self._key, "seal", *name).seal()
            _require(entry.seal == seal, f"was altered: the secret gives the seal {_few(seal)}")
            self._finding.replayed["seal"] += 1

    def _throw(self, entry: MadeThrow) -> None:
        seated = entry.seat in range(len(self._finding.head.players))
        _require(seated and entry.stream.startswith(f"throw {entry.seat} "), "is put down to another player")
        makers = set()
        for nth, pick in enumerate(entry.picks):
            faces = self._faces[entry.stream, entry.turn, nth]
            _require(pick in faces, "does not follow from its face")
            makers.add(faces[pick].by)
        by = makers.pop() if len(makers) == 1 else "spun" if makers else "typed"
        _require(entry.by == by and (entry.method == "typed") != bool(entry.picks), "was not made as it says")
        if entry.method == "panels":
            deal = self._made.get(_ticket(entry))
            if not isinstance(deal, Dealt):
                raise _AlteredError("has no deal before it")
            dice = deal.panels[entry.picks[0] - 1]
            _require(entry.dice == dice, f"was altered: its panel has {_few(dice)}, not {_few(entry.dice)}")
        self._finding.throws[entry.seat][entry.by] += not entry.undone


def _ticket(entry: Dealt | Drawn | Shuffled | MadeThrow) -> tuple[str, int, str]:
    return entry.stream, entry.turn, entry.shape


def _few(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice[:8])) + f" and {len(dice) - 8} more" * (len(dice) > 8) or "no dice"
