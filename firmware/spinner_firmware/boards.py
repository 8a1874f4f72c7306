"""The known boards and their pins. Pin numbers are GPIO numbers, not positions on the header.

The AS5600 takes 3.3 V on both of its supply pins, and its DIR pin goes to ground.
"""

_PICO_LED = 25  # The pin that a Pico without a radio calls "LED".


class Board:
    def __init__(
        self, name: str, title: str, sda: int, scl: int, led: int | str | None, radio: bool, bus: int = 0
    ) -> None:
        self.name = name
        self.title = title
        self.sda = sda
        self.scl = scl
        self.led = led
        self.radio = radio
        self.bus = bus


# Each key is the end of a board's name in MicroPython's image for it, and then its chip.
BOARDS = {
    ("Pico", "RP2040"): Board("pico", "Raspberry Pi Pico", sda=4, scl=5, led="LED", radio=False),
    ("Pico W", "RP2040"): Board("pico-w", "Raspberry Pi Pico W", sda=4, scl=5, led="LED", radio=True),
    ("Pico2", "RP2350"): Board("pico-2", "Raspberry Pi Pico 2", sda=4, scl=5, led="LED", radio=False),
    ("Pico 2 W", "RP2350"): Board("pico-2-w", "Raspberry Pi Pico 2 W", sda=4, scl=5, led="LED", radio=True),
    ("", "ESP32"): Board("esp32", "ESP32 DevKit", sda=21, scl=22, led=2, radio=True),
    # Their makers disagree on the LED's pin, and most fit an addressable one.
    ("", "ESP32S3"): Board("esp32-s3", "ESP32-S3", sda=8, scl=9, led=None, radio=True),
    ("", "ESP32C3"): Board("esp32-c3", "ESP32-C3", sda=8, scl=9, led=None, radio=True),
}


def chip_of(machine: str) -> str:
    """The chip in a `sys.implementation._machine`, less its variant: RP2350-RISCV is an RP2350."""
    chip = machine.split(" with ")[-1].replace("-", "")  # Images up to 1.27 write ESP32S3 for ESP32-S3.
    if chip in ("ESP32UNICORE", "ESP32D2WD"):
        return "ESP32"
    for family in ("RP2350", "ESP32S2", "ESP32S3", "ESP32C3"):
        if chip.startswith(family):
            return family
    return chip


def identify(machine: str, pins: dict[str, int] | None = None) -> Board | None:
    """The board that calls itself `machine`, with any of sda, scl and led moved to `pins`.

    None if the board is not known and `pins` does not place the sensor.
    """
    pins = pins or {}
    model, chip = machine.rsplit(" with ", 1)[0], chip_of(machine)
    for (ending, its_chip), board in BOARDS.items():
        if chip == its_chip and model.endswith(ending):
            return _rewired(board, chip, pins)
    if "sda" in pins and "scl" in pins:
        return _rewired(Board("other", machine, sda=0, scl=0, led=None, radio=True), chip, pins)
    return None


def _rewired(board: Board, chip: str, pins: dict[str, int]) -> Board:
    sda, scl = pins.get("sda", board.sda), pins.get("scl", board.scl)
    taken = (_PICO_LED if board.led == "LED" else board.led) in (sda, scl)
    led = pins.get("led", None if taken else board.led)
    bus = sda >> 1 & 1 if chip.startswith("RP2") else 0  # An RP2's pairs of pins belong to its buses in turn.
    return Board(board.name, board.title, sda, scl, led, board.radio, bus)
