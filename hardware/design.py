"""Every dimension that a maker may need to change, in millimetres.

The rotor turns about the z axis, z = 0 is the underside of the floor, and the pointer stands towards -y.
A fit is the difference between a hole's width and the width of what goes in it.
"""

from dataclasses import dataclass

# A 608 bearing. Only its inner ring may touch what turns, and only its outer ring what stands still.
BEARING_BORE = 8.0
BEARING_DIAMETER = 22.0
BEARING_WIDTH = 7.0
INNER_RING_DIAMETER = 12.1

# The one screw of the whole build: M2.5 x 10, pan head.
SCREW_DIAMETER = 2.5
SCREW_LENGTH = 10.0
SCREW_HEAD_DIAMETER = 5.0
SCREW_HEAD_HEIGHT = 2.0

# The AS5600's SOIC-8 body.
CHIP_SIZE = (3.9, 4.9)
CHIP_HEIGHT = 1.6

# The lamp: a 3 mm LED.
LED_DIAMETER = 3.0
LED_FLANGE = 3.8
LED_HEIGHT = 5.3


@dataclass(frozen=True)
class Controller:
    """The outline of a microcontroller board, with its USB sockets on one short side."""

    name: str
    length: float
    width: float
    thickness: float
    row_spacing: float
    antenna: float = 0.0  # how far a radio module overhangs the other short side
    sockets: tuple[float, ...] = (0.0,)  # each one's distance from the middle


PICO = Controller("pico", length=51.0, width=21.0, thickness=1.0, row_spacing=17.78)
# The largest of the common DevKits, antenna included.
ESP32 = Controller("esp32", length=55.0, width=28.5, thickness=1.6, row_spacing=25.4)
# The DevKitC-1, and the DevKitM-1 or DevKitC-02, from Espressif's KiCad footprints.
# Those give neither a thickness nor the places of the S3's two sockets.
ESP32_S3 = Controller("esp32-s3", 63.4, 25.4, 1.6, row_spacing=22.86, antenna=6.2, sockets=(-6.3, 6.3))
ESP32_C3 = Controller("esp32-c3", 38.9, 25.4, 1.6, row_spacing=22.86, antenna=6.3)
CONTROLLERS = (PICO, ESP32, ESP32_S3, ESP32_C3)


@dataclass(frozen=True)
class Design:
    # Fits. The fit test tries each of the first four 0.1 tighter and 0.1 looser.
    bearing_fit: float = 0.1
    shaft_fit: float = 0.1
    magnet_fit: float = 0.1
    chip_fit: float = 0.25
    snug_fit: float = 0.15
    loose_fit: float = 0.5
    pilot_hole: float = 2.2

    # Rotor. The numerals are listed anticlockwise, seen from above, from the panel at the pointer.
    rotor_diameter: float = 80.0
    rotor_lift: float = 13.4
    column_height: float = 27.0
    numerals: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    density: float = 1.24  # g/cm3, solid PLA

    # Magnet and sensor.
    magnet_diameter: float = 6.0
    magnet_height: float = 2.5
    magnet_remanence: float = 1.2  # tesla, grade N35
    magnet_to_bearing: float = 10.0
    gap: float = 1.0  # from the magnet to the top of the chip, with one shim
    gap_tolerance: float = 0.4
    shim: float = 0.4
    sensor_board_width: float = 23.0
    sensor_board_thickness: float = 1.6
    sensor_hole_spacing: float = 16.0

    # Brake.
    drum_diameter: float = 26.0
    felt: float = 1.0
    arm_thickness: float = 0.9
    brake_travel: float = 12.0
    brake_setting: float = 6.0  # how far the fork is pushed in; at 0 the felt just touches

    # Base and cover. The brake lies between the base's deck and the cover's roof.
    height: float = 33.0
    half_width: float = 54.0
    headroom: float = 6.0
    roof: float = 1.6
    wall: float = 2.4
    lip: float = 1.2  # of the deck, over the bearing's outer ring

    @property
    def ceiling(self) -> float:
        return self.height + self.headroom

    @property
    def cover_top(self) -> float:
        return self.ceiling + self.roof

    @property
    def rotor_bottom(self) -> float:
        return self.height + self.rotor_lift

    @property
    def bearing_top(self) -> float:
        return self.height - self.lip

    @property
    def bearing_bottom(self) -> float:
        return self.bearing_top - BEARING_WIDTH

    @property
    def magnet_bottom(self) -> float:
        return self.bearing_bottom - self.magnet_to_bearing - self.magnet_height

    @property
    def sensor_board_top(self) -> float:
        return self.magnet_bottom - self.gap - CHIP_HEIGHT

    @property
    def screw_hole(self) -> float:
        return SCREW_DIAMETER + self.loose_fit
