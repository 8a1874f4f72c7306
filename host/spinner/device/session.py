"""The host's end of one conversation with a console (docs/protocol.md). It reads no port and no clock."""

import re
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace

from spinner.device.events import Notice
from spinner.device.recording import Recording
from spinner.device.registry import Registry
from spinner.device.spins import spin_event, spin_id
from spinner.errors import SpinnerError
from spinner_firmware import protocol
from spinner_firmware.detector import face_of
from spinner_firmware.protocol import FrameReader, body_of, frame, pairs
from spinner_firmware.seal import HOST, NONCE_BYTES, Seal

SILENCE = 3.5  # Seconds, a little over three heartbeats.
STARTING_UP = 8.0  # A board that has just been plugged in must first compile its firmware.
_HELLO_EVERY = 0.25
_BUFFERS_DRAINED = 0.5
_PAUSED = 1.0
_ASLEEP = 10.0
_CHALLENGES_REFUSED = 8
_WORD = re.compile(r"[0-9a-z-]{1,40}")
_REFUSALS = {
    "unknown": "The console's firmware is too old for that. Update it with spinner flash.",
    "invalid": "The console refused a value that is out of range. See the settings in docs/protocol.md.",
    "usb-only": "That can only be done over USB. Plug the console in and try again.",
    "storage": "The console could not store that, and changed nothing. Free some space on the board.",
}


class LinkError(SpinnerError):
    """The conversation is over."""


class SilenceError(LinkError):
    """Nothing has been heard for too long."""


