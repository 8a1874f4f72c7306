"""A quick opponent: it takes the action that is worth the most points now, and otherwise closes in."""

from math import exp

from spinner.engine import Advice, Cell, Request, cell_name
from spinner.games.common.menus import Menu
from spinner.games.common.modifiers import total
from spinner.games.common.rules import Rule
from spinner.games.dnd_miniatures import (
    actions,
    attacks,
    board,
    command,
    damage,
    declared,
    hits,
    morale,
    routes,
    spells,
    targeting,
    uses,
)
from spinner.games.dnd_miniatures.actions import Charge, MakeAttack, Whirlwind
from spinner.games.dnd_miniatures.activation import END, Activation
from spinner.games.dnd_miniatures.ground import BIT, overlapping
from spinner.games.dnd_miniatures.mat import Space, distance
from spinner.games.dnd_miniatures.routes import Moves
from spinner.games.dnd_miniatures.squares import MoveMenu
from spinner.games.dnd_miniatures.state import Figure, Skirmish, Turn
from spinner.games.dnd_miniatures.stats import Spell
from spinner.games.dnd_miniatures.strike import Attack, Strike, board_facts

_LOST_TURN = 0.2
"""What taking one activation from a figure is worth, as a share of its points."""
_LEAP = 0.01
"""A teleport is worth less than any blow."""


def evaluate(game: Skirmish, seat: int) -> float:
    """Points captured, and half the points of the harm done to those still standing, against the best rival."""
    left = [seat for seat in range(len(game.names)) if set(game.team_of(seat)) & set(game.seats_left())]
    if seat not in left:
        return 0.0
    standing = [float(score) for score in game.scores]
    for figure in game.standing():
        card = game.card(figure)
        hurt = max(1 - figure.hp / card.hp, 1.3 * figure.routing) + _LOST_TURN * (not figure.able)
        standing[figure.seat] -= 0 if figure.summoned else card.points * hurt / 2
    teams = {other: sum(standing[each] for each in game.team_of(other)) for other in left}
    rivals = (worth for other, worth in teams.items() if other not in game.team_of(seat))
    lead = teams[seat] - max(rivals, default=-1000)
    return 1 / (1 + exp(-max(-30, min(30, lead / 20))))


def quick(game: Skirmish, request: Request) -> Advice | None:
    if request.id == "deploy":
        return Advice("rest", "Fighters in front, and commanders behind them.")
    if request.id == "bind" and isinstance(request, Menu):
        return Advice(request.options[0].id, "That commander is the hardest to kill.")
    if request.id == "declare" and isinstance(step := game.steps[0], attacks.Declare):
        return Advice(
            tuple(sorted(declared.advised(game, step.attack))), "A use that is never made is wasted."
        )
    if not isinstance(request, Menu) or not game.on_board or not game.round:
        return None
    if isinstance(request, MoveMenu) and request.moves and game.turn:
        return _move(game, game.turn, request.moves)
    if request.id == "act" and game.turn:
        return _act(game, game.turn, request)
    if request.id == "first":
        return Advice(request.options[0].id, "Strike before they can.")
    if request.id == "own":
        return Advice("no", "The points for it would go to the enemy.")
    if request.id == "smite":
        return Advice("yes", "A smite that is never used is wasted.")
    best, _ = max(request.offers(), key=lambda offer: _worth(game, offer[1]))
    reasons = {
        "activate": "It has the most to gain from acting now.",
        "rally": "That is the better risk.",
        "credit": "Only the table knows who did it. That player takes the points.",
    }
    return Advice(best.id, reasons.get(request.id, "That does the most good."))


def _act(game: Skirmish, turn: Turn, menu: Menu) -> Advice:
    worths = {option.id: _worth(game, step) for option, step in menu.offers() if step}
    best = max(worths, key=worths.__getitem__)
    figure = game.figures[turn.figure]
    if "move" in worths and actions.may_act(turn) and not turn.moves and not _shoots(game, figure):
        engaged = attacks.in_reach(game, figure)
        charges = isinstance(menu.meaning(best), Charge)
        if not engaged and not charges and _blow_after_a_move(game, figure) > worths[best]:
            return Advice("move", "It can reach an enemy and attack.")
    if worths[best] > 0:
        option = next(option for option in menu.options if option.id == best)
        return Advice(best, f"It is worth the most points now: {option.label}, {option.detail}.")
    if "move" in worths and actions.may_act(turn):
        return Advice("move", "It can do no good from here.")
    return Advice(END, "It has nothing more to gain.")


def _share(game: Skirmish, figure: Figure, harm: int) -> float:
    """The points that this much damage is worth. A kill, or a fall to half, counts for more."""
    card = game.card(figure)
    extra = 0.5 if harm >= figure.hp else 0.25 * damage.shakes(game, figure, harm)
    return (max(card.points, 2) + 2) * (0.5 * min(harm, figure.hp) / card.hp + extra) if harm else 0


def _blow(game: Skirmish, attack: Attack, cell: Cell | None = None, charge: bool = False) -> float:
    there = game.change(attack.attacker, cell=cell) if cell else game
    strike = Strike(there, attack, board_facts(there, attack, charge))
    return strike.chance() * _share(game, strike.target, strike.harm() or 1)


