"""Explains figures that would otherwise mislead or puzzle: a standstill, a win by the dying, a loss with no deaths."""

from collections.abc import Iterator

from analytics.balance import arming
from analytics.balance.fights import stalemate
from analytics.balance.fights.fates import ROUND_LIMIT, kind_or_name
from analytics.balance.fights.trials import MatchupTotals
from ledger.core import wards
from ledger.core.blow import arm_for, routine
from ledger.core.sides import are_opposed
from ledger.model.combatant import PARTY
from ledger.model.words import counted, listed

_SELDOM = 0.2
"""A routine that makes less than this share of a monster's blows has little part in the figures."""
_OFTEN = 0.2
"""Gear that is lost in this share of the fights is part of their danger."""


def of(trial: MatchupTotals) -> Iterator[str]:
    """Yield what must be read beside this column's figures, as sentences with no last full stop."""
    yield from _undecided(trial)
    yield from _foes_proof_against_the_party(trial)
    yield from _the_helpless(trial)
    yield from _the_doomed(trial)
    yield from _attacks_passed_over(trial)
    yield from _the_partys_means(trial)


def _undecided(trial: MatchupTotals) -> Iterator[str]:
    standstill = "nobody can hurt anybody"
    if disabled := [f"{who} ({mark})" for who, mark in sorted(trial.disabled)]:
        standstill = f"{listed(disabled, 'or', most=5)} could no longer attack, and nobody else could do any harm"
    causes = {
        standstill: trial.endings["harmless"],
        f"no side had won after {ROUND_LIMIT} rounds": trial.endings["round_limit"],
    }
    why = "; or ".join(cause for cause, fights in causes.items() if fights)
    if trial.undecided == trial.runs:
        yield f"Stopped after {counted(trial.runs, 'run')}, since the fight does not end: {why}"
    elif trial.undecided:
        yield f"{trial.undecided:,} of {trial.runs:,} fights did not end: {why}"


def _foes_proof_against_the_party(trial: MatchupTotals) -> Iterator[str]:
    state = trial.matchup.state
    up = [one for one in state.on_stage.values() if one.fighting]
    party = [one for one in up if one.side == PARTY]
    for kind, foe in {kind_or_name(one): one for one in up if are_opposed(PARTY, one.side)}.items():
        if party and stalemate.is_proof_against(state, foe, party):
            needed = listed(list(wards.harmed_only_by(foe.sheet)), "or")
            yield f"The party has no weapon that can hurt {kind}" + (f", which only {needed} harms" if needed else "")


def _the_helpless(trial: MatchupTotals) -> Iterator[str]:
    if (PARTY, "helpless") in trial.loose_ends:
        yield (
            "Those whom a fight leaves helpless count as down, not as dead."
            " If the party loses, they are at its foes' mercy"
        )


def _the_doomed(trial: MatchupTotals) -> Iterator[str]:
    if not trial.dooms:
        return
    doomed = listed(sorted(trial.dooms), "or")
    yield f"Those still {doomed} when a fight ends count among the deaths"
    if in_vain := trial.won_in_vain[PARTY]:
        wins = counted(trial.wins[PARTY], "win")
        yield (
            "A win counts even if the winners die afterwards."
            f" In {in_vain:,} of the party's {wins}, all who were left standing were {doomed}"
        )


def _attacks_passed_over(trial: MatchupTotals) -> Iterator[str]:
    """Name the natural attacks of each routine that a monster always, or nearly always, passed over for another."""
    for kind, one in {kind_or_name(one): one for one in trial.matchup.state.on_stage.values()}.items():
        struck = sum(blows for (who, _), blows in trial.blows.items() if who == kind)
        for attack in arming.routines(one):
            arms = [arm_for(one, means) for means in routine(one, attack)]
            names = [*dict.fromkeys(arm.name for arm in arms)]
            used = sum(trial.blows[kind, name] for name in names)
            if used < _SELDOM * struck and all(arm.strike and not arm.strike.armed for arm in arms):
                how_often = f"Used in only {used:,} of its {struck:,} blows" if used else "Never used"
                yield f"{how_often}, since it chose another attack: {listed(names)} ({kind})"


def _the_partys_means(trial: MatchupTotals) -> Iterator[str]:
    """Say which spells the figures rest on, who starts short of their best, and whether gear is lost."""
    if spells := [f"{name} in {fights:,}" for name, fights in sorted(trial.spells.items(), key=_commonest_first)]:
        yield f"Of the {counted(trial.runs, 'fight')}, the party cast {listed(spells, most=5)}"
    party = (one for one in trial.matchup.state.on_stage.values() if one.side == PARTY)
    worn = [one.name for one in party if one.hp < one.sheet.max_hp or one.slots_spent]
    if worn and trial.matchup.encounter:
        yield f"The party fights as it stands, with {listed(worn, most=5)} short of hit points or spells"
    if trial.gear_lost >= _OFTEN * trial.runs:
        fights = f"{trial.gear_lost:,} of {counted(trial.runs, 'fight')}"
        yield f"In {fights}, some of the party's arms or armour were destroyed"


def _commonest_first(spell: tuple[str, int]) -> tuple[int, str]:
    name, fights = spell
    return -fights, name
