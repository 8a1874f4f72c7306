"""Saved games: one file each, locked while it is open, so that nothing is ever overwritten."""

import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from spinner.errors import SpinnerError
from spinner.play.ledger_file import LedgerFile, ledger_path
from spinner.play.match import Match
from spinner.play.names import NAME_LENGTH, file_stem, tidy_name
from spinner.play.snapshot import restore, snapshot
from spinner.storage import Format, Json, home, previous_of
from spinner.text import suggestion

SAVE = Format("console-spinner save", 3, {1: lambda body: body, 2: lambda body: body}, private=True)
"""Version 2 added the table's `show_deal`, and version 3 `sealed`, `words`, the secret, the ledger and the series.

An older save takes each as off or empty.
"""

_HEAD_BYTES = 4096
_END_OF_HEAD = b',"engine_version":'
"""All that the list of saves shows is written before this, so it need not parse whole games."""


@dataclass(frozen=True)
class Summary:
    """A line of the list of saves. `about` says where the game stands, or why it cannot be opened."""

    path: Path
    name: str
    about: str
    changed: float
    finished: bool = False
    engine_id: str = ""


def _folder() -> Path:
    return home() / "saves"


def _path(name: str) -> Path:
    return _folder() / f"{file_stem(name)}.json"


def saved_paths() -> list[Path]:
    """The latest first."""
    changed: dict[Path, float] = {}
    for file in _folder().glob("*.json*"):
        if file.suffix in (".json", ".previous"):
            path = file.with_suffix("") if file.suffix == ".previous" else file
            with suppress(OSError):
                changed[path] = max(changed.get(path, 0), file.stat().st_mtime)
    return sorted(changed, key=changed.__getitem__, reverse=True)


def summaries() -> list[Summary]:
    return [_summary(path) for path in saved_paths()]


def _summary(path: Path) -> Summary:
    changed = max((file.stat().st_mtime for file in (path, previous_of(path)) if file.exists()), default=0)

    def build(body: Json) -> Summary:
        return Summary(
            path, str(body["name"]), str(body["about"]), changed, bool(body["finished"]), body["engine"]
        )

    with suppress(OSError, ValueError, LookupError, RecursionError), path.open("rb") as file:
        head = json.loads(file.read(_HEAD_BYTES).partition(_END_OF_HEAD)[0] + b"}")
        if head["format"] == SAVE.name and head["version"] in range(1, SAVE.version + 1):
            return build(head)
    try:
        return SAVE.read(path, build, set_aside=False)[0]
    except SpinnerError as error:
        return Summary(path, path.stem, str(error), changed)


def find(name: str) -> Path:
    if not SAVE.exists(path := _path(tidy_name(name))):
        known = [summary.name for summary in summaries()]
        raise SpinnerError(f"There is no saved game called {name!r}. {suggestion(name, known)}".strip())
    return path


class SaveFile:
    """Keeps one match on disk. While that fails, `fault` says why and play goes on in memory."""

    def __init__(self, path: Path, name: str) -> None:
        self.path, self.name, self.fault = path, name, ""
        self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)
        self._ledger = LedgerFile(path)

    @classmethod
    def create(cls, match: Match, name: str = "") -> "SaveFile":
        """A name that is taken gets a number."""
        base = tidy_name(name) if name else match.engine.name
        for number in count(1):
            numbered = base if number == 1 else f"{base[: NAME_LENGTH - 6]} {number}"
            file = cls(_path(numbered), numbered)
            if not SAVE.exists(file.path) and file._claim():
                break
        file._follow(match)
        return file

    @classmethod
    def open(cls, path: Path) -> tuple["SaveFile", Match, str]:
        """The file, its match, and a warning if the previous copy had to serve."""
        file = cls(path, "")
        if not file._claim():
            raise _in_use(path)
        try:
            match, warning = SAVE.read(path, file._restore)
        except SpinnerError:
            file.close()
            raise
        file._follow(match)
        return file, match, warning and f"{file.name} has gone back one step. {warning}"

    def _restore(self, body: Json) -> Match:
        self.name, self._ledger = str(body["name"]), LedgerFile(self.path)
        return restore(body, self._ledger.read(body.get("ledger")))

    def _claim(self) -> bool:
        """False if another copy of the app holds the game."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError:
            pass  # A folder that cannot be written is reported by the save itself.
        return True

    def _follow(self, match: Match) -> None:
        match.on_change = lambda: self.write(match)
        self.write(match)

    def write(self, match: Match) -> None:
        end = match.game.end
        stands = end.text if end else f"{match.engine.name}: {' v '.join(match.setup.names)}"
        try:
            if not self._claim():
                raise _in_use(self.path)
            head = {"name": self.name, "about": stands, "finished": bool(end)}
            SAVE.write(
                self.path, {**head, **snapshot(match), "ledger": self._ledger.write(match.dealer.ledger)}
            )
            self.fault = ""
        except SpinnerError as error:
            self.fault = str(error)

    def close(self) -> None:
        self._lock.release(force=True)


def read(path: Path) -> tuple[str, Match, str]:
    """As `SaveFile.open`, but with the game's name, and only to look at: it may be open elsewhere."""
    file = SaveFile(path, "")
    match, warning = SAVE.read(path, file._restore, set_aside=False)
    return file.name, match, warning


def delete(path: Path) -> None:
    save = SaveFile(path, "")
    if not save._claim():
        raise _in_use(path)
    try:
        for file in (path, previous_of(path), ledger_path(path)):
            file.unlink(missing_ok=True)
    except OSError as error:
        raise SpinnerError(
            f"Cannot delete {path}: {error.strerror}. Check the folder's permissions."
        ) from error
    finally:
        save.close()


def _in_use(path: Path) -> SpinnerError:
    return SpinnerError(
        f"{_summary(path).name} is open in another copy of the app. Close it there, or play another."
    )
