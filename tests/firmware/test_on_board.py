"""The unchanged firmware under real MicroPython, heard through pyserial."""

import json
import subprocess
import time
from random import Random

import pytest
import serial

from spinner.device.events import LinkState, Notice, Result, Turning
from spinner.device.simulator import Motion, Rotor, Sensor
from spinner.errors import SpinnerError
from spinner_firmware.protocol import frame
from tests.rig.console import ESP32, ESP32_S3, PICO, PICO_W, Board, install, script
from tests.rig.host import Host, connected
from tests.rig.micropython import STAND_INS, environment, micropython


@pytest.mark.parametrize(
    ("machine", "name", "radio"), [(PICO, "pico", "none"), (PICO_W, "pico-w", "off"), (ESP32, "esp32", "off")]
)
def test_every_board_plays(tmp_path, machine, name, radio):
    board = Board(tmp_path, machine)
    with connected(board) as host:
        for face in range(1, 7):
            board.flick(face)
            assert host.verdict() == face
        board.play(board.motion().push(20).coast())
        assert host.verdict() == "weak"
        board.play(board.motion().push(70).coast(down_to=20).coast(hand=500))
        assert host.verdict() == "stopped"
        assert any(isinstance(event, Turning) for event in host.seen)
        status = host.hub.ask(board.id, "status")
        assert (status["board"], status["radio"], status["rate"]) == (name, radio, "500")
        assert (status["magnet"], status["agc"], status["magnitude"]) == ("ok", "64", "2100")


def test_an_unknown_board_says_what_to_do(tmp_path):
    board = Board(tmp_path, "Teensy 4.1 with MIMXRT1062")
    with board, serial.Serial(board.port, timeout=20) as port:
        board.reset()
        assert b"does not know the pins" in port.read_until(b"--scl N")


