"""The firmware's BLE peripheral under real MicroPython, with a plain socket as the central."""

import socket
from contextlib import suppress

import pytest
import serial

from spinner.device.events import LinkState, Result
from spinner.device.streams import Pipe
from spinner.errors import SpinnerError
from spinner_firmware.protocol import BLE_SERVICE, FrameReader, frame
from spinner_firmware.seal import HOST, Seal
from tests.rig.console import Board
from tests.rig.host import connected, eventually

KEY = bytes(range(16))


@pytest.fixture
def board_and_host(tmp_path):
    board = Board(tmp_path)
    with connected(board) as host:
        host.hub.ask(board.id, f"key {KEY.hex()}")
        yield board, host


class Central:
    def __init__(self, board):
        eventually(board.advertisement)
        self.socket = board.connect_radio()
        self.socket.settimeout(20)
        self.sizes = set()
        self._reader = FrameReader()

    def write(self, data):
        for start in range(0, len(data), 20):
            self.socket.send(data[start : start + 20])

    def notifications(self):
        with suppress(ConnectionError):
            while packet := self.socket.recv(512):
                self.sizes.add(len(packet))
                yield packet

    def bodies(self):
        for packet in self.notifications():
            yield from self._reader.feed(packet)

    def join(self, hub, key=KEY):
        """Returns a list that gets the conversation's ending."""
        pipe, endings = Pipe(self.write), []

        def listen():
            for packet in self.notifications():
                pipe.feed(packet)
            pipe.hang_up()

        hub.spawn(listen)
        hub.spawn(lambda: endings.append(hub.converse(pipe, "ble", key=key)))
        return endings


def go_wireless(board, host):
    central = Central(board)
    central.join(host.hub)
    eventually(lambda: "ble" in host.hub.links()[board.id])
    board.unplug()
    host.next(LinkState, state="ready", via="ble")
    return central


def test_the_radio_is_on_only_while_there_is_a_key(board_and_host):
    board, host = board_and_host
    assert eventually(board.advertisement) == (f"Spinner {board.id}", BLE_SERVICE)
    board.reset()
    assert eventually(board.advertisement)
    host.hub.ask(board.id, "key none")
    eventually(lambda: board.advertisement() is None)
    assert not any(KEY.hex() in path.read_text() for path in board.flash.glob("*.txt"))


def test_results_and_settings_travel_in_pieces_of_20_but_the_key_does_not(board_and_host):
    board, host = board_and_host
    central = go_wireless(board, host)
    assert board.flick() == host.verdict()
    assert host.hub.ask(board.id, "set turns_min=20 curve=" + ",".join(["-99"] * 32))["turns_min"] == "20"
    assert "key" not in host.hub.ask(board.id, "get")
    with pytest.raises(SpinnerError, match="only be done over USB"):
        host.hub.ask(board.id, "key " + "00" * 16)
    assert max(central.sizes) <= 20


def test_usb_and_ble_together_deliver_a_result_once(board_and_host):
    board, host = board_and_host
    Central(board).join(host.hub)
    eventually(lambda: sorted(host.hub.links()[board.id]) == ["ble", "usb"])
    for face in (1, 2, 3, 4, 5, 6):
        board.flick(face)
        assert host.next(Result).face == face


def test_spins_made_out_of_range_arrive_afterwards(board_and_host):
    board, host = board_and_host
    go_wireless(board, host).socket.shutdown(socket.SHUT_RDWR)
    assert "radio link dropped" in host.next(LinkState, state="lost").detail
    faces = [board.flick() for _ in range(5)]
    Central(board).join(host.hub)
    assert [host.verdict() for _ in faces] == faces


def test_a_central_without_the_key_changes_nothing_and_is_dropped(board_and_host, tmp_path):
    board, host = board_and_host
    cable = board.port
    board.unplug()
    host.next(LinkState, state="lost")
    face = board.flick()
    usb = str(tmp_path / "other")
    board.plug(usb)
    with serial.Serial(usb, timeout=20) as port:  # The boot id is no secret: anyone can overhear it.
        port.read_until(b"$R ")
        boot = port.readline().split()[1].decode()
    board.unplug()
    central = Central(board)
    bodies = central.bodies()
    nonce = next(bodies).split()[3]
    guess = Seal(bytes(16), nonce, "00", HOST)
    for body in ("J 00", "Q 1 set zero=99", "Q 2 key none", f"K {boot} 1"):
        central.write(frame(body) + frame(guess.sign(body)))
        assert next(bodies).startswith("X ")
    board.run("outside.skipped_ms += 20_000")
    assert all(body.startswith("X ") for body in bodies)
    assert eventually(board.advertisement)
    board.plug(cable)
    assert host.verdict() == face
    assert host.hub.ask(board.id, "get")["zero"] == "0"


def test_a_host_that_takes_twelve_seconds_to_find_the_service_still_joins(board_and_host):
    board, host = board_and_host
    central = Central(board)
    next(central.bodies())
    board.run("outside.skipped_ms += 12_000")
    assert host.hub.ask(board.id, "status")["radio"] == "connected"
    central.join(host.hub)
    eventually(lambda: "ble" in host.hub.links()[board.id])


def test_a_host_with_the_wrong_key_is_told_to_pair_again(board_and_host):
    board, host = board_and_host
    endings = Central(board).join(host.hub, key=bytes(16))
    assert "spinner pair" in eventually(lambda: endings)[0].why


def test_notifications_that_stop_arriving_restart_the_radio(board_and_host):
    board, host = board_and_host
    go_wireless(board, host)
    board.run("radio.mute = True")
    face = board.flick()
    # In small steps, or the spin would always be due again and no heartbeat would get its turn.
    eventually(lambda: board.run("outside.skipped_ms += 100; answer = radio.starts") == 2)
    host.next(LinkState, state="lost")
    Central(board).join(host.hub)
    assert host.verdict() == face


def test_visitors_who_hear_nothing_restart_the_radio_but_not_often(board_and_host):
    board, host = board_and_host

    def visit():
        central = Central(board)
        eventually(lambda: host.hub.ask(board.id, "status")["radio"] == "connected")
        central.socket.close()
        eventually(lambda: host.hub.ask(board.id, "status")["radio"] == "advertising")

    visit()
    board.wait_until("radio.starts == 2")
    visit()
    visit()
    assert board.get("radio.starts") == 2
    board.run("outside.skipped_ms += 30_000")
    board.wait_until("radio.starts == 3")


def test_a_radio_that_will_not_start_leaves_usb_working_and_is_tried_again(tmp_path):
    board = Board(tmp_path)
    with connected(board) as host:
        board.run("radio.broken = True")
        host.hub.ask(board.id, f"key {KEY.hex()}")
        assert board.flick() == host.verdict()
        assert host.hub.ask(board.id, "status")["radio"] == "failed"
        board.run("radio.broken = False; outside.skipped_ms += 5000")
        assert eventually(board.advertisement)
