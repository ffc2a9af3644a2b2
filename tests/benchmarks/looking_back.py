"""Compares the time of each query at a million events with its time at ten thousand."""

from ledger.app.campaign import Campaign
from tests.benchmarks.figures import ratio
from tests.benchmarks.measuring import affray, campaign, side_by_side

_LOOKS = {
    "`report` of the latest session": "report",
    "`explain` of an early action": "explain 40",
    "`explain` of one in the middle": "explain {middle}",
    "`status --at` the middle": "status --at {middle}",
    "`replay` of an early fight": "replay --fight 2",
    "`log --who br --last 10`": "log --who br --last 10",
    "`log --grep hits --last 10`": "log --grep hits --last 10",
    "`log --session 2 --last 10`": "log --session 2 --last 10",
}


def measure(runs=11):
    paths = {path: Campaign.open(path).log.head().action // 2 for path in (campaign(1_000_000), campaign(10_000))}
    for what, line in _LOOKS.items():
        queries = (affray("-c", path, *line.format(middle=middle).split()) for path, middle in paths.items())
        yield ratio(f"{what}: 1,000,000 events to 10,000", *side_by_side(runs, *queries), 1.3)
