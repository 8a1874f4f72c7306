"""Choosing a console for Bluetooth play. The key only ever travels by cable."""

import secrets

from spinner.device.ble import paired
from spinner.device.ble.paired import Paired
from spinner.device.clock import now
from spinner.device.hub import Hub
from spinner.device.maintenance.guided import GuidedConsole
from spinner.errors import SpinnerError
from spinner_firmware.seal import KEY_BYTES
from spinner_firmware.settings import NO_KEY

CHECK_SECONDS = 25.0
_KEY_SECONDS = 6.0  # Starting the radio holds the board up.


def pair(guided: GuidedConsole) -> Paired:
    """A console that is paired already gets the same key again, so this is safe to repeat."""
    status = guided.ask("status")
    if status.get("radio", "none") == "none":
        raise SpinnerError(
            "This console has no radio, so it plays over its cable. Bluetooth needs a Pico W, "
            "a Pico 2 W or an ESP32, with that board's own MicroPython image."
        )
    if not is_wired(guided.hub, guided.console):
        raise SpinnerError("The key is only ever sent by cable. Plug the console in and try again.")
    known = paired.load().get(guided.console)
    chosen = known or Paired(guided.console, secrets.token_bytes(KEY_BYTES), status.get("board", ""))
    paired.remember(chosen)  # First, so that the console never has a key that nobody knows.
    try:
        guided.hub.ask(guided.console, f"key {chosen.key.hex()}", _KEY_SECONDS)
    except SpinnerError:
        if not known:
            paired.forget(guided.console)
        raise
    return chosen


def check_radio(guided: GuidedConsole) -> tuple[bool, str]:
    """Join the console by radio. Returns whether that worked, and a sentence that says so."""
    guided.guide.say("The key is set. Looking for the console by Bluetooth.")
    guided.hub.join_paired()
    deadline = now() + CHECK_SECONDS
    while "ble" not in guided.hub.links().get(guided.console, ()):
        if now() > deadline:
            return False, "It is paired, but not heard by Bluetooth yet. The app joins it when it is."
        guided.pause(0.05)
    return True, "It is paired and answers by Bluetooth. Move it to a battery when you like."


def forget(hub: Hub, console: str) -> str:
    """Forget it here, and switch its radio off if it is plugged in. Returns a sentence that says which."""
    paired.forget(console)
    if not is_wired(hub, console):
        return f"Console {console} is forgotten. It was not plugged in, so its radio stays on."
    hub.ask(console, f"key {NO_KEY}", _KEY_SECONDS)
    return f"Console {console} is forgotten, and its radio is off."


def is_wired(hub: Hub, console: str) -> bool:
    return any(via != "ble" for via in hub.links().get(console, ()))
