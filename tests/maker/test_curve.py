"""The fit, against a rotor that is integrated here and shares no code with the product."""

import math
import random

import pytest

from spinner.device.maintenance import curve

COUNTS_A_RADIAN = 4096 / math.tau


def bent(true):
    """About a degree of error, as the datasheet allows."""
    return 7 * math.sin(true + 1) + 5 * math.sin(2 * true - 0.4)


def coast(rng, speed, error=bent, spikes=0.0, touched_at=None):
    angle, time, way, readings = rng.uniform(0, math.tau), 0, math.copysign(1, speed), []
    while speed * way > 0:
        step = rng.randint(1950, 2050)
        friction = 20 * (1 + 0.03 * math.sin(angle)) + 0.1 * abs(speed)
        if touched_at and 0 < time - touched_at < 20_000:
            friction += 400
        speed -= way * friction * step / 1e6
        angle, time = angle + speed * step / 1e6, time + step
        noise = rng.gauss(0, 1) + 570 * (rng.random() < spikes)
        readings.append((time, round(angle * COUNTS_A_RADIAN + error(angle) + noise) % 4096))
    return readings


def worst_miss_in_degrees(coasts, error=bent):
    fitted = curve.fit([part for each in coasts for part in curve.stretches(each)])
    trues = [step / 100 for step in range(628)]
    misses = [fitted.error(true * COUNTS_A_RADIAN + error(true)) - error(true) for true in trues]
    return (max(misses) - min(misses)) / 2 * 360 / 4096


@pytest.mark.parametrize("trouble", [{}, {"spikes": 0.01}, {"touched_at": 400_000}], ids=str)
def test_three_coasts_remove_nine_tenths_of_the_error(trouble):
    rng = random.Random(1)
    assert worst_miss_in_degrees([coast(rng, speed, **trouble) for speed in (60, -75, 90)]) < 0.1


def test_uneven_friction_is_not_taken_for_sensor_error():
    rng = random.Random(2)
    coasts = [coast(rng, speed, lambda true: 0) for speed in (55, 65, 70)]
    assert worst_miss_in_degrees(coasts, lambda true: 0) < 0.05


def test_a_slow_coast_gives_nothing_to_fit():
    assert curve.stretches(coast(random.Random(3), 22)) == curve.stretches([]) == []
