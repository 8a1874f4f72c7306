"""The options of an activation. Those that a rule forbids are kept, with the reason."""

from spinner.engine import Option, plural, replace
from spinner.games.common.keys import TICKS
from spinner.games.common.menus import Menu
from spinner.games.dnd_miniatures import actions, attacks, board, command, routes, spells, targeting, ticks
from spinner.games.dnd_miniatures.state import Figure, Skirmish, Turn
from spinner.games.dnd_miniatures.stats import Spell
from spinner.games.dnd_miniatures.strike import Attack, Strike, board_facts
from spinner.games.dnd_miniatures.wording import figure_id, spell_text

_VERBS = ("Attack", "Shoot")
_WHIRLWIND_KEY = "9"
_SPELL_KEYS = (*"12345678", *(key for key in TICKS if not key.isdecimal()))
"""At the table, by a spell's place on its card."""


def offer_targets(menu: Menu, game: Skirmish, turn: Turn) -> None:
    """At the table, each enemy by its tag."""
    for enemy in game.enemies(game.figures[turn.figure]):
        if attack := likely_attack(game, turn, enemy):
            menu.offer(attacks.attack_option(game, attack, "Attack"), actions.MakeAttack(attack))


def likely_attack(game: Skirmish, turn: Turn, enemy: Figure) -> Attack | None:
    """At the table, the active figure's next attack on an enemy, if it has one left."""
    attack = Attack(turn.figure, enemy.id, number=turn.attacks)
    shoots, fights = (actions.may_attack(game, turn, ranged) for ranged in (True, False))
    if shoots and (not fights or ticks.would_shoot(game, attack)):
        return replace(attack, ranged=True)
    return attack if fights else None


def offer_actions(menu: Menu, game: Skirmish, turn: Turn) -> None:
    """On the board, all that the active figure can do but move."""
    if turn.moves < 2:
        _offer_attacks(menu, game, turn, ranged=False)
        _offer_attacks(menu, game, turn, ranged=True)
        _offer_charges(menu, game, turn)
        offer_specials(menu, game, turn)


def _offer_attacks(menu: Menu, game: Skirmish, turn: Turn, ranged: bool) -> None:
    if not actions.may_attack(game, turn, ranged):
        return
    figure = game.figures[turn.figure]
    targets = _shootable(menu, game, turn) if ranged else attacks.in_reach(game, figure)
    for enemy in targets:
        attack = Attack(figure.id, enemy.id, ranged=ranged, number=turn.attacks)
        id = figure_id(enemy, _VERBS[ranged])
        menu.offer_unworded(id, actions.MakeAttack(attack), _attack_option, game, attack)


def _attack_option(game: Skirmish, attack: Attack) -> Option:
    figure, option = game.figures[attack.attacker], attacks.attack_option(game, attack, _VERBS[attack.ranged])
    threats = board.threats(game, figure) if attack.ranged else []
    warning = "provokes; " * any(routes.can_seize(game, enemy, figure) for enemy in threats)
    return option._replace(detail=warning + option.detail)


def _shootable(menu: Menu, game: Skirmish, turn: Turn) -> list[Figure]:
    """A shot must be at the nearest enemy in sight."""
    figure = game.figures[turn.figure]
    nearest = targeting.in_sights(game, figure)
    if reason := _no_shot(game, turn, nearest):
        menu.bar(Option("shoot", "Shoot"), reason)
        return []
    return nearest


def _no_shot(game: Skirmish, turn: Turn, nearest: list[Figure]) -> str:
    figure = game.figures[turn.figure]
    card = game.card(figure)
    if card.slow_ranged_attack and turn.moves:
        return "It has moved, and its ranged attack is slow."
    if not nearest:
        return "No enemy is in sight."
    if card.ranged and 0 < card.ranged.range < board.apart(game, figure, nearest[0]):
        return f"The nearest enemy is beyond its range of {card.ranged.range}."
    return ""


def _offer_charges(menu: Menu, game: Skirmish, turn: Turn) -> None:
    figure = game.figures[turn.figure]
    if turn.moves or not actions.may_act(turn) or not game.card(figure).melee:
        return
    near = board.within(game, figure, game.enemies(figure), 2 * game.card(figure).speed + 1)
    for enemy in board.nearest_visible(game, figure, near):
        path, id = routes.charge_path(game, figure, enemy), figure_id(enemy, "Charge")
        if not isinstance(path, str):
            charge = actions.Charge(Attack(figure.id, enemy.id), path)
            menu.offer_unworded(id, charge, _charge_option, game, charge)
        elif not board.adjacent(game, figure, enemy):
            menu.bar(Option(id, f"Charge {enemy.name}"), path)


