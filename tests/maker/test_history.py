import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spinner.device import history
from spinner.device.clock import now
from spinner.device.events import Result
from spinner.errors import SpinnerError

SAMPLE = Path(__file__).parents[1] / "samples" / "history-v1.jsonl"


def spin(face, console="a1", ago=0.0):
    history.record(Result(console, face, face * 683 - 300, now() - ago))


@pytest.fixture
def file(home):
    (home / "history").mkdir(parents=True)
    return Path(shutil.copy(SAMPLE, home / "history" / "spins-a1.jsonl"))


def test_the_first_format_still_opens(file):
    kept = history.load("a1")
    assert kept.spins == [(1790000000.25, 6, 4095), (1790000010.5, 1, 0), (1790000070.125, 3, 1500)]
    assert (kept.start, kept.changed, kept.damaged) == (2, "calibrated", 0)


def test_each_console_keeps_its_own_spins_in_order():
    for face in [1, 2, 3, 4, 5, 6] * 50:
        spin(face)
    spin(2, "b2")
    assert history.recent("a1", 4) == [3, 4, 5, 6]
    assert history.recent("b2", 4) == [2]
    assert history.recent("a1", 0) == history.recent("unknown", 4) == []


def test_a_spin_held_by_the_console_is_dated_when_it_was_made():
    spin(1, ago=3600)
    assert history.load("a1").spins[0].time == pytest.approx(time.time() - 3600, abs=30)


def test_a_line_torn_anywhere_costs_only_itself(file):
    whole = file.read_bytes()
    for lost in range(2, len(whole.splitlines()[-1])):
        file.write_bytes(whole[:-lost])
        spin(5)
        kept = history.load("a1")
        assert ([each.face for each in kept.spins], kept.damaged) == ([6, 1, 5], 1)


@pytest.mark.parametrize(
    "line",
    [
        b"\0\0\0",
        b"\xff\xfe",
        b"[" * 9999,
        b"7",
        b'{"v":1,"t":1,"face":7,"angle":0,"pid":1}',
        b'{"v":1,"t":NaN,"face":1,"angle":0,"pid":1}',
    ],
    ids=range(6),
)
def test_a_damaged_line_is_counted_and_skipped(file, line):
    file.write_bytes(line + b"\n" + file.read_bytes())
    kept = history.load("a1")
    assert (len(kept.spins), kept.damaged) == (3, 1)


def test_lines_from_a_later_release_are_left_alone(file):
    file.write_bytes(before := file.read_bytes() + b'{"v":2,"spin":[1,2]}\n')
    spin(4)
    assert file.read_bytes().startswith(before)
    assert (history.load("a1").newer, history.recent("a1", 2)) == (1, [3, 4])


def test_two_processes_append_at_once_and_lose_nothing():
    program = (
        "import sys; from spinner.device import history, events\n"
        "for n in range(1000): history.record(events.Result('a1', 1, int(sys.argv[1]) + n, 0))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", program, first]) for first in ("0", "1000")]
    assert [writer.wait() for writer in writers] == [0, 0]
    kept = history.load("a1")
    assert (sorted(each.angle for each in kept.spins), kept.damaged) == (list(range(2000)), 0)


def test_one_spin_heard_by_two_programs_counts_once(file):
    file.write_bytes(file.read_bytes() + b'{"v":1,"t":1790000070.2,"face":3,"angle":1500,"pid":99}\n')
    assert history.recent("a1", 9) == [6, 1, 3]


def test_a_backlog_that_another_program_kept_counts_once_though_an_angle_comes_twice(file):
    line = '{{"v":1,"t":{},"face":1,"angle":5,"pid":{}}}\n'
    file.write_text("".join(line.format(t, pid) for pid in (1, 2) for t in (100, 200)), "utf-8-sig")
    assert [each.time for each in history.load("a1").spins] == [100, 200]


def test_a_console_id_cannot_leave_the_folder(home):
    spin(1, "../../x")
    assert history.consoles() == ["../../x"]
    assert [path.parent for path in home.parent.rglob("*.jsonl")] == [home / "history"]


def test_a_folder_that_cannot_be_written_is_reported(home):
    home.write_text("a file where the folder should be")
    with pytest.raises(SpinnerError, match="Cannot add the spin"):
        spin(1)
