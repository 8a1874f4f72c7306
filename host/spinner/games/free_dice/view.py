"""What the table sees: every die of the last throw, how the next is read, its odds, and what fell lately."""

from functools import lru_cache
from math import ceil, fsum

from spinner import dice
from spinner.dice import Throw, odds, percent, values
from spinner.engine import Block, Card, Cards, Panel, Row, View
from spinner.games.free_dice.state import Tray

DICE_IN_HISTORY = 32
_WIDTH, _DICE_IN_A_ROW = 42, 14
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_UNSEEN = 1 / 500


def view(game: Tray, seat: int | None) -> View:
    seat = game.seat if seat is None else seat
    hand, shared = game.hand(seat), len(game.names) > 1
    blocks: list[Block] = []
    if game.recent and (last := game.recent[0]).dice:
        title = f"Last throw: {last.label} = {last.result}"
        blocks.append(Panel(title, [Row((last.dice,), "active")], seat=last.seat if shared else None))
    whose = f"{game.names[seat]} throws" if shared else "In hand:"
    blocks.append(Panel(f"{whose} {hand.label}", [Row((hand.words,))], seat=seat if shared else None))
    others = [at for at, held in enumerate(game.hands) if held and at != seat]
    if others:
        blocks.append(Panel("Others hold", [Row((game.names[at], game.hand(at).label)) for at in others]))
    parts = hand.read().parts
    blocks.append(Cards("", [_odds(part, at, len(parts) == 1) for at, part in enumerate(parts)]))
    if game.recent:
        blocks.append(_history(game, _DICE_IN_A_ROW, _history(game, DICE_IN_HISTORY)))
    return View({0: "No throws yet", 1: "1 throw"}.get(game.thrown, f"{game.thrown} throws"), blocks)


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip("0123456789") + "…"


def _history(game: Tray, dice_width: int, wide: Panel | None = None) -> Panel:
    first = len(game.names) == 1  # A lone player's name says nothing.
    rows = [
        Row((game.names[seat], label, result, cut(shown, dice_width))[first:], "plain" if at else "active")
        for at, (seat, label, result, shown) in enumerate(game.recent)
    ]
    return Panel("Latest first", rows, ("Player", "Throw", "Result", "Dice")[first:], wide=wide)


def _odds(part: "dice.Reading", at: int, alone: bool) -> Card:
    """A lone test's chance of success is on show with its throw; that of one among several is given here."""
    lines, notation = _chart(part.number, 2 if alone else 1), str(part.number if alone else part.throw)
    if part.judge and not alone:
        lines += (f"success {percent(odds(part.throw, part.judge).get('success', 0))}",)
    room = _WIDTH - len("Odds of ")
    title = notation if len(notation) <= room else f"…{notation[1 - room :]}"
    return Card(f"odds {at}", f"Odds of {title}", lines)


@lru_cache(maxsize=64)
def _chart(throw: Throw, height: int) -> tuple[str, ...]:
    """Columns for the values that are likely enough to see, over a line with their ends and the mean."""
    chances = values(throw)
    least = max(chances.values()) * _UNSEEN
    seen = [value for value, chance in chances.items() if chance >= least]
    span = range(seen[0], seen[-1] + 1)
    step = ceil(len(span) / _WIDTH)
    groups = [span[at : at + step] for at in range(0, len(span), step)]
    columns = [fsum(chances.get(value, 0) for value in group) / len(group) for group in groups]
    eighths = [round(column / max(columns) * 8 * height) or int(column > 0) for column in columns]
    wide = min(7, _WIDTH // len(columns))
    rows = [
        "".join((_EIGHTHS[min(8, max(0, tall - 8 * row))] * max(1, wide - 1)).ljust(wide) for tall in eighths)
        for row in reversed(range(height))
    ]
    low, high = str(span[0]), str(span[-1])
    mean = f" mean {fsum(value * chance for value, chance in chances.items()):z.1f} "
    width = len(rows[0]) - (wide > 1)
    return (*(row[:width] for row in rows), low + mean.center(width - len(low + high)) + high)
