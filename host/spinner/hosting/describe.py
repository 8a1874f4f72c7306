"""The engine's requests and the match's throws, turned into the plain data that screens are given."""

import sys
from dataclasses import replace

from spinner.dice import progress, typing_hint, working
from spinner.engine import Choice, Engine, Number, Request, Selection, Text
from spinner.hosting.events import Thrown
from spinner.hosting.prompts import Draft, Panel, Preview, Prompt, Status, ThrowPrompt
from spinner.play.match import victory
from spinner.play.saved_match import SavedMatch
from spinner.play.throwing import OpenThrow, Settled, is_one_d6
from spinner.play.who_was_lucky import who_was_lucky

_SEALED = (Panel("?", ""),) * 6


def prompt_of(token: str, seat: int, request: Request, thrown: OpenThrow | None, dialogue: str) -> Prompt:
    asked = Prompt(
        token,
        seat,
        "throw",
        request.prompt,
        secret=request.secret,
        dialogue=dialogue,
        for_anyone=request.for_anyone,
    )
    if thrown:
        return replace(asked, throw=_throw_of(thrown))
    if isinstance(request, Choice):
        options, barred = tuple(request.options), tuple(request.barred)
        return replace(asked, kind="choice", options=options, barred=barred, default=request.default)
    if isinstance(request, Selection):
        asked = replace(asked, kind="selection", options=tuple(request.options), budget=request.budget)
        return replace(asked, default=request.default, least=request.least, most=request.most)
    if isinstance(request, Number):
        return replace(asked, kind="number", default=request.default, least=request.least, most=request.most)
    if isinstance(request, Text):
        return replace(asked, kind="text", example=request.example)
    raise TypeError(f"{type(request).__name__} cannot be put to a person")


def preview_of(request: Request, draft: Draft) -> Preview:
    if draft.cell is not None and isinstance(request, Choice):
        barred = (option.detail for option in request.barred if option.cell == draft.cell)
        return Preview(next(barred, "") or (request.why_not(draft.cell) if request.why_not else ""))
    if draft.answer is None:
        return Preview()
    if refusal := request.refusal(draft.answer):
        return Preview(refusal)
    if isinstance(request, Number) and isinstance(draft.answer, int) and request.summary:
        return Preview(summary=request.summary(draft.answer))
    if isinstance(request, Text) and isinstance(draft.answer, str) and request.summary:
        return Preview(summary=request.summary(draft.answer))
    if isinstance(request, Selection) and isinstance(draft.answer, tuple):
        ticks = tuple(map(str, draft.answer))
        spent = "" if request.budget is None else f"{request.cost(ticks)} of {request.budget}"
        return Preview(summary=request.summary(ticks) if request.summary else spent)
    return Preview()


def _panels_of(
    thrown: OpenThrow, landed_on: int | None = None, seal: tuple[int, ...] = ()
) -> tuple[Panel, ...]:
    """A dealt throw leaves the host only if the table shows them all, or once the rotor has stopped on it."""
    if not thrown.panels or (is_one_d6(thrown.throw) and not seal):
        return ()
    return tuple(
        Panel(thrown.throw.caption(thrown.panels[panel - 1]), thrown.verdict(thrown.panels[panel - 1]))
        if thrown.shown or face == landed_on
        else Panel(*thrown.ranges[panel - 1])
        for face, panel in enumerate(seal or range(1, 7), 1)
    )


def _throw_of(thrown: OpenThrow) -> ThrowPrompt:
    throw, how = thrown.throw, ""
    if thrown.method == "typed":
        how = typing_hint(throw)
    elif thrown.method == "every-die":
        how = "sealed " * thrown.sealed + progress(throw, thrown.luck.faces)
    return ThrowPrompt(
        notation=str(throw),
        method=thrown.method,
        # A chance too small for a float is still not impossible.
        odds={meaning: max(float(chance), sys.float_info.min) for meaning, chance in thrown.odds.items()},
        panels=_SEALED[: len(thrown.panels)] if thrown.sealed else _panels_of(thrown),
        deal_is_shown=thrown.shown and not thrown.sealed,
        how=how,
        kept=f"It fell as {throw.caption(thrown.kept)} before the undo." if thrown.kept else "",
        retype=thrown.luck.may_be_retyped,
        takes_modifier=throw.modified(1) is not None,
        sealed=thrown.sealed,
    )


def thrown_of(settled: Settled) -> Thrown:
    thrown, outcome = settled.thrown, settled.outcome
    throw = thrown.throw
    return Thrown(
        seat=thrown.request.seat,
        face=settled.face,
        caption=throw.caption(outcome),
        verdict=thrown.verdict(outcome),
        dice=working(throw, outcome),
        panels=_panels_of(thrown, settled.face, settled.seal),
        sealed=bool(settled.seal),
    )


def status_of(saved: SavedMatch, edition: int) -> Status:
    match, engine = saved.match, saved.match.engine
    return Status(
        name=saved.file.name,
        fault=saved.file.fault,
        edition=edition,
        game=engine.name,
        guide=f"{engine.guide or engine.summary}\n\n{engine.credit}".strip(),
        names=match.setup.names,
        bots=match.rules.bots,
        own_console=tuple(sorted(set(match.rules.consoles.values()))),
        hints=engine.allows_bots(match.setup.options),
        waiting=tuple(dict.fromkeys(request.seat for request in match.requests)),
        undo=match.undo_maker(),
        redo=match.redo_maker(),
        end=match.game.end,
        victory=victory(match.game),
        deeds=type(engine).deeds is not Engine.deeds and not match.game.end,
        luck_hash=match.dealer.hash,
        series=match.series.words(match.setup.names, match.game.end),
        luck=who_was_lucky(match) if match.game.end else None,
    )
