"""The sampling loop. It is synchronous because asyncio on an ESP32 wakes only every 10 ms."""

import gc
import os
import random
import sys
from time import sleep_ms, sleep_us

import machine

from spinner_firmware import led
from spinner_firmware.as5600 import AS5600
from spinner_firmware.boards import Board, identify
from spinner_firmware.compat import TYPE_CHECKING, const, micropython
from spinner_firmware.console import SENSOR_OK, Console
from spinner_firmware.link import Link
from spinner_firmware.seal import to_hex
from spinner_firmware.settings import FileStore
from spinner_firmware.usb import Usb

if TYPE_CHECKING:  # The stubs make ticks opaque. On these boards they are integers that wrap at 2**30.

    def ticks_us() -> int: ...
    def ticks_ms() -> int: ...
    def ticks_add(ticks: int, delta: int) -> int: ...
    def ticks_diff(later: int, earlier: int) -> int: ...

else:
    from time import ticks_add, ticks_diff, ticks_ms, ticks_us

_PERIOD_US = const(2000)
_CATCH_UP_US = const(4000)  # Any later, and a burst of samples to catch up would tell us nothing.
_IDLE_PERIOD_MS = const(20)  # The hardest flick turns less than half a turn in this time.
_SERVE_EVERY = const(8)  # Samples. An ESP32's input buffer takes 22 ms to fill.
_ROUND = const(32)  # Samples from one round of chores to the next.
_IDLE_AFTER = const(469)  # Rounds at rest: 30 s.
_RATE_ROUNDS = const(16)


class App:
    def __init__(self, board: Board) -> None:
        self._sensor = AS5600(board)
        self._led = led.Led(board.led)
        self.console = Console(
            to_hex(machine.unique_id()),
            to_hex(os.urandom(4)),
            board.name,
            FileStore(),
            ticks_ms,
            random.randint,
            self._sensor.health,
        )
        self._links = [Link(self.console, Usb())]
        if board.radio:
            self._add_radio()
        self._sample = self.console.sample  # Binding a method allocates, and finding one is slow.
        self._read = self._sensor.read
        self._sending = False
        self._idle = False
        self._rounds_at_rest = 0
        self._rate_rounds = 0
        self._due_us = self._rate_from_us = ticks_us()

    def step(self) -> None:
        """Take a round of samples, or one if the console is idle, and then do the chores."""
        self._take_samples(1 if self._idle else _ROUND)
        self._chores()
        if self._idle and not self._sending and not self.console.detector.tracker.doubting:
            sleep_ms(_IDLE_PERIOD_MS)

    @micropython.viper
    def _take_samples(self, count: int):  # type: ignore[no-untyped-def]
        sample, read = self._sample, self._read
        due_us = int(self._due_us)
        for turn in range(count):
            due_us = int(ticks_add(due_us, _PERIOD_US))
            wait_us = int(ticks_diff(due_us, ticks_us()))
            if wait_us > 0:
                sleep_us(wait_us)
            elif wait_us < -_CATCH_UP_US:
                due_us = int(ticks_us())
            if sample(ticks_us(), read()) or self._sending or turn % _SERVE_EVERY == 0:
                self._serve(ticks_ms())
        self._due_us = due_us

    @micropython.native
    def _serve(self, now_ms: int) -> None:
        self._sending = False
        for link in self._links:
            if link.serve(now_ms):
                self._sending = True

    def _chores(self) -> None:
        console = self.console
        self._led.show(self._pattern(), ticks_ms())
        if console.detector.moving or console.recorder is not None:
            self._rounds_at_rest = 0
        elif not self._idle:
            self._rounds_at_rest += 1
        if self._idle != (self._rounds_at_rest >= _IDLE_AFTER):
            self._idle = not self._idle
            self._sensor.doze(self._idle)
            self._rate_rounds = 0
            self._rate_from_us = ticks_us()
        elif not self._idle:
            self._measure_rate()

    def _pattern(self) -> int:
        if self.console.detector.moving:
            return led.TURNING
        if self.console.sensor != SENSOR_OK:
            return led.FAULT
        for link in self._links:
            if link.has_host():
                return led.CONNECTED
        return led.ALONE

    def _measure_rate(self) -> None:
        self._rate_rounds += 1
        if self._rate_rounds == _RATE_ROUNDS:
            now_us = ticks_us()
            elapsed_us = ticks_diff(now_us, self._rate_from_us)
            self.console.rate = (_RATE_ROUNDS * _ROUND * 1_000_000 + elapsed_us // 2) // elapsed_us
            self._rate_rounds = 0
            self._rate_from_us = now_us

    def _add_radio(self) -> None:
        try:
            from spinner_firmware.radio import Radio
            from spinner_firmware.radio_link import RadioLink
        except ImportError:  # This image of MicroPython was built without Bluetooth.
            return
        self._links.append(RadioLink(self.console, Radio(self.console.name)))


def _stored_pins() -> dict[str, int]:
    store = FileStore()
    store.load()
    return store.pins


def run() -> None:
    """Runs until Ctrl-C. There is no watchdog, which would reset the board in the middle of flashing."""
    name = sys.implementation._machine
    board = identify(name, _stored_pins())
    if board is None:
        print("Console Spinner does not know the pins of %r. Run spinner flash --sda N --scl N." % name)
        return
    try:
        step = App(board).step
        gc.threshold(-1)  # main.py set one for the time of compiling.
        while True:
            step()
    except Exception as error:  # noqa: BLE001  A console on a battery has nobody to restart it.
        sys.print_exception(error)
        sleep_ms(2000)  # Time for Ctrl-C, if it fails at every start.
        machine.reset()
