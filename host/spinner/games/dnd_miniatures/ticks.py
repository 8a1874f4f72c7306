"""At the table: what the players tick in place of the board's own measuring."""

from collections.abc import Iterator, Sequence

from spinner.engine import Option
from spinner.games.dnd_miniatures import command, strike
from spinner.games.dnd_miniatures.state import Figure, Skirmish
from spinner.games.dnd_miniatures.stats import Boost
from spinner.games.dnd_miniatures.strike import Attack, Facts
from spinner.games.dnd_miniatures.wording import boost_text

LEAVES = "leaves"


def aura_ticks(game: Skirmish, figure: Figure, prefix: str, label: str, *fields: str) -> Iterator[Option]:
    """A tick for each commander whose aura would change one of these `Boost` fields for the figure."""
    for commander in command.possible_auras(game, figure):
        aura = game.card(commander).aura or Boost()
        if any(getattr(aura, field) for field in fields):
            detail = f"within {command.RANGE}: {boost_text(aura)}, barring Countersong"
            yield Option(tick_id(prefix, commander), label.format(commander.name), detail)


def tick_id(prefix: str, figure: Figure) -> str:
    return f"{prefix}-{figure.glyph}".lower()


def ticked_figures(game: Skirmish, prefix: str, ticked: Sequence[str]) -> tuple[int, ...]:
    return tuple(figure.id for figure in game.figures if tick_id(prefix, figure) in ticked)


def attack_ticks(game: Skirmish, attack: Attack) -> Iterator[Option]:
    """Only what could matter to this attack."""
    attacker, target = game.figures[attack.attacker], game.figures[attack.target]
    card, opening = game.card(attacker), attack.kind == "attack" and not attack.number and not attack.ranged
    if attack.kind != "opportunity":
        yield Option("cover", "Cover", f"{strike.COVER:+} AC")
    if attack.ranged:
        yield Option("melee", "Target is in melee", f"{strike.IN_MELEE:+} AC")
    else:
        yield Option("flanking", "Flanking", f"{strike.FLANKING:+}")
    if opening:
        yield Option("charge", "Charge", f"{strike.CHARGE:+}")
    fields = ["ranged"] if attack.ranged else ["melee", "cleave"]
    fields += ["against_larger"] * game.card(target).larger_than(card)
    yield from aura_ticks(game, attacker, "aura", "Near {}", *fields)
    yield from aura_ticks(game, target, "guard", "Target is near {}", "ac", "conceal")
    if card.executioner and not attack.ranged and not target.routing and _may_be_commanded(game, target):
        yield Option("alone", "Target is out of command", f"{card.executioner.attack:+}")
    yield Option("circle", "On a sacred circle", f"{strike.CIRCLE:+}")
    if opening and card.melee and len(card.melee.attacks) == 1:
        yield Option(LEAVES, "Breaks contact afterwards", "may provoke")


def _may_be_commanded(game: Skirmish, figure: Figure) -> bool:
    return not command.is_commander(game, figure) and bool(command.possible_leaders(game, figure))


def remembered(game: Skirmish, attack: Attack, options: Sequence[Option]) -> tuple[str, ...]:
    """The auras that were last ticked for these two figures."""
    pairs = (("aura", attack.attacker), ("guard", attack.target))
    before = {tick_id(prefix, game.figures[c]) for prefix, id in pairs for c in game.figures[id].auras}
    return tuple(option.id for option in options if option.id in before)


def clash(ticked: Sequence[str]) -> str:
    return "A figure cannot move again after a charge." if {"charge", LEAVES} <= set(ticked) else ""


def table_facts(game: Skirmish, attack: Attack, ticked: Sequence[str]) -> Facts:
    target = game.figures[attack.target]
    leaderless = not command.is_commander(game, target) and not command.possible_leaders(game, target)
    return Facts(
        cover="cover" in ticked,
        flanking="flanking" in ticked,
        charge="charge" in ticked,
        in_melee="melee" in ticked,
        circle="circle" in ticked,
        target_out_of_command="alone" in ticked or (leaderless and target.side == target.seat),
        auras=ticked_figures(game, "aura", ticked),
        target_auras=ticked_figures(game, "guard", ticked),
    )
