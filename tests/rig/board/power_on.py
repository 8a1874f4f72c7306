"""Connects the stand-ins to the test's process, then runs main.py as a board does. Start it with `-i`."""

import json
import os
import struct

import board_sys  # noqa: F401
import uselect
import usocket
import usys
import utime
import world
from bluetooth import radio
from world import chip, clock, serial

_SEQPACKET = 5
_LOOK_EVERY_US = 8000
_INPUT_BUFFER = 260


def _readable(stream):
    poller = uselect.poll()
    poller.register(stream, uselect.POLLIN)
    return poller


class Outside:
    """Milliseconds are the wall's, so that ages and timeouts stay true while a spin is fast-forwarded."""

    def __init__(self):
        self.skipped_ms = 0
        self._start_ms = utime.ticks_ms() - (world.TICKS - 1500)
        self._speed = int(os.getenv("RIG_SPEED"))
        self._looked_us = clock.us
        self._due_us = utime.ticks_us()
        self._orders = open(int(os.getenv("RIG_ORDERS")), "rb")  # noqa: SIM115
        self._answers = open(int(os.getenv("RIG_ANSWERS")), "wb")  # noqa: SIM115
        self._air = usocket.socket(usocket.AF_UNIX, _SEQPACKET)
        self._air.bind(struct.pack("H108s", usocket.AF_UNIX, os.getenv("RIG_AIR").encode()))
        self._air.listen(4)
        self._has_order = _readable(self._orders)
        self._has_caller = _readable(self._air)
        self._has_input = _readable(usys.stdin)

    def ms(self):
        return utime.ticks_ms() - self._start_ms + self.skipped_ms

    def slept(self):
        owed_us = clock.us - self._looked_us
        if owed_us < _LOOK_EVERY_US:
            return
        now = utime.ticks_us()
        self._due_us = max(self._due_us + owed_us // (self._speed if chip.playing() else 1), now)
        self._looked_us = clock.us
        if self._due_us - now > 2000:
            utime.sleep_us(self._due_us - now)
        self._obey()
        self._listen_to_the_air()
        self._read_usb()

    def _obey(self):
        while self._has_order.poll(0):
            header = self._orders.read(8)
            if not header:
                usys.exit()
            code, arguments = json.loads(self._orders.read(int(header)))
            names = {"chip": chip, "serial": serial, "radio": radio, "world": world, "outside": self}
            names.update(arguments)
            exec(code, names)
            self._answers.write(json.dumps(names.get("answer")).encode() + b"\n")

    def _listen_to_the_air(self):
        while radio.central is not None and _readable(radio.central).poll(0):
            try:
                packet = radio.central.recv(256)
            except OSError:
                packet = b""
            if packet:
                radio.hear(packet)
            else:
                radio.disconnect()
        if self._has_caller.poll(0):
            central = self._air.accept()[0]
            central.setblocking(False)
            radio.connect(central)

    def _read_usb(self):
        while len(serial.received) < _INPUT_BUFFER and self._has_input.poll(0):
            byte = usys.stdin.buffer.read(1)
            if byte == b"\x03":
                raise KeyboardInterrupt
            serial.received.extend(byte)


def _run_main():
    try:
        with open("main.py") as file:
            source = file.read()
    except OSError:
        return
    exec(source, {"__name__": "__main__"})


usys.path.insert(0, "")
serial.sink = usys.stdout.buffer
clock.outside = Outside()
if not os.getenv("RIG_SKIP_MAIN"):
    try:
        _run_main()
    except KeyboardInterrupt as error:
        usys.print_exception(error)
