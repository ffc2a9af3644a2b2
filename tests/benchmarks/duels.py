"""Measures how quick `duel` is, and whether `simulate` agrees with it."""

from contextlib import suppress
from itertools import count, islice
from pathlib import Path

from analytics.balance.duels.throws import NotExact
from tests.benchmarks.figures import at_least, at_most, untargeted
from tests.benchmarks.measuring import AFFRAY, affray, process, side_by_side
from tests.support.matchups import compared

_MATCHUPS = 40


def speed():
    Path("duel.affray").unlink(missing_ok=True)
    fighter = "--class fighter --level 3 --armor chain --wield sword --offhand shield --hp"
    sizes = {"Ann": 14, "Bob": 14, "Cid": 40, "Dag": 40}
    Path("duel.txt").write_text("\n".join(["init", *(f"add {name} {fighter} {hp}" for name, hp in sizes.items())]))
    affray("-c", "duel.affray", "run", "duel.txt")()
    (seconds,) = side_by_side(5, affray("-c", "duel.affray", "duel", "ann", "bob"))
    yield untargeted("`duel` of two 14 hp fighters, with best play and advice", seconds, " s")
    seconds, megabytes = process([AFFRAY, "-c", "duel.affray", "duel", "cid", "dag"])
    yield at_most("`duel` of two 40 hp fighters, given up and simulated", megabytes, 1000, " MB", f"{seconds:.0f} s")


def _solved():
    """Yield random duels that can be solved exactly, each compared with its simulation."""
    for seed in count():
        with suppress(NotExact):
            yield compared(seed, runs=2000, most_hp=10)


def agreement():
    found = [*islice(_solved(), _MATCHUPS)]
    within = sum(interval.low <= exact <= interval.high for exact, interval, _ in found)
    # Of 40 fair intervals, 35 or more hold the truth 99 times in 100.
    yield at_least(f"Of {_MATCHUPS} duels, those inside `simulate`'s 95% interval", within, 35, "")
    yield at_most("Of those, where best play did worse than a fixed tactic", sum(g < -1e-7 for *_, g in found), 0, "")
