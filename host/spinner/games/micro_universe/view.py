"""What the table sees: the two fighters, the score and both forces. Nothing here is secret."""

from collections.abc import Callable, Sequence

from spinner.engine import Block, Card, Cards, Panel, Row, Tone, View, replace
from spinner.games.common.abilities import listed
from spinner.games.common.names import told_apart
from spinner.games.micro_universe import by_hand, spins
from spinner.games.micro_universe.draft import Draft
from spinner.games.micro_universe.price_list import all_abilities
from spinner.games.micro_universe.state import STATS, Basic, Mini, Skirmish, Variant
from spinner.games.micro_universe.stats import SHORT
from spinner.games.micro_universe.wording import abilities, stat_line

Stats = Callable[[Mini], tuple[int | None, ...]]
"""A figure's stats as far as they are known."""

_HEADS = "".join(name[0] for name in STATS)
_ROWS_UNDER_HEADS = 6
"""At 80x24, the figures that fit under two fighters and a force's title and heads. A seventh takes the heads' line."""
_TONES: dict[str, Tone] = {
    "": "active",
    "wins": "good",
    "withdrawn": "dim",
    "claimed": "bad",
    "removed": "bad",
}
_CARD_TITLE = 21
"""Two cards with longer titles would not stand side by side in 80 columns."""


def variant_view(game: Variant) -> View:
    forces = [_variant_force(game, seat) for seat in (0, 1)]
    if game.steps and isinstance(draft := game.steps[0], Draft):
        return View(f"Draft, to {draft.limit} points a side", [*forces, *_still_to_come(draft)])
    headline = _headline(game)
    if not game.end and game.stalemate and game.quiet and game.stalemate - game.quiet <= 3:
        headline += f", {game.stalemate - game.quiet} to a stalemate"
    return View(headline, [*_fighters(game, _all_stats), *_reminders(game), *forces])


def _still_to_come(draft: Draft) -> list[Block]:
    """The deck beyond the figures on offer, in order."""
    offered = () if draft.seat is None else draft.offers().values()
    figures = draft.prices.figures_of(tuple(name for name in draft.deck if name not in offered))
    cells = [(each.name, stat_line(each.stats), f"{each.total} pts", all_abilities(each)) for each in figures]
    narrow, wide = (Panel("The rest of the deck", [Row(row[:n], "dim") for row in cells]) for n in (3, 4))
    return [replace(narrow, wide=wide)] if cells else []


def _reminders(game: Variant) -> list[Block]:
    lines = [line for index in game.combat.fighters for line in by_hand.reminders(game, index)]
    return [Panel("", [Row((line,), "active") for line in dict.fromkeys(lines)])] if lines else []


def basic_view(game: Basic) -> View:
    blocks = _fighters(game, game.known_stats)
    for seat, force in enumerate(game.forces):
        title = f"{game.names[seat]}: {len(force)} left"
        narrow, wide = (_force(game, seat, title, game.known_stats, in_full) for in_full in (False, True))
        blocks.append(replace(narrow, wide=wide))
    return View(_headline(game), blocks)


def _all_stats(mini: Mini) -> tuple[int, ...]:
    return mini.stats


def _headline(game: Skirmish) -> str:
    if game.end:
        return "Game over"
    if (attacker := game.combat.attacker) is None or game.combat.fates:
        return f"Combat {game.number}"
    return f"Combat {game.number}, {_shorts(game)[game.fighter(attacker).name]} attacks"


def _shorts(game: Skirmish) -> dict[str, str]:
    return told_apart({mini.name: mini.short for mini in game.minis}, SHORT)


def _fighters(game: Skirmish, stats: Stats) -> list[Block]:
    """They stay on show after their combat, each with its fate."""
    return [Cards("", [_card(game, seat, stats) for seat in (0, 1)])] if game.combat.fighters else []


def _card(game: Skirmish, seat: int, stats: Stats) -> Card:
    combat, mini = game.combat, game.fighter(seat)
    numbers = enumerate(stat_line(stats(mini)).split())
    line = "".join(f"[{text}]" if stat == combat.stat else f" {text} " for stat, text in numbers)
    spin, fate = combat.spins[seat], combat.fates[seat] if combat.fates else ""
    worth = f"{mini.points} points" if mini.points else ""
    words = [] if fate else [(combat.stances[seat] or "").title() or worth]
    if combat.stat is not None:
        words.append(
            f"{game.strength(seat)} + " + ("?" if spin is None else f"{spin} = {spins.total(game, seat)}")
        )
    title = mini.name if len(mini.name) <= _CARD_TITLE else _shorts(game)[mini.name]
    lines = (line, " ".join(filter(None, [*words, fate.upper()])))
    return Card(f"fighter-{seat}", title, lines, seat=seat, tone=_TONES[fate])


def _variant_force(game: Variant, seat: int) -> Panel:
    def panel(in_full: bool) -> Panel:
        def more(index: int) -> tuple[str, str]:
            return str(game.minis[index].points), _marks(game, index, in_full)

        title, heads = f"{game.names[seat]}: {game.score(seat)} points", ("Points" if in_full else "Pt", "")
        return _force(
            game, seat, title, _all_stats, in_full, heads, more, [extra.name for extra in game.extras[seat]]
        )

    return replace(panel(False), wide=panel(True))


def _marks(game: Variant, index: int, in_full: bool) -> str:
    mini = game.minis[index]._replace(swarm=game.swarms(index))
    if index in game.withdrawn:
        return "withdrawn" if in_full else "W"
    texts = listed(words.abilities) if (words := game.words.get(mini.name)) else []
    if in_full:
        return ", ".join(filter(None, (abilities(mini), *texts)))
    return "C" * mini.companion + "S" * mini.swarm + "G" * bool(mini.grants) + "*" * bool(texts)


def _force(
    game: Skirmish,
    seat: int,
    title: str,
    stats: Stats,
    in_full: bool,
    more_heads: tuple[str, ...] = (),
    more: Callable[[int], tuple[str, ...]] = lambda index: (),
    extras: Sequence[str] = (),
) -> Panel:
    """The remaining figures, then what was bought with them, the trophies, and the figures that have left."""
    names = {mini.name: mini.name for mini in game.minis} if in_full else _shorts(game)
    force, rows = game.forces[seat], []
    for index in force:
        mini = game.minis[index]
        numbers = [str(value or "?") for value in stats(mini)]
        cells = (names[mini.name], *(numbers if in_full else ["".join(numbers)]), *more(index))
        rows.append(Row(cells, _tone(game, index)))
    rows += [Row((extra,)) for extra in extras]
    rows += [Row((f"Claimed {names[game.minis[i].name]}",), "good") for i in game.claimed[seat]]
    kept = force + game.claimed[1 - seat]
    removed = (mini for i, mini in enumerate(game.minis) if mini.seat == seat and i not in kept)
    rows += [Row((f"Removed {names[mini.name]}",), "dim") for mini in removed]
    crowded = not in_full and game.combat.fighters and max(map(len, game.forces)) > _ROWS_UNDER_HEADS
    return Panel(title, rows, () if crowded else ("", *(STATS if in_full else [_HEADS]), *more_heads), seat)


def _tone(game: Skirmish, index: int) -> Tone:
    if index in game.withdrawn:
        return "dim"
    return "active" if index in game.combat.fighters and not game.combat.fates else "plain"
