"""Shares from the coast. The rotor is integrated here, and the truth is a count of where its spins stop."""

import math
import random
from collections import Counter
from dataclasses import dataclass, replace
from statistics import NormalDist

import pytest

from spinner.cli.main import main
from spinner.device.fairness import noise, sources, stats
from spinner.device.fairness.measurement import measure
from spinner.device.fairness.sources import Sitting, spins_in
from spinner.device.maintenance import calibration
from spinner.device.simulator import Sensor
from spinner.errors import SpinnerError
from spinner_firmware.detector import face_of
from spinner_firmware.settings import Settings
from tests.maker.support import guided_virtual, refusal, run_json

COUNTS = 4096 / math.tau
PLAIN = Settings({})
BOTH_WAYS = [1, -1] * 4


@dataclass(frozen=True)
class Console:
    felt: float = 0.0
    tilt: float = 0.0
    error: float = 0.0  # Counts.
    viscous: float = 0.3

    def slowing(self, angle, speed, way):
        felt = self.felt * (math.cos(angle - 2.6) + 0.4 * math.cos(3 * (angle - 2.6)))
        return 30 * (1 + felt + way * self.tilt * math.sin(angle)) + self.viscous * speed

    def reads(self, angle, noise=0.0):
        return math.floor(angle * COUNTS + self.error * math.sin(2 * angle + 1) + noise) % 4096

    def recording(self, ways, hand=lambda spin, step: 0):
        rng, angle, angles = random.Random(1), 0.0, [0.0] * 100
        for spin, way in enumerate(ways):
            speed, push, step = 0.0, rng.uniform(2.3, 3), 0
            while step < 30 or speed > 0:
                slowing = self.slowing(angle, speed, way) + hand(spin, step)
                speed += push if step < 30 else -0.002 * slowing
                angle, step = angle + way * max(speed, 0) * 0.002, step + 1
                angles.append(angle)
            angles += [angle] * 100
        return [(2000 * n, self.reads(angle, rng.gauss(0, 0.6))) for n, angle in enumerate(angles)]

    def counted(self, way, settings=PLAIN):
        """3,000 spins at a bell curve's quantiles of speed, which is far more exact than drawing lots."""
        rests = Counter()
        for spin in range(3000):
            angle, energy = 0.0, NormalDist(50, 8).inv_cdf((spin + 0.5) / 3000) ** 2 / 2
            while energy > (loss := 0.2 * self.slowing(angle + way * 0.1, math.sqrt(2 * energy), way)):
                angle, energy = angle + way * 0.2, energy - loss
            rests[face_of(settings.calibrate(self.reads(angle + way * 0.2 * energy / loss)))] += 1
        return [rests[face] / 3000 for face in range(1, 7)]


def measured(readings, settings=PLAIN):
    return measure(list(spins_in(readings, settings)), settings)


def saved(tmp_path, readings):
    path = tmp_path / "trace.csv"
    path.write_text("t_us,angle\n" + "".join(f"{t},{'' if raw is None else raw}\n" for t, raw in readings))
    return str(path)


def near(shares, within=0.01):
    return pytest.approx(shares, abs=within / 6)


def test_each_direction_agrees_with_a_count_of_the_faces_that_the_console_would_give():
    console, settings = Console(felt=0.08, tilt=0.06, error=9), Settings({"zero": "1500", "reverse": "1"})
    found = measured(console.recording([1] * 8 + [-1] * 4), settings)
    up, down = console.counted(-1, settings), console.counted(1, settings)
    assert found.directions["up"].faces.shares == near(up)
    assert found.directions["down"].faces.shares == near(down)
    assert found.faces.shares == near([(one + 2 * two) / 3 for one, two in zip(up, down, strict=True)])
    assert sorted(found.blamed) == ["felt", "sensor", "tilt"]


def test_viscous_drag_thins_and_shifts_the_bias():
    console = Console(felt=0.3, viscous=1.2)
    assert measured(console.recording([1] * 6)).faces.shares == near(console.counted(1), 0.015)


@pytest.mark.parametrize(
    ("console", "blamed", "words"),
    [
        (Console(), [], "No bias found in 8 spins"),
        (Console(felt=0.05), ["felt"], "Uneven felt, heaviest at face 3: reseat"),
        (Console(tilt=0.05), ["tilt"], "Tilt or heavy side: level the base"),
        (Console(error=11), ["sensor"], "Sensor's error: calibrate"),
    ],
)
def test_a_trace_names_the_cause_and_its_remedy(capsys, tmp_path, console, blamed, words):
    [found] = run_json(capsys, "fairness", "--trace", saved(tmp_path, console.recording(BOTH_WAYS)))
    assert (found["blamed"], found["verdict"]) == (blamed, "biased" if blamed else "no-bias-found")
    assert words in found["summary"] and "aim or finger" in found["summary"]
    assert ("--sealed" in found["summary"]) == bool(blamed)
    assert sum(found["shares"]) == pytest.approx(1) and 0 < found["margin"] < 0.002
    if not console.felt and not console.error:  # A tilt cancels out of an even mix.
        assert found["shares"] == near([1 / 6] * 6, 0.005)


