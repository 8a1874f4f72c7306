"""Fine waves of drag are the hardest to measure and seldom there, so they are believed only as far as they show.

Their sizes are taken to fall as 1/k from one unknown scale, and each is shrunk by Bayes's rule. A seam in the
felt stands clear of the noise and is kept; on a smooth console most of the noise goes.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from spinner.device.fairness.drag import Model, Waves, add_waves
from spinner.device.fairness.stats import jackknife_variance
from spinner.device.maintenance.least_squares import dot

_COARSE = 2  # Harmonics that are left as measured.
_SCALES = [0.005 * 1.5**step for step in range(14)]  # As parts of dry friction, and all equally likely.


def smoothed(models: Sequence[Model], mix: Mapping[int, float]) -> list[Model]:
    """`models` is the fit to all the spins and then the jackknife's, whose spread is left as Bayes's rule has it.

    What the directions share, in their `mix`, is judged apart from how each differs from that.
    """
    dry = min(drag.dry for drag in models[0].drag.values())
    own = {way: [model.drag[way].waves for model in models] for way in mix}
    shared = [add_waves(zip(mix.values(), each, strict=True)) for each in zip(*own.values(), strict=True)]
    kept = _shrunk(shared, dry)
    for way in mix:
        rest = _shrunk([add_waves([(1, a), (-1, b)]) for a, b in zip(own[way], shared, strict=True)], dry)
        own[way] = [add_waves([(1, a), (1, b)]) for a, b in zip(kept, rest, strict=True)]
    return [
        replace(model, drag={way: replace(model.drag[way], waves=own[way][number]) for way in mix})
        for number, model in enumerate(models)
    ]


def _shrunk(fits: Sequence[Waves], dry: float) -> list[Waves]:
    whole, *others = fits
    noises = [jackknife_variance(waves) for waves in zip(*others, strict=True)]
    fine = list(zip(range(1, len(whole) + 1), whole, noises, strict=True))[_COARSE:]
    logs, beliefs = [], []
    for scale in _SCALES:
        powers = [((scale * dry / k) ** 2, abs(wave) ** 2, noise) for k, wave, noise in fine]
        logs.append(-sum(seen / (real + noise) + math.log(real + noise) for real, seen, noise in powers))
        beliefs.append([real / (real + noise) for real, _, noise in powers])
    odds = [math.exp(log - max(logs)) for log in logs]
    parts = [1.0] * _COARSE + [dot(odds, each) / sum(odds) for each in zip(*beliefs, strict=True)]
    return [
        [
            part * wave + math.sqrt(part) * (own - wave)
            for part, wave, own in zip(parts, whole, fit, strict=True)
        ]
        for fit in fits
    ]
