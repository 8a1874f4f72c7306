import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hardware.drawing.wiring import diagrams
from spinner_firmware.boards import BOARDS, Board, identify

SVG = "{http://www.w3.org/2000/svg}"
GUIDE = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")


def connections(svg):
    """What a reader sees: for each wire, the label beside its start and the one under its end."""
    root = ElementTree.fromstring(svg)
    labels = {(int(text.get("x")), int(text.get("y"))): text.text for text in root.iter(f"{SVG}text")}

    def nearest(point):
        x, y = map(int, point.split(","))
        return labels[min(labels, key=lambda at: abs(at[0] - x) + 2 * abs(at[1] - y - 5))]

    ends = [wire.get("points").split() for wire in root.iter(f"{SVG}polyline")]
    return {nearest(points[-1]): nearest(points[0]) for points in ends}


def family_of(supported):
    return (supported.name, "IO") if supported.name.startswith("esp32") else ("pico", "GP")


def board(name="pico", sda=4, scl=5):
    return Board(name, name, sda=sda, scl=scl, led="LED", radio=False)


@pytest.mark.parametrize("supported", BOARDS.values(), ids=lambda supported: supported.name)
def test_each_supported_board_is_wired_as_the_firmware_expects(supported):
    family, prefix = family_of(supported)
    wires = connections(diagrams(BOARDS.values())[family])
    expected = [f"{prefix}{supported.sda}", f"{prefix}{supported.scl}", "3V3", "GND"]
    assert [wires[pad] for pad in ("SDA", "SCL", "VCC", "GND")] == expected
    assert "DIR" in wires


@pytest.mark.parametrize(("image", "supported"), BOARDS.items(), ids=[b.name for b in BOARDS.values()])
def test_each_supported_board_has_a_floor_and_the_guide_lights_its_lamp(image, supported):
    family, prefix = family_of(supported)
    row = next(line for line in GUIDE.splitlines() if f"(stl/floor-{family}.stl)" in line)
    assert f"(pictures/wiring-{family}.svg)" in row
    pin = int(re.search(r"--led (\d+)", row)[1])
    svg = diagrams(BOARDS.values())[family]
    assert connections(svg)["long leg"] == f"{prefix}{pin}"
    assert f"--led {pin}<" in svg
    flashed = identify(" with ".join(image), {"led": pin})
    assert (flashed.name, flashed.led) == (supported.name, pin)


def test_the_sensor_cannot_have_the_lamps_pin():
    with pytest.raises(ValueError, match="lamp's pin, GP2"):
        diagrams([board(sda=2, scl=3)])


def test_the_picture_follows_a_change_of_pins():
    wires = connections(diagrams([board(sda=20, scl=21)])["pico"])
    assert (wires["SDA"], wires["SCL"]) == ("GP20", "GP21")


def test_the_batteries_feed_vsys():
    wires = connections(diagrams([board()])["pico"])
    assert (wires["+ (red)"], wires["− (black)"]) == ("VSYS", "GND")


def test_a_pin_that_is_not_on_the_header_is_refused():
    with pytest.raises(ValueError, match="GP25"):
        diagrams([board(sda=25)])


def test_boards_with_different_pins_cannot_share_a_picture():
    with pytest.raises(ValueError, match="not their pins"):
        diagrams([board(), board("pico-w", sda=8, scl=9)])
