"""The fairness page: the same report as `spinner fairness`, kept up to date as the console is spun."""

from collections.abc import Sequence
from datetime import datetime

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button

from spinner.device import history
from spinner.device.events import ConsoleEvent, Result
from spinner.device.fairness import report as reports
from spinner.device.fairness.export import export_csv
from spinner.device.fairness.plot import LEGEND, interval_plot
from spinner.device.fairness.report import Report, Share
from spinner.device.hub import Hub
from spinner.device.maintenance.guided import GuidedConsole
from spinner.storage import home
from spinner.ui.console_pages.page import Drawing, Job, Page, button, styled, titled


class FairnessPage(Page):
    LABEL = "Fairness"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._report = reports.analyse([])
        self._loading = self._stale = False

    def panes(self) -> ComposeResult:
        with Horizontal(id="plots"):
            with Vertical():
                yield titled(Drawing(lambda *size: _plot(self._report.faces, *size), "faces"), "Faces")
                yield titled(Drawing(self._draw_pairs, "pairs"), "What followed each face")
                yield titled(Drawing(self._draw_tests, "tests"), "Tests")
            yield titled(Drawing(lambda *size: _plot(self._report.angles, *size), "angles"), "Rest angles")

    def buttons(self) -> ComposeResult:
        yield button("Export CSV", "export")
        yield Drawing(lambda *_: [styled(LEGEND, "$foreground-muted")], "legend")

    def begin(self) -> None:
        self._loading = False
        self._load()

    def console_event(self, event: ConsoleEvent) -> None:
        if isinstance(event, Result) and event.console == self.console_id:
            self._load()

    def stopped(self) -> None:
        self._loading = False

    @on(Button.Pressed, "#export")
    def _export(self) -> None:
        self.fetch(_export, self.say)

    def _load(self) -> None:
        """One load at a time, since a long history takes seconds."""
        self._stale = self._loading
        if not self._loading:
            self._loading = True
            self.fetch(_analyse, self._show)

    def _show(self, found: tuple[Report, list[str]]) -> None:
        self._report, words = found
        self._loading = False
        self.say(" ".join(words), fault=self._report.verdict == "flagged")
        self.query(Drawing).refresh()
        if self._stale:
            self._load()

    def _draw_tests(self, width: int, height: int) -> list[Content]:
        lines = [styled(f"{'Spins':<14}{self._report.spins:,}", "bold")]
        for test in self._report.tests:
            colour = "$foreground-muted" if test.p is None else "$error" if test.flagged else "$success"
            lines.append(Content.assemble(f"{test.name:<14}", (test.outcome, colour)))
        return lines

    def _draw_pairs(self, width: int, height: int) -> list[Content]:
        each = (width - 7) // 6
        head = styled(" " * 7 + "".join(f"{face:>{each}}" for face in range(1, 7)), "$foreground-muted")
        rows = (
            Content.assemble((f"after {face}", "$foreground-muted"), "".join(f"{n:>{each},}" for n in counts))
            for face, counts in enumerate(self._report.pairs, 1)
        )
        return [head, *rows]


def _plot(shares: Sequence[Share], width: int, height: int) -> list[Content]:
    if not any(share.count for share in shares):
        return [styled("No spins yet.", "$foreground-muted")]
    lines = []
    for row in interval_plot(shares, width):
        line = Content(row).highlight_regex("[├─┼┤]+", style="$error" if "!" in row else "$primary")
        lines += [line.highlight_regex("●", style="$accent").highlight_regex("│", style="$foreground-muted")]
        lines += [Content("")] * (height >= 2 * len(shares) - 1)
    return lines


def _analyse(guided: GuidedConsole, job: Job) -> tuple[Report, list[str]]:
    kept = history.load(guided.console)
    report = reports.analyse(kept.spins[kept.start :])
    return report, reports.in_words(report, kept)


def _export(guided: GuidedConsole, job: Job) -> str:
    kept = history.load(guided.console)
    path = home() / "exports" / f"spins-{datetime.now():%Y-%m-%d-%H%M%S}.csv"
    export_csv(path, guided.console, spins := kept.spins[kept.start :])
    return f"✓ Saved {len(spins):,} spins to {path}"
