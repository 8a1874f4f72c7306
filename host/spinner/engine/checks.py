"""Checks of data files and saves. Those of a record blame its field, so that the player is told its line."""

from collections.abc import Iterable

from spinner.engine.codec import FieldError
from spinner.text import suggestion


def check_range(record: object, least: int, most: int, *fields: str) -> None:
    """A field that is None passes."""
    for field in fields:
        value = getattr(record, field)
        if value is not None and not least <= value <= most:
            raise FieldError(f"give a number from {least} to {most}, not {value}.", field)


def check_name(name: str, *path: str, longest: int = 40) -> None:
    if not (0 < len(name) <= longest and name.isprintable() and name == name.strip()):
        raise FieldError(
            f"give a name of 1 to {longest} printable characters, with no space at either end.", *path
        )


def spelled(name: str, known: Iterable[str], what: str, *path: str) -> str:
    """A name as its own entry spells it, whatever case another entry has it in."""
    if isinstance(known, dict) and name in known:
        return name
    names = {each.casefold(): each for each in known}
    if (key := name.strip().casefold()) not in names:
        way_out = suggestion(name, names.values()) or "Add one."
        raise FieldError(f"there is no {what} {name!r:.40}. {way_out}", *path)
    return names[key]


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
