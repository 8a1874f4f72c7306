import binascii
import math
from pathlib import Path

import pytest

from spinner_firmware.settings import FileStore, Settings

SAMPLE = Path(__file__).parents[1] / "samples" / "console-settings-v1.txt"


@pytest.fixture
def store(tmp_path):
    """Each call is a fresh start of the same board."""
    return lambda: FileStore(str(tmp_path / "settings"))


def test_without_calibration_the_angle_is_the_reading():
    assert [Settings({}).calibrate(raw) for raw in (0, 1, 2048, 4095)] == [0, 1, 2048, 4095]


def test_zero_and_direction():
    assert [Settings({"zero": "100"}).calibrate(raw) for raw in (100, 110, 99)] == [0, 10, 4095]
    assert [Settings({"zero": "100", "reverse": "1"}).calibrate(raw) for raw in (100, 110, 99)] == [
        0,
        4086,
        1,
    ]


def test_the_curve_takes_the_sensors_error_out():
    def error(raw):
        return 20 * math.sin(2 * math.tau * raw / 4096 + 1)

    settings = Settings({"curve": ",".join(str(round(error(128 * point))) for point in range(32))})
    for raw in range(4096):
        assert abs((settings.calibrate(raw) - (raw - error(raw)) + 2048) % 4096 - 2048) < 1.6


@pytest.mark.parametrize(
    "values",
    [
        {"zero": "4096"},
        {"zero": "x"},
        {"reverse": "2"},
        {"turns_min": "60"},
        {"curve": "1,2"},
        {"colour": "1"},
    ],
)
def test_bad_settings_are_refused(values):
    with pytest.raises(ValueError):
        Settings(values)


def test_a_power_cut_at_any_byte_keeps_the_settings_from_before(store, tmp_path):
    board = store()
    for zero in ("1", "2", "3"):
        board.save(Settings({"zero": zero}))
    newest = tmp_path / "settings-1.txt"
    whole = newest.read_bytes()
    assert store().load().values["zero"] == "3"
    for size in range(len(whole)):
        newest.write_bytes(whole[:size])
        assert store().load().values["zero"] == "2"


def test_the_write_after_a_power_cut_spares_the_one_good_copy(store, tmp_path):
    board = store()
    board.save(Settings({"zero": "1"}))
    (tmp_path / "settings-0.txt").write_bytes(b"\xff" * 40)
    good = (tmp_path / "settings-1.txt").read_bytes()
    board = store()
    board.load()
    board.save(Settings({"zero": "2"}))
    assert (tmp_path / "settings-1.txt").read_bytes() == good
    assert store().load().values["zero"] == "2"


def test_version_1_still_loads(store, tmp_path):
    (tmp_path / "settings-1.txt").write_bytes(SAMPLE.read_bytes())
    settings = store().load()
    assert (settings.turns_min, settings.turns_max, settings.key) == (20, 45, bytes(range(16)))
    assert settings.calibrate(95) == 10


def test_version_2_loads_with_its_pins_and_a_save_keeps_them(store, tmp_path):
    (tmp_path / "settings-1.txt").write_bytes(SAMPLE.with_name("console-settings-v2.txt").read_bytes())
    board = store()
    assert board.load().calibrate(95) == 10
    board.save(Settings({"zero": "7"}))
    board = store()
    assert (board.load().values["zero"], board.pins) == ("7", {"sda": 14, "scl": 15, "led": 16})


def test_the_longest_settings_are_read_back_whole(store):
    board = store()
    board.pins = {"sda": 255, "scl": 254, "led": 253}
    longest = Settings({"zero": "4095", "turns_min": "500", "turns_max": "500", "curve": "-99," * 31 + "-99"})
    board.save(Settings(longest.values, "ab" * 16))
    assert store().load().values == longest.values


def test_settings_from_a_newer_firmware_are_left_alone(store, tmp_path):
    body = b'{"version": 3}'
    (tmp_path / "settings-1.txt").write_bytes(b"%04x " % binascii.crc_hqx(body, 0xFFFF) + body)
    board = store()
    assert board.load().values["zero"] == "0"
    with pytest.raises(OSError):
        board.save(Settings({"zero": "1"}))
