from dataclasses import replace

import pytest

from hardware.assembly import DOWN, Step, assemble
from hardware.checks import fit, magnet
from hardware.design import CONTROLLERS, ESP32_S3, Controller, Design
from hardware.solids import box, overlap, rod
from hardware.tests.consoles import changed, designed, fails, moved, solid, without


def reordered(step, before):
    """The console with the step that fits one part moved to just before another's."""
    steps = list(designed().steps)
    moving = steps.pop([s.part for s in steps].index(step))
    steps.insert([s.part for s in steps].index(before), moving)
    return replace(designed(), steps=tuple(steps))


def test_a_pocket_too_small_for_the_bearing_is_a_collision():
    assert fails(fit.no_collisions(designed(bearing_fit=-0.2))) == "base cuts into bearing"


@pytest.mark.parametrize("step", [-0.1, 0.1])
def test_every_fit_that_the_fit_test_can_choose_goes_together(step):
    fits = {name: getattr(Design(), name) + step for name in ("bearing_fit", "shaft_fit", "magnet_fit")}
    assert fit.no_collisions(designed(**fits)).passed
    assert magnet.centred_on_chip(designed(**fits)).passed


def test_a_pointer_that_clears_a_flat_but_not_a_corner_stops_the_rotor():
    console = changed("pointer", solid=solid("pointer") + box((-1, 1), (-44, -37), (47, 49)))
    assert fit.no_collisions(console).passed
    assert fails(fit.turns_freely(console)) == "0.00 mm (pointer)"


def test_a_magnet_that_all_but_touches_the_chip_does_not_turn_freely():
    assert fails(fit.turns_freely(moved("AS5600", z=0.8))) == "0.20 mm (AS5600)"


def test_a_shoulder_that_reaches_the_bearings_shield_does_not_turn_freely():
    top = Design().bearing_bottom
    assert "bearing" in fails(
        fit.turns_freely(changed("spindle", solid=solid("spindle") + rod(15, top - 2, top)))
    )


@pytest.mark.parametrize("setting", [0.0, 12.0])
def test_the_brake_clears_everything_at_both_ends_of_its_travel(setting):
    console = designed(brake_setting=setting)
    assert fit.no_collisions(console).passed
    assert fit.turns_freely(console).passed
    assert console["felt"].solid.min_gap(console["drum"].solid, 1) < 0.05


def test_a_lower_rotor_is_in_the_way_of_the_brakes_screw():
    assert "screw meets rotor at 12 mm in" in fails(fit.brake_can_be_set(moved("rotor", z=-3, y=2.5)))


def test_the_screwdriver_needs_a_flat_of_the_rotor_turned_to_it():
    console = changed("rotor", solid=solid("rotor").rotate((0, 0, 30)))
    assert fails(fit.brake_can_be_set(console)) == "screwdriver meets rotor at 12 mm in"


def test_a_short_slot_stops_the_brake():
    design = Design()
    plug = box((-2, 2), (50, 53), (design.ceiling, design.cover_top))
    console = changed("cover", solid=solid("cover") + plug)
    assert fails(fit.brake_can_be_set(console)) == "screw meets cover at 0 mm in"


def test_without_its_rails_the_brake_swings():
    console = changed("cover", solid=solid("cover") - box((-5, 5), (15, 35), (0, Design().ceiling)))
    assert fails(fit.brake_stays_centred(console)) == "it can swing right; it can swing left"


def test_the_pointer_cannot_go_in_once_the_cover_is_on():
    assert "pointer meets base" in fails(fit.can_be_assembled(reordered("pointer", before="magnet")))


def test_without_its_screws_the_cover_lifts_off_with_the_brake_and_the_pointer():
    assert "cover, pointer, brake" in fails(fit.stays_together(without("cover screw")))


@pytest.mark.parametrize(
    "board",
    [Controller("thumb", 22.5, 18, 1.2, row_spacing=15.24), replace(ESP32_S3, length=57.2, width=28)],
    ids=["thumb-sized", "wide S3"],
)
def test_a_board_of_the_makers_own_gets_a_floor_that_holds_it(board):
    console = assemble(Design(), board)
    assert fit.no_collisions(console).passed
    assert fit.stays_together(console).passed


def test_a_board_longer_than_the_s3_does_not_fit():
    console = assemble(Design(), replace(ESP32_S3, length=66))
    assert "base cuts into microcontroller" in fails(fit.no_collisions(console))


@pytest.mark.parametrize("board", CONTROLLERS, ids=lambda board: board.name)
@pytest.mark.parametrize("push", [-0.5, 0.5])
def test_the_floor_takes_the_push_and_the_pull_of_the_plug(board, push):
    console = assemble(Design(), board)
    assert overlap(console["microcontroller"].solid.translate((0, push, 0)), console["floor"].solid) > 0.5


def test_the_bearing_cannot_go_in_through_the_deck():
    steps = [
        Step("bearing", "base", DOWN) if (s.part, s.onto) == ("bearing", "base") else s
        for s in designed().steps
    ]
    assert "bearing meets base" in fails(fit.can_be_assembled(replace(designed(), steps=tuple(steps))))


def test_the_shim_cannot_go_in_after_the_mount():
    assert "shim meets sensor mount" in fails(fit.can_be_assembled(reordered("shim", before="mount screw 1")))


def test_every_part_needs_a_step():
    steps = tuple(step for step in designed().steps if step.part != "drum")
    assert fails(fit.can_be_assembled(replace(designed(), steps=steps))) == "no step fits drum"


def test_a_screw_cannot_be_driven_once_the_floor_is_on():
    result = fails(fit.screws_hold(reordered("cover screw 2", before="feet")))
    assert result == "floor hides cover screw 2"


def test_a_screw_in_an_oversize_hole_has_no_grip():
    console = changed("spindle", solid=solid("spindle") - rod(3, 30, 60))
    assert fails(fit.screws_hold(console)) == "rotor screw grips only 0.0 mm"


def test_without_its_screw_the_rotor_lifts_off_and_the_drum_follows():
    assert "rotor, drum can slide up" in fails(fit.stays_together(without("rotor screw")))


def test_without_the_mounts_screws_the_sensor_drops_out():
    result = fails(fit.stays_together(without("mount screw")))
    assert result.startswith("sensor mount, shim, sensor board")
    assert result.endswith("can slide down")


def test_without_its_cable_tie_the_board_is_loose():
    assert "microcontroller" in fails(fit.stays_together(without("cable tie")))


def test_a_window_with_no_room_for_a_large_chip_is_found():
    assert fails(fit.gauge_takes_chip(designed(chip_fit=0.15))) == "its window is 0.05 mm too narrow"


@pytest.mark.parametrize(("x", "y"), [(0.15, 0), (-0.15, 0), (0, 0.15), (0, -0.15)])
def test_the_gauge_refuses_a_chip_that_is_off_centre(x, y):
    assert fails(fit.gauge_takes_chip(moved("AS5600", x, y))) == "it cuts into AS5600"
