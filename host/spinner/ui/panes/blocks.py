"""A view's panels, cards and meters as lines, side by side where they fit."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.strip import Strip

from spinner.engine import Block, Card, Cards, Meter, Panel, Row
from spinner.ui.palette import BAD, DIM, GOLD, GOOD, LINE, TEXT, TONES, ink, seat_colour, seat_mark
from spinner.ui.strips import BLANK, bar, beside, centred, clickable, cut, fit, line, wrap

_GAP, _BAR, _SHORTEST_NAME, _SHORTEST_REMARK = 2, 5, 12, 8


class Marks(NamedTuple):
    """For cards that the open request offers: each one's option id, the one pointed at, and those ticked."""

    options: Mapping[str, str] = {}
    pointed: str = ""
    ticked: frozenset[str] = frozenset()


def best_flow(blocks: Sequence[Block], width: int, height: int, marks: Marks) -> list[list[Strip]]:
    """With the blocks in full, unless that would push more out of sight. Those of a kind go together."""
    brief = flow(blocks, width, marks)
    wides = [None if isinstance(block, Meter) else block.wide for block in blocks]
    too_wide = {type(wide) for wide in wides if wide and not _fits(wide, width)}
    fuller = [
        wide if wide and type(wide) not in too_wide else block
        for wide, block in zip(wides, blocks, strict=True)
    ]
    if all(one is other for one, other in zip(fuller, blocks, strict=True)):
        return brief
    full = flow(fuller, width, marks, cut_names=False)
    return full if sum(map(len, full)) <= max(height, sum(map(len, brief))) else brief


def _fits(block: Panel | Cards, width: int) -> bool:
    if isinstance(block, Cards):
        return _natural_width(block) <= width
    return _table_width(block, _widths_within(block, width)) <= width


def flow(blocks: Sequence[Block], width: int, marks: Marks, *, cut_names: bool = True) -> list[list[Strip]]:
    """Bands of lines, each holding the blocks that fit across."""
    bands: list[list[tuple[Block, int]]] = []
    waiting, half = list(blocks), (width - _GAP) // 2
    while waiting:
        block = waiting.pop(0)
        needs, band = min(width, _natural_width(block)), bands[-1] if bands else []
        alike = band and isinstance(band[0][0], Meter) == isinstance(block, Meter)
        if cut_names and waiting and _rivals_fit(block, waiting[0], half):
            bands.append([(block, half), (waiting.pop(0), half)])
        elif alike and sum(size + _GAP for _, size in band) + needs <= width:
            band.append((block, needs))
        else:
            bands.append([(block, needs)])
    return [_band(band, width, marks) for band in bands]


def _rivals_fit(first: Block, second: Block, width: int) -> bool:
    """Whether two seats' tables can stand side by side if their longest names are cut."""
    return first.seat != second.seat and all(
        isinstance(panel, Panel)
        and panel.seat is not None
        and any(not _spans(row) for row in panel.rows)
        and _table_width(panel, [min(size, _SHORTEST_NAME) for size in _column_widths(panel)]) <= width
        for panel in (first, second)
    )


