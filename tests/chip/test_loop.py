"""The sampling loop on an emulated Pico. All times are the chip's own, whatever else this computer is doing."""

from itertools import pairwise

import pytest

from spinner.device.events import Result, Turning
from tests.rig.chip.heap import heap_in_use
from tests.rig.chip.listener import Listener


def test_a_recording_holds_the_whole_spin_and_the_heap_has_room(pico):
    host = Listener(pico)
    recording = host.record()
    host.listen(0.1)
    flick = pico.motion().flick(-6.25)
    pico.play(flick)
    host.until(host.verdicts)
    readings = recording.read()
    steps = [(later - earlier + 2048) % 4096 - 2048 for (_, earlier), (_, later) in pairwise(readings)]
    assert sum(steps) == pytest.approx(-6.25 * 4096, abs=16)
    assert (len(readings) - 1) * 1e6 / readings[-1][0] == pytest.approx(500, rel=0.01)
    assert host.heard(Result)[0].angle == pytest.approx(flick.counts, abs=16)
    assert len(host.heard(Turning)) > 25 * flick.rest_seconds
    assert heap_in_use(pico) < 96 * 1024  # Half of what a Pico W has.
