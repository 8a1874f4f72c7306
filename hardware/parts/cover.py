"""The top of the plinth, which hides the brake, and the pointer that stands on it and carries the lamp.

The cover is printed top down, so all that is on its top is cut into it.
"""

from manifold3d import CrossSection, JoinType, Manifold

from hardware.design import LED_DIAMETER, LED_FLANGE, Design
from hardware.parts import brake, plan
from hardware.parts.rotor import RIM
from hardware.solids import Point, box, centred, circle, polar, polygon, prism, rod, stroke, turned, union

LAMP_BORE = 5.0
ENGRAVING = 0.4
MARKS = 7


def screws(design: Design) -> list[Point]:
    return [polar(design.half_width - 9, 60 + 120 * third) for third in range(3)]


def lamp_place(design: Design) -> Point:
    return (0.0, -design.rotor_diameter / 2 - 10)


def lamp_seat(design: Design) -> float:
    """Where the LED's flange stops, coming up the pointer."""
    return design.rotor_bottom + RIM - 1.4


def cover(design: Design) -> Manifold:
    deck, top, side = design.height, design.cover_top, design.half_width
    shell = plan.tier(design, [(side + 1, deck), (side + 1, top - 5.4), (side - 4, top)])
    shell -= plan.inside(design, side - 4.4, 0, design.ceiling)
    shell += brake.rails(design) + union(rod(7, deck, top - 1, at) for at in screws(design))
    slot = stroke([(0, brake.SCREW), (0, brake.SCREW - design.brake_travel)], design.screw_hole)
    through = (
        circle(design.drum_diameter + 2) + slot + _arrow(design).offset(design.snug_fit, JoinType.Miter, 4)
    )
    pilots = [rod(design.pilot_hole, 0, top - 1, at) for at in screws(design)]
    return shell - union([prism(through, 0, top + 1), _scale(design), _ornament(design), *pilots])


def _scale(design: Design) -> Manifold:
    """Marks on both sides of the knob's travel; the middle one is long."""
    marks = []
    for mark in range(MARKS):
        y = centred(0.8, brake.SCREW - design.brake_travel * mark / (MARKS - 1))
        reach = 10.5 if mark == MARKS // 2 else 8.0
        marks += [box((5.6 * side, reach * side), y, _engraved(design)) for side in (-1, 1)]
    return union(marks)


def _ornament(design: Design) -> Manifold:
    """A row of dots along each side, and a grille in each corner that has no work to do."""
    side = design.half_width
    dots = union(rod(2.4, *_engraved(design), (side - 8, 4.5 * n)) for n in range(-2, 3))
    bars = [stroke([(-half, y), (half, y)], 1.2) for half, y in ((7.5, -10), (5, -7), (2.5, -4))]
    grille = union(prism(bar.translate((0, side + 2)), *_engraved(design)) for bar in bars)
    return plan.all_round(dots) + plan.all_round(grille, (1, 2, 4, 5))


def _engraved(design: Design) -> Point:
    return (design.cover_top - ENGRAVING, design.cover_top + 1)


def _tip(design: Design) -> float:
    return -design.rotor_diameter / 2 - 1.4


def _arrow(design: Design) -> CrossSection:
    heel = lamp_place(design)[1] - 3.5
    return polygon([(-0.4, _tip(design)), (-5.2, heel), (5.2, heel), (0.4, _tip(design))])


def pointer(design: Design) -> Manifold:
    """An arrow that comes up through the cover to the height of the rotor's rim. Its foot is shut in."""
    deck, rim, seat = design.height, design.rotor_bottom + RIM, lamp_seat(design)
    foot = prism((_arrow(design) + circle(16, (0, _tip(design)))).hull(), deck, design.ceiling)
    hole = LED_DIAMETER + 0.3
    neck = [(LAMP_BORE, seat - 0.75), (LED_FLANGE, seat), (hole, seat + 0.3)]
    bore = turned([(LAMP_BORE, 0), *neck, (hole, rim + 1)]).translate((*lamp_place(design), 0))
    return foot + prism(_arrow(design), deck, rim) - bore
