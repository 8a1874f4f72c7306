from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spinner.device.events import Result, Void
from spinner.device.recording import Recording
from spinner.device.registry import Registry
from spinner.device.session import LinkError, Session
from spinner.device.simulator import Motion, Rotor, Sensor
from spinner_firmware.protocol import FrameReader, frame
from tests.link.wire import NAME, Wire, mangler


@pytest.fixture
def wire():
    wire = Wire()
    wire.run(1)
    return wire


def test_ten_thousand_spins_through_a_faulty_link(wire):
    rng = Random(1)
    faulty = mangler(rng), mangler(rng)
    angles = [rng.randrange(4096) for _ in range(10_000)]
    for count, angle in enumerate(angles):
        if count % 100 == 0:
            wire.to_host, wire.to_console = faulty
            wire.host_awake = True
        elif count % 500 == 140:
            wire.cut()
        elif count % 500 == 250:
            wire.to_console = lambda data: b""
        elif count % 500 == 370:
            wire.host_awake = False
        wire.spin(angle)
        wire.run(0.3, step=0.1)
    wire.run(10)
    assert wire.angles() == angles
    assert wire.states().count("lost") >= 20
    assert "overflowed" not in wire.notices()


def test_a_pulled_cable_is_told_and_the_spins_keep_their_true_start(wire):
    wire.cut()
    wire.run(5)
    assert wire.states() == ["ready", "lost"]
    began = wire.now - 2
    wire.spin(100)
    wire.run(60)
    wire.mend()
    wire.run(1)
    assert wire.states() == ["ready", "lost", "ready"]
    (result,) = wire.of(Result)
    assert result.began == pytest.approx(began, abs=0.002)


def test_a_spin_begins_with_the_flick_not_with_the_toying_before_it(wire):
    motion = Motion(Rotor()).wait(0.2).wiggle(2, 0.5, 3).flick(8).wait(0.2)
    start = wire.now
    for t_us, raw in Sensor().readings(motion.angles, Random(1)):
        wire.console.sample(t_us, raw)
        wire.run(0.002, step=0.002)
    (result,) = wire.of(Result)
    assert 3.2 <= result.began - start < 3.26


def test_a_frame_that_waited_while_the_host_slept_does_not_look_new(wire):
    wire.host_awake = False
    began = wire.now - 2
    wire.spin(100)
    wire.run(120)
    wire.host_awake = True
    wire.run(0.2)
    (result,) = wire.of(Result)
    assert result.began == pytest.approx(began, abs=0.002)
    assert "asleep" in wire.notices()
    assert wire.states() == ["ready"]


def test_with_every_acknowledgement_lost_each_spin_still_comes_once(wire):
    wire.to_console = lambda data: b""
    for angle in range(300):
        wire.spin(angle)
        wire.run(0.1)
    assert wire.angles() == list(range(300))
    assert wire.notices() == ""


@pytest.mark.parametrize("same_host", [True, False])
def test_an_overflow_keeps_the_latest_and_is_told_once(wire, same_host):
    wire.cut()
    for angle in range(300):
        wire.spin(angle)
    wire.run(5)
    if not same_host:
        wire.registry = Registry(wire.events.append)
        wire.connect()
    wire.mend()
    wire.run(2)
    assert wire.angles() == list(range(44, 300))
    assert wire.notices().count("44 spins were lost") == 1


def test_a_restart_is_told_and_its_first_spin_is_no_duplicate(wire):
    wire.spin(1)
    wire.run(0.1)
    wire.restart()
    wire.spin(2)
    wire.run(1)
    assert wire.angles() == [1, 2]
    assert wire.notices().count("restarted") == 1


def test_an_acknowledgement_from_before_a_restart_drops_nothing(wire):
    wire.restart()
    wire.to_host = lambda data: b""
    wire.spin(2)
    wire.host_writes(frame("K 00000001 1") + frame("K 00000002 9"))
    wire.run(1)
    assert wire.console.status()["held"] == 1


def test_a_recording_comes_whole_through_a_faulty_link(wire):
    wire.session.recording = recording = Recording()
    wire.host_writes(frame(f"Q 1 record {recording.take}"))
    wire.run(0.05)
    rng = Random(2)
    wire.to_host, wire.to_console = mangler(rng, 70), mangler(rng, 70)
    for count in range(8000):
        wire.console.sample((2**30 - 10**6 + 2000 * count) % 2**30, count % 4096)
        if count % 8 == 0:
            wire.run(0.016, step=0.016)
    wire.run(5)
    assert recording.read() == [(2000 * count, count % 4096) for count in range(8000)]


def test_a_recording_counts_the_batches_that_it_missed(wire):
    wire.session.recording = recording = Recording()
    wire.host_writes(frame(f"Q 1 record {recording.take}"))
    wire.run(0.05)
    for count in range(40 * 16):
        wire.console.sample(2000 * count, 0)
    wire.run(0.1)
    assert (recording.missed, len(recording.read())) == (8, 32 * 16)


def test_a_recording_that_nobody_acknowledges_stops(wire):
    wire.host_writes(frame("Q 1 record 5"))
    wire.run(0.05)
    for count in range(2600):
        assert wire.console.recorder or count > 2400
        wire.console.sample(2000 * count, 0)
    assert wire.console.recorder is None


def test_frames_of_a_later_release_are_understood():
    events = []
    session = Session(Registry(events.append), "usb", lambda data: None, 0.0)
    session.receive(frame(f"H 1 {NAME} 0badcafe ok more") + frame("Z 1 2"), 0.1)
    session.receive(frame(f"R {NAME} 0badcafe 1 1 0 500 4 2500 113 2580 more"), 1.0)
    session.receive(frame(f"R {NAME} 0badcafe 2 1 0 250 tilted 2500 13 80"), 1.0)
    assert events[1] == Result(NAME, 4, 2500, began=0.5, turns=11.3, coast=2.58)
    assert isinstance(events[2], Void)
    assert events[2].reason == "tilted"
    with pytest.raises(LinkError, match="protocol 2"):
        session.receive(frame(f"H 2 {NAME} 0badcafe ok"), 1.1)


def test_over_the_radio_an_unsigned_console_is_not_believed():
    events, sent = [], []
    session = Session(Registry(events.append), "ble", sent.append, 0.0, key=bytes(16))
    session.receive(frame(f"X 1 {NAME} 00"), 0.1)
    session.receive(frame(f"H 1 {NAME} 0badcafe ok") + frame(f"H 1 {NAME} 0badcafe ok 1 00"), 0.2)
    session.receive(frame(f"R {NAME} 0badcafe 1 1 0 500 4 2500 113 2580") + frame("A 0001"), 1.0)
    assert events == []
    assert FrameReader().feed(sent[0])[0].startswith("J ")


words = st.sampled_from(
    [NAME, "00000001", "0", "1", "4", "-1", "9" * 40, "", "ok", "set", "key", "record", "zero=", "=", "a=b=c"]
)


@given(st.lists(st.tuples(st.sampled_from("HRADYNXKWQJ"), st.lists(words, max_size=11)), max_size=30))
def test_nonsense_with_a_sound_crc_harms_neither_end(frames):
    wire = Wire()
    wire.run(0.2)
    for kind, fields in frames:
        nonsense = frame(" ".join([kind, *fields]))
        wire.for_host += nonsense
        wire.host_writes(nonsense)
        wire.run(0.05)
    wire.run(2)
    wire.spin(3000)
    wire.run(1)
    assert wire.angles()[-1:] == [3000]
