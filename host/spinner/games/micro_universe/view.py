"""What the table sees: the two fighters, the score and both forces. Nothing here is secret."""

from collections.abc import Callable, Sequence

from spinner.engine import Block, Card, Cards, Meter, Panel, Row, Tone, View
from spinner.games.micro_universe import spins
from spinner.games.micro_universe.state import STATS, Basic, Mini, Skirmish, Variant
from spinner.games.micro_universe.wording import stat_line

Stats = Callable[[Mini], Sequence[int | None]]
"""A figure's stats as far as they are known."""

_HEADS = "".join(name[0] for name in STATS)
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
    whole = sum(mini.points for mini in game.minis)
    blocks = _fighters(game, lambda mini: mini.stats)
    blocks += [Meter(game.names[s], game.score(s), whole, text=str(game.score(s)), seat=s) for s in (0, 1)]
    blocks += [_variant_force(game, seat) for seat in (0, 1)]
    headline = _headline(game)
    if not game.end and game.stalemate and game.quiet and game.stalemate - game.quiet <= 3:
        headline += f", {game.stalemate - game.quiet} to a stalemate"
    return View(headline, blocks)


def basic_view(game: Basic) -> View:
    blocks = _fighters(game, game.known_stats)
    for seat, force in enumerate(game.forces):
        started = sum(mini.seat == seat for mini in game.minis)
        blocks.append(Meter(game.names[seat], len(force), started, text=str(len(force)), seat=seat))
    for seat, force in enumerate(game.forces):
        rows = [Row(_cells(game.minis[i], game.known_stats), _tone(game, i)) for i in force]
        blocks.append(
            Panel(f"{game.names[seat]}: {len(force)} left", rows + _gone(game, seat), ("", _HEADS), seat)
        )
    return View(_headline(game), blocks)


def _headline(game: Skirmish) -> str:
    return "Game over" if game.end else f"Combat {game.number}"


def _fighters(game: Skirmish, stats: Stats) -> list[Block]:
    combat = game.combat
    if not combat.fighters:
        return []
    title = "Last combat" if combat.fates else "Combat"
    if combat.attacker is not None:
        title = f"{title}, {game.fighter(combat.attacker).short} attacking"
    if combat.stat is not None:
        title += f" on {STATS[combat.stat]}"
    return [Cards(title, [_card(game, seat, stats) for seat in (0, 1)])]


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
    title = mini.name if len(mini.name) <= _CARD_TITLE else mini.short
    lines = (line, " ".join(filter(None, [*words, fate.upper()])))
    return Card(f"fighter-{seat}", title, lines, seat=seat, tone=_TONES[fate])


def _variant_force(game: Variant, seat: int) -> Panel:
    rows = []
    for i in game.forces[seat]:
        mini = game.minis[i]
        has = "C" * mini.companion + "S" * game.swarms(i) + "G" * bool(mini.grants)
        marks = "W" if i in game.withdrawn else has
        rows.append(Row((*_cells(mini, lambda each: each.stats), str(mini.points), marks), _tone(game, i)))
    rows += [Row((extra.name,)) for extra in game.extras[seat]]
    title = f"{game.names[seat]}: {game.score(seat)} points"
    return Panel(title, rows + _gone(game, seat), ("", _HEADS, "Pt", ""), seat)


def _cells(mini: Mini, stats: Stats) -> tuple[str, str]:
    return mini.short, "".join(str(value or "?") for value in stats(mini))


def _tone(game: Skirmish, index: int) -> Tone:
    if index in game.withdrawn:
        return "dim"
    return "active" if index in game.combat.fighters and not game.combat.fates else "plain"


def _gone(game: Skirmish, seat: int) -> list[Row]:
    """A seat's trophies, and its figures that have left the game."""
    rows = [Row((f"Claimed {game.minis[i].short}",), "good") for i in game.claimed[seat]]
    kept = game.forces[seat] + game.claimed[1 - seat]
    removed = (mini for i, mini in enumerate(game.minis) if mini.seat == seat and i not in kept)
    return rows + [Row((f"Removed {mini.short}",), "dim") for mini in removed]
