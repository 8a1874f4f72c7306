"""Everything that a console knows, whichever link asks. It touches no hardware, so the host can run it too."""

from spinner_firmware import VERSION
from spinner_firmware.compat import TYPE_CHECKING, const, micropython
from spinner_firmware.detector import Detector
from spinner_firmware.outbox import Outbox
from spinner_firmware.protocol import NO_MAGNET
from spinner_firmware.recorder import Recorder
from spinner_firmware.settings import Settings, Store

if TYPE_CHECKING:
    from collections.abc import Callable

SENSOR_OK = "ok"
SENSOR_MISSING = "missing"
SENSOR_NO_MAGNET = "no-magnet"
SENSOR_MIRRORED = "mirrored"

_FAULT_READS = const(25)  # Failed reads in a row that make a fault.


class Console:
    """`clock_ms` may wrap at 2**30. `health` gives the sensor's own fields for a status."""

    def __init__(
        self,
        name: str,
        boot: str,
        board: str,
        store: Store,
        clock_ms: "Callable[[], int]",
        draw: "Callable[[int, int], int]",
        health: "Callable[[], dict[str, object]]",
    ) -> None:
        self.name = name
        self.boot = boot
        self.detector = Detector(draw)
        self.outbox = Outbox()
        self.recorder: Recorder | None = None
        self.sensor = SENSOR_OK
        self.radio = "none"
        self.rate = 0
        self._track = self.detector.tracker.feed
        self._board = board
        self._store = store
        self._clock_ms = clock_ms
        self._health = health
        self._raw = 0
        self._failed = 0
        self._failed_in_a_row = 0
        self._began_ms = -1
        self._apply(store.load())

    @micropython.viper
    def sample(self, now_us: int, raw: int) -> bool:
        """Take one reading from the sensor. Returns True if it ended a spin."""
        if self.recorder and not self.recorder.add(now_us, raw):
            self.recorder = None
        if raw < 0:
            self._note_failure(raw)
        else:
            if self._failed_in_a_row:
                self._note_recovery()
            self._raw = raw
        news = self._track(now_us, raw)
        if news:
            return bool(self._heed(news, raw))
        return False

    def status(self) -> dict[str, object]:
        status = self._health()
        status.update(
            {
                "firmware": VERSION,
                "board": self._board,
                "radio": self.radio,
                "sensor": self.sensor,
                "raw": self._raw,
                "angle": self.settings.calibrate(self._raw),
                "rate": self.rate,
                "failed": self._failed,
                "held": self.outbox.next - self.outbox.first,
            }
        )
        return status

    def change(self, changes: dict[str, str]) -> None:
        """Raises ValueError for bad settings and OSError if they cannot be stored; then nothing changes."""
        values = dict(self.settings.values)
        values.update(changes)
        if values != self.settings.values:
            settings = Settings(values, self.settings.key_text)
            self._store.save(settings)
            self._apply(settings)

    def change_key(self, key: str) -> None:
        if key != self.settings.key_text:
            settings = Settings(self.settings.values, key)
            self._store.save(settings)
            self._apply(settings)
            self._store.save(settings)  # Or damage to the newer copy would bring the old key back.

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self.detector.turns_min = settings.turns_min
        self.detector.turns_max = settings.turns_max
        self.detector.tracker.calibrate = settings.calibrate
        self.detector.tracker.interrupt()  # The angle may jump, and that is not movement.

    @micropython.native
    def _heed(self, news: int, raw: int) -> bool:
        detector = self.detector
        ended = detector.heed(news, raw)
        if detector.mirrored and raw >= 0:
            self.sensor = SENSOR_MIRRORED
        if ended:
            self.outbox.add(detector, self._began_ms)
        if not detector.spinning:
            self._began_ms = -1
        elif self._began_ms < 0:
            self._began_ms = self._clock_ms()
        return ended

    def _note_recovery(self) -> None:
        self._failed_in_a_row = 0
        self.sensor = SENSOR_MIRRORED if self.detector.mirrored else SENSOR_OK

    def _note_failure(self, raw: int) -> None:
        self._failed += 1
        self._failed_in_a_row += 1
        if self._failed_in_a_row >= _FAULT_READS:
            self.sensor = SENSOR_NO_MAGNET if raw == NO_MAGNET else SENSOR_MISSING
