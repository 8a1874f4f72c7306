"""A plan in words. Every number in them is the rules' own, never one of the bot's guesses."""

from spinner.engine import Cell, cell_name, plural, replace
from spinner.games.common.modifiers import total
from spinner.games.dnd_miniatures import actions, board, command, damage, hits, routes, spells, targeting
from spinner.games.dnd_miniatures.actions import Charge, MakeAttack, Whirlwind
from spinner.games.dnd_miniatures.ground import BIT
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import Spell
from spinner.games.dnd_miniatures.strike import Attack, Strike
from spinner.games.dnd_miniatures.tactics.deeds import Deed, facts_of
from spinner.games.dnd_miniatures.tactics.plans import Plan, Planner
from spinner.games.dnd_miniatures.wording import boost_text

_LONGEST_NAME = 20
_CONDITIONS = {"stunned": "stun it", "confused": "confuse it", "helpless": "leave it helpless"}


def named(figure: Figure) -> str:
    return figure.name if len(figure.name) <= _LONGEST_NAME else figure.short


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def of_plan(planner: Planner, plan: Plan) -> str:
    """It begins with a verb, in lower case."""
    if plan.deed:
        words = (f"go to {cell_name(plan.to)} and " if plan.to else "") + of_deed(plan.deed)
    else:
        words = _move(planner, plan.to) if plan.to else _stay(planner)
    blows = len(routes.provoked(planner.game, planner.figure, _path(planner, plan)))
    return words + f". The move provokes {plural(blows, 'attack')}" * bool(blows)


def _path(planner: Planner, plan: Plan) -> tuple[Cell, ...]:
    if plan.to and planner.moves:
        return planner.moves.route(plan.to)[1]
    return plan.deed.step.path if plan.deed and isinstance(plan.deed.step, Charge) else (planner.here,)


def of_deed(deed: Deed) -> str:
    game = deed.game
    match deed.step:
        case MakeAttack(attack) | hits.Cleaving(attack):
            return _attack(game, attack)
        case Charge(attack, path):
            return _attack(game.change(attack.attacker, cell=path[-1]), attack, charge=True)
        case Whirlwind(id):
            foes = actions.all_round(game, game.figures[id])
            return f"whirl: one attack on each of the {len(foes)} enemies next to it"
    assert isinstance(deed.step, spells.Cast)
    return _cast(game, deed.step)


def _attack(game: Skirmish, attack: Attack, charge: bool = False) -> str:
    strike = Strike(game, attack, facts_of(game, attack, charge))
    flanks = strike.facts.flanking and not strike.foe.immune_to("flanking")
    verb = "charge" if charge else "shoot" if attack.ranged else "flank" if flanks else "attack"
    verb = "cleave at" if attack.kind == "cleave" else verb
    how, outcome = " with Smite" * strike.facts.smite, _outcome(game, strike.target, strike.harm())
    return f"{verb} {named(strike.target)}{how}: {strike.chance():.0%} to hit{outcome}"


def _outcome(game: Skirmish, target: Figure, harm: int) -> str:
    if harm >= target.hp:
        points = 0 if target.summoned else game.card(target).points
        return ", which destroys it" + f" for {plural(points, 'point')}" * bool(points)
    if harm and damage.shakes(game, target, harm) and not target.routing:
        return ", and it must then save for morale"
    return f", for {harm} of its {target.hp} hp"


