"""Steps a second of random play, beside OpenSpiel's python_block_dominoes or an older commit in the same run.

    .venv/bin/pip install open-spiel    # For this benchmark only.
    .venv/bin/python tools/bench_play.py [GAME ...]
    .venv/bin/python tools/bench_play.py dnd-miniatures mars-attacks --against 102298f

A step is one decision or one chance event: find what is legal, pick at random, apply it. Each contestant has a process
of its own. They take short turns, timed in CPU seconds, so a busy machine slows them alike. A turn plays whole games.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

ROOT = Path(__file__).resolve().parents[1]
PEER = "python_block_dominoes"
PlayOne = Callable[[Random], int]


def ours(engine_id: str) -> PlayOne:
    from spinner.engine.agree import agree
    from spinner.engine.chance import random_answer
    from spinner.play.catalogue import load_engine

    engine = load_engine(engine_id)
    setup = agree(engine)

    def play(rng: Random) -> int:
        (game, _), steps = engine.start(setup), 0
        while game.end is None:
            request = engine.requests(game)[0]
            game, _ = engine.apply(game, request, random_answer(request, rng))
            steps += 1
        return steps

    return play


def peer() -> PlayOne:
    try:
        import open_spiel.python.games.block_dominoes  # noqa: F401  Registers the game.
        import pyspiel
    except ImportError:
        sys.exit("This benchmark needs OpenSpiel. Install it with: .venv/bin/pip install open-spiel")
    game = pyspiel.load_game(PEER)

    def play(rng: Random) -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play


def contend(name: str) -> None:
    """For each line of input, play for that many seconds and print the steps a second."""
    play, rng = peer() if name == PEER else ours(name), Random(1)
    for line in sys.stdin:
        began, steps = process_time(), 0
        while (spent := process_time() - began) < float(line):
            steps += play(rng)
        print(steps / spent, flush=True)


def contestant(name: str, tree: Path) -> "subprocess.Popen[str]":
    path = os.pathsep.join(str(tree / part) for part in ("host", "firmware"))
    return subprocess.Popen(
        [sys.executable, __file__, "--contend", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": path},
    )


def turn(process: "subprocess.Popen[str]", seconds: float) -> float:
    assert process.stdin and process.stdout
    print(seconds, file=process.stdin, flush=True)
    return float(process.stdout.readline() or sys.exit(1))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*", default=["micro-universe", "battle-for-the-universe"])
    parser.add_argument("--against", metavar="COMMIT", help="compare each game with itself at this commit")
    parser.add_argument("--turns", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.5, help="of a turn")
    parser.add_argument("--contend", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.contend:
        return contend(args.contend)
    with TemporaryDirectory() as older:
        if args.against:
            archive = subprocess.check_output(["git", "archive", args.against, "host", "firmware"], cwd=ROOT)
            subprocess.run(["tar", "-x"], input=archive, cwd=older, check=True)
        for name in args.games:
            baseline = contestant(name, Path(older)) if args.against else contestant(PEER, ROOT)
            with baseline, contestant(name, ROOT) as now:
                turns = [(turn(now, args.seconds), turn(baseline, args.seconds)) for _ in range(args.turns)]
            new, old = map(median, zip(*turns, strict=True))
            print(
                f"{name:<24}{new:>8,.0f} steps a second, {args.against or PEER} {old:>7,.0f}: {new / old:.2f}x"
            )
    return None


if __name__ == "__main__":
    main()
