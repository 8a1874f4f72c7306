"""The hand that the tests' boards have in common."""

import math
from random import Random

from spinner.device.simulator import Motion


def flick_to(motion: Motion, face: int, rng: Random) -> Motion:
    """An honest flick that ends well inside a face (as if uncalibrated)."""
    target = (face - 1 + rng.uniform(0.3, 0.7)) / 6
    way = rng.choice((-1, 1))
    return motion.flick(way * (7 + way * (target - motion.angle / math.tau) % 1))
