"""Standard input and output as a port that never waits."""

import select
import sys
from time import ticks_diff, ticks_us

from spinner_firmware.compat import const, micropython
from spinner_firmware.link import Port
from spinner_firmware.pieces import Pieces

_US_PER_BYTE = const(90)  # An ESP32 always polls as writable, so we must stay under its 115,200 baud,
_BURST = const(96)  # and within the 128 bytes that it buffers.
# A Pico polls as writable with one of its 256 bytes free, and blocks for 500 ms on the next.
# As long as every write is 32 bytes long, a free byte means room for a whole one.
_BLANK = b" " * 30 + b"\r\n"
# An ESP32 with USB of its own does block, if its port is open and unread. Then we leave it alone for a while.
_BLOCKED_US = const(100_000)
_PAUSE_US = const(5_000_000)
_MOST_READ = const(256)


class Usb(Port):
    def __init__(self) -> None:
        self._in = sys.stdin.buffer
        self._out = sys.stdout.buffer
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._pieces = Pieces(_BLANK, _US_PER_BYTE, _BURST)
        self._byte = bytearray(1)
        self._received = bytearray(_MOST_READ)

    @micropython.native
    def read(self) -> bytes:
        count = 0
        while count < _MOST_READ and _is_ready(self._readable) and self._in.readinto(self._byte):
            self._received[count] = self._byte[0]
            count += 1
        if not count:
            return b""
        self._pieces.resume()
        return bytes(self._received[:count])

    @micropython.native
    def write(self, data: bytes | bytearray, start: int) -> int:
        pieces = self._pieces
        size = len(data)
        while start < size and _is_ready(self._writable):
            end = pieces.cut(data, start, size)
            if end == start:
                break
            start = end
            began_us = ticks_us()
            self._out.write(pieces.piece)
            if ticks_diff(ticks_us(), began_us) > _BLOCKED_US:
                pieces.pause(_PAUSE_US)
        return start


@micropython.native
def _is_ready(poller: "select.poll") -> bool:
    for _ in poller.ipoll(0):  # Unlike poll(), this allocates nothing.
        return True
    return False
