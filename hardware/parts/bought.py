"""Stand-ins for the parts that are bought, as large as the real ones where that matters."""

from manifold3d import Manifold

from hardware.design import (
    BEARING_BORE,
    BEARING_DIAMETER,
    CHIP_HEIGHT,
    CHIP_SIZE,
    INNER_RING_DIAMETER,
    LED_DIAMETER,
    LED_FLANGE,
    LED_HEIGHT,
    SCREW_HEAD_DIAMETER,
    SCREW_HEAD_HEIGHT,
    SCREW_LENGTH,
    Controller,
    Design,
)
from hardware.parts import cover, floor, sensor
from hardware.solids import box, centred, circle, prism, rod, turned, union

COMPONENT_HEIGHT = 3.4
MODULE_WIDTH = 18.0
PIN_LENGTH = 8.6
FOOT_HEIGHT = 3.5


def bearing(design: Design) -> Manifold:
    """Two rings, with the shields a little below their faces."""
    bottom, top = design.bearing_bottom, design.bearing_top
    shields = circle(BEARING_DIAMETER - 2.8) - circle(INNER_RING_DIAMETER)
    body = prism(circle(BEARING_DIAMETER) - circle(BEARING_BORE), bottom, top)
    return body - prism(shields, bottom - 1, bottom + 0.3) - prism(shields, top - 0.3, top + 1)


def magnet(design: Design) -> Manifold:
    return rod(design.magnet_diameter, design.magnet_bottom, design.magnet_bottom + design.magnet_height)


def chip(design: Design) -> Manifold:
    top = design.sensor_board_top
    body = box(centred(CHIP_SIZE[0]), centred(CHIP_SIZE[1]), (top, top + CHIP_HEIGHT))
    return body + union(
        box(centred(6), centred(0.4, 1.27 * (pin - 1.5)), (top, top + 0.9)) for pin in range(4)
    )


def sensor_board(design: Design) -> Manifold:
    """With two rows of solder joints on top, and the wires' ends under them."""
    top, width = design.sensor_board_top, centred(design.sensor_board_width)
    bottom = top - design.sensor_board_thickness
    board = box(width, width, (bottom, top))
    board -= union(rod(3.2, bottom - 1, top + 1, hole) for hole in sensor.board_holes(design))
    return board + union(box(centred(1.8, x), centred(9.4), (bottom - 4, top + 1.5)) for x in (-7.62, 7.62))


def controller(design: Design, board: Controller) -> Manifold:
    """With header pins pointing down, as many boards are sold."""
    x, end, bottom = floor.BOARD_X, floor.BOARD_END, floor.board_bottom(design)
    far, top = end - board.length, bottom + board.thickness
    rows = centred(board.row_spacing, x)
    module = centred(min(board.row_spacing - 4.8, MODULE_WIDTH), x)
    return union(
        [
            box(centred(board.width, x), (far, end), (bottom, top)),
            box(module, (far - board.antenna, end - 12), (top, top + COMPONENT_HEIGHT)),
            *(box(centred(8, x + aside), (end - 6, end + 1.3), (top, top + 3)) for aside in board.sockets),
            *(box(centred(2.5, row), (far + 1, end - 1), (bottom - 2.5, top)) for row in rows),
            *(box(centred(0.7, row), (far + 2, end - 2), (bottom - PIN_LENGTH, top)) for row in rows),
        ]
    )


def cable_tie(design: Design, board: Controller) -> Manifold:
    top = floor.board_bottom(design) + board.thickness + COMPONENT_HEIGHT
    x, y = floor.BOARD_X, floor.tie_y(board)
    loop = box(centred(board.width + 2, x), centred(2.5, y), (design.wall + 0.8, top + 1))
    return loop - box(centred(board.width, x), centred(4, y), (design.wall + 1.8, top))


def usb_plug(design: Design, board: Controller) -> Manifold:
    """The moulded grip of a stout cable, in every socket at once."""
    start, middle = floor.BOARD_END + 1.3, floor.board_bottom(design) + board.thickness + 1.5
    return union(
        box(centred(12.5, floor.BOARD_X + aside), (start, start + 18), centred(8, middle))
        for aside in board.sockets
    )


def lamp(design: Design) -> Manifold:
    bottom, wide = cover.lamp_seat(design) - 1, LED_DIAMETER
    top = bottom + LED_HEIGHT
    flange = [(LED_FLANGE, bottom), (LED_FLANGE, bottom + 1), (wide, bottom + 1)]
    body = turned([*flange, (wide, top - 1.4), (wide * 0.8, top - 0.6), (wide * 0.4, top - 0.1), (0.2, top)])
    return body.translate((*cover.lamp_place(design), 0))


def lamp_legs(design: Design) -> Manifold:
    """Uncut, and as thick as their sleeves."""
    (x, y), top = cover.lamp_place(design), cover.lamp_seat(design) - 1
    return box(centred(3.8, x), centred(1.8, y), (top - 28, top))


def feet(design: Design) -> Manifold:
    foot = turned([(8, -FOOT_HEIGHT), (10, 0)])
    return union(foot.translate((x, y, 0)) for x, y in floor.feet(design))


def screw(shank: float) -> Manifold:
    """Pointing up, with the underside of its head at z = 0."""
    head, height = SCREW_HEAD_DIAMETER, SCREW_HEAD_HEIGHT
    return turned(
        [(head - 1.2, -height), (head, 0.6 - height), (head, 0), (shank, 0), (shank, SCREW_LENGTH)], 24
    )
