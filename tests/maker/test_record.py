import signal
import subprocess
import sys
from itertools import pairwise
from statistics import median

from tests.maker.support import refusal, run_json, until
from tests.rig.console import Board


def test_a_recording_replays_to_the_same_spins(tmp_path, capsys):
    file = str(tmp_path / "a trace.csv")
    live = run_json(capsys, "record", file, "--virtual", "--spins", "1")
    assert [spin["event"] for spin in live] == ["result"]
    assert run_json(capsys, "trace", file) == live


def test_ctrl_c_leaves_a_whole_file_of_the_real_firmwares_readings(tmp_path, capsys):
    file = tmp_path / "trace.csv"
    with Board(tmp_path, speed=4) as board:
        command = [sys.executable, "-m", "spinner", "record", file, "--port", board.port]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as recorder:
            until(lambda: file.exists() and file.stat().st_size > 1000)
            face = board.flick()
            assert recorder.stdout.readline().split()[2] == str(face).encode()
            recorder.send_signal(signal.SIGINT)
            assert recorder.wait(20) == 0
    header, *rows = (line.split(",") for line in file.read_text().splitlines())
    assert header == ["t_us", "angle"]
    steps = [int(later) - int(earlier) for (earlier, _), (later, _) in pairwise(rows)]
    assert (rows[0][0], median(steps)) == ("0", 2000)
    assert max(steps) < 32_000  # A batch that was lost.
    assert any(angle == "" for _, angle in rows)
    assert [spin["face"] for spin in run_json(capsys, "trace", str(file))] == [face]


def test_an_existing_file_is_replaced_only_when_forced_and_connected(tmp_path, capsys):
    (file := tmp_path / "trace.csv").write_text("precious")
    assert "--force" in refusal(capsys, "record", str(file), "--virtual")
    assert "No console answers" in refusal(capsys, "record", str(file), "--force")
    assert file.read_text() == "precious"
    run_json(capsys, "record", str(file), "--virtual", "--force", "--seconds", "1")
    assert len(file.read_text().splitlines()) == 1 + 500


def test_a_file_that_cannot_be_written_is_reported(tmp_path, capsys):
    assert "Cannot write" in refusal(capsys, "record", str(tmp_path / "no" / "folder.csv"), "--virtual")
