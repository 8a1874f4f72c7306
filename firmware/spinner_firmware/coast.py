"""Tells a free coast from a hand: friction only ever slows the rotor, and never much harder than before.

Two envelopes follow the speed down. The ceiling sinks far more slowly than friction has slowed the rotor, and
rising above it is a push. The floor sinks half as fast again as friction, and falling through it is a brake.
Units are the tracker's.
"""

from builtins import abs, max, min  # noqa: UP029  MicroPython finds them twice as fast among the globals.

from spinner_firmware.compat import const, micropython

_NOISE = const(400)  # What noise can add to a speed.
_RIPPLE = const(6)  # An uncalibrated sensor makes a steady speed swing by up to a sixth.
_HARDEST_FRICTION = const(72_000)  # 110 rad/s², four times a felt pad's. Anything harder is a hand.
_FLICK = const(8_000)  # A push to 12 rad/s is a new try; a slower one is the tremor of a braking hand.
_CREEP = const(800)
_ROCK = const(64)  # Once down to a creep, the rotor may rock this far on its pad untouched.


class Coast:
    def __init__(self) -> None:
        self.start(0)

    def start(self, position: int) -> None:
        self.free = 0  # Counts since the last touch.
        self.longest = 0  # The most that `free` has been.
        self.free_ms = 0
        self.braked = False
        self._position = self._touched_at = self._slowed_at = position
        self._release(0)

    def _release(self, velocity: int) -> None:
        self._direction = -1 if velocity < 0 else 1
        self._launch = self._ceiling = self._floor = abs(velocity)
        self._sink = _HARDEST_FRICTION
        self._since_push_ms = 0

    def friction(self) -> int:
        """The mean deceleration since the last push, in counts a second squared."""
        return (self._launch - self._ceiling) * 1000 // (self._since_push_ms + 1)

    @micropython.native
    def follow(self, position: int, velocity: int, span_ms: int) -> None:
        if self._ceiling >= _CREEP:
            self._slowed_at = position
            self._look_for_touch(position, velocity, span_ms)
        elif abs(position - self._slowed_at) > _ROCK:
            self._look_for_touch(position, velocity, span_ms)
        else:
            self.free_ms += span_ms
        self._position = position
        self.free = free = abs(position - self._touched_at)
        if free > self.longest:
            self.longest = free

    @micropython.native
    def _look_for_touch(self, position: int, velocity: int, span_ms: int) -> None:
        # A push goes on for as long as the speed rises at all.
        slack = self._ceiling // _RIPPLE + _NOISE if self._since_push_ms else 0
        if abs(velocity) > self._ceiling + slack:
            self._pushed(velocity)
            return
        self.free_ms += span_ms
        self._since_push_ms += span_ms
        speed = velocity * self._direction
        if speed > self._launch:
            self._launch = speed
        # Some friction is always left, so a finger that carries the rotor on comes to break the ceiling.
        self._ceiling = min(abs(speed), max(_CREEP, self._ceiling - self._sink * span_ms // 16_000))
        self._watch_floor(position, speed, span_ms)

    @micropython.native
    def _watch_floor(self, position: int, speed: int, span_ms: int) -> None:
        # Ripple could hide a tenth of the launch speed, so friction gets the benefit of that doubt.
        sink = (self._launch + self._launch // 10 - self._ceiling) * 1500 // self._since_push_ms
        if sink < self._sink:  # Never more, or a steady hand would pass for friction.
            self._sink = sink
        floor = self._floor - self._sink * span_ms // 1000
        if floor - speed > floor // _RIPPLE + _NOISE and floor > _NOISE:
            self.braked = True
            self.free_ms = 0
            self._touched_at = position
            self._floor = speed
            if speed < 0:  # Thrown into reverse.
                self._release(speed * self._direction)
        else:
            self._floor = speed if speed > floor else floor

    def _pushed(self, velocity: int) -> None:
        self.free_ms = 0
        self._touched_at = self._position
        if abs(velocity) > _FLICK:
            self.braked = False
        self._release(velocity)
