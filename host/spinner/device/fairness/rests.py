"""Where a rotor with a known drag comes to rest, and so which faces a console gives.

With dry friction alone, each angle takes a share of the rests in proportion to its drag. Drag that grows with
speed thins a wave and shifts it: harmonic k then has the mean of its unevenness over the distance x still to
go, weighted by ik e^(-ikx). To first order that is its unevenness at one complex speed, √(-iπ dry / 2k).
"""

import math
from itertools import groupby

from spinner.device.fairness.drag import Drag, Model, Waves, height
from spinner.device.maintenance.curve import TURN
from spinner_firmware.detector import face_of
from spinner_firmware.settings import Settings

FAIR = 1 / 6
SECTORS = 24


def rest_waves(model: Model, way: int) -> Waves:
    return _unevenness(model.drag[way], complex(1, -way))


def drag_near_rest(model: Model, way: int) -> Waves:
    """Without the shift, so that felt gives the same waves in both directions."""
    return _unevenness(model.drag[way], 1)


def _unevenness(drag: Drag, slant: complex) -> Waves:
    harmonics = range(1, len(drag.waves) + 1)
    return [drag.unevenness(k, slant * math.sqrt(math.pi * drag.dry / (4 * k))) for k in harmonics]


class Dial:
    """The raw readings that a console's settings give to each face. Going `up`, it passes faces 1, 2, 3..."""

    def __init__(self, settings: Settings) -> None:
        self.up = -1 if settings.values["reverse"] == "1" else 1
        self._zero = int(settings.values["zero"])
        runs = groupby(range(TURN), lambda raw: face_of(settings.calibrate(raw)))
        self._arcs = [(face, each[0], each[-1] + 1) for face, raws in runs if (each := list(raws))]

    def widths(self, model: Model) -> list[float]:
        """Each face's part of a true turn."""
        widths = [0.0] * 6
        for face, start, end in self._arcs:
            widths[face - 1] += (model.true_angle(end) - model.true_angle(start)) / math.tau
        return widths

    def shares(self, model: Model, waves: Waves, widths: list[float] | None = None) -> list[float]:
        """When rests are spread by `waves`, over faces of these widths or else of equal ones."""
        shares = list(widths or [FAIR] * 6)
        for face, start, end in self._arcs:
            shares[face - 1] += _area(waves, model.true_angle(start), model.true_angle(end)) / math.tau
        return shares

    def sectors(self, model: Model, waves: Waves) -> list[float]:
        """The mean height of the waves in each sector, from the start of face 1."""
        step = self.up * math.tau / SECTORS
        starts = (model.true_angle(self._zero) + step * sector for sector in range(SECTORS))
        return [_area(waves, start, start + step) / step for start in starts]


def _area(waves: Waves, start: float, end: float) -> float:
    summed = [wave / (1j * harmonic) for harmonic, wave in enumerate(waves, 1)]
    return height(summed, end) - height(summed, start)
