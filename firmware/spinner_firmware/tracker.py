"""Turns raw readings into a clean position and speed, one pair for each block of 16 ms.

Positions are in counts (4096 to a turn) and do not wrap; speeds are in counts a second (652 is 1 rad/s).
Every number stays a small integer, so nothing here allocates under MicroPython.
"""

from array import array

from spinner_firmware.compat import const, micropython, ptr32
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

# What changes with every reading is kept in an array, which machine code reaches far sooner than attributes.
_LAST_US = const(0)  # Of the last good reading.
_ELAPSED_US = const(1)  # From the start of this block to then.
_COUNT = const(2)  # Of this block's readings.
_TIME_SUM = const(3)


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
        self._times = array("i", [0, 0, 0, 0])
        self._middle_us = 0  # Of the last block, counted from the start of this one.
        self._position_sum = 0

    @micropython.viper
    def feed(self, now_us: int, raw: int) -> int:
        """Take one reading, negative if it failed."""
        times = ptr32(self._times)
        step_us = (now_us - times[_LAST_US]) & _TICKS
        if step_us > _GAP_US or not self._started:
            self._restart(now_us, raw)
            return GAP
        if raw < 0 or step_us == 0:  # A clock that stands still would overflow the sums.
            return NOTHING
        angle = int(self.calibrate(raw))
        expected = int(self.speed) * (step_us >> 6) // 15625
        position = int(self.position) + expected
        surprise = ((angle - position + 2048) & 4095) - 2048
        doubtful = _SPIKE + ((expected if expected > 0 else -expected) >> 3)
        if surprise > doubtful or surprise < -doubtful:
            mirrored = self._is_mirrored(now_us, angle, raw)
            if mirrored and self._mirror.lasts():
                self.interrupt()
                return FLIP
            if self._is_spike(step_us, angle) or mirrored:
                return NOTHING
        self.doubting = False
        self.position = position = position + surprise
        self._position_sum = int(self._position_sum) + position
        times[_LAST_US] = now_us & _TICKS
        times[_ELAPSED_US] += step_us
        times[_TIME_SUM] += times[_ELAPSED_US]
        times[_COUNT] += 1
        if times[_ELAPSED_US] < _BLOCK_US:
            return NOTHING
        return int(self._close_block())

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
            self._mirror.rejoin(self._times[_LAST_US], self.position, self.speed)
        return self._mirror.explains(now_us, angle, self.calibrate(-raw & 4095))

    def _is_spike(self, step_us: int, angle: int) -> bool:
        """A surprise is believed once it has lasted, and if a rotor could have got here from the one before."""
        jump = abs(((angle - self._doubted + 2048) & 4095) - 2048)
        believed = self.doubting and step_us >= _DOUBT_US and jump * _US_A_COUNT <= step_us - self._doubted_us
        self.doubting = True
        self._doubted = angle
        self._doubted_us = step_us
        return not believed

    @micropython.native
    def _close_block(self) -> int:
        times = self._times
        fine = self._position_sum * FINE // times[_COUNT]
        middle_us = times[_TIME_SUM] // times[_COUNT]
        had_block = self._has_block
        if had_block:
            self.span_us = middle_us - self._middle_us
            self.speed = (fine - self.fine) * 3906 // (self.span_us >> 4)  # 3906 is 1e6 / FINE / 16.
        self.fine = fine
        self._has_block = True
        self._middle_us = middle_us - times[_ELAPSED_US]
        self._position_sum = times[_ELAPSED_US] = times[_COUNT] = times[_TIME_SUM] = 0
        return BLOCK if had_block else NOTHING

    def _restart(self, now_us: int, raw: int) -> None:
        self._started = raw >= 0
        if self._started:
            self.position = self.calibrate(raw)
        times = self._times
        times[_LAST_US] = now_us & _TICKS
        self._has_block = self.doubting = False
        self.speed = self.span_us = 0
        self._position_sum = times[_ELAPSED_US] = times[_COUNT] = times[_TIME_SUM] = 0
