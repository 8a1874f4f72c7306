"""How often a floating DIR pin is caught at its first flip, and how often a sound console is accused.

python tools/bench_mirror.py [--trials 2000] [--seed 1]
"""

import argparse
import math
from collections.abc import Callable
from dataclasses import replace
from random import Random

from bench_detector import Readings, any_console, hand_stop, launch

from spinner.device.simulator import STEP_US, Motion, Rotor
from spinner_firmware.detector import Detector

IDLE_US = 20_000


def is_accused(readings: Readings, idle: bool = False) -> bool:
    """An idle console reads its sensor every 20 ms until something happens."""
    detector = Detector(Random(0).randint)
    for t_us, raw in readings:
        if not idle or detector.moving or detector.tracker.doubting or t_us % IDLE_US == 0:
            detector.feed(t_us, raw)
    return detector.mirrored


def knock(rotor: Rotor, angle: float, rng: Random) -> Motion:
    return (
        Motion(rotor, angle)
        .wait(0.1)
        .push(rng.uniform(-6, 6), rng.uniform(0.002, 0.03))
        .coast(hand=rng.choice((5, 300)))
    )


def wiggle(rotor: Rotor, angle: float, rng: Random) -> Motion:
    return Motion(rotor, angle).wait(0.1).wiggle(rng.uniform(1, 20), rng.uniform(0.1, 0.5), 1).coast(hand=100)


def reversal(rotor: Rotor, angle: float, rng: Random) -> Motion:
    motion = Motion(rotor, angle).wait(0.1).push(rng.uniform(5, 60)).coast(down_to=rng.uniform(3, 60))
    return motion.push(-rng.uniform(5, 80), rng.uniform(0.02, 0.1)).coast(hand=300)


HONEST: dict[str, Callable[[Rotor, float, Random], Motion]] = {
    "Flicks": lambda rotor, angle, rng: launch(rotor, angle, rng).coast(),
    "Hand-stops": lambda rotor, angle, rng: hand_stop(launch(rotor, angle, rng), rng),
    "Knocks": knock,
    "Wiggles": wiggle,
    "Reversals": reversal,
}


def false_alarm(gesture: Callable[[Rotor, float, Random], Motion], rng: Random) -> bool:
    """At its worst: from close to an angle that is its own mirror image, with ten times the usual faults."""
    rotor, sensor = any_console(rng)
    rough = replace(sensor, spikes=0.01, failures=0.05, stalls=0.01)
    motion = gesture(rotor, rng.choice((0, math.pi)) + rng.gauss(0, 0.1), rng).wait(0.1)
    return is_accused(list(rough.readings(motion.angles, rng)), idle=rng.random() < 0.5)


def caught(phase: str, rng: Random) -> bool:
    rotor, sensor = any_console(rng)
    motion = launch(rotor, rng.uniform(0, math.tau), rng)
    released = len(motion.angles)
    rested = len(motion.coast().angles)
    start, end = {"push": (50, released), "coast": (released, rested)}.get(phase, (50, 60))
    flip = rng.randrange(start, end)
    angles = motion.wait(0.2).angles[: flip + 100] if phase in ("push", "coast") else motion.angles[:50] * 3
    readings = [
        (t_us, -raw & 4095 if raw >= 0 and t_us > flip * STEP_US else raw)
        for t_us, raw in sensor.readings(angles, rng)
    ]
    return is_accused(readings, idle=phase == "idle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, trials = Random(args.seed), range(args.trials)
    for phase in ("rest", "idle", "push", "coast"):
        print(f"A flip caught, {phase:10}{sum(caught(phase, rng) for _ in trials) / args.trials:8.1%}")
    for name, gesture in HONEST.items():
        print(
            f"False alarms, {name:11}{sum(false_alarm(gesture, rng) for _ in trials):8,} of {args.trials:,}"
        )


if __name__ == "__main__":
    main()
