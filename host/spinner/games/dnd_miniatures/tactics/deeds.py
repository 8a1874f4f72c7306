"""The actions that a figure can take where it stands, and the points that each is likely to gain."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spinner.engine import replace
from spinner.games.common.menus import Menu
from spinner.games.common.rules import Rule
from spinner.games.dnd_miniatures import (
    actions,
    board,
    declared,
    hits,
    offers,
    routes,
    spells,
    targeting,
)
from spinner.games.dnd_miniatures.actions import Charge, MakeAttack, Whirlwind
from spinner.games.dnd_miniatures.state import Skirmish
from spinner.games.dnd_miniatures.strike import Attack, AttackFacts, board_facts
from spinner.games.dnd_miniatures.tactics.threats import Threats
from spinner.games.dnd_miniatures.tactics.worth import Harm


class Deed(NamedTuple):
    """An action as its menu offers it, in the state where it is taken. A spell's `step` is the cast itself."""

    id: str
    step: Rule[Skirmish]
    game: Skirmish
    gain: float


def facts_of(game: Skirmish, attack: Attack, charge: bool = False) -> AttackFacts:
    facts = board_facts(game, attack, charge)
    smites = game.card(game.figures[attack.attacker]).smite and "smite" in declared.advised(game, attack)
    return replace(facts, smite=True) if smites else facts


def gain(threats: Threats, game: Skirmish, step: Rule[Skirmish], *, all_left: bool = False) -> float:
    """The points of an action, in a state that differs from that of `threats` only by the actor's move."""
    worth = threats.worth

    def counted(harm: Harm, id: int) -> float:
        return harm.points + harm.stops * worth.weights.tempo * threats.menace(threats.game.figures[id])

    match step:
        case MakeAttack(attack) | hits.Cleaving(attack):
            figure = game.figures[attack.attacker]
            provoked = board.threats(game, figure) if attack.ranged else ()
            risk = sum(
                worth.likely(foe, figure, "opportunity")
                for foe in provoked
                if routes.can_seize(game, foe, figure)
            )
            return (
                counted(worth.blows(attack, facts_of(game, attack), all_left=all_left), attack.target) - risk
            )
        case Charge(attack, path):
            facts = facts_of(game.change(attack.attacker, cell=path[-1]), attack, charge=True)
            return counted(worth.blows(attack, facts), attack.target)
        case Whirlwind(id):
            blows = (Attack(id, enemy.id, "whirlwind") for enemy in actions.all_round(game, game.figures[id]))
            return sum(counted(worth.blows(blow, board_facts(game, blow)), blow.target) for blow in blows)
        case spells.Cast(caster, name, targets):
            spell, figure = game.spells[name], game.figures[caster]
            if spell.summon:
                return 2 * worth.fresh(game.cards[spell.summon], scores=False)
            team, points = game.team_of(figure.side), 0.0
            for target in (threats.game.figures[id] for id in targets):
                harm = worth.spell(spell, target)
                points += -harm.points if target.side in team else counted(harm, target.id)
            if spell.harmful and targeting.castings(game, figure, spell) != [targeting.AT_WILL]:
                best = max(threats.spell(spell, enemy) for enemy in threats.game.enemies(figure))
                points -= worth.weights.thrift * worth.future * best
            elif spell.heal:
                points -= worth.weights.thrift * worth.future * spell.heal / 2
            return points
    return 0


def best_of(threats: Threats, game: Skirmish, offered: Iterable[tuple[str, Rule[Skirmish]]]) -> Deed:
    deeds = (Deed(id, step, game, gain(threats, game, step)) for id, step in offered)
    return max(deeds, key=lambda deed: deed.gain)


def deeds_in(threats: Threats, game: Skirmish) -> Iterator[Deed]:
    """Each action that the rules offer the active figure, and for a spell its best target."""
    assert game.turn
    offers.offer_actions(menu := Menu("act", 0, ""), game, game.turn)
    for id, step in zip(menu.ids, menu.meanings, strict=True):
        steps = step.casts(game) if isinstance(step, spells.Target) else [step]
        yield best_of(threats, game, [(id, each) for each in steps])
