"""The link over BLE: on only with a key, and deaf to anyone who does not have it."""

import os

from spinner_firmware import protocol
from spinner_firmware.compat import TICKS, TYPE_CHECKING, const
from spinner_firmware.console import Console
from spinner_firmware.link import Link
from spinner_firmware.protocol import body_of, frame
from spinner_firmware.seal import CONSOLE, NONCE_BYTES, Seal, to_hex
from spinner_firmware.window import Cursor, Window

if TYPE_CHECKING:
    from spinner_firmware.radio import Radio

OFF = "off"
ADVERTISING = "advertising"
CONNECTED = "connected"
FAILED = "failed"

_CHALLENGE_EVERY_MS = const(250)
_JOIN_WITHIN_MS = const(20_000)  # Windows 11 can take 10 s to discover the service (bleak#686).
_RETRY_AFTER_MS = const(5000)
_RESTART_EVERY_MS = const(30_000)  # At most, for a fault that a stranger could feign.
_MOST_UNANSWERED = const(5)
# A Pico W queues on the heap whatever the air cannot carry, so only so much may be unacknowledged.
_MOST_FRAMES = const(8)  # Of spins, and again of readings.
_MOST_ANGLES = const(128)  # Four seconds of turning.
_RESEND_MS = const(1000)


class _SparingCursor(Cursor):
    """The radio may be slow, but it loses next to nothing: few items are on their way, and one goes again."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._on_the_way: list[int] = []
        self._waiting = False

    def rewind(self) -> None:
        self.unsent = 0
        self._on_the_way = []

    def acknowledge(self, seq: int) -> None:
        self._window.acknowledge(seq)
        while self._on_the_way and self._on_the_way[0] <= seq:
            self._on_the_way.pop(0)
            self._waiting = False

    def is_full(self) -> bool:
        return len(self._on_the_way) >= _MOST_FRAMES

    def due(self, now_ms: int) -> int:
        window = self._window
        if window.first == window.next:
            return 0
        if not self._waiting:
            self._waiting = True
            self._since_ms = now_ms
        seq = max(self.unsent, window.first)
        if seq < window.next and not self.is_full():
            self._on_the_way.append(seq)
            self.unsent = seq + 1
            return seq
        if (now_ms - self._since_ms) & TICKS < _RESEND_MS:
            return 0
        self._since_ms = now_ms
        return window.first


class RadioLink(Link):
    wired = False
    _cursor = _SparingCursor

    def __init__(self, console: Console, radio: "Radio") -> None:
        super().__init__(console, radio)
        self._radio = radio
        self._key = b""
        self._visit = 0
        self._since_ms = 0
        self._suspect = False  # The last visitor left without answering.
        self._suspected_ms = -1
        console.radio = OFF

    def reset(self) -> None:
        super().reset()
        self._seal: Seal | None = None
        self._nonce = to_hex(os.urandom(NONCE_BYTES))
        self._tried = False
        self._angles = 0  # Since the host was last heard.

    def serve(self, now_ms: int) -> bool:
        try:
            self._tend_radio(now_ms)
        except OSError:
            self._enter(FAILED, now_ms)
        return self._console.radio == CONNECTED and Link.serve(self, now_ms)

    def _tend_radio(self, now_ms: int) -> None:
        console = self._console
        radio = self._radio
        waited_ms = (now_ms - self._since_ms) & TICKS
        # Starting the radio holds up sampling for a second or so.
        if not console.detector.moving and self._needs_restart(now_ms, waited_ms):
            self._restart(now_ms)
        elif console.radio == OFF or console.radio == FAILED:
            return
        elif self._visit != radio.visits:
            self._meet(now_ms)
        elif console.radio == CONNECTED and self._seal is None and waited_ms > _JOIN_WITHIN_MS:
            self._since_ms = now_ms
            radio.hang_up()

    def _needs_restart(self, now_ms: int, waited_ms: int) -> bool:
        if self._key != self._console.settings.key:
            return True
        if self._console.radio == FAILED:
            return waited_ms > _RETRY_AFTER_MS
        # A Pico W can take notifications and never send them. Its host then stays silent, or hangs up.
        if self._suspect and self._console.radio == ADVERTISING:
            return self._suspected_ms < 0 or (now_ms - self._suspected_ms) & TICKS > _RESTART_EVERY_MS
        return self._unanswered > _MOST_UNANSWERED

    def _restart(self, now_ms: int) -> None:
        if self._suspect:
            self._suspect = False
            self._suspected_ms = now_ms
        self._key = self._console.settings.key
        self._enter(OFF, now_ms)
        self._radio.stop()
        if self._key:
            self._radio.start()
            self._meet(now_ms)

    def _meet(self, now_ms: int) -> None:
        self._visit = self._radio.visits
        if self._console.radio == CONNECTED:
            self._suspect = not self.has_host()
        if self._radio.connected():
            self._enter(CONNECTED, now_ms)
        else:
            self._enter(ADVERTISING, now_ms)
            self._radio.advertise()

    def _enter(self, state: str, now_ms: int) -> None:
        self.reset()
        self._console.radio = state
        self._since_ms = now_ms
        self._sign_of_life_ms = (now_ms - _CHALLENGE_EVERY_MS) & TICKS

    def _next_frame(self, now_ms: int) -> bytes | bytearray:
        if self._seal is not None:
            return Link._next_frame(self, now_ms)
        if (now_ms - self._sign_of_life_ms) & TICKS < _CHALLENGE_EVERY_MS:
            return b""
        self._sign_of_life_ms = now_ms
        return frame(body_of(protocol.CHALLENGE, protocol.PROTOCOL, self._console.name, self._nonce))

    def _admit_angle(self) -> bool:
        if self._angles == _MOST_ANGLES or self._batches.is_full():
            return False
        self._angles += 1
        if self._angles == _MOST_ANGLES:
            self._told_sensor = ""  # So a heartbeat follows, whose answer shows that they have arrived.
        return True

    def _encode(self, body: str) -> bytes:
        return b"" if self._seal is None else frame(self._seal.sign(body))

    def _receive(self, body: str) -> None:
        if self._seal is not None:
            Link._receive(self, self._seal.check(body) or "")
            if not self._unanswered:
                self._angles = 0
        elif body.startswith(protocol.JOIN + " ") and not self._tried:
            self._tried = True  # One try a connection, or a stranger could keep us busy hashing.
            seal = Seal(self._key, self._nonce, body.split(" ")[1], CONSOLE)
            if seal.check(body):
                self._seal = seal
                self._unanswered = 0
