"""The AS5600 angle sensor. Page numbers are those of the ams datasheet, v1-06."""

from time import sleep_us

from machine import I2C, Pin

from spinner_firmware.boards import Board
from spinner_firmware.compat import TYPE_CHECKING, const, micropython, ptr8
from spinner_firmware.protocol import FAILED, NO_MAGNET

if TYPE_CHECKING:
    from machine import SoftI2C

_ADDRESS = const(0x36)
_CONF = const(0x07)  # The only register that is ever written: 0xFF burns settings for good (p21).
_STATUS = const(0x0B)  # RAW ANGLE follows it. ANGLE has hysteresis at the wrap; RAW ANGLE has none (p19).
_AGC = const(0x1A)  # MAGNITUDE follows it.

_MAGNET_FOUND = const(0x20)
_TOO_WEAK = const(0x10)
_TOO_STRONG = const(0x08)
_WATCHDOG = const(0x20)  # In CONF's first byte. It would slow the sensor by itself after a minute at rest.
_POWER_MODE = const(0x03)  # In its second.
_POLL_EVERY_5_MS = const(0x01)

_BUS_HZ = const(400_000)
_TIMEOUT_US = const(20_000)  # A read takes 140, but an ESP32 rounds this down to ticks of 10 ms.
_RECONNECT_AFTER = const(16)  # Failed reads in a row.


class AS5600:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._reading = bytearray(3)
        self._conf = bytearray(2)
        self._failures = 0
        self._dozing = False
        self._connect()

    @micropython.viper
    def read(self) -> int:
        """The raw angle, or FAILED or NO_MAGNET."""
        try:
            self._i2c.readfrom_mem_into(_ADDRESS, _STATUS, self._reading)
        except OSError:
            return int(self._fail(FAILED))
        reading = ptr8(self._reading)
        if reading[1] == 0xFF:  # A wire that comes off in mid-read leaves the bus floating high.
            return int(self._fail(FAILED))
        if reading[0] & _MAGNET_FOUND == 0:
            return int(self._fail(NO_MAGNET))
        if self._failures:
            self._failures = 0
            self._configure()  # It may have lost power, and its settings with it.
        return int((reading[1] & 0x0F) << 8 | reading[2])

    def health(self) -> dict[str, object]:
        pins: dict[str, object] = {"sda": self._board.sda, "scl": self._board.scl}
        try:
            status = self._i2c.readfrom_mem(_ADDRESS, _STATUS, 1)[0]
            agc, high, low = self._i2c.readfrom_mem(_ADDRESS, _AGC, 3)
        except OSError:
            return pins
        magnet = "strong" if status & _TOO_STRONG else "weak" if status & _TOO_WEAK else "ok"
        magnet = magnet if status & _MAGNET_FOUND else "none"
        return dict(pins, magnet=magnet, agc=agc, magnitude=(high & 0x0F) << 8 | low)

    def doze(self, dozing: bool) -> None:
        """Dozing halves the sensor's current, but its angle is up to 5 ms old."""
        self._dozing = dozing
        self._configure()

    def _configure(self) -> None:
        conf = self._conf
        try:
            self._i2c.readfrom_mem_into(_ADDRESS, _CONF, conf)  # Other bits hold factory settings (p18).
            first = conf[0] & ~_WATCHDOG
            second = conf[1] & ~_POWER_MODE | (_POLL_EVERY_5_MS if self._dozing else 0)
            if first != conf[0] or second != conf[1]:
                conf[0] = first
                conf[1] = second
                self._i2c.writeto_mem(_ADDRESS, _CONF, conf)
        except OSError:
            self._failures += 1  # So the next good read tries again.

    def _fail(self, fault: int) -> int:
        self._failures += 1
        if self._failures % _RECONNECT_AFTER == 0:
            self._connect()
        return fault

    def _connect(self) -> None:
        board = self._board
        _free_bus(Pin(board.scl, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1), Pin(board.sda, Pin.IN, Pin.PULL_UP))
        self._i2c = _open_bus(board.bus, Pin(board.scl), Pin(board.sda))
        self._configure()


def _open_bus(bus: int, scl: Pin, sda: Pin) -> "I2C | SoftI2C":
    try:
        return I2C(bus, scl=scl, sda=sda, freq=_BUS_HZ, timeout=_TIMEOUT_US)
    except (TypeError, ValueError):  # Chips other than the RP2 and ESP32 tie their buses to certain pins.
        from machine import SoftI2C

        return SoftI2C(scl=scl, sda=sda, freq=_BUS_HZ, timeout=_TIMEOUT_US)


def _free_bus(scl: Pin, sda: Pin) -> None:
    """A reset in mid-read leaves the sensor holding SDA low. Nine clocks finish its byte and its ACK."""
    for _ in range(9):
        if sda.value():
            return
        scl.value(0)
        sleep_us(5)
        scl.value(1)
        sleep_us(5)
