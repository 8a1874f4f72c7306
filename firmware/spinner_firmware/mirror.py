"""Knows a floating DIR pin by its mark: the sensor starts to count the other way round, in an instant.

The readings then jump off the rotor's track, and their mirror images go on along it. Units are the tracker's.
"""

from spinner_firmware.compat import TICKS, const

_LASTING = const(8)  # Readings.
_PROMPT_US = const(3000)
_JUMP = const(28)  # More than the hardest push bends the track from one prompt reading to the next.
_LONGEST_STRIDE = const(340)  # 250 rad/s, which no flick reaches.
_CLEARLY = const(4)  # Times closer to the track than the reading, its image must be at the jump.
_FIT = const(18)
_FIT_AFTER_PAUSE = const(8)


def _between(start: int, end: int) -> int:
    return ((end - start + 2048) & 4095) - 2048


class Mirror:
    """Sees only the readings that surprise the tracker, and keeps a track of its own that can follow a push."""

    def __init__(self) -> None:
        self._start(0, 0, 0)

    def rejoin(self, at_us: int, angle: int, speed: int) -> None:
        """Take up the tracker's last good reading. One such is let by where a jump's two tracks cross."""
        if (at_us - self._at_us) & TICKS > (_PROMPT_US if self._fitted > 1 else 0):
            self._start(at_us, angle, speed)

    def _start(self, at_us: int, angle: int, speed: int) -> None:
        self._at_us = at_us
        self._angle = angle
        self._stride = (speed + 244) // 488  # Counts in 2,048 microseconds.
        self._fitted = 0
        self._prompt = True
        self._steady = True  # The last reading was on the track, so that was no spike.

    def lasts(self) -> bool:
        return self._fitted >= _LASTING

    def explains(self, now_us: int, angle: int, image: int) -> bool:
        """Whether this reading belongs to a jump to the mirror. `image` is its mirror image."""
        step_us = (now_us - self._at_us) & TICKS
        travel = self._stride * step_us >> 11
        expected = self._angle + travel
        jump, misfit = abs(_between(expected, angle)), abs(_between(expected, image))
        jumped = self._fitted > 0
        if not jumped:
            self._prompt = step_us < _PROMPT_US
            # In a pause, a hand has time to knock the rotor or to turn it back.
            least = _JUMP if self._prompt else _JUMP + (step_us >> 9) + 3 * abs(travel)
            jumped = self._steady and jump >= least and jump >= _CLEARLY * misfit
        if jumped and misfit <= (_FIT if self._prompt else _FIT_AFTER_PAUSE) + (abs(travel) >> 3):
            self._fitted += 1
            if self._prompt:
                self._follow(now_us, image)
        elif self._fitted > 2:  # Perhaps a spike.
            self._fitted -= 2
        else:
            self._fitted = 0
            # After a spike of half a turn, the next reading lies just where that stride would lead.
            self._steady = jump < _JUMP and abs(self._stride) < _LONGEST_STRIDE
            self._follow(now_us, angle)
        return self._fitted > 0

    def _follow(self, now_us: int, angle: int) -> None:
        self._stride = (_between(self._angle, angle) << 11) // max((now_us - self._at_us) & TICKS, 512)
        self._angle = angle
        self._at_us = now_us
