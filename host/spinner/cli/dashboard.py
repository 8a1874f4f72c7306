"""`spinner`: the dashboard, with the last game resumed."""

import argparse
import gc
import os
import sys
from importlib.metadata import version

from spinner.cli.hosting import add_host_flags, chosen_host
from spinner.cli.terminal import end_with_terminal, on_termination
from spinner.errors import SpinnerError
from spinner.hosting.events import Told
from spinner.hosting.host import MatchHost
from spinner.play.saved_match import SavedMatch
from spinner.play.saves import saved_paths


def configure(parser: argparse.ArgumentParser) -> None:
    add_host_flags(parser)
    parser.add_argument(
        "--version", action="version", version=f"console-spinner {version('console-spinner')}"
    )


def run(args: argparse.Namespace) -> int:
    require_terminal()
    host = chosen_host(args)
    if paths := saved_paths():
        try:
            host.open(SavedMatch.resume(paths[0]))
        except SpinnerError as error:
            host.journal.add(Told(str(error)))
    return show(host)


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise SpinnerError(
            "The dashboard needs a terminal. For scripts and screen readers use spinner play GAME --plain."
        )


def show(host: MatchHost) -> int:
    os.environ.setdefault("TEXTUAL_FPS", "200")  # At its usual 60, a result can wait 16 ms to be painted.
    gc.disable()  # Importing makes no garbage, and looking for some would take a tenth of the start.
    from spinner.ui.app import SpinnerApp  # Textual is slow to import, and plain play needs none of it.

    gc.freeze()
    gc.enable()
    app = SpinnerApp(host)
    end_with_terminal()
    # Leave by the usual way, which puts the terminal back as it was.
    with on_termination(lambda status: app.call_later(app.exit, return_code=status)):
        app.run()
    return app.return_code or 0
