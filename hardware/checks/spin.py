"""Is the rotor balanced, does it spin for as long as it should, and does the firmware read it aright?

Assumed: the rotor is solid PLA, with a modulus of 3.5 GPa, and felt on it has a friction of 0.3. The spin comes from
the project's simulator, which supposes an oiled bearing.
"""

from dataclasses import replace

import numpy as np

from hardware.assembly import Console
from hardware.checks.finding import Finding
from hardware.parts import brake, rotor
from hardware.solids import Floats, box, centred, moments, overlap
from spinner.device.simulator import Motion, Rotor
from spinner_firmware.detector import face_of
from spinner_firmware.settings import Settings

OFF_BALANCE = 0.1
FLICK = 65.0  # rad/s, a normal one
SECONDS = (2.0, 3.0)
METALS = {"brass": 8.5, "magnet": 7.5}  # g/cm3
FACES = range(1, 7)


def mass_properties(console: Console) -> tuple[float, Floats, float]:
    """Of all that turns: the mass in grams, its centre in millimetres, and the inertia in kg m2."""
    mass, moment, inertia = 0.0, np.zeros(3), 0.0
    for part in console.parts:
        if part.turns:
            density = METALS.get(part.material, console.design.density) / 1000
            first, second = moments(part.solid)
            mass += density * part.solid.volume()
            moment += density * first
            inertia += density * second * 1e-9
    return mass, moment / mass, inertia


def balanced(console: Console) -> Finding:
    mass, centre, _ = mass_properties(console)
    offset = float(np.linalg.norm(centre[:2]))
    result = f"{offset:.3f} mm, for {mass:.1f} g"
    return Finding("Centre of mass off the axis", f"at most {OFF_BALANCE} mm", result, offset <= OFF_BALANCE)


def _flick(inertia: float, torque: float) -> Motion:
    return Motion(Rotor(inertia=inertia, brake=torque)).push(FLICK).coast()


def _in_time(spin: Motion) -> bool:
    return SECONDS[0] <= spin.rest_seconds <= SECONDS[1]


def spin_time(console: Console) -> Finding:
    inertia, torque = mass_properties(console)[2], brake.torque(console.design)
    spin = _flick(inertia, torque)
    result = (
        f"{spin.rest_seconds:.1f} s and {spin.free_turns:.1f} turns, "
        f"for {inertia * 1e6:.1f} kg mm² and {torque * 1000:.2f} mN m"
    )
    return Finding(
        f"A flick of {FLICK:g} rad/s lasts", "{:g} to {:g} s".format(*SECONDS), result, _in_time(spin)
    )


def brake_has_range(console: Console) -> Finding:
    """The felt's friction is a guess, so the brake must have a right setting even if it is well out."""
    design, inertia = console.design, mass_properties(console)[2]
    settings = np.arange(0, design.brake_travel + 0.1, 0.5).tolist()
    results, passed = [], True
    for name, factor in (("half", 0.5), ("twice", 2.0)):
        torques = {at: factor * brake.torque(replace(design, brake_setting=at)) for at in settings}
        good = [at for at, torque in torques.items() if _in_time(_flick(inertia, torque))]
        results.append(f"{good[0]:.1f} to {good[-1]:.1f} mm in at {name}" if good else f"none at {name}")
        passed = passed and bool(good)
    limit = f"within its {design.brake_travel:g} mm of travel"
    return Finding("Brake setting if the felt's friction differs", limit, "; ".join(results), passed)


def numerals_match_firmware(console: Console) -> Finding:
    """Turns the rotor clockwise a panel at a time, and reads both the mesh and the firmware.

    The chip faces up with DIR grounded, so its angle grows clockwise from above (datasheet v1-06, page 30).
    The firmware has its default settings, and its zero at the rib before the first panel.
    """
    shown = [_numeral_at_pointer(console, clockwise=60 * panel) for panel in range(6)]
    settings = Settings({})
    reported = [face_of(settings.calibrate(4096 * (60 * panel + 30) // 360)) for panel in range(6)]
    expected, result = (" ".join(map(str, faces)) for faces in (reported, shown))
    subject = "Numerals at the pointer, turning clockwise"
    return Finding(subject, f"{expected}, as the firmware counts", result, shown == reported)


def _numeral_at_pointer(console: Console, clockwise: float) -> int | str:
    """The numeral whose cutter finds nothing left to cut."""
    design = console.design
    turned = console["rotor"].solid.translate((0, 0, -design.rotor_bottom)).rotate((0, 0, -clockwise))
    panel = turned ^ box(centred(design.rotor_diameter / 6), (-design.rotor_diameter, 0), (0, 20))
    return next((face for face in FACES if overlap(rotor.engraving(design, 0, face), panel) < 0.1), "?")
