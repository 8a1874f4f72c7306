"""A BLE peripheral as a port that never waits."""

import bluetooth

from spinner_firmware.compat import TYPE_CHECKING, const
from spinner_firmware.link import Port
from spinner_firmware.pieces import Pieces
from spinner_firmware.protocol import (
    BLE_FROM_CONSOLE,
    BLE_NAME_PREFIX,
    BLE_PIECE,
    BLE_SERVICE,
    BLE_TO_CONSOLE,
)

if TYPE_CHECKING:
    from typing import Any

_IRQ_CONNECT = const(1)
_IRQ_DISCONNECT = const(2)
_IRQ_WRITE = const(3)
_WRITE_WITHOUT_RESPONSE = const(0x04)
_WRITE = const(0x08)
_NOTIFY = const(0x10)
_AD_FLAGS = const(0x01)
_AD_SERVICE = const(0x07)
_AD_NAME = const(0x09)

_NOBODY = const(-1)
_ADVERTISE_EVERY_US = const(200_000)
_INBOX_BYTES = const(512)
_US_PER_BYTE = const(200)  # About what a good connection carries.
_BURST = const(120)


def _field(kind: int, value: bytes) -> bytes:
    return bytes([len(value) + 1, kind]) + value


class Radio(Port):
    """Any method but `read` and `write` may raise OSError. The stubs have some signatures wrong."""

    def __init__(self, name: str) -> None:
        self.visits = 0  # Rises at each connection and each disconnection.
        self._name = BLE_NAME_PREFIX + name
        self._ble = bluetooth.BLE()
        self._central = _NOBODY
        self._written = False
        self._pieces = Pieces(b"\n" * BLE_PIECE, _US_PER_BYTE, _BURST)

    def connected(self) -> bool:
        return self._central != _NOBODY

    def start(self) -> None:
        ble = self._ble
        ble.active(True)
        ble.irq(self._on_irq)
        ble.config(gap_name=self._name)
        characteristics = (
            (bluetooth.UUID(BLE_FROM_CONSOLE), _NOTIFY),
            (bluetooth.UUID(BLE_TO_CONSOLE), _WRITE | _WRITE_WITHOUT_RESPONSE),
        )
        handles = ble.gatts_register_services(((bluetooth.UUID(BLE_SERVICE), characteristics),))
        self._outgoing, self._incoming = handles[0]
        ble.gatts_set_buffer(self._incoming, _INBOX_BYTES, True)  # Writes pile up until they are read.

    def stop(self) -> None:
        self._central = _NOBODY
        self._written = False
        self.visits += 1
        self._ble.active(False)

    def advertise(self) -> None:
        service = _field(_AD_SERVICE, bytes(bluetooth.UUID(BLE_SERVICE)))  # type: ignore[call-overload]
        self._ble.gap_advertise(
            _ADVERTISE_EVERY_US,
            _field(_AD_FLAGS, b"\x06") + service,  # Discoverable, and no classic Bluetooth.
            resp_data=_field(_AD_NAME, self._name.encode()),
        )

    def hang_up(self) -> None:
        self._ble.gap_disconnect(self._central)  # type: ignore[arg-type]

    def read(self) -> bytes:
        if not self._written:
            return b""
        self._written = False
        return self._ble.gatts_read(self._incoming)

    def write(self, data: bytes | bytearray, start: int) -> int:
        end = self._pieces.cut(data, start, len(data))
        if end == start:
            return start
        try:
            self._ble.gatts_notify(self._central, self._outgoing, self._pieces.piece)  # type: ignore[call-arg, arg-type]
        except OSError:  # Out of buffers, or the central has just gone.
            return start
        return end

    def _on_irq(self, event: int, data: "Any") -> None:
        if event == _IRQ_WRITE:
            self._written = True
        elif event == _IRQ_CONNECT:
            self._central = data[0]
            self.visits += 1
        elif event == _IRQ_DISCONNECT:
            self._central = _NOBODY
            self.visits += 1
