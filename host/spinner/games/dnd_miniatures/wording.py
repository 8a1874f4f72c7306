"""Cards, spells, figures and throws in words."""

from collections.abc import Iterator

from spinner.dice import Outcome
from spinner.engine import Option
from spinner.games.common.modifiers import Modifiers, listed, with_table
from spinner.games.dnd_miniatures.state import Figure
from spinner.games.dnd_miniatures.stats import Boost, Spell, StatCard, Weapon

_ABILITIES = {
    "beast_master": "Beast Master {}",
    "cleave": "Cleave",
    "conceal": "Conceal {}",
    "countersong": "Countersong",
    "deflect_arrows": "Deflect Arrows",
    "difficult": "Difficult {}",
    "dr": "DR {}",
    "executioner": "Executioner's Axe",
    "faction_building": "Faction Building ({})",
    "fearless": "Fearless",
    "improved_countersong": "Improved Countersong",
    "mobility": "Mobility",
    "requires": "Requires {}",
    "save": "Save +{}",
    "slow_ranged_attack": "Slow Ranged Attack",
    "smite": "Smite {0.kind} +{0.damage}",
    "sneak_attack": "Sneak Attack +{}",
    "spell_immunity": "Spell Immunity",
    "spell_resistance": "Spell Resistance",
    "tyrannical_rally": "Tyrannical Rally {}",
    "undead": "Undead",
    "unique": "Unique",
    "whirlwind_attack": "Whirlwind Attack",
}
_BOOSTS = {
    "melee": "{:+} melee",
    "ranged": "{:+} ranged",
    "against_larger": "{:+} against larger foes",
    "ac": "{:+} AC",
    "save": "{:+} saves",
    "conceal": "Conceal {}",
    "cleave": "Cleave",
}


def boost_text(boost: Boost) -> str:
    return ", ".join(_BOOSTS[name].format(value) for name, value in vars(boost).items() if value)


def _weapon_text(kind: str, weapon: Weapon) -> str:
    bonuses = "/".join(f"{bonus:+}" for bonus in weapon.attacks)
    limit = f", range {weapon.range}" if weapon.range else ""
    return f"{kind} {bonuses} ({weapon.damage}{' magic' * weapon.magic}{limit})"


def weapons_text(card: StatCard) -> str:
    weapons = (("melee", card.melee), ("ranged", card.ranged))
    return ", ".join(_weapon_text(kind, weapon) for kind, weapon in weapons if weapon) or "no attack"


def abilities(card: StatCard) -> Iterator[str]:
    if card.commander is not None:
        yield f"Commander {card.commander}" + (f" ({boost_text(card.aura)})" if card.aura else "")
    if card.width > 1:
        yield "Large"
    if card.reach > 1:
        yield f"Reach {card.reach}"
    yield from (text.format(value) for name, text in _ABILITIES.items() if (value := getattr(card, name)))
    yield from (f"Vulnerable to {energy}" for energy in card.vulnerable)


def card_text(card: StatCard) -> str:
    stats = f"AC {card.ac}, {weapons_text(card)}, speed {card.speed}, level {card.level}"
    return ", ".join((stats, *abilities(card), *card.spell_names))


def spell_text(spell: Spell) -> str:
    if spell.summon:
        return f"summons {spell.summon}"
    parts = (
        f"range {spell.squares}" if spell.squares and spell.range == "sight" else spell.range,
        spell.radius and f"radius {spell.radius}",
        spell.damage and f"{spell.damage} {spell.energy or 'damage'}",
        spell.heal and f"heals {spell.heal}",
        "morale save" if spell.condition == "routing" else spell.condition,
        spell.boost and boost_text(spell.boost),
        spell.only and f"{spell.only} only",
        spell.max_level < Spell.max_level and f"up to level {spell.max_level}",
        spell.dc and f"DC {spell.dc}",
    )
    return ", ".join(str(part) for part in parts if part)


def figure_option(figure: Figure, detail: str = "", verb: str = "") -> Option:
    """An option that is typed as the figure's glyph, and picked on its square."""
    if verb:
        return Option(f"{verb}-{figure.glyph}".lower(), f"{verb} {figure.name}", detail, figure.cell)
    return Option(figure.glyph.lower(), figure.name, detail, figure.cell)


def added(modifiers: Modifiers) -> str:
    return listed(modifiers, " {1:+} {0}", "")


def worked(outcome: Outcome, modifiers: Modifiers) -> str:
    """A throw with every modifier, the table's own included: `12 +8 melee +2 charge = 22`."""
    terms = added(with_table(modifiers, outcome, "table"))
    return f"{outcome.natural}{terms} = {outcome.value}" if terms else str(outcome.value)
