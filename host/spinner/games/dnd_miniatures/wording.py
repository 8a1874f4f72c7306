"""Cards, spells, figures and throws in words."""

from collections.abc import Iterator, Sequence

from spinner.dice import Outcome
from spinner.engine import Option
from spinner.games.common import abilities as text_abilities
from spinner.games.common.modifiers import Modifiers, listed, with_table
from spinner.games.dnd_miniatures import uses
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import Boost, Spell, StatCard
from spinner.games.dnd_miniatures.weapons import Weapon

ABILITIES = {
    "beast_master": "Beast Master {}",
    "burrow": "Burrow",
    "cleave": "Cleave",
    "conceal": "Conceal {}",
    "countersong": "Countersong",
    "deflect_arrows": "Deflect Arrows",
    "difficult": "Difficult {}",
    "dr": "DR {}",
    "executioner": "Executioner's Axe +{0.attack}/+{0.damage}",
    "faction_building": "Faction Building ({})",
    "fearless": "Fearless",
    "flight": "Flight",
    "improved_countersong": "Improved Countersong",
    "mobility": "Mobility",
    "precise_shot": "Precise Shot",
    "requires": "Requires {}",
    "save": "Save {:+}",
    "selective_shot": "Selective Shot {}",
    "slow_ranged_attack": "Slow Ranged Attack",
    "smite": "Smite {0.kind} +{0.damage}",
    "sneak_attack": "Sneak Attack +{}",
    "spell_immunity": "Spell Immunity",
    "spell_resistance": "Spell Resistance",
    "stunning": "Stunning Attack DC {0.dc}",
    "tyrannical_rally": "Tyrannical Rally {}",
    "undead": "Undead",
    "unique": "Unique",
    "whirlwind_attack": "Whirlwind Attack",
}
_POOLS = {"smite": uses.SMITE, "stunning": uses.STUNNING}
_BOOSTS = {
    "melee": "{:+} melee",
    "ranged": "{:+} ranged",
    "against_larger": "{:+} against larger foes",
    "ac": "{:+} AC",
    "save": "{:+} saves",
    "conceal": "Conceal {}",
    "cleave": "Cleave",
    "damage": "{:+} melee damage",
    "magic": "ignore DR",
    "selective_shot": "Selective Shot {}",
    "rally": "act after rallying",
}


def boost_text(boost: Boost) -> str:
    return ", ".join(_BOOSTS[name].format(value) for name, value in vars(boost).items() if value)


def aura_text(card: StatCard) -> str:
    return f"{card.aura_for} followers: " * bool(card.aura_for) + boost_text(card.aura) if card.aura else ""


def weapon_text(weapon: Weapon) -> str:
    """As a card prints it: `+9/+4 (10/5 magic + 5 fire)`."""
    bonuses = "/".join(f"{bonus:+}" for bonus in weapon.attacks)
    damage = "/".join(map(str, weapon.damage)) if isinstance(weapon.damage, tuple) else weapon.damage
    parts = (
        " magic" * weapon.magic,
        weapon.extra and f" + {weapon.extra}",
        weapon.energy and f" {weapon.energy}",
        weapon.range and f", range {weapon.range}",
    )
    return f"{bonuses} ({damage}{''.join(part for part in parts if part)})" + f" x{weapon.uses}" * bool(
        weapon.uses
    )


def weapons_text(card: StatCard) -> str:
    weapons = (("melee", card.melee), ("ranged", card.ranged))
    return ", ".join(f"{kind} {weapon_text(weapon)}" for kind, weapon in weapons if weapon) or "no attack"


def coded_abilities(card: StatCard, spent: Sequence[str] = ()) -> Iterator[str]:
    """Those that the rules apply. One with a limit ends in the uses that it has left, unless it has its only one."""
    if card.reach > 1:
        yield f"Reach {card.reach}"
    for name, text in ABILITIES.items():
        if (value := getattr(card, name)) and name in _POOLS:
            left = max(0, value.uses - spent.count(_POOLS[name]))
            yield text.format(value) + f" x{left}" * (left != 1 or value.uses != 1)
        elif value:
            yield text.format(value)
    yield from (f"Immune to {harm}" for harm in card.immune)
    yield from (f"Resist {amount} {energy}" for energy, amount in card.resist.items())
    yield from (f"Vulnerable to {energy}" for energy in card.vulnerable)


def abilities(card: StatCard, spent: Sequence[str] = ()) -> Iterator[str]:
    if card.commander is not None:
        yield f"Commander {card.commander}" + (f" ({aura_text(card)})" if card.aura else "")
    if card.size not in ("small", "medium"):
        yield card.size.capitalize()
    yield from coded_abilities(card, spent)
    yield from text_abilities.listed(card.abilities)


def card_text(card: StatCard) -> str:
    stats = f"AC {card.ac}, {weapons_text(card)}, speed {card.speed}, level {card.level}"
    return ", ".join((stats, *abilities(card), *card.spell_names))


def spell_text(spell: Spell) -> str:
    if spell.summon:
        return f"summons {spell.summon}"
    if spell.teleport:
        return "goes to any free square in sight"
    parts = (
        f"range {spell.squares}" if spell.squares and spell.range == "sight" else spell.range,
        spell.radius and f"radius {spell.radius}",
        spell.damage and f"{spell.damage} {spell.energy or 'damage'}",
        spell.heal and f"heals {spell.heal}",
        "morale save"
        if spell.condition == "routing"
        else "paralysis"
        if spell.paralysis
        else spell.condition,
        spell.boost and boost_text(spell.boost),
        spell.only and f"{spell.only} only",
        spell.max_level < Spell.max_level and f"up to level {spell.max_level}",
        spell.dc and f"DC {spell.dc}",
    )
    return ", ".join(str(part) for part in parts if part)


def figure_id(figure: Figure, verb: str = "") -> str:
    return (f"{verb}-{figure.glyph}" if verb else figure.glyph).lower()


def figure_option(figure: Figure, detail: str = "", verb: str = "") -> Option:
    """An option that is typed as the figure's glyph. It is picked on its square, or with none by its tag."""
    id = figure_id(figure, verb)
    if figure.cell:
        return Option(id, f"{verb} {figure.name}".strip(), detail, figure.cell, seat=figure.seat)
    label = figure.short
    detail = ", ".join(filter(None, (figure.name * (label != figure.name), detail)))
    return Option(id, label, detail, key=figure.tag, seat=figure.seat)


def by_hand(game: Skirmish, figure: Figure) -> list[str]:
    """What its card leaves to the players."""
    card = game.card(figure)
    return text_abilities.reminders(figure.name, card.abilities, figure.spent, card.note)


def added(modifiers: Modifiers) -> str:
    return listed(modifiers, " {1:+} {0}", "")


def worked(outcome: Outcome, modifiers: Modifiers) -> str:
    """A throw with every modifier, the table's own included: `12 +8 melee +2 charge = 22`."""
    terms = added(with_table(modifiers, outcome, "table"))
    return f"{outcome.natural}{terms} = {outcome.value}" if terms else str(outcome.value)
