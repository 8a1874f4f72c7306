"""The whole console: its parts, what holds each one, and the steps that put them together."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from manifold3d import Manifold

from hardware.design import Controller, Design
from hardware.parts import base, bought, brake, cover, floor, rotor, sensor
from hardware.parts.fit_trial import fit_test
from hardware.solids import Point, Vector, bounds

UP: Vector = (0, 0, 1)
DOWN: Vector = (0, 0, -1)
FORWARD: Vector = (0, -1, 0)


@dataclass(frozen=True)
class Part:
    name: str
    solid: Manifold
    material: str
    turns: bool = False
    fixed_to: str | None = None  # by glue, solder, a thread or a clamp; any other part must be shut in


@dataclass(frozen=True)
class Screw:
    """Driven along `direction` into `host`, until its head rests at `seat`."""

    name: str
    host: str
    seat: Vector
    direction: Vector

    def place(self, solid: Manifold) -> Manifold:
        """Moves a solid from where `bought.screw` draws a screw to where this one is."""
        return solid.rotate((0 if self.direction == UP else 180, 0, 0)).translate(self.seat)


@dataclass(frozen=True)
class Step:
    """`part`, with all that is already joined to it, travels along `direction` to join `onto`."""

    part: str
    onto: str
    direction: Vector | None  # None for what is soldered on or threaded through


@dataclass(frozen=True)
class Console:
    design: Design
    parts: tuple[Part, ...]
    screws: tuple[Screw, ...]
    steps: tuple[Step, ...]

    def __getitem__(self, name: str) -> Part:
        return {part.name: part for part in self.parts}[name]


@cache
def assemble(design: Design, board: Controller) -> Console:
    screws = _screws(design)
    parts = (*_common_parts(design), *_board_parts(design, board))
    return Console(design, parts, tuple(screws), tuple(_steps(screws)))


@cache
def _common_parts(design: Design) -> list[Part]:
    """The very same solids for every board, so that what a check learns of them is not worked out again."""
    # A screw is drawn at its core, since its thread is meant to cut into the plastic.
    core = bought.screw(design.pilot_hole - 0.2)
    return [
        Part("base", base.base(design), "plastic"),
        Part("cover", cover.cover(design), "plastic"),
        Part("pointer", cover.pointer(design), "plastic"),
        Part("rotor", rotor.rotor(design), "plastic", turns=True),
        Part("drum", rotor.drum(design), "plastic", turns=True),
        Part("spindle", rotor.spindle(design), "plastic", turns=True),
        Part("sensor mount", sensor.mount(design), "plastic"),
        Part("shim", sensor.shim(design), "plastic"),
        Part("brake", brake.fork(design), "plastic", fixed_to="cover"),
        Part("knob", brake.knob(design), "plastic"),
        Part("felt", brake.felt(design), "felt", fixed_to="brake"),
        Part("magnet", bought.magnet(design), "magnet", turns=True, fixed_to="spindle"),
        Part("bearing", bought.bearing(design), "steel"),
        Part("sensor board", bought.sensor_board(design), "laminate"),
        Part("AS5600", bought.chip(design), "plastic", fixed_to="sensor board"),
        Part("lamp", bought.lamp(design), "epoxy", fixed_to="pointer"),
        Part("lamp legs", bought.lamp_legs(design), "steel", fixed_to="lamp"),
        Part("feet", bought.feet(design), "rubber", fixed_to="floor"),
        *(
            Part(s.name, s.place(core), "brass", turns=s.host == "spindle", fixed_to=s.host)
            for s in _screws(design)
        ),
    ]


def _board_parts(design: Design, board: Controller) -> list[Part]:
    return [
        Part("floor", floor.floor(design, board), "plastic"),
        # Its socket, shield and pins may all be steel, so the whole board is taken to be.
        Part("microcontroller", bought.controller(design, board), "steel"),
        Part("cable tie", bought.cable_tie(design, board), "plastic"),
        Part("USB plug", bought.usb_plug(design, board), "steel", fixed_to="microcontroller"),
    ]


def brake_screw(design: Design) -> Screw:
    return Screw("brake screw", "brake", (*brake.screw(design), design.cover_top + brake.KNOB_HEIGHT), DOWN)


def _screws(design: Design) -> list[Screw]:
    def row(name: str, host: str, places: Iterable[Point], z: float, direction: Vector = UP) -> list[Screw]:
        seats = [(x, y, z) for x, y in places]
        names = [name] if len(seats) == 1 else [f"{name} {number + 1}" for number in range(len(seats))]
        return [Screw(each, host, seat, direction) for each, seat in zip(names, seats, strict=True)]

    under_sensor = design.sensor_board_top - design.sensor_board_thickness
    return [
        *row("sensor screw", "sensor mount", sensor.board_holes(design), under_sensor),
        brake_screw(design),
        *row("cover screw", "cover", cover.screws(design), design.height - base.PAD),
        *row("rotor screw", "spindle", [(0, 0)], design.rotor_bottom + rotor.SCREW_SEAT, DOWN),
        *row("mount screw", "base", sensor.MOUNT_SCREWS, sensor.plate_bottom(design)),
        *row("floor screw", "base", floor.screws(design), 0),
    ]


def _steps(screws: list[Screw]) -> list[Step]:
    """In the order of the build guide."""

    def drive(name: str) -> list[Step]:
        return [Step(s.name, s.host, s.direction) for s in screws if s.name.startswith(name)]

    return [
        Step("AS5600", "sensor board", None),
        Step("sensor board", "sensor mount", UP),
        *drive("sensor screw"),
        Step("felt", "brake", None),
        Step("brake", "cover", UP),
        Step("knob", "cover", DOWN),
        *drive("brake screw"),
        Step("pointer", "cover", UP),
        Step("cover", "base", DOWN),
        *drive("cover screw"),
        Step("magnet", "spindle", UP),
        Step("bearing", "spindle", DOWN),
        Step("bearing", "base", UP),
        Step("drum", "spindle", DOWN),
        Step("rotor", "spindle", DOWN),
        *drive("rotor screw"),
        Step("shim", "base", UP),
        Step("sensor mount", "base", UP),
        *drive("mount screw"),
        Step("lamp legs", "lamp", None),
        Step("lamp", "pointer", UP),
        Step("microcontroller", "floor", DOWN),
        Step("cable tie", "floor", None),
        Step("floor", "base", UP),
        *drive("floor screw"),
        Step("feet", "floor", UP),
        Step("USB plug", "microcontroller", FORWARD),
    ]


def printables(design: Design, boards: Iterable[Controller]) -> dict[str, Manifold]:
    """Each printed part by its file's name, lying as it is printed."""
    return {
        "fit-test": _on_bed(fit_test(design)),
        "rotor": _on_bed(rotor.rotor(design)),
        "base": _on_bed(base.base(design), inverted=True),
        "cover": _on_bed(cover.cover(design), inverted=True),
        **{f"floor-{board.name}": _on_bed(floor.floor(design, board)) for board in boards},
        "spindle": _on_bed(rotor.spindle(design)),
        "drum": _on_bed(rotor.drum(design), inverted=True),
        "sensor-mount": _on_bed(sensor.mount(design), inverted=True),
        "shim": _on_bed(sensor.shim(design)),
        "gauge": _on_bed(sensor.gauge(design), inverted=True),
        "brake": _on_bed(brake.relaxed_fork(design)),
        "knob": _on_bed(brake.knob(design)),
        "pointer": _on_bed(cover.pointer(design)),
    }


def _on_bed(solid: Manifold, inverted: bool = False) -> Manifold:
    # Simplifying drops the slivers that an STL file's single-precision corners would collapse.
    solid = solid.rotate((0, 180 if inverted else 0, 0)).as_original().simplify(0.002)
    low, high = bounds(solid)
    return solid.translate((-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -low[2]))
