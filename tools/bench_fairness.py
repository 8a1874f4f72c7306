"""How well `spinner fairness` judges simulated consoles. It needs numpy.

measure  the shares from the coast, against a count of very many spins
truth    that count, against a slower one
count    the tests on counted faces
"""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from spinner.device.fairness.measurement import SPINS
from tools.fairness_bench import counting, measuring


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=["measure", "truth", "count"], default="measure")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the work")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spins", type=int, default=SPINS, help="in each measurement")
    args = parser.parse_args()
    if args.part == "measure":
        measuring.run(args.scale, args.seed, args.spins)
    elif args.part == "truth":
        measuring.check_truth(args.scale, args.seed)
    else:
        counting.run(args.scale, args.seed)


if __name__ == "__main__":
    main()
