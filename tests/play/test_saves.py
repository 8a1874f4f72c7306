import errno
import json
import os

import pytest

from spinner.errors import SpinnerError
from spinner.play import saves
from spinner.play.saves import SaveFile
from spinner.storage import NewerVersionError, previous_of
from tests.play.duel import Duel, Mix, at_the_throws, choose, log_of, new_match


def reopened(file):
    file.close()
    return SaveFile.open(file.path)


def played(*answers, name=""):
    match = new_match()
    file = SaveFile.create(match, name)
    choose(match, *answers)
    return file, match


def test_a_restart_keeps_the_game_its_log_and_its_deal():
    file, match = played("sword", "axe", "20")
    _, again, warning = reopened(file)
    assert (again.game, log_of(again), warning) == (match.game, log_of(match), "")
    assert [thrown.panels for thrown in again.throws] == [thrown.panels for thrown in match.throws]


def test_undo_after_a_restart_still_needs_consent_and_keeps_the_face():
    file, match = played("sword", "axe", "6")
    match.spin(match.throws[0], 2)
    _, again, _ = reopened(file)
    assert again.undo_reveals()
    again.undo()
    assert again.throws[0].kept.natural == 2


def test_faces_spun_towards_a_throw_survive_a_restart():
    match = at_the_throws(method="every-die")
    file = SaveFile.create(match)
    match.spin(match.throws[0], 3)
    assert reopened(file)[1].throws[0].luck.faces == (3,)


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("call", "nth"), [("open", 1), ("fsync", 1), ("replace", 1), ("replace", 2)])
def test_a_kill_at_any_point_of_a_write_leaves_the_last_whole_step(monkeypatch, call, nth):
    file, match = played("sword")
    real, calls = getattr(os, call), []

    def dying(*arguments, **keywords):
        calls.append(call)
        if len(calls) == nth:
            raise Killed
        return real(*arguments, **keywords)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, call, dying)
        choose(match, "axe")
    assert saves.saved_paths() == [file.path]
    assert reopened(file)[1].game.picks == ("sword", "")


def without_steps(text):
    body = json.loads(text)
    body["match"]["moments"][-1]["game"]["steps"] = []
    return json.dumps(body)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: "\0" * 500,
        lambda text: "[" * 100_000,
        lambda text: "[]",
        lambda text: text.replace('"sides":20', '"sides":"twenty"'),
        lambda text: text.replace("duel.die", "duel.gone"),
        lambda text: text.replace('"version":3', '"version":"one"'),
        without_steps,
    ],
)
def test_a_damaged_save_falls_back_to_the_previous_one_and_says_so(damage):
    file, _ = played("sword", "axe")
    broken = damage(file.path.read_text())
    file.path.write_text(broken)
    _, match, warning = reopened(file)
    assert match.game.picks == ("sword", "")
    assert "was damaged" in warning
    assert file.path.with_name(file.path.name + ".damaged").read_text() == broken


def _set(*path):
    def change(body):
        *keys, last, value = path
        for key in keys:
            body = body[key]
        body[last] = value

    return change


@pytest.mark.parametrize(
    "change",
    [
        _set("rules", "bots", [[5, "quick"]]),
        _set("rules", "consoles", {"A": 2}),
        _set("setup", "names", ["Ann"]),
        _set("moments", []),
        _set("moments", 0, "game", "names", []),
        _set("moments", -1, "game", "totals", []),
        _set("moments", -1, "game", "sides", -3),
        _set("moments", -1, "game", "steps", [{"tag": "duel.prize"}]),
        _set("moments", -1, "game", "end", {"winners": [7], "text": ""}),
        _set("luck", 0, 1, "order", [0, 0, 99]),
        _set("luck", -1, 1, "faces", [9]),
    ],
)
def test_a_save_that_is_well_formed_but_does_not_add_up_is_damaged(change):
    file, _ = played("sword", "axe", "shuffle", "20")
    body = json.loads(file.path.read_text())
    change(body["match"])
    file.path.write_text(json.dumps(body))
    _, match, warning = reopened(file)
    assert "was damaged" in warning
    assert match.requests[0].prompt == "Which die?"