def test_one_direction_cannot_tell_felt_from_tilt(capsys, tmp_path):
    assert main(["fairness", "--trace", saved(tmp_path, Console(felt=0.1).recording([-1] * 5 + [1]))]) == 0
    shown = capsys.readouterr().out
    assert "✗ Felt or tilt" in shown and "Spin both ways" in " ".join(shown.split())
    assert "6→1 ───" in shown and "1→6" not in shown
    top = next(line for line in shown.splitlines() if "█" in line or "▄" in line)
    labels = next(line for line in shown.splitlines() if "╵" in line)
    assert top[labels.index("3")] in "█▄"  # The felt is heaviest at 149°.


def test_hands_spikes_stalls_and_a_clock_that_wraps_change_nothing(capsys, tmp_path):
    def hand(spin, step):
        stopped, pushed, nudged = spin == 1 and step > 200, spin == 2 and 300 < step < 330, spin == 3
        return 500 * stopped - 500 * pushed - 60 * (nudged and 500 < step < 510)

    rng, console = random.Random(2), Console(felt=0.06)
    readings = [
        ((time - 5_000_000) % 2**30, rng.choices([raw, None, rng.randrange(4096)], [1000, 3, 1])[0])
        for time, raw in console.recording([1] * 9, hand)
        if time % 900_000 > 20_000
    ]
    [found] = run_json(capsys, "fairness", "--trace", saved(tmp_path, readings))
    assert (found["spins"], found["left_out"]) == (8, 1)
    assert found["shares"] == near(measured(console.recording([1] * 9)).faces.shares)


def test_what_cannot_be_measured_is_refused(capsys, tmp_path):
    def why(readings):
        return refusal(capsys, "fairness", "--trace", saved(tmp_path, readings))

    assert "Too few to measure: 0 of 0 spins" in why([(0, 5)])
    assert "Too few to measure: 4 of 4 spins" in why(four := Console().recording([1] * 4))
    assert "DIR pin" in why([(t, raw if t < 1_000_000 else -raw % 4096) for t, raw in four])
    assert "too uneven" in why(Console(tilt=0.8).recording([1] * 5))
    assert "go with --measure" in refusal(capsys, "fairness", "--virtual")
    assert "--csv" in refusal(capsys, "fairness", "--measure", "--virtual", "--csv", "spins.csv")


def test_the_command_spins_a_virtual_console_both_ways(capsys, monkeypatch):
    monkeypatch.setattr(sources, "_VIRTUAL_HASTE", 100)
    [found] = run_json(capsys, "fairness", "virt", "--measure", "--virtual", "--spins", "8")
    assert {name: each["spins"] for name, each in found["directions"].items()} == {"up": 4, "down": 4}
    assert found["console"] == "virtual"


def test_calibrating_mends_the_sensors_error_but_not_the_felt():
    with guided_virtual() as guided:
        virtual = guided.hub.virtual
        virtual.sensor = Sensor(nonlinearity=[(0, 0), (11, 1.0)])
        virtual.rotor = replace(virtual.rotor, ripple=0.06)
        assert sorted(Sitting(8).run(guided).blamed) == ["felt", "sensor"]
        calibration.calibrate(guided)
        assert Sitting(8).run(guided).blamed == ["felt"]


def test_a_sitting_that_is_left_says_so(monkeypatch):
    monkeypatch.setattr(sources, "PATIENCE", 0.01)
    with guided_virtual() as guided, pytest.raises(SpinnerError, match="Too few to measure"):
        guided.hand = None
        Sitting().run(guided)
    assert guided.guide.told[-1].startswith("No spin came")


def test_whitening_leaves_independent_errors_of_unit_size():
    rng, walk, speed, angle, angles = random.Random(3), 0.0, 0.0, 0.0, []
    for _ in range(3000):
        walk += rng.gauss(0, 0.1**0.5)
        speed += walk
        angle += speed
        angles.append(angle + rng.gauss(0, 1))
    assert noise.likeliest_wander([angles]) == pytest.approx(0.1)
    errors = noise.whitened(angles, 0.1)
    for lag, expected in enumerate([1, 0, 0, 0]):
        products = [one * other for one, other in zip(errors, errors[lag:], strict=False)]
        assert sum(products) / len(products) == pytest.approx(expected, abs=0.07)


@pytest.mark.parametrize(("confidence", "degrees", "limit"), [(0.95, 10, 2.228), (0.99, 12, 3.055)])
def test_students_limits_agree_with_the_tables(confidence, degrees, limit):
    assert stats.student_limit(confidence, degrees) == pytest.approx(limit, abs=0.002)
