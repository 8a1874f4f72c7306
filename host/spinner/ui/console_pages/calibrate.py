"""The calibration page: the live pointer, the console's settings, and its sensor's error."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Input, Label, Static

from spinner.device.events import ConsoleEvent, Result, Turning
from spinner.device.fairness.plot import wave_plot
from spinner.device.maintenance import calibration
from spinner.device.maintenance.calibration import Setup
from spinner.device.maintenance.guided import GuidedConsole
from spinner.errors import SpinnerError
from spinner.hosting.host import MatchHost
from spinner.ui.console_pages.page import Drawing, Job, Page, button, styled, titled, waves
from spinner_firmware.detector import face_of


class CalibratePage(Page):
    LABEL = "Calibrate"
    INTRODUCTION = (
        "Calibration takes three hard spins, then two turns by hand to the edges of panel 1. "
        "Afterwards, the pointer here should match the real one."
    )

    def __init__(self, host: MatchHost) -> None:
        super().__init__(host)
        self._angle: int | None = None
        self._setup: Setup | None = None
        self._pointer = Drawing(self._draw_pointer, "pointer")
        self._curve = Drawing(self._draw_curve, "curve")
        self._settings = Static(id="settings")
        self._turns = Input(placeholder="3-5", max_length=20, compact=True, id="turns")

    def panes(self) -> ComposeResult:
        yield titled(self._pointer, "Pointer")
        with titled(Vertical(id="stored"), "Kept on the console"):
            yield self._settings
            with Horizontal(classes="row"):
                yield Label("New limit", classes="name")
                yield self._turns
                yield Label("Enter saves it. Lower is kinder to soft flicks.", classes="hint")
        yield titled(self._curve, "The sensor's error round one turn")

    def buttons(self) -> ComposeResult:
        yield button("Calibrate", "start", main=True).add_class("wired")

    def begin(self) -> None:
        self._turns.disabled = not self.connected
        self._show((None, None))
        if self.connected:
            self.fetch(_read, self._show)

    def console_event(self, event: ConsoleEvent) -> None:
        if isinstance(event, Turning | Result) and event.console == self.console_id:
            self._angle = event.angle
            self._pointer.refresh()

    @on(Button.Pressed, "#start")
    def _calibrate(self) -> None:
        self.perform(lambda guided, _: calibration.calibrate(guided), self._saved)

    @on(Input.Submitted)
    def _set_turns(self, event: Input.Submitted) -> None:
        try:
            tenths = calibration.parse_turns(event.value)
        except SpinnerError as error:
            self.say(str(error), fault=True)
        else:
            self.perform(lambda guided, _: calibration.set_turns(guided, tenths), self._saved)

    def _saved(self, setup: Setup) -> None:
        self.say("✓ Saved on the console.")
        self._turns.clear()
        self._show((setup, self._angle))
        self.fetch(_read, self._show)

    def _show(self, found: tuple[Setup | None, int | None]) -> None:
        self._setup, self._angle = found
        lines = self._setup.lines() if self._setup else []
        rows = (Content.assemble((f"{name:<15}", "bold"), value) for name, value in lines)
        self._settings.update(Content("\n").join(rows))
        self._pointer.refresh()
        self._curve.refresh()

    def _draw_pointer(self, width: int, height: int) -> list[Content]:
        each = max(3, width // 6)
        shown = 0 if self._angle is None else face_of(self._angle)
        panels = []
        for face in range(1, 7):
            style = "bold $background on $accent" if face == shown else "$foreground on $panel"
            panels += [Content(" "), styled(str(face).center(each - 1), style)]
        if self._angle is None:
            return [Content("").join(panels)]
        place, degrees = self._angle * 6 * each // 4096, f"{self._angle * 360 / 4096:.1f}°"
        needle = f"{degrees} ▲".rjust(place + 1) if place > width // 2 else " " * place + f"▲ {degrees}"
        return [Content("").join(panels), styled(needle, "$accent")]

    def _draw_curve(self, width: int, height: int) -> list[Content]:
        if not (self._setup and self._setup.correction_degrees):
            done = self._setup and self._setup.calibrated
            return [styled("None was found." if done else "Calibration measures it.", "$foreground-muted")]
        errors, reach = self._setup.errors_degrees, self._setup.correction_degrees
        labels = (f"+{reach:.2f}°", "0", f"-{reach:.2f}°")
        return waves(wave_plot([error / reach for error in errors], labels, width, max(1, (height - 1) // 2)))


def _read(guided: GuidedConsole, job: Job) -> tuple[Setup, int | None]:
    angle = guided.ask("status").get("angle", "")
    return calibration.read_setup(guided), int(angle) if angle.isdigit() else None
