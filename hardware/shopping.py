"""The parts list. Prices are rough guesses in US dollars, for the quantity listed, without postage."""

import csv
import io

from hardware.assembly import Console
from hardware.design import (
    BEARING_BORE,
    BEARING_DIAMETER,
    BEARING_WIDTH,
    LED_DIAMETER,
    SCREW_DIAMETER,
    SCREW_LENGTH,
)
from hardware.parts import floor

Row = tuple[str, int, str, float, str]


def parts_list(console: Console) -> str:
    file = io.StringIO()
    table = csv.writer(file, lineterminator="\n")
    table.writerow(["part", "quantity", "specification", "price_usd", "needed", "note"])
    for needed, rows in (("always", _essentials(console)), ("optional", [_PAINT, *_BATTERIES])):
        for part, quantity, specification, price, note in rows:
            table.writerow([part, quantity, specification, f"{price:.2f}", needed, note])
    return file.getvalue()


def _essentials(console: Console) -> list[Row]:
    design = console.design
    plastic = sum(part.solid.volume() for part in console.parts if part.material == "plastic")
    grams = round(plastic * design.density / 1000, -1)
    return [
        (
            "Microcontroller",
            1,
            "Raspberry Pi Pico, Pico W, Pico 2 or Pico 2 W; or an ESP32, ESP32-S3 or ESP32-C3 DevKit",
            6.0,
            "Bluetooth needs a W or an ESP32. The build guide gives the sizes that fit.",
        ),
        (
            "Angle sensor",
            1,
            f"AS5600 board, {design.sensor_board_width:g} mm square, chip in the middle, four holes of "
            f"3 to 3.5 mm on a {design.sensor_hole_spacing:g} mm square",
            2.0,
            "Not the AS5600L, which has another address. Leave its header pins off: many are steel.",
        ),
        (
            "Magnet",
            1,
            f"Neodymium disc, {design.magnet_diameter:g} x {design.magnet_height:g} mm, N35, "
            "DIAMETRICALLY magnetised",
            1.0,
            "It must be diametric, with its poles on its edge. An ordinary axial disc looks the same "
            "and cannot work. One that comes with the sensor is often too small for the spindle.",
        ),
        (
            "Bearing",
            1,
            f"608ZZ or open 608, {BEARING_BORE:g} x {BEARING_DIAMETER:g} x {BEARING_WIDTH:g} mm",
            1.0,
            "An oiled skate bearing is best. Grease or rubber seals (2RS) can drag more than the brake does.",
        ),
        (
            "Screws",
            len(console.screws),
            f"M{SCREW_DIAMETER:g} x {SCREW_LENGTH:g} mm, pan head, solid brass",
            2.5,
            "Try one on the magnet: brass-plated steel sticks, and must not be used.",
        ),
        ("Felt", 1, f"Self-adhesive, {design.felt:g} mm thick; a scrap 25 mm square", 0.5, ""),
        ("Feet", len(floor.feet(design)), "Self-adhesive rubber, 10 mm across, at least 3 mm high", 0.5, ""),
        ("LED", 1, f"{LED_DIAMETER:g} mm, diffused; red, yellow or green", 0.1, "For the lamp."),
        (
            "Resistor",
            1,
            "330 ohm, and 10 cm of heat-shrink sleeve at most 1.5 mm across",
            0.1,
            "For the lamp.",
        ),
        ("Wire", 7, "Stranded copper, 26 to 30 AWG, 15 cm long", 0.5, "One is cut short for DIR."),
        ("Cable tie", 1, "Nylon, 2.5 x 150 mm", 0.1, ""),
        ("USB cable", 1, "To suit the board; plug at most 12.5 x 8 mm", 2.0, "It must carry data."),
        ("Filament", 1, f"PLA, at most {grams + 20:.0f} g", 5.0, "Not iron-filled or magnetic."),
        ("Glue", 1, "A drop of cyanoacrylate or epoxy", 0.1, "For the magnet and the lamp."),
    ]


_PAINT: Row = (
    "Paint",
    1,
    "Dark acrylic, a few drops",
    1.5,
    "For the numerals, which print as plain grooves.",
)

_BATTERIES: list[Row] = [
    (
        "Battery holder",
        1,
        "3 x AA, closed, with a switch",
        1.5,
        "For a Pico W or 2 W. It stays outside the base.",
    ),
    ("Cells", 3, "AA, alkaline or NiMH", 1.5, "Never 3.7 V lithium cells of the same size (14500)."),
    ("Diode", 1, "1N5817 Schottky, and heat-shrink sleeve", 0.2, "Stops USB from charging the cells."),
    (
        "Power bank",
        1,
        "USB, 5 V, with a low-current mode",
        10.0,
        "For any board, in place of the three above.",
    ),
]
