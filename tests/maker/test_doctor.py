import pytest

from spinner.cli.main import main
from spinner.device.maintenance import calibration, doctor
from spinner.device.maintenance.guided import Cancelled, GuidedConsole
from spinner.device.maintenance.magnet import Magnet, watch_magnet
from spinner.device.simulator import Rotor, Sensor
from spinner.errors import SpinnerError
from tests.maker.support import Person, Table, guided_virtual, refusal, run_json, usb_port
from tests.rig.console import ESP32, Board


def troubles(checks):
    return {check.key: (check.state, check.remedy) for check in checks if check.state != "ok"}


def test_a_sound_console_passes_every_check():
    with guided_virtual() as guided:
        checks = list(doctor.examine(guided))
    assert [(check.key, check.state) for check in checks] == [(key, "ok") for key in doctor.NAMES]
    assert doctor.summary(checks) == "All is well."


@pytest.mark.parametrize(
    ("part", "faulty", "key", "state", "remedy"),
    [
        ("health", {"magnet": "ok", "agc": 120}, "magnet", "warning", "take a shim out"),
        ("health", {"magnet": "weak", "agc": 128}, "magnet", "failed", "take a shim out"),
        ("health", {"magnet": "strong", "agc": 0}, "magnet", "failed", "add a shim"),
        ("sensor", Sensor(noise=2), "noise", "warning", "magnet closer"),
        ("sensor", Sensor(spikes=0.02), "noise", "warning", "DIR pin"),
        ("sensor", Sensor(failures=0.02), "sensor", "warning", "resolder"),
        ("sensor", Sensor(stalls=0.07), "rate", "warning", "should be 500"),
        ("rotor", Rotor(brake=0), "coast", "warning", "brake in"),
        ("rotor", Rotor(brake=1.7e-3), "coast", "warning", "brake back"),
    ],
)
def test_each_fault_is_found_alone_and_has_its_remedy(part, faulty, key, state, remedy):
    with guided_virtual() as guided:
        setattr(guided.hub.virtual, part, faulty)
        found = troubles(doctor.examine(guided, spin=key == "coast"))
    if key != "coast":
        assert found.pop("coast")[0] == "skipped"
    assert (list(found), found[key][0]) == ([key], state)
    assert remedy in found[key][1]


def test_a_loop_that_only_the_recording_slows_is_sound():
    """As a Pico with firmware 0.1 is: 285 samples a second while it records, and for a second after."""
    with guided_virtual() as guided:
        virtual, ask = guided.hub.virtual, guided.ask
        virtual.sensor = Sensor(stalls=0.13)
        rates = iter(["500"] * 6 + ["285", "285"])
        guided.ask = lambda request: (
            ask(request) | ({"rate": next(rates, "500")} if request == "status" else {})
        )
        assert list(troubles(doctor.examine(guided, spin=False))) == ["coast"]


class FloatingDir:
    """A sensor that counts the other way round from a moment of each motion on."""

    def __init__(self, from_us):
        self.from_us = from_us

    def readings(self, angles, rng):
        for t_us, raw in Sensor().readings(angles, rng):
            yield t_us, -raw & 4095 if t_us > self.from_us else raw


@pytest.mark.parametrize("firmware_sees_it", [True, False])
@pytest.mark.parametrize("key", ["sensor", "coast"])
def test_a_floating_dir_pin_is_named(key, firmware_sees_it):
    with guided_virtual() as guided:
        ask = guided.ask
        if not firmware_sees_it:
            guided.ask = lambda request: ask(request) | ({"sensor": "ok"} if request == "status" else {})
        cue = "Leave the rotor" if key == "sensor" else "Now flick"
        guided.guide.act = lambda text: (
            cue in text and setattr(guided.hub.virtual, "sensor", FloatingDir(5e5))
        )
        failed = [check for check in doctor.examine(guided) if check.state == "failed"]
        with pytest.raises(SpinnerError, match="DIR"):
            calibration.calibrate(guided)
    assert [check.key for check in failed] == [key]
    assert "DIR" in failed[0].remedy


def test_a_very_noisy_sensor_fails_as_noise_not_as_movement():
    with guided_virtual() as guided:
        guided.hub.virtual.sensor = Sensor(noise=12)
        assert troubles(doctor.examine(guided, spin=False))["noise"][0] == "failed"


def test_a_turning_rotor_is_waited_for_and_a_missing_flick_is_not(monkeypatch):
    monkeypatch.setattr(doctor, "FLICK_SECONDS", 0.1)
    with guided_virtual() as guided:
        virtual, guided.hand = guided.hand.virtual, None
        virtual.play(virtual.honest_flick(), speed=1)
        assert {key: state for key, (state, _) in troubles(doctor.examine(guided)).items()} == {
            "coast": "skipped",
            "calibration": "warning",
        }


def test_the_gauge_follows_the_gap_until_it_is_cancelled():
    with guided_virtual() as guided:
        readings = watch_magnet(guided)
        assert next(readings).gauge(9) == "┄┄━━█━━┄┄"
        guided.hub.virtual.health["agc"] = 128
        assert next(readings).gauge(9) == "█┄━━━━━┄┄"
        guided.guide.cancelled.set()
        with pytest.raises(Cancelled):
            next(readings)
    assert Magnet.from_status({"magnet": "strong", "agc": "0"}).gauge(9) == "┄┄━━━━━┄█"


def test_the_real_firmware_is_checked_with_a_flick(tmp_path):
    with Board(tmp_path, ESP32, speed=2) as board, Table(ports=[board.port]) as table:
        motion = board.motion().push(65).coast()
        person = Person(lambda text: "flick" in text and board.play(motion, wait=False))
        checks = {check.key: check for check in doctor.examine(GuidedConsole(table.hub, board.id, person))}
    assert list(troubles(checks.values())) == ["calibration"]
    assert checks["link"].found.startswith("ESP32 DevKit")
    turns, _, _, seconds, _ = checks["coast"].found.split()
    assert float(turns) == pytest.approx(board.rotor.coast_turns(65), abs=0.6)
    assert float(seconds) == pytest.approx(board.rotor.coast_seconds(65), abs=0.2)


def test_an_unplugged_sensor_gets_this_boards_pins_and_a_missing_magnet_its_gap(tmp_path, capsys):
    with Board(tmp_path, ESP32) as board:
        board.run("chip.plugged = False")
        checks = run_json(capsys, "doctor", "--port", board.port, status=1)
        assert [check["state"] for check in checks[:6]] == ["ok", "failed", *["skipped"] * 4]
        assert "SDA to GPIO 21, SCL to GPIO 22" in checks[1]["remedy"]
        board.run("chip.plugged = True; chip.registers[0x0B] = 0x10")
        assert main(["doctor", "--port", board.port]) == 1
        shown = capsys.readouterr().out
        assert "✓ Sensor" in shown
        assert "✗ Magnet       no magnet found" in shown


def test_with_no_console_or_several_it_says_what_to_do(tmp_path, usb, capsys):
    assert "Plug it in with a data cable" in refusal(capsys, "doctor")
    with Board(tmp_path, id="aa01") as one, Board(tmp_path, id="bb02") as two:
        usb += [usb_port(one.port), usb_port(two.port)]
        assert "aa01, bb02. Choose with --console" in refusal(capsys, "doctor")
        assert run_json(capsys, "calibrate", "--show", "--console", "BB")[0]["console"] == "bb02"
