"""Numbered items that are held until acknowledged, and the order in which a link sends them."""

from spinner_firmware.compat import TICKS, const

_FIRST_PAUSE_MS = const(200)
_LONGEST_PAUSE_MS = const(3200)


class Window:
    """Holds the numbers `first` to `next - 1`. Item `seq` lives in slot `seq % capacity`."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.first = 1
        self.next = 1
        self.lost = 0  # Items just before `first` that were pushed out unacknowledged.

    def push(self) -> None:
        self.next += 1
        if self.next - self.first > self.capacity:
            self.first += 1
            self.lost += 1

    def acknowledge(self, seq: int) -> None:
        if self.done() < seq < self.next:
            self.resume(seq)

    def done(self) -> int:
        """The last number that was acknowledged."""
        return self.first - self.lost - 1

    def resume(self, done: int) -> None:
        """Hold everything after `done` that still has its slot."""
        self.first = max(done + 1, self.next - self.capacity)
        self.lost = self.first - done - 1


class Cursor:
    """One link's place in a window: new items go first, and all go again when the oldest is overdue."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.unsent = 0
        self._again = 0
        self._again_until = 0
        self._oldest = 0
        self._since_ms = 0
        self._pause_ms = _FIRST_PAUSE_MS

    def rewind(self) -> None:
        self.unsent = self._again_until = 0
        self.host_heard()

    def host_heard(self) -> None:
        self._pause_ms = _FIRST_PAUSE_MS

    def acknowledge(self, seq: int) -> None:
        self._window.acknowledge(seq)
        self.host_heard()

    def is_full(self) -> bool:
        """Whether it waits for an acknowledgement before it sends anything new."""
        return False

    def due(self, now_ms: int) -> int:
        """The number to send now, or 0."""
        first = self._window.first
        if first == self._window.next:
            return 0
        if first != self._oldest:
            self._oldest = first
            self._since_ms = now_ms
        seq = max(self.unsent, first)
        if seq < self._window.next:
            self.unsent = seq + 1
            return seq
        if (now_ms - self._since_ms) & TICKS >= self._pause_ms:
            self._again, self._again_until = first, self.unsent
            self._pause_ms = min(2 * self._pause_ms, _LONGEST_PAUSE_MS)
        seq = max(self._again, first)
        if seq >= self._again_until:
            return 0
        self._again = seq + 1
        self._since_ms = now_ms
        return seq
