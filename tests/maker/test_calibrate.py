import io
import math
import sys

import pytest

from spinner.cli.find_console import Terminal
from spinner.device import history
from spinner.device.maintenance import calibration, doctor
from spinner.device.maintenance.curve import shortest
from spinner.device.maintenance.guided import GuidedConsole, Hand
from spinner.device.simulator import COUNTS_PER_RADIAN, Sensor
from spinner.errors import SpinnerError
from tests.maker.support import Person, Table, guided_virtual, refusal, run_json, until
from tests.rig.console import Board

BENT = [(8, 1.0), (5, 2.5)]


def sensor_reads(counts):
    angle = counts / COUNTS_PER_RADIAN
    return math.floor(counts + 8 * math.sin(angle + 1.0) + 5 * math.sin(2 * angle + 2.5)) % 4096


@pytest.mark.parametrize(("first_line", "way"), [(1000, 1), (3900, 1), (200, -1), (0, -1)])
def test_every_angle_ends_within_a_third_of_a_degree_of_the_printed_panels(first_line, way):
    with guided_virtual(seed=first_line) as guided:
        guided.hub.virtual.sensor = Sensor(nonlinearity=BENT, spikes=0.001, failures=0.002)
        guided.hand = Hand(guided.hub.virtual, first_line, way)
        assert calibration.calibrate(guided).reverse == (way < 0)
        settings = guided.settings()
    misses = [
        shortest(settings.calibrate(sensor_reads(first_line + way * printed)) - printed)
        for printed in range(4096)
    ]
    assert max(map(abs, misses)) < 4096 / 360 / 3


def test_an_error_that_the_detector_takes_for_a_hand_is_corrected_and_a_wild_one_refused():
    with guided_virtual() as guided:
        guided.hub.virtual.sensor = Sensor(nonlinearity=[(0, 0), (57, 1.0)])
        assert calibration.calibrate(guided).correction_degrees == pytest.approx(57 * 360 / 4096, abs=0.2)
        assert {check.state for check in doctor.examine(guided)} == {"ok"}
        before = guided.ask("get")
        guided.hub.virtual.sensor = Sensor(nonlinearity=[(120, 1.0)])
        with pytest.raises(SpinnerError, match=r"out by up to 11°.*Centre the chip"):
            calibration.calibrate(guided)
        assert guided.ask("get") == before


def test_a_weak_spin_is_asked_for_again():
    with guided_virtual() as guided:
        virtual = guided.hub.virtual
        honest, feeble = virtual.honest_flick, [lambda: virtual.motion().flick(1.5)]
        virtual.honest_flick = lambda way: (feeble.pop() if feeble else honest)()
        assert calibration.calibrate(guided).calibrated
    assert "spin 1 of 3: that was too gentle" in guided.guide.told[1]


def test_lines_that_are_not_a_panel_apart_change_nothing():
    with guided_virtual() as guided:
        guided.hand = Hand(guided.hub.virtual, way=2)
        with pytest.raises(SpinnerError, match="nothing was changed"):
            calibration.calibrate(guided)
        assert any("120° apart" in text for text in guided.guide.told)
        assert not calibration.read_setup(guided).calibrated


def test_the_real_firmware_names_the_printed_faces_after_a_power_cut(tmp_path):
    def rest_at(counts, turns=0):
        motion = board.motion()
        return motion.flick(turns + (counts - motion.counts) / 4096 % 1)

    def obey(text):
        if "flick" in text:
            board.play(board.motion().flick(8), wait=False)
        elif "panels" in text:
            board.play(rest_at(3000 if "6 and 1" in text else 3000 - 4096 / 6))

    with Board(tmp_path, speed=4) as board, Table(ports=[board.port]) as table:
        setup = calibration.calibrate(GuidedConsole(table.hub, board.id, Person(obey)))
        assert (setup.reverse, setup.zero_degrees) == (True, pytest.approx(3000 * 360 / 4096, abs=0.4))
        assert history.load(board.id).changed == "calibrated"
        board.reset()
        until(table.notices)
        table.events.clear()
        for face in (2, 5):
            board.play(rest_at(3000 - (face - 0.5) * 4096 / 6, turns=6))
        until(lambda: table.faces() == [2, 5])


def test_the_free_turn_limit_lets_a_soft_flick_count_and_survives_a_reset(tmp_path, capsys):
    with Board(tmp_path) as board:
        assert run_json(capsys, "calibrate", "--port", board.port, "--turns", "1-2")[0]["turns"] == [1, 2]
        assert run_json(capsys, "calibrate", "--port", board.port, "--reset")[0]["turns"] == [1, 2]
        with Table(ports=[board.port]) as table:
            table.await_link(board.id, "usb")
            board.play(board.motion().flick(2.7))
            assert until(table.faces)


@pytest.mark.parametrize(
    ("typed", "tenths"),
    [
        ("2-4", (20, 40)),
        (" 2,5 to 4.5 Turns", (25, 45)),
        ("2", (20, 40)),
        ("1–50", (10, 500)),
        ("3 5", (30, 50)),
    ],
)
def test_limits_are_read_as_people_type_them(typed, tenths):
    assert calibration.parse_turns(typed) == tenths


@pytest.mark.parametrize(
    "typed", ["", "4-4", "5-3", "0-3", "3-0", "3-51", "49", "nan", "2-4 zero=9", "9" * 999]
)
def test_a_limit_that_makes_no_sense_is_refused_before_connecting(typed, capsys):
    assert "Give a range such as 2-4" in refusal(capsys, "calibrate", "--turns", typed)


def test_without_a_terminal_it_stops_rather_than_guess(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n"))
    Terminal().confirm("Set the pointer.")
    with pytest.raises(SpinnerError, match="nothing was changed"):
        Terminal().confirm("Set the pointer.")
