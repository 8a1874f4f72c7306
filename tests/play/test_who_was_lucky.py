"""Percentiles and alarms, against counts of every way in which the dice could have fallen."""

from fractions import Fraction
from itertools import product
from math import exp

import pytest

from spinner.engine.agree import agree
from spinner.games.battle_for_the_universe import BattleForTheUniverse
from spinner.games.free_dice import FreeDice
from spinner.play.ledger import MadeThrow
from spinner.play.luck_text import columns, luck_lines, plot
from spinner.play.match import Match
from spinner.play.percentiles import Percentile, Place, evidence, percentiles
from spinner.play.table_rules import TableRules
from spinner.play.who_was_lucky import judged, who_was_lucky


def d6(face):
    return Place((face - 1) / 6, 1 / 6)


def overall(places):
    return percentiles(places, [len(places)])[0]


def thrown(face, seat=0, by="spun", table=False, nobodys=False):
    what = ("Throw", "d6", str(face), "")
    return MadeThrow("s", 0, "d6", "panels", (), (), 1, seat, by, *what, *d6(face), table, nobodys)


def evening(notation="d6", names=("Ann",), **rules):
    match = Match(FreeDice(), agree(FreeDice(), names), TableRules(**rules))
    match.answer(next(request for request in match.requests if request.id == "notation 0"), notation)
    return match


def test_one_six_is_anywhere_in_the_top_sixth():
    assert overall([d6(6)]).words() == "92nd (83-100)"


