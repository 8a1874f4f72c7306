"""Stands in for polling a board's standard input and output. The unix port's own is `uselect`."""

from world import POLL_US, clock, serial

POLLIN = 1
POLLOUT = 4


class poll:
    def register(self, stream, event):
        self._event = event
        self._ready = ((stream, event),)

    def ipoll(self, timeout):
        clock.us += POLL_US
        ready = serial.writable() if self._event == POLLOUT else serial.received
        return self._ready if ready else ()
