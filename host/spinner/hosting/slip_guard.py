"""Keeps a key that was meant for one player's screen from landing on the next."""

from collections.abc import Callable
from math import inf

SETTLING = 0.3
"""Seconds after a change of hands in which nobody can have read the screen and chosen."""
FIRST_REPEAT = 0.7
"""A key that is held down begins to repeat within this, on common systems."""
REPEAT = 0.12


class SlipGuard:
    def __init__(self, clock: Callable[[], float]) -> None:
        """`clock` is the one that stamps key presses."""
        self._clock = clock
        self._changed = self._pressed = -inf
        self._key, self._maybe_held = "", False

    def hands_changed(self) -> None:
        self._changed, self._maybe_held = self._clock(), True

    def is_slip(self, key: str, pressed: float) -> bool:
        """Whether a press was already on its way: too soon after the change, or the last key bouncing or held."""
        since = pressed - self._changed
        again = key == self._key and (since < FIRST_REPEAT or pressed - self._pressed < REPEAT)
        self._maybe_held = self._maybe_held and again
        self._key, self._pressed = key, pressed
        return since < SETTLING or self._maybe_held
