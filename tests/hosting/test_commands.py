"""Tokens, seats, consent and the journal."""

import json
from random import Random

import pytest

from spinner.device.events import Turning
from spinner.engine.agree import agree
from spinner.engine.chance import random_answer
from spinner.engine.codec import decode, encode
from spinner.errors import SpinnerError
from spinner.hosting.commands import Reply, TypeFace, Use
from spinner.hosting.events import Logged, Moved, Told
from spinner.hosting.prompts import Draft, Preview, Prompt
from spinner.play.catalogue import engine_ids, load_engine
from spinner.play.saved_match import SavedMatch
from spinner.play.table_rules import TableRules
from tests.hosting.table import ANN, BOB, Table, at_the_throws
from tests.play.duel import Duel


def started(game):
    engine = load_engine(game)
    return Table(saved=SavedMatch.start(engine, agree(engine), TableRules()))


@pytest.mark.parametrize("order", [(ANN, BOB), (BOB, ANN)])
def test_two_secret_choices_made_at_the_same_time_are_both_taken(order):
    table = started("micro-universe")
    prompts = [table.prompt(seat) for seat in order]
    for prompt in prompts:
        table.host.send(Reply(prompt.seat, prompt.token, prompt.options[0].id))
    assert " sends " in table.events(Logged)[0].line.text


def test_a_seat_is_given_only_its_own_prompts_and_cannot_answer_anothers():
    table = Table()
    assert [prompt.seat for prompt in table.host.prompts([BOB])] == [BOB]
    with pytest.raises(SpinnerError, match="another player"):
        table.host.send(Reply(BOB, table.prompt(ANN).token, "axe"))
    assert table.game.picks == ("", "")


def test_a_repeated_command_is_refused_even_when_the_game_asks_the_same_again():
    table = Table("sword", "axe")
    command = Reply(ANN, table.prompt(ANN).token, "shuffle")
    table.host.send(command)
    before = table.game, table.host.journal.latest
    with pytest.raises(SpinnerError, match="no longer"):
        table.host.send(command)
    assert (table.game, table.host.journal.latest) == before


def test_a_refused_answer_leaves_its_token_good():
    table = Table()
    token = table.prompt(ANN).token
    with pytest.raises(SpinnerError, match="not one of the choices"):
        table.host.send(Reply(ANN, token, "spoon"))
    table.host.send(Reply(ANN, token, "axe"))
    assert table.game.picks == ("axe", "")


def test_a_token_from_before_an_undo_is_stale():
    table = Table()
    command = Reply(ANN, table.prompt(ANN).token, "axe")
    table.host.send(command)
    table.use(ANN, "undo")
    with pytest.raises(SpinnerError, match="no longer"):
        table.host.send(command)


def test_a_repeated_undo_takes_back_one_move():
    table = Table("sword", "axe", "shuffle", "shuffle")
    command = Use(ANN, "undo", table.host.status.edition)
    table.host.send(command)
    with pytest.raises(SpinnerError, match="moved on"):
        table.host.send(command)
    assert table.match.timeline.now.number == 3


@pytest.mark.parametrize("face", [0, 7, -1])
def test_there_are_six_faces(face):
    table = at_the_throws()
    with pytest.raises(SpinnerError, match="from 1 to 6"):
        table.host.send(TypeFace(ANN, table.prompt(ANN).token, face))


def test_a_player_takes_back_their_own_secret_unasked():
    table = Table("sword")
    table.use(ANN, "undo")
    assert table.game.picks == ("", "")


@pytest.mark.parametrize(("anns_word", "picks"), [("I agree", ("", "")), ("No", ("sword", ""))])
def test_anothers_secret_is_taken_back_only_with_their_consent(anns_word, picks):
    table = Table("sword")
    table.use(BOB, "undo")
    assert (table.game.picks, table.prompt(BOB).text) == (("sword", ""), "Pick a weapon")
    table.reply(ANN, anns_word)
    assert table.game.picks == picks


def test_a_restart_does_not_free_anothers_secret():
    first = Table("sword")
    first.host.close()
    table = Table(saved=SavedMatch.resume(first.host.save_path))
    table.use(BOB, "undo")
    assert table.prompt(ANN).text == "May your last secret choice be taken back?"


def test_a_secret_that_was_taken_back_is_not_made_again_by_another():
    table = Table("sword")
    table.use(ANN, "undo")
    table.use(BOB, "redo")
    table.reply(ANN, "No")
    assert table.game.picks == ("", "")


def test_consent_lapses_when_the_game_moves_on():
    table = Table("sword")
    table.use(BOB, "undo")
    consent = table.prompt(ANN)
    table.reply(BOB, "Axe")
    with pytest.raises(SpinnerError, match="no longer"):
        table.host.send(Reply(ANN, consent.token, consent.options[0].id))
    assert table.game.picks == ("sword", "axe")


@pytest.mark.parametrize("turning", [False, True])
def test_undo_needs_consent_once_the_rotor_turns_even_if_that_is_still_in_the_queue(turning):
    table = at_the_throws("6")
    if turning:
        table.host.post(Turning("A", 100))
    table.use(ANN, "undo")
    assert table.prompt(ANN).dialogue == ("consent" if turning else "")


def test_an_undo_is_an_event_and_erases_none():
    table = Table("sword")
    table.reply(BOB, "Axe")
    before = table.host.journal.after(0)
    table.use(BOB, "undo")
    table.reply(ANN, "I agree")
    table.reply(BOB, "I agree")
    entries = table.host.journal.after(0)
    assert entries[: len(before)] == before
    assert [entry.number for entry in entries] == list(range(1, len(entries) + 1))
    assert [(each.how, each.move) for each in table.events(Moved)] == [("move", 2), ("undo", 1)]


def test_a_preview_answers_what_the_request_would():
    table = at_the_throws()
    table.use(ANN, "modify")
    table.reply(ANN, "Ann")
    previews = [table.host.preview(ANN, table.prompt(ANN).token, Draft(by)) for by in (3, 21)]
    assert previews == [Preview(summary="It becomes d20+5."), Preview("Give a whole number from -20 to 20.")]


def test_a_view_that_fails_is_told_once_and_the_host_lives(monkeypatch):
    table = Table()
    monkeypatch.setattr(Duel, "view", lambda *_: [][0])
    assert [table.host.view(None).headline for _ in range(3)] == ["The game cannot be shown"] * 3
    assert len(table.events(Told)) == 1


@pytest.mark.parametrize("game", engine_ids())
def test_prompts_views_and_events_are_plain_data_in_every_game(game):
    table, rng = started(game), Random(1)
    host, seats = table.host, range(len(table.match.setup.names))
    for _ in range(60):
        if not (prompts := host.prompts(seats)):
            break
        prompt = rng.choice(prompts)
        assert decode(Prompt, json.loads(json.dumps(encode(prompt)))) == prompt
        assert json.dumps(encode([host.view(prompt.seat), host.status]), allow_nan=False)
        if prompt.throw:
            host.send(TypeFace(prompt.seat, prompt.token, rng.randint(1, 6)))
        else:
            request = host._hosted._questions.find(prompt.token).request
            host.send(Reply(prompt.seat, prompt.token, random_answer(request, rng)))
    kinds = {entry["kind"] for entry in json.loads(json.dumps(encode(host.journal.after(0))))}
    assert {"opened", "moved", "logged"} <= kinds
    assert "told" not in kinds
