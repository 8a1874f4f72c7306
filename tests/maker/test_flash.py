"""Real mpremote against real MicroPython."""

import errno
import io
import os
import re
import shlex
import subprocess
import sys
from glob import glob

import pytest
import serial

from spinner.cli.main import main
from spinner.device import discovery
from spinner.device.flash import board as boards
from spinner.device.flash import install
from spinner.errors import SpinnerError
from tests.maker.support import CH340_USB, Table, refusal, run_json, until, usb_port
from tests.rig.console import ESP32, Board
from tests.rig.micropython import FIRMWARE, ROOT

CANNOT_CONFIGURE = "Cannot configure port, something went wrong. Original message: "
THEIRS = (FIRMWARE / "board_main.py").read_text().replace("\n", "\nprint('my own greeting')\n", 1)


def holds_the_firmware(board):
    """As bytecode, since the unix port is not one of the Arm chips."""
    wanted = {
        f"spinner_firmware/{file.name}": re.sub(rb" *@micropython\.\w+", b"", file.read_bytes())
        for file in FIRMWARE.glob("*.py")
    }
    wanted["main.py"] = wanted.pop("spinner_firmware/board_main.py")
    files = [*board.flash.glob("spinner_firmware/*"), *board.flash.glob("main.*")]
    return {str(file.relative_to(board.flash)): file.read_bytes() for file in files} == wanted


def spins(board):
    with Table(ports=[board.port]) as table:
        table.await_link(board.id, "usb")
        face = board.flick()
        return until(table.faces) == [face]


def make_outdated(board, *names):
    for name in names:
        with (board.flash / "spinner_firmware" / name).open("a") as file:
            file.write("# An older version.\n")


class Watcher:
    def __init__(self, progress):
        self.progress = progress

    def found(self, identity):
        pass


def test_a_bare_board_is_found_named_flashed_and_spins(tmp_path, usb, capsys):
    with Board(tmp_path, ESP32, flashed=False) as board:
        usb += [usb_port(board.port, CH340_USB), usb_port("/dev/a-mouse", (0x046D, 1))]
        assert main(["flash"]) == 0
        output = capsys.readouterr()
        assert re.search(r"ESP32 DevKit on .* MicroPython 1\.29.*█{30} 100%", output.err, re.DOTALL)
        assert f"Console {board.id} is running" in output.out
        assert holds_the_firmware(board)
        assert spins(board)


def test_a_running_console_is_updated_and_keeps_its_calibration(tmp_path, capsys):
    with Board(tmp_path) as board:
        with Table(ports=[board.port]) as table:
            table.hub.ask(board.id, "set zero=1234 reverse=1")
        make_outdated(board, "led.py", "retired.py")
        assert run_json(capsys, "flash", "--port", board.port)[0]["changed"] == ["spinner_firmware/led.py"]
        assert holds_the_firmware(board)
        assert run_json(capsys, "flash", "--port", board.port)[0]["changed"] == []
        with Table(ports=[board.port]) as table:
            assert table.hub.ask(board.id, "get")["zero"] == "1234"


def test_a_pulled_cable_leaves_the_old_firmware_working_and_a_second_run_finishes(tmp_path, capsys):
    with Board(tmp_path) as board:
        make_outdated(board, "app.py", "detector.py")
        finished = board.flash / "spinner_firmware" / "app.py.new"
        cut = Watcher(lambda sent, total: sent > (FIRMWARE / "app.py").stat().st_size and board.unplug())
        with pytest.raises(SpinnerError, match="run spinner flash again"):
            install.flash(board.port, cut)
        written = finished.stat().st_mtime_ns
        board.reset()
        board.plug()
        assert spins(board)
        run_json(capsys, "flash", "--port", board.port)
        assert holds_the_firmware(board)
        assert finished.with_suffix("").stat().st_mtime_ns == written


def test_a_file_that_arrives_damaged_is_never_put_in_place(tmp_path):
    with Board(tmp_path) as board:
        make_outdated(board, "protocol.py")
        spare = board.flash / "spinner_firmware" / "protocol.py.new"
        with pytest.raises(SpinnerError, match="damaged on its way"):
            install.flash(board.port, Watcher(lambda sent, total: spare.write_bytes(b"?")))
        assert spins(board)


def test_someone_elses_main_is_replaced_only_with_consent_and_is_kept(tmp_path, capsys, monkeypatch):
    board = Board(tmp_path)
    (board.flash / "main.py").write_text(THEIRS)
    (board.flash / "main_before_spinner.py").write_text("an earlier one")
    with board:
        monkeypatch.setattr(sys, "stdin", io.StringIO(""))
        assert "spinner flash --yes" in refusal(capsys, "flash", "--port", board.port)
        assert (board.flash / "main.py").read_text() == THEIRS
        monkeypatch.setattr(sys, "stdin", io.StringIO("Y\n"))
        assert run_json(capsys, "flash", "--port", board.port)[0]["backup"] == "main_before_spinner2.py"
        assert (board.flash / "main_before_spinner2.py").read_text() == THEIRS
        assert (board.flash / "main_before_spinner.py").read_text() == "an earlier one"
        assert holds_the_firmware(board)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_board_is_reported_and_left_as_it_was(tmp_path, capsys):
    with Board(tmp_path) as board:
        make_outdated(board, "app.py", "led.py")
        (board.flash / "spinner_firmware" / "led.py.new").symlink_to("/dev/full")
        assert "The board is full" in refusal(capsys, "flash", "--port", board.port)
        assert not list(board.flash.rglob("*.new"))


