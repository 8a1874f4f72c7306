"""Simulated consoles that share no physics with the product: their readings, and where their spins really stop.

They have much that the product's fit lacks: a seam in the felt, harmonics up to the 14th, friction that rises
near rest, wanders and differs from spin to spin, a jittering clock, spikes, stalls, hand-stops and nudges.
"""

import math
from dataclasses import dataclass

import numpy as np

from spinner_firmware.detector import face_of
from spinner_firmware.settings import Settings

GRID = np.arange(4096) * math.tau / 4096
STEP = 0.002
KINDS = ("fair", "felt", "tilt", "sensor", "mixed")


@dataclass(frozen=True)
class Console:
    """Slowings are in rad/s². The three tables have a value for each of GRID's true angles."""

    felt: np.ndarray  # As a part of dry friction.
    gravity: np.ndarray  # The same, for a rotor that turns the sensor's way.
    error: np.ndarray  # Counts.
    dry: float
    viscous: float
    air: float
    pad: float  # The part of the viscous drag that is as uneven as the felt.
    sticky: float  # The part by which friction rises near rest.
    wander: float  # Of friction, as a part of it...
    memory: float  # ...lasting this many seconds.
    noise: float  # Counts.
    jitter: float  # Seconds.
    settings: Settings

    def slowing(self, felt, gravity, speed, grip=1.0):
        dry = self.dry * (1 + self.sticky / (1 + speed * speed)) * (1 + felt)
        rest = (self.viscous * (1 + self.pad * felt) + self.air * speed) * speed
        return grip * dry + self.dry * gravity + rest

    def speed_for(self, turns):
        speeds = np.linspace(0, 250, 2000)
        return np.interp(turns, np.cumsum(speeds / self.slowing(0, 0, speeds)) * speeds[1] / math.tau, speeds)


def draw_console(kind: str, rng: np.random.Generator) -> Console:
    def waves(sizes):
        return sum(size * np.sin(k * GRID + rng.uniform(0, math.tau)) for k, size in enumerate(sizes, 1))

    def scaled(shape, cause, most):
        shape = shape - shape.mean()
        return shape / abs(shape).max() * rng.uniform(0, most) * (kind in (cause, "mixed"))

    def sometimes(low, high):
        return rng.uniform(low, high) * rng.integers(2)

    seam = np.exp((np.cos(GRID - rng.uniform(0, math.tau)) - 1) / rng.uniform(0.1, 0.5) ** 2)
    patch = np.tanh(8 * (waves([1]) + rng.uniform(-0.7, 0.7)))
    shapes = [waves(rng.random(2)), waves(rng.random(14) / np.arange(1, 15)), seam, patch]
    sensor = waves([*rng.random(2), *rng.random(2) * 0.2, *rng.random(8) * 0.02])
    dry = math.exp(rng.uniform(math.log(8), math.log(50))) if rng.random() < 0.9 else rng.uniform(2, 8)
    return Console(
        felt=scaled(shapes[rng.integers(4)], "felt", 0.1),
        gravity=scaled(waves([1, sometimes(0, 0.3)]), "tilt", 0.1),
        error=scaled(sensor, "sensor", 1.5 * 4096 / 360),
        dry=dry,
        viscous=rng.uniform(0.02, min(0.5, 0.05 * dry)),
        air=sometimes(0, 0.002),
        pad=sometimes(0, 1),
        sticky=sometimes(0, 0.2),
        wander=rng.uniform(0, 0.06),
        memory=rng.uniform(0.03, 0.4),
        noise=rng.uniform(0.3, 1.5),
        jitter=sometimes(0, 100e-6),
        settings=Settings({"zero": str(rng.integers(4096)), "reverse": str(rng.integers(2))}),
    )


def _at(table, angles):
    return table[np.rint(angles * 4096 / math.tau).astype(int) % 4096]


def _coast(console: Console, angle, speed, ways, rng, hand=lambda step, speed: 0):
    """Yields every rotor's angle each 2 ms, until all have stopped."""
    grip = np.exp(rng.normal(0, console.wander, len(ways)))
    drift, kept = rng.normal(0, console.wander, len(ways)), math.exp(-STEP / console.memory)
    step = 0
    while speed.any():
        drift = kept * drift + rng.normal(0, console.wander * math.sqrt(1 - kept**2), len(ways))
        middle = angle + ways * speed * STEP / 2
        felt, gravity = _at(console.felt, middle), ways * _at(console.gravity, middle)
        slowing = console.slowing(felt, gravity, speed, grip * (1 + drift)) + hand(step, speed)
        after = np.maximum(speed - slowing * STEP, 0)
        angle, speed, step = angle + ways * (speed + after) / 2 * STEP, after, step + 1
        yield angle


