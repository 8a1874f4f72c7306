"""A board on the bench: the unchanged firmware under real MicroPython, behind a serial port.

with Board(tmp_path) as board:
    hub = Hub(events.put, ports=[board.port], scan=False)
    face = board.flick()
"""

import json
import os
import select
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from uuid import UUID

from spinner.device.flash.install import firmware_files
from spinner.device.simulator import STEP_US, Motion, Rotor, Sensor
from tests.rig.hand import flick_to
from tests.rig.micropython import STAND_INS, environment, micropython

PICO = "Raspberry Pi Pico with RP2040"
PICO_W = "Raspberry Pi Pico W with RP2040"
ESP32 = "Generic ESP32 module with ESP32"
ESP32_S3 = "Generic ESP32S3 module with ESP32S3"

_STALL = -2
_PATIENCE = 20


def install(flash: Path) -> None:
    """What flashing does."""
    for path, data in firmware_files().items():
        (flash / path).parent.mkdir(exist_ok=True)
        (flash / path).write_bytes(data)


def script(motion: Motion, sensor: Sensor, rng: Random) -> list[int]:
    """What the stand-in sensor gives in each 2 ms. It ends on a good reading."""
    raws = [_STALL] * len(motion.angles)
    for t_us, raw in sensor.readings(motion.angles, rng):
        raws[t_us // STEP_US - 1] = raw
    return [*raws, int(motion.counts)]


def _pty() -> tuple[int, int]:
    import tty

    near, far = os.openpty()
    tty.setraw(far)
    os.set_blocking(near, False)
    return near, far


class Board:
    """`folder` gets the board's file system, `flash`, and its port. Spins play `speed` times too fast."""

    def __init__(
        self, folder, machine=PICO_W, *, id="e6614103e7452d2f", speed=50, seed=1, flashed=True, **rig
    ):
        self._micropython = micropython()
        self.id = id
        self.flash = Path(folder) / f"flash-{id}"
        self.port = str(Path(folder) / f"tty-{id}")
        self.rotor = Rotor()
        self.sensor = Sensor(nonlinearity=[(4, 1.0), (6, 2.0)], spikes=0.001, failures=0.002)
        self._rng = Random(seed)
        self._angle = 0.5
        self._sockets = tempfile.TemporaryDirectory()  # A socket's path must be short.
        self._air = os.path.join(self._sockets.name, "air")
        self._variables = {
            "RIG_MACHINE": machine,
            "RIG_ID": id,
            "RIG_SPEED": str(speed),
            "RIG_AIR": self._air,
        }
        self._variables |= {f"RIG_{name.upper()}": str(value) for name, value in rig.items()}
        self._inside, self._board_end = _pty()
        self._cable = None
        self._process = None
        self._in_raw_repl = False
        self._wires = threading.RLock()
        self._asking = threading.Lock()
        self._closing = threading.Event()
        self._relay = threading.Thread(target=self._carry_bytes, daemon=True)
        self.flash.mkdir(parents=True)
        if flashed:
            install(self.flash)

    def __enter__(self):
        self.plug()
        self.power_on()
        self._relay.start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._relay.join()
        self.power_off()
        self.unplug()
        os.close(self._inside)
        os.close(self._board_end)
        self._sockets.cleanup()

    # The rotor.

    def motion(self) -> Motion:
        """A start for `play`, from where the rotor rests."""
        return Motion(self.rotor, self._angle).wait(0.1)

    def flick(self, face: int | None = None, *, wait: bool = True) -> int:
        """An honest flick to a face, which it returns."""
        face = face or self._rng.randint(1, 6)
        self.play(flick_to(self.motion(), face, self._rng), wait=wait)
        return face

    def play(self, motion: Motion, *, wait: bool = True) -> None:
        """Move the rotor. With `wait`, return once it has rested long enough for a verdict."""
        self._angle = motion.angle
        self.run("chip.play(raws)", raws=script(motion.wait(0.25), self.sensor, self._rng))
        if wait:
            self.wait_until("not chip.playing()")

    # Power and cable.

    def power_on(self, **variables: str) -> None:
        with self._wires:
            with suppress(FileNotFoundError):
                os.unlink(self._air)
            orders, self._orders = os.pipe()
            self._answers, answers = os.pipe()
            variables |= {"RIG_ORDERS": str(orders), "RIG_ANSWERS": str(answers)}
            variables |= {"RIG_RAW": str(int(self.motion().counts)), "HOME": self._sockets.name}
            self._process = subprocess.Popen(
                [self._micropython, "-X", "heapsize=1M", "-i", STAND_INS / "power_on.py"],
                cwd=self.flash,
                env=environment(**self._variables, **variables),
                stdin=self._board_end,
                stdout=self._board_end,
                stderr=self._board_end,
                pass_fds=(orders, answers),
            )
            os.close(orders)
            os.close(answers)

    def power_off(self) -> None:
        with self._wires:
            if self._process:
                self._process.kill()
                self._process.wait()
                self._process = None
                os.close(self._orders)
                os.close(self._answers)

    def reset(self) -> None:
        with self._wires:
            self.power_off()
            self._in_raw_repl = False
            self.power_on()

    def plug(self, port: str | None = None) -> None:
        with self._wires:
            self.port = port or self.port
            self._cable = _pty()
            os.symlink(os.ttyname(self._cable[1]), self.port)

    def unplug(self) -> None:
        """The board keeps its power, as on a battery."""
        with self._wires:
            if self._cable:
                os.unlink(self.port)
                for end in self._cable:
                    os.close(end)
                self._cable = None

    # The radio.

    def advertisement(self) -> tuple[str, str] | None:
        """The advertised name and service UUID, or None while the board is not advertising."""
        if (packet := self.get("radio.advertisement")) is None:
            return None
        rest, fields = bytes.fromhex(packet), {}
        while rest:
            fields[rest[1]], rest = rest[2 : 1 + rest[0]], rest[1 + rest[0] :]
        return fields[0x09].decode(), str(UUID(bytes=fields[0x07][::-1]))

    def connect_radio(self) -> socket.socket:
        """A central's connection: each `send` is a write, each `recv` a notification, b"" a disconnection."""
        central = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        central.connect(self._air)
        return central

    # The stand-ins in board/, while the firmware runs: `chip`, `serial`, `radio`, `world` and `outside`.

    def run(self, code: str, **names):
        order = json.dumps([code, names]).encode()
        with self._asking:
            with open(self._orders, "wb", closefd=False) as orders:
                orders.write(b"%08d" % len(order) + order)
            answer = b""
            while not answer.endswith(b"\n"):
                if not select.select([self._answers], [], [], _PATIENCE)[0]:
                    raise TimeoutError("The firmware is not running.")
                if not (more := os.read(self._answers, 65536)):
                    raise EOFError("The board has stopped.")
                answer += more
        return json.loads(answer)

    def get(self, expression: str):
        return self.run(f"answer = {expression}")

    def wait_until(self, expression: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not self.get(f"bool({expression})"):
            assert time.monotonic() < deadline, f"Never true: {expression}"
            time.sleep(0.01)

    def _carry_bytes(self) -> None:
        while not self._closing.is_set():
            with suppress(OSError):  # The cable can go while we wait on it.
                select.select([self._inside, *(self._cable or ())[:1]], [], [], 0.02)
            with self._wires:
                self._to_host(_drain(self._inside))
                self._to_board(_drain(self._cable[0]) if self._cable else b"")
                if self._process and self._process.poll() is not None:
                    self._soft_reset()

    def _to_host(self, data: bytes) -> None:
        if data and self._cable:
            with suppress(BlockingIOError):
                os.write(self._cable[0], data)

    def _to_board(self, data: bytes) -> None:
        if b"\r\x01" in data or b"\x02" in data:
            self._in_raw_repl = data.rfind(b"\r\x01") > data.rfind(b"\x02")
        if data and self._process:
            with suppress(BlockingIOError):
                os.write(self._inside, data)

    def _soft_reset(self) -> None:
        """The unix port exits where a board would reboot. From the raw REPL, a board skips main.py."""
        self._to_host(_drain(self._inside) + b"MPY: soft reboot\r\n")
        self.power_off()
        if not self._in_raw_repl:
            self.power_on()
            return
        self.power_on(RIG_SKIP_MAIN="1")
        banner = b""
        while not banner.endswith(b">>> ") and select.select([self._inside], [], [], _PATIENCE)[0]:
            banner += _drain(self._inside)
        os.write(self._inside, b"\x01")


def _drain(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 65536)
    except OSError:
        return b""
