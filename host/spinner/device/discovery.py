"""Which serial ports might be consoles."""

from typing import NamedTuple

from serial.tools import list_ports

_MICROPYTHON_PICO = (0x2E8A, 0x0005)
# Much else uses these too, so they are only listened to.
_MAYBE_ESP32 = {
    (0x303A, 0x4001),  # An ESP32-S3's own USB.
    (0x303A, 0x1001),  # An ESP32-C3's: its serial and JTAG unit.
    (0x10C4, 0xEA60),  # The bridges: CP210x,
    (0x1A86, 0x7523),  # CH340,
    (0x1A86, 0x55D3),  # CH343,
    (0x1A86, 0x55D4),  # CH9102
    (0x0403, 0x6001),  # and FT232R.
}


class Candidate(NamedTuple):
    device: str
    serial_number: str  # A Pico's is its console id. A bridge's says nothing of the board behind it.
    is_pico: bool


def candidates() -> list[Candidate]:
    return [
        Candidate(port.device, (port.serial_number or "").lower(), (port.vid, port.pid) == _MICROPYTHON_PICO)
        for port in list_ports.comports()
        if (port.vid, port.pid) in {_MICROPYTHON_PICO, *_MAYBE_ESP32}
    ]
