import math
from dataclasses import replace

import pytest

from hardware.assembly import Part
from hardware.checks import sight
from hardware.design import Design
from hardware.solids import box, centred, rod
from hardware.tests.consoles import changed, designed, fails, moved, solid, without

CUBE = Part("cube", box(centred(2), centred(2), centred(2)), "plastic")


def views_of_cube(*others):
    console = replace(designed(), parts=(CUBE, *others))
    return dict(zip(sight.VIEWS, sight.in_sight(console, "cube", grain=1), strict=True))


def test_a_cube_in_the_open_shows_its_front_and_its_top():
    tilt = math.radians(20)
    assert views_of_cube()[0, 20] == pytest.approx(4 * math.cos(tilt) + 4 * math.sin(tilt))


def test_a_wall_hides_a_cube_from_the_front_alone():
    seen = views_of_cube(Part("wall", box(centred(9), (-4, -3), (-1, 9)), "plastic"))
    assert seen[0, 20] == 0
    assert seen[180, 20] == pytest.approx(views_of_cube()[0, 20])


def test_only_the_column_hides_the_lamp():
    seen = sight.in_sight(designed(), "lamp", grain=2)
    assert [view for view, area in zip(sight.VIEWS, seen, strict=True) if area < 4] == [(180, 20)]


@pytest.mark.parametrize(("x", "y", "z"), [(0, 0, -3), (30, 60, -32)], ids=["in the pointer", "on the board"])
def test_a_lamp_that_is_shut_in_is_found(x, y, z):
    assert fails(sight.lamp_is_seen(moved("lamp", x, y, z))).endswith(" in 0 views")


def test_without_the_cover_the_brake_shows():
    fails(sight.brake_is_hidden(without("cover")))


def test_a_hole_in_the_cover_shows_the_brake():
    hole = rod(24, Design().ceiling - 1, 99, at=(0, 42))
    fails(sight.brake_is_hidden(changed("cover", solid=solid("cover") - hole)))
