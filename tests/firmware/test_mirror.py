"""A floating DIR pin, which makes the sensor count the other way round from some moment on."""

import math
from random import Random

import pytest

from spinner.cli.main import main
from spinner.device.events import LinkState, Result, Void
from spinner.device.simulator import Motion, Rotor, Sensor
from spinner_firmware.detector import Detector
from tests.link.wire import Wire

SENSOR = Sensor(nonlinearity=[(4, 1.0), (7, 2.0)])


def two_spins(degrees=30):
    """The first flick starts at 0.5 s, and the rotor is at rest again by 3 s."""
    motion = Motion(Rotor(), math.radians(degrees)).wait(0.5).flick(8).wait(1).flick(8).wait(0.5)
    return list(SENSOR.readings(motion.angles, Random(1)))


def flipped(readings, from_s, to_s=math.inf):
    return [(t_us, -raw & 4095 if from_s < t_us / 1e6 <= to_s else raw) for t_us, raw in readings]


def verdicts(readings):
    detector = Detector(Random(1).randint)
    return [detector.void or "result" for t_us, raw in readings if detector.feed(t_us, raw)]


@pytest.mark.parametrize("at", [0.3, 0.53, 0.7, 1.5, 2.2], ids=["rest", "push", "fast", "slower", "creep"])
def test_no_spin_counts_after_a_flip(at):
    assert verdicts(flipped(two_spins(), at)) == ["mirrored", "mirrored"]


def test_a_flip_is_seen_while_an_idle_console_reads_only_every_20_ms():
    for degrees in range(10, 170, 10):
        detector = Detector(Random(1).randint)
        for t_us, raw in flipped(two_spins(degrees)[:200], 0.3):
            if t_us % 20_000 == 0 or detector.tracker.doubting:
                detector.feed(t_us, raw)
        assert detector.mirrored


@pytest.mark.parametrize("at", (260, 270, 280))
def test_a_spike_of_half_a_turn_in_the_push_is_not_taken_for_it(at):
    for degrees in range(0, 180, 4):
        motion = Motion(Rotor(), math.radians(degrees)).wait(0.5).push(70).push(70, 0.04)
        detector = Detector(Random(1).randint)
        for t_us, raw in SENSOR.readings(motion.angles, Random(1)):
            detector.feed(t_us, (raw + 2048 * (t_us == 2000 * at)) % 4096)
        assert not detector.mirrored


def test_flipping_back_mends_nothing_since_either_way_may_be_the_wrong_one():
    assert verdicts(flipped(two_spins(), 0.1, 0.3)) == ["mirrored", "mirrored"]


@pytest.mark.parametrize("at", [0.3, 1.5])
def test_a_flip_of_a_few_readings_is_only_a_spike(at):
    assert verdicts(flipped(two_spins(), at, at + 0.01)) == ["result", "result"]


@pytest.mark.parametrize("axis", [0, 180])
def test_a_hand_that_crosses_the_axis_is_not_taken_for_it(axis):
    rng = Random(axis)
    for _ in range(40):
        motion = Motion(Rotor(), math.radians(axis + rng.uniform(-5, 5))).wait(0.1)
        motion.wiggle(rng.uniform(1, 20), rng.uniform(0.1, 0.5), 0.6).coast(hand=300).wait(0.1)
        detector = Detector(rng.randint)
        for t_us, raw in Sensor(1.5, spikes=0.01, failures=0.05, stalls=0.01).readings(motion.angles, rng):
            detector.feed(t_us, raw)
        assert not detector.mirrored


@pytest.mark.parametrize("settings", [{}, {"zero": "700", "reverse": "1", "curve": ",".join(["40"] * 32)}])
def test_the_host_is_told_of_dir_whatever_the_calibration(settings):
    wire = Wire()
    wire.console.change(settings)
    wire.run(1)
    for t_us, raw in flipped(two_spins(), 3.2):
        wire.console.sample(t_us, raw)
    wire.run(1)
    assert (len(wire.of(Result)), wire.states()) == (1, ["ready", "fault"])
    assert "DIR" in wire.of(LinkState)[-1].detail
    assert "DIR" in wire.of(Void)[0].advice


def test_trace_names_dir_on_standard_error(tmp_path, capsys):
    path = tmp_path / "mirror.csv"
    path.write_text("".join(f"{t_us},{raw}\n" for t_us, raw in flipped(two_spins(), 0.3)))
    assert main(["trace", str(path), "--json"]) == 0
    shown = capsys.readouterr()
    assert '"result"' not in shown.out
    assert shown.err.startswith("At 0.3")
    assert shown.err.count("DIR pin") == 1
