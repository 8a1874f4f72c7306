"""What doctor, calibrate, record and pair share: their options, and getting hold of one console."""

import argparse
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from spinner.cli.output import add_json_flag, warn
from spinner.device import discovery, history
from spinner.device.ble import paired
from spinner.device.clock import now
from spinner.device.events import ConsoleEvent, LinkState, Notice, Result
from spinner.device.hub import Hub
from spinner.device.maintenance.guided import GuidedConsole
from spinner.device.serial_port import check_url
from spinner.device.simulator import Sensor
from spinner.errors import SpinnerError
from spinner.text import suggestion

WIRED_SECONDS = 6.0  # Opening the port can restart an ESP32.
RADIO_SECONDS = 30.0
_OTHERS_SECONDS = 1.5  # Every console that is there has sent a heartbeat by then.
_VIRTUAL_SENSOR = Sensor(nonlinearity=((7, 1.0), (4, 0.4)))  # So that there is something to calibrate.


def add_console_options(parser: argparse.ArgumentParser, *, wired_only: bool = False) -> None:
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--port", metavar="URL", help="a device or a pyserial URL (default: find it on USB)")
    if wired_only:
        parser.set_defaults(ble=False, virtual=False)
    else:
        way.add_argument("--ble", action="store_true", help="use a console chosen with spinner pair")
        way.add_argument("--virtual", action="store_true", help="try it on a console that works itself")
    parser.add_argument("--console", metavar="ID", help="which one, if there are several")
    add_json_flag(parser)


def choose_console(wanted: str, known: Iterable[str], absent: str) -> str:
    """The id that is `wanted`, or starts with it. `absent` begins the error if there is none."""
    names = list(known)
    matches = [name for name in names if name.casefold().startswith(wanted.strip().casefold())]
    if wanted in names or len(matches) == 1:
        return wanted if wanted in names else matches[0]
    if matches:
        raise SpinnerError(f"{wanted!r} fits {' and '.join(matches)}. Type more of the id.")
    raise SpinnerError(f"{absent} {wanted[:40]!r}. {suggestion(wanted, names)}".rstrip())


@contextmanager
def open_hub(args: argparse.Namespace) -> Iterator[Hub]:
    """A hub that has had time to find what is there, which may be nothing."""
    ports = [] if args.port is None else [args.port]
    for url in ports:
        check_url(url)
    scan = not (ports or args.ble or args.virtual)
    hub = Hub(lambda event: _report(event, keep=not args.virtual), ports=ports, scan=scan, ble=args.ble)
    try:
        hub.start()
        if args.virtual:
            hub.add_virtual()
            assert hub.virtual
            hub.virtual.sensor = _VIRTUAL_SENSOR
        expected = discovery.candidates() if scan else paired.load() if args.ble else [args.port]
        _await_consoles(hub, args, len(expected))
        yield hub
    finally:
        hub.stop()


@contextmanager
def open_console(args: argparse.Namespace) -> Iterator[GuidedConsole]:
    with open_hub(args) as hub:
        found = sorted(hub.links())
        if not found:
            raise SpinnerError(
                "No console answers by Bluetooth. Switch it on, or plug it in and run spinner pair."
                if args.ble
                else "No console answers. Plug it in with a data cable, close the dashboard if it is open, "
                "and run spinner flash if the board is new."
            )
        if len(found) > 1 and not args.console:
            raise SpinnerError(f"There are several consoles: {', '.join(found)}. Choose with --console ID.")
        yield GuidedConsole(
            hub, choose_console(args.console or "", found, "No connected console is"), Terminal()
        )


def _await_consoles(hub: Hub, args: argparse.Namespace, expected: int) -> None:
    deadline = now() + (RADIO_SECONDS if args.ble else WIRED_SECONDS)
    wanted = (args.console or "").casefold()
    while expected and now() < deadline:
        found = hub.links()
        if any(console.startswith(wanted) for console in found):
            if wanted or len(found) >= expected:
                return
            deadline = min(deadline, now() + _OTHERS_SECONDS)
        elif len(found) >= expected and not args.ble:
            return
        time.sleep(0.01)


def _report(event: ConsoleEvent, keep: bool) -> None:
    match event:
        case Result() if keep:
            with suppress(SpinnerError):  # A full disk should not stop a repair.
                history.record(event)
        case Notice(text) | LinkState(state="lost", detail=text):
            warn(text)


class Terminal:
    def __init__(self) -> None:
        self.cancelled = threading.Event()

    def say(self, text: str) -> None:
        warn(text)

    def confirm(self, text: str) -> None:
        warn(f"{text} Then press Enter.")
        if not sys.stdin.readline():
            raise SpinnerError("The input has ended, so nothing was changed. Run this in a terminal.")
