"""The console screen: one page at a time, for one console at a time."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, ContentSwitcher, Select, Static, Tab, Tabs

from spinner.device import history
from spinner.device.events import ConsoleEvent, LinkState
from spinner.hosting.host import MatchHost
from spinner.ui.closing import ClosesOnce
from spinner.ui.console_pages.bluetooth import BluetoothPage
from spinner.ui.console_pages.calibrate import CalibratePage
from spinner.ui.console_pages.doctor import DoctorPage
from spinner.ui.console_pages.fairness import FairnessPage
from spinner.ui.console_pages.page import Page, button, styled
from spinner.ui.forms import plain

_PAGES = (DoctorPage, CalibratePage, FairnessPage, BluetoothPage)
_KEYS = (("1-4", "page"), ("Tab", "move"), ("Enter", "press"), ("Space", "flick"), ("Esc", "back"))
_STATES = {"ready": ("●", "$success"), "fault": ("✗", "$error"), "lost": ("○", "$error")}


class ConsoleScreen(ClosesOnce[None]):
    CSS_PATH = "console_pages.tcss"
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", id="back"),
        Binding("space", "flick", "Flick the virtual console", id="flick"),
        Binding("left", "turn_page(-1)", "Previous page", id="previous-page"),
        Binding("right", "turn_page(1)", "Next page", id="next-page"),
        Binding("m", "press('measure')", "Measure the console's bias", id="measure"),
        Binding("v", "press('view')", "Show counted or measured shares", id="view"),
        Binding("s", "press('seal')", "Seal the panels", id="seal"),
        *(Binding(str(n + 1), f"show_page({n})", page.LABEL) for n, page in enumerate(_PAGES)),
    ]

    def __init__(self, host: MatchHost) -> None:
        super().__init__()
        self._hub = host.consoles.hub
        self._consoles = host.consoles.links
        self._pages: list[Page] = [page(host) for page in _PAGES]
        self._page = self._pages[0]
        self._spun = history.consoles()
        self._listed: list[str] = []
        self._chosen = ""
        self._chosen_by_user = False
        self._picker = Select[str]([], prompt="no console", compact=True, id="console")
        self._tabs = Tabs(*(Tab(f"{n} {page.LABEL}", id=f"tab-{n}") for n, page in enumerate(_PAGES, 1)))
        self._tabs.can_focus = False

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static("Console", id="title")
            yield self._picker
            yield Static(id="link")
            yield button("Try a virtual one", "virtual")
        yield self._tabs
        yield ContentSwitcher(*self._pages, initial=self._page.id)
        yield Static(id="keys")

    def on_mount(self) -> None:
        if self._picker.children:  # It has none if the screen was closed before it was built.
            self._show_consoles(force=True)

    def console_event(self, event: ConsoleEvent) -> None:
        if not self.is_mounted:
            return
        if isinstance(event, LinkState):
            self._show_consoles()
        self._page.console_event(event)

    def action_show_page(self, number: int) -> None:
        self._tabs.active = f"tab-{number + 1}"

    def action_turn_page(self, step: int) -> None:
        self.action_show_page((self._pages.index(self._page) + step) % len(self._pages))

    def action_press(self, name: str) -> None:
        for each in self._page.query(f"#{name}").results(Button):
            each.press()

    def action_flick(self) -> None:
        self._hub.flick()

    @on(Tabs.TabActivated)
    def _turn_page(self, event: Tabs.TabActivated) -> None:
        page = self._pages[int(str(event.tab.id).removeprefix("tab-")) - 1]
        if page is not self._page:
            self._page.leave()
            self._page = page
            self.query_one(ContentSwitcher).current = page.id
            self._show_consoles(force=True)

    @on(Select.Changed)
    def _choose(self, event: Select.Changed) -> None:
        if isinstance(event.value, str) and event.value != self._chosen:
            self._chosen, self._chosen_by_user = event.value, True
            self._show_consoles(force=True)

    @on(Button.Pressed, "#virtual")
    def _add_virtual(self) -> None:
        if self._hub.virtual is None:
            self._hub.add_virtual()

    def _show_consoles(self, *, force: bool = False) -> None:
        """Until the user picks one, a real console is preferred to a virtual one, and that to an absent one."""
        live = [link for link in self._consoles.values() if link.state != "lost"]
        live.sort(key=lambda link: (link.via == "virtual", link.console != self._chosen))
        listed = list(dict.fromkeys([*(link.console for link in live), *self._consoles, *self._spun]))
        before = self._consoles.get(self._chosen)
        if not self._chosen_by_user and (before is None or before.via == "virtual"):
            self._chosen = listed[0] if listed else ""
        self._list(listed)
        link = self._consoles.get(self._chosen)
        connected = link is not None and link.state != "lost"
        self.query_one("#link", Static).update(_link_words(link))
        self.query_one("#virtual").display = not live
        self._show_keys()
        if force or (self._chosen, connected) != (self._page.console_id, self._page.connected):
            self._page.enter(self._chosen, connected)
            if not live and self.focused is None:
                self.set_focus(self.query_one("#virtual"))

    def _list(self, consoles: list[str]) -> None:
        with self._picker.prevent(Select.Changed):
            if consoles != self._listed:
                self._listed = consoles
                self._picker.set_options((plain(console), console) for console in consoles)
            self._picker.value = self._chosen or Select.NULL
        self._picker.disabled = len(consoles) < 2

    def _show_keys(self) -> None:
        keys = [(key, does) for key, does in _KEYS if key != "Space" or self._hub.virtual]
        parts = (Content.assemble((key, "bold $accent"), f" {does}") for key, does in keys)
        self.query_one("#keys", Static).update(Content("  ").join(parts))


def _link_words(link: LinkState | None) -> Content:
    if link is None:
        return styled("○ not connected", "$foreground-muted")
    mark, colour = _STATES[link.state]
    return styled(f"{mark} {link.detail or link.via}", colour)
