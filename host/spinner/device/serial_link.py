"""Keeps serial consoles connected: the ports that the user named, and those found on USB."""

import threading
from contextlib import closing

from spinner.device import discovery
from spinner.device.discovery import Candidate
from spinner.device.serial_port import SerialPort, check_url, explain
from spinner.device.switchboard import Complaints, Switchboard
from spinner.errors import SpinnerError

RETRY = 0.25
SCAN_EVERY = 0.5


def keep_port(hub: Switchboard, url: str) -> None:
    """Connect to a port that the user named, again and again, until the hub stops."""
    complaints = Complaints(hub)
    try:
        check_url(url)
    except SpinnerError as error:
        complaints.say(str(error))
        return
    was_found = False
    while not hub.stopped.is_set():
        try:
            port = SerialPort(url, may_restart=True)
        except (OSError, ValueError) as error:
            absent = "" if was_found else f"Nothing answers at {url} yet. Check the cable and the name."
            complaints.say(explain(url, error) or absent)
        else:
            with closing(port):
                ending = hub.converse(port, "network" if "://" in url else "usb")
            if ending.console:
                was_found = True
                complaints.said.clear()
            elif not was_found:
                complaints.say(f"{url}: {ending.why}")
        hub.stopped.wait(RETRY)


class Scanner:
    """Listens to each plausible port. One that shows no console is never written to, nor opened again."""

    def __init__(self, hub: Switchboard, taken: set[str]) -> None:
        self._hub = hub
        self._taken = taken
        self._visits: dict[Candidate, threading.Thread] = {}
        self._strangers: set[Candidate] = set()
        self._consoles: set[Candidate] = set()
        self._ids: set[str] = set()
        self._complaints = Complaints(hub)

    def run(self) -> None:
        while not self._hub.stopped.is_set():
            try:
                present = {found for found in discovery.candidates() if found.device not in self._taken}
            except (OSError, TypeError):  # pyserial trips over a device that goes while it is being listed.
                present = self._strangers | self._consoles
            self._strangers &= present
            self._consoles &= present
            self._visits = {found: visit for found, visit in self._visits.items() if visit.is_alive()}
            for found in present - self._strangers - self._visits.keys():
                self._visits[found] = self._hub.spawn(self._visit, found)
            self._hub.stopped.wait(SCAN_EVERY)

    def _visit(self, found: Candidate) -> None:
        ours = found in self._consoles or found.serial_number in self._ids
        try:
            port = SerialPort(found.device, may_restart=ours)
        except (OSError, ValueError) as error:
            self._complaints.say(explain(found.device, error))
            return
        with closing(port):
            ending = self._hub.converse(port, "usb", shy=not ours)
        if ending.console:
            self._consoles.add(found)
            self._ids.add(ending.console)
            self._complaints.said.clear()
        elif not ours:
            self._strangers.add(found)
            if found.is_pico or not ending.silent:
                self._complaints.say(f"{found.device}: {ending.why}")
