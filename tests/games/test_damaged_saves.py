"""A saved state with one seeded change is refused with a ValueError, or else plays on without a fault.

DAMAGES=2000 makes a longer search.
"""

import json
import os
from itertools import islice
from random import Random

import pytest

from spinner.engine import conformance
from spinner.engine.chance import CHANCE, random_answer
from spinner.engine.references import check_references
from tests.games.variants import VARIANTS, set_up

DAMAGES = int(os.environ.get("DAMAGES", 40))


def damage(saved, rng):
    """Change one value, at any depth, to another of its type. Returns what was done."""
    parent, key = saved, rng.choice([*saved, *["steps"] * (len(saved) // 2)])
    path = [key]
    while isinstance(value := parent[key], list | dict) and value and rng.random() < 0.85:
        parent, key = value, rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        path.append(key)
    parent[key] = rng.choice(_others(value, saved, rng))
    return f"{'.'.join(map(str, path))}: {value!r:.100} -> {parent[key]!r:.100}"


def _others(value, saved, rng):
    match value:
        case bool():
            return [not value]
        case int():
            return [value + 1, value - 1, 0, -1, -2, 99, 10**9, None]
        case str():
            return ["", "Nobody", rng.choice(saved["steps"] or [{"tag": ""}])["tag"], None]
        case list([_, *_]):
            at = rng.randrange(len(value))
            return [[], value[:at] + value[at + 1 :], [*value, value[at]], value[::-1], None]
        case dict() if value:
            lost = rng.choice(list(value))
            return [{key: item for key, item in value.items() if key != lost}, {}, None]
    return [0, 1, 99, [0], [99], [0, 0]]


def play_on(engine, game, rng, steps=25):
    engine.view(game, 0)
    engine.corrections(game)
    game = engine.settle(game, conformance.Log())
    for _ in range(steps):
        if game.end:
            break
        request = rng.choice(engine.requests(game))
        if rng.random() < 0.1 and not isinstance(request, CHANCE):
            engine.quick(engine.guess(game, request.seat, rng), request, rng)
        game, _ = engine.apply(game, request, random_answer(request, rng))
    engine.view(game, None)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_damaged_state_is_refused_or_plays_on(name):
    (engine, setup), rng, faults = set_up(name), Random(name), []
    by_step = {}
    for seed in range(1 + DAMAGES // 200):
        for game, *_ in islice(conformance.random_play(engine, setup, seed), 150 + DAMAGES):
            by_step.setdefault(game.steps[0].tag, []).append(game)
    for _ in range(DAMAGES):
        saved = json.loads(json.dumps(engine.save(rng.choice(rng.choice(list(by_step.values()))))))
        done = f"{[step['tag'] for step in saved['steps']]} {damage(saved, rng)}"
        try:
            game = engine.load(saved, engine.save_version)
        except ValueError:
            continue
        try:
            play_on(engine, game, rng)
        except Exception as error:  # noqa: BLE001
            faults.append(f"{done}: {error!r:.100}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"steps": []}, "neither an end nor a next step"),
        ({"names": []}, "wrong number of players"),
        ({"steps": [], "end": {"winners": [7], "text": ""}}, "end.winners.0: there is no seat 7"),
    ],
)
def test_the_cause_is_named(name, change, message):
    engine, setup = set_up(name)
    with pytest.raises(ValueError, match=message):
        engine.load(engine.save(engine.start(setup)[0]) | change, engine.save_version)


@pytest.mark.parametrize("name", VARIANTS)
def test_no_state_that_corrections_and_concessions_lead_to_is_taken_for_damaged(name):
    (engine, setup), rng = set_up(name), Random(name)
    engine.load(engine.save(engine.create(setup)), engine.save_version)
    game, log = engine.start(setup)
    for _ in range(2 * DAMAGES):
        conceded = engine.settle(engine.concede(game, rng.randrange(2), log), log)
        if rng.random() < 0.25 and (corrections := engine.corrections(game)):
            correction = rng.choice(corrections)
            game = engine.settle(correction.apply(rng.choice(correction.choices or correction.bounds)), log)
        else:
            request = rng.choice(engine.requests(game))
            game, _ = engine.apply(game, request, random_answer(request, rng))
        for state in (game, conceded):
            check_references(state)
            engine.check_loaded(state)
        if game.end:
            game, log = engine.start(setup)
