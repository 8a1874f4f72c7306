"""Sealed panels: whatever the console does, the throw is fair, and nobody can know or change the order."""

from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from spinner.engine.agree import agree
from spinner.hosting.commands import Flick
from spinner.hosting.events import Spun, Thrown
from spinner.play import preferences, saves
from spinner.play.match import Match
from spinner.play.saved_match import SavedMatch
from spinner.play.saves import SaveFile
from spinner.play.secret import Numbers
from spinner.play.table_rules import TableRules
from tests.hosting.table import ANN, BOB, Table, at_the_throws
from tests.play import duel


def seeded(seed, die="20", time=100.0, **rules):
    match = Match(duel.Duel(), agree(duel.Duel(), ("Ann", "Bob")), TableRules(**rules), rng=Random(seed))
    return Table("sword", "axe", die, saved=SavedMatch(match, SaveFile.create(match)), time=time)


def test_each_of_the_720_orders_comes_of_exactly_one_run_of_draws(monkeypatch):
    draws = iter([draw for run in product(*map(range, (6, 5, 4, 3, 2))) for draw in run])
    monkeypatch.setattr(Numbers, "below", lambda self, bound: next(draws))
    assert sorted(Numbers(b"").seal() for _ in range(720)) == list(permutations(range(1, 7)))


@pytest.mark.parametrize(
    ("die", "method", "weights", "limit"),  # Each limit is the 99.9% point of chi-square.
    [
        ("6", "panels", dict.fromkeys(range(3, 9), 1), 20.5),
        ("20", "panels", dict.fromkeys(range(3, 23), 1), 43.8),
        ("0", "panels", {0: 16, 1: 32, 2: 24, 3: 8, 4: 1}, 18.5),
        ("0", "every-die", {0: 16, 1: 32, 2: 24, 3: 8, 4: 1}, 18.5),
    ],
)
def test_a_console_stuck_on_one_face_gives_the_throws_own_distribution(die, method, weights, limit):
    seen, games = Counter(), 300
    for seed in range(games):
        match = duel.at_the_throws(die, seed=seed, sealed=True, method=method)
        while match.throws:
            match.spin(match.throws[0], 6)
        seen.update(match.game.totals)
    expected = {value: 2 * games * weight / sum(weights.values()) for value, weight in weights.items()}
    assert sum((seen[value] - due) ** 2 / due for value, due in expected.items()) < limit


@pytest.mark.parametrize("die", ["20", "6"])
def test_the_order_is_shown_after_the_spin_and_not_before(die):
    table = seeded(1, die, sealed=True, show_deal=True)
    assert {(panel.caption, panel.verdict) for panel in table.prompt(ANN).throw.panels} == {("?", "")}
    assert not table.match.timeline.now.revealed
    dealt = [str(outcome.value) for outcome in table.match.throws[0].panels]
    table.spin("console", 2, 101)
    (thrown,) = table.events(Thrown)
    lay = [panel.caption for panel in thrown.panels]
    assert sorted(lay) == sorted(dealt) and lay != dealt
    assert (thrown.face, thrown.sealed, lay[1]) == (2, True, str(table.game.totals[ANN]))


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("sealed_later", [False, True])
def test_no_undo_switch_word_modifier_or_restart_buys_another_panel(typed, sealed_later):
    for face in range(1, 7):
        file = SaveFile.create(match := duel.at_the_throws("0", seed=face, sealed=True))
        match.spin(match.throws[0], 1, typed=typed)
        first = match.settled
        match.undo()
        match.mix_in(ANN, "please")
        match.change_rules(replace(match.rules, sealed=sealed_later), "")
        file.close()
        match = saves.read(file.path)[1]
        match.spin(match.throws[0], face, typed=True)
        assert (match.settled.outcome, match.settled.face, match.settled.seal) == (
            first.outcome,
            1,
            first.seal,
        )
        match.undo()
        match.modify(match.throws[0], 1)
        assert match.throws[0].kept == match.throws[0].panels[first.seal[0] - 1]


@pytest.mark.parametrize("sealed", [False, True])
def test_a_switch_while_the_rotor_turns_is_for_the_next_spin(sealed):
    table = at_the_throws(sealed=sealed)
    table.time = 102
    table.use(BOB, "menu")
    table.reply(BOB, "Sealed panels", "In order" if sealed else "Sealed")
    table.spin("console", 1, began=101)
    table.spin("console", 1, began=103)
    assert [thrown.sealed for thrown in table.events(Thrown)] == [sealed, not sealed]
    assert preferences.recall()[0].rules.sealed != sealed


def test_real_dice_are_never_sealed_but_a_bots_throw_is():
    match = duel.at_the_throws("6", sealed=True, method="typed", bots={BOB: "random"})
    match.spin(match.throws[0], 4, typed=True)
    assert (match.game.totals[ANN], match.settled.seal) == (6, ())
    match.spin_unaided(match.throws[0])
    assert match.game.totals[BOB] == match.settled.seal[match.settled.face - 1] + 2


@pytest.mark.parametrize("seed", range(3))
def test_the_virtual_console_stops_on_the_face_that_the_secret_gives(seed):
    table, unaided = seeded(seed, "6", time=0), duel.at_the_throws("6", seed=seed)
    table.host.consoles.hub.add_virtual(speed=1000)
    try:
        table.host.send(Flick(ANN))
        table.let_bots_move()
    finally:
        table.host.close()
    unaided.spin_unaided(unaided.throws[0])
    assert table.events(Spun)[-1].face == unaided.settled.face == table.game.totals[ANN] - 2
    assert table.match.throws_made()[0].by == "app"


def test_a_throw_by_every_die_says_beforehand_that_it_is_sealed():
    match = duel.at_the_throws("0", sealed=True, method="every-die")
    assert (
        Table(saved=SavedMatch(match, SaveFile.create(match))).screen.prompt.throw.how == "sealed die 1 of 4"
    )


def test_the_menu_shows_the_hash_again_and_takes_a_word():
    table = Table()
    table.menu("Luck's hash")
    assert table.screen.prompt.text == f"Luck's hash: {table.host.status.luck_hash}"
    table.say("Mix in", "Bob", "[b]plum")
    assert table.host.log[-1].text == 'Bob mixes "[b]plum" into the luck to come.'
