"""The body of the plinth: six walls of roundels between fluted columns, under a deck with the bearing.

It is wide so that the microcontroller and its steel USB socket lie well to one side of the magnet.
It is printed deck down, so every pocket opens to the inside, and nothing on its walls widens downward
by more than 45 degrees.
"""

from manifold3d import Manifold

from hardware.design import BEARING_DIAMETER, SCREW_LENGTH, Design
from hardware.parts import cover, floor, plan, sensor
from hardware.solids import fluted, prism, rod, turned, union

PAD = 3.6  # the deck's thickness under the cover's screws
CORNICE = 3.4
SKIRTING = 2.0
ROUNDEL_DIAMETER = 14.6
ROUNDEL_DEPTH = 1.2


def base(design: Design) -> Manifold:
    top, side = design.height, design.half_width
    shell = _walls(design) - plan.inside(design, side - design.wall, 0, top - design.wall)
    tower = rod(sensor.PLATE_DIAMETER + 4, sensor.plate_bottom(design), top - 1)
    pads = [rod(7, top - PAD, top - 1, at) for at in cover.screws(design)]
    cuts = [_bearing_seat(design), _holes(design), floor.doorway(design)]
    return union([shell, tower, *pads, _columns(design)]) - union(cuts)


def _walls(design: Design) -> Manifold:
    bottom, top, side = design.wall, design.height, design.half_width
    eaves, skirt = top - CORNICE, bottom + SKIRTING
    cornice = plan.tier(design, [(side + 4.4, eaves), (side + 4.4, top - 1.4), (side + 3.3, top)])
    frieze = plan.inside(design, side + 1.2, eaves - 1.6, top - 1)
    skirting = plan.tier(design, [(side + 1.2, bottom), (side + 1.2, skirt), (side, skirt + 1.4)])
    walls = plan.inside(design, side, bottom, top - 1) - _roundels(design, (skirt + eaves) / 2)
    return union([walls, cornice, frieze, skirting])


def _roundels(design: Design, height: float) -> Manifold:
    """Three dishes in each wall but the USB socket's, each with a boss in its middle."""
    wide, deep = ROUNDEL_DIAMETER, ROUNDEL_DEPTH
    slope = 2.2  # of a diameter, so a little steeper than 45 degrees
    dish = turned([(wide - slope * deep, -deep), (wide + slope * 0.2, 0.2)], 36)
    dish -= turned([(wide - 4.6, -deep - 0.1), (wide - 4.6 - slope * 0.9, -deep + 0.8)], 36)
    pitch = design.half_width * 0.305
    wall = union(
        dish.rotate((0, 90, 0)).translate((design.half_width, pitch * n, height)) for n in (-1, 0, 1)
    )
    return plan.all_round(wall, (0, 2, 3, 4, 5))


def _columns(design: Design) -> Manifold:
    bottom, eaves, wide = design.wall, design.height - CORNICE, plan.COLUMN_DIAMETER
    skirt = bottom + SKIRTING
    foot = turned([(wide + 1.4, bottom), (wide + 1.4, skirt), (wide - 2, skirt + 1.9)])
    column = foot + prism(fluted(wide), bottom, eaves) + rod(wide + 1.4, eaves - 1.6, eaves + 1)
    return union(column.translate((x, y, 0)) for x, y in plan.columns(design))


def _bearing_seat(design: Design) -> Manifold:
    return (
        rod(BEARING_DIAMETER - 2.6, 0, design.height + 1)
        + rod(BEARING_DIAMETER + design.bearing_fit, 0, design.bearing_top)
        + rod(sensor.PLATE_DIAMETER + design.snug_fit, 0, design.bearing_bottom)
    )


def _holes(design: Design) -> Manifold:
    top = design.height
    holes = [rod(design.pilot_hole, 0, top - 0.8, at) for at in sensor.MOUNT_SCREWS]
    holes += [rod(design.pilot_hole, 0, SCREW_LENGTH + 2, at) for at in floor.screws(design)]
    holes += [rod(design.screw_hole, 0, top + 1, at) for at in cover.screws(design)]
    return union([*holes, rod(cover.LAMP_BORE + 1, 0, top + 1, cover.lamp_place(design))])
