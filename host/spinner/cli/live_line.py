"""One line of progress on standard error: redrawn on a terminal, and printed at each change elsewhere."""

import sys

from spinner.cli.output import line_width, warn


class LiveLine:
    def __init__(self) -> None:
        self.redraws = sys.stderr.isatty()
        self._text = ""

    def __enter__(self) -> "LiveLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self.redraws and self._text:
            warn("")

    def show(self, text: str) -> None:
        if text == self._text:
            return
        if self.redraws:
            print("\r" + text.ljust(len(self._text))[: line_width()], end="", file=sys.stderr, flush=True)
        else:
            warn(text)
        self._text = text
