"""Plays a fight many times, on every core."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random, randrange
from typing import NamedTuple

from analytics.balance.best_play.appraisal import Appraisal
from analytics.balance.cores import map_on_cores
from analytics.balance.fights.fight import SimulatedFight
from analytics.balance.fights.matchups import Matchup
from analytics.balance.fights.trials import FightTotals, MatchupTotals
from ledger.kernel.progress import Progress, quietly

PATIENCE = 20
"""If none of the first so many fights ends, the rest are not played."""
RUNS_FOR_3_POINTS = 1070
"""This is the fewest runs, in whole batches, that put any chance within 3 points."""
_BATCH = 10


def seed_from(given: int | None) -> int:
    """Return the given seed, or else pick one that is short enough to type again."""
    return randrange(1_000_000) if given is None else given


class _Batch(NamedTuple):
    column: int
    first: int
    fights: int


class _BatchPlayer:
    """Plays any batch of fights. Each core has a copy."""

    def __init__(self, matchups: Sequence[Matchup], seed: int) -> None:
        self.matchups, self.seed = matchups, seed
        self.appraisals = [Appraisal(each.state) for each in matchups]

    def __call__(self, batch: _Batch) -> FightTotals:
        matchup, appraisal = self.matchups[batch.column], self.appraisals[batch.column]
        # Its dice depend neither on the core that plays it nor on the columns that it is shown beside.
        chance, counts = Random(f"{self.seed} {batch.first}"), FightTotals(matchup.tactics)
        for _ in range(batch.fights):
            start = matchup.encounter.rolled(chance) if matchup.encounter else matchup.state
            counts.count(start, SimulatedFight(start, matchup.tactics, chance, appraisal).play())
        return counts


def simulate(
    matchups: Sequence[Matchup],
    runs: int,
    seed: int,
    progress: Progress = quietly,
    enough: Callable[[MatchupTotals], bool] = lambda trial: False,
    cores: int | None = None,
) -> list[MatchupTotals]:
    """Play each matchup `runs` times. One stops early once `enough` says so, or if its fight plainly never ends."""
    trials, left = [MatchupTotals(matchup) for matchup in matchups], deque(range(len(matchups)))
    while left:
        batches = [_Batch(at, first, min(_BATCH, runs - first)) for at in left for first in range(0, runs, _BATCH)]
        with closing(map_on_cores(_BatchPlayer(matchups, seed), batches, cores)) as played:
            for batch, counts in zip(batches, played, strict=True):
                trial = trials[batch.column]
                trial.add(counts)
                progress(batch.column * runs + trial.runs)
                if trial.runs == runs:
                    left.popleft()
                elif trial.runs == trial.undecided == PATIENCE or enough(trial):
                    left.popleft()
                    break
    return trials
