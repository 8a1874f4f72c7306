"""Will a slicer take each file, and a printer make it without supports?

Only overhangs and bridges are checked, not strength or warping.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from hardware import stl
from hardware.checks.finding import Finding
from hardware.solids import bounds

LAYER = 0.2
LONGEST_BRIDGE = 5.0
SPECK = 0.02  # mm2; far less than a nozzle can draw


def watertight(files: Mapping[str, bytes]) -> Finding:
    faults = [f"{name} {fault}" for name, data in files.items() if (fault := _leak(data))]
    return Finding.of_faults("Meshes are watertight", "closed, one piece", faults, f"all {len(files)}")


def _leak(data: bytes) -> str | None:
    """Judged from the file's bytes, as a slicer would: each edge is walked once each way."""
    faces = stl.mesh(data)[1].tolist()
    edges = Counter((face[corner - 1], face[corner]) for face in faces for corner in range(3))
    bad = sum(count != 1 or edges[end, start] != 1 for (start, end), count in edges.items())
    if bad:
        return f"has {bad} open or shared edges"
    solid = stl.solid(data)
    if solid.volume() <= 0:
        return "is empty or inside out"
    pieces = len(solid.decompose())
    return f"is in {pieces} pieces" if pieces > 1 else None


def needs_no_supports(solids: Mapping[str, Manifold]) -> Finding:
    heights = {name: _first_overhang(solid) for name, solid in solids.items()}
    faults = [f"{name} overhangs {z:.1f} mm up" for name, z in heights.items() if z is not None]
    limit = f"overhangs to 45°, bridges to {LONGEST_BRIDGE:g} mm"
    return Finding.of_faults("No supports are needed", limit, faults, f"all {len(solids)}")


def _first_overhang(solid: Manifold) -> float | None:
    # Sliced a little off the middle of each layer, so as never to lie in one of the part's flat faces.
    heights = np.arange(LAYER * 0.53, bounds(solid)[1, 2], LAYER).tolist()
    below = solid.slice(heights[0])
    for z in heights[1:]:
        layer = solid.slice(z)
        if _hangs(layer, below):
            return float(z)
        below = layer
    return None


def _hangs(layer: CrossSection, below: CrossSection) -> bool:
    if (layer - below).area() < SPECK:
        return False
    hanging = layer - below.offset(LAYER * 1.02, JoinType.Miter)
    if hanging.area() < SPECK:
        return False
    # Growing and then shrinking fills the gaps that have a bank on both sides, and only those.
    reach = LONGEST_BRIDGE / 2
    bridged = below.offset(reach, JoinType.Miter).offset(LAYER - reach, JoinType.Miter)
    return bool((hanging - bridged).area() >= SPECK)
