"""Whom a spell can be cast on, and what it costs its caster."""

from collections.abc import Iterator
from typing import NamedTuple

from spinner.engine import Cell, replace
from spinner.games.dnd_miniatures import board, command, routes, templates, uses
from spinner.games.dnd_miniatures.ground import BIT, overlapping
from spinner.games.dnd_miniatures.mat import Space
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import Immunity, Spell
from spinner.games.dnd_miniatures.strike import boosts

AT_WILL = ""
ANY_RANGE = 50
"""Further than any two squares of the mat are apart."""
CURE_DC = 12
"""With the spell's level, the save of an undead figure that a cure harms."""


class Aim(NamedTuple):
    """One way to cast a spell: on whom, over which squares, and in which direction if it is a cone."""

    targets: tuple[Figure, ...]
    area: tuple[Cell, ...] = ()
    direction: str = ""


def castings(game: Skirmish, caster: Figure, spell: Spell) -> list[str]:
    """What each casting that is left would spend, the cheapest first. A higher slot serves a lower spell."""
    card = game.card(caster)
    if spell.name in card.at_will:
        return [AT_WILL]
    pools = [(spell.name, card.spells.get(spell.name, 0))]
    if spell.name in card.known:
        pools += [
            (uses.slot_name(level), slots)
            for level, slots in enumerate(card.slots, 1)
            if level >= spell.level
        ]
    return [pool for pool, size in pools for _ in range(size - caster.spent.count(pool))]


def spells_left(game: Skirmish, caster: Figure) -> list[Spell]:
    known = (game.spells[name] for name in game.card(caster).spell_names)
    return [spell for spell in known if castings(game, caster, spell)]


def spell_range(spell: Spell) -> int:
    if spell.range == "touch":
        return 1
    return spell.squares or (templates.CONE if spell.range == "cone" else ANY_RANGE)


def felt(game: Skirmish, spell: Spell, figure: Figure) -> Spell:
    """The spell as it works on this figure: a cure harms the undead."""
    if not spell.heal or not game.card(figure).is_a("undead"):
        return spell
    return replace(spell, heal=0, damage=spell.damage + spell.heal, dc=spell.dc or CURE_DC + spell.level)


def _qualifies(game: Skirmish, spell: Spell, figure: Figure) -> bool:
    card = game.card(figure)
    return card.level <= spell.max_level and (not spell.only or card.is_a(spell.only))


def takes_condition(game: Skirmish, spell: Spell, figure: Figure) -> bool:
    card = game.card(figure)
    if spell.condition == "routing":
        return not (card.fearless or figure.routing or (card.undead and spell.only.casefold() != "undead"))
    return spell.condition is not None and not card.immune_to(_immunity(spell))


def _immunity(spell: Spell) -> Immunity:
    """The one that stops its condition."""
    if spell.condition == "helpless":
        return "paralysis" if spell.paralysis else "sleep"
    return "stun" if spell.condition == "stunned" else "confusion"


def unaffected(game: Skirmish, spell: Spell, figure: Figure) -> str:
    """Why a spell would do nothing to a figure; empty if it might."""
    card, spell = game.card(figure), felt(game, spell, figure)
    if card.spell_immunity and not spell.special:
        return f"{figure.name} has Spell Immunity."
    if not _qualifies(game, spell, figure):
        return f"{figure.name} is of the wrong kind or level."
    hurts = spell.damage and spell.energy not in card.immune
    heals = spell.heal and figure.hp < card.hp and not card.immune_to("healing")
    lasts = spell.boost and spell.name not in figure.effects
    if hurts or heals or lasts or takes_condition(game, spell, figure):
        return ""
    return f"It would do nothing to {figure.name}."


def interrupted(game: Skirmish, caster: Figure, spell: Spell) -> str:
    """A threatened caster can cast only touch spells, unless it has cover against all who threaten it."""
    if not game.on_board or spell.special or spell.range == "touch":
        return ""
    return next((f"{enemy.name} threatens it." for enemy in board.threats(game, caster)), "")


