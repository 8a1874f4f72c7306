"""A spreadsheet of cards: a row of headings, and then a card a row."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from spinner.engine import CardField, CardForm, FieldError, Found
from spinner.errors import SpinnerError
from spinner.play.own_cards import MOST_CARDS, card_entries, card_texts, fault_in, to_apply
from spinner.sheets import Row, csv_text, sheet_rows
from spinner.text import suggestion

MOST_COLUMNS = 200
_SYNONYMS = {
    "name": ("card", "figure", "model", "miniature", "mini", "character", "unit",
             "card name", "figure name", "model name"),
    "points": ("cost", "pts", "point cost", "points cost", "price"),
    "abilities": ("ability", "special", "special ability", "special abilities", "special rules", "rules"),
    "note": ("notes", "comment", "comments"),
}  # fmt: skip
_GUARD = re.compile(r"^'(?=\s*[-=+@])")
"""What `spreadsheet_safe` puts before a cell."""


def starter(form: CardForm[Any]) -> str:
    """The headings and an example. Excel needs the byte-order mark to take it for UTF-8."""
    rows = [(each.heading, each.example) for each in form.fields]
    return "\ufeff" + csv_text(zip(*rows, strict=True))


def given_texts(form: CardForm[Any], given: Mapping[str, str]) -> dict[str, str]:
    """Values that the player gives for every card, by heading, as texts by key."""
    spellings = _spellings(form.fields)
    for heading in given:
        if _letters(heading) not in spellings:
            hint = suggestion(heading, (each.heading for each in form.fields))
            raise SpinnerError(f"A card has no field {heading!r:.40}. {hint}")
    return {spellings[_letters(heading)].key: text for heading, text in given.items()}


def read_cards(text: str, form: CardForm[Any], given: Mapping[str, str]) -> tuple[list[Found], list[str]]:
    """Each row's card or fault, and a sentence on all else that was passed over. `given` fills in blanks."""
    spellings, rows = _spellings(form.fields), sheet_rows(unicodedata.normalize("NFC", text))
    heads = _headings(rows, spellings)
    columns = _columns(heads, spellings)
    body = [row for row in rows if row.line > heads.line and _folded(row) != _folded(heads)]
    if not 0 < len(body) <= MOST_CARDS:
        raise SpinnerError(
            f"It has {len(body):,} rows under its headings. Give from 1 to {MOST_CARDS:,} cards."
        )
    bare = [row for row in body if _is_no_card(row, columns)]
    cards = [_card(row, columns, form, given) for row in body if row not in bare]
    return cards, list(_passed_over(rows, heads, columns, bare))


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))


def _folded(row: Row) -> list[str]:
    return [cell.casefold() for cell in row.cells]


def _spellings(fields: Sequence[CardField]) -> dict[str, CardField]:
    """A field's own heading and key win over another's alias."""
    loose = {
        _letters(word): each for each in fields for word in (*_SYNONYMS.get(each.key, ()), *each.aliases)
    }
    return loose | {_letters(word): each for each in fields for word in (each.key, each.heading)}


def _field_of(heading: str, spellings: Mapping[str, CardField]) -> CardField | None:
    """A heading may have a hint in brackets, and several may be numbered: Ability 1, Ability 2."""
    bare = _letters(re.sub(r"\(.*\)", "", heading))
    numbered = spellings.get(bare.rstrip("0123456789"))
    return (
        spellings.get(_letters(heading)) or spellings.get(bare) or (numbered if _is_list(numbered) else None)
    )


def _is_list(field: CardField | None) -> bool:
    return field is not None and field.key in ("abilities", "note")


def _headings(rows: Sequence[Row], spellings: Mapping[str, CardField]) -> Row:
    for row in rows:
        if len(row.cells) > MOST_COLUMNS:
            raise SpinnerError(
                f"Line {row.line} has over {MOST_COLUMNS} columns. Check that it is the right file."
            )
        keys = {field.key for cell in row.cells if (field := _field_of(cell, spellings))}
        if "name" in keys and len(keys) > 1:
            return row
    wanted = ", ".join(dict.fromkeys(each.heading for each in spellings.values() if each.needed))
    raise SpinnerError(f"No row has headings, such as {wanted}. Add them, or begin from a --starter sheet.")


def _columns(heads: Row, spellings: Mapping[str, CardField]) -> list[CardField | None]:
    columns = [_field_of(cell, spellings) for cell in heads.cells]
    missing = {word: field for word, field in spellings.items() if field not in columns}
    for at, (heading, field) in enumerate(zip(heads.cells, columns, strict=True)):
        if field and columns.index(field) < at and not _is_list(field):
            raise SpinnerError(
                f"Line {heads.line}: both {heads.cells[columns.index(field)]!r:.40} and {heading!r:.40} "
                f"could be {field.heading}. Rename or delete one."
            )
        if not field and (close := get_close_matches(_letters(heading)[:40], missing, 1, 0.8)):
            raise SpinnerError(
                f"Line {heads.line}: no field is called {heading!r:.40}. Did you mean {missing[close[0]].heading}? "
                "Rename the column, or delete it."
            )
    return columns


def _is_no_card(row: Row, columns: Sequence[CardField | None]) -> bool:
    """It is a total, or has nothing under any field."""
    cells = [row.cell(at) for at, field in enumerate(columns) if field and row.cell(at)]
    return not cells or _letters(cells[0]) in ("total", "totals")


def _card(
    row: Row, columns: Sequence[CardField | None], form: CardForm[Any], given: Mapping[str, str]
) -> Found:
    cells: dict[str, list[str]] = {}
    for at, field in enumerate(columns):
        if field:
            cells.setdefault(field.key, []).append(_GUARD.sub("", row.cell(at)))
    texts = {key: "; ".join(filter(None, parts)) for key, parts in cells.items()}
    name, line = " ".join(texts["name"].split())[:80], f"Line {row.line}"
    if not name:
        return Found(line, (), "It has no name.")
    if len(row.cells) > len(columns):
        advice = "Head the column, or put quotation marks round a cell that holds a comma."
        return Found(name, (), f"{row.cells[-1]!r:.40} is under no heading. {advice}", line)
    if all(texts.get(each.key, "") == each.example for each in form.fields):
        return Found(name, (), "It is the starter sheet's example.", line)
    filled = texts | {key: text for key, text in given.items() if not texts.get(key)}
    try:
        entries = card_entries(form, filled)
    except FieldError as error:
        return Found(name, (), fault_in(form, error.problem, error.path), line)
    return Found(card_texts(form, name)["name"], entries, to_apply(form, entries), line)


def _passed_over(
    rows: Sequence[Row], heads: Row, columns: Sequence[CardField | None], bare: Sequence[Row]
) -> Iterator[str]:
    if bare:
        yield f"Passed over, as no card: line {', '.join(str(row.line) for row in bare)}."
    if titles := [row for row in rows if row.line < heads.line]:
        yield f"Passed over, above the headings on line {heads.line}: {' '.join(titles[0].cells).strip()!r:.60}."
    unread = [
        repr(heads.cells[at][:30]) if heads.cells[at] else f"number {at + 1}"
        for at, field in enumerate(columns)
        if not field and any(row.cell(at) for row in rows if row.line > heads.line)
    ]
    if unread:
        yield f"Passed over, as no field of a card: column {', '.join(unread[:20])}{', ...' * bool(unread[20:])}."
