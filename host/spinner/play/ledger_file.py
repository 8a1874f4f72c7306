"""A saved game's ledger. It grows without end, so only its latest entries are written with every step.

Earlier ones are moved to a file beside the save, a JSON line each. The save says how much of that file is its own,
and so its previous copy, or a save from just before a crash, finds its own ledger too.
"""

import json
import os
import zlib
from collections.abc import Sequence
from pathlib import Path

from spinner.errors import SpinnerError
from spinner.play import ledger
from spinner.play.ledger import Entry
from spinner.storage import Json, Written

_LATEST_BYTES = 32_000


def ledger_path(save: Path) -> Path:
    return save.with_suffix(".luck")


class LedgerFile:
    def __init__(self, save: Path) -> None:
        self._path = ledger_path(save)
        self._filed_entries = self._filed_bytes = self._checksum = 0
        self._latest: list[str] = []

    def read(self, saved: Json | None) -> list[Entry] | None:
        """None for an old save, or if the file is lost or damaged. Damage to the save itself is a ValueError."""
        if saved is None:
            return None
        latest, size = list(map(ledger.from_json, saved["latest"])), saved["filed_bytes"]
        try:
            filed = self._path.read_bytes()[:size] if size else b""
        except FileNotFoundError:
            return None
        except OSError as error:
            raise SpinnerError(
                f"Cannot read {self._path}: {error.strerror}. Check its permissions."
            ) from error
        if zlib.crc32(filed) != saved["checksum"]:
            return None
        earlier = [ledger.from_json(json.loads(line)) for line in filed.splitlines()]
        self._filed_entries, self._filed_bytes, self._checksum = len(earlier), len(filed), saved["checksum"]
        return earlier + latest

    def write(self, entries: Sequence[Entry]) -> Json:
        """Returns what the save must hold."""
        new = entries[self._filed_entries + len(self._latest) :]
        self._latest += (json.dumps(ledger.to_json(entry), separators=(",", ":")) for entry in new)
        if sum(map(len, self._latest)) > _LATEST_BYTES:
            self._file_latest()
        latest = Written(f"[{','.join(self._latest)}]")
        return {"filed_bytes": self._filed_bytes, "checksum": self._checksum, "latest": latest}

    def _file_latest(self) -> None:
        lines = "".join(f"{line}\n" for line in self._latest).encode()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with open(self._path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.truncate(self._filed_bytes)
                file.write(lines)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise SpinnerError(
                f"Cannot write {self._path}: {error.strerror}. Free some space or check the folder's permissions."
            ) from error
        self._filed_entries += len(self._latest)
        self._filed_bytes += len(lines)
        self._checksum = zlib.crc32(lines, self._checksum)
        self._latest = []
