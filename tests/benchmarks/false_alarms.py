"""How often a campaign with fair dice is told that something is amiss. docs/methods.md has the method."""

from random import Random

import numpy as np

from analytics.intervals import wilson
from tests.benchmarks.figures import at_most
from tests.support.fair_campaigns import false_alarms, played, starting_state, thrown_again


def measure():
    state, random, generator = starting_state(), Random(1), np.random.default_rng(1)
    for rolls in (100, 500, 2_000):
        record = played(state, rolls, random)
        yield _row(f"{rolls:,} attack rolls, thrown again", (thrown_again(record, generator) for _ in range(2_000)))


def _row(what, records):
    found = false_alarms(records)
    campaigns = found["campaigns"]
    share, low, high = (100 * each for each in wilson(found["either"], campaigns))
    detail = (
        f"{low:.1f}–{high:.1f}; {found['stats']} by `stats` and {found['luck']} by `luck` in {campaigns:,} campaigns "
        f"of {found['verdicts'] / campaigns:.0f} verdicts"
    )
    return at_most(f"Campaigns with a false alarm: {what}", share, 5, "%", detail)
