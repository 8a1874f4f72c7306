"""What the rules take for granted of a loaded battle."""

from itertools import pairwise

from spinner.engine import Step, require
from spinner.games.common.consistency import check_keys, check_pairs, check_stack
from spinner.games.mars_attacks.contest import Contest
from spinner.games.mars_attacks.counting import CountModels
from spinner.games.mars_attacks.damage import Shot
from spinner.games.mars_attacks.movement import Move
from spinner.games.mars_attacks.nerve import Nerve
from spinner.games.mars_attacks.open_attack import Picker, TableOrder
from spinner.games.mars_attacks.rounds import Authority, FreePlay, PlayCard, StartRound, Turn
from spinner.games.mars_attacks.set_up import Deploy, SubMission
from spinner.games.mars_attacks.squares import NOWHERE
from spinner.games.mars_attacks.state import NOBODY, Battle
from spinner.games.mars_attacks.victory import SEATS
from spinner.games.mars_attacks.walls import Demolish


def check(game: Battle) -> None:
    check_stack(game, "mars.", StartRound | Authority | Turn | PlayCard | FreePlay)
    check_pairs(game.names, game.players, game.terms.bounties)
    seats = [model.seat for model in game.models.all]
    require(
        seats == sorted(seats) and set(seats) == set(SEATS), "its armies are out of order, or one is missing"
    )
    check_keys(game.cards)
    edges = game.board.walls | game.board.barricades
    require({cell for edge in edges for cell in edge} <= set(game.board.cells), "a wall is off the mat")
    require(all(zone.cells for zone in game.terms.zones), "a zone has no squares")
    require(game.terms.counters <= len(game.counters), "it lacks a counter")
    zones = (game.terms.zones[step.zone] for step in game.steps if isinstance(step, Deploy))
    deploying = {who for zone in zones for who in zone.models}
    for who, model in enumerate(game.models.all):
        placed = game.terms.on_board and not model.fate
        require(
            placed == (model.cell != NOWHERE) or (placed and (game.end or who in deploying)),
            f"{model.kind} is astray",
        )
        if model.aboard != NOBODY:
            truck = game[model.aboard]
            carried = game.profile(model.aboard).carries and not game.profile(who).vehicle
            require(carried and truck.seat == model.seat, f"{model.kind} is aboard no truck")
    for step in game.steps:
        require(_can_run(game, step), f"its step {step.tag} cannot be played")
    require(game.terms.strict or not game.terms.on_board, "the board keeps no turn order")
    for step, below in pairwise(game.steps):
        order = step.then if isinstance(step, CountModels) else step
        fresh = isinstance(order, TableOrder) and order.fresh
        require(isinstance(below, Picker) or not fresh, "an order has lost its turn")


def _can_run(game: Battle, step: Step[Battle]) -> object:
    match step:
        case Contest(attack, defence, _, thrown):
            return len(thrown) == 2 and NOBODY not in _must_be_models(step, attack.who, defence.who)
        case Move(_, path):
            return bool(path) == game.terms.on_board
        case Nerve(models):
            return models
        case SubMission(_, missions):
            return missions
    return True


def _must_be_models(step: Contest, attacker: int, defender: int) -> tuple[int, ...]:
    """A card can shoot, and a wall can be shot."""
    return (
        (defender,)
        if isinstance(step, Shot)
        else (attacker,)
        if isinstance(step, Demolish)
        else (attacker, defender)
    )
