"""Where users' files live, and versioned JSON documents that survive a kill or a full disk."""

import json
import os
import re
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from spinner.errors import SpinnerError

Json = dict[str, Any]
T = TypeVar("T")

MAX_BYTES = 64 << 20

_SCRATCH = re.compile(r"\.(?P<name>.+)\.(?P<process>[1-9][0-9]{0,8})\.tmp")
_ABANDONED_SECONDS = 600
_PAUSES = (0.005, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32)


class NewerVersionError(SpinnerError):
    """A later release wrote the file, so it must be left alone."""


def home() -> Path:
    """The folder for saves, settings and history: `SPINNER_HOME`, or the system's place for app data."""
    return Path(os.environ.get("SPINNER_HOME") or platformdirs.user_data_dir("console-spinner", False))


def write_atomically(path: Path, data: bytes, *, previous: Path | None = None, private: bool = False) -> None:
    """Replace `path` whole or not at all, moving what it held to `previous` if that is given."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _clear_leftovers(path)
        with open(os.open(scratch, flags, 0o600 if private else 0o666), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if previous and path.exists():
            _replace(path, previous)
        _replace(scratch, path)
    except OSError as error:
        with suppress(OSError):
            scratch.unlink()
        remedy = (
            "close any program that has it open" if isinstance(error, PermissionError) else "free some space"
        )
        raise SpinnerError(
            f"Cannot write {path}: {error.strerror}. The last good copy is kept; "
            f"{remedy} or check the folder's permissions."
        ) from error


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner does for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    return os.replace(source, target)


@cache  # Once a run for each file, not at every save.
def _clear_leftovers(path: Path) -> None:
    """Delete the scratch files of killed runs beside `path`: in a folder that is not ours, only its own."""
    ours = path.is_relative_to(home())
    with suppress(OSError):
        for found in filter(None, map(_SCRATCH.fullmatch, os.listdir(path.parent))):
            scratch = path.with_name(found.string)
            with suppress(OSError):
                if (ours or found["name"] == path.name) and _abandoned(scratch, int(found["process"])):
                    scratch.unlink()


def _abandoned(scratch: Path, process: int) -> bool:
    if sys.platform == "win32":  # os.kill is no probe there, but an open file cannot be deleted.
        return time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


@dataclass(frozen=True)
class Written:
    """A value of a document that is JSON already, for a large part that is saved again and again unchanged."""

    text: str


def _to_json(value: Any) -> str:
    if isinstance(value, Written):
        return value.text
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{_to_json(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, separators=(",", ":"))


def previous_of(path: Path) -> Path:
    return path.with_name(path.name + ".previous")


@dataclass(frozen=True)
class Format:
    """A kind of stored document. `migrations[n]` turns version n into version n + 1."""

    name: str
    version: int
    migrations: Mapping[int, Callable[[Json], Json]] = field(default_factory=dict)
    private: bool = False

    def exists(self, path: Path) -> bool:
        return path.exists() or previous_of(path).exists()

    def write(self, path: Path, body: Json) -> None:
        text = _to_json({"format": self.name, "version": self.version, **body})
        write_atomically(path, text.encode() + b"\n", previous=previous_of(path), private=self.private)

    def read(self, path: Path, build: Callable[[Json], T], *, set_aside: bool = True) -> tuple[T, str]:
        """Return what `build` makes of the document, and a warning if the previous copy had to serve.

        `build` signals damage with ValueError, KeyError or TypeError.
        """
        try:
            return self._read_one(path, build), ""
        except FileNotFoundError:
            fault = ""  # A kill between the two renames leaves only the previous copy.
        except _DAMAGE as error:
            fault = _describe(error)
        except OSError as error:
            raise SpinnerError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error
        try:
            value = self._read_one(previous_of(path), build)
        except (OSError, *_DAMAGE) as error:
            raise SpinnerError(
                f"{path} is {f'damaged ({fault})' if fault else 'missing'} and has no good previous copy. "
                "Restore it from a backup, or move it away to start afresh."
            ) from error
        if not fault:
            return value, f"{path.name} was not finished, so its previous copy is in use."
        if set_aside:  # Or the next write would make the damaged file the previous copy.
            with suppress(OSError):
                _replace(path, path.with_name(path.name + ".damaged"))
        return value, f"{path.name} was damaged ({fault}), so its previous copy is in use."

    def _read_one(self, path: Path, build: Callable[[Json], T]) -> T:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"over {MAX_BYTES >> 20} MB")
        body = json.loads(path.read_bytes())
        if not isinstance(body, dict) or body.get("format") != self.name:
            raise ValueError(f"not a {self.name} file")
        if type(version := body["version"]) is not int:
            raise ValueError("its version is not a whole number")
        if version > self.version:
            raise NewerVersionError(
                f"{path} comes from a newer Console Spinner and was left alone. Upgrade to open it."
            )
        for older in range(version, self.version):
            body = self.migrations[older](body)
        return build(body)


_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def _describe(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError | UnicodeDecodeError):
        return "not whole JSON"
    return f"{error} is missing" if isinstance(error, KeyError) else str(error)
