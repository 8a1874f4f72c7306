"""Unmodified bleak, through a stand-in BlueZ, to the unchanged firmware under real MicroPython."""

import asyncio
import json
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
import serial
from bleak import BleakClient, BleakScanner

from spinner.device.ble import availability, central, connection, paired
from spinner.device.ble.paired import Paired
from spinner.device.maintenance import pairing
from spinner.device.maintenance.guided import GuidedConsole
from spinner.errors import SpinnerError
from spinner_firmware.protocol import BLE_FROM_CONSOLE, BLE_SERVICE, BLE_TO_CONSOLE, FrameReader, frame
from spinner_firmware.seal import HOST, Seal
from tests.maker.support import Person, Table, run_json, until
from tests.rig.console import ESP32, PICO_W, Board

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="BlueZ is Linux's Bluetooth stack")


@pytest.fixture
def room(tmp_path, monkeypatch):
    """`room.console()` gives a paired board that runs on its battery, and `board.radio` its peripheral."""
    from tests.maker.bluez import BlueZ

    monkeypatch.setattr(central, "RETRY_SECONDS", 0.2)
    with ExitStack() as boards, BlueZ() as bluez:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", bluez.address)

        def console(machine=PICO_W, id="e6614103e7452d2f", pair=True):
            board = boards.enter_context(Board(tmp_path, machine, id=id))
            if pair:
                with Table(ports=[board.port]) as table:
                    pairing.pair(GuidedConsole(table.hub, id, Person()))
                board.unplug()
            board.radio = bluez.add(board)
            return board

        yield SimpleNamespace(bluez=bluez, console=console)


def test_pair_then_watch_without_the_cable(room, capsys):
    board = room.console(pair=False)
    assert run_json(capsys, "pair", "--port", board.port) == [
        {"console": board.id, "paired": True, "heard": True}
    ]
    board.unplug()
    until(board.advertisement)
    faces = [board.flick(), board.flick()]
    command = [sys.executable, "-m", "spinner", "watch", "--ble", "--count", "2", "--json"]
    printed = subprocess.run(command, capture_output=True, check=True, timeout=60).stdout
    assert [json.loads(line)["face"] for line in printed.splitlines()] == faces
    assert max(map(len, board.radio.writes)) == 20


def test_the_doctor_works_by_radio(room, capsys):
    room.console()
    states = [check["state"] for check in run_json(capsys, "doctor", "--ble", "--no-spin")]
    assert states[1:5] == ["ok"] * 4


def test_spins_made_while_the_radio_is_down_arrive_once_under_a_new_address(room):
    board = room.console()
    with Table(ble=True) as table:
        table.await_link(board.id, "ble")
        faces = [board.flick()]
        until(lambda: table.faces() == faces)
        room.bluez.in_range.clear()
        room.bluez.drop(board.radio)
        until(lambda: "lost" in table.states())
        faces += [board.flick() for _ in range(3)]
        room.bluez.add(board, "7A:11:22:33:44:55")
        until(lambda: len(table.faces()) >= 4)
        assert (table.faces(), table.states()) == (faces, ["ready", "lost", "ready"])


def test_usb_and_bluetooth_together_deliver_each_spin_once(room):
    board = room.console()
    board.plug()
    with Table(ports=[board.port], ble=True) as table:
        until(lambda: len(table.hub.links().get(board.id, ())) == 2)
        faces = [board.flick() for _ in range(6)]
        board.unplug()
        faces += [board.flick() for _ in range(2)]
        until(lambda: len(table.faces()) >= 8 and table.hub.ask(board.id, "status")["held"] == "0")
        assert table.faces() == faces
        assert "lost" not in table.states()


def test_two_consoles_spin_at_once_and_a_neighbours_is_left_alone(room):
    one, two, neighbours = room.console(), room.console(ESP32, "a4cf12b3c4d5"), room.console(id="0badc0de")
    paired.forget(neighbours.id)
    with Table(ble=True) as table:
        until(lambda: len(table.hub.links()) == 2)
        for face in (1, 2, 3):
            one.flick(face, wait=False)
            two.flick(7 - face)
            one.wait_until("not chip.playing()")
        until(lambda: len(table.faces()) == 6)
        assert (table.faces(one.id), table.faces(two.id)) == ([1, 2, 3], [6, 5, 4])
        assert neighbours.radio.connections == 0
        assert not room.bluez.scanning


def test_a_console_that_loses_power_hangs_nothing(room, monkeypatch):
    monkeypatch.setattr(connection, "CALL_SECONDS", 0.5)
    board = room.console()
    with Table(ble=True) as table:
        table.await_link(board.id, "ble")
        board.radio.frozen = True
        until(lambda: "lost" in table.states())
        with room.bluez.radio_silence:
            board.reset()
        board.radio.frozen = False
        until(lambda: table.states() == ["ready", "lost", "ready"])
        face = board.flick()
        until(lambda: table.faces() == [face])
        assert "restarted" in table.notices()


