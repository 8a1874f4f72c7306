"""A board's `machine` with the sensor on other pins, and as strict about pins as MicroPython's ports are.

It runs on the board, after two lines that set STAND_IN (the path of the rig's `machine`) and WIRED.
"""
# ruff: noqa: F821

from world import MACHINE

with open(STAND_IN) as _file:
    exec(_file.read())
_Pin, _I2C = Pin, I2C


class Pin(_Pin):
    def __init__(self, name, mode=None, pull=None, value=None):
        if name != "LED" and not 0 <= name < 40:
            raise ValueError("invalid pin")
        if MACHINE.endswith("ESP32") and name >= 34 and mode not in (None, _Pin.IN):
            raise ValueError("pin can only be input")
        super().__init__(name, mode, pull, value)


def SoftI2C(*, scl, sda, **options):
    if (sda.name, scl.name) != WIRED:
        return _I2C(0, scl=_Pin(0), sda=_Pin(0), **options)
    return _I2C(0, scl=_Pin(_SCL), sda=_Pin(_SDA), **options)


def I2C(bus, *, scl, sda, **options):
    if "MIMXRT" in MACHINE:
        raise TypeError("extra keyword arguments given")
    if "RP2" in MACHINE:
        assert (sda.name & 3, scl.name & 3) == (2 * bus, 2 * bus + 1), "bad pin for this bus"
    return SoftI2C(scl=scl, sda=sda, **options)
