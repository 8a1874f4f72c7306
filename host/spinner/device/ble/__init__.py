"""The radio link, and the consoles that the user has chosen for it."""

from spinner.device.ble import paired
from spinner.errors import SpinnerError


def any_paired() -> bool:
    try:
        return bool(paired.load())
    except SpinnerError:
        return True  # So that the link starts, and reports the damage.
