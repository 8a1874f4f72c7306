"""At the table: what the players tick in place of the board's own measuring."""

from collections.abc import Iterator, Sequence

from spinner.engine import Option, replace
from spinner.games.common.menus import Checklist, Offer
from spinner.games.dnd_miniatures import command, strike
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import Boost
from spinner.games.dnd_miniatures.strike import Attack, AttackFacts
from spinner.games.dnd_miniatures.wording import boost_text

LEAVES = "leaves"
_COVER = Option("cover", "Cover", f"{strike.COVER:+} AC"), AttackFacts(cover=True)
_IN_MELEE = Option("melee", "Target is in melee", f"{strike.IN_MELEE:+} AC"), AttackFacts(in_melee=True)
_FLANKING = Option("flanking", "Flanking", f"{strike.FLANKING:+}"), AttackFacts(flanking=True)
_CHARGE = Option("charge", "Charge", f"{strike.CHARGE:+}"), AttackFacts(charge=True)
_CIRCLE = Option("circle", "On a sacred circle", f"{strike.CIRCLE:+}"), AttackFacts(circle=True)
_LEAVES = Option(LEAVES, "Breaks contact afterwards", "may provoke"), AttackFacts()


def aura_ticks(game: Skirmish, figure: Figure, prefix: str, label: str, *fields: str) -> Iterator[Offer]:
    """A tick for each commander whose aura would change one of these `Boost` fields for the figure."""
    for commander in command.possible_auras(game, figure):
        aura = game.card(commander).aura or Boost()
        if any(getattr(aura, field) for field in fields):
            detail = f"within {command.RANGE}: {boost_text(aura)}, barring Countersong"
            yield Option(tick_id(prefix, commander), label.format(commander.name), detail), commander.id


def tick_id(prefix: str, figure: Figure) -> str:
    return f"{prefix}-{figure.glyph}".lower()


def attack_ticks(game: Skirmish, attack: Attack) -> Iterator[Offer]:
    """Only what could matter to this attack."""
    attacker, target = game.figures[attack.attacker], game.figures[attack.target]
    card, opening = game.card(attacker), attack.kind == "attack" and not attack.number and not attack.ranged
    if attack.kind != "opportunity":
        yield _COVER
    yield _IN_MELEE if attack.ranged else _FLANKING
    if opening:
        yield _CHARGE
    fields = ["ranged"] if attack.ranged else ["melee", "cleave"]
    fields += ["against_larger"] * game.card(target).larger_than(card)
    for option, id in aura_ticks(game, attacker, "aura", "Near {}", *fields):
        yield option, AttackFacts(auras=(id,))
    for option, id in aura_ticks(game, target, "guard", "Target is near {}", "ac", "conceal"):
        yield option, AttackFacts(target_auras=(id,))
    if card.executioner and not attack.ranged and not target.routing and _may_be_commanded(game, target):
        alone = Option("alone", "Target is out of command", f"{card.executioner.attack:+}")
        yield alone, AttackFacts(target_out_of_command=True)
    yield _CIRCLE
    if opening and card.melee and len(card.melee.attacks) == 1:
        yield _LEAVES


def _may_be_commanded(game: Skirmish, figure: Figure) -> bool:
    return not command.is_commander(game, figure) and bool(command.possible_leaders(game, figure))


def remembered(game: Skirmish, attack: Attack, asked: Checklist) -> tuple[str, ...]:
    """The auras that were last ticked for these two figures."""
    own, theirs = (set(game.figures[id].auras) for id in (attack.attacker, attack.target))
    return tuple(
        option.id
        for option, facts in asked.offers()
        if own.intersection(facts.auras) or theirs.intersection(facts.target_auras)
    )


def remember(game: Skirmish, attack: Attack, asked: Checklist, facts: AttackFacts) -> Skirmish:
    """An aura that was not asked about stays as it was."""
    for id, field in ((attack.attacker, "auras"), (attack.target, "target_auras")):
        kept = set(game.figures[id].auras).difference(*(getattr(part, field) for part in asked.meanings))
        game = game.change(id, auras=(*sorted(kept), *getattr(facts, field)))
    return game


def clash(ticked: Sequence[str]) -> str:
    return "A figure cannot move again after a charge." if {"charge", LEAVES} <= set(ticked) else ""


def table_facts(game: Skirmish, attack: Attack, asked: Checklist, ticked: Sequence[str]) -> AttackFacts:
    """What was ticked, and what needs no asking: a figure with no commander left is out of command."""
    target, facts = game.figures[attack.target], AttackFacts.ticked(asked, ticked)
    leaderless = not command.is_commander(game, target) and not command.possible_leaders(game, target)
    return replace(
        facts,
        target_out_of_command=facts.target_out_of_command or (leaderless and target.side == target.seat),
        auras=tuple(sorted(facts.auras)),
        target_auras=tuple(sorted(facts.target_auras)),
    )
