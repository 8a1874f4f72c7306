"""The flags that say which game to start or resume, and the match that they ask for."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from spinner.cli.game_options import add_option_flag, chosen_forces, chosen_options
from spinner.engine.agree import IllegalForceError, agree, agree_options
from spinner.errors import SpinnerError
from spinner.play import preferences, saves
from spinner.play.bots import BOTS, bot_kind
from spinner.play.catalogue import load_engine
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import METHODS

_PERSON = ("", "human", "person")


def add_match_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="an id from spinner games")
    parser.add_argument("--players", default="", metavar="A,B", help="the players' names, in seat order")
    parser.add_argument(
        "--bots", default="", metavar="A,B", help=f"who plays each seat: person, {', '.join(BOTS)}"
    )
    parser.add_argument(
        "--force",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="a force file; repeat it for each seat",
    )
    parser.add_argument(
        "--allow-illegal", action="store_true", help="the table agrees to play forces that are not legal"
    )
    add_option_flag(parser)
    parser.add_argument(
        "--throws", choices=list(METHODS), help="how throws are made (default: as last chosen)"
    )
    parser.add_argument(
        "--sealed",
        action=argparse.BooleanOptionalAction,
        help="lay the panels in a secret order, so that any console is fair (default: as last chosen)",
    )
    parser.add_argument(
        "--words",
        action=argparse.BooleanOptionalAction,
        help="have each person mix a word into the luck before the first shuffle (default: as last chosen)",
    )
    parser.add_argument("--name", default="", help="a name for the saved game")
    parser.add_argument(
        "--resume",
        nargs="?",
        const="",
        metavar="NAME",
        help="go on with a saved game; the latest if none is named",
    )


def chosen_match(args: argparse.Namespace, *, plain: bool = False) -> SavedMatch:
    if args.resume is None and args.game is None:
        raise SpinnerError("Name a game to start (spinner games lists them), or give --resume.")
    return _start(args, plain) if args.resume is None else _resume(args)


def _chosen_rules(args: argparse.Namespace) -> dict[str, Any]:
    flags = {"method": args.throws, "sealed": args.sealed, "words": args.words}
    return {rule: value for rule, value in flags.items() if value is not None}


def _resume(args: argparse.Namespace) -> SavedMatch:
    if any(
        (
            args.players,
            args.bots,
            args.force,
            args.allow_illegal,
            chosen_options(args),
            _chosen_rules(args),
            args.name,
        )
    ):
        raise SpinnerError("A resumed game keeps its players, forces and options. Leave those flags out.")
    if args.resume:
        return SavedMatch.resume(saves.find(args.resume))
    engine_id = load_engine(args.game).id if args.game else None
    for summary in saves.summaries():
        if engine_id in (None, summary.engine_id):
            return SavedMatch.resume(summary.path)
    raise SpinnerError("There is no such saved game yet. Start one with spinner play GAME.")


def _start(args: argparse.Namespace, plain: bool) -> SavedMatch:
    engine = load_engine(args.game)
    options, players = agree_options(engine, chosen_options(args)), _listed(args.bots.casefold())
    for player in players:
        if player not in _PERSON:
            bot_kind(player, engine)
    names = _listed(args.players)
    names += [""] * (max(len(players), 2 * bool(players and len(engine.seats) > 1)) - len(names))
    if not (names or plain or args.force or chosen_options(args)):
        names = [""] * engine.least_seats  # As the set-up page would have it.
    forces, remarks = chosen_forces(args.force, engine, options)
    try:
        setup = agree(engine, names, options, forces, anyway=args.allow_illegal)
    except IllegalForceError as error:
        raise SpinnerError(f"{error} If the table agrees to play it, add --allow-illegal.") from None
    preferred, warning = preferences.recall()
    bots = {seat: player for seat, player in enumerate(players) if player not in _PERSON}
    rules = replace(preferred.rules, **_chosen_rules(args), bots=bots)
    saved = SavedMatch.start(engine, setup, rules, args.name)
    return replace(saved, warning=" ".join([warning, *remarks]).strip())


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")] if text else []