def test_a_sample_allocates_nothing(tmp_path):
    install(tmp_path)
    flick = Motion(Rotor()).wait(0.1).push(65).coast().wait(0.2)
    raws = script(flick, Sensor(spikes=0.002), Random(1))
    (tmp_path / "script.json").write_text(json.dumps(raws), "utf-8")
    command = [micropython(), STAND_INS / "locked_heap.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(tmp_path), capture_output=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    counts = json.loads(done.stdout)
    assert counts["samples"] > 1100
    assert min(counts["usb_bytes"], counts["ble_bytes"]) > 1000


def test_the_sensor_is_set_to_full_power_and_nothing_else_is_written(tmp_path):
    with Board(tmp_path) as board:
        assert board.get("list(chip.registers[7:9])") == [0xC0, 0x00]
        assert board.get("sorted(chip.written)") == [7, 8]


def test_a_bus_held_low_by_a_reset_in_mid_read_is_clocked_free(tmp_path):
    board = Board(tmp_path, stuck_sda=8)
    with connected(board) as host:
        assert host.hub.ask(board.id, "status")["failed"] == "0"
        assert board.flick() == host.verdict()


@pytest.mark.parametrize(
    ("fault", "mend", "words"),
    [
        ("chip.plugged = False", "chip.plugged = True", "wires"),
        ("chip.hangs = True", "chip.hangs = False", "wires"),
        ("chip.registers[0x0B] = 0x10", "chip.registers[0x0B] = 0x20", "No magnet"),
    ],
    ids=["unplugged", "hung", "no magnet"],
)
def test_a_sensor_fault_in_mid_spin_is_told_and_survived(tmp_path, fault, mend, words):
    board = Board(tmp_path, speed=4)
    board.sensor = Sensor()
    with connected(board) as host:
        board.flick(wait=False)
        for _ in range(3):
            host.next(Turning)
        board.run(fault)
        assert words in host.next(LinkState, state="fault").detail
        board.wait_until("not chip.playing()")
        board.run(mend)
        host.next(LinkState, state="ready")
        board.flick(2)
        assert host.next(Result).face == 2
        assert [getattr(event, "reason", "") for event in host.seen].count("sensor") == 1
        assert board.get("chip.longest_gap_us") < 100_000


@pytest.mark.parametrize("machine", [PICO, ESP32])
def test_output_never_stalls_sampling(tmp_path, machine):
    with Board(tmp_path, machine) as board:
        board.sensor = Sensor()
        board.unplug()
        board.run("serial.host_reads = False")
        faces = [board.flick() for _ in range(12)]
        assert board.get("chip.longest_gap_us") < 3000
        board.run("serial.host_reads = True")
        board.plug()
        with Host(board.port) as host:
            assert [host.verdict() for _ in faces] == faces
        assert board.get("serial.blocked_us") == 0


def test_a_port_that_blocks_without_warning_is_left_alone_until_its_host_is_back(tmp_path):
    with Board(tmp_path, ESP32_S3) as board:
        board.unplug()
        board.run("serial.host_reads = False")
        began_us = board.get("world.clock.us")
        board.play(board.motion().push(30).push(30, seconds=20).coast())
        blocked_us, now_us = board.get("[serial.blocked_us, world.clock.us]")
        assert 0 < blocked_us < 0.15 * (now_us - began_us)
        board.run("serial.host_reads = True")
        board.plug()
        with Host(board.port) as host:
            host.next(LinkState, state="ready")
            board.flick(4)
            assert host.next(Result).face == 4


def test_a_recording_fits_through_an_esp32s_uart(tmp_path):
    board = Board(tmp_path, ESP32, speed=2)
    board.sensor = Sensor(noise=0, failures=0.01)
    with connected(board) as host, host.hub.record(board.id) as recording:
        board.flick()
        readings = recording.read()
        assert board.get("serial.blocked_us") == recording.missed == 0
    assert len(readings) > 1000
    assert readings[-1][0] == pytest.approx(2000 * (len(readings) - 1), rel=0.03)
    assert 3 < sum(raw is None for _, raw in readings) < 30


def test_frames_are_printable_and_modem_managers_junk_is_skipped(tmp_path):
    with Board(tmp_path) as board, serial.Serial(board.port, timeout=20) as port:
        board.flick(3)
        port.write(b"AT\r\nAT+GCAP\r~\x00\xf0\xff$Q*" + frame("Q t1 get") + frame("Q t2 dance"))
        heard = port.read_until(b"N t2 unknown")
    assert b"$Y t1 " in heard
    assert heard.replace(b"\r\n", b"").decode("ascii").isprintable()


def test_calibration_is_applied_and_outlives_a_restart(tmp_path):
    board = Board(tmp_path)
    with connected(board) as host:
        host.hub.ask(board.id, "set zero=683 reverse=1")
        with pytest.raises(SpinnerError, match="out of range"):
            host.hub.ask(board.id, "set zero=1 turns_min=0")
        board.reset()
        assert "restarted" in host.next(Notice).text
        for sensor_face, face in ((1, 1), (2, 6), (6, 2)):
            board.flick(sensor_face)
            assert host.verdict() == face


def test_an_idle_console_slows_down_and_misses_no_flick(tmp_path):
    board = Board(tmp_path, speed=200)
    board.sensor = Sensor()
    with connected(board) as host:
        for speed in (110, -50):
            board.play(board.motion().wait(31))
            reads, us, power_mode = board.get("[chip.reads, world.clock.us, chip.registers[8]]")
            board.play(board.motion().wait(10))
            later_reads, later_us = board.get("[chip.reads, world.clock.us]")
            assert (later_reads - reads) / (later_us - us) * 1e6 == pytest.approx(50, rel=0.1)
            assert power_mode == 1
            flick = board.motion().push(speed, 0.01).coast()
            board.play(flick)
            assert host.next(Result).angle == pytest.approx(flick.counts, abs=4)
            assert board.get("chip.registers[8]") == 0


def flashes_in_a_cycle(board):
    """Steps the board's clock through the LED's sixteen steps."""
    lit = []
    start = board.get("outside.ms()") // 2048 * 2048 + 2048
    for step in range(16):
        board.run(f"outside.ms = lambda: {start + 128 * step}")
        reads = board.get("chip.reads")
        board.wait_until(f"chip.reads > {reads + 32}")
        lit.append(board.get("world.led_changes[-1]"))
    return sum(lit)


def test_the_led_shows_the_state(tmp_path):
    with Board(tmp_path, speed=1) as board:
        assert flashes_in_a_cycle(board) == 2
        with Host(board.port) as host:
            host.next(LinkState, state="ready")
            assert flashes_in_a_cycle(board) == 1
            board.run("chip.plugged = False")
            host.next(LinkState, state="fault")
            assert flashes_in_a_cycle(board) == 8
            board.run("chip.plugged = True")
            board.play(board.motion().push(5).push(5, seconds=60).coast(), wait=False)
            time.sleep(0.3)
            assert flashes_in_a_cycle(board) == 16
