"""`spinner trace`: run the firmware's detector over saved readings."""

import argparse
from pathlib import Path

from spinner.cli.output import add_json_flag, warn
from spinner.cli.spin_output import print_spin
from spinner.device.events import Notice, Result
from spinner.device.trace import read_trace, replay


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a CSV of t_us,angle, as spinner record saves"
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    readings = read_trace(args.file)
    results = voids = 0
    for t_us, spin in replay(readings):
        if isinstance(spin, Notice):
            warn(f"At {t_us / 1e6:.3f} s: {spin.text}")
            continue
        print_spin(spin, args.json, t_us)
        results += isinstance(spin, Result)
        voids += not isinstance(spin, Result)
    failed = sum(raw < 0 for _, raw in readings)
    warn(f"Results: {results:,}. Voids: {voids:,}. Readings: {len(readings):,}, of which {failed:,} failed.")
    return 0
