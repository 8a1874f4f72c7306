"""A finished game's record: its ledger with its secret, for `spinner verify` or anyone else to check."""

import json

from spinner.errors import SpinnerError
from spinner.play import ledger
from spinner.play.ledger import MadeThrow
from spinner.play.match import Match
from spinner.play.verify import RECORD


def why_no_record(match: Match) -> str:
    if not match.dealer.whole:
        return match.hash_line
    if not match.game.end:
        return "The record gives away the game's secret, so it comes only once the game is over."
    return ""


def record_text(match: Match, name: str) -> str:
    """JSON, with an entry a line. Raises SpinnerError with `why_no_record`."""
    if refusal := why_no_record(match):
        raise SpinnerError(refusal)
    head = {
        "format": RECORD.name,
        "version": RECORD.version,
        "name": name,
        "game": match.engine.name,
        "players": match.setup.names,
        "end": match.game.end and match.game.end.text,
        "secrets": [secret.hex() for secret in match.dealer.secrets],
        "count": len(match.dealer.ledger),
    }
    made = iter(match.throws_made())
    entries = (next(made) if isinstance(entry, MadeThrow) else entry for entry in match.dealer.ledger)
    lines = (
        json.dumps({"n": number, **ledger.to_json(entry)}, separators=(",", ":"))
        for number, entry in enumerate(entries, 1)
    )
    return json.dumps(head)[:-1] + ', "entries": [\n' + ",\n".join(lines) + "\n]}\n"
