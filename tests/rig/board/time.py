"""Stands in for a board's `time`, whose ticks wrap at 2**30. The unix port's own is `utime`."""

from world import TICKS, clock

_HALF = 1 << 29


def ticks_us():
    return clock.us & TICKS


def ticks_ms():
    return clock.ms() & TICKS


def ticks_add(ticks, delta):
    return (ticks + delta) & TICKS


def ticks_diff(later, earlier):
    return ((later - earlier + _HALF) & TICKS) - _HALF


def sleep_us(us):
    clock.us += us
    if clock.outside:
        clock.outside.slept()


def sleep_ms(ms):
    sleep_us(1000 * ms)
