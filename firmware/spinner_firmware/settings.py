"""A console's settings: their ranges, the calibration that they define, and their two files."""

import json
from array import array
from binascii import unhexlify

from spinner_firmware.compat import const, micropython, ptr16
from spinner_firmware.detector import TURNS_MAX, TURNS_MIN
from spinner_firmware.protocol import crc16
from spinner_firmware.seal import KEY_BYTES

CURVE_POINTS = const(32)
CURVE_LIMIT = const(99)
NO_KEY = "none"
DEFAULTS = {
    "zero": "0",
    "reverse": "0",
    "turns_min": str(TURNS_MIN),
    "turns_max": str(TURNS_MAX),
    "curve": ",".join(["0"] * CURVE_POINTS),
}

_FILE_VERSION = const(2)  # Version 1 has no pins.


class Settings:
    """Checked settings, made from their text on the wire. Raises ValueError for any that is not valid."""

    def __init__(self, values: dict[str, str], key: str = NO_KEY) -> None:
        text = dict(DEFAULTS)
        text.update(values)
        if len(text) != len(DEFAULTS):
            raise ValueError("unknown setting")
        self._zero = _number(text["zero"], 0, 4095)
        self._sign = -1 if _number(text["reverse"], 0, 1) else 1
        self.turns_min = _number(text["turns_min"], 10, 500)
        self.turns_max = _number(text["turns_max"], self.turns_min, 500)
        curve = [_number(point, -CURVE_LIMIT, CURVE_LIMIT) for point in text["curve"].split(",")]
        self.key = b"" if key == NO_KEY else unhexlify(key)
        if len(curve) != CURVE_POINTS or (key != NO_KEY and len(self.key) != KEY_BYTES):
            raise ValueError("wrong length")
        self._offsets = array("h", [self._zero + _error_at(curve, 16 * step + 8) for step in range(256)])
        self.key_text = key
        self.values = {
            "zero": str(self._zero),
            "reverse": "1" if self._sign < 0 else "0",
            "turns_min": str(self.turns_min),
            "turns_max": str(self.turns_max),
            "curve": ",".join([str(point) for point in curve]),
        }

    @micropython.viper
    def calibrate(self, raw: int) -> int:
        return (raw - int(ptr16(self._offsets)[raw >> 4])) * int(self._sign) & 4095


def _number(text: str, low: int, high: int) -> int:
    number = int(text)
    if not low <= number <= high:
        raise ValueError("out of range")
    return number


def _error_at(curve: list[int], raw: int) -> int:
    point, part = divmod(raw, 4096 // CURVE_POINTS)
    return (curve[point] * (128 - part) + curve[(point + 1) % CURVE_POINTS] * part + 64) // 128


class Store:
    """Keeps nothing, as the virtual console needs."""

    def load(self) -> Settings:
        return Settings({})

    def save(self, settings: Settings) -> None:
        """Raises OSError if the settings could not be kept."""


class FileStore(Store):
    """Two files written in turn, each a CRC and then JSON, so a power cut spoils at most the newer.

    They also hold `pins`, the wiring that differs from the board's own. Only flashing changes it.
    """

    def __init__(self, prefix: str = "spinner-settings") -> None:
        self.pins: dict[str, int] = {}
        self.paths = (prefix + "-0.txt", prefix + "-1.txt")
        self._generation = 0
        self._from_newer_firmware = False

    def load(self) -> Settings:
        settings = Settings({})
        for path in self.paths:
            try:
                generation, found, pins = self._read(path)
            except (OSError, ValueError, KeyError, TypeError):
                continue
            if generation > self._generation:
                self._generation, settings, self.pins = generation, found, pins
        return settings

    def save(self, settings: Settings) -> None:
        if self._from_newer_firmware:
            raise OSError("the settings come from a newer firmware")
        generation = self._generation + 1
        body = {
            "version": _FILE_VERSION if self.pins else 1,  # So an older firmware can still be put back.
            "generation": generation,
            "settings": settings.values,
            "key": settings.key_text,
        }
        if self.pins:
            body["pins"] = self.pins
        data = json.dumps(body).encode()
        self.write_file(self.paths[generation % 2], ("%04x " % crc16(data)).encode() + data)
        self._generation = generation

    def read_file(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return bytes(file.read(1024))

    def write_file(self, path: str, data: bytes) -> None:
        with open(path, "wb") as file:
            file.write(data)

    def _read(self, path: str) -> tuple[int, Settings, dict[str, int]]:
        check, data = self.read_file(path).split(b" ", 1)
        if int(check.decode(), 16) != crc16(data):
            raise ValueError("damaged")
        body = json.loads(data)
        if body["version"] > _FILE_VERSION:
            self._from_newer_firmware = True
            raise ValueError("newer")
        return body["generation"], Settings(body["settings"], body["key"]), body.get("pins", {})
