"""Does the sensor get the field it needs, and does any steel tug at the magnet?

The limits are from the ams AS5600 datasheet v1-06, pages 8 and 33. To meet them the spindle holds the magnet well
below the steel bearing, and the base is wide so that the microcontroller lies to one side. Assumed:

- The magnet is N35, of 1.2 T, and the die lies 0.5 mm under the top of the chip. magpylib computes the field.
- Six fits and 0.25° of tilt in the bearing err in unrelated directions. If all were at their worst and lined up, the
  magnet would be outside the datasheet's limit.
- The bearing, the whole microcontroller, the USB plug and the lamp's legs are solid soft iron with no magnetism of
  their own. Their bending of the field at the sensor is not computed.
"""

import math

import numpy as np
from magpylib.func import cylinder_field
from manifold3d import Manifold

from hardware.assembly import Console
from hardware.checks.finding import Finding
from hardware.design import BEARING_WIDTH, Design
from hardware.parts import brake
from hardware.solids import Floats, bounds, moments

FIELD_RANGE = (30.0, 90.0)  # mT along the axis, at its peak on the circle of Hall plates
HALL_RADIUS = 1.0
OFF_AXIS = 0.25
DIE_DEPTH = 0.5  # assumed, under the top of the package
BEARING_TILT = math.radians(0.25)  # assumed, for one 608 with a balanced load on it

STEEL_DISTANCE = 10.0
TUG = 0.01  # of the brake's torque; friction that varies by 3% biases a face by about as much
SUSCEPTIBILITY = 3.0  # a compact lump of soft iron: its shape limits it, whatever the alloy
MU_0 = 4e-7 * math.pi


def field(design: Design, points: Floats, angle: float = 0.0) -> Floats:
    """In tesla, at points in millimetres from the magnet's centre, with its north pole at `angle`."""
    size = (design.magnet_diameter / 1000, design.magnet_height / 1000)
    polarisation = design.magnet_remanence * np.array([math.cos(angle), math.sin(angle), 0])
    return np.asarray(cylinder_field("B", points / 1000, size, polarisation), dtype=np.float64)


def field_at_sensor(design: Design, gap: float) -> float:
    """In millitesla, with `gap` from the magnet to the top of the chip."""
    plate = np.array([HALL_RADIUS, 0, -(design.magnet_height / 2 + gap + DIE_DEPTH)])
    return abs(float(field(design, plate)[2])) * 1000


def field_in_range(console: Console) -> Finding:
    design = console.design
    gap = bounds(console["magnet"].solid)[0, 2] - bounds(console["AS5600"].solid)[1, 2]
    near, far = gap - design.gap_tolerance, gap + design.gap_tolerance
    strongest, weakest = field_at_sensor(design, near), field_at_sensor(design, far)
    low, high = FIELD_RANGE
    result = f"{strongest:.0f} to {weakest:.0f} mT over a gap of {near:.1f} to {far:.1f} mm"
    return Finding(
        "Field at the sensor", f"{low:g} to {high:g} mT", result, low <= weakest <= strongest <= high
    )


def centred_on_chip(console: Console) -> Finding:
    """Any offset in the drawing, plus the play of each fit between magnet and chip, in random directions."""
    design = console.design
    magnet, chip = (
        moments(s)[0][:2] / s.volume() for s in (console["magnet"].solid, console["AS5600"].solid)
    )
    drawn = float(np.linalg.norm(magnet) + np.linalg.norm(chip))
    # Snug twice: the mount in its recess, and the gauge in the mount.
    fits = [design.magnet_fit, design.shaft_fit, design.bearing_fit, design.chip_fit, *[design.snug_fit] * 2]
    overhang = design.bearing_bottom + BEARING_WIDTH / 2 - design.magnet_bottom
    errors = [*(max(fit, 0) / 2 for fit in fits), overhang * BEARING_TILT]
    likely = drawn + math.hypot(*errors)
    result = f"{likely:.2f} mm as a root sum of squares ({drawn + sum(errors):.2f} mm if all play lines up)"
    return Finding("Magnet off the chip's centre", f"at most {OFF_AXIS} mm", result, likely <= OFF_AXIS)


def steel_keeps_away(console: Console) -> Finding:
    magnet = console["magnet"].solid
    steel = [part for part in console.parts if part.material == "steel"]
    distances = sorted((round(magnet.min_gap(part.solid, 100), 1), part.name) for part in steel)
    result = ", ".join(f"{name} {distance:.1f} mm" for distance, name in distances)
    limit = f"at least {STEEL_DISTANCE:g} mm"
    return Finding("Steel's distance from the magnet", limit, result, distances[0][0] >= STEEL_DISTANCE)


def steel_does_not_tug(console: Console) -> Finding:
    """Iron lowers the magnet's energy most when a pole points at it, so the rotor would favour two faces."""
    design, centre = console.design, bounds(console["magnet"].solid).mean(axis=0)
    steel = [part.solid for part in console.parts if part.material == "steel" and not part.turns]
    torque = abs(sum(tug(design, solid.translate(list(-centre))) for solid in steel))
    limit = TUG * brake.torque(design)
    subject = "Steel's tug on the turning magnet"
    wording = f"under {limit * 1e6:.1f} µN m, {TUG:.0%} of the brake"
    return Finding(subject, wording, f"{torque * 1e6:.1f} µN m", torque < limit)


def tug(design: Design, steel: Manifold) -> complex:
    """The peak torque in newton metres, with its phase, on a magnet at the origin.

    The energy is -k B^2 summed over the iron. B is linear in the cosine and sine of the magnet's angle,
    so the torque is a pure second harmonic, and the fields at 0 and 90 degrees give it exactly.
    """
    low, high = bounds(steel)
    cells = 16
    middles = low + (np.arange(cells)[:, None] + 0.5) * (high - low) / cells
    grid = np.stack(np.meshgrid(*middles.T), axis=-1).reshape(-1, 3)
    points = grid[np.array(steel.winding_number(grid)) != 0]
    east, north = field(design, points), field(design, points, math.pi / 2)
    k = SUSCEPTIBILITY / (2 * MU_0) * steel.volume() * 1e-9 / len(points)
    return complex(k * (east**2 - north**2).sum(), 2 * k * (east * north).sum())
