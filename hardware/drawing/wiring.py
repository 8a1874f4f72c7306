"""Wiring pictures. The sensor's pins come from the firmware's table; the lamp's, and where all lie, from here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from spinner_firmware.boards import Board


@dataclass(frozen=True)
class Header:
    """A board's two rows of pins, seen from its component side with the USB socket at the top."""

    gpio: str
    left: str
    right: str
    lamp: int  # on the left, above any of the sensor's pins there, so that no wires cross
    battery_pin: str | None
    notes: tuple[str, ...]

    def rows(self) -> tuple[list[str], list[str]]:
        left, right = ([self.name(pin) for pin in row.split()] for row in (self.left, self.right))
        return left, right

    def name(self, pin: str | int) -> str:
        return f"{self.gpio}{pin}" if str(pin).isdigit() else str(pin)


def _espressif(model: str, lamp: int, left: str, right: str) -> Header:
    notes = (
        f"This is Espressif's {model}. Other boards order their pins otherwise: go by the labels.",
        "For Bluetooth, use a USB power bank. Wire no battery to the 5V or 3V3 pin.",
    )
    return Header("IO", left, right, lamp, battery_pin=None, notes=notes)


HEADERS = {
    "pico": Header(
        gpio="GP",
        left="0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15",
        right="VBUS VSYS GND 3V3_EN 3V3 VREF 28 AGND 27 26 RUN 22 GND 21 20 19 18 GND 17 16",
        lamp=2,
        battery_pin="VSYS",
        notes=(
            "The batteries are optional, for Bluetooth on a W board. Never leave out the diode:",
            "it stops USB from charging the cells. Its stripe faces the Pico.",
        ),
    ),
    "esp32": _espressif(
        "38-pin DevKitC",
        lamp=2,
        left="CLK D0 D1 15 2 0 4 16 17 5 18 19 GND 21 RX TX 22 23 GND",
        right="5V CMD D3 D2 13 GND 12 14 27 26 25 33 32 35 34 VN VP EN 3V3",
    ),
    "esp32-s3": _espressif(
        "DevKitC-1",
        lamp=2,
        left="GND GND 19 20 21 47 48 45 0 35 36 37 38 39 40 41 42 2 1 RX TX GND",
        right="GND 5V 14 13 12 11 10 9 46 3 8 18 17 16 15 7 6 5 4 RST 3V3 3V3",
    ),
    "esp32-c3": _espressif(
        "DevKitM-1",
        lamp=4,
        left="GND 19 18 GND 4 5 6 7 GND 8 9 GND RX TX GND",
        right="GND 5V 5V GND 10 1 0 GND RST GND 3 2 3V3 3V3 GND",
    ),
}

INK = "#1b2230"
RED = "#d22b2b"
GREEN = "#2b8a3e"
WIRE_COLOURS = {"VCC": RED, "GND": INK, "DIR": INK, "SDA": "#1f66d0", "SCL": "#c77a00"}

WIDTH, HEIGHT = 820, 880
ROW_X = (250, 430)
TOP, PITCH, LANE = 150, 22, 52
SENSOR_Y = 680

Place = tuple[int, int]  # the row, 0 for the left, and how far down it


def diagrams(boards: Iterable[Board]) -> dict[str, str]:
    """An SVG picture for each family of boards, by the family's name."""
    families: dict[str, list[Board]] = {}
    for board in boards:
        family = board.name if board.name in HEADERS else board.name.partition("-")[0]
        families.setdefault(family, []).append(board)
    return {family: _diagram(HEADERS[family], members) for family, members in families.items()}


def _diagram(header: Header, boards: Sequence[Board]) -> str:
    title = ", ".join([boards[0].title, *(board.title.removeprefix("Raspberry Pi ") for board in boards[1:])])
    if len({(board.sda, board.scl) for board in boards}) > 1:
        raise ValueError(f"{title} share one wiring picture but not their pins. Give each its own header.")
    wires = _wires(header, boards[0])
    battery = _find(header, header.battery_pin) if header.battery_pin else None
    lamp = _find(header, header.name(header.lamp))
    if lamp in wires.values():
        raise ValueError(
            f"{title}: the sensor has the lamp's pin, {header.name(header.lamp)}. Move the lamp."
        )
    used = {*wires.values(), lamp, *([battery, _ground_near(header, battery)] if battery else [])}
    notes = ("Run the AS5600 on 3.3 V, never 5 V. Leave OUT and GPO (or PGO) unconnected.", *header.notes)
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        f' font-family="Helvetica, Arial, sans-serif"><title>{escape(title)}: wiring</title>',
        _box(0, 0, WIDTH, HEIGHT, "#fff"),
        _text(30, 40, title, size=22, bold=True),
        *_board(header, used),
        *_sensor(wires),
        *_lamp(lamp),
        _text(30, 66, f"spinner flash --led {header.lamp}"),
        *(_batteries(battery, _ground_near(header, battery)) if battery else _power_bank()),
        *(_text(30, HEIGHT - 74 + 24 * line, note) for line, note in enumerate(notes)),
        "</svg>",
    ]
    return "\n".join(elements) + "\n"


def _wires(header: Header, board: Board) -> dict[str, Place]:
    sda, scl = _find(header, header.name(board.sda)), _find(header, header.name(board.scl))
    return {"SDA": sda, "SCL": scl, "GND": _ground_near(header, sda, scl), "VCC": _find(header, "3V3")}


def _places(header: Header, name: str) -> list[Place]:
    return [(side, i) for side, row in enumerate(header.rows()) for i, pin in enumerate(row) if pin == name]


