"""The latest spins, and which of them each link still owes its host."""

from array import array

from spinner_firmware.compat import TICKS, const
from spinner_firmware.detector import GAP, MIRRORED, SENSOR, STOPPED, WEAK, Detector, face_of
from spinner_firmware.window import Window

CAPACITY = const(256)
_VOIDS = ("", WEAK, STOPPED, GAP, SENSOR, MIRRORED)


class Outbox(Window):
    """Its own window is of the spins that no host has acknowledged, which are what a newcomer gets."""

    def __init__(self) -> None:
        super().__init__(CAPACITY)
        self._began_ms = array("i", bytes(4 * CAPACITY))
        self._coast_ms = array("i", bytes(4 * CAPACITY))
        self._angle = array("H", bytes(2 * CAPACITY))
        self._turns = array("H", bytes(2 * CAPACITY))
        self._void = bytearray(CAPACITY)

    def add(self, spin: Detector, began_ms: int) -> None:
        slot = self.next % CAPACITY
        self._began_ms[slot] = began_ms
        self._coast_ms[slot] = spin.coast_ms & TICKS
        self._angle[slot] = spin.angle
        self._turns[slot] = min(spin.turns, 0xFFFF)
        self._void[slot] = _VOIDS.index(spin.void)
        self.push()

    def fields(self, seq: int, now_ms: int) -> str:
        slot = seq % CAPACITY
        age = (now_ms - self._began_ms[slot]) & TICKS
        angle = self._angle[slot]
        verdict = _VOIDS[self._void[slot]] or face_of(angle)
        return "%d %s %d %d %d" % (age, verdict, angle, self._turns[slot], self._coast_ms[slot])
