"""A small depth-buffer renderer: parallel projection, flat shading and inked edges."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image

from hardware.solids import Floats, Vector, normals, towards, triangles

Colour = tuple[int, int, int]
Shape = tuple[Manifold, Colour]
Integers = NDArray[np.int64]

PAPER: Colour = (255, 255, 255)
OVERSAMPLE = 2
LIGHT = np.array([-0.35, -0.62, 0.70])  # in the picture's frame: from the upper left, in front
BAND = 64  # rows that are filled at once, which bounds the memory
DEPTH_STEPS = 1024  # to a pixel
CREASE = math.cos(math.radians(33))


@dataclass(frozen=True)
class Camera:
    """Looks at `target`, from `azimuth` degrees anticlockwise of the front and `elevation` degrees up."""

    size: tuple[int, int]
    target: Vector
    scale: float  # pixels to a millimetre
    azimuth: float
    elevation: float

    def axes(self) -> Floats:
        """Right, down, and towards the viewer."""
        right, near = towards(self.azimuth + 90, 0), towards(self.azimuth, self.elevation)
        return np.array([right, np.cross(right, near), near])

    def project(self, points: Floats) -> Floats:
        """To pixels across, pixels down, and nearness in pixels."""
        # The odd offset keeps round coordinates off pixel centres, where rounding would decide the picture.
        centre = np.array([self.size[0] / 2 + 0.137, self.size[1] / 2 + 0.119, 0])
        return np.asarray((points - self.target) @ self.axes().T * self.scale + centre)


def render(shapes: Sequence[Shape], camera: Camera) -> Image.Image:
    meshes = [triangles(solid) for solid, _ in shapes]
    corners = np.concatenate(meshes)
    owner = np.repeat(np.arange(len(shapes)), [len(mesh) for mesh in meshes])
    facing = normals(corners) @ camera.axes().T
    front = facing[:, 2] > 1e-4
    corners, owner, facing = corners[front], owner[front], facing[front]
    width, height = (side * OVERSAMPLE for side in camera.size)
    seen, depth = _rasterise(camera.project(corners) * OVERSAMPLE, width, height)

    light = 0.56 + 0.48 * np.clip(facing @ LIGHT, 0, 1)
    colours = np.array([colour for _, colour in shapes])[owner] * light[:, None]
    # The background is triangle -1, the row that is added last.
    pixels = np.vstack([np.clip(colours, 0, 255), PAPER]).astype(np.uint8)[seen]
    edges = _edges(seen, depth, np.append(owner, -1), np.vstack([facing, (0, 0, 1)]))
    pixels[edges] //= 4
    return Image.fromarray(pixels).reduce(OVERSAMPLE)


def _rasterise(corners: Floats, width: int, height: int) -> tuple[Integers, Floats]:
    """The nearest triangle at each pixel, or -1, and its nearness. Of two that are as near, the earlier."""
    frames = np.concatenate([corners[:, :, :2], np.ones((len(corners), 3, 1))], axis=2)
    drawn = np.flatnonzero(np.abs(np.linalg.det(frames)) > 1e-6)
    # Each corner's weight, and the nearness, as a x + b y + c. Inside a triangle no weight is negative.
    weights = np.linalg.inv(frames[drawn])
    planes = np.einsum("tij,tj->ti", weights, corners[drawn, :, 2]) * DEPTH_STEPS
    planes[:, 2] += 0.37  # Or a round depth would lie on a step, and its last digit would decide.
    heights = corners[drawn, :, 1]
    which, y = _runs(heights.min(axis=1), heights.max(axis=1), height)
    slope, at_zero = weights[which, 0], weights[which, 1] * y[:, None] + weights[which, 2]
    crossing = -at_zero / np.where(slope == 0, 1, slope)
    left = np.where(slope > 0, crossing, -np.inf).max(axis=1)
    right = np.where(slope < 0, crossing, np.inf).min(axis=1)
    # One integer holds both the nearness and the triangle, so that the greatest at a pixel wins.
    count, background = len(corners) + 1, -(2**32)
    best = np.full(height * width, background * count + count - 1)
    for top in range(0, height, BAND):
        rows = np.flatnonzero((y >= top) & (y < top + BAND))
        row, x = _runs(left[rows], right[rows], width)
        per_x, per_y, constant = planes[which[rows]].T
        near = (per_x[row] * x + (per_y * y[rows] + constant)[row]).astype(np.int64)
        rank = count - 2 - drawn[which[rows]]
        np.maximum.at(best, (y[rows] * width)[row] + x, near * count + rank[row])
    near, rank = np.divmod(best.reshape(height, width), count)
    return count - 2 - rank, near / DEPTH_STEPS


def _runs(low: Floats, high: Floats, limit: int) -> tuple[Integers, Integers]:
    """Every whole number under `limit` in each span from low to high: which span, and the number."""
    first = np.clip(np.ceil(low - 1e-7), 0, limit).astype(np.int64)
    lengths = np.maximum(np.clip(np.floor(high + 1e-7) + 1, 0, limit).astype(np.int64) - first, 0)
    span = np.repeat(np.arange(len(first)), lengths)
    return span, np.arange(len(span)) + (first + lengths - lengths.cumsum())[span]


def _edges(seen: Integers, depth: Floats, owner: Integers, facing: Floats) -> NDArray[np.bool_]:
    """Where a pixel's neighbour is on another part, round a crease, or a step away."""
    edges = np.zeros(seen.shape, dtype=np.bool_)
    slope = 1 / np.maximum(facing[:, 2], 0.02)
    for down, across in ((1, 0), (0, 1)):
        ys, xs = np.nonzero(seen[down:, across:] != seen[: seen.shape[0] - down, : seen.shape[1] - across])
        one, other = seen[ys, xs], seen[ys + down, xs + across]
        step = np.abs(depth[ys, xs] - depth[ys + down, xs + across]) > 1.3 * np.maximum(
            slope[one], slope[other]
        )
        inked = step | (owner[one] != owner[other]) | ((facing[one] * facing[other]).sum(axis=1) < CREASE)
        edges[ys[inked], xs[inked]] = True
    return edges
