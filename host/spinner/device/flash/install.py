"""Copying the firmware to a board, so that an interruption at any point can be made good by repeating it.

Each file is uploaded under a spare name and checked, and all are renamed only at the end. So a console keeps
its working firmware for nearly the whole time, and a second run sends only what is missing.
"""

import errno
import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from itertools import count
from typing import Protocol

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from spinner.device.clock import now
from spinner.device.flash.board import identify, raw_repl, run_main
from spinner.device.flash.machine_code import takes_machine_code, unmarked
from spinner.device.flash.wiring import Pins, rewire
from spinner.errors import SpinnerError
from spinner_firmware.boards import Board
from spinner_firmware.protocol import HEARTBEAT, FrameReader

PACKAGE = "spinner_firmware"
MAIN = "main.py"
START_SECONDS = 20.0  # A board compiles the firmware at every start.
_OUR_MARK = b"Console Spinner"
_SPARE = ".new"
_CHUNK = 1024


@dataclass(frozen=True)
class Identity:
    board: Board
    micropython: str


class Observer(Protocol):
    def found(self, identity: Identity) -> None: ...

    def may_replace_main(self, backup: str) -> bool: ...

    def progress(self, sent: int, total: int) -> None: ...


@dataclass(frozen=True)
class Flashed:
    identity: Identity
    console: str
    changed: list[str]
    backup: str


def firmware_files(*, machine_code: bool = False) -> dict[str, bytes]:
    """What belongs on the board, by its path there. main.py is last, so it never starts half a firmware."""
    sources = {each.name: each.read_bytes() for each in files(PACKAGE).iterdir() if each.name.endswith(".py")}
    if not machine_code:
        sources = {name: unmarked(source) for name, source in sources.items()}
    main = sources.pop("board_main.py")
    return {f"{PACKAGE}/{name}": sources[name] for name in sorted(sources)} | {MAIN: main}


def flash(port: str, observer: Observer, pins: Pins | None = None, *, keep_pins: bool = True) -> Flashed:
    """`pins` are laid over those that the console has stored, or without `keep_pins` over its board's own."""
    try:
        with raw_repl(port) as board:
            machine, micropython = identify(board)
            wired, settings = rewire(board, machine, pins or {}, keep=keep_pins)
            identity = Identity(wired, micropython)
            observer.found(identity)
            wanted = firmware_files(machine_code=takes_machine_code(board))
            backup = _backup_name(board, wanted[MAIN])
            if backup and not observer.may_replace_main(backup):
                raise SpinnerError(
                    "The board has a main.py of its own, so nothing was changed. "
                    f"To keep it as {backup} and go on, run spinner flash --yes."
                )
            changed = {path: data for path, data in wanted.items() if not _holds(board, path, data)}
            _upload(board, changed | settings, observer.progress)
            _switch(board, [*changed, *settings], backup)
            _tidy(board, wanted)
            return Flashed(identity, _start(board), list(changed), backup)
    except (TransportError, OSError, SyntaxError, ValueError, struct.error) as error:
        raise SpinnerError(
            "The board stopped answering part-way. Check the cable and run spinner flash again: "
            "it carries on where it stopped, and the calibration is safe."
        ) from error


def _backup_name(board: SerialTransport, ours: bytes) -> str:
    """Where someone else's main.py, or an edited copy of ours, would be kept. Empty if there is none."""
    if not board.fs_exists(MAIN):
        return ""
    lines = bytes(board.fs_readfile(MAIN, _CHUNK)).strip().splitlines()
    if not lines or (_OUR_MARK in lines[0] and set(lines[1:]) <= set(ours.splitlines())):
        return ""
    names = (f"main_before_spinner{number if number > 1 else ''}.py" for number in count(1))
    return next(name for name in names if not board.fs_exists(name))


def _holds(board: SerialTransport, path: str, data: bytes) -> bool:
    try:
        size = board.fs_stat(path).st_size
    except FileNotFoundError:
        return False
    return bool(size == len(data) and board.fs_hashfile(path, "sha256") == sha256(data).digest())


def _upload(board: SerialTransport, changed: dict[str, bytes], progress: Callable[[int, int], None]) -> None:
    total, sent = sum(map(len, changed.values())), 0
    try:
        with suppress(FileExistsError):
            board.fs_mkdir(PACKAGE)
        for path, data in changed.items():
            _send(board, path + _SPARE, data, lambda part, _, sent=sent: progress(sent + part, total))
            sent += len(data)
            progress(sent, total)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        for path in changed:
            with suppress(OSError):
                board.fs_rmfile(path + _SPARE)
        raise SpinnerError(
            f"The board is full, and the firmware needs {total // 1024 + 1} KB. "
            "Delete something (mpremote ls, then mpremote rm FILE) and run spinner flash again."
        ) from error


def _send(board: SerialTransport, path: str, data: bytes, progress: Callable[..., None]) -> None:
    if _holds(board, path, data):
        return
    for _ in range(2):
        board.fs_writefile(path, data, _CHUNK, progress)
        if _holds(board, path, data):
            return
    raise SpinnerError(
        f"{path} was damaged on its way, twice. Try another cable and run spinner flash again."
    )


def _switch(board: SerialTransport, paths: list[str], backup: str) -> None:
    """One command, so that it finishes even if the host goes away."""
    moves = [(MAIN, backup)] * bool(backup) + [(path + _SPARE, path) for path in paths]
    board.exec(f"import os\nfor old, new in {moves!r}: os.rename(old, new)")


def _tidy(board: SerialTransport, wanted: dict[str, bytes]) -> None:
    """Remove the modules of other versions. The settings are outside the package."""
    for entry in board.fs_listdir(PACKAGE):
        path = f"{PACKAGE}/{entry.name}"
        if path.endswith((".py", ".mpy", _SPARE)) and path not in wanted:
            board.fs_rmfile(path)


def _start(board: SerialTransport) -> str:
    """Restart the board, and return the console's id from its first heartbeat."""
    run_main(board)
    reader, heard = FrameReader(), b""
    deadline = now() + START_SECONDS
    while now() < deadline:
        data = board.serial.read(max(1, board.serial.in_waiting))
        for kind, *fields in map(str.split, filter(str.strip, reader.feed(data))):
            if kind == HEARTBEAT and len(fields) > 1:
                return fields[1]
        heard = (heard + data)[-4096:]
        if fault := _fault_in(heard.decode(errors="replace")):
            raise SpinnerError(
                f"The firmware is installed but stopped with {fault!r}. Check the board's boot.py, "
                "install the newest MicroPython, and run spinner flash again."
            )
    raise SpinnerError("The firmware is installed but has not started. Plug the board in again to start it.")


def _fault_in(output: str) -> str:
    """The last line of a traceback that has been printed whole."""
    lines = output.partition("Traceback")[2].splitlines(keepends=True)[1:]
    return next((line.strip() for line in lines if line.endswith("\n") and not line[0].isspace()), "")
