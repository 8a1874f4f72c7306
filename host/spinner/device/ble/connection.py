"""One BLE connection, carrying the same frames as a cable. Every wait has a timeout (bleak#179)."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress

from bleak import BleakClient
from bleak.backends.device import BLEDevice

from spinner.device.streams import Pipe
from spinner.device.switchboard import Ending, Switchboard
from spinner_firmware.protocol import BLE_FROM_CONSOLE, BLE_PIECE, BLE_SERVICE, BLE_TO_CONSOLE

CONNECT_SECONDS = 16.0  # Windows 11 can take 10 s to discover the service (bleak#686).
CALL_SECONDS = 2.0


class Connection:
    def __init__(self, device: BLEDevice) -> None:
        self._loop = asyncio.get_running_loop()
        self._outgoing: asyncio.Queue[bytes] = asyncio.Queue()  # Empty bytes mark the end.
        self._pipe = Pipe(self._queue)
        self._client = BleakClient(device, lambda _: self.hang_up(), [BLE_SERVICE], timeout=CONNECT_SECONDS)

    @asynccontextmanager
    async def opened(self, turn: asyncio.Lock) -> AsyncIterator[None]:
        """`turn` is held while connecting: adapters fail when asked to scan and connect at once."""
        try:
            async with turn, asyncio.timeout(CONNECT_SECONDS + CALL_SECONDS):
                await self._client.connect()
                await self._client.start_notify(
                    BLE_FROM_CONSOLE, lambda _, data: self._pipe.feed(bytes(data))
                )
            yield
        finally:
            self.hang_up()
            with suppress(Exception):
                await asyncio.wait_for(self._client.disconnect(), CALL_SECONDS)

    async def converse(self, hub: Switchboard, key: bytes) -> Ending:
        ending: Future[Ending] = Future()
        ending.set_running_or_notify_cancel()

        def talk() -> None:
            try:
                ending.set_result(hub.converse(self._pipe, "ble", key=key))
            except Exception as error:  # noqa: BLE001  It is raised again where the result is awaited.
                ending.set_exception(error)
            self._queue(b"")

        hub.spawn(talk)
        with suppress(Exception):  # Whatever broke, the conversation reports a dropped link.
            await self._send_all()
        self.hang_up()
        return await asyncio.wrap_future(ending)

    def hang_up(self) -> None:
        self._pipe.hang_up()

    def _queue(self, data: bytes) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, data)

    async def _send_all(self) -> None:
        while data := await self._outgoing.get():
            async with asyncio.timeout(CALL_SECONDS):
                for start in range(0, len(data), BLE_PIECE):
                    piece = data[start : start + BLE_PIECE]
                    await self._client.write_gatt_char(BLE_TO_CONSOLE, piece, response=False)
