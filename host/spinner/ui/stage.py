"""The panes in their places, showing a match or the lobby."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from spinner.engine import Cards, Grid, Meter, Option, View
from spinner.hosting.commands import ANYONE
from spinner.hosting.events import Announced, Event, Hinted, Moved, Opened, Spun, Thrown, Voided
from spinner.hosting.prompts import Prompt, Status
from spinner.hosting.shared_screen import SharedScreen, title_of, who_is_asked
from spinner.ui.layout import LEAST, arrange, has_room_for_both, is_too_small
from spinner.ui.lobby import Lobby
from spinner.ui.option_keys import OptionKeys
from spinner.ui.palette import DIM
from spinner.ui.panes.ask import Asked, AskPane
from spinner.ui.panes.bars import Heading, Key, KeyBar, TopBar
from spinner.ui.panes.blocks import Marks
from spinner.ui.panes.board import BoardPane
from spinner.ui.panes.console import ConsolePane
from spinner.ui.panes.log import LogPane
from spinner.ui.panes.luck import LuckPane
from spinner.ui.panes.mat import MatPane
from spinner.ui.panes.mat_art import is_seen_whole
from spinner.ui.picker import Picker
from spinner.ui.typist import Typist
from spinner.ui.welcome import WELCOME

AFTER_THE_END = (Option("rematch", "Rematch"), Option("games", "Another game"))
_HELP: Key = ("?", "help", "help")


class Stage(Widget):
    """`shortcuts` are the keys of the options beside a throw. With `listing`, those are in front of it."""

    DEFAULT_CSS = "Stage { width: 100%; height: 100%; background: $background; overflow: hidden; }"

    def __init__(self, shared: SharedScreen) -> None:
        super().__init__()
        self._shared, self.typist = shared, Typist(shared)
        self.top_bar, self.key_bar, self.spinner = TopBar(), KeyBar(), ConsolePane()
        self.board, self.mat, self.ask, self.log_pane = BoardPane(), MatPane(), AskPane(), LogPane()
        self.luck = LuckPane()
        self._panes: dict[str, Widget] = {
            "top": self.top_bar,
            "board": self.board,
            "mat": self.mat,
            "console": self.spinner,
            "ask": self.ask,
            "field": self.typist.field,
            "log": self.log_pane,
            "luck": self.luck,
            "keys": self.key_bar,
        }
        self.picker, self.shortcuts = Picker(), OptionKeys(None)
        self._shortcuts_of: Prompt | None = None
        self.flipped = self.listing = self.from_afar = False
        self.banner = ""
        self._view, self._asked = View(""), Asked("", None, "")
        self._lobby: Lobby | None = None
        self._placed: dict[str, Region] = {}
        self._title = Heading("")

    def compose(self) -> ComposeResult:
        yield from self._panes.values()

    def on_resize(self) -> None:
        self.show_picker()

    def show_lobby(self, lobby: Lobby, *, can_return: bool) -> None:
        self._lobby, self._view = lobby, View("")
        if lobby.prompt != self.picker.prompt:
            self.picker, self.flipped = Picker(lobby.prompt), False
        self._asked, self._title = Asked("Games", None, lobby.prompt.text), Heading("Console Spinner")
        self.log_pane.show(WELCOME, "How it works")
        self.spinner.show_waiting(None, "")
        self.typist.follow(None)
        self.banner = ""
        keys: list[Key] = [("↑↓ Enter", "choose", "confirm"), ("Space", "flick", "flick")]
        keys += [("Del", "delete", "delete")] * lobby.lists_saves
        keys += [("Esc", "back", "back")] * (can_return or lobby.lists_saves)
        self.key_bar.show([*keys, ("c", "console", "console_pages"), ("q", "quit", "leave"), _HELP])
        self.show_picker()

    def show_match(self, status: Status) -> None:
        screen = self._shared
        self._lobby, self._view = None, screen.view()
        prompt, self._asked = _asked_of(screen, status, after_result=bool(self.banner))
        throw, name = self._asked.throw, screen.name_of(prompt.seat) if prompt else ""
        self.listing = self.listing and bool(screen.shortcuts)
        if (beside := screen.shortcuts) != self._shortcuts_of:
            self._shortcuts_of, self.shortcuts = beside, OptionKeys(beside, beside_throw=True)
        if beside and self.listing:
            prompt, self._asked = beside, Asked(name, beside.seat, beside.text)
        elif beside and throw:
            self._asked = replace(self._asked, shortcuts=self.shortcuts)
        # Another seat's move must not disturb someone who is half-way through a choice.
        if prompt is None or prompt != self.picker.prompt:
            self.picker, self.flipped = Picker(prompt, self._view.grid, screen.preview), False
        self.typist.follow(prompt)
        headline = self._view.headline if self._view.grid else ""
        remark = "NOT SAVED" if status.fault else headline or "saved"
        self._title = Heading(status.name, _note_of(status), remark, bool(status.fault))
        self.luck.show(status.luck)
        self.log_pane.show(screen.host.log)
        self.spinner.show_waiting(throw, name)
        self.show_picker()

    def show_event(self, event: Event) -> None:
        """Call this before `show_match`, which places the banner."""
        pane, status = self.spinner, self._shared.status
        match event:
            case Spun(_, face, angle, idle):
                pane.recent.append(face)
                if idle:
                    pane.show_face(face, angle, event.words(), DIM)
                else:
                    pane.show_face(face, angle, event.words())
            case Voided(_, advice):
                pane.show_void(advice)
            case Thrown(seat):
                pane.show_thrown(event, self._shared.name_of(seat))
            case Announced(text):
                self.banner = text
            case Opened() | Moved("undo"):
                self.banner = status.victory if status else ""
                pane.release()
            case Hinted(token, answer, reason) if self.picker.prompt and self.picker.prompt.token == token:
                self.picker.suggest(answer, reason)

    def put_result_away(self) -> None:
        """A result stays up until the next spin begins or someone acts. The winner stays until Escape."""
        self.spinner.release()
        if self.banner and (status := self._shared.status) and not status.end:
            self.banner = ""
            self.show_match(status)

    def forget_picker(self) -> None:
        """Start the answer afresh."""
        self.picker, self.listing = Picker(), False
        self.typist.clear()

    def show_picker(self) -> None:
        """Repaint what follows the cursor."""
        picker, view, heading = self.picker, self._view, self._title
        if is_too_small(self.size) and self.size.area and not heading.alarm:
            heading = heading._replace(remark=f"needs {LEAST.width}x{LEAST.height}", alarm=True)
        self.top_bar.show(heading)
        cards = {option.card: option.id for option in picker.options if option.card}
        peeking = bool(picker.prompt and picker.prompt.secret and not any(o.cell for o in picker.options))
        in_front = (not has_room_for_both(self.size) and (bool(cards) or peeking)) != self.flipped
        self._place(
            arrange(
                self.size,
                view.grid,
                lobby=bool(self._lobby),
                blocks_in_front=in_front,
                typing=bool(self.typist.prompt),
                from_afar=self.from_afar,
                over=bool(picker.prompt and picker.prompt.options == AFTER_THE_END),
            )
        )
        if not self._lobby and (status := self._shared.status):
            self.key_bar.show(self._keys(picker.prompt, self._shared, status))
        self.ask.show(self._asked, picker, self.typist.reading())
        self.board.show_banner(self.banner)
        self.mat.show_banner("" if "board" in self._placed else self.banner)
        if self._lobby:
            headline, blocks = self._lobby.about(picker.current)
            self.board.show(headline, "", blocks, Marks())
            return
        ticked = frozenset(option.card for option in picker.options if option.id in picker.ticks)
        marks = Marks(cards, picker.current.card if picker.current else "", ticked)
        self.board.show(view.headline, "b mat" if view.grid and in_front else "", view.blocks, marks)
        if view.grid:
            self._show_mat(view.grid)

    def _show_mat(self, grid: Grid) -> None:
        picker = self.picker
        meters = [
            block for block in self._view.blocks if isinstance(block, Meter) and "board" not in self._placed
        ]
        # A square has the tone of its own option, whatever a line of the list says of it.
        ranked = sorted(picker.options, key=lambda option: option.listed)[::-1]
        offered = {option.cell: option.tone for option in ranked if option.cell}
        area = {option.cell for option in picker.options if option.cell and option.id in picker.ticks}
        area.update(picker.current.area if picker.current else ())
        self.mat.show(grid, meters, offered, area, picker.cell, from_afar=self.from_afar)

    def _place(self, regions: dict[str, Region]) -> None:
        if regions == self._placed:
            return
        self._placed = regions
        for name, pane in self._panes.items():
            pane.display = name in regions
            if region := regions.get(name):
                pane.styles.offset = region.offset
                pane.styles.width, pane.styles.height = region.size

    def _keys(self, prompt: Prompt | None, screen: SharedScreen, status: Status) -> list[Key]:
        grid, mat = self._view.grid, self._placed.get("mat")
        zooms = grid and mat and (self.from_afar or not is_seen_whole(grid, mat.width, mat.height - 1))
        if prompt and prompt.kind == "text":
            return [("Enter", "done", "confirm"), ("Esc", "back", "back"), ("F1", "help", "help")]
        if prompt and (prompt.dialogue or self.listing):
            return [("Enter", "choose", "confirm"), ("Esc", "back to the game", "back"), _HELP]
        keys: list[tuple[object, Key]] = [
            (self.from_afar and zooms, ("z", "close up", "zoom")),
            (self.picker.on_mat, ("←↑↓→", "square", "")),
            (self.picker.on_mat and self.picker.listed, ("Tab", "list", "")),
            (screen.field and screen.next_player is not None, ("⇧Tab", "next player", "next_player")),
            (screen.field, ("/", "name", "")),
            (status.undo, ("u", "undo", "use('undo')")),
            (status.redo, ("r", "redo", "use('redo')")),
            (grid, ("b", "details", "flip")),
            (zooms and not self.from_afar, ("z", "whole mat", "zoom")),
            (
                self.picker.options and status.hints and not status.end,
                ("h", "hint", "hint"),
            ),
            (status.deeds, ("/", "by hand", "use('deed')")),
            (prompt and prompt.throw and prompt.throw.takes_modifier, ("+", "modifier", "use('modify')")),
            (True, ("t", "table", "use('menu')")),
            (
                screen.here and any(isinstance(block, Cards) and block.hidden for block in self._view.blocks),
                ("v", "my cards", "use('peek')"),
            ),
            (True, ("^S", "phones", "app.share")),
            (True, ("g", "games", "games")),
            (True, ("q", "quit", "leave")),
            (True, ("c", "console", "console_pages")),
        ]
        return [*(key for shown, key in keys if shown), _HELP]


def _note_of(status: Status) -> str:
    """Bots that move first can push the hash out of a short log, so its start stays until a person has moved."""
    luck_hash = (
        f"Hash {status.luck_hash[:16]}…" if status.luck_hash and not (status.undo or status.end) else ""
    )
    return "  ".join(filter(None, (luck_hash, status.series)))


def _asked_of(screen: SharedScreen, status: Status, *, after_result: bool) -> tuple[Prompt | None, Asked]:
    prompt = screen.prompt
    if prompt is None and (end := status.end):
        winners = " and ".join(map(screen.name_of, end.winners))
        who = f"Game over: {winners} ★" if winners else "Game over"
        seat = end.winners[0] if len(end.winners) == 1 else None
        text = f"{end.text}\n{status.series}".strip()
        return Prompt("end", ANYONE, "choice", text, AFTER_THE_END), Asked(who, seat, text)
    if prompt is None:
        seat = status.waiting[0]
        if seat in screen.host.on_phones:
            words = "Choosing in secret. Ctrl+S can take this seat back from its phone."
            return None, Asked(screen.name_of(seat), seat, words, "on a phone")
        bot = f"{status.bots[seat]} bot" if seat in status.bots else ""
        return None, Asked(screen.name_of(seat), seat, "Thinking…", bot)
    seat = who_is_asked(prompt)
    name = screen.name_of(seat)
    if screen.curtain is not None:
        others = "When all have seen the result." if after_result else "Everyone else, look away."
        return None, Asked(name, seat, f"Pass to {name}", "secret", curtain=others)
    if prompt.throw:
        also = [] if screen.field else screen.prompts[1:]
        text = prompt.text + "".join(_also_open(screen, status, other) for other in also)
        return prompt, Asked(title_of(prompt, status), seat, text, prompt.throw.notation, prompt.throw)
    aside = "secret" if prompt.secret else "on a phone" * (seat in screen.host.on_phones)
    return prompt, Asked(name, seat, prompt.text, aside)


def _also_open(screen: SharedScreen, status: Status, prompt: Prompt) -> str:
    """A player with a console of their own need not wait, so they are shown their deal."""
    if prompt.throw is None or prompt.seat not in status.own_console:
        return ""
    panels = " ".join(panel.caption for panel in prompt.throw.panels)
    return f"\n{screen.name_of(prompt.seat)} spins too{': ' * bool(panels)}{panels}"