def _charge_option(game: Skirmish, charge: "actions.Charge") -> Option:
    attack, path, figure = charge.attack, charge.path, game.figures[charge.attack.attacker]
    there = game.change(figure.id, cell=path[-1])
    option = Strike(there, attack, board_facts(there, attack, charge=True)).option("Charge")
    return option._replace(
        detail="provokes; " * bool(routes.provoked(game, figure, path)) + option.detail, area=path
    )


def offer_specials(menu: Menu, game: Skirmish, turn: Turn) -> None:
    """Whirlwind Attack and spells. A figure that an enemy controls casts nothing."""
    figure = game.figures[turn.figure]
    card = game.card(figure)
    if not actions.may_act(turn):
        return
    if card.whirlwind_attack and card.melee and len(actions.all_round(game, figure)) > 1:
        _offer_whirlwind(menu, game, turn)
    for place, name in enumerate(card.spell_names if figure.side == figure.seat else ()):
        spell, id = game.spells[name], f"spell-{place + 1}"
        key = "" if game.on_board or place >= len(_SPELL_KEYS) else _SPELL_KEYS[place]
        if reason := spells.obstacle(game, figure, spell):
            menu.bar(Option(id, name, key=key), reason)
        else:
            menu.offer_unworded(
                id, spells.Target(figure.id, name), _spell_option, game, figure, spell, id, key
            )


def _offer_whirlwind(menu: Menu, game: Skirmish, turn: Turn) -> None:
    detail, key = "every adjacent enemy; it may move one square", "" if game.on_board else _WHIRLWIND_KEY
    option = Option("whirlwind", "Whirlwind Attack", detail, key=key)
    if turn.squares > routes.WHIRLWIND_STEP:
        menu.bar(Option(option.id, option.label), "It has moved more than one square.")
    else:
        menu.offer(option, actions.Whirlwind(turn.figure))


def only_helps(menu: Menu, game: Skirmish) -> bool:
    """Whether a menu begins with a helpful spell, which a hasty Enter would waste."""
    first = next(iter(menu.meanings), None)
    return isinstance(first, spells.Target) and not game.spells[first.spell].harmful


def _spell_option(game: Skirmish, caster: Figure, spell: Spell, id: str, key: str) -> Option:
    """A spell that can be cast in only one way is cast at once, so its option says on whom."""
    left = targeting.castings(game, caster, spell)
    detail = spell_text(spell) + ("" if left == [targeting.AT_WILL] else f"; {len(left)} left")
    if not game.on_board and not spell.special and spell.range != "touch":
        detail += "; not while threatened"
    aims = "" if spell.summon or spell.range == "warband" else targeting.aims(game, caster, spell)
    if isinstance(aims, str) or len(aims) > 1:
        return Option(id, spell.name, detail, key=key)
    (aim,) = aims
    whom = ", ".join(figure.name for figure in aim.targets)
    saves = "" if spell.area else spells.save_text(game, spell, aim.targets[0])
    return Option(id, spell.name, f"on {whom}; {saves}{detail}", area=aim.area, key=key)


def why_no_attack(game: Skirmish, turn: Turn, enemy: Figure) -> str:
    """For an enemy on the board that no option points at."""
    figure = game.figures[turn.figure]
    card = game.card(figure)
    if not any(actions.may_attack(game, turn, ranged) for ranged in (False, True)):
        return f"{figure.name} has no attack left."
    if not board.sees(game, figure, enemy):
        return f"{enemy.name} is out of sight."
    nearest = targeting.in_sights(game, figure)
    if enemy not in nearest:
        rule = (
            "Shots, spells and charges go"
            if command.under_command(game, figure)
            else "Out of command, it goes"
        )
        return f"{rule} for the nearest enemy: {nearest[0].name}."
    if card.ranged and (reason := _no_shot(game, turn, nearest)):
        return reason
    path = "" if turn.moves or turn.attacks else routes.charge_path(game, figure, enemy)
    apart = f"{enemy.name} is {plural(board.apart(game, figure, enemy), 'square')} away."
    return f"{apart} {path}".strip() if isinstance(path, str) else apart
