"""Runs the durability proofs at any size. A size of 0 leaves one out."""

import argparse
import os
import sys
import time
from functools import partial

from tests.durability import bit_flips, caches, kills, served_kills, sql_faults, writers

PROOFS = {
    "kills": (kills.prove, 1000, "of a writer"),
    "server-kills": (served_kills.prove, 200, "of the server"),
    "sql-faults": (sql_faults.prove, 9, "at each statement, up to 9"),
    "writes": (partial(writers.prove, 8), 100, "by each of 8 writers"),
    "flips": (bit_flips.prove, 1000, "anywhere in a campaign"),
    "aimed-flips": (partial(bit_flips.prove, aimed=True), 300, "in its structure"),
    "cache-harms": (caches.prove, 200, "to the cache of the statistics"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    for name, (_, size, what) in PROOFS.items():
        parser.add_argument(f"--{name}", dest=name, type=int, default=size, metavar="N", help=f"{what}; else {size}")
    asked, failed = vars(parser.parse_args()), False
    for name, (prove, *_) in PROOFS.items():
        if not asked[name] or (name == "kills" and not hasattr(os, "fork")):
            print(f"{name}: left out")
            continue
        start = time.perf_counter()
        figures = prove(asked[name], asked["seed"])
        failures = figures.pop("failures")
        print(f"{name} (seed {asked['seed']}, {time.perf_counter() - start:.0f} s)")
        for key, value in {**figures, "failures": len(failures)}.items():
            print(f"  {key.replace('_', ' ')}: {value:,}", flush=True)
        for failure in failures:
            print(f"  FAILED {failure}", flush=True)
        failed |= bool(failures)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
