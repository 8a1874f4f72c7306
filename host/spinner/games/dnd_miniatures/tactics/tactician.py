"""The bot itself, which passes each question to the part of the planning that answers it."""

from math import inf
from random import Random
from time import monotonic
from typing import Any

from spinner.engine import Advice, Bot, Engine, Request, Selection, cell_name
from spinner.engine.bots import QuickBot
from spinner.games.common.menus import Menu
from spinner.games.dnd_miniatures import attacks, board, declared, morale, spells
from spinner.games.dnd_miniatures.activation import END
from spinner.games.dnd_miniatures.ground import NAMED, bits
from spinner.games.dnd_miniatures.mat import Space, distance
from spinner.games.dnd_miniatures.state import Skirmish
from spinner.games.dnd_miniatures.tactics import hints, order, terrain
from spinner.games.dnd_miniatures.tactics.deeds import Deed, best_of
from spinner.games.dnd_miniatures.tactics.plans import Plan, Planner
from spinner.games.dnd_miniatures.tactics.standing import Standing
from spinner.games.dnd_miniatures.tactics.threats import Threats
from spinner.games.dnd_miniatures.tactics.weights import USUAL, Weights
from spinner.games.dnd_miniatures.tactics.worth import Worth


class Tactician(Bot[Skirmish]):
    """It throws no dice to think, so one state always gets one answer."""

    def __init__(self, engine: Engine[Skirmish], weights: Weights = USUAL) -> None:
        super().__init__(engine)
        self._weights, self._odds = weights, dict[Any, Any]()
        self._planner: Planner | None = None

    def advise(self, game: Skirmish, request: Request, rng: Random, seconds: float | None) -> Advice:
        # The figure that it is looking at when half of the time is gone may take a while yet.
        deadline = inf if seconds is None else monotonic() + seconds / 2
        threats = Threats(Worth(game, self._weights, self._odds))
        match request:
            case _ if len(game.teams_left()) < 2:
                pass  # A correction has left it nobody to plan against.
            case Menu(id="act" | "move"):
                return self._act(threats, request)
            case Menu(id="activate"):
                return self._activate(threats, request, deadline)
            case Menu(id="first"):
                return order.who_goes_first(threats, request)
            case Menu(id="target" | "cleave"):
                deed = _aim(threats, request)
                return Advice(deed.id, hints.sentence(hints.of_deed(deed)))
            case Menu(id="rally"):
                return _rally(threats.worth, request)
            case Menu() if request.id in terrain.ASKED:
                return terrain.advise(game, request)
            case Selection(id="declare"):
                return _declare(game, request)
        return QuickBot(self.engine).advise(game, request, rng, seconds)

    def _plan(self, threats: Threats, game: Skirmish) -> Planner:
        """One plan serves for picking the figure, then Move, then the square."""
        kept = self._planner
        if not kept or kept.game.with_steps(()) != game.with_steps(()):
            kept = self._planner = Planner(threats, game)
        return kept

    def _act(self, threats: Threats, menu: Menu) -> Advice:
        """A person who has chosen Move is given the best of the plans that begin so."""

        def answer(plan: Plan) -> str:
            if plan.to:
                return cell_name(plan.to) if menu.id == "move" else "move"
            return plan.deed.id if plan.deed else END

        planner = self._plan(threats, threats.game)
        plan = next(plan for plan in planner.plans if answer(plan) in menu.ids)
        return Advice(answer(plan), hints.sentence(hints.of_plan(planner, plan)))

    def _activate(self, threats: Threats, menu: Menu, deadline: float) -> Advice:
        game, ids = threats.game, {menu.meaning(id).figure: id for id in menu.ids}
        _, figure, planner = order.next_to_act(
            threats, [game.figures[id] for id in ids], lambda: monotonic() < deadline
        )
        self._planner = planner
        if not figure.hindered:
            planner = self._plan(threats, order.begun(game, figure))
        return Advice(ids[figure.id], order.why_next(game, figure, planner))


def _aim(threats: Threats, menu: Menu) -> Deed:
    """A teleport goes to the best square, and a summoned creature to the one nearest to an enemy."""
    game, steps = threats.game, {id: menu.meaning(id) for id in menu.ids}
    cast = steps[menu.ids[0]]
    if not isinstance(cast, spells.Cast) or not cast.square:
        return best_of(threats, game, steps.items())
    caster, spell = cast.parts(game)
    if spell.teleport:
        scores = Standing(threats, caster, bits(map(NAMED.__getitem__, steps))).scores
        best = cell_name(max(scores, key=scores.__getitem__))
    else:
        enemy = game.space(game.figures[board.by_distance(game, caster, game.enemies(caster))[0][1]])
        best = min(steps, key=lambda id: distance(Space(*NAMED[id]), enemy))
    return Deed(best, steps[best], game, 0)


def _rally(worth: Worth, menu: Menu) -> Advice:
    """One that fails a plain rally may try again, and one that fails its tyrant may not."""
    saves: dict[str, morale.RallySave] = {id: menu.meaning(id) for id in menu.ids}
    chances = {id: save.chance(worth.game) for id, save in saves.items()}
    plain = chances.pop("rally")
    best = max(chances, key=chances.__getitem__)
    odds = f"{chances[best]:.0%} against {plain:.0%}"
    if chances[best] > plain + (1 - plain) * (1 - worth.weights.rout * worth.future):
        return Advice(best, f"Tyrannical Rally is {odds}. That is worth the risk that it is destroyed.")
    return Advice("rally", f"Tyrannical Rally is {odds}: too little, since a failure would destroy it.")


def _declare(game: Skirmish, request: Selection) -> Advice:
    step = game.steps[0]
    assert isinstance(step, attacks.Declare)
    assert request.summary
    ticks, target = tuple(sorted(declared.advised(game, step.attack))), game.figures[step.attack.target]
    names = " and ".join(option.label for option in request.options if option.id in ticks)
    lead = f"Use {names} on" if ticks else "Tick nothing. It would be wasted on"
    odds = request.summary(ticks).partition(" (")[0] + ", and it must then save or be stunned" * (
        "stun" in ticks
    )
    return Advice(ticks, f"{lead} {hints.named(target)}, who has {target.hp} hp: {odds}.")