class Session:
    """Call `receive` at least every half second, with b"" if nothing came; it raises LinkError at the end.

    With a `key`, the console must prove that it has the same one. A `shy` session sends nothing until it has
    heard a console, for ports that may belong to something else.
    """

    def __init__(
        self,
        registry: Registry,
        via: str,
        write: Callable[[bytes], None],
        now: float,
        *,
        key: bytes | None = None,
        shy: bool = False,
    ) -> None:
        self.via = via
        self.console = ""  # Known from the first heartbeat on.
        self.recording: Recording | None = None
        self._registry = registry
        self._write = write
        self._key = key
        self._shy = shy
        self._reader = FrameReader()
        self._seal: Seal | None = None
        self._nonces = ("", "")  # The console's and ours.
        self._challenges = 0
        self._asked: dict[str, Future[dict[str, str]]] = {}
        self._sending = threading.Lock()
        self._now = self._hello_at = self._heard = now
        self._answered = False
        self._can_resume = False  # Firmware 0.1 forgets a spin once any host has acknowledged it.
        self._greet()

    def receive(self, data: bytes, now: float) -> None:
        away, self._now = now - self._now, now
        if away > _PAUSED:
            self._greet()
        if away > _ASLEEP and self.console:
            self._registry.tell(Notice("The computer was asleep. Catching up with the console."))
        for body in self._reader.feed(data):
            with suppress(ValueError, IndexError):  # A sound CRC on nonsense is junk like any other.
                self._hear(body)
        if now - self._heard > (SILENCE if self.console else STARTING_UP):
            raise SilenceError("The console stopped answering. Check its power and its cable.")
        if not self._shy and now >= self._hello_at and not (self._answered and self.console):
            self._hello_at = now + _HELLO_EVERY
            self._send(protocol.REQUEST, self._hello_token, "hello")

    def ask(self, request: str, timeout: float) -> dict[str, str]:
        """Send a request until it is answered. It waits, so `receive` must be running on another thread."""
        token = secrets.token_hex(2)
        answer = self._asked[token] = Future()
        tries = max(1, round(timeout / 0.5))
        try:
            for _ in range(tries):
                with suppress(OSError):  # The reading thread will report a broken link.
                    self._send(protocol.REQUEST, token, request)
                with suppress(TimeoutError):
                    return answer.result(timeout / tries)
        finally:
            del self._asked[token]
        raise SpinnerError("The console did not answer. Check its power and its cable, then try again.")

    def close(self, why: str) -> None:
        console, self.console = self.console, ""
        if console:
            self._registry.lost(self, console, why)

    def _greet(self) -> None:
        """Frames that waited in a buffer understate their age, so spins are ignored until those are gone."""
        self._hello_token = secrets.token_hex(2)
        self._greeted = self._hello_at = self._heard = self._now
        self._fresh_from = self._now + _BUFFERS_DRAINED
        self._answered = False

    def _send(self, *fields: object) -> None:
        body = body_of(*fields)
        with self._sending:
            if self._key is None:
                self._write(frame(body))
            elif self._seal:
                self._write(frame(self._seal.sign(body)))

    def _hear(self, body: str) -> None:
        if self._key is not None and body[0] not in (protocol.ANGLE, protocol.CHALLENGE):
            body = (self._seal and self._seal.check(body)) or ""
        kind, *fields = body.split(" ")
        if handler := self._HANDLERS.get(kind):
            handler(self, fields)
            self._heard = self._now
            self._shy = False

    def _on_challenge(self, fields: list[str]) -> None:
        _check_version(fields[0])
        if self._key is None or self.console:
            return
        if fields[2] != self._nonces[0]:
            self._nonces = fields[2], secrets.token_hex(NONCE_BYTES)
            self._seal = Seal(self._key, *self._nonces, HOST)
        self._challenges += 1
        if self._challenges > _CHALLENGES_REFUSED:
            raise LinkError("The console has a different key. Plug it in and run spinner pair again.")
        self._send(protocol.JOIN, self._nonces[1])
        self._greet()

    def _on_heartbeat(self, fields: list[str]) -> None:
        _check_version(fields[0])
        console, boot, sensor = map(_word, fields[1:4])
        if console != self.console:
            self.close("Another console has taken its place.")
        self._registry.heartbeat(self, self.via, console, boot, sensor)
        self.console = console
        self._acknowledge(boot)

    def _acknowledge(self, boot: str) -> None:
        done = self._registry.place(self.console, boot)
        self._send(protocol.ACK, boot, *([0] if done is None else [done, protocol.EXACTLY]))

    def _on_spin(self, fields: list[str]) -> None:
        if (
            not self.console
            or fields[0] != self.console
            or not (self._answered or self._now >= self._fresh_from)
        ):
            return
        boot, verdict = _word(fields[1]), _word(fields[6])
        seq, first, lost, age, angle, tenths, coast_ms = map(_count, fields[2:6] + fields[7:10])
        void = "" if verdict.isdigit() else verdict
        if angle > 4095 or not (void or int(verdict) == face_of(angle)):
            raise ValueError("the face is not the angle's")
        if not lost < first <= seq:
            raise ValueError("not in the window")
        spin = spin_event(self.console, void, angle, self._now - age / 1000, tenths, coast_ms)
        spin = replace(spin, id=spin_id(self.console, boot, seq), old=spin.began < self._greeted)
        done = self._registry.place(self.console, boot)
        # A console that has skipped some goes back for them when it is told where we are.
        if not (self._can_resume and done is not None and done < first - lost - 1):
            self._registry.spin(boot, seq, first, lost, spin)
        self._acknowledge(boot)

    def _on_angle(self, fields: list[str]) -> None:
        if self.console:
            self._registry.turning(self, self.console, _count(fields[0]) & 4095)

    def _on_readings(self, fields: list[str]) -> None:
        take, seq, first, ticks = map(_count, fields[:4])
        if (recording := self.recording) and recording.take == take:
            self._send(protocol.READINGS_ACK, take, recording.offer(seq, first, ticks, fields[4]))

    def _on_yes(self, fields: list[str]) -> None:
        values = pairs([field for field in fields[1:] if "=" in field])
        if fields[0] == self._hello_token:
            self._on_welcome(values)
        elif (answer := self._asked.get(fields[0])) and not answer.done():
            answer.set_result(values)

    def _on_welcome(self, values: dict[str, str]) -> None:
        self._answered = True
        self._can_resume = {"boot", "done"} <= values.keys()
        if self._can_resume and self.console:
            self._registry.join(self.console, _word(values["boot"]), _count(values["done"]))

    def _on_no(self, fields: list[str]) -> None:
        if (answer := self._asked.get(fields[0])) and not answer.done():
            reason = _word(fields[1])
            answer.set_exception(SpinnerError(_REFUSALS.get(reason, f"The console refused that: {reason}.")))

    _HANDLERS = {  # noqa: RUF012
        protocol.CHALLENGE: _on_challenge,
        protocol.HEARTBEAT: _on_heartbeat,
        protocol.SPIN: _on_spin,
        protocol.ANGLE: _on_angle,
        protocol.READINGS: _on_readings,
        protocol.YES: _on_yes,
        protocol.NO: _on_no,
    }


def _word(text: str) -> str:
    if not _WORD.fullmatch(text):
        raise ValueError("not a word")
    return text


def _count(text: str) -> int:
    if not text.isdigit() or len(text) > 10:
        raise ValueError("not a count")
    return int(text)


def _check_version(text: str) -> None:
    if _count(text) != protocol.PROTOCOL:
        raise LinkError(
            f"The console speaks protocol {text} and this app speaks {protocol.PROTOCOL}. "
            "Upgrade the app, or run spinner flash."
        )
