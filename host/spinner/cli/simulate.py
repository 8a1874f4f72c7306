"""`spinner simulate`: play many games between two bots, and report how often each wins."""

import argparse
from pathlib import Path
from typing import Any

from spinner.cli.game_options import chosen_forces, chosen_options
from spinner.cli.lab_output import TO_SCREEN, add_lab_flags, plot_shares, progress_bar, write_csv
from spinner.cli.output import emit, say, warn, whole_number
from spinner.engine import Engine, Setup
from spinner.engine.agree import agree, agree_options
from spinner.errors import SpinnerError
from spinner.play.bots import BOTS, bot_kind
from spinner.play.lab import batch
from spinner.play.lab.estimates import share
from spinner.play.lab.simulate import Simulation, engine_for


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--games", type=whole_number(1), default=100, metavar="N", help="default: 100")
    parser.add_argument(
        "--bots",
        type=_bots,
        default=("random", "random"),
        metavar="A,B",
        help=f"each seat's bot: {', '.join(BOTS)} (default: random,random)",
    )
    parser.add_argument(
        "--forces",
        type=Path,
        nargs=2,
        default=(),
        metavar="FILE",
        help="each seat's force (default: ready-made)",
    )
    add_lab_flags(parser)


def _bots(text: str) -> tuple[str, ...]:
    bots = tuple(bot.strip().casefold() for bot in text.split(","))
    if len(bots) != 2:
        raise argparse.ArgumentTypeError("name one bot for each of the two seats, as in quick,random")
    return bots


def run(args: argparse.Namespace) -> int:
    engine = engine_for(args.game)
    try:
        for bot in args.bots:
            bot_kind(bot, engine)
    except SpinnerError as error:
        warn(str(error))
        return 2  # A wrong flag, though only the game can tell.
    setup = _setup(engine, args)
    with progress_bar(args.games) as progress:
        counts = batch.run(
            Simulation(engine.id, setup, args.bots, args.seed), args.games, args.workers, progress
        )
    if counts["unfinished"]:
        warn(f"{counts['unfinished']:,} games would not end, and count as draws.")
    totals = [counts[0], counts[1], counts["draws"]]
    shares = [share(total, args.games) for total in totals]
    if args.json:
        emit(
            {"game": engine.id, "games": args.games, "bots": args.bots, "seed": args.seed}
            | {
                "wins": totals[:2],
                "draws": totals[2],
                "unfinished": counts["unfinished"],
                "steps": counts["steps"],
            }
            | {"rates": [e.value for e in shares[:2]], "intervals": [e[1:] for e in shares[:2]]}
        )
    elif args.csv != TO_SCREEN:
        labels = [*(f"{name} ({bot})" for name, bot in zip(setup.names, args.bots, strict=True)), "Draws"]
        say(f"{engine.name}: {totals[0]:,} to {totals[1]:,} in {args.games:,} games, seed {args.seed}")
        say("\n".join(plot_shares(list(zip(labels, shares, strict=True)))))
        say("● share of games  ├─┤ 95% interval  │ 50%")
    if args.csv:
        sides = [*zip(setup.names, args.bots, strict=True), ("Draws", "")]
        rows = [
            (*side, total, args.games, *e, args.seed)
            for side, total, e in zip(sides, totals, shares, strict=True)
        ]
        write_csv(args.csv, [("seat", "bot", "count", "games", "rate", "low", "high", "seed"), *rows])
    return 0


def _setup(engine: Engine[Any], args: argparse.Namespace) -> Setup:
    options = agree_options(engine, chosen_options(args))
    if len(engine.seats) < 2:
        raise SpinnerError(f"{engine.name} has no two sides to compare. Choose another from spinner games.")
    if set(args.bots) != {"random"} and not engine.allows_bots(options):
        raise SpinnerError(
            f"Played this way, {engine.name} asks the table for facts that a bot cannot see. Use --bots random,random."
        )
    if args.forces and not engine.roster(options):
        raise SpinnerError(f"{engine.name} takes no forces with these options. Leave out --forces.")
    forces, remarks = chosen_forces(args.forces, engine, options)
    for remark in remarks:
        warn(remark)
    return agree(engine, ("", ""), options, forces)
