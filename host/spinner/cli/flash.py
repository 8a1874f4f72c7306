"""`spinner flash`: install the firmware on a board."""

import argparse
import sys

from spinner.cli.live_line import LiveLine
from spinner.cli.output import add_json_flag, emit, say, warn
from spinner.device.flash.board import find_port, udev_rule
from spinner.device.flash.install import Identity, flash
from spinner.device.flash.wiring import ROLES, describe
from spinner_firmware import VERSION

_BAR = 30


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="URL", help="a device or a pyserial URL (default: find the board)")
    parser.add_argument("--yes", "-y", action="store_true", help="replace another main.py without asking")
    parser.add_argument("--udev-rule", action="store_true", help="print the udev rule for Linux, and stop")
    add_json_flag(parser)
    wiring = parser.add_argument_group("another board or wiring", "GPIO numbers. The console keeps them.")
    wiring.add_argument("--sda", metavar="N", type=int, help="the pin wired to the sensor's SDA")
    wiring.add_argument("--scl", metavar="N", type=int, help="the pin wired to the sensor's SCL")
    wiring.add_argument("--led", metavar="N", type=int, help="the pin of a status LED that lights when high")
    wiring.add_argument("--default-pins", action="store_true", help="forget the pins given before")


def run(args: argparse.Namespace) -> int:
    if args.udev_rule:
        say(udev_rule().rstrip())
        return 0
    port = find_port() if args.port is None else args.port
    pins = {role: pin for role in ROLES if (pin := getattr(args, role)) is not None}
    with LiveLine() as line:
        done = flash(port, _Terminal(port, args.yes, line), pins, keep_pins=not args.default_pins)
    board = done.identity.board
    if args.json:
        facts = {"console": done.console, "port": port, "board": board.name}
        facts |= {role: getattr(board, role) for role in ROLES}
        versions = {"micropython": done.identity.micropython, "firmware": VERSION}
        emit(facts | versions | {"changed": done.changed, "backup": done.backup or None})
        return 0
    if done.backup:
        say(f"The board's old main.py is kept on it as {done.backup}.")
    state = "installed and verified" if done.changed else "already installed"
    say(f"Firmware {VERSION} is {state}.")
    say(f"Console {done.console} is running, with {describe(board)}.")
    say("Next: spinner doctor, then spinner calibrate.")
    return 0


class _Terminal:
    def __init__(self, port: str, agreed: bool, line: LiveLine) -> None:
        self._port = port
        self._agreed = agreed
        self._line = line

    def found(self, identity: Identity) -> None:
        warn(f"{identity.board.title} on {self._port}, with MicroPython {identity.micropython}.")

    def may_replace_main(self, backup: str) -> bool:
        if self._agreed:
            return True
        warn(f"It has a main.py that is not ours. That would be kept as {backup}.")
        warn("Install the console in its place? [y/N]")
        return sys.stdin.readline().strip().casefold() in ("y", "yes")

    def progress(self, sent: int, total: int) -> None:
        steps = _BAR if self._line.redraws else 5
        filled = sent * steps // total * _BAR // steps
        self._line.show(f"Copying {'█' * filled}{'░' * (_BAR - filled)} {filled / _BAR:4.0%}")
