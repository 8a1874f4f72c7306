"""Can the players see the lamp, and not the brake?

A board's own LED would be shut in, and Espressif's boards have none that the firmware can light. Sight is taken as
straight rays from twelve seats, at 20° and 50° above the table, with the knob at the long mark. The lamp's brightness
is not computed.
"""

from functools import cache
from itertools import product

import numpy as np
from manifold3d import Manifold

from hardware.assembly import Console
from hardware.checks.finding import Finding
from hardware.solids import Floats, areas, bounds, normals, towards, triangles

# Twelve seats round a table, each with an eye that leans back and an eye that stands over the console.
VIEWS = list(product(range(0, 360, 30), (20, 50)))
FAR = 200.0

LAMP_SEEN = 4.0  # mm2, about half of what a bare 3 mm LED shows
BLIND_VIEWS = 2  # The column must stand between the pointer and whoever sits straight behind it.
BRAKE_SEEN = 20.0  # mm2; the knob's slot shows a little of its yoke


def lamp_is_seen(console: Console) -> Finding:
    seen = in_sight(console, "lamp", grain=2)
    clear = [area for area in seen if area >= LAMP_SEEN]
    limit = f"{LAMP_SEEN:g} mm² of it, in all but {BLIND_VIEWS} of {len(VIEWS)} views"
    result = f"{min(clear, default=0):.1f} mm² or more in {len(clear)} views"
    return Finding("The lamp can be seen", limit, result, len(clear) >= len(VIEWS) - BLIND_VIEWS)


def brake_is_hidden(console: Console) -> Finding:
    most = max(in_sight(console, "brake", grain=2.5) + in_sight(console, "felt", grain=6))
    limit = f"at most {BRAKE_SEEN:g} mm² of it in any view"
    return Finding("The brake is hidden", limit, f"{most:.1f} mm²", most <= BRAKE_SEEN)


def in_sight(console: Console, name: str, grain: float) -> Floats:
    """The area that a part shows in each view, by a ray to the eye from each facet of about `grain` across."""
    solid = console[name].solid
    # Every ray rises, so only what reaches above the part's lowest point can be in the way.
    lowest = bounds(solid)[0, 2]
    higher = [part.solid for part in console.parts if bounds(part.solid)[1, 2] > lowest]
    return _areas_seen(solid, tuple(sorted(higher, key=lambda other: -other.surface_area())), grain)


@cache
def _areas_seen(solid: Manifold, obstacles: tuple[Manifold, ...], grain: float) -> Floats:
    corners = triangles(solid.refine_to_length(grain))
    facing, seen = normals(corners), []
    starts = corners.mean(axis=1) + facing * 1e-3
    for azimuth, elevation in VIEWS:
        way = towards(azimuth, elevation)
        shown = areas(corners) * (facing @ way)
        front = shown > 1e-9
        rays = zip(starts[front].tolist(), (starts[front] + FAR * way).tolist(), strict=True)
        clear = [not any(obstacle.ray_cast(*ray) for obstacle in obstacles) for ray in rays]
        seen.append(shown[front] @ clear)
    return np.array(seen)
