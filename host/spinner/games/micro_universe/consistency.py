"""What the rules of both games take for granted of a loaded state."""

from spinner.engine import Step, require
from spinner.games.common.consistency import check_keys, check_pairs, check_stack
from spinner.games.micro_universe import basic, extras
from spinner.games.micro_universe import order_of_play as steps
from spinner.games.micro_universe.deck import ShuffleFigures
from spinner.games.micro_universe.draft import Draft
from spinner.games.micro_universe.state import STATS, Basic, Skirmish, Variant
from spinner.games.micro_universe.victory import DeclareWinner


def check_variant(game: Variant) -> None:
    last = steps.ChooseFigures | steps.ChooseSides | steps.SpinForAttacker | steps.Spin | steps.Tie
    check_stack(game, "micro.", last | steps.ClaimFigures | steps.Repeat | DeclareWinner)
    _check_forces(game)
    # A game may be conceded during its draft.
    mustering = not game.number and (game.end or isinstance(game.steps[0], ShuffleFigures | Draft))
    require(mustering or _both_have_figures(game), "a player has no figures")
    require(
        not any(isinstance(step, ShuffleFigures | Draft) for step in game.steps[bool(mustering) :]),
        "it is drafting during play",
    )
    optional = (game.before_spins, game.after_spins)
    require(
        optional in (((), ()), (extras.BEFORE_SPINS, extras.AFTER_SPINS)), "it has unknown optional rules"
    )
    check_pairs(game.extras)
    for step in game.steps[:1]:
        require(_can_run(game, step), f"its step {step.tag} cannot be played")


def _can_run(game: Variant, step: Step[Variant]) -> bool:
    """Whether the combat has got as far as the step that is next."""
    combat = game.combat
    match step:
        case steps.ChooseFigures(picks):
            return len(picks) == 2 and all(
                pick in (None, *game.forces[seat]) for seat, pick in enumerate(picks)
            )
        case ShuffleFigures(prices):
            check_keys(prices.figures, prices.extras)
            return len(prices.figures) > 1 and game.steps[1:] == (steps.REPEAT,)
        case Draft():
            return _can_draft(step) and game.steps[1:] == (steps.REPEAT,)
        case steps.Repeat() | DeclareWinner():
            return True
        case _ if combat.fates or not combat.fighters:
            return False
        case steps.ChooseSides(picks):
            return len(picks) == 2 and None in picks
        case steps.SpinForAttacker():
            return None not in combat.stances
        case steps.ChooseStat():
            return None not in (*combat.stances, combat.attacker)
        case steps.Spin() if None not in combat.spins:
            return False
        case _ if step in game.after_spins or isinstance(step, steps.ClaimFigures):
            return None not in (*combat.stances, combat.attacker, combat.stat, combat.winner)
    return None not in (*combat.stances, combat.attacker, combat.stat)


def _can_draft(draft: Draft) -> bool:
    """Whether it has a card for each name, and will leave neither force empty."""
    prices = draft.prices
    check_keys(prices.figures, prices.extras)
    check_pairs(draft.picked)
    empty = [seat for seat, force in enumerate(draft.picked) if not force]
    return (
        set(draft.deck) <= prices.figures.keys()
        and all(prices.allows(force, draft.limit) for force in draft.picked if force)
        and {*draft.picked[0], *draft.picked[1]} <= {*prices.figures, *prices.extras}
        and len(set(draft.deck)) >= len(empty)
        and not set(empty) & set(draft.finished)
        and (len(empty) != 1 or draft.seat == empty[0])
    )


def check_basic(game: Basic) -> None:
    check_stack(game, "micro-basic.", basic.NextCombat | basic.PickFigure | basic.PickStat | basic.SpinOff)
    _check_forces(game)
    require(_both_have_figures(game), "a player has no figures")
    for step in game.steps:
        require(
            game.combat.fighters or isinstance(step, basic.NextCombat | basic.PickFigure),
            "nobody is in combat",
        )
        if isinstance(step, basic.SpinOff):
            require(
                game.combat.stat is not None and None in game.combat.spins, "the combat has no spin to make"
            )


def _both_have_figures(game: Skirmish) -> bool:
    return {mini.seat for mini in game.minis} == {0, 1}


def _check_forces(game: Skirmish) -> None:
    combat = game.combat
    check_pairs(game.names, game.forces, game.claimed, combat.stances, combat.spins, combat.boosts)
    check_pairs(*filter(None, (combat.fighters, combat.fates)))
    require(all(len(mini.stats) == len(STATS) for mini in game.minis), "a figure lacks a stat")
    for seat, force in enumerate(game.forces):
        own = (*force, *combat.fighters[seat : seat + 1])
        require(all(game.minis[index].seat == seat for index in own), "a figure is in the wrong force")
        require(len(set(force)) == len(force), "a figure is in its force twice")
