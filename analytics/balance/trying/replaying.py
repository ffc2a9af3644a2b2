"""Plays each fight many times over, under both sets of rules, on every core."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from analytics.balance.best_play.appraisal import Appraisal
from analytics.balance.cores import map_on_cores
from analytics.balance.fights.fight import FightResult, SideTactic
from analytics.balance.fights.trials import FightTotals
from analytics.balance.trying.keyed_dice import KeyedFight
from analytics.balance.trying.lineup import Setup
from analytics.balance.trying.proposal import Proposal
from analytics.balance.trying.tallies import ALL_DOWN, DEATHS, HP_LOST, ROUNDS, UNENDED, WINS, Measure, Tally
from ledger.core.adopted_tables import TablesAdopted
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.model.state import State
from ledger.standing.events import RuleTried

_USUAL_PAIRS = 4000
"""By default the runs come to about this many pairs of replays."""
_FEWEST_RUNS, _MOST_RUNS = 40, 1000
_BATCH = 2


def usual_runs(fights: int) -> int:
    return max(_FEWEST_RUNS, min(_MOST_RUNS, _USUAL_PAIRS // fights))


class _Batch(NamedTuple):
    fight: int
    runs: range


class _Replay(NamedTuple):
    """One fight, played once under one set of rules."""

    figures: Counter[Measure]
    result: FightResult

    @property
    def ending(self) -> object:
        """Return the result, the length and everyone's health, by which two replays are said to end alike."""
        cast = [(one.id, one.hp, one.dead, one.fighting) for one in self.result.end.on_stage.values()]
        return self.result.ending, self.result.rounds, cast, [self.figures[each] for each in (DEATHS, WINS, ALL_DOWN)]

    @property
    def events(self) -> list[Event]:
        """Return what happened, leaving out the tables that the rules wrote down on the way."""
        return [event for event in self.result.events if not isinstance(event, TablesAdopted)]


class _BatchPlayer:
    """Plays any batch of pairs. Each core has a copy."""

    def __init__(self, setups: Sequence[Setup], proposal: Proposal, seed: int, tactic: SideTactic) -> None:
        self.setups, self.seed, self.tactic = setups, seed, tactic
        self.books = [(rules, Appraisal(setups[0].start(rules, ""))) for rules in proposal]
        self.rules, self.outcomes = proposal.rules, proposal.outcomes
        self.measures = [
            DEATHS,
            WINS,
            ALL_DOWN,
            HP_LOST,
            UNENDED,
            *(Measure("outcome", each) for each in self.outcomes),
        ]
        self.measures += [
            each for name in self.rules for each in (Measure("rule", name), Measure("party's rule", name))
        ]
        self.dropped = {name for name in self.rules if name not in proposal.proposed.standing}

    def __call__(self, batch: _Batch) -> Tally:
        tally = Tally()
        try:
            for run in batch.runs:
                self._play_pair(self.setups[batch.fight], run, tally)
        except Refusal as refusal:
            return Tally(pairs=len(batch.runs), refusal=refusal.cause)
        return tally

    def _play_pair(self, setup: Setup, run: int, tally: Tally) -> None:
        name = f"{self.seed} {setup.title} {run}"
        today, proposed = (self._play(setup.start(rules, name), name, appraisal) for rules, appraisal in self.books)
        tally.pairs += 1
        tally.changed += today.ending != proposed.ending
        tally.touched = tally.touched or today.events != proposed.events
        tally.tried |= {each for each in _tried(today) if each[0] in self.dropped} | _tried(proposed)
        for measure in self.measures:
            tally.count(measure, today.figures[measure], proposed.figures[measure])
        if not (today.figures[UNENDED] or proposed.figures[UNENDED]):
            tally.count(ROUNDS, today.result.rounds, proposed.result.rounds)

    def _play(self, start: State, name: str, appraisal: Appraisal) -> _Replay:
        tactics = dict.fromkeys((one.side for one in start.on_stage.values()), self.tactic)
        result, totals = KeyedFight(start, tactics, name, appraisal).play(), FightTotals(tactics)
        totals.count(start, result)
        party, cast = [one for one in start.on_stage.values() if one.side == PARTY], result.end.on_stage
        figures = Counter({Measure("outcome", each): totals.successes[each] for each in self.outcomes})
        figures[DEATHS] = sum(totals.deaths[PARTY].elements())
        figures[WINS], figures[UNENDED] = totals.wins[PARTY], totals.undecided
        figures[ALL_DOWN] = totals.all_down[PARTY]
        figures[HP_LOST] = sum(max(0, one.hp - cast.get(one.id, one).hp) for one in party)
        for event in result.events:
            if isinstance(event, RuleTried) and event.outcome == "fired" and not event.ability:
                figures[Measure("rule", event.rule)] += 1
                figures[Measure("party's rule", event.rule)] += any(one.id == event.who for one in party)
        return _Replay(figures, result)


def _tried(replay: _Replay) -> set[tuple[str, int]]:
    return {(each.rule, each.part) for each in replay.result.events if isinstance(each, RuleTried) and not each.ability}


def replay(
    setups: Sequence[Setup],
    proposal: Proposal,
    runs: int,
    seed: int,
    tactic: SideTactic = "best",
    cores: int | None = None,
) -> Generator[list[Tally], None, None]:
    """Yield each fight's tally so far, after every batch. All the fights get a few runs before any gets more."""
    tallies = [Tally() for _ in setups]
    # The first batches have one run each, so that there are soon figures to show.
    bounds = [0, *range(1, runs, _BATCH), runs]
    batches = [_Batch(fight, range(start, stop)) for start, stop in pairwise(bounds) for fight in range(len(setups))]
    with closing(map_on_cores(_BatchPlayer(setups, proposal, seed, tactic), batches, cores)) as played:
        for batch, tally in zip(batches, played, strict=True):
            tallies[batch.fight].add(tally)
            yield tallies