def test_a_firmware_that_crashes_at_start_is_not_called_installed(tmp_path, capsys):
    with Board(tmp_path) as board:
        (board.flash / "machine.py").write_text("raise MemoryError('too small')")
        assert "MemoryError: too small" in refusal(capsys, "flash", "--port", board.port)


def test_an_unknown_board_or_an_old_micropython_is_left_alone(tmp_path, capsys, monkeypatch):
    with Board(tmp_path, "ESP32C6 module with ESP32C6", flashed=False) as board:
        assert re.search("no pins for .*ESP32C6.*--sda N", refusal(capsys, "flash", "--port", board.port))
        monkeypatch.setattr(boards, "OLDEST_MICROPYTHON", (1, 99))
        assert "needs 1.99 or newer. Get your board's" in refusal(capsys, "flash", "--port", board.port)
        assert not list(board.flash.iterdir())


@pytest.fixture
def dumb_port():
    if sys.platform == "win32":
        pytest.skip("needs a pty")
    ends = os.openpty()
    yield os.ttyname(ends[1])
    for end in ends:
        os.close(end)


def test_a_board_without_micropython_is_told_how_to_get_it(dumb_port, capsys, monkeypatch):
    monkeypatch.setattr(boards, "PROMPT_SECONDS", 0.05)
    assert main(["flash", "--port", dumb_port]) == 1
    output = capsys.readouterr()
    assert re.search("does not answer.*micropython.org.*BOOTSEL.*esptool", output.err)
    assert output.out == ""


def test_a_busy_port_is_named_as_busy(dumb_port, capsys):
    with serial.Serial(dumb_port, exclusive=True):
        assert "is busy. Close the other program" in refusal(capsys, "flash", "--port", dumb_port)


@pytest.mark.parametrize(
    ("failure", "windows_error", "expected"),
    [  # As pyserial words them on Windows.
        ("could not open port 'COM91': ", "'Access is denied.', None, 5", "COM91 is busy"),
        (CANNOT_CONFIGURE, "'A device attached to the system is not functioning.', None, 31", "CH340"),
        (CANNOT_CONFIGURE, "'Ein angeschlossenes Gerät funktioniert nicht.', None, 31", "CH340"),
    ],
)
def test_a_failed_driver_on_windows_is_told_from_a_busy_port(
    capsys, monkeypatch, failure, windows_error, expected
):
    def fail(_):
        raise serial.SerialException(f"{failure}PermissionError(13, {windows_error})")

    monkeypatch.setattr(serial.Serial, "open", fail)
    monkeypatch.setattr(discovery.list_ports, "grep", lambda name: [])
    assert expected in refusal(capsys, "flash", "--port", "COM91")


@pytest.mark.skipif(sys.platform != "linux", reason="udev is Linux's")
def test_a_forbidden_port_gets_the_command_for_the_udev_rule(dumb_port, capsys, monkeypatch):
    def forbid(*_):  # File modes would not stop a test that runs as root.
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", forbid)
        assert "spinner flash --udev-rule | sudo tee" in refusal(capsys, "flash", "--port", dumb_port)


def test_windows_long_name_for_a_port_is_understood(capsys, monkeypatch):
    tried = []

    def absent(port):
        tried.append(port.name)
        raise serial.SerialException

    monkeypatch.setattr(serial.Serial, "open", absent)
    monkeypatch.setattr(discovery.list_ports, "grep", lambda name: re.findall(name, ""))
    assert "Cannot open" in refusal(capsys, "flash", "--port", r"\\.\COM91")
    assert tried[0] == "COM91"


def test_no_board_several_boards_and_a_wrong_name_each_say_what_to_do(usb, capsys, tmp_path):
    assert "some only charge" in refusal(capsys, "flash")
    usb += [usb_port("COM91"), usb_port("COM92", CH340_USB)]
    assert "COM91 (a Pico), COM92 (maybe an ESP32). Choose one" in refusal(capsys, "flash")
    assert "Check the cable and the name" in refusal(capsys, "flash", "--port", str(tmp_path / "absent"))
    assert "is not a port" in refusal(capsys, "flash", "--port", "bogus://x")


def test_the_udev_rule_covers_exactly_the_boards_that_are_searched_for(usb, capsys):
    assert main(["flash", "--udev-rule"]) == 0
    rules = re.findall(
        r'Vendor}=="(\w+)".*Product}=="(\w+)".*uaccess.*MM_DEVICE_IGNORE', capsys.readouterr().out
    )
    covered = {(int(vendor, 16), int(product, 16)) for vendor, product in rules}
    assert covered == {discovery._MICROPYTHON_PICO, *discovery._MAYBE_ESP32}


def test_the_manuals_mpremote_commands_work(tmp_path):
    commands = re.findall(r"^mpremote (.*)", (ROOT / "docs" / "console.md").read_text("utf-8"), re.MULTILINE)
    assert commands
    with Board(tmp_path, flashed=False) as board:
        for command in commands:
            words = [name for word in shlex.split(command) for name in _expanded(word)]
            mpremote = [sys.executable, "-m", "mpremote", "connect", board.port]
            subprocess.run([*mpremote, *words], cwd=ROOT, check=True, capture_output=True, timeout=60)
        assert spins(board)


def _expanded(word):
    return glob(word, root_dir=ROOT) if "*" in word else [word]
