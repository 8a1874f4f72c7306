"""The lab must find worths that were planted in a game."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from spinner.engine import Draw, Engine, Game, Price, Step, Unit, View
from spinner.play.lab import balance, batch, comparisons, experiment, search
from spinner.play.lab.estimates import share

COSTS = {"fair": 10, "bargain": 10, "dud": 20, "giant": 30}
WORTHS = {"fair": 10, "bargain": 20, "dud": 10, "giant": 30}


@dataclass(frozen=True)
class Weigh(Step):
    tag = "test.weigh"
    lead: int

    def requests(self, game):
        return [Draw("weigh", 0, "", (130 + self.lead, 130 - self.lead))]

    def answer(self, game, request, answer, log):
        return game.finish((answer,), "Over.")


class Scales(Engine):
    """The chance of winning rises in step with the true worth of a force."""

    id = name = summary = "scales"
    state_type = Game

    def roster(self, options):
        return [Unit(name, cost) for name, cost in COSTS.items()]

    def price(self, force, options, limit, seat=None):
        return Price(sum(COSTS[name] for name in force))

    def create(self, setup):
        first, second = (sum(WORTHS[name] for name in force) for force in setup.forces)
        return Game(names=setup.names, steps=(Weigh(first - second),))

    def view(self, game, seat):
        return View("Scales")


@pytest.fixture(autouse=True)
def scales(monkeypatch):
    monkeypatch.setattr(experiment, "engine_for", lambda engine_id: Scales())


def test_a_survey_finds_each_units_worth_and_that_of_its_parts():
    counts = batch.run(balance.Survey("scales", {}, 1), 6000, 1)
    for name, cost, worth in balance.worths(counts, {name: {name: 1} for name in COSTS}, COSTS):
        assert cost == COSTS[name] and worth.low < WORTHS[name] < worth.high < worth.low + 12
    parts = {name: {"body": 1, "muscle": worth // 10 - 1} for name, worth in WORTHS.items()}
    assert all(worth.low < 10 < worth.high for _, _, worth in balance.worths(counts, parts, COSTS))


@pytest.mark.parametrize(("unit", "wins_more"), [("bargain", True), ("dud", False)])
def test_a_trial_tells_a_bargain_from_a_dud(unit, wins_more):
    _, low, high = share(batch.run(comparisons.Trial("scales", {}, 1, unit), 3000, 1)["halves"] / 2, 3000)
    assert (low > 0.5, high < 0.5) == (wins_more, not wins_more)


def test_a_search_finds_the_force_that_was_planted_and_measures_it_truly():
    def measure(forces, games):
        job = search.Gauntlet("scales", {}, rng.getrandbits(30), tuple(forces))
        counts = batch.run(job, games * len(forces), 1)
        return [counts[place] / 2 / games for place in range(len(forces))]

    rng = Random(1)
    best = search.climb(experiment.Experiment("scales", {}, 1), measure, 600, rng, [])[0]
    assert best.count("bargain") >= 8
    duel = search.Gauntlet("scales", {}, 1, (("bargain",) * 10,), (("fair",) * 10,))
    _, low, high = share(batch.run(duel, 1000, 1)[0] / 2, 1000)
    assert low < (130 + 100) / 260 < high


def test_a_search_climbs_to_a_force_that_no_spam_is_near():
    def measure(forces, games):
        return [0.8 - 0.02 * (Counter(force) - wanted | wanted - Counter(force)).total() for force in forces]

    wanted = Counter(fair=2, bargain=1, dud=2, giant=1)
    assert (
        Counter(search.climb(experiment.Experiment("scales", {}, 1), measure, 3000, Random(1), [])[0])
        == wanted
    )


def test_the_field_spends_its_points():
    lab, rng = experiment.Experiment("scales", {}, 1), Random(1)
    field = [lab.of_the_field(1, rng) for _ in range(50)]
    assert {sum(map(COSTS.get, force)) for force in field} == {100} and len(set(field)) > 40
