import errno
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from spinner import storage
from spinner.errors import SpinnerError
from spinner.storage import previous_of, write_atomically

PAUSED_IN_MID_WRITE = """
import os, pathlib, sys
from spinner.storage import write_atomically
os.fsync = lambda _: print(flush=True) or sys.stdin.readline()
write_atomically(pathlib.Path(sys.argv[1]), b"theirs")
"""


@contextmanager
def another_copy_writing(path):
    command = [sys.executable, "-c", PAUSED_IN_MID_WRITE, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        yield writer


def kill_in_mid_write(*paths):
    for path in paths:
        with another_copy_writing(path) as writer:
            writer.kill()
    for scratch in paths[0].parent.glob(".*.tmp"):
        os.utime(scratch, (0, 0))  # Windows goes by their age.


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def held_for(tries, monkeypatch):
    """Every rename is refused that many times, as by Windows while a scanner reads the file."""
    replace, pauses, left = os.replace, [], {}

    def held(source, target):
        left[target] = left.get(target, tries) - 1
        if left[target] >= 0:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(storage.time, "sleep", pauses.append)
    return pauses


def test_a_save_waits_for_a_scanner_to_let_go(home, monkeypatch):
    path = home / "game.json"
    write_atomically(path, b"old")
    held_for(3, monkeypatch)
    write_atomically(path, b"new", previous=previous_of(path))
    assert (path.read_bytes(), previous_of(path).read_bytes()) == (b"new", b"old")


def test_a_file_that_stays_held_is_reported_within_a_second_and_kept(home, monkeypatch):
    path = home / "game.json"
    write_atomically(path, b"old")
    pauses = held_for(1000, monkeypatch)
    with pytest.raises(SpinnerError, match="close any program that has it open"):
        write_atomically(path, b"new", previous=previous_of(path))
    assert 0.5 < sum(pauses) < 1
    assert (names(home), path.read_bytes()) == (["game.json"], b"old")


def test_the_next_run_clears_what_kills_left_in_the_apps_folder(home):
    kill_in_mid_write(home / "other.json")
    assert len(names(home)) == 1
    write_atomically(home / "game.json", b"ours")
    assert names(home) == ["game.json"]


def test_in_the_users_folder_only_the_written_files_leftovers_go(tmp_path):
    folder = tmp_path / "documents"
    kill_in_mid_write(folder / "thesis.odt", folder / "odds.csv")
    thesis = names(folder)[1]
    write_atomically(folder / "odds.csv", b"ours")
    assert names(folder) == [thesis, "odds.csv"]


def test_a_running_copy_keeps_its_scratch_file_however_long_it_takes(home):
    with another_copy_writing(home / "game.json") as writer:
        os.utime(next(home.iterdir()), (0, 0))
        write_atomically(home / "game.json", b"ours")
    assert (writer.returncode, (home / "game.json").read_bytes()) == (0, b"theirs")


def test_only_a_files_first_save_looks_through_the_folder(home, monkeypatch):
    looks = []
    monkeypatch.setattr(os, "listdir", lambda folder: looks.append(folder) or [])
    for _ in range(3):
        write_atomically(home / "game.json", b"ours")
    assert looks == [home]
