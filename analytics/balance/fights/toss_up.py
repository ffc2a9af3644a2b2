"""Finds how many monsters make an even fight."""

from collections.abc import Callable
from typing import NamedTuple

from analytics.balance.fights.matchups import Matchup
from analytics.balance.fights.simulation import simulate
from analytics.balance.fights.trials import MatchupTotals
from analytics.intervals import wilson
from ledger.kernel.progress import Watcher
from ledger.model.combatant import PARTY
from ledger.text.lines import percent

MOST = 100
_PROBE = 200
"""The search plays at most this many fights for each number that it tries."""


class TossUp(NamedTuple):
    """The result of the search for an even fight."""

    even: int | None
    """The number that comes nearest, or None if the party beats the most that are tried or no fight ends."""
    trials: list[MatchupTotals]
    finding: str


def find(against: Callable[[int], list[Matchup]], runs: int, seed: int, watch: Watcher) -> TossUp:
    """Search for the number of foes that the party beats half the time.

    `against` gives the columns for a number. The last column, which has any proposed rules, is the one to make even.
    """

    def is_favored(count: int) -> bool:
        with watch(f"Trying {count}", _PROBE) as progress:
            return _chance_to_win(simulate(against(count)[-1:], _PROBE, seed, progress, _favourite_is_clear)[0]) > 0.5

    def played(count: int) -> list[MatchupTotals]:
        matchups = against(count)
        with watch(f"Fighting {count}", runs * len(matchups)) as progress:
            return simulate(matchups, runs, seed, progress)

    tried = {count: played(count) for count in _either_side(is_favored)}
    nearest = min(tried, key=lambda count: abs(_chance_to_win(tried[count][-1]) - 0.5))
    trials, trial = tried[nearest], tried[nearest][-1]
    if trial.undecided == trial.runs:
        return TossUp(None, trials, "No number makes a toss-up, since the fight does not end.")
    if [*tried] == [MOST]:
        return TossUp(None, trials, f"No toss-up: the party is still favoured against {MOST}.")
    chances = " and ".join(f"{percent(_chance_to_win(each[-1]))} against {count}" for count, each in tried.items())
    verdict = "Even one is more than a match" if len(tried) == 1 else f"Nearest to a toss-up: {trial.matchup.encounter}"
    wins = "wins and lives" if any(each[-1].won_in_vain[PARTY] for each in tried.values()) else "wins"
    return TossUp(nearest, trials, f"{verdict}. The party {wins} {chances}.")


def _chance_to_win(trial: MatchupTotals) -> float:
    return _survived(trial) / trial.runs


def _survived(trial: MatchupTotals) -> int:
    """Return the number of fights that the party won, leaving out those after which all of it dies of poison."""
    return trial.wins[PARTY] - trial.won_in_vain[PARTY]


def _favourite_is_clear(trial: MatchupTotals) -> bool:
    """Return True once enough fights have been played to tell which side is favoured."""
    wins = wilson(_survived(trial), trial.runs)
    return wins is not None and not (wins.low < 0.55 and wins.high > 0.45)


def _either_side(is_favored: Callable[[int], bool]) -> list[int]:
    """Return the most foes that the party is favoured against, and one more, keeping only those from 1 to MOST."""
    beaten, too_many = 0, 1
    while is_favored(too_many):
        if too_many == MOST:
            return [MOST]
        beaten, too_many = too_many, min(2 * too_many, MOST)
    while too_many - beaten > 1:
        middle = (beaten + too_many) // 2
        beaten, too_many = (middle, too_many) if is_favored(middle) else (beaten, middle)
    return [beaten, too_many] if beaten else [too_many]
