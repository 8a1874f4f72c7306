"""A console with no hardware: the firmware's own code, reading a simulated rotor."""

import math
import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from spinner.device.clock import now
from spinner.device.events import Result, Void
from spinner.device.simulator import STEP_US, Motion, Rotor, Sensor
from spinner.device.spins import last_spin, spin_id
from spinner_firmware.compat import TICKS
from spinner_firmware.console import Console
from spinner_firmware.link import Link, Port
from spinner_firmware.settings import Store

ROTOR = Rotor(brake=1.25e-3)  # A firm pad, so that nobody waits long for a result.
TICK = 0.008  # How often `step` wants calling while the rotor turns.

# Whole turns apart, so that the rest angle is uniform wherever the rotor started.
_FLICK_TURNS = (7, 9)
_SETTLE_SECONDS = 0.25
_READINGS_A_STEP = 64
_LEAD_READINGS = 32
_RATE_READINGS = 256


def clock_ms() -> int:
    return int(now() * 1000) & TICKS


@dataclass
class _Playing:
    readings: Iterator[tuple[int, int]]
    speed: float
    rest_us: float
    started: float | None = None
    t_us: int = 0


class VirtualConsole:
    """`rotor`, `sensor` and `health` may be replaced, to stand for a console that is badly built.

    Its sampling clock runs only while there is something to read, so a seed gives the same spins at any speed.
    """

    def __init__(self, name: str, seed: int | None = None, speed: float = 1.0) -> None:
        self.name = name
        self.speed = speed
        self.rotor = ROTOR
        self.sensor = Sensor()
        self.health: dict[str, object] = {"magnet": "ok", "agc": 64, "magnitude": 2100}
        self.on_spin: Callable[[Result | Void], None] = lambda spin: None
        self.links: list[Link] = []
        self._rng = Random(seed)
        self._angle = self._rng.uniform(0, math.tau)
        self._ticks = 0
        self._steps_us: list[int] = []
        self._motions: deque[_Playing] = deque()
        self._resting: _Playing | None = None
        self.console = Console(
            name,
            secrets.token_hex(4),
            "virtual",
            Store(),
            clock_ms,
            Random(self._rng.random()).randint,
            lambda: dict(self.health),
        )
        self.console.rate = 1_000_000 // STEP_US

    @property
    def turning(self) -> bool:
        return bool(self._motions)

    def motion(self) -> Motion:
        """A start for `play`, from where the rotor will be resting."""
        return Motion(self.rotor, self._angle)

    def honest_flick(self, way: int = 1) -> Motion:
        return self.motion().flick(way * self._rng.uniform(*_FLICK_TURNS))

    def _flick_to(self, face: int) -> Motion:
        rest = (face - 1 + self._rng.uniform(0.1, 0.9)) / 6
        return self.motion().flick(self._rng.randrange(*_FLICK_TURNS) + (rest - self._angle / math.tau) % 1)

    def flick(self, face: int | None = None) -> bool:
        if self.turning:
            return False
        self.play(self._flick_to(face) if face else self.honest_flick())
        return True

    def play(self, motion: Motion, speed: float | None = None) -> None:
        """Queue a motion that ends at rest. Any thread may call this."""
        lead = [self._angle] * _LEAD_READINGS  # The detector must have seen the rotor at rest.
        self._angle = motion.angle
        angles = lead + motion.angles + [motion.angle] * round(_SETTLE_SECONDS * 1e6 / STEP_US)
        readings = self.sensor.readings(angles, Random(self._rng.random()))
        rest_us = len(lead) * STEP_US + motion.rest_seconds * 1e6
        self._motions.append(_Playing(readings, speed or self.speed, rest_us))

    def step(self) -> bool:
        """Take a few of the readings that are due, and serve the links. Returns True if more are due."""
        behind = False
        if self._motions:
            self._resting = None
            behind = self._advance(self._motions[0])
        elif self.console.recorder:
            self._resting = self._resting or self._rest()
            behind = self._advance(self._resting)
        for link in self.links:
            while link.serve(clock_ms()):
                pass
        return behind

    def _tell_spin(self, began: float) -> None:
        console = self.console
        spin = last_spin(self.name, console.detector, began)
        self.on_spin(replace(spin, id=spin_id(self.name, console.boot, console.outbox.next - 1)))

    def _measure_rate(self, step_us: int) -> None:
        self._steps_us.append(step_us)
        if len(self._steps_us) == _RATE_READINGS:
            self.console.rate = round(_RATE_READINGS * 1e6 / sum(self._steps_us))
            self._steps_us.clear()

    def _rest(self) -> _Playing:
        angles = iter(lambda: self._angle, None)
        return _Playing(self.sensor.readings(angles, Random()), self.speed, math.inf)

    def _advance(self, playing: _Playing) -> bool:
        if playing.started is None:
            playing.started = now()
        due_us = (now() - playing.started) * 1e6 * playing.speed
        for _ in range(_READINGS_A_STEP):
            if playing.t_us > due_us:
                return False
            if (reading := next(playing.readings, None)) is None:
                self._motions.popleft()
                return False
            t_us, raw = reading
            self._ticks = (self._ticks + t_us - playing.t_us) & TICKS
            self._measure_rate(t_us - playing.t_us)
            playing.t_us = t_us
            if self.console.sample(self._ticks, raw):
                self._tell_spin(playing.started + _LEAD_READINGS * STEP_US / 1e6 / playing.speed)
                if t_us >= playing.rest_us - _SETTLE_SECONDS * 1e6:
                    self._motions.popleft()  # So whoever hears this result can flick again at once.
                    return False
        return True


class _Buffers(Port):
    def __init__(self) -> None:
        self.incoming: deque[bytes] = deque()
        self.outgoing = bytearray()

    def read(self) -> bytes:
        return b"".join(self.incoming.popleft() for _ in range(len(self.incoming)))

    def write(self, data: bytes | bytearray, start: int) -> int:
        self.outgoing += data[start:]
        return len(data)


class VirtualStream:
    """The cable to a virtual console. The console runs on the thread that reads."""

    def __init__(self, virtual: VirtualConsole) -> None:
        self._virtual = virtual
        self._buffers = _Buffers()
        self._woken = threading.Event()
        virtual.links.append(Link(virtual.console, self._buffers))

    def wake(self) -> None:
        self._woken.set()

    def read(self, timeout: float) -> bytes:
        virtual = self._virtual
        self._woken.clear()
        behind = virtual.step()
        data = bytes(self._buffers.outgoing)
        self._buffers.outgoing.clear()
        if not (data or behind):
            self._woken.wait(TICK if virtual.turning or virtual.console.recorder else timeout)
        return data

    def write(self, data: bytes) -> None:
        self._buffers.incoming.append(data)
        self.wake()
