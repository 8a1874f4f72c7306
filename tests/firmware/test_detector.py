import math
import operator
import statistics
from random import Random

import pytest

from spinner.device.simulator import Motion, Rotor, Sensor
from spinner_firmware import tracker
from spinner_firmware.detector import Detector
from spinner_firmware.protocol import FAILED
from tools import bench_detector

FELT = Rotor()
NO_BRAKE = Rotor(brake=0)
SENSOR = Sensor(nonlinearity=[(4, 1.0), (7, 2.0)])
WRAP = 1 << 30


def at_rest(rotor=FELT, degrees=30):
    return Motion(rotor, math.radians(degrees)).wait(0.2)


def read(motion, sensor=SENSOR):
    return list(sensor.readings(motion.wait(0.5).angles, Random(1)))


def verdicts(readings, detector=None, start_us=0):
    """A face for each result and a word for each void."""
    detector = detector or Detector(Random(1).randint)
    return [
        detector.void or 1 + detector.angle * 6 // 4096
        for t_us, raw in readings
        if detector.feed((start_us + t_us) % WRAP, raw)
    ]


@pytest.mark.parametrize("rotor", [FELT, NO_BRAKE, Rotor(brake=1.5e-3)])
@pytest.mark.parametrize(("turns", "face"), [(8, 1), (8 + 1 / 6, 2), (12.5, 4), (-8, 1), (-8 - 1 / 6, 6)])
def test_a_free_spin_gives_one_result_either_way_round(rotor, turns, face):
    assert verdicts(read(at_rest(rotor).flick(turns))) == [face]


@pytest.mark.parametrize("seconds_before_wrap", [0.1, 0.23, 1.0, 2.3, 2.42, 2.45])
def test_the_clock_may_wrap_at_any_moment(seconds_before_wrap):
    readings = read(at_rest().flick(8.5))
    assert verdicts(readings, start_us=WRAP - int(seconds_before_wrap * 1e6)) == [4]


@pytest.mark.parametrize("turns", [0.8, 2, 2.9])
def test_a_weak_spin_is_void(turns):
    assert verdicts(read(at_rest().flick(turns))) == ["weak"]


def test_the_limit_is_drawn_anew_for_each_spin():
    motion = at_rest()
    for _ in range(60):
        motion.push(FELT.speed_for(4.1)).coast().wait(0.2)
    assert 20 <= verdicts(read(motion)).count("weak") <= 40


def test_the_limit_is_a_setting():
    detector = Detector(Random(1).randint)
    detector.turns_min = detector.turns_max = 15
    assert verdicts(read(at_rest().flick(2)), detector) == [1]


@pytest.mark.parametrize("hand", [60, 300, 1e5])
@pytest.mark.parametrize("speed", [45, 20, 4])
def test_a_hand_stop_is_void_even_as_the_first_spin(speed, hand):
    assert verdicts(read(at_rest().push(80).coast(down_to=speed).coast(hand=hand))) == ["stopped"]


def test_a_hand_that_trembles_as_it_stops_is_still_a_stop():
    motion = at_rest().push(70).coast(down_to=20).coast(hand=800).push(-2, 0.04).push(0, 0.06)
    assert verdicts(read(motion)) == ["stopped"]


def test_a_finger_that_drags_from_the_start_shows_against_the_learnt_friction():
    light = Rotor(brake=0.25e-3, viscous=0.5e-6)
    motion = at_rest(light).flick(8).wait(0.3).push(80).coast(hand=45)
    assert verdicts(read(motion)) == [1, "stopped"]


def test_a_new_felt_pad_costs_one_spin_at_most():
    motion = at_rest(NO_BRAKE).flick(8).wait(0.3)
    motion.rotor = FELT
    assert verdicts(read(motion.flick(8).wait(0.3).flick(8))) == [1, "stopped", 1]


