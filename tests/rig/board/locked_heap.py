"""Runs the firmware's loop with the heap locked, on the raw angles in script.json. Prints one JSON object."""

import json
import time
from array import array

import board_sys  # noqa: F401
import micropython
import usys
from bluetooth import radio
from world import chip, serial

KEY = "00112233445566778899aabbccddeeff"


class Counter:
    """Takes the place of a host that reads everything."""

    written = 0

    def write(self, data):
        self.written += len(data)


with open("script.json") as file:
    script = array("h", json.load(file))
chip.raw = script[0]
serial.sink = usb = Counter()

from spinner_firmware.app import App  # noqa: E402
from spinner_firmware.boards import identify  # noqa: E402
from spinner_firmware.protocol import FrameReader, frame  # noqa: E402
from spinner_firmware.seal import HOST, Seal  # noqa: E402

app = App(identify(usys.modules["sys"].implementation._machine))
console = app.console


def run(samples):
    until = chip.reads + samples
    while chip.reads < until:
        app.step()


def join_radio():
    """Returns the central, which counts the bytes notified to it from then on."""
    heard = []
    central = Counter()
    central.write = lambda data: heard.append(bytes(data))
    console.change_key(KEY)
    run(50)
    radio.connect(central)
    run(50)
    nonce = FrameReader().feed(b"".join(heard))[0].split(" ")[3]
    join = frame(Seal(console.settings.key, nonce, "00", HOST).sign("J 00"))
    for start in range(0, len(join), 20):
        radio.hear(join[start : start + 20])
    run(50)
    radio.central = Counter()
    return radio.central


run(100)
central = join_radio()
chip.play(script)
while not console.detector.spinning:
    app.step()
run(24)  # A heartbeat may have been due.
usb.written = central.written = 0
reads, spins = chip.reads, console.outbox.next
# The whole loop while the rotor turns, then the samples up to the verdict. MemoryError if either allocates.
micropython.heap_lock()
while abs(console.detector.tracker.speed) > 2000:
    app.step()
while console.outbox.next == spins:
    console.sample(time.ticks_us(), app._sensor.read())
    time.sleep_us(2000)
micropython.heap_unlock()
print(json.dumps({"samples": chip.reads - reads, "usb_bytes": usb.written, "ble_bytes": central.written}))
