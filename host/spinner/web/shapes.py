"""Views and prompts as the JSON that the pages draw, with all their words and sums worked out."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from typing import Any, SupportsFloat

from spinner.dice import percent
from spinner.engine import Block, Cards, Cell, Grid, Meter, Panel, View
from spinner.engine.requests import cell_name
from spinner.hosting.commands import ANYONE
from spinner.hosting.prompts import Prompt, Status, ThrowPrompt
from spinner.hosting.shared_screen import title_of, who_is_asked
from spinner.storage import Json


def encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"), default=_plain)


def _plain(value: Any) -> object:
    """A plug-in may give any sequence, and any kind of number."""
    if is_dataclass(value):
        return fields_of(value)
    if isinstance(value, Iterable):
        return dict(value) if isinstance(value, Mapping) else list(value)
    return float(value) if isinstance(value, SupportsFloat) else str(value)


def fields_of(value: Any) -> Json:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def view_of(view: View) -> Json:
    return {
        "headline": view.headline,
        "blocks": [_block_of(block) for block in view.blocks],
        "mat": view.grid and _mat_of(view.grid),
    }


def scores_of(view: View, names: Sequence[str]) -> list[Json]:
    """The meters. Without any, a seat's panel may give its score in its title, as in "Ann: 78 points"."""
    if meters := [block for block in view.blocks if isinstance(block, Meter)]:
        return [fields_of(meter) | {"text": _meter_text(meter)} for meter in meters]
    scores: dict[int, Json] = {}
    for block in view.blocks:
        if isinstance(block, Panel) and block.seat is not None and block.seat in range(len(names)):
            name, title = names[block.seat], (block.wide or block).title
            if (text := title.removeprefix(f"{name}: ")) != title:
                score = {"label": name, "value": None, "whole": None, "text": text, "mark": None}
                scores.setdefault(block.seat, score | {"seat": block.seat})
    return list(scores.values())


def _meter_text(meter: Meter) -> str:
    return meter.text or f"{meter.value:g}/{meter.whole:g}"


def _block_of(block: Block) -> Json:
    if isinstance(block, Meter):
        return {"kind": "meter", **fields_of(block), "text": _meter_text(block)}
    kind = "cards" if isinstance(block, Cards) else "panel"
    return {"kind": kind, **fields_of(block), "wide": block.wide and _block_of(block.wide)}


def _mat_of(grid: Grid) -> Json:
    walls = [{"cells": edge, **fields_of(wall)} for edge, wall in sorted((grid.walls or {}).items())]
    danger: dict[str, list[Cell]] = {}  # By its words, since it may cover most of a mat.
    for cell, text in sorted(grid.danger.items()):
        danger.setdefault(text, []).append(cell)
    return fields_of(grid) | {
        "columns": [cell_name((x, 0)).removesuffix("1") for x in range(grid.width)],
        "terrain": [{"cell": cell, **fields_of(terrain)} for cell, terrain in sorted(grid.terrain.items())],
        "walls": None if grid.walls is None else walls,
        "danger": [{"text": text, "cells": cells} for text, cells in danger.items()],
    }


def lines_of(log: Iterable[Any]) -> list[Json]:
    """Without their moves' numbers, which count secret moves too."""
    return [{"text": line.text, "kind": line.kind} for line in log]


def heading_of(prompt: Prompt, status: Status) -> Json:
    """As much of a prompt as an onlooker is shown."""
    seat = who_is_asked(prompt)
    return {
        "seat": None if seat == ANYONE else seat,
        "title": title_of(prompt, status),
        "text": prompt.text,
        "throw": prompt.throw and _throw_of(prompt.throw, status.names[prompt.seat]),
    }


def prompt_of(prompt: Prompt, status: Status) -> Json:
    return fields_of(prompt) | {
        **heading_of(prompt, status),
        "options": [option._asdict() for option in prompt.options],
        "barred": [option._asdict() for option in prompt.barred],
    }


def luck_of(status: Status) -> Json | None:
    if not (luck := status.luck):
        return None
    players = [
        {
            "seat": player.seat,
            "name": player.name,
            "standing": player.standing(),
            "course": [{end: round(at) for end, at in fields_of(each).items()} for each in player.course],
            "kinds": list(player.kinds_words(in_full=False)),
            "best": player.best.words(in_full=True),
            "worst": player.worst.words(in_full=True),
        }
        for player in luck.players
    ]
    notes = f"{luck.left_out} {luck.meaning}".strip()
    return {"players": players, "unusual": luck.unusual, "verdict": luck.verdict, "notes": notes}


def _throw_of(throw: ThrowPrompt, name: str) -> Json:
    return fields_of(throw) | {
        "notation": re.sub(r"!?>=(\d+)", r" at \1+", throw.notation),
        "odds": [
            {"meaning": meaning, "chance": chance, "percent": percent(chance)}
            for meaning, chance in throw.odds.items()
        ],
        "about": throw.about_panels(name) if throw.panels else "",
    }
