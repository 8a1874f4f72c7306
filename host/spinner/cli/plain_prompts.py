"""A prompt as numbered lines, and a typed line as its answer."""

import re
from collections.abc import Iterator, Sequence

from spinner.engine import WAY_OUT, Answer, Option, cell_name
from spinner.engine.plain import odds_line
from spinner.engine.requests import listed_options
from spinner.errors import SpinnerError
from spinner.hosting.prompts import Panel, Prompt, ThrowPrompt
from spinner.text import suggestion


def _words(option: Option) -> str:
    state = {None: "", True: ", on", False: ", off"}[option.ticked]
    return option.label + (f" ({option.detail})" if option.detail else "") + state


def _by_key(prompt: Prompt) -> dict[str, Option]:
    """The options that have keys of their own, by what is typed for each. Then none has a number."""
    return {
        "back" if option.key == WAY_OUT else option.key: option for option in prompt.options if option.key
    }


def _option_lines(prompt: Prompt) -> Iterator[str]:
    keys = {option.id: key for key, option in _by_key(prompt).items()}
    for number, option in enumerate(listed_options(prompt.options), 1):
        yield (
            f"  {keys.get(option.id, option.id)}  {_words(option)}"
            if keys
            else f"  {number}. {_words(option)}"
        )
    for lead, far in (("Or a square", False), ("Or, at a greater cost", True)):
        cells = (o.cell for o in prompt.options if o.cell and not o.listed and (o.tone == "dim") == far)
        if squares := " ".join(dict.fromkeys(map(cell_name, cells))):
            yield f"  {lead}: {squares}"


def prompt_lines(prompt: Prompt) -> Iterator[str]:
    yield from _option_lines(prompt)
    what = "key" if _by_key(prompt) else "number"
    yield from (f"  Not allowed: {_words(option)}" for option in prompt.barred if option.listed)
    if prompt.throw:
        yield from _throw_lines(prompt.throw, prompt.text)
    elif prompt.kind == "choice":
        yield f"Type a {what}, or Enter for {prompt.said(_default(prompt))}."
    elif prompt.kind == "selection":
        budget = "" if prompt.budget is None else f" costing up to {prompt.budget}"
        yield f"Type {what}s{budget} with spaces between, 0 for none, or Enter for {prompt.said(prompt.default)}."
    elif prompt.kind == "number":
        yield f"Type a number from {prompt.least} to {prompt.most}, or Enter for {prompt.default}."
    else:
        yield f"Type it, such as {prompt.example}."


def panel_line(panels: Sequence[Panel]) -> str:
    return "; ".join(f"{face}: {panel.caption}" for face, panel in enumerate(panels, 1))


def _throw_lines(throw: ThrowPrompt, asked: str) -> Iterator[str]:
    what = f" Throw {throw.notation}." * (asked != f"Throw {throw.notation}")
    if about := what + (f" Odds: {odds_line(throw.odds)}." if throw.odds else ""):
        yield f" {about}"
    if throw.kept:
        again = " If it was mistyped, type it again." * throw.retype
        yield f"{throw.kept} Enter keeps it.{again}"
    elif throw.method == "typed":
        yield throw.how
    else:
        if throw.how:
            yield f"  {throw.how}"
        elif throw.sealed:
            yield "  The panels are sealed: their order is shown after the spin."
        elif throw.panels:
            lead = (
                "Six throws are dealt, and the face picks one." if throw.deal_is_shown else "The faces hold"
            )
            yield f"  {lead} {panel_line(throw.panels)}."
        yield "Spin, type a face from 1 to 6, or Enter to flick the virtual console."


def beside_lines(field: Prompt | None, shortcuts: Prompt | None) -> Iterator[str]:
    if field:
        yield f"Or type a new one, such as {field.example}."
    if shortcuts and _by_key(shortcuts):
        yield "Or, before the throw:"
        yield from _option_lines(shortcuts)
    elif shortcuts:
        yield f"Or type one of these: {'; '.join(map(_words, shortcuts.options))}."


def beside_throw(
    throw: ThrowPrompt, field: Prompt | None, shortcuts: Prompt | None, text: str
) -> tuple[Answer, Prompt] | None:
    """The answer that a line gives to one of these, unless it is for the throw."""
    is_dice = throw.takes(text) and any(map(str.isdecimal, text))
    if shortcuts and not is_dice and (keyed := _by_key(shortcuts).get(text)):
        return keyed.id, shortcuts
    if throw.takes(text):
        return None
    for option in shortcuts.options if shortcuts else ():
        if shortcuts and text.casefold() in (option.id.casefold(), option.label.casefold()):
            return option.id, shortcuts
    return (text, field) if field else None


def _default(choice: Prompt) -> Answer:
    return choice.default or next(iter(listed_options(choice.options)), choice.options[0]).id


def typed_answer(prompt: Prompt, text: str) -> Answer:
    if prompt.kind == "choice":
        return _option(prompt, text) if text else _default(prompt)
    if prompt.kind == "selection":
        keys = _by_key(prompt)
        words = [word for word in re.split(r"[\s,;]+", text) if word not in ("", "0", "none") or word in keys]
        return tuple(dict.fromkeys(_option(prompt, word) for word in words)) if text else prompt.default
    if prompt.kind == "number" and (not text or re.fullmatch(r"[-+]?\d{1,9}", text)):
        return int(text) if text else prompt.default
    return text


def _option(prompt: Prompt, word: str) -> str:
    if word in (keys := _by_key(prompt)):
        return keys[word].id
    listed, word = listed_options(prompt.options), word.casefold()
    if not keys and re.fullmatch(r"\d{1,6}", word):
        if 0 < int(word) <= len(listed):
            return listed[int(word) - 1].id
        raise SpinnerError(
            f"Type a number from 1 to {len(listed)}." if listed else "Type a square, such as c4."
        )
    for option in prompt.options:
        names = (option.id.casefold(), option.label.casefold(), option.cell and cell_name(option.cell))
        if word in names and not (keys and len(word) == 1):  # A mistyped key must not pass for an id.
            return option.id
    hint = suggestion(word, (option.label for option in listed))
    raise SpinnerError(f"{word[:40]!r} is not one of the choices. {hint} Type help for the commands.")
