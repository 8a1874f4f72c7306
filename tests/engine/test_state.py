from dataclasses import dataclass, field
from typing import Annotated

import pytest

from spinner.engine import Among, Log, Seat, SpinnerError, Step, replace
from tests.play.duel import Duel, Pick, State


@dataclass(frozen=True)
class Score:
    points: int
    best: int = field(default=0, init=False)


@dataclass(frozen=True)
class Again(Step):
    tag = "test.again"

    def run(self, game, log):
        return game.push(self)


@dataclass(frozen=True)
class Hand(Step):
    tag = "test.hand"
    cards: dict[Seat, tuple[Annotated[int, Among("card", lambda game: game.deck)] | None, ...]]
    then: Pick | None = None


def test_replace_refuses_a_misspelt_field():
    with pytest.raises(TypeError, match=r"Score has no field 'pionts'\. Did you mean points"):
        replace(Score(1), pionts=2)


def test_replace_takes_a_field_that_init_leaves_alone():
    assert replace(Score(1), best=3).best == 3


@pytest.mark.parametrize(("steps", "cause"), [((Again(),), "20,000 steps in a row"), ((), "no next step")])
def test_rules_that_never_ask_or_end_are_stopped(steps, cause):
    with pytest.raises(SpinnerError, match=f"Duel cannot go on: .*{cause}"):
        Duel().settle(State(names=("Ann", "Bob"), steps=steps), Log())


def reloaded(step):
    return Duel().load(Duel().save(State(names=("Ann", "Bob"), deck=(4, 5), steps=(step,))), 1)


def test_references_that_hold_are_loaded():
    assert reloaded(Hand({1: (5, None)}, Pick())).steps == (Hand({1: (5, None)}, Pick()),)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (Hand({2: ()}), "steps.0.cards.2: there is no seat 2"),
        (Hand({0: (4, 6)}), "steps.0.cards.0.1: there is no card 6"),
        (Hand({}, Again()), "steps.0.then: the step test.again cannot stand here"),
    ],
)
def test_a_reference_to_nothing_is_named_with_its_place(step, message):
    with pytest.raises(ValueError, match=message):
        reloaded(step)
