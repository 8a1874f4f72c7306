"""Decides when a spin has ended and whether it counts. No hardware, no floats and no allocation."""

from array import array

from spinner_firmware.coast import Coast
from spinner_firmware.compat import TYPE_CHECKING, const, micropython
from spinner_firmware.tracker import BLOCK, FINE, FLIP, Tracker

if TYPE_CHECKING:
    from collections.abc import Callable

# Why a spin is void.
WEAK = "weak"
STOPPED = "stopped"
GAP = "gap"
SENSOR = "sensor"
MIRRORED = "mirrored"

TURNS_MIN = const(30)  # Tenths of a turn.
TURNS_MAX = const(50)

_TURN = const(4096)
_FIDDLE = const(2048)  # Less free travel than this is not worth even a void.
_TOYING_SPEED = const(2000)
_WAKE_SPEED = const(400)
_WAKE_DISTANCE = const(16 * 16)  # In the tracker's fine units, like the next.
_STILL = const(40)  # Blocks within 2.5 counts of each other are at rest.
_HISTORY = const(8)
_PATIENT_BLOCKS = const(6)  # About 100 ms.
_NEAR_LINE_BLOCKS = const(5)
_NEAR_LINE = const(45)  # 4 degrees: here a slight rock backwards would change the face.
# At half of friction f, a rotor covers _STILL in its last n blocks if f * n * n reaches this.
_VISIBLE_FRICTION = const(39_000)
_DRAG = const(3)  # A whole coast with this many times the usual friction had a finger on it.


def face_of(angle: int) -> int:
    return 1 + angle * 6 // _TURN


class Detector:
    """Feed it every reading. When `feed` returns True, `void`, `angle`, `turns` and `coast_ms` tell the spin.

    `draw(low, high)` gives a random whole number between the two, like `random.randint`.
    """

    def __init__(self, draw: "Callable[[int, int], int]") -> None:
        self.turns_min = TURNS_MIN
        self.turns_max = TURNS_MAX
        self.tracker = Tracker()
        self.moving = False
        self.spinning = False  # Moving, and not just under a hand that toys with it before the flick.
        self.mirrored = False  # For good, since nothing tells which way round is the calibrated one.
        self.void = ""
        self.angle = 0
        self.turns = 0
        self.coast_ms = 0
        self._draw = draw
        self._coast = Coast()
        self._recent = array("i", [0] * _HISTORY)
        self._blocks = 0
        self._rest = 0
        self._limit = 0
        self._usual_friction = 0
        self._unseen = GAP  # Until the rotor is seen at rest: why a spin found under way is void.
        self._told = False  # That void has been reported.

    def feed(self, now_us: int, raw: int) -> bool:
        """Take one reading, negative if it failed. `now_us` may wrap at 2**30."""
        news = self.tracker.feed(now_us, raw)
        return self.heed(news, raw) if news else False

    @micropython.native
    def heed(self, news: int, raw: int) -> bool:
        """The rest of `feed`, for the one reading in eight of which the tracker has news."""
        if news != BLOCK:
            self.mirrored = self.mirrored or news == FLIP
            return self._lose_sight(SENSOR if raw < 0 else GAP)
        if self.moving:
            return self._follow()
        self._wait()
        return False

    def _wait(self) -> None:
        tracker = self.tracker
        if abs(tracker.speed) > _WAKE_SPEED:
            self._begin()
        elif self._unseen:
            self._settle()
        elif abs(tracker.fine - self._rest) > _WAKE_DISTANCE:
            self._begin()

    def _begin(self) -> None:
        self.moving = True
        self._blocks = 0
        # A player who knew the limit could aim just past it, where faces are far from equally likely.
        self._limit = self._draw(self.turns_min * _TURN // 10, self.turns_max * _TURN // 10)
        self._coast.start(self.tracker.fine // FINE)
        self._follow()

    @micropython.native
    def _follow(self) -> bool:
        tracker = self.tracker
        self._coast.follow(tracker.fine // FINE, tracker.speed, (tracker.span_us + 500) // 1000)
        self.spinning = self._coast.longest >= _FIDDLE or abs(tracker.speed) > _TOYING_SPEED
        self._blocks += 1
        self._recent[self._blocks % _HISTORY] = tracker.fine
        if abs(tracker.speed) > _WAKE_SPEED or not self._has_stopped():
            return False
        ended = self._report(self._unseen or self._judge())
        self._settle()
        return ended

    def _has_stopped(self) -> bool:
        """A spin that counts is called as soon as its friction would have made any movement visible."""
        if self._coast.free < self._limit:
            return self._still_for(_PATIENT_BLOCKS, _STILL)
        friction = self._coast.friction()
        blocks = 1
        while blocks < _PATIENT_BLOCKS and friction * blocks * blocks < _VISIBLE_FRICTION:
            blocks += 1
        if (self.tracker.fine // FINE + _NEAR_LINE) * 6 % _TURN // 6 < 2 * _NEAR_LINE:
            return self._still_for(max(blocks, _NEAR_LINE_BLOCKS), _STILL)
        # A felt pad needs two, unless one shows less than half of its friction would have covered.
        if blocks == 2 and self._still_for(1, _STILL * friction // _VISIBLE_FRICTION):
            return True
        return self._still_for(blocks, _STILL)

    def _still_for(self, blocks: int, within: int) -> bool:
        if blocks >= self._blocks:
            return False
        for back in range(1, blocks + 1):
            if abs(self._recent[(self._blocks - back) % _HISTORY] - self.tracker.fine) > within:
                return False
        return True

    def _judge(self) -> str:
        coast = self._coast
        if coast.free < self._limit:
            return STOPPED if coast.braked else WEAK
        friction = coast.friction()
        if 0 < self._usual_friction * _DRAG < friction:
            self._usual_friction = 0  # It may be a new felt pad, which must not void every spin to come.
            return STOPPED
        self._usual_friction = friction
        return ""

    def _report(self, void: str) -> bool:
        coast = self._coast
        if self._told or (void and coast.longest < _FIDDLE):
            return False
        self.void = MIRRORED if self.mirrored else void
        self.angle = (self.tracker.fine + FINE // 2) // FINE % _TURN
        self.turns = coast.free * 10 // _TURN
        self.coast_ms = coast.free_ms
        return True

    def _settle(self) -> None:
        self.tracker.forget_turns()
        self._rest = self.tracker.fine
        self.moving = self.spinning = self._told = False
        self._unseen = ""

    def _lose_sight(self, why: str) -> bool:
        ended = self.moving and self._report(why)
        self._told = self._told or ended
        self._unseen = why
        self.moving = self.spinning = False
        return ended