def _band(band: list[tuple[Block, int]], width: int, marks: Marks) -> list[Strip]:
    room = width - _GAP * (len(band) - 1)
    if all(size <= room // len(band) for _, size in band):
        sizes = [room // len(band)] * len(band)
    else:
        spare = (room - sum(size for _, size in band)) // len(band)
        sizes = [size + spare for _, size in band]
    return beside(
        ((_draw(block, size, marks), size) for (block, _), size in zip(band, sizes, strict=True)), _GAP
    )


def _natural_width(block: Block) -> int:
    if isinstance(block, Meter):
        return cell_len(seat_mark(block.seat) + block.label + _meter_text(block)) + 8
    heading = cell_len(seat_mark(block.seat) + block.title)
    if isinstance(block, Cards):
        return max(heading, sum(map(_card_width, block.cards)) + 2 * min(block.hidden, 9))
    spanning = [cell_len(row.cells[0]) for row in block.rows if _spans(row)]
    return max(heading, _table_width(block, _column_widths(block)), *spanning)


def _draw(block: Block, width: int, marks: Marks) -> list[Strip]:
    if isinstance(block, Meter):
        return [meter(block, width)]
    body = _cards(block, width, marks) if isinstance(block, Cards) else _panel(block, width)
    if not block.title:
        return body
    name = cut(seat_mark(block.seat) + block.title, width)
    rule = " " + "─" * width if cell_len(name) < width else ""
    return [line((name, ink(seat_colour(block.seat), bold=True)), (rule, ink(LINE))).crop(0, width), *body]


def _meter_text(block: Meter) -> str:
    return block.text or f"{block.value:g}/{block.whole:g}"


def meter(block: Meter, width: int) -> Strip:
    colour, whole, label = seat_colour(block.seat), block.whole or 1, seat_mark(block.seat) + block.label
    texts = (_meter_text(block), _meter_text(block).partition(",")[0], f"{block.value:.3g}")
    text = next((text for text in texts if cell_len(label + text) + 8 <= width), texts[-1])
    label = cut(label, max(3, width - cell_len(text) - 6))
    room = max(0, width - cell_len(label + text) - 2)
    drawn = bar(block.value / whole, room, colour, None if block.mark is None else block.mark / whole)
    return fit(line((f"{label} ", ink(colour, bold=True)), drawn, (f" {text}", ink())), width)


def _spans(row: Row) -> bool:
    return len(row.cells) == 1 and not row.bar


def _column_widths(panel: Panel) -> list[int]:
    rows = [panel.columns, *(row.cells for row in panel.rows if not _spans(row))]
    return [max(cell_len(row[i]) for row in rows if i < len(row)) for i in range(max(map(len, rows)))]


def _table_width(panel: Panel, widths: list[int]) -> int:
    return sum(widths) + len(widths) - 1 + (_BAR + 1) * any(row.bar for row in panel.rows)


def _widths_within(panel: Panel, width: int) -> list[int]:
    """A last column with no head holds remarks, which give way before any name does."""
    widths = _column_widths(panel)
    if panel.columns and not panel.columns[-1] and widths[-1] > _SHORTEST_REMARK:
        widths[-1] = max(_SHORTEST_REMARK, widths[-1] - max(0, _table_width(panel, widths) - width))
    return widths


def _panel(panel: Panel, width: int) -> list[Strip]:
    widths = _widths_within(panel, width)
    while _table_width(panel, widths) > width and max(widths, default=0) > 8:
        widths[widths.index(max(widths))] -= 1

    table = [row.cells for row in panel.rows if not _spans(row)]
    numeric = [
        all(row[i].isdecimal() for row in table if i < len(row) and row[i]) for i in range(len(widths))
    ]

    def columns(cells: Sequence[str]) -> str:
        padded = [*cells, *[""] * (len(widths) - len(cells))]
        return " ".join(
            cut(cell, size).rjust(size) if right else set_cell_size(cut(cell, size), size)
            for cell, size, right in zip(padded, widths, numeric, strict=True)
        )

    lines = [line((columns(panel.columns), ink(DIM)))] if panel.columns and table else []
    for row in panel.rows:
        style = ink(TONES[row.tone], bold=row.tone == "active")
        if _spans(row):
            lines += wrap(row.cells[0], width, style) or [BLANK]
        elif row.bar:
            share = row.bar[0] / (row.bar[1] or 1)
            lines.append(
                line((columns(row.cells) + " ", style), bar(share, _BAR, GOOD if share > 0.5 else BAD))
            )
        else:
            lines.append(line((columns(row.cells).rstrip(), style)))
    return lines


def _pips(card: Card) -> str:
    left, whole = card.pips or (0, 0)
    return "●" * left + "○" * (whole - left) if whole <= 10 else f"{left}/{whole}"


def _card_width(card: Card) -> int:
    return 2 + max(1, *map(cell_len, (card.title, _pips(card), *card.lines)))


def _cards(cards: Cards, width: int, marks: Marks) -> list[Strip]:
    rows: list[list[Card]] = []
    for card in cards.cards:
        if rows and sum(map(_card_width, (*rows[-1], card))) <= width:
            rows[-1].append(card)
        else:
            rows.append([card])
    lines = []
    for row in rows:
        height = max(len(card.lines) + bool(card.pips) for card in row)
        padding = min(4, max(0, width - sum(map(_card_width, row))) // len(row) // 2 * 2) * (len(rows) == 1)
        sizes = [min(width, _card_width(card) + padding) for card in row]
        lines += beside(
            ((_card(c, size, height, marks), size) for c, size in zip(row, sizes, strict=True)), 0
        )
    if cards.hidden:
        backs = "▓ " * cards.hidden if cards.hidden <= 9 else f"▓ ×{cards.hidden}"
        lines.append(line((backs.rstrip(), ink(seat_colour(cards.seat)))))
    return lines


def _card(card: Card, width: int, height: int, marks: Marks) -> list[Strip]:
    pointed, ticked, inner = card.id == marks.pointed, card.id in marks.ticked, width - 2
    lit = pointed or (card.tone == "active" and card.seat is None)
    colour = GOLD if lit else LINE if card.tone == "dim" else seat_colour(card.seat)
    frame = ink(GOOD if ticked and not pointed else colour)
    across, down, *corners = list("━┃┏┓┗┛" if pointed else "═║╔╗╚╝" if ticked else "─│╭╮╰╯")
    name = cut(card.title, inner)
    top = line((corners[0], frame), (name, ink(TONES[card.tone], bold=True)))
    top = line(top, (across * (inner - cell_len(name)) + corners[1], frame))
    body = [line((text, ink(DIM if card.tone == "dim" else TEXT))) for text in card.lines]
    body += [line((_pips(card), ink(colour)))] * bool(card.pips)
    body += [BLANK] * (height - len(body))
    foot = ("✓" * ticked).center(inner, across)
    lines = [top, *(line((down, frame), centred(row, inner), (down, frame)) for row in body)]
    lines.append(line((corners[2] + foot + corners[3], frame)))
    if card.id in marks.options:
        return [clickable(row, option=marks.options[card.id]) for row in lines]
    return lines
