"""`spinner force`: price a force file and check it against the game's rules."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spinner.cli.game_options import add_option_flag, chosen_options
from spinner.cli.output import add_json_flag, emit, say, whole_number
from spinner.engine import Force, Price, Unit
from spinner.engine.agree import agree_options
from spinner.errors import SpinnerError
from spinner.play.catalogue import load_engine
from spinner.play.forces import reading_for
from spinner.play.forces.reading import Reading

_USUAL_LIMIT = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game's id, as spinner games lists it")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a typed list, a CSV or a BattleScribe roster"
    )
    parser.add_argument(
        "--limit",
        type=whole_number(1),
        metavar="N",
        help=f"the most points allowed (default: {_USUAL_LIMIT})",
    )
    add_option_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    engine = load_engine(args.game)
    options = agree_options(engine, chosen_options(args))
    if not (roster := engine.roster(options)):
        how = " with these options" * bool(args.option)
        raise SpinnerError(
            f"{engine.name} has no forces to build{how}. Start it with spinner play {engine.id}."
        )
    reading = reading_for(args.file, engine, options)
    force = reading.force()
    limit = args.limit or _USUAL_LIMIT
    price = engine.price(force, options, limit)
    if args.json:
        verdict = {"points": price.points, "legal": not price.problems, "problems": price.problems}
        emit(verdict | {"limit": limit, "units": Counter(force)} | _account(reading))
    else:
        _show(force, roster, price, limit)
        if not args.limit and (own := engine.limit(options)) != limit:
            say(f"A game with these options allows {own} points. Check against that with --limit {own}.")
        if told := reading.told():
            say("\n".join(["", *told]))
    return 0


def _account(reading: Reading) -> dict[str, object]:
    return {
        "reading": [{"line": line, "name": name, "count": copies} for line, name, copies in reading.entries],
        "passed_over": [passed._asdict() for passed in sorted(reading.passed_over)],
        "remarks": [remark._asdict() for remark in sorted(reading.remarks)],
    }


def _show(force: Force, roster: Sequence[Unit], price: Price, limit: int) -> None:
    costs = {unit.name: unit.points for unit in roster}
    rows = [(f"{count}x {name}", count * costs[name]) for name, count in Counter(force).items()]
    if difference := price.points - sum(points for _, points in rows):
        rows.append(("Adjusted by the rules", difference))
    width = max((len(label) for label, _ in rows), default=0)
    for label, points in rows:
        say(f"{label:<{width}} {points:>5}")
    say(f"{price.points} of {limit} points: {'not legal' if price.problems else 'legal'}.")
    for problem in price.problems:
        say(f"- {problem}")
