"""How soon and how rightly the detector decides, beside the usual method on the same simulated spins.

python tools/bench_detector.py [--spins 100000] [--seed 1]

Each console starts cold. They vary in friction (one in twenty has no brake), noise (0.2-1.5 counts) and nonlinearity
(up to 1 degree), and all have spikes, failed reads and stalls. A quarter of the flicks make barely 5.5 free turns.
The hands come down at 3 rad/s or more, with 100 to 3,000 rad/s². 20,000 spins take about four minutes.
"""

import argparse
import math
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from spinner.device.simulator import Motion, Rotor, Sensor
from spinner_firmware.compat import TICKS
from spinner_firmware.detector import Detector, face_of

Readings = list[tuple[int, int]]

SPINS_A_CONSOLE = 10  # So that one spin in ten meets a cold detector.
HONEST_TURNS = 5.5
LINE_MARGIN = 2 * 4096 / 360


def usual_method(readings: Readings, phase_us: int) -> list[tuple[int, int]]:
    """Three still samples at 6.25 Hz. Gives the time and the face, if it decides."""
    due_us, moved = phase_us, False
    recent: list[int] = []
    for t_us, raw in readings:
        if t_us < due_us or raw < 0:
            continue
        due_us += 160_000
        recent = [*recent[-2:], raw]
        if any(abs((other - raw + 2048) % 4096 - 2048) > 5 for other in recent):
            moved = True
        elif moved and len(recent) == 3:
            return [(t_us, face_of(raw))]
    return []


@dataclass
class Score:
    flicks: int = 0
    wrong: int = 0
    stops: int = 0
    stops_counted: int = 0
    delays_ms: list[float] = field(default_factory=list)

    def flick(self, motion: Motion, results: list[tuple[int, int]]) -> None:
        self.flicks += 1
        right = {face_of(int(motion.counts + margin) % 4096) for margin in (-LINE_MARGIN, LINE_MARGIN)}
        self.wrong += len(results) > 1 or any(face not in right for _, face in results)
        self.delays_ms += [t_us / 1000 - motion.rest_seconds * 1000 for t_us, _ in results[:1]]

    def stop(self, results: list[tuple[int, int]]) -> None:
        self.stops += 1
        self.stops_counted += bool(results)

    def column(self) -> list[str]:
        cuts = statistics.quantiles(self.delays_ms, n=100)
        return [
            f"{cuts[49]:.0f} ms",
            f"{cuts[98]:.0f} ms",
            f"{min(self.delays_ms):.0f} ms",
            f"{self.wrong:,}",
            f"{len(self.delays_ms) / self.flicks:.3%}",
            f"{1 - self.stops_counted / self.stops:.3%}",
        ]


def any_console(rng: Random) -> tuple[Rotor, Sensor]:
    """One in twenty has no brake. The sensor is uncalibrated, with up to 1 degree of nonlinearity."""
    brake = 0.0 if rng.random() < 0.05 else rng.uniform(0.25e-3, 1.3e-3)
    rotor = Rotor(brake=brake, viscous=rng.uniform(0.5e-6, 5e-6), ripple=rng.uniform(0, 0.1))
    error, share = rng.uniform(0, 4096 / 360), rng.random()
    waves = [(error * part, rng.uniform(0, math.tau)) for part in (share, 1 - share)]
    return rotor, Sensor(rng.uniform(0.2, 1.5), waves, spikes=0.001, failures=0.005, stalls=0.001)


def launch(rotor: Rotor, angle: float, rng: Random) -> Motion:
    """An honest flick up to the release. A quarter of them are the weakest that must count."""
    turns = HONEST_TURNS + (0.05 if rng.random() < 0.25 else rng.uniform(0.05, 20))
    speed = min(rotor.speed_for(turns), 120) * rng.choice((-1, 1))
    return Motion(rotor, angle).wait(0.1).push(speed, rng.uniform(0.02, 0.12))


def hand_stop(motion: Motion, rng: Random) -> Motion:
    """A hand comes down at any speed from 3 rad/s up, with 100 to 3,000 rad/s² more than friction."""
    motion.coast(down_to=rng.uniform(3, abs(motion.speed)))
    return motion.coast(hand=100 * 30 ** rng.random())


def evening(rng: Random) -> Iterator[tuple[Motion, bool, Readings, list[tuple[int, int]]]]:
    """Flicks on one console, with a hand-stop for every five: the truth, the readings and our results."""
    rotor, sensor = any_console(rng)
    detector = Detector(rng.randint)
    ticks, angle = TICKS - rng.randrange(30_000_000), rng.uniform(0, math.tau)
    plan = [False] * SPINS_A_CONSOLE + [True] * (SPINS_A_CONSOLE // 5)
    rng.shuffle(plan)
    for stopped in plan:
        motion = launch(rotor, angle, rng)
        (hand_stop(motion, rng) if stopped else motion.coast()).wait(0.9)
        readings = list(sensor.readings(motion.angles, rng))
        results = [
            (t_us, face_of(detector.angle))
            for t_us, raw in readings
            if detector.feed(ticks + t_us & TICKS, raw) and not detector.void
        ]
        ticks, angle = ticks + readings[-1][0], motion.angle
        yield motion, stopped, readings, results


def measure(spins: int, seed: int) -> tuple[Score, Score]:
    rng = Random(seed)
    ours, usual = Score(), Score()
    while ours.flicks < spins:
        for motion, stopped, readings, results in evening(rng):
            decided = usual_method(readings, rng.randrange(160_000))
            for score, found in ((ours, results), (usual, decided)):
                if stopped:
                    score.stop(found)
                else:
                    score.flick(motion, found)
    return ours, usual


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spins", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    ours, usual = measure(max(args.spins, 100), args.seed)
    print(
        f"{ours.flicks:,} honest flicks and {ours.stops:,} hand-stops, in {time.process_time():.0f} s of CPU\n"
    )
    rows = (
        "Rest to decision, median",
        "  p99",
        "  earliest",
        "Wrong faces",
        "Flicks counted",
        "Hand-stops voided",
    )
    targets = ("40 ms", "120 ms", "", "0", "99.9%", "99.5%")
    print(f"{'':26}{'Detector':>10}{'3 at 6.25 Hz':>14}{'Target':>9}")
    for row, one, other, target in zip(rows, ours.column(), usual.column(), targets, strict=True):
        print(f"{row:26}{one:>10}{other:>14}{target:>9}")
    print(f"\n{statistics.median(usual.delays_ms) / statistics.median(ours.delays_ms):.1f} times quicker")


if __name__ == "__main__":
    main()
