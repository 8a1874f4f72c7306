"""The names, pins and buses are those of MicroPython's own board files, from 1.24 on."""

import pytest

from spinner_firmware.boards import identify

PICO = "Raspberry Pi Pico with RP2040"


def wiring(machine, **pins):
    board = identify(machine, pins)
    return board and (board.name, board.sda, board.scl, board.led, board.bus)


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        (PICO, ("pico", 4, 5, "LED", 0)),
        ("Raspberry Pi Pico W with RP2040", ("pico-w", 4, 5, "LED", 0)),
        ("Raspberry Pi Pico2 with RP2350", ("pico-2", 4, 5, "LED", 0)),
        ("Raspberry Pi Pico 2 W with RP2350", ("pico-2-w", 4, 5, "LED", 0)),
        ("Generic ESP32 module with ESP32", ("esp32", 21, 22, 2, 0)),
        ("Raspberry Pi Pico2 with RP2350-RISCV", ("pico-2", 4, 5, "LED", 0)),
        ("Raspberry Pi Pico 2 W with RP2350-RISCV", ("pico-2-w", 4, 5, "LED", 0)),
        ("Generic ESP32 module with ESP32-UNICORE", ("esp32", 21, 22, 2, 0)),
        ("Generic ESP32 module with ESP32-D2WD", ("esp32", 21, 22, 2, 0)),
        ("Generic ESP32 module with SPIRAM with ESP32", ("esp32", 21, 22, 2, 0)),
        ("Generic ESP32S3 module with ESP32S3", ("esp32-s3", 8, 9, None, 0)),
        ("Generic ESP32S3 module with Octal-SPIRAM with ESP32-S3", ("esp32-s3", 8, 9, None, 0)),
        ("TinyS3 with ESP32-S3-FN8", ("esp32-s3", 8, 9, None, 0)),
        ("ESP32C3 module with ESP32C3", ("esp32-c3", 8, 9, None, 0)),
        ("ESP32C3 module with ESP32-C3", ("esp32-c3", 8, 9, None, 0)),
        ("Generic ESP32S2 module with ESP32-S2", None),
        ("ESP32C6 module with ESP32C6", None),
        ("TinyPICO with ESP32-PICO-D4", None),
        ("Adafruit Feather RP2040 with RP2040", None),
        ("linux [GCC 12.2.0] version", None),
    ],
)
def test_an_image_is_known_by_its_name(machine, expected):
    assert wiring(machine) == expected


def test_any_other_board_needs_both_of_the_sensors_pins():
    feather = "Adafruit Feather RP2040 with RP2040"
    assert wiring(feather, sda=2, led=13) is None
    assert wiring(feather, sda=2, scl=3) == ("other", 2, 3, None, 1)
    assert wiring(feather, sda=2, scl=3, led=13) == ("other", 2, 3, 13, 1)


def test_an_rp2s_bus_follows_its_pins_and_an_esp32s_does_not():
    buses = {0: 0, 2: 1, 4: 0, 6: 1, 14: 1, 16: 0, 20: 0, 26: 1}  # From the Pico's pinout.
    assert {sda: identify(PICO, {"sda": sda, "scl": sda + 1}).bus for sda in buses} == buses
    assert identify("ESP32C3 module with ESP32C3", {"sda": 6, "scl": 7}).bus == 0


def test_the_boards_own_led_gives_way_to_the_sensor():
    assert wiring("Generic ESP32 module with ESP32", sda=2, scl=4) == ("esp32", 2, 4, None, 0)
    assert wiring(PICO, sda=24, scl=25) == ("pico", 24, 25, None, 0)
