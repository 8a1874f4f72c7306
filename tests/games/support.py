"""What every game's tests share: a way to play out a situation, and the conformance run."""

import json
import os
from heapq import heappop, heappush
from pathlib import Path

from spinner.dice import odds
from spinner.engine import Choice, Log, Roll, Selection, conformance
from spinner.engine.agree import agree

TESTS = Path(__file__).parent.parent


class Playing:
    """Plays an engine one answer at a time. Each call answers the first open request, or that of `seat`."""

    def __init__(self, engine, game):
        self.engine, self.log = engine, []
        self.settle(lambda log: game)

    @classmethod
    def start(cls, engine, names=(), forces=(), **options):
        return cls(engine, engine.create(agree(engine, names, options, forces)))

    def request(self, seat=None):
        return next(r for r in self.engine.requests(self.game) if seat in (None, r.seat))

    def menu(self):
        """The options that are open, beside the throw if there is one."""
        return self.engine.requests(self.game)[-1]

    def odds(self):
        return odds(self.request().throw, self.request().judge)

    def settle(self, change):
        """Go on from the game that `change(log)` gives, as after a deed or a correction."""
        events = Log()
        return self._arrive(self.engine.settle(change(events), events), events)

    def _arrive(self, game, events):
        self.game, self.large = game, events.large
        self.log += [event.text for event in events]
        return self

    def answer(self, answer, seat=None, request=None):
        request = request or self.request(seat)
        assert not request.refusal(answer), f"{request.prompt}: {request.refusal(answer)}"
        return self._arrive(*self.engine.apply(self.game, request, answer))

    def choose(self, wanted, seat=None):
        request = self.request(seat)
        assert isinstance(request, Choice), request
        return self.answer(_option(request, wanted), seat)

    def tick(self, *wanted, seat=None):
        request = self.request(seat)
        assert isinstance(request, Selection), request
        return self.answer(tuple(_option(request, each) for each in wanted), seat)

    def throw(self, *dice, seat=None):
        request = self.request(seat)
        assert isinstance(request, Roll), request
        assert request.throw.next_die(dice[:-1]) and not request.throw.next_die(dice), (
            f"It is {request.throw}."
        )
        return self.answer(request.throw.score(dice), seat)


def _option(request, wanted):
    """The id of the option with this id, or else of the first whose label holds these words."""
    found = [option for option in request.options if option.id == wanted]
    found += [option for option in request.options if wanted.casefold() in option.label.casefold()]
    assert found, f"{wanted!r} is not among {[option.label for option in request.options]}"
    return found[0].id


def assert_conforms(engine, name, *, names=(), games=3, states=40, **options):
    """Run the conformance suite, compare the recorded playthrough, and play on from the frozen state.

    RECORD=1 rewrites the playthrough after a deliberate change, and freezes a state if there is none.
    """
    setup = agree(engine, names, options)
    conformance.check(engine, setup, games=games, states=states)
    recorded = TESTS / "playthroughs" / f"{name}.txt"
    frozen = TESTS / "samples" / "states" / f"{name}.v{engine.save_version}.json"
    played = conformance.playthrough(engine, setup)
    if os.environ.get("RECORD"):
        recorded.write_text(played, encoding="utf-8")
        if not frozen.exists():
            moves = list(conformance.random_play(engine, setup, 1))
            frozen.parent.mkdir(parents=True, exist_ok=True)
            frozen.write_text(json.dumps(engine.save(moves[len(moves) // 2][0])) + "\n")
    assert played == recorded.read_text(encoding="utf-8")
    assert frozen.exists()
    for sample in frozen.parent.glob(f"{name}.v*.json"):
        game = engine.load(json.loads(sample.read_text()), int(sample.suffixes[0].removeprefix(".v")))
        assert engine.requests(game) and engine.view(game, None).headline


def cheapest_paths(start, steps):
    """A plain search, to check the quick ones: the cost and path to each square. `steps` gives (square, cost) pairs."""
    found, best, queue = {}, {}, [(0, start, ())]
    while queue:
        cost, cell, path = heappop(queue)
        if cell not in found:
            found[cell] = cost, (*path, cell)
            for other, price in steps(cell):
                if other not in best or cost + price < best[other]:
                    best[other] = cost + price
                    heappush(queue, (cost + price, other, (*path, cell)))
    return found
