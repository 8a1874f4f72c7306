"""The flags that say where a game's spins come from."""

import argparse

from spinner.cli.ports import add_ports_flag, check_ports
from spinner.device.ble import any_paired
from spinner.hosting.consoles import Sources


def add_source_flags(parser: argparse.ArgumentParser) -> None:
    add_ports_flag(parser)
    parser.add_argument("--no-scan", action="store_true", help="do not look for consoles on USB or Bluetooth")


def chosen_sources(args: argparse.Namespace) -> Sources:
    check_ports(args)
    looking = not (args.no_scan or args.port)
    return Sources(args.port, scan=looking, ble=looking and any_paired())
