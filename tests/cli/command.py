import os
import subprocess
import sys


def spinner(*arguments, typed=""):
    """Run the real command. Whatever happens, it must show no traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "spinner", *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},  # On Windows a pipe has the system's code page.
        timeout=120,
    )
    assert "Traceback" not in done.stderr
    return done