def record(console: Console, ways, rng: np.random.Generator):
    """A spin each way that is listed, then four that were stopped by hand. One in ten is nudged as it coasts."""
    honest = len(ways)
    ways = np.array([*ways, *ways[:4]])
    speeds = console.speed_for(rng.uniform(6, 20 if console.dry > 8 else 12, len(ways)))
    stopped = np.arange(len(ways)) >= honest
    nudges = rng.uniform(-150, 150, len(ways)) * (rng.random(len(ways)) < 0.1)

    def hand(step, speed):
        return 400 * stopped * (step > 150) + nudges * (100 < step < 110)

    starts = rng.uniform(0, math.tau, len(ways))
    paths = np.array([starts, *_coast(console, starts, speeds, ways, rng, hand)]).T
    pieces, angle = [], 0.0
    for path, speed in zip(paths, ways * speeds, strict=True):
        path = path[: np.argmax(path == path[-1]) + 1]
        push = path[0] - speed * 0.03 * (1 - (np.arange(30) / 30) ** 2)
        turn = (
            push[0] - angle + math.pi
        ) % math.tau - math.pi  # A hand sets the rotor where the flick begins.
        setting = push[0] - turn * (1 + np.cos(np.linspace(0, math.pi, 200))) / 2
        pieces += [setting, np.full(80, push[0]), push, path, np.full(100, angle := path[-1])]
    true = np.unwrap(np.concatenate([np.zeros(100), *pieces]))
    true += np.gradient(true) / STEP * rng.normal(0, console.jitter, len(true))
    raws = (true * 4096 / math.tau + _at(console.error, true) + rng.normal(0, console.noise, len(true))) // 1
    luck = rng.random(len(true))
    raws = np.where(luck < 0.0005, rng.integers(4096, size=len(true)), raws).astype(int) % 4096
    seen = np.convolve(luck > 0.999, np.ones(8), "same") == 0
    rows = zip(np.flatnonzero(seen).tolist(), raws[seen].tolist(), (luck[seen] > 0.998).tolist(), strict=True)
    return [(2000 * step, None if failed else raw) for step, raw, failed in rows]


def count_faces(console: Console, rests) -> np.ndarray:
    faces = np.array([face_of(console.settings.calibrate(raw)) for raw in range(4096)])
    raws = ((rests * 4096 / math.tau + _at(console.error, rests)) // 1).astype(int) % 4096
    return np.bincount(faces[raws], minlength=7)[1:] / len(rests)


def true_shares(console: Console, way: int, spins: int = 30_000) -> np.ndarray:
    """Counts where the spins stop. Their strengths are a bell curve's quantiles, and not drawn by lot.

    That makes the count good to about 0.05% of a share, but only if friction does not wander: see `drawn_shares`.
    """
    turns = np.linspace(2, 12, 4000)
    bell = np.cumsum(np.sin(np.linspace(0, math.pi, 4000)) ** 4)
    energy = console.speed_for(np.interp((np.arange(spins) + 0.5) / spins, bell / bell[-1], turns)) ** 2 / 2
    stride, rests, step = math.tau / 128, [], 0
    felts, gravities = (
        table.reshape(128, -1).mean(axis=1)[::way] for table in (console.felt, console.gravity)
    )
    while len(energy):
        felt, gravity = felts[step % 128], way * gravities[step % 128]
        speed = np.sqrt(2 * energy)
        midway = np.sqrt(np.maximum(2 * energy - stride * console.slowing(felt, gravity, speed), energy))
        loss = stride * console.slowing(felt, gravity, midway)
        done = np.count_nonzero(energy <= loss)
        rests.append(way * stride * (step + energy[:done] / loss[:done]))
        energy, step = (energy - loss)[done:], step + 1
    return count_faces(console, np.concatenate(rests))


def drawn_shares(console: Console, way: int, spins: int, rng: np.random.Generator) -> np.ndarray:
    """The slow way to count: spins drawn by lot, on the very rotor that `record` uses."""
    counts = []
    for _ in range(spins // 10_000):
        starts, speeds = rng.uniform(0, math.tau, 10_000), console.speed_for(rng.uniform(3, 5, 10_000))
        for rests in _coast(console, starts, speeds, np.full(10_000, way), rng):  # noqa: B007
            pass
        counts.append(count_faces(console, rests))
    return np.mean(counts, axis=0)
