"""Feeds mutated input to each of our parsers, which must give a result or a Refusal, and never crash or hang."""

import argparse
import json
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from random import Random

from ledger.kernel.refusal import Refusal
from tests.durability.fuzz_targets import TARGETS

HANG_SECONDS = 5


@contextmanager
def watchdog():
    """Interrupt a hang. It counts this process's own CPU time, so a busy machine cannot set it off."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def hung(number, frame):
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def fuzz(name, seed, inputs):
    """Return how many inputs were read and refused, and one input for each place that crashed."""
    tally, crashes = Counter(), {}
    for text, read in islice(TARGETS[name](Random(seed)), inputs):
        try:
            with watchdog():
                read(text)
            tally["read"] += 1
        except Refusal:
            tally["refused"] += 1
        except Exception as problem:
            tally["crashed"] += 1
            place = traceback.extract_tb(problem.__traceback__)[-2:]
            crashes.setdefault(
                " < ".join(f"{Path(at.filename).name}:{at.lineno}" for at in place[::-1]), (repr(problem)[:200], text)
            )
    return tally, crashes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=int, nargs="?", default=5_000, help="for each parser")
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=TARGETS)
    parser.add_argument("--seed", type=int, default=1)
    asked, failed = parser.parse_args(), False
    for name in asked.only:
        start = time.perf_counter()
        tally, crashes = fuzz(name, asked.seed, asked.inputs)
        print(f"{name}: {tally.total():,} inputs in {time.perf_counter() - start:.0f} s, {dict(tally)}", flush=True)
        for place, (problem, text) in crashes.items():
            print(f"  {place}: {problem}\n    {json.dumps(text)[:1000]}", flush=True)
        failed |= bool(crashes)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
