"""The firmware's radio link over air that carries little, behind a queue with no limit, like a Pico W's."""

from collections import deque

import pytest

from spinner.device.recording import Recording
from spinner.device.session import Session
from spinner_firmware.protocol import BLE_PIECE
from spinner_firmware.radio_link import RadioLink
from tests.link.wire import Wire

KEY = bytes(range(16))
MOST_QUEUED = 256  # Notifications. At 64 bytes of heap each, 16 KB.


class Air(Wire):
    visits = 0

    def __init__(self):
        self.queue = deque()
        self.longest_queue = 0
        self.pieces_a_second = 250
        self._carried = 0.0
        self._samples = 0
        super().__init__()
        self.console.change_key(KEY.hex())
        self.run(1)

    def make_link(self):
        return RadioLink(self.console, self)

    def connect(self):
        self.session = Session(self.registry, "ble", self.host_writes, self.now, key=KEY)

    def connected(self):
        return True

    def start(self):
        self.queue.clear()

    stop = start

    def write(self, data, start):
        self.queue.append(bytes(data[start : start + BLE_PIECE]))
        self.longest_queue = max(self.longest_queue, len(self.queue))
        return min(len(data), start + BLE_PIECE)

    def exchange(self):
        self._carried = min(self._carried + self.pieces_a_second * 0.05, 20)
        while self._carried >= 1 and self.queue:
            self._carried -= 1
            self.for_host += self.queue.popleft()
        super().exchange()

    def record(self):
        self.session.recording = recording = Recording()
        self.session._send("Q", "1", "record", recording.take)
        self.run(0.05)
        return recording

    def turn(self, seconds, counts_a_reading=20):
        for _ in range(round(seconds / 0.05)):
            for _ in range(25):
                self._samples += 1
                self.console.sample(2000 * self._samples, counts_a_reading * self._samples % 4096)
            self.run(0.05)


@pytest.mark.parametrize("recording", [False, True])
@pytest.mark.parametrize("pieces_a_second", [0, 10, 60, 150])
def test_the_queue_stays_short_however_slow_the_air(pieces_a_second, recording):
    air = Air()
    if recording:
        air.record()
    air.pieces_a_second = pieces_a_second
    air.turn(60 if pieces_a_second else 10)
    assert air.console.detector.moving
    assert air.longest_queue < MOST_QUEUED


def test_a_slow_recording_goes_on_with_gaps_and_a_good_one_has_none():
    air = Air()
    recording = air.record()
    air.turn(10, 0)
    assert recording.missed == 0
    air.pieces_a_second = 60
    air.turn(20, 0)
    assert recording.missed > 0
    assert recording.read()[-1][0] > 27e6


def test_a_full_outbox_comes_whole_without_flooding_the_queue():
    air = Air()
    air.pieces_a_second = 20
    for angle in range(256):
        air.spin(angle)
    air.run(120)
    assert air.angles() == list(range(256))
    assert air.longest_queue < MOST_QUEUED


def test_a_spin_that_the_hosts_system_dropped_is_sent_again():
    air = Air()
    for angle in range(20):
        air.spin(angle)
    air.exchange()
    air.queue.clear()
    air.run(12)
    assert air.angles() == list(range(20))
