"""Whose move it is and what is asked: options to pick, a throw with its odds, or a message."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.strip import Strip

from spinner.dice import percent
from spinner.engine.plain import odds_line
from spinner.hosting.prompts import Draft, Preview, ThrowPrompt
from spinner.ui.option_keys import OptionKeys
from spinner.ui.palette import BAD, BAR, DIM, GOLD, GOOD, NIGHT, ink, seat_colour, seat_mark
from spinner.ui.panes.options import OptionList, beside_throw
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.picker import Picker
from spinner.ui.strips import BLANK, bar, centred, clickable, fit, line, spread, wrap


@dataclass(frozen=True)
class Asked:
    """With `curtain`, the prompt and that line are all that shows. `shortcuts` are open beside the throw."""

    who: str
    seat: int | None
    prompt: str
    aside: str = ""
    throw: ThrowPrompt | None = None
    curtain: str = ""
    shortcuts: OptionKeys | None = None


class AskPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.picker = Picker()
        self._asked = Asked("", None, "")
        self._first = self._below = 0
        self._reading: Preview | None = None

    def show(self, asked: Asked, picker: Picker, reading: Preview | None) -> None:
        """`reading` is how the line that is being typed would be taken."""
        if picker is not self.picker:
            self._first = self._below = 0
        self._asked, self.picker, self._reading = asked, picker, reading
        self.repaint()

    def heading(self) -> tuple[Strip, Strip]:
        asked = self._asked
        remark = (
            aside(f"▼ {self._below} more", GOLD)
            if self._below
            else aside("▲" if self._first else asked.aside)
        )
        return title(seat_mark(asked.seat) + asked.who, seat_colour(asked.seat)), remark

    def scroll_by(self, lines: int) -> None:
        self.picker.step(1 if lines > 0 else -1)
        self.repaint()

    def paint(self, width: int, height: int) -> list[Strip]:
        asked, picker, width = self._asked, self.picker, width - 1
        if asked.curtain:
            return _curtain(asked.prompt, asked.curtain, width + 1, height)
        remark = wrap(picker.remark, width, ink(GOOD if picker.remark.startswith("Hint") else BAD), most=5)
        # The prompt has been read by the time that there is a remark, so it gives way to one.
        beside_remark = max(1, height - len(remark) - 2 - (picker.kind == "selection"))
        most = min(beside_remark, max(2, height - 2 - min(len(picker.listed), 3)))
        lines = wrap(asked.prompt, width, ink(bold=True), most=most)
        if reading := self._reading:
            words, colour = (
                picker.remark or reading.refusal or reading.summary,
                DIM if reading.refusal else GOOD,
            )
            return _indented(wrap(words, width, ink(BAD if picker.remark else colour), most=height) or lines)
        if asked.throw:
            keys, typed = asked.shortcuts, asked.throw.method == "typed"
            foot = remark or _how_to_throw(asked.throw, width, faces=not keys or keys.own)
            if keys:
                odds = wrap(odds_line(asked.throw.odds), width, ink(), most=2)
                most = max(2, height - len(lines) - len(foot) - len(odds) if keys.own else height // 3)
                foot = beside_throw(keys, width, most, digits_are_dice=typed) + foot
            lines += _odds(asked.throw, asked.seat, width, height - len(lines) - len(foot))
        elif picker.options:
            options = OptionList(picker, width, height - len(lines) - 1, self._first)
            ticks = self._ticks_line(width)
            # Every tag in sight counts for more than words on an option that nobody has pointed at.
            crowded = options.columns > 1 and options.height + len(lines) + len(ticks) >= height
            details = (
                [] if crowded and not picker.stepped else options.details(2 if self.size.height < 12 else 4)
            )
            foot = (remark or details) + ticks
            lines += options.rows(max(1 if remark else 2, height - len(lines) - len(foot)))
            self._first, self._below = options.first, options.below
        else:
            lines += _dial(picker, width)
            foot = remark
        lines += [BLANK] * (height - len(lines) - len(foot)) + foot
        return _indented(lines[:height])

    def _ticks_line(self, width: int) -> list[Strip]:
        if self.picker.kind != "selection":
            return []
        preview = self.picker.drafted(Draft(tuple(self.picker.ticks)))
        words, colour = (preview.refusal, BAD) if preview.refusal else (preview.summary, GOOD)
        *above, last = wrap(words, width - 8, ink(colour), most=2) or [BLANK]
        return [*above, spread(last, _button("Enter"), width)]


def _indented(lines: list[Strip]) -> list[Strip]:
    return [line((" ", ink()), row) for row in lines]


def _button(words: str) -> Strip:
    return clickable(line((f" {words} ", ink(NIGHT, GOLD, bold=True))), action="confirm")


def _curtain(words: str, others: str, width: int, height: int) -> list[Strip]:
    folds = line((("▒░" * width)[:width], ink(BAR)))
    middle = [*wrap(words, width - 2, ink(GOLD, bold=True)), line((others, ink()))]
    middle = [centred(row, width) for row in (BLANK, *middle, BLANK, _button("Enter: I have it"), BLANK)]
    return ([folds] * ((height - len(middle)) // 2) + middle + [folds] * height)[:height]


def _odds(throw: ThrowPrompt, seat: int | None, width: int, room: int) -> list[Strip]:
    chances = throw.odds
    if len(chances) > room:
        return wrap(odds_line(chances), width, ink(), most=room)
    widest = min(max(map(cell_len, chances), default=0), width - 10)
    rows = []
    for meaning, chance in chances.items():
        words = line(fit(line((meaning, ink())), widest), (f" {percent(chance):>4} ", ink(GOLD, bold=True)))
        rows.append(line(words, bar(chance, width - widest - 7, seat_colour(seat))))
    return [BLANK] * (len(rows) < room - 1) + rows


def _how_to_throw(throw: ThrowPrompt, width: int, *, faces: bool) -> list[Strip]:
    if throw.kept:
        keep = line(_button("Enter keeps it"), (" or retype it" * throw.retype, ink(DIM)))
        return [*wrap(throw.kept, width, ink(GOLD)), keep]
    if throw.method == "typed":
        return wrap(throw.how, width, ink(DIM), most=2)
    spin = line(_button("Spin"), (" Space" + ", or keys 1-6" * faces, ink(DIM)))
    return [*wrap(throw.how, width, ink(GOLD), most=2), spin]


def _dial(picker: Picker, width: int) -> list[Strip]:
    prompt = picker.prompt
    if prompt and prompt.kind == "number":
        less, more = (
            clickable(line((f" {arrow} ", ink(GOLD, BAR))), key=key)
            for arrow, key in (("◀", "left"), ("▶", "right"))
        )
        dial = line(less, (f" {picker.typed or picker.number:^4} ", ink(bold=True)), more)
        summary = picker.drafted(Draft(picker.number)).summary
        bounds = line(dial, (f" {prompt.least} to {prompt.most}", ink(DIM)))
        return [BLANK, spread(bounds, _button("Enter"), width), *wrap(summary, width, ink(GOOD), most=3)]
    return []
