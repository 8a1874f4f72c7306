"""A game and `spinner watch` on one console, each on a link of its own."""

from random import Random

import pytest

from spinner.device.events import Result
from spinner.device.registry import Registry
from spinner.device.session import Session
from spinner_firmware.protocol import FrameReader, frame
from tests.link.wire import NAME, Wire, mangler


@pytest.fixture
def watch():
    watch = Wire()
    watch.run(1)
    return watch


@pytest.fixture
def game(watch):
    game = Wire(beside=watch)
    watch.run(1)
    return game


def play(wire, angles):
    for angle in angles:
        wire.spin(angle)
        wire.run(0.2)


def as_released(data):
    """A host of version 0.1 says the same, without the last word."""
    return b"".join(frame(body.removesuffix(" exactly")) for body in FrameReader().feed(data))


def test_each_gets_every_spin_however_bad_its_link(watch, game):
    rng = Random(1)
    for wire in (watch, game):
        wire.to_host, wire.to_console = mangler(rng), mangler(rng)
    play(watch, range(1000))
    watch.run(20)
    assert watch.angles() == game.angles() == list(range(1000))
    assert watch.notices() == game.notices() == ""


@pytest.mark.parametrize("before", [0, 3])
@pytest.mark.parametrize("away", ["cut off", "asleep"])
def test_one_that_comes_back_gets_what_it_missed(watch, game, away, before):
    play(watch, range(before))
    if away == "asleep":
        game.host_awake = False
    else:
        game.cut()
    play(watch, range(before, 40))
    game.host_awake = True
    game.mend()
    watch.run(2)
    assert game.angles() == list(range(40))
    assert "spins" not in game.notices()


def test_a_spin_has_one_id_and_is_old_only_to_the_one_that_was_away(watch, game):
    watch.run(3)
    game.host_awake = False
    play(watch, [1])
    watch.run(5)
    game.host_awake = True
    watch.run(3)
    play(watch, [2])
    first, second = f"{NAME}-00000001-1", f"{NAME}-00000001-2"
    assert [(spin.id, spin.old) for spin in watch.of(Result)] == [(first, False), (second, False)]
    assert [(spin.id, spin.old) for spin in game.of(Result)] == [(first, True), (second, False)]


def test_one_that_comes_later_gets_only_what_nobody_has_had(watch):
    play(watch, [1, 2])
    watch.cut()
    play(watch, [3])
    game = Wire(beside=watch)
    watch.run(1)
    watch.mend()
    play(watch, [4])
    watch.run(2)
    assert (watch.angles(), game.angles(), game.notices()) == ([1, 2, 3, 4], [3, 4], "")


def test_the_next_program_on_a_link_does_not_inherit_its_debts(watch, game):
    game.host_awake = False
    play(watch, [1, 2])
    game.registry = Registry(game.events.append)
    game.connect()
    game.host_awake = True
    watch.run(1)
    play(watch, [3])
    assert (game.angles(), game.notices()) == ([3], "")


def test_an_overflow_is_told_only_to_the_one_that_was_away(watch, game):
    game.cut()
    play(watch, range(300))
    game.mend()
    watch.run(2)
    assert (watch.angles(), watch.notices()) == (list(range(300)), "")
    assert game.angles() == list(range(44, 300))
    assert game.notices() == "The console's memory overflowed while it was out of touch: 44 spins were lost."


def test_a_link_that_nobody_answers_is_sent_each_spin_once(watch):
    listener = Wire(beside=watch)
    listener.host_awake = False
    play(watch, range(5))
    watch.run(20)
    assert listener.for_host.count(b"$R ") == 5


def test_a_released_host_keeps_the_spins_that_it_has_not_acknowledged(watch):
    game = Wire(beside=watch)
    game.to_console = as_released
    watch.run(1)
    game.to_host = lambda data: b""
    play(watch, [1, 2, 3])
    game.to_host = lambda data: data
    watch.run(1)
    assert (game.angles(), game.notices()) == ([1, 2, 3], "")


def test_a_released_host_that_slept_gets_what_it_missed(watch, game):
    game.to_console = as_released
    play(watch, [1])
    game.host_awake = False
    play(watch, range(2, 30))
    game.host_awake = True
    watch.run(1)
    assert game.angles() == list(range(1, 30))


def test_on_released_firmware_the_spins_that_were_taken_are_counted():
    events, sent = [], []
    session = Session(Registry(events.append), "usb", sent.append, 0.0)
    session.receive(b"", 0.0)
    token = FrameReader().feed(sent[0])[0].split()[1]
    session.receive(frame(f"H 1 {NAME} 0badcafe ok") + frame(f"Y {token}"), 0.1)
    for seq in (7, 10):
        session.receive(frame(f"R {NAME} 0badcafe {seq} {seq} 0 500 1 {seq} 113 2580"), 0.2)
    _, first, notice, second = events
    assert (first.angle, second.angle) == (7, 10)
    assert notice.text.startswith("2 spins were taken by another program.")
    assert FrameReader().feed(sent[-1])[0].startswith("K 0badcafe 10")
