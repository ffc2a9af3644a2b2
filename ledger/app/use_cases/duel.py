"""`duel`: gives two fighters' exact chances, or simulates them if it cannot. Nothing is recorded."""

from typing import Any

from msgspec.structs import replace

from analytics.balance import house_rules, powers
from analytics.balance.duels import duel as duels
from analytics.balance.duels import wording
from analytics.balance.duels.throws import NotExact
from analytics.balance.fights import simulation, simulation_warnings
from analytics.balance.fights.matchups import Matchup
from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.grammar.requests.duel import Duel
from ledger.model.state import State
from ledger.readers.settings.rule_changes import from_pairs
from ledger.text.tables import Table


def duel(context: Context, request: Duel) -> Result:
    state = duels.duel_state(context.campaign.state(), (request.first, request.second))
    state = replace(state, rulebook=from_pairs(state.rules, request.changes)) if request.changes else state
    tactics = duels.tactics_of(state, request.tactics)
    found: dict[str, Any]
    try:
        found = duels.solve(state, tactics, context.watch).document() | {"exact": True, "warnings": _left_out(state)}
    except NotExact as why:
        found = _simulated(context, state, tactics, str(why))
    found |= {"tactics": tactics, "changes": request.changes}
    table = Table(["outcome", "chance"], wording.outcomes(found))
    return tabled(
        request.form, found, table, wording.pages(found, state), found["warnings"] if request.form == "csv" else ()
    )


def _left_out(state: State) -> list[str]:
    """Return warnings of the powers and rules that a duel does not play as a table would."""
    names = [f"{one.name}'s {name}" for one in state.on_stage.values() for name in powers.not_played(one)]
    not_played = [f"Not played: {', '.join(names)}"] if names else []
    return [f"{text}." for text in (*not_played, *house_rules.warnings(state))]


def _simulated(context: Context, state: State, tactics: dict[str, Any], why: str) -> dict[str, Any]:
    """Estimate a duel by simulation. `why` says why it could not be solved exactly."""
    seed, runs = simulation.seed_from(context.seed), simulation.RUNS_FOR_3_POINTS
    matchup = Matchup("today", {one.side: tactics[one.name] for one in state.on_stage.values()}, state)
    with context.watch("Fighting", runs) as progress:
        (trial,) = simulation.simulate([matchup], runs, seed, progress)
    found = trial.document()
    # A duel that never ends is given up after a few fights.
    precision = ", and good to 3 points" if trial.runs == runs else ""
    said = f"Not exact, since {why}. These are from {trial.runs:,} fights with seed {seed}{precision}."
    return {
        "wins": {one.name: found["sides"][one.side]["wins"]["chance"] for one in state.on_stage.values()},
        "both_fall": found["all_fell"]["chance"],
        "undecided": found["undecided"]["chance"],
        "rounds": found["rounds"]["mean"],
        "best_play": {},
        "exact": False,
        "warnings": [said, *simulation_warnings.warnings([trial], False)],
    }
