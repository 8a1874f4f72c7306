from pathlib import Path

import pytest

from spinner.engine import SpinnerError
from spinner.engine.agree import agree, agree_options
from spinner.games.micro_universe import MicroUniverse, MicroUniverseBasic

SAMPLE = Path(__file__).parents[2] / "samples" / "micro-universe-figures-v1.toml"

# P, L, F, T, rarity and total, in the order of the author's table.
PRINTED = """3665R20 6634U20 6634E20 6624R19 4535E22 3366U18 6524E18 1654U18 3644U17 3644C17 1555C16 1654U16 4524R16
1445E16 2344C16 1246C16 2435U15 2443R15 1353C15 1425C15 1454U14 1445C14 4423R14 1345C13 1435C13 2613U13 2522C11
2512E11 2412R10 1134C9 1142E8"""


def price(*force, limit=100, engine=None):
    engine = engine or MicroUniverse()
    return engine.price(force, agree_options(engine, {}), limit)


def with_file(folder, text):
    (folder / "figures.toml").write_text(text)
    return MicroUniverse(folder)


def test_all_31_figures_have_their_printed_stats_rarity_and_total():
    figures = MicroUniverse().figures.values()
    ours = [f"{''.join(map(str, f.stats))}{f.rarity[0].upper()}{f.total}" for f in figures]
    assert ours == PRINTED.split()


@pytest.mark.parametrize(
    ("force", "points"),
    [
        (("Martha Jones", "K-9", "Cyberman"), 43),
        (("Martha Jones", "Cyberman", "Werewolf"), 47),
        (("Martha Jones", "Martha Jones"), 28),
        (("Captain Jack",), 21),
    ],
)
def test_only_a_lone_companion_costs_one_less(force, points):
    assert price(*force) == (points, ())


def test_a_force_may_meet_the_limit_but_not_pass_it_or_be_empty():
    assert price(*["Dalek Sec"] * 5) == (100, ())
    assert price(*["Dalek Sec"] * 3, limit=59).problems == ("It costs 60 points, 1 over the limit of 59.",)
    assert "has 0" in price().problems[0]


@pytest.mark.parametrize("kind", [MicroUniverse, MicroUniverseBasic])
def test_the_ready_made_forces_are_an_even_match_near_any_limit(kind):
    engine = kind()
    for limit in range(50, 101):
        forces = agree(engine, options={"limit": limit}).forces
        first, second = map(engine.price_list(agree_options(engine, {})).points, forces)
        assert limit - 20 < first <= limit and abs(first - second) <= 2 and len(forces[0]) == len(forces[1])


def test_a_players_file_adds_changes_and_removes_figures(tmp_path):
    engine = with_file(tmp_path, SAMPLE.read_text())
    costs = {unit.name: unit.points for unit in engine.roster(agree_options(engine, {}))}
    assert costs["Weeping Angel"] == 5 + 2 + 6 + 6 + 3
    assert costs["Cyberman"] == 17
    assert "Hoix" not in costs
    assert set(agree(engine).forces[1]) == {"Weeping Angel", "Cyberman"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[figure."Ood"]\nfear = 0', "line 2.*from 1 to 9"),
        ('[figure."Zygon"]\nfear = 3', "line 1.*physical"),
        ('[figure."Ood"]\n\ngrants_swarm = "Zygon"', "line 3.*no figure 'Zygon'"),
        ('[figure."Ood"]\npartner = "K-9"', "line 2.*only a Companion"),
        ('[figure."Ood"]\npoints = 0', "line 2.*from 2 to 50"),
        ('[force."Mine"]\nfigures = ["Zygon"]', "line 2.*no figure 'Zygon'"),
    ],
)
def test_a_mistake_in_a_players_file_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(SpinnerError, match=message):
        agree(with_file(tmp_path, text))
