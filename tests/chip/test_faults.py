"""Faults round an emulated Pico. All times are the chip's own, whatever else this computer is doing."""

from itertools import pairwise

import pytest

from spinner.device.events import LinkState
from tests.rig.chip.listener import Listener


def test_a_sensor_lost_in_mid_spin_voids_that_spin_alone(pico):
    host = Listener(pico)
    pico.play(pico.motion().push(30).coast())
    host.listen(0.5)
    pico.wire(False)
    host.listen(1.2)
    assert "wires" in host.heard(LinkState)[-1].detail
    pico.wire(True)
    host.listen(0.1)
    pico.flick(5)
    host.until(lambda: len(host.verdicts()) == 2)
    assert host.verdicts() == ["sensor", 5]
    assert [event.state for event in host.heard(LinkState)] == ["ready", "fault", "ready"]


@pytest.mark.parametrize("opened", [True, False], ids=["stops reading", "closes the port"])
def test_a_host_that_goes_away_stalls_nothing_and_loses_no_spin(pico, opened):
    host = Listener(pico)
    host.record()
    host.listen(0.2)
    pico.timeline()
    pico.flick(3)
    assert pico.run(2.6e6, opened=opened, reading=False) == b""
    samples, _ = pico.timeline()
    assert len(samples) == pytest.approx(2.6 * 500, rel=0.01)
    assert max(later - earlier for earlier, later in pairwise(samples)) < 20_000
    host.until(host.verdicts)
    assert host.verdicts() == [3]
