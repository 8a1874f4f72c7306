"""The pieces of the emulated Pico that are not in the project. `.ci/install-chip` puts them in a cache."""

import os
import shutil
import struct
from pathlib import Path

from tests.rig.micropython import UnavailableError

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "console-spinner" / "chip"
MODULES = CACHE / "node_modules"
ROM = CACHE / "bootrom.bin"
OWN_IMAGE = os.environ.get("SPINNER_PICO_IMAGE")

_FLASH = 0x10000000
_UF2_BLOCK = struct.Struct("<12xII12x476s4x")  # Of its fields: the address, the size and the data.


def image() -> bytes:
    """A new Pico's flash, once it has been given MicroPython."""
    path = Path(OWN_IMAGE or CACHE / "pico.bin")
    if not shutil.which("node") or not all(part.exists() for part in (MODULES, ROM, path)):
        raise UnavailableError(f"This needs the emulated Pico, with {path}. Run .ci/install-chip.")
    return flatten(path.read_bytes()) if OWN_IMAGE else path.read_bytes()


def flatten(uf2: bytes) -> bytes:
    flash = bytearray()
    for address, size, data in sorted(_UF2_BLOCK.iter_unpack(uf2)):
        flash += b"\xff" * (address - _FLASH - len(flash)) + data[:size]
    return bytes(flash)


def addresses(*functions: str) -> list[int]:
    """Where these C functions of MicroPython start. Only the image that was built here has symbols."""
    if OWN_IMAGE:
        raise UnavailableError("This needs the image that .ci/install-chip builds. Unset SPINNER_PICO_IMAGE.")
    symbols = map(str.split, (CACHE / "pico.symbols").read_text("utf-8").splitlines())
    found = {fields[-1]: fields[0] for fields in symbols}
    return [int(found[name], 16) for name in functions]