def test_notifications_that_stop_after_a_reconnect_come_back_with_nothing_lost(room):
    board = room.console()
    with Table(ble=True) as table:
        table.await_link(board.id, "ble")
        board.run("radio.mute = True")
        room.bluez.drop(board.radio)
        face = board.flick()
        until(lambda: table.faces() == [face])
        assert board.get("radio.starts") == 2


def test_a_central_without_the_key_changes_nothing(room):
    board = room.console()
    board.plug()
    with Table(ports=[board.port]) as table:
        before = table.hub.ask(board.id, "get")
    with serial.Serial(board.port, timeout=20) as cable:  # A neighbour could have overheard this.
        boot = next(line for line in cable if line.startswith(b"$H")).split()[3].decode()
    board.unplug()
    face, heard = board.flick(), []

    async def neighbour():
        reader = FrameReader()
        device = await BleakScanner.find_device_by_name(f"Spinner {board.id}")
        async with BleakClient(device) as client:
            await client.start_notify(BLE_FROM_CONSOLE, lambda _, data: heard.extend(reader.feed(data)))
            while not heard:
                await asyncio.sleep(0.01)
            seal = Seal(bytes(16), heard[0].split()[3], "0" * 16, HOST)
            bodies = ["J " + "0" * 16, "Q a set zero=99", "Q b key none", "Q c hello", f"K {boot} 1"]
            stream = b"".join(map(frame, [*map(seal.sign, bodies), *bodies]))
            for start in range(0, len(stream), 20):
                await client.write_gatt_char(BLE_TO_CONSOLE, stream[start : start + 20], response=False)
            await asyncio.sleep(0.4)

    asyncio.run(neighbour())
    assert {body[0] for body in heard} == {"X"}
    with Table(ble=True) as table:
        until(lambda: table.faces() == [face])
        assert table.hub.ask(board.id, "get") == before
        with pytest.raises(SpinnerError, match="by cable"):
            pairing.pair(GuidedConsole(table.hub, board.id, Person()))


def test_a_device_with_the_consoles_name_neither_counts_nor_keeps_it_out(room, monkeypatch):
    monkeypatch.setattr(central, "JOIN_SECONDS", 1.5)
    board, ends = room.console(), []

    def connect_radio():
        ends.extend(socket.socketpair(type=socket.SOCK_SEQPACKET))
        return ends[-2]

    namesake = SimpleNamespace(advertisement=lambda: (f"Spinner {board.id}", BLE_SERVICE))
    namesake.connect_radio = connect_radio
    room.bluez.in_range.clear()
    radio = room.bluez.add(namesake, "66:66:66:66:66:66")
    with Table(ble=True) as table:
        until(lambda: radio.notifying)
        for body in (f"H 1 {board.id} 0000 ok", f"R {board.id} 0000 1 1 0 0 6 4000 90 2000"):
            ends[-1].send(frame(body))
        room.bluez.in_range.append(board.radio)
        face = board.flick(2)

        def chatter_until_a_result():
            with suppress(OSError):
                ends[-1].send(frame("A 0001"))
            return table.faces()

        assert until(chatter_until_a_result) == [face]


def test_a_console_paired_elsewhere_since_is_reported(room):
    board = room.console()
    paired.remember(Paired(board.id, bytes(16), "pico-w"))
    with Table(ble=True) as table:
        until(lambda: "different key" in table.notices())
        assert table.states() == []


def test_forgetting_a_console_drops_its_link(room):
    board = room.console()
    with Table(ble=True) as table:
        table.await_link(board.id, "ble")
        assert "radio stays on" in pairing.forget(table.hub, board.id)
        until(lambda: table.states() == ["ready", "lost"] and board.advertisement())


def test_bluetooth_that_is_off_is_reported_once_and_used_when_it_is_on(room):
    board = room.console()
    room.bluez.switch(False)
    with Table(ble=True) as table:
        until(table.notices)
        room.bluez.switch(True)
        table.await_link(board.id, "ble")
        assert table.notices() == "Bluetooth is switched off. Switch it on, or use USB."


def test_a_computer_without_bluez_is_told_what_to_start():
    paired.remember(Paired("a1", bytes(16), "esp32"))
    with Table(ble=True) as table:
        assert "systemctl start bluetooth" in until(table.notices)


def test_a_system_that_kills_programs_without_permission_kills_only_the_probe(monkeypatch, tmp_path):
    (tmp_path / "bleak.py").write_text("import os, signal; os.kill(os.getpid(), signal.SIGKILL)")
    monkeypatch.setattr(availability, "MAY_ABORT", True)
    assert not availability.would_abort()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    paired.remember(Paired("a1", bytes(16), "esp32"))
    with Table(ble=True) as table:
        assert "Privacy & Security" in until(table.notices)


def test_the_radio_is_not_used_until_a_console_is_paired(room):
    with Table(ble=True) as table:
        assert "spinner pair" in until(table.notices)
        assert room.bluez.scans == 0
        board = room.console()
        table.await_link(board.id, "ble")
