"""The host's own session, in step with an emulated Pico: every run gives the same events at the same times."""

from collections.abc import Callable

from spinner.device.events import ConsoleEvent, LinkState, Result, Void
from spinner.device.recording import Recording
from spinner.device.registry import Registry
from spinner.device.session import Session
from spinner_firmware.protocol import REQUEST, body_of, frame
from tests.rig.chip.pico import Pico

_FRAME_US = 1000  # A USB host hands over what it has read at the end of each frame.
_PATIENCE_US = 20e6


class Listener:
    """Opens the port, and waits for the console to start."""

    def __init__(self, pico: Pico) -> None:
        self.events: list[tuple[float, ConsoleEvent]] = []  # Each with its time in microseconds.
        self._pico = pico
        self._unsent = bytearray()
        self._registry = Registry(lambda event: self.events.append((pico.us, event)))
        self._session = Session(self._registry, "usb", self._unsent.extend, pico.us / 1e6, shy=True)
        self.until(lambda: self.heard(LinkState))

    def heard(self, kind) -> list:
        return [event for _, event in self.events if isinstance(event, kind)]

    def verdicts(self) -> list[int | str]:
        """Each spin's face, or its reason if it is void."""
        return [spin.face if isinstance(spin, Result) else spin.reason for spin in self.heard(Result | Void)]

    def listen(self, seconds: float) -> None:
        end_us = self._pico.us + seconds * 1e6
        self.until(lambda: self._pico.us >= end_us)

    def until(self, condition: Callable[[], object]) -> None:
        end_us = self._pico.us + _PATIENCE_US
        while not condition():
            assert self._pico.us < end_us, f"It never happened, after {self.events[-5:]}"
            sent = bytes(self._unsent)
            self._unsent.clear()
            self._session.receive(self._pico.run(_FRAME_US, sent), self._pico.us / 1e6)

    def request(self, words: str) -> None:
        self._unsent += frame(body_of(REQUEST, "t", words))

    def record(self) -> Recording:
        self._session.recording = recording = Recording()
        recording.take = 777  # As long as a take's number gets, and the same in every run.
        self.request(f"record {recording.take}")
        return recording