def in_sights(game: Skirmish, figure: Figure) -> list[Figure]:
    """On the board, whom it may shoot at: the nearest enemy in sight, or with Selective Shot so many of the nearest."""
    card, enemies = game.card(figure), game.enemies(figure)
    found = board.nearest_visible(game, figure, enemies)
    granted = (boost.selective_shot for _, boost in boosts(game, figure, command.auras(game, figure)))
    choice = max([card.selective_shot, *granted])
    if card.ranged and card.ranged.range:
        enemies = board.within(game, figure, enemies, card.ranged.range)
    while len(found) < choice and (
        more := board.nearest_visible(game, figure, (enemy for enemy in enemies if enemy not in found))
    ):
        found += more
    return found


def landing_squares(game: Skirmish, caster: Figure, spell: Spell) -> Iterator[Cell]:
    """A summoned creature appears next to the caster. A teleport goes to any free space that it sees part of."""
    if spell.teleport:
        here = game.space(caster)
        free = sorted(board.free_squares(game, here.width, caster) - {here.cell})
        return (cell for cell in free if game.mat.sees(here, Space(*cell, here.width)))
    width = game.cards[spell.summon].width
    taken = overlapping(board.occupied(game), width)
    return (cell for cell in routes.next_to(game, caster, width) if not BIT[cell] & taken)


def aims(game: Skirmish, caster: Figure, spell: Spell) -> list[Aim] | str:
    """The ways to cast a spell that is no summoning, or why there is none. At the table, one a possible target."""
    if spell.teleport:
        return [Aim((caster,))]
    harmful, measured = spell.harmful, game.on_board and spell.range != "warband"
    candidates = game.enemies(caster) if harmful else game.standing()
    if measured:
        candidates = _in_range(game, caster, spell, candidates)
    if not harmful:
        candidates = _helped(game, caster, spell, candidates)
    if not candidates:
        return "No target is in range and in sight."
    if game.on_board and spell.area:
        return (
            list(_areas(game, caster, spell, candidates))
            or f"{candidates[0].name} is nearest, and out of range."
        )
    affected = [figure for figure in candidates if not unaffected(game, spell, figure)]
    if not affected:
        return (
            unaffected(game, spell, candidates[0])
            if len(candidates) == 1
            else "It would do nothing to anybody."
        )
    return [Aim(tuple(affected))] if spell.range == "warband" else [Aim((figure,)) for figure in affected]


def _helped(game: Skirmish, caster: Figure, spell: Spell, in_range: list[Figure]) -> list[Figure]:
    """A helpful spell is for the friends that it would not harm, or one enemy that it would."""
    sides = (caster.side,) if spell.range == "warband" else game.team_of(caster.side)
    friends = [figure for figure in in_range if figure.side in sides]
    foes = [figure for figure in in_range if figure.side not in sides and spell.range != "warband"]
    return [
        *(figure for figure in friends if not felt(game, spell, figure).damage),
        *(figure for figure in foes if felt(game, spell, figure).damage),
    ]


def _in_range(game: Skirmish, caster: Figure, spell: Spell, candidates: list[Figure]) -> list[Figure]:
    """A harmful spell at range must be aimed at the nearest enemy in sight."""
    if spell.range == "touch":
        return board.in_contact(game, caster, candidates)
    if spell.squares and spell.range == "sight":
        candidates = board.within(game, caster, candidates, spell.squares)
    if spell.special:
        candidates = [figure for figure in candidates if _qualifies(game, spell, figure)]
    if spell.harmful:
        return board.nearest_visible(game, caster, candidates)
    return [figure for figure in candidates if board.sees(game, caster, figure)]


def _areas(game: Skirmish, caster: Figure, spell: Spell, nearest: list[Figure]) -> Iterator[Aim]:
    """Each placing of the template that takes in a nearest enemy, and catches a different set of figures."""
    here, seen = game.space(caster), set()
    if spell.range == "cone":
        placings = [(here, name, cells) for name, cells in templates.cones(here, spell_range(spell))]
    else:
        spaces = map(game.space, nearest)
        placings = [(space, "", cells) for space in spaces for cells in templates.bursts(space, spell.radius)]
    wanted = {cell for figure in nearest for cell in game.space(figure).cells}
    for origin, direction, cells in placings:
        if not wanted.isdisjoint(cells):
            area = tuple(c for c in cells if game.mat.fits(c, 1) and game.mat.sees(origin, Space(*c)))
            caught = tuple(f for f in game.standing() if any(cell in area for cell in game.space(f).cells))
            if not wanted.isdisjoint(area) and caught not in seen:
                seen.add(caught)
                yield Aim(caught, area, direction)
