"""Everything round the firmware: the clock, the sensor's chip and the USB port's buffers.

Microseconds pass only when the firmware sleeps or uses the hardware, so a busy test machine causes no gaps.
"""

import os

TICKS = (1 << 30) - 1
MACHINE = os.getenv("RIG_MACHINE") or "Raspberry Pi Pico W with RP2040"

UNPLUGGED = -1
STALL = -2

# What a call costs on the emulated Pico, with its flash cache.
I2C_CALL_US = 45  # And nine clocks for each byte.
POLL_US = 55
WRITE_US = 85
NOTIFY_US = 300  # A guess: no radio is emulated.


class Clock:
    def __init__(self):
        self.us = TICKS - 1_500_000  # Both clocks wrap soon after power-on.
        self.outside = None  # Is told of every sleep, if anything is connected.

    def ms(self):
        return self.outside.ms() if self.outside else self.us // 1000


class Chip:
    """An AS5600 under a rotor that follows a list of raw angles, one for each 2 ms."""

    def __init__(self):
        self.registers = bytearray(256)
        self.registers[0x07] = 0xE0  # Factory bits and the watchdog.
        self.registers[0x08] = 0x03  # The slowest power mode.
        self.registers[0x0B] = 0x20
        self.registers[0x1A:0x1D] = bytes([64, 0x08, 0x34])
        self.raw = int(os.getenv("RIG_RAW") or 0)
        self.plugged = True
        self.hangs = False  # A read takes as long as the bus's timeout allows.
        self.clocks_to_free_sda = int(os.getenv("RIG_STUCK_SDA") or 0)
        self.written = set()
        self.reads = 0
        self.longest_gap_us = 0
        self._read_us = 0
        self._script = None
        self._start_us = 0

    def play(self, script):
        self._script = script
        self._start_us = clock.us

    def playing(self):
        return self._script is not None

    def angle(self):
        now = clock.us
        if self.reads and now - self._read_us > self.longest_gap_us:
            self.longest_gap_us = now - self._read_us
        self._read_us = now
        self.reads += 1
        script = self._script
        if script is not None:
            index = (now - self._start_us) // 2000
            if index >= len(script):
                self.raw = script[-1]
                self._script = None
            elif script[index] < 0:
                return script[index]
            else:
                self.raw = script[index]
                if index + 1 < len(script) and script[index + 1] >= 0:  # A late read finds it further on.
                    step = (script[index + 1] - self.raw + 2048) % 4096 - 2048
                    self.raw = (self.raw + step * ((now - self._start_us) % 2000) // 2000) % 4096
        return self.raw


class Serial:
    """Blocks where the real boards do: see `write`."""

    def __init__(self):
        self.esp32 = "ESP32" in MACHINE
        self._uart = self.esp32 and "ESP32S3" not in MACHINE
        self.received = bytearray()
        self.sink = None
        self.host_reads = True
        self.blocked_us = 0
        self._unread = 0
        self._empty_at_us = 0

    def writable(self):
        return self.esp32 or self.host_reads or self._unread < 256

    def write(self, data):
        wait_us = 0
        if self._uart:  # 128 bytes of FIFO, emptied at 115,200 baud.
            self._empty_at_us = max(self._empty_at_us, clock.us) + 87 * len(data)
            wait_us = max(0, self._empty_at_us - clock.us - 87 * 128)
        else:  # 256 bytes of buffer, and half a second of patience once that is full.
            self._unread = 0 if self.host_reads else self._unread + len(data)
            wait_us = 500_000 if self._unread > 256 else 0
        clock.us += WRITE_US + wait_us
        self.blocked_us += wait_us
        if self.sink:
            self.sink.write(data)

    def readinto(self, buffer):
        buffer[0] = self.received[0]
        self.received = self.received[1:]
        return 1


clock = Clock()
chip = Chip()
serial = Serial()
led_changes = []
