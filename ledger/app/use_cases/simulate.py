"""`simulate`: trying a fight out, with nothing recorded."""

from collections.abc import Sequence
from typing import Any

from analytics.balance.fights import encounters, matchups, past_fight, simulation, simulation_tables, toss_up, unplayed
from analytics.balance.fights.matchups import Matchup
from analytics.balance.fights.simulation_warnings import caveats, on_the_figures
from analytics.balance.fights.trials import MatchupTotals
from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.grammar.requests.simulate import Simulate
from ledger.kernel.refusal import Refusal
from ledger.model.words import listed

_RUNS = 1000
_RUNS_FOR_A_TOSS_UP = 400


def simulate(context: Context, request: Simulate) -> Result:
    _check(request)
    context = context.seeded(simulation.seed_from(context.seed))
    if request.meet:
        return _meeting(context, request)
    state, runs = context.campaign.state(), request.runs or _RUNS
    if not request.fight:
        trials = _fought(context, matchups.matchups(state, request.tactics, request.changes), runs)
        return _result(context, request, runs, trials, {})
    with context.reading("Replaying") as history:
        past = past_fight.read(history, request.fight)
    start = past.start if request.as_played else past.under(state.rules)
    label = "as played" if request.as_played else "today"
    compared = matchups.matchups(start, request.tactics, request.changes, label)
    trials = _fought(context, compared, runs)
    findings = past.findings(trials[0]) if trials[0].runs else []
    if past.bystanders:
        findings.append(f"Left out, as bystanders: {listed(past.bystanders, most=5)}.")
    if not request.as_played and past.start.rules_number != state.rules_number:
        findings.append("The rules have changed since. For those of that day, add --as-played.")
    more = {"as_played": request.as_played, "actual": past.document(trials[0]) if trials[0].runs else None}
    return _result(context, request, runs, trials, more, findings)


def _check(request: Simulate) -> None:
    """Raise Refusal if the options do not go together."""
    if request.meet and request.fight:
        raise Refusal("Both --meet and --fight say who fights.", "Keep one.")
    if request.even and not request.meet:
        raise Refusal("--even needs a monster to count.", "For example: simulate --meet ghoul --even")
    if request.as_played and not request.fight:
        raise Refusal("--as-played needs a past fight.", "For example: simulate --fight 1 --as-played")


def _meeting(context: Context, request: Simulate) -> Result:
    """Simulate the party against what `--meet` names."""
    notes: list[str] = []
    encounter = encounters.read(context.campaign.state(), request.meet[0], notes, request.meet[1:])
    if not request.even:
        runs = request.runs or simulation.RUNS_FOR_3_POINTS
        trials = _fought(context, matchups.against(encounter, request.tactics, request.changes), runs)
        return _result(context, request, runs, trials, {"meet": str(encounter)}, notes)

    def against(count: int) -> list[Matchup]:
        return matchups.against(encounter.numbering(count), request.tactics, request.changes)

    runs = request.runs or _RUNS_FOR_A_TOSS_UP
    compared = matchups.against(encounter, request.tactics, request.changes)
    if unplayed.of(compared[0]).main_threats:
        more: dict[str, Any] = {"meet": str(encounter), "even": None}
        return _result(context, request, runs, [*map(MatchupTotals, compared)], more, notes)
    found = toss_up.find(against, runs, context.seed or 0, context.watch)
    more = {"meet": str(found.trials[0].matchup.encounter), "even": found.even}
    return _result(context, request, runs, found.trials, more, [found.finding, *notes])


def _fought(context: Context, compared: list[Matchup], runs: int) -> list[MatchupTotals]:
    """Play the fights, or none at all if they would leave out a monster's main threat."""
    if unplayed.of(compared[0]).main_threats:
        return [*map(MatchupTotals, compared)]
    with context.watch("Fighting", runs * len(compared)) as progress:
        return simulation.simulate(compared, runs, context.seed or 0, progress)


def _result(
    context: Context,
    request: Simulate,
    runs: int,
    trials: list[MatchupTotals],
    more: dict[str, Any],
    findings: Sequence[str] = (),
) -> Result:
    seed, changes = context.seed or 0, request.changes
    left_out = unplayed.of(trials[0].matchup)
    why = None if trials[0].runs else left_out.why_no_figure
    findings = [why, *findings] if why else [*findings]
    beside, said = caveats(trials, bool(changes), left_out), on_the_figures(trials, bool(changes))
    asked = {"fight": request.fight, "runs": runs, "seed": seed, "changes": changes}
    told = {"findings": findings, "no_figure": why, "caveats": beside, "warnings": [*said, *beside]}
    return tabled(
        request.form,
        asked | more | {"results": [trial.document() for trial in trials]} | told,
        simulation_tables.data(trials),
        simulation_tables.pages(trials, seed, changes, beside, findings, said),
        [*findings, *beside, *said] if request.form == "csv" else (),
    )
