"""`spinner flash --sda N --scl N`, with real mpremote against real MicroPython."""

import binascii
from pathlib import Path

import pytest

from spinner.cli.main import main
from spinner.device.flash import wiring
from spinner.device.flash.wiring import fault_in
from spinner_firmware.boards import chip_of, identify
from spinner_firmware.settings import FileStore
from tests.maker.support import Table, refusal, run_json, usb_port
from tests.maker.test_flash import spins
from tests.rig.console import ESP32, PICO, PICO_W, Board
from tests.rig.micropython import STAND_INS

S3 = "Generic ESP32S3 module with ESP32-S3"
C3 = "ESP32C3 module with ESP32C3"
RELEASED_SETTINGS = Path(__file__).parents[1] / "samples" / "console-settings-v1.txt"


def wired(folder, machine, sda, scl, **options):
    board = Board(folder, machine, **options)
    names = f"STAND_IN = {str(STAND_INS / 'machine.py')!r}\nWIRED = {sda, scl}\n"
    (board.flash / "machine.py").write_text(
        names + Path(__file__).with_name("rewired_machine.py").read_text()
    )
    return board


def status(board):
    with Table(ports=[board.port]) as table:
        return table.hub.ask(board.id, "status")


def flash(board, capsys, *options):
    done = run_json(capsys, "flash", "--port", board.port, *options)[0]
    return done["sda"], done["scl"], done["led"]


def contents(board):
    return {file: file.read_bytes() for file in board.flash.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("machine", "usb_ids", "title"), [(S3, (0x303A, 0x4001), "ESP32-S3"), (C3, (0x303A, 0x1001), "ESP32-C3")]
)
def test_a_board_on_its_own_usb_is_found_flashed_and_spins(tmp_path, usb, capsys, machine, usb_ids, title):
    with wired(tmp_path, machine, 8, 9, flashed=False) as board:
        usb.append(usb_port(board.port, usb_ids))
        assert main(["flash"]) == 0
        output = capsys.readouterr()
        assert output.err.startswith(f"{title} on ")
        assert "SDA on GPIO 8, SCL on GPIO 9 and no LED" in output.out
        assert spins(board)


def test_pins_outlast_flashing_and_calibration_until_they_are_forgotten(tmp_path, capsys):
    board = wired(tmp_path, PICO, 14, 15)
    (board.flash / "spinner-settings-1.txt").write_bytes(RELEASED_SETTINGS.read_bytes())
    with board:
        assert "magnet" not in status(board)
        assert flash(board, capsys, "--sda", "14", "--scl", "15") == (14, 15, "LED")
        with Table(ports=[board.port]) as table:
            assert table.hub.ask(board.id, "get")["zero"] == "100"
            table.hub.ask(board.id, "set zero=1")
            table.hub.ask(board.id, "set zero=2")
        assert flash(board, capsys, "--led", "16") == (14, 15, 16)
        assert flash(board, capsys) == (14, 15, 16)
        found = status(board)
        assert (found["sda"], found["scl"], found["magnet"]) == ("14", "15", "ok")
        assert flash(board, capsys, "--default-pins") == (4, 5, "LED")
        assert "magnet" not in status(board)
    kept = FileStore(str(board.flash / "spinner-settings")).load()
    assert (kept.values["zero"], kept.turns_max, kept.key) == ("2", 45, bytes(range(16)))
    assert all(b'"version": 1' in file.read_bytes() for file in board.flash.glob("spinner-settings-*"))


@pytest.mark.parametrize(
    "machine", ["Adafruit Feather RP2040 with RP2040", "Teensy 4.1 with MIMXRT1062DVJ6A"]
)
def test_any_other_board_works_once_it_is_given_pins(tmp_path, capsys, machine):
    with wired(tmp_path, machine, 2, 3, flashed=False) as board:
        assert flash(board, capsys, "--sda", "2", "--scl", "3") == (2, 3, None)
        assert "--sda N --scl N" in refusal(capsys, "flash", "--port", board.port, "--default-pins")
        assert flash(board, capsys) == (2, 3, None)
        assert spins(board)


def test_pins_that_cannot_work_leave_the_console_as_it_was(tmp_path, capsys):
    with wired(tmp_path, ESP32, 21, 22) as board:
        before = contents(board)
        for sda, why in (("6", "flash memory"), ("34", "'pin can only be input'"), ("99", "'invalid pin'")):
            said = refusal(capsys, "flash", "--port", board.port, "--sda", sda, "--scl", "22")
            assert f"SDA cannot be GPIO {sda}" in said
            assert why in said
        assert contents(board) == before
        assert spins(board)


def test_a_pin_that_crashes_the_board_is_not_stored(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(wiring, "TRIAL_SECONDS", 0.5)
    board = Board(tmp_path, "TinyPICO with ESP32-PICO-D4", flashed=False)
    (board.flash / "machine.py").write_text("while True: pass")
    with board:
        said = refusal(capsys, "flash", "--port", board.port, "--sda", "16", "--scl", "22")
        assert "SDA cannot be GPIO 16: the board stopped" in said
        assert [file.name for file in contents(board)] == ["machine.py"]


def test_stored_pins_that_the_board_refuses_can_be_mended(tmp_path, capsys):
    board = wired(tmp_path, ESP32, 21, 22)
    store = FileStore(str(board.flash / "spinner-settings"))
    store.pins = {"sda": 99, "scl": 22}
    store.save(store.load())
    with board:
        assert "--default-pins" in refusal(capsys, "flash", "--port", board.port)
        assert flash(board, capsys, "--default-pins") == (21, 22, 2)
        assert spins(board)


def test_settings_from_a_newer_firmware_get_no_pins(tmp_path, capsys):
    board, body = Board(tmp_path), b'{"version": 3}'
    (board.flash / "spinner-settings-1.txt").write_bytes(b"%04x " % binascii.crc_hqx(body, 0xFFFF) + body)
    with board:
        before = contents(board)
        assert "newer firmware" in refusal(capsys, "flash", "--port", board.port, "--led", "16")
        assert contents(board) == before


@pytest.mark.parametrize(
    ("machine", "pins", "expected"),
    [
        (PICO, {"sda": -4}, "There is no GPIO -4"),
        (PICO, {"sda": 4, "scl": 4}, "SDA and SCL cannot share GPIO 4"),
        (PICO, {"led": 5}, "SCL and LED cannot share GPIO 5"),
        (PICO, {"sda": 5, "scl": 4}, "no I2C bus with SDA on GPIO 5 and SCL on GPIO 4"),
        (PICO, {"sda": 4, "scl": 7}, "no I2C bus"),
        (PICO_W, {"sda": 28, "scl": 29}, "SCL cannot be GPIO 29, which this board uses for the radio"),
        (ESP32, {"sda": 1}, "the serial port"),
        (ESP32, {"scl": 12}, "stop the board from starting"),
        (S3, {"sda": 19}, "USB"),
        (S3, {"led": 30}, "the flash memory"),
        (C3, {"scl": 18}, "USB"),
    ],
)
def test_pins_that_cannot_work_are_told_why(machine, pins, expected):
    assert expected in fault_in(identify(machine, pins), chip_of(machine))


@pytest.mark.parametrize(
    ("machine", "pins"),
    [(PICO, {"sda": 28, "scl": 29}), (PICO, {"sda": 0, "scl": 21}), (ESP32, {"led": 12}), (S3, {}), (C3, {})],
)
def test_unusual_pins_that_work_are_allowed(machine, pins):
    assert fault_in(identify(machine, pins), chip_of(machine)) == ""
