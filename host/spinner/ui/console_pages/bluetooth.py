"""The Bluetooth page: pair the console that is plugged in, see those chosen, forget one."""

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from spinner.device.ble import paired
from spinner.device.ble.paired import Paired
from spinner.device.maintenance import pairing
from spinner.device.maintenance.guided import GuidedConsole
from spinner.hosting.host import MatchHost
from spinner.ui.console_pages.page import Job, Page, button, styled, titled

_ABOUT = """\
[b]Pairing[/b] gives the console a secret key over its cable. From then on the app joins it by itself, \
and joins no other. It needs a Pico W, a Pico 2 W or an ESP32.

[$success]✓ A stranger in range cannot[/] change its settings, forge a result or make it drop one.
[$warning]! A stranger can[/] overhear results, or jam the radio."""


class BluetoothPage(Page):
    LABEL = "Bluetooth"
    INTRODUCTION = "A console must be on its USB cable to be paired."

    def __init__(self, host: MatchHost) -> None:
        super().__init__(host)
        self._paired: dict[str, Paired] = {}
        self._links: dict[str, list[str]] = {}
        self._list = OptionList(id="paired")

    def panes(self) -> ComposeResult:
        yield titled(self._list, "Paired consoles")
        yield titled(VerticalScroll(Static(_ABOUT), id="about", can_focus=False), "How it works")

    def buttons(self) -> ComposeResult:
        yield button("Pair this console", "pair", main=True).add_class("wired")
        yield button("Forget the one marked", "forget")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._follow_links)  # A second link to one console raises no event.

    def begin(self) -> None:
        self.fetch(lambda *_: paired.load(), self._show)

    @on(Button.Pressed, "#pair")
    def _pair(self) -> None:
        def work(guided: GuidedConsole, job: Job) -> str:
            pairing.pair(guided)
            job.post(self._show, paired.load())
            heard, words = pairing.check_radio(guided)
            return f"{'✓' if heard else '!'} {words}"

        self.perform(work, self.say)

    @on(Button.Pressed, "#forget")
    def _forget(self) -> None:
        def work(guided: GuidedConsole, job: Job) -> str:
            job.confirm(f"Forget {console}? Pairing it again takes a cable.", "Forget it")
            try:
                return pairing.forget(self.hub, console)
            finally:
                job.post(self._show, paired.load())

        marked = self._list.highlighted_option
        if console := (marked.id if marked else None) or "":
            self.perform(work, self.say)
        else:
            self.say("No console is paired, so there is none to forget.")

    def _follow_links(self) -> None:
        if self._links != self.hub.links():
            self._show(self._paired)

    def _show(self, consoles: dict[str, Paired]) -> None:
        self._paired, self._links = consoles, self.hub.links()
        marked = self._list.highlighted or 0
        nothing = Option(styled("None yet.", "$foreground-muted"), disabled=True)
        self._list.set_options([self._option(each) for each in consoles.values()] or [nothing])
        self._list.highlighted = min(marked, len(consoles) - 1) if consoles else None

    def _option(self, each: Paired) -> Option:
        ways = self._links.get(each.console, [])
        state = ("● on Bluetooth", "$success") if "ble" in ways else ("○ not heard", "$foreground-muted")
        facts = styled(f"{each.console:<18}{each.board:<10}since {each.since}  ", "")
        return Option(Content.assemble(facts, state), each.console)
