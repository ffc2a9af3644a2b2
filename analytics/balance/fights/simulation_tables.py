"""Lays out a simulation's figures, for people and for other programs."""

from collections.abc import Iterator, Sequence
from typing import Any

from analytics.balance.fights.trials import MatchupTotals
from analytics.intervals import Estimate, mean, wilson
from ledger.model.combatant import ALLIES, PARTY
from ledger.model.rulings import OUTCOMES
from ledger.model.words import counted
from ledger.text.lines import Line
from ledger.text.tables import Table


def _figures(trial: MatchupTotals) -> Iterator[tuple[str, str | None, Estimate | None]]:
    yield from (("wins", side, wilson(trial.wins[side], trial.runs)) for side in trial.deaths)
    yield "all_fell", None, wilson(trial.endings["all_fell"], trial.runs)
    yield "undecided", None, wilson(trial.undecided, trial.runs)
    yield from (("deaths", side, mean(seen)) for side, seen in trial.deaths.items())
    yield "rounds", None, mean(trial.rounds)
    for kind in OUTCOMES:
        yield f"{kind}_rate", None, trial.rate(kind)
        yield f"{kind}_one_in", None, trial.one_in(kind)
    if not trial.matchup.encounter:
        return
    for side in trial.deaths:
        yield "all_down", side, wilson(trial.all_down[side], trial.runs)
        yield "someone_drained", side, wilson(trial.drained[side], trial.runs)
        yield "someone_dies", side, wilson(trial.with_a_death(side), trial.runs)
        yield "all_die", side, wilson(trial.wiped_out[side], trial.runs)


def data(trials: Sequence[MatchupTotals]) -> Table:
    """Return a table for spreadsheets, with a row for each figure of each column."""
    rows = [
        [trial.matchup.rules, trial.matchup.plan, trial.runs, figure, side, *(estimate or (None, None, None))]
        for trial in trials
        for figure, side, estimate in _figures(trial)
    ]
    return Table(["rules", "tactics", "runs", "figure", "side", "value", "low", "high"], rows)


def _column(trial: MatchupTotals) -> dict[str, str | None]:
    cells: dict[str, str | None] = {}
    if trial.matchup.encounter:
        cells["the whole party is down"] = _percent(wilson(trial.all_down[PARTY], trial.runs))
    cells |= {f"{side} win": _percent(wilson(trial.wins[side], trial.runs)) for side in trial.deaths}
    for label, fights in (("all fall", trial.endings["all_fell"]), ("undecided", trial.undecided)):
        cells[label] = _percent(wilson(fights, trial.runs)) if fights else None
    if trial.matchup.encounter:
        cells["a party member dies"] = _percent(wilson(trial.with_a_death(PARTY), trial.runs))
        cells["the whole party dies"] = _percent(wilson(trial.wiped_out[PARTY], trial.runs))
    drained = trial.drained[PARTY]
    cells["a party member is drained"] = _percent(wilson(drained, trial.runs)) if drained else None
    cells |= {f"{side} deaths": _number(mean(seen), 2) for side, seen in trial.deaths.items()}
    cells["rounds"] = _number(mean(trial.rounds), 1)
    if trial.matchup.encounter:
        return cells
    for kind in OUTCOMES:
        rolls = trial.one_in(kind)
        cells[f"{kind} rate"] = _percent(trial.rate(kind))
        cells[f"{kind} 1 in"] = _number(rolls, 1 if rolls and rolls.value < 10 else 0)
    return cells


def _percent(estimate: Estimate | None) -> str | None:
    return estimate and f"{estimate.value:.1%} ({100 * estimate.low:.1f}–{100 * estimate.high:.1f})"


def _number(estimate: Estimate | None, places: int) -> str | None:
    return estimate and "{} ({}–{})".format(*(f"{each:,.{places}f}" for each in estimate))


def _side_by_side(corner: str, headings: Sequence[str], trials: Sequence[MatchupTotals]) -> Table:
    columns = [_column(trial) for trial in trials]
    rows: list[list[Any]] = [[label, *(column[label] for column in columns)] for label in columns[0]]
    return Table([corner, *headings], [row for row in rows if any(row[1:])])


def pages(
    trials: Sequence[MatchupTotals],
    seed: int,
    changes: Sequence[str],
    caveats: Sequence[str],
    findings: Sequence[str],
    warnings: Sequence[str],
) -> Iterator[Table | Line]:
    """Yield the tables and lines that a person reads."""
    matchup = trials[0].matchup
    up = [one for one in matchup.state.on_stage.values() if one.fighting]
    counts = {side: f"{side} ({sum(one.side == side for one in up)})" for side in matchup.tactics}
    if PARTY in counts and ALLIES in counts:
        counts[PARTY] += f" and {counts.pop(ALLIES)}"
    sides = " against ".join(counts.values())
    if matchup.encounter:
        sides = f"{PARTY} ({sum(one.side == PARTY for one in up)}) against {matchup.encounter}"
    if not trials[0].runs:
        yield Line(sides)
        yield from (Line(text, "notable") for text in (*findings, *caveats))
        return
    fights = counted(max(trial.runs for trial in trials), "fight")
    how = "for each column" if len(trials) > 1 else f"with {matchup.plan_in_words}"
    yield Line(f"{sides}: {fights} {how}, seed {seed}")
    if changes:
        yield Line(f"Proposed: {' '.join(changes)}")
        for pair in zip(trials[::2], trials[1::2], strict=True):
            yield from (
                Line(""),
                _side_by_side(pair[0].matchup.plan_in_words, [each.matchup.rules for each in pair], pair),
            )
    elif len(trials) > 1:
        first = next(iter(matchup.tactics))
        yield from (
            Line(""),
            _side_by_side(f"{first} tactic", [each.matchup.tactics[first] for each in trials], trials),
        )
    else:
        heading = "estimate" if matchup.rules == "today" else matchup.rules
        yield from (Line(""), _side_by_side("outcome", [heading], trials))
    yield Line("")
    yield from (Line(text, "notable") for text in caveats)
    yield from map(Line, findings)
    rates = "" if matchup.encounter else ' A rate is per attempt; "1 in" counts attack rolls.'
    yield Line(f"Brackets are 95% intervals.{rates}", "quiet")
    yield from (Line(text, "notable") for text in warnings)
