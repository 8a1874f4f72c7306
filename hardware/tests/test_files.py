import csv
import re
from pathlib import Path

import numpy as np
import pytest

from hardware import files, stl
from hardware.checks.finding import Finding
from hardware.command import publish
from hardware.design import Design
from hardware.drawing.labels import Label, picture
from hardware.drawing.render import Camera, render
from hardware.kit import Kit
from hardware.parts import base, sensor
from hardware.solids import box

HARDWARE = Path(__file__).parents[1]
BLOCK = box((-5, 5), (-5, 5), (0, 10))
PASS, FAIL = Finding("Gap", "1 mm", "1 mm", True), Finding("Gap", "1 mm", "3 mm", False)


@pytest.fixture
def is_stale(tmp_path):
    def compare(name, committed, generated):
        (tmp_path / name).write_bytes(committed)
        return files.stale(tmp_path, {name: generated}) == [name]

    return compare


def drawn(solid, text="block"):
    return picture(
        [(solid, (200, 100, 50))], Camera((300, 200), (0, 0, 5), 9, 30, 30), [Label(text, (0, 0, 5))]
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_picture_shows_the_nearer_of_two_blocks_at_its_true_size(order):
    shapes = [(BLOCK, (0, 0, 255)), (box((-2, 2), (-9, -8), (4, 7)), (255, 0, 0))][::order]
    red, _, blue = np.asarray(render(shapes, Camera((200, 200), (0, 0, 5), 10, 0, 0))).astype(int).T
    assert (red > blue + 100).sum() == pytest.approx(40 * 30, rel=0.08)
    assert (blue > red + 100).sum() == pytest.approx(100 * 100 - 40 * 30, rel=0.03)


def test_a_mesh_with_other_last_digits_and_other_triangles_is_current(is_stale):
    solid = sensor.mount(Design())
    assert not is_stale("a.stl", stl.encode(solid.refine(2).scale(1 + 1e-7)), stl.encode(solid))


def test_a_hundredth_of_a_millimetre_on_one_fit_is_stale(is_stale):
    assert is_stale("a.stl", *(stl.encode(base.base(Design(bearing_fit=fit))) for fit in (0.1, 0.11)))


def test_a_picture_with_other_last_digits_is_current(is_stale):
    assert not is_stale("a.png", drawn(BLOCK.scale(1 + 1e-4)), drawn(BLOCK))


def test_a_picture_of_another_shape_or_with_another_label_is_stale(is_stale):
    assert is_stale("a.png", drawn(BLOCK.scale((1, 1, 1.05))), drawn(BLOCK))
    assert is_stale("a.png", drawn(BLOCK, "block."), drawn(BLOCK))


@pytest.mark.parametrize(
    ("committed", "stale"),
    [(b"2.3 s\r\n", False), (b"2.4 s\n", True), (b"2.2 ms\n", True), (b"2.2 s 1.0\n", True)],
)
def test_a_figure_may_round_either_way(is_stale, committed, stale):
    assert is_stale("a.md", committed, b"2.2 s\n") == stale


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-50], lambda data: b"\xff" * len(data)]
)
def test_a_damaged_file_is_stale(is_stale, damage):
    for name, data in {"a.stl": stl.encode(BLOCK), "a.png": drawn(BLOCK), "a.md": b"2.2 s\n"}.items():
        assert is_stale(name, damage(data), data)


def test_checking_names_a_stale_file_and_writes_nothing(tmp_path, capsys):
    assert publish(Kit([PASS], {"parts.csv": b"new"}), tmp_path, check_only=True) == 1
    assert "parts.csv is out of date" in capsys.readouterr().err
    assert not (tmp_path / "parts.csv").exists()


def test_what_is_written_then_checks_out(tmp_path):
    kit = Kit([PASS], {"stl/block.stl": stl.encode(BLOCK)})
    assert [publish(kit, tmp_path, check_only) for check_only in (False, True)] == [0, 0]


def test_a_failed_check_fails_the_command_though_the_files_are_current(tmp_path, capsys):
    assert publish(Kit([PASS, FAIL], {}), tmp_path, check_only=True) == 1
    assert "FAIL  Gap: 3 mm" in capsys.readouterr().out


def test_a_file_that_is_no_longer_generated_is_reported_and_kept(tmp_path, capsys):
    publish(Kit([], {"stl/old.stl": stl.encode(BLOCK)}), tmp_path, check_only=False)
    assert publish(Kit([], {}), tmp_path, check_only=False) == 1
    assert "stl/old.stl is no longer generated" in capsys.readouterr().err
    assert (tmp_path / "stl/old.stl").exists()


def test_the_guide_links_every_generated_file_and_nothing_that_is_missing():
    links = set(re.findall(r"\]\((?!https:)([^#)]+)", (HARDWARE / "README.md").read_text(encoding="utf-8")))
    generated = {
        f"{folder}/{path.name}" for folder in files.FOLDERS for path in (HARDWARE / folder).iterdir()
    }
    assert generated <= links
    assert [link for link in links if not (HARDWARE / link).exists()] == []


def test_the_parts_cost_about_twenty_dollars_and_the_magnet_carries_its_warning():
    rows = {row["part"]: row for row in csv.DictReader((HARDWARE / "parts.csv").read_text().splitlines())}
    assert 15 <= sum(float(row["price_usd"]) for row in rows.values() if row["needed"] == "always") <= 23
    assert "must be diametric" in rows["Magnet"]["note"]