def _find(header: Header, name: str) -> Place:
    places = _places(header, name)
    if not places:
        raise ValueError(f"The firmware uses {name}, which is not on the board's header.")
    return places[0]


def _ground_near(header: Header, *pins: Place) -> Place:
    def distance(ground: Place) -> tuple[bool, int]:
        return min((ground[0] != side, abs(ground[1] - down)) for side, down in pins)

    return min(_places(header, "GND"), key=distance)


def _xy(place: Place) -> tuple[int, int]:
    return ROW_X[place[0]], TOP + PITCH * place[1]


def _board(header: Header, used: set[Place]) -> list[str]:
    left, right = ROW_X
    middle, height = (left + right) // 2, PITCH * len(header.rows()[0]) + 24
    elements = [
        _box(left - 14, TOP - 26, right - left + 28, height, "#dff0df"),
        _box(middle - 26, TOP - 42, 52, 30, "#c9ced6"),
        _text(middle, TOP - 22, "USB", "middle", 13),
    ]
    for side, row in enumerate(header.rows()):
        for down, pin in enumerate(row):
            (x, y), wired = _xy((side, down)), (side, down) in used
            label_x, anchor = (x - 13, "end") if side else (x + 13, "start")
            elements += [_dot(x, y, "#fff"), _text(label_x, y + 5, pin, anchor, 15 if wired else 11, wired)]
    return elements


def _sensor(wires: dict[str, Place]) -> list[str]:
    """Each wire drops down a lane of its own, the lowest pin's innermost, so that none cross."""
    lanes = {}
    for side, outward in ((0, -1), (1, 1)):
        pads = sorted((pad for pad in wires if wires[pad][0] == side), key=wires.__getitem__, reverse=True)
        if "GND" in pads:
            pads.insert(pads.index("GND") + 1, "DIR")
        lanes.update({pad: ROW_X[side] + outward * LANE * (n + 1) for n, pad in enumerate(pads)})
    left, right = min(*lanes.values(), ROW_X[0]) - 30, max(lanes.values()) + 30
    elements = [
        _box(left, SENSOR_Y - 16, right - left, 100, "#e6ebf7"),
        _text((left + right) // 2, SENSOR_Y + 66, "AS5600 board (go by its labels)", "middle", 17, True),
    ]
    for pad, lane in lanes.items():
        x, y = _xy(wires[pad]) if pad in wires else (lanes["GND"], SENSOR_Y - 46)
        elements += _wire(pad, WIRE_COLOURS[pad], (x, y), (lane, y), (lane, SENSOR_Y))
        elements.append(_text(lane, SENSOR_Y + 28, pad, "middle", bold=True))
    return elements


def _lamp(pin: Place) -> list[str]:
    x, y = _xy(pin)
    led, ground = x - 170, y - 66
    return [
        *_wire("lamp +", GREEN, (x, y), (led + 20, y)),
        *_wire("lamp -", INK, (led, y - 20), (led, ground)),
        _box(x - 84, y - 9, 44, 18, "#ecd9b0"),
        _text(x - 62, y - 16, "330 Ω", "middle"),
        f'<circle cx="{led}" cy="{y}" r="14" fill="{RED}" stroke="#8891a0"/>',
        _text(led - 22, y + 5, "LED", "end", bold=True),
        _text(led + 20, y + 24, "long leg"),
        _text(led + 12, ground + 5, "to any GND pin"),
    ]


def _batteries(supply: Place, ground: Place) -> list[str]:
    (x, plus), (_, minus) = _xy(supply), _xy(ground)
    diode, holder = x + 90, x + 200
    return [
        _box(holder - 12, plus - 26, 176, 112, "#fbf0d9"),
        *_wire("battery +", RED, (x, plus), (holder, plus)),
        *_wire("battery -", INK, (x, minus), (holder, minus)),
        _box(diode, plus - 9, 44, 18, INK),
        f'<rect x="{diode + 6}" y="{plus - 8}" width="6" height="16" fill="#fff"/>',
        _text(diode + 22, plus - 18, "1N5817 diode", "middle"),
        _text(holder + 14, plus + 5, "+ (red)"),
        _text(holder + 14, minus + 5, "− (black)"),
        _text(holder, minus + 32, "3 AA cells in a", bold=True),
        _text(holder, minus + 52, "switched holder", bold=True),
    ]


def _power_bank() -> list[str]:
    socket, y = sum(ROW_X) // 2, TOP - 72
    return [
        _box(560, y - 22, 220, 64, "#fbf0d9"),
        *_wire("USB cable", "#6b7280", (socket, TOP - 42), (socket, y), (560, y)),
        _text(578, y + 5, "The computer, or a", bold=True),
        _text(578, y + 25, "USB power bank", bold=True),
    ]


def _wire(name: str, colour: str, *points: tuple[int, int]) -> list[str]:
    path = " ".join(f"{x},{y}" for x, y in points)
    line = (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="4" stroke-linejoin="round">'
    )
    return [f"{line}<title>{name}</title></polyline>", _dot(*points[0], colour), _dot(*points[-1], colour)]


def _box(x: int, y: int, width: int, height: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{fill}" stroke="#8891a0"/>'


def _dot(x: int, y: int, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="6" fill="{fill}" stroke="#8891a0"/>'


def _text(x: int, y: int, text: str, anchor: str = "start", size: int = 15, bold: bool = False) -> str:
    style = f'font-size="{size}" font-weight="{"bold" if bold else "normal"}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style} fill="{INK}">{escape(text)}</text>'
