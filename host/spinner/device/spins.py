"""The detector's verdicts as events, with words for players."""

from spinner.device.events import Result, Void
from spinner_firmware.detector import GAP, MIRRORED, SENSOR, STOPPED, WEAK, Detector, face_of

FLOATING_DIR = (
    "The sensor's DIR pin is floating, so faces can be wrong. Unplug the console and wire DIR to GND."
)
ADVICE = {
    WEAK: "Too few turns. Spin harder.",
    STOPPED: "Stopped by hand. Let it run down by itself.",
    GAP: "The console lost track of that spin. Spin again.",
    SENSOR: "The sensor dropped out during that spin. Spin again.",
    MIRRORED: "The sensor's DIR pin is floating. Wire it to GND.",
}


def spin_event(
    console: str, void: str, angle: int, began: float, tenths: int, coast_ms: int
) -> Result | Void:
    if void:
        advice = ADVICE.get(void, "That spin did not count. Spin again.")
        return Void(console, void, advice, began, by_hand=void == STOPPED, turns=tenths / 10)
    return Result(console, face_of(angle), angle, began, tenths / 10, coast_ms / 1000)


def spin_id(console: str, boot: str, seq: int) -> str:
    return f"{console}-{boot}-{seq}"


def last_spin(console: str, detector: Detector, began: float) -> Result | Void:
    return spin_event(console, detector.void, detector.angle, began, detector.turns, detector.coast_ms)
