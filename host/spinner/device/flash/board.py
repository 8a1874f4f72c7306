"""Finding a board, reaching its REPL with mpremote, and telling which board it is."""

import io
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from importlib.resources import files

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from spinner.device import discovery
from spinner.device.serial_port import SerialPort, check_url, explain
from spinner.errors import SpinnerError

OLDEST_MICROPYTHON = (1, 24)
DOWNLOADS = "https://micropython.org/download/"
RULES = "60-console-spinner.rules"
PROMPT_SECONDS = 1.5
_DEVICE_PREFIX = "\\\\.\\"  # As in \\.\COM10.
_TRIES = 4  # Opening the port can reset an ESP32, which is deaf to Ctrl-C while it starts.
_REPLY_SECONDS = 5.0
_RELEASE_SECONDS = 0.15  # A program that is just closing can hold the port a moment longer.
_INSTALL = (
    f"Get your board's image from {DOWNLOADS}. On a Pico, hold BOOTSEL while you plug it in and copy the "
    ".uf2 file to the drive that appears. On an ESP32, run esptool erase-flash and then "
    "esptool write-flash 0x1000 FILE.bin (0 for 0x1000 on an S3 or C3). Then run spinner flash again."
)


def udev_rule() -> str:
    return files("spinner.device.flash").joinpath(RULES).read_text()


def find_port() -> str:
    found = sorted(discovery.candidates())
    if not found:
        raise SpinnerError(
            "No board with MicroPython is plugged in. Try another cable, since some only charge, "
            "or name the port with --port. An ESP32 may need a USB driver: see docs/console.md. "
            f"A new board needs MicroPython first. {_INSTALL}"
        )
    if len(found) > 1:
        names = ", ".join(
            f"{each.device} ({'a Pico' if each.is_pico else 'maybe an ESP32'})" for each in found
        )
        raise SpinnerError(
            f"There are several boards: {names}. Choose one, as in spinner flash --port {found[0].device}."
        )
    return found[0].device


@contextmanager
def raw_repl(port: str) -> Iterator[SerialTransport]:
    """Stops whatever the board is running. If the block fails, the board is told to run it again."""
    transport = _open(port)
    try:
        _enter(transport, port)
        yield transport
    except BaseException:
        with suppress(OSError):
            run_main(transport)
        raise
    finally:
        with suppress(OSError):
            transport.close()
        transport.serial.close()


def run_main(transport: SerialTransport) -> None:
    """A soft reset runs main.py only from the ordinary prompt."""
    transport.serial.timeout = 0.1
    transport.serial.write(b"\x03")
    transport.exit_raw_repl()
    transport.read_until(1, b">>> ", timeout_overall=PROMPT_SECONDS)
    transport.serial.write(b"\x04")
    transport.read_until(1, b"soft reboot", timeout_overall=PROMPT_SECONDS)


def identify(transport: SerialTransport) -> tuple[str, str]:
    """What the board calls itself, and its version of MicroPython."""
    transport.exec("import sys\ni = sys.implementation")
    name, version, machine = transport.eval("(i.name, i.version[:3], getattr(i, '_machine', sys.platform))")
    number = ".".join(map(str, version))
    if name != "micropython":
        raise SpinnerError(f"This board runs {name} {number}, and the console needs MicroPython. {_INSTALL}")
    if version < OLDEST_MICROPYTHON:
        oldest = ".".join(map(str, OLDEST_MICROPYTHON))
        raise SpinnerError(f"This board has MicroPython {number}, and needs {oldest} or newer. {_INSTALL}")
    return machine, number


def _open(port: str) -> SerialTransport:
    check_url(port)
    for _ in range(_TRIES):
        try:
            # On Windows mpremote also reads the name as a pattern. pyserial puts the prefix back.
            transport = SerialTransport(port.removeprefix(_DEVICE_PREFIX), timeout=PROMPT_SECONDS)
        except (TransportError, re.error):
            time.sleep(_RELEASE_SECONDS)
            continue
        with suppress(NotImplementedError):
            transport.serial.write_timeout = _REPLY_SECONDS
        return transport
    raise SpinnerError(_why_shut(port))


def _why_shut(port: str) -> str:
    """mpremote drops the system's reason, so ask again."""
    why = ""
    try:
        SerialPort(port, may_restart=False).close()
    except (OSError, ValueError) as error:
        why = explain(port, error)
    if "udev" in why and sys.platform == "linux":
        why += f" To install the rule: spinner flash --udev-rule | sudo tee /etc/udev/rules.d/{RULES}"
    return why or f"Cannot open {port}. Check the cable and the name, or leave out --port to search."


def _enter(transport: SerialTransport, port: str) -> None:
    for _ in range(_TRIES):
        with suppress(TransportError), redirect_stdout(io.StringIO()):  # mpremote prints what it heard.
            transport.enter_raw_repl(timeout_overall=PROMPT_SECONDS)
            transport.serial.timeout = _REPLY_SECONDS
            return
    raise SpinnerError(
        f"MicroPython does not answer on {port}. If it is installed, plug the board in again and retry. "
        f"If not: {_INSTALL}"
    )
