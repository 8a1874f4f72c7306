"""Real MicroPython (the unix port), fetched once from conda-forge into .cache/."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NoReturn

import pytest

ROOT = Path(__file__).resolve().parents[2]
FIRMWARE = ROOT / "firmware" / "spinner_firmware"
STAND_INS = Path(__file__).with_name("board")
VERSION = "1.29"

_CACHE = ROOT / ".cache"
# In a process of its own, which leaves at once: rattler's threads can crash an interpreter as it exits.
_FETCH = """
import asyncio, os, sys
from rattler import VirtualPackage, install, solve

async def fetch():
    records = await solve(["conda-forge"], [sys.argv[1]], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=sys.argv[2], show_progress=False)

asyncio.run(fetch())
os._exit(0)
"""


class UnavailableError(Exception):
    pass


def fetch(package: str = "micropython", version: str = VERSION, name: str = "micropython") -> Path:
    """The path of a package's program. Safe to call from several processes at once."""
    if sys.platform == "win32":
        raise UnavailableError(f"{name} has no Windows build.")
    import fcntl

    prefix = _CACHE / f"{package}-{version}"
    _CACHE.mkdir(exist_ok=True)
    with open(_CACHE / f"{package}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "complete").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            command = [sys.executable, "-c", _FETCH, f"{package} {version}.*", str(prefix)]
            try:
                subprocess.run(command, check=True, capture_output=True, text=True, timeout=240)
            except subprocess.SubprocessError as error:
                cause = str(getattr(error, "stderr", "") or error).strip()[-300:]
                raise UnavailableError(f"Cannot fetch {package} from conda-forge: {cause}") from error
            (prefix / "complete").touch()
    return prefix / "bin" / name


@cache
def _fetched(package: str, version: str, name: str) -> Path | UnavailableError:
    try:
        return fetch(package, version, name)
    except UnavailableError as error:
        return error


def skip_for(error: UnavailableError) -> NoReturn:
    """A test that lacks something is skipped, except in CI, where it fails."""
    if os.environ.get("CI"):
        raise error
    pytest.skip(str(error))


def program(package: str, version: str, name: str) -> Path:
    found = _fetched(package, version, name)
    return found if isinstance(found, Path) else skip_for(found)


def micropython() -> Path:
    return program("micropython", VERSION, "micropython")


def environment(*folders: Path, **variables: str) -> dict[str, str]:
    """Imports come from the working folder, then `folders`, then the stand-ins."""
    return {"MICROPYPATH": ":".join(["", *map(str, folders), str(STAND_INS)]), **variables}