def test_turns_count_from_the_last_push():
    assert verdicts(read(at_rest().push(80).coast(down_to=3).push(12).coast())) == ["weak"]
    again = at_rest().push(30).coast(down_to=10).push(-70).coast()
    assert verdicts(read(again)) == [1 + int(again.counts) * 6 // 4096]


def test_turning_it_round_by_hand_is_no_spin():
    assert verdicts(read(at_rest().push(12).push(12, seconds=4).coast())) in (["weak"], ["stopped"])


def test_a_finger_that_carries_the_rotor_on_to_a_better_face_is_a_touch():
    motion = at_rest().push(70).coast(down_to=4)
    assert verdicts(read(motion.push(motion.speed, seconds=1.2).coast())) in (["weak"], ["stopped"])


@pytest.mark.parametrize(
    "fiddle",
    [
        lambda motion: motion.wiggle(8, 0.4, 3).coast(),
        lambda motion: motion.wiggle(15, 0.2, 5).coast(),
        lambda motion: motion.push(1.5, 0.02).coast(),
        lambda motion: motion.push(0.5).push(0.5, 3).coast(),
    ],
    ids=["wiggle", "shake", "bump", "slow turn"],
)
def test_a_fiddle_gives_nothing(fiddle):
    assert verdicts(read(fiddle(at_rest()))) == []


def test_a_rest_on_a_line_gives_one_result_however_it_flickers():
    assert verdicts(read(at_rest(degrees=60).flick(8).wait(5), Sensor(noise=2))) in ([1], [2])


def test_a_rotor_that_rocks_back_over_a_line_gives_the_face_that_it_settles_on():
    motion = at_rest(degrees=61.2).flick(8).push(-0.8, 0.04).push(0, 0.07)
    assert math.degrees(motion.angle) % 360 < 59.5
    assert verdicts(read(motion, Sensor())) == [1]


def test_spikes_and_failed_reads_at_rest_start_no_spin():
    detector = Detector(Random(1).randint)
    for t_us, raw in read(at_rest().wait(30), Sensor(spikes=0.01, failures=0.05)):
        assert not detector.feed(t_us, raw)
        assert not detector.moving


def test_spikes_failed_reads_and_short_stalls_do_not_spoil_a_spin():
    rough = Sensor(noise=2, nonlinearity=[(11, 0), (11, 1)], spikes=0.01, failures=0.1, stalls=0.005)
    assert verdicts(read(at_rest().flick(9.5), rough)) == [4]


def test_a_spike_at_any_moment_of_the_push_costs_nothing():
    readings = read(at_rest().flick(6.5))
    for at in range(100, 150):
        spiked = [*readings[:at], (readings[at][0], (readings[at][1] + 2000) % 4096), *readings[at + 1 :]]
        assert verdicts(spiked) == [4]


@pytest.mark.parametrize("from_us", [600_000, 2_300_000])
def test_a_long_gap_voids_the_spin_once(from_us):
    readings = read(at_rest().flick(14).wait(1).flick(8))
    assert verdicts([(t, raw) for t, raw in readings if not from_us < t < from_us + 300_000]) == ["gap", 1]


def test_a_sensor_that_drops_out_voids_the_spin_once():
    readings = read(at_rest().flick(14).wait(0.3).flick(8))
    assert verdicts([(t, FAILED if 6e5 < t < 9e5 else raw) for t, raw in readings]) == ["sensor", 1]


def test_a_spin_already_under_way_at_power_on_is_void():
    assert verdicts(read(at_rest().flick(14))[300:]) == ["gap"]


def test_a_clock_that_stands_still_costs_no_spin():
    readings = read(at_rest().flick(8))
    assert verdicts(readings[:304] + readings[303:304] * 400_000 + readings[304:]) == [1]


def test_a_felt_pad_is_called_within_two_blocks_of_rest_and_never_before():
    for degrees in range(10, 51):
        motion = at_rest(degrees=degrees).flick(8 + degrees / 3600).wait(degrees / 1000)
        detector = Detector(Random(1).randint)
        (decided_us,) = [t_us for t_us, raw in read(motion, Sensor(noise=0.3)) if detector.feed(t_us, raw)]
        assert 0 < decided_us / 1e6 - motion.rest_seconds < 0.032


class SmallInt(int):
    """Fails if arithmetic leaves the 31 bits that a board's integers have without allocating."""


def _checked(operation, reflected):
    def method(self, other):
        value = operation(*(int(other), int(self)) if reflected else (int(self), int(other)))
        assert -WRAP <= value < WRAP
        return SmallInt(value)

    return method


for _name in ("add", "sub", "mul", "floordiv", "mod", "and", "lshift", "rshift"):
    setattr(SmallInt, f"__{_name}__", _checked(getattr(operator, f"__{_name}__"), False))
    setattr(SmallInt, f"__r{_name}__", _checked(getattr(operator, f"__{_name}__"), True))
SmallInt.__abs__ = lambda self: SmallInt(abs(int(self)))


def test_the_hardest_flick_stays_in_small_integers(monkeypatch):
    monkeypatch.setattr(tracker, "int", SmallInt, raising=False)  # Its casts must not drop the check.
    readings = read(at_rest().push(-150).coast(), Sensor(stalls=0.002))
    small = [(SmallInt(t_us), SmallInt(raw)) for t_us, raw in readings]
    assert verdicts(small) == verdicts(readings) != []


def test_two_thousand_spins_on_varied_consoles():
    ours, usual = bench_detector.measure(2000, seed=2)
    assert ours.wrong == 0
    assert len(ours.delays_ms) >= 0.999 * ours.flicks
    assert ours.stops_counted <= 0.005 * ours.stops
    assert statistics.median(ours.delays_ms) <= min(24, statistics.median(usual.delays_ms) / 10)
    assert statistics.quantiles(ours.delays_ms, n=100)[98] <= 120


@pytest.mark.parametrize(("rotor", "seconds"), [(FELT, (1.5, 2.6, 3.6)), (NO_BRAKE, (12, 18, 22))])
def test_the_simulator_agrees_with_the_closed_form_and_the_design(rotor, seconds):
    for speed, designed in zip((35, 65, 100), seconds, strict=True):
        motion = Motion(rotor).push(speed, 0.002).coast()
        assert motion.rest_seconds == pytest.approx(designed, rel=0.05)
        assert motion.rest_seconds == pytest.approx(rotor.coast_seconds(speed), abs=0.01)
        assert motion.free_turns == pytest.approx(rotor.coast_turns(speed), rel=0.001)
