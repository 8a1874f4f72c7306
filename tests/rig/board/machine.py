"""Stands in for a board's `machine`, with an AS5600 on its I2C bus."""

import os
from binascii import unhexlify
from time import sleep_us

import usys
from world import I2C_CALL_US, MACHINE, STALL, chip, clock, led_changes

_SDA, _SCL, _LED = (
    (8, 9, None) if "ESP32S3" in MACHINE else (21, 22, 2) if "ESP32" in MACHINE else (4, 5, "LED")
)
_EIO = 5
_ETIMEDOUT = 110


def unique_id():
    return unhexlify(os.getenv("RIG_ID") or "e6614103e7452d2f")


def reset():
    usys.exit()


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP = range(4)

    def __init__(self, name, mode=None, pull=None, value=None):
        self.name = name

    def value(self, level=None):
        if level is None:
            return 0 if self.name == _SDA and chip.clocks_to_free_sda else 1
        if self.name == _SCL and level and chip.clocks_to_free_sda:
            chip.clocks_to_free_sda -= 1
        if self.name == _LED and clock.outside:
            led_changes.append(level)
            del led_changes[:-100]
        return None


class I2C:
    def __init__(self, bus, *, scl, sda, freq=400_000, timeout=1_000_000):
        self._wired = (sda.name, scl.name) == (_SDA, _SCL)
        self._timeout_us = timeout
        self._khz = freq // 1000

    def readfrom_mem_into(self, address, register, buffer):
        registers = chip.registers
        if register <= 0x0D < register + len(buffer):
            raw = chip.angle()
            while raw == STALL:
                clock.us += 2000
                raw = chip.angle()
            if raw < 0:
                self._carry(1)
                raise OSError(_EIO)
            registers[0x0C] = raw >> 8
            registers[0x0D] = raw & 0xFF
        self._select(address)
        self._carry(3 + len(buffer))  # After the address, the register and the address again.
        for index in range(len(buffer)):
            buffer[index] = registers[register + index]

    def readfrom_mem(self, address, register, count):
        buffer = bytearray(count)
        self.readfrom_mem_into(address, register, buffer)
        return bytes(buffer)

    def writeto_mem(self, address, register, data):
        self._select(address)
        self._carry(2 + len(data))
        for index in range(len(data)):
            chip.written.add(register + index)
            chip.registers[register + index] = data[index]

    def _carry(self, count):
        clock.us += I2C_CALL_US + 9000 * count // self._khz

    def _select(self, address):
        if chip.hangs:
            sleep_us(self._timeout_us)
            raise OSError(_ETIMEDOUT)
        if address != 0x36 or not (self._wired and chip.plugged) or chip.clocks_to_free_sda:
            self._carry(1)
            raise OSError(_EIO)