def _cast(game: Skirmish, cast: spells.Cast) -> str:
    caster, spell = cast.parts(game)
    words, targets = (
        f"{'use' if spell.special else 'cast'} {spell.name}",
        [game.figures[id] for id in cast.targets],
    )
    if spell.teleport:
        there = replace(game.change(caster.id, cell=cast.square), turn=None)
        return f"{words}, to stand {_place(there, there.figures[caster.id])}"
    if spell.summon:
        return f"{words}: one more fighter, who costs you no points if it falls"
    if spell.area:
        foes = sum(target.side not in game.team_of(caster.side) for target in targets)
        own = len(targets) - foes
        caught = f"{plural(foes, 'foe')} and {own or 'none'} of yours"
        if not spell.damage:
            return f"{words}: it catches {caught}"
        return f"{words}: {spell.damage} damage to {caught}{', or half on a save' * spell.allows_save}"
    if len(targets) > 1:
        return f"{words} on {len(targets)} of your warband" + (
            f": {boost_text(spell.boost)}" if spell.boost else ""
        )
    (target,) = targets
    whom = "itself" if target.id == caster.id else named(target)
    return f"{words} on {whom}: {_effect(game, targeting.felt(game, spell, target), target)}"


def _effect(game: Skirmish, spell: Spell, target: Figure) -> str:
    if not spell.harmful:
        healed = min(game.card(target).hp, target.hp + spell.heal)
        return f"{boost_text(spell.boost)} from now on" if spell.boost else f"from {target.hp} to {healed} hp"
    lands = spells.overcoming() if spells.resists(game, spell, target) else 1
    chance = f"{lands * (1 - spells.save_chance(game, spell, target)):.0%}"
    if spell.damage:
        harm = max(0, total(spells.spell_damage(game, spell, target, saved=False)))
        return ("sure to strike" if chance == "100%" else f"{chance} to strike in full") + _outcome(
            game, target, harm
        )
    if spell.condition:
        return f"{chance} to {_CONDITIONS.get(spell.condition, 'make it save for morale')}"
    assert spell.boost
    return f"{chance} to give it {boost_text(spell.boost)}"


def _nearest(game: Skirmish, figure: Figure) -> tuple[int, Figure]:
    far, id = board.by_distance(game, figure, game.enemies(figure))[0]
    return far, game.figures[id]


def gap(game: Skirmish, figure: Figure, other: Figure) -> str:
    if board.adjacent(game, figure, other):
        return f"next to {named(other)}"
    return f"{plural(board.apart(game, figure, other), 'square')} from {named(other)}"


def _place(game: Skirmish, figure: Figure) -> str:
    """How it stands to the nearest enemy, and to its commanders or followers."""
    words = gap(game, figure, _nearest(game, figure)[1])
    if command.is_commander(game, figure):
        others = (friend for friend in game.friends(figure.side) if not command.is_commander(game, friend))
        led = sum(figure.id in command.leaders(game, friend) for friend in others)
        return words + f", with {plural(led, 'follower')} in its command" * bool(led)
    if not command.under_command(game, figure):
        return f"{words}, though out of command"
    return words + (", under command and in an aura" if command.auras(game, figure) else ", under command")


def _move(planner: Planner, to: Cell) -> str:
    game, figure, standing = replace(planner.game, turn=None), planner.figure, planner.standing
    there = game.change(figure.id, cell=to)
    moved, square = there.figures[figure.id], cell_name(to)
    for enemy in board.in_contact(there, moved, there.enemies(moved)) if board.armed(there, moved) else ():
        if board.flanks(there, moved, enemy) and not game.card(enemy).immune_to("flanking"):
            return f"go to {square}, to flank {named(enemy)}: +2 to hit for it and its ally"
    gained = _nearest(game, figure)[0] - _nearest(there, moved)[0]
    if command.under_command(there, moved) and not command.under_command(game, figure):
        verb = "regroup at"
    elif gained < 0 and standing.danger(BIT[to]) < standing.danger(BIT[planner.here]):
        verb = "fall back to"
    else:
        verb = "advance to" if gained > 0 else "move to"
    return f"{verb} {square}: {_place(there, moved)}"


def _stay(planner: Planner) -> str:
    game, figure = replace(planner.game, turn=None), planner.figure
    for enemy in planner.standing.engaged.values() if planner.moves else ():
        if routes.can_seize(game, enemy, figure):
            return f"stay in contact: to leave would give {named(enemy)} an attack of opportunity"
    return f"hold this square: {_place(game, figure)}"
