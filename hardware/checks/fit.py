"""Do the parts fit together, can each get to its place, and does it stay there?

Assumed: printed parts come out as drawn, and bought ones are simple stand-ins at their usual sizes. Wires are not
modelled, and the felt and the cable tie are taken to bend into place. The S3's and C3's outlines and pins are from
Espressif's KiCad footprints and user guides, and its ESP32-DevKitC (27.9 x 53.6 mm) lies within the ESP32's. The
boards' thickness and components are guesses, as are the S3's sockets, 12.6 mm apart.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from manifold3d import Manifold

from hardware.assembly import Console, Part, Step, brake_screw
from hardware.checks.finding import Finding
from hardware.design import INNER_RING_DIAMETER, SCREW_DIAMETER, SCREW_HEAD_HEIGHT, SCREW_LENGTH, Design
from hardware.parts import bought, brake, sensor
from hardware.solids import Vector, bounds, box, overlap, rod, triangles, turned, union

TOUCH = 0.02  # mm3; two parts that share less only touch
RUNNING_CLEARANCE = 0.5
STRIDE = 1.0
RATTLE = 1.0
THREAD_GRIP = 2 * SCREW_DIAMETER
CHIP_TOLERANCE = 0.1  # assumed, on the width and length of its body
HOLE_SHRINKS = 0.1  # assumed, for a small printed hole
DRIVER = rod(5.0, -60, -SCREW_HEAD_HEIGHT - 0.1)

WAYS: dict[str, Vector] = {
    "up": (0, 0, 1),
    "down": (0, 0, -1),
    "left": (-1, 0, 0),
    "right": (1, 0, 0),
    "forward": (0, -1, 0),
    "back": (0, 1, 0),
}


def _meets(solid: Manifold, other: Manifold) -> bool:
    return overlap(solid, other) > TOUCH


@cache
def _meets_when_moved(solid: Manifold, move: Vector, other: Manifold) -> bool:
    """Remembered, as is all that is cached here, because most parts are the same with every board."""
    return _meets(solid.translate(move), other)


def _rigid(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if part.material != "felt"]


def no_collisions(console: Console) -> Finding:
    pairs = combinations(_rigid(console.parts), 2)
    faults = [
        f"{one.name} cuts into {other.name}"
        for one, other in pairs
        if _meets_when_moved(one.solid, (0, 0, 0), other.solid)
    ]
    return Finding.of_faults("Assembled parts collide", "none", faults, f"none of {len(console.parts)}")


def turns_freely(console: Console) -> Finding:
    """The room that the turning parts sweep keeps clear of all but the felt and the bearing's inner ring."""
    swept = _swept_by(*(part.solid for part in console.parts if part.turns))
    inner_ring = rod(INNER_RING_DIAMETER + 1.5, 0, console.design.height)
    still = {part.name: part.solid for part in _rigid(console.parts) if not part.turns}
    still["bearing"] -= inner_ring
    gap, nearest = min((_gap(swept, solid), name) for name, solid in still.items())
    limit = f"at least {RUNNING_CLEARANCE} mm"
    return Finding(
        "Clearance all round the turn", limit, f"{gap:.2f} mm ({nearest})", gap >= RUNNING_CLEARANCE
    )


@cache
def _gap(one: Manifold, other: Manifold) -> float:
    return float(round(one.min_gap(other, 1.5), 2))


@cache
def _swept_by(*solids: Manifold) -> Manifold:
    return union(map(_swept, solids))


def _swept(solid: Manifold) -> Manifold:
    """A stack of discs that holds the solid at every angle."""
    corners = triangles(solid)
    reach = np.linalg.norm(corners[:, :, :2], axis=2).max(axis=1)
    heights = corners[:, :, 2].round(1)
    low, high = heights.min(axis=1), heights.max(axis=1)
    profile = []
    for bottom, top in pairwise(np.unique(heights).tolist()):
        diameter = 2 * float(reach[(low < top) & (high > bottom)].max())
        profile += [(diameter, bottom), (diameter, top)]
    sides = 48
    return turned([(width / math.cos(math.pi / sides), z) for width, z in profile], sides).simplify(0.001)


def _joinings(console: Console) -> Iterator[tuple[Step, list[Part], list[Part]]]:
    """Each step, with the parts that move in it and the parts that they join."""
    groups = {part.name: [part] for part in console.parts}
    for step in console.steps:
        moving, still = groups[step.part], groups[step.onto]
        yield step, moving, still
        groups.update(dict.fromkeys((part.name for part in moving + still), moving + still))


def can_be_assembled(console: Console) -> Finding:
    faults, joined = [], set()
    for step, moving, still in _joinings(console):
        joined = {part.name for part in moving + still}
        if step.direction is not None:
            faults += [
                f"{part.name} meets {obstacle.name} on its way in"
                for part in _rigid(moving)
                for obstacle in _rigid(still)
                if _in_the_way(part.solid, step.direction, obstacle.solid)
            ]
    faults += [f"no step fits {part.name}" for part in console.parts if part.name not in joined]
    result = f"all {len(console.steps)} moves"
    return Finding.of_faults("Each part can reach its place", "by a straight path", faults, result)


