"""Measures the cost of ten times the crowd, or ten times the amendments of one action. Start-up is left out."""

from pathlib import Path
from tempfile import TemporaryDirectory

import affray
from tests.benchmarks.figures import ratio
from tests.benchmarks.measuring import side_by_side, timed

_FIRE_BALL = 'cast mira "fire ball" foes --scroll'
_LINEAR = 12
"""Ten times, with room for the machine's noise."""


def _crowd(path, size):
    campaign = affray.create(path, rules="bx", seed=1)
    lines = ["add Mira --class magic-user --level 9 --hp 9000", f"meet goblin --count {size} --hp 900", "round"]
    for line in [*lines, "attack foes mira", _FIRE_BALL, "morale foes"]:
        campaign.do(line)
    return campaign


def _amended(path, times):
    campaign = affray.create(path, rules="bx", seed=1)
    lines = ["add Brom --class fighter --hp 9", "add orc --hp 900", "attack brom orc 19 1"]
    for line in [*lines, *(f"amend 4 -d damage={2 - each % 2} --yes" for each in range(times))]:
        campaign.do(line)
    return campaign


def _compared(title, large, small, lines):
    with large, small:
        for line in lines:
            works = (lambda each=each, line=line: timed(lambda: each.do(line)) for each in (large, small))
            yield ratio(f"`{line}`: {title}", *side_by_side(5, *works), _LINEAR)


def measure():
    with TemporaryDirectory() as folder:
        crowds = (_crowd(Path(folder, f"crowd-{size}.affray"), size) for size in (500, 50))
        yield from _compared("500 foes to 50", *crowds, ["report", "log --players", _FIRE_BALL])
        amended = (_amended(Path(folder, f"amended-{times}.affray"), times) for times in (40, 4))
        queries = ["report", "log --all --players", "explain 4 --players"]
        yield from _compared("40 amendments of one action to 4", *amended, queries)
