"""All of the app's luck comes from the secret, and a finished game's record shows that."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import pytest

from spinner.cli.main import main
from spinner.dice import Outcome, Sum, parse
from spinner.engine.chance import random_answer
from spinner.errors import SpinnerError
from spinner.play import catalogue, saves
from spinner.play.dealer import Dealer
from spinner.play.ledger import Dealt, to_json
from spinner.play.ledger_file import ledger_path
from spinner.play.luck import Ticket
from spinner.play.match import Match
from spinner.play.record import record_text
from spinner.play.saves import SaveFile
from spinner.play.table_rules import METHODS, TableRules
from spinner.play.verify import verify
from tests.games.variants import VARIANTS, set_up
from tests.play import outside_check
from tests.play.duel import at_the_throws, choose, log_of, new_match

SAMPLE = Path(__file__).parent.parent / "samples" / "record-v1.json"


@pytest.fixture
def check(tmp_path):
    def checked(record, *noted):
        (path := tmp_path / "record.json").write_text(json.dumps(record))
        return verify(path, noted)

    return checked


def record_of(match):
    return json.loads(record_text(match, "Friday"))


def finished(match):
    while match.throws:
        match.spin_unaided(match.throws[0])
    return match


def fidget(match, rng):
    """One step of a table that also undoes, modifies, changes its rules and mixes in words."""
    thrown, whim = match.throws[0] if match.throws else None, rng.random()
    if whim < 0.1 and match.timeline.last_move():
        match.undo()
    elif whim < 0.15:
        rules = replace(match.rules, method=rng.choice(list(METHODS)), sealed=rng.random() < 0.5)
        match.change_rules(rules, "")
    elif whim < 0.17:
        match.mix_in(0, "süß")
    elif not thrown:
        match.answer(match.requests[0], random_answer(match.requests[0], rng))
    elif whim < 0.3 and thrown.throw.modified(1):
        match.modify(thrown, rng.choice((-1, 1)))
    elif thrown.method == "typed" and not thrown.kept:
        match.change_rules(replace(match.rules, method="every-die"), "")
    elif thrown.method == "typed" or whim < 0.6:
        match.spin_unaided(thrown)
    else:
        match.spin(thrown, rng.randint(1, 6), typed=whim < 0.8)


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_honest_record_of_any_game_passes_both_checks(variant, check):
    rng = Random(variant)
    match = Match(*set_up(variant), TableRules(words=True), rng=rng)
    for seat in (None, *match.people):  # The table is shown while it waits for the words.
        match.engine.view(match.game, seat)
    for _ in range(150):
        if not match.game.end:
            fidget(match, rng)
    if not match.game.end:
        match.agree_draw()
    outside_check.check(record := record_of(match))
    assert check(record, match.dealer.hash).fault == ""
    assert not any(entry.get("drawn") for entry in record["entries"]), "Each draw of our games is a die."


def test_the_frozen_record_passes_both_checks_with_no_game_installed(monkeypatch):
    monkeypatch.setattr(catalogue, "load_engine", pytest.fail)
    outside_check.check(record := json.loads(SAMPLE.read_text()))
    finding, kinds = verify(SAMPLE), Counter(entry["kind"] for entry in record["entries"])
    assert (finding.fault, finding.replayed["deal"]) == ("", kinds["deal"])
    assert set(kinds) == {"secret", "word", "sixths", "deal", "draw", "shuffle", "face", "throw"}


# What the secret decides


def test_the_hash_is_logged_at_the_start_and_the_secret_comes_only_at_the_end():
    match = at_the_throws()
    with pytest.raises(SpinnerError, match="only once the game is over"):
        record_of(match)
    (secret,) = record_of(finished(match))["secrets"]
    assert log_of(match)[0] == f"Luck's hash: {hashlib.sha256(bytes.fromhex(secret)).hexdigest()}"


def test_nothing_but_the_secret_decides():
    matches = [new_match(seed=1, sealed=True), new_match(seed=1, sealed=True)]
    matches[0].rng = None
    one, other = (finished(choose(match, "sword", "axe", "shuffle", "0")) for match in matches)
    assert one.game == other.game


@dataclass(frozen=True)
class Tombola(Sum):
    def sample(self, rng):
        rng.seed(1)
        rng.shuffle(tickets := list(range(1, 9)))
        rng.gauss(0, 1), rng.choices("ab", [1, 2]), rng.randbytes(2), rng.sample(tickets, 2)
        die = tickets[rng.randrange(0, 8, 2) + rng.randint(0, 1)]
        return Outcome(die, die, (die,))


@pytest.mark.parametrize(
    "throw", [Tombola(1, 8), parse("4d6kh3"), parse("2d66"), parse("d4!+4dF"), Sum(0, 6)]
)
def test_any_way_of_sampling_draws_on_the_secret_and_can_be_replayed(throw, check):
    record, dealer = record_of(finished(at_the_throws())), Dealer()
    dealer.take_secret(bytes.fromhex(record["secrets"][0]))
    dealt = [dealer.deal(Ticket("throw 0 any", 0, throw.key), throw) for _ in range(2)]
    assert dealt[0] == dealt[1]
    entries = [{"n": n, **to_json(entry)} for n, entry in enumerate(dealer.ledger[:3], 1)]
    outside_check.check(record := record | {"count": 3, "entries": entries})
    assert (check(record).fault, check(record).trusted) == ("", {throw.key})


def test_words_come_before_the_opening_shuffle_and_no_undo_goes_behind_it(monkeypatch):
    monkeypatch.setattr("spinner.play.snapshot.load_engine", catalogue.load_engine)
    games = []
    for word in ("pear", "plum"):
        file = SaveFile.create(match := Match(*set_up("universe"), TableRules(words=True), rng=Random(1)))
        choose(match, "apple")
        file.close()
        _, match, _ = SaveFile.open(file.path)
        assert [type(entry).__name__ for entry in match.dealer.ledger] == ["NewSecret", "Word"]
        with pytest.raises(SpinnerError, match="waits for each player's word"):
            match.concede(0)
        with pytest.raises(SpinnerError, match="ordinary characters"):
            choose(match, "\x1b[2J")
        assert match.requests[0].refusal(" ") == "Type something, such as banana."
        games.append(choose(match, word).game)
        assert (match.timeline.last_move(), saves.read(file.path)[1].game) == ([], match.game)
    assert games[0] != games[1]


def test_a_later_word_deals_nothing_again_and_changes_what_is_to_come():
    quiet, match = (choose(new_match(seed=1), "sword", "axe", "shuffle") for _ in range(2))
    match.undo()
    match.mix_in(0, "again")
    assert choose(match, "shuffle").game.deck == quiet.game.deck
    assert choose(match, "shuffle").game.deck != choose(quiet, "shuffle").game.deck


def test_an_undo_after_the_end_takes_a_new_secret_and_says_so(check):
    match = choose(new_match(seed=1), "sword", "axe")
    match.concede(0)
    first = match.dealer.hash
    match.undo()
    assert log_of(match)[-1] == f"Luck's hash: {match.dealer.hash}" != log_of(match)[0]
    foreseen = choose(new_match(seed=1), "sword", "axe", "shuffle").game.deck
    assert choose(match, "shuffle", "20").game.deck != foreseen
    record = record_of(finished(match))
    assert check(record, first, match.dealer.hash).fault == ""
    assert "not one that you noted" in check(record, first).fault


def test_the_throws_that_count_have_their_chances_and_outlast_a_restart():
    file = SaveFile.create(match := at_the_throws("6", bots={1: "random"}))
    match.spin(match.throws[0], 2, typed=True)
    match.undo()
    match.spin(match.throws[0], 5, typed=True)
    made = finished(match).throws_made()
    assert [(each.seat, each.by, each.undone) for each in made] == [
        (0, "typed", True),
        (0, "typed", False),
        (1, "app", False),
    ]
    assert (made[1].worse, made[1].equal, made[1].caption) == (4 / 6, 1 / 6, "7")
    assert saves.read(file.path)[1].throws_made() == made


@pytest.mark.parametrize("damage", [{"seat": 2}, {"worse": float("nan")}, {"equal": -0.1}, {"equal": 1.5}])
def test_a_save_with_an_impossible_throw_gives_way_to_its_previous_copy(damage):
    path = SaveFile.create(match := at_the_throws()).path
    finished(match)
    body = json.loads(path.read_text())
    next(entry for entry in body["ledger"]["latest"] if entry["kind"] == "throw").update(damage)
    path.write_text(json.dumps(body))
    assert "impossible chances" in saves.read(path)[2]


# A long game


def long_game():
    """Returns the save's size at each step."""
    file, sizes = SaveFile.create(match := at_the_throws(seed=1)), []
    for turn in range(50):
        match.dealer.deal(Ticket("throw 0 150d6", turn, "150d6"), Sum(150, 6))
        file.write(match)
        sizes.append(file.path.stat().st_size)
    file.close()
    return file.path, match, sizes