@cache
def _in_the_way(solid: Manifold, direction: Vector, obstacle: Manifold) -> bool:
    """Backs the solid out a stride at a time, until it is wholly behind the obstacle."""
    way, corners = np.array(direction, dtype=np.float64), bounds(solid)
    path = np.vstack([corners, corners - 1000 * way])
    obstacle ^= box(*zip(path.min(axis=0), path.max(axis=0), strict=True))
    if obstacle.volume() <= TOUCH:
        return False
    backs = np.arange(STRIDE / 2, (corners @ way).max() - (bounds(obstacle) @ way).min(), STRIDE)
    return any(_meets(solid.translate(list(-back * way)), obstacle) for back in backs)


def screws_hold(console: Console) -> Finding:
    """Each screw bites deep enough, and a screwdriver reaches it when its step comes."""
    screws = {screw.name: screw for screw in console.screws}
    thread = rod(SCREW_DIAMETER, 0, SCREW_LENGTH) - rod(SCREW_DIAMETER - 0.1, -1, SCREW_LENGTH + 1)
    faults, grips = [], []
    for step, _, present in _joinings(console):
        if screw := screws.get(step.part):
            grip = SCREW_LENGTH * overlap(screw.place(thread), console[screw.host].solid) / thread.volume()
            grips.append(grip)
            if grip < THREAD_GRIP:
                faults.append(f"{screw.name} grips only {grip:.1f} mm")
            driver = screw.place(DRIVER)
            faults += [f"{part.name} hides {screw.name}" for part in present if _meets(driver, part.solid)]
    limit = f"at least {THREAD_GRIP:g} mm of thread"
    return Finding.of_faults("Screws grip and can be reached", limit, faults, f"{min(grips):.1f} mm")


def stays_together(console: Console) -> Finding:
    """Held by its base and shaken each way, the console sheds nothing. No press fit is relied on."""
    faults = []
    for way, direction in WAYS.items():
        if loose := _loose(console, direction):
            faults.append(f"{', '.join(loose)} can slide {way}")
    limit = f"under {RATTLE:g} mm of play, with no press fit relied on"
    return Finding.of_faults("Each part stays in its place", limit, faults, f"all {len(WAYS)} ways")


def _loose(console: Console, direction: Vector) -> list[str]:
    """A part is held if it is fixed to a held part, or would run into one."""
    x, y, z = (RATTLE * along for along in direction)
    loose = [part for part in console.parts if part.name != "base"]
    held = [console["base"]]
    while held:
        holder = held.pop()
        for part in list(loose):
            fixed = part.fixed_to == holder.name or holder.fixed_to == part.name
            if fixed or (
                holder.material != "felt" and _meets_when_moved(part.solid, (x, y, z), holder.solid)
            ):
                held.append(part)
                loose.remove(part)
    return [part.name for part in loose]


def brake_can_be_set(console: Console) -> Finding:
    """At both ends of its travel, with the console whole and a flat of the rotor turned to the knob."""
    design, faults = console.design, []
    slides = ("brake", "knob", "brake screw")
    others = [part for part in _rigid(console.parts) if part.name not in slides]
    for setting in (0.0, design.brake_travel):
        there = replace(design, brake_setting=setting)
        for name, solid in _setting_the_brake(there).items():
            faults += [
                f"{name} meets {part.name} at {setting:g} mm in"
                for part in others
                if _meets_when_moved(solid, (0, 0, 0), part.solid)
            ]
    limit = "with nothing taken off"
    return Finding.of_faults("The brake can be set", limit, faults, f"over all {design.brake_travel:g} mm")


@cache
def _setting_the_brake(design: Design) -> dict[str, Manifold]:
    screw = brake_screw(design)
    return {
        "brake": brake.fork(design),
        "knob": brake.knob(design),
        "screw": screw.place(bought.screw(SCREW_DIAMETER)),
        "screwdriver": screw.place(DRIVER),
    }


def brake_stays_centred(console: Console) -> Finding:
    """Its screw turns in the fork, and so tries to swing it. Both arms must stay on the drum."""
    design, fork = console.design, console["brake"].solid
    (x, y), aside = brake.screw(design), brake.bend(design)[1] / 2
    about_screw, angle = fork.translate((-x, -y, 0)), math.degrees(aside / y)
    faults = [
        f"it can swing {way}"
        for way, turn in (("right", angle), ("left", -angle))
        if not _meets(about_screw.rotate((0, 0, turn)).translate((x, y, 0)), console["cover"].solid)
    ]
    limit = f"within {aside:.1f} mm at the drum, half of an arm's bend"
    return Finding.of_faults("The brake stays centred", limit, faults, "both ways")


def gauge_takes_chip(console: Console) -> Finding:
    """The largest chip enters a window that has printed small, and the gauge touches nothing else."""
    design, gauge = console.design, sensor.gauge(console.design)
    spare = design.chip_fit - CHIP_TOLERANCE - HOLE_SHRINKS
    near = ("AS5600", "sensor board", "sensor mount")
    faults = [f"it cuts into {name}" for name in near if _meets(gauge, console[name].solid)]
    if spare < 0:
        faults.append(f"its window is {-spare:.2f} mm too narrow")
    limit = f"one {CHIP_TOLERANCE} mm oversize, in a window {HOLE_SHRINKS} mm undersize"
    return Finding.of_faults("The gauge takes the chip", limit, faults, f"{spare:.2f} mm to spare")
