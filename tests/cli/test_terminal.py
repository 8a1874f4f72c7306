"""The real command in a real terminal, which is then closed, signalled or typed at in a hurry."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from spinner.cli import terminal
from spinner.cli.plain_play import PlainPlay
from spinner.device.events import Turning
from spinner.hosting.consoles import Sources
from spinner.hosting.host import MatchHost
from spinner.play import saves
from tests.cli.command import spinner
from tests.play.duel import Duel, choose
from tests.ui.screen import game_of

PLAIN = ("play", "micro-universe", "--plain", "--no-scan", "--players", "Ann,Bob")
WIPE = b"\x1b[2J\x1b[3J"


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.drawn = descriptor, process, b""

    def wait_for(self, words):
        """Returns what was drawn up to there."""
        while words not in self.drawn:
            assert select.select([self.descriptor], [], [], 60)[0], self.drawn
            self.drawn += os.read(self.descriptor, 1 << 16)
        before, _, self.drawn = self.drawn.partition(words)
        return before

    def type(self, keys):
        os.write(self.descriptor, keys)


@contextmanager
def in_terminal(*arguments, prefix=()):
    ours, theirs = pytest.importorskip("pty", reason="Windows has no pseudo-terminals.").openpty()
    command = [*prefix, sys.executable, "-m", "spinner", *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            with suppress(OSError):
                os.close(ours)


def test_sigterm_puts_the_terminal_back():
    with in_terminal("play", "micro-universe", "--no-scan") as screen:
        screen.wait_for(b"Pass to")
        screen.process.terminate()
        assert b"\x1b[?1003l" in screen.wait_for(b"\x1b[?1049l")  # The mouse is off, then the screen is left.
        assert screen.process.wait(60) == 128 + signal.SIGTERM


@pytest.mark.parametrize("plain", [(), ("--plain",)])
def test_a_closed_terminal_ends_the_app_even_with_sighup_ignored(plain):
    ignoring = ("sh", "-c", 'trap "" HUP; exec "$@"', "sh")
    with in_terminal("play", "micro-universe", "--no-scan", *plain, prefix=ignoring) as screen:
        screen.wait_for(b"Pass to")
        os.close(screen.descriptor)
        screen.descriptor = -1
        screen.process.wait(60)
    assert [summary.name for summary in saves.summaries()] == ["Micro-Universe"]


def test_plain_play_takes_no_second_enter_for_the_next_player_and_wipes_the_secret():
    with in_terminal(*PLAIN) as screen:
        screen.wait_for(b"only Ann can see")
        screen.type(b"\n")
        screen.wait_for(b"Ann: Choose a figure")
        time.sleep(1)
        screen.type(b"\n\n")
        assert WIPE in screen.wait_for(b"Bob: Choose a figure")
        assert b" sends " not in screen.wait_for(b"was not taken")


def test_sigterm_wipes_a_secret_in_plain_play():
    with in_terminal(*PLAIN) as screen:
        screen.type(b"\n")
        screen.wait_for(b"Ann: Choose a figure")
        screen.process.terminate()
        screen.wait_for(WIPE)
        assert screen.process.wait(60) == 128 + signal.SIGTERM


def test_windows_is_wiped_by_its_own_command(monkeypatch, capsys):
    ran = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(os, "system", ran.append)
    terminal.wipe()
    assert (ran, capsys.readouterr().out) == (["cls"], "")


def test_a_script_saved_on_windows_plays_like_any_other():
    script = "\ufefftable\r\nRename this game\r\nSoirée\r\n" + "x" * 50_000 + "\r\ntable\r\nback"
    done = spinner(*PLAIN, typed=script.replace(os.linesep, "\n"))  # Which the pipe turns back.
    assert "Saved as Soirée." in done.stdout
    assert done.stdout.count("The table is always right.") == 2


def test_plain_play_asks_twice_before_it_loses_a_game(home):
    home.write_text("in the way")
    done = spinner(*PLAIN, typed="quit\n\n1\nquit\nrules\nquit\nhelp\n")
    assert done.stderr.count("The latest moves are not saved") == 2
    assert "C. David Dent" in done.stdout and "Commands:" not in done.stdout
    assert done.returncode == 1


def test_in_plain_play_undo_needs_consent_while_the_rotor_turns(monkeypatch, capsys):
    saved = game_of(Duel())
    choose(saved.match, "sword", "axe", "6")
    host = MatchHost(Sources())
    host.open(saved)
    play = PlainPlay(host)
    monkeypatch.setattr(terminal, "typed_lines", lambda: iter(["undo"]))
    play.host.post(Turning("c1", 100))
    play.run()
    assert "Go back past something revealed?" in capsys.readouterr().out
    assert saved.match.throws


def test_plain_play_says_each_line_once_through_undo_and_redo():
    done = spinner(*PLAIN, typed="\n1\n1\nundo\n1\n1\nredo\n")
    said = [
        line for line in done.stdout.splitlines() if line.startswith(("Ann sends", "Undone", "The table ag"))
    ]
    assert [line.split()[0] for line in said] == ["Ann", "Undone.", "The", "Ann"]
