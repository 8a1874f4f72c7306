"""The firmware on an emulated Pico, in the chip's own time, beside the released firmware.

.ci/install-chip && python tools/bench_firmware.py [--spins 30] [--baseline COMMIT]

Both get the same flicks on a felt pad, with and without the rig's model of the flash cache. The timed spins are
short, on a console set to count them, and the host reads at the end of each USB frame of 1 ms. A pass is the time
between two samples that is not spent in `sleep_us`; the I2C read takes 0.18 ms of it. While recording, one pass in
sixteen sends a batch and another reads the answer, and each overruns. The run takes about ten minutes.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
from bisect import bisect
from itertools import pairwise
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from spinner.device.events import Result
from spinner.device.simulator import STEP_US
from spinner_firmware.detector import face_of
from tests.rig.chip import parts
from tests.rig.chip.cable import flash_new_pico
from tests.rig.chip.heap import heap_in_use
from tests.rig.chip.listener import Listener
from tests.rig.chip.pico import MISS_CYCLES, Pico
from tests.rig.micropython import ROOT, UnavailableError

Figures = dict[str, str]

RELEASE = "102298f"
NORMAL_FLICK = 65  # rad/s


def flash_of(commit: str, folder: Path) -> Path:
    """A Pico that the commit's own `spinner flash` has set up."""
    archive = subprocess.check_output(["git", "archive", commit, "host", "firmware"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    flash = folder / "baseline.bin"
    flash_new_pico(flash, PYTHONPATH=f"{folder / 'host'}{os.pathsep}{folder / 'firmware'}")
    return flash


def passes(pico: Pico) -> list[tuple[float, float]]:
    """The microseconds from each sample to the next, and how many of them were not spent asleep."""
    samples, sleeps = pico.timeline()
    asleep = [0.0] * (len(samples) + 1)
    for start, end in sleeps:
        asleep[bisect(samples, start)] += end - start
    periods = [later - earlier for earlier, later in pairwise(samples)]
    return [(period, period - slept) for period, slept in zip(periods, asleep[1:-1], strict=True)]


def loop(pico: Pico, host: Listener, doing: str, flicks: int) -> Figures:
    timed = []
    for _ in range(flicks):
        flick = pico.motion().push(NORMAL_FLICK).coast()
        pico.play(flick)
        host.listen(0.1)
        pico.timeline()
        host.listen(flick.rest_seconds - 0.1)
        timed += passes(pico)
        host.listen(0.2)
    periods, busy = zip(*timed, strict=True)
    return {
        f"{doing}: samples a second": f"{1e6 / statistics.mean(periods):.1f}",
        f"{doing}: mean pass": f"{statistics.mean(busy) / 1000:.3f} ms",
        f"{doing}: longest pass": f"{max(busy) / 1000:.1f} ms",
        f"{doing}: passes with a third to spare": f"{statistics.mean(us < STEP_US * 2 / 3 for us in busy):.1%}",
    }


def delays(pico: Pico, host: Listener, spins: int) -> Figures:
    """Only the end of a spin matters here, so these are short, on a console that is set to count them."""
    host.request("set turns_min=10 turns_max=10")
    host.listen(0.3)
    rng = Random(1)
    delays_ms, wrong = [], 0
    for _ in range(spins):
        speed = pico.rotor.speed_for(rng.uniform(1.3, 2.3))
        flick = (
            pico.motion().wait(rng.uniform(0, 0.016)).push(math.copysign(speed, rng.random() - 0.5)).coast()
        )
        rest_us = pico.us + flick.rest_seconds * 1e6
        host.events.clear()
        pico.play(flick)
        host.until(host.verdicts)
        heard_us = next(us for us, event in host.events if isinstance(event, Result))
        delays_ms.append((heard_us - rest_us) / 1000)
        right = {face_of(int(flick.counts + margin) % 4096) for margin in (-23, 23)}  # 2 degrees.
        wrong += host.verdicts()[0] not in right
    return {
        "Rest to the result at the host, median": f"{statistics.median(delays_ms):.1f} ms",
        "Rest to the result at the host, slowest": f"{max(delays_ms):.1f} ms",
        f"Wrong faces in {spins} spins": str(wrong),
    }


def measure(flash: Path, miss_cycles: int, spins: int) -> Figures:
    sleeps_at = parts.addresses("time_sleep_us", "time_sleep_ms")
    with Pico(flash, miss_cycles=miss_cycles, sleeps_at=sleeps_at) as pico:
        host = Listener(pico)
        figures = {"Power to the first heartbeat": f"{pico.us / 1e6:.1f} s"}
        figures |= loop(pico, host, "Spinning", flicks=1)
        if miss_cycles:
            figures |= delays(pico, host, spins)
        host.record()
        figures |= loop(pico, host, "Recording", flicks=2)  # Long enough for a garbage collection.
        return figures | {"Heap in use while recording": f"{heap_in_use(pico) / 1024:.0f} KB"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spins", type=int, default=30, help="for the delay to the host")
    parser.add_argument("--baseline", default=RELEASE, metavar="COMMIT")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        flashes = [Path(folder, "ours.bin"), flash_of(args.baseline, Path(folder))]
        flash_new_pico(flashes[0])
        columns = [measure(flash, miss, args.spins) for miss in (0, MISS_CYCLES) for flash in flashes]
    print(f"{'':44}{'No flash cache':>22}{'With its model':>22}")
    print(f"{'':44}" + f"{'now':>11}{args.baseline:>11}" * 2)
    for row in columns[-1]:
        print(f"{row:44}" + "".join(f"{column.get(row, ''):>11}" for column in columns))


if __name__ == "__main__":
    try:
        main()
    except UnavailableError as error:
        sys.exit(str(error))
