import json
import math
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from spinner.cli.main import main
from spinner.device import history
from spinner.device.simulator import Motion, Rotor, Sensor


@contextmanager
def serving(*options):
    """Gives the server's URL and its standard output."""
    command = [sys.executable, "-m", "spinner", "virtual", "--listen", "127.0.0.1:0", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().split()[-1], server.stdout
        finally:
            server.kill()


def run(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def as_made(spins):
    """Without what depends on when a spin was heard."""
    return [{key: spin[key] for key in spin.keys() - {"time", "old"}} for spin in spins]


def test_watch_prints_what_virtual_makes_and_keeps_it(capsys):
    with serving("--spins", "12", "--interval", "0.02", "--seed", "3") as (url, made):
        watched = run(capsys, "watch", "--port", url, "--count", 12)
        assert as_made(watched) == as_made(json.loads(made.readline()) for _ in range(12))
    assert len({spin["id"] for spin in watched}) == 12
    assert {spin["event"] for spin in watched} == {"result"}
    assert history.recent(watched[0]["console"], 20) == [spin["face"] for spin in watched]


def test_results_wait_for_a_watcher_and_a_second_one_gets_the_rest(capsys):
    with serving("--spins", "70", "--interval", "0") as (url, made):
        socket.create_connection(("127.0.0.1", int(url.rsplit(":", 1)[1]))).close()
        spins = [json.loads(made.readline()) for _ in range(70)]
        assert as_made(run(capsys, "watch", "--port", url, "--count", 5)) == as_made(spins[:5])
        assert as_made(run(capsys, "watch", "--port", url, "--count", 65)) == as_made(spins[5:])


def test_a_backlog_is_marked_as_old_and_dated_when_it_was_spun(capsys):
    with serving("--spins", "3", "--interval", "0") as (url, made):
        before = datetime.now(UTC) - timedelta(milliseconds=5)
        socket.create_connection(("127.0.0.1", int(url.rsplit(":", 1)[1]))).close()
        for _ in range(3):
            made.readline()
        after = datetime.now(UTC)
        time.sleep(1)
        assert main(["watch", "--port", url, "--count", "1"]) == 0
        assert "(old: " in capsys.readouterr().out
        (spin,) = run(capsys, "watch", "--port", url, "--count", 1)
    assert spin["old"] is True
    assert before <= datetime.fromisoformat(spin["time"]) < after + timedelta(seconds=1)


def test_an_address_in_use_is_a_plain_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["virtual", "--listen", f"127.0.0.1:{taken.getsockname()[1]}"]) == 1
    assert "Choose another address" in capsys.readouterr().err


@pytest.mark.parametrize("port", ["sockt://127.0.0.1:1", "socket://127.0.0.1", "socket://127.0.0.1:x", ""])
def test_a_port_that_can_never_open_is_refused_at_once(capsys, port):
    assert main(["watch", "--port", port]) == 1
    assert "is not a port" in capsys.readouterr().err


@pytest.mark.parametrize("options", [["--listen", "7777"], ["--listen", "127.0.0.1:0", "--interval", "nan"]])
def test_virtual_refuses_bad_options(capsys, options):
    with pytest.raises(SystemExit):
        main(["virtual", *options])
    assert "is not" in capsys.readouterr().err


MOTION = Motion(Rotor(), math.radians(30)).wait(0.2).flick(8.5)
REST_US = MOTION.rest_seconds * 1e6
MOTION.wait(0.3).flick(2).wait(0.3)
ROWS = [
    (t_us, "" if raw < 0 else raw) for t_us, raw in Sensor(failures=0.01).readings(MOTION.angles, Random(1))
]


def text(header="t_us,angle", row="{},{}", shift=lambda t_us: t_us):
    return "\n".join([header, *(row.format(shift(t_us), raw) for t_us, raw in ROWS)]) + "\n"


@pytest.mark.parametrize(
    "content",
    [
        text().encode(),
        text("T_US ; Angle", "{} ; {}").replace("\n", "\r\n").encode("utf-8-sig"),
        text("Friday's console\n\nt_us\tangle", "{}\t{}\n").encode("utf-16"),
        text('"note","angle","t_us"', '"x","{1}","{0:,}"').encode(),
        text(row="{}.0,{}").encode(),
        text(row="{:.18e},{}").encode(),
        text("").encode(),
    ],
    ids=["plain", "semicolons", "title and tabs", "other columns", "floats", "exponents", "no header"],
)
def test_trace_reads_a_file_as_people_save_it(capsys, tmp_path, content):
    (tmp_path / "trace.csv").write_bytes(content)
    result, void = run(capsys, "trace", tmp_path / "trace.csv")
    assert (result["event"], result["face"], void["event"], void["reason"]) == ("result", 4, "void", "weak")
    assert 0 < result["t_us"] - REST_US < 60_000


@pytest.mark.parametrize("shift", [lambda t: (t - 10**6) % 2**30, lambda t: t + 1_700_000_000 * 10**6])
def test_trace_takes_times_that_wrap_or_start_anywhere(capsys, tmp_path, shift):
    (tmp_path / "trace.csv").write_text(text(shift=shift))
    result, _ = run(capsys, "trace", tmp_path / "trace.csv")
    assert result["face"] == 4
    assert 0 < result["t_us"] - shift(round(REST_US)) < 60_000


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no columns"),
        ("t_us,angle\n", "no readings"),
        ("t_us,angle\n0,1\n2000,4096\n", "line 3: the angle '4096'"),
        ("t_us,angle\n0,1\n2000,12.5\n", "line 3: the angle '12.5'"),
        ("t_us,angle\n1.23E+06,1\n", "line 2: the time '1.23E+06' may have been rounded"),
        ("t_us,angle\n4000,1\n2000,1\n", "line 3: the time 2000 is before"),
        ('t_us,angle\n0,"' + "1" * 200_000, "not CSV"),
    ],
    ids=range(7),
)
def test_trace_names_the_line_that_is_wrong(capsys, tmp_path, content, words):
    (tmp_path / "trace.csv").write_text(content)
    assert main(["trace", str(tmp_path / "trace.csv")]) == 1
    assert words in capsys.readouterr().err
