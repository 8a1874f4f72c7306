import pytest
from manifold3d import Manifold

from hardware import stl
from hardware.checks.printing import needs_no_supports, watertight
from hardware.design import Design
from hardware.parts import base, fit_trial
from hardware.solids import box, centred, overlap, rod, turned
from hardware.tests.consoles import fails, solid

CUBE = Manifold.cube((10, 10, 10))


def test_a_cube_is_watertight():
    assert watertight({"cube": stl.encode(CUBE)}).passed


def test_a_missing_triangle_leaves_three_open_edges():
    assert fails(watertight({"cube": stl.encode(CUBE)[:-50]})) == "cube has 3 open or shared edges"


def test_cubes_that_meet_only_along_an_edge_are_not_watertight():
    assert "shared edges" in fails(watertight({"pair": stl.encode(CUBE + CUBE.translate((10, 10, 0)))}))


def test_a_part_must_be_one_piece():
    assert "2 pieces" in fails(watertight({"pair": stl.encode(CUBE + CUBE.translate((20, 0, 0)))}))


def arch(span):
    return box((-10, 10), (0, 5), (0, 4)) - box((-span / 2, span / 2), (-1, 6), (-1, 2))


@pytest.mark.parametrize("shape", [CUBE, turned([(4, 0), (12, 4)]), arch(4.5)], ids=["cube", "45°", "bridge"])
def test_printable_shapes(shape):
    assert needs_no_supports({"part": shape}).passed


@pytest.mark.parametrize(
    "shape",
    [
        turned([(4, 0), (16, 4)]),
        arch(8),
        box((0, 5), (0, 5), (0, 2)) + box((0, 6), (0, 5), (2, 3)),
        rod(30, 0, 4) - rod(22, -1, 2) - rod(19, -1, 5),
        CUBE + CUBE.translate((20, 0, 3)),
    ],
    ids=["56°", "long bridge", "short shelf", "ledge round a hole", "island"],
)
def test_shapes_that_need_supports(shape):
    assert "overhangs" in fails(needs_no_supports({"part": shape}))


def test_the_base_would_need_supports_the_right_way_up():
    fails(needs_no_supports({"base": base.base(Design()).translate((0, 0, -Design().wall))}))


def test_the_cover_would_need_supports_the_right_way_up():
    fails(needs_no_supports({"cover": solid("cover").translate((0, 0, -Design().height))}))


@pytest.mark.parametrize(
    ("x", "ring", "peg", "window"), [(-25, 22.0, 8.0, 4.05), (0, 22.1, 7.9, 4.15), (25, 22.2, 7.8, 4.25)]
)
def test_the_fit_test_runs_from_tight_to_loose(x, ring, peg, window):
    piece = fit_trial.fit_test(Design())
    hole = box((x - 12, x + 12), (-0.01, 0.01), (2, 3)) - piece
    post = box((x, x + 12), (-30, -20), (5, 6)) ^ piece
    opening = box((x - 4, x + 4), centred(0.02, fit_trial.WINDOW_Y), (6, 7)) - piece
    widths = [shape.bounding_box()[3] - shape.bounding_box()[0] for shape in (hole, post, opening)]
    assert widths == pytest.approx([ring, peg, window], abs=0.01)


@pytest.mark.parametrize("x", [-25, 0, 25])
def test_the_chip_can_be_tried_in_each_window_while_on_its_board(x):
    design, piece = Design(), fit_trial.fit_test(Design())
    face_down = (solid("AS5600") + solid("sensor board")).translate((0, 0, -design.sensor_board_top))
    face_down = face_down.rotate((180, 0, 0)).translate((x, fit_trial.WINDOW_Y, fit_trial.WINDOW_TOP + 1))
    assert overlap(face_down, piece) == 0
    assert overlap(face_down.translate((0.3, 0, 0)), piece) > 0.1
