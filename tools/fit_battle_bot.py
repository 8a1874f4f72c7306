"""Fit the weights by which `strong` judges a game of Battle for the Universe, and print them for standing.py.

    .venv/bin/python tools/fit_battle_bot.py [--games N] [--bot strong]

It is a logistic regression of who won on how the empires stood after each turn. One answer in eight is random, so
that the games also show what poor choices cost. It needs numpy.
"""

import argparse
from random import Random
from typing import Any

import numpy as np

from spinner.engine import Engine, Log, Setup
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE, random_answer
from spinner.games.battle_for_the_universe import BattleForTheUniverse
from spinner.games.battle_for_the_universe.standing import features, realm, stock
from spinner.games.battle_for_the_universe.state import SEATS, Universe
from spinner.games.battle_for_the_universe.turn import Turn
from spinner.play.bots import advise, hire


def leads_of_a_game(engine: Engine[Universe], setup: Setup, bot: str, rng: Random) -> list[Any]:
    """The winner's lead in each feature after each turn. The steps are run here, as nothing is asked between turns."""
    game, player, log, leads = engine.create(setup), hire(bot, engine), Log(), []
    while not game.end:
        step, rest = game.steps[0], game.with_steps(game.steps[1:])
        if isinstance(step, Turn) and game.turn:
            leads.append(
                np.subtract(*(features(game, realm(game, seat), stock(game, seat)) for seat in SEATS))
            )
        if requests := step.requests(game):
            request = requests[0]
            at_random = isinstance(request, CHANCE) or rng.random() < 1 / 8
            answer = random_answer(request, rng) if at_random else advise(player, game, request, rng).answer
            game = step.answer(rest, request, answer, log)
        else:
            game = step.run(rest, log)
    return [-lead for lead in leads] if game.end.winners[0] else leads


def fit(leads: Any) -> Any:
    """Newton's method, with a slight pull towards zero."""
    weights = np.zeros(leads.shape[1])
    for _ in range(10):
        chance = 1 / (1 + np.exp(-leads @ weights))
        curve = (leads.T * chance * (1 - chance)) @ leads + np.eye(len(weights))
        weights += np.linalg.solve(curve, leads.T @ (1 - chance) - weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--bot", default="quick")
    args = parser.parse_args()
    engine, rng = BattleForTheUniverse(), Random("fit")
    for name, long_war in (("STANDARD", False), ("LONG_WAR", True)):
        setup = agree(engine, options={"long-war": long_war, "battles": "volleys"})
        weights = fit(
            np.array(
                [lead for _ in range(args.games) for lead in leads_of_a_game(engine, setup, args.bot, rng)]
            )
        )
        print(f"{name} = ({', '.join(f'{weight:.2f}' for weight in weights)})", flush=True)


if __name__ == "__main__":
    main()
