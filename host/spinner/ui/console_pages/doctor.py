"""The doctor's page: a live gauge for the magnet, and the checks."""

from contextlib import suppress

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from spinner.device.maintenance.doctor import MARKS, NAMES, Check, examine, summary
from spinner.device.maintenance.guided import GuidedConsole
from spinner.device.maintenance.magnet import Magnet, watch_magnet
from spinner.errors import SpinnerError
from spinner.hosting.host import MatchHost
from spinner.ui.console_pages.page import Drawing, Job, Page, button, styled, titled

_COLOURS = {"ok": "$success", "warning": "$warning", "failed": "$error", "skipped": "$foreground-muted"}
_PURPOSES = {
    "link": "which board it is, and how quickly it answers",
    "sensor": "whether every read succeeds",
    "magnet": "whether the gap is right",
    "noise": "how steady the angle is at rest",
    "rate": "whether it keeps up 500 readings a second",
    "coast": "how long a flick runs; you will be asked for one",
    "calibration": "whether the faces have been lined up",
}


class DoctorPage(Page):
    LABEL = "Doctor"
    INTRODUCTION = "The gauge is live: change the gap until the needle is near the middle."

    def __init__(self, host: MatchHost) -> None:
        super().__init__(host)
        self._magnet: Magnet | None = None
        self._gauge = Drawing(self._draw_gauge, "gauge")
        self._findings = {key: Static(id=f"check-{key}") for key in NAMES}
        self._marks = {key: Static(classes="name") for key in NAMES}

    def panes(self) -> ComposeResult:
        yield titled(self._gauge, "Magnet")
        with titled(VerticalScroll(id="checks"), "Checks"):
            for key in NAMES:
                yield Horizontal(self._marks[key], self._findings[key], classes="check")

    def buttons(self) -> ComposeResult:
        yield button("Run the checks", "examine", main=True).add_class("wired")

    def begin(self) -> None:
        self._clear()
        self._show_magnet(None)
        if self.connected:
            self.fetch(self._follow_magnet, self._show_magnet)

    @on(Button.Pressed, "#examine")
    def _examine(self) -> None:
        def work(guided: GuidedConsole, job: Job) -> str:
            checks = []
            for check in examine(guided):
                checks.append(check)
                job.post(self._show_check, check)
            return summary(checks)

        self._clear()
        self.perform(work, self.say)

    def _follow_magnet(self, guided: GuidedConsole, job: Job) -> None:
        while True:
            with suppress(SpinnerError):  # The top bar tells of a lost link.
                for magnet in watch_magnet(guided):
                    job.post(self._show_magnet, magnet)
            job.post(self._show_magnet, None)
            guided.pause(0.5)

    def _clear(self) -> None:
        for key, name in NAMES.items():
            self._marks[key].update(Content.assemble(("· ", "$foreground-muted"), name))
            self._findings[key].update(styled(_PURPOSES[key], "$foreground-muted"))

    def _show_check(self, check: Check) -> None:
        colour = _COLOURS[check.state]
        self._marks[check.key].update(styled(f"{MARKS[check.state]} {NAMES[check.key]}", f"bold {colour}"))
        remedy = [styled(check.remedy, colour)] if check.remedy else []
        self._findings[check.key].update(Content("\n").join([styled(check.found, "$foreground"), *remedy]))

    def _show_magnet(self, magnet: Magnet | None) -> None:
        if magnet != self._magnet:
            self._magnet = magnet
            self._gauge.refresh()

    def _draw_gauge(self, width: int, height: int) -> list[Content]:
        magnet = self._magnet or Magnet("unknown")
        state = "skipped" if self._magnet is None else magnet.verdict
        colour = _COLOURS[state]
        scale = styled(magnet.gauge(max(9, width - 12)), "$foreground-muted")
        scale = scale.highlight_regex("━+", style="$success").highlight_regex("█", style="$foreground")
        words = styled(f"{MARKS[state]} {magnet.words}", f"bold {colour}")
        advice = styled(magnet.advice if self._magnet else "", colour)
        return [Content.assemble("weak ", scale, " strong"), words, advice]
