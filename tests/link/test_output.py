"""Commands whose output goes somewhere awkward."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from spinner.cli import stand_ins
from tests.link.test_commands import run, serving

needs_full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
COMMANDS = [
    ["--help"],
    ["odds", "3d6"],
    ["games", "--json"],
    ["record", os.devnull, "--virtual", "--spins", "1"],
    ["play", "dice", "--plain", "--no-scan"],
]


def spinner(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"):
    return subprocess.run(
        [sys.executable, "-m", "spinner", *words],
        input="",
        stdout=stdout,
        stderr=stderr,
        encoding=encoding,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        timeout=120,
    )


@needs_full_disk
@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_a_full_disk_is_a_plain_error(words):
    with open("/dev/full", "wb") as full:
        done = spinner(*words, stdout=full)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Cannot write the output: No space left")
    assert "Traceback" not in done.stderr


@needs_full_disk
def test_a_spin_that_watch_could_not_print_stays_on_the_console(capsys):
    with serving("--spins", "1", "--interval", "0") as (url, _), open("/dev/full", "wb") as full:
        done = spinner("watch", "--port", url, stdout=full)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False)
        assert run(capsys, "watch", "--port", url, "--count", 1)[0]["id"].endswith("-1")


@needs_full_disk
def test_a_full_disk_under_the_progress_does_not_stop_the_work():
    with open("/dev/full", "wb") as full:
        done = spinner("doctor", "--virtual", "--no-spin", stderr=full)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Nothing wrong so far.")


@pytest.mark.parametrize("words", COMMANDS[:2], ids=lambda words: words[0])
def test_a_reader_that_has_left_ends_the_command_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        done = spinner(*words, stdout=pipe)
    assert done.returncode == 0
    assert "pipe" not in done.stderr.lower()


def test_doctors_marks_survive_a_windows_pipe():
    passed = spinner("doctor", "--virtual", "--no-spin", encoding="cp1252").stdout
    assert passed.startswith("+ Link")
    assert "✓✗ é 李".encode("cp1252", "spinner-stand-ins") == b"+x \xe9 \\u674e"


@pytest.mark.parametrize("words", [["odds", "10d10"], ["roll", "2d6"], ["doctor", "--virtual", "--no-spin"]])
def test_every_sign_of_a_drawing_has_its_stand_in(words):
    shown = spinner(*words, encoding="ascii").stdout
    assert shown
    assert not {"?", "\\"} & set(shown)


@pytest.mark.parametrize("package", ["cli", "games", "device/fairness", "play/luck_text.py", "plots.py"])
def test_every_line_block_and_star_in_the_source_has_its_stand_in(package):
    """A check box is only ever read, from a card."""
    place = Path(stand_ins.__file__).parents[1] / package
    source = "".join(file.read_text("utf-8") for file in [place] * place.is_file() or place.rglob("*.py"))
    drawn = {sign for sign in source if "\u2500" <= sign < "\u2900"} - set("☐❑")
    assert not [sign for sign in drawn if b"\\" in sign.encode("ascii", stand_ins.HANDLER)]
