"""Warns of what a simulation's figures leave out."""

from collections.abc import Iterator, Sequence

from analytics.balance import house_rules, powers
from analytics.balance.best_play import magic
from analytics.balance.fights.fight import ROUND_LIMIT
from analytics.balance.fights.trials import LooseEnd, MatchupTotals
from ledger.core.games import ruleset_of
from ledger.model.attack import MANEUVERS
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.model.words import counted, listed
from ledger.readers.book.spells import on_list
from ledger.readers.catalogue.entries import entries

_LOOSE_ENDS: dict[LooseEnd, str] = {
    "poisoned": "Those still poisoned when a fight ends count among the deaths",
    "helpless": "Those whom a power leaves helpless are out of the fight, and do not count among the deaths",
    "rising": "A monster that will rise again is beaten once it is down, and does not count among the deaths",
}


def warnings(trials: Sequence[MatchupTotals], compared: bool) -> list[str]:
    """Return each warning once. One that is not true of every column names those that it is true of."""
    found: dict[str, list[str]] = {}
    for trial in trials:
        for text in (*_warnings(trial), *_on_powers(trial), *house_rules.warnings(trial.matchup.state)):
            found.setdefault(text, []).append(trial.matchup.plan + (f", {trial.matchup.rules}" if compared else ""))
    return [f"{text}." if len(of) == len(trials) else f"{text} ({'; '.join(of)})." for text, of in found.items()]


def _is_used(state: State, item: str) -> bool:
    return item in entries(state.book, "items")


def _on_spells(state: State, casters: Sequence[Combatant]) -> Iterator[str]:
    known = [(one, spells) for one in casters if (spells := on_list(state, one))]
    if free := [one.name for one, _ in known if not one.prepared]:
        yield f"With no list prepared, {listed(free, most=5)} may cast any spell that harms, disables or heals"
    unplayed = (
        f"{spell.name} ({one.name})"
        for one, spells in known
        for spell in spells
        if spell.name in one.ready and not magic.is_played(spell)
    )
    if names := ", ".join(unplayed):
        yield f"Spells not played: {names}"


def _on_powers(trial: MatchupTotals) -> Iterator[str]:
    cast = [one for one in trial.matchup.state.on_stage.values() if not one.dead]
    if used := dict.fromkeys(power.name for one in cast for power in powers.used(one)):
        yield (
            f"Used in place of attacks: {listed(list(used))}. A power that does damage reaches"
            f" {powers.CAUGHT_IN_A_BLAST} foes, and any other one"
        )
    left_out = (f"{name} ({one.sheet.kind or one.name})" for one in cast for name in powers.not_played(one))
    if names := ", ".join(dict.fromkeys(left_out)):
        yield f"Not played: {names}"
    state, tactics = trial.matchup.state, trial.matchup.tactics
    casters = [one for one in cast if magic.has_any(state, one)]
    if idle := [one.name for one in casters if tactics.get(one.side) != "best"]:
        yield f"Spells and turning are not played, so {listed(idle, most=5)} may do better than this"
    yield from _on_spells(state, [one for one in casters if tactics.get(one.side) == "best"])
    if holders := [
        one.name for one in cast if any(count > 0 and _is_used(state, name) for name, count in one.items.items())
    ]:
        yield f"Potions and other items are not played, so {listed(holders, most=5)} may do better than this"
    yield from (text for loose_end, text in _LOOSE_ENDS.items() if loose_end in trial.loose_ends)


def _warnings(trial: MatchupTotals) -> Iterator[str]:
    causes = {
        "nobody can hurt anybody": trial.endings["harmless"],
        f"no side had won after {ROUND_LIMIT} rounds": trial.endings["round_limit"],
    }
    why = listed([cause for cause, fights in causes.items() if fights], "or")
    if trial.undecided == trial.runs:
        yield f"Stopped after {counted(trial.runs, 'run')}, since the fight does not end: {why}"
        return
    if trial.undecided:
        yield f"{trial.undecided:,} of {trial.runs:,} fights did not end: {why}"
    for maneuver in MANEUVERS:
        if maneuver in trial.matchup.tactics.values() and not trial.attempts[maneuver]:
            on = maneuver in ruleset_of(trial.matchup.state.rules).maneuvers()
            yield f"{f'No hit allowed a {maneuver}' if on else f'The {maneuver} rule is off'}, so all hits did damage"
