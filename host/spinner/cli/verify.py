"""`spinner verify FILE`: check a finished game's record of its luck."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from spinner.cli.output import add_json_flag, emit, say
from spinner.play.verify import Finding, verify
from spinner.text import plural

_REPLAYED = {"deal": "deal", "shuffle": "shuffle", "draw": "draw", "seal": "seal", "face": "app-made face"}
_MADE = {"spun": "spun", "typed": "typed", "app": "made by the app"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record that spinner report saved")
    parser.add_argument(
        "--hash",
        action="append",
        default=[],
        type=_noted_hash,
        metavar="HEX",
        help="the hash that was shown at the start, or at least its first 16 digits; repeat it for any later one",
    )
    add_json_flag(parser)


def _noted_hash(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{16,64}", digits := "".join(text.lower().split()).rstrip(".…")):
        raise argparse.ArgumentTypeError(f"{text[:70]!r} is not 16 to 64 of the digits 0-9 and a-f")
    return digits


def run(args: argparse.Namespace) -> int:
    finding = verify(args.file, args.hash)
    if args.json:
        emit(
            {
                "ok": not finding.fault,
                "fault": finding.fault,
                "entry": finding.at,
                "hashes": finding.hashes,
                "words": [word.word for word in finding.words],
                "replayed": {kind: finding.replayed[kind] for kind in _REPLAYED},
                "trusted": sorted(finding.trusted),
            }
        )
    else:
        for line in _lines(finding, noted=bool(args.hash)):
            say(" ".join(line.split()))  # A name in the file must not begin a line of its own.
    return 1 if finding.fault else 0


def _lines(finding: Finding, *, noted: bool) -> Iterator[str]:
    head = finding.head
    yield f"{head.name:.60}: {' v '.join(head.players):.200}"
    if finding.fault:
        yield f"The record FAILS the check. {finding.fault}"
        return
    counts = [plural(count, noun) for kind, noun in _REPLAYED.items() if (count := finding.replayed[kind])]
    yield f"The record passes. Replayed from the secret: {', '.join(counts) or 'nothing'}."
    yield f"Luck's hash: {finding.hashes[0]}"
    for later in finding.hashes[1:]:
        yield f"After an undo of the end: {later}"
    yield "That is as you noted it." if noted else "This proves something only if the game showed the same."
    for word in finding.words:
        yield f'{head.players[word.seat]} mixed in "{word.word}".'
    for seat, made in sorted(finding.throws.items()):
        if ways := [f"{made[by]} {words}" for by, words in _MADE.items() if made[by]]:
            yield f"{head.players[seat]}'s throws: {', '.join(ways)}."
    yield "Spun and typed faces, undos and all descriptions are taken as the record gives them."
    if trusted := sorted(finding.trusted):
        more = f" and {len(trusted) - 2} more" * (len(trusted) > 2)
        yield f"The scoring of these throws is taken on trust: {'; '.join(trusted[:2]):.100}{more}."
