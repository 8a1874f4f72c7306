"""Cuts output into equal pieces, no faster than a port empties, so that a write never has to wait."""

from time import ticks_us

from spinner_firmware.compat import const, micropython, ptr8

_TICKS = const(0x3FFFFFFF)


class Pieces:
    """Each is as long as `blank`, which fills up the last piece of a frame."""

    def __init__(self, blank: bytes, us_per_byte: int, burst: int) -> None:
        self.piece = bytearray(blank)
        self._blank = blank
        self._size = len(blank)
        self._price_us = us_per_byte * len(blank)
        self._most_us = us_per_byte * burst
        self._saved_us = 0
        self._at_us = 0

    @micropython.viper
    def cut(self, frame: object, start: int, end: int) -> int:
        """Fill `piece` from `frame[start:end]`. Returns how far that got, which is `start` if it is too soon."""
        now_us = int(ticks_us())  # type: ignore[call-overload]
        saved_us = int(self._saved_us) + ((now_us - int(self._at_us)) & _TICKS)
        most_us = int(self._most_us)
        saved_us = (saved_us if saved_us < most_us else most_us) - int(self._price_us)
        if saved_us < 0:
            return start
        self._saved_us = saved_us
        self._at_us = now_us
        data, piece, blank = ptr8(frame), ptr8(self.piece), ptr8(self._blank)
        for index in range(int(self._size)):
            if start < end:
                piece[index] = data[start]
                start += 1
            else:
                piece[index] = blank[index]
        return start

    def pause(self, us: int) -> None:
        self._saved_us = -us

    def resume(self) -> None:
        if self._saved_us < 0:
            self._saved_us = 0
