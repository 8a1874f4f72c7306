"""Finds the paired consoles and keeps them connected. No other device is ever connected to."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from bleak import BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData

from spinner.device.ble import any_paired, availability, paired
from spinner.device.ble.connection import CALL_SECONDS, Connection
from spinner.device.ble.paired import Paired
from spinner.device.clock import now
from spinner.device.events import Notice
from spinner.device.switchboard import Complaints, Switchboard
from spinner.errors import SpinnerError
from spinner_firmware.protocol import BLE_NAME_PREFIX, BLE_SERVICE

SCAN_SECONDS = 3.0
RETRY_SECONDS = 2.0
JOIN_SECONDS = 6.0  # To prove that it has the key.
_PAUSE = 0.2
_POLL = 0.03
_LONGEST_SHUN = 30.0


class _Visit(NamedTuple):
    chosen: Paired
    connection: Connection
    task: asyncio.Task[None]


def serve(hub: Switchboard) -> None:
    if not any_paired():
        hub.tell(Notice("No console is paired for Bluetooth. Plug one in and run spinner pair."))
    if availability.would_abort():
        hub.tell(Notice(availability.DENIED))
    else:
        asyncio.run(_Central(hub).run())


class _Central:
    def __init__(self, hub: Switchboard) -> None:
        self._hub = hub
        self._complaints = Complaints(hub)
        self._visits: dict[str, _Visit] = {}
        self._shunned: dict[str, tuple[int, float]] = {}  # An address: its failures in a row, and until when.
        self._turn = asyncio.Lock()

    async def run(self) -> None:
        search = asyncio.create_task(self._search())
        while not self._hub.stopped.is_set():
            await asyncio.sleep(_POLL)
        search.cancel()
        # Each conversation sends its last acknowledgement and disconnects, which frees the console at once.
        await asyncio.wait([search, *(visit.task for visit in self._visits.values())], timeout=CALL_SECONDS)

    async def _search(self) -> None:
        while True:
            try:
                if self._missing():
                    await self._scan()
                await asyncio.sleep(_PAUSE)
            except Exception as error:  # noqa: BLE001  Each system's stack has errors of its own.
                known = isinstance(error, SpinnerError)
                self._complaints.say(str(error) if known else availability.explain(error))
                await asyncio.sleep(RETRY_SECONDS)

    def _missing(self) -> dict[str, Paired]:
        """The paired consoles that are not connected, by advertised name. Drops any that were forgotten."""
        chosen = paired.load()
        self._visits = {console: visit for console, visit in self._visits.items() if not visit.task.done()}
        for console, visit in self._visits.items():
            if chosen.get(console) != visit.chosen:
                visit.connection.hang_up()
        return {BLE_NAME_PREFIX + name: each for name, each in chosen.items() if name not in self._visits}

    async def _scan(self) -> None:
        heard: asyncio.Queue[tuple[BLEDevice, str]] = asyncio.Queue()

        def hear(device: BLEDevice, advertisement: AdvertisementData) -> None:
            if now() >= self._shunned.get(device.address, (0, 0.0))[1]:
                heard.put_nowait((device, advertisement.local_name or ""))

        async with (
            self._turn,
            asyncio.timeout(SCAN_SECONDS + 2 * CALL_SECONDS),
            BleakScanner(hear, [BLE_SERVICE]),
        ):
            found = await self._first_wanted(heard)
        if found:
            device, chosen = found
            connection = Connection(device)
            task = asyncio.create_task(self._visit(connection, device.address, chosen))
            self._visits[chosen.console] = _Visit(chosen, connection, task)

    async def _first_wanted(
        self, heard: asyncio.Queue[tuple[BLEDevice, str]]
    ) -> tuple[BLEDevice, Paired] | None:
        """Consoles are known by the id in their name, since macOS gives no address (bleak#140)."""
        for _ in range(round(SCAN_SECONDS / _PAUSE)):
            wanted = self._missing()
            with suppress(TimeoutError):
                async with asyncio.timeout(_PAUSE):
                    while True:
                        device, name = await heard.get()
                        if name in wanted:
                            return device, wanted[name]
        return None

    async def _visit(self, connection: Connection, address: str, chosen: Paired) -> None:
        def drop_if_unproven() -> None:
            if "ble" not in self._hub.links().get(chosen.console, ()):
                connection.hang_up()

        joined, why = False, ""
        with suppress(Exception):  # Connections often fail at the edge of range; the next scan tries again.
            async with connection.opened(self._turn):
                asyncio.get_running_loop().call_later(JOIN_SECONDS, drop_if_unproven)
                ending = await connection.converse(self._hub, chosen.key)
                joined, why = bool(ending.console), "" if ending.silent else ending.why
        if joined:
            self._shunned[address] = 0, 0.0
            self._complaints.said.clear()
            return
        # Anyone can advertise a console's name. Shunning such an address lets the real console be heard.
        failures = self._shunned.get(address, (0, 0.0))[0] + 1
        self._shunned[address] = failures, now() + min(_LONGEST_SHUN, failures * RETRY_SECONDS / 2)
        if why or failures >= 3:
            why = why or "It is in range but will not connect. Bring it closer, or switch it off and on."
            self._complaints.say(f"Console {chosen.console} by Bluetooth: {why}")