def test_a_long_ledger_keeps_the_save_small_and_opens_whole_even_after_a_crash():
    path, match, sizes = long_game()
    assert max(sizes) < 40_000 < ledger_path(path).stat().st_size
    with ledger_path(path).open("ab") as file:
        file.write(b'{"kind":"dea')
    file, again, _ = SaveFile.open(path)
    again.dealer.ledger += [entry for entry in match.dealer.ledger if isinstance(entry, Dealt)]
    file.write(again)
    assert saves.read(path)[1].dealer == again.dealer
    assert again.dealer.ledger[: len(match.dealer.ledger)] == match.dealer.ledger
    file.close()
    saves.delete(path)
    assert not ledger_path(path).exists()


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_without_its_ledger_a_game_plays_on_but_cannot_be_checked(damage):
    path, _, _ = long_game()
    damage(ledger_path(path))
    _, match, _ = SaveFile.open(path)
    assert "cannot be checked" in log_of(match)[-1]
    with pytest.raises(SpinnerError, match="cannot be checked"):
        record_of(finished(match))


# Records that were altered


def alterations(value):
    """Every way to change one number, flag or word in a value, and to shorten one list."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        yield value + 1
    elif isinstance(value, str):
        yield value[:-1] + ("1" if value[-1:] != "1" else "2")
    elif value:
        yield value[:-1]
        for at in {0, len(value) - 1}:
            yield from ([*value[:at], other, *value[at + 1 :]] for other in alterations(value[at]))


@pytest.fixture
def record():
    match = choose(new_match(seed=5, sealed=True, words=True), "ant", "bee", "sword", "axe", "shuffle", "0")
    return record_of(finished(match))


def test_every_altered_field_is_caught_but_those_that_only_describe(record, check):
    missed = set()
    for at, entry in enumerate(record["entries"]):
        for name, value in entry.items():
            for other in alterations(value):
                entries = [each | {name: other} if each is entry else each for each in record["entries"]]
                finding = check(record | {"entries": entries})
                if not finding.fault:
                    missed.add(f"{entry['kind']}.{name}")
                elif entry["kind"] not in ("word", "sixths"):  # Those show in the luck that follows.
                    assert finding.at == at + 1, finding.fault
    words = ("move", "prompt", "notation", "caption", "verdict", "worse", "equal", "for_the_table", "nobodys")
    assert missed == {"word.seat", "sixths.plain", "throw.undone", *(f"throw.{name}" for name in words)}


def renumbered(record, entries):
    return record | {"count": len(entries), "entries": [e | {"n": n} for n, e in enumerate(entries, 1)]}


def test_an_entry_that_is_dropped_added_or_moved_is_named(record, check):
    entries, hidden = record["entries"], set()
    for at, entry in enumerate(entries):
        before, after = entries[:at], entries[at + 1 :]
        assert check(record | {"entries": before + after}).fault
        assert check(record | {"entries": [*before, entry, entry, *after]}).at == at + 2
        assert not after or check(record | {"entries": [*before, after[0], entry, *after[1:]]}).at == at + 1
        for how, forged in (("dropped", before + after), ("added", [*before, entry, entry, *after])):
            if not check(renumbered(record, forged)).fault:
                hidden.add(f"{entry['kind']} {how}")
    # With the numbers mended, the last of a stream can go unseen, and a kept throw is there twice by right.
    assert hidden == {"shuffle dropped", "draw dropped", "throw dropped", "throw added"}


def test_a_shuffle_that_was_passed_over_is_missed(check):
    record = record_of(finished(choose(new_match(), "sword", "axe", "shuffle", "shuffle", "6")))
    fault = check(renumbered(record, record["entries"][:1] + record["entries"][2:])).fault
    assert fault == "Entry 2 (Ann's shuffle number 2) comes before number 1, which was dropped or moved."


def test_a_deal_that_was_altered_in_the_save_is_caught(check):
    match = at_the_throws()
    ticket, kept = match.throws[0].ticket, match.throws[0].luck
    match.kept_luck[ticket] = replace(kept, panels=kept.panels[::-1])
    match.note("")
    assert "(Ann's d20 throw number 1) was altered: its panel has" in check(record_of(finished(match))).fault


def test_the_command_says_what_it_found(record, tmp_path, capsys):
    def run(*flags):
        (path := tmp_path / "r.json").write_text(json.dumps(record, indent=1), "utf-8-sig", newline="\r\n")
        return main(["verify", str(path), *flags]), capsys.readouterr().out

    status, out = run("--hash", record["entries"][0]["hash"][:16].upper() + "…")
    assert (status, 'Bob mixed in "bee".' in out) == (0, True)
    assert "passes. Replayed from the secret: 2 deals, 1 shuffle, 1 draw, 2 seals, 2 app-made faces." in out
    assert run("--hash", "0" * 16)[0] == 1
    record["entries"][3]["order"].reverse()
    status, out = run("--json")
    assert (status, json.loads(out)["ok"], json.loads(out)["entry"]) == (1, False, 4)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:300], "not whole JSON"),
        (lambda text: "[" * 100_000, "not whole JSON"),
        (lambda text: " " * (33 << 20), "over the limit"),
        (lambda text: '{"format": "console-spinner save"}', "not a game's record"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
        (lambda text: text.replace('"secrets": ["', '"secrets": ["z'), "secret is not 64 of the digits"),
        (lambda text: text.replace('"entries": [', '"entries": [7, '), "not well formed"),
        (lambda text: text.replace('"tries": "', '"tries": "999999d6+999999d6=1 '), "more dice"),
        (lambda text: text.replace('"tries": "', '"tries": "1d0=1 '), "not well formed"),
        (lambda text: text.replace('"word": "', '"word": "\\ud800'), "not well formed"),
        (lambda text: text.replace('"shape": "30"', '"shape": "999999999999"'), "another order"),
        (lambda text: text.replace('"shape": "4d6>=5"', '"shape": "999d999!>=1"'), "not of plain dice"),
    ],
)
def test_a_damaged_or_hostile_file_gets_a_plain_answer(record, tmp_path, capsys, damage, words):
    (path := tmp_path / "r.json").write_text(damage(json.dumps(record)))
    assert main(["verify", str(path)]) == 1
    assert words in "".join(capsys.readouterr())
