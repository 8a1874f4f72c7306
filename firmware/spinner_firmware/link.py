"""The console's end of a conversation with one host, over any byte stream."""

from spinner_firmware import protocol
from spinner_firmware.compat import TICKS, const, micropython
from spinner_firmware.console import Console
from spinner_firmware.outbox import CAPACITY
from spinner_firmware.protocol import AngleFrame, FrameReader, body_of, frame, pairs
from spinner_firmware.recorder import Recorder
from spinner_firmware.window import Cursor, Window

_HEARTBEAT_MS = const(1000)
_ANGLE_MS = const(30)
_MOST_ANSWERS = const(4)
_HOST_GONE = const(3)  # Unanswered heartbeats.


class Port:
    """A byte stream that never waits."""

    def read(self) -> bytes:
        raise NotImplementedError

    def write(self, data: bytes | bytearray, start: int) -> int:
        """Send what fits of `data[start:]`, and return where to go on from."""
        raise NotImplementedError


class Link:
    """A frame is made only when the one before has gone, so a port that nobody reads holds up nothing."""

    wired = True
    _cursor = Cursor

    def __init__(self, console: Console, port: Port) -> None:
        self._console = console
        self._port = port
        self._angle_frame = AngleFrame()
        self.reset()

    def reset(self) -> None:
        self._reader = FrameReader()
        self._frame: bytes | bytearray = b""
        self._sent = 0
        self._refusals = 0
        self._answers: list[str] = []
        self._owed = Window(CAPACITY)  # The outbox's spins that this link's host has not acknowledged.
        self._spins = self._cursor(self._owed)
        self._resume(self._console.outbox.done())
        self._recorder: Recorder | None = None
        self._batches = self._spins
        self._told_sensor = ""
        self._told_angle = -1
        self._sign_of_life_ms = 0
        self._unanswered = _HOST_GONE

    def has_host(self) -> bool:
        return self._unanswered < _HOST_GONE

    @micropython.native
    def serve(self, now_ms: int) -> bool:
        """Obey what has arrived and send a little. Returns True if it should be called again soon."""
        data = self._port.read()
        if data:
            for body in self._reader.feed(data):
                self._receive(body)
        start = self._sent
        if start == len(self._frame):
            self._frame = self._next_frame(now_ms)
            self._sent = start = 0
            if not self._frame:
                return False
        self._sent = self._port.write(self._frame, start)
        if self._frame is self._angle_frame.data:  # So nothing urgent is waiting.
            return False
        # A port that is pacing itself can need two calls to take a piece. One that takes none is unread.
        self._refusals = 0 if self._sent > start else min(self._refusals + 1, 2)
        return self._refusals < 2

    @micropython.native
    def _next_frame(self, now_ms: int) -> bytes | bytearray:
        console = self._console
        if console.sensor != self._told_sensor:
            return self._heartbeat(now_ms)
        if self._answers:
            return self._encode(self._answers.pop(0))
        if self._owed.first != console.outbox.next:
            spin = self._next_spin(now_ms)
            if spin:
                return spin
        quiet_ms = (now_ms - self._sign_of_life_ms) & TICKS
        if quiet_ms >= _ANGLE_MS and console.detector.moving:
            angle = console.detector.tracker.position & 4095
            if angle != self._told_angle and self._admit_angle():
                self._told_angle = angle
                self._sign_of_life_ms = now_ms
                self._angle_frame.set(angle)
                return self._angle_frame.data
        if quiet_ms >= _HEARTBEAT_MS:
            return self._heartbeat(now_ms)
        return b"" if self._recorder is None else self._next_batch(self._recorder, now_ms)

    def _next_spin(self, now_ms: int) -> bytes:
        console, owed = self._console, self._owed
        outbox = console.outbox
        self._catch_up()
        if not self.has_host():  # Nobody answers here, so what another host has had is sent only once.
            owed.acknowledge(min(outbox.done(), self._spins.unsent - 1))
        seq = self._spins.due(now_ms)
        if not seq:
            return b""
        spin = outbox.fields(seq, now_ms)
        fields = protocol.SPIN, console.name, console.boot, seq, owed.first, owed.lost, spin
        return self._encode("%s %s %s %d %d %d %s" % fields)

    def _resume(self, done: int) -> None:
        self._owed.next = self._console.outbox.next
        self._owed.resume(done)
        self._spins.rewind()

    def _admit_angle(self) -> bool:
        return True

    def _heartbeat(self, now_ms: int) -> bytes:
        console = self._console
        self._told_sensor = console.sensor
        self._sign_of_life_ms = now_ms
        self._unanswered += 1
        return self._encode(
            body_of(protocol.HEARTBEAT, protocol.PROTOCOL, console.name, console.boot, console.sensor)
        )

    def _next_batch(self, recorder: Recorder, now_ms: int) -> bytes:
        if recorder is not self._console.recorder:
            self._recorder = None
            return b""
        seq = self._batches.due(now_ms)
        return self._encode("%s %s" % (protocol.READINGS, recorder.fields(seq))) if seq else b""

    def _encode(self, body: str) -> bytes:
        return frame(body)

    def _receive(self, body: str) -> None:
        fields = body.split(" ")
        if len(fields) < 3:
            return
        kind, subject, word = fields[:3]
        if kind == protocol.REQUEST:
            if len(self._answers) < _MOST_ANSWERS:
                self._answers.append(self._answer(subject[:16], word, fields[3:]))
        elif kind == protocol.ACK and word.isdigit():
            if subject == self._console.boot:
                self._acknowledge(int(word), protocol.EXACTLY in fields)
        elif kind == protocol.READINGS_ACK and word.isdigit():
            if self._recorder is not None and subject == str(self._recorder.take):
                self._batches.acknowledge(int(word))
        else:
            return
        self._unanswered = 0
        self._spins.host_heard()

    def _acknowledge(self, seq: int, exactly: bool) -> None:
        self._console.outbox.acknowledge(seq)
        if (seq or exactly) and seq < self._owed.done():  # The host has been away, and wants what it missed.
            self._resume(seq)
        else:
            self._catch_up()
            self._spins.acknowledge(seq)

    def _catch_up(self) -> None:
        if self._owed.next != self._console.outbox.next:
            self._owed.next = self._console.outbox.next
            self._owed.resume(self._owed.done())

    def _answer(self, token: str, verb: str, arguments: list[str]) -> str:
        if verb == "key" and not self.wired:
            return body_of(protocol.NO, token, "usb-only")
        try:
            values = self._obey(verb, arguments)
        except (ValueError, IndexError):
            return body_of(protocol.NO, token, "invalid")
        except OSError:
            return body_of(protocol.NO, token, "storage")
        if values is None:
            return body_of(protocol.NO, token, "unknown")
        return body_of(protocol.YES, token, *["%s=%s" % pair for pair in values.items()])

    def _obey(self, verb: str, arguments: list[str]) -> "dict[str, object] | dict[str, str] | None":
        console = self._console
        if verb == "status":
            return console.status()
        if verb == "set":
            console.change(pairs(arguments))
        if verb in ("get", "set"):
            return console.settings.values
        if verb == "hello":
            self._told_sensor = ""
            self._resume(console.outbox.done())
            return {"boot": console.boot, "done": console.outbox.done()}
        if verb == "key":
            console.change_key(arguments[0])
        elif verb == "record":
            self._record(int(arguments[0]))
        else:
            return None
        return {}

    def _record(self, take: int) -> None:
        if not 0 <= take <= TICKS:
            raise ValueError("take")
        if not take:
            self._console.recorder = self._recorder = None
        elif self._recorder is None or self._recorder.take != take:
            self._console.recorder = self._recorder = Recorder(take)
            self._batches = self._cursor(self._recorder)
