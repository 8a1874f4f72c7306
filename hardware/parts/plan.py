"""The plinth's plan: a hexagon with a corner towards the pointer, and a column at each corner."""

from collections.abc import Sequence

from manifold3d import CrossSection, Manifold

from hardware.design import Design
from hardware.solids import COS_30, Point, circle, polar, prism, union

COLUMN_DIAMETER = 10.0


def columns(design: Design) -> list[Point]:
    """Anticlockwise from the one on the right, behind the axis."""
    return [polar(design.half_width / COS_30 - 2, 30 + 60 * corner) for corner in range(6)]


def outline(design: Design, half_width: float) -> CrossSection:
    """Its corners are rounded about the columns, or as tightly as looks right inside them."""
    radius = max(half_width - (design.half_width - 2 * COS_30), 1.5)
    centres = (polar((half_width - radius) / COS_30, 30 + 60 * corner) for corner in range(6))
    return CrossSection.batch_hull([circle(2 * radius, centre) for centre in centres])


def tier(design: Design, profile: Sequence[Point]) -> Manifold:
    """A convex slab. The profile is (half-width, z)."""
    points = [(x, y, z) for half, z in profile for x, y in outline(design, half).to_polygons()[0]]
    return Manifold.hull_points(points)


def inside(design: Design, half_width: float, bottom: float, top: float) -> Manifold:
    return prism(outline(design, half_width), bottom, top)


def all_round(solid: Manifold, sixths: Sequence[int] = range(6)) -> Manifold:
    return union(solid.rotate((0, 0, 60 * sixth)) for sixth in sixths)
