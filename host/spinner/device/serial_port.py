"""A serial port, or anything else that pyserial can open, as a Stream."""

import errno
import select
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import serial

from spinner.device.clock import now
from spinner.errors import SpinnerError

BAUD = 115_200

_PROMPT = b"\n>>> "
_LEAVE_RAW_REPL = b"\x02\r"  # Ctrl-B. A running console skips it as junk, and either REPL shows its prompt.
_SOFT_RESET = b"\r\x04"
# pyserial gives Windows' errors only as text, in the user's language. This one is a PermissionError too.
_DEVICE_FAILED = ", None, 31)"
_NUDGE_AFTER = 1.5
_RESET_EVERY = 3.0
_POLL = 0.01


def check_url(url: str) -> None:
    """Raise SpinnerError for an address that could never open, however long we waited."""
    try:
        serial.serial_for_url(url, do_not_open=True)
        parts = urlsplit(url)
        if not url.strip() or (parts.scheme in ("socket", "rfc2217") and not (parts.hostname and parts.port)):
            raise ValueError("incomplete")
    except (ValueError, OSError) as error:
        raise SpinnerError(
            f"{url[:80]!r} is not a port. Give a device such as /dev/ttyACM0 or COM3, "
            "or a URL such as socket://localhost:7777."
        ) from error


def explain(url: str, error: Exception) -> str:
    """Why a port would not open, and the way out. Empty if it simply is not there."""
    code = getattr(error, "errno", None)
    if _DEVICE_FAILED in str(error):
        return (
            f"The USB driver of {url} failed (Windows error 31). Plug the board in again. If it has a CH340 "
            "chip, go back to version 3.5 of its driver: see USB drivers in docs/console.md."
        )
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError(13" in str(error):  # Windows' word for busy.
        return f"{url} is busy. Close the other program that uses it, such as Thonny or a second spinner."
    if code in (errno.EACCES, errno.EPERM):
        return f"No permission to open {url}. Join the dialout group, or install the udev rule; then replug."
    if "configure port" in str(error) or code == errno.EISDIR:
        return f"{url} is not a serial port. Check the name."
    return ""


class SerialPort:
    """With `may_restart`, a board that sits at MicroPython's prompt is told to run its main.py again."""

    def __init__(self, url: str, *, may_restart: bool) -> None:
        self.may_restart = may_restart
        self._port = _open(url)
        self._descriptor: int | None = None
        with suppress(OSError, AttributeError):
            self._descriptor = self._port.fileno()
        self._port.timeout = _POLL if self._descriptor is None else 0
        self._tail = b""
        self._nudge_at = now() + _NUDGE_AFTER
        self._reset_at = 0.0

    def read(self, timeout: float) -> bytes:
        if self._descriptor is None:
            data = self._port.read(max(1, self._port.in_waiting))
        else:
            data = self._port.read(4096) if select.select([self._descriptor], [], [], timeout)[0] else b""
        if self.may_restart:
            self._mind_the_prompt(data)
        return data

    def write(self, data: bytes) -> None:
        self._port.write(data)

    def close(self) -> None:
        with suppress(OSError):  # RTS first: an ESP32 resets while RTS is up and DTR is down.
            self._port.rts = False
        with suppress(OSError):
            self._port.close()

    def _mind_the_prompt(self, data: bytes) -> None:
        seen = self._tail + data
        self._tail = seen[-len(_PROMPT) + 1 :]
        if data:
            self._nudge_at = now() + _NUDGE_AFTER
        if _PROMPT in seen and now() >= self._reset_at:
            self._reset_at = now() + _RESET_EVERY
            self.write(_SOFT_RESET)
        elif now() >= self._nudge_at:
            self._nudge_at = now() + _NUDGE_AFTER
            self.write(_LEAVE_RAW_REPL)


def _open(url: str) -> serial.Serial:
    """Open with DTR and RTS both up: a Pico sends nothing without DTR, and RTS alone resets an ESP32."""
    port = serial.serial_for_url(url, BAUD, do_not_open=True, exclusive=True)
    if not url.startswith("rfc2217"):  # It has no write timeout, and refuses to open with one.
        port.write_timeout = 1.0
    if sys.platform == "win32":  # Its drivers raise the two at different times, so we choose the order.
        port.dtr = port.rts = False
        port.open()
        port.dtr = True
        port.rts = True
    else:
        port.open()
    return port
