"""The wire protocol's frames (docs/protocol.md). Both ends use this file, and it does no I/O."""

from array import array

from spinner_firmware.compat import TICKS, const, micropython, ptr8, ptr16

PROTOCOL = const(1)
MAX_FRAME = const(240)

# From the console.
HEARTBEAT = "H"
SPIN = "R"
ANGLE = "A"
READINGS = "D"
YES = "Y"
NO = "N"
CHALLENGE = "X"
# From the host. None is one flipped bit away from Ctrl-C, as "C" and "#" are.
ACK = "K"
READINGS_ACK = "W"
REQUEST = "Q"
JOIN = "J"

EXACTLY = "exactly"  # After an ACK, whose 0 then means a host that has been there from the first spin.

BLE_SERVICE = "c0d50001-6a1e-4f0b-9d36-5b1c7e2a9f44"
BLE_TO_CONSOLE = "c0d50002-6a1e-4f0b-9d36-5b1c7e2a9f44"
BLE_FROM_CONSOLE = "c0d50003-6a1e-4f0b-9d36-5b1c7e2a9f44"
BLE_NAME_PREFIX = "Spinner "
BLE_PIECE = const(20)

# What a sensor gives in place of an angle.
FAILED = const(-1)
NO_MAGNET = const(-2)

READING_BYTES = const(5)
LONGEST_STEP_US = const(0x1FFFF)

_HEX = b"0123456789abcdef"


def _crc_of_byte(byte: int) -> int:
    crc = byte << 8
    for _ in range(8):
        crc = ((crc << 1) ^ 0x1021 if crc & 0x8000 else crc << 1) & 0xFFFF
    return crc


_CRC = array("H", [_crc_of_byte(byte) for byte in range(256)])


@micropython.viper
def _crc_between(buffer: object, start: int, end: int) -> int:
    data, table = ptr8(buffer), ptr16(_CRC)
    crc = 0xFFFF
    for index in range(start, end):
        crc = (crc & 0xFF) << 8 ^ table[crc >> 8 ^ data[index]]
    return crc


def crc16(data: bytes | bytearray) -> int:
    """CRC-16/CCITT-FALSE."""
    return _crc_between(data, 0, len(data))


def body_of(*fields: object) -> str:
    """Too slow for spins and readings: MicroPython compares each new str with every name that it knows."""
    return " ".join([str(field) for field in fields])


def frame(body: str) -> bytes:
    data = body.encode()
    return b"$%s*%04x\r\n" % (data, crc16(data))


def pairs(fields: list[str]) -> dict[str, str]:
    """Read `name=value` fields. Raises ValueError for any other."""
    named = {}
    for field in fields:
        name, value = field.split("=", 1)
        named[name] = value
    return named


class FrameReader:
    """Finds the frames in a byte stream, whatever lies between them. It keeps at most one frame's bytes."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[str]:
        """The bodies of the sound frames that `data` completes."""
        pieces = (self._partial + data).split(b"$")
        self._partial = b""
        bodies = []
        for index in range(1, len(pieces)):
            piece = pieces[index]
            star = piece.find(b"*")
            if 0 <= star <= len(piece) - 5:
                if _is_sound(piece[:star], piece[star + 1 : star + 5]):
                    bodies.append(piece[:star].decode())
            elif index == len(pieces) - 1 and len(piece) < MAX_FRAME:
                self._partial = b"$" + piece
        return bodies


def _is_sound(body: bytes, check: bytes) -> bool:
    return (
        0 < len(body) <= MAX_FRAME - 8
        and min(body) >= 0x20
        and max(body) < 0x7F
        and check == b"%04x" % crc16(body)
    )


class AngleFrame:
    """The live angle's frame, rewritten in place because it is sent while the rotor turns."""

    def __init__(self) -> None:
        self.data = bytearray(frame(ANGLE + " 0000"))

    @micropython.viper
    def set(self, angle: int):  # type: ignore[no-untyped-def]
        data, digits = ptr8(self.data), ptr8(_HEX)
        data[3] = digits[angle // 1000]
        data[4] = digits[angle // 100 % 10]
        data[5] = digits[angle // 10 % 10]
        data[6] = digits[angle % 10]
        crc = int(_crc_between(self.data, 1, 7))
        data[8] = digits[crc >> 12]
        data[9] = digits[crc >> 8 & 15]
        data[10] = digits[crc >> 4 & 15]
        data[11] = digits[crc & 15]


@micropython.viper
def pack_reading(buffer: object, at: int, step_us: int, raw: int) -> int:
    """Five characters of six bits: 17 bits of time since the last reading, then 13 of angle. Returns their end."""
    into = ptr8(buffer)
    value = step_us << 13 | (4096 if raw < 0 else raw)
    into[at] = 48 + (value >> 24)
    into[at + 1] = 48 + (value >> 18 & 63)
    into[at + 2] = 48 + (value >> 12 & 63)
    into[at + 3] = 48 + (value >> 6 & 63)
    into[at + 4] = 48 + (value & 63)
    return at + READING_BYTES


def unpack_readings(ticks_us: int, packed: str) -> list[tuple[int, int]]:
    """The (ticks_us, raw angle) pairs of a batch that starts at `ticks_us`."""
    readings = []
    for at in range(0, len(packed) - READING_BYTES + 1, READING_BYTES):
        value = 0
        for char in packed[at : at + READING_BYTES]:
            value = value << 6 | (ord(char) - 48) & 63
        ticks_us = (ticks_us + (value >> 13)) & TICKS
        readings.append((ticks_us, FAILED if value & 4096 else value & 4095))
    return readings
