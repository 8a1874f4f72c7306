"""The real commands, on an emulated Pico that `spinner flash` has set up."""

import json
import shutil

import pytest

from spinner_firmware import VERSION
from tests.rig.chip.cable import Cable
from tests.rig.chip.listener import Listener
from tests.rig.chip.pico import ID
from tests.rig.micropython import FIRMWARE


@pytest.fixture
def cable(pico, tmp_path):
    Listener(pico)
    with Cable(pico, tmp_path) as cable:
        yield cable


def read_until(command, words):
    lines = []
    for line in command.stdout:
        lines.append(line)
        if words in line:
            return line
    raise AssertionError(f"No {words!r} in:\n{''.join(lines)}")


def test_a_pico_is_given_the_marks_that_make_machine_code(flashed):
    assert b"@micropython.viper" in flashed.read_bytes()


def test_doctor_passes_a_healthy_pico(pico, cable):
    doctor = cable.start("doctor", "--json")
    lines = []
    for line in doctor.stdout:
        lines.append(line)
        if "Now flick" in line:
            pico.flick(2)
    assert doctor.wait() == 0, "".join(lines)
    checks = {check["check"]: check for check in (json.loads(line) for line in lines if line.startswith("{"))}
    assert checks.pop("calibration")["found"] == "not done yet"
    assert {"link", "sensor", "magnet", "noise", "rate", "coast"} <= checks.keys()
    assert [check for check in checks.values() if check["state"] != "ok"] == []


def test_spins_read_over_i2c_settle_a_combat(pico, cable):
    game = cable.start("play", "micro-universe-basic", "--plain", "--no-scan")
    print("1\n1\nphysical", file=game.stdin, flush=True)
    for figure, face in (("Doctor", 2), ("Dalek Sec", 6)):
        read_until(game, f"Spin for {figure}")
        pico.flick(face)
    assert "Dalek Sec 3 + 6 beats Doctor with Space Suit 6 + 2" in read_until(game, "beats")


def test_a_console_in_mid_spin_takes_a_newer_firmware(pico, cable, tmp_path):
    newer = shutil.copytree(FIRMWARE, tmp_path / "newer" / FIRMWARE.name) / "__init__.py"
    newer.write_text(newer.read_text("utf-8").replace(VERSION, "9.9.9"), "utf-8")
    pico.play(pico.motion().push(30).push(30, seconds=2).coast())
    output = cable.spinner("flash", "--json", PYTHONPATH=str(newer.parents[1]))
    done = json.loads(output.splitlines()[-1])
    assert (done["console"], done["board"]) == (ID, "pico")
    assert done["changed"] == ["spinner_firmware/__init__.py"]
    assert "firmware 9.9.9" in read_until(cable.start("doctor", "--no-spin"), "firmware")
