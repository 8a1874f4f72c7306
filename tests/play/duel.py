"""A tiny game with one of everything that a match must handle: secrets, a deck, a draw and two throws at once."""

from dataclasses import dataclass
from random import Random

from spinner.dice import Pool, Sum
from spinner.engine import (
    Card,
    Cards,
    Choice,
    Correction,
    Draw,
    Engine,
    Game,
    Option,
    Roll,
    Shuffle,
    Step,
    View,
    put,
    replace,
)
from spinner.engine.agree import agree
from spinner.play.match import Match
from spinner.play.table_rules import TableRules


@dataclass(frozen=True, kw_only=True)
class State(Game):
    deck: tuple[int, ...] = ()
    picks: tuple[str, ...] = ("", "")
    totals: tuple[int | None, ...] = (None, None)
    sides: int = 20
    prize: int = 0


@dataclass(frozen=True)
class Pick(Step[State]):
    tag = "duel.pick"

    def requests(self, game):
        options = [Option("sword", "Sword"), Option("axe", "Axe")]
        return [
            Choice(f"pick{s}", s, "Pick a weapon", options, secret=True) for s in (0, 1) if not game.picks[s]
        ]

    def answer(self, game, request, answer, log):
        game = replace(game, picks=put(game.picks, request.seat, answer))
        if all(game.picks):
            log.reveal(" against ".join(game.picks))
        return game.push(self)


@dataclass(frozen=True)
class PickDie(Step[State]):
    tag = "duel.die"

    def requests(self, game):
        options = [
            Option("20", "d20"),
            Option("6", "d6"),
            Option("shuffle", "Shuffle first"),
            Option("0", "Pool"),
        ]
        return [Choice("die", 0, "Which die?", options)]

    def answer(self, game, request, answer, log):
        return game.push(Mix(), self) if answer == "shuffle" else replace(game, sides=int(answer))


@dataclass(frozen=True)
class Mix(Step[State]):
    tag = "duel.mix"

    def requests(self, game):
        return [Shuffle("deck", 0, "", 30)]

    def answer(self, game, request, answer, log):
        return replace(game, deck=answer)


@dataclass(frozen=True)
class Strike(Step[State]):
    tag = "duel.strike"

    def requests(self, game):
        return [
            Roll(
                f"strike{s}",
                s,
                "Strike",
                Sum(1, game.sides, 2) if game.sides else Pool(4, 6, 5),
                lambda got: "hit" if got.value > 12 else "miss",
            )
            for s in (0, 1)
            if game.totals[s] is None
        ]

    def answer(self, game, request, answer, log):
        log.result(f"{game.names[request.seat]} strikes {answer.value}")
        return replace(game, totals=put(game.totals, request.seat, answer.value)).push(self)


@dataclass(frozen=True)
class Prize(Step[State]):
    tag = "duel.prize"

    def requests(self, game):
        return [Draw("prize", 0, "", [1] * 1000)]

    def answer(self, game, request, answer, log):
        winners = () if game.totals[0] == game.totals[1] else (game.totals.index(max(game.totals)),)
        return replace(game, prize=answer).finish(winners, "The duel is over.")


class Duel(Engine[State]):
    id, name, summary, state_type = "duel", "Duel", "One blow each.", State

    def create(self, setup):
        return State(names=setup.names).push(Pick(), PickDie(), Strike(), Prize())

    def view(self, game, seat):
        known = [s for s in (0, 1) if game.picks[s] and (s == seat or all(game.picks))]
        return View("The duel", [Cards("Weapons", [Card(str(s), f"a {game.picks[s]}") for s in known])])

    def guess(self, game, seat, rng):
        picks = [
            rng.choice(("sword", "axe")) if pick and s != seat else pick for s, pick in enumerate(game.picks)
        ]
        deck = tuple(rng.sample(range(len(game.deck)), len(game.deck)))
        return replace(game, deck=deck, picks=game.picks if all(game.picks) else tuple(picks))

    def corrections(self, game):
        return [Correction("The die", "sides", game.sides, lambda n: replace(game, sides=n), bounds=(2, 20))]


def new_match(names=("Ann", "Bob"), seed=None, **rules):
    engine = Duel()
    return Match(engine, agree(engine, names), TableRules(**rules), rng=Random(seed))


def choose(match, *answers):
    for answer in answers:
        match.answer(match.requests[0], answer)
    return match


def at_the_throws(die="20", **arguments):
    return choose(new_match(**arguments), "sword", "axe", die)


def log_of(match):
    return [line.text for line in match.timeline.log]
