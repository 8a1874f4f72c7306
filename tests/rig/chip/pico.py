"""An emulated Pico that runs a real image of MicroPython, under a simulated rotor. It runs only when told to."""

import json
import os
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path
from random import Random

from spinner.device.simulator import STEP_US, Motion, Rotor, Sensor
from tests.rig.chip import parts
from tests.rig.hand import flick_to

ID = "e6614103e7452d2f"
MISS_CYCLES = 56  # To fetch a line of the flash cache: 28 clocks of the quad bus, at half the chip's speed.

_CONVERSION_US = 150  # How often an AS5600 measures.


class Pico:
    """`flash` is a file of what the flash holds. Calls of the functions at `sleeps_at` go into the timeline."""

    def __init__(
        self, flash: Path, *, miss_cycles: int = MISS_CYCLES, sleeps_at: Sequence[int] = (), seed: int = 1
    ) -> None:
        self.us = 0.0
        self.sensor = Sensor(nonlinearity=[(4, 1.0), (6, 2.0)])
        self.rotor = Rotor()
        self._angle = 0.0
        self._rng = Random(seed)
        self._ordering = threading.Lock()
        self._node = subprocess.Popen(
            ["node", Path(__file__).with_suffix(".js")],
            env=os.environ | {"NODE_PATH": str(parts.MODULES)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._order("start", str(parts.ROM), str(flash), ID, miss_cycles, list(sleeps_at))
        # Or the angle would jump by the sensor's error as the first motion starts.
        self._order(
            "play", [raw for _, raw in self.sensor.readings([self._angle], Random(0))], _CONVERSION_US
        )

    def __enter__(self) -> "Pico":
        return self

    def __exit__(self, *_: object) -> None:
        self._node.communicate()

    def run(self, us: float, send: bytes = b"", *, opened: bool = True, reading: bool = True) -> bytes:
        """Let time pass, with a host that has the port `opened` or not. Returns what it has read."""
        self.us, heard = self._order("run", us, opened, reading, send.hex())
        return bytes.fromhex(heard)

    def motion(self) -> Motion:
        """A start for `play`, from where the rotor rests."""
        return Motion(self.rotor, self._angle).wait(0.1)

    def flick(self, face: int) -> None:
        self.play(flick_to(self.motion(), face, self._rng))

    def play(self, motion: Motion) -> None:
        """From now on the rotor moves like this."""
        path = [self._angle, *motion.wait(0.3).angles]
        moments = (divmod(us, STEP_US) for us in range(0, len(motion.angles) * STEP_US, _CONVERSION_US))
        angles = (path[step] + (path[step + 1] - path[step]) * us / STEP_US for step, us in moments)
        self._order("play", [raw for _, raw in self.sensor.readings(angles, self._rng)], _CONVERSION_US)
        self._angle = motion.angle

    def wire(self, wired: bool) -> None:
        """Connect the sensor, or pull it off the bus."""
        self._order("wire", wired)

    def timeline(self) -> tuple[list[float], list[tuple[float, float]]]:
        """Since the last call, in microseconds: when the angle was read, and each sleep's start and end."""
        samples, sleeps = self._order("timeline")
        return samples, sleeps

    def save(self, flash: Path) -> None:
        self._order("save", str(flash))

    def _order(self, *order: object):
        with self._ordering:
            print(json.dumps(order), file=self._node.stdin, flush=True)
            return json.loads(self._node.stdout.readline())
