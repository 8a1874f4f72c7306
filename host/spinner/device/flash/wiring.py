"""A console's pins: which can work, and keeping them in its settings.

Pins are refused before anything is written, so one that would stop the board is never used at its next start.
"""

from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from spinner.errors import SpinnerError
from spinner_firmware.boards import Board, chip_of, identify
from spinner_firmware.settings import FileStore

Pins = dict[str, int]

ROLES = ("sda", "scl", "led")
TRIAL_SECONDS = 5.0
_HIGHEST = 255
_UNNUMBERED_LEDS: dict[object, str] = {None: "no LED", "LED": "its own LED"}
_FLASH, _USB, _SERIAL = "the flash memory", "USB", "the serial port"
# MicroPython lets a program take these, and then the board crashes or falls silent.
_IN_USE: dict[str, dict[str, Collection[int]]] = {
    "ESP32": {_FLASH: range(6, 12), _SERIAL: (1, 3)},
    "ESP32S2": {_FLASH: range(26, 33), _USB: (19, 20)},
    "ESP32S3": {_FLASH: range(26, 33), _USB: (19, 20), _SERIAL: (43, 44)},
    "ESP32C3": {_FLASH: range(12, 18), _USB: (18, 19), _SERIAL: (20, 21)},
    "ESP32C6": {_FLASH: range(24, 31), _USB: (12, 13), _SERIAL: (16, 17)},
}
_PICO_W = {"the radio": (23, 24, 25, 29)}
# The sensor's pull-up on this pin would lower the flash memory's supply at power-on, and the chip not start.
_FLASH_VOLTAGE_PIN = {"ESP32": 12, "ESP32S2": 45, "ESP32S3": 45}


def rewire(
    transport: SerialTransport, machine: str, given: Pins, *, keep: bool
) -> tuple[Board, dict[str, bytes]]:
    """The board as it will be wired, and the settings files that must be sent to make it so."""
    store = _CopiedStore(transport)
    settings = store.load()
    pins = (store.pins if keep else {}) | given
    if not (board := identify(machine, pins)):
        raise SpinnerError(
            f"The firmware has no pins for {machine!r}. "
            "Give the GPIO numbers that the sensor is wired to: spinner flash --sda N --scl N."
        )
    if fault := pins and (fault_in(board, chip_of(machine)) or _refusal(transport, board)):
        way_out = (
            "Choose other pins" if given else "Run spinner flash with other pins, or with --default-pins"
        )
        raise SpinnerError(f"{fault} {way_out}. Nothing was changed.")
    if pins != store.pins:
        store.pins = pins
        try:
            for _ in store.paths:  # Both, or damage to the newer would bring the old pins back.
                store.save(settings)
        except OSError as error:
            raise SpinnerError(f"Cannot store the pins: {error}. Upgrade Console Spinner.") from error
    return board, store.written


def describe(board: Board) -> str:
    led = _UNNUMBERED_LEDS.get(board.led, f"the LED on GPIO {board.led}")
    return f"SDA on GPIO {board.sda}, SCL on GPIO {board.scl} and {led}"


def fault_in(board: Board, chip: str) -> str:
    """Why this wiring cannot work on this chip. Empty if nothing is known against it."""
    pins = _numbered(board)
    in_use = _PICO_W if board.name.endswith("-w") else _IN_USE.get(chip, {})
    for role, pin in pins.items():
        if not 0 <= pin <= _HIGHEST:
            return f"There is no GPIO {pin}."
        if len(sharing := [other for other in pins if pins[other] == pin]) > 1:
            return f"{' and '.join(sharing)} cannot share GPIO {pin}."
        if user := next((user for user, taken in in_use.items() if pin in taken), ""):
            return f"{role} cannot be GPIO {pin}, which this board uses for {user}."
        if role != "LED" and pin == _FLASH_VOLTAGE_PIN.get(chip):
            return f"{role} cannot be GPIO {pin}: a pull-up there can stop the board from starting."
    if chip.startswith("RP2") and (board.sda % 4, board.scl % 4) not in ((0, 1), (2, 3)):
        return (
            f"An {chip} has no I2C bus with SDA on GPIO {board.sda} and SCL on GPIO {board.scl}. "
            "SDA 0, 4, 8... goes with SCL 1, 5, 9..., and SDA 2, 6, 10... with SCL 3, 7, 11..."
        )
    return ""


def _numbered(board: Board) -> Pins:
    return {role.upper(): pin for role in ROLES if isinstance(pin := getattr(board, role), int)}


def _refusal(transport: SerialTransport, board: Board) -> str:
    """Only the board's own image knows which pins it has, and which can drive a line."""
    for role, pin in _numbered(board).items():
        try:
            trial = f"from machine import Pin\nPin({pin}, Pin.OPEN_DRAIN, value=1)"
            traceback = transport.exec_raw(trial, TRIAL_SECONDS)[1].decode(errors="replace")
        except (TransportError, OSError):
            return f"{role} cannot be GPIO {pin}: the board stopped when it was tried, so plug it in again."
        if reason := traceback.strip().rpartition(": ")[2]:
            return f"{role} cannot be GPIO {pin}: MicroPython says {reason!r}."
    return ""


class _CopiedStore(FileStore):
    """A copy of the board's settings files. What is saved is gathered, to be sent with the firmware."""

    def __init__(self, transport: SerialTransport) -> None:
        super().__init__()
        self.written: dict[str, bytes] = {}
        self._copies: dict[str, bytes] = {}
        for path in self.paths:  # Now, since load() would take a fault of the cable for a damaged file.
            with suppress(FileNotFoundError):
                self._copies[path] = bytes(transport.fs_readfile(path))
                if transport.fs_hashfile(path, "sha256") != sha256(self._copies[path]).digest():
                    raise TransportError(f"{path} was damaged on its way")

    def read_file(self, path: str) -> bytes:
        return self._copies.get(path, b"")

    def write_file(self, path: str, data: bytes) -> None:
        self.written[path] = data
