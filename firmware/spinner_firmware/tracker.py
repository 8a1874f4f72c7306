"""Turns raw readings into a clean position and speed, one pair for each block of 16 ms.

Positions are in counts (4096 to a turn) and do not wrap; speeds are in counts a second (652 is 1 rad/s).
Every number stays a small integer, so nothing here allocates under MicroPython.
"""

from spinner_firmware.compat import const
from spinner_firmware.mirror import Mirror

NOTHING = const(0)
BLOCK = const(1)  # `fine`, `speed` and `span_us` are new.
GAP = const(2)  # Too long without a good reading to know what the rotor did.
FLIP = const(3)  # The angle has jumped to its mirror image, and stayed there.

FINE = const(16)  # A block's mean resolves parts of a count, so `fine` is in sixteenths.

_TICKS = const(0x3FFFFFFF)
_BLOCK_US = const(15_000)  # The eighth sample passes this even if it is a little early.
_GAP_US = const(100_000)
_SPIKE = const(16)  # A reading this far from its prediction, plus an eighth of the step, is doubted.
_DOUBT_US = const(7_000)
_US_A_COUNT = const(6)  # 250 rad/s, which no flick reaches.


def _uncalibrated(raw: int) -> int:
    return raw


class Tracker:
    def __init__(self) -> None:
        self.calibrate = _uncalibrated
        self.position = 0  # Of the last good reading.
        self.fine = 0  # The last block's mean position.
        self.speed = 0  # Between the last two blocks.
        self.span_us = 0  # Between their middles.
        self.doubting = False
        self._mirror = Mirror()
        self._doubted = 0
        self._doubted_us = 0
        self._started = False
        self._has_block = False
        self._last_us = 0
        self._elapsed_us = 0
        self._middle_us = 0  # Of the last block, counted from the start of this one.
        self._count = 0
        self._position_sum = 0
        self._time_sum = 0

    def feed(self, now_us: int, raw: int) -> int:
        """Take one reading, negative if it failed."""
        step_us = (now_us - self._last_us) & _TICKS
        if step_us > _GAP_US or not self._started:
            self._restart(now_us, raw)
            return GAP
        if raw < 0:
            return NOTHING
        angle = self.calibrate(raw)
        expected = self.speed * (step_us >> 6) // 15625
        position = self.position + expected
        surprise = ((angle - position + 2048) & 4095) - 2048
        if not -_SPIKE <= surprise <= _SPIKE and abs(surprise) > _SPIKE + (abs(expected) >> 3):
            mirrored = self._is_mirrored(now_us, angle, raw)
            if mirrored and self._mirror.lasts():
                self.interrupt()
                return FLIP
            if self._is_spike(step_us, angle) or mirrored:
                return NOTHING
        self.doubting = False
        self._last_us = now_us
        self.position = position = position + surprise
        self._elapsed_us = elapsed_us = self._elapsed_us + step_us
        self._position_sum += position
        self._time_sum += elapsed_us
        self._count += 1
        return NOTHING if elapsed_us < _BLOCK_US else self._close_block()

    def interrupt(self) -> None:
        """Take the next reading as if it came after a gap."""
        self._started = False

    def forget_turns(self) -> None:
        """Drop whole turns from the position, between blocks, so that it never outgrows a small integer."""
        turns = self.position & ~4095
        self.position -= turns
        self.fine -= turns * FINE

    def _is_mirrored(self, now_us: int, angle: int, raw: int) -> bool:
        if not self.span_us:  # There is no track yet.
            return False
        if not self.doubting:
            self._mirror.rejoin(self._last_us, self.position, self.speed)
        return self._mirror.explains(now_us, angle, self.calibrate(-raw & 4095))

    def _is_spike(self, step_us: int, angle: int) -> bool:
        """A surprise is believed once it has lasted, and if a rotor could have got here from the one before."""
        jump = abs(((angle - self._doubted + 2048) & 4095) - 2048)
        believed = self.doubting and step_us >= _DOUBT_US and jump * _US_A_COUNT <= step_us - self._doubted_us
        self.doubting = True
        self._doubted = angle
        self._doubted_us = step_us
        return not believed

    def _close_block(self) -> int:
        fine = self._position_sum * FINE // self._count
        middle_us = self._time_sum // self._count
        had_block = self._has_block
        if had_block:
            self.span_us = middle_us - self._middle_us
            self.speed = (fine - self.fine) * 3906 // (self.span_us >> 4)  # 3906 is 1e6 / FINE / 16.
        self.fine = fine
        self._has_block = True
        self._middle_us = middle_us - self._elapsed_us
        self._elapsed_us = self._count = self._position_sum = self._time_sum = 0
        return BLOCK if had_block else NOTHING

    def _restart(self, now_us: int, raw: int) -> None:
        self._started = raw >= 0
        if self._started:
            self.position = self.calibrate(raw)
        self._last_us = now_us
        self._has_block = self.doubting = False
        self.speed = self.span_us = self._elapsed_us = self._count = self._position_sum = self._time_sum = 0
