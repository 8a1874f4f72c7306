"""What the table chose last time, offered again for the next game."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from spinner.engine.codec import decode, encode
from spinner.errors import SpinnerError
from spinner.play.table_rules import TableRules
from spinner.storage import Format, NewerVersionError, home

SETTINGS = Format("console-spinner settings", 3, {1: lambda body: body, 2: lambda body: body})
"""Version 2 added the table's `show_deal`, and version 3 `sealed` and `words`. Older settings take each as off."""


@dataclass(frozen=True)
class Preferences:
    """`names` holds the names that were typed, by seat."""

    names: Mapping[int, str] = field(default_factory=dict)
    rules: TableRules = field(default_factory=TableRules)


def _read() -> Preferences:
    if not SETTINGS.exists(path := home() / "settings.json"):
        return Preferences()
    return SETTINGS.read(path, lambda body: decode(Preferences, body["settings"]))[0]


def recall() -> tuple[Preferences, str]:
    """The preferences, or the defaults with a sentence on why."""
    try:
        return _read(), ""
    except SpinnerError as error:
        return Preferences(), str(error)


def remember(rules: TableRules, names: Mapping[int, str] | None = None) -> None:
    """A failure is passed over: the game's own save reports a disk that cannot be written."""
    try:
        before = _read()
    except NewerVersionError:
        return
    except SpinnerError:
        before = Preferences()  # The damaged file becomes the previous copy.
    preferences = Preferences(before.names if names is None else names, replace(rules, bots={}, consoles={}))
    with suppress(SpinnerError):
        SETTINGS.write(home() / "settings.json", {"settings": encode(preferences)})