@pytest.mark.parametrize("count", [2, 3, 5, 20, 21, 60])
def test_the_percentile_of_d6s_is_that_of_their_total(count):
    ways = {0: 1}
    for _ in range(count):
        ways = {n: sum(ways.get(n - face, 0) for face in range(1, 7)) for n in range(max(ways) + 7)}
    for total in range(count, 6 * count + 1):
        below, equal = sum(ways[n] for n in range(total)), ways[total]
        found = overall([d6(total // count + (n < total % count)) for n in range(count)])
        assert found.value == pytest.approx(100 * (below + equal / 2) / 6**count, abs=0.7)
        assert found.low <= found.value <= found.high


def test_dice_with_wide_ties_are_not_drawn_towards_the_middle():
    """60 heads in 100 is at the 97.7th percentile of the binomial, with its tie split."""
    assert overall([Place(0.5, 0.5)] * 60 + [Place(0, 0.5)] * 40).value == pytest.approx(97.7, abs=0.1)


def test_fair_dice_give_no_evidence_on_average_however_the_game_stops():
    """A skewed throw is repeated until it first hits, or four times."""
    miss, hit = Place(0, 0.8), Place(0.8, 0.2)
    runs = [[miss] * n + [hit] for n in range(4)] + [[miss] * 4]
    chances = [0.8**n * 0.2 for n in range(4)] + [0.8**4]
    assert sum(chance * evidence(run) for chance, run in zip(chances, runs, strict=True)) == pytest.approx(1)


def test_false_alarms_over_every_game_of_six_coarse_throws():
    """Each is a 1, a 6 or something between, and half of them are typed."""
    middling = thrown(2).__dict__ | {"equal": 4 / 6}
    alarms = Fraction(0)
    for faces in product((1, 2, 6), repeat=6):
        bys = ["spun", "typed"] * 3
        made = [
            MadeThrow(**middling | {"by": by}) if face == 2 else thrown(face, by=by)
            for face, by in zip(faces, bys, strict=True)
        ]
        alarms += judged(("Ann",), tuple(made), whole=True).unusual * Fraction(4 ** faces.count(2), 6**6)
    assert 0 < alarms < Fraction(1, 20)


def test_extremes_are_worded_and_overflow_nothing():
    assert overall([d6(6)] * 5000).words() == "99.9th (99.9-100)"
    assert overall([d6(1)] * 3).words() == "0.2nd (0-2)"  # Half of 1 in 216.
    assert evidence([Place(1.0, 0.0)] * 5000) > exp(90)
    assert [Percentile(n, n, n).words()[:4] for n in (11, 21, 22, 23)] == ["11th", "21st", "22nd", "23rd"]


def test_typed_sixes_are_found_among_ordinary_spins_and_blamed_alone():
    made = [thrown(face, seat) for face in range(1, 7) for seat in (0, 1)] * 10
    luck = judged(("Ann", "Bob"), (*made, *[thrown(6, 1, "typed")] * 10), whole=True)
    ann, bob = luck.players
    assert luck.verdict.startswith("Bob's typed throws were unusually good.") and not ann.unusual
    assert [(kind.by, kind.throws, round(kind.percentile.value)) for kind in bob.kinds] == [
        ("spun", 60, 50),
        ("typed", 10, 100),
    ]


def test_a_kind_of_one_or_two_throws_is_only_counted():
    made = (*map(thrown, (2, 5, 3, 4)), thrown(6, by="typed"), thrown(6, by="typed"))
    (ann,) = judged(("Ann",), made, whole=True).players
    assert [*ann.kinds_words(in_full=False)] == ["4 spun: average", "2 typed"]
    assert next(ann.kinds_words(in_full=True)).startswith("4 spun throws: average, 50th percentile (")


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([], "There are no throws"),
        ([6, 5], "Nothing unusual, in so few throws."),
        ([6, 6, 6], "Rare luck for Ann, but not enough"),
        ([1, 2, 3, 4, 5, 6], "Nothing unusual: "),
        ([1] * 8, "Ann's spun throws were unusually bad."),
    ],
)
def test_the_verdict(faces, verdict):
    assert judged(("Ann", "Bob"), tuple(map(thrown, faces)), whole=True).verdict.startswith(verdict)


def test_a_throw_for_the_table_is_one_players_gain_and_the_others_loss():
    ann, bob = judged(("Ann", "Bob"), (thrown(6, table=True),), whole=True).players
    assert (ann.percentile.words(), bob.percentile.words()) == ("92nd (83-100)", "8th (0-17)")
    three = judged(("Ann", "Bob", "Cy"), (thrown(6, table=True), thrown(6, nobodys=True)), whole=True)
    assert not three.players and "2 throws of nobody's luck" in three.left_out


def test_the_winner_of_a_battle_settled_by_one_spin_is_the_lucky_one():
    engine = BattleForTheUniverse()
    match = Match(engine, agree(engine, ("Ann", "Bob"), {"battles": "one-spin"}), TableRules())
    while not match.throws:
        request = match.requests[0]
        match.answer(request, request.default or request.options[0].id)
    match.spin(match.throws[0], 1)
    ann, bob = who_was_lucky(match).players
    assert ann.percentile.value < 50 < bob.percentile.value


def test_where_low_is_good_a_low_throw_is_the_best():
    match = evening("d20<=10", method="typed")
    for die in ("1", "17"):
        match.type_dice(match.throws[0], die)
    (ann,) = who_was_lucky(match).players
    assert (ann.best.chance, ann.worst.chance) == pytest.approx((1 / 20, 4 / 20))
    assert ann.course[0].value == pytest.approx(97.5)


def test_an_undone_throw_counts_only_once_it_is_kept():
    match = evening()
    match.spin(match.throws[0], 6)
    match.undo()
    assert not who_was_lucky(match).players
    match.keep(match.throws[0])
    assert [*who_was_lucky(match).players[0].kinds_words(in_full=False)] == ["1 spun"]


def test_the_plot_runs_from_the_first_throw_to_the_last():
    luck = judged(("Ann",), (thrown(1), thrown(6)), whole=False)
    assert columns(luck.players[0], 4) == pytest.approx([100 / 12, 100 / 12, 50, 50])
    assert plot([0, 25, 50, 75, 100], 1) == [("100 ", "___▄█"), ("  0 ", "█▀   ")]
    assert "earlier throws were not kept" in " ".join(luck_lines(luck, tall=False))
