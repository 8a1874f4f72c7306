"""Agree a game: players, forces and options. Everything has a default, so Enter starts at once."""

from collections import Counter
from dataclasses import replace
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from spinner.engine import Engine, Force, Options, Setting
from spinner.engine.agree import NAME_LENGTH, IllegalForceError, agree, agree_options
from spinner.errors import SpinnerError
from spinner.play import preferences
from spinner.play.bots import bots_for
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import METHODS
from spinner.text import printable
from spinner.ui.closing import ClosesOnce
from spinner.ui.force_builder import Built, ForceBuilder
from spinner.ui.forms import FORM_CSS, choose, plain
from spinner.ui.palette import seat_colour, seat_mark
from spinner.ui.question import Question, Reply

_PERSON, _EMPTY = "person", "empty"
_HOW = "Enter starts. Tab and the arrow keys move between the fields."
_SEALED_HELP = (
    "The six throws lie on the faces in a secret order, shown after the spin. "
    "Any console is then exactly fair, but a 6 is no longer the best face."
)
_WORDS_HELP = (
    "Once the luck's hash is shown, each person types a word that is mixed in before the first shuffle. "
    "Then not even the app can have chosen its luck."
)


def _switch(on: bool) -> Select[str]:
    return choose([("on", "on"), ("off", "off")], "on" if on else "off")


