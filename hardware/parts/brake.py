"""A springy fork, lined with felt, that hangs under the cover and pinches the drum.

Its arms open in a shallow V, so pushing it in bends them further. There are two so that their forces
cancel on the bearing, and so that a drum which runs off-centre eases one as it loads the other: friction
that varies round the turn is what biases a spinner most. One screw, through the knob and a slot in the
cover, clamps it. A tongue between the arms runs in the cover's rails, or turning the screw would swing it.
"""

import math
from dataclasses import replace

from manifold3d import CrossSection, Manifold

from hardware.design import Design
from hardware.solids import Point, box, centred, circle, fluted, polygon, prism, rod, turned

# Along y, with the fork at setting 0.
TIP = -4.0
FELT_END = 18.0
TONGUE = 27.0
ROOT = 44.0
SCREW = 50.5

HALF_ANGLE = math.radians(10)
ARM_HEIGHT = 5.0
TONGUE_WIDTH = 4.0
HANG = 0.4  # above the deck
KNOB_HEIGHT = 2.8

# Both are handbook figures, good to perhaps a third either way; the fork's travel covers that.
STIFFNESS = 3500.0  # N/mm2, PLA
FRICTION = 0.3  # felt on PLA


def screw(design: Design) -> Point:
    return (0.0, SCREW - design.brake_setting)


def bend(design: Design) -> tuple[float, float]:
    """The length of an arm from its root to the drum, and how far the drum pushes it aside there."""
    touch = (design.drum_diameter / 2 + design.felt) * math.sin(HALF_ANGLE)
    length = (ROOT - design.brake_setting - touch) / math.cos(HALF_ANGLE)
    return length, design.brake_setting * math.sin(HALF_ANGLE)


def torque(design: Design) -> float:
    """In newton metres. Each arm is a cantilever: force = 3 E I deflection / length^3."""
    length, deflection = bend(design)
    force = 3 * STIFFNESS * (ARM_HEIGHT * design.arm_thickness**3 / 12) * deflection / length**3
    return 2 * FRICTION * force * design.drum_diameter / 2 / 1000


def _felt_face(design: Design, y: float) -> float:
    """The x of the right-hand felt's surface, with the arm bent as the setting bends it."""
    straight = design.drum_diameter / 2 / math.cos(HALF_ANGLE) - y * math.tan(HALF_ANGLE)
    length, deflection = bend(design)
    along = max(ROOT - y, 0) / math.cos(HALF_ANGLE) / length
    shape = along**2 * (3 - along) / 2 if along < 1 else (3 * along - 1) / 2
    return straight + deflection * shape / math.cos(HALF_ANGLE)


def _strips(design: Design, end: float, inner: float, outer: float) -> CrossSection:
    """A band along each arm from its tip to `end`, between two distances behind the felt's surface."""
    ys = [TIP + (end - TIP) * step / 12 for step in range(13)]
    edges = [[(_felt_face(design, y) + behind, y) for y in ys] for behind in (inner, outer)]
    right = polygon(edges[0] + edges[1][::-1])
    return right + right.mirror((1, 0))


def _placed(design: Design, solid: Manifold) -> Manifold:
    return solid.translate((0, -design.brake_setting, design.height + HANG))


def fork(design: Design) -> Manifold:
    """Only its yoke touches the cover, so the arms bend freely."""
    behind = design.felt + design.arm_thickness
    shoulder = _felt_face(design, ROOT) + behind + 0.6
    root = polygon([(-shoulder, ROOT), (shoulder, ROOT), (shoulder, ROOT + 2), (-shoulder, ROOT + 2)])
    yoke = (root + circle(6.4, (0, SCREW))).hull() - circle(design.pilot_hole, (0, SCREW))
    arms = _strips(design, ROOT, design.felt, behind)
    solid = prism(arms, 0, ARM_HEIGHT) + box(centred(TONGUE_WIDTH), (TONGUE, ROOT + 1), (0, ARM_HEIGHT))
    return _placed(design, solid + prism(yoke, 0, design.headroom - HANG))


def rails(design: Design) -> Manifold:
    """The part of the cover that guides the tongue, ahead of where the yoke can reach."""
    along, down = (TONGUE - 7, ROOT - design.brake_travel - 1), (design.ceiling - 3.6, design.ceiling + 1)
    channel = TONGUE_WIDTH + 2 * design.snug_fit
    return box(centred(channel + 4), along, down) - box(centred(channel), (0, ROOT), (0, design.ceiling + 2))


def knob(design: Design) -> Manifold:
    body = prism(fluted(10), 0, KNOB_HEIGHT) ^ turned([(10, 0), (10, KNOB_HEIGHT - 1), (8, KNOB_HEIGHT)])
    return (body - rod(design.screw_hole, -1, KNOB_HEIGHT + 1)).translate((*screw(design), design.cover_top))


def relaxed_fork(design: Design) -> Manifold:
    return fork(replace(design, brake_setting=0.0))


def felt(design: Design) -> Manifold:
    return _placed(design, prism(_strips(design, FELT_END, 0, design.felt), 1.0, ARM_HEIGHT))
