"""Our draft and our deal."""

import json
from itertools import product
from random import Random

import pytest

from spinner.engine import SpinnerError, conformance
from spinner.engine.agree import agree
from spinner.engine.chance import random_answer
from spinner.games.micro_universe import MicroUniverse
from spinner.play.bots import advise, hire
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import TableRules
from tests.games.micro_universe.scenes import asked, labels, scores
from tests.games.support import TESTS, Playing

ENGINE = MicroUniverse()


def begin(engine=ENGINE, **options):
    return Playing(engine, engine.create(agree(engine, ("Ann", "Bob"), options)))


def drafting(*top, **options):
    """The deck begins with these figures and goes on by the alphabet. Ann picks first."""
    cards = sorted(ENGINE.figures)
    order = tuple(map(cards.index, dict.fromkeys([*top, *cards])))
    return begin(forces="draft", **options).answer(order).answer(0)


def forces(game):
    return [
        (*(game.minis[index].name for index in force), *(extra.name for extra in extras))
        for force, extras in zip(game.forces, game.extras, strict=True)
    ]


def mustered(table, rng):
    while not table.game.number:
        table.answer(random_answer(table.request(), rng))
    return forces(table.game)


def test_players_take_turns_and_a_picked_figure_is_replaced_from_the_deck():
    top = ["K-9", "Ood", "Hoix", "Martha Jones", "Werewolf", "Slitheen", "Pig Slave"]
    table = drafting(*top)
    assert (table.request().seat, labels(table)) == (0, top[:6])
    table.choose("K-9")
    assert (table.request().seat, labels(table), scores(table)) == (1, top[1:], (12, 0))
    assert scores(table.choose("Ood").choose("Martha")) == (13 + 14, 15)
    assert not ENGINE.corrections(table.game)


def test_only_what_a_player_can_afford_is_offered_and_one_who_is_done_is_passed_over():
    table = drafting("Captain Jack", "Pig Slave", "Dalek Sec", "Hoix", limit=50)
    table.choose("Jack").choose("Pig Slave").choose("Dalek Sec").choose("Hoix")
    assert labels(table) == ["Pig Pilot"]  # 21 + 20 leaves 9.
    table.choose("Pig Pilot").choose("Auton")
    assert labels(table, 1) == ["Reinette", "Sarah Jane Smith", "The Moxx of Balhoon"]  # 11 are left.
    assert asked(table.choose("Moxx")) == ["figure-0", "figure-1"] and scores(table) == (49, 50)


def test_a_ship_is_offered_once_its_figure_is_picked_and_may_be_declined():
    table = drafting("Judoon Captain", "Ood", "Dalek Sec", "Hoix", limit=50, ships=True)
    assert "Judoon Patrol Ship" not in labels(table.choose("Judoon Captain"))
    assert labels(table.choose("Ood"))[6:] == ["Judoon Patrol Ship"]
    table.choose("Dalek Sec").choose("Hoix").choose("Pig Slave").choose("Auton")
    assert labels(table, 0) == ["Judoon Patrol Ship", "Buy nothing more"]
    assert forces(Playing(ENGINE, table.game).choose("nothing").game)[0][-1] == "Pig Slave"
    assert forces(table.choose("Ship").game)[0][-1] == "Judoon Patrol Ship"


@pytest.mark.parametrize(
    ("how", "prices", "limit"), [*product(("draft", "random"), ("printed", "tuned"), (50, 100))]
)
def test_forces_are_legal_share_no_figure_and_differ_from_game_to_game(how, prices, limit):
    options = {"prices": prices, "limit": limit, "ships": True, "regeneration": True, "no-duplicates": True}
    games = [mustered(begin(forces=how, **options), Random(seed)) for seed in range(3)]
    for first, second in games:
        agree(ENGINE, (), options, (first, second))
        assert set(first) & set(second) <= {"Regeneration"}
    assert games[0] != games[1] != games[2]


@pytest.mark.parametrize("how", ["draft", "random"])
def test_a_small_collection_is_shared_out_and_one_figure_is_refused(tmp_path, how):
    def keeping(*kept):
        gone = (f'[figure."{name}"]\nremove = true\n' for name in ENGINE.figures if name not in kept)
        (tmp_path / "figures.toml").write_text("".join(gone))
        return begin(MicroUniverse(tmp_path), forces=how)

    assert sorted(mustered(keeping("Ood", "Hoix"), Random(1))) == [("Hoix",), ("Ood",)]
    with pytest.raises(SpinnerError, match="one figure"):
        keeping("Ood")


@pytest.mark.parametrize("bot", ["quick", "strong"])
def test_a_bot_drafts_the_bargain_and_says_why(bot):
    table = drafting(
        "Captain Jack", "Mr Saxon", "K-9", "Auton", "Doctor with Screwdriver", "The Doctor in Long Coat"
    )
    answer, reason = advise(hire(bot, ENGINE), table.game, table.request(), Random(1))
    assert answer == "3" and reason.startswith("Pick K-9") and "leaves you 88 points" in reason


@pytest.mark.parametrize("how", ["draft", "random"])
def test_they_conform_with_every_option(how):
    options = {"forces": how, "prices": "tuned", "ships": True, "regeneration": True}
    conformance.check(ENGINE, agree(ENGINE, (), options), games=1, states=25)


def test_a_deal_is_kept_by_its_save_and_a_rematch_deals_anew():
    saved = SavedMatch.start(ENGINE, agree(ENGINE, (), {"forces": "random"}), TableRules())
    dealt, rematches = forces(saved.match.game), [saved.rematch() for _ in range(3)]
    assert any(forces(each.match.game) != dealt for each in rematches)
    for each in (saved, *rematches):
        each.file.close()
    resumed = SavedMatch.resume(saved.file.path)
    resumed.file.close()
    assert forces(resumed.match.game) == dealt


def test_a_draft_saved_by_the_first_version_plays_on():
    saved = json.loads((TESTS / "samples" / "states" / "micro-universe-draft.v1.json").read_text())
    table = Playing(ENGINE, ENGINE.load(saved, 1))
    first, second = mustered(table, Random(1))
    assert (first[0], second[0]) == ("Judoon Captain", "Ood")
