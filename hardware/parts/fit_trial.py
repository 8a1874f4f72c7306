"""A small print that tries the four close fits before anything large is printed.

Row 2 is the design's own fit, row 1 is tighter and row 3 looser.
"""

from manifold3d import Manifold

from hardware.design import BEARING_BORE, BEARING_DIAMETER, Design
from hardware.parts.numerals import numeral
from hardware.parts.rotor import magnet_pocket
from hardware.parts.sensor import NOSE_DIAMETER, window
from hardware.solids import box, centred, prism, rod, union

STEP = 0.1
PITCH = 25.0
PEG_Y = -25.0
POCKET_Y = -17.0
WINDOW_Y = 16.6
WINDOW_TOP = 7.0  # so that the sensor board, face down on it, clears the rings


def fit_test(design: Design) -> Manifold:
    return union(_row(design, row).translate((PITCH * (row - 2), 0, 0)) for row in (1, 2, 3))


def _row(design: Design, row: int) -> Manifold:
    extra = STEP * (row - 2)
    ring = rod(BEARING_DIAMETER + 4.5, 0, 4)
    strip = box(centred(PITCH + 1), (PEG_Y - 5, -11.5), (0, 1.6))
    peg = rod(BEARING_BORE - design.shaft_fit - extra, 1, 9, (6, PEG_Y))
    cup = rod(design.magnet_diameter + 4, 0, 4, (-7, POCKET_Y))
    nose = rod(NOSE_DIAMETER, 0, WINDOW_TOP, (0, WINDOW_Y))
    cuts = [
        prism(window(design.chip_fit + extra).translate((0, WINDOW_Y)), -1, WINDOW_TOP + 1),
        rod(BEARING_DIAMETER + design.bearing_fit + extra, -1, 5),
        magnet_pocket(design, design.magnet_fit + extra).translate((-7, POCKET_Y, 0)),
        prism(numeral(row, 4.5).translate((-6, PEG_Y - 1.2)), 1.0, 2),
    ]
    return union([ring, strip, peg, cup, nose]) - union(cuts)
