"""The checks that every engine must pass. They raise AssertionError, so any test runner can call them."""

import json
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import Any

from spinner.dice import Outcome, odds
from spinner.engine.base import Engine
from spinner.engine.chance import CHANCE, random_answer
from spinner.engine.codec import encode
from spinner.engine.plain import odds_line, said, view_lines
from spinner.engine.requests import (
    NAMED_KEYS,
    Answer,
    Choice,
    Draw,
    Request,
    Roll,
    Selection,
    Shuffle,
    option_ids,
)
from spinner.engine.setup import Setup
from spinner.engine.state import Game, Log

MOST_STEPS = 50_000


def random_play(
    engine: Engine[Any], setup: Setup, seed: int
) -> Iterator[tuple[Game, Request, Answer, Game, Log]]:
    """One random game: each state, the request answered, the answer, the next state and its events."""
    rng = Random(seed)
    game, _ = engine.start(setup)
    for _step in range(MOST_STEPS):
        if game.end:
            return
        request = rng.choice(engine.requests(game))
        answer = random_answer(request, rng)
        after, log = engine.apply(game, request, answer)
        yield game, request, answer, after, log
        game = after
    raise AssertionError(f"Random play with seed {seed} has not ended after {MOST_STEPS} steps.")


def check(engine: Engine[Any], setup: Setup, *, games: int = 3, states: int = 40) -> None:
    """Play random games to their end, and examine about `states` states of each."""
    _check_cards(engine, setup)
    for seed in range(games):
        rng = Random(seed)
        moves = list(random_play(engine, setup, seed))
        for game, request, answer, after, log in rng.sample(moves, min(states, len(moves))):
            _check_requests(engine, game, rng)
            loaded = _check_save(engine, game)
            again = next(r for r in engine.requests(loaded) if r.id == request.id)
            assert engine.apply(loaded, again, answer) == (after, log), "A loaded game plays differently."
            _check_secrets(engine, game, request, after, rng)
            _check_table_powers(engine, game, rng)
        last = moves[-1][3]
        assert not engine.requests(last), "A finished game still has requests."
        _check_save(engine, last)
        engine.view(last, None)


def _check_cards(engine: Engine[Any], setup: Setup) -> None:
    if form := engine.card_form(setup.options):
        assert form.fields[0].key == "name", "A card form begins with the name."
        for name, card in form.cards.items():
            stored = (encode(entry.record) | {"origin": ""} for entry in form.entries(form.texts(card)))
            assert encode(card) | {"origin": ""} in stored, f"The card form changes {name}."


def _check_requests(engine: Engine[Any], game: Game, rng: Random) -> None:
    requests = engine.requests(game)
    assert len({request.id for request in requests}) == len(requests), "Open requests share an id."
    for request in requests:
        assert 0 <= request.seat < len(game.names), f"{request.id} asks a seat that is not there."
        assert not request.refusal(random_answer(request, rng)), f"{request.id} refuses a random answer."
        if isinstance(request, Choice | Selection):
            ids = [option.id for option in request.options]
            assert sorted(ids) == sorted(option_ids(request.options)), (
                f"An option of {request.id} changes its id."
            )
            assert len(set(ids)) == len(ids), f"Options of {request.id} share an id."
            keys = sorted(option.key for option in request.options if option.key)
            assert not any(
                later == key or (later.startswith(key) and later not in NAMED_KEYS)
                for key, later in pairwise(keys)
            ), f"In {request.id}, one option's key is or begins another's."
            if request.default or isinstance(request, Selection):
                assert not request.refusal(request.default), f"{request.id} refuses its own default."
        if isinstance(request, Roll) and request.judge:
            whole = sum(map(float, odds(request.throw, request.judge).values()))
            assert abs(whole - 1) < 1e-9, f"The odds of {request.id} add up to {whole}."
        if not isinstance(request, CHANCE):
            advice = engine.quick(engine.guess(game, request.seat, rng), request, rng)
            assert not (advice and request.refusal(advice.answer)), (
                f"The advice on {request.id} is not legal."
            )


def _check_save(engine: Engine[Any], game: Game) -> Game:
    loaded: Game = engine.load(json.loads(json.dumps(engine.save(game))), engine.save_version)
    assert loaded == game, "A state changes when it is saved and loaded."
    return loaded


def _check_secrets(engine: Engine[Any], game: Game, request: Request, after: Game, rng: Random) -> None:
    for seat in (None, *range(len(game.names))):
        other = engine.guess(game, seat, rng)
        assert engine.view(other, seat) == engine.view(game, seat), f"Seat {seat}'s view shows a secret."
        assert engine.guess(other, seat, Random(0)) == engine.guess(game, seat, Random(0)), (
            f"Seat {seat}'s guess depends on what that seat cannot see."
        )
    if request.secret and len(engine.requests(game)) > 1:
        otherwise, _ = engine.apply(game, request, random_answer(request, rng))
        assert engine.view(otherwise, None) == engine.view(after, None), f"{request.id}'s answer shows early."


def _check_table_powers(engine: Engine[Any], game: Game, rng: Random) -> None:
    log = Log()
    changed = [engine.concede(game, rng.randrange(len(game.names)), log)]
    if corrections := engine.corrections(game):
        correction = rng.choice(corrections)
        changed.append(correction.apply(rng.choice(correction.choices or correction.bounds)))
    if deeds := engine.deeds(game):
        deed = rng.choice(deeds)
        changed.append(deed.apply(log, *(random_answer(ask, rng) for ask in deed.asks)))
    for state in changed:
        state = _check_save(engine, engine.settle(state, log))
        engine.view(state, None)
        for _ in range(12):
            if not state.end:
                request = engine.requests(state)[0]
                state, _log = engine.apply(state, request, random_answer(request, rng))


def playthrough(engine: Engine[Any], setup: Setup, seed: int = 1, most_lines: int = 400) -> str:
    """A random game in words. Keep it in a file: any change to the rules then shows as a diff."""
    game, opening = engine.start(setup)
    lines = [f"{engine.name}, seed {seed}", *(f"    {event.text}" for event in opening)]
    for before, request, answer, game, log in random_play(engine, setup, seed):  # noqa: B007
        if not isinstance(request, Draw | Shuffle):
            lines.append(f"{before.names[request.seat]}: {request.prompt} > {_said(request, answer)}")
        lines.extend(f"    {event.text}" for event in log)
    if len(lines) > most_lines:
        lines[most_lines - 40 : -40] = [f"({len(lines) - most_lines} lines left out)"]
    return "\n".join([*lines, "", *view_lines(engine.view(game, None)), ""])


def _said(request: Request, answer: Answer) -> str:
    if isinstance(request, Roll) and isinstance(answer, Outcome):
        chances = f" ({odds_line(odds(request.throw, request.judge))})" if request.judge else ""
        return f"{request.throw}{chances} = {answer.value}"
    return (
        said(request.options, answer, "nothing") if isinstance(request, Choice | Selection) else str(answer)
    )