def test_a_save_whose_bot_is_not_installed_says_so_and_is_left_alone():
    file, _ = played("sword", "axe")
    body = json.loads(file.path.read_text())
    body["match"]["rules"]["bots"] = [[1, "genius"]]
    file.path.write_text(text := json.dumps(body))
    with pytest.raises(SpinnerError, match="must be installed first"):
        reopened(file)
    assert file.path.read_text() == text


def test_an_engine_that_draws_without_end_is_stopped(monkeypatch):
    match = choose(new_match(), "sword", "axe")
    monkeypatch.setattr(Mix, "answer", lambda step, game, *_: game.push(step))
    with pytest.raises(SpinnerError, match="draws without end"):
        choose(match, "shuffle")


def test_listing_the_saves_parses_only_the_head_of_each():
    file, _ = played("sword", name='a ,"engine_version": b')
    previous_of(file.path).unlink()
    file.path.write_bytes(file.path.read_bytes()[:300] + b"\0" * 10_000)
    assert [(each.name, each.about) for each in saves.summaries()] == [(file.name, "Duel: Ann v Bob")]


def test_listing_the_saves_does_not_use_up_the_warning():
    file, _ = played("sword", "axe")
    file.path.write_text("{")
    assert [summary.name for summary in saves.summaries()] == ["Duel"]
    assert "was damaged" in reopened(file)[2]


def test_a_save_with_no_good_copy_is_named_and_left_alone():
    file, _ = played("sword")
    for path in (file.path, previous_of(file.path)):
        path.write_text("{")
    with pytest.raises(SpinnerError, match="no good previous copy"):
        reopened(file)
    assert file.path.read_text() == "{"


@pytest.mark.parametrize("key", ["version", "engine_version"])
def test_a_save_from_a_newer_version_is_refused_and_left_alone(key):
    file, _ = played("sword")
    newer = json.dumps(json.loads(file.path.read_text()) | {key: 99})
    file.path.write_text(newer)
    with pytest.raises(NewerVersionError, match="newer"):
        reopened(file)
    assert file.path.read_text() == newer


def test_an_engines_migrations_open_its_older_saves(monkeypatch):
    file, _ = played("sword")
    monkeypatch.setattr(Duel, "save_version", 2)
    monkeypatch.setattr(Duel, "migrations", {1: lambda state: state | {"sides": 12}})
    assert reopened(file)[1].game.sides == 12


def test_a_full_disk_is_reported_loses_nothing_and_is_recovered_from(monkeypatch):
    file, match = played("sword")
    on_disk = file.path.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        choose(match, "axe")
    assert "No space left" in file.fault
    assert file.path.read_bytes() == on_disk
    assert not list(file.path.parent.glob("*.tmp"))
    choose(match, "6")
    assert not file.fault
    assert reopened(file)[1].game == match.game


def test_a_folder_that_cannot_be_made_is_reported_and_play_goes_on(home):
    home.write_text("in the way")
    file, match = played("sword")
    assert "Cannot write" in file.fault
    assert match.game.picks == ("sword", "")


def test_a_second_copy_of_the_app_can_neither_open_nor_delete_a_game_in_use():
    file, _ = played("sword")
    for attempt in (lambda: SaveFile.open(file.path), lambda: saves.delete(file.path)):
        with pytest.raises(SpinnerError, match="Duel is open in another copy"):
            attempt()
    assert reopened(file)[1].game.picks == ("sword", "")


def test_a_new_game_overwrites_nothing():
    first, _ = played("sword", name="Friday")
    first.close()
    assert played(name="FRIDAY")[0].name == "FRIDAY 2"
    assert reopened(first)[1].game.picks == ("sword", "")


@pytest.mark.parametrize("name", ["../../escape", "CON", "a/b\\c:*?", "[bold]x", "魔法", ".", "-rf"])
def test_any_name_stays_a_name_inside_the_saves_folder(name, home):
    file, _ = played(name=name)
    assert file.path.parent == home / "saves"
    assert saves.find(name) == file.path
    assert saves.summaries()[0].name == name