def _worth(game: Skirmish, step: Rule[Skirmish]) -> float:
    match step:
        case MakeAttack(attack):
            risky = attack.ranged and board.threats(game, game.figures[attack.attacker])
            return _blow(game, attack) * (0.3 if risky else 1)
        case hits.Cleaving(attack):
            return _blow(game, attack)
        case Charge(attack, path):
            return _blow(game, attack, path[-1], charge=True) * (
                0.5 if _shoots(game, game.figures[attack.attacker]) else 1
            )
        case Whirlwind(id):
            return sum(
                _blow(game, Attack(id, enemy.id)) for enemy in actions.all_round(game, game.figures[id])
            )
        case spells.Target(caster, name) if game.spells[name].teleport:
            return _LEAP * _stranded(game, game.figures[caster])
        case spells.Cast(caster, name, square=(x, y)) if game.spells[name].teleport:
            return -min(distance(Space(x, y), game.space(foe)) for foe in game.enemies(game.figures[caster]))
        case spells.Target():
            return max(_worth(game, cast) for cast in step.menu(game).meanings)
        case spells.Cast(caster, name, targets):
            spell, side = game.spells[name], game.figures[caster].side
            return (
                3 if spell.summon else sum(_spell_on(game, spell, game.figures[id], side) for id in targets)
            )
        case morale.RallySave(tyrant=tyrant):
            return step.chance(game) * (1 if tyrant is not None else 1.5)
        case Activation(id):
            return _urgency(game, game.figures[id])
    return 0


def _stranded(game: Skirmish, figure: Figure) -> bool:
    """Whether it is out of command, and too far from any enemy to rush."""
    gap = min(board.apart(game, figure, enemy) for enemy in game.enemies(figure))
    return gap > 2 * game.card(figure).speed and not command.under_command(game, figure)


def _spell_on(game: Skirmish, spell: Spell, figure: Figure, side: int) -> float:
    card, spell = game.card(figure), targeting.felt(game, spell, figure)
    if targeting.unaffected(game, spell, figure):
        return 0
    if not spell.harmful:
        return card.points * (0.4 * min(spell.heal, card.hp - figure.hp) / card.hp + 0.04 * bool(spell.boost))
    saves = spells.save_chance(game, spell, figure)
    full, halved = (total(spells.spell_damage(game, spell, figure, saved)) for saved in (False, True))
    hindered = (
        card.points
        * _LOST_TURN
        * bool(spell.boost or (figure.able and targeting.takes_condition(game, spell, figure)))
    )
    worth = (1 - saves) * (_share(game, figure, full) + hindered) + saves * _share(game, figure, halved)
    lands = spells.overcoming() if spells.resists(game, spell, figure) else 1
    return worth * lands * (-1.5 if figure.side in game.team_of(side) else 1)


def _urgency(game: Skirmish, figure: Figure) -> float:
    """Those in a fight go first. Before one, troops go ahead of their commanders, while still under command."""
    if not figure.able:
        return -100
    gap = min((board.apart(game, figure, enemy) for enemy in game.enemies(figure)), default=0)
    if gap <= game.card(figure).reach:
        return game.card(figure).points
    return -gap - 40 * (command.is_commander(game, figure) and gap > 2 * game.card(figure).speed)


def _shoots(game: Skirmish, figure: Figure) -> bool:
    """Whether it does better from a distance."""
    return uses.can_shoot(game, figure) or any(
        spell.damage and spell.range == "sight" for spell in targeting.spells_left(game, figure)
    )


def _best_blow(game: Skirmish, figure: Figure, moves: Moves) -> tuple[float, Cell, Figure] | None:
    """The best attack after one move, and from where."""
    card, found, near = game.card(figure), [], moves.after_one
    for enemy in game.enemies(figure) if card.melee else ():
        if board.apart(game, figure, enemy) <= moves.full_speed + 1:
            for cell in routes.next_to(game, enemy, card.width):
                if BIT[cell] & near:
                    worth = _blow(game, Attack(figure.id, enemy.id), cell) - moves.route(cell)[0] / 1000
                    found.append((worth, cell, enemy))
    return max(found, key=lambda blow: blow[0], default=None)


def _blow_after_a_move(game: Skirmish, figure: Figure) -> float:
    blow = _best_blow(game, figure, Moves(game, figure, 1))
    return blow[0] if blow else 0


def _move(game: Skirmish, turn: Turn, moves: Moves) -> Advice:
    figure = game.figures[turn.figure]
    if not actions.may_act(turn):
        return Advice(END, "It is well placed where it is.")
    enemy = min(game.enemies(figure), key=lambda other: board.apart(game, figure, other))
    if not turn.moves and _shoots(game, figure) and (cell := _vantage(game, figure, enemy, moves)):
        return Advice(cell_name(cell), f"From there it sees {enemy.name}.")
    if not turn.moves and (blow := _best_blow(game, figure, moves)):
        return Advice(cell_name(blow[1]), f"From there it can attack {blow[2].name}.")
    width = game.card(figure).width
    here = game.space(figure).cell
    ends = game.mat.nearest(moves.squares | BIT[here], overlapping(game.space(enemy).bits, width), width)
    cell = next(cell for cell in (here, *moves.cells) if BIT[cell] & ends)
    if cell == here:
        return Advice(END, "It can get no closer.")
    return Advice(cell_name(cell), f"That closes on {enemy.name}.")


def _vantage(game: Skirmish, figure: Figure, enemy: Figure, moves: Moves) -> Cell | None:
    """The nearest square, one move away, from which it has an enemy in sight and in range."""
    card, target = game.card(figure), game.space(enemy)
    most = card.ranged.range if card.ranged and card.ranged.range else 99
    near = moves.after_one
    for cell in moves.cells:
        there = Space(*cell, card.width)
        if BIT[cell] & near and 1 < distance(there, target) <= most and game.mat.sees(there, target):
            return cell
    return None
