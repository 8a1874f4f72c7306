"""The build guide's pictures, drawn from the same solids that are checked and printed."""

import re
from collections.abc import Mapping

from manifold3d import Manifold

from hardware.assembly import Console, Part
from hardware.drawing.labels import Label, picture
from hardware.drawing.render import Camera, Colour, Shape
from hardware.parts import brake, cover, floor, rotor, sensor
from hardware.solids import Vector, bounds, box, centred, triangles, union

IVORY: Colour = (240, 234, 218)
NAVY: Colour = (58, 98, 156)
AMBER: Colour = (244, 160, 52)
TEAL: Colour = (70, 178, 176)
BLACK: Colour = (62, 62, 68)
COLOURS: dict[str, Colour] = {
    **dict.fromkeys(["rotor", "base"], IVORY),
    "spindle": (160, 200, 240),
    **dict.fromkeys(["cover", "floor"], NAVY),
    **dict.fromkeys(["pointer", "brake", "knob", "shim"], AMBER),
    **dict.fromkeys(["sensor mount", "drum"], TEAL),
    **dict.fromkeys(["AS5600", "USB plug", "feet", "cable tie", "lamp legs"], BLACK),
    **dict.fromkeys(["sensor board", "microcontroller"], (72, 160, 88)),
    "felt": (150, 70, 160),
    **dict.fromkeys(["magnet", "lamp"], (226, 62, 62)),
    "bearing": (186, 192, 200),
}
BRASS: Colour = (216, 178, 76)

# How far the exploded view lifts each part or row of screws, and the side that its label is on.
LEFT, RIGHT = -1, 1
EXPLOSION = {
    "rotor screw": (186, RIGHT),
    "rotor": (138, LEFT),
    "drum": (114, LEFT),
    "brake screw": (104, RIGHT),
    "knob": (88, RIGHT),
    "cover": (76, RIGHT),
    "pointer": (32, LEFT),
    "brake": (34, RIGHT),
    "felt": (34, RIGHT),
    "base": (0, RIGHT),
    "lamp": (-58, LEFT),
    "lamp legs": (-58, LEFT),
    "cover screw": (-58, RIGHT),
    "bearing": (-72, RIGHT),
    "spindle": (-106, RIGHT),
    "magnet": (-116, LEFT),
    "shim": (-146, RIGHT),
    "sensor mount": (-163, LEFT),
    "mount screw": (-187, RIGHT),
    "AS5600": (-196, LEFT),
    "sensor board": (-196, RIGHT),
    "sensor screw": (-218, LEFT),
    "microcontroller": (-240, RIGHT),
    "cable tie": (-240, LEFT),
    "floor": (-276, LEFT),
    "floor screw": (-316, LEFT),
    "feet": (-326, RIGHT),
}


def _colour(part: Part) -> Colour:
    return BRASS if part.material == "brass" else COLOURS[part.name]


def _paint(console: Console) -> Shape:
    """A coat in the bottom of each numeral."""
    design = console.design
    cuts = union(rotor.engraving(design, place, value) for place, value in enumerate(design.numerals))
    return (cuts ^ cuts.translate((0, 0, -0.15))).translate((0, 0, design.rotor_bottom)), NAVY


def _whole(console: Console) -> list[Shape]:
    return [
        *((part.solid, _colour(part)) for part in console.parts if part.name != "USB plug"),
        _paint(console),
    ]


def assembled(console: Console) -> bytes:
    return picture(_whole(console), Camera((900, 760), (0, 0, 30.5), 6.1, 20, 30))


def rear(console: Console) -> bytes:
    design = console.design
    socket = (floor.BOARD_X, floor.BOARD_END + 1.3, floor.board_bottom(design) + 3)
    labels = [
        Label("lamp", (*cover.lamp_place(design), cover.lamp_seat(design) + 3)),
        Label("USB socket", socket),
        Label("brake knob", (-4, brake.screw(design)[1], design.cover_top + 2)),
    ]
    return picture(_whole(console), Camera((1000, 600), (0, 0, 33), 5, 194, 20), labels)


def exploded(console: Console) -> bytes:
    camera = Camera((860, 1900), (0, 0, -45), 3.25, 72, 20)
    shapes, labels = [], []
    for name, (lift, side) in EXPLOSION.items():
        parts = [part for part in console.parts if re.fullmatch(rf"{name}( \d)?", part.name)]
        solid = union(part.solid for part in parts).translate((0, 0, lift))
        shapes.append((solid, _colour(parts[0])))
        labels.append(Label(name if len(parts) == 1 else f"{name}s", _outermost(solid, camera, side)))
    return picture(shapes, camera, labels)


def _outermost(solid: Manifold, camera: Camera, side: int) -> Vector:
    points = triangles(solid).reshape(-1, 3)
    # Leaning a little upward leaves no two corners level, so every machine picks the same one.
    x, y, z = points[(points @ (side * camera.axes()[0] + (0, 0, 0.07))).argmax()]
    return (x, y, z)


def centring(console: Console) -> bytes:
    """The gauge at work, with the near half of it and of the mount cut away."""
    design = console.design
    far_half, board = box(centred(60), (0, 30), (0, design.height)), design.sensor_board_top
    shapes = [(sensor.gauge(design) ^ far_half, AMBER), (console["sensor mount"].solid ^ far_half, TEAL)]
    whole = [part for part in console.parts if part.name in ("AS5600", "sensor board")]
    whole += [console[screw.name] for screw in console.screws if screw.host == "sensor mount"]
    shapes += [(part.solid, _colour(part)) for part in whole]
    labels = [
        Label("gauge", (-5, 0, design.bearing_bottom + 3)),
        Label("sensor mount", (12, 0, sensor.plate_bottom(design) + 2)),
        Label("chip, in the window", (-1, -1.5, board + 1.6)),
        Label("sensor board", (3, -9, board)),
    ]
    return picture(shapes, Camera((900, 520), (0, 0, 17), 12, 6, 24), labels)


