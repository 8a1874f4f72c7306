"""Plain shapes placed by their coordinates, and measurements of a solid."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection, Manifold, OpType
from numpy.typing import NDArray

Point = tuple[float, float]
Vector = tuple[float, float, float]
Floats = NDArray[np.float64]

AXIS: Point = (0.0, 0.0)
COS_30 = math.sqrt(3) / 2


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def polygon(points: Sequence[Point]) -> CrossSection:
    return CrossSection.non_zero([list(points)])


def circle(diameter: float, at: Point = AXIS) -> CrossSection:
    """Its sides are a multiple of 12, so that it is as symmetric as a hexagon and as a square."""
    return CrossSection.circle(diameter / 2, _sides(diameter)).translate(at)


def _sides(diameter: float) -> int:
    return 12 * math.ceil(min(diameter / 2.3, math.sqrt(diameter) * 1.4))


def hexagon(across_flats: float) -> CrossSection:
    return CrossSection.circle(across_flats / math.sqrt(3), 6)


def fluted(diameter: float) -> CrossSection:
    """A column's section, with twelve flutes."""
    flute = circle(diameter * 2.4 / 13, (diameter * 6.8 / 13, 0))
    return circle(diameter) - CrossSection.batch_boolean(
        [flute.rotate(30 * n) for n in range(12)], OpType.Add
    )


def polar(radius: float, degrees: float) -> Point:
    return (radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)))


def stroke(points: Sequence[Point], width: float) -> CrossSection:
    """What a round pen leaves along the points."""
    dots = [circle(width, point) for point in points]
    return CrossSection.batch_boolean([CrossSection.batch_hull(pair) for pair in pairwise(dots)], OpType.Add)


def prism(outline: CrossSection, bottom: float, top: float) -> Manifold:
    return outline.extrude(top - bottom).translate((0, 0, bottom))


def rod(diameter: float, bottom: float, top: float, at: Point = AXIS) -> Manifold:
    return prism(circle(diameter, at), bottom, top)


def box(x: Point, y: Point, z: Point) -> Manifold:
    """Each argument is the two limits along that axis, in either order."""
    size = (abs(x[1] - x[0]), abs(y[1] - y[0]), abs(z[1] - z[0]))
    return Manifold.cube(size).translate((min(x), min(y), min(z)))


def centred(width: float, on: float = 0.0) -> Point:
    return (on - width / 2, on + width / 2)


def turned(profile: Sequence[Point], sides: int | None = None) -> Manifold:
    """A solid as if from a lathe. The profile is (diameter, z) from the bottom up."""
    outline = [(0.0, profile[0][1]), *((width / 2, z) for width, z in profile), (0.0, profile[-1][1])]
    return polygon(outline).revolve(sides or _sides(max(width for width, _ in profile)))


def triangles(solid: Manifold) -> Floats:
    """Indexed by triangle, corner and coordinate."""
    mesh = solid.to_mesh64()
    return np.asarray(mesh.vert_properties[:, :3][mesh.tri_verts], dtype=np.float64)


def _crossed(corners: Floats) -> Floats:
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def areas(corners: Floats) -> Floats:
    return np.asarray(np.linalg.norm(_crossed(corners), axis=1) / 2)


def normals(corners: Floats) -> Floats:
    """The triangles' outward unit normals; zero for one with no area."""
    return np.asarray(_crossed(corners) / np.maximum(2 * areas(corners)[:, None], 1e-30))


def towards(azimuth: float, elevation: float) -> Floats:
    """The unit vector to an eye `azimuth` degrees anticlockwise of the front and `elevation` degrees up."""
    tilt = math.radians(elevation)
    return np.array([*polar(math.cos(tilt), azimuth - 90), math.sin(tilt)])


def bounds(solid: Manifold) -> Floats:
    """The lowest and the highest corner of the box round the solid."""
    return np.array(solid.bounding_box(), dtype=np.float64).reshape(2, 3)


def overlap(one: Manifold, other: Manifold) -> float:
    """The volume that the two share."""
    a, b = one.bounding_box(), other.bounding_box()
    if any(min(a[axis + 3], b[axis + 3]) - max(a[axis], b[axis]) < 1e-6 for axis in range(3)):
        return 0.0
    return float((one ^ other).volume())


def moments(solid: Manifold) -> tuple[Floats, float]:
    """The integrals of (x, y, z) and of x^2 + y^2 over the solid, summed over tetrahedra from the origin."""
    corners = triangles(solid)
    volumes = np.linalg.det(corners) / 6
    flat = corners[:, :, :2]
    squares = ((flat**2).sum(axis=(1, 2)) + (flat.sum(axis=1) ** 2).sum(axis=1)) / 20
    return volumes @ corners.sum(axis=1) / 4, float(volumes @ squares)
