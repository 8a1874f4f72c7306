"""Typed notation as tokens, with its labels set aside, and the error that points into it."""

import re
from typing import NamedTuple, NoReturn

from spinner.errors import SpinnerError
from spinner.text import nearest, printable

MOST_CHARACTERS = 200

_TOKEN = re.compile(
    r"""(?P<label> \[[^\]]*\] | \#.* ) | [0-9]+ | [<>=]=? | // | -> | !!?p? | (?:dis)?advantage | adv | dis(?![a-z])
    | floor | ceil | then | save | min? | max? | vs\.? | [ad]c(?![a-z])
    | k[hl]? | [dp][hl] | df | r[or]? | xx?[op]? | s[ad]? | \S""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_SAME = {
    "−": "-", "–": "-", "≥": ">=", "≤": "<=", "==": "=", "×": "*", "÷": "/", "//": "/", "->": "then", "→": "then",
    "advantage": "adv", "disadvantage": "dis", "vs.": "vs", "ac": "vs", "dc": "vs",
    "k": "kh", "ph": "dh", "pl": "dl", "mi": "min",
    "ma": "max", "e": "x", "sa": "s", "sd": "s",
}  # fmt: skip
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_LAST_WORDS = re.compile(r"(?<=\s)([^\W\d_]{3,}+)[^\d#\[\]%]*")
_LAST_TOKENS = ("adv", "advantage", "dis", "disadvantage", "then")
_RULE_WORDS = {
    "advantage": "d20+5 adv", "adv": "d20+5 adv", "disadvantage": "d20+5 dis", "dis": "d20+5 dis",
    "keep": "4d6kh3", "drop": "4d6dl1", "highest": "4d6kh3", "lowest": "4d6dl1", "reroll": "2d6ro1",
    "explode": "3d6!", "exploding": "3d6!", "plus": "2d6+3", "minus": "2d6-1", "times": "2d6*2", "twice": "2x2d6",
    "double": "2d6*2", "doubled": "2d6*2", "half": "8d6/2", "halved": "8d6/2", "then": "20d6 3+ then 4+",
    "min": "8d6min2", "max": "8d6max5",
}  # fmt: skip
_AROUND = 30


class NotationError(SpinnerError):
    """A fault at `text[place]`. The message says where in one line; `pointer` shows it in two."""

    def __init__(self, text: str, place: int, problem: str) -> None:
        self.text, self.place = printable(text).replace("\n", " "), place
        before = self.text[:place].strip()
        where = f"After {'…' * (len(before) > 16)}{before[-16:]}" if before else "At the start"
        super().__init__(f"{where} (column {place + 1}): {problem}")

    def pointer(self) -> tuple[str, str]:
        start = max(0, self.place - _AROUND)
        return self.text[start : self.place + _AROUND], " " * (self.place - start) + "^"


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Tokens:
    """`[Brackets]`, all after a `#`, and plain words at the end are labels, which change nothing in a throw."""

    def __init__(self, text: str) -> None:
        self.text, self._at = text[: MOST_CHARACTERS + _AROUND], 0
        if len(text) > MOST_CHARACTERS:
            self.fail(f"a throw has at most {MOST_CHARACTERS} characters. Shorten it.", MOST_CHARACTERS)
        self._tokens: list[Token] = []
        self.labels: list[str] = []
        self.others: dict[str, str] = {}
        """What else may have been meant, and how to type that."""
        self._plain = text.translate(_FULL_WIDTH)
        for found in _TOKEN.finditer(self._plain):
            if found["label"]:
                self._label(found.start() + 1, found.end() - found[0].startswith("["))
            else:
                word = found[0].lower()
                self._tokens.append(Token(_SAME.get(word, word), *found.span()))
        end = len(text.rstrip())
        self._tokens.append(Token("", end, end))

    def _label(self, start: int, end: int) -> None:
        label = " ".join(self.text[start:end].split())
        if printable(label) != label:
            self.fail("a label holds only printable characters, as in 8d6 [fire].", start)
        self.labels += [label] if label and label not in self.labels else []

    @property
    def next(self) -> str:
        """The token to come, or nothing at the end or before a last label of plain words."""
        return "" if self._at_words() else self.ahead(0)

    def _at_words(self) -> bool:
        words = self._at > 0 and _LAST_WORDS.fullmatch(self._plain, self.place)
        return bool(words and words[1].lower() not in _LAST_TOKENS)

    def ahead(self, by: int) -> str:
        return self._tokens[min(self._at + by, len(self._tokens) - 1)].text

    @property
    def place(self) -> int:
        return self._tokens[self._at].start

    @property
    def last(self) -> Token:
        return self._tokens[self._at - 1]

    @property
    def spaced(self) -> bool:
        """Whether anything stands between the last token and the next."""
        return self.last.end < self.place

    def take(self, *wanted: str) -> str:
        if self.next not in wanted:
            return ""
        self._at += 1
        return self.last.text

    def number(self) -> int | None:
        return int(self.take(self.next)) if self.next.isdecimal() else None

    def finish(self, expected: str) -> None:
        """Take the end. A word that sounds like a rule is never let pass as a label."""
        words = self._at_words()
        for found in re.compile(r"[^\W\d_]{3,}").finditer(self._plain.partition("#")[0], self.place):
            word = found[0].lower()
            if (
                rule := word
                if word in _RULE_WORDS
                else nearest(word, ["advantage", "disadvantage"]) * (len(word) > 6)
            ):
                self.fail(f"write that as in {_RULE_WORDS[rule]}, or put a # before a label.", found.start())
        if words:
            self._label(self.place, len(self.text))
        elif self.next:
            self.expect(expected)

    def offer(self, purpose: str, start: int, end: int, instead: str) -> None:
        self.others.setdefault(purpose, " ".join(f"{self.text[:start]}{instead}{self.text[end:]}".split()))

    def fail(self, problem: str, place: int | None = None) -> NoReturn:
        raise NotationError(self.text, self.place if place is None else place, problem)

    def expect(self, what: str) -> NoReturn:
        found = re.match(r"[^\W\d_]+|\d+|\S", self.text[self.place :])
        self.fail(f"expected {what}{f', not {found[0][:10]!r}' if found else ''}.")
