"""Raw readings, packed in batches so that 500 a second fit through 115,200 baud."""

from array import array

from spinner_firmware.compat import TICKS, const, micropython
from spinner_firmware.protocol import LONGEST_STEP_US, pack_reading
from spinner_firmware.window import Window

BATCHES = const(32)
_BATCH_BYTES = const(80)
_SLOTS = const(33)  # One more, for the batch that is being filled.
_ABANDONED = const(124)  # With the 32 held, 5 s of batches that nobody acknowledged.


class Recorder(Window):
    def __init__(self, take: int) -> None:
        super().__init__(BATCHES)
        self.take = take
        self._packed = bytearray(_SLOTS * _BATCH_BYTES)
        self._start_us = array("i", bytes(4 * _SLOTS))
        self._size = bytearray(_SLOTS)
        self._filled = 0
        self._last_us = 0

    @micropython.viper
    def add(self, now_us: int, raw: int) -> bool:
        """Returns False once the recording has been abandoned."""
        step_us = (now_us - int(self._last_us)) & int(TICKS)
        self._last_us = now_us
        if self._filled and step_us > int(LONGEST_STEP_US):
            self._close_batch()
        filled = int(self._filled)
        slot = int(self.next) % _SLOTS
        if filled == 0:
            self._start_us[slot] = self._last_us
            step_us = 0
        end = int(pack_reading(self._packed, slot * _BATCH_BYTES + filled, step_us, raw))
        self._filled = filled = end - slot * _BATCH_BYTES
        if filled == _BATCH_BYTES:
            self._close_batch()
        return int(self.lost) <= _ABANDONED

    def fields(self, seq: int) -> str:
        slot = seq % _SLOTS
        start = slot * _BATCH_BYTES
        packed = self._packed[start : start + self._size[slot]].decode()
        return "%d %d %d %d %s" % (self.take, seq, self.first, self._start_us[slot], packed)

    def _close_batch(self) -> None:
        self._size[self.next % _SLOTS] = self._filled
        self._filled = 0
        self.push()
