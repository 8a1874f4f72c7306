"""The firmware's link and the host's session, joined by a wire that a test can damage. Time is the test's."""

from random import Random
from types import SimpleNamespace

from spinner.device.events import LinkState, Notice, Result
from spinner.device.registry import Registry
from spinner.device.session import LinkError, Session
from spinner_firmware.compat import TICKS
from spinner_firmware.console import Console
from spinner_firmware.link import Link, Port
from spinner_firmware.settings import Store

NAME = "e6614103e7452d2f"


def mangler(rng, one_in=20):
    """Loses, flips, cuts, doubles, delays or buries in junk seven frames in `one_in`."""
    delayed = []

    def mangle(data):
        at = rng.randrange(len(data))
        match rng.randrange(one_in):
            case 0 | 1:
                return b""
            case 2:
                return data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
            case 3:
                return data[:at]
            case 4:
                return data * 2
            case 5:
                return rng.randbytes(30) + data
            case 6:
                delayed.append(data)
                return b""
        return data + (delayed.pop() if delayed else b"")

    return mangle


class Wire(Port):
    """With `beside`, a second program on that wire's console. Running the first wire runs both."""

    def __init__(self, beside=None):
        self.now = beside.now if beside else 1000.0
        self.others = []
        self.events = []
        self.registry = Registry(self.events.append)
        self.to_host = self.to_console = lambda data: data
        self.host_awake = True
        self.for_host = b""
        self._for_console = b""
        self._boots = 0
        if beside:
            beside.others.append(self)
            self.console = beside.console
            self._link = self.make_link()
        else:
            self.restart()
        self.connect()

    def restart(self):
        self._boots += 1
        self.console = Console(NAME, f"{self._boots:08x}", "pico", Store(), self._ms, Random(1).randint, dict)
        self._link = self.make_link()

    def make_link(self):
        return Link(self.console, self)

    def connect(self):
        self.session = Session(self.registry, "usb", self.host_writes, self.now)

    def spin(self, angle, seconds=2.0):
        """The detector has just called a spin that took `seconds`."""
        spin = SimpleNamespace(angle=angle, void="", turns=100, coast_ms=1900)
        self.console.outbox.add(spin, (self._ms() - round(seconds * 1000)) & TICKS)

    def run(self, seconds, step=0.05):
        for _ in range(round(seconds / step)):
            for wire in (self, *self.others):
                wire.now += step
                wire.exchange()

    def exchange(self):
        while self._link.serve(self._ms()):
            pass
        if self.host_awake:
            data, self.for_host = self.for_host, b""
            try:
                self.session.receive(data, self.now)
            except LinkError as error:
                self.session.close(str(error))
                self.connect()

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def angles(self):
        return [result.angle for result in self.of(Result)]

    def notices(self):
        return " ".join(notice.text for notice in self.of(Notice))

    def states(self):
        return [link.state for link in self.of(LinkState)]

    def cut(self):
        self.to_host = self.to_console = lambda data: b""

    def mend(self):
        self.to_host = self.to_console = lambda data: data

    def read(self):
        data, self._for_console = self._for_console, b""
        return data

    def write(self, data, start):
        self.for_host += self.to_host(bytes(data[start:]))
        return len(data)

    def host_writes(self, data):
        self._for_console += self.to_console(data)

    def _ms(self):
        return (round(self.now * 1000) - 1_003_000) & TICKS  # It wraps three seconds in.
