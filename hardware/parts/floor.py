"""The plinth's bottom step, which carries the microcontroller with its USB socket to the rear."""

from manifold3d import Manifold

from hardware.design import Controller, Design
from hardware.parts import plan
from hardware.solids import Point, box, centred, polar, rod, union

BOARD_X = 30.5
BOARD_END = 33.2  # the y of its USB end
PEDESTAL = 11.0  # room under the board for header pins, and under those for the cable tie
DOOR_WIDTH = 29.0
PORCH_WALL = 1.2


def screws(design: Design) -> list[Point]:
    return plan.columns(design)[::2]


def feet(design: Design) -> list[Point]:
    return [polar(design.half_width - 2, 60 * side) for side in range(6)]


def board_bottom(design: Design) -> float:
    return design.wall + PEDESTAL


def tie_y(board: Controller) -> float:
    """Near the board's middle, but never beside the screw of the sensor's mount."""
    return BOARD_END - min(0.55 * board.length, 26)


def doorway(design: Design, margin: float = 0.0) -> Manifold:
    """What the base leaves open for the USB plug."""
    across, top = centred(DOOR_WIDTH - 2 * margin, BOARD_X), board_bottom(design) + 9 - margin
    return box(across, (BOARD_END, 2 * design.half_width), (1, top))


def floor(design: Design, board: Controller) -> Manifold:
    side, wall = design.half_width, design.wall
    plate = plan.tier(design, [(side + 6, 0), (side + 6, wall - 1), (side + 5, wall)])
    plate -= union(rod(design.screw_hole, -1, wall + 1, at) for at in screws(design))
    return union([plate, _bay(design, board), _porch(design, board)])


def _bay(design: Design, board: Controller) -> Manifold:
    """The board lies on a pedestal between its rows of pins; a stop takes the push of the USB plug."""
    rest, middle = board_bottom(design), centred(12, BOARD_X)
    far, top = BOARD_END - board.length - design.loose_fit / 2, rest + board.thickness
    half = (board.width + design.loose_fit) / 2
    pedestal = box(middle, (far - 1, BOARD_END - 3), (1, rest))
    pedestal -= box(centred(14, BOARD_X), centred(4, tie_y(board)), (design.wall, design.wall + 1.8))
    stop = box(middle, (far - 3, far), (1, top - 0.2))  # Low enough to pass under an antenna.
    guides = [
        box((BOARD_X + side * half, BOARD_X + side * (half + 2)), centred(6, y), (1, top))
        for y in (far + board.length / 7, BOARD_END - board.length / 6)
        for side in (-1, 1)
    ]
    return union([pedestal, stop, *guides])


def _porch(design: Design, board: Controller) -> Manifold:
    """Closes the doorway square to the plug, and takes the pull of it from the board's corners."""
    inner_side, face = BOARD_X - DOOR_WIDTH / 2 + design.loose_fit / 2, BOARD_END + 0.1
    walls = doorway(design, design.loose_fit / 2).trim_by_plane((0, 1, 0), face)
    walls -= box((inner_side + PORCH_WALL, 99), (face + PORCH_WALL, 99), (0, 99))
    notch = min(14 + max(board.sockets) - min(board.sockets), board.width - 3)
    walls -= box(centred(notch, BOARD_X), (0, 99), (board_bottom(design) - 3, 99))
    return walls ^ plan.inside(design, design.half_width, 0, design.height)
