"""How much memory the firmware holds on an emulated Pico."""

import re

from tests.rig.chip.pico import Pico

_MEASURE = b"""
import gc, sys
from spinner_firmware import app, boards, radio_link, recorder
firmware = app.App(boards.identify(sys.implementation._machine))
firmware.console.recorder = recorder.Recorder(1)
firmware.step()
gc.collect()
print("in use", gc.mem_alloc())
"""


def heap_in_use(pico: Pico) -> int:
    """Bytes, while recording and with the radio's link loaded. This restarts the Pico, and leaves it at its prompt."""
    for key in b"\x03\x01\x04":  # Interrupt, the raw prompt, and a soft reset that skips main.py.
        pico.run(1e5, bytes([key]))
    heard = pico.run(1e5, _MEASURE + b"\x04")
    while b"\x04>" not in heard:
        heard += pico.run(1e5)
    found = re.search(rb"in use (\d+)", heard)
    assert found, heard
    return int(found[1])
