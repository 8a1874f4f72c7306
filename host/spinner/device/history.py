"""Every console's spins, kept for the fairness tests.

One file a console, one JSON object a line, only ever appended to. Each line carries the format's version,
and a torn line costs only itself.
"""

import json
import os
import time
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from spinner.device.clock import wall_time
from spinner.device.events import Result
from spinner.errors import SpinnerError
from spinner.storage import home

VERSION = 1
MAX_BYTES = 32 << 20  # About 500,000 spins. Older ones stay in the file, unread.
_MAX_LINE = 200
_LOCK_SECONDS = 2.0
_SAME_SPIN_SECONDS = 1.0


class Spin(NamedTuple):
    time: float
    face: int
    angle: int


@dataclass
class History:
    """`spins[start:]` were made since the console last changed; `changed` says how it did."""

    spins: list[Spin] = field(default_factory=list)
    start: int = 0
    changed: str = ""
    damaged: int = 0
    newer: int = 0
    cut: bool = False


def record(result: Result) -> None:
    """Keep one result. Raises SpinnerError if the disk refuses it."""
    began = round(wall_time(result.began), 3)
    _append(result.console, {"t": began, "face": result.face, "angle": result.angle, "pid": os.getpid()})


def mark_change(console: str, what: str) -> None:
    """Note that earlier spins no longer describe this console, as after a calibration."""
    _append(console, {"t": round(time.time(), 3), "change": what})


def recent(console: str, count: int) -> list[int]:
    """The faces of the last `count` spins, oldest first."""
    if count <= 0:
        return []
    return [spin.face for spin in load(console, (count + 20) * _MAX_LINE).spins[-count:]]


def consoles() -> list[str]:
    """The consoles that have a history, the one last spun first."""
    files = sorted(filter(os.path.isfile, home().glob("history/spins-*.jsonl")), key=os.path.getmtime)
    return [unquote(file.stem.removeprefix("spins-")) for file in reversed(files)]


def load(console: str, max_bytes: int = MAX_BYTES) -> History:
    path = _path(console)
    try:
        with path.open("rb") as file:
            skipped = file.seek(max(0, file.seek(0, os.SEEK_END) - max_bytes))
            lines = file.read(max_bytes).splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return History()
    except OSError as error:
        raise SpinnerError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error
    history = _parse(lines[1:] if skipped else lines)
    history.cut = bool(skipped)
    return history


def _parse(lines: Iterable[bytes]) -> History:
    history = History()
    # For each angle: when it was last kept, and by whom. A backlog can hold one angle several times.
    kept_at: dict[int, deque[tuple[float, object]]] = defaultdict(lambda: deque(maxlen=4))
    for line in filter(bytes.strip, lines):
        try:
            entry = json.loads(line.decode("utf-8-sig"))
            if entry["v"] > VERSION:
                history.newer += 1
            elif "change" in entry:
                history.start, history.changed = len(history.spins), str(entry["change"])
            else:
                spin, writer = _checked(entry["t"], entry["face"], entry["angle"]), entry["pid"]
                kept = kept_at[spin.angle]
                # Two programs can hear one spin. Counted twice, it would look like dependence.
                if all(by == writer or abs(spin.time - when) > _SAME_SPIN_SECONDS for when, by in kept):
                    history.spins.append(spin)
                    kept.append((spin.time, writer))
        except (ValueError, LookupError, TypeError, RecursionError):
            history.damaged += 1
    return history


def _checked(began: float, face: int, angle: int) -> Spin:
    if not (0 <= began < 1e10 and face in range(1, 7) and angle in range(4096)):
        raise ValueError
    return Spin(began, int(face), int(angle))


def _append(console: str, entry: dict[str, object]) -> None:
    from filelock import FileLock  # Slow to import.

    path = _path(console)
    line = json.dumps({"v": VERSION, **entry}, separators=(",", ":")).encode() + b"\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # On Windows, appending is a seek and then a write, and another program can come between them.
        with (
            FileLock(path.with_name("append.lock"), _LOCK_SECONDS, poll_interval=0.002),
            path.open("ab+") as file,
        ):
            file.seek(max(0, file.tell() - 1))
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" + line if torn else line)
    except OSError as error:
        raise SpinnerError(
            f"Cannot add the spin to {path}: {error.strerror or 'another program holds it'}. "
            "Free some space or check the folder's permissions."
        ) from error


def _path(console: str) -> Path:
    return home() / "history" / f"spins-{quote(console, safe='')[:200]}.jsonl"
