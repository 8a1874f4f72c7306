import json
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

from spinner.cli.main import main
from spinner.device.events import LinkState, Notice, Result
from spinner.device.hub import Hub
from spinner.device.maintenance.guided import GuidedConsole

PICO_USB, CH340_USB = (0x2E8A, 0x0005), (0x1A86, 0x7523)


def usb_port(device, ids=PICO_USB):
    return SimpleNamespace(device=device, vid=ids[0], pid=ids[1], serial_number=None)


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return value


def run_json(capsys, *words, status=0):
    code = main([*words, "--json"])
    output = capsys.readouterr()
    assert code == status, output.err
    return [json.loads(line) for line in output.out.splitlines()]


def refusal(capsys, *words):
    """The last line that a failing command prints."""
    assert main(words) == 1
    return capsys.readouterr().err.splitlines()[-1]


class Table:
    """A hub, and everything that it has reported."""

    def __init__(self, **sources):
        self.events = []
        self.hub = Hub(self.events.append, scan=False, **sources)

    def __enter__(self):
        self.hub.start()
        return self

    def __exit__(self, *_):
        self.hub.stop()

    def faces(self, console=None):
        return [e.face for e in self.events if isinstance(e, Result) and console in (None, e.console)]

    def states(self):
        return [event.state for event in self.events if isinstance(event, LinkState)]

    def notices(self):
        return " ".join(event.text for event in self.events if isinstance(event, Notice))

    def await_link(self, console, via):
        until(lambda: via in self.hub.links().get(console, ()))


class Person:
    """A guide that notes what it is told, and does `act(text)` about it."""

    def __init__(self, act=lambda text: None):
        self.cancelled = threading.Event()
        self.told = []
        self.act = act

    def say(self, text):
        self.told.append(text)
        self.act(text)

    confirm = say


@contextmanager
def guided_virtual(seed=1):
    with Table() as table:
        yield GuidedConsole(table.hub, table.hub.add_virtual(seed, speed=40), Person())
