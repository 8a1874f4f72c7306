"""The magnet's strength, read from the gain that the AS5600 needs for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from spinner.device.maintenance.guided import GuidedConsole

FULL_GAIN = 128  # At 3.3 V. The datasheet asks for the middle of the range (p20).
_GOOD_GAIN = range(24, 105)
_ZONES = "weak", "good", "strong"

State = Literal["good", "weak", "strong", "none", "unknown"]
_ADVICE: dict[State, str] = {
    "good": "",
    "weak": "Bring the magnet closer to the chip: take a shim out.",
    "strong": "Move the magnet away from the chip: add a shim.",
    "none": "Set a diametric magnet 1-2 mm above the chip; an ordinary axial one cannot work.",
    "unknown": "The sensor does not answer. Check its wires.",
}


@dataclass(frozen=True)
class Magnet:
    """`out_of_range` is the chip's own verdict; short of that, a weak or strong magnet still works."""

    state: State
    gain: int | None = None
    out_of_range: bool = True

    @classmethod
    def from_status(cls, status: dict[str, str]) -> "Magnet":
        if not status.get("agc", "").isdigit():
            return cls("unknown")
        gain, flag = int(status["agc"]), status.get("magnet")
        for state in _ADVICE:
            if flag == state:
                return cls(state, gain)
        state = "good" if gain in _GOOD_GAIN else "strong" if gain < _GOOD_GAIN.start else "weak"
        return cls(state, gain, out_of_range=False)

    @property
    def verdict(self) -> Literal["ok", "warning", "failed"]:
        return "ok" if self.state == "good" else "failed" if self.out_of_range else "warning"

    @property
    def advice(self) -> str:
        return _ADVICE[self.state]

    @property
    def words(self) -> str:
        if self.state in _ZONES:
            return f"{'too ' * self.out_of_range}{self.state} (gain {self.gain}, best {FULL_GAIN // 2})"
        return "no magnet found" if self.state == "none" else "no reading"

    def gauge(self, width: int) -> str:
        """A scale from weak to strong, with the good part drawn heavy and a needle on it."""
        gains = [round(FULL_GAIN * (1 - cell / (width - 1))) for cell in range(width)]
        cells = ["━" if gain in _GOOD_GAIN else "┄" for gain in gains]
        if self.gain is not None and self.state in _ZONES:
            cells[round((1 - min(self.gain, FULL_GAIN) / FULL_GAIN) * (width - 1))] = "█"
        return "".join(cells)


def watch_magnet(guided: GuidedConsole) -> Iterator[Magnet]:
    """Five readings a second, for as long as they are wanted."""
    while True:
        yield Magnet.from_status(guided.ask("status"))
        guided.pause(0.2)