class NewGame(ClosesOnce[SavedMatch | None]):
    DEFAULT_CSS = (
        FORM_CSS
        + """
    NewGame .seat { height: auto; margin-bottom: 1; }
    NewGame .seat Label { width: 2; }
    NewGame .seat Input { width: 1fr; }
    NewGame .seat Select { width: 15; margin-left: 1; }
    NewGame .seat Button { margin-left: 2; width: auto; }
    NewGame .seat .units { margin-left: 3; max-height: 5; color: $text-muted; }
    NewGame .columns > .options { width: 55%; }
    NewGame .setting Label { width: 1fr; margin-right: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    NewGame .setting Select, NewGame .setting Input { width: 38%; }
    """
    )
    AUTO_FOCUS = "#start"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", id="back"),
        Binding("down", "move(1)", "Next field", priority=True, id="next-field"),
        Binding("up", "move(-1)", "Previous field", priority=True, id="previous-field"),
    ]

    def __init__(self, engine: Engine[Any]) -> None:
        super().__init__()
        self.engine = type(engine)(engine.data.overrides)  # The picker's has not read any card made since.
        self._preferred, self._fault = preferences.recall()
        self._settings = list(self.engine.settings())
        self._built: dict[int, Force] = {}
        self._help: dict[Widget, str] = {}
        self._names: list[Input] = []
        self._players: list[Select[str]] = []
        self._forces: list[Button] = []
        self._units: list[Static] = []
        self._fields: dict[str, Input | Select[str]] = {}
        ways = zip(METHODS, ("six panels", "every die", "typed in"), strict=True)
        self._method = choose([(words, method) for method, words in ways], self._preferred.rules.method)
        self._help[self._method] = ". ".join(METHODS.values()) + "."
        self._sealed, self._words = (
            _switch(self._preferred.rules.sealed),
            _switch(self._preferred.rules.words),
        )
        self._help[self._sealed], self._help[self._words] = _SEALED_HELP, _WORDS_HELP

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action == "move" and any(select.expanded for select in self.query(Select)))

    def action_move(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)()

    def compose(self) -> ComposeResult:
        yield Static(plain(self.engine.name), classes="top")
        with Horizontal(classes="columns"):
            with VerticalScroll(can_focus=False) as players:
                players.border_title = "Players"
                yield from map(self._seat, range(len(self.engine.seats)))
            with VerticalScroll(classes="options", can_focus=False) as options:
                options.border_title = "Options"
                yield from map(self._setting, self._settings)
                yield Horizontal(Label("Throws"), self._method, classes="setting row")
                yield Horizontal(Label("Sealed panels"), self._sealed, classes="setting row")
                yield Horizontal(Label("Words for luck"), self._words, classes="setting row")
        yield Static(classes="remark")
        with Horizontal(classes="row buttons"):
            yield Button("Enter  Start the game", id="start", variant="primary", compact=True)
            yield Button("Esc  Back", action="screen.dismiss", compact=True)

    def _seat(self, seat: int) -> Widget:
        name = Input(
            self._preferred.names.get(seat, ""), self.engine.seats[seat], max_length=NAME_LENGTH, compact=True
        )
        kinds = [("a person", _PERSON), *((f"{bot} bot", bot) for bot in bots_for(self.engine))]
        kinds += [("nobody", _EMPTY)] * (seat >= self.engine.least_seats)
        player, force = (
            choose(kinds, _PERSON if seat < self.engine.least_seats else _EMPTY),
            Button("", name=str(seat), compact=True),
        )
        self._help[name], self._help[player] = (
            "Type this player's name.",
            "Enter shows who can play this seat.",
        )
        self._names.append(name)
        self._players.append(player)
        self._forces.append(force)
        self._units.append(Static(classes="units"))
        mark = Label(Content.styled(seat_mark(seat), seat_colour(seat)))
        return Vertical(Horizontal(mark, name, player, classes="row"), force, self._units[-1], classes="seat")

    def _setting(self, setting: Setting) -> Widget:
        field: Input | Select[str]
        words = f"{setting.label}. {setting.help}"
        if isinstance(setting.default, bool):
            field = _switch(setting.default)
        elif isinstance(setting.default, int):
            field = Input(str(setting.default), type="integer", max_length=9, compact=True)
            words += f" From {setting.bounds[0]} to {setting.bounds[1]}."
        else:
            field = choose([(choice, choice) for choice in setting.choices], setting.default)
        self._fields[setting.id], self._help[field] = field, words
        return Horizontal(Label(plain(setting.label)), field, classes="setting row")

    def on_mount(self) -> None:
        self._price_forces()
        if self._fault:
            self.notify(printable(self._fault), severity="error", markup=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        default = f"{self.engine.summary}\n{_HOW}" if event.widget.id == "start" else None
        if words := self._help.get(event.widget, default):
            self._remark(words)

    def _remark(self, words: str, *, fault: bool = False) -> None:
        self.query_one(".remark", Static).set_class(fault, "fault").update(plain(words))

    def _options(self) -> Options:
        return agree_options(self.engine, {key: field.value for key, field in self._fields.items()})

    def _force(self, seat: int, options: Options) -> Force:
        """The one that was built, unless other options have taken its units off the roster."""
        known = {unit.name for unit in self.engine.roster(options)}
        built = self._built.get(seat)
        return (
            built
            if built is not None and known.issuperset(built)
            else self.engine.default_force(seat, options)
        )

    @on(Select.Changed)
    @on(Input.Changed)
    def _price_forces(self) -> None:
        try:
            options = self._options()
            has_forces, limit = bool(self.engine.roster(options)), self.engine.limit(options)
            for seat, button in enumerate(self._forces):
                self._units[seat].display = button.display = (
                    has_forces and self._players[seat].value != _EMPTY
                )
                if button.display:
                    force = self._force(seat, options)
                    price = self.engine.price(force, options, limit, seat)
                    kind = (
                        "✗ Not legal"
                        if price.problems
                        else "Own force"
                        if seat in self._built
                        else "Ready-made"
                    )
                    button.label = f"{kind}, {price.points}/{limit} · edit"
                    self._help[button] = " ".join(price.problems) or "Enter opens the force builder."
                    units = (
                        f"{count}× {name}" if count > 1 else name for name, count in Counter(force).items()
                    )
                    self._units[seat].update(plain(", ".join(units)))
        except SpinnerError as error:
            self._remark(str(error), fault=True)

    @on(Button.Pressed, ".seat Button")
    def _build_force(self, event: Button.Pressed) -> None:
        seat = int(event.button.name or 0)

        def built(result: Built | None) -> None:
            if result:
                self.engine, self._built[seat] = result
                self._price_forces()

        try:
            options = self._options()
            name = self._names[seat].value or self.engine.seats[seat]
            self.open_over(ForceBuilder(self.engine, options, seat, name, self._force(seat, options)), built)
        except SpinnerError as error:
            self._remark(str(error), fault=True)

    @on(Input.Submitted)
    def _to_start(self) -> None:
        self.query_one("#start").focus()

    @on(Button.Pressed, "#start")
    def _asked_to_start(self) -> None:
        self._start(anyway=False)

    def _start(self, *, anyway: bool) -> None:
        try:
            if self.is_in_front:
                self.dismiss(self._new_match(anyway))
        except IllegalForceError:
            question = Question("Play anyway?", self._illegal(), Reply("y", "The table agrees"))
            self.open_over(question, lambda agreed: self._start(anyway=True) if agreed else None)
        except SpinnerError as error:
            self._remark(str(error), fault=True)

    def _illegal(self) -> list[Content]:
        """Every seat's problems, since the table agrees to all of them at once."""
        options, lines = self._options(), []
        for seat, player in enumerate(self._players):
            force, name = self._force(seat, options), self._names[seat].value or self.engine.seats[seat]
            price = self.engine.price(force, options, self.engine.limit(options), seat)
            if price.problems and player.value != _EMPTY:
                lines.append(plain(f"{name}'s force is not legal.").stylize(f"bold {seat_colour(seat)}"))
                lines += [plain(f"  {problem}") for problem in price.problems]
        return lines

    def _new_match(self, anyway: bool) -> SavedMatch:
        players = [str(player.value) for player in self._players]
        seats = range(len(players) - players.count(_EMPTY))
        if _EMPTY in players[: len(seats)]:
            raise SpinnerError("Fill the seats from the top, with no empty one between.")
        options, names = self._options(), [self._names[seat].value for seat in seats]
        forces = [self._force(seat, options) for seat in seats] if self.engine.roster(options) else []
        method = next(method for method in METHODS if method == self._method.value)
        bots = {seat: players[seat] for seat in seats if players[seat] != _PERSON}
        sealed, words = self._sealed.value == "on", self._words.value == "on"
        rules = replace(self._preferred.rules, method=method, bots=bots, sealed=sealed, words=words)
        saved = SavedMatch.start(
            self.engine, agree(self.engine, names, options, forces, anyway=anyway), rules
        )
        preferences.remember(
            rules, {seat: field.value for seat, field in enumerate(self._names) if field.value}
        )
        return saved
