from dataclasses import replace

import pytest

from hardware.assembly import Part
from hardware.checks import spin
from hardware.design import Design
from hardware.parts import brake
from hardware.solids import box, rod
from hardware.tests.consoles import changed, designed, fails, solid


def test_a_blocks_mass_centre_and_inertia_are_the_textbooks():
    block = Part("block", box((10, 40), (-10, 10), (0, 10)), "plastic", turns=True)
    mass, centre, inertia = spin.mass_properties(replace(designed(), parts=(block,)))
    assert mass == pytest.approx(6 * 1.24)
    assert centre == pytest.approx([25, 0, 5])
    assert inertia == pytest.approx(6 * 1.24e-3 * ((0.03**2 + 0.02**2) / 12 + 0.025**2))


def test_a_large_button_on_one_panel_unbalances_the_rotor():
    fails(spin.balanced(changed("rotor", solid=solid("rotor") + rod(8, 50, 58, at=(0, -30)))))


def test_the_brakes_torque_is_that_of_two_cantilevers():
    # 6 mm in, a 10 degree V bends each arm 1.04 mm at 36.1 mm from its root: 0.0705 N on a 13 mm radius.
    assert brake.torque(Design()) == pytest.approx(2 * 0.3 * 0.0705 * 0.013, rel=0.01)


@pytest.mark.parametrize("setting", [0.0, 12.0])
def test_the_brake_at_either_end_gives_the_wrong_time(setting):
    fails(spin.spin_time(designed(brake_setting=setting)))


def test_a_much_heavier_rotor_spins_too_long():
    fails(spin.spin_time(replace(designed(), design=Design(density=2.5))))


def test_flimsy_arms_cannot_brake_enough():
    assert "none at half" in fails(
        spin.brake_has_range(replace(designed(), design=Design(arm_thickness=0.5)))
    )


def test_numerals_that_run_the_other_way_are_found():
    assert fails(spin.numerals_match_firmware(designed(numerals=(1, 6, 5, 4, 3, 2)))) == "1 6 5 4 3 2"


def test_numerals_are_read_from_the_mesh_so_a_mirrored_rotor_is_found():
    mirrored = changed("rotor", solid=solid("rotor").mirror((1, 0, 0)))
    assert fails(spin.numerals_match_firmware(mirrored)) == "? ? ? ? ? ?"
