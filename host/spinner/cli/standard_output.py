"""Standard output for the length of a command, so that its failure is told apart from any other file's."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO

from spinner.cli import stand_ins


class OutputError(Exception):
    """It is no SpinnerError or OSError, which a command might report and then go on."""

    def __init__(self, cause: OSError) -> None:
        remedy = "Free some space, or send it elsewhere." if cause.errno != errno.EBADF else "It is closed."
        super().__init__(f"Cannot write the output: {cause.strerror}. {remedy}")
        # As with `| head`. Windows calls a pipe with no reader an invalid argument.
        self.reader_left = cause.errno in (errno.EPIPE, errno.EINVAL)


class _Guarded:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            raise OutputError(error) from error

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise OutputError(error) from error


@contextmanager
def guarded_output() -> Iterator[None]:
    """Whatever writes to standard output in this block raises OutputError if that fails."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=stand_ins.HANDLER)
    if sys.stdout is None:
        raise OutputError(OSError(errno.EBADF, os.strerror(errno.EBADF)))
    guarded = _Guarded(sys.stdout)
    try:
        with redirect_stdout(guarded):
            try:
                yield
            finally:
                guarded.flush()
    except OutputError:
        abandon(sys.stdout)
        raise


def abandon(stream: TextIO) -> None:
    """Drop what a failed stream still holds, or Python would try it again at exit, and complain."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
