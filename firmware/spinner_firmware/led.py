"""The board's LED. A pattern is sixteen steps of 128 ms, lowest bit first."""

from machine import Pin

from spinner_firmware.compat import const

TURNING = const(0xFFFF)
FAULT = const(0x5555)
CONNECTED = const(0x0001)
ALONE = const(0x0005)


class Led:
    def __init__(self, pin: int | str | None) -> None:
        self._pin = None if pin is None else Pin(pin, Pin.OUT)
        self._lit = -1

    def show(self, pattern: int, now_ms: int) -> None:
        lit = pattern >> (now_ms >> 7 & 15) & 1
        if lit != self._lit and self._pin is not None:  # A Pico W's LED is on the radio chip, and slow.
            self._lit = lit
            self._pin.value(lit)
