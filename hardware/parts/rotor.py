"""What turns: the console, the brake drum under it, and the spindle that carries the magnet.

One screw down the column pulls the spindle up, and so clamps the bearing's inner ring and the drum.
"""

import math

from manifold3d import Manifold

from hardware.design import BEARING_BORE, INNER_RING_DIAMETER, SCREW_HEAD_DIAMETER, SCREW_LENGTH, Design
from hardware.parts.numerals import numeral
from hardware.solids import COS_30, box, centred, fluted, hexagon, prism, rod, stroke, turned, union

RIM = 3.5
RISE = 12.0
CROWN_DIAMETER = 25.0
COLUMN_DIAMETER = 13.0
NUMERAL_DEPTH = 0.8
SHOULDER_DIAMETER = INNER_RING_DIAMETER - 0.6
KEY_ACROSS_FLATS = 6.6
KEY_LENGTH = 6.0
SCREW_SEAT = 10.5  # above the rotor's underside


def rotor(design: Design) -> Manifold:
    panels = list(enumerate(design.numerals))
    solid = _desk(design) + _column(design)
    solid += union(_on_panel(design, place, _controls(design, value)) for place, value in panels)
    solid -= union(engraving(design, place, value) for place, value in panels)
    return (solid - _bore(design)).translate((0, 0, design.rotor_bottom))


def engraving(design: Design, place: int, value: int) -> Manifold:
    """What a numeral cuts from the panel `place` sixths anticlockwise of the pointer, rotor on z = 0."""
    size = design.rotor_diameter / 8
    cutter = prism(numeral(value, size).translate((0, size * 0.88)), -NUMERAL_DEPTH, 0.1)
    return _on_panel(design, place, cutter)


def _on_panel(design: Design, place: int, solid: Manifold) -> Manifold:
    """From a panel's own frame: the origin mid-way along its lower edge, y up the slope, z out of it."""
    edge = design.rotor_diameter / 2 * COS_30
    slope = math.degrees(math.atan2(RISE, edge - CROWN_DIAMETER / 2 * COS_30))
    return solid.rotate((slope, 0, 0)).translate((0, -edge, RIM)).rotate((0, 0, 60 * place))


def _desk(design: Design) -> Manifold:
    """The six sloping panels, with a rib down each seam and a collar on top."""
    full, top = design.rotor_diameter, RIM + RISE
    body = turned([(full - 2, 0), (full, 1.2), (full, RIM), (CROWN_DIAMETER, top)], sides=6)
    collar = turned(
        [(CROWN_DIAMETER + 1, top - 1), (CROWN_DIAMETER + 1, top + 1.4), (22, top + 2.6)], sides=6
    )
    ends = (
        turned([(2.8, 1.5), (2.8, RIM + 1.0), (1.6, RIM + 1.7)]).translate((full / 2 - 1.7, 0, 0)),
        turned([(2.8, 1.5), (2.8, top + 0.4), (1.6, top + 1.1)]).translate((CROWN_DIAMETER / 2 - 1, 0, 0)),
    )
    rib = Manifold.batch_hull(ends)
    return union([body, collar, *(rib.rotate((0, 0, 60 * seam)) for seam in range(6))])


def _controls(design: Design, value: int) -> Manifold:
    """A dial, two sliders, and as many lamps as the numeral says."""
    dial = turned([(5.6, -1), (5.6, 0.7), (4.6, 1.3)]) + prism(stroke([(0, 0), (1.1, 1.3)], 1.0), 0, 2.0)
    sliders = [
        box(centred(0.9, x), (2.0, 8.0), (-1, 0.5)) + box(centred(2.2, x), centred(1.5, knob), (-1, 1.4))
        for x, knob in ((8.2, 6.3), (11.2, 3.7))
    ]
    lamp = turned([(2.2, -1), (2.2, 0.6), (1.3, 1.1)])
    rows = [(value, 19.6)] if value <= 3 else [(value - value // 2, 18.1), (value // 2, 21.1)]
    lamps = [lamp.translate((3 * (i - (count - 1) / 2), y, 0)) for count, y in rows for i in range(count)]
    scale = design.rotor_diameter / 80
    return union([dial.translate((-9.8, 5.0, 0)), *sliders, *lamps]).scale((scale, scale, 1))


def _column(design: Design) -> Manifold:
    """Fluted for a finger and thumb, between a stepped foot and a cap."""
    foot = RIM + RISE + 2.6
    top, width = foot + design.column_height, COLUMN_DIAMETER
    plinth = turned(
        [(width + 5, foot - 1), (width + 5, foot + 1.2), (width + 2, foot + 2), (width + 2, foot + 4)]
    )
    cap = turned([(width - 3, top - 7), (width + 2, top - 4), (width + 2, top - 2.4), (width - 4, top)])
    return plinth + prism(fluted(width), foot, top - 3) + cap


def _bore(design: Design) -> Manifold:
    """The spindle's socket, with a roof steep enough to print, and the way down for the screw."""
    socket = (KEY_ACROSS_FLATS + design.shaft_fit) / COS_30
    depth = KEY_LENGTH + 0.4
    keyway = turned(
        [(socket + 2.4, -1), (socket, 0.5), (socket, depth), (2, depth + socket / 2 - 0.8)], sides=6
    )
    shaft = rod(SCREW_HEAD_DIAMETER + design.loose_fit, SCREW_SEAT, 2 * design.height + design.column_height)
    return keyway + rod(design.screw_hole, 0, SCREW_SEAT + 1) + shaft


def drum(design: Design) -> Manifold:
    """Its boss stands on the inner ring, clear of the deck's lip. A bevel leads it in between the felts."""
    underside, top, width = design.height + 0.8, design.rotor_bottom, design.drum_diameter
    body = turned([(width - 1.2, underside), (width, underside + 0.6), (width, top)])
    body += rod(SHOULDER_DIAMETER, design.bearing_top, top)
    return body - rod(BEARING_BORE + design.shaft_fit, design.bearing_top - 1, top + 1)


def magnet_pocket(design: Design, fit: float) -> Manifold:
    """Opens downward at z = 0. Six flats centre the magnet, and the seam and the glue go in the corners.

    It is deeper than the magnet, which is pressed in flush and so does not depend on a printed roof.
    """
    corners, depth = (design.magnet_diameter + fit) / COS_30, design.magnet_height + 0.3
    return turned(
        [(corners + 2.4, -1), (corners, 0.5), (corners, depth), (0.5, depth + corners / 2)], sides=6
    )


def spindle(design: Design) -> Manifold:
    key_top = design.rotor_bottom + KEY_LENGTH
    shaft, shaft_top = BEARING_BORE - design.shaft_fit, design.rotor_bottom - 0.4
    body = rod(SHOULDER_DIAMETER, design.magnet_bottom, design.bearing_bottom)
    body += turned([(shaft, design.bearing_bottom - 1), (shaft, shaft_top - 0.5), (shaft - 0.2, shaft_top)])
    body += prism(hexagon(KEY_ACROSS_FLATS), shaft_top - 1, key_top)
    pocket = magnet_pocket(design, design.magnet_fit).translate((0, 0, design.magnet_bottom))
    return body - pocket - rod(design.pilot_hole, key_top - SCREW_LENGTH, key_top + 1)