def section(console: Console) -> bytes:
    design = console.design
    window = centred(48)
    cut, behind = (box(window, depth, (-1, design.rotor_bottom + 17)) for depth in ((0, 0.1), (0.1, 12)))
    shapes: list[Shape] = []
    for part in (part for part in console.parts if part.name not in ("microcontroller", "cable tie")):
        red, green, blue = (170 + level // 3 for level in _colour(part))
        shapes += [(part.solid ^ cut, _colour(part)), (part.solid ^ behind, (red, green, blue))]
    magnet_top, arm = design.magnet_bottom + design.magnet_height, design.drum_diameter / 2 + design.felt
    chip_top = design.magnet_bottom - design.gap
    steel, gap = f"{design.magnet_to_bearing:g} mm to steel", f"{design.gap:g} mm gap"
    labels = [
        Label("rotor", (-18, 0, design.rotor_bottom + 6)),
        Label("rotor screw", (0.5, 0, design.rotor_bottom + rotor.SCREW_SEAT + 1)),
        Label("drum", (-9, 0, design.height + 6)),
        Label("felt", (arm - 0.2, 0, design.height + 4)),
        Label("brake arm", (-arm - 1, 0, design.height + 2)),
        Label("cover", (21, 0, design.ceiling + design.roof / 2)),
        Label("base", (22, 0, design.height - 1)),
        Label("608 bearing", (-8, 0, design.bearing_bottom + 3.5)),
        Label("shim", (12, 0, design.bearing_bottom - design.shim / 2)),
        Label("sensor mount", (-11.5, 0, sensor.plate_bottom(design) + 2)),
        Label("spindle", (-3, 0, sensor.plate_bottom(design) - 2.5)),
        Label("magnet", (-1.5, 0, magnet_top - 1)),
        Label(steel, (6.8, 0, magnet_top), (6.8, 0, design.bearing_bottom)),
        Label(gap, (1.2, 0, chip_top), (1.2, 0, design.magnet_bottom)),
        Label("AS5600, chip up", (-1, 0, chip_top - 0.8)),
        Label("floor", (20, 0, design.wall / 2)),
    ]
    note = Label("The middle of the console, cut open from the front.", (0, 0, -2))
    return picture(shapes, Camera((1000, 890), (0, 0, 30), 12.5, 0, 0), labels, [note])


def brake_from_above(console: Console) -> bytes:
    design = console.design
    names = ("base", "pointer", "lamp", "drum", "spindle", "brake", "felt", "knob", "brake screw")
    shapes = [(console[name].solid, _colour(console[name])) for name in names]
    shapes.append((console["cover"].solid.trim_by_plane((-1, 0, 0), 0), NAVY))
    middle = brake.SCREW - design.brake_travel / 2
    labels = [
        Label("pointer", (2.5, cover.lamp_place(design)[1] - 2, 0)),
        Label("drum", (-7, -6, 0)),
        Label("felt", (design.drum_diameter / 2 + 1.3, -6, 0)),
        Label("long mark", (-9.5, middle, 0)),
        Label("knob", (3.5, brake.screw(design)[1] + 1, 0)),
        Label("brake arm", (12.3, 14, 0)),
    ]
    note = Label("Without the rotor and half the cover. Slide the knob left for a shorter spin.", (62, 0, 0))
    return picture(shapes, Camera((1000, 640), (3, 0, 0), 4.7, 90, 90), labels, [note])


def bays(consoles: Mapping[str, Console]) -> bytes:
    """Each board strapped to its floor."""
    shapes, captions = [], []
    for place, (board, console) in enumerate(consoles.items()):
        y = 146 * place
        parts = [console[name] for name in ("floor", "microcontroller", "cable tie")]
        shapes += [(part.solid.translate((0, y, 0)), _colour(part)) for part in parts]
        captions.append(Label(f"floor-{board}", (66, y, 0)))
    camera = Camera((325 * len(consoles), 280), (10, 73 * (len(consoles) - 1), 0), 2.2, 90, 42)
    return picture(shapes, camera, captions=captions)


def plate(printables: Mapping[str, Manifold]) -> bytes:
    """Every printed part as it lies on the bed, with one floor for all: the large ones in the back row."""
    other_floors = [name for name in printables if name.startswith("floor-")][1:]
    shown = [name for name in printables if name not in other_floors]
    large = [name for name in shown if printables[name].volume() > 20_000]
    rows = ((large, 62.0, -80.0), ([name for name in shown if name not in large], -82.0, -40.0))
    shapes, captions = [], []
    for names, y, caption_offset in rows:
        widths = [max(2 * bounds(printables[name])[1, 0], 24) + 12 for name in names]
        x = -sum(widths) / 2
        for name, width in zip(names, widths, strict=True):
            shapes.append((printables[name].translate((x + width / 2, y, 0)), IVORY))
            captions.append(Label(name, (x + width / 2, y + caption_offset, 0)))
            x += width
    return picture(shapes, Camera((1400, 680), (0, 10, 0), 2.8, 0, 50), captions=captions)
