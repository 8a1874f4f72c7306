"""The kit that the games share, on a game of nothing but a number."""

from dataclasses import dataclass
from functools import partial

import pytest

from spinner.dice import Outcome
from spinner.engine import Game, Log, Option, replace
from spinner.games.common.corrections import Subject
from spinner.games.common.menus import Checklist, Facts, Menu, Unsorted
from spinner.games.common.modifiers import die, listed, with_table
from spinner.games.common.rules import Decision


@dataclass(frozen=True, kw_only=True)
class Purse(Game):
    coins: tuple[int, ...] = ()
    paid: int = 0
    shut: bool = False
    spent: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pay(Decision):
    def lapsed(self, game):
        return game.shut

    def menu(self, game):
        return Menu("pay", 0, "Which coin?").offering((Option(f"coin-{n}", ""), n) for n in game.coins)

    def decide(self, game, coin, log):
        return replace(game, paid=coin)


@dataclass(frozen=True)
class Weather(Facts):
    rain: bool = False
    wind: bool = False
    clouds: tuple[int, ...] = ()


def test_a_decision_asks_among_several_options_and_is_given_the_meaning():
    game = Purse(names=("Ann",), coins=(2, 5))
    [menu] = Pay().requests(game)
    assert Pay().answer(game, menu, "coin-5", Log()).paid == 5


@pytest.mark.parametrize(
    ("coins", "shut", "paid"), [((5,), False, 5), ((), False, 0), ((5,), True, 0), ((2, 5), True, 0)]
)
def test_a_decision_takes_its_only_option_unasked_or_lapses(coins, shut, paid):
    game = Purse(names=("Ann",), coins=coins, shut=shut)
    assert not Pay().requests(game) and Pay().run(game, Log()).paid == paid


def test_facts_are_the_sum_of_the_ticks():
    parts = {
        "rain": Weather(rain=True),
        "wind": Weather(wind=True),
        "a": Weather(clouds=(0,)),
        "b": Weather(clouds=(1,)),
    }
    asked = Checklist("sky", 0, "").offering((Option(id, id), part) for id, part in parts.items())
    assert Weather.ticked(asked, ("b", "rain", "a")) == Weather(rain=True, clouds=(1, 0))


def test_modifiers_add_up_and_are_listed_with_the_tables_own():
    modifiers = [("aim", 1), ("cover", 0), ("moving", -2)]
    assert str(die(6, modifiers)) == "d6-1"
    assert listed(with_table(modifiers, Outcome(7, 5, (5,)), "table")) == "+1 aim, -2 moving, +3 table"


def test_each_kind_of_correction_shows_its_field_and_sets_it():
    game = Purse(names=("Ann",), paid=3, spent=("bread", "ale", "ale"))
    purse = Subject("Purse", game, partial(replace, game))
    number, flag, left = (
        purse.number("paid", "paid", 0, 9),
        purse.flag("shut", "shut"),
        purse.uses_left("ale", "spent", "ale", 3),
    )
    assert (number.value, number.bounds, number.apply(4).paid) == (3, (0, 9), 4)
    assert (flag.value, flag.choices, flag.apply("yes").shut) == ("no", ("no", "yes"), True)
    assert (left.value, left.bounds, left.apply(2).spent) == (1, (0, 3), ("bread", "ale"))


def test_unsorted_options_are_answered_unworded_and_read_in_their_own_order():
    found = []

    def find():
        found.append("once")
        return [Option("b", "Back"), Option("a", "Ahead")]

    menu = Menu("way", 0, "Which way?", Unsorted(["a", "b"], find, str.upper))
    assert (len(menu.options), menu.refusal("a"), menu.meaning("a"), found) == (2, "", "A", [])
    assert [(option.label, meaning) for option, meaning in menu.offers()] == [("Back", "B"), ("Ahead", "A")]
    assert found == ["once"]
