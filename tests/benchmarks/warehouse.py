"""Times `stats`, `luck` and `sql` when they are run again after one more session of a long campaign."""

import subprocess
import sys
from statistics import median

from tests.benchmarks.figures import at_most, rate, ratio
from tests.benchmarks.measuring import AFFRAY, importing, process

_LIBRARIES = "click, sqlalchemy, msgspec, duckdb, rich.table, rich.console"
_COMMANDS = [
    (["stats"], _LIBRARIES, None),
    (["luck"], f"{_LIBRARIES}, scipy.special", 2),
    (["sql", "SELECT weapon, count(*), avg(amount) FROM damage GROUP BY ALL"], _LIBRARIES, None),
]
"""Each command, its libraries, and any target for its time as a multiple of importing those."""
# In a process of its own, since a child's peak memory is never less than its parent's.
_ONE_MORE_SESSION = """
import sys
from pathlib import Path
from ledger.app.campaign import Campaign
from tests.benchmarks.years import play_years
path = Path(sys.argv[1])
play_years(path, Campaign.open(path).log.head().seq + 1)
"""


def measure(path):
    """Yield the rows. This plays on in the campaign, so give it a copy."""
    seconds, megabytes = process([AFFRAY, "-c", path, "stats"])
    yield rate("The first `stats` at 1,000,000, which makes the cache", seconds, f" s, in {megabytes:,.0f} MB")
    for words, libraries, target in _COMMANDS:
        runs = []
        for _ in range(5):
            subprocess.run([sys.executable, "-c", _ONE_MORE_SESSION, path], check=True)
            runs.append((importing(libraries)(), *process([AFFRAY, "-c", path, *words])))
        floors, times, peaks = zip(*runs, strict=True)
        what = f"`{words[0]}` after one more session, at 1,000,000"
        yield ratio(f"{what}, to importing its libraries", median(times), median(floors), target)
        yield at_most(f"{what}: memory", max(peaks), 350, " MB", f"the slowest took {max(times):.1f} s")
