import re
from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from spinner.dice import D6
from spinner.engine import (
    Advice,
    Choice,
    Draw,
    Engine,
    Game,
    Option,
    Roll,
    SpinnerError,
    Step,
    View,
    replace,
    search,
)
from spinner.engine.agree import agree
from spinner.engine.chance import CHANCE
from spinner.engine.conformance import random_play
from spinner.play.bots import BOTS, advise, hire
from spinner.play.catalogue import load_engine
from spinner.play.lab.simulate import play_out, winner

WITH_BOTS = [
    "micro-universe",
    "micro-universe-basic",
    "battle-for-the-universe",
    "dnd-miniatures",
    "mars-attacks",
]


@dataclass(frozen=True, kw_only=True)
class Shells(Game):
    pea: int
    odds: tuple[int, ...] = ()


@dataclass(frozen=True)
class Point(Step):
    """Point at the hidden pea or, if there are odds, at a shell that wins so often in a hundred."""

    tag = "test.point"

    def requests(self, game):
        return [Choice("shell", 0, "Which?", [Option(str(n), str(n)) for n in range(3)], secret=True)]

    def answer(self, game, request, answer, log):
        if game.odds:
            return game.push(Lift(game.odds[int(answer)]))
        return game.finish((int(int(answer) != game.pea),), "Over.")


@dataclass(frozen=True)
class Lift(Step):
    tag = "test.lift"
    chance: int

    def requests(self, game):
        return [Draw("lift", 0, "", (self.chance, 100 - self.chance))]

    def answer(self, game, request, answer, log):
        return game.finish((answer,), "Over.")


class ShellGame(Engine):
    """Its `quick` cheats whenever it is let."""

    id = name = summary = "shells"
    state_type = Shells
    search_steps = 600

    def create(self, setup):
        return Shells(names=setup.names, steps=(Point(),), pea=2)

    def view(self, game, seat):
        return View("Shells")

    def guess(self, game, seat, rng):
        return replace(game, pea=rng.randrange(3))

    def quick(self, game, request, rng):
        return Advice("0" if game.odds else str(game.pea), "A hunch.")


def shells(bot, times, odds=(), seconds=None):
    engine = ShellGame()
    game = replace(engine.start(agree(engine))[0], odds=odds)
    request = engine.requests(game)[0]
    return [advise(hire(bot, engine), game, request, Random(seed), seconds=seconds) for seed in range(times)]


@pytest.mark.parametrize("bot", BOTS)
def test_no_bot_finds_a_hidden_pea_more_than_by_chance(bot):
    assert 10 <= Counter(advice.answer for advice in shells(bot, 60))["2"] <= 30


@pytest.mark.parametrize("engine_id", WITH_BOTS)
def test_changing_what_a_seat_cannot_see_never_changes_its_bots_advice(engine_id):
    engine, rng = load_engine(engine_id), Random(1)
    engine.search_steps = min(engine.search_steps, 300)
    moves = (move[:2] for move in random_play(engine, agree(engine), 1) if not isinstance(move[1], CHANCE))
    tried = 0
    for _, (game, request) in zip(range(60), moves, strict=False):
        other = engine.guess(game, request.seat, rng)
        if other != game and (tried := tried + 1) <= 4:
            for bot in ("quick", "strong"):
                advice = advise(hire(bot, engine), game, request, Random(tried))
                assert advice == advise(hire(bot, engine), other, request, Random(tried))
                assert advice.reason and not request.refusal(advice.answer)
    assert tried or type(engine).guess is Engine.guess


def test_strong_leaves_the_quick_answer_for_a_clearly_better_one():
    found = shells("strong", 10, odds=(20, 80, 30))
    assert {advice.answer for advice in found} == {"1"}
    assert re.fullmatch(
        r"1\. That gives you about \d+% to win the game, against \d+% for 0\.", found[0].reason
    )


@dataclass(frozen=True)
class Leap(Step):
    """Jump the gap, which wins on a 2 or more, or give up."""

    tag = "test.leap"
    jumping: bool = False

    def requests(self, game):
        if self.jumping:
            return [Roll("jump", 0, "Jump!", D6, lambda die: "across" if die.value > 1 else "fall")]
        return [Choice("gap", 0, "Well?", [Option("stay", "Stay"), Option("jump", "Jump", "3 yards")])]

    def answer(self, game, request, answer, log):
        if answer == "jump":
            return game.push(Leap(jumping=True))
        return game.finish((int(answer == "stay" or answer.value == 1),), "Over.")


class Gap(Engine):
    id = name = summary = "gap"
    state_type = Game

    def create(self, setup):
        return Game(names=setup.names, steps=(Leap(),))

    def view(self, game, seat):
        return View("Gap")


def test_a_game_with_no_hooks_gets_a_hint_in_its_own_words():
    engine = Gap()
    game, _ = engine.start(agree(engine))
    for seed in range(4):
        answer, reason = advise(hire("strong", engine), game, engine.requests(game)[0], Random(seed))
        assert answer == "jump" and reason.endswith("to win the game, against 0% for Stay.")
        assert reason.startswith("Jump (3 yards): ") and "across 83%" in reason and "fall 17%" in reason


def test_strong_keeps_the_quick_answer_when_nothing_is_better():
    assert {advice.answer for advice in shells("strong", 10, odds=(50, 50, 45))} == {"0"}


def test_strong_mixes_secret_choices_that_are_as_good_as_each_other():
    answers = Counter(advice.answer for advice in shells("strong", 30, odds=(10, 70, 70)))
    assert set(answers) == {"1", "2"} and min(answers.values()) >= 7


def test_strong_stops_when_its_time_is_up(monkeypatch):
    clock = count()
    monkeypatch.setattr(search, "monotonic", lambda: next(clock))
    assert shells("strong", 1, odds=(20, 80, 30), seconds=5) == [Advice("0", "A hunch.")]
    assert next(clock) < 10


@pytest.mark.parametrize("engine_id", WITH_BOTS)
def test_every_game_with_bots_rates_a_position_for_other_peoples_bots(engine_id):
    engine = load_engine(engine_id)
    game, _ = engine.start(agree(engine))
    assert 0 < engine.evaluate(game, 0) < 1


def test_an_unknown_bot_is_refused():
    with pytest.raises(SpinnerError, match="Did you mean strong"):
        shells("strung", 1)


@pytest.mark.parametrize("seat", [0, 1])
def test_quick_wins_four_games_in_five_against_random(seat):
    engine = load_engine("micro-universe")
    players = [hire("quick", engine), hire("random", engine)][:: -1 if seat else 1]
    winners = [winner(play_out(engine, agree(engine), players, Random(seed))[0]) for seed in range(50)]
    assert winners.count(seat) >= 40
