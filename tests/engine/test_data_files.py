from dataclasses import dataclass

import pytest

from spinner.engine import DataFiles, FieldError, Origin, SpinnerError

SHIPPED = 'format = 1\n[rules]\nturns = 10\n[figure."Big Orc"]\ncost = 5\nspeed = 6\norigin = "source"\n'


@dataclass(frozen=True)
class Figure:
    name: str
    cost: int
    speed: int
    origin: Origin

    def __post_init__(self):
        if self.cost < 0:
            raise FieldError("cannot be negative.", "cost")


@dataclass(frozen=True)
class Rules:
    turns: int


@pytest.fixture
def with_players_file(tmp_path, monkeypatch):
    package = tmp_path / f"game_{tmp_path.name}"
    (package / "data").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "data" / "army.toml").write_text(SHIPPED)
    monkeypatch.syspath_prepend(tmp_path)

    def files(text, encoding="utf-8"):
        (tmp_path / "army.toml").write_bytes(text.encode(encoding))
        return DataFiles(package.name, tmp_path)

    return files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_player_changes_one_field_and_adds_an_entry(with_players_file, encoding):
    text = '[Figure."big orc"]\r\nCost\xa0= 7\r\n[Figure.Elf]\r\ncost = 1\r\nspeed = 8 # café\r\n'
    assert with_players_file(text, encoding).entries("army.toml", "figure", Figure) == {
        "Big Orc": Figure("Big Orc", 7, 6, "player"),
        "Elf": Figure("Elf", 1, 8, "player"),
    }


def test_a_player_removes_an_entry_and_changes_a_rule(with_players_file):
    files = with_players_file('[rules]\nturns = 3\n[figure."Big Orc"]\nremove = true\n')
    assert (files.entries("army.toml", "figure", Figure), files.record("army.toml", "rules", Rules)) == (
        {},
        Rules(3),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[figure.Elf]\ncost = 1\nspeed = 1\n\n[figure.Imp]\nspeed = 2\ncost = -1",
            "line 7: .*cannot be negative",
        ),
        ('# cost = 1\n[figure."Big Orc"]\ncost = "five"', "line 3: .*expected a whole number"),
        ('[figure."Big Orc"]\nsped = 1', "line 2: .*Did you mean speed"),
        ("\n[figure.Elf]\ncost = 1", "line 2: .*give a value for speed"),
        ("\n[figures.Elf]\ncost = 1", "line 2: .*Did you mean figure"),
        ("figure = 3", "line 1: .*expected a table"),
        ("\n[figure.Elf\n", "not valid TOML.*line 2"),
        ("format = 2", "Upgrade"),
        ("a = " + "[" * 5000, "nested too deeply|not valid TOML"),
        ("#" * 2_000_000, "over the limit"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named_with_its_line(with_players_file, text, message):
    with pytest.raises(SpinnerError, match=message):
        with_players_file(text).entries("army.toml", "figure", Figure)
