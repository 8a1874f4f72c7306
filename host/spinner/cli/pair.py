"""`spinner pair`: choose a console for Bluetooth play, list those chosen, or forget one."""

import argparse

from spinner.cli.find_console import add_console_options, choose_console, open_console, open_hub
from spinner.cli.output import emit, say, warn
from spinner.device.ble import paired
from spinner.device.maintenance import pairing


def configure(parser: argparse.ArgumentParser) -> None:
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--list", action="store_true", help="list the paired consoles")
    instead.add_argument("--forget", metavar="ID", help="forget one; if it is plugged in, stop its radio too")
    instead.add_argument("--no-check", action="store_true", help="set the key without trying the radio")
    add_console_options(parser, wired_only=True)


def run(args: argparse.Namespace) -> int:
    if args.list:
        _list(args.json)
    elif args.forget is not None:
        _forget(args)
    else:
        _pair(args)
    return 0


def _list(as_json: bool) -> None:
    consoles = paired.load().values()
    for each in consoles:
        if as_json:
            emit({"console": each.console, "board": each.board, "since": each.since})
        else:
            say(f"{each.console}  {each.board}, paired on {each.since}")
    if not consoles:
        warn("No console is paired. Plug one in and run spinner pair.")


def _forget(args: argparse.Namespace) -> None:
    args.console = choose_console(args.forget.strip() or "?", paired.load(), "No paired console is")
    with open_hub(args) as hub:
        wired = pairing.is_wired(hub, args.console)
        words = pairing.forget(hub, args.console)
    emit({"console": args.console, "paired": False, "radio_off": wired}) if args.json else say(words)


def _pair(args: argparse.Namespace) -> None:
    with open_console(args) as guided:
        pairing.pair(guided)
        heard, words = (None, "It is paired.") if args.no_check else pairing.check_radio(guided)
    if args.json:
        emit({"console": guided.console, "paired": True, "heard": heard})
    else:
        say(f"Console {guided.console}: {words}")
