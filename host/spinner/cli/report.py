"""`spinner report [GAME-NAME]`: who was lucky in a saved game, and the record of a finished one."""

import argparse
import shlex
from dataclasses import asdict
from itertools import count
from pathlib import Path

from spinner.cli.output import add_json_flag, emit, say, warn
from spinner.errors import SpinnerError
from spinner.play import saves
from spinner.play.luck_text import luck_lines
from spinner.play.match import Match
from spinner.play.record import record_text, why_no_record
from spinner.play.who_was_lucky import FALSE_ALARM, who_was_lucky
from spinner.storage import home, write_atomically


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="GAME-NAME", help="a saved game (default: the last one)")
    parser.add_argument(
        "--record",
        type=Path,
        metavar="FILE",
        help="where to save the record (default: records/, by the saves)",
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    path = _last_save() if args.name is None else saves.find(args.name)
    name, match, warning = saves.read(path)
    if warning:
        warn(warning)
    names, end, luck = match.setup.names, match.game.end, who_was_lucky(match)
    series, no_record = match.series.after(end), why_no_record(match)
    if not args.json:
        game = f" ({match.engine.name})" * (match.engine.name not in name)
        say(f"{name}{game}: {end.text if end else 'the luck so far.'}")
        for line in (*filter(None, [match.series.words(names, end)]), "", *luck_lines(luck, tall=True), ""):
            say(line)
    record = None if no_record and not args.record else _save_record(match, name, path, args.record)
    if args.json:
        emit(
            {
                "name": name,
                "game": match.engine.id,
                "names": names,
                "end": end and asdict(end),
                "series": {"wins": [series.wins(seat) for seat in range(len(names))], "draws": series.draws},
                **asdict(luck),
                "false_alarm": 1 / FALSE_ALARM,
                "record": record and str(record),
                "no_record": no_record,
            }
        )
    elif record:
        say(f"The record is saved as {record}")
        say(f"Anyone can check it with: spinner verify {shlex.quote(str(record))}")
    else:
        say(no_record)
    return 0


def _last_save() -> Path:
    if not (paths := saves.saved_paths()):
        raise SpinnerError("There is no saved game yet. Start one with spinner play GAME.")
    return paths[0]


def _save_record(match: Match, name: str, save: Path, chosen: Path | None) -> Path:
    """A file that holds anything else is left alone: a chosen one is refused, and one of ours gets a number."""
    record = record_text(match, name).encode()
    numbered = (home() / "records" / f"{save.stem}{f'-{n}' * (n > 1)}.json" for n in count(1))
    for path in [chosen] if chosen else numbered:
        try:
            if path.stat().st_size == len(record) and path.read_bytes() == record:
                return path.absolute()
        except FileNotFoundError:
            write_atomically(path, record)
            return path.absolute()
        except OSError as error:
            raise SpinnerError(f"Cannot use {path}: {error.strerror}. Give --record another file.") from error
    raise SpinnerError(f"{chosen} exists already, and was left alone. Give --record a new file's name.")
