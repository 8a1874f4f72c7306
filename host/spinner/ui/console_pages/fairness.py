"""The fairness page: the counts of `spinner fairness`, kept up to date, and its measurement from the coast."""

from collections.abc import Sequence
from datetime import datetime

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button

from spinner.device import history
from spinner.device.events import ConsoleEvent, Result
from spinner.device.fairness import findings
from spinner.device.fairness import report as reports
from spinner.device.fairness.export import export_csv
from spinner.device.fairness.measurement import LEAST_SPINS, SPINS, Measurement
from spinner.device.fairness.plot import LEGEND_HALVES, interval_plot
from spinner.device.fairness.report import Report, Share
from spinner.device.fairness.sources import Sitting
from spinner.device.maintenance.guided import GuidedConsole
from spinner.errors import SpinnerError
from spinner.hosting.commands import SealPanels
from spinner.hosting.host import MatchHost
from spinner.storage import home
from spinner.ui.console_pages.measured import MeasuredPanes
from spinner.ui.console_pages.page import Drawing, Job, Page, button, intervals, styled, titled

_SEALED = "The panels are sealed, so every throw is fair all the same. The table's menu unseals them."


class FairnessPage(Page):
    LABEL = "Fairness"

    def __init__(self, host: MatchHost) -> None:
        super().__init__(host)
        self._report = reports.analyse([])
        self._counted_words: list[str] = []
        self._loading = self._stale = False
        self._sitting: Sitting | None = None
        self._measurements: dict[str, Measurement] = {}
        self._measured = MeasuredPanes()

    def panes(self) -> ComposeResult:
        faces = titled(Drawing(lambda *size: _plot(self._report.faces, *size), "faces"), "Faces")
        angles = titled(Drawing(lambda *size: _plot(self._report.angles, *size), "angles"), "Rest angles")
        faces.border_subtitle, angles.border_subtitle = LEGEND_HALVES
        with Horizontal(id="counted", classes="plots"):
            with Vertical():
                yield faces
                yield titled(Drawing(self._draw_pairs, "pairs"), "What followed each face")
                yield titled(Drawing(self._draw_tests, "tests"), "Tests")
            yield angles
        yield self._measured

    def buttons(self) -> ComposeResult:
        yield button("Export CSV", "export")
        yield button(f"m Measure in {SPINS} spins", "measure").add_class("wired")
        yield button("v Other view", "view")
        yield button("s Seal the panels", "seal", main=True)

    def offers(self, name: str) -> bool:
        found = self._measurements.get(self.console_id)
        if name == "seal":
            return (
                self._report.verdict == "flagged" or bool(found and found.biased)
            ) and not self.host.sealed
        return name != "view" or found is not None

    def begin(self) -> None:
        self._loading, self._sitting, self._report = False, None, reports.analyse([])
        self.remove_class("-measured")
        self._load()

    def console_event(self, event: ConsoleEvent) -> None:
        if isinstance(event, Result) and event.console == self.console_id:
            self._load()

    def stopped(self) -> None:
        sitting, self._sitting, self._loading = self._sitting, None, False
        if sitting and sitting.counted >= LEAST_SPINS:
            self.fetch(lambda *_: sitting.measurement(), self._show_measurement)

    @on(Button.Pressed, "#measure")
    def _measure(self) -> None:
        self._sitting = sitting = Sitting()
        self.perform(lambda guided, _: sitting.run(guided), self._show_measurement)

    @on(Button.Pressed, "#view")
    def _change_view(self) -> None:
        self._measured.show(self._measurements[self.console_id])
        self.toggle_class("-measured")
        self._tell()

    @on(Button.Pressed, "#seal")
    def _seal(self) -> None:
        try:
            self.host.send(SealPanels())
        except SpinnerError as error:
            self.say(str(error), fault=True)
        else:
            self._tell()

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
        self._report, self._counted_words = found
        self._loading = False
        self.query("#counted Drawing").refresh()
        if not self._sitting:
            self._tell()
        if self._stale:
            self._load()

    def _show_measurement(self, found: Measurement) -> None:
        self._sitting, self._measurements[self.console_id] = None, found
        self._measured.show(found)
        self.add_class("-measured")
        self._tell()

    def _tell(self) -> None:
        words, biased = self._counted_words, self._report.verdict == "flagged"
        if self.has_class("-measured"):
            found = self._measurements[self.console_id]
            words, biased = findings.in_words(found), found.biased
        if biased:
            words = [*words, _SEALED if self.host.sealed else f"{reports.SEALED_OFFER}: press s."]
        self.say(" ".join(words), fault=biased)
        self.offer_buttons()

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
    return intervals(interval_plot(shares, width), height)


def _analyse(guided: GuidedConsole, job: Job) -> tuple[Report, list[str]]:
    kept = history.load(guided.console)
    report = reports.analyse(kept.spins[kept.start :])
    return report, reports.in_words(report, kept)


def _export(guided: GuidedConsole, job: Job) -> str:
    kept = history.load(guided.console)
    path = home() / "exports" / f"spins-{datetime.now():%Y-%m-%d-%H%M%S}.csv"
    export_csv(path, guided.console, spins := kept.spins[kept.start :])
    return f"✓ Saved {len(spins):,} spins to {path}"
