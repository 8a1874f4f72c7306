"""A clock that keeps running while the computer sleeps, so that a spin's age stays true."""

import sys
import time


def now() -> float:
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)  # Unlike time.monotonic(), this counts sleep.
    return time.monotonic()


def wall_time(moment: float) -> float:
    """A time from `now()`, in seconds since 1970."""
    return time.time() - (now() - moment)
