"""Who acts when. Strike with whoever has most to gain or to lose; until then, move the least of the warband."""

from collections.abc import Callable
from typing import NamedTuple

from spinner.engine import Advice, replace
from spinner.games.common.menus import Menu
from spinner.games.dnd_miniatures import board, command, morale
from spinner.games.dnd_miniatures.saves import Support
from spinner.games.dnd_miniatures.state import Figure, Skirmish, Turn
from spinner.games.dnd_miniatures.tactics import hints
from spinner.games.dnd_miniatures.tactics.plans import Planner
from spinner.games.dnd_miniatures.tactics.threats import Threats

_LAST = -100
_FIRST_BLOWS = 4


class Urge(NamedTuple):
    points: float
    figure: Figure
    planner: Planner | None = None


def begun(game: Skirmish, figure: Figure) -> Skirmish:
    """As it will be once the figure is activated."""
    turn = Turn(figure.id, command.leaders(game, figure))
    return replace(game, turn=turn).change(figure.id, activated=True)


def _urge(threats: Threats, figure: Figure, in_time: bool) -> Urge:
    """A commander follows its troops, who set out under command. A router waits for a commander to come."""
    game, worth = threats.game, threats.worth
    if figure.hindered:
        return Urge(_LAST if figure.routing and not command.under_command(game, figure) else 0, figure)
    waiting = (enemy for enemy in game.enemies(figure) if not enemy.activated)
    peril = sum(threats.targets(enemy).get(figure.id, 0) for enemy in waiting) if in_time else 0
    points = -worth.weights.patience * worth.usual_blow(figure) - (
        command.is_commander(game, figure) and not peril
    )
    if not in_time or not (peril or threats.targets(figure)):
        return Urge(points, figure)
    planner = Planner(threats, begun(game, figure))
    plan = planner.plans[0]
    now, better = plan.deed.gain if plan.deed else 0, plan.score - planner.standing.scores[planner.here]
    hurry = worth.weights.hurry * min(1, peril / (worth.value(figure) or 1))
    return Urge(points + now + hurry * max(now, better), figure, planner)


def next_to_act(threats: Threats, figures: list[Figure], in_time: Callable[[], bool]) -> Urge:
    """Those nearest to the enemy are looked at first, in case time runs out."""
    game = threats.game
    figures = sorted(figures, key=lambda figure: board.by_distance(game, figure, game.enemies(figure))[:1])
    return max((_urge(threats, figure, in_time()) for figure in figures), key=lambda urge: urge.points)


def why_next(game: Skirmish, figure: Figure, planner: Planner | None) -> str:
    if planner:
        return f"It can {hints.of_plan(planner, planner.plans[0])}."
    if figure.stunned or figure.helpless:
        return (
            f"{hints.named(figure)} loses this activation anyway. Spend it now, and keep the others in hand."
        )
    if figure.confused_by is not None and not figure.routing:
        return f"{hints.named(figure)} is confused, and acts as you wish one time in four. Learn now what it does."
    if not command.under_command(game, figure):
        return f"{hints.named(figure)} is routing and out of command, so it must run on."
    support = Support(command.leaders(game, figure), command.auras(game, figure))
    chance = morale.RallySave(figure.id, support=support).chance(game)
    return f"{hints.named(figure)} is under command now, and has a {chance:.0%} chance to rally."


def who_goes_first(threats: Threats, menu: Menu) -> Advice:
    """Whoever moves first in a lull only gives the other a target."""
    game, worth = threats.game, threats.worth
    blows = sorted(
        max(((points, figure.id, id) for id, points in threats.targets(figure).items()), default=(0, 0, 0))
        for figure in game.standing()
    )[-_FIRST_BLOWS:]
    usual = sorted(map(worth.usual_blow, game.standing()))[-_FIRST_BLOWS:]
    seats = {menu.meaning(id).seat: id for id in menu.ids}
    rival = next((seat for seat in seats if seat not in game.team_of(menu.seat)), None)
    if rival is not None and sum(points for points, _, _ in blows) < worth.weights.first * sum(usual):
        return Advice(
            seats[rival], "No heavy blow is within reach yet. Let them move first, and come to you."
        )
    attacker, target = (game.figures[id] for id in blows[-1][1:])
    apart = hints.gap(game, attacker, target)
    return Advice(
        seats[menu.seat], f"Go first, and strike before they do: {hints.named(attacker)} is {apart}."
    )
