"""The mount that holds the AS5600 on the axis, its shim, and the gauge that centres the chip.

The mount sits in a recess that is printed with the bearing's pocket, so the two share an axis. It also
shuts the bearing in. Shims between the two lower the sensor and leave its centring as it is.
"""

from itertools import product

from manifold3d import CrossSection, Manifold

from hardware.design import CHIP_SIZE, SCREW_LENGTH, Design
from hardware.solids import Point, centred, circle, prism, rod, turned, union

PLATE_DIAMETER = 38.0
PLATE_THICKNESS = 4.0
BORE = 16.0
MOUNT_SCREWS: tuple[Point, ...] = ((-15.5, 0.0), (15.5, 0.0))
POST_DIAMETER = 5.6
NOSE_DIAMETER = 9.5
COMPONENT_ROOM = 3.5  # between the board and the mount's tube, for its resistors and solder joints


def board_holes(design: Design) -> list[Point]:
    half = design.sensor_hole_spacing / 2
    return [(x, y) for x in (-half, half) for y in (-half, half)]


def plate_bottom(design: Design) -> float:
    return design.bearing_bottom - design.shim - PLATE_THICKNESS


def _openings(design: Design) -> Manifold:
    holes = [rod(design.screw_hole, 0, design.height, screw) for screw in MOUNT_SCREWS]
    return union([rod(BORE, 0, design.height), *holes])


def mount(design: Design) -> Manifold:
    board, plate, holes = design.sensor_board_top, plate_bottom(design), board_holes(design)
    top = plate + PLATE_THICKNESS
    # Both edges that lie on the bed are bevelled, or a squashed first layer would spoil their fits.
    body = turned([(PLATE_DIAMETER, plate), (PLATE_DIAMETER, top - 0.6), (PLATE_DIAMETER - 1, top)])
    body -= turned([(BORE - 1, top - 1.2), (BORE + 2, top + 0.6)])
    body += rod(BORE + 3, board + COMPONENT_ROOM, plate + 1)
    body += union(rod(POST_DIAMETER, board, plate + 1, hole) for hole in holes)
    pilots = union(rod(design.pilot_hole, board - 1, board + SCREW_LENGTH, hole) for hole in holes)
    return body - pilots - _openings(design)


def shim(design: Design) -> Manifold:
    top = design.bearing_bottom
    return rod(PLATE_DIAMETER - design.loose_fit, top - design.shim, top) - _openings(design)


def window(fit: float) -> CrossSection:
    """Round the chip's body. Its corners are drilled out, since a nozzle would leave them round."""
    across, along = (side + fit for side in CHIP_SIZE)
    opening = CrossSection.square((across, along), center=True)
    for corner in product(centred(across - 0.3), centred(along - 0.3)):
        opening += circle(1.0, corner)
    return opening


def gauge(design: Design) -> Manifold:
    """Slides down the mount's bore until its window is round the chip's body, above the leads."""
    tip, width = design.sensor_board_top + 1.0, BORE - design.snug_fit
    top = design.bearing_bottom + 6
    nose = [(NOSE_DIAMETER, tip), (NOSE_DIAMETER, tip + 1.5)]
    body = turned([*nose, (width, tip + 4), (width, top - 0.6), (width - 1, top)])
    return body - prism(window(design.chip_fit), tip - 1, top + 1)
