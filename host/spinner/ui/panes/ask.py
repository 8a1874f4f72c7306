"""Whose move it is and what is asked: options to pick, a throw with its odds, or a message."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.strip import Strip

from spinner.dice import percent
from spinner.engine import Option
from spinner.engine.plain import odds_line
from spinner.hosting.prompts import Draft, Preview, ThrowPrompt
from spinner.ui.keys import SHORTCUT_KEYS
from spinner.ui.palette import BAD, BAR, DIM, GOLD, GOOD, NIGHT, PANE, TEXT, ink, seat_colour, seat_mark
from spinner.ui.panes.pane import Pane, aside, title
from spinner.ui.picker import Picker
from spinner.ui.strips import BLANK, bar, centred, clickable, cut, fit, line, spread, wrap


@dataclass(frozen=True)
class Asked:
    """With `curtain`, the prompt and that line are all that shows. `shortcuts` are open beside the throw."""

    who: str
    seat: int | None
    prompt: str
    aside: str = ""
    throw: ThrowPrompt | None = None
    curtain: str = ""
    shortcuts: tuple[Option, ...] = ()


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
        lines = wrap(
            asked.prompt, width, ink(bold=True), most=max(2, height - 2 - min(len(picker.listed), 3))
        )
        remark = wrap(picker.remark, width, ink(GOOD if picker.remark.startswith("Hint") else BAD), most=3)
        if reading := self._reading:
            words, colour = (
                picker.remark or reading.refusal or reading.summary,
                DIM if reading.refusal else GOOD,
            )
            return _indented(wrap(words, width, ink(BAD if picker.remark else colour), most=height) or lines)
        if asked.throw:
            how = _how_to_throw(asked.throw, width, keys="" if asked.shortcuts else ", or keys 1-6")
            foot = _shortcuts(asked.shortcuts, width, max(2, height // 3)) + (remark or how)
            lines += _odds(asked.throw, asked.seat, width, height - len(lines) - len(foot))
        elif picker.options:
            foot = (remark or self._details(width)) + self._ticks_line(width)
            lines += self._options(width, max(2, height - len(lines) - len(foot)))
        else:
            lines += _dial(picker, width)
            foot = remark
        lines += [BLANK] * (height - len(lines) - len(foot)) + foot
        return _indented(lines[:height])

    def _options(self, width: int, room: int) -> list[Strip]:
        picker = self.picker
        barred = picker.prompt.barred if picker.prompt else ()
        reasons = [f"✗ {option.label}: {option.detail}" for option in barred if option.listed]
        greyed = [
            line(("  ", ink()), row) for text in reasons for row in wrap(text, width - 2, ink(DIM), most=3)
        ]
        listed, rows = picker.listed, len(picker.listed) + len(greyed)
        if picker.current in listed:
            at = listed.index(picker.current)
            ahead = rows - 1 if at == len(listed) - 1 else at + 1
            self._first = max(0, min(max(self._first, ahead + 1 - room), at, rows - room))
        shown = enumerate(listed[self._first : self._first + room], self._first + 1)
        self._below = max(0, len(listed) - self._first - room)
        return [*(self._option(option, number, width) for number, option in shown), *greyed][:room]

    def _option(self, option: Option, number: int, width: int) -> Strip:
        picker = self.picker
        here = option is picker.current
        on = BAR if here else PANE
        box = ("[✓] " if option.id in picker.ticks else "[ ] ") if picker.kind == "selection" else ""
        start = line(
            ("▶" if here else " ", ink(GOLD, on)), (f" {number if number < 10 else ' '} ", ink(GOLD, on))
        )
        label = line(start, (box + option.label, ink(TEXT, on, bold=here)))
        label = label.extend_cell_length(self._detail_column(width) + len(box), ink(on=on))
        room = width - label.cell_length - 2
        detail = cut(option.detail, room) if room > 5 or cell_len(option.detail) <= room else ""
        row = fit(line(label, (f"  {detail}" if detail else "", ink(TEXT if here else DIM, on))), width, on)
        return clickable(row, option=option.id)

    def _detail_column(self, width: int) -> int:
        """Where labels end, so that details line up; 0 if that would cost any of them room."""
        listed = self.picker.listed
        column = 4 + max((cell_len(option.label) for option in listed if option.detail), default=0)
        return column if column + 6 + max(cell_len(option.detail) for option in listed) <= width else 0

    def _details(self, width: int) -> list[Strip]:
        """The whole of the option under the cursor, where its row cannot hold it."""
        picker, option = self.picker, self.picker.current
        spare = width - (10 if picker.kind == "selection" else 6)
        if option is None or (option in picker.listed and cell_len(option.label + option.detail) <= spare):
            return []
        whole = option in picker.listed and cell_len(option.label) <= spare + 2
        text = option.detail if whole else f"{option.label}{': ' * bool(option.detail)}{option.detail}"
        return wrap(text, width, ink(GOLD), most=2 if self.size.height < 12 else 4)

    def _ticks_line(self, width: int) -> list[Strip]:
        if self.picker.kind != "selection":
            return []
        preview = self.picker.drafted(Draft(tuple(self.picker.ticks)))
        words, colour = (preview.refusal, BAD) if preview.refusal else (preview.summary, GOOD)
        *above, last = wrap(words, width - 8, ink(colour), most=2) or [BLANK]
        return [*above, spread(last, _button("Enter"), width)]


def _indented(lines: list[Strip]) -> list[Strip]:
    return [line((" ", ink()), row) for row in lines]


def _shortcuts(options: tuple[Option, ...], width: int, most: int) -> list[Strip]:
    """The first few with their keys, and the way to the rest."""

    def entry(key: str, label: str, **meta: str) -> Strip:
        return clickable(line((key, ink(GOLD, bold=True)), (f" {cut(label, 18)}  ", ink())), **meta)

    entries = [
        entry(key.upper(), o.label, shortcut=o.id) for key, o in zip(SHORTCUT_KEYS, options, strict=False)
    ]
    while entries:
        rows = [BLANK]
        for each in (*entries, entry("Tab", "all…", action="list")):
            if rows[-1].cell_length + each.cell_length > width + 2:
                rows.append(BLANK)
            rows[-1] = line(rows[-1], each)
        if len(rows) <= most:
            return [row.crop(0, width) for row in rows]
        entries.pop()
    return []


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


def _how_to_throw(throw: ThrowPrompt, width: int, keys: str) -> list[Strip]:
    if throw.kept:
        keep = line(_button("Enter keeps it"), (" or retype it" * throw.retype, ink(DIM)))
        return [*wrap(f"It fell as {throw.kept} before the undo.", width, ink(GOLD)), keep]
    if throw.method == "typed":
        return wrap(throw.how, width, ink(DIM), most=2)
    return [*wrap(throw.how, width, ink(GOLD), most=2), line(_button("Spin"), (f" Space{keys}", ink(DIM)))]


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
