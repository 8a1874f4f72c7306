"""`spinner import`: add cards from a spreadsheet or a BattleScribe catalogue."""

import argparse
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spinner.cli.game_options import add_option_flag, chosen_options, pair
from spinner.cli.output import add_json_flag, emit, line_width, say
from spinner.engine import CardForm, Engine
from spinner.engine.agree import agree_options
from spinner.errors import SpinnerError
from spinner.play.card_import import SAME, Report, import_cards
from spinner.play.card_sheet import starter
from spinner.play.catalogue import load_engine
from spinner.play.own_cards import form_of
from spinner.storage import write_atomically
from spinner.text import plural

_UNBROKEN = "\xa0"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a spreadsheet saved as CSV, a .cat or a .catz"
    )
    parser.add_argument("--starter", action="store_true", help="write FILE as a spreadsheet to fill in")
    parser.add_argument("--check", action="store_true", help="say what would happen, and change nothing")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        type=pair,
        metavar="HEADING=VALUE",
        help="a value for every card that has none; repeat it for more",
    )
    add_option_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    engine = load_engine(args.game)
    options = agree_options(engine, chosen_options(args))
    if args.starter:
        _write_starter(engine, form_of(engine, options), args.file, args.json)
        return 0
    report = import_cards(engine, options, args.file, dict(args.set), write=not args.check)
    if args.json:
        lists = {"added": report.added, "changed": report.changed, "skipped": report.skipped}
        reasons = {name: why for cards in lists.values() for name, why in cards.items() if why}
        emit({key: list(cards) for key, cards in lists.items()} | {"reasons": reasons, "notes": report.notes})
    else:
        _tell(engine, report, args.check)
    return 0


def _write_starter(engine: Engine[Any], form: CardForm[Any], path: Path, as_json: bool) -> None:
    if path.exists():
        raise SpinnerError(f"{path} exists, and was left as it is. Give a new name.")
    if path.suffix.lower() != ".csv":
        raise SpinnerError("A starter sheet is a CSV file. Give a name that ends in .csv.")
    write_atomically(path, starter(form).encode())
    if as_json:
        emit({"headings": [each.heading for each in form.fields]})
        return
    say(f"Wrote {path}. Give each card a row, and then run: spinner import {engine.id} {path}\n")
    widest = max(len(each.heading) for each in form.fields)
    for each in form.fields:
        words = filter(None, ("Needed" * each.needed, each.help.rstrip("."), ", ".join(each.choices)))
        _wrapped(". ".join(words), f"  {each.heading:<{widest}}  ")


def _tell(engine: Engine[Any], report: Report, only_checking: bool) -> None:
    same = {name: "" for name, why in report.skipped.items() if why == SAME}
    _list("Would add" if only_checking else "Added", report.added)
    _list("Would change" if only_checking else "Changed", report.changed)
    _list("Already had", same)
    _list("Skipped", {name: why for name, why in report.skipped.items() if name not in same})
    for note in report.notes:
        _wrapped(note)
    if only_checking or not report.files:
        say("Nothing was written.")
        return
    say(f"Kept in {', '.join(map(str, report.files))}")
    unusual = {key: value for key, value in report.options.items() if value != agree_options(engine, {})[key]}
    say(
        f"To field them: spinner play {engine.id}" + "".join(f" --option {k}={v}" for k, v in unusual.items())
    )


def _list(title: str, cards: Mapping[str, str]) -> None:
    if not cards:
        return
    say(f"{title} {plural(len(cards), 'card')}:")
    if plain := [name for name, remark in cards.items() if not remark]:
        _wrapped("; ".join(name.replace(" ", _UNBROKEN) for name in plain), "  ")
    for name, remark in cards.items():
        if remark:
            _wrapped(f"{name}: {remark}", "  ", hanging=2)


def _wrapped(text: str, first: str = "", hanging: int = 0) -> None:
    width, indent = line_width(60), " " * (len(first) + hanging)
    lines = textwrap.fill(text, width, initial_indent=first, subsequent_indent=indent, break_on_hyphens=False)
    say(lines.replace(_UNBROKEN, " ") or first.rstrip())
